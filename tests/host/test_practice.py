"""The practice room, replays and lessons, through the real host."""

import pytest

from cabinet import Direction, Game, Phase, Replay, Switch
from cabinet.host import hud, lessons, room
from cabinet.host.actions import Action
from cabinet.render import palette
from tests import pixels
from tests.recordings import fingerprint, recording


def test_held_rewind_goes_back_to_the_start_of_the_game_and_play_goes_on(cabinet):
    cabinet.update(200)
    cabinet.play().update(300)
    cabinet.press("r")
    frames = []
    for _ in range(300):
        cabinet.update()
        frames.append(cabinet.board.frame)
    assert frames == sorted(frames, reverse=True)
    assert 200 < frames[-1] < 215
    assert (cabinet.board.in_game, cabinet.board.score) == (True, 0)
    cabinet.release("r")
    cabinet.update(10)
    assert len(cabinet.room.timeline.replay) == cabinet.board.frame == frames[-1] + 10


def test_frozen_the_game_steps_one_frame_either_way(cabinet):
    cabinet.play().update(20)
    cabinet.tap("f")
    there = fingerprint(cabinet.board)
    frame = cabinet.board.frame
    cabinet.update(30)
    cabinet.tap("comma", "comma", "pad leftshoulder")
    cabinet.update()
    assert cabinet.board.frame == frame - 3
    cabinet.tap("period", "period", "pad rightshoulder")
    assert fingerprint(cabinet.board) == there
    cabinet.tap("right", "period")
    assert (cabinet.board.frame, cabinet.room.last_switches) == (frame + 1, Switch.RIGHT)


@pytest.mark.parametrize(
    ("keys", "frames"), [(["minus"], 20), (["minus"] * 3, 10), (["equals"] * 2, 160)]
)
def test_half_quarter_and_four_times_speed(cabinet, keys, frames):
    cabinet.play().tap(*keys)
    before = cabinet.board.frame
    cabinet.update(40)
    assert cabinet.board.frame - before == frames


def test_a_mark_can_be_retried_even_after_rewinding_past_it_and_playing_on(cabinet):
    cabinet.play().update(60)
    cabinet.tap("f", "k")
    marked = fingerprint(cabinet.board)
    cabinet.choose("PRACTICE", "BACK THREE SECONDS")
    cabinet.tap("right", "f")
    for _ in range(2):
        cabinet.update(400)
        cabinet.tap("f", "l")
        assert fingerprint(cabinet.board) == marked
        assert fingerprint(Game.from_replay(cabinet.room.timeline.recording()).board) == marked
        cabinet.tap("f")


def test_retry_with_no_mark_says_so(cabinet):
    cabinet.play().tap("l")
    assert (cabinet.app.notices.showing, cabinet.room.fair) == ("MARK A MOMENT FIRST", True)


def test_the_level_can_be_skipped_even_during_ready(cabinet):
    cabinet.tap("return")
    cabinet.update(60)
    cabinet.choose("PRACTICE", "SKIP THE LEVEL")
    cabinet.until(lambda board: board.level == 2, limit=400)


def test_the_strip_shows_only_in_practice_and_its_keys_can_be_clicked(cabinet):
    cabinet.play().update(20)
    cabinet.draw()
    assert not pixels.shades(0, 16, 224, 8)
    cabinet.tap("f")
    cabinet.draw()
    assert {palette.NAVY, palette.WHITE, palette.YELLOW} <= pixels.shades(0, 16, 224, 8)
    frame = cabinet.board.frame
    cabinet.click(next(x for x in range(224) if hud.strip_action(x, 3) is Action.STEP_BACK), 3)
    assert cabinet.board.frame == frame - 1
    cabinet.click(100, 150)
    assert not cabinet.room.frozen


def test_rewinding_while_recording_drops_the_old_tail(open_cabinet, tmp_path):
    path = tmp_path / "game.replay"
    cabinet = open_cabinet(record=path).play()
    cabinet.update(200)
    cabinet.press("r")
    cabinet.update(90)
    for play_on in (0, 30):
        cabinet.update(play_on)
        cabinet.app.save()
        assert fingerprint(Game.from_replay(Replay.load(path)).board) == fingerprint(cabinet.board)
        cabinet.release("r")
        cabinet.press("right")
    assert cabinet.board.pacman.heading is Direction.RIGHT


@pytest.mark.parametrize("fair", [True, False])
def test_the_last_game_resumes_after_a_restart_just_as_it_was_left(open_cabinet, fair):
    before = open_cabinet().play()
    before.tap("up" if fair else "r")
    before.update(200)
    before.tap("escape")
    after = open_cabinet()
    after.update(200)
    after.choose("WATCH AND LEARN", "RESUME THE LAST GAME")
    after.finish_winding()
    assert fingerprint(after.board) == fingerprint(before.board)
    after.tap("return")
    after.update(9)
    assert (after.board.frame, after.room.fair) == (before.board.frame + 10, fair)


def test_the_last_game_is_watched_from_its_start_and_watching_leaves_it_alone(open_cabinet, home):
    played = open_cabinet(lives=1)
    played.update(500)
    played.play().until(lambda board: not board.in_game)
    played.update(500)
    saved = (home / "last-game.replay").read_text()
    cabinet = open_cabinet()
    cabinet.choose("WATCH AND LEARN", "WATCH THE LAST GAME")
    cabinet.finish_winding()
    assert (cabinet.board.phase, cabinet.board.frame // 20) == (Phase.GET_READY, 25)
    cabinet.until(lambda _: cabinet.room.frozen)
    assert cabinet.board.score == played.board.score
    assert (home / "last-game.replay").read_text() == saved


def test_with_no_last_game_or_a_damaged_one_the_menu_says_so(cabinet, home):
    cabinet.choose("WATCH AND LEARN", "RESUME THE LAST GAME")
    assert "NO LAST GAME" in cabinet.app.notices.showing
    home.mkdir(exist_ok=True)
    (home / "last-game.replay").write_text("cabinet-replay 1\n5 sideways\n")
    cabinet.tap("return")
    assert "line 2" in cabinet.reports[0]
    assert (home / "last-game.replay.damaged-1").exists()


@pytest.mark.parametrize("name", ["t", "down"])
def test_a_key_takes_over_a_replay_from_the_current_frame(cabinet, name):
    cabinet.app.watch(recording(3), 700)
    cabinet.finish_winding()
    assert (cabinet.board.frame, cabinet.room.frozen) == (701, True)
    cabinet.tap("f")
    cabinet.update(9)
    cabinet.tap(name)
    replay = cabinet.room.timeline.replay
    assert (cabinet.room.watching, len(replay)) == (False, 712)
    assert list(replay.frames(0, 711)) == list(recording(3).frames(0, 711))


def test_skipping_in_a_replay_winds_on_to_its_next_level(cabinet):
    cabinet.app.watch(recording(7), 400)
    cabinet.finish_winding()
    cabinet.tap("n")
    cabinet.finish_winding()
    assert (cabinet.board.level, cabinet.room.watching) == (2, True)


def test_a_long_replay_opens_a_little_in_each_update_and_shows_progress(cabinet, monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(room, "perf_counter", lambda: next(ticks) * 0.005)
    cabinet.app.watch(recording(7), 30_000)
    bars = []
    for _ in range(3):
        cabinet.update(5)
        cabinet.draw()
        bars.append(pixels.area(36, 140, 152, 1).count(palette.YELLOW))
    assert 0 < bars[0] < bars[1] < bars[2] < 152
    cabinet.tap("escape")
    assert (cabinet.room.winding, cabinet.room.frozen) == (None, True)


def test_a_key_hands_the_stick_to_the_autopilot_and_takes_it_back(cabinet):
    cabinet.app.pilot_name = "greedy"
    cabinet.tap("o")
    cabinet.until(lambda board: board.in_game and board.dots_eaten > 20, limit=900)
    for back in ("o", "left"):
        cabinet.tap(back)
        assert cabinet.room.pilot is None
        cabinet.choose("PRACTICE", "AUTOPILOT")
        cabinet.close_menu()
        assert cabinet.room.pilot is not None


def test_the_menu_plays_the_best_game(cabinet):
    cabinet.choose("WATCH AND LEARN", "WATCH THE BEST GAME")
    cabinet.until(lambda board: board.score > 100, limit=900)
    assert (cabinet.room.watching, cabinet.board.settings.lives) == (True, 5)


@pytest.mark.parametrize("label", ["LESSON: PINKY'S BUG", "LESSON: LEVEL 256"])
def test_a_lesson_takes_under_a_minute_and_leaves_the_game_waiting(cabinet, label):
    cabinet.play().choose("WATCH AND LEARN", label)
    frame, lesson = cabinet.board.frame, cabinet.app.lesson
    for _ in range(59):
        cabinet.draw()
        cabinet.update(60)
    assert (lesson.over, lesson.board.dying) == (True, False)
    assert (cabinet.app.menu.page.title, cabinet.board.frame) == ("WATCH AND LEARN", frame)
    assert all(len(line) <= 28 for beat in lesson.beats for line in beat.caption.split("|"))


def test_pinkys_lesson_shows_what_its_captions_say():
    lesson = lessons.pinkys_bug()
    offsets = []
    for _ in range(4):
        lesson.hurry()
        decision = lesson.board.ghost("pinky").decision
        offsets.append(tuple(map(int.__sub__, decision.target, decision.pacman_tile)))
    assert offsets == [(-4, 0), (4, 0), (-4, 0), (-4, -4)]


def test_the_slowed_fruit_counter_ends_on_the_real_boards_screen():
    lesson = lessons.level_256()
    maze = set(range(2 * 28, 34 * 28)) - set(range(20 * 28 + 11, 20 * 28 + 17))
    real = lesson.board.picture(steady=True)
    differing = []
    while lesson.beat.xray is None:
        lesson.hurry()
        drawn = lesson.drawn_over(lesson.before)
        differing.append(sum(drawn[i][at] != real[i][at] for at in maze for i in (0, 1)))
    assert differing[0] > differing[3] > differing[4] > differing[5] == 0
