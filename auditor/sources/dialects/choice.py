"""Chooses the rules for a source, from its format and from what is known of its generator."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath
from typing import TypeVar

from auditor.sources.dialects import commonmark
from auditor.sources.dialects.registry import BY_NAME, DIALECTS
from auditor.sources.dialects.rules import Dialect, Rule, Scope, When
from auditor.sources.formats.format import SourceFile
from auditor.sources.project import Project

_Rule = TypeVar("_Rule", bound=Rule)
_CONFIG_FILES = tuple(dict.fromkeys(name for dialect in DIALECTS for name in dialect.config_files))


@dataclass(frozen=True, eq=False)
class RuleSet:
    rules: tuple[Rule, ...]
    certain: frozenset[Rule] = frozenset()  # The rules of the dialects that the source is known to be in.
    has_indented_code: bool = True

    def of(self, kind: type[_Rule]) -> list[_Rule]:
        return [rule for rule in self.rules if isinstance(rule, kind)]


def project_of(file: SourceFile) -> Project:
    return Project.around(file.path, _CONFIG_FILES, file.options.folder)


def rules_for(file: SourceFile, project: Project, scope: Scope) -> RuleSet:
    """Dialects that the user names switch all others off. Those that are detected only add their rules."""
    if named := dialects_named(file.options.dialect):
        return rule_set(scope, named, is_exclusive=True)
    suffix = PurePath(file.name).suffix.lower()
    by_suffix = [dialect for dialect in DIALECTS if suffix in dialect.suffixes]
    by_config = [dialect for dialect in DIALECTS if _is_configured(dialect, project)]
    return rule_set(scope, frozenset([*by_suffix, *by_config[:1]]) | dialects_named(file.options.page_dialect))


def dialects_named(names: str) -> frozenset[Dialect]:
    """Returns the dialects in a list such as "Hexo, mkdocs". Unknown names are left out."""
    return frozenset(BY_NAME[name] for name in re.findall(r"\w+", names.lower()) if name in BY_NAME)


def dialect_of_page(generator: str) -> str:
    matching = (each.name for each in DIALECTS if each.generator and re.search(each.generator, generator, re.I))
    return next(matching, "")


@cache
def rule_set(scope: Scope, told: frozenset[Dialect] = frozenset(), *, is_exclusive: bool = False) -> RuleSet:
    known = _with_bases([*told, commonmark.DIALECT])
    guesses: Collection[When] = {When.ALWAYS, When.UNLESS_ANOTHER}
    if is_exclusive:
        guesses = ()
    elif any(dialect.config_files for dialect in told):
        guesses = {When.ALWAYS}
    rules = (
        rule
        for dialect in DIALECTS
        for rule in dialect.rules
        if scope in rule.scope and (dialect in known or rule.when in guesses)
    )
    certain = frozenset(rule for dialect in known for rule in dialect.rules)
    return RuleSet(tuple(rules), certain, all(dialect.has_indented_code for dialect in known))


def _with_bases(dialects: Iterable[Dialect]) -> set[Dialect]:
    return {
        each for dialect in dialects for each in (dialect, *_with_bases(map(BY_NAME.__getitem__, dialect.builds_on)))
    }


def _is_configured(dialect: Dialect, project: Project) -> bool:
    files = dialect.config_files.items()
    return any(name in project.config and re.search(pattern, project.config[name]) for name, pattern in files)
