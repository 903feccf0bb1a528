import pytest

from cabinet.web.build import build


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build(folder)
    return folder
