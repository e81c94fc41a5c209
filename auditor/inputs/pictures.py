"""Makes a small copy of a picture's file, within limits."""

import warnings
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from auditor.errors import InputError
from auditor.inputs.files import read_bytes
from auditor.model.observations import MAX_PICTURE_BYTES, TOO_LARGE_A_PICTURE, Picture

MAX_PIXELS = 50_000_000  # Decoded, these take 200 MB.
_THUMBNAIL_SIZE = (320, 320)
_FORMATS = ("AVIF", "BMP", "GIF", "JPEG", "PNG", "WEBP")  # Those that browsers show. No other decoder is ever run.

warnings.filterwarnings("ignore", module=r"PIL\.")  # It would print its doubts about a page's files among the results.


def read_pictures(file: Path, shown: bytes | Picture) -> tuple[Picture, Picture]:
    """Reads the source's picture and the page's. If their bytes are equal, neither is decoded."""
    if isinstance(shown, Picture):
        return Picture(), shown
    try:
        original = read_bytes(file, MAX_PICTURE_BYTES)
    except InputError:
        return Picture(problem=f"is unreadable or {TOO_LARGE_A_PICTURE.problem}"), Picture()
    if original == shown:
        return (same := Picture(sha256(original).digest())), same
    return read_picture(original), read_picture(shown)


def read_picture(data: bytes, size: tuple[int, int] = _THUMBNAIL_SIZE) -> Picture:
    digest = sha256(data).digest()
    from PIL import Image, ImageOps  # Most runs never need it.

    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            image.draft(None, size)  # A JPEG can be decoded at an eighth of its size.
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            # Pillow clips 16 bits of grey to 8, and does not scale them.
            eight_bits = image.point(lambda grey: grey / 257) if image.mode == "I;16" else image
            small = eight_bits.convert("RGBA" if image.has_transparency_data else "RGB")
            small.thumbnail(size)
            ImageOps.exif_transpose(small, in_place=True)
            small.save(thumbnail := BytesIO(), "WEBP", quality=85, method=0)
    except Image.DecompressionBombError:
        return Picture(digest, problem=f"is past the limit of {MAX_PIXELS // 10**6} million pixels")
    except (OSError, ValueError, SyntaxError):
        return Picture(digest, problem="is an SVG, or in another form whose pixels cannot be read")
    return Picture(digest, thumbnail.getvalue())
