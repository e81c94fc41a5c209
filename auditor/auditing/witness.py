"""Asks a post's project about what only its page has: is it the owner's, or did the source once have it?"""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from urllib.parse import unquote

from auditor.align.words import count_words
from auditor.calendar.due import draft_mark
from auditor.inputs.front_matter import split_front_matter
from auditor.inputs.git import Commits
from auditor.inputs.own_files import OwnFiles
from auditor.sources.project_text import ProjectFile, ProjectText, Wording, clauses_of, read_project, words_of
from auditor.sources.source import Source
from auditor.urls import is_picture

_TELLING_WORDS = 5  # Any file may have a shorter clause by chance.
_SAMPLED_CLAUSES = 40
_SHARE_OF_A_COPY = 0.25
_SHARE_OF_A_PART = 0.33  # A fragment that is shown whole is more of its file, even with front matter.
_SHORTEST_ID = 8  # A shorter name may be any word, unless it has a suffix.
_MEDIA_SUFFIX = "(?:avif|gif|jpe?g|png|svg|webp|mov|mp [34]|ogg|webm) "
_Places = Sequence[tuple[str, list[ProjectFile]]]  # Clauses, each with the files that have it.


class Witnesses:
    """Gives each source its witness. A project is read once in a run, and only when it is first asked."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._texts: dict[Path, ProjectText] = {}
        self.commits = cache(Commits)

    def of(self, source: Source) -> "Witness":
        return Witness(source, self)

    def text_of(self, root: Path, first: Path) -> ProjectText:
        with self._lock:
            if root not in self._texts:
                files = read_project(root, first)
                self._texts[root] = ProjectText(each for each in files if not _is_draft(root, *each))
            return self._texts[root]


def _is_draft(root: Path, path: Path, text: str) -> bool:
    may_be = "draft" in text or "publish" in text
    return bool(draft_mark(split_front_matter(text).fields if may_be else {}, path.relative_to(root)))


class Witness:
    """What a project knows about one source. Its methods read the disk."""

    def __init__(self, source: Source, witnesses: Witnesses) -> None:
        self._source, self._witnesses = source, witnesses
        self._files: OwnFiles = source.own_files
        self._own = [*filter(None, [source.path and source.path.resolve()]), *source.included]
        self._is_another: Callable[[ProjectFile], bool] = cache(self._is_no_copy)

    def files_with(self, texts: Iterable[str], stray: Container[str] = ()) -> dict[str, str]:
        """Names a file for each text whose clauses all stand in the project's other files.

        A short clause counts only in a file that the page evidently draws on. The `stray` texts stand unmarked in the
        midst of the post, where no template quotes a small part of another post.
        """
        holders = cache(self._holders)
        places = {text: [(clause, holders(clause)) for clause in clauses_of(text)] for text in texts}
        drawn_on = {file for clauses in places.values() for file in _drawn_on(self._without_stock(clauses))}
        named = {}
        for text, clauses in places.items():
            fitting = {file for file in drawn_on if not (text in stray and self._is_longer_post(file, text))}
            if clauses and all(fitting.intersection(files) for _, files in clauses):
                _, files = max(clauses, key=lambda each: len(each[0]))
                named[text] = self._name_of(next(file for file in files if file in fitting))
        return named

    def file_naming(self, address: str) -> str | None:
        """Names another file that has this address. A picture goes by its file's name, which a build keeps."""
        name = re.sub(r"^https?://|#.*", "", unquote(address))
        name = name.partition("?")[0].rpartition("/")[2] if is_picture(address) else name
        return next(map(self._name_of, self._holders(words_of(name))), None)

    def once_had(self, text: str) -> bool:
        """Whether an earlier commit of the source had all of this text, and the source has it no longer."""
        clauses = clauses_of(text)
        if all(clause in self._present for clause in clauses):
            return False
        return any(all(clause in version for clause in clauses) for version in self._earlier)

    def once_showed(self, name: str) -> bool:
        """Whether only an earlier commit names this file, given without its suffix, or this video's id."""
        words = words_of(name)
        patterns = [re.compile(words + suffix) for suffix in (_MEDIA_SUFFIX, "")[: 1 + (len(name) >= _SHORTEST_ID)]]
        return any(any(map(each.search, self._earlier)) and not each.search(self._present) for each in patterns)

    def _holders(self, clause: str) -> list[ProjectFile]:
        if not (root := self._files.root):
            return []
        project = self._witnesses.text_of(root, self._files.site or self._files.folders[0])
        return list(filter(self._is_another, project.files_with(clause)))

    def _without_stock(self, clauses: _Places) -> _Places:
        """Leaves out what the author types into post after post, such as a sign-off, which this one may have lost."""
        own = self._own[0] if self._own else Path()
        folder = own.parent.parent if own.stem == "index" else own.parent

        def without(files: list[ProjectFile]) -> list[ProjectFile]:
            posts = {file for file in files if file.path.suffix == own.suffix and file.path.is_relative_to(folder)}
            return [file for file in files if len(posts) == 1 or file not in posts]

        return [(clause, without(files)) for clause, files in clauses]

    def _is_longer_post(self, file: ProjectFile, text: str) -> bool:
        is_prose = file.path.suffix == self._own[0].suffix != ".html"  # A file of HTML may be a template.
        return is_prose and len(words_of(text)) < _SHARE_OF_A_PART * len(file.words)

    def _is_no_copy(self, file: ProjectFile) -> bool:
        """Whether a file is neither the source nor a copy of it, which would vouch for stale text."""
        shared = sum(clause in file.words for clause in self._sample)
        return file.path not in self._own and shared <= _SHARE_OF_A_COPY * len(self._sample)

    def _name_of(self, file: ProjectFile) -> str:
        return file.path.relative_to(self._files.root or "").as_posix()

    @cached_property
    def _sample(self) -> list[str]:
        clauses = [clause for block in self._source.document().blocks for clause in clauses_of(block.text)]
        telling = [clause for clause in clauses if count_words(clause) >= _TELLING_WORDS] or clauses
        return telling[:: len(telling) // _SAMPLED_CLAUSES + 1]

    @cached_property
    def _present(self) -> str:
        texts = [self._source.text, *self._source.front_matter.values(), *map(self._files.read, self._own)]
        return Wording("\n".join(filter(None, texts))).words

    @cached_property
    def _earlier(self) -> list[str]:
        if not (root := self._files.root):
            return []
        return [Wording(text).words for path in self._own for text in self._witnesses.commits(root).versions_of(path)]


def _drawn_on(clauses: _Places) -> Iterator[ProjectFile]:
    """Yields the files that have a long clause of a text, or most of many short ones, as data has a table's cells."""
    distinct = dict(clauses)
    yield from (file for clause, files in distinct.items() if count_words(clause) >= _TELLING_WORDS for file in files)
    counts = Counter(file for files in distinct.values() for file in set(files))
    yield from (file for file, count in counts.items() if count >= _TELLING_WORDS and 2 * count > len(distinct))
