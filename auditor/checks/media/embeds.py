"""Checks that each video, gist and diagram is at its place. Anything that lets a reader reach it counts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from auditor.align.gaps import Gap, Gaps
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, quote, shorten, unchecked_span, written_as
from auditor.checks.media.known_embeds import DIAGRAM, GIST, Embed, host_in, name_in, recognise_embed
from auditor.model.document import Block, Role, Span, SpanKind
from auditor.model.findings import Kind, Severity
from auditor.model.snapshot import Purpose, ResourceType, Snapshot

MISSING_EMBED = Kind(
    "missing_embed",
    Severity.ERROR,
    meaning="A video, gist or diagram is gone, or shows its renderer's error",
    remedy="Embed it in the platform's own way, or link to it. For a diagram, correct its code or load its renderer.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    supersedes=(NOT_CHECKED, "missing_link"),
)
_NOT_DRAWN = MISSING_EMBED.varied(mended_by_republishing=False)

_DIAGRAM_RENDERER = re.compile(r"mermaid|plantuml|kroki|viz|vega|chart|diagram", re.IGNORECASE)
_STAND_IN = re.compile(r"consent|cookie|privacy|gdpr|facade|placeholder|player|tweet|\bgist|card", re.IGNORECASE)
_CLOSING_MARKS = " \n.,:;!?)”。：！？"  # A place begins with the marks after the last word before it.
_SHOWS_CODE, _SHOWS_ERROR = "is not drawn: the page shows its code", "is not drawn: the page shows its renderer's error"
_NO_ADDRESS = ("<object>", "<iframe>", "about:blank")


@dataclass(frozen=True)
class _Written:
    """An embed in the source."""

    number: int
    block: Block
    span: Span
    embed: Embed

    def loss(self, kind: Kind, what_happened: str, page_text: str = "") -> Loss:
        message = f"The {self.embed.noun} {quote(written_as(self.block, self.span))} {what_happened}"
        unchecked = unchecked_span(self.number, self.block, self.span, message)
        page_text = shorten(page_text.lstrip(_CLOSING_MARKS))
        return replace(unchecked, kind=kind, page_text=page_text or None)

    def unchecked(self, cause: str) -> Loss:
        return self.loss(NOT_CHECKED, f"was not checked: {cause}")


_MODULE_LOADER = re.compile(r"/require(?:\.min)?\.js\b")  # Without it, the page never asks for its renderers.


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _diagrams_left_as_code(post)
    embeds = [
        _Written(number, block, span, embed)
        for number, block in enumerate(post.alignment.source.blocks)
        for span in block.spans_of(SpanKind.EMBED, SpanKind.ADDRESS)
        if (embed := recognise_embed(block, span))
    ]
    if not embeds:
        return
    gaps = post.once(Gaps)
    by_gap: defaultdict[Gap, list[_Written]] = defaultdict(list)
    for each in embeds:
        if not gaps.is_lost_with_its_text(each.number, each.span.start):
            by_gap[gaps.at(each.number, each.span.start, each.span.end)].append(each)
        elif each.span.kind is SpanKind.EMBED:
            yield each.unchecked("the text around it is missing")
    # A video's bare address is also a link, so only its plain absence is reported here.
    addresses = {(each.number, each.span.start) for each in embeds if each.span.kind is SpanKind.ADDRESS}
    players = _players_on(post.snapshot)
    for gap, neighbours in by_gap.items():
        for loss in _judge_gap(post.snapshot, gap, neighbours, players):
            if loss.kind is not NOT_CHECKED or loss.start not in addresses:
                yield loss


def _judge_gap(snapshot: Snapshot, gap: Gap, neighbours: Sequence[_Written], players: set[str]) -> Iterator[Loss]:
    evidence = _evidence_at(gap)
    names = [name for each in neighbours for name in each.embed.names]
    spare = [span for span in gap.spans_of(SpanKind.EMBED, SpanKind.LINK) if not _names_any(span.target, names)]
    drawings = iter(span for span in spare if span.kind is SpanKind.EMBED)
    images = iter(range(gap.spare_images))
    for each in neighbours:
        if each.embed.noun != DIAGRAM:
            if not any(name in evidence or name in players for name in each.embed.names):
                yield _explain_absence(each, gap, spare, snapshot)
        elif drawing := next(drawings, None):
            if drawing.error:
                yield each.loss(_NOT_DRAWN, _SHOWS_ERROR, drawing.error)
        elif next(images, None) is None:
            yield _explain_undrawn(each, gap, snapshot)


def _names_any(text: str, names: Sequence[str]) -> bool:
    text = unquote(text).lower()
    return any(name in text for name in names)


def _evidence_at(gap: Gap) -> str:
    """Returns all the text that could name an embed: that of a frame, a facade, a card, a link or a bare address."""
    texts = (
        gap.text,
        *(span.target for span in gap.spans_of(SpanKind.EMBED, SpanKind.LINK)),
        *(hint.text for hint in gap.hints if not hint.is_empty),
        *(f"{image.address} {image.link}" for image in gap.images),
    )
    return unquote(" ".join(texts)).lower()


def _players_on(snapshot: Snapshot) -> set[str]:
    """Returns the names of all the page's players, since a theme may move one to the top of the page."""
    blocks = (block for block in snapshot.document.blocks if not block.role & (Role.SURROUNDINGS | Role.ASIDE))
    return {name_in(span.target) for block in blocks for span in block.spans_of(SpanKind.EMBED)}


def _explain_absence(written: _Written, gap: Gap, spare: Sequence[Span], snapshot: Snapshot) -> Loss:
    embed = written.embed
    script = re.compile("|".join(map(re.escape, filter(None, (*embed.names, embed.provider)))), re.IGNORECASE)
    # A frame or a player that the source spells out needs no script, and an API's reply has it too.
    needs_script = embed.noun == GIST or (not snapshot.is_from_api and written.span.tag in ("", "object"))
    if cause := (why_not_drawn if needs_script else _why_not_loaded)(snapshot, script):
        return written.unchecked(cause)
    if any(_names_any(hint.text, embed.names) for hint in gap.hints):
        return written.unchecked("its placeholder on the page is empty")
    host = host_in(written.span.target) or embed.provider
    frames = (span for span in spare if span.kind is SpanKind.EMBED)
    if other := next((span for span in frames if host and host in host_in(span.target)), None):
        return written.loss(MISSING_EMBED, "is gone: the page has another from its provider there", other.target)
    if written.span.tag == "iframe":  # A sanitiser may keep the element and take its address.
        spare = [span for span in spare if span.target not in _NO_ADDRESS]
    may_be_card = embed.noun == "embed" and any(map(str.isalnum, gap.text))
    if spare or gap.spare_images or may_be_card or _has_stand_in(gap):
        return written.unchecked("the page has something at its place, which does not name it")
    return written.loss(MISSING_EMBED, "is gone: the page has no player, card or link at its place", gap.text)


def _has_stand_in(gap: Gap) -> bool:
    """Whether the place has a box that may ask for consent, or a player's facade."""
    return any(
        block.text and _STAND_IN.search(" ".join((block.text, *(f"{c.classes} {c.id}" for c in block.path[-3:]))))
        for block in gap.own_blocks
    )


def _explain_undrawn(written: _Written, gap: Gap, snapshot: Snapshot) -> Loss:
    if cause := why_not_drawn(snapshot, _DIAGRAM_RENDERER):
        return written.unchecked(cause)
    if any("error" in container.classes for block in gap.own_blocks for container in block.path[-2:]):
        return written.loss(_NOT_DRAWN, _SHOWS_ERROR, gap.text)
    if any(map(_awaits_mermaid, gap.own_blocks)):
        return written.loss(_NOT_DRAWN, _SHOWS_CODE, gap.text)
    if any(character.isalnum() for character in gap.text):
        return written.unchecked("the page has text at its place, and no drawing")
    return written.loss(MISSING_EMBED, "is gone: the page has neither a drawing nor its code at its place")


def _diagrams_left_as_code(post: AlignedPost) -> Iterator[Loss]:
    """Yields the diagrams whose code was handed to Mermaid and not drawn. Other code may be printed on purpose."""
    alignment = post.alignment
    for number, block in enumerate(alignment.source.blocks):
        if Role.DIAGRAM in block.role and block.is_code:
            shown = (alignment.page.blocks[holder] for holder in alignment.page_blocks_of(number))
            if any(map(_awaits_mermaid, shown)):
                written = _Written(number, block, Span(SpanKind.EMBED, 0, len(block.text)), Embed(DIAGRAM))
                cause = why_not_drawn(post.snapshot, _DIAGRAM_RENDERER)
                yield written.unchecked(cause) if cause else written.loss(_NOT_DRAWN, _SHOWS_CODE)


def _awaits_mermaid(block: Block) -> bool:
    return any("mermaid" in container.classes.split() for container in block.path[-2:] if container.tag != "figure")


def why_not_drawn(snapshot: Snapshot, renderer: re.Pattern[str]) -> str | None:
    """Says why a script could not draw something. `renderer` matches its address, but the site's own may draw too."""
    if snapshot.is_from_api:
        return "the API gives the post as it is before its scripts run"
    if not snapshot.can_run_scripts:
        return "the page's security policy lets no script run"
    return _why_not_loaded(snapshot, renderer)


def _why_not_loaded(snapshot: Snapshot, renderer: re.Pattern[str]) -> str | None:
    for unloaded in snapshot.unloaded:
        resource = unloaded.resource
        is_own_script = resource.is_own and resource.type is ResourceType.SCRIPT and not unloaded.frame
        is_named = resource.type is not ResourceType.STYLE and renderer.search(resource.address)
        is_loader = _MODULE_LOADER.search(resource.address)
        if is_named or is_loader or (is_own_script and resource.purpose is not Purpose.REPORTS):
            return "a script that may draw it did not load"
    return None


CHECK = Check(_find, (MISSING_EMBED,))
