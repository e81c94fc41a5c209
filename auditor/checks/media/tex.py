"""Tells TeX from the prices, shell variables and escaped brackets that have the same delimiters."""

import html
import re

_DELIMITED = re.compile(r"(?:\$+|\\{1,2}[(\[])(?P<inside>.*?)(?:\$+|\\{1,2}[)\]])", re.DOTALL)
_COMMAND = re.compile(
    r"\\(?:[A-Za-z]+\{|(?:(?:var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    r"|phi|chi|psi|omega)|approx|c?dots?|cap|cup|equiv|exists|forall|[dt]?frac|[gln]eq?|in|infty|int|[KL]aTeX|ldots|left"
    r"|lim|ln|log|max|min|nabla|partial|pm|prod|(?i:rightarrow)|sim|sin|cos|tan|sqrt|subset|sum|times|to)(?![A-Za-z\\]))"
)
_SCRIPTED = re.compile(r"[\w)}]\^[-\w{(]|\w_\{|\b[A-Za-z]_\w\b")
_WORD = re.compile(r"[^\W\d_]{3}")
_ALGEBRA = re.compile(r"[A-Za-z](?:\([^()]+\))?$|(?=.*[A-Za-z]).*[\w)] ?[-+=<>/] ?[\w(]")  # x, f(x), or 2a + 1
_DEFINITIONS = re.compile(r"\W*\\(?:(?:re)?newcommand|def|DeclareMathOperator|require)\b")
_LAYOUT = re.compile(
    r"\\(?:begin|end|label|tag)\*?\{[^{}]*\}|\\(?:displaystyle|qquad|quad)\b|\{#[^{}]*\}|<!\[CDATA\[|\]\]>"
)
_LONGEST_KEPT = 4000  # The page script cuts it here.
# What is left of TeX when it is shown raw, even after Markdown has eaten the backslash of its delimiters.
RAW_SIGN = re.compile(r"\\[A-Za-z(\[]|[$^]|_\{")


def is_tex(written: str, following: str) -> bool:
    """`following` is the character after the closing delimiter, which in `$HOME/$USER` opens another variable."""
    if not (found := _DELIMITED.fullmatch(written)):
        return True  # An environment, a fence or a template tag says that it holds a formula.
    inside = found["inside"].strip()
    if _COMMAND.search(inside):
        return True
    if written.endswith("$") and re.match(r"[A-Za-z0-9_{(]", following):
        return False
    return bool(_SCRIPTED.search(inside) or (not _WORD.search(inside) and _ALGEBRA.match(inside)))


def only_defines_macros(written: str) -> bool:
    """Such a formula draws nothing, and authors often hide it."""
    return bool(_DEFINITIONS.match(written))


def says_the_same(written: str, kept: str) -> bool:
    """Whether the TeX that a page keeps of a formula is the source's. It is, for all we know, if either is missing."""
    if not written.startswith(("$", "\\")) or kept.startswith("<") or len(kept) >= _LONGEST_KEPT:
        return True
    return _symbols(written) == _symbols(kept)


def _symbols(tex: str) -> list[str]:
    return re.findall(r"[^\W_]|[-+=<>/^]", _LAYOUT.sub("", html.unescape(tex)))
