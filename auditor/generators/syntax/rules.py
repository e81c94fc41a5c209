"""The kinds of rule that a dialect is made of. A rule says how the generator shows one piece of syntax."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, Flag, auto

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from auditor.generators.settings import Settings
from auditor.generators.syntax.tags import Form, Tag
from auditor.inputs.own_files import OwnFiles
from auditor.model.document import SpanKind
from auditor.model.syntax import Markup, Syntax


class Scope(Flag):
    """The source formats in which a rule holds."""

    MARKDOWN = auto()
    HTML = auto()
    TEXT = auto()
    TEMPLATES = MARKDOWN | HTML
    ALL = MARKDOWN | HTML | TEXT


class When(Enum):
    """When a rule applies, by how much is known of the source's dialect."""

    ALWAYS = auto()  # The syntax can mean nothing else.
    UNLESS_ANOTHER = auto()  # On another generator's site, the syntax is a quoted example.
    KNOWN = auto()  # Elsewhere the same characters are ordinary text.


class Shown(Enum):
    """What a generator makes of a fenced or enclosed passage."""

    CODE = auto()
    DIAGRAM = auto()  # One platform draws it, and another prints it as code.
    FORMULA = auto()
    EMBED = auto()
    MARKDOWN = auto()
    COMMENT = auto()
    GENERATED = auto()  # The page may have anything in its place, or nothing.


@dataclass(eq=False)
class Context:
    """What a rule may know of the post that is being read."""

    text: str
    front_matter: Mapping[str, str]
    own_files: OwnFiles
    markup: list[Markup] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    _: KW_ONLY
    raw: Syntax | None = None  # What `raw_markup` calls it on a page. None: it may as well be the author's own text.
    when: When = When.ALWAYS
    scope: Scope = Scope.MARKDOWN


@dataclass(frozen=True, eq=False)
class Inline(Rule):
    """A stretch of prose whose words a whole page need not show. A loss right beside it is still found."""

    kind: SpanKind
    pattern: str
    verbatim: bool = False  # Markdown's emphasis and escapes must be kept out of it.
    follows: str = ""  # A pattern for what must stand before it on its line, as that is written.


@dataclass(frozen=True, eq=False)
class Tags(Rule):
    """The forms of tag that a dialect has.

    One that matches neither pattern is text, unless the page has replaced it.
    """

    forms: Form
    sure: str = ""  # Tags whose start matches this are never the author's own text. The default matches all.
    likely: str = "(?!)"  # Nor are those that match this, unless the post is about templates.

    @staticmethod
    def rule_for(tag: Tag, rules: Sequence["Tags"]) -> "Tags | None":
        """Returns the first rule that is sure of the tag, or else the first that has its form."""
        fitting = [rule for rule in rules if tag.form in rule.forms]
        return next((rule for rule in fitting if re.match(rule.sure, tag.text)), fitting[0] if fitting else None)


@dataclass(frozen=True, eq=False)
class Rewrite(Rule):
    """Turns syntax in a paragraph into standard Markdown or HTML, before the paragraph is parsed."""

    pattern: str
    replacement: str | Callable[[re.Match[str], Context], str]
    of_code: bool = False  # The pattern is for a whole code span, backticks included. Other rewrites skip code.
    may_hold_code: bool = False  # A match may have code spans inside it, as a link's label may.


@dataclass(frozen=True, eq=False)
class LineMarker(Rule):
    """Whole lines that the generator consumes. Only the group `title`, if the pattern has one, is shown."""

    pattern: str


@dataclass(frozen=True, eq=False)
class Enclosure(Rule):
    """The lines from an opening line to a closing one."""

    opening: str
    closing: str
    shown: Shown


@dataclass(frozen=True, eq=False)
class Structure(Rule):
    """A block rule of markdown-it's, for syntax that no pattern describes. It runs where the pattern starts a line."""

    pattern: str
    parse: Callable[[StateBlock, re.Match[str], int, int], bool]  # It gets the first line and the last possible one.
    ends_paragraph: bool = False


@dataclass(frozen=True, eq=False)
class Rearrangement(Rule):
    """Changes markdown-it's list of blocks, for a generator that shows them in another order or only sometimes."""

    change: Callable[[list[Token]], list[Token]]


@dataclass(frozen=True)
class Fenced:
    """A fenced block, as the generator will show it."""

    info: str  # The text after the opening backticks.
    text: str
    shown: Shown = Shown.CODE
    is_optional: bool = False
    has_output: bool = False
    title: str = ""  # Markdown that is shown before it.


@dataclass(frozen=True, eq=False)
class Fence(Rule):
    """A fenced block whose info matches the pattern, and which is not simply printed."""

    pattern: str
    shown: Shown | Callable[[Fenced, Context], Fenced]


@dataclass(frozen=True, eq=False)
class CodeDirective(Rule):
    """A stretch of code that the generator takes out. Its group `caption`, if any, must be shown outside the code."""

    pattern: str
    info: str = ""  # A pattern for the fence's info, in which each space is an underscore.


@dataclass(frozen=True)
class IncludedFile:
    name: str
    folders: Sequence[str] | None = None  # Where it is looked for in the project. None: beside the including file.
    select: Callable[[str], str | None] = str  # It returns the wanted part of the file, or None if there is none.
    as_code: bool = False
    language: str = ""  # That of the code, where a rule depends on it.


@dataclass(frozen=True, eq=False)
class Include(Rule):
    """A directive that the generator replaces with the text of other files."""

    pattern: str
    files: Callable[[re.Match[str], Settings], Sequence[IncludedFile] | None]  # None: the match is no include.
    works_in_code: bool = True
    _: KW_ONLY
    raw: Syntax | None = Syntax.INCLUDE
    when: When = When.UNLESS_ANOTHER


@dataclass(frozen=True, eq=False)
class Dialect:
    name: str
    rules: tuple[Rule, ...]
    _: KW_ONLY
    builds_on: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    generator: str = ""  # A pattern for the page's <meta name="generator">.
    has_indented_code: bool = True
