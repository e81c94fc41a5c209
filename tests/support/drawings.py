"""Pictures that differ in what they show."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw


def landscape(seed, background="skyblue"):
    picture, random = Image.new("RGBA", (900, 600), background), Random(seed)
    for _ in range(40):
        x, y, size = random.randrange(900), random.randrange(600), random.randrange(20, 110)
        ImageDraw.Draw(picture).circle((x, y), size, tuple(random.choices(range(256), k=3)))
    return picture


def chart(*heights):
    picture = Image.new("RGBA", (900, 600), "white")
    for number, height in enumerate(heights):
        ImageDraw.Draw(picture).rectangle((50 + 70 * number, 550 - 50 * height, 100 + 70 * number, 550), "navy")
    return picture


def file_of(picture, kind="PNG", **options):
    (picture.convert("RGB") if kind == "JPEG" else picture).save(file := BytesIO(), kind, **options)
    return file.getvalue()
