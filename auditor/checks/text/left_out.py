"""Names the page's text that stands in the post's element and is never compared, so that `--explain` can show it."""

from collections.abc import Iterator
from itertools import groupby

from auditor.align.additions import Layout
from auditor.align.post import AlignedPost
from auditor.align.surroundings import is_contents_entry
from auditor.checks.engine.check import Check, Excuse, Loss
from auditor.checks.text.extra_text import EXTRA_TEXT
from auditor.model.document import Block, Role

_REASONS = {
    "platform_chrome": "A platform file lists its element under `chrome`, as it does a button or a line's number.",
    "platform_boilerplate": "A platform file lists its element under `boilerplate`.",
    "contents_list": "It is a list of contents that the theme made.",
    "surroundings": "The page names its box as navigation, comments or related posts.",
    "outside_body": "It is outside the element that was taken for the body, or under a heading such as “Comments”.",
    "theme_block": "It comes before or after all of the post, and is laid out unlike the post's blocks.",
}


def _find(post: AlignedPost) -> Iterator[Loss]:
    if post.alignment.last_found >= 0:
        for (name, word), group in groupby(_texts_left_out(post), lambda each: each[:2]):
            place, text = post.alignment.source.end_of(word), " ".join(text for *_, text in group)
            yield Loss(EXTRA_TEXT, place, place, _REASONS[name], text, excused_by=name)


def _texts_left_out(post: AlignedPost) -> Iterator[tuple[str, int, str]]:
    """Yields each text with the name of its reason, and the source's word that the page shows last before it."""
    page, layout, word = post.alignment.page, post.once(Layout), -1
    last_words = {page.block_of[partner]: each for each, partner in post.alignment.partners.items()}
    for block, keys, _ in post.whole_page:
        if layout.holds(block.path):
            number = page.number_of(block)
            word = word if number is None else last_words.get(number, word)
            yield from (("platform_chrome", word, text) for text in block.chrome)
            is_title = word < 0 and (block.tag == "h1" or Role.TITLE in block.role)
            if keys and not (number in last_words or number in layout.compared or is_title):
                yield _why_not_in_body(block) if number is None else "theme_block", word, block.text


def _why_not_in_body(block: Block) -> str:
    if Role.BOILERPLATE in block.role:
        return "platform_boilerplate"
    if is_contents_entry(block):
        return "contents_list"
    return "surroundings" if Role.SURROUNDINGS in block.role else "outside_body"


CHECK = Check(_find, (), tuple(Excuse(name, reason, (EXTRA_TEXT,)) for name, reason in _REASONS.items()))
