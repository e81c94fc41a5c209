"""Checks that each of the post's own images shows a picture, and that each of its players can be played."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from auditor.align.image_pairs import ImagePair
from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, first_of, quote, shorten
from auditor.checks.links.local_addresses import allowing_for_preview, is_local, why_local
from auditor.checks.media.formulas import formula_pictures
from auditor.checks.media.known_embeds import name_in, recognise_embed
from auditor.model.document import Image, SpanKind
from auditor.model.findings import Kind, Severity
from auditor.model.observations import Answer, Outcome
from auditor.model.snapshot import FetchFailure, Reason, Snapshot
from auditor.urls import are_related_hosts, host_of, is_picture, picture_name

BROKEN_IMAGE = Kind(
    "broken_image",
    Severity.ERROR,
    meaning="A picture does not show. Its address answers 404, 410 or 403, gives no picture, or is missing",
    remedy="Upload the file where readers can get it, and correct its address.",
    mended_by_waiting=False,  # Images are waited for by themselves, after the text.
)

_NO_SIZE = re.compile(r"""\s(?:width|height)=["']?0(?:px)?["'\s/>]""")
_PLACEHOLDER_FILE_NAME = re.compile(
    r"placeholder|removed|unavailable|not[-_]?(?:found|available)|missing|broken|no[-_]?image|hotlink"
)
_COVER_KEY = re.compile(r"cover|image|img|hero|banner|thumbnail|feature|header")
BLANK_PIXELS = 2  # Hosts answer for a lost file with a dot of this size.

BROKEN_EMBED = Kind(
    "broken_embed",
    Severity.ERROR,
    meaning="A frame or a player is blocked by the page's own security policy, has no size, or answers 404 or 410",
    remedy="Allow the embed's host in the site's Content-Security-Policy, or upload the file again.",
)


def images_to_load(post: AlignedPost) -> list[int]:
    """Returns the numbers of the post's own images on the page, apart from those with a local or `file:` address."""
    shown = (pair.shown or pair.replacement for pair in _own_images(post))
    return [image.number for image in shown if image and image.number and not _judge_address(image, post.snapshot)]


def failing_images(post: AlignedPost) -> list[Loss]:
    """Returns a loss for each image that the site's own server fails to give. The fault may pass, so none is proof."""
    images, host = post.snapshot.images, host_of(post.snapshot.final_url)
    return [
        _loss(BROKEN_IMAGE, pair, f"did not load: {answer.cause}", answer)
        for pair in (_own_images(post) if any(each.is_server_error for each in images.values()) else ())
        if pair.shown and (answer := images.get(pair.shown.number))
        if answer.is_server_error and are_related_hosts(host_of(answer.address), host)
    ]


def server_failure(losses: Sequence[Loss]) -> FetchFailure | None:
    """Says why a post with these failing images was not seen whole."""
    details = (f"{loss.message}. Try again later, or fix the server." for loss in losses)
    return next((FetchFailure(Reason.SERVER_ERROR, detail) for detail in details), None)


def _own_images(post: AlignedPost) -> list[ImagePair]:
    return [*post.images, *formula_pictures(post), *_cover(post)]


def _cover(post: AlignedPost) -> Iterator[ImagePair]:
    """Yields the picture that the front matter names, if the page shows it outside the body."""
    values = (value for key, value in post.expected.front_matter.items() if _COVER_KEY.search(key))
    covers = {
        picture_name(word): word for value in values for word in re.split(r"[\s\"',{}]", value) if is_picture(word)
    }
    in_body = {picture_name(image.address) for block in post.alignment.source.blocks for image in block.images}
    for block in post.snapshot.document.blocks if covers else ():
        for image in block.images:
            if (name := picture_name(image.address)) not in in_body and covers.pop(name, None):
                yield ImagePair((0, 0), Image(0, name, "the cover"), image)


def _find(post: AlignedPost) -> Iterator[Loss]:
    yield from _broken_images(post)
    yield from _broken_players(post)


def _broken_images(post: AlignedPost) -> Iterator[Loss]:
    unchecked: defaultdict[str, list[Loss]] = defaultdict(list)
    for pair in _own_images(post):
        answer = pair.shown and _answer_for(pair.written, pair.shown, post)
        if answer and answer.outcome is Outcome.BROKEN:
            yield _loss(BROKEN_IMAGE, pair, f"cannot be shown: {answer.cause}", answer)
        elif answer and answer.outcome is Outcome.UNKNOWN:
            unchecked[answer.cause].append(_loss(NOT_CHECKED, pair, f"was not checked: {answer.cause}", answer))
    yield from (first_of(losses, "images") for losses in unchecked.values())


def _loss(kind: Kind, pair: ImagePair, what_happened: str, answer: Answer) -> Loss:
    message = f"The image {quote(pair.label)} {what_happened}"
    # A query may be a signature that lets anyone fetch a private file.
    address = shorten(answer.address.partition("?")[0]) or None
    return Loss(kind, pair.position, pair.position, message, pair.written.address, address)


def _answer_for(written: Image, shown: Image, post: AlignedPost) -> Answer | None:
    snapshot = post.snapshot
    if local := _judge_address(shown, snapshot):
        return local
    if snapshot.is_from_api:
        return Answer(Outcome.UNKNOWN, "no image is loaded through the API")
    answer = snapshot.images.get(shown.number)
    if answer and answer.outcome is Outcome.WORKS and _is_stand_in(written, answer):
        return Answer(Outcome.BROKEN, "the page shows a placeholder or a blank dot in its place", answer.address)
    return answer and allowing_for_preview(answer, written.address, shown.address, post)


def _judge_address(image: Image, snapshot: Snapshot) -> Answer | None:
    """Calls an image broken if its address works only on the author's machine, unless the page is served there too."""
    if is_local(image.address) and is_local(snapshot.final_url):
        return None
    where = why_local(image.address, snapshot.final_url)
    return Answer(Outcome.BROKEN, f"it is {where}", image.address) if where else None


def _is_stand_in(written: Image, answer: Answer) -> bool:
    name = picture_name(answer.address)
    if name == picture_name(written.address) or written.is_ornament:
        return False
    word = _PLACEHOLDER_FILE_NAME.search(name.rpartition("/")[2])
    is_placeholder = bool(word and word[0] not in f"{written.address} {written.alt}".lower())
    return is_placeholder or answer.pixels <= BLANK_PIXELS


def _broken_players(post: AlignedPost) -> Iterator[Loss]:
    players, may_be_resized = post.snapshot.appearance.players, post.snapshot.lacks_script
    broken = [each for each in players if each.is_blocked or each.is_gone or (each.has_no_size and not may_be_resized)]
    for place, name in _named_embeds(post) if broken else ():
        if player := next((each for each in broken if name in map(name_in, each.addresses)), None):
            broken.remove(player)
            if not (player.is_gone or player.is_blocked) and _is_written_without_size(name, post):
                continue
            cause = "its file is gone" if player.is_gone else "it has no size"
            cause = "the page's own security policy blocks it" if player.is_blocked else cause
            address = shorten(unquote(player.addresses[0].partition("?")[0]))  # A query may be a signature.
            yield Loss(BROKEN_EMBED, place, place, f"The embed {quote(name)} cannot be played: {cause}", name, address)


def _is_written_without_size(name: str, post: AlignedPost) -> bool:
    return any(name in tag.text.lower() and _NO_SIZE.search(tag.text) for tag in post.expected.document.markup)


def _named_embeds(post: AlignedPost) -> Iterator[tuple[Position, str]]:
    """Yields each name of the source's embeds with its place. Images count, since Markdown may write a video as one."""
    for number, block in enumerate(post.alignment.source.blocks):
        yield from (((number, image.offset), name_in(image.address)) for image in block.images)
        for span in block.spans_of(SpanKind.EMBED, SpanKind.ADDRESS):
            if embed := recognise_embed(block, span):
                yield from (((number, span.start), name) for name in embed.names)


CHECK = Check(_find, (BROKEN_IMAGE, BROKEN_EMBED))
