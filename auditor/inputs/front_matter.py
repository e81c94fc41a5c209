"""Splits the front matter from a post's text. Real headers are often not valid YAML, so none is refused."""

import json
import re
import tomllib
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

import yaml

MAX_HEADER_CHARACTERS = 100_000  # Past this, text between two rules is no header.
OWN_KEY = "auditor"  # It holds a post's keys, so its value is kept as YAML, with its lines.
_USUAL_KEY = re.compile(
    r"title|date|layout|slug|tags|categor(?:y|ies)|authors?|description|summary|draft|status|published|permalink"
    r"|modified|lang|template|keywords|auditor"
)
_FENCED = re.compile(r"(?P<fence>---|\+\+\+)[ \t]*\n(?P<header>(?:.*\n)*?)(?:(?P=fence)-*|\.\.\.)[ \t]*(?:\n|\Z)")
# Astro and other users of gray-matter let the post begin on the line of the closing dashes.
_CLOSED_MID_LINE = re.compile(r"---[ \t]*\n(?P<header>(?:[\w-]+:.*\n|[ \t].*\n|- .*\n)++)---(?=[ \t]*[^\s-])")
# Hexo lets the opening dashes be left out. After a blank line, only a usual key tells a field from prose.
_UNOPENED = re.compile(
    r"(?P<header>(?:title|layout|date):.*\n(?:[\w-]+:.*\n|(?: |- ?)[^-\n].*\n| +-.*\n"
    rf"|(?:[ \t]*\n)++(?=(?:{_USUAL_KEY.pattern}|updated|comments):|---))*+)---+[ \t]*\n"
)
# Pelican and MultiMarkdown have no fences. Their header ends at the first line that is no field.
_BARE = re.compile(
    r"(?P<header>(?:[A-Za-z][\w -]{0,30}:(?!//).*\n(?:(?: {4}|\t)[ \t]*+\S.*\n)*+)++)"
    r"(?:[ \t]*(?:\n|\Z)|(?=[<#\[!])|(?P<prose_follows>))"
)
_JSON = re.compile(r'(?P<header>\{\n\s*"(?:.*\n)*?\})[ \t]*\n')
# Eleventy names the header's language after the dashes, when that is not YAML.
_IN_ANOTHER_LANGUAGE = re.compile(
    r"---(?:js|javascript|node|json|toml)[ \t]*\n(?P<header>(?:.*\n)*?)---[ \t]*(?:\n|\Z)"
)
_QUOTED_FIELD = re.compile(
    r"""^(?:const |let |[ \t]{0,4})"?([\w-]+)"? *[:=] *(["'])([^\\\n]*)\2[,;]?[ \t]*$""", re.MULTILINE
)
_KEY = r"[\"']?[\w.-]+(?: [\w.-]+)?[\"']?[ \t]*[:=]"
_FIELD = re.compile(  # The items of a list need not be indented.
    r"^([\w-]+(?: [\w-]+){0,3})[ \t]*[:=]([ \t]*(?:\n(?:- |[ \t]+\S).*)+|.*(?:\n[ \t]+\S.*)*)", re.MULTILINE
)
_OWN_FIELD = re.compile(rf"(?im)^[\"']?{OWN_KEY}[\"']?[ \t]*:(.*(?:\n(?:[ \t#].*|- .*|$))*+)")
_FIRST_FIELD = re.compile(rf"(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:{_KEY}|\[\w+\]\n|\Z)")
_STRAY_LINE = re.compile(rf"^(?!{_KEY}|[\s#\[\]{{}}]|-(?:\s|$)).+", re.MULTILINE)
_STRAY_PARAGRAPH = re.compile(rf"^[ \t]*\n(?={_STRAY_LINE.pattern})", re.MULTILINE)
_SENTENCE = re.compile(r"[^\W\d_a-z][\w ]*:(?:(?: +\S+){3}|.*[.!?。]$)", re.MULTILINE)
_MOST_TOML_DOTS = 2000  # tomllib's work grows with the square of a dotted key's parts.


class Split(NamedTuple):
    fields: dict[str, str]  # The header's top-level fields. Keys are in lower case, and empty fields are left out.
    body: str  # The header is blanked in it, so that lines keep their numbers.


def split_front_matter(text: str, *, may_be_bare: bool = True) -> Split:
    start = len(text) - len(text.lstrip())
    end = start + MAX_HEADER_CHARACTERS
    fields, stop = _json_header(text, start, end) or _fenced_header(text, start, end) or ({}, 0)
    if not stop and may_be_bare:
        fields, stop = _bare_header(text, start, end) or ({}, 0)
    return Split({key: value for key, value in fields.items() if value}, "\n" * text.count("\n", 0, stop) + text[stop:])


def header_lines(whole: str, body: str) -> list[str]:
    """Returns the lines of `whole` that `split_front_matter` has blanked in `body`, with their fences."""
    return whole.split("\n", len(body) - len(body.lstrip("\n")))[:-1]


def title_line(whole: str, body: str) -> int:
    header = header_lines(whole, body)
    return next((number for number, line in enumerate(header, 1) if line.lower().startswith("title")), 1)


def _json_header(text: str, start: int, end: int) -> tuple[dict[str, str], int] | None:
    if not (found := _JSON.match(text, start, end)):
        return None
    try:
        table = json.loads(found["header"])
        return {key.lower(): str(value) for key, value in table.items() if value} | _own_field(table), found.end()
    except (ValueError, RecursionError):  # The post opens with braces for some other reason.
        return None


def _fenced_header(text: str, start: int, end: int) -> tuple[dict[str, str], int] | None:
    if found := _IN_ANOTHER_LANGUAGE.match(text, start, end):
        return {key.lower(): value for key, _, value in reversed(_QUOTED_FIELD.findall(found["header"]))}, found.end()
    found = next(filter(None, (form.match(text, start, end) for form in (_CLOSED_MID_LINE, _FENCED, _UNOPENED))), None)
    if not found or not _FIRST_FIELD.match(header := found["header"]):
        return None
    if "=" in header and (fields := _toml_fields(header)) is not None:
        return fields, found.end()
    if _reads_as_prose(header):
        return None
    prose = _STRAY_PARAGRAPH.search(header)
    if prose and not _is_yaml(header):  # The closing fence was forgotten, and the one found is a rule in the post.
        return _fields(header[: prose.start()]), found.start("header") + prose.start()
    return _fields(header), found.end()


def _bare_header(text: str, start: int, end: int) -> tuple[dict[str, str], int] | None:
    found = _BARE.match(text, start, end)
    fields = _fields(found["header"]) if found else {}
    if not found or "title" not in fields:
        return None
    # Straight before prose, "Title: Mills" may be the post's own first line. A second usual key shows that it is not.
    is_sure = found["prose_follows"] is None or sum(bool(_USUAL_KEY.fullmatch(key)) for key in fields) > 1
    return (fields, found.end()) if is_sure else None


def _reads_as_prose(header: str) -> bool:
    """Whether the text after an opening rule is the post's own, such as "Note: the yard was shut" or a heading."""
    if not (first := _FIELD.search(header)):
        return header.lstrip().startswith("#") and "\n\n" in f"\n{header}"
    opens_with_sentence = bool(_SENTENCE.match(header, first.start()))
    if any(map(_USUAL_KEY.fullmatch, _fields(header))):
        return opens_with_sentence and bool(_STRAY_PARAGRAPH.search(header)) and not _is_yaml(header)
    return opens_with_sentence or not _is_yaml(header)


def _is_yaml(header: str) -> bool:
    try:
        return isinstance(yaml.compose(header, yaml.BaseLoader), yaml.MappingNode | None)
    except (yaml.YAMLError, RecursionError):
        return not _STRAY_LINE.search(header)  # Generators forgive much, such as a second colon in a value.


def _toml_fields(header: str) -> dict[str, str] | None:
    if header.count(".") > _MOST_TOML_DOTS:
        return None
    try:
        table: Mapping[str, Any] = tomllib.loads(header)
    except (ValueError, RecursionError):
        return None
    fields = {key.lower(): _toml_text(value) for key, value in table.items() if not isinstance(value, dict)}
    return fields | _own_field(table)


def _own_field(table: Mapping[str, Any]) -> dict[str, str]:
    """Returns the auditor's own field. Zola allows it only under `extra`, and Hugo prefers it under `params`."""
    holders = (each for each in (table, table.get("extra"), table.get("params")) if isinstance(each, dict))
    own = next((holder[OWN_KEY] for holder in holders if OWN_KEY in holder), None)
    return {OWN_KEY: json.dumps(own, default=str, ensure_ascii=False)} if own else {}


def _toml_text(value: object) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    return value.isoformat() if isinstance(value, date) else json.dumps(value, default=str, ensure_ascii=False)


def _fields(header: str) -> dict[str, str]:
    top_level = re.split(r"^\[", header, maxsplit=1, flags=re.MULTILINE)[0]  # A broken TOML header may have tables.
    fields = {key.lower(): _scalar(value) for key, value in _FIELD.findall(top_level)}
    own = _OWN_FIELD.search(top_level)
    return fields | {OWN_KEY: own[1].rstrip()} if own else fields


def _scalar(written: str) -> str:
    written = written.strip()
    if written.startswith(("'", '"', ">", "|")):
        try:
            value = yaml.load(written, yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):  # As in `title: "Mills" and more`, which is taken as it stands.
            value = None
        if isinstance(value, str):
            return " ".join(value.split())
    return "" if written in ("~", "null") else " ".join(re.sub(r"(^|\s)#\s.*", "", written).split())
