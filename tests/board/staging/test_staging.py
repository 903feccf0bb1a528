"""What a staging sets up. Expected values are the arcade's rules, or a game played to there."""

import pytest

from cabinet import Direction, Game, Look, Phase, Place, Reason, Rules, Settings, Switch, mazes
from cabinet.trace import row
from tests.recordings import first, frames_of, rough_input

STILL = ((21, 4), "up")


def test_the_up_bug_takes_three_statements():
    game = Game.stage(
        level=1, mode="chase", pacman=((21, 4), Direction.UP), pinky=((6, 26), Direction.UP)
    )
    assert game.board.ghost("pinky").decision is None
    board = game.hold(Switch.NONE, until=lambda b: b.ghost("pinky").decision is not None)
    assert board.ghost("pinky").target == (17, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "players"),
    [
        (Settings(), 1),
        (Settings(level=5, coinage="free"), 1),
        (Settings(level=256, coinage="1/2"), 1),
        (Settings(level=2, coinage="2/1", lives=2), 2),
    ],
)
def test_with_nothing_staged_a_game_plays_looks_and_sounds_as_it_does_after_a_coin(
    settings, players
):
    staged, started = Game.stage(settings, players=players), Game.start(settings, players=players)
    assert (staged.board.frame, staged.board.phase, staged.board.in_game) == (0, Phase.PLAY, True)
    assert staged.board.life_began == 0
    staged.step()
    for switches in rough_input(settings.level, 3000):
        assert row(staged.board)[1:] == row(started.board)[1:]
        if staged.board.frame % 7 == 1:
            assert staged.board.picture() == started.board.picture()
            assert staged.board.voices == started.board.voices
        staged.step(switches)
        started.step(switches)
    assert staged.board.life_began > 0, "the game should go through the waits after a death"


def test_an_actor_is_at_its_tiles_centre_or_at_the_pixel_given():
    board = Game.stage(pacman=((6, 8), "Left"), clyde=([21, 20], Direction.DOWN, (3, 7))).board
    clyde = board.ghost("clyde")
    assert (board.pacman.x, board.pacman.y, board.pacman.heading) == (51, 68, Direction.LEFT)
    assert (clyde.x, clyde.y, clyde.ahead, clyde.place) == (171, 167, (21, 21), Place.OUT)
    assert board.ghosts[:3] == Game.stage().board.ghosts[:3]


def test_every_position_in_a_recording_of_rough_steering_can_be_staged():
    kinds = {}
    for board in frames_of(4):
        if board.steerable:
            out = [ghost for ghost in board.ghosts if ghost.place is Place.OUT and not ghost.eyes]
            for name, actor in [("pacman", board.pacman), *(("inky", ghost) for ghost in out)]:
                kinds[name, (actor.x & 7, actor.y & 7), actor.heading] = actor.tile
    assert len(kinds) > 80
    for (name, pixel, heading), (col, tile_row) in kinds.items():
        board = Game.stage(**{name: ((col, tile_row), heading, pixel)}).board
        actor = board.pacman if name == "pacman" else board.ghost(name)
        assert (actor.x, actor.y) == (8 * col + pixel[0], 8 * tile_row + pixel[1])


def test_a_ghost_goes_straight_on_through_its_tile_and_chooses_by_its_rule_after_that():
    def turn(blinky):
        ghost = Game.stage(blinky=blinky).board.ghost("blinky")
        assert ghost.decision is None
        return ghost.ahead, ghost.next_heading

    assert turn(((6, 8), "left")) == ((6, 8), Direction.LEFT)
    assert turn(((7, 8), "left", (2, 4))) == ((6, 8), Direction.UP)
    assert turn(((6, 4), "up")) == ((6, 4), Direction.RIGHT)
    assert turn(((13, 26), "left", (2, 4))) == ((12, 26), Direction.LEFT)


def test_the_counters_are_those_of_a_game_that_ate_the_same_dots():
    for eaten in (20, 45, 75):
        played = first(3, lambda board, eaten=eaten: board.dots_eaten == eaten)
        staged = Game.stage(dots=played.dots).hold(Switch.NONE, 1)
        assert (staged.dots, staged.dots_eaten) == (played.dots, eaten)
        assert (staged.house.dots, staged.elroy) == (played.house.dots, played.elroy)
        assert staged.level_fruit.due_at == played.level_fruit.due_at


def test_a_count_leaves_the_dots_farthest_from_pacman_and_scores_the_rest():
    board = Game.stage(dots=3, pacman=STILL).board
    assert board.dots == ((1, 31), (1, 32), (2, 32))
    assert (board.dots_left, board.score, board.high_score) == (3, 237 * 10 + 4 * 50, 2570)


def test_eating_the_last_staged_dot_leads_to_a_full_next_level():
    board = Game.stage(dots=[(12, 26)]).hold(Switch.LEFT, until=lambda board: board.level == 2)
    assert board.dots_left == 244


def test_the_staged_dots_stay_eaten_after_a_death():
    game = Game.stage(dots=100, pacman=STILL, blinky=((20, 4), "right"))
    dots = game.board.dots
    board = game.hold(Switch.NONE, until=lambda board: board.lives == 2 and board.steerable)
    assert (board.dots, board.pacman.tile) == (dots, (13, 26))


def test_blinky_is_elroy_at_once_unless_clyde_is_in_the_house():
    assert Game.stage(dots=10, clyde=((6, 8), "up")).board.elroy.stage == 2
    assert Game.stage(dots=10).hold(Switch.NONE, 1).elroy.stage == 2
    assert Game.stage(dots=10, after_death=True).hold(Switch.NONE, 60).elroy.stage == 0


@pytest.mark.parametrize(
    ("staged", "wave"),
    [
        ({}, (1, True, 420)),
        ({"mode": "chase"}, (2, False, 1200)),
        ({"wave": 5, "wave_left": 7}, (5, True, 7)),
        ({"wave": 8, "mode": "chase"}, (8, False, None)),
    ],
)
def test_a_wave_has_its_whole_time_unless_less_is_given(staged, wave):
    assert Game.stage(**staged).board.wave == wave


def test_the_next_wave_comes_when_the_time_is_up_and_has_its_own_length():
    game = Game.stage(wave=3, wave_left=5)
    assert game.hold(Switch.NONE, 4).wave.number == 3
    assert game.hold(Switch.NONE, 1).wave == (4, False, 1200)


def test_fright_lasts_its_frames_and_an_energizer_has_paid_for_it():
    game = Game.stage(fright=30, pacman=STILL, pinky=((6, 26), "up"))
    assert game.board.energizers == ((1, 6), (1, 26), (26, 26))
    assert (game.board.dots_eaten, game.board.score) == (1, 50)
    pinky = game.hold(Switch.NONE, 29).ghost("pinky")
    assert (pinky.blue, pinky.reason, pinky.heading) == (True, Reason.FRIGHTENED, Direction.UP)
    assert not game.hold(Switch.NONE, 1).energized


def test_staged_ghosts_flash_in_step_with_a_fright_that_ran_from_its_start():
    whole = Game.stage(fright=True, pacman=STILL)
    whole.hold(Switch.NONE, 255)
    part = Game.stage(fright=105, pacman=STILL)
    looks = [
        [game.hold(Switch.NONE, 1).ghost("clyde").look for _ in range(110)]
        for game in (whole, part)
    ]
    assert looks[0] == looks[1]
    assert set(looks[0]) == {Look.BLUE, Look.WHITE, Look.NORMAL}


def test_a_fruit_stays_its_frames_and_does_not_come_again():
    game = Game.stage(level=2, fruit=20, pacman=STILL)
    assert (game.board.dots_eaten, game.board.level_fruit.frames_left) == (70, 20)
    assert game.hold(Switch.NONE, 20).fruit == "strawberry"
    assert [game.hold(Switch.NONE, 1).fruit for _ in range(3)] == [None] * 3


def test_the_bonus_life_is_still_to_come_only_below_its_score():
    def lives_after_a_dot(score):
        return Game.stage(score=score, lives=1).hold(Switch.LEFT, 12).lives

    assert (lives_after_a_dot(9990), lives_after_a_dot(10_000)) == (2, 1)


def test_the_life_icons_show_the_staged_lives():
    five = Game.start(Settings(lives=5)).board
    assert Game.stage(lives=5).board.video_ram[:64] == five.video_ram[:64]


def test_the_houses_counters_can_each_be_a_dot_or_a_frame_short():
    def released(frames, **house):
        game = Game.stage(house=house, pacman=STILL if "idle" in house else ...)
        ghosts = game.hold(Switch.NONE, frames).ghosts[1:]
        return [ghost.name for ghost in ghosts if ghost.place is not Place.WAITING]

    one_dot = 12
    assert released(one_dot, inky=28) == ["pinky"]
    assert released(one_dot, inky=29) == ["pinky", "inky"]
    assert released(one_dot, inky=30, clyde=59) == ["pinky", "inky", "clyde"]
    assert (released(one_dot, shared=5), released(one_dot, shared=6)) == ([], ["pinky"])
    assert (released(1, idle=238), released(2, idle=238)) == (["pinky"], ["pinky", "inky"])


def test_a_death_passes_the_turn_to_the_other_player_as_staged():
    game = Game.stage(
        player=2,
        score=70,
        pacman=STILL,
        blinky=((20, 4), "right"),
        other={"level": 3, "dots": 174, "lives": 1, "score": 9000},
    )
    board = game.board
    assert (board.players, board.player, board.points_by_player) == (2, 2, (9000, 70))
    game.hold(Switch.NONE, until=lambda board: board.player == 1 and board.steerable)
    assert (board.level, board.lives, board.score, board.high_score) == (3, 1, 9000, 9000)
    assert (len(board.dots), board.dots_left, board.dots[-1]) == (174, 174, (26, 32))
    assert (board.house.shared, board.fruit, board.level_fruit.due_at) == (True, None, (170,))


def test_another_player_with_no_lives_gets_no_turn():
    game = Game.stage(pacman=STILL, blinky=((20, 4), "right"), other={"lives": 0})
    board = game.hold(Switch.NONE, until=lambda board: board.life_began and board.steerable)
    assert (board.players, board.player, board.lives) == (2, 1, 2)


def test_settings_maze_and_rules_are_those_given():
    maze, rules = mazes.generate(1), Rules(ghosts=1)
    board = Game.stage(Settings(lives=5, level=9), level=3, maze=maze, rules=rules).board
    assert (board.lives, board.level, len(board.ghosts), board.settings.maze) == (5, 3, 1, maze)


def test_after_a_staged_game_a_coin_starts_an_ordinary_one():
    game = Game.stage(lives=1, dots=5, score=500, pacman=STILL, blinky=((20, 4), "right"))
    game.hold(Switch.NONE, until=lambda board: not board.in_game)
    while not game.board.steerable:
        game.step(game.board.switches_to_start())
    board = game.board
    assert (board.lives, board.dots_left, board.score, board.high_score) == (3, 244, 0, 500)


@pytest.mark.parametrize(
    ("staged", "why"),
    [
        ({"pacman": ((0, 4), "up")}, "pacman cannot be at (0, 4): that is a wall"),
        ({"inky": ((3, 6), "up")}, "inky cannot be at (3, 6): that is a wall"),
        ({"level": 256, "inky": ((23, 8), "up")}, "that is a wall"),
        ({"pacman": ((13, 17), "up")}, "that is the house"),
        ({"pinky": ((6, 40), "up")}, "off the maze"),
        ({"pinky": ((-1, 8), "left")}, "off the maze"),
        ({"pacman": ((10, 8), "up")}, "cannot head up at (10, 8): walls are above and below"),
        ({"pacman": ((21, 4), "up", (3, 2))}, "a wall stops it at (3, 4)"),
        ({"blinky": ((6, 8), "up", (4, 3))}, "the lane is at x = 3, and ghosts do not cut"),
        ({"pacman": ((6, 8), "up", (7, 0))}, "no corner is cut that way"),
        ({"pacman": ((6, 8), "up", (3, 8))}, "an x and a y from 0 to 7, not (3, 8)"),
        ({"pacman": (6, 8)}, "must be a tile, a direction and perhaps a pixel"),
        ({"pacman": ((6.0, 8), "up")}, "needs a tile as a column and a row"),
        ({"pacman": ((6, 8), "north")}, "must head up, down, left or right, not 'north'"),
        ({"rules": Rules(ghosts=2), "inky": ((6, 8), "up")}, "inky is not in this game"),
        ({"mode": "frightened"}, "mode must be scatter or chase"),
        ({"mode": "chase", "wave": 3}, "wave 3 is scatter"),
        ({"wave": 9}, "wave must be a whole number from 1 to 8"),
        ({"wave_left": 421}, "here it lasts 420 at most"),
        ({"wave": 8, "wave_left": 1}, "never ends"),
        ({"dots": 245}, "this level has 244"),
        ({"dots": 124, "level": 256}, "this level has 123"),
        ({"dots": -1}, "dots must be a count"),
        ({"dots": [(1, 4), (9, 14)]}, "cannot include (9, 14)"),
        ({"dots": (1, 4)}, "dots needs a tile as a column and a row, not 1"),
        ({"fright": 361}, "here it lasts 360 at most"),
        ({"fright": 1.5}, "a whole number of frames"),
        ({"fright": True, "dots": 244}, "needs an energizer to have been eaten"),
        ({"fruit": True, "dots": 200}, "fruit comes once 70 dots are eaten, not 44"),
        ({"lives": 0}, "lives must be a whole number from 1 to 6"),
        ({"lives": 6}, "only once the score has earned the bonus"),
        ({"score": 15}, "all points come in tens"),
        ({"pacman": None}, "only a ghost can be left out"),
        ({"inky": "home"}, "or 'leaving' or 'entering', not 'home'"),
        ({"pinky": ((12, 17), "right")}, "not its way into or out of the house"),
        ({"inky": ((12, 17), "left")}, "not its way into or out of the house"),
        ({"eyes": "sue"}, "eyes must be names from blinky, pinky, inky, clyde, not 'sue'"),
        ({"eyes": "inky"}, "eyes needs inky in the maze"),
        ({"eyes": "inky", "inky": "leaving"}, "eyes needs inky in the maze"),
        ({"eyes": "inky", "rules": Rules(ghosts=2)}, "eyes names inky, who is not in this game"),
        ({"blue": "inky"}, "blue needs fright too"),
        ({"ghosts_eaten": 1}, "ghosts_eaten needs fright too"),
        ({"fright": True, "blue": "inky", "inky": "entering"}, "cannot name inky, who is eyes"),
        ({"fright": True, "blue": ["inky", "pinky"], "ghosts_eaten": 3}, "while 2 of the ghosts"),
        ({"fright": True, "ghosts_eaten": 4}, "ends once every ghost has been eaten"),
        ({"house": 5}, "house must be numbers by name"),
        ({"house": {"blinky": 1}}, "house has no 'blinky': use pinky, inky, clyde, shared, idle"),
        ({"house": {"idle": 240}}, "here it starts again at 240"),
        ({"players": 3}, "players must be a whole number from 1 to 2"),
        ({"other": {"lives": 7}}, "other lives must be a whole number from 0 to 6"),
        ({"other": {"dots": 245}}, "other dots cannot be 245: the maze has 244"),
        ({"level": 0}, "level must be 1 to 256"),
    ],
    ids=lambda value: "" if isinstance(value, dict) else value,
)
def test_what_is_impossible_is_refused_with_the_reason(staged, why):
    with pytest.raises(ValueError, match=r"^\w+ ") as refusal:
        Game.stage(**staged)
    assert why in str(refusal.value)
