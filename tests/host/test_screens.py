"""The pixels of each screen, reached by playing the traces' replays.

Places, words and colours are the arcade board's. Shapes are compared with the art's text sources.
"""

from pathlib import Path

import pytest
import pyxel

from cabinet import Board, Replay
from cabinet.board import Phase
from cabinet.render.palette import (
    BLACK,
    BLUE,
    BROWN,
    CYAN,
    GREEN,
    ORANGE,
    PEACH,
    PINK,
    RED,
    WHITE,
    YELLOW,
)
from tests.pixels import area, read, shades, shows

TRACES = Path(__file__).parents[1] / "traces"
MAZE = (0, 16, 224, 256)


class Viewer:
    """Plays a replay, and draws the frames at which it is asked to stop."""

    def __init__(self, video, name):
        replay = Replay.load(TRACES / f"{name}.replay")
        self.video, self.board, self.inputs = video, Board(replay.settings), iter(replay)

    def until(self, wanted):
        """Run to the next frame for which `wanted(board)` holds. Gives its sprites by name."""
        for switches in self.inputs:
            self.board.step(switches)
            if wanted(self.board):
                picture = self.board.picture()
                self.video.picture(picture)
                return {sprite.name: sprite for sprite in picture.sprites}
        pytest.fail("the replay ended first")

    def phase(self, phase, level=None):
        return self.until(lambda board: board.phase is phase and level in (None, board.level))

    def wait(self, frames):
        end = self.board.frame + frames
        return self.until(lambda board: board.frame == end)

    def sprite(self, name, where=lambda sprite: 24 < sprite.x < 200):
        """Run until a sprite is on show. Gives its top left corner, were it 16 pixels square."""
        found = []

        def on_show(board):
            found.extend(
                each for each in board.picture().sprites if each.name == name and where(each)
            )
            return found

        self.until(on_show)
        return found[0].x - 7, found[0].y - 8


@pytest.fixture
def watch(video):
    return lambda name: Viewer(video, name)


def ghost(shade):
    return {"pen1": WHITE, "pen2": BLUE, "pen3": shade}


def test_the_roll_call_introduces_each_ghost_in_its_colour(watch):
    watch("01-attract").phase(Phase.PARADE)
    assert read(3, 0, 22) == ("1UP   HIGH SCORE   2UP", WHITE)
    assert read(7, 5, 20) == ("CHARACTER / NICKNAME", WHITE)
    for row, words, shade in (
        (7, '-SHADOW    "BLINKY”', RED),
        (10, '-SPEEDY    "PINKY” ', PINK),
        (13, '-BASHFUL   "INKY”  ', CYAN),
        (16, '-POKEY     "CLYDE” ', ORANGE),
    ):
        assert read(7, row, 19) == (words, shade)
        assert shows("ghost-right-0", 32, 8 * row - 4, **ghost(shade))
    assert (read(12, 24, 2), read(12, 26, 2)) == (("10", WHITE), ("50", WHITE))
    assert read(2, 35, 9) == ("CREDIT  0", WHITE)


def test_in_the_parade_four_ghosts_chase_pacman_and_then_turn_blue(watch):
    viewer = watch("01-attract")
    corner = viewer.sprite("pacman-wide-left", lambda sprite: sprite.x < 110)
    assert shows("pacman-wide-left", *corner, pen3=YELLOW)
    assert shades(116, 156, 108, 16) == {RED, PINK, CYAN, ORANGE, WHITE, BLUE}
    viewer.sprite("blue-0")
    assert shades(0, 156, 224, 16) == {YELLOW, BLUE, PEACH}
    assert shows("points-1600", *viewer.sprite("points-1600"), pen1=CYAN)


def test_the_demo_plays_under_game_over(watch):
    watch("01-attract").phase(Phase.PLAY)
    assert read(9, 20, 10) == ("GAME  OVER", RED)
    assert shades(*MAZE) >= {BLUE, PEACH, YELLOW, PINK, CYAN, ORANGE}


def test_the_start_screen_asks_for_the_start_button(watch):
    viewer = watch("03-first-level")
    viewer.phase(Phase.START_SCREEN)
    viewer.wait(2)
    assert read(6, 16, 17) == ("PUSH START BUTTON", ORANGE)
    assert read(8, 20, 13) == ("1 PLAYER ONLY", CYAN)
    assert read(1, 24, 23) == ("BONUS PAC-MAN FOR 10000", PEACH)
    assert read(2, 35, 9) == ("CREDIT  1", WHITE)


def test_a_game_opens_on_a_full_maze_with_nobody_in_it(watch):
    viewer = watch("03-first-level")
    viewer.phase(Phase.GET_READY)
    viewer.wait(5)
    assert read(9, 14, 10) == ("PLAYER ONE", CYAN)
    assert read(11, 20, 6) == ("READY!", YELLOW)
    assert area(*MAZE).count(PEACH) == 240 * 4 + 4 * area(8, 48, 8, 8).count(PEACH)
    assert list(area(40, 24, 1, 8)) == [BLUE, BLACK, BLACK, BLUE, BLACK, BLACK, BLACK, BLACK]
    assert shades(104, 120, 16, 8) == {PINK}
    assert [shades(x, 272, 16, 16) for x in (16, 32, 48, 64)] == [{YELLOW}] * 3 + [set()]
    assert shows("cherry", 192, 272, pen1=RED, pen2=BROWN, pen3=WHITE)


def test_the_actors_take_their_places_under_ready(watch):
    watch("03-first-level").sprite("pacman-shut")
    assert read(11, 20, 6) == ("READY!", YELLOW)
    assert shows("pacman-shut", 104, 204, pen3=YELLOW)
    assert shows("ghost-left-0", 104, 108, **ghost(RED))
    assert shows("ghost-up-0", 88, 132, **ghost(CYAN))
    assert shows("ghost-down-0", 104, 132, **ghost(PINK))
    assert shows("ghost-up-0", 120, 132, **ghost(ORANGE))


def test_in_play_the_score_shows_and_the_energizers_blink(watch):
    viewer = watch("03-first-level")
    viewer.until(lambda board: board.score == 50)
    assert read(1, 1, 6) == ("    50", WHITE)
    before = shades(8, 48, 8, 8)
    viewer.wait(10)
    assert sorted([before, shades(8, 48, 8, 8)], key=len) == [set(), {PEACH}]


def test_frightened_ghosts_are_blue_then_white_and_an_eaten_one_is_its_points(watch):
    viewer = watch("07-levels-1-to-6")
    viewer.sprite("blue-0")
    assert shades(*MAZE).isdisjoint({RED, CYAN, ORANGE})
    assert shows("points-200", *viewer.sprite("points-200"), pen1=CYAN)
    assert YELLOW not in shades(*MAZE)
    corner = viewer.sprite("blue-0", lambda sprite: sprite.colour == 0x12 and 24 < sprite.x < 200)
    assert shades(*corner, 16, 16) >= {WHITE, RED}


def test_a_fruit_appears_below_the_house_and_leaves_its_points(watch):
    viewer = watch("07-levels-1-to-6")
    viewer.sprite("cherry")
    assert shows("cherry", 104, 156, pen1=RED, pen2=BROWN, pen3=WHITE)
    viewer.until(lambda board: board.fruit is None)
    viewer.until(lambda board: abs(board.pacman.x - 111) > 24)
    assert shades(96, 160, 32, 8) == {PINK}


def test_pacman_collapses_alone(watch):
    viewer = watch("02-hands-off")
    for step in range(11):
        name = f"collapse-{step}"
        assert shows(name, *viewer.sprite(name, lambda sprite: True), pen3=YELLOW)
        assert shades(*MAZE).isdisjoint({RED, CYAN, ORANGE})


def test_a_cleared_maze_flashes_white_four_times(watch):
    viewer = watch("03-first-level")
    viewer.phase(Phase.CLEARED)
    seen = [BLUE]
    while viewer.board.phase is Phase.CLEARED and seen[-1] != BLACK:
        viewer.wait(1)
        if pyxel.pget(40, 24) != seen[-1]:
            seen.append(pyxel.pget(40, 24))
    assert seen == [BLUE, *[WHITE, BLUE] * 4, BLACK]


def test_in_the_first_intermission_a_giant_chases_a_blue_blinky(watch):
    viewer = watch("07-levels-1-to-6")
    viewer.phase(Phase.INTERMISSION, level=2)
    left, top = viewer.sprite("giant-wide")
    assert shows("giant-wide", left - 8, top - 16, pen1=YELLOW)
    assert shades(left + 24, 156, 200 - left, 16) == {BLUE, PEACH}


def test_in_the_second_intermission_a_nail_tears_blinkys_sheet(watch):
    viewer = watch("07-levels-1-to-6")
    viewer.phase(Phase.INTERMISSION, level=5)
    viewer.wait(2)
    assert shades(120, 160, 8, 16) == {WHITE}
    viewer.until(lambda board: board.ghost("blinky").x == 111)
    assert set(area(105, 167, 23, 1)) == {RED}
    for name in ("torn-up", "torn-look"):
        assert shows(name, *viewer.sprite(name), pen1=WHITE, pen2=PEACH, pen3=RED)
        assert shades(118, 160, 10, 16) == {WHITE, RED}


def test_in_the_third_intermission_blinky_goes_out_patched_and_comes_back_bare(watch):
    viewer = watch("11-levels-8-to-10")
    viewer.phase(Phase.INTERMISSION)
    assert shows("patched-0", *viewer.sprite("patched-0"), pen1=WHITE, pen2=PEACH, pen3=RED)
    left, top = viewer.sprite("bare-1", lambda sprite: 130 < sprite.x < 200)
    assert shows("bare-1", left, top, pen1=WHITE, pen2=BLUE, pen3=PEACH)
    assert RED in shades(left - 16, top, 16, 16)


def test_the_game_ends_with_no_actors(watch):
    viewer = watch("02-hands-off")
    viewer.phase(Phase.GAME_OVER)
    viewer.wait(5)
    assert read(9, 20, 10) == ("GAME  OVER", RED)
    assert YELLOW not in shades()


def test_two_players_have_a_score_each(watch):
    viewer = watch("09-two-players")
    viewer.until(lambda board: board.phase is Phase.START_SCREEN and board.credits == 2)
    viewer.wait(2)
    assert read(8, 20, 14) == ("1 OR 2 PLAYERS", CYAN)
    viewer.until(lambda board: board.player == 2 and board.score == 30)
    assert read(3, 0, 3) == ("1UP", WHITE)
    assert read(20, 1, 6) == ("    30", WHITE)
    assert read(1, 1, 6) == read(11, 1, 6) == (f"{viewer.board.high_score:6}", WHITE)


def test_level_256_is_half_a_maze_and_half_garbage(watch):
    viewer = watch("13-split-screen")
    viewer.phase(Phase.PLAY, level=255)
    left_half = area(0, 16, 88, 256)
    viewer.phase(Phase.PLAY, level=256)
    assert area(0, 16, 88, 256) == left_half
    assert read(12, 2, 4) == ("PN G", BROWN, BLUE)
    assert shades(136, 16, 88, 256) >= {RED, PINK, ORANGE, YELLOW, BLUE, GREEN, PEACH, WHITE}
