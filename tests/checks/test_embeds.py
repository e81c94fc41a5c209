"""Videos, gists and diagrams, against pages that have them, stand-ins for them, or nothing."""

import pytest

from auditor.model.observations import Appearance, Player
from tests.support.comparing import compared, found, unloaded_script

BEFORE, AFTER = "Die Mühle stand seit dem großen Sturm still.", "Seit September dreht sich das Rad wieder jeden Tag."
ALL = ("error", "warning", "info")
FRAME = '<iframe src="https://www.youtube.com/embed/Xq7_b-29LkA?rel=0" width="560"></iframe>'
PLAYER = '<iframe src="https://www.youtube-nocookie.com/embed/Xq7_b-29LkA"></iframe>'
GIST = '<script src="https://gist.github.com/ann/9f3c2b7a1d.js"></script>'
DIAGRAM = "```mermaid\ngraph LR\n  Teich --> Schütz --> Mahlstein\n```"

SPELLINGS = {
    "frame": (FRAME, PLAYER),
    "liquid": ("{% youtube Xq7_b-29LkA %}", PLAYER),
    "liquid_address": ("{% embed https://youtu.be/Xq7_b-29LkA?si=abc %}", PLAYER),
    "liquid_watch_page": ("{% youtube https://www.youtube.com/watch?v=Xq7_b-29LkA&t=4 %}", PLAYER),
    "hugo": ('{{< youtube id="Xq7_b-29LkA" title="Das Rad" >}}', PLAYER),
    "hugo_vimeo": ("{{< vimeo 55073825 >}}", '<iframe src="https://player.vimeo.com/video/55073825?dnt=0"></iframe>'),
    "hugo_post": ('{{< x user="ann" id="1453110110599868418" >}}', '<blockquote>Hi <a href="https://x.com/ann/status/1453110110599868418">May 4</a></blockquote>'),
    "hugo_gist": ("{{< gist ann 9f3c2b7a1d >}}", '<div class=gist><a href="https://gist.github.com/ann/9f3c2b7a1d/raw/a.py">view raw</a></div>'),
    "zola": ('{{ youtube(id="Xq7_b-29LkA") }}', PLAYER),
    "hashnode": ("%[https://youtu.be/Xq7_b-29LkA]", PLAYER),
    "zenn": ("@[youtube](Xq7_b-29LkA)", PLAYER),
    "wordpress": ('[video src="https://example.org/media/rad.mp4"]', '<video><source src="/uploads/rad.mp4?_=1"></video>'),
    "component": ('<YouTube id="Xq7_b-29LkA" />', PLAYER),
    "video": ('<video controls src="/media/rad.mp4"></video>', '<video src="/assets/rad.8c1f.mp4"></video>'),
    "video_with_sources": ('<video controls><source src="rad.webm"></video>', '<video><source src="/p/rad.webm"></video>'),
    "audio": ('<audio controls src="klappern.mp3"></audio>', '<audio src="klappern.mp3"></audio>'),
    "object": ('<object data="/plans/muehle.pdf"></object>', '<object data="/plans/muehle.pdf"></object>'),
    "gist": (GIST, '<div class=gist><a href="https://gist.github.com/ann/9f3c2b7a1d#file-a-py">a.py</a></div>'),
    "mermaid": (DIAGRAM, "<svg></svg>"),
    "mermaid_shortcode": ("{{< mermaid >}}\ngraph LR\n  a --> b\n{{< /mermaid >}}", "<svg></svg>"),
}  # fmt: skip


def kinds(written, shown, **options):
    source, body = f"{BEFORE}\n\n{written}\n\n{AFTER}", f"<p>{BEFORE}</p>{shown}<p>{AFTER}</p>"
    return [kind for kind, _ in found(source, body, severities=ALL, **options)]


@pytest.mark.parametrize(("written", "shown"), SPELLINGS.values(), ids=SPELLINGS)
def test_an_embed_passes_where_it_is_and_is_named_where_it_is_gone(written, shown):
    assert kinds(written, shown) == []
    assert kinds(written, "<p></p>") == ["missing_embed"]


@pytest.mark.parametrize(
    "stand_in",
    [
        '<lite-youtube videoid="Xq7_b-29LkA"></lite-youtube>',
        '<div class="yt" data-id="Xq7_b-29LkA"><button>Abspielen</button></div>',
        '<iframe src="about:blank" data-src-cmplz="https://www.youtube.com/embed/Xq7_b-29LkA"></iframe>',
        '<a href="https://www.youtube.com/watch?v=Xq7_b-29LkA">Auf YouTube ansehen</a>',
        '<a href="https://youtu.be/Xq7_b-29LkA"><img src="/cover.jpg"></a>',
        '<img src="https://i.ytimg.com/vi/Xq7_b-29LkA/hq.jpg">',
        '<iframe src="https://cdn.embedly.com/media.html?src=https%3A%2F%2Fyoutube.com%2Fembed%2FXq7_b-29LkA"></iframe>',
        "<p>https://youtu.be/Xq7_b-29LkA</p>",
    ],
)
def test_whatever_lets_a_reader_reach_the_video_counts(stand_in):
    assert kinds(FRAME, stand_in) == []


@pytest.mark.parametrize(
    "something",
    [
        '<iframe src="https://medium.example/media/5e1f"></iframe>',
        '<div class="BorlabsCookie">Mit dem Laden des Videos akzeptieren Sie die Erklärung.</div>',
        '<div data-video="Xq7_b-29LkA" data-empty></div>',
    ],
)
def test_a_stand_in_that_does_not_name_the_video_is_not_checked(something):
    assert kinds(FRAME, something) == ["not_checked"]


@pytest.mark.parametrize(
    "remains",
    [
        '<figure class="wp-block-embed"><div class="wp-block-embed__wrapper"></div></figure>',
        '<iframe width="560"></iframe>',
        '<iframe src="https://www.youtube.com/embed/another0000"></iframe>',
        "<p>Ihr Browser kann das nicht zeigen.</p>",
    ],
)
def test_what_is_left_of_a_stripped_video_does_not_pass_for_it(remains):
    assert kinds(FRAME, remains) == ["missing_embed"]


def test_a_link_to_the_video_elsewhere_does_not_pass_for_it():
    source = f"Siehe [das Video](https://youtu.be/Xq7_b-29LkA) dazu.\n\n{BEFORE}\n\n{FRAME}\n\n{AFTER}"
    body = f'<p>Siehe <a href="https://youtu.be/Xq7_b-29LkA">das Video</a> dazu.<p>{BEFORE}<p>{AFTER}'
    assert found(source, body) == [("missing_embed", 5)]


def test_of_two_videos_in_a_row_the_lost_one_is_named():
    source = f"{BEFORE}\n\n{{% vimeo 55073825 %}}\n\n{FRAME}\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}</p>{PLAYER}<p>{AFTER}") == [("missing_embed", 3)]


@pytest.mark.parametrize("layout", ["{embed}\n\n{text}", "{text}\n\n{embed}"])
def test_an_embed_may_open_or_close_the_post(layout):
    source, text = layout.format(embed=FRAME, text=f"{BEFORE}\n\n{AFTER}"), f"<p>{BEFORE}</p><p>{AFTER}</p>"
    facade = '<div><div data-id="Xq7_b-29LkA"></div></div>'
    assert found(source, layout.format(embed=facade, text=text), severities=ALL) == []
    assert [kind for kind, _ in found(source, text)] == ["missing_embed"]


@pytest.mark.parametrize("written", ["{{< ad-break >}}", "{% include signup.html %}", '<Chart data="sales" />', "{% youtube {{ page.video }} %}"])  # fmt: skip
def test_a_tag_that_may_rightly_show_nothing_is_never_missing(written):
    assert set(kinds(written, "")) <= {"not_checked"}


def test_a_cut_post_has_one_finding_for_its_embeds_too():
    source = f"{BEFORE}\n\n{FRAME}\n\n{AFTER}"
    assert found(source, f"<p>{BEFORE}</p>", severities=ALL) == [("truncated", 5)]


@pytest.mark.parametrize(
    ("written", "script"),
    [(GIST, "https://gist.github.com/ann/9f3c2b7a1d.js"), (DIAGRAM, "https://cdn.example/mermaid.min.js")],
)
def test_what_a_script_draws_is_not_checked_if_that_script_did_not_load(written, script):
    assert kinds(written, "", snapshot={"unloaded": (unloaded_script(script),)}) == ["not_checked"]
    assert kinds(written, "", snapshot={"can_run_scripts": False}) == ["not_checked"]
    assert kinds(written, "", snapshot={"unloaded": (unloaded_script("https://ads.example/tag.js"),)}) == [
        "missing_embed"
    ]


def test_a_frame_needs_no_script():
    assert kinds(FRAME, "", snapshot={"can_run_scripts": False}) == ["missing_embed"]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ('<img src="https://kroki.example/mermaid/svg/eNp">', []),
        ('<pre><code class="language-mermaid">graph LR\n  Teich --> Schütz --> Mahlstein</code></pre>', []),
        ('<pre class="mermaid">graph LR\n  Teich --> Schütz --> Mahlstein</pre>', ["missing_embed"]),
        ('<div class="mermaid">graph LR Teich --> Schütz --> Mahlstein</div>', ["missing_embed"]),
        ('<svg data-error="Syntax error in text"></svg>', ["missing_embed"]),
    ],
)
def test_a_diagram_is_drawn_or_printed_on_purpose(shown, expected):
    assert kinds(DIAGRAM, shown) == expected


def test_only_an_embed_that_is_gone_is_worth_republishing_for():
    def is_mended(shown):
        (finding,) = compared(f"{BEFORE}\n\n{DIAGRAM}\n\n{AFTER}", f"<p>{BEFORE}</p>{shown}<p>{AFTER}").findings
        return finding.kind.mended_by_republishing

    assert is_mended("") and not is_mended('<svg data-error="Syntax error"></svg>')


def test_a_lost_embed_is_accepted_where_its_not_checked_was():
    source = f"{BEFORE}\n\n{FRAME}\n\n{AFTER}"
    (vague,) = compared(source, f"<p>{BEFORE}</p><iframe src='/media/5e1f'></iframe><p>{AFTER}").found
    (sharp,) = compared(source, f"<p>{BEFORE}</p><p>{AFTER}").found
    assert (vague.finding.kind, sharp.former_ids) == ("not_checked", (vague.finding.id,))


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (PLAYER, []),
        ('<lite-youtube videoid="Xq7_b-29LkA"></lite-youtube>', []),
        ('<iframe src="/media/5e1f"></iframe>', []),
        ("", ["missing_embed"]),
    ],
)
def test_a_videos_address_alone_on_its_line_is_an_embed(shown, expected):
    assert kinds("https://www.youtube.com/watch?v=Xq7_b-29LkA", shown) == expected


def test_a_videos_address_in_a_sentence_is_a_link():
    assert kinds("Siehe https://youtu.be/Xq7_b-29LkA dazu.", "<p>Siehe dazu.") == ["missing_link"]


def test_a_box_that_is_marked_as_an_error_is_no_diagram():
    assert kinds(DIAGRAM, '<div class="flash-error">Unable to render</div>') == ["missing_embed"]
    assert kinds(DIAGRAM, '<div class="nodes">Teich Mahlstein</div>') == ["not_checked"]


def test_a_cards_title_may_repeat_the_words_after_it():
    card = f'<a href="https://youtu.be/Xq7_b-29LkA">Video: {AFTER}</a>'
    assert found(f"{BEFORE}\n\n{FRAME}\n\n{AFTER}", f"<p>{BEFORE}<p>{card}", severities=["error"]) == []


def test_a_theme_may_move_a_player_and_a_frame_with_a_like_name_is_not_that_player():
    source, body = f'{BEFORE}\n\n<iframe src="/embed/map"></iframe>\n\n{AFTER}', f"<p>{BEFORE}<p>{AFTER}"
    assert found(source, f'<iframe src="/embed/map?z=3"></iframe>{body}') == []
    (finding,) = compared(source, f'<iframe src="/ads/sitemap"></iframe>{body}').findings
    assert (finding.kind, finding.page_text) == ("missing_embed", None)


@pytest.mark.parametrize(("height", "expected"), [("0", []), ("300", ["broken_embed"])])
def test_a_frame_needs_no_size_if_its_author_gave_it_none(height, expected):
    frame, text = f'<iframe src="https://maps.test/mill.html" height="{height}"></iframe>', "The mill is by the weir."
    appearance = Appearance(players=(Player(("https://maps.test/mill.html",), has_no_size=True),))
    findings = found(f"{text}\n\n{frame}", f"<p>{text}</p>{frame}", snapshot={"appearance": appearance})
    assert [kind for kind, _ in findings] == expected
