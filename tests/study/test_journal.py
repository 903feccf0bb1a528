"""Journals: those of release 1.0.0, and scores past a million. The release wrote the old files."""

import csv
import json
import shutil
from pathlib import Path

import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("networkx")
pytest.importorskip("scipy")

from cabinet import Game
from cabinet.cli import main
from cabinet.formats import study_journal
from cabinet.formats.study_journal import JournalEntry, Outcome
from cabinet.study import plots, runner
from cabinet.study.pilot_digest import pilot_digest
from cabinet.study.trial import Trial, play

RELEASED = Path(__file__).parent / "release-1.0.0"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(plots, "every", lambda study: ())
    return lambda *flags: main(["study", str(RELEASED / "study.toml"), "-o", str(tmp_path), *flags])


def rows(folder):
    return list(csv.reader((folder / "games.csv").read_text().splitlines()))


@pytest.mark.slow
def test_the_releases_study_and_journal_give_its_table_with_no_game_played(study, tmp_path, capsys):
    shutil.copy(RELEASED / runner.JOURNAL, tmp_path)
    assert study() == study("--replay", "8") == 0
    assert "(0 played now)" in capsys.readouterr().out
    assert [row[:-1] for row in rows(tmp_path)] == rows(RELEASED)


def test_the_score_of_a_game_does_not_roll_over(monkeypatch):
    monkeypatch.setattr(Game, "start", lambda settings: Game.stage(settings, score=999_990))
    outcome, replay = play(Trial((("pilot", "greedy"),), 0, 1, 5))
    assert outcome.score == 1_000_000 + Game.from_replay(replay).board.score


def test_an_entry_keeps_the_points_beside_the_displayed_score():
    entry = JournalEntry("key", Outcome(1_234_560, 90, 9, 9, (), False))
    line = study_journal.line_of(entry)
    assert (json.loads(line)["score"], json.loads(line)["points"]) == (234_560, 1_234_560)
    assert study_journal.entries(iter([study_journal.FIRST_LINE, line, "[" * 9999]), "") == {
        "key": entry
    }


@pytest.mark.parametrize(("levels", "is_kept"), [(30, True), (90, False)])
def test_an_old_entry_whose_score_may_have_rolled_over_is_played_again(tmp_path, levels, is_kept):
    trial = Trial((("pilot", "search"),), 0, 256, 86_000)
    old = {"key": trial.key, **Outcome(234_560, levels, 9, 9, (), False)._asdict()}
    (tmp_path / runner.JOURNAL).write_text(f'{{"cabinet-journal": 1}}\n{json.dumps(old)}\n')
    assert runner.still_holds(runner.read_journal(tmp_path)[trial.key], trial) is is_kept


def test_the_releases_games_of_search_are_played_again_and_those_of_greedy_are_not():
    old = JournalEntry("key", Outcome(100, 0, 9, 9, (), True), has_points=False)
    trials = [
        Trial((("pilot", name),), 0, 1, 5, pilot_digest(name)) for name in ("search", "greedy")
    ]
    assert [runner.still_holds(old, trial) for trial in trials] == [False, True]
