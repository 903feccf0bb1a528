import pytest

from cabinet.testing.scorecard import scorecard
from tests.testing.scorecard.samples import write


@pytest.fixture
def judge(tmp_path):
    """The scorecard of a table of rows."""

    def judge(replay, table, **options):
        return scorecard(replay, write(tmp_path / "clone.csv", table, ";"), **options)

    return judge
