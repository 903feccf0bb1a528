"""The pytest plug-in: fixtures, golden traces, and the board in the report of a failure.

pytest loads it wherever Cabinet is installed. So it imports the rest of Cabinet only when a test
asks for a fixture, or fails after importing Cabinet itself.
"""

from __future__ import annotations

import sys
from collections.abc import Generator
from typing import TYPE_CHECKING, Any, Final

import pytest

if TYPE_CHECKING:
    from cabinet.game import Game
    from cabinet.testing.failures import Stager
    from cabinet.testing.golden import GoldenTrace

_WRITTEN: Final = "cabinet_golden_trace_written"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("cabinet").addoption(
        "--cabinet-update",
        action="store_true",
        help="write each golden trace that is missing or differs, instead of failing",
    )


@pytest.fixture
def game() -> Game:
    """A Cabinet game after its first frame of play, as from `Game.start()`."""
    from cabinet.game import Game

    return Game.start()


@pytest.fixture
def stage() -> Stager:
    """`Game.stage`, with each game that it makes shown if the test fails."""
    from cabinet.testing.failures import Stager

    return Stager()


@pytest.fixture
def golden_trace(request: pytest.FixtureRequest) -> GoldenTrace:
    """Call it with a Cabinet game, to compare every frame with a trace stored beside the test."""
    from cabinet.testing.golden import GoldenTrace, name_of

    # A property of the test's report reaches the summary even from another process.
    return GoldenTrace(
        request.path.parent / "golden" / request.path.stem,
        name_of(request.node),
        update=request.config.getoption("--cabinet-update"),
        on_write=lambda path: request.node.user_properties.append((_WRITTEN, str(path))),
    )


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if report.failed and call.excinfo and "cabinet.board" in sys.modules:
        if hasattr(report.longrepr, "addsection"):
            from cabinet.testing.failures import sections

            try:
                for title, text in sections(item, call.excinfo.value):
                    report.longrepr.addsection(title, text)
            except Exception as error:  # An error in a hook would end the whole run.
                report.longrepr.addsection("Cabinet", f"The game could not be shown: {error!r}")


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if config.getoption("--cabinet-update"):
        for outcome in ("passed", "failed"):
            for report in terminalreporter.stats.get(outcome, ()):
                for name, path in getattr(report, "user_properties", ()):
                    if name == _WRITTEN:
                        terminalreporter.write_line(f"golden trace written: {path}")
