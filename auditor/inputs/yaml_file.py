"""YAML as plain data that remembers its lines.

Every scalar stays the text that was typed, so `id: 007` and `title: No` mean what they say.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from auditor.errors import InputError
from auditor.inputs.files import read_text

MAX_NESTING = 50
MAX_VALUES = 2_000_000  # With every alias counted as all that it stands for.
_NULLS = ("", "~", "null", "Null", "NULL")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Bare(str):
    """A scalar written without quotes."""


class Items(list[Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[int | str, int] = {}


class Keys(dict[str, Any]):
    """A mapping. Its keys are in lower case, with underscores for hyphens and spaces."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[int | str, int] = {}

    @classmethod
    def of(cls, key: str, value: Any) -> "Keys":
        keys = cls()
        keys[key] = value
        return keys


@dataclass(frozen=True)
class YamlFile:
    path: Path
    data: Any
    problems: list[tuple[int, str]]  # Those that did not stop the reading.

    def line_of(self, *steps: int | str) -> int:
        """The line of the deepest of these keys and indexes that exists."""
        value, line = self.data, 1
        for step in steps:
            if isinstance(value, Items | Keys) and step in value.lines:
                value, line = value[step], value.lines[step]  # type: ignore[index]
        return line

    def has(self, *steps: int | str) -> bool:
        value = self.data
        for step in steps:
            if not (isinstance(value, Items | Keys) and step in value.lines):
                return False
            value = value[step]  # type: ignore[index]
        return True

    def refuse(self, problems: list[tuple[int, str]]) -> None:
        if everything := sorted({*self.problems, *problems}):
            raise InputError(*(f"{self.path}:{line}: {problem}" for line, problem in everything))


def read_yaml(path: Path, text: str | None = None) -> YamlFile:
    builder = _Builder(path)
    text = read_text(path) if text is None else text
    try:
        for event in yaml.parse(text, _LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        if "nesting" in str(error.problem):  # The parser reads ahead, and met a limit of its own first.
            raise builder.too_deep() from None
        mark = error.problem_mark or error.context_mark
        remedy = 'Indent with spaces, and put quotes around a value that holds ": " or starts with a sign.'
        if "\N{NO-BREAK SPACE}" in text:
            remedy = f"The file has no-break spaces, as text pasted from a page does. Make them plain. {remedy}"
        raise InputError(f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {error.problem}. {remedy}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise InputError(f"{path}:{line}: holds a control character, which YAML forbids. Remove it.") from None
    return YamlFile(path, builder.root, builder.problems)


@dataclass
class _Open:
    value: Items | Keys
    anchor: str | None
    values_before: int
    key: str | None = None


class _Builder:
    """Works from the parser's events, so that the limits hold before anything large is built."""

    def __init__(self, path: Path) -> None:
        self.root: Any = None
        self.problems: list[tuple[int, str]] = []
        self._path = path
        self._open: list[_Open] = []
        self._anchors: dict[str | None, tuple[Any, int]] = {}
        self._values = 0
        self._line = 1

    def take(self, event: yaml.Event) -> None:
        self._line = event.start_mark.line + 1 if event.start_mark else self._line
        if isinstance(event, yaml.ScalarEvent):
            scalar = event.value if event.style else None if event.value in _NULLS else Bare(event.value)
            self._anchors[event.anchor] = (scalar, 1 + len(event.value) // 100)
            self._add(*self._anchors[event.anchor])
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(f"*{event.anchor} refers to no earlier &{event.anchor}. Define it, or add quotes.")
            self._add(*self._anchors[event.anchor])
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self._open) == MAX_NESTING:
                raise self.too_deep()
            value = Items() if isinstance(event, yaml.SequenceStartEvent) else Keys()
            self._add(value, 1)
            self._open.append(_Open(value, event.anchor, self._values))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self._open.pop())

    def _add(self, value: Any, weight: int) -> None:
        self._values += weight
        if self._values > MAX_VALUES:
            raise self._error(f"has more than the limit of {MAX_VALUES:,} values once aliases are expanded. Split it.")
        if not self._open:
            if self.root is not None and value is not None:
                raise self._error("a second YAML document starts here. Remove the `---` above it.")
            self.root = self.root if value is None else value
            return
        parent = self._open[-1]
        if isinstance(parent.value, Items):
            parent.value.lines[len(parent.value)] = self._line
            parent.value.append(value)
        elif parent.key is None:
            self._add_key(parent, value)
        else:
            parent.value[parent.key], parent.key = value, None

    def _add_key(self, parent: _Open, written: Any) -> None:
        if isinstance(written, Items | Keys):
            raise self._error("a key must be plain text. Put quotes around a value that starts with `{` or `[`.")
        parent.key = str(written).strip().lower().replace("-", "_").replace(" ", "_")
        if first := parent.value.lines.get(parent.key):
            self.problems.append((self._line, f"`{parent.key}` is given twice, first on line {first}. Keep one."))
        parent.value.lines[parent.key] = self._line

    def _close(self, closed: _Open) -> None:
        if isinstance(keys := closed.value, Keys) and (merged := keys.pop("<<", None)) is not None:
            del keys.lines["<<"]
            for other in merged if isinstance(merged, Items) else [merged]:
                if not isinstance(other, Keys):
                    raise self._error("`<<` takes a mapping or a list of them. Point it at one.")
                for key in other.keys() - keys.keys():
                    keys[key], keys.lines[key] = other[key], other.lines[key]
        self._anchors[closed.anchor] = (closed.value, 1 + self._values - closed.values_before)

    def too_deep(self) -> InputError:
        return self._error(f"is nested more than the limit of {MAX_NESTING} levels deep. Flatten it.")

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self._path}:{self._line}: {problem}")
