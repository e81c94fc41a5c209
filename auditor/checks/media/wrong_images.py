"""Checks that each image shows the source's own picture."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from auditor.align.image_pairs import ImagePair, is_named_otherwise
from auditor.align.post import AlignedPost
from auditor.checks.engine.check import NOT_CHECKED, Check, Loss, first_of, quote, shorten
from auditor.checks.media.broken_images import BLANK_PIXELS
from auditor.model.document import Image
from auditor.model.findings import Kind, Severity
from auditor.model.observations import Picture
from auditor.model.snapshot import Snapshot
from auditor.urls import is_absolute, is_picture, picture_name

WRONG_IMAGE = Kind(
    "wrong_image",
    Severity.ERROR,
    meaning="The page shows another picture than the source's file, or one picture for two of the source's",
    remedy="Upload the source's picture again. If it has the old one's name, empty the site's cache too.",
    mended_by_republishing=True,
)


def pictures_of(pair: ImagePair, snapshot: Snapshot) -> tuple[Picture, Picture] | None:
    """Returns the source's picture and the page's, if the source's file was at hand and the page's has loaded."""
    shown = pair.shown or pair.replacement
    answer = shown and snapshot.images.get(shown.number)
    original = snapshot.originals.get(pair.written.address)
    return (original, answer.picture) if original and answer and answer.picture else None


def shows_original(original: Picture, shown: Picture) -> bool | None:
    """Whether two files show the same picture, or None if that cannot be told."""
    if original.digest and original.digest == shown.digest:
        return True
    if not (original.thumbnail and shown.thumbnail):
        return None
    from auditor.checks.media.likeness import are_alike  # It is slow to load, and most files are published as they are.

    return are_alike(original.thumbnail, shown.thumbnail)


def _find(post: AlignedPost) -> Iterator[Loss]:
    unchecked: defaultdict[str, list[Loss]] = defaultdict(list)
    first_at: dict[str, Image] = {}  # The source's image that each address of the page stands for.
    keeps_names = any(pair.shown and pair.shown.address == pair.written.address for pair in post.images)
    for pair in post.images:
        if not pair.shown:
            continue
        address = _file_of(pair.shown, post.snapshot)
        earlier = first_at.setdefault(address, pair.written) if address else pair.written
        if not (pictures := pictures_of(pair, post.snapshot)):
            if _are_two_pictures(earlier, pair.written):
                yield _loss(WRONG_IMAGE, pair, f"shows the same picture as {quote(earlier.alt or earlier.address)}")
            elif _is_another_file(pair.written, pair.shown, keeps_names=keeps_names):
                yield _loss(WRONG_IMAGE, pair, f"shows another file than {shorten(pair.written.address, 80)}")
        elif (is_right := shows_original(*pictures)) is None:
            original, shown = pictures
            cause = f"its file {original.problem}" if original.problem else f"the page's file {shown.problem}"
            unchecked[cause].append(_loss(NOT_CHECKED, pair, f"was not compared with its file: {cause}"))
        elif not is_right:
            loss = _loss(WRONG_IMAGE, pair, f"shows another picture than the file {shorten(pair.written.address, 80)}")
            yield replace(loss, shown=" ".join(picture.digest.hex() for picture in pictures))
    yield from (first_of(losses, "images") for losses in unchecked.values())


def _file_of(shown: Image, snapshot: Snapshot) -> str | None:
    """Returns where an image was loaded from, since lazy loaders give all images one stand-in at first."""
    answer = snapshot.images.get(shown.number)
    return answer.address if answer and answer.pixels > BLANK_PIXELS and answer.address.startswith("http") else None


def _is_another_file(written: Image, shown: Image, *, keeps_names: bool) -> bool:
    """Whether the addresses name two files. `keeps_names` says that another image has kept its address."""
    if is_absolute(written.address):
        return is_named_otherwise(written, shown)
    has_plain_paths = all(
        re.fullmatch(r"/[^?]+", image.address) and is_picture(image.address) for image in (written, shown)
    )
    return keeps_names and has_plain_paths and picture_name(written.address) not in picture_name(shown.address)


def _are_two_pictures(first: Image, second: Image) -> bool:
    """Whether two of the source's images are different pictures. Two with one alt text may be a file uploaded twice."""
    one, other = (
        posixpath.normpath(unquote(image.address.partition("?")[0])).lstrip("./") for image in (first, second)
    )
    is_one_file = one.endswith(other) or other.endswith(one)
    return not is_one_file and not (first.alt and first.alt == second.alt)


def _loss(kind: Kind, pair: ImagePair, what_happened: str) -> Loss:
    # A query may be a signature that lets anyone fetch a private file.
    address = pair.shown and shorten(pair.shown.address.partition("?")[0])
    message = f"The image {quote(pair.label)} {what_happened}"
    name = (picture_name(pair.shown.address) or pair.shown.address) if pair.shown else ""
    return Loss(kind, pair.position, pair.position, message, pair.written.address, address or None, shown=name)


CHECK = Check(_find, (WRONG_IMAGE,))
