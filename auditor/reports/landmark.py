"""Finds the place on the page that a screenshot should show."""

from collections.abc import Sequence

from auditor.align.alignment import Alignment
from auditor.align.counterparts import Stretch
from auditor.checks.engine.loss import Loss
from auditor.model.evidence import Landmark
from auditor.reports.side_by_side import in_place_of, pairs_of, touches


def landmark_of(alignment: Alignment, loss: Loss, all_losses: Sequence[Loss]) -> Landmark | None:
    """None for a loss that concerns the whole post, and for a page that has nothing of the post."""
    if not loss.has_place:
        return None
    return _landmark(alignment, loss.page_span or _place_of(alignment, loss, all_losses))


def last_block(alignment: Alignment) -> Landmark | None:
    """The post's last block on the page, which a working paywall would hide."""
    if (word := alignment.last_found) < 0:
        return None
    number = alignment.page.block_of[alignment.partners[word]]
    return _landmark(alignment, ((number, 0), (number, len(alignment.page.blocks[number].text))))


def _place_of(alignment: Alignment, loss: Loss, all_losses: Sequence[Loss]) -> Stretch | None:
    pairs = pairs_of(alignment, all_losses)
    index = next((n for n, pair in enumerate(pairs) if touches(loss, pair) or pair.source[0] > loss.start), len(pairs))
    # A cut between two blocks begins at the end of the first, and so touches only the second.
    if pairs[index:] and touches(loss, pairs[index]) and (instead := in_place_of(alignment, loss, pairs[index])):
        return instead
    if before := next((pair.page for pair in reversed(pairs[:index]) if pair.page), None):
        return before[1], before[1]
    after = next((pair.page for pair in pairs[index:] if pair.page), None)
    return after and (after[0], after[0])


def _landmark(alignment: Alignment, stretch: Stretch | None) -> Landmark | None:
    if not stretch:
        return None
    (number, start), (last_number, end) = stretch
    block = alignment.page.blocks[number]
    if not block.path:
        return None
    # Text that stands directly in a wrapper shares its element with the blocks before it.
    element = block.path[-1]
    earlier = "".join(each.text for each in alignment.page.blocks[:number] if element in each.path)
    return Landmark(
        element=element.number,
        text_before=earlier + block.text[:start],
        text_after=block.text[start:],
        marked_text=block.text[start : end if last_number == number else None],
        starts_block=not block.text[:start].strip(),
    )
