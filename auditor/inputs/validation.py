"""Value checks that the calendar, the platform files and the command line share, and their wording."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from pydantic import ConfigDict, TypeAdapter, ValidationError
from rapidfuzz.distance import DamerauLevenshtein

from auditor.errors import InputError
from auditor.inputs.tree import Problem, Tree

if TYPE_CHECKING:
    from soupsieve import SoupSieve

_Item = TypeVar("_Item")
_EXPECTED = {
    "string_type": 'must be text. If it starts with `[` or `{`, or holds ": ", put quotes around it',
    "list_type": "must be a list. Start each entry with `- `",
    "tuple_type": "must be a list. Start each entry with `- `",
    "model_type": "must be a group of `key: value` lines",
    "dict_type": "must be a group of `key: value` lines",
    "extra_forbidden": "is not a known key. Remove it, or check its spelling",
    "missing": "is missing. Add it",
}


def problems_of(error: ValidationError, file: Tree, *steps: int | str) -> Iterator[Problem]:
    for each in error.errors():
        place = (*steps, *each["loc"])
        key = next((step for step in reversed(place) if isinstance(step, str)), "the file")
        yield file.position_of(*place), f"`{key}` {describe(each)}."


def describe(error: Any) -> str:
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] in ("enum", "literal_error"):
        return f"cannot be {str(error['input'])[:80]!r}. Use {error['ctx']['expected']}"
    return _EXPECTED.get(error["type"], f"is not valid: {error['msg'].lower()}")


def near_miss(word: str, known: Iterable[str]) -> str | None:
    """Returns the known word of which this one is probably a misspelling."""

    def is_close(other: str) -> bool:
        if len(other) <= 2:
            return word in (other[::-1], other + "s")
        return DamerauLevenshtein.distance(word, other) <= (2 if len(other) >= 8 else 1)

    return next((other for other in known if other != word and is_close(other)), None)


def suggestion(word: str, known: Iterable[str]) -> str | None:
    """Suggests the known word that was probably meant, in a sentence without its full stop."""
    return f"Perhaps you mean `{meant}`" if (meant := near_miss(word, known)) else None


@cache
def list_adapter(item: type[_Item]) -> TypeAdapter[list[_Item]]:
    """Stores dataclasses as JSON, with their bytes in base64. Pydantic takes that setting only for a list of them."""
    return TypeAdapter(list[item], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))  # type: ignore[valid-type]


def check_url(url: str) -> str:
    url = url.strip()
    try:
        parts = urlsplit(url)
        is_web_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web_address = False
    if not is_web_address or re.search(r"[\x00-\x1f\x7f]", url) or re.search(r"[\s\\]", parts.netloc):
        raise ValueError(f"must be a whole http:// or https:// address, and {url[:80]!r} is not one")
    if parts.password is not None:
        raise ValueError("holds a password, which would reach every report. Use a profile to sign in")
    return url


def compile_selector(selector: str) -> "SoupSieve":
    import soupsieve  # Slow to load, and most runs have no selector of the user's.

    # As lenient as browsers are. Version 2, the last for Debian 12's Python, is so without the flag.
    return soupsieve.compile(selector, flags=getattr(soupsieve, "NOSTRICT", 0))


def check_selector(selector: str) -> str:
    from soupsieve import SelectorSyntaxError

    try:
        compile_selector(selector)
    except (SelectorSyntaxError, NotImplementedError, ValueError, RecursionError):
        raise ValueError(f"must be a CSS selector, such as `article .body`, and {selector[:80]!r} is not one") from None
    return selector


def check_profile_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.@ -]{0,99}", name):
        raise ValueError(f"must be a name such as `medium`, not a path or {name[:80]!r}. --profiles sets the folder")
    return name


def checked(name: str, value: str, check: Callable[[str], str] = check_url) -> str:
    """Applies one of these checks to a command's argument, and raises `InputError` under that argument's name."""
    try:
        return check(value)
    except ValueError as error:
        raise InputError(f"{name} {error}.") from None
