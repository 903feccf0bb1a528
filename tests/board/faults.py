"""Faults that clones really have, planted in the board's rules, for the scorecard to find.

Each takes pytest's `monkeypatch`. They stand here because only tests/board/ may reach inside.
"""

from cabinet.board.hardware import geometry
from cabinet.board.hardware.geometry import DOWN, DX, DY, LEFT, RIGHT, UP
from cabinet.board.rules import fright, ghosts, house, pacman, play, targeting, turns
from cabinet.board.rules.actors import OUT


def _after(patch, module, name, change):
    """Call `change` with a function's arguments, each time that the function has run."""
    function = getattr(module, name)

    def changed(*arguments):
        result = function(*arguments)
        change(*arguments)
        return result

    patch.setattr(module, name, changed)


def _recast(patch, **characters):
    def decision(traits, facts):
        spelling = characters.get(traits.spelling, traits.spelling)
        return targeting.Decision(targeting.traits_of(spelling, traits.up_bug), facts)

    patch.setattr(turns, "Decision", decision)


def _cancel_reversals(life):
    for ghost in life.ghosts:
        ghost.reversing = False


def wrong_tie_order(patch):
    order = [tuple(w for w in (RIGHT, DOWN, LEFT, UP) if ways >> w & 1) for ways in range(16)]
    patch.setattr(turns, "WAYS", order)


def no_cornering(patch):
    move = pacman.move

    def turn_only_at_centres(state, life, stick):
        actor = life.pacman
        at_centre = geometry.AT_CENTRE_X[actor.x] and geometry.AT_CENTRE_Y[actor.y]
        if stick >= 0 and (stick ^ actor.heading) & 1 and not at_centre:
            stick = actor.heading
        move(state, life, stick)

    patch.setattr(pacman, "move", turn_only_at_centres)


def no_dot_pause(patch):
    _after(patch, pacman, "_eat", lambda state, life, tile: setattr(life.pacman, "stall", 0))


def long_dot_pause(patch):
    _after(patch, pacman, "_eat", lambda state, life, tile: setattr(life.pacman, "stall", 6))


def no_reversal_at_waves(patch):
    _after(patch, play, "_next_wave", _cancel_reversals)


def no_reversal_at_energizers(patch):
    _after(patch, fright, "energize", _cancel_reversals)


def no_zones(patch):
    patch.setattr(ghosts, "NO_TURN", -1)


def no_tunnel_slowdown(patch):
    patch.setattr(ghosts, "SLOW", -1)


def no_elroy(patch):
    patch.setattr(ghosts, "reach_elroy", lambda life, eaten: None)


def dots_counted_twice_in_the_house(patch):
    _after(patch, house, "count_dot", house.count_dot)


def pinky_aims_two_ahead(patch):
    _recast(patch, pinky="pinky:ahead=2")


def clyde_is_never_shy(patch):
    _recast(patch, clyde="clyde:shy=0")


def blinkys_corner_moved(patch):
    _recast(patch, blinky="blinky:corner=4/20")


def corners_swapped(patch):
    _recast(patch, blinky="blinky:corner=2/-1", pinky="pinky:corner=25/-1")


def manhattan_distance(patch):
    def nearest(ways, col, row, target):
        x, y = targeting.tile(target)
        return min(ways, key=lambda way: abs(col + DX[way] - x) + abs(row + DY[way] - y))

    patch.setattr(turns, "nearest", nearest)


def ghosts_leave_to_the_right(patch):
    move = house.move

    def move_and_turn_right(life):
        inside = [ghost for ghost in life.ghosts if ghost.place != OUT]
        move(life)
        for ghost in inside:
            if ghost.place == OUT:
                ghost.head(RIGHT)

    patch.setattr(house, "move", move_and_turn_right)


def other_frightened_turns(patch):
    patch.setattr(turns, "BLUE_TURNS", turns.BLUE_TURNS[7:])


def no_collisions(patch):
    def pass_through(state, life, ghost):
        pacman.move(state, life, life.pacman.request)
        ghosts.move(state, life)

    patch.setattr(play, "_collide", pass_through)


def dots_worth_double(patch):
    award = pacman.award
    patch.setattr(pacman, "award", lambda state, points, *rest: award(state, 2 * points, *rest))
