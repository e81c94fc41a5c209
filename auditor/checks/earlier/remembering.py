"""Reduces a page to what a later page is compared with."""

from collections import defaultdict

from auditor.align.post import AlignedPost
from auditor.checks.earlier import additions, details, outputs
from auditor.checks.earlier.checksums import block_checksums, source_checksum, theme_checksum
from auditor.checks.earlier.pieces import SENTENCE, Piece, pieces_of
from auditor.checks.engine.comparison import Comparison
from auditor.model.earlier import Added, EarlierPage, Output, checksum

_MOST_SKETCHES = 50  # For one place. Only a tag's output has more sentences, and those are free to change.


def page_to_keep(comparison: Comparison) -> EarlierPage | None:
    """Returns what to keep of a page if it passes, or None if the earlier page should stay.

    The earlier page stays while this one differs from it, so that a fault that is accepted, only a warning or in
    doubt is still reported. An edit of the source ends that, since the new blocks need an earlier page too.
    """
    post, earlier = comparison.post, comparison.post.snapshot.earlier
    differs = any(comparison.differences_of(each.CHECK).counted for each in (additions, details, outputs))
    return None if differs and earlier and earlier.source == post.once(source_checksum) else remember(post)


def remember(post: AlignedPost) -> EarlierPage:
    alignment, pieces, earlier = post.alignment, post.once(pieces_of), post.snapshot.earlier
    by_place: defaultdict[int, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_place[piece.place].append(piece)
    slots = post.snapshot.slots | (earlier.slots if earlier else frozenset())
    return EarlierPage(
        source=post.once(source_checksum),
        theme=post.once(theme_checksum),
        blocks={
            anchor: frozenset(each.offset for each in details.differences_in(alignment, number))
            for number, anchor in enumerate(post.once(block_checksums))
            if all(word in alignment.partners for word in alignment.source.of_block(number))
        },
        outputs={key: place.output for key, place in post.once(outputs.places_of).items() if place.output != Output()},
        added={place: _added(there) for place, there in by_place.items()},
        known=frozenset(key for piece in pieces for key in piece.keys),
        slots=slots & {piece.slot for piece in pieces},
        pictures={checksum(pair.written.address): picture for pair, picture in details.pictures_without_file(post)},
    )


def _added(pieces: list[Piece]) -> Added:
    sketches = [piece.sketch for piece in pieces if piece.noun == SENTENCE]
    return Added(
        boxes=frozenset(piece.box_key for piece in pieces if piece.box),
        pieces=frozenset(piece.keys[0] for piece in pieces if piece.box and piece.keys),
        sketches=tuple(sketches[:_MOST_SKETCHES]),
    )
