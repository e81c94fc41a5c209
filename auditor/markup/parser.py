"""Builds a `Document` from HTML.

A source's elements carry their line in `data-line`; newlines in the text count on from there.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from auditor.markup import elements
from auditor.markup.elements import MetadataCollector, hint_in
from auditor.markup.numbering import ListMarkers, TableColumns
from auditor.model.document import (
    Block,
    Comment,
    Container,
    Document,
    Hidden,
    Hint,
    Image,
    Role,
    Span,
    SpanKind,
    Style,
    StyledText,
)

MAX_DEPTH = 250
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")


class TooDeepError(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"line {line} is nested more than the limit of {MAX_DEPTH} levels deep")


def parse_html(html: str) -> Document:
    builder = _Builder()
    parser = etree.HTMLParser(target=builder, huge_tree=True)  # type: ignore[arg-type]
    parser.feed(html or " ")
    parser.close()
    title = " ".join("".join(builder.title).split())
    return Document(tuple(builder.blocks), title, tuple(builder.comments), builder.collector.metadata)


@dataclass(slots=True)
class _OpenSpan:
    tag: str
    kind: SpanKind
    start: int
    target: str = ""
    is_blank: bool = True  # It holds no text and no picture so far.


class _Builder:
    """An lxml parser target. It is called for each tag, so no tree is built and nothing recurses."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.title: list[str] = []
        self.comments: list[Comment] = []
        self.collector = MetadataCollector()
        self._line = 0
        self._path: tuple[Container, ...] = ()
        self._roles = [Role.NONE]
        self._containers = 0
        self._unread: list[str] = []
        self._code_depth = 0
        self._open: list[_OpenSpan] = []
        self._open_styles: list[Style] = []
        self._markers = ListMarkers()
        self._columns = TableColumns()
        self._tick: Style | None = None  # A checkbox that waits for the text after it.
        self._hints: list[Hint] = []
        self._chrome: defaultdict[int, list[str]] = defaultdict(list)  # By the number of its block.
        self._hidden: defaultdict[int, list[Hidden]] = defaultdict(list)  # Likewise.
        self._emphases = 0
        self._begin_block()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._unread:
            self._unread.append(tag)
        else:
            self._open_element(tag, attributes or {})  # lxml's own empty mapping is slow to ask.
        if attributes:
            self.collector.add(tag, attributes)
            if (not self._unread or self._unread[0] in elements.EMBEDS) and (hint := hint_in(tag, attributes)):
                self._hints.append(Hint(self._length, hint, "data-empty" in attributes))

    def _open_element(self, tag: str, attributes: Mapping[str, str]) -> None:
        if (line := attributes.get("data-line", "")).isdecimal():
            self._line = int(line)
        if "data-hidden-by-author" in attributes:
            self._unread.append(tag)
        elif tag in elements.BLOCKS:
            self._open_container(tag, attributes)
        elif tag in elements.EMBEDS or tag in elements.UNREAD:
            self._skip(tag, attributes)
        elif tag == "br":
            self._break_line()
        elif tag == "img":
            self._add_image(attributes)
        elif tag == "a":
            self._open.append(_OpenSpan(tag, SpanKind.LINK, self._length, attributes.get("href", "").strip()))
        elif tag in elements.INLINE_CODE:
            self._open.append(_OpenSpan(tag, SpanKind.CODE, self._length))
        elif tag in elements.STYLES:
            self._open_styles.append(elements.STYLES[tag])
        elif tag in elements.EMPHASES:
            self._emphases += 1
        elif tag == "slot" and attributes.get("name") in ("hidden-a", "hidden-iframe", "hidden-img"):
            self._add_hidden(attributes["name"].removeprefix("hidden-"), attributes.get("href", ""))
        elif tag == "input" and attributes.get("type", "").lower() == "checkbox":
            self._tick = Style.TICKED if "checked" in attributes else Style.UNTICKED
        elif tag == "slot" and (text := attributes.get("data-chrome")):
            follows_block = not self._length and self.blocks and self.blocks[-1].path[: len(self._path)] == self._path
            self._chrome[len(self.blocks) - bool(follows_block)].append(text)
        elif tag == "slot" and (name := attributes.get("data-placeholder")):
            self._spans.append(Span(SpanKind.PLACEHOLDER, self._length, self._length, name))
        elif tag == "slot" and self._line and (name := attributes.get("name")):
            self._note_line_start()
            self._spans.append(Span(SpanKind.GENERATED, self._length, self._length, name))

    def end(self, tag: str) -> None:
        if self._unread:
            self._unread.pop()
        elif tag in elements.BLOCKS:
            self._close_container()
        elif tag in elements.STYLES and self._open_styles:
            self._open_styles.pop()
        elif tag in elements.EMPHASES:
            self._emphases = max(self._emphases - 1, 0)
        elif self._open and self._open[-1].tag == tag:
            self._add_span(span := self._open.pop())
            if span.is_blank and span.target.startswith(("http:", "https:", "//")):
                self._add_hidden(tag, span.target)

    def data(self, text: str) -> None:
        if self._unread:
            if self._unread[-1] == "title" and "svg" not in self._unread:
                self.title.append(text)
        elif not self._line:
            self._write(text)
        else:
            for number, line in enumerate(text.split("\n")):
                if number:
                    self._write("\n")
                    self._line += 1
                if line.strip():
                    self._note_line_start()
                self._write(line)

    def comment(self, text: str) -> None:
        if self._line and not self._unread:  # Only a source has lines, and only its comments matter.
            self.comments.append(Comment(text.strip(), self._line, len(self.blocks), self._length))

    def close(self) -> None:
        self._end_block()
        for number in self._chrome.keys() & range(len(self.blocks)):
            self.blocks[number] = replace(self.blocks[number], chrome=tuple(self._chrome[number]))
        for number in self._hidden.keys() & range(len(self.blocks)):
            self.blocks[number] = replace(self.blocks[number], hidden=tuple(self._hidden[number]))

    def _add_hidden(self, tag: str, address: str) -> None:
        number = len(self.blocks) if self._length else max(len(self.blocks) - 1, 0)
        self._hidden[number].append(Hidden(tag, address, self._path))

    def _fill_open_spans(self) -> None:
        for span in self._open:
            span.is_blank = False

    def _open_container(self, tag: str, attributes: Mapping[str, str]) -> None:
        role = elements.role_of(tag, attributes)
        if self._code_depth:
            self._break_line()  # Highlighters wrap each line in an element.
        else:
            self._end_block()
        if self._code_depth or Role.CODE in role:
            self._code_depth += 1
        if self._code_depth > 1:
            return
        if len(self._path) >= MAX_DEPTH:
            raise TooDeepError(self._line)
        if self._code_depth and self._line:
            self._line_starts.append((-1, self._line))  # A fence stands before its first line.
        self._containers += 1
        # The page script numbers elements, so that they are the same ones from one reading to the next.
        container = Container(
            elements.number_in(attributes, "data-number", -self._containers),
            tag,
            attributes.get("class", ""),
            role,
            id=attributes.get("id", ""),
            marker=self._markers.open(tag, attributes),
            indent=elements.number_in(attributes, "data-indent", 0),
            holds_form="data-holds-form" in attributes,
            is_raw_html="data-raw-html" in attributes,
            is_rtl=attributes.get("dir") == "rtl",
            column=self._columns.open(tag, attributes),
        )
        self._path += (container,)
        self._roles.append(self._roles[-1] if role is Role.NONE else self._roles[-1] | role)

    def _close_container(self) -> None:
        if self._code_depth > 1:
            self._break_line()
        else:
            self._end_block()
            closed = self._path[-1]
            if Role.BODY in closed.role and not (self.blocks and closed in self.blocks[-1].path):
                self.blocks.append(Block("", self._roles[-1], self._path))  # An empty body was still found.
            if closed.holds_form and not (self.blocks and closed in self.blocks[-1].path):
                self._add_hidden("form", "")
            self._markers.close(closed.tag)
            self._columns.close(closed.tag)
            if self._tick and (closed.tag == "li" or not any(container.tag == "li" for container in self._path)):
                self._tick = None  # Only in a list item may a checkbox and its text stand in two blocks.
            self._path = self._path[:-1]
            self._roles.pop()
        self._code_depth = max(self._code_depth - 1, 0)

    def _skip(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._unread.append(tag)
        if tag in elements.EMBEDS:
            self._note_line_start()
            kind = SpanKind.FORMULA if tag == "math" else SpanKind.EMBED
            name = attributes.get("src") or attributes.get("title") or f"<{tag}>"
            error, is_pending = attributes.get("data-error", ""), "data-pending" in attributes
            self._spans.append(Span(kind, self._length, self._length, name, tag, error, is_pending=is_pending))

    def _add_image(self, attributes: Mapping[str, str]) -> None:
        self._note_line_start()
        self._fill_open_spans()
        alt = attributes.get("alt", "")
        if elements.is_emoji(attributes):
            self._write(alt if alt and not re.search(r"\w", alt) else "\N{WHITE SMILING FACE}")
            return
        link = next((span.target for span in self._open if span.kind is SpanKind.LINK), "")
        address = attributes.get("data-src") or attributes.get("src", "")
        number = elements.number_in(attributes, "data-number", 0)
        self._images.append(Image(self._length, address, alt, link, elements.is_ornament(attributes), number))

    def _add_span(self, span: _OpenSpan) -> None:
        is_meaningful = span.target if span.kind is SpanKind.LINK else not self._code_depth
        holds_formula = bool(self._spans) and self._spans[-1].kind is SpanKind.FORMULA
        holds_formula = holds_formula and span.kind is SpanKind.LINK and self._spans[-1].start == span.start
        if is_meaningful and (span.start < self._length or holds_formula):
            self._spans.append(Span(span.kind, span.start, self._length, span.target))

    def _note_line_start(self) -> None:
        if self._line and (not self._line_starts or self._line_starts[-1][1] != self._line):
            self._line_starts.append((self._length, self._line))

    def _break_line(self) -> None:
        self._pieces.append("\n")
        self._length += 1

    def _write(self, text: str) -> None:
        if not self._code_depth:
            text = _SPACES.sub(" ", text)
            if not self._pieces or self._pieces[-1][-1] in " \n":
                text = text.lstrip(" ")
        if not text:
            return
        if self._tick and text.strip():
            self._styled.append(StyledText(self._tick, self._length, self._length))
            self._tick = None
        for style in dict.fromkeys(self._open_styles):
            self._add_style(style, self._length, self._length + len(text))
        if self._emphases and not self._code_depth:
            self._emphasised.append((self._length, self._length + len(text)))
        self._fill_open_spans()
        self._pieces.append(text)
        self._length += len(text)

    def _add_style(self, style: Style, start: int, end: int) -> None:
        if self._styled and (self._styled[-1].style, self._styled[-1].end) == (style, start):
            start = self._styled.pop().start
        self._styled.append(StyledText(style, start, end))

    def _begin_block(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._spans: list[Span] = []
        self._images: list[Image] = []
        self._styled: list[StyledText] = []
        self._emphasised: list[tuple[int, int]] = []
        self._line_starts: list[tuple[int, int]] = []

    def _end_block(self) -> None:
        if not (self._pieces or self._spans or self._images or self._line_starts):
            return
        for span in self._open:  # A link around several blocks is a link in each.
            self._add_span(span)
            span.start = 0
        text = "".join(self._pieces).rstrip()
        if text or self._images or any(span.is_opaque for span in self._spans):
            spans = tuple(sorted(self._spans, key=lambda span: span.start))
            images, line_starts, styled = tuple(self._images), tuple(self._line_starts), tuple(self._styled)
            hints, self._hints = tuple(self._hints), []
            role, emphasised = self._roles[-1], tuple(self._emphasised)
            block = Block(text, role, self._path, spans, images, line_starts, styled, hints, emphasised=emphasised)
            self.blocks.append(block)
        self._begin_block()
