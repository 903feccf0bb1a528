import pytest

from cabinet.web.build import site
from tests.web.browser import ENGINE, Host, publish
from tests.web.tab import PHONE, Tab, new_profile


@pytest.fixture(scope="session")
def files():
    return site(ENGINE)


@pytest.fixture(scope="session")
def served(files, tmp_path_factory):
    """A folder with the self-hosted site under a path that needs escapes."""
    root = tmp_path_factory.mktemp("host")
    publish(files, root / "games" / "v1.0" / "café night")
    return root


@pytest.fixture(scope="module")
def host(served):
    with Host(served) as host:
        host.site = host.address + "games/v1.0/caf%C3%A9%20night/"
        yield host


@pytest.fixture
def new_tab(browser):
    """Opens a tab in a fresh profile."""
    profiles = []

    def open_one(device):
        profiles.append(new_profile(browser, device))
        return Tab(profiles[-1])

    yield open_one
    for profile in profiles:
        profile.close()


@pytest.fixture(scope="module")
def loaded(browser, host):
    return Tab(new_profile(browser, PHONE)).open(host.site)


@pytest.fixture
def phone(loaded):
    """A fresh cabinet, on a phone that has already loaded the engine."""
    loaded.page.set_viewport_size(PHONE["viewport"])
    loaded.restart()
    yield loaded
    assert loaded.errors == []
    assert loaded.page.locator("#pyxel-error-overlay").all_inner_texts() == []
