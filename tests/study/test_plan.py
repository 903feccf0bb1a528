"""A study's file. It needs no extra."""

import pytest

from cabinet.board import Rules
from cabinet.board.config.maze import ARCADE_MAZE
from cabinet.formats.files import InputError
from cabinet.mazes import generate, save
from cabinet.study.plan import load

EXAMPLE = (
    'games = 6\nlevels = 1\npilot = "greedy"\n[vary]\nfright_seconds = [0, 6]\nghosts = [1, 4]\n'
)

HUGE = "games = 1000\n" + "".join(
    f"vary.{name} = {list(range(25, 75))}\n"
    for name in ("ghost_speed", "pacman_speed", "fright_seconds", "scatter_seconds", "level")
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "study.toml").write_bytes(text.encode(encoding))
        return load(tmp_path / "study.toml")

    return read


def test_every_combination_gets_the_same_seeds(read):
    rules = [(trial.settings().rules, trial.seed) for _, trial in read(EXAMPLE).trials]
    assert rules == [
        (Rules(fright_seconds=seconds, ghosts=ghosts), seed)
        for seconds in (0, 6)
        for ghosts in (1, 4)
        for seed in range(6)
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (EXAMPLE.replace("\n", "\r\n"), "utf-8-sig"),
        (EXAMPLE, "utf-16"),
        (EXAMPLE.replace("= 6", '= "6"'), "utf-8"),
        (EXAMPLE.upper(), "utf-8"),
        (EXAMPLE.replace(" ", "\t").replace("\n", "\n\n").replace("_", "-"), "utf-8"),
        ("version = 1 # caf\u00e9\n" + EXAMPLE.replace("6]", "6.0]"), "cp1252"),
    ],
    ids=range(6),
)
def test_a_study_as_people_save_it_reads_like_a_clean_one(read, text, encoding):
    assert read(text, encoding) == read(EXAMPLE)


def test_any_rule_the_pilot_and_the_settings_can_be_varied(read):
    plan = read(
        """games = 1
        [vary]
        pilot = ["random", "search"]
        characters = ["arcade", "pinky, random"]
        ghost_speed = [90]
        pacman_speed = [110]
        scatter_seconds = ["arcade", 1.5]
        up_bug = [False]
        speed_up = [true]
        bonus = ["none"]
        lives = [5]
        """
    )
    condition, trial = plan.trials[-1]
    assert condition["characters"].label == "pinky+random+pinky+random"
    assert trial.settings().rules == Rules(
        4, ("pinky", "random"), 0, 90, 110, None, 1.5, False, True
    )
    assert (trial.settings().lives, trial.settings().bonus) == (5, None)


def test_a_trait_of_one_ghost_can_be_swept(read):
    text = 'games = 1\nclyde_corner = "13/17"\nwithout = ["inky"]\nvary.pinky_ahead = [4, 8]'
    assert [trial.settings().rules for _, trial in read(text).trials] == [
        Rules(characters=("blinky", pinky, "inky", "clyde:corner=13/17"), without=("inky",))
        for pinky in ("pinky", "pinky:ahead=8")
    ]


def test_neutral_zones_put_the_arcades_maze_on_a_generated_ones_terms(read):
    plan = read('games = 1\nzones = "neutral"\nvary.style = ["arcade", "tunnels"]')
    arcade, generated = (trial.settings().maze for _, trial in plan.trials)
    assert (arcade.rows, arcade.no_turn, arcade.arcade_quirks) == (ARCADE_MAZE.rows, (), False)
    assert generated == generate(0, "tunnels")


@pytest.mark.slow
def test_a_style_deals_each_seed_its_own_maze_and_a_file_is_found_beside_the_study(read, tmp_path):
    plan = read('games = 2\nseed = 5\nvary.style = ["arcade", "tunnels"]')
    expected = [ARCADE_MAZE, ARCADE_MAZE, generate(5, "tunnels"), generate(6, "tunnels")]
    assert [trial.maze() for _, trial in plan.trials] == expected
    save(generate(1), tmp_path / "Mine.txt")
    plan = read('games = 1\nvary.maze = ["arcade", "Mine.txt"]')
    assert [trial.maze() for _, trial in plan.trials] == [ARCADE_MAZE, generate(1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("games = 2\nlevles = 1", ":2: unknown key 'levles': did you mean 'levels'?"),
        ("[vary]\n\ngost_speed = [1]", ":3: unknown key 'gost_speed': did you mean 'ghost_speed'?"),
        ("games = 2\n[very]", ":2: unknown key 'very': did you mean 'vary'?"),
        ('pilot = "gredy"', ":1: no pilot is called 'gredy'; there are random, greedy, search"),
        ("games = 1\npilot = \u201cgreedy\u201d", ":2: this line has curly quotation marks"),
        ("```toml\ngames = 1\n```", ":1: this line is Markdown, not TOML"),
        ("games\u00a0= 1", ":1: this line has a no-break space"),
        ("games = 3.000", ":1: games must be a whole number from 1"),
        ('vary.pilot = ["class/*.py:pilot"]', ":1: no file in "),
        ("pilot_seconds = 0", ":1: pilot_seconds must be a whole number from 1"),
        ('characters = ["pinki"]', ":1: a character is one of blinky, pinky, inky, clyde, random"),
        ("vary.pinky_ahead = [2, 99]", ":1: ahead must be a whole number from -16"),
        ('clyde_shy = 3\ncharacters = "random"', ":2: a random character has no target"),
        ("[vary]\nghosts = [1, 5]", ":2: ghosts must be a whole number from 0 to 4, not 5"),
        ("[vary]\nghosts = 2", ":2: under [vary], ghosts takes a list"),
        ("[vary]\nghosts = [2, 2]", ":2: ghosts has the same value twice"),
        ("[vary]\ngames = 6", ":2: games cannot be varied: put it above [vary]"),
        ("ghosts = [1, 2]", ":1: ghosts has a list of values: put it under [vary]"),
        ("ghosts = 1\n[vary]\nghosts = [2]", ":3: ghosts is both set and varied"),
        ('maze = "arcade"\nstyle = "classic"', ":2: give maze or style, not both"),
        ('maze = "classic"', ":1: 'classic' is a style"),
        ('maze = "absent.txt"', ":1: maze 'absent.txt': "),
        ("games = 0", ":1: games must be a whole number from 1"),
        ("games = 60000\nvary.ghosts = [1, 2]", ":1: that makes 120,000 games, past the limit"),
        ("version = 2\nnew = 1", ":1: version 2 is newer"),
        ("games = 1\npilot = greedy", ":2: bad TOML: invalid value (words go in quotation marks)"),
        ("games = " + "[" * 5000, ":1: bad TOML: it is nested too deeply"),
        ("games = 1\nvary = " + "{a=" * 5000, ":2: bad TOML: it is nested too deeply"),
        ("games = 1\n" + "a." * 2_000 + "a = 1", ":2: unknown key 'a'"),
        ("games" + ".a" * 2_000 + " = 1", ":1: it is nested too deeply"),
        ("pilot" + ".a" * 2_000 + " = 1", ":1: it is nested too deeply"),
        ("vary.ghosts = [{" + "a." * 2_000 + "a = 1}]", ":1: it is nested too deeply"),
        ("games = " + "9" * 15_000, ":1: bad TOML: a number is too long"),
        ("games = 0x" + "f" * 15_000, ":1: a number is too long"),
        (HUGE, ":1: that makes 312,500,000,000 games, past the limit"),
        ('pilot = "absent:pilot"', ":1: no module 'absent' is in "),
        ("", ":1: the study is empty"),
        ("#\n" * 40_000, ": the file is larger than the limit of 16 KB"),
    ],
    ids=lambda value: value[:24],
)
def test_an_error_is_refused_with_its_line(read, text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert str(caught.value).partition("study.toml")[2].startswith(message)


def test_true_may_have_capitals_but_a_files_name_keeps_its_own(read, tmp_path):
    save(generate(1), tmp_path / "True.txt")
    plan = read('up_bug = False\nmaze = "True.txt"')
    assert (plan.fixed["up_bug"].value, plan.fixed["maze"].label) == (False, "True.txt")
