"""`cabinet.explain`, and the X-ray's cards that are made from it.

The expected moves are what the ghosts then did, in the board's recordings and in seeded games.
"""

from collections import Counter
from itertools import islice, product

import pytest

from cabinet import Board, Direction, Game, Phase, Rules, Settings, Switch, explain, mazes
from cabinet.explain import Cause, Event
from cabinet.pilot import best_game
from tests.cards import CardChecker, card
from tests.recordings import first, frames_of, recording, rough_input


def checked(board, inputs):
    checker = CardChecker(board)
    for switches in inputs:
        checker.step(switches)
    assert checker.wrong == []
    return checker


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "causes"),
    [
        (3, "NEAREST TIE ONLY_WAY BLUE_TURN WAVE_REVERSAL ENERGIZER_REVERSAL NO_TURN_ZONE"),
        (5, "TUNNEL STARTS_LEFT WAITS LEAVES_HOUSE"),
        (14, "NEAREST"),
        (21, "ENTERS_HOUSE EATEN_IN_HOUSE"),
        (23, "EATEN_IN_HOUSE"),
    ],
)
def test_each_card_of_a_recorded_game_agrees_with_what_the_ghost_then_did(number, causes):
    replay = recording(number)
    agreed = checked(Board(replay.settings), replay).agreed
    assert {cause.name for cause in agreed} >= set(causes.split())


@pytest.mark.slow
def test_cards_agree_in_another_maze_with_other_rules():
    cast = ("random", "pinky:ahead=-5:shy=6", "inky:doubles=clyde:corner=13/17")
    rules = Rules(characters=cast, ghost_speed=60, fright_seconds=60)
    agreed = Counter()
    for seed in range(3):
        game = Game.stage(maze=mazes.generate(seed), rules=rules, fright=1000)
        agreed += checked(game.board, rough_input(seed, 1200)).agreed
    assert {Cause.CHANCE, Cause.ROUTE_HOME} <= set(agreed)


def close_calls(pixel, wave_left):
    """Pac-Man is about to eat an energizer, the dot that makes Elroy, or a ghost at the door."""
    blinky = {"blinky": ((10, 8), "left", (pixel, 4)), "wave_left": wave_left}
    yield Game.stage(pacman=((1, 7), "up", (3, 2)), **blinky), Switch.UP
    dots = [(col, 32) for col in range(1, 22)]
    pacman, clyde = ((22, 32), "left", (0, 4)), ((1, 4), "down")
    yield Game.stage(level=5, pacman=pacman, clyde=clyde, dots=dots, **blinky), Switch.LEFT
    pacman, pinky = ((13, 14), "right", (2, 4)), ((14, 14), "left", (pixel, 4))
    yield Game.stage(pacman=pacman, pinky=pinky, fright=wave_left + 4, **blinky), Switch.RIGHT


@pytest.mark.slow
def test_a_move_changes_only_after_an_event_that_its_card_named():
    overtaken = Counter()
    for pixel, wave_left in product((1, 2, 6), range(1, 7)):
        for game, stick in close_calls(pixel, wave_left):
            frames = 80 if game.board.energized else 16
            overtaken += checked(game.board, [stick] * frames).overtaken
    assert set(overtaken) == set(Event)


@pytest.mark.slow
def test_with_no_fright_a_ghost_can_still_choose_in_the_half_frame_that_it_is_blue():
    replay, said = best_game(), "Pinky was blue. It will go right, the only way."
    board = Game.from_replay(replay, 124_360).board
    assert (board.fright.length, board.ghost("pinky").blue) == (0, False)
    assert card(board, "pinky", explain.moves(board)["pinky"])[0] == said
    began = board.life_began
    checked(Game.from_replay(replay, began).board, replay.frames(began, 124_380))


@pytest.mark.slow
def test_the_checker_notices_a_card_that_leaves_out_a_reversal_or_a_condition(monkeypatch):
    true_moves = explain.moves

    def naive(board):
        return {
            name: move._replace(unless=(), direction=board.ghost(name).next_heading)
            for name, move in true_moves(board).items()
            if move.tile
        }

    monkeypatch.setattr(explain, "moves", naive)
    checker = CardChecker(Board())
    for switches in islice(recording(3), 2000):
        checker.step(switches)
    assert {line.split()[5] for line in checker.wrong} >= {"turns", "scatters."}


def test_nothing_moves_or_aims_before_play_or_once_pacman_is_caught():
    ready = first(3, lambda board: board.phase is Phase.GET_READY)
    for board in (Board(), ready, first(2, lambda board: board.dying)):
        assert explain.moves(board) == explain.aims(board) == explain.paths(board) == {}


def test_explaining_leaves_the_board_unchanged():
    board = first(3, lambda board: board.frame == 400)
    before = board.copy()
    for function in (explain.moves, explain.aims, explain.paths, explain.terrain):
        assert function(board)
    assert board == before


def test_a_ghost_has_no_aim_left_over_from_its_last_mode():
    reasons = Counter()
    for board in frames_of(3):
        for name, aim in explain.aims(board).items():
            ghost = board.ghost(name)
            assert (aim.target, aim.decision) == (ghost.target, ghost.decision)
            reasons[aim.decision.reason.name, ghost.blue, board.wave.scatter] += 1
    assert {(reason, blue) for reason, blue, _ in reasons if blue} == {("HOME", True)}
    assert reasons["SCATTER", False, True] and not reasons["SCATTER", False, False]
    assert reasons["CHASE", False, False] and not reasons["CHASE", False, True]


@pytest.mark.parametrize(("up_bug", "target"), [(True, (2, 16)), (False, (6, 16))])
def test_an_aim_says_what_was_intended_when_the_up_bug_moves_it(up_bug, target):
    actors = {"pacman": ((6, 20), "up"), "pinky": ((21, 8), "left")}
    game = Game.stage(rules=Rules(up_bug=up_bug), mode="chase", **actors)
    aim = explain.aims(game.hold(Switch.UP, until=lambda b: b.ghost("pinky").target))["pinky"]
    assert (aim.target, aim.intended) == (target, (6, 16) if up_bug else None)


def test_a_path_is_followed_wherever_pacman_goes_unless_it_eats_an_energizer_or_makes_elroy():
    points = 0
    for board in islice(frames_of(6), 0, None, 41):
        twin = board.copy()
        walked = {ghost.name: [(ghost.x, ghost.y)] for ghost in twin.ghosts}
        for switches in rough_input(board.frame, 130):
            twin.step(switches)
            for ghost in twin.ghosts:
                walked[ghost.name].append((ghost.x, ghost.y))
        same = (twin.energizers, twin.elroy.stage) == (board.energizers, board.elroy.stage)
        if same and twin.steerable and not board.energized:
            for name, path in explain.paths(board).items():
                tiles = iter((x >> 3, y >> 3) for x, y in walked[name])
                assert all((x >> 3, y >> 3) in tiles for x, y in path)
                points += len(path)
    assert points > 1000


@pytest.mark.slow
def test_the_path_of_eyes_ends_at_the_door():
    def at_door(board):
        return any(move.cause is Cause.ENTERS_HOUSE for move in explain.moves(board).values())

    board = first(3, at_door)
    (eyes,) = [ghost for ghost in board.ghosts if ghost.eyes]
    assert explain.paths(board)[eyes.name] == ((eyes.x, eyes.y), (111, 116))
    assert explain.moves(board)[eyes.name].direction is Direction.DOWN


def test_the_arcade_maze_has_two_no_turn_zones_and_a_slow_tunnel():
    terrain = explain.terrain(Game.start().board)
    assert set(terrain.no_turn) == {(col, row) for col in range(11, 17) for row in (14, 26)}
    assert set(terrain.slow) == {(col, 17) for col in (*range(5), *range(23, 28))}
    assert terrain.stray_walls == terrain.stray_dots == ()


def test_level_256_has_hidden_walls_and_nine_hidden_dots():
    board = Game.start(Settings(level=256)).board
    terrain = explain.terrain(board)
    right = [(col, row) for col in range(14, 28) for row in range(2, 34)]
    walls = {tile for tile in right if board.cell(*tile).tile >= 0xC0}
    assert {tile for tile in terrain.stray_walls if tile in right} == walls
    assert len(terrain.stray_dots) == 9
