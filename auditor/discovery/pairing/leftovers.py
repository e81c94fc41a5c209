"""Pairs the files that may be no posts, such as a README or a snippet, with the pages that no post has taken."""

from collections.abc import Callable, Collection, Sequence

from auditor.discovery.page import Page
from auditor.discovery.pairing.copies import Pairing
from auditor.discovery.pairing.index import SourceIndex
from auditor.discovery.pairing.known_source import KnownSource
from auditor.discovery.pairing.names import slugs_of
from auditor.discovery.pairing.pairer import Pairer


def pair_leftovers(
    sources: Sequence[KnownSource], pages: Collection[Page], is_home: Callable[[str], bool]
) -> dict[KnownSource, Pairing]:
    """Only a page that is plainly the file's own counts, since others may include its text."""
    pairings = Pairer(SourceIndex(sources), is_home).pair(pages).by_source if sources else {}
    found = {}
    for source in sources:
        # The text of a file that cannot be read is unknown, so its address has to tell.
        shown = pairings.get(source, Pairing()).copies if source.fingerprints else pages
        if own := tuple(page for page in shown if source.is_readme or source.slugs & slugs_of(page.url)):
            found[source] = Pairing(copies=own)
    return found
