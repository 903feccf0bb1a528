"""Export and import. Expected values are those of the games that each test has played."""

import json
from pathlib import Path

import pytest

from cabinet import Settings
from cabinet.cli import main
from cabinet.formats import export_json
from cabinet.formats.files import InputError
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    OWN_REPLAY,
    export_of,
    files,
    play_as,
    replays,
    resume,
    saved,
    take_in,
    top_ten,
)
from tests.rig import Cabinet


@pytest.fixture
def here(open_cabinet):
    return open_cabinet(lives=1)


@pytest.fixture
def there(tmp_path):
    return Cabinet(tmp_path / "there", lives=1)


def carry(source, target):
    return take_in(target, export_of(source))


def games(said):
    return said.removeprefix("Games: ").partition(".")[0]


def changed(cabinet, **parts):
    return json.dumps(json.loads(export_of(cabinet)) | parts).encode()


def test_carrying_back_and_forth_gives_each_game_and_score_once(here, there, home):
    play_as(here, "one", "left")
    play_as(there, "two", "right")
    both, scores = sorted(replays(here) + replays(there)), top_ten(here) + top_ten(there)
    assert carry(there, here) == "Games: 1 added. Settings: 1 left as set here."
    for source, target in [(here, there), (there, here)] * 2:
        carry(source, target)
        assert (replays(target), sorted(top_ten(target)), len(files(home))) == (both, scores, 2)


def test_a_game_that_was_played_further_replaces_only_its_own_beginning(here, there):
    take_in(there, early := export_of(here.play().update(60)))
    resume(there).tap("down").update(120)
    assert games(take_in(there, early)) == "1 already here"
    assert games(carry(there, here)) == "1 played further"
    assert replays(saved(here)) == replays(there) == [str(there.timeline.replay)]


def test_a_game_that_was_played_on_in_both_places_becomes_two_once(here, there):
    carry(here.play().update(60), there)
    saved(resume(there).tap("right").update(120))
    saved(here.tap("up").update(200))
    both = sorted(replays(here) + replays(there))
    assert games(carry(there, here)) == "1 added"
    assert games(carry(here, there)) == "1 added, 1 already here"
    assert games(carry(there, here)) == games(carry(here, there)) == "2 already here"
    assert replays(here) == replays(there) == both


def test_a_corrected_name_comes_with_a_game_that_is_already_here(here, there):
    take_in(there, early := export_of(play_as(here, "one")))
    ((entry,),) = there.library.top_tens().values()
    there.library.set_initials(entry, "TWO")
    carry(there, here)
    take_in(here, early)
    assert top_ten(here) == [("TWO", 70)]


def test_comments_travel_in_an_export_though_the_game_was_played_on(open_cabinet, home):
    saved(open_cabinet().play().update(200))
    (path,) = files(home)
    path.write_text(text := path.read_text() + "# note the second corner\n")
    export = export_of(resume(open_cabinet()).tap("up").update(60))
    there = open_cabinet(storage=(disk := MemoryStorage()))
    assert [games(take_in(there, export)) for _ in range(2)] == ["1 added", "1 already here"]
    assert (list(disk.games().values()).count(text), len(disk.games())) == (1, 2)


def test_an_export_has_what_another_tab_has_saved(open_cabinet, here, there):
    play_as(open_cabinet(lives=1), "tab").choose("Settings", "Volume")
    carry(here, there)
    assert (top_ten(there), there.ui.options.volume) == ([("TAB", 70)], 8)


def test_an_export_has_what_storage_has_refused(open_cabinet, there):
    (disk := MemoryStorage()).is_blocked = True
    carry(play_as(open_cabinet(storage=disk, lives=1), "pac"), there)
    assert (top_ten(there), there.preferences.names[0]) == ([("PAC", 70)], "PAC")


def test_an_import_takes_only_missing_settings_says_so_and_leaves_the_links(here, there):
    here.preferences.set_option("volume", 3)
    there.preferences.set_option("volume", 9)
    there.arcade.choose("lives", 5)
    there.arcade.choose("difficulty", "hard")
    assert carry(there, here) == "Games: none new. Settings: 2 taken, 1 left as set here."
    assert here.arcade.settings == Settings(lives=1, difficulty="hard")
    assert here.ui.options.volume == 3


def test_results_merge_by_union_between_two_cabinets_and_on_import(open_cabinet, here, there):
    for number, cabinet in enumerate((here, open_cabinet(), there)):
        cabinet.saves.results.store(f"puzzle {number}", {"solved": number})
        saved(cabinet)
    assert carry(there, here).endswith("Results: 1 added.")
    assert open_cabinet().saves.results.stored() == {f"puzzle {n}": {"solved": n} for n in range(3)}


def test_a_players_own_replay_comes_with_its_comments_once(open_cabinet, there):
    source = open_cabinet(storage=MemoryStorage({"games/für dich.replay": OWN_REPLAY}))
    assert [games(carry(source, there)) for _ in range(2)] == ["1 added", "1 already here"]
    assert list(json.loads(export_of(there))["games"].values()) == [OWN_REPLAY]


def test_a_game_with_a_slip_in_its_description_comes_as_it_is(open_cabinet, there):
    (text,) = json.loads(export_of(there.play().update(60)))["games"].values()
    text = text.replace('"1UP"', "BOB")
    take_in(open_cabinet(storage=(disk := MemoryStorage())), changed(there, games={"a": text}))
    assert disk.texts == {"games/a.replay": text}


def test_no_name_can_lead_out_of_its_folder(open_cabinet, there):
    cabinet = open_cabinet(storage=(disk := MemoryStorage()))
    take_in(cabinet, changed(there, games={"../../x": OWN_REPLAY}, results={"../y": 1}))
    assert list(disk.texts) == ["games/x.replay", "results/%2E%2E%2Fy.json"]


def test_what_cannot_be_read_is_counted_and_the_rest_comes_in(here, there):
    texts = json.loads(export_of(there.play().update(60)))["games"]
    texts |= {"junk": "\ud800", "newer": "cabinet-replay 999\n"}
    values = {"volume": "loud", "lives": True, "x" * 999: 1, "../up": 1}
    assert take_in(here, changed(there, games=texts, preferences=values)) == (
        "Games: 1 added, 2 unreadable. Settings: 1 taken. "
        "Some of the file's scores or settings are damaged."
    )
    assert (replays(here), here.preferences.stored()) == (replays(there), {"../up": 1})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cabinet-export": 4}, "version 4 is newer"),
        ({"cabinet-export": 1, "state": '{"version": 999}'}, "version 999 is newer"),
        ({"games": []}, "it is not an export of Cabinet's"),
        ({"games": {"mine": 7}}, "'mine' is not a saved game"),
        ({"games": dict.fromkeys(range(10), "")}, "it has more than the limit of 9 entries"),
    ],
)
def test_a_file_that_is_refused_changes_nothing(here, there, change, cause, monkeypatch):
    monkeypatch.setattr(export_json, "MAX_ENTRIES", 9)
    with pytest.raises(InputError, match=f"^export.json: {cause}"):
        take_in(here, changed(there.play().update(60), **change))
    assert replays(here) == []


def test_the_menu_exports_and_imports_a_download(here, there, tmp_path, monkeypatch):
    play_as(there, "two").choose("My games", "Export or import", "Export everything")
    ((name, content),) = there.saved_files.items()
    assert there.shows(name)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "Downloads").mkdir()
    (tmp_path / "Downloads" / name).write_bytes(content)
    (tmp_path / "Downloads" / "cabinet-cut.json").write_bytes(content[:-9])
    assert here.choose("My games", "Export or import", "cabinet-cut.json").shows("cut short")
    assert here.answer("Back", "Export or import", name).shows("Games: 1 added.")
    assert top_ten(here) == [("TWO", 70)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_commands_carry_everything_to_another_home(
    here, tmp_path, monkeypatch, capsys, encoding
):
    saved(play_as(here, "one").choose("Settings", "Volume"))
    monkeypatch.chdir(tmp_path)
    assert main(["export"]) == 0
    (path,) = Path().glob("cabinet-*.json")
    path.write_text(path.read_text(), encoding, newline="\r\n")
    monkeypatch.setenv("CABINET_HOME", str(tmp_path / "new"))
    assert main(["import", str(path)]) == 0
    assert capsys.readouterr() == ("Games: 1 added. Settings: 2 taken.\n", f"{path}: 1 game\n")
    new = Cabinet(tmp_path / "new")
    assert (top_ten(new), new.ui.options.volume) == ([("ONE", 70)], 8)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{"cabinet-export": 3,\n"ga', ":2: the export is damaged or cut short"),
        (OWN_REPLAY.encode(), ": it is not an export of Cabinet's"),
        (b" " * (2**20 + 1), ": it is larger than the limit of 1 MB"),
    ],
    ids=["cut", "a replay", "huge"],
)
def test_the_command_refuses_a_bad_file_in_one_line(
    tmp_path, home, capsys, monkeypatch, content, said
):
    monkeypatch.setattr(export_json, "MAX_SIZE", 2**20)
    (path := tmp_path / "mine.json").write_bytes(content)
    assert (main(["import", str(path)]), capsys.readouterr().err) == (2, f"{path}{said}\n")
    assert not home.exists()
