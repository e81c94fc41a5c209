import pytest

import auditor
from tests.support.command import write_calendar
from tests.support.site import Site


@pytest.fixture(scope="module")
def module_site():
    with Site() as site:
        yield site


@pytest.fixture(scope="module")
def audit_all(tmp_path_factory):
    """Many cases in one run, since most of a look is waiting."""

    def run(posts, prepare=lambda folder: None, **options):
        folder = tmp_path_factory.mktemp("calendar")
        prepare(folder)
        report = auditor.audit(write_calendar(folder, posts), **{"per_host": 8} | options)
        return {result.id: result for result in report.results}

    return run
