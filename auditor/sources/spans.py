"""Marks a dialect's syntax in a parsed source, so that the comparison knows which words to expect on the page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from auditor.generators.dialects import RuleSet, rule_set
from auditor.generators.syntax.liquid import RAW_TAG, raw_lines
from auditor.generators.syntax.rules import CodeDirective, Inline, Scope
from auditor.model.document import Block, Document, Span, SpanKind
from auditor.model.syntax import Markup

# Every inline rule needs one of these, and most paragraphs have none.
_TELLTALE = re.compile(r"[$\\{\[\]@<&%|]|[0-9a-f]{40}|[:;]\S|\+\+|(?:\d|\b[a-zA-Z]|[ivx]{2})[.)] ")
_LINE_START_RULE = "list_number"  # A block's text has no line breaks, so its pattern cannot ask for one.
_OPENING_CHARACTERS = 2


def any_of(rules: list[Inline]) -> re.Pattern[str]:
    """A match's `lastgroup` is the name of its rule."""
    return re.compile("|".join(f"(?P<{rule.name}>{rule.pattern})" for rule in rules) or "(?!)", re.DOTALL)


def mark_addresses(document: Document) -> Document:
    """Marks only what platforms rewrite in any text, such as addresses. It serves formats that have no dialects."""
    return mark_spans(document, rule_set(Scope.TEXT))


def mark_spans(document: Document, rules: RuleSet, written: str = "") -> Document:
    """`written` is the text that was parsed. It shows which tags the author has escaped."""
    marker = _SpanMarker(rules, written)
    blocks = tuple(map(marker.mark, document.blocks))
    return replace(document, blocks=blocks, markup=(*document.markup, *marker.markup))


@cache
def _inline_rules(rules: RuleSet) -> tuple[re.Pattern[str], dict[str, Inline]]:
    return any_of(rules.of(Inline)), {rule.name: rule for rule in rules.of(Inline)}


def _decoded_addresses(block: Block) -> Iterator[Span]:
    """markdown-it shows `<https://a.org/b%20c>` with a space, and other parsers show it as it is written."""
    for link in block.spans_of(SpanKind.LINK):
        if "%" in link.target and unquote(block.text[link.start : link.end]) == unquote(link.target):
            yield Span(SpanKind.ADDRESS, link.start, link.end)


class _SpanMarker:
    def __init__(self, rules: RuleSet, written: str) -> None:
        self.markup: list[Markup] = []
        self._rules = rules
        self._directives = rules.of(CodeDirective)
        self._raw_lines = raw_lines(written)
        self._lines = written.split("\n") if written else []
        self._opens_on_line = cache(self._find_on_line)

    def mark(self, block: Block) -> Block:
        if block.is_code:
            added = list(self._directives_in(block, 0, len(block.text)))
        else:
            added = list(self._prose_spans(block)) if _TELLTALE.search(block.text) else []
            for code in block.spans_of(SpanKind.CODE):
                added += self._directives_in(block, code.start, code.end)
            added += _decoded_addresses(block)
        if not added:
            return block
        return replace(block, spans=tuple(sorted((*block.spans, *added), key=lambda span: span.start)))

    def _prose_spans(self, block: Block) -> Iterator[Span]:
        pattern, rules = _inline_rules(self._rules)
        prose = list(block.text)
        for code in block.spans_of(SpanKind.CODE):
            prose[code.start : code.end] = "`" * len(prose[code.start : code.end])
        is_cell = block.tag in ("td", "th")  # No list is in a cell.
        line_starts = () if is_cell else {offset for offset, _ in block.line_starts}
        for found in pattern.finditer("".join(prose)):
            rule = rules[str(found.lastgroup)]
            if rule.name == _LINE_START_RULE and found.start() not in line_starts:
                continue
            line = block.line_at(found.start())
            if rule.raw and not self._is_escaped(found[0], line):
                self.markup.append(Markup(rule.raw, block.text[found.start() : found.end()], line))
            # Once Markdown has taken their backslashes, escaped dollar signs look like a formula's.
            is_literal = rule.kind is SpanKind.FORMULA and found[0][0] == "$" and self._has_only_escaped_dollars(line)
            yield Span(SpanKind.SYNTAX if is_literal else rule.kind, *found.span(), rule=rule.name)

    def _has_only_escaped_dollars(self, line: int) -> bool:
        return self._opens_on_line("\\$", line) and not self._opens_on_line("$", line)

    def _is_escaped(self, text: str, line: int) -> bool:
        """An author who escapes a tag wants it shown."""
        if line in self._raw_lines and not re.fullmatch(RAW_TAG, text):
            return True
        return bool(self._lines) and not self._opens_on_line(text[:_OPENING_CHARACTERS], line)

    def _find_on_line(self, opening: str, line: int) -> bool:
        return bool(re.search(rf"(?<!\\){re.escape(opening)}", "".join(self._lines[line - 1 : line])))

    def _directives_in(self, block: Block, start: int, end: int) -> Iterator[Span]:
        code = block.text[start:end]
        info = block.path[-1].classes.removeprefix("language-") if block.is_code else "inline"
        for rule in self._directives:
            if not re.match(rule.info, info):
                continue
            for found in re.finditer(rule.pattern, code, re.MULTILINE):
                if rule.raw and rule in self._rules.certain:  # Elsewhere the post may be about the directive.
                    self.markup.append(Markup(rule.raw, found[0], block.line_at(start + found.start()), in_code=True))
                caption = found.groupdict().get("caption") or ""
                yield Span(SpanKind.OPTIONAL, start + found.start(), start + found.end(), caption)
