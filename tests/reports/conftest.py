import pytest

from tests.reports.showcase import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
