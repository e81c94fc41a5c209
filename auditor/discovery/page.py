"""What discovery keeps of a page: enough to pair it and to follow its links, and none of its prose."""

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from lxml import etree

from auditor.discovery.fingerprints import Fingerprints, fingerprints_of, name_key
from auditor.listing.page_kinds import resolve
from auditor.markup import elements
from auditor.model.document import Role
from auditor.urls import host_key, page_key

_TITLE_SEPARATOR = re.compile(r"\s[-–—|·•»«/~]+\s|\s?::\s?|｜")
_REFRESH = re.compile(r"\s*0*[0-5]\s*[;,]\s*url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_LOADS_MORE = re.compile(r"(?:load|show|view|see) (?:more|older)\b.*|(?:more|older) (?:posts|articles|stories)")
# Where a page omits <body>, lxml leaves elements such as <main> in the head. What belongs there has no text to read.
_UNREAD = (*(elements.UNREAD - {"head"}), "script", "svg", "math")
_END_TAG = re.compile(r"</html\s*>", re.IGNORECASE)  # A browser reads on after it, and lxml does not.
_SOURCE_SUFFIXES = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".rst", ".adoc", ".ipynb")
_HEADINGS = ("h1", "h2", "h3", "h4")
_Element = Any  # lxml's.


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    url: str
    fingerprints: Fingerprints
    titles: frozenset[str] = frozenset()  # Each name that the page gives itself, as `name_key` has it.
    language: str = ""
    canonical: str | None = None
    forwards_to: str | None = None  # A static site redirects with a page that refreshes at once.
    links: tuple[str, ...] = ()  # Those to its own host.
    link_titles: frozenset[str] = frozenset()  # The texts of the links in its content, as `name_key` has them.
    headlines: frozenset[str] = frozenset()  # The `page_key` of each page that one of its headings links to.
    source_links: frozenset[str] = frozenset()  # The paths of its links to source files, as in "Edit this page".
    is_article: bool = False  # It says that it is one, and when it was published.
    has_scripts: bool = False
    loads_more: bool = False  # It has a button for further posts, which discovery never presses.
    asks_password: bool = False
    is_rendered: bool = False

    @property
    def key(self) -> str:
        return page_key(self.url)


def parse_markup(html: str) -> _Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_END_TAG.sub("", html).encode(errors="replace") or b" ", parser)
    return etree.Element("html") if root is None else root


def read_page(url: str, html: str, title: str = "") -> Page:
    """Reduces markup to a `Page`. `title` is the post's, if a listing gave its text and the markup has none."""
    root = parse_markup(html)
    base = resolve(url, _first(root, "//base/@href")) or url
    canonical = _first(root, "//link[@rel='canonical']/@href")
    refresh = _REFRESH.match(_first(root, "//meta[translate(@http-equiv, 'REFSH', 'refsh')='refresh']/@content"))
    titles = {title, _first(root, "//meta[@property='og:title']/@content")}
    titles.update(title_readings(_first(root, "//title/text()")))
    is_article = bool(root.xpath("//meta[@property='article:published_time'] | //*[@itemprop='datePublished']"))
    has_scripts = bool(root.xpath("//script[not(contains(@type, 'json'))]"))
    loads_more = any(_LOADS_MORE.fullmatch(name_key(_text(button))) for button in root.iter("button"))
    asks_password = bool(root.xpath("//input[@type='password']"))
    targets = _targets(root, base, url)
    files = (unquote(re.split("[?#]", href)[0]) for href in root.xpath("//a/@href"))
    source_links = frozenset(file for file in files if file.lower().endswith(_SOURCE_SUFFIXES))

    _keep_content(root)
    links = [(link, targets[link.get("href")]) for link in root.iter("a") if link.get("href") in targets]
    headlines = {heading: page_key(target) for link, target in links for heading in _headings_of(link)}
    titles |= {_text(heading) for heading in _title_headings(root, headlines)}
    return Page(
        url=url,
        fingerprints=fingerprints_of(_text(root)),
        titles=frozenset(filter(None, map(name_key, titles))),
        language=root.get("lang", "").lower(),
        canonical=resolve(base, canonical) if canonical else None,
        forwards_to=resolve(base, refresh[1]) if refresh else None,
        links=tuple(dict.fromkeys(targets.values())),
        link_titles=frozenset(name_key(_text(each)) for each in (*headlines, *(link for link, _ in links))),
        headlines=frozenset(headlines.values()),
        source_links=source_links,
        is_article=is_article or len(root.xpath("//article[.//time]")) == 1,
        has_scripts=has_scripts,
        loads_more=loads_more,
        asks_password=asks_password,
    )


def _first(root: _Element, path: str) -> str:
    return str(next(iter(root.xpath(path)), ""))


def _text(element: _Element) -> str:
    return " ".join(element.itertext())


def title_readings(title: str) -> list[str]:
    """Lists the ways to split a <title> into the post's name and the site's, as either may hold a separator."""
    cuts = list(_TITLE_SEPARATOR.finditer(title[:500]))
    return [title, *(title[: cut.start()] for cut in cuts), *(title[cut.end() :] for cut in cuts)]


def _targets(root: _Element, base: str, url: str) -> dict[str, str]:
    """Maps each link to another page of the same host, as it is written, to its address."""
    host, own = host_key(url), page_key(url)
    written = dict.fromkeys(map(str, root.xpath("//a/@href | //link[@rel='next' or @rel='prev']/@href")))
    resolved = ((href, resolve(base, href)) for href in written if not href.startswith("#"))
    return {
        href: target for href, target in resolved if target and page_key(target) != own and host_key(target) == host
    }


def _keep_content(root: _Element) -> None:
    """Drops what is not shown, and menus, comments and related posts, which quote other posts."""
    etree.strip_elements(root, *_UNREAD, with_tail=False)
    for element in list(root.iter("nav", "aside", "section", "div", "ol", "ul")):
        is_surroundings = Role.SURROUNDINGS in elements.role_of(element.tag, element.attrib)
        # Some themes put a class such as "toc" on a wrapper of the whole page.
        if is_surroundings and next(element.iter("h1", "main"), None) is None:
            element.clear(keep_tail=True)


def _headings_of(link: _Element) -> list[_Element]:
    """Returns the headings that a link wraps, or that consist of it."""
    around = [heading for heading in link.iterancestors(*_HEADINGS) if _text(heading).strip() == _text(link).strip()]
    return [*around, *link.iter(*_HEADINGS)]


def _title_headings(root: _Element, headlines: Container[_Element]) -> list[_Element]:
    """Finds the post's heading. A theme with no <h1>, or only a linked one, gives the post the first <h2>."""
    return [heading for heading in root.iter("h1") if heading not in headlines] or [
        heading for heading in root.xpath("(//h2)[1]") if heading not in headlines
    ]
