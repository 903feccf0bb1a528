"""Reading and writing patterns. Expected values come from docs/reference/patterns.md."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet import Rules, Settings
from cabinet.formats.pattern_text import DIE, Step, spell
from cabinet.mazes import generate
from cabinet.patterns import Pattern, PatternError

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    "text",
    [
        "LDRDRRU",
        "ldr drr u",
        "L, D, R,\r\n\r\nD;R\tR u.",
        "← ↓ → ↓ → → ↑",
        "⬅️⬇️➡️⬇️➡️➡️⬆️",
        "<v>v>>^",
        "<- v -> v -> -> ^",
        "<-- v --> v --> --> ^",
        "<=v=>v=>=>^",
        "< v -> v -> -> ^",
        "← -> ↓ -> → -> ↓ -> → -> → -> ↑",
        "LD→D→→U",
        "L -> D -> R -> D -> R -> R => U",
        "L → D → R → D → R → R → U",
        "L-D-R \N{EN DASH} D/R|R U",
        "Left, down, RIGHT down right right up",
        "1. L\n2. D\n3) RDR\n4: RU",
        "# old level 1 route\nLDR // round the corner\nDR (wait for the fruit) RU # up",
        "```text\nLDRDRRU\n```",
        "(LDR) (D, R) RU",
        "['L', 'D', \N{LEFT DOUBLE QUOTATION MARK}R\N{RIGHT DOUBLE QUOTATION MARK}]\nDRRU",
        "\N{FULLWIDTH LATIN CAPITAL LETTER L}DR\N{NO-BREAK SPACE}DRRU",
        "CABINET-PATTERN 1\nLDRDRRU",
    ],
)
def test_letters_are_read_as_people_paste_them(text):
    assert Pattern.parse(text) == Pattern("LDRDRRU")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "a.txt"
    path.write_bytes("Level 5:\r\n← ↓ →\r\n".encode(encoding))
    assert Pattern.load(path) == Pattern("LDR", (5,))


@pytest.mark.parametrize(
    ("words", "levels"),
    [("5", (5,)), ("7-8, 5 11", (5, 7, 8, 11)), ("2 to 4", (2, 3, 4)), ("254+", (254, 255))],
)
def test_levels_are_numbers_and_ranges(words, levels):
    assert Pattern.parse(f"levels {words}\nL").levels == levels


def test_a_pattern_keeps_its_levels_settings_rules_and_maze(tmp_path):
    settings = Settings(difficulty="hard", maze=generate(3), rules=Rules(speed_up=True, ghosts=2))
    pattern = Pattern("LRUD" * 11, (9, 3, 4), settings)
    pattern.save(tmp_path / "a.pattern")
    assert Pattern.load(tmp_path / "a.pattern") == pattern
    assert str(pattern).startswith("cabinet-pattern 1\nlevels 3-4,9\ndifficulty hard\n")


def test_a_stored_file_of_version_1_opens_whole():
    settings = Settings(lives=5, difficulty="hard", rules=Rules(speed_up=True))
    expected = Pattern("LDRDRRULURULLLDRDLDLLURUL", (5, 7, 8), settings)
    assert Pattern.load(STORED / "version-1.pattern") == expected


def test_a_stored_file_of_version_2_opens_whole():
    expected = Pattern("LD R@9,29 D@12,29 wait 30 R", (21, 22), Settings(lives=5))
    assert Pattern.load(STORED / "version-2.pattern") == expected
    assert str(expected) == (STORED / "version-2.pattern").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "LD L@25,8 wait 30 U",
        "l, d, left @ 25, 8; WAIT 30 frames, up",
        "← ↓ ←@(25, 8) wait: 30f ↑",
        "L → D → L@25,8 → wait 30 → U",
        "1. L\n2. D\n3. L@25,8\n4. wait 0.5 s\n5. U",
        "(L-D) (L@25,8) (wait 0.5 seconds) (↑)",
        '{"name": "Ninth key (R)", "route": "LD L@25,8 wait 30 U", "more": {"route": 1}}',
        '```json\n// Mine\n{"route": "LD L@25,8 wait 30 U"}\n```',
        '\n {"Route": ["L", "D", "L@25,8", "wait 30", "U"], "levels": null}',
    ],
)
def test_tiles_and_waits_are_read_as_people_write_them(text):
    pattern = Pattern.parse(text)
    assert pattern.steps == (
        Step("L"),
        Step("D"),
        Step("L", (25, 8)),
        Step("", None, 30),
        Step("U"),
    )
    assert (pattern.letters, pattern.origin.comments) == ("LD L@25,8 wait 30 U", ())


@pytest.mark.parametrize(
    ("levels", "expected"),
    [("5", (5,)), ("[9.0, 2]", (2, 9)), ('"254+"', (254, 255)), ('["2-3", 7]', (2, 3, 7))],
)
def test_json_levels_are_numbers_or_ranges(levels, expected):
    assert Pattern.parse(f'{{"levels": {levels}, "route": "L"}}').levels == expected


@pytest.mark.parametrize(
    ("bracket", "steps"), [("(R-D)", "RD"), ("(→ ↓)", "RD"), ("(wait 1 second)", " wait 60 ")]
)
def test_steps_in_brackets_are_steps_but_stay_comments_in_a_file_of_version_1(bracket, steps):
    assert Pattern.parse(f"L {bracket} U") == Pattern(f"L{steps}U")
    released = Pattern.parse(f"cabinet-pattern 1\nL {bracket} U")
    assert (released, released.origin.comments) == (Pattern("LU"), ((2, bracket),))


@pytest.mark.parametrize("text", ["L -> D -> L", "L → D → L", "<- v <-"])
def test_arrows_between_all_the_letters_only_join_them(text):
    assert Pattern.parse(text) == Pattern("LDL")


@pytest.mark.parametrize(
    "members",
    [
        '"speed_up": true, "difficulty": "hard", "lives": 5, "without": ["inky", "clyde"]',
        '"Speed-Up": "on", "settings": {"Difficulty": "HARD", "lives": 5}, "without": "inky,clyde"',
        '"rules": {"speedUp": 1, "without": ["inky", "clyde"]}, "difficulty": "hard", "lives": "5"',
    ],
)
def test_json_has_every_setting_and_rule(members):
    rules = Rules(speed_up=True, without=("inky", "clyde"))
    expected = Settings(difficulty="hard", lives=5, rules=rules)
    assert Pattern.parse(f'{{"route": "L", {members}}}').settings == expected


def test_a_stored_file_of_version_3_opens_whole():
    expected = Pattern("R@10,26+5 L+1 D die R wait 30 U", (256,))
    assert Pattern.load(STORED / "version-3.pattern") == expected
    assert str(expected) == (STORED / "version-3.pattern").read_text("utf-8")


@pytest.mark.parametrize("header", ["", "cabinet-pattern 2"])
def test_a_comment_of_an_older_version_does_not_become_a_newer_step(header):
    assert Pattern.parse(f"{header}\nL (die) D (R+2)") == Pattern("LD")


def test_words_in_brackets_are_listed_as_left_out():
    pattern = Pattern.parse("LD\nR (wait for the fruit) U # not this")
    assert (pattern.letters, pattern.origin.comments) == ("LDRU", ((2, "(wait for the fruit)"),))


LETTERS = st.sampled_from("LRUD")
TILES = st.none() | st.tuples(st.integers(-2, 29), st.integers(2, 33))
STEPS = st.one_of(
    st.builds(
        lambda letter, tile, delay: Step(letter, tile, delay=delay),
        LETTERS,
        TILES,
        st.none() | st.integers(0, 99),
    ),
    st.integers(0, 99).map(lambda frames: Step("", frames=frames)),
    st.just(DIE),
)


@pytest.mark.slow
@given(LETTERS, st.lists(STEPS, max_size=45))
def test_any_steps_are_read_back_as_they_were_written(first, others):
    steps = (Step(first), *others)
    assert Pattern.parse(str(Pattern(spell(steps)))).steps == steps


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": not a pattern: it has none of the letters"),
        ("# only a comment", ": not a pattern"),
        ("LDR\nCherry pattern", ":2: 'cherry' is not a direction"),
        ("L3 D", ":1: 'l3' is not a direction"),
        ("cabinet-pattern 4\nL", ":1: version 4 is newer"),
        ("L\n← -> ↓ -> ←", ":2: '->' could mean right, or only join the steps"),
        ("L D -> D ->", ":1: '->' could mean right"),
        ("L@9,26+7201", ":1: the waits come to more than"),
        ('{"route": "L", "difficulty": "easy"}', ": difficulty must be"),
        ('{"route": "L", "speed_up": true, "rules": {"speedUp": 0}}', ": 'speedup' is given twice"),
        ("cabinet-pattern\nL", ":1: bad version"),
        ("cabinet-replay 1\n5 left", ":1: 'cabinet' is not a direction"),
        ("levels 0\nL", ":1: level must be 1 to 256"),
        ("levels 9-3\nL", ":1: levels 9-3 run backwards"),
        ("levels all\nL", ":1: levels are written as"),
        ("lives 4\nL", ":1: lives must be"),
        ("lives 1\nlives 2\nL", ":2: lives is set twice"),
        ("ghosts 9\nL", ":1: ghosts must be"),
        (f"maze {'X' * 28}\nL", ":1: a maze has 31 rows, not 1"),
        ("LDR\nlevel 2\nLDR", ":2: 'level' comes after letters"),
        ("L\nwait", ":2: a wait needs its length"),
        ("L wait 1.5 U", ":1: 'wait 1.5' is not a whole number of frames"),
        ("L wait 2 minutes", ":1: 'minutes' is not a direction"),
        ("wait 30", ": not a pattern"),
        ("L wait 7000\nwait 201", ":2: the waits come to more than the limit of 7,200 frames"),
        ("L@25", ":1: 'l@25' names no tile"),
        ("L@25,8000", ":1: 'l@25,8000' names no tile"),
        ('{"route": "L",\n}', ":2: bad JSON"),
        ('{"name": "LDR"}', ": not a pattern: the JSON object has no 'route'"),
        ('{"route": [{"way": "L"}]}', ": 'route' must be text or a number, or a list"),
        ('{"route": "L", "route": "R"}', ": 'route' is given twice"),
        ('{"route": "L", "levels": 0}', ": level must be 1 to 256"),
        ('{"route": "L", "levels": true}', ": levels are written as"),
        ('[{"route": "L"}]', ": this is a JSON list: a file holds one pattern"),
        ('{"a": ' * 9000, ": bad JSON: it is nested too deeply"),
        ("7" * 65_000, ":1: '7777777777"),
        ("-" * 65_000, ": not a pattern"),
        ("=" * 65_000, ":1: '=========="),
        ("wait " + "7" * 65_000, ":1: a wait needs its length"),
        ("levels " + "7" * 65_000, ":1: level must be 1 to 256"),
        ("L\n" * 1001, ":1001: the pattern is longer than the limit of 1,000 steps"),
        (" \n" * 40_000, ": the file is larger than the limit of 64 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_is_one_line_with_its_place_and_cause(text, message):
    with pytest.raises(PatternError) as error:
        Pattern.parse(text)
    assert str(error.value).startswith(f"<pattern>{message}")


@pytest.mark.parametrize("arguments", [("",), ("ldr",), ("L,D",), ("wait 3",), ("L", (0,))])
def test_a_pattern_cannot_be_made_of_anything_else(arguments):
    with pytest.raises(ValueError, match=r"letters L, R, U and D|level must be"):
        Pattern(*arguments)
