"""Checks that the page shows the captions and sentences that a source passes to its shortcodes."""

import re
from collections.abc import Iterator

from auditor.align.post import AlignedPost
from auditor.align.words import count_words, keys_of
from auditor.checks.engine.check import Check, Loss, excuse, quote
from auditor.checks.text.words import MISSING_TEXT
from auditor.generators.syntax.tags import Body, Form, arguments_in, tag_at
from auditor.model.syntax import Markup, Syntax

_WITH_TEXTS = Form.STATEMENT | Form.SHORTCODE | Form.CALL | Form.OUTPUT | Form.SCRIPT
_SHOWN_NAME = re.compile(r"(?i)(?:fig)?caption|credits?|attr|attribution|text|content|message|quote")
_HIDDEN_NAME = re.compile(r"(?i).*(?:alt|title|description|label|tooltip|placeholder|style|class|prompt|code).*")
_ON_REQUEST = re.compile(r"(?i)\W*\w*(?:spoiler|tooltip|popover|abbr)")
_SENTENCE_WORDS = 5
_NOT_WORDS = re.compile(r"\]\([^()]*\)|<[^<>]*>|&#?\w+;|\\[nt]|:\w+:")
_COMPUTED = re.compile(r"[{$]")
_QR_CODE = re.compile(r"\W*qr(?:code)?\s")


def _find(post: AlignedPost) -> Iterator[Loss]:
    source, letters = post.alignment.source, ""
    for markup in post.expected.document.markup:
        for text in () if markup.in_code else _texts_in(markup):
            letters = letters or "".join("".join(block.keys) for block in post.whole_page)
            if _letters_of(text) not in letters:
                place = source.position_of_line(markup.line)
                yield Loss(MISSING_TEXT, place, place, f"The text of a shortcode is missing: {quote(text)}", text)


def _texts_in(markup: Markup) -> Iterator[str]:
    tag = tag_at(markup.text, 0, _WITH_TEXTS) if markup.syntax in (Syntax.SHORTCODE, Syntax.TEMPLATE) else None
    is_component = markup.syntax is Syntax.HTML and markup.text[1:2].isupper()
    if not is_component and (not tag or tag.is_logic or tag.body is Body.TEMPLATE):
        return
    for name, text in ((each.name, each.value) for each in arguments_in(markup.text) if each.is_quoted):
        is_sentence = count_words(text) >= _SENTENCE_WORDS and text.endswith(tuple(".!?。"))
        is_meant = _SHOWN_NAME.fullmatch(name) or (is_sentence and not _HIDDEN_NAME.fullmatch(name))
        if is_meant and not _COMPUTED.search(text):
            yield text


def _letters_of(text: str) -> str:
    return "".join(keys_of(_NOT_WORDS.sub(" ", text)))


@excuse("argument_as_alt", "The page has it as a picture's alt text.", MISSING_TEXT)
def _is_alt_text(loss: Loss, post: AlignedPost) -> bool:
    described = {_letters_of(image.alt) for block in post.snapshot.document.blocks for image in block.images}
    return _letters_of(loss.subject) in described


@excuse("spoiler", "The page may show it only when asked.", MISSING_TEXT, leaves_doubt=True)
def _waits_for_the_reader(loss: Loss, post: AlignedPost) -> bool:
    return any(map(_ON_REQUEST.match, _tags_with(loss.subject, post)))


@excuse("qr_code", "The shortcode draws it as a QR code.", MISSING_TEXT)
def _is_drawn_as_qr_code(loss: Loss, post: AlignedPost) -> bool:
    """Whether only tags for QR codes have the text. In any other tag it is still expected."""
    return all(map(_QR_CODE.match, _tags_with(loss.subject, post)))


def _tags_with(text: str, post: AlignedPost) -> Iterator[str]:
    return (tag.text for tag in post.expected.document.markup if text in tag.text)


CHECK = Check(_find, (), (_is_alt_text, _is_drawn_as_qr_code, _waits_for_the_reader))
