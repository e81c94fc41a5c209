"""Checks that the page has each image at its place in the body."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator

from auditor.align.image_pairs import ImagePair
from auditor.align.post import AlignedPost
from auditor.align.words import Position, keys_of
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, excuse, quote, shorten
from auditor.checks.links.targets import MISSING_LINK, is_target
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity
from auditor.urls import picture_name

MISSING_IMAGE = Kind(
    "missing_image",
    Severity.ERROR,
    meaning="A picture is missing from its place in the post",
    remedy="Upload the image again, at its place in the post.",
    mended_by_waiting=True,
    mended_by_republishing=True,
)
MISSING_ALT = Kind(
    "missing_alt",
    Severity.WARNING,
    meaning="A picture has lost its alt text, and no caption has it",
    remedy="Describe the picture again in the platform's editor.",
    mended_by_republishing=True,
)

_FOR_DARK, _FOR_LIGHT = ("#only-dark", "#gh-dark-mode-only"), ("#only-light", "#gh-light-mode-only")
_MOVING_PICTURE = re.compile(r"\.(?:gif|m4v|mov|mp3|mp4|ogg|svg|webm)\b|\|(?:video|audio)|youtu|vimeo", re.IGNORECASE)


def _find(post: AlignedPost) -> Iterator[Loss]:
    for pair in post.images:
        position, image, shown, replacement = pair
        name = quote(image.alt) if image.alt.strip() else shorten(image.address, 80)
        if shown:
            if keys_of(image.alt) and not shown.alt.strip():
                yield Loss(MISSING_ALT, position, position, f"The image {name} has lost its alt text", image.alt)
            if is_target(image.link) and not is_target(shown.link):
                message = f"The image {name} no longer links to {shorten(image.link)}"
                yield Loss(MISSING_LINK, position, position, message, image.link)
        elif post.once(_StandIns).has_background(pair):
            message = f"The image {name} was not checked: the page has it as a style's background"
            yield Loss(NOT_CHECKED, position, position, message, image.address)
        else:
            message = f"The image {name} is missing{', and another picture is in its place' if replacement else ''}"
            page_text = replacement and shorten(replacement.alt or replacement.address.partition("?")[0])
            file = (picture_name(replacement.address) or replacement.address) if replacement else ""
            yield Loss(MISSING_IMAGE, position, position, message, image.address, page_text or None, shown=file)


class _StandIns:
    """Knows where a page has a player or a background picture, either of which may show one of the source's images."""

    def __init__(self, post: AlignedPost) -> None:
        self._alignment = alignment = post.alignment
        self._players: list[Position] = []
        self._backgrounds: defaultdict[str, list[Position]] = defaultdict(list)
        for number, block in enumerate(alignment.page.blocks):
            self._players += [(number, span.start) for span in block.spans_of(SpanKind.EMBED)]
            for hint in block.hints:
                for address in () if hint.is_empty else re.findall(r"url\(([^()]*)\)", hint.text):
                    self._backgrounds[picture_name(address)].append((number, hint.offset))

    def has_background(self, pair: ImagePair) -> bool:
        name = picture_name(pair.written.address)
        return bool(name) and self._is_near(pair.position, self._backgrounds[name])

    def has_player(self, position: Position) -> bool:
        return self._is_near(position, self._players)

    def _is_near(self, position: Position, places: list[Position]) -> bool:
        start, end = self._alignment.window(*position, position[1])
        return bisect_left(places, start) < bisect_right(places, end)


@excuse("picture_as_player", "It is a video or a drawing, and the page has one at its place.", MISSING_IMAGE)
def _has_become_a_player(loss: Loss, post: AlignedPost) -> bool:
    """Whether a video, an animation or an SVG that is written as an image has a player or a drawing at its place."""
    is_moving = _MOVING_PICTURE.search(f"{loss.subject} {loss.message}")
    return bool(is_moving) and post.once(_StandIns).has_player(loss.start)


@excuse("dark_twin", "It is meant for the dark scheme, and the page shows its twin for the light one.", MISSING_IMAGE)
def _is_dark_twin(loss: Loss, post: AlignedPost) -> bool:
    if not loss.subject.endswith(_FOR_DARK) or loss.page_text:
        return False
    beside = (pair for pair in post.once(_light_pictures) if abs(pair.position[0] - loss.start[0]) <= 1)
    return any(pair.shown for pair in beside)


def _light_pictures(post: AlignedPost) -> list[ImagePair]:
    return [pair for pair in post.images if pair.written.address.endswith(_FOR_LIGHT)]


@excuse("alt_as_caption", "The page shows the alt text as a caption.", MISSING_ALT)
def _is_caption(loss: Loss, post: AlignedPost) -> bool:
    (first, _), (last, _) = post.alignment.window(*loss.start, loss.start[1])
    nearby = "".join(keys_of(" ".join(block.text for block in post.alignment.page.blocks[first : last + 1])))
    return "".join(keys_of(re.sub(r"\]\(.*?\)|\|.*", "", loss.subject))) in nearby


CHECK = Check(_find, (MISSING_IMAGE, MISSING_ALT), (_has_become_a_player, _is_dark_twin, _is_caption))
