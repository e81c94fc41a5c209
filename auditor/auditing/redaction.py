"""Keeps the run's secrets out of what is written. What is compared is never redacted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from html import escape, unescape
from itertools import groupby
from typing import Any, TypeVar

from auditor.errors import InputError
from auditor.fetch.secrets import REDACTED, Secrets, scrub_address
from auditor.model.evidence import RecordedView, Screenshot
from auditor.model.observations import Answer
from auditor.model.publication import Publication
from auditor.model.results import Result, recording_of
from auditor.sources.source import Source, read_source

# These fields hold only hashes, our own words or the source's, so they are not redacted.
_SAFE_FIELDS = ("id", "message", "text_sha256", "_block_hashes", "_page_to_keep", "platform", "tag", "excuse", "reason")
# A capture is written by the page script, which escapes `<` and `"` wherever they are not markup.
_TEXT, _VALUE = re.compile(r"(?<=>)[^<]+"), re.compile(r'(?<==")[^"<]*(?="[ />])')
_Value = TypeVar("_Value")


def redacted(result: Result, publication: Publication, secrets: Secrets) -> Result:
    """Removes the secrets from a result, before anything reports or stores it.

    It covers the stranger's view too, since a faulty cache may show strangers the author's page.
    """

    def known_text() -> str:
        try:  # Sources are not kept in memory, and few posts get as far as needing theirs again.
            return users_words(publication, read_source(publication))
        except InputError:
            return publication.url

    redactor = Redactor(secrets, known_text)
    result = replace(result, views={name: redactor.redact(view) for name, view in result.views.items()})
    if not (post := recording_of(result)):
        return result
    known = known_text()
    masker = Redactor(secrets, lambda: known, keeps_length=True)  # Spans and images are placed by their offsets.
    views = {name: _masked_view(view, masker, known) for name, view in post.views.items()}
    return replace(result, _recording=replace(post, views=views))


def _masked_view(view: RecordedView, masker: "Redactor", known: str) -> RecordedView:
    def masked(address: str) -> str:
        return masker.redact(scrub_address(address, known))

    def masked_html(html: str) -> str:
        """Masks only texts and values, since a page's storage may hold markup, and no tag may be spoilt."""
        html = _VALUE.sub(lambda value: escape(masked(unescape(value[0]))), html)
        return _TEXT.sub(lambda text: masker.redact(text[0]), html)

    def masked_answer(answer: Answer) -> Answer:
        return replace(
            masker.redact(answer), address=masked(answer.address), redirects=tuple(map(masked, answer.redirects))
        )

    snapshot, looks = view.snapshot, view.snapshot.appearance
    snapshot = replace(
        masker.redact(replace(snapshot, markup="")),
        final_url=masked(snapshot.final_url),
        link_header=masked(snapshot.link_header),
        unloaded=tuple(
            replace(masker.redact(part), resource=replace(part.resource, address=masked(part.resource.address)))
            for part in snapshot.unloaded
        ),
        images={number: masked_answer(answer) for number, answer in snapshot.images.items()},
        links={masked(address): masked_answer(answer) for address, answer in snapshot.links.items()},
        appearance=replace(
            masker.redact(looks),
            players=tuple(replace(each, addresses=tuple(map(masked, each.addresses))) for each in looks.players),
            lost_styles=tuple(map(masked, looks.lost_styles)),
        ),
        markup=masker.redact(snapshot.markup),
    )
    html, screenshot = view.html and masked_html(view.html), masker.redact(view.screenshot)
    return replace(view, snapshot=snapshot, html=html, notes=masker.redact(view.notes), screenshot=screenshot)


def users_words(publication: Publication, source: Source) -> str:
    return f"{source.text} {source.title} {publication.url}"


class Redactor:
    """Removes short passwords, and any eight characters in a row of a longer secret, since a quotation may cut it."""

    def __init__(self, secrets: Secrets, known_text: Callable[[], str], *, keeps_length: bool = False) -> None:
        """`known_text` gives what the user wrote, which is no secret even where a cookie repeats it."""
        self._secrets, self._keeps_length = secrets, keeps_length
        self._known = cache(lambda: frozenset(found for _, found in secrets.found_in(known_text())))

    def redact(self, value: _Value) -> _Value:
        """Returns a redacted copy of a text, or of a result's dataclasses and tuples with every text in them."""
        copy: _Value = self._redact(value) if self._secrets else value
        return copy

    def finds_secret_in(self, text: str) -> bool:
        return bool(self._secrets) and any(self._secrets_in(text))

    def _secrets_in(self, text: str) -> Iterator[tuple[int, str]]:
        return ((start, found) for start, found in self._secrets.found_in(text) if found not in self._known())

    def _redact(self, value: Any) -> Any:
        if type(value) is str:  # Kinds, states and reasons are texts too, but of our own making.
            return self._redact_text(value)
        if type(value) in (tuple, frozenset):
            return type(value)(map(self._redact, value))
        if isinstance(value, Screenshot):  # A secret that was learnt after it was taken has not been blacked out.
            return None if any(map(self.finds_secret_in, value.legible_words)) else value
        if is_dataclass(value) and not isinstance(value, type):
            names = (field.name for field in fields(value) if field.name not in _SAFE_FIELDS)
            return replace(value, **{name: self._redact(getattr(value, name)) for name in names})
        return value

    def _redact_text(self, text: str) -> str:
        is_secret = [False] * len(text)
        for start, found in self._secrets_in(text):
            is_secret[start : start + len(found)] = [True] * len(found)
        if self._keeps_length:
            return "".join("x" if hides else character for character, hides in zip(text, is_secret, strict=True))
        runs = groupby(zip(text, is_secret, strict=True), lambda pair: pair[1])
        return "".join(REDACTED if hides else "".join(character for character, _ in run) for hides, run in runs)
