"""The comparison on its own, with no browser."""

from dataclasses import replace

from auditor.align.post import Expected
from auditor.checks.comparison import compare
from auditor.markup.parser import parse_html
from auditor.model.publication import Publication
from auditor.model.snapshot import Snapshot
from auditor.sources.source import read_source
from tests.support.posts import page


def compared(source, body=None, *, html=None, suffix=".md", markdown=True, **expected):
    stored = replace(read_source(Publication(id="post", url="", body=source)), suffix=suffix)
    expected = Expected(
        stored.document(renders_markdown=markdown),
        **{"title": stored.title, "front_matter": stored.front_matter, **expected},
    )
    return compare(
        expected, Snapshot(parse_html(page(body) if html is None else html), 200, "http://127.0.0.1/post", "generic")
    )


def found(source, body=None, *, severities=("error", "warning"), **options):
    """Each finding as (kind, line)."""
    findings = compared(source, body, **options).findings
    return [(finding.kind, finding.source_line) for finding in findings if finding.severity in severities]
