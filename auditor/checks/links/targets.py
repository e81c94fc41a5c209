"""Checks each occurrence of a link at the place where it stands."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from auditor.align.post import AlignedPost
from auditor.align.words import Position, Words
from auditor.checks.engine.check import Check, Loss, excuse, quote, shorten
from auditor.checks.links.absolute import address_key, is_shown_in, keeps_fragment
from auditor.checks.links.relative import follows, leaves_site, link_leads_to, names_unknown_page, resolve
from auditor.checks.links.shown import targets_in_place, targets_of_words
from auditor.generators.syntax.tags import OPENING
from auditor.model.document import Block, Role, Span, SpanKind
from auditor.model.findings import Kind, Severity
from auditor.model.results import LastLink
from auditor.urls import PSEUDONYM, host_of, is_absolute, origin_of, path_key

MISSING_LINK = Kind(
    "missing_link",
    Severity.ERROR,
    meaning="A link has become plain text, and its address is not shown beside it or in an endnote",
    remedy="Add the link again, or write its address out.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)
LINK_CHANGED = Kind(
    "link_changed",
    Severity.ERROR,
    meaning="The link leads elsewhere. Tracking, and the site's or a known platform's redirect, do not count",
    remedy="Correct the link on the page or in the source.",
    mended_by_republishing=True,
)

# A dialect makes "./" or "././" of a templated address. Pelican's {tag} and its like arrive encoded.
_LEFT_TO_THE_GENERATOR = re.compile(
    rf"(?i)(?:\./){{1,2}}$|%7B(?:tag|category|author|index)%7D|(?!(?:https?:)?//).*(?:{OPENING})"
)
_NAME_AS_TARGET = re.compile(r"(?:(?::[\w+-]+)+:)?`\S*?\b(?P<last>\w+)(?:\(\))?`")
_SENDERS_PARAMETER = re.compile(rf"(?<=[?&])[^=&#?]+={PSEUDONYM}-\d+-(?:&|(?=#)|$)")
_ENDNOTE_MARK = re.compile(r"\s?[\[(]?(\d{1,3})(?!\d)")


def _find(post: AlignedPost) -> Iterator[Loss]:
    alignment = post.alignment
    used: set[tuple[int, Span]] = set()
    yield from _changed_in_title(post)
    for number, block in enumerate(alignment.source.blocks):
        for link in _links(block):
            text = block.text_of(link).strip()
            if alignment.source.within(number, link.start, link.end):
                shown = targets_of_words(post, number, link)
            else:
                shown = targets_in_place(post, number, link, used)
            if loss := _judge(post, number, link, text, shown):
                yield loss


def _changed_in_title(post: AlignedPost) -> Iterator[Loss]:
    """Yields the changed links of an opening heading. That is not aligned, since a theme may show it without them."""
    for written in (each.block for each in post.expected.worded[:1] if not post.alignment.source.of_block(0)):
        titles = [each.block for each in post.whole_page if each.block.tag == "h1" and each.block.text == written.text]
        shown = [span.target for title in titles for span in title.spans_of(SpanKind.LINK)]
        shown = [target for target in shown if host_of(target) not in ("", host_of(post.snapshot.final_url))]
        for link in _links(written) if shown else ():
            if loss := _judge(post, 0, link, written.text_of(link), shown):
                yield loss


def last_link(source: Words, losses: Iterable[Loss]) -> LastLink | None:
    """Returns the source's last link, which a cut post loses first."""
    for number, block in reversed(list(enumerate(source.blocks))):
        if links := _links(block):
            start, end = links[-1].start, links[-1].end
            place = (number, start), (number, end)
            is_lost = any(loss.kind is MISSING_LINK and (loss.start, loss.end) == place for loss in losses)
            return LastLink(shorten(block.text[start:end]), not is_lost)
    return None


def is_target(address: str) -> bool:
    return address != "#" and bool(address) and not address.lower().startswith(("javascript:", "about:"))


def _links(block: Block) -> list[Span]:
    """Returns the written links, and each bare address as a link to itself."""
    links = [link for link in block.spans_of(SpanKind.LINK) if is_target(link.target)]
    linked = {offset for link in links for offset in range(link.start, link.end)}
    bare = [
        Span(SpanKind.ADDRESS, span.start, span.end, block.text_of(span))
        for span in block.spans_of(SpanKind.ADDRESS)
        if linked.isdisjoint(range(span.start, span.end))
    ]
    shown = [link for link in links if block.text_of(link).strip()]
    return sorted([*shown, *bare], key=lambda span: span.start)


def _judge(post: AlignedPost, number: int, link: Span, text: str, shown: list[str]) -> Loss | None:
    start, end, subject = (number, link.start), (number, link.end), f"{text} {link.target}"
    if "#" in shown and _names_this_page(link.target, post):
        return None
    if not (shown := list(filter(is_target, shown))):
        message = f"The link {quote(text)} to {shorten(link.target)} is gone"
        return Loss(MISSING_LINK, start, end, message, subject)
    if not any(_is_faithful(target, link.target, post) for target in shown):
        message = f"The link {quote(text)} no longer leads to {shorten(link.target)}"
        if _is_unfollowed_counter(shown[0], link.target, post):
            message = f"The link {quote(text)} to {shorten(link.target)} was not checked"
        return Loss(
            LINK_CHANGED, start, end, message, subject, shorten(shown[0]), shown=shown[0], edit=(link.target, shown[0])
        )
    return None


def _names_this_page(wanted: str, post: AlignedPost) -> bool:
    """Whether a link names the file of the page that it is on, for which a generator may write `#`."""
    return wanted == post.snapshot.final_url.rpartition("/")[2]


def _is_faithful(shown: str, wanted: str, post: AlignedPost) -> bool:
    if post.snapshot.saved_as:
        shown = _SENDERS_PARAMETER.sub("", shown)
    if is_absolute(wanted):
        return link_leads_to(shown, wanted, post) and keeps_fragment(shown, wanted)
    return follows(shown, wanted, post.snapshot) and not leaves_site(shown, wanted, post)


def changed_addresses(losses: Iterable[Loss], post: AlignedPost) -> list[str]:
    """Returns where the page sends the links that have changed. Each may be a short link to the right target."""
    addresses = (resolve(loss.shown, post)[0] for loss in losses if loss.kind is LINK_CHANGED and loss.shown)
    return list(filter(origin_of, addresses))


@excuse("short_link", "The page's address redirects to the source's.", LINK_CHANGED)
def _redirects_to_target(loss: Loss, post: AlignedPost) -> bool:
    """Whether the page's address redirects to the source's. A browser keeps the fragment through a redirect."""
    address, fragment = resolve(loss.shown or "", post)
    answer, wanted = post.snapshot.links.get(address), _link_of(loss, post).target
    redirects = answer.redirects if answer else ()
    reached = (f"{each}#{fragment}" if fragment and "#" not in each else each for each in redirects)
    return any(_is_faithful(each, wanted, post) for each in reached)


@excuse("click_counter", "A click counter hides where it leads. --links follows it.", LINK_CHANGED, leaves_doubt=True)
def _is_counted(loss: Loss, post: AlignedPost) -> bool:
    return _is_unfollowed_counter(loss.shown or "", _link_of(loss, post).target, post)


def _is_unfollowed_counter(shown: str, wanted: str, post: AlignedPost) -> bool:
    """Whether an address is a newsletter's click counter that was not followed. A sender counts all links or none."""
    answer = post.snapshot.links.get(resolve(shown, post)[0])
    if not post.snapshot.saved_as or PSEUDONYM not in address_key(shown) or (answer and answer.redirects):
        return False
    if (host_of(shown), path_key(shown)) == (host_of(wanted), path_key(wanted)):
        return False
    in_body = {span.target for block in post.alignment.page.blocks for span in block.spans_of(SpanKind.LINK)}
    is_one_of_many = any(each != shown and host_of(each) == host_of(shown) and PSEUDONYM in each for each in in_body)
    return is_one_of_many or host_of(shown) in post.snapshot.counter_hosts or not post.once(_has_direct_links)


def _has_direct_links(post: AlignedPost) -> bool:
    written = {link.target for link in post.once(_links_by_start).values() if is_absolute(link.target)}
    shown = {span.target for block in post.alignment.page.blocks for span in block.spans_of(SpanKind.LINK)}
    return not {_SENDERS_PARAMETER.sub("", each).rstrip("?&") for each in shown}.isdisjoint(written)


def _link_of(loss: Loss, post: AlignedPost) -> Span:
    return post.once(_links_by_start)[loss.start]


def _links_by_start(post: AlignedPost) -> dict[Position, Span]:
    """Returns the source's links by their position, with those of an opening heading that is not aligned."""
    blocks = [*enumerate(post.alignment.source.blocks), (0, post.expected.worded[0].block)]
    return {(number, link.start): link for number, block in reversed(blocks) for link in reversed(_links(block))}


@excuse("address_in_endnote", "A number after it leads to a note with its address.", MISSING_LINK)
def _is_in_an_endnote(loss: Loss, post: AlignedPost) -> bool:
    """Whether a number after the label leads to a note with the address, as on platforms that allow no links."""
    alignment, number, link = post.alignment, loss.start[0], _link_of(loss, post)
    if not (found := alignment.found(alignment.source.within(number, link.start, link.end))):
        return False
    holder, offset = alignment.page.end_of(found[-1])
    if not (mark := _ENDNOTE_MARK.match(alignment.page.blocks[holder].text, offset)):
        return False
    note = re.compile(rf"\W{{0,2}}{mark[1]}(?!\d)")
    return any(
        (note.match(line) or each.block.path[-1].marker == mark[1]) and is_shown_in(line, link.target)
        for each in post.whole_page
        if each.block.path
        for line in each.block.text.split("\n")
    )


@excuse("address_written_out", "The same block shows its address.", MISSING_LINK)
def _is_written_out(loss: Loss, post: AlignedPost) -> bool:
    blocks = (post.alignment.page.blocks[holder] for holder in post.alignment.page_blocks_of(loss.start[0]))
    return any(is_shown_in(block.text, _link_of(loss, post).target) for block in blocks)


@excuse("heading_permalink", "It is a sign in a heading that leads to a place on this page.", MISSING_LINK)
def _is_a_permalink(loss: Loss, post: AlignedPost) -> bool:
    """Themes show a sign such as ¶ only under the pointer."""
    block, link = post.alignment.source.blocks[loss.start[0]], _link_of(loss, post)
    return Role.HEADING in block.role and link.target.startswith("#") and not any(map(str.isalnum, block.text_of(link)))


@excuse("generated_address", "The generator fills in its address.", LINK_CHANGED)
def _is_filled_in(loss: Loss, post: AlignedPost) -> bool:
    wanted = _link_of(loss, post).target
    return bool(_LEFT_TO_THE_GENERATOR.match(wanted)) and not leaves_site(loss.shown or "", wanted, post)


@excuse("linked_name", "Its target is a name in backticks, and the page's address has that name.", LINK_CHANGED)
def _leads_to_the_name(loss: Loss, post: AlignedPost) -> bool:
    name = _NAME_AS_TARGET.fullmatch(unquote(_link_of(loss, post).target))
    return name is not None and name["last"].lower() in re.split(r"\W", unquote(loss.shown or "").lower())


@excuse("unknown_page", "It names a source whose address this run does not know.", LINK_CHANGED, leaves_doubt=True)
def _may_be_its_page(loss: Loss, post: AlignedPost) -> bool:
    """Whether the link may lead to the page of the source that it names.

    A home page or another host's cannot be that.
    """
    shown, wanted = loss.page_text or "", _link_of(loss, post).target
    is_home = not re.sub(r"^\w+://[^/]*", "", shown).strip("/")
    is_own_host = host_of(shown) in ("", host_of(post.snapshot.final_url))
    return is_own_host and not is_home and names_unknown_page(wanted, post.snapshot)


_IF_MISSING = (_is_written_out, _is_in_an_endnote, _is_a_permalink)
_IF_CHANGED = (_is_filled_in, _redirects_to_target, _is_counted, _leads_to_the_name, _may_be_its_page)
CHECK = Check(_find, (MISSING_LINK, LINK_CHANGED), (*_IF_MISSING, *_IF_CHANGED))
