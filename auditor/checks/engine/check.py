"""The interface that every check has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from auditor.align.post import AlignedPost
from auditor.checks.engine.loss import Loss
from auditor.model.findings import Kind


@dataclass(frozen=True, eq=False)
class Excuse:
    """Why a difference does not count. It needs a real site that it saves, and a test of a like loss that fails."""

    name: str
    reason: str  # One sentence, for --explain and the docs.
    kinds: tuple[Kind, ...]
    covers: Callable[[Loss, AlignedPost], bool]
    leaves_doubt: bool = False  # The difference becomes `not_checked`, where it would otherwise be dropped.


@dataclass(frozen=True, eq=False)
class Check:
    find: Callable[[AlignedPost], Iterable[Loss]]  # It yields every difference, and knows no exceptions.
    kinds: tuple[Kind, ...]  # Those that it declares.
    excuses: tuple[Excuse, ...] = ()  # The first that covers one of its differences is the one that is named.
