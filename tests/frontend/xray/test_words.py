"""The X-ray's sentences. tests/test_explain.py holds each next move to what the ghost then did."""

import re
from itertools import islice, pairwise

import pytest

from cabinet import Game, Reason, Rules, Switch, explain
from cabinet.frontend.ui.panel import Table, Text
from cabinet.frontend.xray import VIEWS
from cabinet.frontend.xray.words import xray_words
from cabinet.pilot import best_game
from cabinet.render import palette
from tests.recordings import frames_of


def said(board, view="all", is_still=True):
    blocks = xray_words(board, view, is_still=is_still)
    return [block.words for block in blocks if isinstance(block, Text)]


@pytest.mark.parametrize(
    ("frame", "name", "sentences"),
    [
        (682, "pinky", "Pinky turns back. It will go right, for a new wave."),
        (2553, "blinky", "Blinky turns back. It will go up, for the energizer."),
        (2775, "inky", "Inky goes home. It will go down, into the house."),
        (2775, "blinky", "Blinky was blue. It will go left, at random."),
    ],
)
def test_it_names_what_overrides_or_outlasts_a_decision(frame, name, sentences):
    board = Game.from_replay(best_game(), frame + 1).board
    assert sentences in said(board, name)
    assert sentences in said(board)


def test_one_ghosts_working_has_the_sums_and_marks_the_least():
    game = Game.stage(blinky=((7, 8), "left"), mode="scatter")
    game.hold(Switch.NONE, until=lambda board: board.ghost("blinky").ahead == (6, 8))
    (table,) = (b for b in xray_words(game.board, "blinky", is_still=True) if isinstance(b, Table))
    assert table.rows == (
        ("Up", "19² + 8² = 425"),
        ("Left", "20² + 9² = 481"),
        ("Down", "19² + 10² = 461"),
    )
    assert table.highlighted == (0,)
    assert "The arrow points to a target beyond the maze." in said(game.board, "blinky")


def test_the_timers_are_in_frames_on_a_still_board_and_in_seconds_on_a_running_one():
    board = Game.stage(wave=3, wave_left=99).board
    assert said(board, None) == ["Wave 3: ghosts scatter for another 99 frames."]
    assert said(board, None, False) == ["Wave 3: ghosts scatter for another 2 s."]
    assert said(Game.stage(wave=8).board, None) == ["Wave 8: ghosts chase from now on."]
    assert said(Game.stage(fright=40).board, None) == ["The energizer lasts another 40 frames."]


def test_a_waiting_ghost_has_its_counters_and_blinky_its_next_speed():
    board = Game.start().hold(Switch.NONE, 100)
    assert said(board, "inky")[1:] == [
        "Inky waits, and has counted 7 of 30 dots.",
        f"The next ghost also leaves if no dot is eaten for {240 - board.house.idle.value} frames.",
    ]
    assert said(board, "blinky")[-1] == f"It speeds up in {244 - 20 - 7} dots."
    assert "After a death" in said(Game.stage(after_death=True).board, "clyde")[-1]


@pytest.mark.parametrize(
    ("character", "phrases"),
    [
        ("blinky", ["aims at Pac-Man"]),
        ("pinky:ahead=9:shy=3", ["aims 9 tiles ahead of Pac-Man", "the circle of 3 tiles"]),
        ("inky:ahead=-16:doubles=clyde", ["from Clyde to the spot 16 tiles behind Pac-Man"]),
        ("pinky", ["a bug moved its aim"]),
    ],
)
def test_one_ghosts_working_gives_its_character(character, phrases):
    rules, pinky = Rules(characters=(character,)), ((7, 8), "left")
    game = Game.stage(rules=rules, mode="chase", pacman=((21, 20), "up"), pinky=pinky)
    board = game.hold(Switch.NONE, until=lambda board: board.ghost("pinky").target)
    assert [each for each in phrases if each not in " ".join(said(board, "pinky"))] == []


@pytest.mark.slow
def test_on_a_running_board_the_words_are_true_and_last_long_enough_to_read():
    frames, reasons = [], set()
    for board in islice(frames_of(7), 300, 6000):
        if aims := explain.aims(board):
            words = dict(zip(VIEWS, said(board, is_still=False), strict=True))
            frames.append([re.sub(r"\d+", "", each) for each in words.values()])
        for name, aim in aims.items():
            reasons.add(reason := aim.decision.reason)
            if name != "blinky" or not board.elroy.stage:
                assert ("scatters" in words[name]) == (reason is Reason.SCATTER)
            assert ("goes home" in words[name]) == (reason is Reason.HOME)
            assert reason is not Reason.ELROY or "aims at Pac-Man" in words[name]
    assert reasons >= {Reason.SCATTER, Reason.CHASE, Reason.HOME}
    for sentences in zip(*frames, strict=True):
        assert sum(a != b for a, b in pairwise(sentences)) < len(frames) / 120


def test_no_words_are_red_or_name_a_tile_by_its_coordinates():
    for board in islice(frames_of(3), 300, 3000, 97):
        for view in VIEWS:
            for block in xray_words(board, view, is_still=True):
                if isinstance(block, Text):
                    assert block.shade != palette.RED and not re.search(r"\d,\d\d?\b", block.words)
