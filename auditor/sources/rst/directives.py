"""Reads the directives and roles of Sphinx and its common extensions, and those of docutils that would open a file."""

import re
from collections.abc import Callable
from typing import Any

from docutils import nodes
from docutils.parsers.rst import Directive
from docutils.utils import unescape

from auditor.generators.sphinx import REWRITTEN_ROLES, role_text
from auditor.markup.stand_ins import LABEL_HTML, generated_html, unchecked_html
from auditor.sources.rst.includes import Includes

INCLUDED_AT = "included at line "  # An included line gives this, and the directive's line, as its source.


class _AnyOptions(dict[str, Callable[[str], Any]]):
    def __bool__(self) -> bool:
        return True

    def __missing__(self, _: str) -> Callable[[str], Any]:
        return lambda value: value or ""


class _Lenient(Directive):
    """A directive that takes any argument, options and content."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec = _AnyOptions()

    def run(self) -> list[nodes.Node]:
        found = self.shown()
        for node in found:
            if not node.line:
                node.source, node.line = self.state_machine.get_source_and_line(self.lineno)
        return found

    def shown(self) -> list[nodes.Node]:
        return []

    @property
    def argument(self) -> str:
        return self.arguments[0] if self.arguments else ""

    def paragraph(self, text: str, *classes: str) -> list[nodes.Node]:
        inline, _ = self.state.inline_text(text, self.lineno)
        return [nodes.paragraph("", "", *inline, classes=list(classes))] if text else []

    def prose(self, *classes: str) -> list[nodes.Node]:
        container = nodes.container(classes=list(classes))
        self.state.nested_parse(self.content, self.content_offset, container)
        return [container]

    def code(self, lines: list[str], *classes: str) -> list[nodes.Node]:
        block = nodes.literal_block("", "\n".join(lines), classes=list(classes))
        if self.content:
            block.source, block.line = self.state_machine.get_source_and_line(self.content_offset + 1)
        return [*self.paragraph(self.options.get("caption", "")), block]

    def not_checked(self) -> list[nodes.Node]:
        return [nodes.paragraph("", "", _html(unchecked_html(f"{self.name}:: {self.argument}".strip())))]

    @property
    def includes(self) -> Includes:
        includes: Includes = self.state.document.settings.includes
        return includes

    def included_lines(self, name: str) -> list[str] | None:
        return self.includes.lines(name, self.options)


def _html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _generated(name: str) -> nodes.raw:
    return _html(generated_html(name))


def _label() -> list[nodes.Node]:
    return [nodes.paragraph("", "", _html(LABEL_HTML))]


class _Generated(_Lenient):
    def shown(self) -> list[nodes.Node]:
        if self.name == "date":  # It defines a substitution, which must be inline.
            return [_generated(self.name)]
        return [nodes.paragraph("", "", _generated(f"{self.name}:: {self.argument}"))]


class _Unknown(_Lenient):
    def shown(self) -> list[nodes.Node]:
        return self.not_checked()


class _Titled(_Lenient):
    def shown(self) -> list[nodes.Node]:
        return [*_label(), *self.paragraph(self.argument), *self.prose()]


class _Described(_Lenient):
    """The argument is a setting or a signature, which Sphinx rewrites."""

    def shown(self) -> list[nodes.Node]:
        return [*_label(), *self.prose(*["optional"] * ("sorted" in self.options))]


class _Layout(_Lenient):
    optional_arguments = 0

    def shown(self) -> list[nodes.Node]:
        return self.prose(*["optional"] * ("sorted" in self.options))


class _Conditional(_Lenient):
    def shown(self) -> list[nodes.Node]:
        return [*_label(), *self.prose(*["optional"] * ((self.name, self.argument) != ("only", "html")))]


class _VersionNote(_Lenient):
    def shown(self) -> list[nodes.Node]:
        remark, _ = self.state.inline_text(" ".join(self.argument.split()[1:]), self.lineno)
        content = self.prose()
        first = next(content[0].findall(nodes.paragraph), None)
        if first and not remark:  # Sphinx writes "Added in version 2:" before the first paragraph.
            first.insert(0, _html(LABEL_HTML))
            return content
        return [nodes.paragraph("", "", _html(LABEL_HTML), *remark), *content]


class _Code(_Lenient):
    def shown(self) -> list[nodes.Node]:
        return [] if "hide" in self.options else self.code(list(self.content))


class _Tab(_Lenient):
    """A page shows the tabs' names together, in a row of buttons."""

    def shown(self) -> list[nodes.Node]:
        return [*_label(), *self.paragraph(self.argument, "optional"), *self.prose()]


class _Diagram(_Lenient):
    def shown(self) -> list[nodes.Node]:
        return self.code(list(self.content), "diagram") if self.content else self.not_checked()


class _Math(_Lenient):
    def shown(self) -> list[nodes.Node]:
        return [nodes.math_block("", " ".join([self.argument, *self.content]))]


class _Raw(_Lenient):
    def shown(self) -> list[nodes.Node]:
        if "html" not in self.argument.lower().split():
            return []
        return [_html("\n".join(self.content))] if self.content else self.not_checked()


class _LiteralInclude(_Lenient):
    def shown(self) -> list[nodes.Node]:
        lines = self.included_lines(self.argument)
        return self.not_checked() if lines is None else self.code(lines, "included")


class _Include(_Lenient):
    def shown(self) -> list[nodes.Node]:
        if self.argument.startswith("<"):  # docutils's own lists of substitutions show nothing.
            return []
        if (lines := self.included_lines(self.argument)) is None:
            return self.not_checked()
        if self.options.keys() & {"literal", "code"}:
            return self.code(lines, "included")
        if self.name == "mdinclude" or "parser" in self.options:
            return [_html(self.includes.html_of(lines))]
        source, line = self.state_machine.get_source_and_line(self.lineno)
        self.state_machine.insert_input(lines, str(source) if INCLUDED_AT in str(source) else f"{INCLUDED_AT}{line}")
        return []


_DIRECTIVES: dict[type[Directive], str] = {
    _Lenient: "highlight|index|meta|tabularcolumns|(py:)?currentmodule|default-domain|program|testsetup|testcleanup"
    "|sectionauthor|moduleauthor|codeauthor|sectnum|section-numbering|target-notes|header|footer",
    _Generated: r"toctree|contents|date|auto\w+|todolist|postlist|post-list|bibliography|productionlist",
    _Titled: "seealso|centered|dropdown|toggle|card|grid-item-card|collapse|margin",
    _Tab: "tab|tab-item|group-tab",
    _Described: r"(py|c|cpp|js|rst|std):[\w:]+|(awaitable|coroutine)?function|(abstract|class|coroutine|static)?method"
    "|class|attribute|property|data|exception|decorator|module|option|cmdoption|envvar|confval|describe|object|grid|div|(rst-|css)class",
    _Layout: "glossary|hlist|tabs|tab-set|grid-item|acks",
    _Conditional: "only|ifconfig|todo|post",
    _VersionNote: "version-?(added|changed|removed|deprecated)|deprecated",
    _Code: "code|code-block|sourcecode|code-tab|doctest|testcode|testoutput",
    _Diagram: "mermaid|graphviz|digraph|graph|uml|plantuml",
    _Math: "math",
    _Raw: "raw",
    _LiteralInclude: "literalinclude",
    _Include: "include|mdinclude",
}


def directive_named(name: str, standard: type[Directive] | None) -> type[Directive]:
    """Returns the directive to use for a name. `standard` is the one that docutils itself has, if any."""
    return next((each for each, names in _DIRECTIVES.items() if re.fullmatch(names, name)), standard or _Unknown)


def role_named(name: str, standard: Any) -> Any:
    """Returns the role to use for a name. `standard` is the one that docutils itself has, if any."""
    if name == "raw":  # A source may define roles on top of it.
        return _raw_role
    return standard if standard and name not in REWRITTEN_ROLES else _sphinx_role


def _sphinx_role(name: str, _: str, written: str, *unused: Any, **options: Any) -> tuple[list[nodes.Node], list[Any]]:
    text, is_whole = role_text(name.lower(), unescape(written))
    return [nodes.Text(text), *[_generated(f"{name} {written}")] * (not is_whole)], []


def _raw_role(name: str, *unused: Any, **options: Any) -> tuple[list[nodes.Node], list[Any]]:
    return [_generated(name)], []


vars(_raw_role)["options"] = {"format": str}
