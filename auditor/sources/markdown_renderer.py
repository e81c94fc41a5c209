"""Markdown to HTML whose elements know their source line."""

import re
from functools import cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from auditor.markup.parser import MAX_DEPTH, TooDeepError
from auditor.sources.dialect_blocks import add_dialect_blocks
from auditor.sources.dialect_inline import add_dialect_inline
from auditor.sources.raw_html import SWALLOWING, closed_tags, number_tags

# Fences that a platform draws, or runs, in place of printing them.
_RAW_FENCE = re.compile(r"\{=\w+\}")
_DIAGRAM_FENCE = re.compile(r"\{?(?:mermaid|plantuml|graphviz|goat|geojson|topojson|stl|vega-lite)\b")
_FORMULA_FENCE = re.compile(r"\{?(?:math|katex)\b")
# Fences whose content is Markdown: MyST's and Obsidian's admonitions.
_PROSE_FENCE = re.compile(r"\{(?:note|tip|hint|warning|caution|important|admonition)\}|ad-\w+|mdx-code-block")
_WRAPPING_TAG = re.compile(r"<(/?)(?:div|table|figure|details|section|center|ul|ol|p)\b", re.IGNORECASE)


@cache
def _parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH // 2}).enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, inline=False, move_to_end=False).use(deflist_plugin)
    # Nothing is fetched or run from here, and a refused `data:` image would turn into prose.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    add_dialect_blocks(markdown)
    add_dialect_inline(markdown)
    return markdown


def render_markdown(text: str) -> str:
    return _Renderer(text).render(text, first_line=1)


class _Renderer:
    def __init__(self, whole_text: str) -> None:
        self._closed = closed_tags(whole_text)
        self._cited = set(re.findall(r"\[\^([^\]\s]+)\](?!:)", whole_text))
        self._open_elements = 0
        self._is_uncited_note = False

    def render(self, text: str, first_line: int) -> str:
        html, line = [], first_line
        for token in _parser().parse(text):
            line = token.map[0] + first_line if token.map else line
            if token.level >= _parser().options.maxNesting - 1:  # markdown-it would drop the rest unsaid.
                raise TooDeepError(line)
            html.append(self._block(token, line))
        return "".join(html)

    def _block(self, token: Token, line: int) -> str:
        match token.type:
            case "footnote_reference_open":  # Platforms leave out a note that nothing refers to.
                self._is_uncited_note = token.meta["label"] not in self._cited
                return "<template>" if self._is_uncited_note else '<div data-auditor="note">'
            case "footnote_reference_close":
                return "</template>" if self._is_uncited_note else "</div>"
            case "ordered_list_open":
                return f"<ol start={token.attrs.get('start', 1)}>"
            case "inline":
                return f"<span data-line={line}></span>" + self._inline(token, line)
            case "fence":
                return self._fence(token, line)
            case "code_block" if not (self._open_elements > 0 and token.content.lstrip().startswith("<")):
                return f"<pre data-line={line}>{escape(token.content)}</pre>"
            case "html_block" | "code_block":  # Indented tags inside an open element are not code.
                self._open_elements += sum(-1 if end else 1 for end in _WRAPPING_TAG.findall(token.content))
                return f"<hr data-line={line}>{number_tags(token.content, line, self._closed)}<hr>"
        if token.hidden:  # The paragraph in a tight list's item.
            return "<hr>"
        return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"

    def _fence(self, token: Token, line: int) -> str:
        info = token.info.strip().lower()
        if _PROSE_FENCE.match(info):
            return self.render(token.content, line + 1)
        if _RAW_FENCE.match(info) or _FORMULA_FENCE.match(info):
            tag = "math" if _FORMULA_FENCE.match(info) else "object"
            return f'<p><{tag} data-line={line} title="```{escape(info)}"></{tag}></p>'
        part = ' data-auditor="diagram"' if _DIAGRAM_FENCE.match(info) else ""
        # The block is known by its fence's line, and each line of code by its own.
        return f"<pre data-line={line}{part}><wbr data-line={line + 1}>{escape(token.content)}</pre>"

    def _inline(self, paragraph: Token, line: int) -> str:
        html = []
        closed = (self._closed - SWALLOWING) | closed_tags(paragraph.content)
        for token in paragraph.children or []:
            match token.type:
                case "text":
                    html.append(escape(token.content, quote=False))
                case "softbreak" | "hardbreak":
                    html.append("\n" if token.type == "softbreak" else "<br>\n")
                case "code_inline":
                    html.append(f"<code>{escape(token.content)}</code>")
                case "link_open":
                    html.append(f'<a href="{escape(str(token.attrs["href"]))}">')
                case "image":
                    html.append(f'<img src="{escape(str(token.attrs["src"]))}" alt="{escape(token.content)}">')
                case "footnote_ref":
                    html.append(escape(f"[^{token.meta['label']}]"))
                case "html_inline":
                    html.append(number_tags(token.content, line, closed))
                case "s_open":
                    html.append("<s>")
                case "link_close" | "s_close":
                    html.append(f"</{token.tag}>")
            line += html[-1].count("\n") if html and token.type.endswith(("break", "text", "html_inline")) else 0
        return "".join(html)
