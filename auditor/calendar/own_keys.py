"""Reads what a source says of its own publication: the keys under `auditor:`, its date, and who may read it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from auditor.calendar.due import date_of
from auditor.calendar.format import Fields, Post, PostKeys, PublicationKeys, conflicts, inherit, make_publication
from auditor.checks.access.audience import ACCESS_KEYS, says_restricted
from auditor.checks.access.paywall import MARKER
from auditor.errors import InputError
from auditor.inputs.dates import DateOrder
from auditor.inputs.files import read_bytes
from auditor.inputs.front_matter import OWN_KEY
from auditor.inputs.tree import Items, Keys, Problem, Steps, Tree
from auditor.inputs.validation import problems_of, suggestion
from auditor.inputs.yaml_file import read_yaml
from auditor.model.publication import Access, Publication
from auditor.platform_files import Platforms
from auditor.sources.posts import read_record
from auditor.sources.source import read_source

_OWN_KEY_LINE = re.compile(rf"(?im)^[^\w\n]*(?:(?:extra|params)\.)?{OWN_KEY}[\"' \t]*[:=.\]]")
_ACCESS_LINE = re.compile(rf"(?im)^[^\w\n]*(?:{'|'.join(ACCESS_KEYS)})[\"' \t]*[:=]")


@dataclass(frozen=True)
class OwnKeys:
    implied: Fields = field(default_factory=dict)  # What its other fields or its paywall marker imply.
    stated: Fields = field(default_factory=dict)  # The keys under `auditor:`, without the addresses.
    published: tuple[Fields, ...] = ()  # Its `url`, and each entry of its `published`.

    def between(self, defaults: Fields, entry: Fields) -> Fields:
        """Merges the keys: the calendar's entry wins over the source's own, and those over the `defaults`."""
        return inherit(inherit(self.implied | defaults, self.stated), entry)


def own_keys(entry: Fields, folder: Path, platforms: Platforms, date_order: DateOrder | None = None) -> OwnKeys:
    """Reads the keys in an entry's `source` or `body`. An unreadable one has none, and its audit says why."""
    text_keys = {key: entry[key] for key in ("source", "body", "dialect") if isinstance(entry.get(key), str)}
    post = make_publication(text_keys | {"id": "", "url": ""}, folder, 0)
    dated: Fields = {}
    try:
        if "date" not in entry:
            dated = _date_in(post, folder)
        text = read_bytes(post.path).decode(errors="replace") if post.path and post.path.is_file() else post.body
        if not any(map(text.lower().__contains__, (OWN_KEY, *ACCESS_KEYS, "members"))):
            return OwnKeys(dated)
        own_line = _OWN_KEY_LINE.search(text)
        if not (own_line or _ACCESS_LINE.search(text) or MARKER.search(text)):
            return OwnKeys(dated)  # Most sources say nothing, and are spared a second parsing.
        source = read_source(post)
        is_restricted = says_restricted(source.front_matter, source.document())
    except (InputError, OSError):
        return OwnKeys(dated)
    lines_above = "\n" * text.count("\n", 0, own_line.start() if own_line else 0)
    tree = read_yaml(post.path or Path("body"), f"{lines_above}{OWN_KEY}: {source.front_matter.get(OWN_KEY, '')}")
    stated, published = _Checker(tree, platforms, date_order).run()
    return OwnKeys(dated | ({"access": Access.RESTRICTED} if is_restricted else {}), stated, published)


def publications_of_source(found: Fields, defaults: Fields, folder: Path, platforms: Platforms) -> list[Publication]:
    """Makes the publications of a source that has no entry. Its front matter overrides what was `found`."""
    own = own_keys(defaults | found, folder, platforms)
    entries = own.published or ({},)
    return [make_publication(own.between(defaults | found, entry), folder, 0) for entry in entries]


def _date_in(post: Publication, folder: Path) -> Fields:
    if not (post.path and post.path.is_file()):
        return {}
    date = date_of(read_record(post.path, folder).front_matter, post.path)
    return {"date": date} if date else {}


class _Checker:
    """Checks the keys under `auditor:`. They are all meant for us, so it refuses any that it does not know."""

    def __init__(self, tree: Tree, platforms: Platforms, date_order: DateOrder | None) -> None:
        self._tree, self._platforms, self._date_order = tree, platforms, date_order
        self._problems: list[Problem] = []

    def run(self) -> tuple[Fields, tuple[Fields, ...]]:
        written = self._tree.data[OWN_KEY]
        if not written or (isinstance(written, str) and ":" not in written):  # As in `auditor: Ann Lee`.
            return {}, ()
        stated = self._fields(written, PostKeys, (OWN_KEY,))
        published = [{"url": stated.pop("url")}] if "url" in stated else []
        listed = written.get("published") if isinstance(written, Keys) else None
        for index, entry in enumerate(listed if isinstance(listed, Items) else [listed]):
            steps: Steps = (OWN_KEY, "published", index) if isinstance(listed, Items) else (OWN_KEY, "published")
            keys = {"url": entry} if isinstance(entry, str) else entry or {"url": None}
            if "url" in (fields := self._fields(keys, PublicationKeys, steps)):
                published.append(fields)
            elif "url" not in keys:
                self._complain(steps, "this publication has no `url`. Add one, or an empty `url:` until there is one.")
        self._tree.refuse(self._problems)
        return stated, tuple({each["url"]: each for each in published}.values())

    def _fields(self, written: Any, model: type[PublicationKeys], steps: Steps) -> Fields:
        if not isinstance(written, dict):
            self._complain(steps, f"`{OWN_KEY}` takes indented `key: value` lines, such as `access: restricted`.")
            return {}
        known = (Post if model is PostKeys else model).model_fields
        for key in written.keys() - known.keys():
            hint = suggestion(key, known) or "Remove it"
            self._complain((*steps, key), f"`{key[:80]}` under `{OWN_KEY}` is not one of a post's keys. {hint}.")
        for key in written.keys() & {"source", "body"}:
            self._complain((*steps, key), f"`{key}` cannot be set in the post's own file. Remove it.")
        given = {key: value for key, value in written.items() if key in model.model_fields and value not in (None, "")}
        try:
            valid = model.model_validate(given, context=self._date_order)
        except ValidationError as error:
            self._problems += problems_of(error, self._tree, *steps)
            return {}
        fields = {key: getattr(valid, key) for key in valid.model_fields_set}
        for key, problem in conflicts(fields, self._platforms):
            self._complain((*steps, key), problem)
        return fields

    def _complain(self, steps: Steps, problem: str) -> None:
        self._problems.append((self._tree.position_of(*steps), problem))
