"""Makes users' and pages' text fit to show: in its own direction, and with no control characters."""

import re
import unicodedata

from markupsafe import Markup, escape

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FIRST_CONTROL_PICTURE = 0x2400  # Unicode has a visible sign for each of ASCII's first 32 characters.
# A quotation may hold one pair of quotes itself.
_QUOTE_OR_CODE = re.compile(r"“((?:[^“”]|“[^“”]*”)*|[^”]*)”|`([^`]+)`")
_WORD = re.compile(r"[^\W\d_]+")
_WORDS_THAT_DECIDE = 60  # A long passage does not change its language after these.


def without_controls(value: object) -> object:
    """Replaces control characters with visible signs. Jinja calls this on all that a template prints."""
    if not isinstance(value, str) or not _CONTROL.search(value):
        return value
    shown = _CONTROL.sub(_stand_in, value)
    return Markup(shown) if isinstance(value, Markup) else shown


def _stand_in(control: re.Match[str]) -> str:
    if control[0].isspace():
        return " "
    if unicodedata.category(control[0]) == "Cf":  # It sets a direction, and has no shape.
        return ""
    return chr(_FIRST_CONTROL_PICTURE + ord(control[0])) if control[0] < " " else "\N{REPLACEMENT CHARACTER}"


def direction(text: str, of_page: str | None = None) -> str:
    """Chooses a text's direction: the page's if a word is in its script, or else that of the first or most words."""
    if text.isascii():
        return "ltr"
    words = (word[0] for word, _ in zip(_WORD.finditer(text), range(_WORDS_THAT_DECIDE), strict=False))
    leftward = [unicodedata.bidirectional(word[0]) in ("R", "AL") for word in words]
    if not any(leftward):
        return "ltr"
    is_mostly = 2 * sum(leftward) >= len(leftward)
    return "rtl" if is_mostly or of_page == "rtl" or (of_page is None and leftward[0]) else "ltr"


def sentence(text: str, of_page: str | None = None) -> Markup:
    """Marks up one of our sentences, with each quotation in its own direction and `code` set as code."""
    parts, position = [], 0
    for found in _QUOTE_OR_CODE.finditer(text):
        quotation, code = found.groups()
        parts.append(escape(text[position : found.start()]))
        if code:
            parts.append(Markup("<code>{}</code>").format(code))
        else:
            parts.append(Markup('“<bdi dir="{}">{}</bdi>”').format(direction(quotation, of_page), quotation))
        position = found.end()
    return Markup().join([*parts, text[position:]])


def is_web_address(url: str) -> bool:
    """Whether an address may become a link. Those of a merged report come from a file, and could be anything."""
    return url.lower().startswith(("http://", "https://"))
