"""Reading and writing patterns. Expected values come from docs/patterns.md."""

from pathlib import Path

import pytest

from cabinet import Rules, Settings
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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": not a pattern: it has none of the letters"),
        ("# only a remark", ": not a pattern"),
        ("LDR\nCherry pattern", ":2: 'cherry' is no direction"),
        ("L3 D", ":1: 'l3' is no direction"),
        ("cabinet-pattern 2\nL", ":1: version '2' is newer"),
        ("cabinet-pattern\nL", ":1: bad version"),
        ("cabinet-replay 1\n5 left", ":1: 'cabinet' is no direction"),
        ("levels 0\nL", ":1: level must be 1 to 256"),
        ("levels 9-3\nL", ":1: levels 9-3 run backwards"),
        ("levels all\nL", ":1: levels are written as"),
        ("lives 4\nL", ":1: lives must be"),
        ("lives 1\nlives 2\nL", ":2: lives is set twice"),
        ("ghosts 9\nL", ":1: ghosts must be"),
        (f"maze {'X' * 28}\nL", ":1: a maze has 31 rows, not 1"),
        ("LDR\nlevel 2\nLDR", ":2: 'level' comes after letters"),
        ("L\n" * 1001, ":1001: the pattern is longer than the limit of 1,000 letters"),
        (" \n" * 40_000, ": the file is larger than the limit of 64 KB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_one_line_with_its_place_and_cause(text, message):
    with pytest.raises(PatternError) as fault:
        Pattern.parse(text)
    assert str(fault.value).startswith(f"<pattern>{message}")


@pytest.mark.parametrize("arguments", [("",), ("ldr",), ("L", (0,))])
def test_a_pattern_cannot_be_made_of_anything_else(arguments):
    with pytest.raises(ValueError, match=r"letters L, R, U and D|level must be"):
        Pattern(*arguments)
