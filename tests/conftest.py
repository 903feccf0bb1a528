"""Fixtures for all tests."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

# Property tests try the same examples on every run, and never fail because a machine is slow.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def _refuse_to_quit():
    raise RuntimeError("pyxel.quit() would end the test run with exit code 0")


@pytest.fixture(scope="session")
def video():
    """A Video on a headless Pyxel. `pyxel.init` works once a process, so all tests share it."""
    import pyxel

    from cabinet.host.video import Video
    from cabinet.render.monitor import HEIGHT, WIDTH

    here = Path.cwd()
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    os.chdir(here)
    pyxel.quit = _refuse_to_quit
    return Video()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saved state."""
    monkeypatch.setenv("CABINET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def open_cabinet(home):
    """Opens cabinets with no Pyxel, all sharing one home."""
    from tests.rig import Cabinet

    return lambda **options: Cabinet(home, **options)


@pytest.fixture
def cabinet(open_cabinet):
    return open_cabinet()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a test that skips there has failed."""
    report = yield
    if report.skipped and os.environ.get("CABINET_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    """Likewise for a whole module."""
    return (yield from pytest_runtest_makereport())


def pytest_terminal_summary(terminalreporter):
    """List the skipped tests for CI, which runs them again with the extras installed."""
    if path := os.environ.get("CABINET_LIST_SKIPS"):
        skipped = {report.nodeid for report in terminalreporter.stats.get("skipped", [])}
        Path(path).write_text("".join(f"{name}\n" for name in sorted(skipped)), "utf-8")


@pytest.fixture(scope="session")
def display():
    from tests.desktop import virtual_display

    with virtual_display() as name:
        yield name
