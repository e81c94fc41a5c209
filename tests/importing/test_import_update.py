"""What `import --update` does to a folder, given a newer export."""

import fcntl
import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from auditor import InputError
from auditor.calendar.loader import load_calendar
from auditor.importing import folder as writing
from auditor.importing.edits import Edit
from auditor.importing.folder import write_export
from auditor.importing.reading import read_export
from tests.importing.test_import import ghost, item, wordpress
from tests.support.command import auditor

pytestmark = pytest.mark.usefixtures("folder")

CALENDAR = Path("blog/calendar.yaml")
LONG = "The wheel turned all night long. " * 20


def post(slug, text=LONG, day=1, **fields):
    return item(
        slug, text, slug.title(), **{"post_id": slug, "post_modified_gmt": f"2026-04-{day:02} 09:00:00"} | fields
    )


def update(*posts, take=()):
    """Its warnings."""
    Path("export").write_text(wordpress(*posts))
    return " ".join(write_export(read_export(Path("export")), Path("blog"), take=take).warnings)


def source(name):
    return Path(f"blog/posts/{name}.html")


def entries():
    return {Path(entry["source"]).stem: entry for entry in yaml.safe_load(CALENDAR.read_text())["posts"]}


def files():
    return {path: path.read_bytes() for path in Path("blog").rglob("*.*")}


def test_only_an_edit_replaces_a_source():
    update(post("edited"), post("damaged"))
    said = update(post("edited", f"{LONG} More.", day=2), post("damaged", "The wheel."), post("new"))
    assert said.startswith("blog/posts/damaged.html was kept: “Damaged” differs, but the platform does not say")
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


PROSE = [f"On day {n} the miller read the gauge, and wrote the level of the river in his book." for n in range(1, 21)]
PARTS = {
    "pictures": '<img src="https://example.org/a.png"><img src="https://example.org/b.png">',
    "code blocks": "<pre>store(level)</pre>",
    "embeds": '<iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe>',
    "table cells": "<table><tr><td>May</td><td>4</td></tr></table>",
    "links": '<p>See <a href="/a">this</a> and <a href="/b">that</a>.</p>',
}


def html(paragraphs=PROSE, **parts):
    return "".join((PARTS | parts).values()) + "".join(f"<p>{each}</p>" for each in paragraphs)


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (
            html([*PROSE[:16], PROSE[16][:35]]),
            "breaks off in mid-sentence, after “On day 17 the miller read the gauge”",
        ),
        (html([*PROSE[:19], "On da"]), "breaks off in mid-sentence"),
        (html(["A new start.", *PROSE[1:19], PROSE[19][:-10]]), "breaks off in mid-sentence"),
        (html([*PROSE[:9], PROSE[9][:40], *PROSE[10:]]), "breaks off in mid-sentence"),
        (html(PROSE[:16]), "has removed all that followed"),
        *((html(**{name: ""}), f"has removed all its {name}") for name in PARTS),
        (html(**{"code blocks": "<pre></pre>"}), "has removed all its code blocks"),
    ],
    ids=lambda each: each[-20:],
)
def test_a_save_that_looks_damaged_is_held_until_it_is_taken(saved, reason):
    update(post("a", html()))
    whole = source("a").read_text()
    for _ in range(2):
        said = update(post("a", saved, day=2))
        assert (reason in said, "`--take blog/posts/a.html`" in said, source("a").read_text()) == (True, True, whole)
    assert update(post("a", saved, day=2), take=["blog/posts/a.html"]) == ""
    assert (source("a").read_text() != whole, Path("blog/earlier/a.html.1").read_text()) == (True, whole)
    assert update(post("a", saved, day=2)) == ""


@pytest.mark.parametrize(
    ("saved", "removed"),
    [
        (html(PROSE[:19]), "18 words (“On day 20 the miller"),
        (html([*PROSE[:19], "On day 20 the miller read the gauge."]), "10 words (“and wrote the level"),
        (html([*PROSE[:19], PROSE[19][:-1]]), ""),
        (html([*PROSE[:19], *PROSE[19].split(" and ")]), "1 word (“and”)"),
        (html([*PROSE[:19], PROSE[19][:40], PROSE[19][40:]]), ""),
        (html([*PROSE, "Thanks for reading"]), ""),
        (html(PROSE[10:] + PROSE[:10]), ""),
        (html(pictures='<img src="https://example.org/a.png">'), "1 picture"),
        (html(**{"code blocks": "<pre>store(height)</pre>"}), "1 word (“level”)"),
    ],
    ids=lambda each: each[-20:],
)
def test_an_ordinary_edit_is_taken_and_what_it_removed_is_named(saved, removed):
    update(post("a", html()))
    Path("export").write_text(wordpress(post("a", saved, day=2)))
    done = write_export(read_export(Path("export")), Path("blog"))
    [replaced] = done.replaced
    assert (done.warnings, replaced.removed[: len(removed) or None]) == ([], removed)


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("a.md", f"{LONG}\n\n![](a.png)", LONG, "all its pictures"),
        ("a.md", f"{LONG}\n\n```\nrun()\n```", LONG, "all its code blocks"),
        ("a.md", f"{LONG}\n\n{{% youtube abcdefghijk %}}", LONG, "all its embeds"),
        ("a.md", f"{LONG}\n\nSee [the book](https://example.org).", f"{LONG}\n\nSee [the bo", "mid-sentence"),
        ("a.md", f"{LONG}\n\n## Costs\n\nIt is free.", f"{LONG}\n\n## Costs", "all that followed “Costs”"),
        (
            "a.html",
            f"<p>{LONG}</p><p>水車は一晩中回っていました。</p>",
            f"<p>{LONG}</p><p>水車は一晩</p>",
            "mid-sentence",
        ),
        ("a.md", f"{LONG}\n\n- Find me on Mastodon and Bluesky", f"{LONG}\n\n- Find me on Mastodon", None),
        ("a.md", f"{LONG}\n\n```\nstore(level)\nclose(gate)\n```", f"{LONG}\n\n```\nstore(le", "mid-sentence"),
        ("a.md", f"{LONG} See [this](/a).", f"{LONG} See this.", None),
    ],
    ids=lambda each: str(each)[-20:],
)
def test_damage_is_told_from_an_edit_in_any_format_and_script(name, old, new, reason):
    damage = Edit(name, old, new).damage()
    assert reason in damage if reason else damage is None


def test_the_command_keeps_every_earlier_text_and_names_the_way_to_take_a_held_edit():
    def run(text, day, *flags):
        Path("ghost.json").write_text(ghost({"slug": "a", "html": text, "updated_at": f"2026-04-0{day}T09:00:00Z"}))
        return auditor("import", "ghost.json", "blog", *flags)

    run(html(), 1)
    edited = " ".join(run(html(PROSE[1:]), 2, "--update").stdout.split())
    assert "removed 18 words (“On day 1 the miller" in edited
    assert "The earlier text is in blog/earlier/a.html.1" in edited
    held = run(html(PROSE[1:], pictures=""), 3, "--update")
    assert (held.returncode, "1 held" in held.stdout) == (0, True)
    flags = re.search("`(--take .*)`", " ".join(held.stderr.split()))[1].split()
    assert "removed 2 pictures" in run(html(PROSE[1:], pictures=""), 3, *flags).stdout
    first, second = (Path(f"blog/earlier/a.html.{number}").read_text() for number in (1, 2))
    assert (PROSE[0] in first, "a.png" in second, "a.png" in source("a").read_text()) == (True, True, False)


def test_only_the_named_edit_is_taken_and_an_unknown_name_changes_nothing():
    update(post("a"), post("b"))
    later, before = (post("a", "Short.", day=2), post("b", "Short.", day=2)), files()
    with pytest.raises(InputError, match="--take c: is not an imported source"):
        update(*later, take=["a", "c"])
    assert files() == before
    assert "b.html was kept" in update(*later, take=["a"])
    assert ["Short." in source(name).read_text() for name in "ab"] == [True, False]


def test_an_update_removes_what_a_killed_run_left_and_no_other_file():
    update(post("a"))
    left = [Path(f"blog/{folder}/.auditor-0123456789abcdef.tmp") for folder in (".", "posts")]
    in_use, users = Path("blog/.auditor-fedcba9876543210.tmp"), Path("blog/.auditor-notes.tmp")
    for path in (*left, in_use, users):
        path.write_text("Half")
    with in_use.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        update(post("a"))
    assert set(Path("blog").rglob("*.tmp")) == {in_use, users}


@pytest.mark.parametrize("is_known", [True, False], ids=["known at once", "known once it is sent"])
def test_a_newsletter_that_is_only_mailed_is_never_expected_as_a_page(is_known):
    def night(status, is_email, day):
        letter = {"id": "l", "slug": "letter", "status": status, "published_at": "2026-04-02T09:00:00Z"}
        export = json.loads(ghost({"slug": "a"}, letter | {"updated_at": f"2026-04-0{day}T09:00:00Z"}))
        export["db"][0]["data"]["posts_meta"] = [{"post_id": "l", "email_only": int(is_email)}]
        Path("export").write_text(json.dumps(export))
        said = write_export(read_export(Path("export"), "https://example.org"), Path("blog")).warnings
        assert "no longer published" not in str(said)
        return [each.id for each in load_calendar(CALENDAR).publications]

    assert night("scheduled", is_known, 1) == (["a"] if is_known else ["a", "letter"])
    assert night("sent", True, 2) == night("sent", True, 2) == ["a"]
    assert night("published", False, 3) == ["a", "letter"]


def test_a_folder_that_release_2_0_imported_opens_whole():
    released = Path(__file__).parents[1] / "released/112dbd9-import"
    shutil.copytree(released / "blog", "blog")
    before = files()
    done = write_export(read_export(released / "export.xml"), Path("blog"))
    assert (done.added, done.replaced, done.warnings) == ([], [], [])
    changed = {path.name for path, data in files().items() if data != before[path]}
    assert changed == {"imported.json", "screens.html"}
    assert '<p data-auditor="wide">' in source("screens").read_text()
    old, new = (json.loads(each[Path("blog/imported.json")])["posts"] for each in (before, files()))
    assert all(old[id_].items() <= new[id_].items() for id_ in old if id_ != "screens")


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


@pytest.mark.parametrize("writes", range(6))
def test_a_run_that_is_killed_at_any_write_leaves_a_sound_folder(writes, monkeypatch):
    update(post("a"))
    later, write_file, allowed = (post("a", f"{LONG} More.", day=2), post("b")), writing.write_file, iter(range(writes))

    def write_or_die(*arguments, **options):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        write_file(*arguments, **options)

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
