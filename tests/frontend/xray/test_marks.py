"""The X-ray's pixels. Marks are expected where the board's own decisions put them."""

from itertools import islice

import pytest

from cabinet import Game, Reason, Settings, Switch, explain
from cabinet.frontend.xray import VIEWS
from cabinet.frontend.xray.marks import centre, draw_xray, on_screen
from cabinet.render import palette
from tests import pixels
from tests.recordings import frames_of


@pytest.fixture
def show(video):
    def draw(board, view="all", is_still=False, plan=()):
        video.picture(board.picture()._replace(sprites=()))
        draw_xray(video, board, view, is_still=is_still, plan=plan)

    return draw


def boxed(tile, shade):
    col, row = tile
    edges = ((0, 0, 8, 1), (0, 7, 8, 1), (0, 0, 1, 8), (7, 0, 1, 8))
    return all(set(pixels.area(8 * col + x, 8 * row + y, w, h)) == {shade} for x, y, w, h in edges)


def shade_at(point):
    return pixels.area(*point, 1, 1)[0]


def chased(name, pacman, **others):
    """Once a ghost that starts far away has aimed at Pac-Man."""
    game = Game.stage(mode="chase", pacman=pacman, **{name: ((21, 8), "left"), **others})
    return game.hold(Switch.NONE, until=lambda board: board.ghost(name).target)


def sample(number):
    return islice(frames_of(number), 300, 8000, 47)


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS[1:])
def test_each_target_is_boxed_where_the_board_has_it_or_at_the_nearest_edge(show, name):
    kinds = set()
    for board in sample(6):
        if name in explain.aims(board):
            show(board, name)
            target = board.ghost(name).target
            shown = min(max(target[0], 0), 27), min(max(target[1], 3), 33)
            assert boxed(shown, palette.GHOSTS[name])
            kinds.add(shown == target)
    assert kinds == {True, False}


def test_a_view_of_one_ghost_has_no_mark_of_another(show):
    show(Game.start().hold(Switch.NONE, 130), "pinky", is_still=True)
    assert boxed((2, 3), palette.PINK)
    assert not pixels.shades(0, 24, 224, 248) & {palette.RED, palette.CYAN, palette.ORANGE}


def test_pinkys_intended_target_is_beside_the_one_that_the_up_bug_gives(show):
    show(chased("pinky", ((6, 20), "up")), "pinky")
    assert boxed((6, 16), palette.WHITE)
    assert boxed((2, 16), palette.PINK)


def test_inkys_line_runs_from_blinky_through_the_pivot(show):
    board = chased("inky", ((12, 20), "right"), blinky=((9, 23), "left"))
    show(board, "inky")
    decision = board.ghost("inky").decision
    for tile in (decision.blinky_tile, decision.aim, decision.target):
        assert shade_at(centre(tile)) == palette.CYAN


def test_clydes_circle_lies_eight_tiles_round_pacman(show):
    board = chased("clyde", ((17, 11), "left"))
    assert board.ghost("clyde").reason is Reason.SHY
    show(board, "clyde")
    x, y = centre(board.ghost("clyde").decision.pacman_tile)
    assert shade_at((x - 64, y)) == shade_at((x + 64, y)) == palette.ORANGE


def test_a_plan_is_drawn_through_its_tiles(show):
    plan = [(1, 8), (2, 8), (3, 8)]
    show(Game.start().board, plan=plan)
    assert [shade_at(centre(tile)) for tile in plan] == [palette.YELLOW] * 3


def test_the_zones_are_shaded(show):
    show(Game.start().board, None)
    assert palette.GREEN in pixels.shades(88, 112, 8, 8)
    assert palette.TEAL in pixels.shades(0, 136, 8, 8)


def test_on_level_256_the_hidden_walls_and_dots_are_marked(show):
    board = Game.start(Settings(level=256)).board
    show(board, None)
    for col, row in ((col, row) for col in range(14, 28) for row in range(3, 34)):
        filled = pixels.area(8 * col + 2, 8 * row + 2, 4, 4) == bytes([palette.BLUE]) * 16
        assert filled == (board.cell(col, row).tile >= 0xC0)
    dots = [tile for tile in explain.terrain(board).stray_dots if tile == on_screen(tile)]
    assert {shade_at(centre(tile)) for tile in dots} == {palette.PEACH}


@pytest.mark.slow
@pytest.mark.parametrize("number", [6, 13, 14])
def test_the_scores_and_the_lives_are_left_alone(video, show, number):
    for board in sample(number):
        video.picture(board.picture()._replace(sprites=()))
        before = pixels.area(height=24), pixels.area(y=272, height=16)
        show(board, is_still=True, plan=[(1, 2), (1, 3)])
        assert (pixels.area(height=24), pixels.area(y=272, height=16)) == before
