"""The installed server, through the official client."""

import asyncio
import os

from mcp import Client, StdioServerParameters

from tests.support.command import AUDITOR, write_calendar
from tests.support.posts import HEAD, POST, WHOLE, page, paragraphs, render


def call(folder, *calls):
    async def session():
        async with Client(
            StdioServerParameters(command=AUDITOR, args=["mcp", str(folder)], env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*each) for each in calls]

    return asyncio.run(session())


def test_a_whole_a_cut_and_an_unreachable_post(site, tmp_path):
    (tmp_path / "post.md").write_text(POST)
    tools, results = call(
        tmp_path,
        ("check_publication", {"url": site.serve("/whole", page(WHOLE)), "source": "post.md"}),
        ("check_publication", {"url": site.serve("/cut", page(HEAD.replace("great", "obey"))), "body": POST}),
        ("check_publication", {"url": "http://no-such-host.invalid/", "body": POST}),
    )
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
        "check_publication": True,
        "audit_calendar": True,
    }
    whole, cut, unreachable = (result.structured_content for result in results)
    assert not any(result.is_error for result in results)
    assert [each["verdict"] for each in (whole, cut, unreachable)] == ["complete", "incomplete", "unobserved"]
    assert unreachable["views"]["anonymous"]["observed"] is False
    edit = cut["views"]["anonymous"]["findings"][1]
    assert (edit["untrusted_page_text"], "obey" in edit["message"]) == ("obey", False)


def test_long_results_are_bounded_and_say_what_they_left_out(site, tmp_path):
    texts = paragraphs(61, seed=6)
    gappy = {"url": site.serve("/gappy", page(render("\n\n".join(texts[::2])))), "body": "\n\n".join(texts)}
    write_calendar(
        tmp_path, {f"p{n}": {"url": site.base, "source": "missing.md"} for n in range(30)} | {"gappy": gappy}
    )
    answer = call(tmp_path, ("audit_calendar", {}))[1][0].structured_content
    assert (answer["ok"], answer["fully_observed"], answer["results_left_out"]) == (False, False, {"unobserved": 6})
    assert answer["results"][0]["views"]["anonymous"]["findings_left_out"] == 27


def test_nothing_outside_the_folder_is_read_and_only_web_addresses_are_opened(site, tmp_path):
    root, secret = tmp_path / "blog", tmp_path / "secret.md"
    root.mkdir()
    secret.write_text("Private words")
    (root / "link.md").symlink_to(secret)
    write_calendar(root, {"out": {"url": site.base, "source": "../secret.md"}})
    write_calendar(tmp_path, {"above": site.base})
    _, results = call(
        root,
        *(
            ("check_publication", {"url": site.base, "source": path})
            for path in ("../secret.md", str(secret), "link.md")
        ),
        ("check_publication", {"url": secret.as_uri(), "body": "Text"}),
        ("audit_calendar", {}),
        ("audit_calendar", {"calendar": "../calendar.yaml"}),
    )
    assert ([result.is_error for result in results], site.requests) == ([True] * 6, [])
    assert "outside the folder" in results[0].content[0].text
