"""Finds a picture or a video that the author has taken out of the source, and that the page still shows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from auditor.align.additions import Layout, SourceGap
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import Check, Loss, shorten
from auditor.checks.engine.ids import digest_of
from auditor.checks.media.known_embeds import name_in
from auditor.model.document import Block, Role, SpanKind
from auditor.model.findings import Kind, Severity
from auditor.urls import picture_name

STALE_MEDIA = Kind(
    "stale_media",
    Severity.ERROR,
    meaning="The page shows a picture or a video that an earlier commit of the source had, and that the source has not",
    remedy="Publish the post again. If the theme now adds it, accept the finding.",
    mended_by_republishing=True,
)
_FINGERPRINT = re.compile(r"(?:_hu\w+|\.[\w-]{8,}|-[0-9a-f]{8,})$")  # A build adds one to a file's name.


class Medium(NamedTuple):
    noun: str
    name: str  # The part of its address that a source would have too.
    before: int  # The source's word that the page shows last before it, or -1.


def spare_media(post: AlignedPost) -> list[Medium]:
    """Returns the pictures and players in the post's element that the source may not account for."""
    alignment = post.alignment
    if alignment.last_found < 0:
        return []
    paired = {id(pair.shown) for pair in post.images}
    media = []
    for block, before in _blocks_of_the_post(post):
        pictures = (image.address for image in block.images if id(image) not in paired and not image.is_ornament)
        media += [Medium("picture", _FINGERPRINT.sub("", picture_name(address)), before) for address in pictures]
        media += [Medium("video", name_in(span.target), before) for span in block.spans_of(SpanKind.EMBED)]
    return [each for each in media if each.name and not _may_be_generated(post, each.before)]


def _blocks_of_the_post(post: AlignedPost) -> Iterator[tuple[Block, int]]:
    """Yields the blocks of the post's element, each with the source's word before it. A theme's cover is left out."""
    page, layout, before = post.alignment.page, post.once(Layout), -1
    last_words = {id(page.block_at(partner)): word for word, partner in post.alignment.partners.items()}
    for block, *_ in post.whole_page:
        before = last_words.get(id(block), before)
        is_inside = layout.holds(block.path) and not block.role & (Role.SURROUNDINGS | Role.ASIDE)
        if is_inside and (before >= 0 or layout.is_like_the_post(block)):
            yield block, before


def _may_be_generated(post: AlignedPost, before: int) -> bool:
    """Whether a gallery or a cell stands after this word, which may show pictures that the source does not name."""
    place = SourceGap(post, before)
    return place.has_lone_syntax or any(span.kind is SpanKind.GENERATED for span in place.source_spans)


def _find(post: AlignedPost) -> Iterator[Loss]:
    for each in post.once(spare_media) if post.snapshot.dropped else ():
        if digest_of(each.name) in post.snapshot.dropped:
            place = post.alignment.source.end_of(each.before)
            message = f"The page still shows a {each.noun} that was taken out of the source"
            yield Loss(STALE_MEDIA, place, place, message, each.name, shorten(each.name))


CHECK = Check(_find, (STALE_MEDIA,))
