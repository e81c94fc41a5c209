"""What every check is made of: the losses that it yields, and the excuses that keep some of them from counting."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.model.document import Block, Span, SpanKind
from auditor.model.findings import Excused, Kind, Severity

_QUOTED_CHARACTERS = 160  # About two lines of a terminal.
_BEFORE_THE_TEXT = (0, -2)  # A block's own start is at -1 or 0.

NOT_CHECKED = Kind(
    "not_checked",
    Severity.INFO,
    meaning="A part cannot be judged: an unknown shortcode, or an image, renderer, link or block that did not load",
    remedy="Look at this place on the page yourself.",
)
_Covers = Callable[["Loss", AlignedPost], bool]


@dataclass(frozen=True, slots=True)
class Loss:
    """One difference that a check has found. It becomes a finding unless an excuse covers it."""

    kind: Kind
    start: Position
    end: Position
    message: str
    subject: str  # What was lost. The finding's id is made from it.
    page_text: str | None = None
    is_removal: bool = False  # Words are gone, with little or nothing in their place.
    header_line: int | None = None  # Set for a loss that concerns the whole post, and no place in its text.
    page_span: tuple[Position, Position] | None = None  # The text in `alignment.page` that should not be there.
    instead: str | None = None  # The page's words in place of the subject, if `page_text` has others around them.
    shown: str | None = None  # What the page shows, if `page_text` does not tell it exactly. Marks hash it.
    edit: tuple[str, str] | None = None  # Code or an address as it is written and shown, if nothing else differs.
    excused_by: str = ""  # The name of its excuse, where only the check has the evidence for one.
    parts: tuple["Loss", ...] = ()  # Each occurrence, if it stands for several.

    @property
    def has_place(self) -> bool:
        """Whether there is text to point at, in the source or on the page."""
        return self.start != _BEFORE_THE_TEXT or self.page_span is not None


def whole_post_loss(kind: Kind, message: str, subject: str = "", *, line: int = 1, page_text: str = "") -> Loss:
    place = _BEFORE_THE_TEXT
    return Loss(kind, place, place, message, subject, shorten(page_text) or None, header_line=line)


def shorten(text: str, limit: int = _QUOTED_CHARACTERS) -> str:
    text = " ".join(text[: 4 * limit].split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quote(text: str) -> str:
    return f"“{shorten(text)}”"


@dataclass(frozen=True, eq=False)
class Excuse:
    """Says why a difference does not count.

    A new one needs a real site that it saves, and a similar loss that fails.
    """

    name: str
    reason: str  # One sentence, for --explain and the docs.
    kinds: tuple[Kind, ...]
    covers: _Covers = lambda *_: False  # By default it covers only the losses that name it in `excused_by`.
    leaves_doubt: bool = False  # The difference becomes `not_checked`, where it would otherwise be dropped.


def excuse(name: str, reason: str, *kinds: Kind, leaves_doubt: bool = False) -> Callable[[_Covers], Excuse]:
    """Makes an excuse of the function that says which differences it covers."""
    return lambda covers: Excuse(name, reason, kinds, covers, leaves_doubt)


@dataclass(frozen=True, eq=False)
class Check:
    find: Callable[[AlignedPost], Iterable[Loss]]  # It yields every difference, excused or not.
    kinds: tuple[Kind, ...]  # The kinds that this check defines, for the registry.
    excuses: tuple[Excuse, ...] = ()  # The first that covers one of its differences is the one that is named.


@dataclass(frozen=True)
class Differences:
    counted: list[Loss] = field(default_factory=list)
    excused: list[tuple[Excuse, Loss]] = field(default_factory=list)


def run_check(check: Check, post: AlignedPost) -> Differences:
    differences = Differences()
    for loss in check.find(post):
        fitting = (each for each in check.excuses if loss.kind in each.kinds)
        covering = (each for each in fitting if each.name == loss.excused_by or each.covers(loss, post))
        if not (excuse := next(covering, None)):
            differences.counted.append(loss)
            continue
        differences.excused.append((excuse, loss))
        if excuse.leaves_doubt:
            differences.counted.append(replace(loss, kind=NOT_CHECKED, message=f"{loss.message}. {excuse.reason}"))
    return differences


def explained(excuse: Excuse, loss: Loss, post: AlignedPost) -> Excused:
    line = loss.header_line or post.alignment.source.line_at(loss.start)
    return Excused(excuse.name, line, shorten(loss.page_text or loss.subject), excuse.reason)


def left_out(post: AlignedPost) -> Iterator[Excused]:
    """Yields the source's text that was taken for a generator's syntax, and so was not looked for on the page."""
    for block in post.alignment.source.blocks:
        for span in block.spans_of(SpanKind.SYNTAX):
            if span.rule:
                text = shorten(block.text_of(span))
                yield Excused(span.rule, block.line_at(span.start), text, "It is syntax that the generator replaces.")
    for markup in post.expected.document.markup:
        if markup.rule:
            yield Excused(markup.rule, markup.line, shorten(markup.text), "It is syntax that the generator replaces.")


def may_be_unloaded(loss: Loss) -> Loss:
    return replace(loss, kind=NOT_CHECKED, message=f"It may be in a part that did not load: {quote(loss.subject)}")


def unchecked_span(number: int, block: Block, span: Span, message: str = "") -> Loss:
    """Returns a `not_checked` for an embed or a formula."""
    return Loss(NOT_CHECKED, (number, span.start), (number, span.end), message, written_as(block, span))


def written_as(block: Block, span: Span) -> str:
    return block.text_of(span) or span.target


def first_of(losses: Sequence[Loss], plural: str) -> Loss:
    """Joins losses that have one cause, since a host that is down would otherwise fill the report."""
    first = replace(losses[0], parts=tuple(losses))
    return replace(first, message=f"{first.message} (the first of {len(losses)} {plural})") if losses[1:] else first
