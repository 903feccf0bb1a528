"""The X-ray's marks against the board's own decisions, in recorded games."""

from itertools import groupby

import pytest

from cabinet import Direction, Game, Phase, Reason, Settings, Switch
from cabinet.board.output import insight
from cabinet.host import xray
from cabinet.render import palette
from tests import pixels
from tests.recordings import fingerprint, first, frames_of, rough_input

COLOURS = dict(zip(xray.VIEWS[1:], xray.GHOST_COLOURS, strict=True))


@pytest.fixture
def show(video):
    def draw(board, view, **options):
        video.picture(board.picture()._replace(sprites=()))
        xray.XRay().draw(board, view, **options)

    return draw


def boxed(tile, colour):
    col, row = tile
    edges = ((0, 0, 8, 1), (0, 7, 8, 1), (0, 0, 1, 8), (7, 0, 1, 8))
    return all(set(pixels.area(8 * col + x, 8 * row + y, w, h)) == {colour} for x, y, w, h in edges)


@pytest.mark.parametrize("name", COLOURS)
def test_each_target_is_boxed_where_the_board_has_it_or_at_the_nearest_edge(show, name):
    kinds = set()
    for board in frames_of(6):
        target = board.ghost(name).target
        if board.frame % 53 == 0 and board.phase is Phase.PLAY and target and not board.dying:
            show(board, name)
            shown = min(max(target[0], 0), 27), min(max(target[1], 3), 33)
            assert boxed(shown, COLOURS[name])
            kinds.add(shown == target)
    assert kinds == {True, False}


def deciding(name, condition):
    return first(7, lambda b: (d := b.ghost(name).decision) is not None and condition(b, d))


def mid_maze(tile):
    return tile is not None and 6 < tile[0] < 20 and 10 < tile[1] < 24


def test_when_the_up_bug_bites_pinkys_intended_target_is_beside_the_actual_one(show):
    board = deciding("pinky", lambda b, d: b.pacman.heading is Direction.UP and mid_maze(d.aim))
    while insight.intended_aim(board, 1) is None:
        board.step(Switch.UP)
    show(board, "pinky")
    col, row = board.ghost("pinky").decision.pacman_tile
    assert boxed((col, row - 4), palette.WHITE)
    assert boxed((col - 4, row - 4), palette.PINK)


def test_inkys_line_runs_from_blinky_through_the_pivot(show):
    board = deciding("inky", lambda _, d: d.aim and mid_maze(d.target) and d.aim != d.target)
    show(board, "inky")
    decision = board.ghost("inky").decision
    assert decision.blinky_tile == board.ghost("blinky").ahead
    for tile in (decision.blinky_tile, decision.aim):
        assert pixels.shades(*xray.centre(tile), 1, 1) == {palette.CYAN}


def test_clydes_circle_lies_eight_tiles_round_pacman(show):
    board = deciding("clyde", lambda b, d: d.reason is Reason.SHY and 9 < b.pacman.tile[0] < 18)
    show(board, "clyde")
    x, y = xray.centre(board.pacman.tile)
    assert pixels.shades(x - 64, y, 1, 1) == pixels.shades(x + 64, y, 1, 1) == {palette.ORANGE}


def test_one_ghost_can_be_picked_by_key_or_menu(cabinet):
    cabinet.play().update(100)
    views = []
    for name in "xggxx":
        cabinet.tap(name)
        views.append(cabinet.app.xray_view)
    assert views == ["all", "blinky", "pinky", None, "pinky"]
    cabinet.draw()
    assert boxed((2, 3), palette.PINK)
    assert not boxed((25, 3), palette.RED)
    cabinet.choose("PRACTICE", "X-RAY")
    assert (cabinet.app.xray_view, cabinet.room.fair) == ("inky", True)


def test_frozen_a_card_gives_the_candidates_their_distances_and_the_tie_break(show):
    def tied(_, decision):
        least = sorted(decision.candidates.values(), key=lambda far: far or 0)[:2]
        return decision.target and len(least) == 2 and least[0] == least[1]

    board = deciding("blinky", tied)
    decision = board.ghost("blinky").decision
    (col, row), (to_col, to_row) = decision.tile, decision.target
    steps = {"UP": (0, -1), "LEFT": (-1, 0), "DOWN": (0, 1), "RIGHT": (1, 0)}
    _, *ways, (verdict, _) = xray.card(decision)
    for line, chosen in ways:
        way, far = line.split()
        assert int(far) == (col + steps[way][0] - to_col) ** 2 + (row + steps[way][1] - to_row) ** 2
        assert chosen == (way == board.ghost("blinky").next_heading.name)
    assert verdict == f"TIE: {decision.choice.name}"
    show(board, "blinky", explain=True)
    assert pixels.shades(183, 105, 41, 30) == {palette.RED, palette.WHITE}


def tiles(points):
    return [tile for tile, _ in groupby((x >> 3, y >> 3) for x, y in points)]


def test_a_certain_path_is_followed_whatever_pacman_does_short_of_an_energizer():
    checked = 0
    for board in frames_of(6):
        if board.frame % 41 or board.energized:
            continue
        before = fingerprint(board)
        paths = insight.certain_paths(board)
        assert fingerprint(board) == before
        twin = board.copy()
        walked = [[(ghost.x, ghost.y)] for ghost in twin.ghosts]
        for switches in rough_input(board.frame, 130):
            twin.step(switches)
            for points, ghost in zip(walked, twin.ghosts, strict=True):
                points.append((ghost.x, ghost.y))
        if not twin.dying and not twin.energized and twin.dots_eaten < 224:
            for seat, path in paths.items():
                assert tiles(path) == tiles(walked[seat])[: len(tiles(path))]
                checked += len(tiles(path))
    assert checked > 1000


def test_the_zones_are_the_boards_own(show):
    board = Game.start().board
    terrain = insight.terrain(board)
    assert set(terrain.no_turn) == {(col, row) for col in range(11, 17) for row in (14, 26)}
    assert set(terrain.slow) == {(col, 17) for col in (*range(5), *range(23, 28))}
    assert terrain.stray_walls == terrain.stray_dots == []
    show(board, "clyde")
    assert palette.GREEN in pixels.shades(88, 112, 8, 8)
    assert palette.TEAL in pixels.shades(0, 136, 8, 8)


def test_on_level_256_the_invisible_walls_and_the_nine_dots_are_marked(show):
    board = Game.start(Settings(level=256)).board
    show(board, "clyde")
    garbage = [(col, row) for col in range(14, 28) for row in range(2, 34)]
    walls = [tile for tile in garbage if board.cell(*tile).tile >= 0xC0]
    dots = [tile for tile in garbage if board.cell(*tile).tile == 0x10]
    assert [
        tile
        for tile in garbage
        if pixels.area(8 * tile[0] + 2, 8 * tile[1] + 2, 4, 4) == bytes([palette.BLUE]) * 16
    ] == walls
    assert len(dots) == 9
    assert all(pixels.shades(*xray.centre(dot), 1, 1) == {palette.PEACH} for dot in dots)


def test_the_clocks_count_down_to_what_then_happens():
    game = Game.start()
    clocks = insight.clocks(game.hold(Switch.NONE, 100))
    assert (clocks.wave, clocks.scatter, clocks.elroy_in) == (1, True, 244 - 20 - 7)
    assert clocks.waiting == {2: (7, 30), 3: (0, 60)}
    assert insight.clocks(game.copy().hold(Switch.NONE, clocks.wave_left - 1)).scatter
    assert not insight.clocks(game.copy().hold(Switch.NONE, clocks.wave_left)).scatter
    assert list(insight.clocks(game.hold(Switch.NONE, 240 - clocks.idle.value)).waiting) == [3]
    assert insight.clocks(first(3, lambda board: board.energized)).fright_left == 360 - 1


def test_the_autopilots_plan_is_drawn(cabinet):
    cabinet.play().tap("o", "x")
    cabinet.until(lambda _: len(getattr(cabinet.room.pilot, "plan", ())) > 4, limit=300)
    cabinet.draw()
    on_plan = [pixels.shades(*xray.centre(tile), 1, 1) for tile in cabinet.room.pilot.plan[:5]]
    assert on_plan.count({palette.YELLOW}) >= 4
