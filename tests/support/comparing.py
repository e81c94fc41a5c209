"""The comparison on its own, with no browser."""

from dataclasses import replace

from auditor.compare.comparison import Expected, compare
from auditor.markup.parser import parse_html
from auditor.model.publication import Publication
from auditor.sources.source import read_source
from tests.support.posts import page


def compared(source, body=None, *, html=None, suffix=".md", markdown=True, **expected):
    stored = replace(read_source(Publication(id="post", url="", body=source)), suffix=suffix)
    expected = Expected(stored.document(renders_markdown=markdown), **{"title": stored.title, **expected})
    return compare(expected, parse_html(page(body) if html is None else html))


def found(source, body=None, *, severities=("error", "warning"), **options):
    """Each finding as (kind, line)."""
    findings = compared(source, body, **options).findings
    return [(finding.kind, finding.source_line) for finding in findings if finding.severity in severities]
