"""Finds and reads the further pages of a post, and joins them into one snapshot."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from urllib.parse import parse_qsl, unquote, urldefrag, urlsplit

from auditor.auditing.reading.comparer import Comparer
from auditor.auditing.reading.load_failures import Conclusion
from auditor.auditing.verdict import assess
from auditor.checks.engine.comparison import Comparison
from auditor.model.document import Block, Role
from auditor.model.observations import Appearance
from auditor.model.results import State
from auditor.model.snapshot import FetchError, Part, Reason, Sign

MAX_PAGES = 100
_IMAGES_PER_PAGE = 10_000_000  # More than a page can have elements.
_PHRASE_WORDS = 4  # Any page shares fewer words than this with the post by chance.
_PAGE_BREAK = re.compile(r"<!--\s*(?:nextpage|pagebreak)\s*-->", re.IGNORECASE)
_NO_LINK = "The source has a page break, but the page has no link to a next page, so a reader cannot get there."

_PAGE_PARAMETERS = ("page", "p", "pg", "paged", "pagina", "seite", "pageno", "page_no", "pagenumber")
_NUMBER = re.compile(r"(?:0,)?(\d{1,4})")  # Drupal writes "0,1".


def lacks_text(comparison: Comparison) -> bool:
    return any(each.finding.kind.withholds_text for each in comparison.awaited)


class PageFollower:
    """Reads a post's further pages, each against the whole source, so that its body is found as usual."""

    def __init__(self, read: Callable[[str], Awaitable[Conclusion]], comparer: Comparer, *, is_stranger: bool) -> None:
        self._read, self._comparer, self._is_stranger = read, comparer, is_stranger
        self._pages: list[Comparison] = []
        self._notes: list[str] = []
        self._met_a_wall = False

    async def follow(self, first: Conclusion, part_urls: Sequence[str], source_text: str) -> Conclusion:
        """Returns the conclusion of all pages, or `first` if it is alone. Raises `FetchError` for an unread page."""
        comparison = first.comparison
        if not lacks_text(comparison) or self._state_of(comparison) is not State.SHORT:
            return first
        self._pages, self._notes = [comparison], list(first.notes)
        for number, url in enumerate(part_urls, 2):
            if page := await self._read_next(url, f"Part {number}"):
                self._pages.append(page.comparison)
        is_browsed = not comparison.post.snapshot.is_from_api
        if is_browsed and not part_urls and not await self._follow_links(first) and _PAGE_BREAK.search(source_text):
            self._notes.append(_NO_LINK)
        if len(self._pages) > 1 or self._met_a_wall:
            comparison = await self._join()
        return replace(first, comparison=comparison, notes=tuple(dict.fromkeys(self._notes)))

    async def _follow_links(self, page: Conclusion) -> bool:
        """Whether there was any link to follow."""
        post_url, number = page.comparison.post.snapshot.final_url, 0
        while later := _later_pages(post_url, page.links, number):
            if len(self._pages) == MAX_PAGES:
                raise FetchError(Reason.TOO_LARGE, f"The post is past the limit of {MAX_PAGES} pages. Split it.")
            number, url = later[0]
            following = await self._read_next(url, f"Page {len(self._pages) + 1}")
            if following and self._is_a_further_page(following.comparison):
                self._pages.append(following.comparison)
                page = following
            elif number > 1:  # Drupal's page 1 is the second, and other sites' is the one that we came from.
                break
        return number > 0

    async def _read_next(self, url: str, name: str) -> Conclusion | None:
        try:
            page = await self._read(url)
        except FetchError as error:
            detail = f"{name} could not be read. {error.failure.detail}"
            raise FetchError(error.failure.reason, detail, error.failure.retry_after) from None
        view = assess(page.comparison, self._comparer.acceptance, is_stranger=self._is_stranger)
        if view.reason:
            raise FetchError(view.reason, f"{name} could not be read. {view.detail}")
        self._notes += page.notes
        self._met_a_wall = self._met_a_wall or view.state is State.WALL
        if view.state is State.ABSENT:
            self._notes.append(f"{name} is not at its address.")
            return None
        return page

    def _state_of(self, comparison: Comparison) -> State:
        # A cut that the user has accepted is still followed, and so is a restricted post that shows no wall yet.
        nothing_accepted = replace(self._comparer.acceptance, accepted=(), severity={})
        return assess(comparison, nothing_accepted, is_stranger=False).state

    def _is_a_further_page(self, page: Comparison) -> bool:
        """Tells whether the page is new. A server that does not know a page number shows the first page again."""
        has_the_post = page.words_found >= min(_PHRASE_WORDS, len(page.post.alignment.page) or _PHRASE_WORDS)
        return has_the_post and page.text_sha256 != self._pages[0].text_sha256

    async def _join(self) -> Comparison:
        snapshots = [page.post.snapshot for page in self._pages]
        first = snapshots[0]
        anchors = frozenset[str]().union(*(each.document.metadata.anchors for each in snapshots))
        titles = (block for block in first.document.blocks if block.tag == "h1" or Role.TITLE in block.role)
        document = replace(
            first.document,
            blocks=tuple(Block(block.text, Role.TITLE | Role.HEADING) for block in titles),
            metadata=replace(first.document.metadata, anchors=anchors),
        )
        joined = replace(
            first,
            document=document,
            parts=tuple(Part(_body_of(page, index)) for index, page in enumerate(self._pages)),
            signs=first.signs | ({Sign.WALL} if self._met_a_wall else set()),
            unloaded=tuple(resource for each in snapshots for resource in each.unloaded),
            images={
                number + index * _IMAGES_PER_PAGE: answer
                for index, each in enumerate(snapshots)
                for number, answer in each.images.items()
            },
            originals={address: picture for each in snapshots for address, picture in each.originals.items()},
            links={address: answer for each in snapshots for address, answer in each.links.items()},
            appearance=_joined_appearance([each.appearance for each in snapshots]),
            unseen_screens=tuple(screen for each in snapshots for screen in each.unseen_screens),
        )
        return await self._comparer.compare(joined)


def _joined_appearance(pages: Sequence[Appearance]) -> Appearance:
    """Joins the pages' appearances. They share a theme, so the first page speaks for the styles."""
    unreadable = (
        each if each.text else replace(each, element=each.element + index * _IMAGES_PER_PAGE)
        for index, page in enumerate(pages)
        for each in page.unreadable
    )
    return replace(
        pages[0],
        unreadable=tuple(unreadable),
        players=tuple(player for page in pages for player in page.players),
        is_cut_short=any(page.is_cut_short for page in pages),
    )


def _body_of(page: Comparison, index: int) -> tuple[Block, ...]:
    """Returns a page's blocks without the repeated title, and with its images numbered apart from other pages'."""

    def renumbered(block: Block) -> Block:
        images = (replace(image, number=image.number + index * _IMAGES_PER_PAGE) for image in block.images)
        return replace(block, images=tuple(images))

    body, taken = page.post.alignment.page, page.post.alignment.taken
    return tuple(
        renumbered(block)
        for number, block in enumerate(body.blocks)
        if not (block.tag == "h1" and taken.isdisjoint(body.of_block(number)))
    )


def _later_pages(post_url: str, links: Iterable[str], after: int) -> list[tuple[int, str]]:
    """Lists the links that are the post's address with a higher page number, the lowest first.

    `rel=next` is of no use: WordPress and documentation sites give it to the next post.
    """
    numbered = ((page_number(post_url, link), urldefrag(link).url) for link in links)
    return sorted({number: link for number, link in numbered if number is not None and number > after}.items())


def page_number(post_url: str, link: str) -> int | None:
    post, other = urlsplit(post_url), urlsplit(link)
    if other[:2] != post[:2] or "comment" in other.fragment:
        return None
    post_path, path = (unquote(parts.path).rstrip("/") for parts in (post, other))
    post_query, query = dict(parse_qsl(post.query)), dict(parse_qsl(other.query))
    # With plain permalinks, WordPress names the post itself by `p`.
    is_other_post = any(post_query.get(name, value) != value for name, value in query.items() if name != "page")
    if is_other_post:
        return None
    if path == post_path:
        values = (
            query[name] for name in query if name.lower() in _PAGE_PARAMETERS and query[name] != post_query.get(name)
        )
        found = _NUMBER.fullmatch(next(values, ""))
    else:
        stem = re.escape(re.sub(r"(/index)?\.html?$", "", post_path))
        found = re.fullmatch(rf"{stem}(?:/|/page/?|[-_/]page[-_]?)(\d{{1,4}})(?:/index\.html|\.html?)?", path)
    return int(found[1]) if found else None
