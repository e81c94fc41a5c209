"""Chooses the rules of syntax for a source, from its format and from what is known of its generator."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import or_
from typing import TypeVar

from auditor.generators.registry import GENERATORS, defined
from auditor.generators.syntax.commonmark import COMMONMARK
from auditor.generators.syntax.rules import Dialect, Rule, Scope, Tags, When
from auditor.generators.syntax.tags import Form

_Rule = TypeVar("_Rule", bound=Rule)
# Where two rules match at the same place, the earlier dialect wins. One that is not named here comes first.
_ORDER = (  # noqa: SIM905
    "maths newsletter quarto myst zola hexo hugo jekyll mdbook liquid eleventy vitepress docusaurus starlight jsx mdx "
    "mkdocs pelican docsify devto hashnode zenn obsidian notion bbcode wordpress pandoc gfm commonmark"
).split()
DIALECTS = sorted(defined(Dialect), key=lambda each: _ORDER.index(each.name) if each.name in _ORDER else -1)
BY_NAME = {dialect.name: dialect for dialect in DIALECTS}


@dataclass(frozen=True, eq=False)
class RuleSet:
    rules: tuple[Rule, ...]
    certain: frozenset[Rule] = frozenset()  # The rules of the dialects that the source is known to be in.
    has_indented_code: bool = True

    def of(self, kind: type[_Rule]) -> list[_Rule]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    @cached_property
    def forms(self) -> Form:
        """The forms of tag that are read."""
        return reduce(or_, (rule.forms for rule in self.of(Tags)), Form(0))


def choose_rules(scope: Scope, *, named: str, suffix: str, detected: str, nearby: str = "") -> RuleSet:
    """Returns the rules of the dialects that the user has named, or else those of all that may apply.

    `nearby` is the dialect of the project around the file, even if that does not build it. It rules out no other.
    """
    if dialects := _dialects_in(named):
        return rule_set(scope, dialects, is_exclusive=True)
    told = _dialects_in(detected).union(each for each in DIALECTS if suffix in each.suffixes)
    return rule_set(scope, told, _dialects_in(nearby))


def dialect_of_page(generator: str) -> str:
    matching = (each.name for each in DIALECTS if each.generator and re.search(each.generator, generator, re.I))
    return next(matching, "")


@cache
def rule_set(
    scope: Scope,
    told: frozenset[Dialect] = frozenset(),
    nearby: frozenset[Dialect] = frozenset(),
    *,
    is_exclusive: bool = False,
) -> RuleSet:
    known = _with_bases([*told, *nearby, COMMONMARK])
    guesses: Collection[When] = {When.ALWAYS, When.UNLESS_ANOTHER}
    if is_exclusive:
        guesses = ()
    elif any(BY_NAME.get(generator.dialect) in told for generator in GENERATORS):
        guesses = {When.ALWAYS}
    rules = (
        rule
        for dialect in DIALECTS
        for rule in dialect.rules
        if scope in rule.scope and (dialect in known or rule.when in guesses)
    )
    certain = frozenset(rule for dialect in known for rule in dialect.rules)
    return RuleSet(tuple(rules), certain, all(dialect.has_indented_code for dialect in known))


def _dialects_in(names: str) -> frozenset[Dialect]:
    """Returns the dialects in a list such as "Hexo, mkdocs". Unknown names are left out."""
    return frozenset(BY_NAME[name] for name in re.findall(r"\w+", names.lower()) if name in BY_NAME)


def _with_bases(dialects: Iterable[Dialect]) -> set[Dialect]:
    return {
        each for dialect in dialects for each in (dialect, *_with_bases(map(BY_NAME.__getitem__, dialect.builds_on)))
    }
