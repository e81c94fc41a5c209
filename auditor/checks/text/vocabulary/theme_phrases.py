"""Recognises the sentences that themes and platforms put among a post's own paragraphs."""

import re

_PHRASES = (
    # Appeals to subscribe, share, comment or pay.
    r"subscri(?:be|ber|ption)|newsletter|sign(?:ing)? up\b|your inbox|mailing list|\brss\b",
    r"thanks? (?:you )?for reading",
    r"share (?:this|it|on)\b|follow (?:me|us)\b|(?:leave|post) a (?:comment|reply)|in the comments|reply by e-?mail",
    r"(?:enjoyed|liked?|found) this (?:post|article|story)|buy me a|patreon|ko-fi",
    r"reader-supported|support (?:my|our) work",
    r"abonn[ei]|suscr[ií]b|inscreva|iscriviti|подпи[сш]|订阅|訂閱|購読|구독",
    # Notices of origin, age, rights and advertising.
    r"(?:originally|first) (?:published|appeared|posted)|appeared first on|cross-?posted",
    r"this (?:post|article|entry) (?:was|is)",
    r"(?:posted|published|filed) (?:in|on|under|by)\b|last (?:updated|modified|edited)",
    r"\bmin(?:ute)?s? read|reading time",
    r"©|all rights reserved|licen[sc]ed under|creative commons|affiliate links?|sponsored|advertisement",
    r"转载|版权|本文链接",
    r"edit (?:this page|on github)|uses? cookies|enable javascript",
    # Pointers elsewhere, credits and captions.
    r"^\W*(?:related|read (?:also|more|next)|see also|you (?:may|might) also|previous|next|tags?|tagged)\b[^.]{0,20}:",
    r"^\W*(?:photo|image|illustration) (?:by|credit|courtesy)|^\W*(?:fig(?:ure|\.)|table|listing) \d|^\[\d+\]",
)
_ANY = re.compile("|".join(_PHRASES), re.IGNORECASE)
_HEADING = re.compile(
    r"\W*(?:about|author|written by|reference|bibliograph|citation|footnote|note|source|share|related|more|further"
    r"|see also|comment|backlink|link|licen[sc]e|reuse|feedback|support|参考)",
    re.IGNORECASE,
)


def is_theme_heading(text: str) -> bool:
    return bool(_HEADING.match(text)) or is_theme_phrase(text)


def is_theme_phrase(text: str) -> bool:
    return bool(_ANY.search(text))
