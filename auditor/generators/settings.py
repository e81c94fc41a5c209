"""Reads a generator's settings as data. Nothing is run, and a setting that cannot be read counts as not set."""

import ast
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from auditor.errors import InputError
from auditor.inputs.files import text_if_readable
from auditor.inputs.front_matter import header_lines, split_front_matter
from auditor.inputs.globs import alternatives
from auditor.inputs.yaml_file import read_yaml

# Keys are in lower case with underscores, and every scalar is text, whatever language the file is in.
Settings = dict[str, Any]
SCRIPT = "{js,mjs,cjs,ts,mts,cts}"  # The suffixes of a configuration in JavaScript.
_UNREADABLE = (InputError, ValueError, SyntaxError, RecursionError)
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*'|`[^`$]*`)"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//.*|/\*(?s:.*?)\*/")


def as_key(name: str) -> str:
    return name.lower().replace("-", "_")


def first_file(folder: Path, *patterns: str) -> Path | None:
    return next((path for pattern in patterns for path in sorted(folder.glob(pattern)) if path.is_file()), None)


def text_of(path: Path | None) -> str:
    return (text_if_readable(path) if path else None) or ""


def read_settings(path: Path | None) -> Settings:
    return _parse(text_of(path), path.suffix) if path else {}


def read_header(path: Path) -> Settings:
    """Returns a source's front matter with its nested values."""
    text = text_of(path)
    fields, body = split_front_matter(text)
    header = "\n".join(header_lines(text, body)).strip()
    inside = "\n".join(header.split("\n")[1:-1])
    if header.startswith("{"):
        return _parse(header, ".json") or fields
    return _parse(inside, ".toml" if header.startswith("+++") else ".yaml") or fields


def setting(settings: object, *keys: str) -> Any:
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings


def values_of(settings: Settings, key: str) -> Iterator[Any]:
    """Yields a top-level setting. With `**/` before the key it yields those at any depth, the outermost first."""
    name = key.removeprefix("**/")
    holders: list[object] = [settings]
    for holder in holders:
        if isinstance(holder, dict) and name in holder:
            yield holder[name]
        if name != key and isinstance(holder, dict | list):
            holders += holder.values() if isinstance(holder, dict) else holder


def first_text(settings: Settings, key: str, default: str = "") -> str:
    """Returns the first text that `values_of` finds."""
    return next((text for value in values_of(settings, key) for text in texts(value)), default)


def texts(value: object) -> list[str]:
    """Returns a setting that is one text or a list of them, as a list."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each]


def tables(value: object) -> list[Settings]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def all_texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from all_texts(inner)


def is_on(value: object) -> bool:
    return isinstance(value, str) and value.lower() in ("true", "yes", "on")


def is_off(value: object) -> bool:
    return isinstance(value, str) and value.lower() in ("false", "no", "off")


def read_script(path: Path | None) -> str:
    """Returns JavaScript or TypeScript without its comments."""
    return _without_comments(text_of(path))


def script_texts(script: str, key: str) -> list[str]:
    """Returns the texts that a script gives or passes to `key`, where they are written out and not computed."""
    value = rf"{_STRING}(?=\s*[,;)}}\n])|\[(?:\s*{_STRING}\s*,?)*\s*\]"
    values = re.findall(rf"""\b{key}["']?\s*[:(]\s*({value})""", script)
    return [quoted[1:-1] for each in values for quoted in re.findall(_STRING, each)]


def python_words(code: str) -> list[str]:
    """Returns the names and the texts in Python code, without its comments."""
    return re.findall(rf"{_STRING}|[\w.]+", re.sub(rf"({_STRING})|#.*", r"\1", code))


@lru_cache(maxsize=64)  # Each source of a project asks for the same settings.
def _parse(text: str, suffix: str) -> Settings:
    readers: dict[str, Callable[[str], object]] = {".toml": tomllib.loads, ".json": json.loads, ".py": _assignments}
    readers |= dict.fromkeys(alternatives(f".{SCRIPT}"), _properties)
    with suppress(*_UNREADABLE):
        data = _plain(readers[suffix](text) if suffix in readers else read_yaml(Path(), text).data)
        return data if isinstance(data, dict) else {}
    return {}


def _properties(script: str) -> Settings:
    """Returns a script's properties whose values are texts. Of several with one name, the least indented is kept."""
    lines = sorted(_without_comments(script).split("\n"), key=lambda line: len(line) - len(line.lstrip()))
    found = [pair for line in lines for pair in re.findall(rf"""\b(\w+)["']? *: *({_STRING})(?= *(?:[,}}]|$))""", line)]
    return {name: quoted[1:-1] for name, quoted in reversed(found)}


def _without_comments(script: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", script)


def _assignments(python: str) -> Settings:
    """Returns the names that Python code sets. One whose value is computed has None."""
    found: Settings = {}
    for statement in ast.parse(python).body:
        if isinstance(statement, ast.Assign):
            found |= dict.fromkeys(_names(statement.targets), _literal(statement.value))
        elif isinstance(statement, ast.AnnAssign) and statement.value:
            found |= dict.fromkeys(_names([statement.target]), _literal(statement.value))
    return found


def _names(targets: Iterable[ast.expr]) -> list[str]:
    return [target.id for target in targets if isinstance(target, ast.Name)]


def _literal(node: ast.expr) -> object:
    """Returns a value that is written out. Of a dictionary, the entries that are written out are kept."""
    if isinstance(node, ast.Dict):
        return {str(_literal(key)): _literal(value) for key, value in zip(node.keys, node.values, strict=True) if key}
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "dict":
        return {each.arg: _literal(each.value) for each in node.keywords}
    with suppress(ValueError, TypeError):
        return ast.literal_eval(node)
    return None


def _plain(value: object) -> Any:
    if isinstance(value, dict):
        return {as_key(str(key)): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | set):
        return [_plain(inner) for inner in value]
    return None if value is None else str(value)
