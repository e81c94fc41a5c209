"""Marks a dialect's syntax in a parsed source, so that the comparison knows which words to expect on the page."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from urllib.parse import unquote

from auditor.generators.dialects import RuleSet, rule_set
from auditor.generators.syntax.rules import CodeDirective, Inline, Scope, Tags
from auditor.generators.syntax.tags import RAW, Body, Form, Tag, find_tags, pair_tags, raw_lines
from auditor.model.document import Block, Comment, Document, Span, SpanKind
from auditor.model.syntax import OPENING_TAG, TAG, VARIABLE, Markup

# Every inline rule needs one of these, and most paragraphs have none.
_TELLTALE = re.compile(r"[$\\{\[\]@<&%|]|[0-9a-f]{40}|[:;]\S|\+\+|\(\(|(?:\d|\b[a-zA-Z]|[ivx]{2})[.)] ")
_LINE_START_RULE = "list_number"  # A block's text has no line breaks, so its pattern cannot ask for one.
_OPENING_CHARACTERS = 2
_IN_CODE = Form.OUTPUT | Form.SHORTCODE | Form.STATEMENT | Form.SCRIPT | Form.CALL | Form.VARIABLE
_LONGEST_BODY = 8000  # Of a pair of tags within a paragraph.
_KINDS_OF_PAIRS = {
    Body.FORMULA: SpanKind.FORMULA,
    Body.COMMENT: SpanKind.SYNTAX,
    Body.TEMPLATE: SpanKind.GENERATED,
    Body.CONDITION: SpanKind.EMBED,
    Body.LOOP: SpanKind.EMBED,
}
# These tags only frame their body, so they excuse no added paragraph as an embed does.
_FRAME = re.compile(r"details|spoiler|collapsible|note|(?:block|pull|center)?quote|cq|tabs|folding")
_ABOUT_TEMPLATES = re.compile(
    r"(?i)templat|placeholder|variable|interpolat|syntax|braces|prompt|mustache|handlebars|jinja|nunjucks|liquid"
    r"|\b(?:vue|angular|svelte|django|twig|erb|ejs)\b"
)


def any_of(rules: list[Inline]) -> re.Pattern[str]:
    """Returns one pattern for all these rules. A match's `lastgroup` is the name of its rule.

    The name stands last, because `re` quickly skips an alternative only if it opens with a character, and no group.
    """
    return re.compile("|".join(f"(?:{rule.pattern})(?P<{rule.name}>)" for rule in rules) or "(?!)", re.DOTALL)


def mark_addresses(document: Document) -> Document:
    """Marks only what platforms rewrite in any text, such as addresses. It serves formats that have no dialects."""
    return mark_spans(document, rule_set(Scope.TEXT))


def mark_spans(document: Document, rules: RuleSet, written: str = "") -> Document:
    """Adds a span for each piece of syntax. `written`, the text that was parsed, shows which tags are escaped."""
    marker = _SpanMarker(rules, written, document)
    blocks = tuple(marker.mark(number, block) for number, block in enumerate(document.blocks))
    comments = (*document.comments, *marker.comments)
    return replace(document, blocks=blocks, comments=comments, markup=(*document.markup, *marker.markup))


def mark_optional_code(document: Document, pattern: re.Pattern[str]) -> Document:
    """Marks the stretches of code that match as ones that a site may take out."""

    def marked(block: Block) -> Block:
        optional = (Span(SpanKind.OPTIONAL, *found.span()) for found in pattern.finditer(block.text))
        return replace(block, spans=(*block.spans, *optional)) if block.is_code else block

    return replace(document, blocks=tuple(map(marked, document.blocks)))


@cache
def _inline_rules(rules: RuleSet) -> tuple[re.Pattern[str], dict[str, Inline]]:
    return any_of(rules.of(Inline)), {rule.name: rule for rule in rules.of(Inline)}


def _decoded_addresses(block: Block) -> Iterator[Span]:
    """Marks an address such as `<https://a.org/b%20c>`, which only some parsers show decoded."""
    for link in block.spans_of(SpanKind.LINK):
        if "%" in link.target and unquote(block.text_of(link)) == unquote(link.target):
            yield Span(SpanKind.ADDRESS, link.start, link.end)


def _starts_line(block: Block, offset: int) -> bool:
    index = bisect_left(block.line_starts, (offset, 0))
    return index < len(block.line_starts) and block.line_starts[index][0] == offset


def _kind_of(tag: Tag, *, is_bare: bool) -> SpanKind:
    is_frame = tag.form is Form.STATEMENT and (_FRAME.fullmatch(tag.name) or tag.rest.startswith("("))
    if tag.is_logic or is_frame or is_bare:
        return SpanKind.SYNTAX
    return SpanKind.GENERATED if tag.form is Form.OUTPUT else SpanKind.EMBED


class _SpanMarker:
    def __init__(self, rules: RuleSet, written: str, document: Document) -> None:
        self.markup: list[Markup] = []
        self.comments: list[Comment] = []
        self._rules, self._written, self._document = rules, written, document
        self._tag_rules, self._forms = rules.of(Tags), rules.forms & ~Form.COLONS
        self._directives = rules.of(CodeDirective)
        self._raw_lines = raw_lines(written)
        self._lines = written.split("\n") if written else []
        self._follows_on_line = cache(self._find_after)

    def mark(self, number: int, block: Block) -> Block:
        in_code = [(span.start, span.end) for span in block.spans_of(SpanKind.CODE)]
        added = list(self._prose_spans(number, block)) if not block.is_code and _TELLTALE.search(block.text) else []
        for start, end in [(0, len(block.text))] if block.is_code else in_code:
            directives = list(self._directives_in(block, start, end))
            added += directives
            # `align` rewrites the lines that have a directive, and a tag on such a line would lose its place.
            taken = {
                line for each in directives for line in range(block.line_at(each.start), block.line_at(each.end) + 1)
            }
            added += (tag for tag in self._tags_in_code(block, start, end) if block.line_at(tag.start) not in taken)
        added += () if block.is_code else _decoded_addresses(block)
        if not added:
            return block
        return replace(block, spans=tuple(sorted((*block.spans, *added), key=lambda span: span.start)))

    def _prose_spans(self, number: int, block: Block) -> Iterator[Span]:
        """Yields the spans of a block of prose. Of two that overlap, the earlier one is kept, and then the longer."""
        prose = block.text_without(block.spans_of(SpanKind.CODE), "`")
        pattern, rules = _inline_rules(self._rules)
        tags = list(find_tags(prose, self._forms))
        pairs, found, position = pair_tags(tags), pattern.search(prose), 0
        for tag in (*tags, None):
            pair = pairs.get(tag.start) if tag and tag.body in _KINDS_OF_PAIRS else None
            closing = (
                pair.closing if pair and pair.closing and pair.closing.end - pair.opening.end < _LONGEST_BODY else None
            )
            while found and (not tag or (found.start(), -found.end()) <= (tag.start, -(closing or tag).end)):
                span = self._inline_span(block, found, rules[str(found.lastgroup)])
                yield from [span] if span else []
                position = found.end() if span else position
                found = pattern.search(prose, found.end())
            if tag and tag.start >= position and (span := self._tag_span(number, block, tag, closing)):
                yield span
                position = span.end
                if found and found.start() < position and span.is_opaque:
                    found = pattern.search(prose, position)

    def _inline_span(self, block: Block, found: re.Match[str], rule: Inline) -> Span | None:
        line = block.line_at(found.start())
        is_cell = block.tag in ("td", "th")  # No list is in a cell.
        if rule.name == _LINE_START_RULE and (is_cell or not _starts_line(block, found.start())):
            return None
        if rule.follows and not self._follows_on_line(rule.follows, found[0][0], line):
            return None
        if rule.raw and not self._is_escaped(found[0], line):
            self.markup.append(Markup(rule.raw, block.text[found.start() : found.end()], line))
        # Once Markdown has taken their backslashes, escaped dollar signs look like a formula's.
        is_literal = rule.kind is SpanKind.FORMULA and found[0][0] == "$" and self._has_only_escaped_dollars(line)
        return Span(SpanKind.SYNTAX if is_literal else rule.kind, *found.span(), rule=rule.name)

    def _tag_span(self, number: int, block: Block, tag: Tag, closing: Tag | None) -> Span | None:
        """Returns a tag's span. It reaches to `closing`, which is given for a tag whose body is no prose."""
        rule, line, end = Tags.rule_for(tag, self._tag_rules), block.line_at(tag.start), (closing or tag).end
        has_body = (tag.form, tag.name) in self._paired
        is_bare = tag.form is Form.BRACKETS and "=" not in tag.text and not tag.text.endswith("/]")
        is_sure = rule and re.match(rule.sure, tag.text)
        if not rule:
            return None
        # A well-known shortcode without its arguments, such as `[caption]`, is the subject of its sentence.
        is_only_named = is_bare and any(re.match(each.sure, f"[{tag.name} ") for each in self._tag_rules if each.sure)
        if is_bare and (is_only_named or not has_body) and not (is_sure and (has_body or tag.is_closing)):
            return Span(SpanKind.MAYBE_TAG, tag.start, end, rule=VARIABLE)
        name = OPENING_TAG if has_body else TAG
        if not is_sure and not (re.match(rule.likely, tag.text) and not self._may_be_quoted(block, tag)):
            is_variable = tag.form in Form.OUTPUT | Form.VARIABLE
            is_text = self._is_escaped(tag.text, line) and tag.form is not Form.VARIABLE
            return None if is_text else Span(SpanKind.MAYBE_TAG, tag.start, end, rule=VARIABLE if is_variable else name)
        if not self._is_escaped(tag.text, line):
            if rule.raw and not (closing and tag.body is Body.FORMULA):
                self.markup.append(Markup(rule.raw, block.text[tag.start : end], line))
            if tag.form is Form.COMMENT or (closing and tag.body is Body.COMMENT):
                text = block.text[tag.end : closing.start].strip() if closing else tag.inside
                self.comments.append(Comment(text, line, number))
        kind = _KINDS_OF_PAIRS[tag.body] if closing else _kind_of(tag, is_bare=is_bare)
        return Span(kind, tag.start, end, rule=rule.name if kind is SpanKind.SYNTAX else name)

    def _may_be_quoted(self, block: Block, tag: Tag) -> bool:
        is_in_quotes = tag.start > 0 and block.text[tag.start - 1] in "\"'“‘«„"
        is_escaped = self._is_escaped(tag.text, block.line_at(tag.start))
        return is_in_quotes or is_escaped or tag.form in self._forms_in_code or self._is_about_templates

    @cached_property
    def _is_about_templates(self) -> bool:
        return any(_ABOUT_TEMPLATES.search(block.text) for block in self._document.blocks)

    @cached_property
    def _forms_in_code(self) -> set[Form]:
        blocks = self._document.blocks
        inline = (block.text_of(span) for block in blocks for span in block.spans_of(SpanKind.CODE))
        return {tag.form for code in (*inline, *(b.text for b in blocks if b.is_code)) for tag in find_tags(code)}

    @cached_property
    def _paired(self) -> set[tuple[Form, str]]:
        """The tags that have a body somewhere in the post."""
        text = self._written or "\n".join(block.text for block in self._document.blocks)
        return {(pair.opening.form, pair.opening.name) for pair in pair_tags(find_tags(text, self._forms)).values()}

    def _tags_in_code(self, block: Block, start: int, end: int) -> Iterator[Span]:
        for tag in find_tags(block.text[start:end], self._forms & _IN_CODE):
            is_the_codes_own = tag.is_logic or tag.text.startswith(("$", "((", "[[ ", "<<", "@include"))
            if not is_the_codes_own and block.line_at(start + tag.start) not in self._raw_lines:
                yield Span(SpanKind.MAYBE_TAG, start + tag.start, start + tag.end, rule=VARIABLE)

    def _find_after(self, before: str, opening: str, line: int) -> bool:
        return bool(re.search(rf"(?:{before}){re.escape(opening)}", "".join(self._lines[line - 1 : line])))

    def _has_only_escaped_dollars(self, line: int) -> bool:
        return self._opens_on_line("\\$", line) and not self._opens_on_line("$", line)

    def _is_escaped(self, text: str, line: int) -> bool:
        """Whether the author has escaped a tag, and so wants it shown."""
        if line in self._raw_lines and not re.fullmatch(RAW, text):
            return True
        return bool(self._lines) and not self._opens_on_line(text[:_OPENING_CHARACTERS], line)

    def _opens_on_line(self, opening: str, line: int) -> bool:
        return self._follows_on_line(r"(?<!\\)", opening, line)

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
