"""The picture, in what the shows leave out: sprites' places and order, and rare moments.

Expected values follow from the rules that docs/internals/board.md gives, and are not recorded.
"""

from cabinet import Board, Game, Look, Phase, Settings, Switch
from cabinet.board.config.maze import ARCADE_MAZE, Maze
from tests.recordings import first, frames_of


def names(board):
    return [sprite.name for sprite in board.picture().sprites]


def cell(board, col, row, **how):
    picture = board.picture(**how)
    return picture.tiles[28 * row + col], picture.colours[28 * row + col]


def test_each_sprite_stands_on_its_actor_and_a_ghost_looks_along_its_next_heading():
    checked = 0
    for board in frames_of(3):
        if board.phase is Phase.PLAY and not board.energized and not board.fruit:
            actors = [board.pacman, *reversed(board.ghosts)]
            sprites = board.picture().sprites
            assert [(each.x, each.y) for each in sprites] == [(each.x, each.y) for each in actors]
            for sprite, ghost in zip(sprites[1:], actors[1:], strict=True):
                assert sprite.name[:-2] == f"ghost-{ghost.next_heading.name.lower()}"
            checked += 1
    assert checked > 1000


def test_the_fruit_is_lowest_and_an_energized_pacman_takes_blinkys_place_on_top():
    board = Game.stage(fruit=True, fright=True).board
    assert names(board) == ["cherry", *["blue-0"] * 4, "pacman-shut"]
    assert board.picture().sprites[1][1:3] == (board.ghosts[0].x, board.ghosts[0].y)


def test_a_ghost_caught_in_the_energizers_own_frame_leaves_the_others_blue_in_their_old_shape():
    game = Game.stage(pacman=((1, 5), "down", (3, 7)), blinky=((1, 6), "up", (3, 6)), level=5)
    board = game.hold(Switch.DOWN, 2)
    assert board.energized and board.eating_ghost
    others = game.hold(Switch.NONE, 20).picture().sprites[1:]
    assert [(sprite.name[:5], sprite.colour) for sprite in others] == [("ghost", 0x11)] * 3
    game.hold(Switch.NONE, until=lambda board: board.ghosts[0].look is Look.EYES)
    assert [name[:4] for name in names(game.board)].count("blue") == 3


def test_a_staged_fright_is_blue_in_shape_even_if_a_ghost_is_caught_at_once():
    game = Game.stage(pacman=((6, 8), "right"), blinky=((6, 8), "left"), fright=True)
    assert names(game.hold(Switch.NONE, 5)) == ["points-200", *["blue-0"] * 3]


def test_another_mazes_energizers_blink_and_a_maze_may_have_none():
    moved = [row.replace("o", ".") for row in ARCADE_MAZE.rows]
    assert Game.start(Settings(maze=Maze(moved))).hold(Switch.NONE, 15).picture()
    moved[1] = "#o" + moved[1][2:]
    game = Game.start(Settings(maze=Maze(moved)))
    colours = [cell(game.hold(Switch.NONE, 10), 1, 4)[1] for _ in range(4)]
    assert colours == [0x00, 0x10, 0x00, 0x10]


def test_a_steady_picture_neither_blinks_nor_flashes():
    seen = set()
    for board in frames_of(16):
        if board.phase in (Phase.PLAY, Phase.CLEARED) and board.cell(0, 3).colour:
            seen.add((cell(board, 3, 0, steady=True), cell(board, 26, 6, steady=True)[1]))
    assert seen == {((ord("1"), 0x0F), 0x10)}


def test_another_high_score_can_be_shown():
    assert Board().picture(high_score=4560).tiles[28 + 11 : 28 + 17] == b"@@4560"


def test_asking_for_the_picture_and_the_voices_changes_nothing():
    board = first(3, lambda board: board.eating_ghost)
    before = board.key()
    assert board.picture() == board.picture() and board.voices == board.voices
    assert board.key() == before


def test_after_a_cleared_level_the_sprites_wait_off_the_screen_and_the_actors_keep_their_places():
    game = Game.start()
    game.step(Switch.SKIP)
    before = game.board.pacman
    board = game.hold(Switch.NONE, until=lambda board: not board.cell(0, 3).colour)
    assert [sprite.x for sprite in board.picture().sprites] == [231, 239, 239, 239, 239]
    assert board.pacman == before
