"""Reads --auth and --header, and says which requests they go with. No error quotes what was given."""

import os
import re
from base64 import b64encode
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import urljoin

from auditor.errors import InputError
from auditor.fetch.secrets import scrub_address
from auditor.model.snapshot import FetchFailure, Reason

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
# These describe the connection. Chromium refuses to send a request in which one was replaced.
_CONNECTION_HEADER = re.compile(
    r"host|connection|content-length|keep-alive|te|trailer|transfer-encoding|upgrade|cookie2|set-cookie|proxy-.*"
)


@dataclass(frozen=True)
class Credential:
    """A header that is sent to one origin, and to no other."""

    origin: str
    header: str  # In lower case.
    value: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)  # What a page could give away of it.


def read_credentials(auth: Sequence[str] = (), header: Sequence[str] = ()) -> tuple[Credential, ...]:
    """Reads the options, and the environment's credentials that no option replaces."""
    given = [
        *((place, written, _basic_authentication) for place, written in _lines_of("AUDITOR_AUTH")),
        *((place, written, _header) for place, written in _lines_of("AUDITOR_HEADER")),
        *((place, written, _basic_authentication) for place, written in _numbered("--auth", auth)),
        *((place, written, _header) for place, written in _numbered("--header", header)),
    ]
    credentials = {}
    for place, written, parse in given:
        try:
            credential = parse(written)
        except ValueError as error:
            raise InputError(f"{place} {error}") from None
        credentials[credential.origin, credential.header] = credential
    return tuple(credentials.values())


def _lines_of(variable: str) -> Iterator[tuple[str, str]]:
    lines = enumerate(os.environ.get(variable, "").split("\n"), 1)
    return ((f"Line {number} of {variable}", line.removesuffix("\r")) for number, line in lines if line.strip())


def _numbered(option: str, values: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((f"{option} number {number}" if values[1:] else option, each) for number, each in enumerate(values, 1))


def refuse_unquoted_secrets(words: Sequence[str], options: Container[str]) -> None:
    """Refuses a secret that the shell has split into words, since Typer's own error would quote the second word."""
    for at, word in enumerate(words := words[: words.index("--")] if "--" in words else words):
        name, is_joined, _ = word.partition("=")
        following = words[at + (1 if is_joined else 2) :][:1]
        if name in ("--auth", "--header") and following and not _is_own_argument(following[0], options):
            raise InputError(
                f"{name} is followed by a word that is not an option, file or address. It may be a secret, so it is "
                f"not shown. Put the whole value in quotes, and repeat {name} for each value."
            )


def _is_own_argument(word: str, options: Container[str]) -> bool:
    is_address = re.match(r"(?i)https?://(?![^/?#]*/?=)", word)
    return bool(is_address) or word.partition("=")[0] in options or os.path.lexists(word)


def headers_for(url: str, credentials: Iterable[Credential], present: Iterable[str] = ()) -> dict[str, str]:
    """Returns the headers to add to a request. As in a browser, none replaces an `Authorization` in `present`."""
    origin = _origin_as_sent(url)
    headers = {credential.header: credential.value for credential in credentials if credential.origin == origin}
    if "authorization" in map(str.lower, present):
        headers.pop("authorization", None)
    return headers


def secrets_of_login(user: str, password: str) -> tuple[str, str, str]:
    """Returns the password, the pair as it is typed, and the pair as basic authentication sends it."""
    pair = f"{user}:{password}"
    return password, pair, b64encode(os.fsencode(pair)).decode()


def _origin_as_sent(url: str) -> str | None:
    """Returns an address's origin in lower case and ASCII, and with no default port."""
    import httpx  # It is slow to load, and a run with no credentials may not need it.

    try:
        parsed = httpx.URL(url)
        parsed = httpx.URL(scheme=parsed.scheme, host=parsed.host, port=parsed.port)
    except (httpx.InvalidURL, UnicodeError):
        return None
    return f"{parsed.scheme}://{parsed.netloc.decode()}"


def _basic_authentication(written: str) -> Credential:
    origin, user, password = _split(written, "ORIGIN=USER:PASSWORD, such as https://preview.example.org=me:secret")
    secrets = secrets_of_login(user, password)
    return Credential(origin, "authorization", f"Basic {secrets[-1]}", secrets)


def _header(written: str) -> Credential:
    origin, name, value = _split(written, "ORIGIN=NAME:VALUE, such as https://preview.example.org=X-Bypass:secret")
    name, value = name.lower(), value.strip()
    if not _HEADER_NAME.fullmatch(name):
        raise ValueError("has no header's name before the colon. Use letters, digits and hyphens, as in X-Bypass.")
    if _CONNECTION_HEADER.fullmatch(name):
        raise ValueError(f"cannot set {name}, which belongs to the connection. Leave it out.")
    if not value:
        raise ValueError("has no value after the colon. If it comes from a secret, check that the secret is set.")
    if not (value.isascii() and value.isprintable()):
        raise ValueError("has a line break or a character other than ASCII in its value. Copy the value again.")
    # A page may echo a token without its scheme, or a cookie without its name.
    return Credential(origin, name, value, (value, *re.findall(r"[^\s=;]+(?=;|$)", value)))


def _split(written: str, form: str) -> tuple[str, str, str]:
    address, _, pair = written.partition("=")
    name, colon, value = pair.partition(":")
    if not colon:
        raise ValueError(f"must be {form}.")
    address = address.strip()
    origin = _origin_as_sent(address)
    if not origin or not re.fullmatch(r"https?://[^\s/?#@*\\]+/?", address, re.IGNORECASE):
        raise ValueError(f"must start with an origin: http:// or https://, one host, and no path. Write {form}.")
    return origin, name.strip(), value


def locked_site(url: str, credentials: Sequence[Credential]) -> FetchFailure:
    """Says how to open a locked site. `url` is its first page, after any redirect, which answered 401."""
    origin = scrub_address(urljoin(url, "/"), "").removesuffix("/")
    if headers_for(url, credentials):
        remedy = f"It refuses the --auth or --header that was given for {origin}, so check the password or value."
    else:
        remedy = f"Open it with --auth {origin}=USER:PASSWORD, or with --header {origin}=NAME:VALUE."
    return FetchFailure(Reason.REFUSED, f"The whole site is locked: it answers 401. {remedy}")
