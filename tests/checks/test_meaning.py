"""Small differences that change what a post says, and the ones that only look like them."""

from pathlib import Path

import pytest

from auditor.checks.text.vocabulary.negations import LANGUAGES
from tests.support.comparing import found
from tests.support.framing import LINE, faults, kinds, render, swapped


def sentence(middle):
    return f"The notice on the quay says {middle} in large letters."


# Each pair is what the source says, and the HTML that the page has for it.
CHANGED = [
    ("$79, not refundable", "$49, refundable"),
    ("1.5 mg", "15 mg"),
    ("1,5 mg", "15 mg"),
    ("0.125 mg", "125 mg"),
    ("2.125 mg", "2125 mg"),
    (".5 mg", "5 mg"),
    ("5 mg", "5 g"),
    ("5 µg", "5 mg"),
    ("5mg", "5g"),
    ("5 mg/kg", "5 g/kg"),
    ("5 mW", "5 MW"),
    ("20 MB", "20 Mb"),
    ("20 °C", "20 °F"),
    ("20°", "20"),
    ("20 minutes", "20 hours"),
    ("20 km/h", "20 mph"),
    ("3 million euros", "3 billion euros"),
    ("3 million euros", "3 million dollars"),
    ("9 am", "9 pm"),
    ("€40", "$40"),
    ("£40", "40"),
    ("40 €", "40 £"),
    ("USD 40", "EUR 40"),
    ("$1,200", ",200"),
    ("1,200", "1"),
    ("10 000", "10"),
    ("-3", "3"),
    ("3", "-3"),
    ("−3", "3"),
    ("-$30", "$30"),
    ("+3", "-3"),
    ("±3", "3"),
    ("√3", "3"),
    ("~30", "30"),
    ("18+", "18"),
    ("1e-5", "1e5"),
    ("≤ 3", "≥ 3"),
    ("\\> 3", "&lt; 3"),
    ("<= 3", "= 3"),
    ("x < y", "x y"),
    ("a != b", "a = b"),
    ("7 + 2", "7 2"),
    ("7 × 2", "7 ÷ 2"),
    ("10–12", "1012"),
    ("1½", "11/2"),
    ("½", "¼"),
    ("3/4", "34"),
    ("9:30", "9:00"),
    ("2026-03-04", "2026-04-03"),
    ("version 3.10", "version 3.1"),
    ("v2.0.1", "v2.0.2"),
    ("2<sup>10</sup>", "210"),
    ("10⁻³", "10³"),
    ("10<sup>3</sup>", "10<sub>3</sub>"),
    ("2^10", "210"),
    ("4 m²", "4 m³"),
    ("4 m²", "4 m"),
    ("12%", "12"),
    ("12", "12%"),
    ("wait 12 minutes", "wait minutes"),
    ("three tickets", "four tickets"),
    ("drei Karten", "vier Karten"),
    ("每天三班", "每天五班"),
    ("2<sup>n</sup> routes", "2n routes"),
    ("2^n routes", "2n routes"),
    ("请别下水", "请下水"),
    ("C#", "C"),
    ("C++", "C"),
    ("C", "C++"),
    ("C++17", "C 17"),
    ("Notepad++", "Notepad"),
    ("F♯", "F"),
    ("dogs ✅", "dogs ❌"),
    ("dogs are allowed", "dogs are not allowed"),
    ("dogs aren't allowed", "dogs are allowed"),
    ("dogs can’t board", "dogs can board"),
    ("dogs cannot board", "dogs can board"),
    ("it does not sail", "it sails"),
    ("never swim", "always swim"),
    ("no dogs", "dogs"),
    ("not very far off", "a long way away"),
    ("with dogs", "without dogs"),
    ("it is unsafe", "it is safe"),
    ("it is **not** safe", "it is safe"),
    ("it costs $79[^1]", "it costs $49<sup><a href=#n>1</a></sup>"),
]
ONLY_TYPESET = [
    ("-3", "−3"),
    ("-3", "–3"),
    ("--3", "–3"),
    ("10--12", "10–12"),
    ("10 - 12", "10 — 12"),
    ("then---3 more", "then—3 more"),
    ("then -- 3 more", "then—3 more"),
    ("then - 3 more", "then –3 more"),
    ("10,000", "10\u2009000"),
    ("10000", "10,000"),
    ("10 000", "10\u202f000"),
    ("1.500 €", "1500 €"),
    ("1'500", "1’500"),
    ("1,234.5", "1.234,5"),
    ("1.5", "1,5"),
    ("5 kg", "5\u00a0kg"),
    ("5kg", "5\u2009kg"),
    ("5 %", "5%"),
    ("5 µg", "5 μg"),
    ("20 °C", "20 ℃"),
    ("$5", "5 $"),
    ("1/2", "½"),
    ("1 1/2", "1½"),
    ("3/8", "<sup>3</sup>&frasl;<sub>8</sub>"),
    ("1st and 22nd", "1<sup>st</sup> and 22<sup>nd</sup>"),
    ("5' 10\"", "5′ 10″"),
    ("the '90s", "the ’90s"),
    ("3x4", "3×4"),
    ("3 x 4", "3 × 4"),
    ("+-3", "±3"),
    ("+/-3", "±3"),
    ("<= 3", "≤ 3"),
    ("a != b", "a ≠ b"),
    ("1 -> 2", "1 → 2"),
    ("1 => 2", "1 ⇒ 2"),
    ("1 <- 2", "1 ← 2"),
    ("Menu > 2 tickets", "Menu › 2 tickets"),
    ("wait...5 more", "wait…5 more"),
    ("2^10", "2<sup>10</sup>"),
    ("2^n routes", "2<sup>n</sup> routes"),
    ("2<sup>nd</sup>", "2nd"),
    ("2^10^", "2<sup>10</sup>"),
    ("2<sup>10</sup>", "2¹⁰"),
    ("2<sup>10</sup>", "2^10"),
    ("10<sup>-3</sup>", "10⁻³"),
    ("m²", "m<sup>2</sup>"),
    ("H~2~O", "H<sub>2</sub>O"),
    ("H<sub>2</sub>O", "H2O"),
    ("CO2", "CO₂"),
    ("１２", "12"),
    ("<<5>>", "«5»"),
    ("I <3 boats", "I ❤️ 3 boats"),
    ("since 2019[^1]", "since 2019<a href=#n>1</a>"),
    ("since 2019[^1]", "since 2019<sup>1</sup>"),
    ("[pier 4](https://example.org/4)", "<a href=https://example.org/4>pier 4</a> <span>12</span>"),
    ("[pier 4](https://example.org/4)", "<a href=https://example.org/4>pier 4</a><sup>[1]</sup>"),
    ("dogs can't board", "dogs can’t board"),
    ("dogs cannot board", "dogs can not board"),
    ("NO dogs", "No dogs"),
    ("++ctrl+c++", "<kbd>Ctrl</kbd>+<kbd>C</kbd>"),
    ("++new++", "<ins>new</ins>"),
    ("==5== dogs", "<mark>5</mark> dogs"),
]
REWORDED = [
    ("do not swim", "don't swim"),
    ("it is not possible", "it is impossible"),
    ("try not to swim", "try to not swim"),
    ("3 tickets", "three tickets"),
    ("3 tickets", "a few tickets"),
    ("12%", "12 percent"),
    ("$5", "5 dollars"),
    ("5 min", "5 minutes"),
    ("1.299,00 €", "1.299 €"),
    ("10-12", "10 to 12"),
    ("No. 5", "number 5"),
    ("3 big dogs", "3 large dogs"),
    ("非常好", "很好"),
    ("not very far off", "a short walk up the hill"),
    ("this one here", "this here"),
    ("not too hard by any measure", "quite easy once you know how"),
    ("{{ fare | times: 2 }}", "158"),
]
# Each has a language, a sentence, and the part of it that the page loses or swaps.
NEGATED = [
    ("English", "The ferry will not sail on Sundays.", "not ", ""),
    ("German", "Die Fähre fährt sonntags nicht zur Insel.", "nicht ", ""),
    ("French", "Le bac ne circule pas le dimanche matin.", "ne circule pas", "circule"),
    ("French", "Le bac n’est pas en service le dimanche.", "n’est pas", "est"),
    ("Spanish", "El barco no sale los domingos por la tarde.", "no ", ""),
    ("Portuguese", "A balsa não sai aos domingos de manhã.", "não ", ""),
    ("Italian", "Il traghetto non parte la domenica mattina.", "non ", ""),
    ("Dutch", "De veerboot vaart niet op zondag in de winter.", "niet ", ""),
    ("Swedish", "Färjan går inte på söndagar under vintern.", "inte ", ""),
    ("Danish and Norwegian", "Færgen sejler ikke om søndagen i vinter.", "ikke ", ""),
    ("Finnish", "Lautta ei kulje sunnuntaisin talvella lainkaan.", "ei ", ""),
    ("Polish", "Prom w zimie nie kursuje w niedziele.", "nie ", ""),
    ("Czech", "Trajekt v zimě nejezdí v neděli ráno.", "nejezdí", "jezdí"),
    ("Hungarian", "A komp télen nem közlekedik vasárnap reggel.", "nem ", ""),
    ("Romanian", "Bacul de iarnă nu circulă duminica dimineața.", "nu ", ""),
    ("Greek", "Το πλοίο δεν φεύγει την Κυριακή το πρωί.", "δεν ", ""),
    ("Russian", "Паром зимой не ходит по воскресеньям утром.", "не ", ""),
    ("Ukrainian", "Пором узимку ніколи ходить у неділю вранці.", "ніколи ", ""),
    ("Turkish", "Bu vapur pazar günleri uygun değil diye yazıyor.", "değil ", ""),
    ("Indonesian", "Kapal feri tidak berangkat pada hari Minggu.", "tidak ", ""),
    ("Vietnamese", "Phà này không chạy vào sáng chủ nhật.", "không ", ""),
    ("Arabic", "العبارة الكبيرة لا تبحر يوم الأحد صباحا.", "لا ", ""),
    ("Hebrew", "המעבורת הגדולה לא מפליגה ביום ראשון בבוקר.", "לא ", ""),
    ("Hindi", "यह नाव रविवार को नहीं चलती है।", "नहीं ", ""),
    ("Korean", "이 배는 일요일에는 운항하지 않습니다 라고 적혀 있다.", "운항하지 않습니다", "운항합니다"),
    ("Chinese", "这条渡船在星期天不开往对岸的小岛。", "不", ""),
    ("Japanese", "このフェリーは日曜日には運航しません。", "ません", "ます"),
    ("Thai", "เรือลำนี้ไม่ออกในวันอาทิตย์ตอนเช้า", "ไม่", ""),
]


@pytest.mark.parametrize(("written", "shown"), CHANGED)
def test_a_change_of_meaning_is_an_error(written, shown):
    assert set(kinds(sentence(written), f"<p>{sentence(shown)}</p>")) == {"meaning_changed"}


@pytest.mark.parametrize(("written", "shown"), ONLY_TYPESET + REWORDED)
def test_typesetting_and_rewording_change_no_meaning(written, shown):
    assert set(kinds(sentence(written), f"<p>{sentence(shown)}</p>")) <= {"text_changed"}


@pytest.mark.parametrize(("language", "text", "old", "new"), NEGATED)
def test_a_negation_is_lost_or_gained(language, text, old, new):
    assert set(kinds(text, swapped(text, old, new))) == {"meaning_changed"}
    assert set(kinds(text.replace(old, new), render(text))) == {"meaning_changed"}


def test_each_language_is_tested_and_named_in_the_manual():
    manual = " ".join((Path(__file__).parents[2] / "docs/comparison.md").read_text().split())
    assert {language for language, *_ in NEGATED} == set(LANGUAGES)
    assert [language for language in LANGUAGES if language not in manual] == []


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Die Überfahrt kostet 12,50 € und dauert 40 Minuten.", "12,50", "1250"),
        ("Die Überfahrt kostet 12,50 € und dauert 40 Minuten.", "Minuten", "Stunden"),
        ("Переправа занимает 40 минут при любой погоде.", "40", "45"),
        ("冬天码头的气温会降到-8度左右。", "-8", "8"),
        ("每张船票的价格是35元，儿童半价。", "35元", "35美元"),
        ("乗船時間はおよそ40分ほどかかります。", "40", "4"),
        ("تستغرق الرحلة ٤٠ دقيقة في الصيف.", "٤٠", "٥٠"),
        ("-5 degrees is the coldest that we sail in.", "-5", "5"),
        ("12 people may board at one time.", "12", "20"),
        ("The fare for one adult has risen to $12", "12", "9"),
        ("Not for children under school age.", "Not for", "For"),
        ("## Fares for 2026", "2026", "2025"),
        ("| Ticket | Fare |\n|---|---|\n| Adult | $79 |\n| Child | $20 |", "79", "49"),
        ("| Ticket | Fare |\n|---|---|\n| Adult | 1.5 |\n| Child | 20 |", "1.5", "15"),
        ("| Ticket | Dogs |\n|---|---|\n| Adult | ✅ |\n| Child | ✅ yes |", "✅</td>", "❌</td>"),
        ("| Ticket | Dogs |\n|---|---|\n| Adult | Yes |\n| Child | Maybe |", "Yes", "No"),
        ("| Wind | Sails |\n|---|---|\n| > 40 | Seldom |\n| Calm | Always |", "&gt; ", ""),
        ("| Month | Low |\n|---|---|\n| March | -4 |\n| July | 12 |", "-4", "4"),
        ("- 2 tsp salt\n- 300 g flour", "tsp", "tbsp"),
    ],
)
def test_a_quantity_changes_in_any_language_and_any_block(text, old, new):
    assert kinds(text, swapped(text, old, new)) == ["meaning_changed"]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("## Winter fares", "<h2>2.1 Winter fares<a href=#w>#</a></h2>"),
        ("## 2026 fares", "<h2><span>3</span> 2026 fares</h2>"),
        ("## 2026 fares", "<h2><span>3.</span>2026 fares</h2>"),
        ("## Fares in C", "<h2>Fares in C<a href=#w>#</a></h2>"),
        ("## Fares in plan B", "<h2>Fares in plan B<a href=#w>#</a></h2>"),
        ("- 2 tsp salt\n- 300 g flour", "<p>- 2 tsp salt<br>- 300 g flour</p>"),
        ("1. 2 tsp salt\n2. 300 g flour", "<p>1. 2 tsp salt</p><p>2. 300 g flour</p>"),
        ("> 12 people may board at one time.", "<p>&gt; 12 people may board at one time.</p>"),
        ("The ferry takes 40\n\n200 people fit on it.", "<p>The ferry takes 40 200 people fit on it.</p>"),
    ],
)
def test_what_a_theme_puts_before_or_after_a_block_changes_no_meaning(source, shown):
    assert kinds(source, shown) == []


def test_the_finding_says_what_each_side_has_and_where():
    (finding,) = faults(
        "Tickets are sold on board.\nAn adult pays $79 for the day.",
        "<p>Tickets are sold on board. An adult pays $49 for the day.</p>",
    )
    assert finding.source_line == LINE + 1
    assert finding.message == "The number “79” differs in “sold on board. An adult pays $79 for the day.”"
    assert finding.page_text == "sold on board. An adult pays $49 for the day."


def test_three_lost_words_are_lost_text_whatever_they_say():
    text = "The ferry does not ever sail in fog."
    assert kinds(text, swapped(text, "not ever ", "")) == ["meaning_changed"]
    assert kinds(text, swapped(text, "does not ever ", "")) == ["missing_text"]


def test_a_post_that_stops_inside_a_number_is_truncated():
    source = "The ferry leaves from the north quay.\n\nAn adult pays $79 for the day, and a child pays half."
    assert found(source, "<p>The ferry leaves from the north quay.</p><p>An adult pays $7") == [("truncated", 3)]


def test_inline_code_is_left_to_the_check_of_code():
    text = "Set `retries = 3` before you sail."
    assert kinds(text, swapped(text, "3", "5")) == ["code_altered"]


STRUCK = "The crossing takes ~~an hour~~ forty minutes now."


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("an hour", ["meaning_changed"]),
        ("<del>an hour</del>", []),
        ("<strike>an <b>hour</b></strike>", []),
        ("~~an hour~~", ["raw_markup"]),
        ("", ["text_changed"]),
    ],
)
def test_struck_out_text_must_stay_struck(shown, expected):
    assert kinds(STRUCK, swapped(STRUCK, "<s>an hour</s>", shown)) == expected


@pytest.mark.parametrize(
    ("done", "to_do", "wrong_lines"),
    [
        ("<input type=checkbox checked>", "<input type=checkbox>", []),
        ("[x] ", "[ ] ", []),
        ("☑ ", "☐ ", []),
        ("<img src=done.png>", "<img src=open.png>", []),
        ("<input type=checkbox>", "<input type=checkbox>", [LINE]),
        ("<input type=checkbox checked>", "<input type=checkbox checked>", [LINE + 1]),
        ("☐ ", "✅ ", [LINE, LINE + 1]),
        ("", "", [LINE]),
    ],
)
def test_a_task_keeps_its_tick(done, to_do, wrong_lines):
    shown = f"<ul><li>{done}Paint the hull<li>{to_do}Mend the rail</ul>"
    findings = faults("- [x] Paint the hull\n- [ ] Mend the rail", shown)
    assert [(each.kind, each.source_line) for each in findings] == [("meaning_changed", n) for n in wrong_lines]


def test_a_task_that_a_style_sheet_ticks_is_not_judged():
    assert kinds("- [x] Paint the hull", "<ul><li class=done>Paint the hull</ul>") == []


@pytest.mark.parametrize(
    ("source", "shown", "expected"),
    [
        ("Take the *early* *boat* if you can.", "Take the earlyboat if you can.", ["text_changed"]),
        ("Take the early\nboat if you can.", "Take the earlyboat if you can.", ["text_changed"]),
        ("Take the 5 km route if you can.", "Take the 5km route if you can.", []),
        ("请 尽量 乘坐早班的渡船。", "请尽量乘坐早班的渡船。", []),
        ("Take the [early](/a) [boat](/b) today.", "Take the <a href=/a>early</a><a href=/b>boat</a> today.", []),
    ],
)
def test_a_lost_space_between_words_is_a_warning(source, shown, expected):
    assert kinds(source, f"<p>{shown}</p>") == expected
