"""The comparison on its own, with no browser."""

from auditor.align.post import Expected
from auditor.checks.comparison import compare
from auditor.markup.parser import parse_html
from auditor.model.snapshot import Snapshot
from auditor.sources.formats.format import SourceFile
from auditor.sources.formats.registry import BY_SUFFIX
from auditor.sources.source import Source
from tests.support.posts import page


def compared(source, body=None, *, html=None, suffix=".md", markdown=True, **expected):
    stored = Source(BY_SUFFIX[suffix], SourceFile(f"post{suffix}", None, source.encode()))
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
