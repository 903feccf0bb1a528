import pytest

from cabinet.web.build import site
from tests.web.browser import ENGINE, chromium, missing, publish

# Pyxel's browser runtime is in no package registry, so a machine may well have none.
collect_ignore = [] if ENGINE else ["engine"]


def pytest_itemcollected(item):
    if {"browser", "dist", "files"} & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """The site that loads its engine from the CDN."""
    return publish(site(), tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def browser():
    if reason := missing():
        pytest.skip(reason)
    with chromium() as browser:
        yield browser
