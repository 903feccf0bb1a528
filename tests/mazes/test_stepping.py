"""Stepping a copied board along the graph."""

from hypothesis import given
from hypothesis import strategies as st

from cabinet import Game, Switch
from cabinet.board import Direction
from cabinet.mazes.graph import START, graph_of
from cabinet.mazes.stepping import SearchNode, choices, onward

BOARD = Game.start().board


def first_node():
    return SearchNode(BOARD.copy(), graph_of(BOARD))


@given(st.lists(st.integers(0, 11), max_size=30))
def test_the_inputs_of_a_line_of_nodes_lead_to_its_board(picks):
    node = first_node()
    for pick in picks:
        directions = choices(node.board, node.graph)
        node = node.branch()
        if not node.step(directions[pick % len(directions)]):
            break
    board = BOARD.copy()
    for switches in node.all_inputs():
        board.step(switches)
    assert board == node.board


def test_a_step_goes_to_the_next_tile_and_leaves_the_parent_as_it_was():
    parent = first_node()
    child = parent.branch()
    assert child.step(Direction.LEFT)
    assert child.board.pacman_tile == parent.graph.neighbour(BOARD.pacman_tile, Direction.LEFT)
    assert parent.board == BOARD


def test_at_a_wall_pacman_may_wait_but_goes_onward_only_by_an_open_way():
    node = first_node()
    assert node.reach((6, 26), Switch.LEFT)
    assert onward(node.board, node.graph) == [Direction.DOWN, Direction.UP]
    assert choices(node.board, node.graph)[-1] is Direction.LEFT
    assert node.step(Direction.LEFT)
    assert node.board.pacman_tile == (6, 26)


def test_a_listener_sees_every_frame():
    node, frames = first_node(), []
    node.on_frame = lambda board: frames.append(board.frame)
    assert node.reach(START, Switch.LEFT) and node.leave(START, Switch.LEFT)
    assert node.hold(Switch.LEFT, 5) and node.step(Direction.LEFT)
    assert frames == list(range(BOARD.frame + 1, node.board.frame + 1))


def test_holding_stops_in_the_frame_in_which_pacman_is_caught():
    node, board = first_node(), BOARD.copy()
    assert not node.reach((1, 4), Switch.LEFT)
    while not board.dying:
        board.step(Switch.LEFT)
    assert node.board == board
