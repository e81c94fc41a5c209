"""Writes docutils's tree as plain HTML, in which each block carries its line."""

import re
from html import escape

from docutils import nodes

from auditor.markup.stand_ins import LABEL_HTML, NOTE_DIV, formula_html, generated_html, unchecked_html
from auditor.sources.rst.directives import INCLUDED_AT

_TAGS = {
    **dict.fromkeys(("paragraph", "attribution", "rubric", "line", "option_group"), "p"),
    **dict.fromkeys(("literal_block", "doctest_block"), "pre"),
    **dict.fromkeys(("definition_list", "field_list", "option_list"), "dl"),
    **dict.fromkeys(("definition", "field_body", "description"), "dd"),
    **dict.fromkeys(("container", "topic", "sidebar", "compound", "legend", "line_block"), "div"),
    "title": "h2",
    "subtitle": "h3",
    "term": "dt",
    "block_quote": "blockquote",
    "figure": "figure",
    "bullet_list": "ul",
    "enumerated_list": "ol",
    "list_item": "li",
    "table": "table",
    "row": "tr",
    "entry": "td",
    "literal": "code",
    "superscript": "sup",
    "subscript": "sub",
    "caption": "figcaption",
}
_NOT_SHOWN = (nodes.substitution_definition, nodes.label, nodes.footnote_reference, nodes.pending, nodes.decoration)
_PARTS = ("optional", "diagram")  # Classes that the directives set, and that the HTML parser takes as roles.
_CELL_SPANS = {"morerows": "rowspan", "morecols": "colspan"}
_NIKOLA_FIELD = re.compile(r"(title|slug|date|status|tags|category|link|description|type|author): *(.*)")


class HtmlWriter:
    def __init__(self, document: nodes.document) -> None:
        self.front_matter: dict[str, str] = {}
        self.title_line = 1
        self._has_text = False
        self.html = self._children(document)

    def _children(self, node: nodes.Element) -> str:
        return "".join(self._write(child) for child in node.children)

    def _write(self, node: nodes.Node) -> str:
        if not isinstance(node, nodes.Element):
            return escape(node.astext())
        if isinstance(node, nodes.field_list) and not self._has_text:
            return self._metadata(node)
        if (special := self._special(node)) is not None:
            return special
        tag = _tag_of(node)
        self._has_text |= tag in ("p", "pre")
        inner = self._children(node)
        if tag in ("caption", "figcaption"):
            inner = LABEL_HTML + inner  # Sphinx may put "Fig. 1" before it.
        if tag == "pre" and ("included" in node["classes"] or _included_at(node)):
            inner = inner.replace("\n", "<br>")  # All its lines stand at the directive's.
        return f"<{tag}{_attributes(node)}>{inner}</{tag}>" if tag else inner

    def _special(self, node: nodes.Element) -> str | None:
        match node:
            case nodes.raw():
                return f"<span{_line(node)}></span>{node.astext()}"
            case nodes.comment():
                return self._comment(node)
            case nodes.reference() if "refuri" in node:
                return f'<a href="{escape(node["refuri"])}">{self._children(node)}</a>'
            case nodes.image():
                picture = f'<img src="{escape(node["uri"])}" alt="{escape(node.get("alt", ""))}"'
                is_inline = any(isinstance(each, nodes.paragraph | nodes.title) for each in _ancestors(node))
                return f"{picture}>" if is_inline else f"<div>{picture}{_line(node)}></div>"
            case nodes.math():
                return formula_html(node.astext())
            case nodes.math_block():
                return f"<p{_line(node)}>{formula_html(node.astext())}</p>"
            case nodes.footnote() | nodes.citation():
                return f"{NOTE_DIV}{self._children(node)}</div>"
            case nodes.field_name():  # Sphinx rewords `:param x:` and its like.
                return f"<dt>{LABEL_HTML}</dt>"
            case nodes.citation_reference():
                return LABEL_HTML
            case nodes.classifier() | nodes.option_argument() | nodes.option():
                return f" {self._children(node)}"
            case nodes.problematic():
                return _unresolved(node.astext())
            case nodes.system_message():
                return _unreadable(node)
            case nodes.Admonition():  # The page names its kind, in the site's language.
                return f"<div><p{_line(node)}>{LABEL_HTML}</p>{self._children(node)}</div>"
        return "" if isinstance(node, _NOT_SHOWN) else None

    def _metadata(self, fields: nodes.field_list) -> str:
        """Reads the fields before the text as front matter, which one generator shows and another does not."""
        for field in fields.children:
            name, value = (" ".join(each.astext().split()) for each in field.children)
            self._add_field(name.lower(), value, field.line)
        return f"<p{_line(fields)}>{LABEL_HTML}</p>"

    def _comment(self, comment: nodes.comment) -> str:
        if not self._has_text and (found := _NIKOLA_FIELD.fullmatch(comment.astext())):
            self._add_field(found[1], found[2], comment.line)
            return ""
        return f"<span{_line(comment)}></span><!-- {comment.astext().replace('--', '–')} -->"

    def _add_field(self, name: str, value: str, line: int | None) -> None:
        if value:
            self.front_matter[name] = value
        if name == "title":
            self.title_line = line or 1


def _tag_of(node: nodes.Element) -> str | None:
    if isinstance(node, nodes.title) and not isinstance(node.parent, nodes.section):
        return "caption" if isinstance(node.parent, nodes.table) else "p"
    if isinstance(node, nodes.title) and node.document and node.parent is node.document.next_node(nodes.section):
        return "h1"  # Generators take the first heading for the page's title.
    return _TAGS.get(node.tagname)


def _unreadable(message: nodes.system_message) -> str:
    """Returns an embed for a table or a directive that docutils could not read.

    It keeps a title that it complains of.
    """
    problem = message.children[0].astext().partition("\n")[0].rstrip(".:")
    if not any(isinstance(each, nodes.literal_block) for each in message.children) or "too short" in problem:
        return ""
    return f"<p data-line={message.get('line') or 1}>{unchecked_html(problem)}</p>"


def _ancestors(node: nodes.Node) -> list[nodes.Node]:
    return [node.parent, *_ancestors(node.parent)] if node.parent else []


def _unresolved(written: str) -> str:
    """Returns HTML for a substitution or a link whose target only Sphinx's settings define."""
    if re.fullmatch(r"\|.+\|_{0,2}|\[.+\]_", written, re.DOTALL):
        return generated_html(written)
    return escape(written.rstrip("_").strip("`").partition(" <")[0])


def _included_at(node: nodes.Node) -> str:
    return str(node.source).partition(INCLUDED_AT)[2]


def _line(node: nodes.Node) -> str:
    line = node.line and node.line - isinstance(node, nodes.title) * isinstance(node.parent, nodes.section)
    return f" data-line={_included_at(node) or line}" if line else ""  # docutils gives a title its underline's line.


def _attributes(node: nodes.Element) -> str:
    parts = " ".join(each for each in _PARTS if each in node["classes"])
    start = f" start={node['start']}" if "start" in node else ""
    spans = "".join(f" {name}={node[more] + 1}" for more, name in _CELL_SPANS.items() if more in node)
    has_letters = isinstance(node, nodes.list_item) and node.parent.get("enumtype", "arabic") != "arabic"
    return (
        _line(node)
        + start
        + spans
        + (f' data-auditor="{parts}"' if parts else "")
        + " data-custom-marker" * has_letters
    )
