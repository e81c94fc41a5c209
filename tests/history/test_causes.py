"""A failure is explained by what is known, in place of a guess."""

from auditor.auditing.judge import Judge
from auditor.history.runs import record
from auditor.history.store import history_path
from auditor.markup.parser import parse_html
from auditor.model.evidence import RecordedView
from auditor.model.publication import Publication
from auditor.model.settings import Settings
from auditor.model.snapshot import Snapshot
from auditor.platform_files import load_platforms
from auditor.reports.shared_faults import shared_faults
from auditor.sources.source import read_source
from tests.support.posts import POST, WHOLE, render
from tests.support.results import copies, report_of, result_of

STRIPPED = WHOLE[: WHOLE.index("<pre>")] + WHOLE[WHOLE.index("</pre>") + 6 :]


def cause_after(folder, *nights):
    for source, shown in nights:
        report = record(history_path(folder), report_of(*copies(result_of(source, shown), 3)))
    [shared] = shared_faults(report)
    return shared.cause


def test_posts_that_were_whole_the_night_before_do_not_blame_the_importer(folder):
    cause = cause_after(folder, (POST, WHOLE), (POST, STRIPPED), (POST, STRIPPED))
    assert "has not changed since it passed in the run of" in cause
    assert "which first failed" in cause
    assert "importer" not in cause


def test_an_edited_source_is_not_called_unchanged_on_a_later_night(folder):
    assert "not changed" not in cause_after(folder, (POST + "\n", WHOLE), (POST, STRIPPED), (POST, STRIPPED))


def causes_in_project(folder, configuration, middle, shown):
    (folder / "docs").mkdir(exist_ok=True)
    (folder / "mkdocs.yml").write_text(f"site_name: Mill\n{configuration}")
    (path := folder / "docs/post.md").write_text(POST.replace("A borrowed", f"{middle}\n\nA borrowed"))
    post = Publication(id="post", url="https://example.org/post", path=path, source="docs/post.md")
    judge = Judge(post, read_source(post), load_platforms(folder).by_name, Settings())
    page = parse_html(WHOLE.replace("<p>A borrowed", f"{shown}<p>A borrowed"))
    view = judge.recorded_view(RecordedView(snapshot=Snapshot(page, 200, post.url, "generic")), is_stranger=True)
    return judge.concluded(result_of(POST, WHOLE, views={"anonymous": view})).causes


def test_an_extension_that_is_off_is_named(folder):
    note = "!!! note\n    Mind the gate."
    [cause] = causes_in_project(folder, "", note, render(note))
    assert "`admonition` is off" in cause


def test_an_extension_that_is_on_is_not_blamed(folder):
    note = "!!! note\n    Mind the gate."
    assert not causes_in_project(folder, "markdown_extensions: [admonition]", note, render(note))


def test_an_include_that_was_not_found_is_named(folder):
    [cause] = causes_in_project(folder, "", '```python\n--8<-- "parts/prices.py"\n```', "")
    assert "parts/prices.py" in cause
    assert "not found" in cause
