"""The file of `--record`."""

from concurrent.futures import ThreadPoolExecutor

from cabinet import Game, Replay


def test_a_recording_holds_game_after_game(open_cabinet, tmp_path):
    cabinet = open_cabinet(record=tmp_path / "game.replay", lives=1, level=2).update(100)
    cabinet.play().lose().play().update(100).app.save()
    assert Game.from_replay(Replay.load(tmp_path / "game.replay")).board == cabinet.board
    assert (len(cabinet.library.games()), cabinet.reports) == (2, [])


def test_a_recording_keeps_the_old_file_and_the_games_of_each_power_on(open_cabinet, tmp_path):
    (path := tmp_path / "game.replay").write_text("precious")
    cabinet = open_cabinet(record=path).play()
    first = cabinet.tap("p").timeline.replay
    cabinet.play().update(100)
    assert (tmp_path / "game.old-1.replay").read_text() == "precious"
    assert Replay.load(tmp_path / "game.old-2.replay") == first
    assert ["the old file is kept as" in line for line in cabinet.reports] == [True, True]


def test_a_recording_that_cannot_be_saved_is_reported_once(open_cabinet, tmp_path):
    cabinet = open_cabinet(record=tmp_path / "gone" / "game.replay").update(200)
    assert len(cabinet.reports) == 1
    (tmp_path / "gone").mkdir()
    cabinet.app.save()
    assert len(Replay.load(tmp_path / "gone" / "game.replay")) == 200


def test_a_write_that_fails_in_the_background_is_reported_once(open_cabinet, tmp_path):
    (folder := tmp_path / "gone").mkdir()
    with ThreadPoolExecutor(1) as writer:
        cabinet = open_cabinet(record=folder / "game.replay", writer=writer).update(30)
        folder.rename(tmp_path / "moved")
        for _ in range(5):
            cabinet.update(54)
            writer.submit(int).result()
    assert ["the recording is not up to date" in line for line in cabinet.reports] == [True]


def test_rewinding_drops_the_old_tail_from_the_recording(open_cabinet, tmp_path):
    cabinet = open_cabinet(record=tmp_path / "game.replay").choose("Practice", "Practise level 1")
    cabinet.tap("left").update(450).press("r")
    cabinet.update(90)
    for play_on in (0, 30):
        cabinet.update(play_on).app.save()
        assert Game.from_replay(Replay.load(tmp_path / "game.replay")).board == cabinet.board
        cabinet.release("r")
        cabinet.press("right")
