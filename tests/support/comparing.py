"""The comparison on its own, with no browser."""

from auditor.align.post import Expected
from auditor.checks.engine.comparison import compare
from auditor.markup.parser import parse_html
from auditor.model.snapshot import FetchFailure, Reason, Resource, ResourceType, Snapshot, UnloadedResource
from auditor.sources.formats.format import ReadOptions, SourceFile
from auditor.sources.source import BY_SUFFIX, Source
from tests.support.posts import page


def compared(
    source, body=None, *, html=None, suffix=".md", markdown=True, folder=None, dialect="", snapshot=None, **expected
):
    """`snapshot` holds fields of the page's `Snapshot`, and the other keywords those of `Expected`."""
    file = SourceFile(
        f"post{suffix}", folder and folder / f"post{suffix}", source.encode(), ReadOptions(dialect=dialect)
    )
    stored = Source(BY_SUFFIX[suffix], file)
    expected = Expected(
        stored.document(renders_markdown=markdown),
        **{"title": stored.title, "front_matter": stored.front_matter, **expected},
    )
    fields = {"status": 200, "final_url": "http://127.0.0.1/post", "platform": "generic"} | (snapshot or {})
    return compare(expected, Snapshot(parse_html(page(body) if html is None else html), **fields))


def unloaded_script(address, *, is_own=False):
    failure = FetchFailure(Reason.SERVER_ERROR, "The server answered 503.")
    return UnloadedResource(Resource(0, ResourceType.SCRIPT, address, is_own), failure)


def found(source, body=None, *, severities=("error", "warning"), **options):
    """Each finding as (kind, line)."""
    findings = compared(source, body, **options).findings
    return [(finding.kind, finding.source_line) for finding in findings if finding.severity in severities]
