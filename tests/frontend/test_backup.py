"""Export and import. Expected values are those of the games that each test has played."""

import errno
import json
from pathlib import Path

import pytest

from cabinet.formats.files import InputError
from cabinet.frontend.saves import backup
from cabinet.frontend.saves.backup import Imported
from cabinet.frontend.saves.dealt_mazes import DealtMazes
from cabinet.frontend.saves.folder import Folder
from cabinet.frontend.saves.retention import KEPT_OF_EACH_KIND
from tests.rig import Cabinet

STORED = Path(__file__).with_name("export-1.json")
"""Written by the first release that could export."""


@pytest.fixture
def here(tmp_path):
    return Cabinet(tmp_path / "here")


@pytest.fixture
def there(tmp_path):
    return Cabinet(tmp_path / "there")


def export(cabinet):
    cabinet.app.save()
    return backup.export(cabinet.store, cabinet.library)


def merge(cabinet, text):
    cabinet.app.save()
    return backup.merge(text, "export.json", cabinet.store, cabinet.library)


def replays(cabinet):
    return sorted(str(cabinet.library.load(game.name)[1]) for game in cabinet.library.games())


def scores(cabinet):
    return sorted(record.score for record in cabinet.store.records.all().values())


def play_on(cabinet, way):
    cabinet.tap("enter").wait_for_seek()
    cabinet.swipe(way).update(120).app.save()


def test_an_import_adds_games_scores_and_missing_choices_and_changes_none(here, there, tmp_path):
    here.play().update(100)
    there.play().swipe("right").update(30)
    here.store.choose("volume", 3)
    for name, value in (("volume", 9), ("lives", 5)):
        there.store.choose(name, value)
    DealtMazes(here.store).add("classic", 1)
    DealtMazes(there.store).add("classic", 2)
    text = export(there)
    here.app.save()
    games, records = replays(here) + replays(there), scores(here) + scores(there)
    assert merge(here, text) == Imported(added=1)
    assert merge(here, text) == Imported(known=1)
    again = Cabinet(tmp_path / "here")
    assert (replays(again), scores(again)) == (sorted(games), sorted(records))
    assert (again.store.option("volume"), again.current.settings.lives) == (3, 5)
    assert {maze.seed for maze in DealtMazes(again.store).all()} == {1, 2}


def test_a_game_that_was_played_further_replaces_only_its_own_beginning(here, there, tmp_path):
    here.play().update(60)
    early = export(here)
    merge(there, early)
    play_on(there, "down")
    assert merge(there, early) == Imported(known=1)
    assert merge(here, export(there)) == Imported(added=1)
    assert replays(Cabinet(tmp_path / "here")) == replays(there)
    assert len(replays(there)) == 1


def test_a_game_that_was_played_on_in_both_places_becomes_two(here, there):
    here.play().update(60)
    merge(there, export(here))
    play_on(there, "down")
    here.swipe("up").update(200).app.save()
    games, records = replays(here) + replays(there), scores(here) + scores(there)
    assert merge(here, export(there)) == Imported(added=1)
    assert merge(here, export(there)) == Imported(known=1)
    assert (replays(here), scores(here)) == (sorted(games), sorted(records))
    for record in here.store.records.all().values():
        assert here.library.get(record.game).score == record.score


def test_a_large_import_pushes_no_game_out_later(here, there):
    there.play().lose()
    whole = json.loads(export(there))
    (game,) = whole["games"].values()
    whole["games"] = {f"game-{number}": game for number in range(2 * KEPT_OF_EACH_KIND)}
    merge(here, json.dumps(whole))
    here.play().app.save()
    assert len(here.library.games()) == 2 * KEPT_OF_EACH_KIND + 1


def test_games_that_are_damaged_or_do_not_fit_are_counted_and_the_rest_come_in(there, tmp_path):
    class Small(Folder):
        def write(self, name, text):
            if "large" in name:
                raise OSError(errno.ENOSPC, "full")
            super().write(name, text)

    there.play().update(60)
    whole = json.loads(export(there))
    (game,) = whole["games"].values()
    whole["games"] |= {"large": game, "cut": game + "1 lef", "newer": "cabinet-replay 999\n"}
    whole["state"] = whole["state"][:-9]
    here = Cabinet(None, storage=Small(tmp_path / "here"))
    imported = merge(here, json.dumps(whole))
    assert imported == Imported(added=1, unreadable=2, unsaved=1, is_damaged=True)
    assert replays(here) == replays(there)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cabinet-export": 2}, "written by a newer Cabinet"),
        ({"state": '{"version": 999}'}, "written by a newer Cabinet"),
        ({"games": []}, "it is not an export of Cabinet's"),
        ({"games": {"../cabinet": ""}}, "'../cabinet' is not a saved game"),
        ({"games": dict.fromkeys(range(5001), "")}, "it has more than the limit of 5,000 games"),
    ],
)
def test_a_file_that_is_refused_changes_nothing(here, change, cause):
    with pytest.raises(InputError) as refusal:
        merge(here, json.dumps(json.loads(STORED.read_text()) | change))
    assert str(refusal.value) == f"export.json: {cause}"
    assert (replays(here), scores(here)) == ([], [])


def test_an_export_of_version_1_opens_whole(here):
    assert merge(here, STORED.read_text()) == Imported(added=1)
    assert (here.current.unfinished().score, scores(here)) == (70, [70])
    assert here.store.option("volume") == 4
