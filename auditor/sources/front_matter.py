"""Front matter. Real headers are often not valid YAML, so they are read line by line and never refused."""

import json
import re
from contextlib import suppress

import yaml

_FENCED = re.compile(r"\s*(?P<fence>---|\+\+\+)[ \t]*\n(?P<header>(?:.*\n)*?)(?:(?P=fence)-*|\.\.\.)[ \t]*(?:\n|\Z)")
# Hexo lets the opening dashes be left out.
_UNOPENED = re.compile(r"\s*(?P<header>(?:title|layout|date):.*\n(?:[\w-]+:.*\n|[ -] ?[^-\n].*\n)*)---+[ \t]*\n")
_JSON = re.compile(r'\s*(?P<header>\{\n\s*"(?:.*\n)*?\})[ \t]*\n')
_FIELD = re.compile(r"^([\w-]+)[ \t]*[:=](.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_FIRST_FIELD = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:[\"']?[\w.-]+(?: [\w.-]+)?[\"']?[ \t]*[:=]|\[\w+\]\n|\Z)")


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The header's top-level fields, and the text with the header blanked so that lines keep their numbers."""
    if found := _JSON.match(text):
        with suppress(ValueError, RecursionError):
            header = json.loads(found["header"])
            return {key.lower(): str(value) for key, value in header.items() if value}, _blanked(found)
    found = _FENCED.match(text) or _UNOPENED.match(text)
    if not found or not _FIRST_FIELD.match(found["header"]):  # Else prose between two rules.
        return {}, text
    top_level = re.split(r"^\[", found["header"], maxsplit=1, flags=re.MULTILINE)[0]  # Before TOML's tables.
    fields = {key.lower(): _scalar(value) for key, value in _FIELD.findall(top_level)}
    return {key: value for key, value in fields.items() if value}, _blanked(found)


def title_line(whole: str, body: str) -> int:
    header = whole.split("\n", len(body) - len(body.lstrip("\n")))[:-1]
    return next((number for number, line in enumerate(header, 1) if line.lower().startswith("title")), 1)


def _blanked(header: re.Match[str]) -> str:
    return "\n" * header[0].count("\n") + header.string[header.end() :]


def _scalar(written: str) -> str:
    written = written.strip()
    if written.startswith(("'", '"', ">", "|")):
        with suppress(yaml.YAMLError, RecursionError):
            value = yaml.load(written, yaml.BaseLoader)
            if isinstance(value, str):
                return " ".join(value.split())
    return "" if written in ("~", "null") else " ".join(re.sub(r"(^|\s)#\s.*", "", written).split())
