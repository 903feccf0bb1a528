"""The lesson screen, as a pupil meets it."""

from itertools import groupby

import pytest

from cabinet import Game, Settings
from cabinet.frontend.input.actions import Action
from cabinet.frontend.lessons.screen import LessonScreen
from cabinet.frontend.lessons.script import lessons
from tests.rig import REACTION

TITLES = [lesson.title for lesson in lessons()]


def open_lesson(cabinet, title):
    return cabinet.choose("Learn", title).top


def follow(cabinet, lesson, push, early):
    """Push each way of the step once, `early` frames before its turn, as on a stick."""
    step, frame = lesson.step, lesson.step.board.frame
    last = None
    for switches, run in groupby(step.inputs):
        way = switches.name.lower()
        is_back = {last, way} in ({"left", "right"}, {"up", "down"})
        cabinet.until(lambda _: lesson.board.frame >= frame - (0 if is_back else early))  # noqa: B023
        if last is None or not cabinet.shows("Well done!"):
            push(way)
        frame, last = frame + len(list(run)), way
    cabinet.until(lambda _: cabinet.shows("Well done!") or lesson.board.dying)


def hold(cabinet):
    def push(way):
        cabinet.release("left", "right", "up", "down")
        cabinet.press(way)
        cabinet.update()

    return push


@pytest.mark.slow
@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize("title", TITLES)
def test_every_lesson_is_played_to_its_end_in_about_a_minute_while_the_game_waits(
    cabinet, title, by_touch
):
    before = cabinet.play().tap("esc").board.copy()
    lesson, began, seen = open_lesson(cabinet, title), cabinet.now, []
    for number, step in enumerate(lesson.steps, 1):
        while lesson.step is not step:
            cabinet.update(seconds=0.09)
        assert cabinet.shows(f"{number} of {len(lesson.steps)}") and cabinet.shows(step.words)
        seen.append(cabinet.draw().shown)
        if step.goal:
            assert cabinet.update(3 * REACTION).shows("Your turn.") and lesson.board == step.board
            follow(cabinet, lesson, cabinet.swipe if by_touch else hold(cabinet), 2 + 4 * by_touch)
            assert cabinet.shows("Well done!"), step.words
            cabinet.release("left", "right", "up", "down")
    assert 20 < cabinet.now - began < 90
    assert (cabinet.update(60, seconds=0.09).top, cabinet.board) == (lesson, before)
    assert None not in seen


def test_learn_has_the_lessons_before_the_coach_and_ticks_those_that_are_done(cabinet):
    assert cabinet.choose("Learn").labels == [*TITLES, "Pattern coach", "The best game", "Back"]
    cabinet.answer("Level 256").tap(*["enter"] * 10)
    assert cabinet.title == "Learn" and cabinet.labels[11] == "Level 256 ✓"
    assert cabinet.answer("Blinky").tap("esc").labels[1] == "Blinky"


def test_a_pupil_who_is_caught_is_told_so_and_a_late_push_does_not_start_the_next_try(cabinet):
    lesson = open_lesson(cabinet, "Cutting corners")
    cabinet.tap("enter", "enter", "left").until(lambda _: lesson.board.dying)
    assert cabinet.update(REACTION).tap("up").shows("Caught!")
    assert cabinet.update(120).shows("Your turn. Steer to start.")
    assert (lesson.index, lesson.board) == (2, lesson.step.board)


def test_show_me_plays_the_way_and_then_it_is_the_pupils_turn(cabinet):
    lesson = open_lesson(cabinet, "Blinky")
    cabinet.touch("Next", "Show me").until(lambda _: lesson.board == lesson.step.final_board)
    assert cabinet.update(120).shows("Your turn. Swipe to start.") and lesson.index == 1


def test_steering_during_a_demonstration_skips_nothing(cabinet):
    lesson = open_lesson(cabinet, "Blinky")
    cabinet.tap("right").swipe("right")
    assert lesson.index == 0
    cabinet.tap("enter").send(Action.TAP)
    assert lesson.index == 1


def test_a_try_stops_when_the_focus_is_lost_and_goes_on_with_a_push(cabinet):
    lesson = open_lesson(cabinet, "Blinky")
    cabinet.tap("enter", "up").update(10).app.pause()
    frame = lesson.board.frame
    assert cabinet.update(100).top.board.frame == frame
    assert cabinet.tap("up").top.board.frame == frame + 1


def test_the_slowed_fruit_counter_ends_on_the_real_boards_screen(cabinet):
    lesson = open_lesson(cabinet, "Level 256")
    real = Game.start(Settings(level=256)).board.picture(steady=True)
    maze = set(range(2 * 28, 34 * 28)) - set(range(20 * 28 + 11, 20 * 28 + 17))
    differing = []
    cabinet.tap("f")
    while lesson.step.icons is not None:
        drawn = cabinet.update(80, seconds=0.1 - 1e-6).draw().shown
        differing.append(sum(drawn[i][at] != real[i][at] for at in maze for i in (0, 1)))
        assert cabinet.shows("Drawn: 30. Counter: 226.") == (lesson.index == 4)
        cabinet.tap("right")
    assert differing[3] > differing[4] > differing[5] > differing[6] == 0


def test_a_lesson_shows_its_controls_and_what_its_shading_means(cabinet):
    lesson = open_lesson(cabinet, "Pinky's bug")
    assert cabinet.tap("right", "enter").labels == ["Next", "Back", "Pause", "Leave"]
    assert cabinet.shows("Green: ghosts cannot turn up. Teal: they slow down.")
    assert [cabinet.touch(label) and lesson.index for label in ("Back", "Next")] == [1, 2]


def test_a_step_back_shows_that_step_again_from_its_start(cabinet):
    lesson = open_lesson(cabinet, "Pinky's bug")
    first_time = cabinet.tap("right").update(100).top.board.copy()
    assert cabinet.tap("right", "left").update(100).top.board == first_time
    cabinet.tap("left", "left", "left")
    assert lesson.index == 0


def test_a_paused_lesson_is_still_and_silent_until_it_is_played(cabinet):
    lesson = open_lesson(cabinet, "Pinky's bug")
    assert cabinet.tap("right").update(50).app.sounding is lesson.board
    paused = cabinet.tap("f").top.board.copy()
    cabinet.update(600)
    assert (lesson.index, lesson.board, cabinet.app.sounding) == (1, paused, None)
    assert cabinet.shows("Paused.") and "Play" in cabinet.labels
    assert cabinet.tap("f").update(400).shows("3 of 9")


def test_while_paused_a_step_that_is_asked_for_plays_and_then_waits(cabinet):
    lesson = open_lesson(cabinet, "Pinky's bug")
    cabinet.app.pause()
    cabinet.tap("right").update(600)
    assert (lesson.index, lesson.board) == (1, lesson.step.final_board)


def test_a_tap_goes_on_but_only_finish_or_leave_ends_a_lesson(cabinet):
    lesson = open_lesson(cabinet, "Level 256")
    assert cabinet.send(Action.TAP).top.index == 1
    cabinet.tap(*["right"] * 20).update(REACTION).send(Action.TAP)
    assert cabinet.top is lesson and cabinet.labels[0] == "Finish"
    assert cabinet.tap("enter").title == "Learn"
    assert isinstance(cabinet.answer("Inky").top, LessonScreen)
    assert cabinet.touch("Leave").title == "Learn"
