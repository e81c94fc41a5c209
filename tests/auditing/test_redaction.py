import pytest

from auditor.auditing.redaction import Redactor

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
    assert Redactor([TOKEN, "The%20old%20mill", "dark"], known_text="The old mill").redact(text) == redacted
