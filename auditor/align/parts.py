"""Finds where each part of a thread, or each page of a post, stands in the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from auditor.align.runs import match_words
from auditor.align.words import Words, keys_of
from auditor.model.document import Block, Container, Role
from auditor.model.snapshot import Part

_PHRASE_WORDS = 3  # A shorter match between a part and the source may be chance.
_MOST = 0.7  # This share of a repeated or detached part must be the source's. The rest may be a counter or a hashtag.
_NUMBERS_PER_PART = 10_000_000  # More than a page can have elements.
_ADDRESS = re.compile(r"https?://\S+")  # A source's addresses are not among its words.
_BODY = Container(0, "div", "", Role.BODY)


@dataclass(frozen=True, eq=False)
class PlacedPart:
    part: Part
    number: int  # Counted from 1, in the order in which a reader meets the parts.
    words: tuple[int, ...]  # The source's words that it holds.
    repeats: "PlacedPart | None" = None

    @property
    def middle(self) -> int:
        return self.words[len(self.words) // 2]


def place_parts(source: Words, parts: Sequence[Part]) -> list[PlacedPart]:
    """Returns the parts that hold some of the source, in the order in which a reader meets them."""
    part_keys = [keys_of(_ADDRESS.sub("", "\n".join(block.text for block in part.blocks))) for part in parts]
    unclaimed, owners, placed = list(source.keys), dict[int, PlacedPart](), []
    # The longest go first, so that of a cut part and its whole retry, the cut one is the copy.
    for index in sorted(range(len(parts)), key=lambda index: (parts[index].is_detached, -len(part_keys[index]))):
        part, keys = parts[index], part_keys[index]
        free, anywhere = _matched(unclaimed, keys), _matched(source.keys, keys)
        claimed = [word for word in anywhere if word in owners]
        if len(free) < len(anywhere) and len(claimed) >= _MOST * len(keys):
            placed += [] if part.is_detached else [PlacedPart(part, index + 1, anywhere, owners[claimed[0]])]
        elif free and (not part.is_detached or len(free) >= max(_MOST * len(keys), _PHRASE_WORDS)):
            placed.append(PlacedPart(part, index + 1, free))
            for word in free:
                unclaimed[word], owners[word] = "", placed[-1]
    return sorted(placed, key=lambda each: each.number)


def join_parts(source: Words, parts: Sequence[Part]) -> tuple[Block, ...]:
    """Joins the parts into one body, in the source's order. Swapped and repeated parts are reported separately."""
    placed = {each.number: each for each in place_parts(source, parts)}
    last_number = max((n for n in placed if not parts[n - 1].is_detached), default=len(parts))
    position, ordered = -1, []
    for number, part in enumerate(parts, 1):
        if each := placed.get(number):
            position = each.middle
            ordered += [] if each.repeats else [(position, number)]
        # A part that has none of the source's phrases may hold a picture. At the end, words are an afterthought.
        elif not part.is_detached and (number <= last_number or not _is_only_words(part)):
            ordered.append((position, number))
    return tuple(_in_body(block, number) for _, number in sorted(ordered) for block in parts[number - 1].blocks)


def _matched(source: Sequence[str], part: Sequence[str]) -> tuple[int, ...]:
    runs = (run for run in match_words(source, part) if run.size >= min(_PHRASE_WORDS, max(len(part) - 2, 1)))
    if not (words := [word for run in runs for word in range(run.source, run.source_end)]):
        return ()
    # Where the source has the passage twice, as a refrain, the earlier part takes the earlier place.
    passage = source[words[0] : words[-1] + 1]
    start = next(n for n, key in enumerate(source) if key == passage[0] and source[n : n + len(passage)] == passage)
    return tuple(word - words[0] + start for word in words)


def _is_only_words(part: Part) -> bool:
    return not any(block.images or block.spans for block in part.blocks)


def _in_body(block: Block, part_number: int) -> Block:
    """Puts a part's block into the joined body, and renumbers its elements so that no two parts share a number."""
    path = (replace(each, number=each.number + part_number * _NUMBERS_PER_PART) for each in block.path)
    return replace(block, path=(_BODY, *path), role=block.role | Role.BODY)
