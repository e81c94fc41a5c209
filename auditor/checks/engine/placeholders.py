"""Finds the losses that a part of the page which did not load could account for."""

from collections.abc import Iterable, Sequence

from auditor.align.additions import shared_path
from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.align.words import Position, Words
from auditor.checks.engine.check import Loss
from auditor.checks.engine.findings import LocatedFinding
from auditor.checks.media.images import MISSING_IMAGE
from auditor.checks.text.words import TRUNCATED
from auditor.model.document import Block, Container, Role, SpanKind


def _is_loadable(loss: Loss, source: Words) -> bool:
    """Whether a frame or a request could bring what is lost. Those bring whole blocks, and never half a sentence."""
    is_whole_blocks = loss.start[1] <= 0 and loss.end[1] >= len(source.blocks[loss.end[0]].text)
    return loss.kind in (TRUNCATED, MISSING_IMAGE) or (loss.kind.withholds_text and is_whole_blocks)


def loadable_losses(post: AlignedPost, found: Iterable[LocatedFinding]) -> dict[str, list[str]]:
    """Maps the id of each finding that an unloaded part could mend to the placeholders at its place."""
    placeholders = _Placeholders(post.alignment, post.snapshot.document.blocks)
    return {
        each.finding.id: placeholders.at(each.loss) for each in found if _is_loadable(each.loss, post.alignment.source)
    }


class _Placeholders:
    """The placeholders that lie in the post. `blocks` is the whole page, since the body may stop short of one."""

    def __init__(self, alignment: Alignment, blocks: Sequence[Block]) -> None:
        self._alignment = alignment
        self._numbers = {id(block): number for number, block in enumerate(blocks)}
        home = _home_of_post(alignment, blocks)
        self._spans = [
            ((number, span.start), span)
            for number, block in enumerate(blocks)
            for span in block.spans_of(SpanKind.PLACEHOLDER, SpanKind.EMBED)
            if block.path[: len(home)] == home
            and not any(Role.SURROUNDINGS in container.role for container in block.path[len(home) :])
        ]

    def at(self, loss: Loss) -> list[str]:
        """Returns the names of the placeholders that stand where the lost text belongs."""
        start, end = map(self._on_page, self._alignment.window(loss.start[0], loss.start[1], loss.start[1]))
        spans = [span for position, span in self._spans if start <= position <= end]
        embedded = _embeds_beside(loss, self._alignment.source)
        if embedded and embedded >= sum(span.kind is SpanKind.EMBED for span in spans):
            return []  # They are the source's own players.
        return [span.target for span in spans if span.kind is SpanKind.PLACEHOLDER]

    def _on_page(self, position: Position) -> Position:
        body = self._alignment.page
        if position == body.end_of(-1) and body.blocks:
            return position
        if position[0] >= len(body.blocks):
            return len(self._numbers), 0
        return self._numbers[id(body.blocks[position[0]])], position[1]


def _home_of_post(alignment: Alignment, blocks: Sequence[Block]) -> tuple[Container, ...]:
    """Returns the path to the selected body, or else to the article or the box that holds what was found."""
    body = alignment.page
    holders = [body.blocks[number] for number in {body.block_of[word] for word in alignment.taken}]
    shared = shared_path(block.path for block in holders or blocks if holders or Role.BODY in block.role)
    ends = (
        [depth for depth, container in enumerate(shared) if Role.BODY in container.role]
        or [depth for depth, container in enumerate(shared) if container.tag == "article"]
        or [depth for depth, container in enumerate(shared) if container.tag in ("div", "main")]
    )
    return tuple(shared[: ends[-1] + 1]) if ends else ()


def _embeds_beside(loss: Loss, source: Words) -> int:
    """Counts the source's embeds between a loss and the nearest words on either side."""
    first = source.within(loss.start[0], loss.start[1], loss.start[1]).start
    after = source.within(loss.end[0], loss.end[1], loss.end[1]).stop
    sides = [(source.end_of(first - 1), source.start_of(first))]
    if loss.kind is not TRUNCATED and after > first:
        sides.append((source.end_of(after - 1), source.start_of(after)))
    return sum(
        start <= (number, span.start) <= end
        for start, end in sides
        for number, block in source.blocks_between(start, end)
        for span in block.spans_of(SpanKind.EMBED, SpanKind.ADDRESS)
    )
