"""Export and import. Expected values are those of the games that each test has played."""

import json

import pytest

from cabinet import Settings
from cabinet.formats.files import InputError
from cabinet.frontend import options
from cabinet.frontend.saves.export import Imported
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import OWN_REPLAY, play_and_sign, replays, top_ten
from tests.rig import Cabinet


@pytest.fixture
def here(open_cabinet):
    return open_cabinet(lives=1)


@pytest.fixture
def there(tmp_path):
    return Cabinet(tmp_path / "there", lives=1)


def carry(source, target):
    return target.app.import_export(source.saves.export(), "export.json")


def play_on(cabinet, way):
    cabinet.tap("enter").wait_for_seek().tap(way).update(120).app.save()


def test_carrying_back_and_forth_gives_each_game_and_score_once(here, there):
    play_and_sign(here, "one", "left")
    play_and_sign(there, "two", "right")
    games, scores = sorted(replays(here) + replays(there)), top_ten(here) + top_ten(there)
    assert carry(there, here) == Imported(added=1, preferences_skipped=1)
    for source, target in [(here, there), (there, here)] * 2:
        carry(source, target)
        assert (replays(target), sorted(top_ten(target))) == (games, scores)


def test_a_game_that_was_played_further_replaces_only_its_own_beginning(here, there):
    early = here.play().update(60).saves.export()
    there.app.import_export(early, "export.json")
    play_on(there, "down")
    assert there.app.import_export(early, "export.json") == Imported(known=1)
    assert carry(there, here) == Imported(extended=1)
    here.app.save()
    assert replays(here) == replays(there) == [str(there.session.timeline.recording())]


def test_a_game_that_was_played_on_in_both_places_becomes_two_once(here, there):
    carry(here.play().update(60), there)
    play_on(there, "right")
    here.tap("up").update(200).app.save()
    games = sorted(replays(here) + replays(there))
    assert (carry(there, here), carry(here, there)) == (Imported(1), Imported(1, known=1))
    assert carry(there, here) == carry(here, there) == Imported(known=2)
    assert replays(here) == replays(there) == games


def test_keep_and_corrected_initials_come_with_a_game_that_is_already_here(here, there):
    early = play_and_sign(here, "one").saves.export()
    carry(here, there)
    ((entry,),) = there.library.top_tens().values()
    there.library.sign(entry, "TWO")
    there.library.keep(entry.game, True)
    carry(there, here)
    here.app.import_export(early, "export.json")
    assert (top_ten(here), here.library.games()[0].kept) == ([("TWO", 70)], True)


def test_an_export_has_what_another_tab_has_saved(open_cabinet, here, there):
    play_and_sign(open_cabinet(lives=1), "tab").choose("OPTIONS", "VOLUME")
    carry(here, there)
    assert (top_ten(there), there.preferences[options.VOLUME]) == ([("TAB", 70)], 8)


def test_an_export_has_what_storage_has_refused(open_cabinet, there):
    (disk := MemoryStorage()).is_blocked = True
    carry(play_and_sign(open_cabinet(storage=disk, lives=1), "pac"), there)
    assert (top_ten(there), there.preferences.initials) == ([("PAC", 70)], "PAC")


def test_an_import_takes_only_missing_settings_says_so_and_leaves_the_links(here, there):
    here.preferences[options.VOLUME], there.preferences[options.VOLUME] = 3, 9
    there.current.choose("lives", 5)
    there.current.choose("difficulty", "hard")
    assert carry(there, here) == Imported(preferences_taken=2, preferences_skipped=1)
    assert here.board.settings == Settings(lives=1, difficulty="hard")
    assert here.preferences[options.VOLUME] == 3


def test_a_players_own_replay_comes_with_its_comments_once(open_cabinet, there):
    source = open_cabinet(storage=MemoryStorage({"games/für dich.replay": OWN_REPLAY}))
    assert (carry(source, there), carry(source, there)) == (Imported(added=1), Imported(known=1))
    assert list(json.loads(there.saves.export())["games"].values()) == [OWN_REPLAY]


def test_a_games_name_cannot_lead_out_of_the_folder(open_cabinet):
    cabinet = open_cabinet(storage=(disk := MemoryStorage()))
    whole = {"cabinet-export": 2, "preferences": {}, "games": {"../../x": OWN_REPLAY}}
    cabinet.app.import_export(json.dumps(whole), "export.json")
    assert list(disk.texts) == ["games/x.replay"]


def test_what_cannot_be_read_is_counted_and_the_rest_comes_in(here, there):
    whole = json.loads(there.play().update(60).saves.export())
    whole["games"] |= {"junk": "\ud800", "newer": "cabinet-replay 999\n"}
    whole["preferences"] = {"volume": "loud", "x" * 999: 1, "../up": 1}
    imported = here.app.import_export(json.dumps(whole), "export.json")
    assert imported == Imported(added=1, unreadable=2, preferences_taken=1, is_damaged=True)
    assert (replays(here), here.preferences.stored()) == (replays(there), {"../up": 1})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cabinet-export": 3}, "written by a newer Cabinet"),
        ({"cabinet-export": 1, "state": '{"version": 999}'}, "written by a newer Cabinet"),
        ({"games": []}, "it is not an export of Cabinet's"),
        ({"games": {"mine": 7}}, "'mine' is not a saved game"),
        ({"games": dict.fromkeys(range(50_001), "")}, "it has more than the limit of 50,000 games"),
    ],
)
def test_a_file_that_is_refused_changes_nothing(here, there, change, cause):
    whole = json.loads(there.play().saves.export())
    with pytest.raises(InputError) as refusal:
        here.app.import_export(json.dumps(whole | change), "export.json")
    assert (str(refusal.value), replays(here)) == (f"export.json: {cause}", [])
