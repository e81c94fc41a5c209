"""Tells whether a post includes, names or links to one of the files that have changed."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from urllib.parse import unquote

from auditor.checks.links.relative import page_name
from auditor.errors import InputError
from auditor.model.publication import Publication
from auditor.model.syntax import Syntax
from auditor.sources.front_matter import split_front_matter
from auditor.sources.source import read_source

_PATH = re.compile(r"""[^\s"'`()<>\[\]{}=:|#?,]+""")


class ChangedFiles:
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
        except InputError:  # The audit reports a source that cannot be read, when it is chosen for another reason.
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
        """Every page bundle has its "cover.png". Only a file that is not beside the post is known by name alone."""
        beside = [folder / named for folder in folders if not named.startswith("/")]
        found = [path.resolve() for path in beside if os.path.lexists(path)]
        return not found or any(path in self._attachments for path in found)


class LinkTargets:
    """A link may name a page by its file, its slug or its whole address, so only the last name in it is compared."""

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
