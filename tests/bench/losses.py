"""Plant losses in saving and see the never-lose test catch each, or run that test for longer.

python -m tests.bench.losses             the planted losses, with the test's own examples
python -m tests.bench.losses 500         500 random examples, with nothing planted
"""

import sys

import pytest
from hypothesis import settings

from cabinet.frontend.play.attempt import Attempt
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves import library
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.library import Library
from tests.frontend.saves.test_never_lose import EXAMPLES, explore


def wrap(monkeypatch, owner, name, replacement):
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **kw: replacement(original, *args, **kw))


def a_new_game_deletes_the_last(monkeypatch):
    def leave(original, current):
        saves = current._tell.__self__
        before = saves.autosave.game
        original(current)
        if before is not None:
            saves.library.delete(saves.library.find(before) or before)

    wrap(monkeypatch, CurrentGame, "leave", leave)


def a_full_disk_deletes_a_game(monkeypatch):
    def report(original, files, *args):
        original(files, *args)
        for name in files._storage.names("games")[:1]:
            files._storage.delete(name)

    wrap(monkeypatch, Files, "_report", report)


def a_rewind_overwrites_the_game(monkeypatch):
    monkeypatch.setattr(Attempt, "survives_replacing_from", lambda *_: True)


def a_fork_replaces_the_other(monkeypatch):
    monkeypatch.setattr(library, "continues", lambda *_: True)


def a_restart_drops_what_is_unsaved(monkeypatch):
    monkeypatch.setattr(Files, "restore", lambda *_: None)


def initials_are_not_stored(monkeypatch):
    monkeypatch.setattr(Library, "sign", lambda *_: None)


PLANTED = (
    a_new_game_deletes_the_last,
    a_full_disk_deletes_a_game,
    a_rewind_overwrites_the_game,
    a_fork_replaces_the_other,
    a_restart_drops_what_is_unsaved,
    initials_are_not_stored,
)


def is_caught(plant):
    with pytest.MonkeyPatch.context() as monkeypatch:
        plant(monkeypatch)
        try:
            explore(EXAMPLES)
        except AssertionError as error:
            print(f"{plant.__name__}: caught ({str(error).splitlines()[0]})")
            return True
    print(f"{plant.__name__}: MISSED")
    return False


if __name__ == "__main__":
    settings.register_profile("bench", derandomize=len(sys.argv) == 1, database=None, deadline=None)
    settings.load_profile("bench")
    if len(sys.argv) > 1:
        explore(int(sys.argv[1]), steps=40)
    else:
        sys.exit(sum(not is_caught(plant) for plant in PLANTED))
