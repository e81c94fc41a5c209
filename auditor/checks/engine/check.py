"""The interface that every check has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from auditor.align.post import AlignedPost
from auditor.checks.engine.loss import Loss
from auditor.model.findings import Kind


@dataclass(frozen=True, eq=False)
class Check:
    find: Callable[[AlignedPost], Iterable[Loss]]
    kinds: tuple[Kind, ...]  # Those that it declares.
