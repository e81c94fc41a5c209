"""Tells whether two files show the same picture, whatever their sizes, formats and crops."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from PIL import Image, ImageChops, ImageFile, ImageStat

_HASH_SIDE = 16
_SAMPLED_SIDE = 64
_COSINES = np.cos(np.pi * np.outer(np.arange(_HASH_SIDE), np.arange(_SAMPLED_SIDE) + 0.5) / _SAMPLED_SIDE)
_HASH_DISTANCE = 28  # Of 256 bits. Real pictures, shrunk and compressed, are within 24, and like screenshots beyond 40.
# The hash is noise for a plain picture, and hardly moves for one changed bar of a chart. A grid of greys settles both.
_GRID = (20, 20)
_GREYS_OF_NOISE, _GREYS_OF_CHANGE = 16, 80
_LEAST_KEPT = 0.25  # A portrait that is cut to a banner keeps this much.


def are_alike(original: bytes, shown: bytes) -> bool:
    """Whether two thumbnails show the same picture."""
    pictures = _opened(original), _opened(shown)
    # A format without transparency gives it either colour. Where both have it, it must hide neither ink.
    with_transparency = sum(picture.has_transparency_data for picture in pictures)
    backgrounds = (["white"], ["white", "black"], ["grey"])[with_transparency]
    for background in backgrounds:
        first, second = (_flattened(picture, background) for picture in pictures)
        if any(_match(*pair) for pair in _framings(first, second)):
            return True
    return False


def perceptual_hash(grey: Image.Image) -> int:
    """Returns a bit for each of a picture's lowest frequencies, which says whether it is above their median."""
    pixels = np.asarray(grey.resize((_SAMPLED_SIDE, _SAMPLED_SIDE), Image.Resampling.LANCZOS))
    frequencies = (_COSINES @ pixels @ _COSINES.T).round(6)  # A symmetric picture has zeros, which must stay equal.
    return int.from_bytes(np.packbits(frequencies > np.median(frequencies)).tobytes())


def _opened(thumbnail: bytes) -> Image.Image:
    parser = ImageFile.Parser()
    parser.feed(thumbnail)
    return parser.close()


def _flattened(picture: Image.Image, background: str) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", picture.size, background), picture.convert("RGBA")).convert("L")


def _framings(original: Image.Image, shown: Image.Image) -> Iterator[tuple[Image.Image, Image.Image]]:
    """Yields the two pictures as they would be if the page's was resized, or cropped, or padded."""
    yield original, shown
    ratios = sorted(picture.width / picture.height for picture in (original, shown))
    if ratios[0] / ratios[1] >= _LEAST_KEPT:
        yield _part_most_like(shown, original), shown
        yield original, _part_most_like(original, shown)


def _part_most_like(wanted: Image.Image, whole: Image.Image) -> Image.Image:
    """Returns the crop of `whole` that is most like `wanted`. Platforms cut off the sides, or the top and bottom."""
    scale = min(whole.width / wanted.width, whole.height / wanted.height)
    width, height = max(round(scale * wanted.width), 1), max(round(scale * wanted.height), 1)
    grid = _grid(wanted)

    def part(corner: tuple[int, int]) -> Image.Image:
        return whole.crop((*corner, corner[0] + width, corner[1] + height))

    def difference(corner: tuple[int, int]) -> float:
        return ImageStat.Stat(ImageChops.difference(_grid(part(corner)), grid)).sum2[0]

    return part(min(product(range(whole.width - width + 1), range(whole.height - height + 1)), key=difference))


def _match(first: Image.Image, second: Image.Image) -> bool:
    size = min(first.width, second.width), min(first.height, second.height)  # Both then lack the same detail.
    first, second = first.resize(size), second.resize(size)
    greys = max(ImageChops.difference(_grid(first), _grid(second)).tobytes())
    distance = (perceptual_hash(first) ^ perceptual_hash(second)).bit_count()
    return greys <= _GREYS_OF_NOISE or (greys < _GREYS_OF_CHANGE and distance <= _HASH_DISTANCE)


def _grid(picture: Image.Image) -> Image.Image:
    return picture.resize(_GRID, Image.Resampling.BILINEAR)
