"""The expected totals are the arcade's well-known ones."""

from cabinet import Game, Settings
from cabinet.board import most_points
from cabinet.mazes.graph import graph_of


def first_frame(level, **settings):
    return Game.start(Settings(level=level, **settings)).board


def test_the_first_level_holds_14_800_points():
    assert most_points(first_frame(1)) == 14_800


def test_a_perfect_game_is_3_333_360_points():
    points = [most_points(first_frame(level)) for level in range(1, 22)]
    last = Game.stage(Settings(level=256), lives=6, score=10_000).board
    assert sum(points) + 234 * points[-1] + most_points(last, graph_of(last)) == 3_333_360


def test_the_split_screens_nine_dots_count_once_for_one_life():
    board = first_frame(256)
    graph = graph_of(board)
    assert most_points(board, graph) - most_points(board, graph, one_life=True) == 2 * 90
