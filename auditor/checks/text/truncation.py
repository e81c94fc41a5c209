"""Folds all that is lost from some point to the end of the post into one `truncated`."""

from auditor.align.alignment import Alignment
from auditor.checks.engine.loss import Loss, quote
from auditor.model.findings import Kind, Severity

TRUNCATED = Kind(
    "truncated",
    Severity.ERROR,
    meaning="The post stops early. One finding for all that follows",
    remedy="Publish the post again, and let the editor finish saving before you close it.",
    mended_by_waiting=True,
    mended_by_republishing=True,
    withholds_text=True,
)

_STILL_SHOWN = ("text_changed", "extra_text", "link_changed", "code_as_text")
_QUOTED_WORDS = 10  # The message quotes this many words before the cut: enough to search for.


def fold_truncation(losses: list[Loss], alignment: Alignment) -> list[Loss]:
    source, last = alignment.source, alignment.last_found
    stop = source.end_of(last)
    # The last line of code to survive may itself be cut short.
    tail = [loss for loss in losses if loss.end > stop or loss.start >= stop]
    main = [loss for loss in tail if loss.start[0] < alignment.main_blocks]
    if not any(loss.is_removal for loss in main):
        return losses
    first = min((loss for loss in main if loss.is_removal or _is_lost(loss)), key=lambda loss: loss.start)
    start = max(first.start, stop) if last >= 0 else first.start
    final = alignment.main_blocks - 1
    end = (final, len(source.blocks[final].text))
    following = [block.text for block in source.blocks[start[0] + 1 : final + 1]]
    passages = (text.strip() for text in (source.blocks[start[0]].text[max(start[1], 0) :], *following))
    lost = quote(" ¶ ".join(filter(None, passages)) or first.subject)
    if last < 0:
        message = f"Nothing of the post is on the page. It begins: {lost}"
    else:
        kept = source.text_of(range(max(last + 1 - _QUOTED_WORDS, source.firsts[stop[0]]), last + 1))
        message = f"The post stops after {quote(kept)}. Lost from there to the end: {lost}"
    folded = set(tail)
    return [*(loss for loss in losses if loss not in folded), Loss(TRUNCATED, start, end, message, first.subject)]


def _is_lost(loss: Loss) -> bool:
    """What is only changed is still on the page, so the cut comes after it."""
    return loss.kind.severity is Severity.ERROR and not loss.kind.supersedes and loss.kind not in _STILL_SHOWN
