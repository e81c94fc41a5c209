"""What the project's other files and its commits say about text and media that only the page has."""

import subprocess

import pytest

from auditor.auditing.reading.afterwards import with_witness
from auditor.auditing.reading.load_failures import Conclusion
from auditor.auditing.witness import Witnesses
from auditor.model.publication import Publication
from auditor.reports import csv, html, json, markdown
from auditor.sources.project_text import read_project
from auditor.sources.source import read_source
from tests.support.comparing import compared
from tests.support.posts import paragraphs, render
from tests.support.results import report_of, result_of

OPENING = "The ferry leaves the north pier at every full hour.\n\nBicycles travel free of charge on the lower deck."
CLOSING = "Tickets are sold on board and at the kiosk."
POST = f"{OPENING}\n\n{CLOSING}\n"
NOTICE = "The winter timetable begins when the harbour lights go on."


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def commit(folder, files):
    write(folder, files)
    for arguments in ("init -q", "add .", "-c user.name=A -c user.email=a@example.org commit -qm Edit"):
        subprocess.run(["git", *arguments.split()], cwd=folder, check=True)


def witness_in(folder):
    return Witnesses().of(read_source(Publication(id="post", url="http://127.0.0.1/post", path=folder / "post.md")))


def faults(folder, added, files=None, *, closing=CLOSING, **snapshot):
    write(folder, {"post.md": POST} | (files or {}))
    body = render(OPENING) + added + render(closing)
    comparison = compared((folder / "post.md").read_text(), body, folder=folder, snapshot=snapshot)
    return with_witness(Conclusion(comparison), witness_in(folder)).comparison.findings


def kinds(*arguments, **options):
    return [finding.kind for finding in faults(*arguments, **options)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("layouts/page.html", "{{ content }}<p>The <b>winter timetable</b> begins when the harbour lights go on.</p>"),
        ("layouts/page.njk", "{% if x %}<p>The {{ season }} timetable begins when the {{ a.b }} go on.</p>{% endif %}"),
        ("data/notices.json", '[{"text": "Note:\\nThe winter timetable begins when the h\\u0061rbour lights go on."}]'),
        ("news/winter.md", "The [winter timetable](/times) begins\nwhen the harbour lights go on."),
    ],
)
def test_added_text_that_stands_in_another_file_is_the_owners(tmp_path, name, text):
    assert kinds(tmp_path, render(NOTICE)) == ["extra_text"]
    assert kinds(tmp_path, render(NOTICE), {name: text}) == []
    assert kinds(tmp_path, render(f"{NOTICE} Buy cheap watches.")) == ["extra_text"]
    assert kinds(tmp_path, render(NOTICE.replace("begins", "never begins"))) == ["extra_text"]
    assert kinds(tmp_path, render(NOTICE), platform="medium") == ["extra_text"]


def test_short_pieces_count_only_in_a_file_that_the_page_draws_on(tmp_path):
    files = {"news.md": f"Title: Winter sailings\n\n{NOTICE}", "other.md": "# Summer sailings"}
    assert kinds(tmp_path, render(f"## 3 May 2026, Winter sailings\n\n{NOTICE}"), files) == []
    assert kinds(tmp_path, render(f"## Summer sailings\n\n{NOTICE}"), files) == ["extra_text"]


def test_a_table_from_data_passes_only_with_the_datas_values(tmp_path):
    files = {"data/fares.yaml": "- {who: Adult, fare: 12}\n- {who: Child, fare: 6}\n- {who: Dog, fare: 2}"}
    table = "| Who | Fare |\n|--|--|\n| Adult | 12 |\n| Child | 6 |\n| Dog | 2 |"
    assert kinds(tmp_path, render(table), files) == []
    assert kinds(tmp_path, render(table.replace("12", "10")), files) == ["extra_text"]


@pytest.mark.parametrize(
    "files",
    [
        {"versions/1/post.md": f"{POST}\n{NOTICE}"},
        {"search.json": f'["{CLOSING} Bicycles travel free of charge on the lower deck. {NOTICE}"]'},
        {"tags.html": f"<!DOCTYPE html><p>{NOTICE}</p><script>a={{{{}}}}</script>"},
        {"out/index.html": "<!doctype html><p>Home</p>", "out/excerpts.json": f'["{NOTICE}"]'},
        {"audit.log": NOTICE, ".private/notes.md": NOTICE, "node_modules/kit/README.md": NOTICE},
        {"next.md": f"---\ndraft: true\n---\n{NOTICE}", "other.md": f"<!-- {NOTICE} -->"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_copies_builds_and_what_is_not_published_are_no_witness(tmp_path, files):
    assert kinds(tmp_path, render(NOTICE), files) == ["extra_text"]


@pytest.mark.parametrize(("name", "module"), [("a.json", json), ("a.md", markdown), ("a.csv", csv), ("a.html", html)])
def test_a_saved_report_does_not_vouch_for_the_text_that_it_quotes(tmp_path, name, module):
    report = report_of(result_of(POST, render(f"{OPENING}\n\n{NOTICE}\n\n{CLOSING}")))
    write(tmp_path, {"post.md": POST, name: module.render(report)})
    assert [path.name for path, _ in read_project(tmp_path, tmp_path)] == ["post.md"]


def test_a_sign_off_that_is_typed_into_several_posts_vouches_for_nothing(tmp_path):
    assert kinds(tmp_path, render(NOTICE), {"one.md": NOTICE, "two.md": NOTICE}) == ["extra_text"]


def test_a_paragraph_of_another_post_is_the_owners_only_where_something_shows_it_to_be_an_excerpt(tmp_path):
    files = {"winter.md": f"# Winter sailings\n\n{NOTICE}\n\n{paragraphs(3, seed=1)}"}
    assert kinds(tmp_path, render(NOTICE), files) == ["extra_text"]
    assert kinds(tmp_path, render(f"## Winter sailings\n\n{NOTICE}"), files) == []
    assert kinds(tmp_path, render(NOTICE.replace("winter", "[winter](/winter)")), files) == []
    assert kinds(tmp_path, f"<div class=teaser>{render(NOTICE)}</div>", files) == []
    assert kinds(tmp_path, "", files, closing=f"{CLOSING}\n\n{NOTICE}") == []
    assert kinds(tmp_path, render(NOTICE), files | {"post.md": f"{OPENING}\n\n<!-- news -->\n\n{CLOSING}"}) == []


def test_a_file_outside_the_project_is_no_witness(tmp_path):
    write(tmp_path, {"elsewhere/notice.md": NOTICE, "project/post.md": POST})
    (tmp_path / "project/notice.md").symlink_to(tmp_path / "elsewhere/notice.md")
    assert kinds(tmp_path / "project", render(NOTICE)) == ["extra_text"]


def test_another_posts_text_in_place_of_the_posts_own_is_a_loss(tmp_path):
    assert kinds(tmp_path, "", {"other.md": NOTICE}, closing=NOTICE) == ["truncated"]


@pytest.mark.parametrize("text", [NOTICE, "Subscribe to hear about the winter timetable."])
def test_text_that_an_earlier_commit_had_is_stale_whatever_other_file_has_it(tmp_path, text):
    assert kinds(tmp_path, render(text), {"other.md": text}) == []
    commit(tmp_path, {"post.md": f"{OPENING}\n\n{text}\n\n{CLOSING}"})
    commit(tmp_path, {"post.md": POST})
    [finding] = faults(tmp_path, render(text))
    assert finding.message.endswith("An earlier commit had it, so the page is stale")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("![The pier](pier.png)", '<p><img src="/a/pier_hu12ab34.webp" alt="The pier"></p>'),
        ("{{< youtube dQw4w9WgXcQ >}}", '<iframe src="https://www.youtube.com/embed/dQw4w9WgXcQ"></iframe>'),
    ],
)
def test_a_picture_or_a_video_that_the_source_has_dropped_is_stale(tmp_path, written, shown):
    commit(tmp_path, {"post.md": POST})
    assert kinds(tmp_path, shown) == []
    commit(tmp_path, {"post.md": f"{OPENING}\n\n{written}\n\n{CLOSING}"})
    assert "stale_media" not in kinds(tmp_path, shown, {"post.md": f"{OPENING}\n\n{written}\n\n{CLOSING}"})
    assert kinds(tmp_path, shown) == ["stale_media"]


def test_a_file_is_found_by_an_address_that_it_names(tmp_path):
    write(tmp_path, {"post.md": POST, "footer.njk": '<a href="https://tides.example/today"><img src="img/crest.svg">'})
    addresses = ("http://tides.example/today#now", "/assets/crest.svg?v=2", "https://watches.example/today")
    assert list(map(witness_in(tmp_path).file_naming, addresses)) == ["footer.njk", "footer.njk", None]


def test_a_listing_may_be_restated_in_another_notation():
    source = f"{OPENING}\n\n```yaml\npier: north\nfare: 12\n```\n\n{CLOSING}"
    for fare, expected in ((12, []), (10, ["extra_text"])):
        body = render(source.replace(CLOSING, f'```\n{{"fare": {fare}, "pier": "north"}}\n```\n\n{CLOSING}'))
        assert [finding.kind for finding in compared(source, body).findings] == expected
