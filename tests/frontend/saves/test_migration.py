"""What earlier releases stored. `seen.json` is what release 1.1 itself showed of its home."""

import json
import shutil
from contextlib import suppress
from itertools import count

import pytest

from cabinet import Replay, Settings
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.mazes import generate
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import STORED, files, open_game, top_ten

RELEASE = STORED / "release-1.1"
SEEN = json.loads((RELEASE / "seen.json").read_text("utf-8"))
VERSION_1 = """{"version": 1, "choices": {"lives": 5, "bonus": null, "volume": 3, "picture": "crt"},
"scores": {"lives 5, bonus none, normal": 12340, "lives 3, bonus none, hard": 500}}"""


def texts_of(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def assert_as_the_release_showed(cabinet):
    library, preferences = cabinet.library, cabinet.preferences
    records = [
        [key, entry.score.points, entry.score.level, entry.game.date, entry.score.initials]
        for key, table in library.top_tens().items()
        for entry in table
    ]
    games = [game for game in library.games() if game.frames]
    listed = [[g.date, g.score, g.level, g.frame, g.kept, bool(g.retry_of)] for g in games]
    assert (sorted(records), sorted(listed)) == (SEEN["records"], SEEN["games"])
    assert all(top_ten_key(library.load(game).replay.settings) == game.settings for game in games)
    assert cabinet.unfinished().score == SEEN["continue"]
    assert {name: preferences.progress(name) for name in SEEN["progress"]} == SEEN["progress"]
    assert (preferences[options.VOLUME], preferences.initials) == (8, "MAZ")
    ((style, seed, _),) = SEEN["choices"]["dealt_mazes"]
    assert cabinet.current.settings == Settings(lives=1, maze=generate(seed, style))
    assert cabinet.saves.dealt_mazes.find(cabinet.current.settings.maze).seed == seed
    assert (cabinet.update(5).title, cabinet.reports) == ("", [])


def test_a_home_of_release_1_1_comes_through_whole(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    for _ in range(2):
        assert_as_the_release_showed(open_cabinet())
    before, after = texts_of(RELEASE / "home"), texts_of(home)
    assert after["cabinet.json.migrated-1"] == before["cabinet.json"]
    assert after["games/my own.replay"] == before["games/my own.replay"]
    assert open_cabinet().tap("enter").wait_for_seek().session.counts_for_high_score


@pytest.mark.parametrize("into", ["a new home", "the same home"])
def test_an_export_of_release_1_1_comes_through_whole(open_cabinet, home, into):
    if into == "the same home":
        shutil.copytree(RELEASE / "home", home)
    cabinet = open_cabinet()
    for text in [(RELEASE / "export.json").read_text("utf-8")] * 2:
        cabinet.app.import_export(text, "export.json")
    cabinet.app.import_export(cabinet.saves.export(), "export.json")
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


def test_a_cabinet_that_is_overtaken_in_the_upgrade_has_the_old_settings(open_cabinet, monkeypatch):
    disk = MemoryStorage(texts_of(STORED / "version-1"))
    read = disk.read

    def read_and_wait(name, limit):
        text = read(name, limit)
        monkeypatch.undo()
        open_cabinet(storage=disk)
        return text

    monkeypatch.setattr(disk, "read", read_and_wait)
    assert open_cabinet(storage=disk).current.settings.lives == 5


def test_an_old_score_that_cannot_be_used_is_reported(open_cabinet):
    text = (RELEASE / "home" / "cabinet.json").read_text("utf-8").replace("DEL", "D\\tL")
    cabinet = open_cabinet(storage=MemoryStorage({"cabinet.json": text}))
    assert ["has a bad value" in line for line in cabinet.reports] == [True]


def test_an_old_score_that_is_deleted_stays_deleted(open_cabinet, home):
    shutil.copytree(RELEASE / "home", home)
    cabinet = open_cabinet()
    (game,) = (game for game in cabinet.library.games() if not game.frames)
    assert open_game(cabinet, game).answer("DELETE").shows("DEL 150")
    cabinet.answer("DELETE IT")
    assert ("DEL", 150) not in top_ten(open_cabinet())


def test_rebound_controls_come_through(open_cabinet, home):
    shutil.copytree(STORED / "version-2", home)
    open_cabinet()
    assert open_cabinet().ui.controls.bindings.action("I") is Action.UP


def test_a_home_of_release_1_0_comes_through_whole(open_cabinet, home):
    shutil.copytree(STORED / "version-1", home)
    first, cabinet = open_cabinet(), open_cabinet()
    assert cabinet.current.settings == Settings(lives=5, bonus=None, maze=generate(7, "tunnels"))
    assert (cabinet.preferences[options.VOLUME], top_ten(cabinet)) == (3, [("", 40), ("", 40)])
    cabinet.tap("enter").wait_for_seek()
    assert cabinet.session.timeline.replay == Replay.load(STORED / "version-1" / "last-game.replay")
    assert (cabinet.session.counts_for_high_score, first.reports) == (True, [])


def test_an_export_of_one_unfinished_game_opens_whole(cabinet):
    cabinet.app.import_export((STORED / "export-1.json").read_text("utf-8"), "export.json")
    assert (cabinet.unfinished().score, top_ten(cabinet)) == (70, [("", 70)])


def test_the_formats_of_release_1_2_open_whole(open_cabinet, home, tmp_path):
    shutil.copytree(STORED / "release-1.2" / "home", home)
    imported = open_cabinet(storage=MemoryStorage())
    imported.app.import_export((STORED / "release-1.2" / "export.json").read_text("utf-8"), "it")
    for cabinet in (open_cabinet(), imported):
        assert (top_ten(cabinet), cabinet.preferences[options.VOLUME]) == ([("PAC", 70)], 8)
        (original,) = cabinet.library.originals()
        assert cabinet.library.retries_of(original) == [cabinet.unfinished()]
        assert (cabinet.tap("enter").wait_for_seek().board.frame, cabinet.reports) == (834, [])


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
