"""Which of a folder's files are posts, given what the sites show."""

from pathlib import Path

import pytest

from auditor.sources.posts import posts_among, records_in

FILES = {
    "mill/a.md": "Text",
    "mill/README.md": "About the mill",
    "pond/b.md": "Text",
    "pond/README.md": "About the pond",
    "emptied.md": "",
    "_includes/note.md": "Text",
    ".hidden.md": "Text",
}


@pytest.mark.parametrize(
    ("shown", "shown_before", "further_posts"),
    [
        ([], [], set()),
        (["_includes/note.md", ".hidden.md"], [], {"_includes/note.md"}),
        ([], ["_includes/note.md", "emptied.md", "mill/README.md"], {"emptied.md", "mill/README.md"}),
        (["mill/README.md"], [], {"mill/README.md", "pond/README.md"}),
    ],
)
def test_what_makes_an_exempt_file_a_post(tmp_path, shown, shown_before, further_posts):
    for name, text in FILES.items():
        Path(tmp_path, name).parent.mkdir(exist_ok=True)
        Path(tmp_path, name).write_text(text)
    records = {each.source.as_posix(): each for each in records_in(tmp_path, tmp_path)}
    posts = posts_among(records.values(), [records[name] for name in shown], [records[name] for name in shown_before])
    assert {each.source.as_posix() for each in posts} == {"mill/a.md", "pond/b.md", *further_posts}
