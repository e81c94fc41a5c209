"""A picture to serve, and a post with one part that a test varies."""

import struct
import zlib

from tests.support.posts import page
from tests.support.site import Reply

BEFORE = "The sluice gate had swollen so badly that three of us could not lift it."
AFTER = "By September the wheel was turning again on every tide."


def picture(width=320, height=160, **reply):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress((b"\0" + b"\x80" * width) * height))
    return Reply(
        b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b""), 200, {"Content-Type": "image/png"}, **reply
    )


def post_with(site, name, written, shown, *, headers=None, **parts):
    """Serves a page, and returns its calendar entry. The varied part is at line 3 of the source."""
    html = page(f"<p>{BEFORE}</p>{shown}<p>{AFTER}</p>", **parts)
    url = site.serve(f"/posts/{name}", Reply(html, headers=headers or {}))
    return {"url": url, "body": f"{BEFORE}\n\n{written}\n\n{AFTER}"}


def findings_of(result):
    """Each finding of the stranger's view as "kind: message"."""
    view = result.views["anonymous"]
    assert view.observed, view.detail
    return [f"{finding.kind}: {finding.message}" for finding in view.findings]


def assert_only(result, kind, words=""):
    """The result has one finding, of this kind and with these words, or none if `kind` is None."""
    findings = findings_of(result)
    assert [finding.partition(":")[0] for finding in findings] == ([kind] if kind else []), findings
    assert all(words in finding for finding in findings), findings
