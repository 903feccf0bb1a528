"""What a link asks for. Expected values follow from docs/reference/web.md."""

import pytest

from cabinet import Replay, Rules, Settings, Switch
from cabinet.formats import share_link
from cabinet.mazes import STYLES, generate
from cabinet.pilot import best_game
from cabinet.web.link import MAX_QUERY, Link, fragment_of, read_fragment, read_link


def test_a_link_lays_its_settings_over_the_stored_ones():
    link = read_link("?level=256&bonus=none&difficulty=hard&coinage=2/1")
    assert link.errors == []
    assert link.adjust(Settings(lives=5, level=3)) == Settings("2/1", 5, None, "hard", 256)


@pytest.mark.parametrize("query", ["", "?", "?&&", "?utm_source=news&fbclid=x&ref=a&lang=en"])
def test_a_link_that_asks_for_nothing_of_ours_changes_nothing(query):
    assert read_link(query) == Link()


@pytest.mark.parametrize(
    "query", ["?LEVEL=7", "?level=+7+", "?level=007", "?level=%37", "?level=2&level=7"]
)
def test_a_link_may_be_typed_loosely(query):
    assert read_link(query) == Link({"level": 7})


@pytest.mark.parametrize(
    ("query", "xray", "pilot"),
    [
        ("?xray=1&autopilot=1", "all", "search"),
        ("?xray&autopilot", "all", "search"),
        ("?xray=Pinky&autopilot=greedy", "pinky", "greedy"),
        ("?xray=0&autopilot=off", None, None),
    ],
)
def test_a_link_can_switch_on_the_xray_and_the_autopilot(query, xray, pilot):
    assert read_link(query) == Link(xray=xray, pilot=pilot)


def test_a_link_names_a_puzzle():
    words = [read_link(f"?puzzle{end}").puzzle for end in ("", "=Daily", "=12", "=2027-01-31")]
    assert words == ["daily", "daily", "12", "2027-01-31"]
    link = read_link("?puzzle=<b>")
    assert link.puzzle is None and link.errors[0].startswith("puzzle must be daily, a date")


def test_a_link_names_a_maze_by_its_seed_and_style():
    assert read_link("?maze=7").changes == {"maze": generate(7)}
    assert read_link(f"?maze=7&style={STYLES[1]}").changes == {"maze": generate(7, STYLES[1])}
    assert read_link("?maze=arcade").adjust(Settings(maze=generate(7))) == Settings()


@pytest.mark.parametrize(
    ("part", "error"),
    [
        ("level=257", "level must be 1 to 256"),
        ("level=", "level must be 1 to 256"),
        ("level=%ff%00", "level must be 1 to 256"),
        ("level=<img src=x>, not <b>", "level must be 1 to 256"),
        ("bonus=1", "bonus must be 10000, 15000, 20000 or none"),
        ("xray=sue", "xray must be all, blinky, pinky, inky or clyde"),
        ("autopilot=me", "autopilot must be random, greedy or search"),
        ("autopilot=os:getcwd", "autopilot must be random, greedy or search"),
        ("ghosts=<b>", "ghosts must be a whole number from 0 to 4"),
        ("fright_seconds=nan", "fright_seconds must be a number from 0 to 600"),
        ("speed_up=2", "speed_up must be true or false"),
        ("characters=<b>", "a character is one of blinky, pinky, inky, clyde, random"),
        ("maze=-1", "maze must be a whole number or arcade"),
        (f"style={STYLES[0]}", "style needs a maze, as in maze=7"),
        ("rotation=90", "rotation must be 0 or 180"),
        ("levle=3", "a name is unknown: try level"),
    ],
)
def test_a_bad_part_is_ignored_with_its_reason_and_the_rest_counts(part, error):
    assert read_link(f"?{part}&lives=5") == Link({"lives": 5}, errors=[error])


def test_a_link_past_the_limit_is_ignored_whole():
    query = "?lives=5&padding=".ljust(MAX_QUERY, "x")
    assert read_link(query) == Link({"lives": 5})
    assert read_link(query + "x") == Link(errors=["it is longer than 2,000 characters"])


def test_a_link_sets_the_harmless_options_and_no_others():
    link = read_link("?ghost-marks&rotation=180&volume=10&fullscreen=1&cocktail=<b>")
    assert link.options == {"ghost_marks": True, "rotation": 180}
    assert link.errors == ["cocktail must be true or false"]


def test_a_link_can_change_every_rule():
    link = read_link(
        "?ghosts=2&characters=Pinky,random&seed=9&ghost-speed=80&pacman_speed=120"
        "&fright_seconds=2.5&scatter_seconds=0&up_bug=0&speed_up=true&without=inky"
    )
    assert (link.errors, set(link.rules)) == ([], set(Rules.parameters))
    rules = Rules(2, ("pinky", "random"), 9, 80, 120, 2.5, 0, False, True, ("inky",))
    assert link.adjust(Settings()) == Settings(rules=rules)


@pytest.mark.parametrize("query", ["?speed_up", "?speed_up=1", "?Speed-Up=on"])
def test_a_links_rule_is_laid_over_the_stored_rules(query):
    stored = Settings(rules=Rules(ghosts=1))
    assert read_link(query).adjust(stored).rules == Rules(ghosts=1, speed_up=True)


def test_a_link_carries_a_game_or_a_maze_whole():
    variant = Replay(Settings(maze=generate(3), rules=Rules(ghosts=2)), [(9, Switch.COIN)])
    for shared in (best_game(), variant, generate(7)):
        assert read_fragment(fragment_of(shared)) == shared


def test_a_game_link_of_the_first_version_opens():
    replay = read_fragment("#game=eNpLTkzKzEst0S1KLchJrFQw5MrJLEstVjDlMlHQ5TJSSM7PzOMCAOGYCv4")
    assert replay == Replay(Settings(lives=5), [(4, 0), (2, Switch.COIN)])


@pytest.mark.parametrize("fragment", ["", "#", "#top", "#section=2"])
def test_a_fragment_that_is_not_ours_is_ignored(fragment):
    assert read_fragment(fragment) is None


@pytest.mark.parametrize("kind", ["game", "maze"])
def test_a_link_that_holds_something_else_is_refused_without_quoting_it(kind):
    with pytest.raises(ValueError, match=f"^it holds no {kind} that this Cabinet can play$"):
        read_fragment(f"#{kind}={share_link.pack('<b>call this number</b>')}")
