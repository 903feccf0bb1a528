"""What earlier releases stored. `seen.json` is what release 1.1 itself showed of its home."""

import json
import shutil
from contextlib import suppress
from itertools import count

import pytest

from cabinet import Replay, Settings
from cabinet.frontend.input.actions import Action
from cabinet.frontend.saves import migration
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.mazes import generate
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    STORED,
    export_of,
    files,
    open_game,
    resume,
    saved,
    take_in,
    texts_of,
    top_ten,
)

RELEASE = STORED / "release-1.1"
SEEN = json.loads((RELEASE / "seen.json").read_text("utf-8"))
EXPORT = (RELEASE / "export.json").read_bytes()
RENAMED = [("BBB", 360), ("CCC", 100), ("AAA", 70)]
"""The top ten in the `cabinet.json` of the home whose games are renamed."""
VERSION_1 = """{"version": 1, "choices": {"lives": 5, "bonus": null, "volume": 3, "picture": "crt"},
"scores": {"lives 5, bonus none, normal": 12340, "lives 3, bonus none, hard": 500}}"""


def assert_as_the_release_showed(cabinet):
    library, preferences = cabinet.library, cabinet.preferences
    records = [
        [key, entry.score.points, entry.score.level, entry.game.date, entry.score.initials]
        for key, table in library.top_tens().items()
        for entry in table
    ]
    games = [game for game in library.games() if game.frames]
    listed = [[g.date, g.score, g.level, g.frame, g.kept, bool(g.practice_start)] for g in games]
    assert (sorted(records), sorted(listed)) == (SEEN["records"], SEEN["games"])
    assert all(top_ten_key(library.load(game).replay.settings) == game.settings for game in games)
    assert cabinet.library.unfinished().score == SEEN["continue"]
    assert {name: preferences.progress(name) for name in SEEN["progress"]} == SEEN["progress"]
    assert (cabinet.ui.options.volume, preferences.names[0]) == (8, "MAZ")
    ((style, seed, _),) = SEEN["choices"]["dealt_mazes"]
    assert cabinet.arcade.settings == Settings(lives=1, maze=generate(seed, style))
    assert cabinet.saves.generated_mazes.find(cabinet.arcade.settings.maze).seed == seed
    assert (cabinet.update(5).title, cabinet.reports) == ("", [])


def test_a_home_of_release_1_1_comes_through_whole(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    for _ in range(2):
        assert_as_the_release_showed(open_cabinet())
    before, after = texts_of(RELEASE / "home"), texts_of(home)
    assert after["cabinet.json.migrated-1"] == before["cabinet.json"]
    assert after["games/my own.replay"] == before["games/my own.replay"]
    assert open_cabinet().answer("Continue").is_paused


@pytest.mark.slow
@pytest.mark.parametrize("into", ["a new home", "the same home"])
def test_an_export_of_release_1_1_comes_through_whole(open_cabinet, home, into):
    if into == "the same home":
        shutil.copytree(RELEASE / "home", home)
    cabinet = open_cabinet()
    for text in [EXPORT] * 2:
        take_in(cabinet, text)
    take_in(cabinet, export_of(cabinet))
    assert_as_the_release_showed(cabinet)
    assert_as_the_release_showed(open_cabinet())


@pytest.mark.parametrize("when", ["before", "after"])
def test_games_that_are_renamed_around_the_upgrade_keep_their_one_score(open_cabinet, home, when):
    shutil.copytree(RELEASE / "home", home)
    if when == "after":
        open_cabinet()
    for number, path in enumerate(files(home)):
        path.rename(path.with_stem(f"game {number}"))
    assert_as_the_release_showed(open_cabinet())


def test_on_a_full_disk_the_old_files_stay_and_are_still_used(open_cabinet):
    disk = MemoryStorage(before := texts_of(RELEASE / "home"))
    disk.is_full = True
    assert len(top_ten(open_cabinet(storage=disk))) == len(SEEN["records"])
    assert disk.texts == before
    disk.is_full = False
    assert_as_the_release_showed(open_cabinet(storage=disk))


class Killed(BaseException):
    pass


class Interrupted(MemoryStorage):
    """It calls `interrupt` once, before the write or rename that has this number."""

    def __init__(self, texts, step, interrupt):
        super().__init__(texts)
        self.steps_left, self._interrupt = step, interrupt

    def write(self, name, text):
        self._step()
        super().write(name, text)

    def rename(self, name, new_name):
        self._step()
        super().rename(name, new_name)

    def _step(self):
        self.steps_left -= 1
        if self.steps_left == -1:
            self._interrupt()


@pytest.mark.parametrize("by", ["a kill", "another cabinet"])
@pytest.mark.slow
def test_the_upgrade_may_be_interrupted_at_any_step(open_cabinet, by):
    def interrupt():
        if by == "a kill":
            raise Killed
        open_cabinet(storage=disk)

    texts = texts_of(RELEASE / "home")
    for step in count():
        disk = Interrupted(texts, step, interrupt)
        with suppress(Killed):
            assert open_cabinet(storage=disk).reports == []
        if disk.steps_left >= 0:
            break
        assert_as_the_release_showed(open_cabinet(storage=disk))
    assert step > 10


@pytest.mark.parametrize("overtaken_at", ["cabinet.json.migrated-1", "cabinet.json"])
def test_a_cabinet_that_is_overtaken_in_the_upgrade_has_the_old_settings(
    open_cabinet, monkeypatch, overtaken_at
):
    disk = MemoryStorage(texts_of(STORED / "version-1"))
    read = disk.read

    def read_and_wait(name, limit):
        text = read(name, limit)
        if name == overtaken_at:
            monkeypatch.undo()
            open_cabinet(storage=disk)
        return text

    monkeypatch.setattr(disk, "read", read_and_wait)
    assert open_cabinet(storage=disk).arcade.settings.lives == 5


def test_an_old_score_that_cannot_be_used_is_reported(open_cabinet):
    text = (RELEASE / "home" / "cabinet.json").read_text("utf-8").replace("DEL", "D\\tL")
    cabinet = open_cabinet(storage=MemoryStorage({"cabinet.json": text}))
    assert ["has a bad value" in line for line in cabinet.reports] == [True]


def test_a_damaged_file_keeps_the_scores_of_games_that_have_names_outside_ascii(open_cabinet):
    text = (STORED / "release-1.2/renamed-twice-entered/cabinet.json.migrated-1").read_text("utf-8")
    assert "\\u" in text
    whole, cut = (MemoryStorage({"cabinet.json": each}) for each in (text, text.rstrip()[:-1]))
    assert top_ten(open_cabinet(storage=cut)) == top_ten(open_cabinet(storage=whole)) != []


def test_an_old_score_that_is_deleted_stays_deleted(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    cabinet = open_cabinet()
    (game,) = (game for game in cabinet.library.games() if not game.frames)
    assert open_game(cabinet, game).answer("Delete").shows("top ten, DEL")
    cabinet.answer("Delete it")
    assert ("DEL", 150) not in top_ten(open_cabinet())


def test_rebound_controls_come_through(open_cabinet, home):
    shutil.copytree(STORED / "version-2", home)
    open_cabinet()
    assert open_cabinet().ui.input.bindings.action("I") is Action.UP


def test_a_home_of_release_1_0_comes_through_whole(open_cabinet, home):
    shutil.copytree(STORED / "version-1", home)
    first, cabinet = open_cabinet(), open_cabinet()
    assert cabinet.arcade.settings == Settings(lives=5, bonus=None, maze=generate(7, "tunnels"))
    assert (cabinet.ui.options.volume, top_ten(cabinet)) == (3, [("", 40), ("", 40)])
    cabinet.answer("Continue")
    assert cabinet.timeline.replay == Replay.load(STORED / "version-1" / "last-game.replay")
    assert (cabinet.is_paused, first.reports) == (True, [])


def test_an_export_of_one_unfinished_game_opens_whole(cabinet):
    take_in(cabinet, (STORED / "export-1.json").read_bytes())
    assert (cabinet.library.unfinished().score, top_ten(cabinet)) == (70, [("", 70)])


def test_the_formats_of_release_1_2_open_whole(open_cabinet, home, tmp_path):
    shutil.copytree(STORED / "release-1.2" / "home", home)
    imported = open_cabinet(storage=MemoryStorage())
    take_in(imported, (STORED / "release-1.2" / "export.json").read_bytes())
    for cabinet in (open_cabinet(), imported):
        assert (top_ten(cabinet), cabinet.ui.options.volume) == ([("PAC", 70)], 8)
        (retry,) = cabinet.library.practice()
        open_game(cabinet, retry).answer("Practise from here").tap("left").update(9)
        assert (cabinet.board.frame, cabinet.reports) == (844, [])


@pytest.mark.parametrize(
    ("content", "is_damaged"),
    [
        (VERSION_1.replace("\n", "\r\n").encode("utf-16"), False),
        (VERSION_1[:-1].encode(), True),
        (VERSION_1[1:].encode(), True),
        (VERSION_1.replace("12340,", "12340").encode(), True),
        (VERSION_1.replace('"volume": 3', '"volume": "loud"').encode(), True),
        (VERSION_1.replace('"version": 1, ', "").encode(), True),
        (VERSION_1.replace('"scores"', "scores").encode(), True),
    ],
    ids=range(7),
)
def test_every_whole_entry_of_an_edited_file_is_used(open_cabinet, home, content, is_damaged):
    home.mkdir()
    (home / "cabinet.json").write_bytes(content)
    first, again = open_cabinet(), open_cabinet()
    assert (sorted(top_ten(again)), again.board.settings.lives) == ([("", 500), ("", 12340)], 5)
    assert (len(first.reports), again.reports) == (is_damaged, [])
    assert [path.read_bytes() for path in home.glob("cabinet.json.*")] == [content]


@pytest.mark.parametrize(
    ("name", "text"),
    [("cabinet.json", '{"version": 3, "x": 1}'), ("last-game.replay", "cabinet-replay 99\n")],
)
def test_a_newer_version_is_left_alone(open_cabinet, name, text):
    disk = MemoryStorage({name: text})
    assert ["newer" in line for line in open_cabinet(storage=disk).reports] == [True]
    assert disk.texts == {name: text}


def test_a_counted_score_stays_at_its_counted_points_and_the_rest_is_practice(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    library = open_cabinet().library
    counted = {(date, points) for _, points, _, date, _ in SEEN["records"]} - {
        ("2027-01-15 08:01", 70)
    }
    assert {(game.date, game.points) for game in library.played()} == counted
    assert sorted(game.score for game in library.practice()) == [70, 80, 90]


def test_an_old_game_is_given_its_id_once(open_cabinet, home, monkeypatch):
    shutil.copytree(RELEASE / "home", home)
    for number, path in enumerate(files(home)):
        path.rename(path.with_stem(f"game {number}"))
    ids = sorted(game.id for game in open_cabinet().library.games())
    monkeypatch.setattr(migration, "migrate", pytest.fail)
    assert sorted(game.id for game in open_cabinet().update(200).library.games()) == ids
    assert len(set(ids) - {""}) == len(ids)


@pytest.mark.parametrize("by", ["release-1.1", "release-1.2"])
@pytest.mark.parametrize(
    "stems", [None, ["最高", "二番", "三番"], ["best--mum", "best--dad", "best--me"]]
)
def test_games_with_similar_names_keep_their_scores_and_initials(open_cabinet, home, by, stems):
    """Release 1.2's home is release 1.1's, after that release had migrated it wrongly."""
    shutil.copytree(STORED / by / "renamed", home)
    for path, stem in zip(files(home), stems or (), strict=False):
        path.rename(path.with_stem(stem))
    for cabinet in (open_cabinet(), open_cabinet()):
        assert (top_ten(cabinet), len(files(home)), cabinet.reports) == (RENAMED, 3, [])
        assert all(game.points == game.score for game in cabinet.library.games())


def test_mending_keeps_later_names_and_brings_back_no_deleted_game(open_cabinet, home):
    shutil.copytree(STORED / "release-1.2" / "renamed", home)
    (wrong,) = (path for path in files(home) if '"AAA"' in path.read_text())
    wrong.write_text(wrong.read_text().replace('"AAA"', '"NEW"'))
    next(path for path in files(home) if '"score":70' in path.read_text()).unlink()
    assert top_ten(open_cabinet()) == [("BBB", 360), ("NEW", 100)]


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["home", "renamed"])
@pytest.mark.parametrize("first", ["cabinet.json", "games/"])
@pytest.mark.parametrize("is_running", [False, True])
def test_a_synced_home_may_arrive_in_either_order(open_cabinet, folder, first, is_running):
    texts = texts_of(RELEASE / folder)
    expected = open_cabinet(storage=MemoryStorage(texts))
    disk = MemoryStorage({file: texts[file] for file in texts if file.startswith(first)})
    cabinet = open_cabinet(storage=disk)
    disk.texts |= {file: texts[file] for file in texts if not file.startswith(first)}
    saved(cabinet.update(200 * is_running))
    for cabinet in (open_cabinet(storage=disk), open_cabinet(storage=disk)):
        assert sorted(top_ten(cabinet)) == sorted(top_ten(expected))
        assert len(cabinet.library.games()) == len(expected.library.games())


@pytest.mark.slow
@pytest.mark.parametrize("when", ["before", "after"])
def test_copies_of_old_games_add_no_score(open_cabinet, home, when):
    shutil.copytree(RELEASE / "home", home)
    if when == "after":
        open_cabinet()
    for number, path in enumerate(files(RELEASE / "home")):
        shutil.copy(path, home / "games" / f"{number} copy.replay")
    for _ in range(2):
        assert_as_the_release_showed(open_cabinet())


def test_a_copy_of_an_old_game_is_hidden_by_the_game_played_on(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    cabinet = open_cabinet()
    game, before = cabinet.library.unfinished(), len(cabinet.library.games())
    saved(resume(cabinet).tap("up").update(60))
    shutil.copy(RELEASE / "home" / game.file, home / "games" / "0 backup.replay")
    library = open_cabinet().library
    assert (len(library.games()), library.unfinished().scores[0].initials) == (before, "MAZ")


def test_an_old_export_adds_nothing_to_its_renamed_games(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    for number, path in enumerate(files(home)):
        path.rename(path.with_stem(f"game {number}"))
    cabinet = open_cabinet()
    assert "added" not in take_in(cabinet, EXPORT)
    for each in (cabinet, open_cabinet()):
        assert_as_the_release_showed(each)


def test_a_game_deleted_to_make_room_for_the_upgrade_stays_deleted(open_cabinet):
    disk = MemoryStorage(texts_of(RELEASE / "home"))
    disk.is_full = True
    cabinet = open_cabinet(storage=disk)
    game = next(game for game in cabinet.library.played() if game.points == 180)
    open_game(cabinet, game).answer("Delete", "Delete it")
    disk.is_full = False
    saved(cabinet.update(200))
    assert top_ten(open_cabinet(storage=disk)) == top_ten(cabinet)
    assert ("REN", 180) not in top_ten(cabinet)


def test_a_second_old_file_is_set_aside_beside_the_first(open_cabinet):
    disk = MemoryStorage({"cabinet.json": VERSION_1, "cabinet.json.migrated-1": '{"version": 1}'})
    open_cabinet(storage=disk)
    assert [disk.texts[f"cabinet.json.migrated-{n}"] for n in (1, 2)] == [
        '{"version": 1}',
        VERSION_1,
    ]


def test_saved_game_3_and_export_3_open_whole(open_cabinet, home):
    shutil.copytree(STORED / "version-3" / "home", home)
    imported = open_cabinet(storage=MemoryStorage())
    take_in(imported, (STORED / "version-3" / "export.json").read_bytes())
    for cabinet in (open_cabinet(), imported):
        library = cabinet.library
        assert (top_ten(cabinet), library.played()[0].speed) == ([("PAC", 70)], 80)
        assert [each.status for each in library.practice()] == ["mark", "stopped"]
        assert not any(library.load(game).damage for game in library.games())
        assert (cabinet.saves.results.stored(), cabinet.reports) == ({"example": [1, 2]}, [])


@pytest.mark.parametrize("score", [90, 500])
def test_mending_leaves_a_score_that_counted_only_until_a_rewind(open_cabinet, score):
    """The game counted for 100 points, as the old top ten has it, and was left at another score."""
    texts = texts_of(STORED / "release-1.2" / "renamed")
    text = next(text for text in texts.values() if '"score":100' in text)
    text = text.replace('"score":100', f'"score":{score}').replace('"game"', '"mine"')
    old = {name: text for name, text in texts.items() if name.startswith("cabinet.json")}
    disk = MemoryStorage(old | {"games/mine.replay": text})
    assert top_ten(open_cabinet(storage=disk)) == [("AAA", 100)]


def test_mending_gives_a_game_that_had_left_the_old_top_ten_its_own_score(open_cabinet, home):
    """Release 1.1 entered these renamed games twice, which pushed out the game of 40."""
    shutil.copytree(STORED / "release-1.2" / "renamed-twice-entered", home)
    signed = [("KIM", 150), ("BOB", 150), ("BOB", 100), ("BOB", 100), ("KIM", 70)]
    assert top_ten(open_cabinet()) == [*signed, ("", 40)]
