"""The MCP server, through the official client."""

import asyncio
import os

from mcp import Client, StdioServerParameters

from auditor.mcp.server import build_server
from auditor.model.settings import Settings
from tests.support.blog import text_of
from tests.support.command import AUDITOR, cookie, write_calendar, write_profile
from tests.support.posts import HEAD, POST, WHOLE, page, paragraphs, render
from tests.support.site import Reply
from tests.support.stored import store


def call(folder, *calls, over_stdio=False, **options):
    """The server runs in this process, unless `over_stdio` asks for the installed command."""
    command = StdioServerParameters(command=AUDITOR, args=["mcp", str(folder)], env=dict(os.environ))

    async def session():
        async with Client(command if over_stdio else build_server(folder, Settings())) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*each, **options) for each in calls]

    return asyncio.run(session())


def test_a_whole_a_cut_and_an_unreachable_post(site, tmp_path):
    (tmp_path / "post.md").write_text(POST)
    tools, results = call(
        tmp_path,
        ("check_publication", store(site, "whole", WHOLE) | {"source": "post.md"}),
        ("check_publication", {"url": site.serve("/cut", page(HEAD.replace("great", "obey"))), "body": POST}),
        ("check_publication", {"url": "http://no-such-host.invalid/", "body": POST}),
        over_stdio=True,
    )
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
        "check_publication": True,
        "audit_calendar": True,
        "find_publication": True,
    }
    whole, cut, unreachable = (result.structured_content for result in results)
    assert not any(result.is_error for result in results)
    assert [each["verdict"] for each in (whole, cut, unreachable)] == ["complete", "incomplete", "unobserved"]
    assert unreachable["views"]["anonymous"]["observed"] is False
    edit = next(each for each in cut["views"]["anonymous"]["findings"] if each["kind"] == "text_changed")
    assert (edit["untrusted_page_text"], "obey" in edit["message"]) == ("obey", False)


def test_a_check_takes_what_it_is_not_told_from_the_calendar(site, tmp_path):
    url = site.serve("/paid", lambda request: page(WHOLE if request.cookies else "<div class=paywall>Pay</div>"))
    leak = site.serve("/leak", page(WHOLE))
    write_profile(tmp_path, "me", cookie("session", "valid-session"))
    write_calendar(tmp_path, {"mill": {"url": url, "access": "restricted", "profile": "me"}})
    checks = [{"url": url}, {"url": url, "body": POST}, {"url": url, "access": "public"}]
    checks.append({"url": leak, "source": "post.md"})
    _, results = call(tmp_path, *(("check_publication", keys) for keys in checks))
    assert [each.structured_content["verdict"] for each in results] == ["complete", "complete", "gated", "exposed"]


def test_an_audit_can_compare_each_page_with_a_built_folder(site, tmp_path):
    source = f"{POST}\n{{{{< tides >}}}}\n\n{text_of('end', 1)}"
    (tmp_path / "before").mkdir()
    filled = source.replace("{{< tides >}}", "High water is at noon today, and low water follows at six.")
    (tmp_path / "before" / "mill.html").write_text(page(render(filled)))
    url = site.serve("/mill", page(render(source.replace("{{< tides >}}", ""))))
    write_calendar(tmp_path, {"mill": {"url": url, "body": source}})
    _, results = call(tmp_path, ("audit_calendar", {}), ("audit_calendar", {"against": "before"}))
    assert [each.structured_content["ok"] for each in results] == [True, False]


def test_long_results_are_bounded_and_say_what_they_left_out(site, tmp_path):
    texts = paragraphs(61, seed=6)
    gappy = store(site, "gappy", render("\n\n".join(texts[::2]))) | {"body": "\n\n".join(texts)}
    write_calendar(
        tmp_path,
        {f"p{n}": {"url": site.base, "source": "missing.md", "via": "api"} for n in range(30)} | {"gappy": gappy},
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
    inside = f"posts:\n- {{id: in, url: '{site.base}', body: Text}}\n"
    (root / "inside.yaml").write_text(inside)
    (root / "mixed.yaml").write_text(f"{inside}- {{url: '{site.base}/out', source: ../secret.md}}\n")
    _, results = call(
        root,
        *(
            ("check_publication", {"url": site.base, "source": path})
            for path in ("../secret.md", str(secret), "link.md")
        ),
        ("check_publication", {"url": secret.as_uri(), "body": "Text"}),
        ("check_publication", {"url": site.base}),
        ("check_publication", {"url": site.base, "calendar": "../calendar.yaml"}),
        ("audit_calendar", {}),
        ("audit_calendar", {"calendar": "../calendar.yaml"}),
        ("audit_calendar", {"calendar": ".", "sites": [site.base]}),
        ("audit_calendar", {"calendar": "inside.yaml", "against": ".."}),
        ("audit_calendar", {"calendar": "mixed.yaml", "only": ["in"], "against": site.base}),
        ("find_publication", {"source": "..", "sites": [site.base]}),
        ("find_publication", {"source": "link.md", "sites": [site.base]}),
        ("find_publication", {"body": "Text", "sites": [".."]}),
        over_stdio=True,
    )
    assert ([result.is_error for result in results], site.requests) == ([True] * 14, [])
    assert "outside the folder" in results[0].content[0].text


def test_an_agent_can_ask_whether_a_post_is_published_and_audit_a_folder_strictly(site, tmp_path):
    (tmp_path / "posts").mkdir()
    (tmp_path / "posts" / "mill.md").write_text(f"---\ndraft: true\n---\n{POST}")
    (tmp_path / "posts" / "lost.md").write_text(text_of("lost"))
    url = site.serve("/p/1", page(WHOLE))
    site.serve("/", "<a href=/p/1>A post</a>")
    _, results = call(
        tmp_path,
        ("find_publication", {"source": "posts/mill.md", "sites": [site.base]}),
        ("find_publication", {"body": text_of("lost"), "sites": [site.base]}),
        ("audit_calendar", {"calendar": "posts", "sites": [site.base], "strict": True}),
        ("check_publication", {"url": url, "source": "posts/mill.md", "strict": True}),
    )
    found, missing, audited, checked = (result.structured_content for result in results)
    assert [(each["source"], each["state"], each["urls"]) for each in found["posts"]] == [
        ("posts/mill.md", "found", [url])
    ]
    assert ([each["state"] for each in missing["posts"]], missing["unlisted"]) == (["not_found"], [])
    assert {each["id"]: (each["verdict"], each["ok"]) for each in audited["results"]} == {
        "lost": ("not_published", False),
        "mill": ("incomplete", False),
    }
    assert (checked["verdict"], checked["ok"]) == ("incomplete", False)


def test_a_long_call_reports_progress_and_ends_in_time_with_what_it_has(site, tmp_path):
    slow = site.serve("/slow", Reply(page(WHOLE), delay=600))
    write_calendar(tmp_path, {"slow": slow, "unreadable": {"url": site.base, "source": "missing.md"}})
    ticks = []

    async def on_progress(progress, *_):
        ticks.append(progress)

    _, (audited, searched) = call(
        tmp_path,
        ("audit_calendar", {"time_limit": 5}),
        ("find_publication", {"body": POST, "sites": [slow], "time_limit": 0.5}),
        over_stdio=True,
        progress_callback=on_progress,
    )
    assert (audited.structured_content["ok"], audited.structured_content["unfinished"], ticks[0]) == (
        False,
        ["slow"],
        1,
    )
    assert (searched.is_error, "do not publish" in searched.content[0].text) == (True, True)
