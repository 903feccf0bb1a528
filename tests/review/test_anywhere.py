"""Deaths staged anywhere under any rules. The checks play them through, so any claim can fail."""

import json

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from cabinet import Game, Rules, Switch
from cabinet.mazes import MazeGraph
from cabinet.review import diagram, report, review
from tests.review.checks import STICK, check_review

GRAPH = MazeGraph()
CHARACTERS = ("blinky", "pinky", "inky", "clyde", "random", "pinky:ahead=-2", "inky:doubles=pinky")
RULES = st.builds(
    Rules,
    characters=st.lists(st.sampled_from(CHARACTERS), min_size=4, max_size=4).map(tuple),
    ghost_speed=st.sampled_from([100, 25, 150]),
    pacman_speed=st.sampled_from([100, 25, 150]),
    up_bug=st.booleans(),
    speed_up=st.sampled_from([False, False, True]),
)


@st.composite
def staged_games(draw):
    """The ghosts start near Pac-Man, who is steered at random until caught."""
    start = draw(st.sampled_from(GRAPH.tiles))
    near = [tile for tile, steps in GRAPH.distances(start).items() if 0 < steps < 12]
    actors = {"pacman": (start, draw(st.sampled_from(GRAPH.exits(start))))}
    for name in sorted(
        draw(st.sets(st.sampled_from(["blinky", "pinky", "inky", "clyde"]), min_size=2))
    ):
        tile = draw(st.sampled_from(near))
        actors[name] = tile, draw(st.sampled_from(GRAPH.exits(tile)))
    try:
        game = Game.stage(
            level=draw(st.sampled_from([1, 5, 21])),
            rules=draw(RULES),
            mode=draw(st.sampled_from(["chase", "scatter"])),
            wave_left=draw(st.integers(1, 200)),
            fright=draw(st.sampled_from([0, 0, 30, 100])),
            **actors,
        )
    except ValueError:
        assume(False)
    runs = st.lists(st.tuples(st.sampled_from(STICK), st.integers(1, 40)), max_size=8)
    for switches, count in [*draw(runs), (Switch.LEFT, 400)]:
        for _ in range(count):
            if game.board.steerable:
                game.step(switches)
    assume(game.board.dying)
    return game


@pytest.mark.slow
@settings(max_examples=10, phases=[Phase.generate])
@given(staged_games())
def test_every_claim_holds_and_can_be_put_in_words(game):
    found = review(game.replay)
    check_review(game.replay, found)
    assert found.deaths[0].caught_by.title() in report.as_text(found)
    assert json.loads(json.dumps(report.as_data(found)))["deaths"][0]["frame"] == game.board.frame
    values, marked, _ = diagram.safety_plot(found.deaths[0])
    assert values[-1] == 0 and (marked is None or values[marked] - values[marked + 1] > 0.28)
    assert diagram.what_happened(found.deaths[0])
