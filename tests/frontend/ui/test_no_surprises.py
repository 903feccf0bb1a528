"""Two promises, over every state: no control moves, and play never starts unasked."""

from collections import defaultdict

import pytest

from cabinet import Phase
from cabinet.frontend.input.actions import Action, Scrub
from cabinet.frontend.ui.screens.play import PlayScreen
from cabinet.frontend.ui.screens.top_ten import TopTenScreen
from tests.frontend.saves.playing import FAST, lose
from tests.recordings import recording
from tests.rig import Cabinet


def scoring(cabinet):
    return cabinet.play().update(10, FAST)


def watching(cabinet):
    cabinet.app.watch(recording(2))
    return cabinet.update(60, FAST)


def reviewing(cabinet):
    lose(cabinet.play()).tap("esc", "e")
    return cabinet.until(lambda _: getattr(cabinet.top, "card", None))


def unfocused(cabinet):
    cabinet.app.pause()
    return cabinet


def put_aside(cabinet):
    scoring(cabinet).current.power_on()
    return cabinet.update()


STOPPED = {
    "title": lambda c: c,
    "title with Continue": put_aside,
    "continued": lambda c: put_aside(c).tap("enter").wait_for_seek(),
    "paused": lambda c: scoring(c).touch(Action.PLAY_OR_PAUSE),
    "frozen": lambda c: scoring(c).tap("f"),
    "unfocused": lambda c: unfocused(scoring(c)),
    "menu": lambda c: scoring(c).tap("esc"),
    "menu over a pause": lambda c: unfocused(scoring(c)).tap("esc"),
    "changed settings": lambda c: scoring(c).choose("LEVEL"),
    "asked about a rewind": lambda c: scoring(c).tap("b"),
    "rewound": lambda c: scoring(c).agree("b"),
    "back at the mark": lambda c: scoring(c).tap("k").agree("l"),
    "asked about a new game": lambda c: scoring(c).tap("f2"),
    "game over": lambda c: c.play().until(lambda board: board.phase is Phase.GAME_OVER),
    "initials": lambda c: lose(c.play()),
    "top ten": lambda c: lose(c.play()).tap("esc"),
    "review": reviewing,
    "viewer": lambda c: watching(scoring(c)),
    "taken over": lambda c: watching(c).tap("t"),
    "lesson": lambda c: scoring(c).choose("WATCH AND LEARN", "LESSON: PINKY'S BUG"),
    "coach": lambda c: scoring(c).choose("WATCH AND LEARN", "PATTERN COACH").tap("enter"),
}
"""The ways to each state in which the player's own game is not moving."""
OTHERS = {
    "ready": lambda c: c.tap("enter").update(30),
    "playing": scoring,
    "dying": lambda c: c.play().until(lambda board: board.dying),
    "practising": lambda c: scoring(c).agree("b").swipe("left"),
    "slowed": lambda c: scoring(c).agree("-").tap("x"),
    "viewer, seeking": lambda c: watching(c).touch(Scrub(1.0)),
    "viewer, at the end": lambda c: watching(c).touch(Scrub(1.0)).wait_for_seek(),
    "review, trying": lambda c: reviewing(c).tap("l"),
    "coach, playing": lambda c: STOPPED["coach"](c).update(60).tap("left").update(60, FAST),
    "lesson, at the end": lambda c: STOPPED["lesson"](c).tap(*["right"] * 12),
}
ASKING = {
    *(Action.CONFIRM, Action.PLAY_OR_PAUSE, Action.FREEZE),
    *(Action.START1, Action.START2, Action.NEW_GAME, Action.PILOT, Action.NEXT_LEVEL),
}
"""The presses that ask for play, besides steering and a tap on the game."""
LEAVING = (Action.BACK, Action.MENU)


def is_moving(cabinet):
    frame = cabinet.board.frame
    return cabinet.update(8, FAST).board.frame != frame and cabinet.session.is_running


@pytest.mark.parametrize("state", STOPPED)
def test_play_never_starts_unasked(open_cabinet, state):
    cabinet = STOPPED[state](open_cabinet(lives=1))
    assert not is_moving(cabinet)
    for action in [*LEAVING * 3, *(each for each in Action if each not in ASKING), *LEAVING * 3]:
        assert not is_moving(cabinet.touch(action)), action
    assert not is_moving(cabinet.update(150, FAST))


def test_initials_that_time_out_drop_the_new_game_that_was_waiting(cabinet):
    assert scoring(cabinet).tap("f2").answer("NEW GAME").title == "YOUR INITIALS"
    assert not cabinet.update(500, FAST).board.in_game


@pytest.mark.parametrize("state", ["continued", "paused", "frozen", "rewound", "back at the mark"])
def test_a_swipe_goes_on_from_any_stop(cabinet, state):
    assert is_moving(STOPPED[state](cabinet).swipe("right"))


def test_no_control_moves(tmp_path):
    """In each state, and after the freeze key, on the page and on the canvas."""
    slots, places = defaultdict(set), defaultdict(set)

    def look(cabinet):
        # The top ten comes and goes by itself, so it must match the play screen.
        screen = PlayScreen if type(cabinet.top) is TopTenScreen else type(cabinet.top)
        for slot, button in enumerate(cabinet.app.panel().buttons):
            slots[screen, slot].add(button.action)
            slots[screen, button.action].add(slot)
        for x, y, _, key in cabinet.draw().words:
            if cabinet.ui.controls.bindings.action(key) and not (key.isdigit() or cabinet.labels):
                places[screen, key].add((x, y))

    for number, reach in enumerate((STOPPED | OTHERS).values()):
        cabinet = reach(Cabinet(tmp_path / str(number), lives=1))
        look(cabinet)
        look(cabinet.tap("f"))
    assert len(slots) > 60 and len(places) > 15
    assert {key: found for key, found in (slots | places).items() if len(found) > 1} == {}
