"""MDX: Markdown with JavaScript's imports, expressions and components. Vue writes its components alike."""

import re
from functools import lru_cache

from markdown_it.rules_block import StateBlock, paragraph

from auditor.generators.settings import Settings
from auditor.generators.syntax.lines import emit, find_line, least_indent, line_text, parse_inside
from auditor.generators.syntax.rules import (
    Context,
    Dialect,
    Enclosure,
    Include,
    IncludedFile,
    Inline,
    LineMarker,
    Rewrite,
    Shown,
    Structure,
    Tags,
    When,
)
from auditor.generators.syntax.tags import COMPONENT_ARGUMENTS, COMPONENT_NAME, Form, braces
from auditor.markup.stand_ins import embed_html
from auditor.model.document import SpanKind
from auditor.model.syntax import Syntax

TAG = rf"<(?P<end>/ ?|)(?P<name>[A-Za-z][\w.-]*+|(?=>))(?P<attributes>{COMPONENT_ARGUMENTS})(?P<empty>/?)>"
_LINE_END = r"[ \t]*$"


def _wrapper(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads what a component encloses as Markdown, however it is indented."""
    first = start + found[0].count("\n") + 1
    stop = find_line(state, r"^</(?P<name>[\w.]+)>$", first, end, found["name"], outside_fences=True)
    if stop is None:
        return False
    parse_inside(state, first, stop, least_indent(state, first, stop))
    state.line = stop + 1
    return True


def _component(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    state.line = start + found[0].count("\n") + 1
    emit(state, "html_block", f"<p>{embed_html(line_text(state, start), found[0])}</p>", start, state.line)
    return True


def as_html(found: re.Match[str], context: Context) -> str:
    """Keeps the tag's line breaks, so that the text after it keeps its line."""
    name, breaks = found["name"], "\n" * found[0].count("\n")
    if not name[:1].islower():
        if found["empty"]:
            return embed_html(found[0].partition("\n")[0], found[0]).replace(">", f"{breaks}>", 1)
        return "</span>" if found["end"] else f"<span{breaks}>"
    attributes = re.sub(rf"(?:(?<!\S)[\w:-]+=)?{braces()}", "", found["attributes"])
    return f"<{found['end'].strip()}{name}{attributes}{breaks[attributes.count(chr(10)) :]}{found['empty']}>"


_JSX_RULES = (
    Structure(
        "wrapper",
        rf"<(?P<name>{COMPONENT_NAME}|\w++(?=[^<>\n]*\smarkdown\b)){COMPONENT_ARGUMENTS}>{_LINE_END}",
        _wrapper,
        raw=Syntax.HTML,
    ),
    Structure("component", rf"<(?:{COMPONENT_NAME}){COMPONENT_ARGUMENTS}/>{_LINE_END}", _component, raw=Syntax.HTML),
    Rewrite("component_in_text", rf"(?=<(?:{COMPONENT_NAME}){COMPONENT_ARGUMENTS}/>){TAG}", as_html, raw=Syntax.HTML),
    # A component that is nested in one of the same name leaves its end tag over.
    LineMarker("wrapper_end", rf"</(?:{COMPONENT_NAME})>", raw=Syntax.HTML),
)

JSX = Dialect("jsx", _JSX_RULES)


_TAG = re.compile(TAG)
_ANY_TAG = re.sub(r"\?P<\w+>", "?:", TAG)
_NOT_RAW_TEXT = r"(?!<(?:pre|script|style|textarea|svg)\b)"


def _tags_alone(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    state.line = start + found[0].count("\n") + 1
    html = _TAG.sub(lambda tag: as_html(tag, state.env["context"]), found[0])
    emit(state, "html_block", html, start, state.line)
    return True


def _tag_in_text(state: StateBlock, found: re.Match[str], start: int, end: int) -> bool:
    """Reads a line that starts with a tag as a paragraph. CommonMark would take it for a block of HTML."""
    return paragraph(state, start, end, False)


@lru_cache(maxsize=1)
def _imports(text: str) -> dict[str, str]:
    return dict(re.findall(r"""^import (\w+) from ['"]([^'"\n]+)['"]""", text, re.MULTILINE))


def _imported_file(path: str, *, as_code: bool) -> IncludedFile:
    name = path.rpartition("!")[2].removesuffix("?raw")  # webpack puts its loader first, and Vite last.
    if name.startswith("."):
        return IncludedFile(name, as_code=as_code)
    return IncludedFile(re.sub(r"^(?:@site|@|~)/", "", name), ["", "src"], as_code=as_code)


def _partial(found: re.Match[str], settings: Settings) -> list[IncludedFile] | None:
    path = _imports(found.string).get(found["name"], "")
    return [_imported_file(path, as_code=False)] if path.endswith((".md", ".mdx")) else None


def _imported_code(found: re.Match[str], settings: Settings) -> list[IncludedFile]:
    """Returns the file that a code block's variable was imported from, which has no name if it was not imported."""
    path = _imports(found.string).get(found["child"] or found["property"], "")
    return [_imported_file(path if "raw-loader" in path or path.endswith("?raw") else "", as_code=True)]


RULES = (
    Include(
        "mdx_partial",
        r"^[ \t]*+<(?P<name>[A-Z]\w*+)[^<>\n]{0,300}/>[ \t]*$",
        _partial,
        works_in_code=False,
        raw=Syntax.HTML,
    ),
    Include(
        "imported_code",
        r"^[ \t]*+(?:<CodeBlock\b[^<>]{0,300}+>\s{0,80}\{(?P<child>\w+)\}\s{0,80}</CodeBlock>"
        r"|<Code\s[^<>]{0,300}?\bcode=\{(?P<property>\w+)\}[^<>]{0,300}/>)[ \t]*$",
        _imported_code,
        works_in_code=False,
        raw=Syntax.HTML,
    ),
    LineMarker("mdx_import", r"import (?:[\w{}*,\s$]{1,500} from )?['\"][^'\"\n]+['\"];?", raw=Syntax.DIRECTIVE),
    LineMarker(
        "mdx_export",
        r"export (?:const \w+ =|(?:default )?function \w+\().*(?:\n[ \t]*+\S.*|\n[ \t]*(?=\n[ \t})\]]))*+",
        raw=Syntax.DIRECTIVE,
    ),
    Enclosure("mdx_comment_lines", r"\{/\*(?!.*\*/)", r"\*/\}$", Shown.COMMENT),
    Structure(
        "jsx_lines", rf"{_NOT_RAW_TEXT}(?:{_ANY_TAG}[ \t]*+)++$", _tags_alone, ends_paragraph=True, when=When.KNOWN
    ),
    Structure("jsx_paragraph", rf"{_NOT_RAW_TEXT}</?[A-Za-z]", _tag_in_text, when=When.KNOWN),
    Rewrite("jsx_tag", TAG, as_html, when=When.KNOWN),
    Tags("mdx_comment", Form.COMMENT, sure=r"\{/", raw=Syntax.TEMPLATE),
    Inline(
        "mdx_expression",
        SpanKind.GENERATED,
        r"\{ ?[A-Za-z_\d(](?:[^{}]|\{[^{}]{0,300}+\}){0,500}+\}",
        verbatim=True,
        when=When.KNOWN,
    ),
)

DIALECT = Dialect("mdx", RULES, builds_on=("pandoc", "jsx"), suffixes=(".mdx",), has_indented_code=False)
