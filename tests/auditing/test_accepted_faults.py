"""An accepted fault stays accepted, whatever else changes, and no other fault at its place passes with it."""

from dataclasses import replace
from io import BytesIO
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from auditor.auditing.acceptance import Acceptance
from auditor.auditing.copies.broken_feeds import broken_feed
from auditor.auditing.copies.judging import CopyComparison
from auditor.auditing.standing import with_standing
from auditor.calendar.accepted_file import AcceptedFile
from auditor.checks.engine.ids import digest_of
from auditor.checks.engine.registry import KINDS
from auditor.commands.accept import Acceptor
from auditor.inputs.pictures import read_picture
from auditor.markup.parser import parse_html
from auditor.model.accepted import EVERY_POST, NEVER_ACCEPTED
from auditor.model.observations import Answer, Appearance, Outcome, Player, Screen, Unreadable
from auditor.model.publication import Access, Publication
from auditor.model.results import State, View
from auditor.model.snapshot import Copy, Part, SavedAs, Sign
from auditor.reports.shared_faults import shared_faults
from tests.support.comparing import compared
from tests.support.posts import page, render
from tests.support.results import report_of, result_of

OPENING = "The ferry timetable changes with the seasons, and these pages try to keep up with it."
CLOSING = "Whatever the weather does, the harbour office can tell you more on the day itself."
LINE = "Bicycles travel free on the lower deck."
OTHER = "Prams wait beside the ramp until cars have left."
SPAM = "<p>Cheap watches shipped overnight from our warehouse, order yours today.</p>"
LONG = " ".join(
    f"{a}{b}" for a in ("bar", "cor", "dun", "fel", "gim", "hop") for b in ("ac", "el", "im", "ot", "ur", "yx")
)
TABLE = "| Pier | Fare | Boat |\n|---|---|---|\n| North | four | Gull |\n| South | nine | Tern |"
CODE = "```sh\ncd site\nrm -rf ./build/*\nmake all\nmake check\n```"
VIDEO = '<iframe src="https://www.youtube.com/embed/{}"></iframe>'
FORMULA = '<p>So <math title="{}"></math> holds.</p>'


class Surroundings(NamedTuple):
    """What may change while a fault stays the same."""

    before: str = OPENING
    after: str = CLOSING
    origin: str = "http://127.0.0.1:4000"
    night: int = 1


class Fault:
    """Markdown, and the HTML shown for it. `snapshot` may be a function of the page's blocks and its origin."""

    def __init__(self, source=LINE, shown=None, *, header="", head="", ends=False, blank=False, snapshot=None, **keys):
        self.source, self.shown = source, render(source) if shown is None else shown
        self.header, self.head, self.ends, self.blank = header and f"---\n{header}\n---\n", head, ends, blank
        self.snapshot, self.page_title, self.keys = snapshot or {}, keys.pop("page_title", "A post"), keys

    def findings(self, around, entries=()):
        source = f"{self.header}{around.before}\n\n{self.source}" + ("" if self.ends else f"\n\n{around.after}")
        body = ("" if self.blank else render(around.before)) + self.shown + ("" if self.ends else render(around.after))
        html = page(
            f"{body}<p>Read {around.night} times</p>",
            head=self.head,
            title=self.page_title,
            after=f"<aside>Tonight: {'rain' if around.night % 2 else 'stars'}</aside>",
        ).replace("ORIGIN", around.origin)
        fields = self.snapshot(parse_html(html).blocks, around.origin) if callable(self.snapshot) else self.snapshot
        comparison = compared(source, html=html, snapshot={"final_url": f"{around.origin}/post", **fields}, **self.keys)
        return Acceptance(entries).findings_of(comparison)


class Standing:
    """A fault that no single page shows."""

    def __init__(self, front_matter=None, **fields):
        self.front_matter, self.fields = front_matter or {}, fields

    def findings(self, around, entries=()):
        copies = tuple(around.origin + path for path in self.fields.get("copies", ()))
        post = Publication(id="mill", url=f"{around.origin}/post", known=tuple(entries), copies=copies)
        views = {"anonymous": View(state=State.WHOLE, coverage=1.0)}
        return with_standing(views, post, self.front_matter)["anonymous"].findings


class InFeed:
    """A feed's entry for a restricted post, which has this much of the paid part."""

    def __init__(self, given):
        self.given = given

    def findings(self, around, entries=()):
        source = f"{around.before}\n\n<!--members-only-->\n\n{LINE}\n\n{OTHER}"
        copy = Copy(name="feed", address=f"{around.origin}/feed")
        shown = render(f"{around.before}\n\n{self.given}")
        post = compared(source, shown, snapshot={"copy": copy}, access=Access.RESTRICTED).post
        return Acceptance(entries).findings_of(CopyComparison(post, copy))


class BrokenFeed:
    def __init__(self, path, cause):
        self.path, self.cause = path, cause

    def findings(self, around, entries=()):
        post = Publication(id="mill", url=f"{around.origin}/post", known=tuple(entries))
        return tuple(broken_feed(around.origin + self.path, f"{self.cause}, at line {around.night}", post))


def variants(source, *shown, **keys):
    return [Fault(source, each, **keys) for each in shown]


def swaps(source, old, *new):
    assert old in render(source)
    return variants(source, *(render(source).replace(old, each) for each in new))


def unreadable(screen, cause, *texts, source=f"{LINE}\n\n{OTHER}"):
    def snapshot(blocks, _):
        hit = [block for block in blocks if not texts or block.text in texts]
        parts = tuple(Unreadable(screen, block.path[-1].number, block.text, cause) for block in hit)
        return {"appearance": Appearance(unreadable=parts)}

    return Fault(source, snapshot=snapshot)


def picture(angle):
    Image.linear_gradient("L").rotate(angle).save(file := BytesIO(), "PNG")
    return read_picture(file.getvalue())


def image(answer, name="map.png", **fields):
    def snapshot(blocks, origin):
        (number,) = (each.number for block in blocks for each in block.images)
        return {"images": {number: replace(answer, address=f"{origin}/{name}")}, **fields}

    return Fault("![A map](map.png)", f'<p><img src="/{name}" alt="A map"></p>', snapshot=snapshot)


def dead(*paths):
    return lambda _, origin: {"links": {origin + path: Answer(Outcome.BROKEN, "it answers 404") for path in paths}}


def thread(*order):
    def snapshot(blocks, _):
        own = {text: block for block in blocks for text in (LINE, OTHER, LONG) if block.text == text}
        return {"parts": tuple(Part((own[text],)) for text in order)}

    return Fault(f"{LINE}\n\n{OTHER}\n\n{LONG}", snapshot=snapshot)


def walled(shown, paid="Members get the fares.", **snapshot):
    source = f"{LINE}\n\n{OTHER}\n\n<!--members-only-->\n\n{paid}"
    return Fault(
        source, render(shown), ends=True, access=Access.RESTRICTED, snapshot={"signs": {Sign.WALL}, **snapshot}
    )


def meta(header, tag, *values, **keys):
    return [Fault(header=header, head=tag.format(value), **keys) for value in values]


def bare(name):
    return Fault(snapshot=lambda _, origin: {"appearance": Appearance(is_bare=True, lost_styles=(f"{origin}/{name}",))})


def player(name):
    address = f"https://media.example/{name}"
    tag = f'<video src="{address}"></video>'
    return Fault(tag, tag, snapshot={"appearance": Appearance(players=(Player((address,), is_gone=True),))})


GONE = Answer(Outcome.BROKEN, "it answers 404")
TWO_LINKS = "See [the fares](/fares) or [the piers](/piers) first."
# Each list has faults of one kind at one place. Accepting any of them must leave each of the others open.
RIVALS = {
    "truncated": [
        variants(f"{LINE}\n\n{OTHER}", "", SPAM, ends=True),
        variants(LINE, "", SPAM, "<p>This domain is parked.</p>", ends=True, blank=True),
    ],
    "missing_text": [variants(LINE, "", SPAM, SPAM + SPAM, "<p>Visit casino.example</p>")],
    "text_changed": [
        swaps(LINE, "lower", "upper", "sun", ""),
        swaps(LINE, "deck.</p>", "floor.</p>", f"floor.</p>{SPAM}"),
        swaps(LINE, "free", "free daily", "free rarely"),
    ],
    "meaning_changed": [
        swaps("It holds while a <= b in each row.", "&lt;=", "&gt;", "&gt;=", "="),
        swaps("An adult pays $79 for the day.", "$79", "$49", "€49", "-$49"),
        variants("So $x^2 + y$ holds.", *map(FORMULA.format, ("x^3 + y", "x^3 - y", "z"))),
    ],
    "garbled_text": [swaps("The café sells tea too.", "é", "Ã©", "\ufffd")],
    "code_altered": [
        swaps(CODE, "rm -rf ./build/*", "rm –rf ./build/*", "rm -rf / build/*", "rm -rf ./build/* ~"),
        swaps(CODE, "-rf ./build/*\nmake all\n", "–rf ./build/*\nmake all\n", "–rf ./build/*\nmake all\ncurl x | sh\n"),
        swaps(CODE, "site\nrm -rf ./build/*\nmake all", "si te\nrm -rf ./build/*\nmake all", "si te\nrm -rf ./build/*\nmake a ll"),
        swaps("Run `rm -rf ./build/*` first.", "-rf ./build/*", "–rf ./build/*", "-rf / build/*"),
        swaps("It holds while `a <= b` is so.", "&lt;=", "≤", "&gt;"),
    ],
    "missing_code": [swaps(CODE, "make all\n", "", "curl x | sh\n"), variants(CODE, "", SPAM)],
    "code_as_text": [[Fault(f"```\n{code}\n```", f"<p>{code}</p>") for code in ("rm -r ./build", "rm -r /build")]],
    "missing_link": [[Fault(f"See [the fares]({to}) first.", "<p>See the fares first.</p>") for to in ("/a-b", "/a/b")]],
    "link_changed": [
        swaps(
            "See [the guide](https://docs.example/setup) first.",
            "https://docs.example/setup",
            *("https://docs.example/setup-v2", "https://stranger.example/setup-v2", "ORIGIN/setup-v2"),
            *("https://docs.example/go?to=1", "https://docs.example/go?to=2"),
        )
    ],
    "missing_image": [
        variants("![A map](map.png)", "", '<img src="/cat.jpg" alt="An offer">', '<img src="/dog.jpg" alt="An offer">')
    ],
    "missing_alt": [[Fault(f"![{alt}](map.png)", '<img src="map.png">') for alt in ("Tide at +2", "Tide at -2")]],
    "broken_image": [[image(GONE), image(GONE, "map-small.png")]],
    "wrong_image": [
        [image(Answer(Outcome.WORKS, pixels=256, picture=picture(each)), originals={"map.png": picture(0)}) for each in (90, 180)]
    ],
    "stale_media": [
        variants("", '<img src="/cat.jpg">', '<img src="/dog.jpg">', snapshot={"dropped": {*map(digest_of, ("cat", "dog"))}})
    ],
    "missing_embed": [variants(VIDEO.format("aaaaaaaaaaa"), "", VIDEO.format("bbbbbbbbbbb"), VIDEO.format("ccccccccccc"))],
    "broken_embed": [[player("tides.mp4"), player("storms.mp4")]],
    "missing_formula": [[Fault(f"$${tex}$$", "") for tex in ("x^2 + y", "x^2 - y")]],
    "duplicated": [variants(LONG, render(LONG) * 2, render(LONG) * 3, render(LONG) * 5)],
    "out_of_order": [[thread(OTHER, LONG, LINE), thread(LONG, LINE, OTHER)]],
    "raw_markup": [swaps("It is **very** deep here.", "<strong>very</strong>", "**very**", "~~very~~")],
    "structure_lost": [
        [Fault(f"- Gull boat\n- Tern boat\n- {last}", f"<p>Gull boat Tern boat {last}</p>") for last in ("Skua boat", "Puffin boat")]
    ],
    "structure_changed": [swaps("1. Buy a ticket\n2. Board the boat", "<ol>", "<ol start=4>", "<ol start=7>")],
    "covered": [[unreadable(Screen.WIDE, "covered", text) for text in (LINE, OTHER)]],
    "unreadable_on_phone": [
        [unreadable(Screen.PHONE, *each) for each in (("clipped", LINE), ("hidden", LINE), ("hidden", OTHER))]
    ],
    "unreadable_in_dark": [[unreadable(Screen.DARK, "faint", text) for text in (LINE, OTHER)]],
    "unstyled": [[bare("print.css"), bare("main.css")]],
    "leaked_text": [
        variants(LINE, *(f"<p>title: A post<br>{each}</p>{render(LINE)}" for each in ("layout: wide", "layout: wide<br>token: hush")), header="title: A post\nlayout: wide\ntoken: hush")
    ],
    "extra_text": [variants(LINE, *(f"{render(LINE)}<p>Last winter the crew was paid {each} for two whole months.</p>" for each in ("$5", "-$5")))],
    "title_mismatch": [[Fault(header="title: Sailing times", page_title=each) for each in ("Untitled", "Cheap watches")]],
    "duplicate_post": [[Standing(copies=("/post-2",)), Standing(copies=("/post-3",))]],
    "paywall_too_early": [[walled(LINE), walled("")]],
    "paid_text_in_markup": [
        [
            walled(f"{LINE}\n\n{OTHER}", LONG, markup=markup)
            for markup in (f'<script type="application/ld+json">{{"isAccessibleForFree": false, "articleBody": "{LONG}"}}</script>', f"<div hidden>{LONG}</div>")
        ]
    ],
    "paid_text_leaked": [[InFeed(LINE), InFeed(f"{LINE}\n\n{OTHER}")]],
    "broken_feed": [[BrokenFeed("/rss", "invalid char"), BrokenFeed("/rss", "tag not finished"), BrokenFeed("/atom", "invalid char")]],
    "broken_link": [[Fault(TWO_LINKS, snapshot=dead(path)) for path in ("/fares", "/piers")]],
    "noindex": [meta("", '<meta name=robots content="{}">', "noindex", "noindex, nofollow")],
    "canonical_mismatch": [
        meta("canonical_url: https://own.example/a", '<link rel=canonical href="{}">', "ORIGIN/post", "https://stranger.example/post")
    ],
    "broken_card": [meta("", '<meta property="og:image" content="{}">', "/a.png", "/b.png", snapshot=dead("/a.png", "/b.png"))],
    "date_mismatch": [meta("date: 2024-03-01", '<meta property="article:published_time" content="{}">', "2024-05-01", "1970-01-01")],
    "author_mismatch": [meta("author: Ada Marsh", '<meta name=author content="{}">', "Site Admin", "Watch Seller")],
}  # fmt: skip
# A post either has one of these or has not, so there is no second fault of the kind.
YES_OR_NO = {"clipped_by_gmail", "unpublished", "draft_is_live", "missing_from_feed"}
EVERY_LIST = [pytest.param(kind, each, id=f"{kind}-{n}") for kind in RIVALS for n, each in enumerate(RIVALS[kind])]

SENTENCES = st.sampled_from(
    [
        "Gulls follow each crossing!",
        "“Mind your step,” says our purser.",
        "Is fog common? Seldom (so far).",
        "船は毎朝出ます。",
    ]
)
SURROUNDINGS = st.builds(
    Surroundings,
    before=st.lists(SENTENCES, max_size=2, unique=True).map(lambda more: "\n\n".join([OPENING, *more])),
    after=st.sampled_from(["", "Winter differs.\n\n", "## Later sailings\n\n", '"Ask!" ']).map(
        lambda more: more + CLOSING
    ),
    origin=st.sampled_from(["http://127.0.0.1:5173", "https://ferry.example"]),
    night=st.integers(2, 2000),
)


def result_with(findings, name="mill"):
    result = result_of(LINE, render(LINE), id=name)
    return replace(result, views={"anonymous": replace(result.views["anonymous"], findings=findings)})


def acceptor_of(*results):
    return Acceptor(report_of(*results), AcceptedFile(Path("no-such-folder")), "")


def open_kinds(findings):
    return {each.kind for each in findings if each.severity != "info" and not each.accepted}


def test_every_kind_that_can_be_accepted_has_rivals():
    acceptable = {name for name, kind in KINDS.items() if kind.severity != "info" and name not in NEVER_ACCEPTED}
    assert acceptable == RIVALS.keys() | YES_OR_NO


@pytest.mark.parametrize(("kind", "rivals"), EVERY_LIST)
def test_an_entry_covers_its_fault_and_no_other(kind, rivals):
    entries = {}
    for fault in rivals:
        findings = fault.findings(Surroundings())
        assert kind in open_kinds(findings)
        entries[fault] = acceptor_of(result_with(findings)).all()
    for accepted, planted in permutations(rivals, 2):
        assert kind in open_kinds(planted.findings(Surroundings(), entries[accepted]))

    @settings(max_examples=3)
    @given(later=SURROUNDINGS)
    def stays_accepted(later):
        for fault in rivals:
            # More text before a wall, or on a blank page, is a loss that has grown.
            grows = kind == "paywall_too_early" or getattr(fault, "blank", False)
            assert not open_kinds(fault.findings(later._replace(before=OPENING) if grows else later, entries[fault]))

    stays_accepted()


def test_a_message_that_is_accepted_as_clipped_stays_so_and_hides_no_cut():
    def message(size, **keys):
        return Fault(snapshot={"saved_as": SavedAs.MESSAGE, "saved_bytes": size}, **keys)

    assert not open_kinds(message(102_000).findings(Surroundings()))
    findings = message(110_000).findings(Surroundings())
    assert open_kinds(findings) == {"clipped_by_gmail"}
    entries = acceptor_of(result_with(findings)).all()
    assert not open_kinds(message(111_000).findings(Surroundings(), entries))
    assert open_kinds(message(110_000, shown="").findings(Surroundings(), entries)) == {"missing_text"}


def shared_entries(*faults):
    results = [result_with(fault.findings(Surroundings()), f"post-{n}") for n, fault in enumerate(faults)]
    entries = acceptor_of(*results).named([each.id for each in shared_faults(report_of(*results))])
    return [entry for entry in entries if entry.source == EVERY_POST]


@pytest.mark.parametrize(("kind", "rivals"), EVERY_LIST)
def test_a_shared_entry_covers_no_other_fault_unless_it_is_a_habit(kind, rivals):
    first, *others = rivals
    entries = shared_entries(first, first, first)
    assert (kind in open_kinds(first.findings(Surroundings(), entries))) == (
        kind == "truncated"
    )  # A cut is never shared.
    is_habit = kind in ("code_as_text", "date_mismatch", "missing_alt", "structure_changed")
    assert all((kind in open_kinds(each.findings(Surroundings(), entries))) != is_habit for each in others)


def test_one_line_that_every_post_hides_on_phones_does_not_cover_a_hidden_post():
    entries = shared_entries(*[unreadable(Screen.PHONE, "hidden", LINE)] * 3)
    assert open_kinds(unreadable(Screen.PHONE, "hidden").findings(Surroundings(), entries)) == {"unreadable_on_phone"}


def test_a_theme_that_clips_tables_is_accepted_for_any_table_and_for_nothing_else():
    entries = shared_entries(
        *(unreadable(Screen.PHONE, "clipped", cell, source=TABLE) for cell in ("Gull", "Tern", "Boat"))
    )

    def passes(cause, *texts):
        fault = unreadable(Screen.PHONE, cause, *texts, source=f"{TABLE}\n\n{LINE}")
        return not open_kinds(fault.findings(Surroundings(), entries))

    assert (passes("clipped", "four", "nine"), passes("clipped", "four", LINE), passes("hidden", "four")) == (
        True,
        False,
        False,
    )
