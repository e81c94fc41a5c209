import pytest

from auditor.auditing.redaction import Redactor
from auditor.fetch.credentials import read_credentials
from auditor.fetch.secrets import Secrets
from auditor.model.evidence import Evidence, Screenshot
from tests.support.command import auditor, write_calendar
from tests.support.posts import HEAD, TAIL, page

TOKEN = "k9/Qz7+Lm2Xw4Tt8"


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        (f"Hello {TOKEN}.", "Hello REDACTED."),
        ("?next=k9%2FQz7%2BLm2Xw4Tt8", "?next=REDACTED"),
        (f"cut short: {TOKEN[:8]}…", "cut short: REDACTED…"),
        (f"too little: {TOKEN[:7]}…", f"too little: {TOKEN[:7]}…"),
        ("The old mill, in dark mode", "The old mill, in dark mode"),
    ],
)
def test_a_secret_is_removed_in_every_spelling_and_what_the_user_wrote_stays(text, redacted):
    assert Redactor(Secrets([TOKEN, "The%20old%20mill", "dark"]), lambda: "The old mill").redact(text) == redacted


@pytest.mark.parametrize(("word", "is_kept"), [(f"({TOKEN})", False), ("millstones", True)])
def test_a_screenshot_that_shows_a_secret_learnt_since_is_left_out(word, is_kept):
    evidence = Evidence((), Screenshot(b"jpeg", True, legible_words=frozenset([word])))
    assert bool(Redactor(Secrets([TOKEN]), str).redact(evidence).screenshot) is is_kept


@pytest.mark.parametrize(
    ("option", "value", "text", "redacted"),
    [
        ("auth", "me:hunter2", "Welcome, me (hunter2)", "Welcome, me (REDACTED)"),
        ("auth", "me:hunter2", "pw_hunter2x", "pw_REDACTEDx"),
        ("auth", "me:a b&c", "?pw=a+b%26c and a b&amp;c", "?pw=REDACTED and REDACTED"),
        ("auth", "me:4711", "PIN 4711, order 147110", "PIN REDACTED, order 147110"),
        ("auth", "me:mill", "The old mill", "The old mill"),
        ("header", "Authorization: Bearer t0k3n", "token t0k3n", "token REDACTED"),
        ("header", "Cookie: a=s3cr3t; b=k3y5", "s3cr3t, k3y5", "REDACTED, REDACTED"),
        ("header", "X-Set-Cookie: true", "It is true", "It is true"),
    ],
)
def test_a_short_password_is_removed_too(option, value, text, redacted):
    [credential] = read_credentials(**{option: [f"https://example.org={value}"]})
    secrets = Secrets()
    secrets.add_passwords(credential.secrets)
    assert Redactor(secrets, lambda: "The old mill").redact(text) == redacted


def test_a_short_password_that_the_page_echoes_reaches_no_report_or_recording(site, folder):
    write_calendar(folder, {"post": site.serve("/post", page(f"{HEAD}<p>Your password is hunter2 today.</p>{TAIL}"))})
    done = auditor("audit", "--auth", f"{site.base}=me:hunter2", "--record", "kept", "--format", "json")
    assert "Your password is REDACTED" in done.stdout
    assert not any(b"hunter2" in path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    "words",
    [
        "audit --header https://example.org=Authorization:Bearer hunter2",
        "audit . --header=https://example.org=X-Key: hunter2 --anon",
        "audit --header https://example.org=X-Key: --hunter2",
        "audit --header https://example.org=X-Key:one https://example.net=X-Key:hunter2",
        "check https://example.org . --auth https://example.org me:hunter2",
    ],
)
def test_the_rest_of_an_unquoted_secret_is_not_echoed(words):
    done = auditor(*words.split())
    assert (done.returncode, "in quotes" in done.stderr, "hunter2" in done.stderr + done.stdout) == (2, True, False)
