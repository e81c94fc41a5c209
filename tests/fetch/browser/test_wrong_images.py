"""What an image shows is compared with the source's file, in an audit, in its replay and in its report."""

from base64 import b64decode

import pytest
from bs4 import BeautifulSoup

from tests.support.command import audit_json, auditor, write_calendar
from tests.support.drawings import chart, file_of, landscape
from tests.support.media import AFTER, BEFORE, post_with
from tests.support.site import Reply, redirect

SVG = "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='90'><circle r='%d'/></svg>"
SOURCES = {
    "posts/mill.png": file_of(landscape(1)),
    "posts/weir.png": file_of(landscape(2)),
    "posts/dot.svg": (SVG % 9).encode(),
    "static/charts/sales.png": file_of(chart(3, 5, 8)),
}
SERVED = {
    "/as-it-is/mill.png": Reply(SOURCES["posts/mill.png"]),
    "/old/mill.png": Reply(file_of(landscape(3))),
    "/old/sales.png": Reply(file_of(chart(3, 5, 4))),
    "/cdn/9f31c2ab.jpg": Reply(file_of(landscape(1).resize((300, 200)), "JPEG")),
    "/moved/9f31c2ab.jpg": redirect("/cdn/9f31c2ab.jpg"),
    "/as-it-is/dot.svg": Reply(SOURCES["posts/dot.svg"], headers={"Content-Type": "image/svg+xml"}),
    "/old/dot.svg": Reply(SVG % 8, headers={"Content-Type": "image/svg+xml"}),
}
# name: (the source, the addresses that the page shows, the kinds of findings)
CASES = {
    "same_file": ("![](mill.png)", ["/as-it-is/mill.png"], []),
    "converted": ("![](mill.png)", ["/moved/9f31c2ab.jpg"], []),
    "old_file": ("![](mill.png)", ["/old/mill.png"], ["wrong_image"]),
    "old_chart_from_static": ("![](/charts/sales.png)", ["/old/sales.png"], ["wrong_image"]),
    "another_renamed": ("![](weir.png)", ["/cdn/9f31c2ab.jpg"], ["wrong_image"]),
    "two_became_one": ("![](mill.png) ![](weir.png)", ["/cdn/9f31c2ab.jpg"] * 2, ["wrong_image"]),
    "two_with_no_files_became_one": ("![](gate.png) ![](pond.png)", ["/cdn/9f31c2ab.jpg"] * 2, ["wrong_image"]),
    "one_shown_twice": ("![](gate.png) ![](gate.png)", ["/cdn/9f31c2ab.jpg"] * 2, []),
    "same_svg": ("![](dot.svg)", ["/as-it-is/dot.svg"], []),
    "other_svg": ("![](dot.svg)", ["/old/dot.svg"], ["not_checked"]),
}


@pytest.fixture(scope="module")
def audited(module_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name, data in SOURCES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for path, reply in SERVED.items():
        module_site.serve(path, reply)
    posts = {}
    for name, (written, addresses, _) in CASES.items():
        (folder / "posts" / f"{name}.md").write_text(f"{BEFORE}\n\n{written}\n\n{AFTER}")
        shown = "".join(f'<img src="{address}">' for address in addresses)
        posts[name] = {"url": post_with(module_site, name, written, shown)["url"], "source": f"posts/{name}.md"}
    _, report = audit_json("audit", write_calendar(folder, posts), "--record", folder / "recording", "--per-host", "8")
    return report, folder / "recording"


def findings_in(report):
    return {result["id"]: result["views"]["anonymous"]["findings"] for result in report["results"]}


@pytest.mark.parametrize("name", CASES)
def test_a_picture_is_compared_with_its_file(audited, name):
    assert [finding["kind"] for finding in findings_in(audited[0])[name]] == CASES[name][2]


def test_a_replay_finds_the_same_and_its_report_shows_both_pictures(audited):
    report, recording = audited
    page = BeautifulSoup(auditor("replay", recording, "--format", "html").stdout, "lxml")
    wrong = [each["id"] for found in findings_in(report).values() for each in found if each["kind"] == "wrong_image"]
    assert all(finding_id in page.get_text() for finding_id in wrong)
    pairs = [
        [b64decode(image["src"].partition(",")[2]) for image in pair.select("img")] for pair in page.select(".pair")
    ]
    assert len(pairs) == len(wrong) - 1  # One has no file to show.
    assert all(original != shown and original[8:12] == shown[8:12] == b"WEBP" for original, shown in pairs)
