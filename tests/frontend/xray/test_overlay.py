"""The X-ray's pixels. Marks are expected where the board's own decisions put them."""

from itertools import islice

import pytest

from cabinet import Game, Reason, Rules, Settings, Switch, explain
from cabinet.frontend.xray import VIEWS, XRay
from cabinet.frontend.xray.cards import LETTERS, card
from cabinet.frontend.xray.geometry import centre, on_screen
from cabinet.frontend.xray.marks import SHADES
from cabinet.render import palette
from tests import pixels
from tests.recordings import first, frames_of


@pytest.fixture
def show(video):
    def draw(board, view="all", **options):
        video.picture(board.picture()._replace(sprites=()))
        XRay().draw(video, board, view, **options)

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


@pytest.mark.parametrize("name", VIEWS[1:])
def test_each_target_is_boxed_where_the_board_has_it_or_at_the_nearest_edge(show, name):
    kinds = set()
    for board in sample(6):
        if name in explain.aims(board):
            show(board, name)
            target = board.ghost(name).target
            shown = min(max(target[0], 0), 27), min(max(target[1], 3), 33)
            assert boxed(shown, SHADES[name])
            kinds.add(shown == target)
    assert kinds == {True, False}


def test_a_view_of_one_ghost_has_no_mark_of_another(show):
    show(Game.start().hold(Switch.NONE, 130), "pinky", explain=True, clocks=False)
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


@pytest.mark.parametrize("number", [6, 13, 14])
def test_the_scores_the_strip_and_the_timeline_are_left_alone(video, show, number):
    for board in sample(number):
        video.picture(board.picture()._replace(sprites=()))
        before = pixels.area(height=24), pixels.area(y=272, height=16)
        show(board, explain=True, clocks=False, plan=[(1, 2), (1, 3)])
        assert (pixels.area(height=24), pixels.area(y=272, height=16)) == before


class Cards:
    """A canvas that notes where cards are drawn. Nothing else is navy."""

    def __init__(self):
        self.boxes = []

    def rect(self, x, y, width, height, shade):
        if shade == palette.NAVY:
            self.boxes.append((x, y, width, height))

    def __getattr__(self, name):
        return lambda *_: None


def area_of(x, y, width, height):
    return {(across, down) for across in range(x, x + width) for down in range(y, y + height)}


@pytest.mark.parametrize("number", [6, 13])
def test_no_card_covers_a_target_or_another_card_or_leaves_the_maze(number):
    maze = area_of(0, 24, 224, 248)
    for board in sample(number):
        canvas = Cards()
        XRay().draw(canvas, board, "all", explain=True)
        assert len(canvas.boxes) == len(explain.moves(board))
        taken = set()
        for aim in explain.aims(board).values():
            col, row = on_screen(aim.target)
            taken |= area_of(8 * col, 8 * row, 8, 8)
        for box in canvas.boxes:
            card = area_of(*box)
            assert card <= maze and not card & taken
            taken |= card


def test_no_words_are_red():
    shades = set()

    class Shades(Cards):
        def small_text(self, x, y, string, shade):
            shades.add(shade)

    board = Game.stage(dots=5, clyde=((6, 8), "left")).hold(Switch.NONE, 20)
    XRay().draw(Shades(), board, "all", explain=True)
    assert board.elroy.stage and palette.WHITE in shades and palette.RED not in shades


@pytest.mark.parametrize(
    ("character", "words"),
    [
        ("blinky", ["CHASES", "PAC-MAN"]),
        ("pinky:ahead=9:shy=3", ["CHASES", "9 AHEAD", "SHY RANGE 3"]),
        ("inky:ahead=-16:doubles=clyde", ["CHASES", "16 BEHIND X2", "FROM CLYDE"]),
        ("pinky:shy=40", ["TOO NEAR", "SHY RANGE 40"]),
    ],
)
def test_a_card_gives_the_ghosts_character_and_says_what_its_numbers_are(character, words):
    rules, pinky = Rules(characters=(character,)), ((7, 8), "left")
    game = Game.stage(rules=rules, mode="chase", pacman=((21, 20), "up"), pinky=pinky)
    board = game.hold(Switch.NONE, until=lambda board: board.ghost("pinky").target)
    lines = [line.text for line in card(board, "pinky", explain.moves(board)["pinky"])]
    assert lines[: len(words)] == words
    assert lines[len(words) + 2] == "DIST SQUARED"
    assert max(map(len, lines)) <= LETTERS


def test_the_timers_are_written_under_the_maze_and_fit_it():
    class Words(Cards):
        def small_text(self, x, y, string, shade):
            assert y >= 272 and x + 4 * len(string) <= 224
            self.boxes.append(string)

    def timers(board):
        canvas = Words()
        XRay().draw(canvas, board, None)
        return " ".join(canvas.boxes)

    board = Game.stage(wave=3, wave_left=99, dots=200, fright=40, after_death=True).board
    assert timers(board) == (
        "WAVE 3 SCATTER 99 FRIGHT 40 ELROY 0, NEXT IN 180 "
        "SHARED PINKY 0/7 INKY 0/17 CLYDE 0/32 IDLE 0/240"
    )
    longest = Rules(fright_seconds=600, scatter_seconds=600)
    assert "SCATTER 36000 FRIGHT 36000" in timers(Game.stage(rules=longest, fright=True).board)
    assert "CHASE FOREVER" in timers(Game.stage(rules=longest, wave=8, fright=True).board)
    assert "NO GHOST IS WAITING" in timers(
        first(6, lambda b: b.steerable and not any(b.house.dots))
    )
