"""The live pilots. What they achieve here is a recording of our own output, with room to spare."""

import ast
import gc
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import cabinet.board
from cabinet import Board, Game, Phase, Settings, Switch
from cabinet.board import Rules
from cabinet.pilot import BUDGET, PILOTS, WEB_BUDGET, MazeGraph, make_pilot
from tests.pilot.mazes import changed, dots_only_on
from tests.recordings import STICKS, first, rough_input

SMALL = 12


def fly(game, pilot, frames, until=lambda board: False):
    for _ in range(frames):
        game.step(pilot(game.board))
        if until(game.board):
            break
    return game.board


def level_ends(board):
    return board.phase is Phase.CLEARED or board.dying


@pytest.mark.slow
@pytest.mark.parametrize("budget", [BUDGET, WEB_BUDGET])
def test_search_clears_the_first_level_within_its_budget_and_eats_ghosts(budget):
    game, pilot = Game.start(), make_pilot("search", budget=budget)
    began = game.board.frame
    board = fly(game, pilot, 6000, level_ends)
    assert board.phase is Phase.CLEARED
    assert board.score > 4000
    assert 0 < pilot.simulated <= budget * (board.frame - began)


@pytest.mark.slow
def test_no_call_of_search_does_much_work_or_leaves_much_for_the_garbage_collector():
    game, pilot = Game.start(Settings(level=256)), make_pilot("search")
    gc.collect()
    objects, most = len(gc.get_objects()), 0
    for _ in range(800):
        before = pilot.simulated
        game.step(pilot(game.board))
        most = max(most, pilot.simulated - before)
    assert most <= 3 * BUDGET
    assert len(gc.get_objects()) - objects < 15_000


def test_the_pilots_and_the_solver_read_the_board_only_through_its_public_face():
    for path in (Path(cabinet.__file__).parent / "pilot").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("cabinet.board"):
                if node.module != "cabinet.board.config.maze":
                    assert node.module == "cabinet.board", path
                    assert {alias.name for alias in node.names} <= set(cabinet.board.__all__)


@pytest.mark.slow
def test_search_clears_a_level_with_the_speed_up_chip():
    game = Game.start(Settings(rules=Rules(speed_up=True)))
    assert fly(game, make_pilot("search", budget=SMALL), 4000, level_ends).phase is Phase.CLEARED


def test_search_keeps_its_plan_when_a_coin_goes_in():
    games = [Game.start(), Game.start()]
    for game, coin in zip(games, (Switch.NONE, Switch.COIN), strict=True):
        pilot = make_pilot("search", budget=SMALL)
        for frame in range(300):
            game.step(pilot(game.board) | (coin if 100 < frame < 110 else Switch.NONE))
    assert [game.board.credits for game in games] == [0, 1]
    assert games[0].board.pacman == games[1].board.pacman


def test_greedy_outscores_random():
    def total(name):
        games = [fly(Game.start(), make_pilot(name, seed), 3000, level_ends) for seed in range(4)]
        return sum(board.score for board in games)

    assert total("greedy") > 2 * total("random")


@pytest.mark.slow
@pytest.mark.parametrize("name", PILOTS)
def test_a_seed_repeats_its_game_and_other_seeds_play_others(name):
    def played(seed):
        game = Game.start()
        fly(game, make_pilot(name, seed, SMALL), 500)
        return str(game.replay)

    assert played(1) == played(1)
    assert len({played(seed) for seed in range(4)}) > 2


@pytest.mark.parametrize("name", PILOTS)
def test_a_pilot_leaves_the_board_as_it_was_and_moves_only_the_stick(name):
    board, pilot = Game.start().board, make_pilot(name, budget=SMALL)
    for _ in range(200):
        before = board.key()
        switches = pilot(board)
        assert board.key() == before
        assert isinstance(switches, Switch) and switches in (*STICKS, Switch.NONE)
        board.step(switches)


@pytest.mark.parametrize("name", PILOTS)
def test_a_pilot_keeps_its_hands_off_in_attract_mode(name):
    board, pilot = Board(), make_pilot(name)
    while board.dots_eaten < 5 or board.phase is not Phase.PLAY:
        assert pilot(board) is Switch.NONE
        board.step()
    assert pilot.plan == ()


@pytest.mark.parametrize("name", PILOTS)
@pytest.mark.parametrize("level", [1, 256])
def test_a_pilot_can_share_the_stick_with_a_rough_hand_through_two_players_games(name, level):
    game = Game.start(Settings(level=level, lives=2), players=2)
    pilot, players = make_pilot(name, budget=4), set()
    for frame, rough in enumerate(rough_input(level, 2500)):
        game.step(pilot(game.board) if frame % 97 < 30 else rough)
        players.add(game.board.player)
        assert all(0 <= col < 28 and 2 <= row < 34 for col, row in pilot.plan)
    assert players == {1, 2}


@pytest.mark.slow
def test_search_plans_afresh_after_a_rewind():
    game, pilot = Game.start(Settings(level=21)), make_pilot("search", budget=SMALL)
    fly(game, pilot, 100)
    earlier = game.copy()
    fly(game, pilot, 300)
    board = fly(earlier, pilot, 5000, level_ends)
    assert board.phase is Phase.CLEARED


@pytest.mark.slow
def test_search_notices_when_another_hand_had_the_stick_in_a_frame():
    game, pilot = Game.start(Settings(level=21)), make_pilot("search", budget=SMALL)
    while not level_ends(game.board):
        switches = pilot(game.board)
        game.step(Switch.RIGHT if game.board.frame % 200 == 0 else switches)
    assert game.board.phase is Phase.CLEARED


def test_search_goes_on_steering_when_no_line_survives():
    board = first(2, lambda board: board.dying).copy()
    doomed = first(2, lambda earlier: earlier.frame == board.frame - 1)
    pilot = make_pilot("search")
    assert pilot(doomed) in STICKS
    for _ in range(400):
        doomed.step(pilot(doomed))
    assert doomed.lives == 2


@pytest.mark.slow
def test_search_eats_all_that_level_256_offers():
    game = Game.start(Settings(level=256))
    board = fly(game, make_pilot("search", budget=30), 6000, lambda board: board.dots_eaten == 123)
    assert (board.dots_eaten, board.lives) == (123, 3)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["greedy", "search"])
@pytest.mark.parametrize("speed", [25, 150])
def test_a_pilot_clears_a_maze_with_a_second_tunnel_and_dots_in_its_mouth(name, speed):
    maze = changed({(0, 8): ".", (27, 8): "."}, dots_only_on(26))
    game = Game.start(Settings(maze=maze, rules=Rules(ghosts=0, pacman_speed=speed)))
    board = fly(game, make_pilot(name, budget=SMALL), 8000, level_ends)
    assert board.phase is Phase.CLEARED


def test_the_plan_is_a_walk_that_starts_beside_pacman():
    graph, game, pilot = MazeGraph(), Game.start(), make_pilot("search", budget=WEB_BUDGET)
    for _ in range(30):
        board = fly(game, pilot, 11)
        walk = [(board.pacman.x >> 3, board.pacman.y >> 3), *pilot.plan]
        assert len(walk) > 5
        assert all(b in graph.neighbours(a) or a[1] == b[1] == 17 for a, b in pairwise(walk))


def test_an_unknown_pilot_or_an_empty_budget_is_refused():
    with pytest.raises(ValueError, match="there are random, greedy, search"):
        make_pilot("clever")
    with pytest.raises(ValueError, match="1 frame or more"):
        make_pilot("search", budget=0)


def test_the_live_pilots_do_not_import_the_solver():
    script = "import sys, cabinet.pilot; sys.exit('cabinet.pilot.solver' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode
        == 0
    )
