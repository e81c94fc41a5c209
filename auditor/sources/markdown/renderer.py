"""Renders Markdown as HTML whose elements know their source line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from markdown_it.token import Token

from auditor.generators.dialects import RuleSet
from auditor.generators.syntax.rules import Context, Fence, Fenced, Shown
from auditor.markup.parser import TooDeepError
from auditor.markup.stand_ins import NOTE_DIV, OPTIONAL_DIV, embed_html, generated_html
from auditor.model.syntax import FOOTNOTE_MARK, Markup
from auditor.sources.conditions import mark_logic_in_html
from auditor.sources.formats.format import LimitError
from auditor.sources.html5 import SWALLOWING, closed_tags, number_tags
from auditor.sources.markdown.parser import MAX_BLOCK_NESTING, parse

_NOTE_LABEL = re.compile(rf"^[ \t>]*+{FOOTNOTE_MARK}:", re.MULTILINE)
_WRAPPING_TAG = re.compile(r"<(/?)(?:div|table|figure|details|section|center|ul|ol|p)\b", re.IGNORECASE)
_FIXED_HTML = {
    "optional_open": OPTIONAL_DIV,
    "optional_close": "</div>",
    "inside_open": "",
    "inside_close": "",
    "note_open": NOTE_DIV,
    "note_close": "</div>",
}
_MAX_NESTED_FENCES = 20  # Each is parsed anew. Real posts nest three or four.


def render_markdown(context: Context, rules: RuleSet) -> str:
    """Returns the HTML of `context.text`, and adds the markup that no reader should see to `context.markup`."""
    return _Renderer(context, rules).render(context.text, first_line=1)


def _without_inner_links(tokens: list[Token]) -> Iterator[Token]:
    """Drops a link inside another link's label, where an address in angle brackets is only text."""
    depth = 0
    for token in tokens:
        depth += token.type == "link_open"
        if depth < 2 or not token.type.startswith("link_"):
            yield token
        depth -= token.type == "link_close"


class _Renderer:
    def __init__(self, context: Context, rules: RuleSet) -> None:
        self._context = context
        self._rules = rules
        self._fence_rules = rules.of(Fence)
        self._closed = closed_tags(context.text)
        self._cited = set(re.findall(FOOTNOTE_MARK, _NOTE_LABEL.sub("", context.text)))
        self._open_elements = self._nested_fences = 0
        self._is_uncited_note = False

    def render(self, text: str, first_line: int) -> str:
        html, line = [], first_line
        for token in parse(text, self._rules, {"context": self._context, "first_line": first_line}):
            line = token.map[0] + first_line if token.map else line
            if token.level >= MAX_BLOCK_NESTING - 1:  # markdown-it would drop the rest in silence.
                raise TooDeepError(line)
            html.append(self._block(token, line))
        return "".join(html)

    def _block(self, token: Token, line: int) -> str:
        match token.type:
            case "footnote_reference_open":  # Platforms leave out a note that nothing refers to.
                self._is_uncited_note = token.meta["label"] not in self._cited
                return "<template>" if self._is_uncited_note else NOTE_DIV
            case "footnote_reference_close":
                return "</template>" if self._is_uncited_note else "</div>"
            case "ordered_list_open":
                return f"<ol start={token.attrs.get('start', 1)}>"
            case "markup":
                self._context.markup.append(Markup(token.meta["syntax"], token.content, line, rule=token.meta["rule"]))
                return ""
            case "inline":
                return f"<span data-line={line}></span>" + self._inline(token, line)
            case "fence":
                return self._fenced(self._as_shown(token), line, f"```{token.info.strip().lower()}")
            case "enclosure":
                fenced = token.meta["fenced"]
                return self._fenced(replace(fenced, info=""), line, f"{fenced.info} {fenced.text}")
            case "code_block" if not (self._open_elements > 0 and token.content.lstrip().startswith("<")):
                return f"<pre data-line={line}>{escape(token.content)}</pre>"
            case "html_block" | "code_block":  # Indented tags inside an open element are not code.
                self._open_elements += sum(-1 if end else 1 for end in _WRAPPING_TAG.findall(token.content))
                return (
                    f"<hr data-line={line}>{self._raw_html(mark_logic_in_html(token.content), line, self._closed)}<hr>"
                )
        if token.type in _FIXED_HTML:
            return _FIXED_HTML[token.type]
        if token.hidden:  # The paragraph in a tight list's item has no tags, but still ends a block.
            return "<hr>"
        return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"

    def _as_shown(self, fence: Token) -> Fenced:
        fenced = Fenced(fence.info.strip(), fence.content)
        for rule in self._fence_rules:
            if re.match(rule.pattern, fenced.info, re.IGNORECASE):
                shown = rule.shown
                return replace(fenced, shown=shown) if isinstance(shown, Shown) else shown(fenced, self._context)
        return fenced

    def _fenced(self, fenced: Fenced, line: int, name: str) -> str:
        match fenced.shown:
            case Shown.MARKDOWN:
                html = self._nested(fenced.text, line + 1)
            case Shown.COMMENT:
                html = f"<hr data-line={line}><!--{fenced.text.replace('>', ' ')}-->"
            case Shown.FORMULA:
                html = f'<p><math data-line={line} title="{escape(" ".join(name.split()))}"></math></p>'
            case Shown.EMBED | Shown.GENERATED:
                stand_in = embed_html if fenced.shown is Shown.EMBED else generated_html
                html = f"<p data-line={line}>{stand_in(name)}</p>"
            case Shown.CODE | Shown.DIAGRAM:
                role = ' data-auditor="diagram"' if fenced.shown is Shown.DIAGRAM else ""
                language = f' class="language-{escape("_".join(fenced.info.lower().split()))}"' if fenced.info else ""
                # The block is known by its fence's line, and each line of code by its own.
                html = f"<pre data-line={line}{role}{language}><wbr data-line={line + 1}>{escape(fenced.text)}</pre>"
        html = (self._nested(fenced.title, line) if fenced.title else "") + html
        output = f"<p data-line={line}>{generated_html(name)}</p>" if fenced.has_output else ""
        return (f"{OPTIONAL_DIV}{html}</div>" if fenced.is_optional else html) + output

    def _nested(self, text: str, line: int) -> str:
        self._nested_fences += 1
        if self._nested_fences > _MAX_NESTED_FENCES:
            raise LimitError(
                line, f"fences are nested more than the limit of {_MAX_NESTED_FENCES} deep", "Flatten them"
            )
        html = self.render(text, line)
        self._nested_fences -= 1
        return html

    def _raw_html(self, html: str, line: int, closed: frozenset[str]) -> str:
        return number_tags(html, line, closed, self._context.markup, in_markdown=True)

    def _inline(self, paragraph: Token, line: int) -> str:
        for syntax, text, in_code in paragraph.meta.get("markup", ()):
            self._context.markup.append(Markup(syntax, text, line, in_code))
        html = []
        closed = self._closed
        if "<" in paragraph.content and closed & SWALLOWING:  # In a paragraph, these must also close in it.
            closed = (closed - SWALLOWING) | closed_tags(paragraph.content)
        elif "<object" in paragraph.content:
            closed |= {"object"}
        for token in _without_inner_links(paragraph.children or []):
            match token.type:
                case "text":
                    html.append(escape(token.content, quote=False))
                    line += token.content.count("\n")
                case "softbreak" | "hardbreak":
                    html.append("\n" if token.type == "softbreak" else "<br>\n")
                    line += 1
                case "code_inline":
                    html.append(f"<code>{escape(token.content)}</code>")
                case "link_open":
                    html.append(f'<a href="{escape(str(token.attrs["href"]))}">')
                case "image":
                    html.append(f'<img src="{escape(str(token.attrs["src"]))}" alt="{escape(token.content)}">')
                    line += token.content.count("\n")
                    html.append(f"<wbr data-line={line}>" if "\n" in token.content else "")
                case "html_inline":
                    html.append(self._raw_html(token.content, line, closed))
                    line += token.content.count("\n")
                    html.append(f"<wbr data-line={line}>" if "\n" in token.content else "")
                case "s_open" | "em_open" | "strong_open":
                    html.append(f"<{token.tag}>")
                case "link_close" | "s_close" | "em_close" | "strong_close":
                    html.append(f"</{token.tag}>")
        return "".join(html)
