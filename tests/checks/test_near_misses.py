"""A link, a title or an email address that is nearly the source's is not the source's."""

import pytest

from tests.support.comparing import found

ISSUE = "https://example.org/issues/1"
END = "<p>The closing paragraph stands last.</p>"


def in_a_sentence(written, shown):
    return found(f"See {written} for more.\n\nThe closing paragraph stands last.", f"<p>See {shown} for more.</p>{END}")


@pytest.mark.parametrize(
    ("written", "shown", "kind"),
    [
        (ISSUE, f"<a href={ISSUE}23>{ISSUE}23</a>", "link_changed"),
        (f"<{ISSUE}>", f"<a href={ISSUE}/comments>#1</a>", "link_changed"),
        (f"[it]({ISSUE})", f"<a href={ISSUE}23>it</a>", "link_changed"),
        ("[it](/issues/1)", "<a href=/issues/123>it</a>", "link_changed"),
        ("[it](../issues/123)", "<a href=/docs/issues/1/>it</a>", "link_changed"),
        (ISSUE, f"{ISSUE}23", "missing_link"),
        (ISSUE, f"{ISSUE}.patch", "missing_link"),
        (ISSUE, f"{ISSUE}?page=2", "missing_link"),
        (ISSUE, "https://notexample.org/issues/1", "missing_link"),
        ("http://localhost:3000/", "http://localhost:30001/", "missing_link"),
        ("https://example.org", "https://example.org.uk", "missing_link"),
        (r"[$\TeX$](https://example.org/tex)", "<math></math>", "missing_link"),
    ],
)
def test_a_longer_or_renumbered_address_is_another_link(written, shown, kind):
    assert in_a_sentence(written, shown) == [(kind, 1)]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (f"{ISSUE}_(draft)", f"<a href='{ISSUE}_(draft)'>{ISSUE}_(draft)</a>"),
        ("https://Example.org/a之后", "<a href=https://example.org/a%E4%B9%8B%E5%90%8E>https://Example.org/a之后</a>"),
        ("[it](https://example.org/docs/./../issues/1)", f"<a href={ISSUE}>it</a>"),
        ("http://localhost:3000/", "http://localhost:3000/"),
        (f"{ISSUE}.", f"{ISSUE}."),
        (ISSUE, "www.example.org/issues/1"),
        ("[it](../01-issues/2.md)", "<a href=/issues/2/>it</a>"),
        ("[it](/2024/3/tides)", "<a href=/blog/2024/03/tides/>it</a>"),
        (r"[$\TeX$](https://example.org/tex)", "<a href=https://example.org/tex><math></math></a>"),
        (
            "[`a` `b` `c` `d` `e` `f` `g` `h` `i` `j`](/x)",
            f"<a href=/x>{' '.join(f'<code>{c}</code>' for c in 'abcdefghij')}</a>",
        ),
    ],
)
def test_the_same_link_in_another_form_is_no_finding(written, shown):
    assert in_a_sentence(written, shown) == []


@pytest.mark.parametrize(
    ("title", "shown", "is_there"),
    [
        ("Mending the tide mill, part 1", "Mending the tide mill, part 12", False),
        ("Mending the tide mill, part I", "Mending the tide mill, part II", False),
        ("What is new in Mill 1", "What is new in Mill 1.5", False),
        ("Safe ways to lift a gate", "Unsafe ways to lift a gate", False),
        ("Mending the tide mill, part 1", "Mending the tide-mill, part 1 | Blog", True),
        ("Mending the tidemill", "Mending the tide mill", True),
    ],
)
def test_a_title_begins_and_ends_with_whole_words(title, shown, is_there):
    html = f"<title>{shown}</title><h1>{shown}</h1><p>Hello there</p>"
    assert found("Hello there", html=html, title=title) == ([] if is_there else [("title_mismatch", 1)])


@pytest.mark.parametrize("written", ["ann@example.org", "<ann@example.org>"])
@pytest.mark.parametrize("shown", ["", "bob@example.org", "joann@example.org", "ann@example.com"])
def test_a_lost_or_changed_email_address_is_an_error(written, shown):
    assert in_a_sentence(written, shown) == [("missing_text", 1)]


@pytest.mark.parametrize(
    "shown",
    ["Ann@Example.org", "[email&nbsp;protected]", "***@***.***", "a...@example.org", "ann [at] example [dot] org"],
)
def test_a_masked_email_address_is_no_finding(shown):
    assert in_a_sentence("ann@example.org", shown) == []


def test_an_email_address_in_a_lost_block_is_no_second_finding():
    assert found("Write to ann@example.org soon.\n\nThe closing paragraph stands last.", END) == [("missing_text", 1)]
