"""A finding that a user accepted under the first release stays accepted now that it has a sharper kind."""

import pytest

from auditor.auditing.acceptance import Acceptance
from tests.support.framing import framed

# Each row has today's kind, a source, its page, and the ids of the findings that the first release gave for them.
SHARPENED = [
    ("meaning_changed", "An adult pays $79 for the day.", "<p>An adult pays $49 for the day.</p>", ["11673fd8740e"]),
    ("meaning_changed", "Dogs are allowed on the deck.", "<p>Dogs are not allowed on the deck.</p>", ["3482f0bdc0c9"]),
    (
        "meaning_changed",
        "| Ticket | Fare |\n|---|---|\n| Adult | 79 |",
        "<table><tr><th>Ticket<th>Fare<tr><td>Adult<td>49</table>",
        ["0ed90bf81dce"],
    ),
    (
        "garbled_text",
        "The café sells a crêpe too.",
        "<p>The cafÃ© sells a crÃªpe too.</p>",
        ["648ee43c2cf3", "15ed382c94ec"],
    ),
    ("garbled_text", "Паром отходит каждое утро.", "<p>????? ??????? ?????? ????.</p>", ["225a77539502"]),
    (
        "structure_changed",
        "| Pier | Fare |\n|---|---|\n| North | 4 |",
        "<img src=fares.png>",
        ["44063b3dec5c", "95a46bc84ade"],
    ),
    (
        "leaked_text",
        "Boarding starts <!-- ask them --> early today.",
        "<p>Boarding starts &lt;!-- ask them --&gt; early today.</p>",
        ["c4d6ec79f158"],
    ),
    (
        "extra_text",
        "It leaves at nine. It is back by five.",
        "<p>It leaves at nine. Last winter the crew went unpaid for two whole months. It is back by five.</p>",
        ["68b5136ed12e"],
    ),
]


@pytest.mark.parametrize(("kind", "source", "shown", "released_ids"), SHARPENED)
def test_the_released_ids_accept_the_sharper_finding(kind, source, shown, released_ids):
    comparison = framed(source, shown)

    def outcome(accepted):
        return [(finding.kind, finding.accepted) for finding in Acceptance(accepted).findings_of(comparison)]

    assert outcome(released_ids) == [(kind, True)]
    assert outcome(released_ids[1:]) == [(kind, False)]
    assert outcome(["text_changed", "missing_text"]) == [(kind, False)]
    assert not any(each.loss.kind.withholds_text for each in Acceptance(released_ids).still_awaited(comparison))
