"""Decides what an import changes in a folder. It writes nothing.

A source is the evidence against which damage shows, so only the author's own edit replaces it.
"""

import os
import re
import shlex
from collections.abc import Collection, Mapping
from typing import NamedTuple

from auditor.errors import InputError
from auditor.importing.edits import Edit
from auditor.importing.ledger import SOURCE_NAME, Ledger, Taken, digest
from auditor.importing.writing import ImportedCalendar, entry_keys, names_for, source_text
from auditor.inputs.files import read_text
from auditor.model.publication import Access
from auditor.platforms.export import Export, ExportedPost, Stage


class Replaced(NamedTuple):
    post: ExportedPost
    source: str
    removed: str  # What the new text no longer has, in words. It may be empty.


class Update:
    def __init__(self, export: Export, ledger: Ledger, calendar: ImportedCalendar, asked_for: Collection[str]) -> None:
        """`asked_for` are the sources that the user wants replaced, whatever they would lose."""
        self._asked_for = asked_for
        self._export, self._calendar, self._folder = export, calendar, ledger.folder
        self.taken = {id_: taken.model_copy() for id_, taken in ledger.posts.items()}
        self.texts: dict[str, str] = {}  # The sources to write, by their names.
        self.added: list[ExportedPost] = []
        self.replaced: list[Replaced] = []
        self.held: list[str] = []  # The sources that stay although the platform has another text.
        self.warnings: list[str] = []
        self._names = {taken.source for taken in self.taken.values() if taken.source}
        self._unclaimed = {
            str(entry.get("url") or source): source
            for source, entry in calendar.entries.items()
            if source not in self._names and re.fullmatch(SOURCE_NAME, source)
        }
        self._dropped_parts = self._parts_that_the_site_drops()

    def plan(self) -> None:
        # Drafts come last, so that a published post of the same name gets the plain file name.
        for post in sorted(self._export.posts, key=lambda post: post.is_draft):
            if post.id not in self.taken:
                self.taken[post.id] = self._first_seen(post)
            self._take(post, self.taken[post.id])
        self._keep_vanished()
        self.warnings += [
            f"{self._folder / source} stays as it is, since the platform gave no other text for it."
            for source in self._asked_for
            if source not in self.texts and source not in self.held
        ]
        if self._dropped_parts:
            self.warnings.append(
                f"The site shows fewer {' and '.join(sorted(self._dropped_parts))} in posts that nobody has edited. "
                "New and edited posts may lack theirs too, and will be taken again once it is mended."
            )

    def _first_seen(self, post: ExportedPost) -> Taken:
        """Starts a post's record. The calendar may have the post already, as when the ledger was deleted."""
        keys = entry_keys(post)
        source = self._unclaimed.pop(keys.get("url", ""), None) or self._unclaimed.pop(next(names_for(post)), None)
        if source is None:
            return Taken(access=post.access, stage=post.stage, url=keys.get("url"))
        entry = self._calendar.entries[source]
        access = Access.RESTRICTED if entry.get("access") == Access.RESTRICTED else Access.PUBLIC
        stage = post.stage if entry.get("url") or entry.get("date") else Stage.DRAFT
        return Taken(source=source, access=access, stage=stage, url=keys.get("url") if entry.get("url") else None)

    def _take(self, post: ExportedPost, taken: Taken) -> None:
        if self._is_removed_by_user(taken) or (taken.source and _is_withdrawn(post, taken)):
            return
        is_edited = taken.is_older_than(post)
        if taken.source is None and post.text:
            taken.source = self._free_name(post)
        if taken.source is None:
            if post.text == "" and not post.is_draft:
                self.warnings.append(f"{post.name} has no text, and was left out.")
            return
        self._take_text(post, taken, taken.source)
        if post.is_email and taken.stage is not Stage.DRAFT:
            self._clear_address(post, taken, taken.source)
        if taken.source in self._calendar.entries:
            self._update_entry(post, taken, taken.source, is_edited=is_edited)
        else:
            self._add_entry(post, taken, taken.source)
        self._compare_access(post, taken, taken.source)
        taken.is_entered, taken.stage, taken.is_page = True, post.stage, post.is_page

    def _is_removed_by_user(self, taken: Taken) -> bool:
        return taken.is_entered and not self._calendar.is_new and taken.source not in self._calendar.entries

    def _free_name(self, post: ExportedPost) -> str:
        for name in names_for(post):
            if name in self._names or name in self._calendar.entries:
                continue
            if not os.path.lexists(path := self._folder / name) or self._text_of(name) == source_text(post):
                self._names.add(name)
                return name
            if self._calendar.is_new:
                raise InputError(f"{path}: already exists. Nothing was written. Name a new folder.")
        raise AssertionError("the names never end")

    def _text_of(self, source: str) -> str | None:
        path = self._folder / source
        return read_text(path) if os.path.lexists(path) else None

    def _take_text(self, post: ExportedPost, taken: Taken, source: str) -> None:
        old = self._text_of(source)
        if post.text is None or (old is None and not post.text):
            return
        new = source_text(post)
        if old is not None and old != new:
            edit = Edit(source, old, new, post.markdown_of)
            is_asked_for = source in self._asked_for and bool(post.text)
            if not is_asked_for and not self._may_replace(post, taken, source, edit):
                return
            if _without_roles(old) != _without_roles(new):
                self.replaced.append(Replaced(post, source, edit.removed()))
        elif old is None and source in self._calendar.entries:
            self.replaced.append(Replaced(post, source, ""))
        elif old is not None and taken.sha256 == digest(old) and not self._has_newer_text(post, taken):
            return
        if old != new:
            self.texts[source] = new
        taken.sha256, taken.edited, taken.is_rendered = digest(new), post.edited, post.is_rendered
        taken.is_provisional = post.is_rendered and bool(self._dropped_parts)

    def _may_replace(self, post: ExportedPost, taken: Taken, source: str, edit: Edit) -> bool:
        """Decides whether the platform's text replaces a source that differs from it, and warns if that is in doubt."""
        old, new = edit.old_text, edit.new_text
        if digest(old) == taken.sha256 and _without_roles(old) == _without_roles(new):
            return not taken.is_newer_than(post)  # Only the import's own marks differ.
        is_changed = digest(new) != taken.sha256 and not taken.is_newer_than(post)
        if (
            taken.sha256 is None
            or self._has_newer_text(post, taken)
            or (is_changed and not self._export.dates_every_edit)
        ):
            reason = self._reason_to_keep(post, taken, edit)
            if reason is None:
                return True
        elif is_changed and (post.edited is None or _has_other_content(post, taken, edit)):
            reason = f"{post.name} differs, but the platform does not say that it was edited"
        else:
            return False
        path = self._folder / source
        remedy = f"To take the platform's version, run this again with `--take {shlex.quote(str(path))}`."
        if not post.text:
            remedy = f"If that is meant, remove its entry from {self._calendar.path}."
        self.warnings.append(f"{path} was kept: {reason}. {remedy}")
        self.held.append(source)
        return False

    def _has_newer_text(self, post: ExportedPost, taken: Taken) -> bool:
        """Whether the post was edited since it was taken, or the platform now gives a better copy of it."""
        is_better_copy = (taken.is_rendered and not post.is_rendered) or (
            taken.is_provisional and not self._dropped_parts
        )
        is_now_email = post.is_email and taken.stage is not Stage.DRAFT
        return taken.is_older_than(post) or ((is_better_copy or is_now_email) and post.edited == taken.edited)

    def _reason_to_keep(self, post: ExportedPost, taken: Taken, edit: Edit) -> str | None:
        if taken.sha256 is None:
            return f"{post.name} differs on the platform, and nothing shows whether this file was changed by hand"
        if digest(edit.old_text) != taken.sha256:
            return f"{post.name} was edited on the platform, but this file was changed by hand"
        if not post.text:
            return f"an edit of {post.name} has removed everything"
        if taken.stage is Stage.DRAFT:
            return None
        # Rendering adds pictures and links that the stored copy of the same post lacks, as for a gallery.
        is_same_post = taken.is_rendered and not post.is_rendered and post.edited == taken.edited
        if damage := edit.damage(counts_parts=not is_same_post):
            return f"an edit of {post.name} {damage}"
        if post.is_rendered and (parts := edit.fewer_parts() & self._dropped_parts):
            return f"{post.name} was edited, but has lost {' and '.join(sorted(parts))} as unedited posts have"
        return None

    def _parts_that_the_site_drops(self) -> set[str]:
        """Returns the kinds of part that unedited posts have lost in rendering, which new posts may lack too."""
        parts: set[str] = set()
        for post in self._export.posts:
            taken = self.taken.get(post.id)
            if not (post.is_rendered and post.text is not None and taken and taken.source):
                continue
            old = self._text_of(taken.source)
            new = source_text(post)
            if old and old != new and digest(old) == taken.sha256 and not taken.is_older_than(post):
                parts |= Edit(taken.source, old, new).fewer_parts()
        return parts

    def _add_entry(self, post: ExportedPost, taken: Taken, source: str) -> None:
        if taken.stage is not Stage.PUBLISHED:
            taken.access = post.access
        keys = entry_keys(post) | {"access": taken.access.value}
        self._calendar.add({"source": source} | keys)
        taken.url, taken.date = keys.get("url"), keys.get("date")
        self.added.append(post)

    def _update_entry(self, post: ExportedPost, taken: Taken, source: str, *, is_edited: bool) -> None:
        """Sets the entry's keys to the platform's values, unless the user has changed them."""
        entry, keys = self._calendar.entries[source], entry_keys(post)
        before: Mapping[str, str | None] = {"url": taken.url, "date": taken.date, "access": taken.access}
        if taken.stage is not Stage.PUBLISHED:
            following = ["url", "date", "access"]
            taken.access = post.access
        else:
            # An address that changes with no edit is a move of the site, and the old one should still work.
            following = ["url", "date"] if is_edited else [key for key in ("url", "date") if not before[key]]
        for key in following:
            if key in keys and keys[key] != before[key] and (entry.get(key) or None) == before[key]:
                self._calendar.set(source, key, keys[key])
        if "url" in following:
            taken.url = keys.get("url", taken.url)
        if "date" in following:
            taken.date = keys.get("date", taken.date)

    def _clear_address(self, post: ExportedPost, taken: Taken, source: str) -> None:
        """Takes a newsletter's address out of the calendar, since no page will ever be there."""
        if taken.url and (entry := self._calendar.entries.get(source)) and entry.get("url") == taken.url:
            self._calendar.set(source, "url", "")
            self.warnings.append(
                f"{post.name} is only an email, so its address was taken out of {self._calendar.path}."
            )
        taken.url = None

    def _compare_access(self, post: ExportedPost, taken: Taken, source: str) -> None:
        """Warns of a paywall that has opened or closed. The calendar stays, since the audit is there to find that."""
        if post.access is taken.access:
            return
        if (entry := self._calendar.entries.get(source)) and entry.get("access") == post.access:
            taken.access = post.access
        else:
            self.warnings.append(
                f"{post.name} was {taken.access}, and is now {post.access}. "
                f"If that is meant, give {source} `access: {post.access}` in {self._calendar.path}."
            )

    def _keep_vanished(self) -> None:
        """Keeps the entry of each post that is no longer published, so that the audit reports it."""
        listed = {post.id: post for post in self._export.posts}
        for id_, taken in self.taken.items():
            if not taken.source or taken.stage is Stage.DRAFT or self._is_removed_by_user(taken):
                continue
            if id_ in listed and not _is_withdrawn(listed[id_], taken):
                continue
            if taken.source not in self._calendar.entries:
                if not taken.is_entered:
                    continue
                keys = {"source": taken.source, "access": taken.access.value, "date": taken.date, "url": taken.url}
                self._calendar.add({key: value for key, value in keys.items() if value})
            if self._export.has_only_latest:
                continue
            if self._export.lists_restricted or taken.access is Access.PUBLIC:
                self.warnings.append(
                    f"{self._folder / taken.source} is no longer published. It was kept, so the audit will report it. "
                    f"If that is meant, remove its entry from {self._calendar.path}."
                )


def _without_roles(text: str) -> str:
    """Removes the marks that an import itself puts on blocks."""
    return re.sub(r' data-auditor="[a-z ]*"', "", text)


def _has_other_content(post: ExportedPost, taken: Taken, edit: Edit) -> bool:
    """Whether the platform now stores other words or fewer parts. Rendering may differ from night to night."""
    if post.is_rendered or taken.is_rendered:
        return False
    return edit.changes_words() or bool(edit.fewer_parts())


def _is_withdrawn(post: ExportedPost, taken: Taken) -> bool:
    if post.is_draft:
        return taken.stage is not Stage.DRAFT and not post.is_email
    return post.stage is Stage.SCHEDULED and taken.stage is Stage.PUBLISHED
