"""What `import --update` does to a folder, given a newer export."""

from pathlib import Path

import pytest
import yaml

from auditor import InputError
from auditor.calendar.loader import load_calendar
from auditor.importing import folder as writing
from auditor.importing.folder import write_export
from auditor.importing.registry import read_export
from tests.inputs.test_import import ghost, item, wordpress
from tests.support.command import auditor

pytestmark = pytest.mark.usefixtures("folder")

CALENDAR = Path("blog/calendar.yaml")
LONG = "The wheel turned all night long. " * 20


def post(slug, text=LONG, day=1, **fields):
    return item(
        slug, text, slug.title(), **{"post_id": slug, "post_modified_gmt": f"2026-04-{day:02} 09:00:00"} | fields
    )


def update(*posts):
    """Its warnings."""
    Path("export").write_text(wordpress(*posts))
    return " ".join(write_export(read_export(Path("export")), Path("blog")).warnings)


def source(name):
    return Path(f"blog/posts/{name}.html")


def entries():
    return {Path(entry["source"]).stem: entry for entry in yaml.safe_load(CALENDAR.read_text())["posts"]}


def files():
    return {path: path.read_bytes() for path in Path("blog").rglob("*.*")}


def test_only_an_edit_replaces_a_source():
    update(post("edited"), post("damaged"))
    assert update(post("edited", f"{LONG} More.", day=2), post("damaged", "The wheel."), post("new")) == ""
    assert ("More." in source("edited").read_text(), LONG.strip() in source("damaged").read_text()) == (True, True)
    assert list(entries()) == ["edited", "damaged", "new"]


def test_an_older_export_undoes_no_edit():
    update(post("a", f"{LONG} More.", day=2))
    before = files()
    update(post("a"))
    assert files() == before


@pytest.mark.parametrize("left", ["", LONG[:200]], ids=["nothing", "a third"])
def test_an_edit_that_removes_much_is_reported_until_the_file_is_deleted(left):
    update(post("a"))
    for _ in range(2):
        assert "a.html was kept: an edit of “A” has removed" in update(post("a", left, day=2))
        assert LONG.strip() in source("a").read_text()
    source("a").unlink()
    assert update(post("a", "Short now.", day=3)) == ""
    assert "Short now." in source("a").read_text()


def test_a_source_that_was_changed_by_hand_stays():
    update(post("a"))
    source("a").write_text("Mine")
    assert update(post("a")) == ""
    assert "changed by hand" in update(post("a", f"{LONG} More.", day=2))
    assert source("a").read_text() == "Mine"


@pytest.mark.parametrize("later", [[], [post("a", status="draft", day=2)], [post("a", status="trash", day=2)]])
def test_a_vanished_post_stays_until_the_user_removes_its_entry(later):
    update(post("a"), post("b"))
    assert "a.html is no longer published" in update(*later, post("b"))
    assert [each.id for each in load_calendar(CALENDAR).publications] == ["a", "b"]
    CALENDAR.write_text(yaml.safe_dump({"posts": [entries()["b"]]}))
    assert (update(*later, post("b")), list(entries())) == ("", ["b"])


def test_a_post_that_is_made_again_at_its_address_keeps_its_entry():
    update(post("a"))
    assert update(post("a", f"{LONG} More.", day=2, post_id=99)) == ""
    assert (list(entries()), "More." in source("a").read_text()) == (["a"], True)


def test_access_changes_only_when_the_user_says_so():
    update(post("a", status="private"))
    assert "was restricted, and is now public" in update(post("a", day=2))
    assert entries()["a"]["access"] == "restricted"
    CALENDAR.write_text(CALENDAR.read_text().replace("restricted", "public"))
    assert update(post("a", day=2)) == ""


def test_a_draft_that_goes_out_is_audited():
    update(post("a", status="draft"), post("b"))
    update(post("a", "Far shorter.", day=2, status="private"), post("b"))
    assert {each.id: each.access for each in load_calendar(CALENDAR).publications} == {"a": "restricted", "b": "public"}
    assert "Far shorter." in source("a").read_text()


@pytest.mark.parametrize(
    "written",
    [
        "# Mine\nposts:\n- source: posts/a.html  # Mine too\n  url: https://example.org/a/\n  id: own\n\ndefaults: {via: api}",
        "\ufeff# Mine\r\ndefaults:\r\n  via: api\r\nposts:\r\n    - id: own\r\n      url: 'https://example.org/a/'\r\n      source: ./posts/a.html # Mine too\r\n",
        "# Mine\ndefaults: {via: api}\nposts: [{id: own, source: posts/a.html, url: 'https://example.org/a/'}]  # Mine too\n",
    ],
    ids=["block", "windows", "flow"],
)  # fmt: skip
def test_the_users_keys_and_comments_stay(written):
    update(post("a"))
    CALENDAR.write_bytes(written.encode())
    update(post("renamed", post_id="a", day=2), post("b"))
    assert [(each.id, each.url, each.via) for each in load_calendar(CALENDAR).publications] == [
        ("own", "https://example.org/renamed/", "api"),
        ("b", "https://example.org/b/", "api"),
    ]
    assert CALENDAR.read_text().count("# Mine") == 2


def test_a_folder_with_no_ledger_is_taken_over_and_nothing_in_it_is_overwritten():
    update(post("same"), post("other"))
    Path("blog/imported.json").unlink()
    assert "other.html was kept" in update(post("same"), post("other", f"{LONG} More.", day=2))
    update(post("same", f"{LONG} More.", day=2), post("other"))
    assert (list(entries()), "More." in source("same").read_text()) == (["same", "other"], True)


@pytest.mark.parametrize("writes", range(5))
def test_a_run_that_is_killed_at_any_write_leaves_a_sound_folder(writes, monkeypatch):
    update(post("a"))
    later, write_file, allowed = (post("a", f"{LONG} More.", day=2), post("b")), writing.write_file, iter(range(writes))

    def write_or_die(*arguments):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        write_file(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writing, "write_file", write_or_die)
        update(*later)
    assert all(each.path.is_file() for each in load_calendar(CALENDAR).publications)
    assert update(post("a", f"{LONG} Yet more.", day=3), post("b", f"{LONG} Edited.", day=3)) == ""
    assert (list(entries()), "Yet more." in source("a").read_text(), "Edited." in source("b").read_text()) == (
        ["a", "b"],
        True,
        True,
    )


def test_another_site_is_not_mixed_in():
    Path("export").write_text(ghost({"slug": "a"}))
    write_export(read_export(Path("export"), "https://example.org"), Path("blog"))
    before = files()
    with pytest.raises(InputError, match=r"was imported from https://example\.org"):
        write_export(read_export(Path("export"), "https://example.net"), Path("blog"))
    with pytest.raises(InputError, match="was imported from Ghost"):
        update(post("a"))
    assert files() == before


def test_a_second_import_needs_update_which_remembers_ghosts_address():
    Path("ghost.json").write_text(ghost({"slug": "a"}))
    assert auditor("import", "ghost.json", "blog", "--url", "https://example.org").returncode == 0
    Path("ghost.json").write_text(ghost({"slug": "a"}, {"slug": "b"}))
    refused = auditor("import", "ghost.json", "blog")
    assert (refused.returncode, "--update" in refused.stderr) == (2, True)
    assert "1 new, 0 edited" in auditor("import", "ghost.json", "blog", "--update").stdout
    assert entries()["b"]["url"] == "https://example.org/b/"


def test_hidden_blocks_and_unpublished_patterns_are_left_out():
    hidden = (
        '<!-- wp:group {"metadata":{"blockVisibility":false}} --><div><!-- wp:group --><p>Hidden.</p><!-- /wp:group -->'
        "<p>Hidden too.</p></div><!-- /wp:group -->"
    )
    patterns = [
        post("p", f"<p>Is {status}.</p>", post_type="wp_block", post_id=id_, status=status)
        for id_, status in ((1, "publish"), (2, "draft"))
    ]
    update(post("a", f'{hidden}<!-- wp:block {{"ref":1}} /--><!-- wp:block {{"ref":2}} /--><p>Shown.</p>'), *patterns)
    assert source("a").read_text().endswith("---\n<p>Is publish.</p><p>Shown.</p>\n")


@pytest.mark.parametrize("command", [["audit"], ["audit", "."], ["init"]])
def test_a_site_with_no_sources_leads_to_import(command, site):
    refused = auditor(*command, "--site", site.base)
    assert (refused.returncode, "auditor import" in " ".join(refused.stderr.split())) == (2, True)
