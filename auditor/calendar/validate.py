"""Checks the tree that a reader gave, and makes its publications. All mistakes are reported at once."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from auditor.calendar.address_names import Meaning, meaning_of
from auditor.calendar.due import is_future
from auditor.calendar.format import (
    FIRST_KEYS,
    CalendarFile,
    Fields,
    Post,
    PostKeys,
    PublicationKeys,
    check_browser,
    check_calendar_site,
    check_severity,
    check_sources,
    conflicts,
    default_id,
    inherit,
    make_publication,
)
from auditor.calendar.own_keys import OwnKeys, own_keys
from auditor.calendar.sheets.cells import PostRow
from auditor.errors import InputError
from auditor.inputs.dates import DateOrder, order_shown_by
from auditor.inputs.tree import Items, Keys, Position, Problem, Steps, Tree
from auditor.inputs.validation import check_url, describe, near_miss
from auditor.model.publication import Publication
from auditor.model.results import Skipped
from auditor.platform_files import Platforms

_Entry = TypeVar("_Entry")
_INVALID = object()  # Stands for a value that has been complained of, so that it is not also called missing.
_NOT_TYPOS = ("publisher", "subtitle", "course", "success")  # Real words that are spelled almost like a key.


def validate(tree: Tree, platforms: Platforms, date_order: DateOrder | None, *, has_sites: bool) -> dict[str, Any]:
    """Returns the keyword arguments for a `Calendar`."""
    return _Validator(tree, platforms, date_order or order_shown_by(_dates_in(tree))).run(has_sites)


class _Validator:
    def __init__(self, tree: Tree, platforms: Platforms, date_order: DateOrder | None) -> None:
        self._tree, self._platforms, self._date_order = tree, platforms, date_order
        self._shared: dict[str, Any] = {}  # The keys that hold for the whole calendar.
        self._publications, self._waiting = list[Publication](), list[Publication]()
        self._skipped, self._warnings = list[Skipped](), list(map(tree.describe, tree.warnings))
        self._problems: list[Problem] = []
        self._problems_in_sources: list[str] = []
        self._first_seen: dict[object, Position] = {}
        self._has_url = False
        self._unusable_entries: list[Problem] = []

    def run(self, has_sites: bool) -> dict[str, Any]:
        data = self._tree.data
        if isinstance(data, Keys):
            self._refuse_near_misses(data, CalendarFile, ())
            defaults = self._fields(data.get("defaults") or Keys(), PublicationKeys, ("defaults",))
            self._shared["defaults"] = inherit(defaults, {"body": ""})
            self._shared["sources"] = tuple(self._entries(data, "sources", check_sources))
            self._shared["sites"] = tuple(self._entries(data, "sites", check_calendar_site))
            self._shared["exclude"] = tuple(self._entries(data, "exclude", lambda glob, _: glob.strip()))
            self._shared["severity"] = tuple(self._lines(data, "severity", check_severity, "noindex: off"))
            self._shared["browsers"] = tuple(self._lines(data, "browsers", check_browser, "medium.com: headed"))
            posts = data.get("posts") or Items()
            if not isinstance(posts, Items):
                self._complain(("posts",), "`posts` must be a list. Start each post with `- `.")
            for index, post in enumerate(posts if isinstance(posts, Items) else ()):
                if isinstance(post, PostRow) and post.is_held_back:
                    self._hold_back(post, index)
                elif post:
                    self._add_post(post, defaults, index)
        elif data is not None:
            self._complain((), "a calendar has its posts under `posts:`. Add that line above them.")
        if self._problems_in_sources:
            self._tree.refuse(self._problems)
            raise InputError(*dict.fromkeys(self._problems_in_sources))
        if not (self._has_url or has_sites or self._can_search() or self._problems or self._tree.problems):
            remedy = "Give one a `url:`, or pass --site"
            self._problems += self._unusable_entries
            if self._tree.position_of("posts").column:
                remedy = "Add the addresses, or name their column with --column url=HEADER"
            self._complain(("posts",), f"no post has a URL, so there is nothing to audit. {remedy}.")
        self._tree.refuse(self._problems)
        posts = {"publications": tuple(self._publications), "waiting": tuple(self._waiting)}
        return self._shared | posts | {"skipped": tuple(self._skipped), "warnings": tuple(self._warnings)}

    def _can_search(self) -> bool:
        """Whether there is a post with no URL, and a site on which to look for it."""
        has_sites = self._shared.get("sites") or self._shared.get("defaults", {}).get("sites")
        has_posts = self._waiting or self._shared.get("sources")
        return bool(has_sites and has_posts) or any(post.sites for post in self._waiting)

    def _entries(self, data: Keys, key: str, check: Callable[[str, Path], _Entry]) -> Iterator[_Entry]:
        """Checks `sources`, `sites` or `exclude`. It only warns, since an older calendar may use the name otherwise."""
        written = data.get(key)
        for entry in filter(_is_given, written if isinstance(written, Items) else [written]):
            try:
                if not isinstance(entry, str):
                    raise ValueError("must be one line of text, or a list of such lines")
                yield check(entry, self._tree.path.parent)
            except ValueError as error:
                self._warn((key,), f"`{key}` {error}. It was left out.")
                self._unusable_entries.append((self._tree.position_of(key), f"`{key}` {error}."))

    def _lines(self, data: Keys, key: str, check: Callable[[str, Any], _Entry], example: str) -> Iterator[_Entry]:
        """Checks the `name: value` lines under `severity` or `browsers`."""
        written = data.get(key)
        if written and not isinstance(written, Keys):  # An older calendar may use the name for something else.
            self._warn((key,), f"`{key}` takes lines such as `{example}`. It was left out.")
        for name, value in written.items() if isinstance(written, Keys) else ():
            try:
                yield check(name, value)
            except ValueError as error:
                self._complain((key, name), f"`{key}` {error}.")

    def _hold_back(self, row: PostRow, index: int) -> None:
        self._has_url |= row.has_address
        reason = "status" if row.has_address else "no_url"
        self._skipped.append(Skipped(row.get("id") or _default_id(row, row, index), reason, row.get("source")))

    def _add_post(self, written: Any, defaults: Fields, index: int) -> None:
        steps = ("posts", index)
        entered = self._fields(written, PostKeys, steps)
        if not isinstance(written, Keys):
            return
        own = self._own_keys(inherit(defaults, entered))
        post = own.between(defaults, entered)
        if isinstance(post.get("id"), str) and not isinstance(written, PostRow):
            self._refuse_repeat(post["id"], (*steps, "id"), f"the id {post['id']!r}", "Give each post its own")
        addresses = list(self._addresses(written, post, steps))
        entries = [(at, self._inherited(address, entered, own, defaults)) for at, address in addresses]
        if not entries:
            entries = [(steps, inherit(own.between(defaults, each), entered)) for each in own.published]
        post.setdefault("id", _default_id(written, entries[0][1] | post if entries else post, index))
        is_early = isinstance(date := post.get("date"), datetime) and is_future(date)
        if not entries and "url" not in written:
            self._report_misplaced_addresses(written, steps)
        if not entries or is_early:
            self._skipped.append(Skipped(post["id"], "future" if entries else "no_url", post.get("source")))
        if entries and isinstance(written, PostRow) and not post.keys() & {"source", "body"}:
            self._warn(steps, "this row has a URL but no file, so its post cannot be checked. Name its file.")
            entries = [(at, fields | {"body": ""}) for at, fields in entries]
        for entry_steps, fields in entries:
            self._has_url = True
            fields |= {"id": post["id"], "entry": index}
            if self._is_sound(fields, entry_steps, steps):
                (self._waiting if is_early else self._publications).append(self._publication(fields))
        if not entries and post.keys() & {"source", "body"} and _INVALID not in post.values():
            self._waiting.append(self._publication(post | {"url": "", "entry": index}))

    def _publication(self, fields: Fields) -> Publication:
        return make_publication(fields, self._tree.path.parent, len(self._publications))

    def _own_keys(self, fields: Fields) -> OwnKeys:
        try:
            return own_keys(fields, self._tree.path.parent, self._platforms, self._date_order)
        except InputError as error:
            self._problems_in_sources += error.problems
            return OwnKeys()

    def _inherited(self, address: Fields, entered: Fields, own: OwnKeys, defaults: Fields) -> Fields:
        entry = inherit(entered, address)
        if address.keys() & {"source", "body"}:
            own = self._own_keys(inherit(defaults, entry))
        return own.between(defaults, entry)

    def _addresses(self, written: Keys, post: Fields, steps: Steps) -> Iterator[tuple[Steps, Fields]]:
        """Yields the post's publications in the calendar, each with the keys that are its alone."""
        if "url" in post:
            yield steps, {"url": post["url"]}
        published = written.get("published")
        for index, entry in enumerate(published if isinstance(published, Items) else [published]):
            at = (*steps, "published", index) if isinstance(published, Items) else (*steps, "published")
            if not entry or not _is_given(entry):
                continue
            own = self._address(entry, at) if isinstance(entry, str) else self._fields(entry, PublicationKeys, at)
            if "url" in own:
                yield at, own
            elif isinstance(entry, Keys) and "url" not in entry and not any(near_miss(key, ["url"]) for key in entry):
                self._complain(at, "this publication has no `url`. Add one, or an empty `url:` until there is one.")

    def _address(self, entry: str, steps: Steps) -> Fields:
        """Checks an entry of `published` that is only an address."""
        try:
            return {"url": check_url(entry)}
        except ValueError as error:
            remedy = "" if "/" in entry else " It lists where the post appears, so give any other use another name."
            self._complain(steps, f"`published` {error}.{remedy}")
            return {"url": _INVALID}

    def _is_sound(self, fields: Fields, entry_steps: Steps, post_steps: Steps) -> bool:
        if "source" not in fields and "body" not in fields:
            self._complain(entry_steps, "there is nothing to compare this URL with. Add `source:` or `body:`.")
        for key, problem in conflicts(fields, self._platforms):
            holders = (at for at in (entry_steps, post_steps) if self._tree.has(*at, key))
            self._complain((*next(holders, ("defaults",)), key), problem)
        if _INVALID in fields.values():
            return False
        self._refuse_repeat((fields["id"], fields["url"]), entry_steps, "this URL of this post", "Keep one")
        return True

    def _report_misplaced_addresses(self, written: Keys, steps: Steps) -> None:
        """Reports an address under another key than `url`, since the post would be skipped unnoticed."""
        for key, value in written.items():
            if key in Post.model_fields or near_miss(key, Post.model_fields) or not _holds_address(value):
                continue
            problem = (
                f"`{key}` holds an address, but the post has no `url`, so it is not audited. "
                f"Rename `{key}` to `{'url' if isinstance(value, str) else 'published'}`, "
                "or add an empty `url:` if the post is not out yet."
            )
            meaning = meaning_of(key, self._platforms.by_name)
            if meaning is Meaning.THE_POST:
                self._complain((*steps, key), problem)
            elif meaning is Meaning.UNKNOWN:
                self._warn((*steps, key), problem)

    def _fields(self, written: Any, model: type[PublicationKeys], steps: Steps) -> Fields:
        if not isinstance(written, Keys):
            self._complain(steps, "this must be a group of `key: value` lines, such as `source:` and `url:`.")
            return {}
        self._refuse_near_misses(written, Post if model is PostKeys else model, steps)
        given = {key: value for key, value in written.items() if key in model.model_fields and _is_given(value)}
        if "source" in given and "body" in given:
            self._complain((*steps, "body"), "`source` and `body` are both given. Keep one.")
        invalid: Fields = {}
        try:
            valid = model.model_validate(given, context=self._date_order)
        except ValidationError as error:
            for key, problem in {str(each["loc"][0]): describe(each) for each in error.errors()}.items():
                del given[key]
                if key in FIRST_KEYS:
                    self._complain((*steps, key), f"`{key}` {problem}.")
                    invalid[key] = _INVALID
                else:
                    self._warn((*steps, key), f"`{key}` {problem}. It was left out.")
            valid = model.model_validate(given, context=self._date_order)
        return {key: getattr(valid, key) for key in valid.model_fields_set} | invalid

    def _refuse_near_misses(self, written: Keys, model: type[BaseModel], steps: Steps) -> None:
        for key in written.keys() - model.model_fields.keys() - set(_NOT_TYPOS):
            if meant := near_miss(key, model.model_fields):
                report = self._complain if meant in FIRST_KEYS else self._warn
                report((*steps, key), f"`{key}` looks like a typo for `{meant}`. Correct it, or rename it.")

    def _refuse_repeat(self, key: object, steps: Steps, what: str, remedy: str) -> None:
        if key in self._first_seen:
            self._complain(steps, f"{what} is already {self._first_seen[key].in_words}. {remedy}.")
        self._first_seen.setdefault(key, self._tree.position_of(*steps))

    def _complain(self, steps: Steps, problem: str) -> None:
        self._problems.append((self._tree.position_of(*steps), problem))

    def _warn(self, steps: Steps, problem: str) -> None:
        self._warnings.append(self._tree.describe((self._tree.position_of(*steps), problem)))


def _dates_in(tree: Tree) -> list[str]:
    posts = tree.data.get("posts") if isinstance(tree.data, Keys) else None
    dates = (post.get("date") for post in posts if isinstance(post, Keys)) if isinstance(posts, Items) else ()
    return [date for date in dates if isinstance(date, str)]


def _default_id(written: Keys, fields: Fields, index: int) -> str:
    label = written.label if isinstance(written, PostRow) and "source" not in fields else ""
    return label or default_id(fields, index + 1)


def _is_given(value: Any) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value is not None


def _holds_address(value: Any) -> bool:
    waiting = [value]
    while waiting:  # Aliases can nest deeper than Python recurses.
        value = waiting.pop()
        if isinstance(value, Items | Keys):
            waiting += value.values() if isinstance(value, Keys) else value
        elif value and value.strip().lower().startswith(("http://", "https://", "www.")):
            return True
    return False
