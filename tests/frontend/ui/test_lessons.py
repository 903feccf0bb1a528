"""The lessons. Each caption's claim is checked against the board that is shown under it."""

from dataclasses import replace
from textwrap import wrap

import pytest

from cabinet import Board, Direction, Game, Rules, Settings, explain
from cabinet.frontend.input.actions import Action
from cabinet.frontend.ui.lessons import LESSONS, level_256, pinkys_bug
from cabinet.frontend.ui.screens.lesson import LessonScreen
from cabinet.render import atlas


def open_lesson(cabinet, make):
    lesson = LessonScreen(cabinet.ui, make())
    cabinet.ui.stack.push(lesson)
    return lesson


@pytest.mark.parametrize("make", LESSONS.values())
def test_each_caption_fits_has_only_the_fonts_letters_and_names_its_actors(make):
    for step in make():
        assert len(wrap(step.caption, 28, break_on_hyphens=False)) <= 3
        assert set(step.caption.upper()) <= {" ", *atlas.GLYPHS}
        assert not {"he", "him", "his"} & set(step.caption.lower().split())
        assert step.final_board().steerable


def test_pinkys_box_ends_each_step_where_its_caption_says():
    offsets = []
    for step in pinkys_bug()[:5]:
        board = step.final_board()
        (col, row), (to_col, to_row) = board.pacman.tile, explain.aims(board)["pinky"].target
        offsets.append((to_col - col, to_row - row))
    assert offsets == [(4, 0), (4, 0), (-4, 0), (0, 4), (-4, -4)]


def test_pinky_turns_away_in_the_last_step_only_because_of_the_bug():
    step = pinkys_bug()[-1]
    assert step.final_board().ghost("pinky").heading is Direction.LEFT
    mended = Board(replace(step.board.settings, rules=Rules(up_bug=False)))
    assert replace(step, board=mended).final_board().caught_by.name == "pinky"


def test_the_slowed_fruit_counter_ends_on_the_real_boards_screen(cabinet):
    lesson = open_lesson(cabinet, level_256)
    real = Game.start(Settings(level=256)).board.picture(steady=True)
    maze = set(range(2 * 28, 34 * 28)) - set(range(20 * 28 + 11, 20 * 28 + 17))
    differing = []
    cabinet.tap("f")
    while lesson.step.icons is not None:
        drawn = cabinet.update(80, seconds=0.1 - 1e-6).draw().shown
        differing.append(sum(drawn[i][at] != real[i][at] for at in maze for i in (0, 1)))
        cabinet.tap("right")
    assert differing[3] > differing[4] > differing[5] > differing[6] == 0


def test_level_256s_lesson_gives_the_numbers_of_dots():
    *_, whole, split = (step.caption for step in level_256())
    assert "244 dots: all that a whole maze has" in whole
    assert f"only {112 + 2 + 9} dots" in split


@pytest.mark.parametrize("make", LESSONS.values())
def test_left_alone_a_lesson_runs_to_its_last_step_while_the_game_waits(cabinet, make):
    before = cabinet.play().tap("esc").board.copy()
    lesson = open_lesson(cabinet, make)
    seen = []
    for _ in range(100):
        seen += [text for text in cabinet.update(10, seconds=0.09).texts() if " OF " in text]
    total = len(lesson.steps)
    assert list(dict.fromkeys(seen)) == [f"{n} OF {total}" for n in range(1, total + 1)]
    assert (cabinet.top, cabinet.board) == (lesson, before)


def test_a_lesson_shows_its_controls_and_gives_them_to_the_page(cabinet):
    open_lesson(cabinet, pinkys_bug)
    assert cabinet.tap("right", "enter").shows("3 OF 9 LEFT BACK F PAUSE ENTER NEXT ESC LEAVE")
    panel = cabinet.app.panel()
    assert (panel.title, panel.lines) == ("3 OF 9", (pinkys_bug()[2].caption,))
    places = [cabinet.touch(button.action).title for button in panel.buttons[:3]]
    assert places == ["2 OF 9", "2 OF 9", "3 OF 9"]


def test_a_lesson_says_what_its_shading_means(cabinet):
    open_lesson(cabinet, pinkys_bug)
    assert cabinet.shows("GREEN: GHOSTS CANNOT TURN UP HERE TEAL: GHOSTS SLOW DOWN HERE")


def test_a_step_back_shows_that_step_again_from_its_start(cabinet):
    lesson = open_lesson(cabinet, pinkys_bug)
    first_time = cabinet.tap("right").update(100).top.board.copy()
    assert cabinet.tap("right", "left").update(100).top.board == first_time
    cabinet.tap("left", "left", "left")
    assert lesson.index == 0


def test_a_paused_lesson_is_still_and_silent_until_it_is_played(cabinet):
    lesson = open_lesson(cabinet, pinkys_bug)
    assert cabinet.tap("right").update(50).app.sounding is lesson.board
    paused = cabinet.tap("f").top.board.copy()
    cabinet.update(600)
    assert (lesson.index, lesson.board, cabinet.app.sounding) == (1, paused, None)
    assert cabinet.shows("2 OF 9: PAUSED") and cabinet.shows("F PLAY")
    assert cabinet.tap("f").update(400).title == "3 OF 9"


def test_while_paused_a_step_that_is_asked_for_plays_and_then_waits(cabinet):
    lesson = open_lesson(cabinet, pinkys_bug)
    cabinet.app.pause()
    cabinet.tap("right").update(600)
    assert (lesson.index, lesson.board) == (1, lesson.step.final_board())


def test_a_click_goes_on_unless_it_is_on_a_button(cabinet):
    lesson = open_lesson(cabinet, pinkys_bug)
    cabinet.click(112, 144).click(112, 144).draw()
    assert lesson.index == 2
    cabinet.click(10, 268)
    assert lesson.index == 1


def test_only_finish_or_leave_ends_a_lesson(cabinet):
    lesson = open_lesson(cabinet, pinkys_bug)
    cabinet.tap(*["right"] * 20).click(112, 144)
    assert cabinet.top is lesson and cabinet.shows("ENTER FINISH")
    assert cabinet.tap("enter").top is not lesson
    lesson = open_lesson(cabinet, pinkys_bug)
    assert cabinet.touch(Action.MENU).top is not lesson


@pytest.mark.parametrize("label", LESSONS)
def test_a_lesson_opens_from_the_menu_and_goes_back_to_it(cabinet, label):
    before = cabinet.play().tap("esc").board.copy()
    assert cabinet.choose("WATCH AND LEARN", label).title.startswith("1 OF ")
    assert (cabinet.tap("esc").title, cabinet.board) == ("WATCH AND LEARN", before)
