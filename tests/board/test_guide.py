"""A guide to the game, a rule to a test.

Expected values are the arcade's rules. A test that takes a numbered recording finds its moment in
a game that the original program is known to play identically.
"""

from itertools import pairwise

import pytest

from cabinet import Direction, Game, Look, Phase, Place, Reason, Settings, Switch
from cabinet.board.machine import state_of
from tests.recordings import first, frames_of

DOT = 0x10


def decisions(number, name):
    """Each decision of a ghost in a recording, with the board in the frame that it was made."""
    last = None
    for board in frames_of(number):
        decision = board.ghost(name).decision
        if decision is not None and decision != last:
            yield board, decision
        last = decision


def chasing(number, name, heading):
    return next(
        (board, decision)
        for board, decision in decisions(number, name)
        if decision.reason is Reason.CHASE and board.pacman.heading is heading
    )


def test_blinky_aims_at_pacmans_tile():
    board, decision = chasing(6, "blinky", Direction.LEFT)
    assert decision.target == board.pacman.tile


def test_pinky_aims_four_tiles_ahead_of_pacman():
    for heading, (across, down) in {"RIGHT": (4, 0), "DOWN": (0, 4), "LEFT": (-4, 0)}.items():
        board, decision = chasing(6, "pinky", Direction[heading])
        col, row = board.pacman.tile
        assert decision.target == (col + across, row + down)


def test_pinky_aims_four_up_and_four_left_when_pacman_heads_up():
    board, decision = chasing(6, "pinky", Direction.UP)
    col, row = board.pacman.tile
    assert decision.target == (col - 4, row - 4)


def test_inky_doubles_the_line_from_blinky_to_two_tiles_ahead_of_pacman():
    board, decision = chasing(6, "inky", Direction.RIGHT)
    (col, row), (blinky_col, blinky_row) = board.pacman.tile, board.ghost("blinky").ahead
    assert decision.target == (2 * (col + 2) - blinky_col, 2 * row - blinky_row)


def test_inky_pivots_two_up_and_two_left_when_pacman_heads_up():
    board, decision = chasing(6, "inky", Direction.UP)
    (col, row), (blinky_col, blinky_row) = board.pacman.tile, board.ghost("blinky").ahead
    assert decision.aim == (col - 2, row - 2)
    assert decision.target == (2 * (col - 2) - blinky_col, 2 * (row - 2) - blinky_row)


@pytest.mark.slow
def test_clyde_chases_from_eight_tiles_away_and_makes_for_the_corner_any_nearer():
    aims = {}
    for board, decision in decisions(7, "clyde"):
        if decision.reason in (Reason.CHASE, Reason.SHY):
            (col, row), (his_col, his_row) = decision.tile, board.pacman.tile
            squared = (col - his_col) ** 2 + (row - his_row) ** 2
            assert decision.target == (board.pacman.tile if squared >= 64 else (0, 34))
            aims[squared] = decision.reason
    assert (aims[61], aims[64]) == (Reason.SHY, Reason.CHASE)


def test_each_ghost_scatters_to_a_corner_of_its_own():
    corners = {"blinky": (25, -1), "pinky": (2, -1), "inky": (27, 34), "clyde": (0, 34)}
    for name, corner in corners.items():
        assert {d.target for _, d in decisions(6, name) if d.reason is Reason.SCATTER} == {corner}


@pytest.mark.slow
def test_ties_go_to_up_then_left_then_down():
    ties = set()
    for _, decision in decisions(7, "blinky"):
        if decision.target is not None:
            least = min(decision.candidates.values())
            tied = {way.name for way, far in decision.candidates.items() if far == least}
            if len(tied) == 2:
                ties.add((decision.choice.name, *(tied - {decision.choice.name})))
    order = ["UP", "LEFT", "DOWN", "RIGHT"]
    assert {("UP", "LEFT"), ("LEFT", "DOWN"), ("DOWN", "RIGHT")} <= ties
    assert all(order.index(winner) < order.index(loser) for winner, loser in ties)


@pytest.mark.slow
def test_only_frightened_ghosts_turn_up_out_of_the_no_turn_zones():
    exits = {(12, 14), (15, 14), (12, 26), (15, 26)}
    passed, turned_up_blue = 0, set()
    for board in frames_of(7):
        for ghost in board.ghosts:
            if board.phase is Phase.PLAY and ghost.ahead in exits and not ghost.eyes:
                passed += 1
                if ghost.next_heading is Direction.UP and ghost.heading is not Direction.DOWN:
                    turned_up_blue.add(ghost.decision.reason is Reason.FRIGHTENED)
    assert passed > 1000
    assert turned_up_blue == {True}


def test_a_new_wave_turns_every_ghost_round():
    game = Game.start()
    game.hold(Switch.NONE, 419)
    before = {ghost.name: ghost.heading for ghost in game.board.ghosts[:2]}
    turned = set()
    for _ in range(12):
        game.step()
        for ghost in game.board.ghosts[:2]:
            if ghost.heading.value == before[ghost.name].value ^ 2:
                turned.add(ghost.name)
    assert turned == {"blinky", "pinky"}


def test_turning_early_cuts_the_corner_and_gains_on_turning_at_the_centre():
    early, late = Game.start(), Game.start()
    early.hold(Switch.UP, until=lambda board: board.pacman.heading is Direction.UP)
    assert (early.board.pacman.x, early.board.pacman.y) == (102, 211)  # A diagonal pixel.
    late.hold(Switch.LEFT, until=lambda board: board.pacman.x == 99)
    for game in (early, late):
        game.hold(Switch.UP, until=lambda board: board.pacman.y <= 192)
    assert early.board.pacman.x == late.board.pacman.x == 99
    assert early.board.frame < late.board.frame


def test_pacman_passes_through_a_ghost_when_they_swap_tiles_in_one_half_step():
    def meet(ghost_x):
        game = Game.start()
        life = state_of(game.board).life
        blinky = life.ghosts[0]
        blinky.x, blinky.y, blinky.ahead_col, blinky.ahead_row = ghost_x, 212, ghost_x + 4 >> 3, 26
        blinky.head(Direction.RIGHT.value)
        life.pacman.stall = 0
        life.pacman.rotor = blinky.rotor = life.difficulty.pacman
        return game.hold(Switch.LEFT, 12)

    # They move in step. From 96 Blinky crosses into tile 13 just as Pac-Man leaves it.
    through, caught = meet(96), meet(97)
    assert caught.dying
    assert not through.dying
    assert through.pacman.x < through.ghost("blinky").x


def test_blinky_becomes_elroy_with_twenty_dots_left_and_speeds_up_again_with_ten():
    stages = {}
    for board in frames_of(3):
        if board.level == 1 and board.phase is Phase.PLAY:
            stages.setdefault(state_of(board).life.elroy, board.dots_eaten)
    assert stages == {0: 0, 1: 244 - 20, 2: 244 - 10}


def test_elroy_chases_through_scatter_waves():
    board, decision = next(
        pair for pair in decisions(7, "blinky") if pair[1].reason is Reason.ELROY
    )
    assert decision.target == board.pacman.tile


def test_after_a_death_elroy_waits_for_clyde_to_leave_the_house():
    elroy_by_clyde = {"never out": set(), "out": set()}
    for board in frames_of(8):
        life = state_of(board).life
        if board.phase is Phase.GET_READY:
            clyde = "never out"
        elif board.phase is Phase.PLAY and board.dots_eaten >= life.difficulty.elroy_at[0]:
            if board.ghost("clyde").place is not Place.WAITING:
                clyde = "out"
            elroy_by_clyde[clyde].add(life.elroy > 0)
        elif board.in_game and board.ghost("clyde").place is not Place.WAITING:
            clyde = "out"
    assert elroy_by_clyde["never out"] == {False}
    assert True in elroy_by_clyde["out"]


def test_ghosts_are_worth_200_400_800_and_1600():
    gains = [
        after - before
        for (before, _), (after, blue) in pairwise((b.score, b.energized) for b in frames_of(7))
        if blue and after - before >= 200
    ]
    assert any(gains[at : at + 4] == [200, 400, 800, 1600] for at in range(len(gains)))


def test_on_level_19_an_energizer_turns_no_ghost_blue():
    looks = {g.look for b in frames_of(12) if b.level == 19 for g in b.ghosts}
    assert looks == {Look.NORMAL}


def hidden_dots(board):
    right_half = [(col, row) for col in range(14, 28) for row in range(2, 34)]
    return [tile for tile in right_half if board.cell(*tile).tile == DOT]


def test_level_256_hides_nine_dots_in_its_garbage():
    assert len(hidden_dots(Game.start(Settings(level=256)).board)) == 9


def test_the_hidden_dots_come_back_after_each_death():
    board = first(13, lambda b: b.level == 256 and b.dying and len(hidden_dots(b)) < 9)
    eaten = board.dots_eaten
    while board.dying:
        board.step()
    assert (len(hidden_dots(board)), board.dots_eaten) == (9, eaten)


def test_level_256_has_too_few_dots_to_be_cleared():
    board = Game.start(Settings(level=256)).board
    tiles = [board.cell(col, row).tile for col in range(28) for row in range(2, 34)]
    assert tiles.count(DOT) + tiles.count(0x14) == 114 + 9


def test_the_score_rolls_over_at_a_million_and_the_high_score_stays_behind():
    game = Game.start()
    state_of(game.board).player.points = 999_980
    board = game.hold(Switch.LEFT, until=lambda board: board.dots_eaten == 3)
    assert (board.score, board.high_score) == (10, 999_990)


def test_the_extra_life_comes_once_at_the_bonus_score():
    gained = [
        score
        for (before, _), (after, score) in pairwise((b.lives, b.score) for b in frames_of(7))
        if after == before + 1 and score
    ]
    assert len(gained) == 1
    assert 10_000 <= gained[0] < 11_600
