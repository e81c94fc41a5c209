"""What the reader of feeds takes from each format."""

import json
from datetime import UTC, datetime

import httpx
import pytest

from auditor.fetch.http import Reply
from auditor.listing.feed_formats import fault_in, read_feed

URL = "https://example.org/feed"
MAY = datetime(2024, 5, 1, tzinfo=UTC)


def reply(text):
    return Reply(httpx.Response(200, request=httpx.Request("GET", URL)), text.encode())


def item_of(text):
    [item] = read_feed(reply(text)).items
    return item


def rss(fields):
    spaces = 'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:media="http://search.yahoo.com/mrss/"'
    return f"<rss {spaces}><channel><item><link>/a/</link>{fields}</item></channel></rss>"


def atom(fields):
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/a/"/>{fields}</entry></feed>'


def json_feed(**fields):
    return json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": [{"url": "/a/", **fields}]})


@pytest.mark.parametrize(
    ("feed", "html", "is_summary"),
    [
        (rss("<description>Short</description><content:encoded>&lt;p>All</content:encoded>"), "<p>All", False),
        (rss("<media:content>Film</media:content><description>Short</description>"), "Short", True),
        (rss("<content:encoded/>"), "", False),
        (atom('<content type="html">&lt;p>All</content>'), "<p>All", False),
        (atom("<content>1 &lt; 2\n\nSo</content>"), "<p>1 &lt; 2</p><p>So</p>", False),
        (atom('<content type="xhtml"><p xmlns="">A<br/>B</p></content>'), '<p xmlns="">A<br>B</p>', False),
        (atom('<content src="/a/"/><summary type="html">Short</summary>'), "Short", True),
        (json_feed(content_html="<p>All", summary="Short"), "<p>All", False),
        (json_feed(content_text="1 < 2"), "<p>1 &lt; 2</p>", False),
        (json_feed(summary="Short"), "Short", True),
    ],
)
def test_an_item_has_its_whole_text_or_its_summary(feed, html, is_summary):
    item = item_of(feed)
    assert (item.url, item.html, item.is_summary) == ("https://example.org/a/", html, is_summary)
    assert fault_in(reply(feed)) is None


@pytest.mark.parametrize(
    "feed",
    [
        rss("<guid>7</guid><pubDate>Wed, 01 May 2024 00:00:00 GMT</pubDate>"),
        atom("<id>7</id><published>2024-05-01T02:00:00+02:00</published>"),
        json_feed(id=7, date_published="2024-05-01"),
    ],
)
def test_an_item_has_its_id_and_its_date(feed):
    assert (item_of(feed).id, item_of(feed).published) == ("7", MAY)


@pytest.mark.parametrize("date", ["", "soon", "Mon, 01 Jan 0001 00:00:00 +0000"])
def test_a_date_that_says_nothing_is_none(date):
    assert item_of(rss(f"<pubDate>{date}</pubDate>")).published is None


def test_relative_addresses_start_from_the_base_that_the_feed_names():
    assert item_of(atom('<content xml:base="/a/">All</content>')).base == "https://example.org/a/"
    assert item_of(atom("<content>All</content>")).base == URL


@pytest.mark.parametrize(
    "feed",
    [
        rss("<title>A\x1b</title>"),
        rss("<title>A&nbsp;B</title>"),
        rss("")[:-9],
        '\n<?xml version="1.0"?><rss/>',
        "",
        json_feed()[:-1],
    ],
)
def test_a_feed_that_is_not_well_formed_says_where(feed):
    assert ", at line " in fault_in(reply(feed))
