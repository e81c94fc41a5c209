"""What programs and stored files rely on. A name may be added here, and none may go."""

import dataclasses

import pytest
import typer.main

import auditor
from auditor.calendar.format import CalendarFile, Post
from auditor.checks.engine.registry import KINDS
from auditor.cli.main import app
from auditor.commands.health import Health
from auditor.model.findings import Severity
from auditor.model.receipt import Receipt
from auditor.model.results import Change, State, Trend
from auditor.model.snapshot import Reason, Sign
from auditor.platforms.definition import Platform, ThreadPost
from auditor.platforms.registry import load_platforms
from tests.support.command import audit_json, write_calendar
from tests.support.posts import HEAD, page

LOOKING = "anon signed-in jobs per-host timeout wait strict profiles cdp headed browser"
OUTPUT = "format report quiet"
CHECK = f"platform profile access selector via accept {LOOKING} {OUTPUT} no-history notify"
FLAGS = {
    "audit": f"only since changed-since shard {LOOKING} {OUTPUT} no-history notify",
    "check": CHECK,
    "repair": f"attempts command-timeout {CHECK}",
    "login": "profiles cdp browser",
    "history": "calendar format",
    "health": "only format jobs per-host timeout",
    "init": "",
    "doctor": "profiles browser",
    "schema": "",
    "merge": OUTPUT,
    "mcp": "timeout profiles browser",
}


def fields(cls):
    return [field.name for field in dataclasses.fields(cls)]


def test_commands_and_flags():
    commands = typer.main.get_command(app).commands
    flags = {
        name: [flag for each in commands[name].params for flag in each.opts if flag.startswith("--")]
        for name in commands
    }
    released = {(name, f"--{flag}") for name, names in FLAGS.items() for flag in names.split()}
    assert FLAGS.keys() <= flags.keys()
    assert released - {(name, flag) for name in flags for flag in flags[name]} == set()


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (auditor.__all__, "Finding InputError Report Result Verdict View audit audit_async check check_async"),
        (CalendarFile.model_fields, "defaults posts"),
        (Post.model_fields, "url source body title profile access views platform selector via accept id date published"),
        (load_platforms().by_name, "devto discourse generic ghost github hackernews hashnode linkedin medium reddit stackexchange substack wordpress"),
        (Platform.model_fields, "name hosts recognise body title chrome boilerplate folded markers addresses posts markdown unrendered experimental"),
        (ThreadPost.model_fields, "address body neighbours has_title markers"),
        (Sign, "wall gated_story sign_in_form signed_in signed_out draft removed more_pages untitled challenge"),
        (auditor.Verdict, "gone exposed incomplete gated unobserved withheld complete"),
        (State, "whole short wall absent unobserved"),
        (Severity, "error warning info"),
        (KINDS, "truncated missing_text missing_code code_altered missing_link missing_image duplicated raw_markup title_mismatch unpublished text_changed link_changed code_as_text code_split not_checked"),
        (Reason, "source_unreadable no_browser no_profile profile_unusable signed_out challenge refused rate_limited server_error timeout dns tls connection redirect_loop not_a_page broken_response frozen crashed too_large post_not_located api_error interrupted internal_error"),
        (Change, "newly_broken still_broken mended newly_unobserved still_unobserved observed_again"),
        (fields(Trend), "change since last_whole source_changed page_changed"),
        (fields(Health), "id url reachable seconds status redirects detail"),
        (fields(Receipt), "id url attempt time program arguments_sha256 exit_code stdout_sha256 source_sha256 verdict_before verdict_after"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)  # fmt: skip
def test_names(names, expected):
    assert set(expected.split()) - set(names) == set()


def test_json_fields(site, folder):
    write_calendar(folder, {"mill": site.serve("/post", page(HEAD))})
    report, history = audit_json("audit")[1], audit_json("history", "mill")[1]
    [result] = report["results"]
    view = result["views"]["anonymous"]
    [finding] = view["findings"]
    objects = (report, result, view, finding, history, history["publications"][0])
    released = [
        "schema summary calendar shard warnings skipped results",
        "id url position source source_sha256 platform access via profile verdict ok checked_at views history",
        "observed state status final_url coverage code_blocks last_link text_sha256 notes findings",
        "id kind severity accepted source_line end_line extent message page_text",
        "schema publications",
        "id url since last_whole verdict checked_at source_sha256 ok views repairs checks",
    ]
    assert [
        name for each, names in zip(objects, released, strict=True) for name in names.split() if name not in each
    ] == []
