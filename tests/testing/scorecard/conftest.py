import pytest

from cabinet.testing.scorecard import scorecard
from tests.testing.scorecard.clones import text


@pytest.fixture
def judge(tmp_path):
    """The scorecard of a table of rows, or of a file's text."""

    def judge(replay, table, **options):
        path = tmp_path / "clone.csv"
        path.write_text(table if isinstance(table, str) else text(table, ";"))
        return scorecard(replay, path, **options)

    return judge
