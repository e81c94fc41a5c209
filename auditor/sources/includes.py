"""Replaces each include directive with the text that it names, and remembers which line each new line came from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from auditor.generators.dialects import RuleSet
from auditor.generators.syntax.rules import Include, IncludedFile
from auditor.generators.syntax.tags import raw_lines
from auditor.inputs.files import MAX_FILE_BYTES
from auditor.inputs.front_matter import split_front_matter
from auditor.model.document import Block, Document, Span, SpanKind
from auditor.model.syntax import UNREAD_INCLUDE, Markup
from auditor.sources.formats.format import LimitError, SourceFile

MAX_INCLUDES = 2000  # A long tutorial has about a hundred.
MAX_INCLUDE_DEPTH = 10  # mdBook stops here too.
_UNREAD = "\N{OBJECT REPLACEMENT CHARACTER}"  # It stands for a file that was not read, until the text is parsed.
_FENCE = re.compile(r"[\s>]*(?:[-*+] +|\d+[.)] +)?(?P<fence>`{3,}(?=[^`]*$)|~{3,})\s*(?P<language>\w*)")
_QUOTING_LANGUAGES = ("", "md", "markdown", "text", "txt", "liquid", "hbs", "handlebars")


@dataclass
class Expansion:
    """A source with its includes in place."""

    lines: list[str] = field(default_factory=list)
    origins: list[int] = field(default_factory=list)  # For each line, its line in the source.
    files: list[Path] = field(default_factory=list)
    markup: list[Markup] = field(default_factory=list)
    unread: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))  # Directives, by line.

    def restore(self, document: Document) -> Document:
        """Gives a document of these lines the source's own line numbers, and a span for each file that was not read."""
        if not self.files and not self.unread:
            return document
        return replace(
            document,
            blocks=tuple(map(self._restore_block, document.blocks)),
            comments=tuple(replace(each, line=self._origin(each.line)) for each in document.comments),
            markup=(*(replace(each, line=self._origin(each.line)) for each in document.markup), *self.markup),
        )

    def _origin(self, line: int) -> int:
        return self.origins[min(line, len(self.origins)) - 1]

    def _restore_block(self, block: Block) -> Block:
        kind = SpanKind.GENERATED if block.is_code else SpanKind.EMBED
        spans = list(block.spans)
        for found in re.finditer(_UNREAD, block.text):
            if directives := self.unread.get(block.line_at(found.start())):
                spans.append(Span(kind, found.start(), found.start(), directives.pop(0), rule=UNREAD_INCLUDE))
        return replace(
            block,
            text=block.text.replace(_UNREAD, " ") if len(spans) > len(block.spans) else block.text,
            spans=tuple(sorted(spans, key=lambda span: span.start)),
            line_starts=tuple((offset, self._origin(line)) for offset, line in block.line_starts),
        )


def expand_includes(text: str, file: SourceFile, rules: RuleSet) -> Expansion:
    expander = _Expander(file, rules)
    expander.add(text, parents=(file.path.resolve(),) if file.path else ())
    return expander.expansion


class _Expander:
    def __init__(self, file: SourceFile, rules: RuleSet) -> None:
        self.expansion = Expansion([""], [1])
        self._file = file
        self._rules = rules
        self._line = 1
        self._depth = self._includes = self._characters = 0
        self._fence = self._language = ""  # Those of the code block that the next line is in.

    def add(self, text: str, parents: tuple[Path, ...], indent: str = "") -> None:
        position = 0
        for rule, found in self._directives(text):
            if found.start() < position:
                continue
            self._write(text[position : found.start()], indent)
            position = found.start()
            settings = self._file.project.settings if self._file.project else {}
            files = rule.files(found, settings) if rule.works_in_code or not self._fence else None
            if files is not None:
                self._include(rule, found[0], files, parents)
                self._line += 0 if self._depth else found[0].count("\n")
                position = found.end()
        self._write(text[position:], indent)

    def _directives(self, text: str) -> Iterator[tuple[Include, re.Match[str]]]:
        matches = [(rule, found) for rule in self._rules.of(Include) for found in re.finditer(rule.pattern, text, re.M)]
        escaped = raw_lines(text) if matches else set()
        line, counted = 1, 0
        for rule, found in sorted(matches, key=lambda match: match[1].start()):
            line += text.count("\n", counted, found.start())
            counted = found.start()
            if line not in escaped:
                yield rule, found

    def _write(self, text: str, indent: str = "") -> None:
        lines = self.expansion.lines
        first, *others = text.split("\n")
        lines[-1] += first
        for line in others:
            self._follow_fences(lines[-1])
            self._line += not self._depth
            lines.append(indent + line)
            self.expansion.origins.append(self._line)
        self._characters += len(text) + len(indent) * len(others)
        if self._characters > MAX_FILE_BYTES:
            raise self._refusal(f"with its includes it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")

    def _follow_fences(self, line: str) -> None:
        if ("```" not in line and "~~~" not in line) or not (found := _FENCE.match(line)):
            return
        if not self._fence:
            self._fence, self._language = found["fence"], found["language"].lower()
        elif found["fence"].startswith(self._fence) and not found["language"]:
            self._fence = ""

    def _include(self, rule: Include, written: str, files: Sequence[IncludedFile], parents: tuple[Path, ...]) -> None:
        directive = written.strip()
        self._write(written[: len(written) - len(written.lstrip())])
        before = self.expansion.lines[-1]
        indent = "" if before.strip(" \t>") else before
        in_code, may_be_quoted = bool(self._fence), self._fence and self._language in _QUOTING_LANGUAGES
        files_before = len(self.expansion.files)
        for number, wanted in enumerate(files):
            self._includes += 1
            if self._includes > MAX_INCLUDES:
                raise self._refusal(f"it has more than the limit of {MAX_INCLUDES} includes")
            self._depth += 1
            self._write("\n" if number else "", indent)
            self._insert(wanted, directive, parents, indent)
            self._depth -= 1
        was_found = len(self.expansion.files) > files_before
        if rule.raw and (was_found or rule in self._rules.certain or not may_be_quoted):
            self.expansion.markup.append(Markup(rule.raw, directive, self._line, in_code))

    def _insert(self, wanted: IncludedFile, directive: str, parents: tuple[Path, ...], indent: str) -> None:
        path = self._file.own_files.find(wanted.name, parents[-1] if parents else None, wanted.folders)
        is_readable = path and path not in parents and self._depth <= MAX_INCLUDE_DEPTH
        whole = self._file.own_files.read(path) if path and is_readable else None
        self.expansion.files += [path] if path else []
        text = None if whole is None else wanted.select(whole)
        self._characters += len(whole or "") - len(text or "")  # The part that is left out was read too.
        fence = "~" * max([3, *(len(run) + 1 for run in re.findall("~+", text or ""))])
        self._write(f"{fence}{wanted.language}\n" if wanted.as_code else "", indent)
        if path is None or text is None:
            self.expansion.unread[len(self.expansion.lines)].append(directive)
            self._write(_UNREAD)
        elif wanted.as_code:
            self._write(text.rstrip("\n"), indent)
        else:
            self.add((text if self._fence else split_front_matter(text).body).strip("\n"), (*parents, path), indent)
        self._write(f"\n{fence}" if wanted.as_code else "", indent)

    def _refusal(self, problem: str) -> LimitError:
        return LimitError(self._line, problem, "Split the post, or include less")
