"""What a report calls a post."""

import pytest

from auditor.calendar import select
from auditor.calendar.loader import load_calendar
from auditor.model.faults import name_of
from auditor.model.publication import Publication
from auditor.sources.source import read_source


@pytest.mark.parametrize(
    ("body", "expected"),
    [("---\ntitle: Tides\n---\n# Other", "Tides"), ("# Tides\n\nText", "Tides"), ("Text\n\n# Part one", None)],
)
def test_the_title_is_the_front_matters_or_the_opening_heading(body, expected):
    assert read_source(Publication(id="post", url="", body=body)).shown_title == expected


def test_posts_stored_as_index_keep_their_ids_and_can_be_chosen_by_name(folder):
    for name in ("mill", "tides"):
        (folder / name).mkdir()
        (folder / name / "index.md").write_text("Some text.")
    entries = "".join(
        f"- {{source: {name}/index.md, url: 'https://example.org/{name}'}}\n" for name in ("mill", "tides")
    )
    (folder / "calendar.yaml").write_text(f"posts:\n{entries}")
    calendar = load_calendar(folder / "calendar.yaml")
    assert [name_of(each) for each in select.only(calendar, ["index"]).publications] == ["mill/index", "tides/index"]
    assert [(each.id, each.source) for each in select.only(calendar, ["tides/index"]).publications] == [
        ("index", "tides/index.md")
    ]
