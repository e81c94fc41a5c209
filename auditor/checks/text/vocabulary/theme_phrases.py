"""Recognises the sentences that themes and platforms put among a post's own paragraphs."""

import re

_PHRASES = (
    # Appeals to subscribe, share, comment or pay.
    r"\bsubscribe\b|(?:paid|free) subscriber|(?:my|our|the|this) (?:\w+ )?(?:newsletter|mailing list)",
    r"\bsign up\b|your inbox",
    r"thanks? (?:you )?for reading",
    r"share (?:this|it|on)\b|follow (?:me|us)\b|(?:leave|post) a (?:comment|reply)|in the comments|reply by e-?mail",
    r"(?:enjoyed|liked?|found) this (?:post|article|story)|buy me a|patreon|ko-fi",
    r"reader-supported|support (?:my|our) work",
    r"abonn[ei]|suscr[ií]b|inscreva|iscriviti|подпи[сш]|订阅|訂閱|購読|구독",
    # Notices of origin, age, rights and advertising.
    r"(?:originally|first) (?:published|appeared|posted)|appeared first on|cross-?posted",
    r"this (?:post|article|entry) (?:was|is)",
    r"(?:posted|published|filed) (?:in|on|under|by)\b|last (?:updated|modified|edited)",
    r"^(?:written )?by(?-i: [A-Z][\w.'-]*){1,3}$|^about (?:the authors?|me)$",
    r"\bmin(?:ute)?s? read|reading time",
    r"©|all rights reserved|licen[sc]ed under|creative commons|affiliate links?|sponsored|advertisement",
    r"转载|版权|本文链接",
    r"edit (?:this page|on github)|uses? cookies|enable javascript",
    # Pointers elsewhere, credits and captions.
    r"^\W*(?:related|read (?:also|more|next)|see also|you (?:may|might) also|previous|next|tags?|tagged)\b[^.]{0,20}:",
    r"^\W*(?:photo|image|illustration) (?:by|credit|courtesy)|^\W*(?:fig(?:ure|\.)|table|listing) \d|^\[\d+\]",
)
_ANY = re.compile("|".join(_PHRASES), re.IGNORECASE)


def is_theme_phrase(text: str) -> bool:
    return bool(_ANY.search(text))
