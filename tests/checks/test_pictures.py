"""Which picture is the post's own, and what its address alone proves. tests/fetch/browser/test_images.py loads them."""

import pytest

from auditor.model.observations import Answer, Outcome
from tests.support.comparing import compared, found

BEFORE, AFTER = "Así quedó la rueda tras el invierno.", "Hoy gira de nuevo con cada marea."
PUBLIC = {"final_url": "https://molino.example/rueda"}


def kinds(written, shown, **options):
    source, body = f"{BEFORE}\n\n{written}\n\n{AFTER}", f"<p>{BEFORE}</p>{shown}<p>{AFTER}</p>"
    return [kind for kind, _ in found(source, body, severities=("error", "warning", "info"), **options)]


@pytest.mark.parametrize(
    "address",
    [
        "/_astro/rueda-vieja.Bx12_Z9.webp",
        "/img/rueda-vieja_hu3d03a01.png",
        "/uploads/2026/05/image-3.png",
        "/uploads/2026/05/Screenshot-2026-05-04.png",
        "https://cdn.example/1*kQ3zvX8a9.png",
        "https://cdn.example/articles/kq3zvx8a9bcdefg.png",
        "https://i.example/aBeDoFa.png",
        "https://cdn.example/6f1c2a9e-77b1-4c0d-9d6e-face0badbeef",
        "/post_files/figure-html/unnamed-chunk-2-1.png",
        "data:image/png;base64,AAAA",
    ],
)
def test_a_platform_may_rename_a_picture(address):
    assert kinds("![](fotos/rueda-vieja.png)", f'<img src="{address}">') == []


@pytest.mark.parametrize("shown", ['<img src="/img/newsletter-banner.png">', '<img src="/gato.jpg" alt="">', '<img src="/a1.png" alt="Oferta del día">'])  # fmt: skip
def test_another_picture_does_not_pass_for_a_lost_one(shown):
    assert kinds("![La rueda](fotos/rueda-vieja.png)", shown) == ["missing_image"]


def test_the_finding_says_which_picture_took_the_place():
    (finding,) = compared(
        f"{BEFORE}\n\n![](rueda.png)\n\n{AFTER}", f"<p>{BEFORE}<p><img src=/gato.jpg><p>{AFTER}"
    ).findings
    assert (finding.message, finding.page_text) == (
        "The image rueda.png is missing, and another picture is in its place",
        "/gato.jpg",
    )


def test_a_file_with_another_name_and_the_same_alt_text_is_the_picture():
    assert kinds("![La rueda](IMG_2041.png)", '<img src="/molino.jpg" alt="La rueda">') == []


def test_a_picture_shown_twice_does_not_pass_for_its_neighbour():
    assert kinds("![](1a2b.png)\n\nY luego esta.\n\n![](3c4d.png)", "<img src=1a2b.png><p>Y luego esta.</p><img src=1a2b.png>") == ["missing_image"]  # fmt: skip


@pytest.mark.parametrize("address", ["file:///C:/fotos/rueda.png", "C:\\fotos\\rueda.png", "http://localhost:2368/rueda.png", "http://192.168.1.20/rueda.png"])  # fmt: skip
def test_an_address_on_the_authors_machine_is_broken_without_being_loaded(address):
    assert kinds("![](rueda.png)", f'<img src="{address}">', snapshot=PUBLIC) == ["broken_image"]


def test_a_local_preview_may_have_a_local_image_host():
    assert kinds("![](rueda.png)", '<img src="http://localhost:9000/rueda.png">') == []


def test_an_api_read_says_once_that_its_images_were_not_loaded():
    assert kinds("![](a.png) ![](b.png)", "<img src=a.png><img src=b.png>", snapshot={"is_from_api": True}) == [
        "not_checked"
    ]


@pytest.mark.parametrize(
    ("written", "shown", "on_a_preview"),
    [
        ("/rueda.png", "https://molino.example/rueda.png", "not_checked"),
        ("/rueda.png", "/rueda.png", "broken_image"),
        ("https://fotos.example/rueda.png", "https://fotos.example/rueda.png", "broken_image"),
    ],
)
def test_a_preview_may_take_an_image_from_the_live_site_before_it_is_there(written, shown, on_a_preview):
    parts = f"![]({written})", f'<img data-number=7 src="{shown}">'
    snapshot = {"images": {7: Answer(Outcome.BROKEN, "the server answers 404")}}
    assert kinds(*parts, snapshot=snapshot, is_preview=True) == [on_a_preview]
    assert kinds(*parts, snapshot=snapshot) == ["broken_image"]


def test_another_of_the_posts_pictures_does_not_pass_under_the_right_alt_text():
    written, shown = (
        "![Antes]({})\n\nY luego esta.\n\n![Después]({})",
        "<img alt=Antes src={}><p>Y luego esta.</p><img alt=Después src={}>",
    )
    assert kinds(written.format("antes.png", "despues.png"), shown.format("antes.png", "antes.png")) == [
        "missing_image"
    ]
    assert kinds(written.format("image.png", "image-1.png"), shown.format("image-1.png", "image-2.png")) == []


def test_a_blurred_preview_is_not_the_picture():
    shown = '<img data-number=1 src="rueda.png?w=20"><img data-number=2 alt="La rueda" src="rueda.png">'
    answers = {1: Answer(Outcome.BROKEN), 2: Answer(Outcome.WORKS, "", "rueda.png", 640)}
    assert kinds("![La rueda](rueda.png)", shown, snapshot={"images": answers}) == []


def test_the_alt_text_does_not_vouch_for_a_picture_where_its_host_keeps_names():
    written = "![Rueda](https://fotos.example/rueda.png)\n\n![Presa](https://fotos.example/presa.png)"
    shown = '<p><img alt=Rueda src="{}"><p><img alt=Presa src="{}">'
    assert "missing_image" in kinds(written, shown.format("https://fotos.example/rueda.png", "/gato.png"))
    assert "missing_image" not in kinds(written, shown.format("/a81f.png", "/c07e.png"))


@pytest.mark.parametrize(
    ("written", "shown", "expected"),
    [
        ("https://fotos.example/rueda-vieja.png", "/static/gato.png", ["wrong_image"]),
        ("https://fotos.example/rueda-vieja.png", "/assets/gato-e262ecd9cd93a7552c6b4d40.png", ["wrong_image"]),
        ("https://fotos.example/rueda-vieja.png", "https://cdn.example/6f1c2a9e77b1.png", []),
        ("/fotos/f49cbcbce751.png", "/fotos/0cddccac91c9.png", ["wrong_image"]),
        ("/fotos/f49cbcbce751.png", "/assets/f49cbcbce751-800.webp", []),
    ],
)
def test_with_no_file_at_hand_the_address_may_show_another_picture(written, shown, expected):
    assert (
        kinds(
            f"![Eje](/eje.png) ![La rueda]({written})", f"<img src=/eje.png alt=Eje> <img src={shown} alt='La rueda'>"
        )
        == expected
    )
