"""The names that a release's docs have shown. Programs and stored files rely on them, so none may go."""

import ast
import asyncio
import csv
import dataclasses
import inspect
import shutil
from pathlib import Path

import pytest
import typer.main
import yaml

import auditor
from auditor.auditing.recording import Recording
from auditor.calendar.format import DIALECT_NAMES, CalendarFile, Post
from auditor.checks.engine.registry import KINDS
from auditor.cli.main import app
from auditor.commands.health import Health
from auditor.fetch.proxies import read_proxies
from auditor.mcp.answers import calendar_answer
from auditor.mcp.server import build_server
from auditor.model.accepted import Entry
from auditor.model.discovery import DiscoveryState
from auditor.model.findings import Excused, Severity
from auditor.model.publication import Access, Via, Views
from auditor.model.results import Change, Period, Receipt, Skipped, State, Trend
from auditor.model.settings import Settings
from auditor.model.snapshot import Reason, Sign
from auditor.platform_files import Marker, Platform, ThreadPost, load_platforms
from auditor.reports.formats import Format
from auditor.reports.wording import _WHY_SKIPPED
from tests.support.command import ROOT, audit_json

STORED = ROOT / "tests" / "released" / "112dbd9"

LOOKING = "anon signed-in jobs per-host timeout wait strict links profiles cdp auth header headed browser"
OUTPUT = "format report quiet explain"
READING = "exclude column sheet dates"
ONE_POST = "platform dialect profile access selector via accept ignore-requests part-urls"
RUN = f"{LOOKING} {OUTPUT} no-history notify"
FLAGS = {
    "audit": f"site base-url only since changed-since shard record {READING} {RUN}",
    "discover": "format write jobs per-host timeout auth header browser",
    "check": f"record {ONE_POST} {RUN}",
    "accept": "all prune reason from",
    "repair": f"only calendar attempts command-timeout site {ONE_POST} {READING} {RUN}",
    "login": "profiles cdp browser",
    "history": "calendar format prune",
    "health": f"only format jobs per-host timeout {READING}",
    "init": "site timeout browser",
    "import": "update url no-urls timeout",
    "doctor": f"profiles browser {READING}",
    "schema": "",
    "replay": OUTPUT,
    "merge": OUTPUT,
    "mcp": "timeout profiles browser",
}
PUBLICATION_KEYS = "url source body title profile access views platform dialect selector via ignore_requests part_urls"
TOOLS = {
    "find_publication": "source body title sites calendar time_limit",
    "check_publication": f"{PUBLICATION_KEYS} calendar wait strict time_limit",
    "audit_calendar": "calendar sites only strict columns sheet dates time_limit",
}
VARIABLES = (
    "AUDITOR_BROWSER AUDITOR_NO_SANDBOX AUDITOR_PROFILE_ AUDITOR_AUTH AUDITOR_HEADER AUDITOR_NOTIFY NO_COLOR "
    "AUDITOR_STACKEXCHANGE_KEY AUDITOR_WORDPRESS_USER AUDITOR_WORDPRESS_PASSWORD AUDITOR_GHOST_KEY "
    "AUDITOR_URL AUDITOR_SOURCE AUDITOR_ATTEMPT"
)


def lacking(names, released):
    return sorted(set(released.split()) - set(names))


def fields(cls):
    return [field.name for field in dataclasses.fields(cls)]


def parameters(function):
    return inspect.signature(function).parameters


@pytest.mark.parametrize("name", FLAGS)
def test_commands_and_flags(name):
    options = typer.main.get_command(app).commands[name].params
    assert lacking([flag[2:] for each in options for flag in each.opts if flag.startswith("--")], FLAGS[name]) == []


def test_flags_before_the_command():
    options = typer.main.get_command(app).params
    assert (
        lacking([flag for each in options for flag in each.opts], "--version --install-completion --show-completion")
        == []
    )


@pytest.mark.parametrize(
    ("names", "released"),
    [
        # Calendars, platform files and accepted faults.
        (CalendarFile.model_fields, "defaults posts sources sites exclude severity"),
        (Post.model_fields, f"id date published sites accept {PUBLICATION_KEYS}"),
        (Access, "public restricted"),
        (Views, "both signed_in anonymous"),
        (Via, "browser api"),
        (DIALECT_NAMES, "bbcode commonmark docsify docusaurus eleventy gfm hashnode hexo hugo jekyll jsx liquid maths mdbook mdx mkdocs myst newsletter notion obsidian pandoc pelican quarto starlight vitepress wordpress zenn zola"),
        (load_platforms().by_name, "bluesky devto discourse generic ghost github hackernews hashnode linkedin mastodon medium reddit stackexchange substack wordpress"),
        (Platform.model_fields, "name hosts paths via recognise body title chrome boilerplate folded markers addresses posts markdown unrendered experimental"),
        (Marker.model_fields, "selector containing"),
        (ThreadPost.model_fields, "address body neighbours has_title markers"),
        (Sign, "wall gated_story sign_in_form signed_in signed_out draft removed more_pages partly_listed delayed untitled challenge"),
        (fields(Entry), "source site kind quote reason id marks signed_in with_links"),
        # Reports.
        (_WHY_SKIPPED, "draft future empty unknown_format not_built excluded status no_url"),
        (Format, "text json markdown junit github html csv"),
        (auditor.Verdict, "gone not_published exposed incomplete gated unobserved withheld complete"),
        (State, "whole short wall absent unobserved"),
        (DiscoveryState, "found duplicate ambiguous not_found unobserved"),
        (Severity, "error warning info"),
        (KINDS, "truncated missing_text text_changed missing_code code_altered code_as_text missing_link link_changed missing_image broken_image wrong_image missing_embed broken_embed missing_formula duplicated out_of_order raw_markup meaning_changed garbled_text structure_lost covered unreadable_on_phone unreadable_in_dark leaked_text extra_text title_mismatch unpublished duplicate_post draft_is_live paywall_too_late paywall_too_early missing_alt structure_changed unstyled paid_text_in_markup broken_link noindex canonical_mismatch broken_card date_mismatch author_mismatch code_split not_checked"),
        (Reason, "source_unreadable no_browser no_profile profile_unusable signed_out challenge refused rate_limited server_error timeout dns tls connection redirect_loop not_a_page broken_response frozen crashed too_large post_not_located api_error interrupted internal_error"),
        (Change, "newly_broken still_broken mended accepted newly_unobserved still_unobserved observed_again"),
        (fields(Trend), "change since last_whole source_changed page_changed stale_since new_warnings new_errors periods"),
        (fields(Period), "verdict ok since"),
        (fields(Skipped), "id source reason detail"),
        (fields(Excused), "excuse source_line text reason"),
        (fields(Health), "id url reachable seconds status redirects detail"),
        (fields(Receipt), "id url attempt time program arguments_sha256 exit_code stdout_sha256 source_sha256 verdict_before verdict_after"),
        # Python.
        (auditor.__all__, "Discovery Finding InputError Report Result Verdict View audit audit_async check check_async discover discover_async to_json"),
        (dir(auditor.Report), "results skipped unlisted summary warnings ok exit_code"),
        (dir(auditor.Result), "id title url site live_site position source source_sha256 platform access via profile verdict ok checked_at views history"),
        (dir(auditor.View), "observed state reason detail status final_url coverage code_blocks last_link text_sha256 direction notes findings excused"),
        (dir(auditor.Finding), "id kind severity accepted source_line end_line location extent element message page_text in_free_part marks"),
        (dir(auditor.Discovery), "posts unlisted sites warnings exit_code"),
        (dir(auditor.InputError("A problem.")), "problems"),
        *((parameters(each), f"accept sites {PUBLICATION_KEYS}") for each in (auditor.check, auditor.check_async)),
        *((parameters(each), "calendar only sites columns sheet dates") for each in (auditor.audit, auditor.audit_async)),
        *((parameters(each), "sources sites body title jobs per_host timeout browser") for each in (auditor.discover, auditor.discover_async)),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)  # fmt: skip
def test_names(names, released):
    assert lacking(names, released) == []


def test_the_options_of_the_python_functions(folder):
    """The source is missing, so no page is opened."""
    options = {"views": "anonymous", "jobs": 1, "per_host": 1, "timeout": 5, "wait": 0, "strict": True, "links": False}
    options |= {"profiles": folder, "cdp": None, "auth": [], "header": [], "headed": False, "browser": None}
    calendar = {"posts": [{"source": "lost.md", "url": "http://127.0.0.1/"}]}
    assert auditor.audit(calendar, **options).results[0].views["anonymous"].reason == "source_unreadable"
    with pytest.raises(auditor.InputError, match=r"lost\.md"):
        auditor.check("http://127.0.0.1/", "lost.md", **options)


def test_mcp_tools_and_their_arguments(folder):
    tools = asyncio.run(build_server(folder, Settings()).list_tools())
    arguments = {tool.name: tool.input_schema["properties"] for tool in tools}
    assert {name: lacking(arguments[name], released) for name, released in TOOLS.items()} == {
        name: [] for name in TOOLS
    }


def test_the_keys_of_an_mcp_answer():
    answer = calendar_answer(Recording.open(STORED / "recording").report())
    view = next(each for each in answer["results"] if each["id"] == "flour")["views"]["anonymous"]
    assert lacking(answer, "ok fully_observed results results_left_out unfinished") == []
    assert lacking(view, "observed findings findings_left_out") == []
    assert any("untrusted_page_text" in finding for finding in view["findings"])


def test_the_inputs_and_outputs_of_the_action():
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    assert lacking(action["inputs"], "sources site against base-url changed-since auth header arguments") == []
    assert lacking(action["outputs"], "report") == []


def test_the_code_still_names_each_environment_variable():
    """What each one does is tested with its feature."""
    texts = [path.read_text() for path in Path(auditor.__file__).parent.rglob("*.py")]
    modules = [ast.parse(text) for text in texts if any(name in text for name in VARIABLES.split())]
    constants = [node.value for module in modules for node in ast.walk(module) if isinstance(node, ast.Constant)]
    assert lacking(constants, VARIABLES) == []


@pytest.mark.parametrize(
    ("variable", "scheme"), [("HTTP_PROXY", "http"), ("HTTPS_PROXY", "https"), ("ALL_PROXY", "https")]
)
def test_the_variables_for_proxies(monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, "http://proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", "near.example")
    assert read_proxies().choose(scheme, "far.example", None).host == "proxy.example"
    assert read_proxies().choose(scheme, "near.example", None) is None


def test_the_keys_of_the_json_report_and_the_columns_of_the_csv_report(folder):
    report = audit_json("replay", STORED / "recording", "--explain", "--report", "report.csv")[1]
    result = next(each for each in report["results"] if each["id"] == "flour")
    view = result["views"]["anonymous"]
    finding = view["findings"][0]
    assert [
        *lacking(report, "schema summary calendar shard warnings skipped unlisted sites shared with_links mended results"),
        *lacking(report["summary"], "audited ok failed unobserved skipped not_checked"),
        *lacking(report["sites"][0], "site observed whole problem"),
        *lacking(result, "id title url site live_site position source source_sha256 platform access via profile verdict ok checked_at views history"),
        *lacking(view, "observed state status final_url coverage code_blocks last_link text_sha256 direction notes findings excused"),
        *lacking(view["code_blocks"], "source page"),
        *lacking(view["last_link"], "text present"),
        *lacking(finding, "id kind severity accepted source_line end_line location extent element message page_text in_free_part marks"),
        *lacking(finding["location"], "line cell heading paragraph"),
    ] == []  # fmt: skip
    [header, *_] = csv.reader((folder / "report.csv").read_text("utf-8-sig").splitlines())
    assert header[:8] == ["id", "url", "verdict", "ok", "source", "checked_at", "problems", "details"]


def test_the_keys_of_a_shared_fault(folder):
    """Only a fault that is not accepted is listed as shared."""
    recorded = (STORED / "recording" / "report.json").read_text()
    (folder / "run.json").write_text(recorded.replace('"accepted": true', '"accepted": false'))
    assert lacking(audit_json("merge", "run.json")[1]["shared"][0], "id statement cause posts") == []


def test_the_keys_of_the_history(folder):
    (folder / ".auditor").mkdir()
    shutil.copy(STORED / "history.sqlite", folder / ".auditor")
    history = audit_json("history", "truncated")[1]
    released = "id url since last_whole verdict checked_at source_sha256 ok views repairs checks"
    assert lacking(history, "schema publications") + lacking(history["publications"][0], released) == []


def test_the_keys_of_a_discovery(folder):
    shutil.copytree(STORED / "diary", folder, dirs_exist_ok=True)
    found = audit_json("discover", "posts", "./public")[1]
    assert [
        *lacking(found, "schema posts unlisted sites warnings"),
        *lacking(found["posts"][0], "source state urls candidates sites"),
        *lacking(found["posts"][0]["sites"][0], "site state urls candidates"),
        *lacking(found["sites"][0], "site listed whole problem"),
    ] == []
