"""Makes the marks by which `accepted.yaml` recognises a fault. Users commit them, so they must not change.

A finding's id includes the words before the fault. A mark keeps those apart, so that it outlasts an edit of them.
It also holds what the page showed, so that it covers no other fault at the same place.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from auditor.align.post import AlignedPost
from auditor.align.words import Position, count_words
from auditor.checks.engine.check import Loss
from auditor.checks.engine.ids import digest, folded_words
from auditor.checks.engine.rewrites import exact_edit, rewrite_of
from auditor.checks.links.absolute import address_key
from auditor.model.accepted import Mark
from auditor.model.document import Block, Role, SpanKind
from auditor.model.findings import Rewrite
from auditor.model.results import NEXT_TO_NOTHING
from auditor.urls import host_of, is_absolute

_AROUND = 30  # Characters. About five words.
_REWORDINGS = ("text_changed", "code_altered")  # Another wording on the page is another fault.
_WORDING = ("text_changed", "garbled_text", "code_altered", "missing_text")  # Their `page_text` is cut or has context.
# A site does these to any text, so they count as one fault whichever words they affect.
_HABITS = ("code_as_text", "code_split", "date_mismatch", "missing_alt", "structure_changed")
_UNREADABLE = ("unreadable_in_dark", "unreadable_on_phone")
_FINGERPRINT = re.compile(r"[._-](?=[a-zA-Z]*\d)[0-9a-zA-Z]{8,}(?=\.)")  # A build puts a new one into a file's name.

_THEMES = Role.SURROUNDINGS | Role.ASIDE | Role.BOILERPLATE | Role.TITLE
_STAMP_WORDS = 8  # A date, a counter or a reading time has a number and at most this many words.
_EDGES = re.compile(r"""^[.,;:!?…—"'”’»)。，]*(?:\s+|$)["'“‘«(]*|^[。，—]|[\s.,;:!?…—"'“”‘’«»()。，]{1,20}$""")

_NAMES = {
    "table": "table",
    "details": "fold",
    "figure": "figure",
    "blockquote": "quotation",
    "dl": "list",
    "ol": "list",
    "ul": "list",
}


class MarkMaker:
    """Makes the marks of one post's losses."""

    def __init__(self, post: AlignedPost) -> None:
        self._post, self._replacements = post, _Replacements(post)
        self._blocks = blocks = post.alignment.source.blocks
        self._text = " ".join(block.text for block in blocks).replace("\n", " ")
        self._offsets = [0, *accumulate(len(block.text) + 1 for block in blocks)]

    def marks_of(self, loss: Loss) -> tuple[str, ...]:
        return tuple(str(self._mark_of(part)) for part in loss.parts or (loss,))

    def rewrite_of(self, loss: Loss) -> Rewrite | None:
        return rewrite_of(loss, self._post, element_holding(self._blocks[loss.start[0]], self._blocks[loss.end[0]]))

    def _mark_of(self, loss: Loss) -> Mark:
        start, end = self._offset(loss.start), self._offset(loss.end)
        instead = loss.page_text if loss.instead is None and loss.kind in _REWORDINGS else loss.instead
        fault = digest("", folded_words(loss.subject), folded_words(instead or ""))
        size = len(folded_words(self._text[start:end])) if loss.kind == "truncated" else 1
        before, after = self._text[max(start - _AROUND, 0) : start], self._text[end : end + _AROUND]
        shown, habit = self._shown(loss), self._habit(loss)
        return Mark(
            fault,
            size,
            digest("", before)[:3],
            digest("", after)[:3],
            digest("", loss.subject.split(), shown, self._replacements.of_lost_words(loss)),
            digest("", habit) if habit else "",
        )

    def _offset(self, position: Position) -> int:
        return self._offsets[position[0]] + max(position[1], 0)

    def _shown(self, loss: Loss) -> str:
        """Returns what the page shows of the fault, without what differs between nights, builds and previews."""
        text = loss.page_text or ""
        if loss.kind in ("link_changed", "canonical_mismatch"):
            return self._address(loss.shown or text, may_be_canonical=loss.kind == "link_changed")
        if loss.shown is not None:
            return loss.shown
        if loss.instead is not None:
            return loss.instead
        if loss.kind in _WORDING:
            return self._replacements.in_its_block(loss)
        if loss.kind in ("broken_card", "broken_embed", "broken_image", "unstyled"):
            return _FINGERPRINT.sub("", text.rpartition("/")[2])
        if loss.kind == "broken_link":  # Its subject has the address, and `link_changed` says if the page has another.
            return ""
        return self._address(text) if is_absolute(text) else trimmed(text)

    def _address(self, address: str, *, may_be_canonical: bool = False) -> str:
        """Returns an address without the site's own host, since a preview or a built folder is served from another."""
        snapshot = self._post.snapshot
        own = (snapshot.final_url, *(snapshot.document.metadata.canonicals if may_be_canonical else ()))
        key, host = address_key(address), host_of(address)
        return key.removeprefix(host) if host in map(host_of, own) else key

    def _habit(self, loss: Loss) -> tuple[str, ...]:
        """Returns what the site does and to which sort of part, if any such part would fare the same."""
        first, last = self._blocks[loss.start[0]], self._blocks[loss.end[0]]
        part = "" if loss.header_line else "code" if first.is_code else element_holding(first, last) or "text"
        if loss.kind in _HABITS:
            return part, "with text" if loss.page_text else ""
        if rewrite := self.rewrite_of(loss):
            beside = () if exact_edit(loss, self._post) else (self._shown(loss), self._replacements.of_lost_words(loss))
            return rewrite.part, rewrite.written, rewrite.shown or "", *beside
        if loss.kind == "author_mismatch":
            return "author", loss.page_text or ""
        if loss.kind == "canonical_mismatch":
            return "host", self._shown(loss).partition("/")[0], "named" if loss.page_text else ""
        if loss.kind in _UNREADABLE and loss.shown in ("clipped", "faint") and part.endswith(("code", "table")):
            return part, loss.shown
        if loss.kind == "missing_text" and part.startswith("raw HTML") and part != "raw HTML block":
            return () if self._replacements.of_lost_words(loss) else (part,)
        return ()


def trimmed(text: str) -> str:
    """Removes the punctuation at each end, which belongs to the words beside the text."""
    return " ".join(_EDGES.sub("", text).split())


class _Replacements:
    """Finds the text that the page has in place of a loss."""

    def __init__(self, post: AlignedPost) -> None:
        self._post, self._alignment = post, post.alignment
        self._by_window: dict[tuple[Position, Position], str] = {}

    def in_its_block(self, loss: Loss) -> str:
        """Returns the page's text, with its signs, between the found words on each side of a loss inside one block."""
        alignment, (number, start), (_, end) = self._alignment, loss.start, loss.end
        source, page = alignment.source, alignment.page
        if loss.header_line is not None or number in alignment.moved:
            return ""
        if loss.page_span:
            return trimmed(page.text_between(*loss.page_span))
        block, words = source.of_block(number), source.within(number, start, end)
        before = self._first_found(reversed(range(block.start, words.start)))
        after = self._first_found(range(words.stop, block.stop))
        if not (found := [word for word in (before, *alignment.found(words), after) if word is not None]):
            return ""
        first, last = page.block_of[found[0]], page.block_of[found[-1]]
        begin = (first, 0) if before is None else page.end_of(before)
        stop = (last, len(page.blocks[last].text)) if after is None else page.start_of(after)
        holder, text = page.blocks[first], trimmed(page.text_between(begin, stop))
        if loss.kind != "code_altered":
            return text
        # Punctuation at the edge of inline code is a part of it.
        low, high = (bisect_left(holder.spans, at, key=lambda span: (first, span.start)) for at in (begin, stop))
        nearby = holder.spans[max(low - 1, 0) : high]
        spans = (span for span in nearby if span.kind is SpanKind.CODE and span.end > begin[1])
        return " ".join((text, *(holder.text_of(span) for span in spans)))

    def of_lost_words(self, loss: Loss) -> str:
        """Returns a hash of the text that stands where the words of a loss should, or "" if there is none."""
        alignment, (first, start), (last, end) = self._alignment, loss.start, loss.end
        source = alignment.source
        if loss.kind == "truncated":
            return self._after_the_cut()
        if loss.header_line is not None or last >= alignment.main_blocks or {first, last} & alignment.moved:
            return ""
        words = range(source.within(first, start, start).start, source.within(last, end, end).stop)
        if len(alignment.found(words)) == len(words):
            return ""
        window = alignment.window(first, start, start)[0], alignment.window(last, end, end)[1]
        if window not in self._by_window:
            self._by_window[window] = self._unmatched(*window)
        return self._by_window[window]

    def _first_found(self, words: Iterable[int]) -> int | None:
        partners = self._alignment.partners
        return next((partners[word] for word in words if word in partners), None)

    def _unmatched(self, start: Position, end: Position) -> str:
        page, taken = self._alignment.page, self._alignment.taken
        is_at_edge = start == page.end_of(-1) or end[0] >= len(page.blocks)
        pieces = []
        for number, block in page.blocks_between(start, end):
            if not taken.isdisjoint(words := page.of_block(number)):
                begin = start[1] if number == start[0] else 0
                inside = page.within(number, begin, end[1] if number == end[0] else len(block.text))
                pieces += [page.keys[word] for word in inside if word not in taken]
            elif words and not block.role & _THEMES and not (is_at_edge and _is_stamp(block)):
                pieces += block.text.split()
        return digest("", pieces) if pieces else ""

    def _after_the_cut(self) -> str:
        """Returns a hash of what follows the post's last words, or of the main text if the page has next to none."""
        alignment, blocks = self._alignment, self._post.snapshot.document.blocks
        page, taken, rest = alignment.page, alignment.taken, ""
        if alignment.last_found < 0 or len(taken) < NEXT_TO_NOTHING * len(alignment.source):
            main = [each for each in blocks if any(box.tag in ("main", "article") for box in each.path)]
            following = main or list(blocks)
        else:
            number, offset = page.end_of(alignment.partners[alignment.last_found])
            holder = page.blocks[number]
            box = next((each for each in reversed(holder.path[:-1]) if each.tag in ("div", "article", "main")), None)
            index = next(index for index, each in enumerate(blocks) if each is holder)
            following = [each for each in blocks[index + 1 :] if not box or box in each.path]
            rest = trimmed(holder.text[offset:])
        counts = Counter(page.block_of[word] for word in taken)
        own = {id(page.blocks[number]) for number, count in counts.items() if 2 * count > len(page.of_block(number))}
        texts = (each.text for each in following if not (each.role & _THEMES or id(each) in own or _is_stamp(each)))
        return digest("", " ".join((rest, *texts)).split())


def _is_stamp(block: Block) -> bool:
    """Whether a block before or after the post may change while the fault stays: its title, a date or a counter."""
    return block.tag == "h1" or (any(map(str.isdecimal, block.text)) and count_words(block.text) <= _STAMP_WORDS)


def element_holding(first: Block, last: Block) -> str | None:
    """Names the outermost part of the source that holds both blocks, or returns None for plain paragraphs."""
    shared = [container for container, other in zip(first.path, last.path, strict=False) if container == other]
    if Role.NOTE in first.role & last.role:
        return "footnote"
    for container in shared:
        if name := _NAMES.get(container.tag):
            return f"raw HTML {name}" if container.is_raw_html else name
    if any(container.is_raw_html for container in shared):
        return "raw HTML block"
    return "heading" if first is last and Role.HEADING in first.role else None
