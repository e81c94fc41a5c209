"""What platforms do to a picture leaves it the same picture."""

from random import Random

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

from auditor.checks.media.likeness import perceptual_hash
from auditor.checks.media.wrong_images import shows_original
from auditor.inputs.own_files import OwnFiles
from auditor.inputs.pictures import read_picture
from auditor.model.publication import Publication
from auditor.sources.source import find_picture, read_source
from tests.support.drawings import chart, file_of, landscape


def watermarked(picture):
    ImageDraw.Draw(picture := picture.copy()).text((740, 570), "example.org/ann", "white", font_size=18)
    return file_of(picture)


def turned_by_its_metadata(picture):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    return file_of(picture.rotate(90, expand=True), "JPEG", exif=exif)


TREATMENTS = {
    "shrunk": lambda picture: file_of(picture.resize((150, 100)), "JPEG", quality=40),
    "avif": lambda picture: file_of(picture.resize((450, 300)), "AVIF", speed=10),
    "gif": lambda picture: file_of(picture, "GIF"),
    "sixteen_bits": lambda picture: file_of(picture.convert("I").point(lambda grey: grey * 257).convert("I;16")),
    "stretched": lambda picture: file_of(picture.resize((500, 500))),
    "square": lambda picture: file_of(ImageOps.fit(picture, (400, 400))),
    "banner_off_centre": lambda picture: file_of(ImageOps.fit(picture, (1000, 420), centering=(0.5, 0.2))),
    "padded": lambda picture: file_of(ImageOps.pad(picture, (600, 600), color="black")),
    "watermarked": watermarked,
    "turned_by_its_metadata": turned_by_its_metadata,
}


def is_same(original, shown):
    return shows_original(read_picture(original), read_picture(shown))


@pytest.mark.parametrize("name", TREATMENTS)
def test_a_treated_picture_is_its_original_and_no_other(name):
    shown = TREATMENTS[name](landscape(1))
    assert is_same(file_of(landscape(1)), shown)
    assert is_same(file_of(landscape(2)), shown) is False


@pytest.mark.parametrize("colour", ["white", "black"])
def test_transparency_may_become_either_colour(colour):
    assert is_same(file_of(landscape(1, (0, 0, 0, 0))), file_of(landscape(1, colour), "JPEG"))


def test_one_changed_bar_makes_another_chart():
    bars = [3, 5, 8, 2, 6, 7, 4, 9, 5, 3]
    assert is_same(file_of(chart(*bars, 4)), file_of(chart(*bars, 5))) is False


def test_a_plain_picture_is_told_by_its_grey():
    grey, white = (Image.new("RGB", (300, 200), colour) for colour in ("grey", "white"))
    assert is_same(file_of(grey), file_of(grey.resize((90, 60)), "JPEG"))
    assert is_same(file_of(grey), file_of(white)) is False


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (file_of(Image.new("1", (8000, 8000))), "50 million pixels"),
        (file_of(landscape(1))[:2000], "cannot be read"),
        (file_of(landscape(1), "TIFF"), "cannot be read"),
    ],
    ids=["huge", "cut", "not_for_browsers"],
)
def test_what_cannot_be_decoded_is_neither_the_same_nor_another(data, problem):
    assert problem in read_picture(data).problem
    assert is_same(file_of(landscape(1)), data) is None


@pytest.mark.parametrize(
    ("address", "file"),
    [
        ("a%20b.png?raw=1#only-light", "posts/a b.png"),
        ("bundled.png", "posts/mill/bundled.png"),
        ("../a b.png", "posts/a b.png"),
        ("/img/a.png", "static/img/a.png"),
        ("{{ site.baseurl }}/img/a.png", "static/img/a.png"),
        ("../../img/a.png", "static/img/a.png"),
        ("https://example.org/img/a.png", None),
        ("../../outside.png", None),
    ],
)
def test_an_address_names_a_file_of_the_project(tmp_path, address, file):
    root = tmp_path / "project"
    for name in ("posts/a b.png", "posts/mill/bundled.png", "static/img/a.png", "public/img/a.png", "../outside.png"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    source = root / "posts" / "mill.md"
    assert find_picture(address, source, OwnFiles.around(source, calendar_folder=root)) == (file and root / file)


@pytest.mark.parametrize(("address", "is_found"), [("/mill/a.png", True), ("/posts/a.png", False)])
def test_an_address_may_begin_with_the_sites_base_path(tmp_path, address, is_found):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/a.png").touch()
    (tmp_path / "hugo.toml").write_text('baseURL = "https://example.org/mill/"\n[[menu.main]]\nurl = "/posts/"')
    source = tmp_path / "post.md"
    source.write_text("Text")
    assert bool(read_source(Publication(id="post", url="", path=source)).picture_files([address])) == is_found


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (Image.linear_gradient("L"), 1 << 255),
        (Image.radial_gradient("L").crop((20, 50, 200, 170)), 0xEEFB91249B2464D99B249B248499F13E932CE4DF9506D12784D9EB239326ECD9),
        (Image.frombytes("L", (40, 30), Random(1).randbytes(1200)), 0xC9B5DC6B6DAF3ACECDEB26D1A0E24380003344BEAA3690B1A7F3B8BE8C0F47C8),
    ],
    ids=["gradient", "spot", "noise"],
)  # fmt: skip
def test_the_hash_is_the_one_that_the_imagehash_library_gives(picture, expected):
    assert perceptual_hash(picture) == expected
