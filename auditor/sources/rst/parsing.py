"""Runs docutils so that it reads no file, prints nothing, and knows Sphinx's directives and roles."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import directives, roles

from auditor.errors import InputError
from auditor.sources.rst.directives import directive_named, role_named
from auditor.sources.rst.includes import MAX_CHARACTERS, Includes

# docutils takes time that grows with the square of a paragraph's length. Prose has a few thousand characters in one.
MAX_MARKS_IN_PARAGRAPH = 5_000
_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "warning_stream": False,
    "report_level": 2,
    "halt_level": 5,
    "traceback": True,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "syntax_highlight": "none",
    "line_length_limit": MAX_CHARACTERS // 100,  # It also bounds what a substitution may grow to.
}
_ONE_AT_A_TIME = threading.Lock()


def parse(text: str, name: str, includes: Includes) -> nodes.document:
    _refuse_excess(text, name)
    try:
        with _ONE_AT_A_TIME, _standing_in_for_sphinx():
            document: nodes.document = publish_doctree(
                text, name, settings_overrides=_SETTINGS | {"includes": includes}
            )
    except RecursionError:
        raise InputError(f"{name}: is nested too deeply for docutils to read. Flatten it.") from None
    return document


def _refuse_excess(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{name}: is larger than the limit of {MAX_CHARACTERS:,} characters. Split it.")
    marks = 0
    for number, line in enumerate(text.split("\n"), 1):
        marks = marks + len(re.findall(r"[*`|_:\[<]\S|\w[-_@]", line)) if line.strip() else 0
        if marks > MAX_MARKS_IN_PARAGRAPH or len(line.expandtabs()) > MAX_CHARACTERS // 100:
            raise InputError(f"{name}:{number}: this paragraph is longer than docutils reads in good time. Split it.")


@contextmanager
def _standing_in_for_sphinx() -> Iterator[None]:
    """Replaces the two functions by which docutils looks up directives and roles, as Sphinx does."""
    own_directive, own_role = directives.directive, roles.role

    def directive(name: str, language: Any, document: Any) -> Any:
        return directive_named(name.lower(), own_directive(name, language, document)[0]), []

    def role(name: str, language: Any, line: int, reporter: Any) -> Any:
        return role_named(name.lower(), own_role(name, language, line, reporter)[0]), []

    known_roles: dict[str, Any] = vars(roles)["_roles"]
    roles_before = dict(known_roles)
    directives.directive, roles.role = directive, role  # type: ignore[assignment]
    try:
        yield
    finally:
        directives.directive, roles.role = own_directive, own_role
        known_roles.clear()  # A source may define roles, and docutils would keep them for the next one.
        known_roles.update(roles_before)
