"""The report of a real audit, used in Chromium as an editor would use it."""

import re

import pytest

from auditor.reports.embedded_run import UNNAMED_FILE
from tests.reports.showcase import SECRET, audit_showcase
from tests.support.command import auditor

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("showcase")
    done = audit_showcase(folder, "--shard", "1/1", "--report", "report.html", "--report", "shard.json")
    (folder / "terminal.txt").write_text(done.stdout)
    return folder


@pytest.fixture
def open_report(audited, browser):
    contexts, errors = [], []

    def open_report(fragment="", **options):
        contexts.append(browser.new_context(offline=True, **options))
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        tab.on("console", lambda message: errors.append(message.text))
        tab.goto((audited / "report.html").as_uri() + fragment)
        return tab

    yield open_report
    for context in contexts:
        context.close()
    assert errors == []


def titles(tab):
    return tab.locator(".post:not([hidden]) .who b").all_text_contents()


def fragment_of(tab):
    return tab.evaluate("location.hash")  # Playwright's `url` hears of a change a moment later.


def opened(tab, title):
    post = tab.locator(".post", has=tab.locator(".who b", has_text=title))
    post.locator("summary").first.click()
    return post


def choice(tab, name, value):
    return tab.locator(f"button[name={name}][value={value!r}]")


def test_a_closed_row_says_what_is_wrong_and_whether_it_is_new(open_report):
    tab = open_report()
    rows = dict(
        zip(
            titles(tab),
            (" ".join(row.split()) for row in tab.locator(".post > summary").all_text_contents()),
            strict=True,
        )
    )
    assert re.search("incomplete .* generic .* Cut short at line 17 new", rows["Restoring the tide mill"])
    assert re.search(r"status 410 since \d{4}-", rows["Last year's open day"])
    assert "Nothing lost mended" in rows["Dressing the stones again"]
    assert "Strangers stop at line 17, as intended" in rows["The miller's accounts"]
    assert "ghost" in rows["sluice-gate/index"]
    verdicts = list(dict.fromkeys(tab.locator(".verdict").all_text_contents()))
    assert verdicts == ["gone", "exposed", "incomplete", "unobserved", "complete", "accepted"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("CREME", ["Crème de la mill"]),
        ("lodz", ["A winch from Łódź"]),
        ("tides june", ["Tides for June"]),
        ("level_41", ["Reading the gauges"]),
        ("zebra", []),
    ],
)
def test_search_finds_titles_and_findings(open_report, words, expected):
    tab = open_report()
    tab.get_by_role("searchbox").fill(words)
    assert titles(tab) == expected
    assert tab.get_by_role("status").text_content().startswith(f"Showing {len(expected)} of")


def test_the_counts_are_filters_and_the_address_keeps_them(open_report):
    tab = open_report()
    everything = titles(tab)
    choice(tab, "verdict", "gone").click()
    choice(tab, "verdict", "incomplete").click()
    assert len(titles(tab)) == 1 + int(choice(tab, "verdict", "incomplete").locator("b").text_content())
    choice(tab, "kind", "truncated").click()
    assert titles(tab) == ["Restoring the tide mill", "Painting the wheel"]
    assert choice(tab, "verdict", "incomplete").locator("b").text_content() == "2"
    tab.get_by_role("searchbox").fill("painting")
    again = open_report(fragment_of(tab))
    assert (titles(again), again.locator("[aria-pressed=true]").count()) == (["Painting the wheel"], 3)
    again.get_by_role("button", name="Show all").click()
    assert titles(again) == everything


@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("#platform=ghost", ["sluice-gate/index"]),
        ("#change=mended", ["Dressing the stones again"]),
        ("#remark=stale", ["Painting the wheel"]),
        ("#remark=accepted", ["The parish newsletter"]),
        ("#verdict=nonsense&%", []),
    ],
)
def test_each_filter_works_from_the_address(open_report, fragment, expected):
    assert titles(open_report(fragment)) == expected


def test_a_shared_fault_leads_to_its_posts(open_report, audited):
    tab = open_report()
    tab.locator(".shared .notice", has_text="tables").get_by_role("button", name="Show").click()
    assert titles(tab) == ["Tides for May", "Tides for June", "Tides for July"]
    terminal = (audited / "terminal.txt").read_text()
    assert (terminal.count("lost their raw HTML tables"), terminal.count("has been stale since")) == (1, 1)


def test_the_keyboard_alone_searches_opens_follows_and_enlarges(open_report):
    tab = open_report()

    def tab_to(selector):
        for _ in range(60):
            tab.keyboard.press("Tab")
            if tab.evaluate("selector => document.activeElement.matches(selector)", selector):
                return tab.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {selector}")

    tab.keyboard.type("/year at the mill")
    tab_to(".post > summary")
    tab_to(".picture > summary")
    picture = tab.locator(".picture[open] img")
    assert picture.evaluate("image => image.decode().then(() => image.width === image.naturalWidth)")
    tab.keyboard.press("Tab")
    assert tab.locator(".picture[open] > summary:focus").count() == 1
    tab.keyboard.press("Escape")
    assert picture.count() == 0
    tab.keyboard.press("Shift+Tab")
    tab.keyboard.press("Shift+Tab")
    tab.keyboard.press("Enter")
    assert tab.locator(".line:has(:focus) mark").count() == 1
    assert fragment_of(tab) == "#q=year+at+the+mill"


def test_a_link_shows_its_post_though_a_filter_hid_it(open_report):
    tab = open_report("#q=zebra")
    tab.get_by_role("link", name="Skip to the first post").press("Enter")
    assert tab.locator("#post-1[open] > summary:focus").is_visible()
    assert tab.get_by_role("searchbox").input_value() == ""


def test_a_post_is_on_the_first_screen_below_three_shared_faults(open_report):
    tab = open_report(viewport={"width": 1280, "height": 800})
    tab.locator(".shared .notice").first.evaluate("one => one.after(one.cloneNode(true), one.cloneNode(true))")
    box = tab.locator(".post > summary").first.bounding_box()
    assert box["y"] + box["height"] < 800


def test_the_accept_line_is_copied(open_report):
    tab = open_report(permissions=["clipboard-read", "clipboard-write"])
    post = opened(tab, "Restoring the tide mill")
    post.get_by_role("button", name="Copy").click()
    post.get_by_role("button", name="Copied").wait_for()
    assert re.fullmatch(
        r"auditor accept [0-9a-f]{12} --from report.html", tab.evaluate("navigator.clipboard.readText()")
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_a_long_posts_loss_is_near_its_row_and_nothing_overflows(open_report, scheme):
    tab = open_report(color_scheme=scheme, **PHONE)
    post = opened(tab, "A year at the mill")
    top = post.bounding_box()["y"]
    assert post.locator(".finding").bounding_box()["y"] - top < 250
    assert post.locator("mark").bounding_box()["y"] - top < 1.5 * PHONE["viewport"]["height"]
    tab.evaluate("document.querySelectorAll('details:not(.picture)').forEach(each => each.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    brightness = int(re.search(r"\d+", tab.evaluate("getComputedStyle(document.body).backgroundColor"))[0])
    assert (brightness > 128) == (scheme == "light")


def test_the_source_and_both_views_stand_side_by_side(open_report):
    cells = opened(open_report(), "A winter's repairs").locator(".line:has(mark) .cell")
    assert cells.all_text_contents()[1:] == ["not on the page", "behind the paywall"]
    assert len({cell.bounding_box()["y"] for cell in cells.all()}) == 1


def test_hebrew_that_begins_with_a_latin_word_runs_from_the_right(open_report):
    post = opened(open_report(), "בטחנת")
    is_first_letter_rightmost = """element => {
        const [first, last] = [0, element.textContent.length - 2].map(offset => {
            const range = document.createRange();
            range.setStart(element.firstChild, offset);
            range.setEnd(element.firstChild, offset + 1);
            return range.getBoundingClientRect().left;
        });
        return first > last;
    }"""
    parts = (".who b bdi", ".message bdi", "mark")
    assert [post.locator(part).first.evaluate(is_first_letter_rightmost) for part in parts] == [True] * 3


def test_without_scripts_it_is_readable_and_offers_no_dead_control(open_report):
    tab = open_report(java_script_enabled=False)
    post = opened(tab, "A year at the mill")
    post.get_by_text("99 passages unchanged").click()
    assert post.locator(".line:visible").count() > 100
    assert tab.locator("input:visible, button:enabled:visible").count() == 0


@pytest.mark.parametrize("medium", [{"media": "print"}, {"forced_colors": "active"}])
def test_bars_survive_print_and_high_contrast(open_report, medium):
    tab = open_report()
    tab.emulate_media(**medium)
    style = tab.locator(".bar i.bad").first.evaluate(
        "bar => [getComputedStyle(bar).backgroundImage, getComputedStyle(bar).printColorAdjust]"
    )
    assert "gradient" in style[0]
    assert (style[1] == "exact") == ("media" in medium)


def test_no_file_holds_the_cookie(audited):
    assert "Welcome back, REDACTED" in (audited / "report.html").read_text()
    files = ("report.html", "shard.json", "shard.evidence", ".auditor/history.sqlite")
    assert [name for name in files if SECRET.encode() in (audited / name).read_bytes()] == []


def test_the_cookie_is_blacked_out_in_the_picture(open_report):
    longest_black_run = """async image => {
        await image.decode();
        const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
        canvas.drawImage(image, 0, 0);
        let [run, longest] = [0, 0];
        const { data } = canvas.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
        for (let x = 0; x < data.length; x += 4) longest = Math.max(longest, run = data[x] < 40 ? run + 1 : 0);
        return longest;
    }"""
    tab = open_report()
    runs = [opened(tab, title).locator("img").evaluate(longest_black_run) for title in ("A winter's", "Restoring")]
    assert runs[0] > 100 > runs[1]


def test_merged_shards_give_the_same_report(audited):
    assert "Welcome back" not in (audited / "shard.json").read_text()
    merged = auditor("merge", "shard.json", "shard.evidence", "--format", "html", cwd=audited).stdout
    of_shard = (audited / "report.html").read_text().replace("Shard 1/1: ", "")
    own_parts = re.compile(r' --from \w+\.html|id="run">[^<]*')
    assert own_parts.sub("", merged) == own_parts.sub("", of_shard)


def test_a_report_from_standard_output_names_its_own_file_once_it_is_opened(audited, browser, tmp_path):
    path = tmp_path / "saved report.html"
    path.write_text((audited / "report.html").read_text().replace("--from report.html", f"--from {UNNAMED_FILE}"))
    with browser.new_page() as tab:
        tab.goto(path.as_uri())
        assert tab.locator(".accept code").first.text_content().endswith(f'--from "{path}"')
