import pytest

from tests.discovery.blog import Blog


@pytest.fixture
def blog(site, folder):
    return Blog(site)
