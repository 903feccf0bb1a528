"""`cabinet pattern`. The figures are those in tests/patterns/published.py."""

import json
import re

import pytest
from PIL import Image

from cabinet import Game, Phase, Replay, Rules, Settings
from cabinet.cli import main
from cabinet.patterns import Pattern, check, search, shipped
from tests.patterns.published import LEVEL_21


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key.txt").write_text(", ".join(LEVEL_21.lower()))
    (tmp_path / "short.txt").write_text("LDRDR")
    return lambda words: (main(["pattern", *words.split()]), *capsys.readouterr())


@pytest.mark.slow
def test_check_reports_the_figures_and_writes_a_replay_that_clears(run):
    code, out, _ = run("check key.txt --level 21 -o key.replay")
    assert code == 0
    assert "51.2 s (3,071 frames), with 12,600 points and 2 of 2 fruits" in out
    assert re.search(r"turns: +76\nspoilers: +169\n", out)
    board = Game.from_replay(Replay.load("key.replay")).board
    assert (board.phase, board.level, board.score) == (Phase.CLEARED, 21, 12600)


def test_check_exits_1_and_says_why_on_each_of_a_files_levels(run, tmp_path):
    (tmp_path / "two.txt").write_text(f"levels 5, 7-8\n{LEVEL_21}")
    code, out, _ = run("check two.txt")
    assert code == 1
    assert "Level 5 is not cleared: Clyde catches Pac-Man at tile (1, 29), on letter 23," in out
    assert "levels 7-8" in out
    assert "the letters run out at tile (15, 32)" in run("check short.txt")[1]


def test_flags_are_laid_over_a_files_settings(run, tmp_path):
    (tmp_path / "fast.txt").write_text("speed_up on\nghosts 1\nLDR")
    run("check fast.txt --ghosts 2 -o fast.replay")
    assert Replay.load("fast.replay").settings.rules == Rules(speed_up=True, ghosts=2)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check wall.txt", "wall.txt:2: letter 4, U, leads into a wall at tile (12, 29)"),
        ("practise wall.txt", "wall.txt:2: letter 4, U, leads into a wall"),
        ("draw wall.txt", "wall.txt:2: letter 4, U, leads into a wall"),
        ("check none.txt", "none.txt: No such file"),
        ("check --speed-up --goal score", "the shipped patterns only clear the levels"),
        ("check note.txt", "wall at tile (12, 29); '(go down here)' was read as a comment"),
        ("draw key.txt -o map.txt", "map.txt: a map's name must end in .png or .pdf"),
        ("show --level 257", "must be 1 to 256"),
        ("show --goal best", "invalid choice"),
        ("find --level 255-256", "for level 256 alone"),
        ("find -o no/folder.pattern", "its folder does not exist"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, words, message):
    (tmp_path / "wall.txt").write_text("LDR\nU")
    (tmp_path / "note.txt").write_text("LDR (go down here) U")
    code, out, err = run(words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.slow
def test_draw_writes_a_png_or_a_pdf(run, tmp_path):
    assert run("draw short.txt")[0] == run("draw short.txt -o map.PDF")[0] == 0
    assert Image.open("pattern.png").format == "PNG"
    assert (tmp_path / "map.PDF").read_bytes().startswith(b"%PDF")


def test_show_prints_a_file_with_the_letters_on_lines_of_their_own(run):
    code, out, _ = run("show --level 200")
    assert (code, Pattern.parse(out)) == (0, shipped(200))
    assert "".join(re.findall(r"^[LRUD]+$", out, re.MULTILINE)) == shipped(200).letters


def test_the_goal_and_the_level_choose_the_shipped_pattern(run):
    assert Pattern.parse(run("show --level 2 --goal score")[1]) == shipped(2, "score")
    assert Pattern.parse(run("show --level 256")[1]) == shipped(256)


def test_the_difficulty_and_the_chip_choose_it_too(run):
    code, out, _ = run("show --level 3 --difficulty hard --speed-up")
    fast = Settings(difficulty="hard", rules=Rules(speed_up=True))
    assert (code, Pattern.parse(out)) == (0, shipped(3, settings=fast))


def test_a_json_pattern_dies_where_the_same_settings_in_text_do(run, tmp_path):
    route = shipped(1).letters
    (tmp_path / "a.json").write_text(
        json.dumps({"speed_up": True, "difficulty": "hard", "route": route})
    )
    (tmp_path / "a.txt").write_text(f"speed_up true\ndifficulty hard\n{route}")
    code, out, _ = run("check a.json")
    assert (code, out) == run("check a.txt")[:2]
    assert (code, "Inky catches Pac-Man" in out) == (1, True)


@pytest.mark.slow
def test_convert_writes_a_level_as_a_pattern_or_says_why_not(run, capsys):
    check(Pattern(LEVEL_21), 21).replay.save("game.replay")
    assert main(["convert", "game.replay", "-o", "mine.pattern"]) == 0
    assert "mine.pattern: Level 21 is cleared in 51.2 s" in capsys.readouterr().out
    assert Pattern.load("mine.pattern").levels == (21,)
    assert main(["convert", "game.replay", "--level", "9", "-o", "mine.pattern"]) == 2
    assert "game.replay: the game does not reach level 9\n" in capsys.readouterr().err
    assert main(["convert", "game.replay", "--level", "9", "-o", "other.replay"]) == 2


@pytest.mark.slow
def test_check_says_whether_the_goal_is_met(run, monkeypatch):
    monkeypatch.setattr("cabinet.cli.pattern.survival", lambda *_, **__: 0)
    code, out, _ = run("check --goal score")
    assert code == 0
    assert "14,800 points, 16 of 16 ghosts and 2 of 2 fruits" in out
    assert "the level's highest score" in out
    assert "of the level's 14,800 points are missed" in run("check short.txt --goal score")[1]


@pytest.mark.slow
def test_a_pasted_pattern_with_a_reversal_and_a_wait_is_checked_and_drawn(run, tmp_path):
    (tmp_path / "a.json").write_text('{"route": "R@8,26 (the long way) wait 5 D", "levels": [21]}')
    code, out, err = run("check a.json --ghosts 0")
    assert (code, err) == (1, "a.json: read as a comment, not as steps: '(the long way)'\n")
    assert "Level 21 is not cleared: the letters run out at tile (21, 29)" in out
    assert run("draw a.json")[0] == 0


@pytest.mark.slow
def test_find_prints_a_pattern_that_check_accepts(run, tmp_path):
    code, out, err = run("find --level 3 --ghosts 0 --width 1 --tries 1 --jobs 1 --seed 9")
    assert code == 0
    assert "try 1 of 1" in err
    assert "# cabinet pattern find --level 3 --ghosts 0 --seed 9 --width 1 --tries 1\n" in out
    assert Pattern.parse(out).settings.rules == Rules(ghosts=0)
    (tmp_path / "found.pattern").write_text(out)
    assert run("check found.pattern")[0] == 0


@pytest.mark.parametrize("output", ["", "-o key.txt"])
def test_find_keeps_its_best_so_far_when_it_is_interrupted(run, tmp_path, monkeypatch, output):
    patterns = [Pattern(letters, (1,)) for letters in ("LD", "LDR", "L")]
    results = [search.Found(pattern, (check(pattern),)) for pattern in patterns]

    def try_until_ctrl_c(*_):
        if not results:
            raise KeyboardInterrupt
        return results.pop(0)

    monkeypatch.setattr(search, "_try", try_until_ctrl_c)
    code, out, err = run(f"find --jobs 1 {output}")
    assert code == 130
    assert "The best so far is kept" in err
    assert (Pattern.load("key.txt") if output else Pattern.parse(out)) == Pattern("LDR", (1,))
    assert len(list(tmp_path.glob("key.old*"))) == bool(output)
