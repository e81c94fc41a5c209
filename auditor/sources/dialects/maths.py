"""TeX formulas, as KaTeX and MathJax find them."""

from functools import partial

from auditor.model.document import SpanKind
from auditor.sources.dialects.rules import Dialect, Enclosure, Fence, Inline, Scope, Shown

_PROSE = r"(?:(?<![^\W\d_])[^\W\d_]{2,}+[,.]? ){3}|[\u3001-\u9fff]"
_TEX_SIGN = r"[\\^_={}<>+]"
_formula = partial(Inline, kind=SpanKind.FORMULA, verbatim=True, scope=Scope.TEMPLATES)

RULES = (
    Enclosure("display_maths_lines", r"\$\$(?!.*\$\$)", r"\$\$", Shown.FORMULA),
    Enclosure(
        "tex_environment_lines", r"\\begin\{(?!.*\\end\{)", r"^\\end\{(?:align|equation|gather|eqnarray)", Shown.FORMULA
    ),
    Fence("formula_fence", r"\{?(?:math|katex)\b", Shown.FORMULA),
    _formula("display_maths", pattern=r"\$\$[^$]{1,8000}+(?:\$[^$]{1,2000}+){0,20}?\$\$"),
    _formula(
        "inline_maths",
        # Between two prices or two shell variables stand ordinary words, and a space before the second sign.
        pattern=rf"\$(?=[^$]{{0,1000}}\\[A-Za-z]|(?![^$]{{0,1000}}?(?:{_PROSE})))"
        rf"(?:(?!\s)[^$]{{1,1000}}+(?<!\s)|(?=[^$]{{0,1000}}{_TEX_SIGN})[^$`]{{1,1000}}+)\$(?!\d|[A-Z][A-Z_])",
    ),
    _formula(
        "bracket_maths",
        pattern=rf"\\\\?\((?=[^)]{{0,200}}{_TEX_SIGN}[^)]|\S{{1,200}}?\\\)|(?![^)]{{0,200}}?[^\W\d_]{{3}})).{{1,2000}}?\\\\?\)"
        rf"|\\\\?\[(?=[^\]]{{0,200}}{_TEX_SIGN}[^\]])(?:(?!(?<!\\)\\\[).){{1,4000}}?\\\\?\]",
    ),
    _formula(
        "tex_environment",
        pattern=r"\\begin\{(?P<environment>[a-z]+\*?)\}"
        r"(?:[^\\]{1,2000}+|\\(?!(?:begin|end)\{(?P=environment)\})){0,2000}+\\end\{(?P=environment)\}",
    ),
)

DIALECT = Dialect("maths", RULES)
