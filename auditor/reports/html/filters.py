"""The counts at the top of the report, each of which is also a filter."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from auditor.model.faults import faults_in
from auditor.model.results import Change, Result, Verdict
from auditor.reports import outcomes, wording
from auditor.reports.fault_names import fault_name
from auditor.reports.html.tones import Tone, tone_of_verdict
from auditor.reports.shared_faults import SharedFault


class Choice(NamedTuple):
    value: str  # As the address spells it.
    label: str
    posts: int
    tone: Tone | None = None


class Filters:
    def __init__(self, results: Sequence[Result], shared: Sequence[SharedFault]) -> None:
        self._results = results
        self._values = {id(result): _values_of(result) for result in results}
        for number, fault in enumerate(shared, 1):
            for result in fault.results:
                self._values[id(result)]["shared"].append(str(number))

    def values_of(self, result: Result) -> dict[str, list[str]]:
        """For each filter, the choices that keep this post."""
        return self._values[id(result)]

    def verdicts(self) -> list[Choice]:
        counts = self._count("verdict")
        # With --strict a verdict can both pass and fail. Its colour is that of a failure only if all of it fails.
        passing = {result.verdict for result in self._results if result.ok}
        return [
            Choice(verdict, wording.spaced(verdict), counts[verdict], tone_of_verdict(verdict, verdict in passing))
            for verdict in Verdict
            if counts[verdict]
        ]

    def others(self) -> list[tuple[str, str, list[Choice]]]:
        """Each further filter's name, heading and choices. One with nothing to choose is left out."""
        kinds, changes, remarks = self._count("kind"), self._count("change"), self._count("remark")
        platforms = self._count("platform").most_common()
        filters = [
            ("kind", "Finding", [Choice(kind, fault_name(kind).label, count) for kind, count in kinds.most_common()]),
            (
                "change",
                "Change",
                [Choice(each, wording.spaced(each), changes[each]) for each in Change if changes[each]],
            ),
            ("platform", "Platform", [Choice(name, name, count) for name, count in platforms if platforms[1:]]),
            ("remark", "Also", [Choice(each, outcomes.REMARKS[each], count) for each, count in remarks.items()]),
        ]
        return [each for each in filters if each[2]]

    def _count(self, name: str) -> Counter[str]:
        return Counter(value for values in self._values.values() for value in values[name])


def _values_of(result: Result) -> dict[str, list[str]]:
    change = result.history and result.history.change
    return {
        "verdict": [result.verdict],
        "kind": list(dict.fromkeys(finding.kind for name in result.views for finding in faults_in(result, name))),
        "change": [change] if change else [],
        "platform": [result.platform],
        "remark": outcomes.remarks(result),
        "shared": [],
    }
