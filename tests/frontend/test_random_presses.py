"""No run of presses can spoil, rename or lose a game, unless it asks for just that by name."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cabinet import Game, Switch
from cabinet.frontend.input.actions import Action, Choose, Scrub
from cabinet.frontend.input.bindings import TABLE
from cabinet.frontend.play.initials import InitialsScreen
from tests.rig import Cabinet

pytestmark = pytest.mark.slow

KEYS = [each.buttons[0] for each in TABLE.values()] + ["BACKSPACE", "Y", "PAD1 A", "PAD1 START"]
PRESSES = st.one_of(
    st.sampled_from(KEYS).map(lambda key: ("tap", key)),
    st.sampled_from(["ENTER", "ESC", "P", "T", "DOWN"]).map(lambda key: ("tap", key)),
    st.sampled_from(["up", "down", "left", "right"]).map(lambda way: ("swipe", way)),
    st.integers(0, 7).map(lambda button: ("send", Choose(button))),
    st.sampled_from([Action.TAP, Scrub(0.3)]).map(lambda press: ("send", press)),
    st.sampled_from([24, 24, 300]).map(lambda frames: ("update", frames)),
)
STARTS = {
    "ready": lambda cabinet: cabinet.tap("enter").update(70),
    "play": lambda cabinet: cabinet.play().update(100),
    "pause": lambda cabinet: cabinet.play().update(100).tap("p"),
    "practice": lambda cabinet: cabinet.play().update(100).tap("p", "t"),
    "death": lambda cabinet: cabinet.play().until(lambda board: board.dying).update(200),
    "result": lambda cabinet: cabinet.play().lose(),
}


@settings(max_examples=60, phases=[Phase.generate])
@given(st.sampled_from(list(STARTS)), st.lists(PRESSES, min_size=25, max_size=60))
def test_random_presses_cannot_spoil_rename_or_lose_a_game(start, presses):
    with tempfile.TemporaryDirectory() as folder:
        cabinet = STARTS[start](Cabinet(Path(folder), lives=1))
        played = {}
        for how, what in [("update", 1), *presses]:
            getattr(cabinet, how)(what)
            cabinet.draw()
            # Naming and deleting have screens of their own, which a press must choose.
            if isinstance(cabinet.top, InitialsScreen) or cabinet.title == "Delete it?":
                cabinet.tap("esc")
            if (game := cabinet.arcade.game) is not None and game.info.file:
                before, frames = played.get(game.info.id, []), list(game.timeline.replay)
                if cabinet.arcade.is_running:
                    assert frames[: len(before)] == before
                    played[game.info.id] = frames
        cabinet.app.save()

        library = Cabinet(Path(folder)).library
        saved = {game.id: game for game in library.played()}
        assert played.keys() <= saved.keys()
        for id, game in saved.items():
            replay = library.load(game).replay
            assert list(replay)[: len(played.get(id, []))] == played.get(id, [])
            assert not any(switches & Switch.SKIP for switches in replay)
            points = Game.from_replay(replay).board.points_by_player
            assert [s[::2] for s in game.scores] == list(zip(points, ("1UP", "2UP"), strict=False))
        entries = [entry for table in library.top_tens().values() for entry in table]
        assert {e.game.id for e in entries} == {id for id, game in saved.items() if game.points}
