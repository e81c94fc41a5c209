"""Wrong encodings, and entities and escapes that are shown."""

from html import escape

import pytest

from tests.support.comparing import found
from tests.support.framing import faults, kinds, render, swapped

TEXTS = {
    "English": "The skipper’s dog — a collie — didn’t like the crossing.",
    "French": "Le bac part à côté de l’église, près du marché.",
    "German": "Die Fähre fährt täglich über den großen See.",
    "Polish": "Prom odpływa codziennie z małej przystani w Łebie.",
    "Russian": "Паром отходит от северного причала каждое утро.",
    "Greek": "Το πλοίο φεύγει κάθε πρωί από το λιμάνι.",
    "Chinese": "渡船每天早上从北边的码头出发。",
    "Japanese": "フェリーは毎朝北の桟橋から出発します。",
    "emoji": "The new ferry is here ⛴️ and it floats 🎉 at last.",
}
DAMAGES = {
    "read as Windows-1252": lambda text: text.encode().decode("cp1252", "replace"),
    "read as Latin-1": lambda text: text.encode().decode("latin-1"),
    "read as Windows-1251": lambda text: text.encode().decode("cp1251", "replace"),
    "read as Mac Roman": lambda text: text.encode().decode("mac-roman"),
    "read as GBK": lambda text: text.encode().decode("gbk", "replace"),
    "misread twice": lambda text: text.encode().decode("cp1252", "ignore").encode().decode("cp1252", "ignore"),
    "question marks": lambda text: text.encode("ascii", "replace").decode(),
    "replacement characters": lambda text: text.encode().decode("ascii", "replace"),
    "entities": lambda text: text.encode("ascii", "xmlcharrefreplace").decode(),
    "escapes": lambda text: text.encode("ascii", "backslashreplace").decode(),
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("language", TEXTS)
def test_a_garbled_paragraph_is_named_as_such(language, damage):
    text = TEXTS[language]
    assert set(kinds(text, f"<p>{escape(DAMAGES[damage](text))}</p>")) == {"garbled_text"}


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("The skipper's dog sleeps on deck.", "'", "â€™"),
        ("The skipper's dog sleeps on deck.", "'", "?"),
        ("It sails at nine. It returns at five.", ". It", ".Â&nbsp;It"),
        ("Fish & chips are sold on board.", "&amp;", "&amp;amp;"),
        ('Ask for the "short" crossing today.', "&quot;", "&amp;quot;"),
        ("It sails at nine each day.", " nine", "&amp;nbsp;nine"),
        ("The skipper's dog sleeps on deck.", "'", "\\'"),
        ("It sails at nine. It returns at five.", ". It", ".\\n\\nIt"),
        ("The well-known route is the short one.", "-", "\\-"),
        ("The ferry (when it runs) is full.", "(when it runs)", "\\(when it runs\\)"),
        ("The café opens when the ferry docks.", "é", "%C3%A9"),
        ("The café opens when the ferry docks.", "é", "=C3=A9"),
        (
            "The fare is −8 % in winter, and it isn’t more.",
            "−8 % in winter, and it isn’t",
            "âˆ’8 % in winter, and it isnâ€™t",
        ),
    ],
)
def test_one_garbled_place_is_one_finding(text, old, new):
    assert kinds(text, swapped(text, old, new)) == ["garbled_text"]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("The sign reads \"cafÃ©\" and '\ufffd' in places.", "The sign reads “cafÃ©” and ‘\ufffd’ in places…"),
        (
            "Write `&amp;` or &amp;lt; -- never \\\\n here.",
            "Write <code>&amp;amp;</code> or &amp;lt; – never \\n here.",
        ),
        ("渡船几点出发？我们也想知道。", "渡船几点出发?我们也想知道。"),
        ("Is it late 🤔? Ask the skipper about it.", "Is it late? Ask the skipper about it."),
        ("São Paulo's ferry is in SÃO PAULO.", "SÃO PAULO’s ferry is in SÃO PAULO."),
        ("Fish &amp; chips at AT&T; are sold.", "Fish &amp; chips at AT&amp;T; are sold…"),
    ],
)
def test_text_that_only_looks_garbled_is_sound(source, shown):
    assert kinds(source, f"<p>{shown}</p>") == []


def test_words_lost_between_two_garbled_places_are_still_named():
    text = "The café is shut on most days in winter, but the crêpe stall stays open."
    shown = swapped(text, "é", "Ã©", "ê", "Ãª", " on most days in winter", "")
    assert kinds(text, shown) == ["garbled_text", "missing_text", "garbled_text"]


def test_the_finding_quotes_both_sides():
    (finding,) = faults("The café is shut.", "<p>The cafÃ© is shut.</p>")
    assert finding.message == "Text is shown in the wrong encoding: “The café is shut.”"
    assert finding.page_text == "The cafÃ© is shut."


@pytest.mark.parametrize("damage", ["read as Windows-1252", "question marks", "replacement characters"])
def test_a_post_with_no_word_left_is_garbled_and_not_only_missing(damage):
    source = f"{TEXTS['Russian']}\n\n{TEXTS['Greek']}"
    assert ("garbled_text", 1) in found(source, DAMAGES[damage](render(source)))
    assert found(source, render(TEXTS["French"])) == [("truncated", 1)]
