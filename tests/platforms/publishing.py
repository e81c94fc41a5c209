from pathlib import Path

import auditor
from tests.support.command import kinds

RICH = Path(__file__).with_name("rich_post.md").read_text("utf-8")
PICTURE = Path(__file__).with_name("wheel.png")
TITLE = 'The mill\'s "second" life -- part 1'


def rich_post(picture):
    """A post in the Markdown that every platform knows, with its picture at this address."""
    return RICH.replace("https://example.org/wheel.png", picture)


def between(middle):
    return f"An opening paragraph that comes through unharmed.\n\n{middle}\n\nA closing paragraph that does so too.\n"


def outcome(url, body, **options):
    """The verdict, and the kind of every finding in the stranger's view."""
    result = auditor.check(url, body=body, **options)
    return result.verdict, kinds(result.views["anonymous"], ("error", "warning", "info"))
