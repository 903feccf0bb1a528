"""A player who follows the drawn way out through the real frontend, with a late hand."""

from cabinet.frontend.review import open_review
from cabinet.frontend.review.screen import ReviewScreen
from cabinet.frontend.review.trial import Stage
from cabinet.mazes import graph_of
from tests.review.checks import is_at_centre


def open_card(cabinet, replay, page=0):
    open_review(cabinet.ui, replay)
    cabinet.until(lambda _: isinstance(cabinet.top, ReviewScreen), limit=100_000)
    cabinet.tap(*["n"] * page)
    return wait_for_card(cabinet)


def wait_for_card(cabinet):
    cabinet.until(lambda _: cabinet.top.card is not None, limit=100_000)
    return cabinet.top.card.death


def follow_way_out(cabinet, hand, late, corner_delays):
    """Returns how the try ends.

    `hand` is "swipe", "tap" or "hold". The first push is `late` frames late. Each later one comes
    its delay after Pac-Man enters the tile before its corner, or at the corner's middle at latest.
    """
    trial, mistake = cabinet.top.trial, cabinet.top.card.death.mistake
    board, graph = trial.board, graph_of(trial.board)
    down = []

    def push(direction):
        way = direction.name.lower()
        if hand == "swipe":
            cabinet.swipe(way)
        elif hand == "tap":
            cabinet.tap(way)
        else:
            cabinet.release(*down)
            down[:] = [way]
            cabinet.press(way)
            cabinet.update()

    def wait_until(condition):
        while trial.stage in (Stage.READY, Stage.RUNNING) and not condition():
            cabinet.update()

    wait_until(lambda: trial.stage is Stage.RUNNING and board.frame >= mistake.frame + late)
    push(held := mistake.turns[0].direction)
    for (corner, direction), delay in zip(mistake.turns[1:], corner_delays, strict=False):

        def is_near(corner=corner, held=held):
            tile = board.pacman_tile
            return board.pacman.heading is held and corner in (tile, graph.neighbour(tile, held))

        wait_until(is_near)
        due = board.frame + delay
        wait_until(
            lambda due=due, corner=corner: (
                board.frame >= due or (board.pacman_tile == corner and is_at_centre(board.pacman))
            )
        )
        push(held := direction)
    wait_until(lambda: False)
    cabinet.release(*down)
    return trial.stage
