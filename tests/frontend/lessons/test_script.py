"""What each caption claims is checked against the board that is shown beside it."""

from dataclasses import replace

import pytest

from cabinet import Board, Direction, Rules, explain
from cabinet.art.font import glyphs
from cabinet.frontend.lessons.script import lessons
from cabinet.mazes import graph_of

LESSONS = {lesson.title: lesson for lesson in lessons()}


def steps(title):
    return LESSONS[title].staged_steps()


def boards(step):
    board = step.board.copy()
    for switches in step.inputs:
        board.step(switches)
        yield board


def gap(board, name="blinky"):
    """In tiles, along the corridors."""
    return graph_of(board).steps_to(board.pacman.address)[board.ghost(name).address]


def by_other_rules(step, **changes):
    """The step's last board, if the same is steered by other rules."""
    settings = step.board.settings
    board = Board(replace(settings, rules=replace(settings.rules, **changes)))
    for switches in (step.inputs[0],) * step.board.frame + step.inputs:
        board.step(switches)
    return board


def test_the_basics_come_in_order_before_the_two_bugs_and_each_is_played():
    assert list(LESSONS) == [
        *("Cutting corners", "Blinky", "Pinky", "Inky", "Clyde", "Waves", "The tunnel"),
        *("No-turn zones", "Energizers", "A place to park", "Pinky's bug", "Level 256"),
    ]
    for lesson in lessons()[:10]:
        assert lesson.theme and any("goal" in step for step in lesson.steps)


def test_each_caption_is_short_has_only_the_fonts_letters_and_names_its_actors():
    for words in (step["words"] for lesson in lessons() for step in lesson.steps):
        assert len(words) <= 100
        assert set(words) <= set(glyphs())
        assert not {"he", "him", "his", "hold"} & set(words.lower().split())


def test_pacman_is_caught_only_in_the_steps_that_show_a_danger():
    caught = {
        (title, number): step.final_board.caught_by.name
        for title in LESSONS
        for number, step in enumerate(steps(title), 1)
        if step.final_board.dying
    }
    assert caught == {
        ("Blinky", 3): "blinky",
        ("Pinky", 1): "pinky",
        ("Pinky", 4): "pinky",
        ("Inky", 3): "inky",
        ("Clyde", 3): "clyde",
        ("Waves", 3): "blinky",
        ("The tunnel", 3): "pinky",
        ("No-turn zones", 5): "blinky",
        ("Energizers", 3): "blinky",
        ("A place to park", 3): "inky",
    }


def test_a_ghost_gains_on_the_straight_and_loses_in_corners_the_tunnel_and_a_zone():
    straight = steps("Cutting corners")[0]
    assert gap(straight.final_board) < gap(straight.board)
    for step in steps("Cutting corners")[1], steps("The tunnel")[0], steps("No-turn zones")[0]:
        assert gap(step.final_board) >= 2 * gap(step.board)


def test_pinky_and_clyde_turn_away_only_because_they_do_not_hunt_as_blinky_does():
    for step in steps("Pinky")[1], steps("Pinky")[2], steps("Pinky")[4], steps("Clyde")[1]:
        assert by_other_rules(step, characters=("blinky",) * 4).dying


def test_the_trap_opens_only_because_the_wave_ends():
    step = steps("Waves")[-1]
    settings = step.board.settings
    board = Board(replace(settings, staging=replace(settings.staging, wave_left=None)))
    for switches in (step.inputs[0],) * step.board.frame + step.inputs:
        board.step(switches)
    assert board.dying and len(step.inputs) == 3 * 60


def test_blinky_is_elroy_late_in_the_level_and_the_ghosts_flash_when_they_are_said_to():
    assert [step.final_board.elroy.stage for step in steps("Blinky")] == [0, 0, 2, 2]
    for step in steps("Energizers")[2:]:
        assert "WHITE" in {board.ghost("blinky").look.name for board in boards(step)}


def test_a_parked_pacman_is_still_alive_after_a_minute():
    board = steps("A place to park")[-1].final_board.copy()
    assert board.frame >= 10 * 60
    for _ in range(3600):
        board.step()
    assert (board.steerable, board.lives, board.pacman.tile) == (True, 3, (15, 23))


def test_pinkys_box_ends_each_step_where_its_caption_says():
    offsets = []
    for step in steps("Pinky's bug")[:5]:
        board = step.final_board
        (col, row), (to_col, to_row) = board.pacman.tile, explain.aims(board)["pinky"].target
        offsets.append((to_col - col, to_row - row))
    assert offsets == [(4, 0), (4, 0), (-4, 0), (0, 4), (-4, -4)]


def test_pinky_turns_away_in_the_last_step_only_because_of_the_bug():
    step = steps("Pinky's bug")[-1]
    assert step.final_board.ghost("pinky").heading is Direction.LEFT
    assert step.board.settings.rules == Rules()
    assert by_other_rules(step, up_bug=False).caught_by.name == "pinky"


@pytest.mark.parametrize(("index", "words"), [(0, "must eat {} dots"), (-1, "only {} dots")])
def test_level_256s_lesson_gives_the_numbers_of_dots(index, words):
    every = steps("Level 256")
    assert words.format(len(every[index].board.dots)) in every[-2].words + every[-1].words
