"""Checks that the page has each image at its place in the body."""

import re
from collections.abc import Iterator

from auditor.align.addresses import picture_name
from auditor.align.alignment import Alignment
from auditor.align.post import AlignedPost
from auditor.checks.check import Check
from auditor.checks.image_pairs import ImagePair, pair_images
from auditor.checks.links import MISSING_LINK, is_target
from auditor.checks.loss import Loss, quote, shorten
from auditor.checks.not_checked import NOT_CHECKED
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity

MISSING_IMAGE = Kind(
    "missing_image",
    Severity.ERROR,
    meaning="No counterpart at its place in the body",
    remedy="Upload the image again, at its place in the post.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)

_MOVING_PICTURE = re.compile(r"\.(?:gif|m4v|mov|mp3|mp4|ogg|svg|webm)\b|\|(?:video|audio)|youtu|vimeo", re.IGNORECASE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    for pair in pair_images(post.alignment):
        position, image, shown, stranger = pair
        name = quote(image.alt) if image.alt.strip() else shorten(image.address, 80)
        if shown:
            if is_target(image.link) and not is_target(shown.link):
                message = f"The image {name} no longer links to {shorten(image.link)}"
                yield Loss(MISSING_LINK, position, position, message, image.link)
        elif _is_a_background(post.alignment, pair):
            message = f"The image {name} was not checked: the page has it as a style's background"
            yield Loss(NOT_CHECKED, position, position, message, image.address)
        elif not _became_a_player(post.alignment, pair):
            message = f"The image {name} is missing{', and another picture is in its place' if stranger else ''}"
            page_text = stranger and shorten(stranger.alt or stranger.address.partition("?")[0])
            yield Loss(MISSING_IMAGE, position, position, message, image.address, page_text or None)


def _is_a_background(alignment: Alignment, pair: ImagePair) -> bool:
    start, end = alignment.window(*pair.position, pair.position[1])
    name = picture_name(pair.written.address)
    return bool(name) and any(
        start <= (number, hint.offset) <= end and not hint.is_empty and picture_name(address) == name
        for number, block in enumerate(alignment.page.blocks[start[0] : end[0] + 1], start[0])
        for hint in block.hints
        for address in re.findall(r"url\(([^()]*)\)", hint.text)
    )


def _became_a_player(alignment: Alignment, pair: ImagePair) -> bool:
    """Markdown writes a video as an image, and some platforms make videos of animations or inline an SVG."""
    start, end = alignment.window(*pair.position, pair.position[1])
    return bool(_MOVING_PICTURE.search(f"{pair.written.address} {pair.written.alt}")) and any(
        start <= (number, span.start) <= end
        for number, block in enumerate(alignment.page.blocks[start[0] : end[0] + 1], start[0])
        for span in block.spans_of(SpanKind.EMBED)
    )


CHECK = Check(_find, (MISSING_IMAGE,))
