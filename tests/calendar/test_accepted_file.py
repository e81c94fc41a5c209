"""`accept` changes the entries of `accepted.yaml`, however the user has laid it out, and nothing else."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from auditor.calendar.accepted_file import AcceptedFile
from auditor.commands.accept import update_file
from auditor.model.accepted import Entry, Narrowing

MARK = "0123456789ab-1-000-000"
Z = f"source: z.md, kind: noindex, id: z, marks: [{MARK}]"
B = "source: b.md, kind: gone, id: b"
LAYOUTS = {
    "plain": f"# one\n# two\n\n- {{{Z}}} # three\n\n# four\n- {{{B}}}\n# five\n",
    "a heading that touches": f"# one\n- {{{Z}}}\n- {{{B}}}",
    "indented": f"# one\n---\n  - {{{Z}}}\n\n  # two\n\n  - {{{B}}}\n    # three\n...\n# four\n",
    "lone dashes": f"-\n  # one\n  source: z.md  # two\n  kind: noindex\n  id: z\n  reason: | # three\n    - not an entry\n\n  marks:\n  - {MARK}\n- {{{B}}}\n",
    "brackets": f"# one\n[ # two\n  {{{Z}}}, # three\n  # four\n  {{{B}}},\n] # five\n",
    "an alias": f"- {{{Z}, reason: &why Known}} # one\n- {{{B}, reason: *why}} # two\n",
    "a merge": f"- &first {{{Z}}}\n- <<: *first # one\n  source: b.md\n",
    "windows": f"\ufeff# one\r\n- {{{Z}}}\r\n- {{{B}}} # two\r\n",
}  # fmt: skip
NEW = [Entry(source=f"{name}.md", kind="gone", id=name) for name in ("a", "m", "zz")]


def comments(folder):
    return sorted(re.findall(r"# \w+", (folder / "accepted.yaml").read_text()))


@pytest.fixture(params=LAYOUTS)
def entries(request, tmp_path):
    (tmp_path / "accepted.yaml").write_bytes(LAYOUTS[request.param].encode())
    return AcceptedFile(tmp_path).entries


def test_adding_and_narrowing_keep_every_entry_and_comment(entries, tmp_path):
    before, narrow = comments(tmp_path), (f"{MARK}-ba9876543210",)
    update_file(tmp_path, added=NEW)
    assert (sorted(AcceptedFile(tmp_path).entries), comments(tmp_path)) == (sorted(entries + NEW), before)
    update_file(tmp_path, narrowed=[Narrowing(entries[0], narrow)])
    expected = sorted([replace(entries[0], marks=narrow), entries[1], *NEW])
    assert (sorted(AcceptedFile(tmp_path).entries), comments(tmp_path)) == (expected, before)


def test_pruning_leaves_a_file_that_opens(entries, tmp_path):
    update_file(tmp_path, mended=entries[:1])
    assert AcceptedFile(tmp_path).entries == entries[1:]
    update_file(tmp_path, mended=entries[1:])
    update_file(tmp_path, added=NEW)
    assert AcceptedFile(tmp_path).entries == NEW


def test_a_pruned_entry_takes_only_its_own_comments_along(tmp_path):
    text = f"# header\n- {{{B}}}\n\n# section\n\n# own\n- {{{Z}}} # own\n\n# next\n- {{{B}2}}\n# end\n"
    (tmp_path / "accepted.yaml").write_text(text)
    update_file(tmp_path, mended=AcceptedFile(tmp_path).entries[:2])
    assert comments(tmp_path) == ["# end", "# header", "# next", "# section"]


@pytest.mark.parametrize("text", ["# one", "# one\n[]\n", "---\n# one\n"])
def test_a_file_with_no_entries_keeps_its_comment(text, tmp_path):
    (tmp_path / "accepted.yaml").write_text(text)
    update_file(tmp_path, added=NEW)
    assert (AcceptedFile(tmp_path).entries, comments(tmp_path)) == (NEW, ["# one"])


def test_runs_at_once_lose_no_entry(tmp_path):
    entries = [Entry(source=f"{number:02}.md", kind="gone", id="a") for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda entry: update_file(tmp_path, added=[entry]), entries))
    assert AcceptedFile(tmp_path).entries == entries
