"""A post that was cut or shortened never passes, however short its blocks are."""

import random
import re

import pytest

from tests.support.comparing import compared, found
from tests.support.posts import render

FRUIT = ["Pears", "Plums", "Figs", "Dates", "Limes", "Melons", "Quinces", "Apples"]
LIST = "Buy these at the market.\n\n" + "".join(f"- {each}\n" for each in FRUIT)
END = "\nThe closing paragraph stands last."
TABLE = "| Fruit | Price |\n|---|---|\n" + "".join(f"| {each} | {n} |\n" for n, each in enumerate(FRUIT))
VOCABULARY = [*FRUIT, "the", "a", "of", "to", "and", "mill", "mills", "gate", "7", "12", "120", "Share", "sea", "by"]
THEMES = [
    "{body}",
    "{body}<h2>Share</h2><ul><li>Email</li></ul>",
    "{body}<p>Read more</p>",
    "{body}<table><tr><td>Older</td></tr></table>",
]


def shown(*items, after=""):
    return f"<p>Buy these at the market.</p><ul>{''.join(f'<li>{each}</li>' for each in items)}</ul>{render(after)}"


def test_a_list_cut_inside_a_word_is_truncated():
    assert found(LIST, shown("Pears", "Plu")) == [("truncated", 4)]


def test_a_cut_table_is_truncated():
    assert ("truncated", 4) in found(TABLE, render(TABLE).partition("ums</td>")[0])


def test_one_stray_block_stands_for_no_more_than_one_lost_one():
    assert found(LIST + END, shown("Pears", "…more", after=END)) == [("missing_text", line) for line in range(4, 11)]
    like_items = "- Gates\n- Gated\n- Gater\n" + END
    assert found(like_items, render("- Gate\n" + END)) == [
        ("text_changed", 1),
        ("missing_text", 2),
        ("missing_text", 3),
    ]


def test_one_swapped_item_is_an_edit_unless_it_stands_for_the_rest():
    assert found(LIST, shown(*FRUIT[:3], "Nuts", *FRUIT[4:])) == [("text_changed", 6)]
    assert found(LIST, shown(*FRUIT[:-1], "Nuts")) == [("text_changed", 10)]
    assert found(LIST, shown(*FRUIT[:-1], "…more")) == [("truncated", 10)]


def generated_post(choose):
    def words():
        text = " ".join(choose.choices(VOCABULARY, k=choose.choice([1, 1, 1, 2, 3, 5, 9])))
        return "Shares" if text == "Share" else text  # Nothing tells a lost block from the theme's exact copy of it.

    def several(template):
        return "\n".join(template.format(words(), words()) for _ in range(choose.randint(1, 4)))

    makers = [
        words,
        lambda: f"## {words()}",
        lambda: f"> {words()}",
        lambda: several("- {}"),
        lambda: f"| {words()} | {words()} |\n|---|---|\n" + several("| {} | {} |"),
        lambda: f"```\n{several('{}({})')}\n```",
    ]
    return "\n\n".join(choose.choice(makers)() for _ in range(choose.randint(1, 4)))


def cuts_that_lose_much(html, choose):
    """Yields the page cut before each word and once more in or after it, if a whole block or three words follow."""
    for text in re.finditer(r"(?<=>)[^<]+", html):
        words = re.compile(r"\w+\W*").finditer(html, *text.span())
        for stop in sorted({stop for word in words for stop in (word.start(), choose.randrange(*word.span()))}):
            rest, later = html[stop : text.end()], re.sub("<[^>]*>", "", html[text.end() :])
            is_block_lost = re.search(r"\w", later) or (stop == text.start() and text[0].strip())
            if is_block_lost or len(re.findall(r"\w+", rest)) >= 3:
                yield html[:stop]


@pytest.mark.parametrize("seed", range(40))
def test_no_cut_that_loses_a_block_or_three_words_is_complete(seed):
    choose = random.Random(seed)
    source = generated_post(choose)
    for kept in cuts_that_lose_much(render(source), choose):
        closed = kept + "".join(f"</{tag}>" for tag in ("code", "pre", "table", "ul", "blockquote", "h2", "p"))
        findings = compared(source, THEMES[seed % len(THEMES)].format(body=closed)).findings
        assert any(each.severity == "error" for each in findings), (source, kept)
