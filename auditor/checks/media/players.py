"""Checks that a frame, a video or a recording which is on the page can also be played."""

from collections.abc import Iterator
from urllib.parse import unquote

from auditor.align.post import AlignedPost
from auditor.align.words import Position
from auditor.checks.engine.check import Check
from auditor.checks.engine.loss import Loss, quote, shorten
from auditor.checks.media.known_embeds import name_in, recognise_embed
from auditor.model.document import SpanKind
from auditor.model.findings import Kind, Severity

BROKEN_EMBED = Kind(
    "broken_embed",
    Severity.ERROR,
    meaning="A frame is blocked by the page's own security policy, or a video or audio file answers 404 or 410",
    remedy="Allow the embed's host in the site's Content-Security-Policy, or upload the file again.",
    mended_by_waiting=False,
    mended_by_republishing=False,
)


def _find(post: AlignedPost) -> Iterator[Loss]:
    broken = [player for player in post.snapshot.appearance.players if player.is_blocked or player.is_gone]
    for place, name in _named_embeds(post) if broken else ():
        if player := next((each for each in broken if name in map(name_in, each.addresses)), None):
            broken.remove(player)
            cause = "the page's own security policy blocks it" if player.is_blocked else "its file is gone"
            address = shorten(unquote(player.addresses[0].partition("?")[0]))  # A query may be a signature.
            yield Loss(BROKEN_EMBED, place, place, f"The embed {quote(name)} cannot be played: {cause}", name, address)


def _named_embeds(post: AlignedPost) -> Iterator[tuple[Position, str]]:
    """Markdown may write a video as an image."""
    for number, block in enumerate(post.alignment.source.blocks):
        yield from (((number, image.offset), name_in(image.address)) for image in block.images)
        for span in block.spans_of(SpanKind.EMBED, SpanKind.ADDRESS):
            if embed := recognise_embed(block, span):
                yield from (((number, span.start), name) for name in embed.names)


CHECK = Check(_find, (BROKEN_EMBED,))
