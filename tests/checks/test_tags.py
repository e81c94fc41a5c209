"""A tag is judged by what stands at its place, also where no rule knows its generator."""

from html import escape

import pytest

from tests.support.comparing import compared, found, unloaded_script
from tests.support.framing import framed

FIRST = "We spent most of the autumn on the bench, and these are the notes that seemed worth keeping."
LAST = "After that the rest was sanding, oil and patience, in roughly equal parts over three weekends."
BODY = "Keep both hands behind the edge."
P, PICTURE = f"<p>{BODY}</p>", '<img src="/vice.png">'


def code(text):
    return f"<pre><code>{escape(text)}</code></pre>"


def comparison(written, shown, **options):
    return compared(f"{FIRST}\n\n{written}\n\n{LAST}", f"<p>{FIRST}</p>{shown}<p>{LAST}</p>", **options)


def errors(written, shown, **options):
    findings = comparison(written, shown, **options).findings
    return {str(each.kind) for each in findings if each.severity != "info"}


# As it is written, a sound page, a damaged page, and the finding for that.
SAMPLES = {
    "Nuxt's block": (f'::callout{{icon="saw"}}\n{BODY}\n::', f"<div>{P}</div>", "<div></div>", "missing_text"),
    "Nuxt's properties": (f"::card\n---\nicon: saw\nto: /saws\n---\n{BODY}\n::", P, "", "missing_text"),
    "Nuxt's slots": (f"::hero\n#title\nOn saws\n#description\n{BODY}\n::", f"<p>On saws</p>{P}", P, "missing_text"),
    "Nuxt's nesting": (f"::grid\n    :::card\n    {BODY}\n    :::\n::", P, "", "missing_text"),
    "Nuxt's inline": (
        'The saw is :badge[new]{type="tip"} this year.',
        "<p>The saw is <b>new</b> this year.</p>",
        "<p>The saw is this year.</p>",
        "text_changed",
    ),
    "Nuxt's block, raw": (f"::alert\n{BODY}\n::", P, f"<p>::alert {BODY} ::</p>", "raw_markup"),
    "a leaf directive": ('::picture{src="vice.png"}', PICTURE, "", "missing_image"),
    "a class's documentation": (
        "::: bench.Vice\n    options:\n      members:\n      - close",
        "<h2>Vice</h2><p>Holds a board against the front of the bench.</p>",
        "",
        "missing_embed",
    ),
    "a sentence after colons": (f"::: {BODY}", P, "", "missing_text"),
    "ERB's output": (
        "The course costs <%= course.price %> for each person.",
        "<p>The course costs £90 for each person.</p>",
        "<p>The course costs for each person.</p>",
        "text_changed",
    ),
    "ERB, raw": (
        "The course costs <%= course.price %> for each person.",
        "<p>The course costs £90 for each person.</p>",
        "<p>The course costs &lt;%= course.price %&gt; for each person.</p>",
        "raw_markup",
    ),
    "ERB's helper": ('<%= image_tag "vice.png" %>', PICTURE, "", "missing_image"),
    "ERB's block": (f"<% wrap_layout :note do %>\n{BODY}\n<% end %>", P, "", "missing_text"),
    "ERB's loop": (
        f"<% saws.each do |saw| %>\n- <%= saw.name %> is sharp\n<% end %>\n\n{BODY}",
        f"<ul><li>Tenon is sharp<li>Coping is sharp</ul>{P}",
        "<ul><li>Tenon is sharp<li>Coping is sharp</ul>",
        "missing_text",
    ),
    "ERB's comment": (
        "<%# the yard overcharged us for the beech %>",
        "",
        "<p>the yard overcharged us for the beech</p>",
        "leaked_text",
    ),
    "Svelte's condition": (
        f"{{#if sharp}}\n{BODY}\n{{:else}}\nTake it to the grinder first.\n{{/if}}",
        P,
        f"<p>{{#if sharp}} {BODY} {{:else}} Take it to the grinder first. {{/if}}</p>",
        "raw_markup",
    ),
    "Svelte's value": (
        "We have cut {count} legs so far.",
        "<p>We have cut 4 legs so far.</p>",
        "<p>We have cut undefined legs so far.</p>",
        "text_changed",
    ),
    "a component in a sentence": (
        "The planner is at <Version /> by now.",
        "<p>The planner is at 4.2 by now.</p>",
        "<p>The planner is at by now.</p>",
        "text_changed",
    ),
    "a component over lines": ('<Figure\n  src="vice.png"\n  wide\n/>', PICTURE, "", "missing_image"),
    "Markdoc's block": (f'{{% callout type="note" %}}\n{BODY}\n{{% /callout %}}', P, "", "missing_text"),
    "Markdoc's partial": ('{% partial file="safety.md" /%}', P, "", "missing_text"),
    "Markdoc's variable": (
        "The planner is at {% $version %} by now.",
        "<p>The planner is at 4.2 by now.</p>",
        "<p>The planner is at by now.</p>",
        "text_changed",
    ),
    "Handlebars' block": (f"{{{{#note}}}}\n{BODY}\n{{{{/note}}}}", P, "", "missing_text"),
    "Handlebars' partial": ("{{> safety}}", P, "<p>{{&gt; safety}}</p>", "raw_markup"),
    "Handlebars' raw value": (
        "The course is led by {{{teacher}}} this year.",
        "<p>The course is led by Ann Smith this year.</p>",
        "<p>The course is led by [object Object] this year.</p>",
        "text_changed",
    ),
    "Liquid's error": ("{% card saws %}", "<p>All about saws</p>", "<p>Liquid error: internal</p>", "extra_text"),
    "a shortcode with an id": ('{{< product id="41" >}}', "<p>A tenon saw, £30</p>", "", "missing_embed"),
    "a shortcode of code": ('{{< readfile "cuts.py" >}}', code("legs = 4"), "", "missing_code"),
    "a macro": ("image::vice.png[The vice]", PICTURE, "", "missing_image"),
    "an include in braces": ("{! safety.md !}", P, "", "missing_text"),
    "a plugin's pair": (f"[note]{BODY}[/note]", P, "", "missing_text"),
    "a plugin's error": (
        "[table id=4 /]",
        "<table><tr><td>Leg</table>",
        "<p>[table “4” not found /]</p>",
        "extra_text",
    ),
    "an attribute in prose": (
        "Pull it from {registry} before you start.",
        "<p>Pull it from registry.example.org before you start.</p>",
        "<p>Pull it from before you start.</p>",
        "text_changed",
    ),
    "a variable in inline code": (
        "Unpack `kit-<KIT_VERSION>.tar` first.",
        "<p>Unpack <code>kit-4.2.tar</code> first.</p>",
        "<p>Unpack <code>kit-4.2.zip</code> first.</p>",
        "code_altered",
    ),
    "a variable in code": (
        "```sh\ncd /opt\nget kit-<KIT_VERSION>.tar {registry}\nls\n```",
        code("cd /opt\nget kit-4.2.tar example.org\nls"),
        code("cd /opt\nget kit-.tar example.org\nls"),
        "code_altered",
    ),
    "code beside a variable": (
        "```sh\nget kit-{{ kit-version }}.tar --safe\n```",
        code("get kit-4.2.tar --safe"),
        code("get kit-4.2.tar --fast"),
        "code_altered",
    ),
    "a template in code": (
        "```html\n<b>{{ user.name }}</b>\n```",
        code("<b>{{ user.name }}</b>"),
        code("<b>{{ user.mail }}</b>"),
        "code_altered",
    ),
    "an include in code": (
        "```yaml\nbench:\n  [[% include 'sizes.yaml' %]]\nvice: front\n```",
        code("bench:\n  top: 2100\n  legs: 850\nvice: front"),
        code("bench:\nvice: front"),
        "missing_code",
    ),
    "a shortcode that opens a sentence": (
        "{{< version >}} is the newest planner.",
        "<p>4.2 is the newest planner.</p>",
        "<p>is the newest planner.</p>",
        "text_changed",
    ),
    "a variable in a cell": (
        "| Part | Size |\n|---|---|\n| Leg | {{ site.leg }} |",
        "<table><tr><th>Part<th>Size<tr><td>Leg<td>80</table>",
        "<table><tr><th>Part<th>Size<tr><td>Leg<td></table>",
        "text_changed",
    ),
    "a shortcode that is only named": (
        "Type [caption]the words there.\n\n[/caption]",
        "<p>Type [caption]the words there.</p>",
        "<p>Type the words there.</p>",
        "text_changed",
    ),
    "output that repeats the next word": (
        "See {% post_link planks %}, the {% link tides %} and more.",
        "<p>See the new planks, the tide table and more.</p>",
        "<p>See , the tide table and more.</p>",
        "text_changed",
    ),
    "a bare shortcode": ("It is [year] by now.", "<p>It is 2027 by now.</p>", "<p>It is by now.</p>", "text_changed"),
    "an error in code": (
        "```\nget kit=={{ v }}\n```",
        code("get kit==4.2"),
        code("get kit==undefined"),
        "code_altered",
    ),
    "a commit": (
        "It came in with 4f9c2ab7d1e08356aa41c0de77b2f6a9183c5d20 last May.",
        "<p>It came in with 4f9c2ab last May.</p>",
        "<p>It came in with 9be0417 last May.</p>",
        "text_changed",
    ),
    "braces in a sentence": (
        "The jig is set to {x=1} for the first cut.",
        "<p>The jig is set to {x=1} for the first cut.</p>",
        "<p>The jig is set to {x=7} for the first cut.</p>",
        "text_changed",
    ),
    "a cell's traceback": (
        "```{python}\nplot(loads)\n```",
        code("plot(loads)") + PICTURE,
        code("plot(loads)") + code("NameError: name 'loads' is not defined"),
        "extra_text",
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sound_page_passes(name):
    written, sound, *_ = SAMPLES[name]
    assert errors(written, sound) == set()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_page_fails(name):
    written, _, damaged, kind = SAMPLES[name]
    assert kind in errors(written, damaged)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{% include analytics.html %}", ""),
        ('Press {{< icon "save" >}} to keep it.', "<p>Press to keep it.</p>"),
        ('{{< tab id="oak" >}}\n' + BODY + "\n{{< /tab >}}", P),
        ("In ERB you write <%= name %> for a value.", "<p>In ERB you write &lt;%= name %&gt; for a value.</p>"),
        ('It printed "{{ name }}" at the top.', '<p>It printed "{{ name }}" at the top.</p>'),
        ("Wrap it in [INST] and [/INST] for the model.", "<p>Wrap it in [INST] and [/INST] for the model.</p>"),
        ("::before", "<p>::before</p>"),
        ("The sheet prints %% for a share, and %% again.", "<p>The sheet prints %% for a share, and %% again.</p>"),
        ("```{python}\n#| error: true\nplot(loads)\n```", code("plot(loads)") + code("NameError: no loads")),
    ],
)
def test_what_only_looks_like_a_fault(written, shown):
    assert errors(written, shown) == set()


@pytest.mark.parametrize(
    ("written", "shown", "name"),
    [
        ("{{< price >}}", "<p>£90 for each person</p>", "filled_tag"),
        ("{{< price >}}", "", "silent_tag"),
        (f"::: Never without its guard\n{BODY}\n:::", P, "colon_directive"),
        ("*[RPM]: Turns in a minute", "", "abbreviation"),
    ],
)
def test_what_is_not_compared_has_a_name(written, shown, name):
    assert name in {each.excuse for each in comparison(written, shown).excused}


def test_a_script_that_did_not_load_may_draw_a_component():
    unloaded = {"unloaded": (unloaded_script("http://127.0.0.1/app.js", is_own=True),)}
    assert errors('<Figure src="vice.png" />', "", snapshot=unloaded) == set()


@pytest.mark.parametrize(("paragraphs", "shown", "kinds"), [(2, "", set()), (9, "", {"missing_text"}), (9, P, set())])
def test_half_of_a_post_must_be_compared_or_filled_in(paragraphs, shown, kinds):
    steps = "\n\n".join(f"Step {number} took the saw and patience." for number in range(paragraphs))
    assert errors(f"{{% if site.full %}}\n{steps}\n{{% else %}}\n{BODY}\n{{% endif %}}", shown) == kinds


def test_a_rule_holds_only_for_its_own_generator(tmp_path):
    note, posts = "%% for a share %%", tmp_path / "content"
    posts.mkdir()
    assert errors(note, f"<p>{note}</p>", folder=posts) == {"leaked_text"}
    (tmp_path / "hugo.toml").write_text("")
    assert errors(note, f"<p>{note}</p>", folder=posts) == set()
    assert errors(note, "", folder=posts) == {"missing_text"}


def test_mdbook_hides_no_inline_code():
    written = "Put it in `~/kit/bin` first."
    assert errors(written, "<p>Put it in <code>~/kit/bin</code> first.</p>", dialect="mdbook") == set()
    assert errors(written, "<p>Put it in first.</p>", dialect="mdbook") != set()


def test_a_wiki_link_is_no_bracketed_shortcode():
    shown = "<p>The ferry follows <a href=/tide-table>tide-table</a>’s hours all year.</p>"
    assert not framed("The ferry follows [[tide-table]]'s hours all year.", shown).findings


ADDED = "Our earlier advice was to leave the glue out overnight, whatever the weather."
CONTENTS = '<nav><ul><li><a href="#saws">Saws</a></li></ul></nav>'


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{{% toc %}}", CONTENTS),
        ("{% include toc.html %}", CONTENTS),
        ("[TOC]", CONTENTS),
        ("{{< youtube dQw4w9WgXcQ >}}", '<iframe src="https://www.youtube.com/embed/dQw4w9WgXcQ"></iframe>'),
        ('{{< lazy-image "/vice.png" >}}', PICTURE),
        (f"{{{{< hint >}}}}\n\n{BODY}\n\n{{{{< /hint >}}}}", f"<div class=hint>{P}</div>"),
    ],
)
def test_a_paragraph_is_not_excused_by_a_tag_that_gives_no_prose(written, shown):
    assert errors(written, f"{shown}<div class=credit><p>{ADDED}</p></div>") == set()
    assert errors(written, f"<p>{ADDED}</p>{shown}") == errors(written, f"{shown}<p>{ADDED}</p>") == {"extra_text"}


@pytest.mark.parametrize("breaks", ["", "<br><br><br>"])
def test_a_tags_picture_may_follow_line_breaks(breaks):
    assert errors('{{ image(src="/vice.png") }}', f"{breaks}<img src=/vice.png>") == set()
    assert errors('{{ image(src="/vice.png") }}', breaks) == {"missing_image"}


def test_an_unknown_tag_may_print_a_paragraph():
    assert errors("{{< advice >}}", f"<p>{ADDED}</p>") == set()


@pytest.mark.parametrize(
    ("written", "sound", "damaged"),
    [('L{{< html "&eacute;" >}}charny', "Lécharny", "Lé"), ("{{ site.product }}Client", "MillClient", "MillServer")],
)
def test_a_tag_may_give_a_part_of_a_word(written, sound, damaged):
    line = "The picture is from {} and shows the old mill."
    assert found(line.format(written), f"<p>{line.format(sound)}</p>") == []
    assert found(line.format(written), f"<p>{line.format(damaged)}</p>") != []
