"""Writes an import into its folder, in an order that leaves it sound wherever the run is killed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from auditor.errors import InputError
from auditor.importing.ledger import Ledger, Taken, read_ledger
from auditor.importing.update import Replaced, Update
from auditor.importing.writing import ImportedCalendar
from auditor.inputs.files import locked, read_bytes, remove_leftovers, write_file
from auditor.platforms.export import Export, ExportedPost
from auditor.urls import host_key


@dataclass(frozen=True)
class Imported:
    calendar: Path
    is_new: bool
    added: list[ExportedPost]
    replaced: list[Replaced]
    earlier: dict[str, Path]  # Where the text that each replaced source had is kept.
    held: list[str]
    warnings: list[str]


def refuse_second_import(folder: Path) -> None:
    if (calendar := folder / "calendar.yaml").exists():
        raise InputError(f"{calendar}: already exists. Nothing was written. Pass --update, or name a new folder.")


def write_export(export: Export, folder: Path, *, no_urls: bool = False, take: Sequence[str] = ()) -> Imported:
    """Writes the posts into the folder. The sources named in `take` are replaced even by text that looks damaged."""
    if not any(post.text for post in export.posts) and not (folder / "calendar.yaml").exists():
        advice = " ".join(export.warnings[-3:]) or "Publish one, or export the posts too."
        raise InputError(f"{export.platform} gave no post with text. {advice}")
    try:
        (folder / "posts").mkdir(parents=True, exist_ok=True)
        with locked(folder):
            for each in (folder, folder / "posts", folder / "earlier"):
                remove_leftovers(each)
            return _write(export, read_ledger(folder), take, no_urls=no_urls)
    except OSError as error:
        place = error.filename or folder
        raise InputError(f"{place}: cannot be written ({error.strerror}). Name a folder of yours with room.") from None


def _write(export: Export, ledger: Ledger, take: Sequence[str], *, no_urls: bool) -> Imported:
    _refuse_other_site(export, ledger)
    ledger.platform, ledger.site = export.platform, export.site or ledger.site
    ledger.has_urls &= not no_urls
    # A list that shifts while it is read gives a post twice.
    posts = {post.id: post if ledger.has_urls else replace(post, url=None) for post in export.posts}
    ledger.follow_new_ids(posts.values())
    calendar = ImportedCalendar(ledger.folder, export.platform)
    update = Update(replace(export, posts=list(posts.values())), ledger, calendar, _sources_named(take, ledger))
    update.plan()
    calendar_text = calendar.new_text()

    earlier = {
        each.source: _keep_earlier(path) for each in update.replaced if (path := ledger.folder / each.source).exists()
    }
    if update.texts:
        _note_intent(ledger, update)
    for source, text in update.texts.items():
        write_file(ledger.folder / source, text)
    if calendar_text:
        write_file(calendar.path, calendar_text)
    ledger.posts = update.taken
    write_file(ledger.path, ledger.as_json())
    warnings = export.warnings + update.warnings
    return Imported(calendar.path, calendar.is_new, update.added, update.replaced, earlier, update.held, warnings)


def _sources_named(names: Sequence[str], ledger: Ledger) -> list[str]:
    """Returns the sources that the user means, each by its path or by its file's name, with or without the suffix."""
    sources = [Path(taken.source) for taken in ledger.posts.values() if taken.source]
    known = {name: source.as_posix() for source in sources for name in (source.stem, source.name)}
    for name in names:
        if Path(name).name not in known:
            raise InputError(f"--take {name}: is not an imported source. Name a file in {ledger.folder / 'posts'}.")
    return [known[Path(name).name] for name in names]


def _keep_earlier(source: Path) -> Path:
    """Copies a source into earlier/, with the next number as its suffix, so that no audit takes it for a post."""
    folder, data = source.parent.with_name("earlier"), read_bytes(source)
    folder.mkdir(mode=source.parent.stat().st_mode, exist_ok=True)
    number = next(each for each in count(1) if not os.path.lexists(folder / f"{source.name}.{each}"))
    latest, copy = (folder / f"{source.name}.{each}" for each in (number - 1, number))
    if latest.is_file() and read_bytes(latest) == data:  # A run was killed just after it had made this copy.
        return latest
    write_file(copy, data, private=not source.stat().st_mode & 0o077)
    return copy


def _note_intent(ledger: Ledger, update: Update) -> None:
    """Notes the files about to be written, so that after a kill the next run does not take them for the user's."""
    for id_, taken in update.taken.items():
        if taken.source in update.texts:
            before = ledger.posts.setdefault(id_, Taken(access=taken.access, stage=taken.stage))
            before.source, before.next_sha256 = taken.source, taken.sha256
    write_file(ledger.path, ledger.as_json())


def _refuse_other_site(export: Export, ledger: Ledger) -> None:
    """Refuses another site's posts. Sites number their posts alike, so they would be taken for edits."""
    if ledger.platform not in (None, export.platform):
        raise InputError(f"{ledger.folder}: was imported from {ledger.platform}. Name a new folder for this site.")
    if ledger.site and export.site and host_key(ledger.site) != host_key(export.site):
        raise InputError(
            f"{ledger.folder}: was imported from {ledger.site}. Name a new folder, "
            f"or, if that site has moved to {export.site}, change `site` in {ledger.path}."
        )
