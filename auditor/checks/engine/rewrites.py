"""Reduces a loss to the one change that explains it, so that the same change is known on other pages."""

import re

from rapidfuzz.distance import Postfix, Prefix

from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Loss, shorten
from auditor.model.document import Role
from auditor.model.findings import Rewrite
from auditor.urls import origin_of

_LONGEST = 100  # Characters. A build rewrites a few words, and more than that is lost text.
_AROUND = 40
_WORDING = ("text_changed", "missing_text")
_PIECE = re.compile(r"\w+|\s+|(.)\1*")


def rewrite_of(loss: Loss, post: AlignedPost, element: str | None) -> Rewrite | None:
    """Returns the one change that explains a loss, if there is one. `element` names the part that holds the loss."""
    (number, start), (last, end) = loss.start, loss.end
    if loss.header_line is not None or loss.parts or number != last or number in post.alignment.moved:
        return None
    block, part = post.alignment.source.blocks[number], element or "paragraph"
    is_whole_block = post.alignment.is_lost_whole(number) and Role.HEADING not in block.role
    if edit := exact_edit(loss, post):
        part = (
            "link's address" if loss.kind == "link_changed" else "inline code" if loss.kind == "code_altered" else part
        )
        written, shown = _change(*(_without_origin(each, post) for each in edit))
    elif loss.kind in _WORDING and not is_whole_block:
        written, shown = "" if loss.page_span else loss.subject, loss.page_text or ""
    else:
        return None
    if not (written and shown):  # The space beside lost or added words goes with them.
        written, shown = written.strip() or written, shown.strip() or shown
    if written == shown or max(len(written), len(shown)) > _LONGEST:
        return None
    if block.is_code or loss.kind == "link_changed":
        example = edit[0] if edit else block.text
    else:
        example = re.sub(r"^\S*\s" if start > _AROUND else "^", "", block.text[max(start - _AROUND, 0) : end + _AROUND])
    return Rewrite("code block" if block.is_code else part, written, shown, shorten(example))


def exact_edit(loss: Loss, post: AlignedPost) -> tuple[str, str] | None:
    """Returns a text as it is written and as it is shown, if the loss hides nothing else that the page has there."""
    alignment, number = post.alignment, loss.start[0]
    if loss.kind in _WORDING and (holder := alignment.heading_for(number)) is not None:
        written, shown = alignment.source.of_block(number), alignment.page.of_block(holder)
        return alignment.source.text_of(written), alignment.page.text_of(shown)
    return loss.edit


def _without_origin(text: str, post: AlignedPost) -> str:
    """Removes the page's own origin, since a preview or a built folder is served at another one each time."""
    return text.removeprefix(origin_of(post.snapshot.final_url))


def _change(written: str, shown: str) -> tuple[str, str]:
    """Returns what differs between two texts, in whole words and signs. One change may recur in a text."""
    ours, theirs = ([found[0] for found in _PIECE.finditer(text.strip())] for text in (written, shown))
    if (
        len(ours) == len(theirs)
        and len(pairs := {*zip(ours, theirs, strict=True)} - {(each, each) for each in ours}) == 1
    ):
        return pairs.pop()
    first = Prefix.similarity(ours, theirs)
    kept = Postfix.similarity(ours[first:], theirs[first:])
    return "".join(ours[first : len(ours) - kept]), "".join(theirs[first : len(theirs) - kept])
