"""Newsletters and saved pages, as people save them."""

import base64
import socket
from email.message import EmailMessage
from urllib.parse import quote

import pytest

import auditor
from auditor.fetch.pseudonyms import Pseudonyms
from auditor.inputs.saved_copy import read_saved_copy
from auditor.model.snapshot import SavedAs
from tests.mcp.test_mcp import call
from tests.real.publishing import PICTURE
from tests.support.command import audit_json, kinds
from tests.support.comparing import found
from tests.support.posts import render
from tests.support.site import Reply, redirect

OPENING = "The café by the weir opens again on Monday, and its owner has “big plans” for the terrace."
CLOSING = "Whatever the weather does, the harbour office can tell you more on the day itself."
LINKS = "See [the fares](https://ferry.example/fares) or [the piers](https://piers.example/list?page=2) first."
READER, TOKEN = "jo.reader@mailbox.example", "f3a9c1d27be04455"
FOOTER = f"<p>You are getting this letter at {READER} because you once asked us for it.</p>"


def letter(html=None, text=None, **options):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "Tides <news@ferry.example>", READER, "Café news"
    if text:
        message.set_content(text, **options)
    if html:
        (message.add_alternative if text else message.set_content)(html, subtype="html", **options)
    return message


def forwarded(*messages, as_file=False):
    outer = letter("<p>Have a look at this.</p>")
    for each in messages:
        details = {"maintype": "application", "subtype": "octet-stream", "filename": "news.eml"} if as_file else {}
        outer.add_attachment(bytes(each) if as_file else each, **details)
    return outer


HTML = f"<p>{OPENING}</p>"
SAVED = {
    "quoted-printable": bytes(letter(HTML, "Other words", cte="quoted-printable")),
    "base64": bytes(letter(HTML, cte="base64")),
    "8bit": bytes(letter(HTML, cte="8bit")),
    "utf-16": bytes(letter(HTML, charset="utf-16", cte="base64")),
    "mislabelled": bytes(letter(HTML, charset="cp1252", cte="base64")).replace(b"cp1252", b"iso-8859-1"),
    "from a mailbox": b"\xef\xbb\xbfFrom news Sat Jan 2\r\n" + bytes(letter(HTML)).replace(b"\n", b"\r\n"),
    "forwarded": bytes(forwarded(letter(HTML, cte="8bit"))),
    "forwarded as a file": bytes(forwarded(letter(HTML), as_file=True)),
    "flowed": bytes(letter(text=OPENING.replace("again ", "again \n"), params={"format": "flowed"}, cte="base64")),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_message_is_read_however_it_was_saved(name, folder):
    (path := folder / "news.eml").write_bytes(SAVED[name])
    copy = read_saved_copy(path)
    assert (OPENING in copy.html, copy.subject) == (True, "Café news")


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("news.eml", b"", "is empty"),
        ("news.eml", HTML.encode(), "not a mail message"),
        ("news.eml", b"Content-Type: application/pkcs7-mime\n\nabc", "neither HTML nor text"),
        ("news.eml", b"Content-Type: text/html; charset=runes\n\nabc", "'runes', is unknown"),
        ("news.eml", bytes(forwarded(letter(HTML), letter(HTML))), "2 messages attached"),
        ("news.msg", b"\xd0\xcf", "Outlook"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_newsletter_is_refused(name, data, said, folder):
    (folder / name).write_bytes(data)
    with pytest.raises(auditor.InputError, match=f"{name}: .*{said}"):
        auditor.check(name, body=OPENING)


def shown(*addresses, saved_as=SavedAs.MESSAGE, after=""):
    pseudonyms = Pseudonyms(LINKS)
    fares, piers = (pseudonyms.hide(pseudonyms.unwrapped(each)) for each in addresses)
    html = render(f"{OPENING}\n\nSee [the fares]({fares}) or [the piers]({piers}) first.\n\n{CLOSING}") + after
    assert TOKEN not in html
    options = {"snapshot": {"saved_as": saved_as}, "severities": ("error", "warning", "info")}
    return [kind for kind, _ in found(f"{OPENING}\n\n{LINKS}\n\n{CLOSING}", html, **options)]


FARES, PIERS = "https://ferry.example/fares", "https://piers.example/list?page=2"


@pytest.mark.parametrize(
    ("fares", "piers", "expected"),
    [
        (f"{FARES}?subscriber={TOKEN}&kind=post", f"{PIERS}&e={quote(READER)}", []),
        (f"https://c.example/{TOKEN}/{base64.urlsafe_b64encode(FARES.encode()).decode()}", PIERS, []),
        (f"https://c.example/L0/{quote(FARES, safe='')}/1/{TOKEN}", f"https://c.example/?u={quote(PIERS)}", []),
        (f"https://c.example/r/1?m={TOKEN}", f"https://c.example/r/2?m={TOKEN}", ["not_checked"] * 2),
        (f"https://c.example/{TOKEN}?u={quote(FARES)}-old", PIERS, ["link_changed"]),
        (f"https://docs.example/d/{TOKEN}", PIERS, ["link_changed"]),
        (f"{FARES}-old?utm_source={TOKEN}", PIERS.replace("2", "3"), ["link_changed"] * 2),
    ],
)
def test_a_click_counter_is_no_fault_and_a_changed_link_is(fares, piers, expected):
    assert shown(fares, piers) == expected


def test_only_a_newsletter_may_add_a_footer_and_only_at_its_end():
    added = "<p>Last winter the crew was paid nothing for two whole months.</p>"
    assert shown(FARES, PIERS, after=added) == ["not_checked"]
    assert shown(FARES, PIERS, after=added, saved_as=SavedAs.PAGE) == ["extra_text"]
    html = render(OPENING) + added + render(CLOSING)
    assert found(f"{OPENING}\n\n{CLOSING}", html, snapshot={"saved_as": SavedAs.MESSAGE}) == [("extra_text", 1)]


def test_nobody_is_asked_for_anything_without_links_and_no_report_names_the_subscriber(site, folder):
    picture = site.serve("/wheel.png", Reply(PICTURE.read_bytes(), headers={"Content-Type": "image/png"}))
    fares, piers = site.serve("/fares", "Fares"), site.serve("/piers", "Piers")
    site.serve(f"/c/1/{TOKEN}", redirect(f"{fares}?member={TOKEN}"))
    site.serve(f"/c/2/{TOKEN}", redirect(site.serve("/elsewhere", "Other") + f"?member={TOKEN}"))
    source = f"{OPENING}\n\nSee [the fares]({fares}) or [the piers]({piers}).\n\n![A wheel]({picture})\n\n"
    source += f"{CLOSING}\n\n![A map](map.png)\n\nThe last boat leaves when the lamps are lit."
    (folder / "post.md").write_text(source)
    body = render(source).replace(fares, f"{site.base}/c/1/{TOKEN}").replace(piers, f"{site.base}/c/2/{TOKEN}")
    with socket.create_server(("127.0.0.1", 0)) as listener:  # It sees even a connection that carries no request.
        there = f"http://127.0.0.1:{listener.getsockname()[1]}"
        message = letter(
            f'<head><meta http-equiv="refresh" content="0;url={there}/r"><link rel="preconnect" href="{there}">'
            f'<link rel="alternate" type="application/rss+xml" href="{site.base}/feed">'
            f'<link rel="stylesheet" href="{there}/s"><link rel="prefetch" href="{there}/p">'
            f"<style>@import '{there}/i'; @font-face {{ font-family: a; src: url({there}/f) }} p {{ font-family: a }}"
            f"</style></head><body onload='document.body.remove()'><script>document.body.remove()</script>"
            f'<script src="{there}/j"></script><iframe src="{there}/frame"></iframe><object data="{there}/o"></object>'
            f'<video src="{there}/v" autoplay></video>{body.replace("map.png", "cid:map@ferry.example")}{FOOTER}'
            f'<p><a href="{site.base}/unsubscribe/{TOKEN}?e={READER}">Leave</a></p>'
            f'<img src="{site.base}/open/{TOKEN}.gif" width="1" height="1"><!--{"padding " * 13_000}-->'
        )
        message.add_related(PICTURE.read_bytes(), "image", "png", cid="<map@ferry.example>")
        (folder / "news.eml").write_bytes(bytes(message))
        keeping = ("--explain", "--report", "report.html", "--record", "recording")

        def check(*flags):
            code, report = audit_json("check", "news.eml", "post.md", *keeping, *flags)
            written = [path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".eml"]
            for secret in (TOKEN, "jo.reader"):
                assert not any(secret.encode() in each for each in (*written, str(report).encode()))
            return code, [each["kind"] for each in report["results"][0]["views"]["anonymous"]["findings"]]

        assert check() == (0, ["clipped_by_gmail", *["not_checked"] * 4])
        assert site.requests == []
        assert audit_json("replay", "recording")[0] == 0
        assert check("--links") == (1, ["clipped_by_gmail", "link_changed", "not_checked"])
        assert site.hits("/wheel.png")
        assert not [each for each in site.requests if "unsubscribe" in each.path]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_plain_text_is_judged_by_its_words_and_addresses(folder):
    source = f"{OPENING}\n\n## Fares\n\n{LINKS} Or [ask us](/ask).\n\n![A map](map.png)\n\n{CLOSING}"
    links = f"See the fares [https://c.example/r/{TOKEN}] or the piers\n(https://c.example/?u={quote(PIERS)}) first."
    (folder / "news.eml").write_bytes(bytes(letter(text=f"{OPENING}\n\nFARES\n\n{links} Or ask us.\n")))
    assert kinds(auditor.check("news.eml", body=source).views["anonymous"]) == ["missing_link", "truncated"]


def test_a_saved_page_is_shown_with_the_styles_that_were_saved_with_it(folder):
    (folder / "post_files").mkdir()
    (folder / "post_files/site.css").write_text(".more { display: none }")
    head = '<meta charset="windows-1252"><link href="post_files/site.css" rel="stylesheet"><script src="a.js"></script>'
    (folder / "post.html").write_text(f'{head}{HTML}<p class="more">{CLOSING}</p>', "cp1252")
    result = auditor.check(folder / "post.html", body=f"{OPENING}\n\n{CLOSING}")
    assert (result.verdict, kinds(result.views["anonymous"])) == ("incomplete", ["truncated"])


def test_the_mcp_server_reads_a_message_only_within_its_folder(folder):
    (root := folder / "blog").mkdir()
    for path in (root / "news.eml", folder / "other.eml"):
        path.write_bytes(bytes(letter(HTML)))
    (root / "link.eml").symlink_to(folder / "other.eml")
    calls = (("check_publication", {"url": name, "body": OPENING}) for name in ("news.eml", "../other.eml", "link.eml"))
    inside, *outside = call(root, *calls)[1]
    assert inside.structured_content["verdict"] == "complete"
    assert all("outside the folder" in each.content[0].text for each in outside)
