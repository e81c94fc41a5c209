"""Reads a post's copy from a file: a newsletter as it was received, or a page as a browser saved it."""

import codecs
import email
import re
from dataclasses import dataclass, field
from email.message import Message
from email.policy import default
from html import escape
from pathlib import Path

from auditor.errors import InputError
from auditor.inputs.files import read_bytes
from auditor.model.snapshot import SavedAs

_MAX_BYTES = 60_000_000  # Mail services take 25 MB of attachments, which grow by a third when they are encoded.
_ADDRESS = re.compile(r"(https?://[^\s<>\"]*[^\s<>\".,;:!?)\]*_'])")
_WORD = re.compile(
    r"(?P<label>\S{1,2000}?)\s{0,4}"
    r"(?P<brackets>[\[(<]\s?(?P<target>(?:https?://|mailto:)\S{1,4000}?)\s?[\])>])(?![\w/])|\S+"
)
# Mail programs and browsers read these character sets as the larger ones that senders really use.
_SUPERSETS = {"us-ascii": "utf-8", "iso-8859-1": "windows-1252", "gb2312": "gb18030", "ks_c_5601-1987": "cp949"}


@dataclass(frozen=True)
class SavedCopy:
    path: Path
    saved_as: SavedAs
    html: str = field(repr=False)
    size: int = 0  # Of its HTML, in bytes.
    subject: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)  # A message's own, by their Content-IDs.


def read_saved_copy(path: Path, known: str = "") -> SavedCopy:
    """Reads the file. `known` is what the author wrote, which tells a plain text's own brackets from a mailer's."""
    if path.suffix.lower() == ".msg":
        raise InputError(f"{path}: is in Outlook's own format. Save or download the message as an .eml file.")
    data = read_bytes(path, _MAX_BYTES)
    if not data.strip():
        raise InputError(f"{path}: is empty. Save it again.")
    if path.suffix.lower() != ".eml":
        from bs4 import UnicodeDammit  # It is slow to load, and most runs have no saved copy.

        html = UnicodeDammit(data, user_encodings=["utf-8"], is_html=True).unicode_markup or ""
        # Mail programs run no script, and lay out only tables reliably.
        is_message = re.search(r"(?i)<table[^<>]*presentation|unsubscribe", html) and "<script" not in html.lower()
        return SavedCopy(path, SavedAs.MESSAGE if is_message else SavedAs.PAGE, html, len(data))
    try:
        return _read_message(_newsletter_in(data, path), path, known)
    except RecursionError:
        raise InputError(f"{path}: its parts are nested too deeply. Save the newsletter by itself.") from None


def _newsletter_in(data: bytes, path: Path) -> Message:
    """Returns the message, or the one that it forwards as an attachment."""
    message: Message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())
    if not any(name in message for name in ("From", "Subject", "Content-Type")):
        raise InputError(f"{path}: is not a mail message, since it has no headers. Save the original as an .eml file.")
    attached = _attached_messages(message)
    if len(attached) > 1:
        raise InputError(f"{path}: has {len(attached)} messages attached. Save the newsletter by itself.")
    return _newsletter_in(attached[0], path) if attached else message


def _attached_messages(part: Message) -> list[bytes]:
    inner = part.get_payload()
    if isinstance(inner, list):
        parts = [each for each in inner if isinstance(each, Message)]
        if part.get_content_type() == "message/rfc822":
            return [each.as_bytes() for each in parts]
        return [found for each in parts for found in _attached_messages(each)]
    return [_bytes_of(part)] if (part.get_filename() or "").lower().endswith(".eml") else []


def _read_message(message: Message, path: Path, known: str) -> SavedCopy:
    subject = str(email.message_from_bytes(message.as_bytes(), policy=default)["Subject"] or "")
    shown = [part for part in message.walk() if part.get_content_disposition() != "attachment"]
    # Apple Mail splits a message's text into several parts, around its pictures.
    if parts := [part for part in shown if part.get_content_type() == "text/html"]:
        html, size = "".join(_text_of(part, path) for part in parts), sum(len(_bytes_of(part)) for part in parts)
        pictures = {str(part["Content-ID"]).strip("<> "): _bytes_of(part) for part in message.walk()}
        return SavedCopy(path, SavedAs.MESSAGE, html, size, subject, pictures)
    if parts := [part for part in shown if part.get_content_type() == "text/plain"]:
        text = "\n\n".join(_text_of(part, path) for part in parts)
        return SavedCopy(path, SavedAs.PLAIN_TEXT, _as_html(text, known), len(text.encode()), subject)
    raise InputError(f"{path}: has neither HTML nor text. If it is encrypted, save it as your mail program shows it.")


def _bytes_of(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text_of(part: Message, path: Path) -> str:
    charset = part.get_content_charset() or "utf-8"
    try:
        text = _bytes_of(part).decode(_SUPERSETS.get(charset, charset), "replace").replace("\r\n", "\n")
    except (LookupError, ValueError):
        raise InputError(f"{path}: its character set, {charset[:40]!r}, is unknown. Save it as .html.") from None
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676: a line that ends in a space goes on.
        text = re.sub(r"(?m)^ ", "", text).replace(" \n", "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return text


def _as_html(text: str, known: str) -> str:
    """Makes paragraphs of plain text. An address in brackets, unless the author typed it so, links the word before."""

    def linked(found: re.Match[str]) -> str:
        if found["target"] and found["brackets"] not in known:
            return f'<a href="{escape(found["target"])}">{escape(found["label"])}</a>'
        pieces = map(escape, _ADDRESS.split(found[0]))
        return "".join(f'<a href="{each}">{each}</a>' if number % 2 else each for number, each in enumerate(pieces))

    paragraphs = "".join(f"<p>{_WORD.sub(linked, each)}</p>" for each in re.split(r"\n[ \t]*\n", text))
    return f'<body style="white-space: pre-wrap; overflow-wrap: anywhere">{paragraphs}'
