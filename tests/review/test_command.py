"""`cabinet review`."""

import json
import re

import pytest

from cabinet import Game, Replay, Settings, Switch
from cabinet.cli import main


@pytest.fixture
def game(tmp_path):
    game = Game.start(Settings(lives=1), players=2)
    game.hold(Switch.LEFT, until=lambda board: not board.in_game)
    game.replay.save(tmp_path / "a&b.replay")
    return str(tmp_path / "a&b.replay")


def test_it_prints_each_death_and_each_level(game, capsys):
    assert main(["review", game]) == 0
    out = capsys.readouterr().out
    assert out.startswith("70 and 70 points, 2 deaths\n")
    assert re.findall(r"Death \d: player \d", out) == ["Death 1: player 1", "Death 2: player 2"]
    assert out.count("caught you standing still") == out.count("Keep moving") == 2
    assert re.findall(r"Total \(player (\d)\) .* 70 +14,800", out) == ["1", "2"]
    assert len(re.findall(r"Wait: 0 in 10 get away\. \w+: \d+ in 10", out)) == 2
    assert out.count("simulated") == 1 and "distance" not in out


def test_the_json_holds_the_inputs_that_get_away(game, capsys):
    assert main(["review", game, "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert [level["player"] for level in data["levels"]] == [1, 2]
    for death in data["deaths"]:
        escape = death["last_escape"], death["escape"]
        for frame, runs in (escape, (death["mistake"]["frame"], death["mistake"]["inputs"])):
            branch = Game.from_replay(Replay.load(game), frame)
            for count, word in runs:
                assert not branch.hold(Switch[word.upper()], count).dying
            assert branch.board.frame == death["frame"] + 120


def test_the_page_has_a_picture_of_each_death_and_needs_no_other_file(game, tmp_path, capsys):
    pytest.importorskip("PIL")
    assert main(["review", game, "-o", str(tmp_path / "review.html")]) == 0
    page = (tmp_path / "review.html").read_text("utf-8")
    assert page.count("data:image/png;base64,") == 2
    assert set(re.findall(r'(?:href|src)="(\w+)', page)) == {"data"}
    assert "Review of a&amp;b.replay" in page
    assert capsys.readouterr().out == ""


def test_a_replay_with_no_game_says_so(tmp_path, capsys):
    Replay(runs=[(100, 0)]).save(tmp_path / "idle.replay")
    assert main(["review", str(tmp_path / "idle.replay")]) == 0
    assert capsys.readouterr().out == "No game is played in this replay.\n"


@pytest.mark.parametrize("output", ["a&b.replay", "nowhere/page.html"])
def test_a_bad_output_is_refused_in_one_line_and_the_replay_stays(game, tmp_path, capsys, output):
    before = Replay.load(game)
    assert main(["review", game, "-o", str(tmp_path / output)]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert Replay.load(game) == before
