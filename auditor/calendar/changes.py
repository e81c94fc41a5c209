"""Asks git which posts a change may have touched, for --changed-since."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from auditor.calendar.due import held_back_as
from auditor.calendar.loader import Calendar, load_calendar
from auditor.calendar.opening import with_records
from auditor.checks.links.relative import page_name
from auditor.errors import InputError
from auditor.generators.registry import shapes_every_page
from auditor.inputs.files import read_bytes
from auditor.inputs.front_matter import split_front_matter
from auditor.inputs.git import git
from auditor.model.publication import Publication
from auditor.model.syntax import Syntax
from auditor.sources.posts import SourceRecord, posts_among, record_in
from auditor.sources.source import SUFFIXES, read_source

# A heading in Markdown, reStructuredText, AsciiDoc or HTML, an anchor, or a key that sets the page's address.
_NAMING_LINE = re.compile(
    rb"""^[ \t"]*(?:#|=+ |\.\. _|(?:slug|url|permalink|draft)\b)[^\r\n]*|^[^\r\n]+(?=\r?\n[-=~^]{3})"""
    rb"""|<h[1-6][^\r\n]*|\b(?:id|name)=["'][^"'\n]*|\{#[^}\n]*""",
    re.MULTILINE,
)

_PATH = re.compile(r"""[^\s"'`()<>\[\]{}=:|#?,]+""")


def changed_since(calendar: Calendar, ref: str) -> Calendar:
    """Keeps the posts whose source, entry, included file or picture differs from that at `ref`, committed or not.

    It also keeps those that link to a post which is gone or has lost a heading. A change to the generator's
    configuration or theme, or to the calendar's sites or defaults, selects them all.
    """
    changes = _Changes(calendar, ref)
    sources = changes.sources
    projects = {folder for path in sources for folder in path.parents if folder.is_relative_to(changes.root)}
    others = changes.changed - sources - changes.built
    in_projects = (path.relative_to(each) for path in others for each in projects.intersection(path.parents))
    if any(map(shapes_every_page, in_projects)):
        return calendar
    earlier = changes.earlier_calendar()
    if earlier and _shared_keys_differ(earlier):
        return calendar
    entries = {replace(post, position=0) for post in earlier.entries} if earlier else set()
    attachments = _ChangedFiles(changes.changed - changes.built, others)
    targets = _LinkTargets(changes.lost_targets(), calendar.publications)

    def has_changed(publication: Publication) -> bool:
        if publication.id not in calendar.records and replace(publication, position=0) not in entries:
            return True
        path = publication.path
        return path is not None and (
            path.resolve() in changes.changed or attachments.touch(publication) or targets.are_linked_by(publication)
        )

    return replace(calendar, publications=tuple(filter(has_changed, calendar.publications)))


def other_changes(calendar: Calendar, ref: str) -> list[str]:
    """Names the changed files that are neither posts nor built pages. Those that shape every page come first."""
    changes = _Changes(calendar, ref)
    others = (path for path in changes.changed - changes.sources - changes.built if path.is_relative_to(changes.root))
    names = (path.relative_to(changes.root) for path in others)
    return [name.as_posix() for name in sorted(names, key=lambda name: (not shapes_every_page(name), name))]


def _shared_keys_differ(earlier: Calendar) -> bool:
    """Tells whether the sites, defaults or severities differ. The file is read again, to leave --site out."""
    assert earlier.path
    now = load_calendar(earlier.path, earlier.options, has_sites=True)
    return (earlier.sites, earlier.defaults, earlier.severity) != (now.sites, now.defaults, now.severity)


def with_new_sources(calendar: Calendar, ref: str) -> Calendar:
    """Adds each post that is due, is new since `ref`, lies among the calendar's sources, and is in no calendar.

    Such a post has no URL. It is looked for on the sites, and with no site it is unobserved.
    """
    extended = with_records(calendar, posts_among(list(_Changes(calendar, ref).new_sources())))
    listed, records = len(calendar.publications), extended.records
    added = [each for each in extended.publications[listed:] if not held_back_as(each, records[each.id].front_matter)]
    return replace(extended, publications=(*extended.publications[:listed], *added))


class _Changes:
    """The files that differ from those at a commit."""

    def __init__(self, calendar: Calendar, ref: str) -> None:
        self._calendar = calendar
        top = git(calendar.folder, "rev-parse", "--show-toplevel")
        if top is None:
            where = calendar.path or calendar.folder.resolve()
            raise InputError(f"{where}: --changed-since needs git, and the posts in a git repository.")
        self.root = Path(os.fsdecode(top).rstrip("\n")).resolve()
        commit = git(self.root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        if not commit:
            raise InputError(
                f"--changed-since: git knows no commit {ref!r}. Check the name; in CI, fetch the history too."
            )
        self._commit = commit.decode().strip()
        diff = ("diff", "--name-only", "--no-renames", "-z")
        untracked = self._paths("ls-files", "--others", "--exclude-standard", "-z")
        self.changed = untracked | self._paths(*diff, self._commit, "--")
        self._added = untracked | self._paths(*diff, "--diff-filter=A", self._commit, "--")
        self.sources = {each.path.resolve() for each in calendar.entries if each.path}
        built = {each.resolve() for each in calendar.sites if isinstance(each, Path)}
        self.built = {path for path in self.changed if not built.isdisjoint(path.parents)}

    def lost_targets(self) -> dict[Path, str]:
        """Returns the sources that are gone, or have lost a heading or an address, each with its earlier text."""
        lost = {}
        for path in self.changed - self._added - self.built:
            if path.suffix.lower() in SUFFIXES and path.is_relative_to(self.root):
                earlier = git(self.root, "show", f"{self._commit}:{path.relative_to(self.root).as_posix()}") or b""
                names = set(_NAMING_LINE.findall(earlier))
                if not path.is_file() or names.difference(_NAMING_LINE.findall(read_bytes(path))):
                    lost[path] = earlier.decode(errors="replace")
        return lost

    def earlier_calendar(self) -> Calendar | None:
        """Reads the calendar as it was then. If there was no usable one, it returns None, and every entry is new."""
        calendar = self._calendar
        with suppress(InputError):
            if calendar.path:
                data = git(calendar.folder, "show", f"{self._commit}:./{calendar.path.name}") or b""
                return load_calendar(calendar.path, calendar.options, data, has_sites=True)
        return None

    def new_sources(self) -> Iterator[SourceRecord]:
        calendar, home = self._calendar, self._calendar.folder.resolve()
        # Each post of a page bundle has a folder of its own, so a new one lies beside that folder.
        folders = {path.parents[path.stem == "index"] for path in self.sources}
        folders |= {each.resolve() for each in calendar.sources}
        suffixes = {path.suffix.lower() for path in self.sources} | {".md"}
        neighbours = [each for each in home.glob("*.y*ml") if not calendar.path or each != calendar.path.resolve()]
        for path in sorted(self._added - self.sources - self.built):
            # The calendar's own folder is often the whole repository, so only what lies directly in it counts.
            near = [each for each in folders.intersection(path.parents) if each != home or each == path.parent]
            is_post = near and path.suffix.lower() in suffixes
            name = os.fsencode(Path(os.path.relpath(path, home)).as_posix())
            if is_post and path.is_file() and not any(_mentions(other, name) for other in neighbours):
                yield from filter(None, [record_in(max(near), path, home)])

    def _paths(self, *arguments: str) -> set[Path]:
        listed = git(self.root, *arguments)
        if listed is None:
            raise InputError(f"--changed-since: `git {arguments[0]}` failed in {self.root}. Run it there to see why.")
        return {(self.root / name).resolve() for name in os.fsdecode(listed).split("\0") if name}


def _mentions(path: Path, name: bytes) -> bool:
    try:
        return name in read_bytes(path)
    except InputError:
        return False


class _ChangedFiles:
    """Tells whether a post includes or names a changed file."""

    def __init__(self, changed: Collection[Path], attachments: Collection[Path]) -> None:
        """`attachments` are the changed files that are no posts. A post that only links to another has not changed."""
        self._changed = changed
        self._attachments = attachments
        self._names = {path.name for path in attachments}
        self._odd_names = {name for name in self._names if not _PATH.fullmatch(name)}

    def touch(self, publication: Publication) -> bool:
        if not self._changed or not publication.path:
            return False
        try:
            source = read_source(publication)
            document = source.document()
        except InputError:  # If the post is chosen for another reason, its audit reports this.
            return False
        if any(path in self._changed for path in source.included):
            return True
        # An include whose file was deleted is no longer in the text, so its directive is searched too.
        directives = (markup.text for markup in document.markup if markup.syntax is Syntax.INCLUDE)
        text = " ".join([source.text, *source.front_matter.values(), *directives])
        folders = {path.parent for path in (publication.path, *source.included)}
        named = {unquote(path) for path in _PATH.findall(text)} | {name for name in self._odd_names if name in text}
        return any(self._may_be_changed(path, folders) for path in named if path.rpartition("/")[2] in self._names)

    def _may_be_changed(self, named: str, folders: Collection[Path]) -> bool:
        """Tells whether a named file may have changed. If it is not beside the post, its name alone decides."""
        beside = [folder / named for folder in folders if not named.startswith("/")]
        found = [path.resolve() for path in beside if os.path.lexists(path)]
        return not found or any(path in self._attachments for path in found)


class _LinkTargets:
    """Tells whether a post links to one of these sources. It compares only a link's last name, such as a slug."""

    def __init__(self, texts: Mapping[Path, str], publications: Iterable[Publication]) -> None:
        headers = (split_front_matter(text).fields for text in texts.values())
        addresses = [
            *(path.as_posix() for path in texts),
            *(header[key] for header in headers for key in ("slug", "url", "permalink", "title") if key in header),
            *(each.url for each in publications if texts and each.path and each.path.resolve() in texts),
        ]
        self._names = set(filter(None, map(page_name, addresses)))
        self._has_index = any(path.stem.lower() in ("index", "_index", "readme") for path in texts)

    def are_linked_by(self, publication: Publication) -> bool:
        try:
            names = set(map(page_name, read_source(publication).links)) if self._names else set()
        except InputError:
            return False
        return not names.isdisjoint(self._names) or (self._has_index and "" in names)
