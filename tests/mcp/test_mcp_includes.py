"""The MCP server's folder bounds a post's includes too."""

from tests.mcp.test_mcp import call
from tests.support.command import write_calendar
from tests.support.posts import POST, WHOLE
from tests.support.stored import store


def test_an_include_reaches_no_farther_than_the_folder(site, tmp_path):
    root = tmp_path / "blog"
    root.mkdir()
    (tmp_path / ".git").mkdir()
    (tmp_path / "secret.md").write_text("Private words of the repository")
    (root / "own.md").write_text("Public words of the blog")
    post = store(site, "whole", WHOLE)
    write_calendar(root, {"post": post})
    (root / "post.md").write_text(f"{POST}\n\n{{{{#include ../secret.md}}}}\n\n{{{{#include own.md}}}}")
    _, results = call(root, ("check_publication", post | {"source": "post.md"}), ("audit_calendar", {}))
    for result in results:
        assert "Public words" in result.content[0].text
        assert "Private words" not in result.content[0].text
