"""What the tests of saving do as a player would. Scores are recordings of our own play."""

from pathlib import Path

from cabinet import Game, Replay
from cabinet.formats.saved_game import Status
from cabinet.frontend.games.backup import import_export
from cabinet.frontend.input.actions import Choose
from cabinet.frontend.saves.export import export

STORED = Path(__file__).with_name("stored")
"""Files as each release wrote them. They must never be edited."""
FAST = 0.09
"""Seconds in an update that runs five frames."""
OWN_REPLAY = f"# for the wall\n{Game.start().replay}100 left  # my best corner, café\n"


def files(home):
    return sorted((home / "games").glob("*.replay"))


def contents(home):
    return {path: path.read_bytes() for path in files(home)}


def texts_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def saved(cabinet):
    cabinet.app.save()
    return cabinet


def lose(cabinet):
    """Let the ghosts end the game, and wait until the result takes presses."""
    while cabinet.arcade.is_running:
        assert not cabinet.is_paused
        cabinet.update(seconds=FAST)
    return cabinet.update(7, FAST)


def name(cabinet, letters):
    """From a result or a game's page."""
    return cabinet.answer("Change name").tap(*letters, "enter").update()


def play_as(cabinet, letters, way="left"):
    return name(lose(cabinet.play().tap(way)), letters)


def resume(cabinet):
    """From the title, bring back the unfinished game, paused."""
    return cabinet.answer("Continue")


def top_ten(cabinet):
    """The initials and points in every top ten."""
    tables = cabinet.library.top_tens().values()
    return [(entry.score.initials, entry.score.points) for table in tables for entry in table]


def replays(cabinet):
    cabinet.library.refresh()
    return sorted(str(cabinet.library.load(game).replay) for game in cabinet.library.games())


def open_game(cabinet, game):
    """Open a game's page by way of My games, or of the list of practice."""
    cabinet.choose("Practice" if game.is_practice else "My games")
    listed = cabinet.library.practice() if game.is_practice else cabinet.library.played()
    row = len(cabinet.labels) - 1 - len(listed) + [each.file for each in listed].index(game.file)
    cabinet.top.press(Choose(row, 1))
    return cabinet.update()


def export_of(cabinet):
    return export(cabinet.saves)


def take_in(cabinet, content):
    """Import an export, and return what the player is told."""
    return import_export(cabinet.ui, content, "export.json")


def add_finished_games(cabinet, count):
    """Short games that are in no top ten."""
    for _ in range(count):
        info = cabinet.library.new_game("short")._replace(status=Status.OVER, counts=True)
        cabinet.library.save(info, Replay(runs=[(1, 0)]))
    return saved(cabinet)
