"""The incident that the tool was made for: 25 posts, each reported as published."""

from tests.support.command import audit_json, auditor, verdicts, write_calendar
from tests.support.posts import page, paragraphs, render
from tests.support.site import Reply

CODE = "```sh\nmill --open {0}\n\nmill --close {0}\n```"


def blocks_of(number, length):
    blocks = paragraphs(length, seed=number)
    for place in range(3, length, 6):
        blocks[place] = CODE.format(place)
    return [*blocks, f"[Further notes](https://example.org/notes/{number})"]


def test_all_25_verdicts_are_right(site, folder):
    posts, expected, cut_lines = {}, {}, {}
    for number in range(25):
        name, blocks = f"post-{number}", blocks_of(number, 40 if number < 14 else 3)
        (folder / f"{name}.md").write_text("\n\n".join(blocks))
        shown, expected[name] = page(render("\n\n".join(blocks))), "complete"
        if number < 12:
            kept = "\n\n".join(blocks[: 17 + number])
            shown, expected[name], cut_lines[name] = page(render(kept)), "incomplete", kept.count("\n") + 3
        elif number == 12:
            shown, expected[name] = Reply("Gone", 410), "gone"
        elif number == 13:
            shown = shown.replace("\n\nmill --close", "</code></pre><pre><code>mill --close", 1)
        posts[name] = {"source": f"{name}.md", "url": site.serve(f"/{name}", shown)}
    write_calendar(folder, posts | {"planned": {}})

    code, report = audit_json("audit", "--per-host", "8")

    assert (code, verdicts(report)) == (1, expected)
    assert report["summary"] == {
        "audited": 25,
        "ok": 12,
        "failed": 13,
        "unobserved": 0,
        "skipped": 1,
        "not_checked": 0,
        "not_checked_share": 0,
    }
    views = {result["id"]: result["views"]["anonymous"] for result in report["results"]}
    for name, line in cut_lines.items():
        assert [(each["kind"], each["source_line"]) for each in views[name]["findings"]] == [("truncated", line)]
        assert 0.41 <= views[name]["coverage"] <= 0.72
        assert views[name]["last_link"] == {"text": "Further notes", "present": False}
    assert [each["kind"] for each in views["post-13"]["findings"]] == ["code_split"]
    assert views["post-13"]["code_blocks"] == {"source": 7, "page": 8}

    row = auditor("audit", "--only", "post-0", "--verbose").stdout
    assert all(
        part in row
        for part in ("post-0", "as a stranger", "% of the text", f"post-0.md:{cut_lines['post-0']}", site.base)
    )
