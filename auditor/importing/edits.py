"""Compares two versions of a source: what the later one has removed, and whether it looks like a failed save."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import takewhile, zip_longest
from pathlib import PurePath

from rapidfuzz.distance import Levenshtein

from auditor.align.words import Words, count_words, split_words
from auditor.checks.engine.check import quote
from auditor.errors import InputError
from auditor.inputs.front_matter import split_front_matter
from auditor.model.document import Block, Role, SpanKind
from auditor.reports.wording import counted
from auditor.sources.formats.format import ReadOptions, SourceFile
from auditor.sources.source import BY_SUFFIX, Source

_FEW_WORDS = 30  # A sentence or two, which is a quarter of a short post and still an ordinary edit.
_TAIL_CHARACTERS = 30  # Two paragraphs do not share so long a stretch by chance.
_FINISHED = re.compile(r"[.!?…。！？؟।][\"”’'»」)\]]*$")


class _Version:
    """One version of a source, read as the audit reads it."""

    def __init__(self, name: str, text: str, dialect: str) -> None:
        self.markup = split_front_matter(text, may_be_bare=False).body.strip()
        file = SourceFile(name, None, text.encode(), ReadOptions(dialect=dialect))
        self.blocks: tuple[Block, ...] = ()
        with suppress(InputError):  # It is empty, or past a limit, which the audit reports.
            self.blocks = Source(BY_SUFFIX[PurePath(name).suffix], file).document().blocks
        self.size = round(sum(count_words(block.text) for block in self.blocks))
        # Footnotes stand last, even in a post that was cut before them.
        self.body = [block for block in self.blocks if _line(block) and Role.NOTE not in block.role]
        self.lines = list(map(_line, self.body))
        self.parts = Counter(part for block in self.blocks for part in _parts_in(block))
        self.counts = Counter(kind for kind, _ in self.parts.elements())

    def words_not_in(self, other: "_Version") -> Words:
        """Returns the words of those blocks that the other version does not have as they are."""
        shared, own = Counter(map(_line, other.blocks)), []
        for block in self.blocks:
            shared[_line(block)] -= 1
            if shared[_line(block)] < 0:
                own.append(split_words(block))
        return Words(own)


def _line(block: Block) -> str:
    return " ".join(block.text.split())


def _parts_in(block: Block) -> Iterator[tuple[str, str]]:
    """Yields the kind of each part that is more than words, and what tells it from others of its kind."""
    if block.is_code and _line(block):
        yield "code block", ""
    yield from (("picture", image.address) for image in block.images)
    yield from (("embed", span.target) for span in block.spans_of(SpanKind.EMBED))
    yield from (("link", span.target) for span in block.spans_of(SpanKind.LINK))
    if block.innermost("table"):
        yield "table cell", ""


class Edit:
    """The change from one text of the source `name` to the next. The texts are parsed on first use."""

    def __init__(self, name: str, old: str, new: str, dialect: str | None = None) -> None:
        self.old_text, self.new_text = old, new
        self._name, self._dialect = name, dialect or ""

    @cached_property
    def _old(self) -> _Version:
        return _Version(self._name, self.old_text, self._dialect)

    @cached_property
    def _new(self) -> _Version:
        return _Version(self._name, self.new_text, self._dialect)

    def damage(self, *, counts_parts: bool = True) -> str | None:
        """Says why the edit looks like a failed save, in words that follow "an edit"."""
        old, new = self._old, self._new
        lost = old.size - new.size
        if lost > old.size / 2 or (lost > old.size / 4 and lost > _FEW_WORDS):
            return f"has removed {lost} of its {old.size} words"
        if end := self._broken_sentence():
            return f"breaks off in mid-sentence, after “{end}”"
        if self._has_lost_its_end():
            return f"has removed all that followed “{_last_words(new.lines[-1])}”"
        # One link that goes is an everyday edit, even if it was the only one.
        gone = [
            f"{kind}s" for kind, count in old.counts.items() if not new.counts[kind] and (kind, count) != ("link", 1)
        ]
        return f"has removed all its {' and '.join(gone)}" if gone and counts_parts else None

    def fewer_parts(self) -> set[str]:
        """Returns the kinds of part, other than links, of which the new version has fewer."""
        return {f"{kind}s" for kind in self._old.counts - self._new.counts if kind != "link"}

    def changes_words(self) -> bool:
        return self._old.words_not_in(self._new).keys != self._new.words_not_in(self._old).keys

    def removed(self) -> str:
        """Lists what the new version no longer has, and quotes the longest passage. It may be empty."""
        before, after = self._old.words_not_in(self._new), self._new.words_not_in(self._old)
        kept = Levenshtein.editops(before.keys, after.keys).as_matching_blocks()  # The last marks the end.
        starts = [0, *(run.a + run.size for run in kept)]
        passages = [
            before.text_of(range(start, run.a)) for start, run in zip(starts, kept, strict=False) if start < run.a
        ]
        counts = Counter(kind for kind, _ in (self._old.parts - self._new.parts).elements())
        said = [counted(count, kind) for kind, count in counts.items()]
        if passages:
            words = counted(max(1, round(sum(map(count_words, passages)))), "word")
            said.insert(0, f"{words} ({'among them ' if passages[1:] else ''}{quote(max(passages, key=len))})")
        return ", ".join(said)

    def _broken_sentence(self) -> str | None:
        """Returns the last words of a block that now stops where it used to go on."""
        old, new = self._old, self._new
        if _is_cut_markup(old.markup, new.markup):
            return _last_words(new.markup)
        old_lines, new_lines = set(old.lines), set(new.lines)
        changed = "".join(f"\n{line}" for line in old.lines if line not in new_lines) + "\n"
        for block, line, next_line in zip_longest(new.body, new.lines, new.lines[1:]):
            if line in old_lines or _FINISHED.search(line) or (next_line and len(line) < _TAIL_CHARACTERS):
                continue
            _, tail, after = changed.rpartition(f"\n{line}"[-_TAIL_CHARACTERS:])
            rest, _, further = after.partition("\n")
            is_split = next_line and next_line not in old_lines and next_line.endswith(rest.strip()[-_TAIL_CHARACTERS:])
            if not tail or not count_words(rest) or is_split:
                continue
            # A heading, an item or a listing has no full stop, and its author may just have shortened it.
            was_sentence = _FINISHED.search(rest) and not block.is_code
            is_in_word = (line[-1] + rest[0]).isalnum() and count_words(rest) > 1
            if was_sentence or (not next_line and new.size < old.size and (further or is_in_word)):
                return _last_words(line)
        return None

    def _has_lost_its_end(self) -> bool:
        """Whether the new version stops after a heading or a colon, or else several blocks before the old end."""
        old, new = self._old, self._new
        last = new.lines[-1] if new.lines else ""
        following = list(takewhile(lambda line: not line.startswith(last), reversed(old.lines)))
        if len(following) in (0, len(old.lines)) or not set(new.lines).isdisjoint(following):
            return False
        lost = min(count_words(" ".join(following)), old.size - new.size)
        if Role.HEADING in new.body[-1].role or last.endswith((":", "：")):
            return lost > 0
        return len(following) > 1 and lost > max(_FEW_WORDS, old.size / 6)


def _is_cut_markup(old: str, new: str) -> bool:
    """Whether the new text is the start of the old, and stops inside a tag or a Markdown link."""
    return old != new and old.startswith(new) and bool(re.search(r"(?:<[^<>\n]*|\[[^\[\]\n]*|\]\([^()\n]*)\Z", new))


def _last_words(text: str) -> str:
    return "…" + text[-60:].split(maxsplit=1)[-1] if len(text) > 60 else text
