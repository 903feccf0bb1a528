"""What the tests of saving do as a player would. Scores are recordings of our own play."""

from pathlib import Path

from cabinet import Game, Replay

STORED = Path(__file__).with_name("stored")
"""Files as each release wrote them. They must never be edited."""
FAST = 0.09
"""Seconds in an update that runs five frames."""
OWN_REPLAY = f"# for the wall\n{Game.start().replay}100 left  # my best corner, café\n"


def files(home):
    return sorted((home / "games").glob("*.replay"))


def contents(home):
    return {path: path.read_bytes() for path in files(home)}


def lose(cabinet):
    while cabinet.board.in_game:
        assert not cabinet.top.is_menu
        cabinet.update(seconds=FAST)
    return cabinet


def sign(cabinet, letters):
    """Type initials, and close the top ten that follows."""
    assert cabinet.title.endswith("INITIALS")
    cabinet.tap(*letters, "enter")
    return cabinet.tap("esc") if cabinet.shows("TOP TEN") else cabinet


def play_and_sign(cabinet, letters, way="left"):
    return sign(lose(cabinet.play().tap(way)), letters)


def top_ten(cabinet):
    """The initials and points in every top ten."""
    tables = cabinet.library.top_tens().values()
    return [(entry.score.initials, entry.score.points) for table in tables for entry in table]


def replays(cabinet):
    cabinet.library.refresh()
    return sorted(str(cabinet.library.load(game).replay) for game in cabinet.library.games())


def open_game(cabinet, game):
    """Open a game's page by way of My games."""
    library = cabinet.library
    cabinet.choose("MY GAMES")
    original = next(g for g in library.originals() if game == g or game in library.retries_of(g))
    _open_row(cabinet, library.originals(), original)
    if game != original:
        _open_row(cabinet.answer("RETRIES"), library.retries_of(original), game)
    return cabinet


def _open_row(cabinet, games, game):
    row = len(cabinet.labels) - 1 - len(games) + games.index(game)
    cabinet.tap(*["down"] * row, "enter")


def add_finished_games(cabinet, count):
    """Short games that set no score."""
    first = cabinet.add_game(Replay(runs=[(1, 0)]))
    for _ in range(count - 1):
        cabinet.library.save(first._replace(id=cabinet.library.new_game("").id, file=""), Replay())
    cabinet.app.save()
