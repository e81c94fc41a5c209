"""Judges recorded posts again with one dialect rule switched off, to show what that rule is good for."""

import re
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from auditor.auditing.replay import judge_again, judge_of
from auditor.generators import dialects as choice
from auditor.generators.dialects import DIALECTS
from auditor.generators.syntax.rules import Fence, Inline, Tags
from auditor.generators.syntax.tags import pattern_of
from auditor.model.settings import Settings

RULES = {rule.name: rule for dialect in DIALECTS for rule in dialect.rules}
_MOST_TRIES = 2  # Posts of one site. Trying each rule on every post takes too long.
_rule_set = choice.rule_set


@cache
def _rule_set_without(name, *arguments, **keywords):
    rules = _rule_set(*arguments, **keywords)
    return replace(rules, rules=tuple(rule for rule in rules.rules if rule.name != name))


@contextmanager
def switched_off(name):
    with patch.object(
        choice, "rule_set", lambda *arguments, **keywords: _rule_set_without(name, *arguments, **keywords)
    ):
        yield


@cache
def _sign_of(name):
    """What a source must hold for the rule to act. It may match more often than the rule does."""
    rule = RULES[name]
    if isinstance(rule, Tags):
        return pattern_of(rule.forms)
    pattern = getattr(rule, "pattern", None) or getattr(rule, "opening", None) or r"(?<!:):::|^ *\S+ {5}"
    if isinstance(rule, Inline):  # It is anchored in a block's text, which may start anywhere in a line.
        pattern = pattern.removeprefix("^")
    prefix = "(?:```|~~~|:::) *" if isinstance(rule, Fence) else ""
    return re.compile(f"{prefix}(?:{pattern})", re.MULTILINE | (re.DOTALL if isinstance(rule, Inline) else 0))


def rules_that_pass(result, post, views, tries):
    """The rules without which these views of a passing post would fail. `tries` counts each rule's on this site."""
    text = post.files[post.publication.path.as_posix()].decode(errors="replace") if post.publication.path else ""
    for name in RULES:
        if tries[name] < _MOST_TRIES and _sign_of(name).search(text):
            tries[name] += 1
            with switched_off(name), judge_of(post, Settings()) as judge:
                if not judge_again(result, views, judge).ok:
                    tries[name] = _MOST_TRIES
                    yield name
