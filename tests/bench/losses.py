"""Plant losses in saving and see the never-lose test catch each, or run that test for longer.

python -m tests.bench.losses             the planted losses, with the test's own examples
python -m tests.bench.losses 500         500 random examples, with nothing planted
"""

import sys

import pytest
from hypothesis import settings

from cabinet.formats.saved_game import Status
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.games import LoadedGame
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.saves import Saves
from tests.frontend.saves.test_never_lose import EXAMPLES, View, explore


def wrap(monkeypatch, owner, name, replacement):
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **kw: replacement(original, *args, **kw))


def a_new_game_deletes_the_last(monkeypatch):
    def close(original, saves, autosave, status):
        original(saves, autosave, status)
        if status is Status.LEFT:
            saves.library.delete([autosave.info])

    wrap(monkeypatch, Saves, "close", close)


def a_full_disk_deletes_a_game(monkeypatch):
    def report(original, files, *args):
        original(files, *args)
        for name in files._storage.names("games")[:1]:
            files._storage.delete(name)

    wrap(monkeypatch, Files, "_report", report)


def practice_overwrites_the_game(monkeypatch):
    def practice(original, saves, timeline):
        return saves._in_play[0].info if saves._in_play else original(saves, timeline)

    wrap(monkeypatch, Saves, "_practice", practice)


def a_fork_replaces_the_other(monkeypatch):
    monkeypatch.setattr(LoadedGame, "continues", lambda *_: True)


def a_restart_drops_what_is_unsaved(monkeypatch):
    monkeypatch.setattr(View, "stashed", lambda _: [])


def a_name_is_not_stored(monkeypatch):
    monkeypatch.setattr(Library, "set_initials", lambda *_: None)


def setting_aside_overwrites_an_earlier_file(monkeypatch):
    def set_aside(files, name, reason):
        files._storage.rename(name, f"{name}.{reason}-1")

    monkeypatch.setattr(Files, "set_aside", set_aside)


def a_delete_removes_a_newer_file_than_it_saw(monkeypatch):
    def delete(original, files, name, stamp):
        return original(files, name, files.head(name).stamp if files.head(name) else stamp)

    wrap(monkeypatch, Files, "delete", delete)


PLANTED = (
    a_new_game_deletes_the_last,
    a_full_disk_deletes_a_game,
    practice_overwrites_the_game,
    a_fork_replaces_the_other,
    a_restart_drops_what_is_unsaved,
    a_name_is_not_stored,
    setting_aside_overwrites_an_earlier_file,
    a_delete_removes_a_newer_file_than_it_saw,
)


def is_caught(plant):
    with pytest.MonkeyPatch.context() as monkeypatch:
        plant(monkeypatch)
        try:
            explore(EXAMPLES)
        except AssertionError as error:
            print(f"{plant.__name__}: caught ({str(error).partition(chr(10))[0]})")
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
