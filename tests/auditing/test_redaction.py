import pytest

from auditor.auditing.redaction import Redactor
from auditor.fetch.secrets import Secrets
from auditor.model.evidence import Evidence, Screenshot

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
