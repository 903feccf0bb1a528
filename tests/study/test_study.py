"""`cabinet study` from end to end. Figures are checked against each other, or against textbooks."""

import csv
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from math import inf
from pathlib import Path
from statistics import fmean, stdev

import pytest

from cabinet import Game, Replay
from cabinet.cli import main
from cabinet.mazes import generate, save
from cabinet.processes import WorkerDied
from cabinet.study.plan import StudyError, load
from tests.desktop import wait_for

for library in ("networkx", "matplotlib", "scipy", "tqdm"):
    pytest.importorskip(library)

from cabinet.study import plots, runner  # noqa: E402

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
STUDY = """games = 3
max_seconds = 25
lives = 1
[vary]
style = ["arcade", "corridors"]
ghost_speed = [100, 150]
"""
TABLES = ("games.csv", "summary.csv", "effects.csv", "deaths.csv")


def table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def tables(folder):
    return [(folder / name).read_text() for name in TABLES]


def recorded(folder):
    return (folder / runner.JOURNAL).read_text().splitlines()[1:]


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    """The folder of a finished study, which holds its file too."""
    folder = tmp_path_factory.mktemp("done")
    (folder / "study.toml").write_text(STUDY)
    assert main(["study", str(folder / "study.toml"), "-o", str(folder), "--jobs", "2"]) == 0
    return folder


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Run a study in `tmp_path`, without the plots."""
    monkeypatch.setattr(plots, "every", lambda study: ())

    def study(*flags, text=STUDY):
        (tmp_path / "study.toml").write_text(text)
        return main(["study", str(tmp_path / "study.toml"), "-o", str(tmp_path), *flags])

    return study


def test_there_is_a_row_a_game_and_a_plot_a_parameter(done):
    games = table(done / "games.csv")
    assert [(row["style"], row["ghost_speed"], row["seed"]) for row in games] == [
        (style, speed, seed)
        for style in ("arcade", "corridors")
        for speed in ("100", "150")
        for seed in "012"
    ]
    killers = {death["game"]: death["killer"] for death in table(done / "deaths.csv")}
    assert killers == {row["game"]: row["killer"] for row in games if row["deaths"] != "0"} != {}
    assert games[0]["maze_junctions"] == "34"
    for name in ("style", "ghost_speed", "maze_measures", "deaths"):
        assert (done / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def interval_of_three(values, least=-inf):
    """Student's t for two degrees of freedom is 4.3027."""
    reach = 4.3027 * stdev(values) / 3**0.5
    mean = fmean(values)
    return pytest.approx([mean, max(mean - reach, least), mean + reach], abs=0.1)


def test_the_summary_has_students_intervals_and_the_effects_are_paired_by_seed(done):
    scores = [int(row["score"]) for row in table(done / "games.csv")]
    row = table(done / "summary.csv")[1]
    assert row["n"] == "3"
    found = [float(row[f"score_{part}"]) for part in ("mean", "low", "high")]
    assert found == interval_of_three(scores[3:6], least=0)

    row = table(done / "effects.csv")[1]
    assert (row["parameter"], row["value"], row["against"]) == ("ghost_speed", "150", "100")
    changes = [(scores[n + 3] - scores[n] + scores[n + 9] - scores[n + 6]) / 2 for n in range(3)]
    found = [float(row[f"score_{part}"]) for part in ("change", "low", "high")]
    assert found == interval_of_three(changes)


def test_no_interval_goes_past_what_can_occur_or_claims_certainty(done):
    arcade = table(done / "summary.csv")[:2]
    for row in arcade:
        for name, most in {"deaths": 1, "levels": 1, "dots": 244, "won": 1}.items():
            assert 0 <= float(row[f"{name}_low"]) < float(row[f"{name}_high"]) <= most
    for row in table(done / "effects.csv"):
        assert -1 <= float(row["deaths_low"]) < float(row["deaths_high"]) <= 1


def test_results_do_not_depend_on_the_number_of_jobs(done, study, tmp_path, capsys):
    assert study("--jobs", "1") == 0
    assert tables(tmp_path) == tables(done)
    assert "12/12" in capsys.readouterr().err


def test_a_dask_cluster_on_loopback_gives_the_same_results_and_outlives_a_pilot(
    done, study, tmp_path, monkeypatch
):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "endless.py").write_text("def pilot(board):\n    while True: pass")
    monkeypatch.syspath_prepend(tmp_path)
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=1,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    ) as cluster:
        assert study("--scheduler", cluster.scheduler_address) == 0
        assert tables(tmp_path) == tables(done)
        text = 'games = 1\npilot_seconds = 1\nvary.pilot = ["endless:pilot", "random"]'
        assert study("--scheduler", cluster.scheduler_address, text=text) == 0
    failures = [row["failure"][:19] for row in table(tmp_path / "games.csv")]
    assert failures == ["line 2: out of time", ""]


def test_a_journal_torn_by_a_crash_loses_only_the_torn_game(done, study, tmp_path, capsys):
    lines = (done / runner.JOURNAL).read_text().splitlines(keepends=True)
    (tmp_path / runner.JOURNAL).write_text("".join(lines[:10]) + lines[10][:30])
    assert study("--jobs", "1") == 0
    assert "(3 played now)" in capsys.readouterr().out
    assert tables(tmp_path) == tables(done)


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_worker_and_loses_or_repeats_no_game(done, study, tmp_path, number):
    command = ["study", str(done / "study.toml"), "-o", str(tmp_path), "--jobs", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "cabinet", *command],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job would otherwise pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for(lambda: runner.read_journal(tmp_path), "the first game")
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        # Workers hold this pipe too, so it ends only when they have.
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 128 + number
    assert b"Traceback" not in errors
    before = recorded(tmp_path)
    assert study("--jobs", "1") == 0
    assert recorded(tmp_path)[: len(before)] == before
    assert sorted(recorded(tmp_path)) == sorted(recorded(done))
    assert tables(tmp_path) == tables(done)


def test_a_failed_worker_is_one_line_and_the_finished_games_are_kept(done, tmp_path):
    entries = runner.read_journal(done)

    def pool(function, trials):
        yield from ((index, entries[trial.key].outcome) for index, trial in enumerate(trials[:5]))
        yield 5, WorkerDied(-9, "")

    with pytest.raises(StudyError, match=r"a worker failed \(.*exit code -9"):
        runner.run(load(done / "study.toml"), tmp_path, pool)
    assert len(runner.read_journal(tmp_path)) == 5


def test_a_study_can_grow_shrink_or_change_and_no_game_is_lost(done, study, tmp_path, capsys):
    shutil.copy(done / runner.JOURNAL, tmp_path)
    assert study("--jobs", "1", text=STUDY.replace("[100, 150]", "[50, 100]")) == 0
    assert "12 games (6 played now)" in capsys.readouterr().out
    assert study() == 0
    assert "(0 played now)" in capsys.readouterr().out
    assert tables(tmp_path) == tables(done)


def test_the_tables_that_a_grown_study_replaces_are_kept(done, study, tmp_path):
    for name in (runner.JOURNAL, "games.csv"):
        shutil.copy(done / name, tmp_path)
    assert study() == 0
    assert not list(tmp_path.glob("*.old-*"))
    assert study("--jobs", "1", text=STUDY.replace("games = 3", "games = 4")) == 0
    assert table(tmp_path / "games.old-1.csv") == table(done / "games.csv")


def test_each_row_of_the_report_has_a_command_that_replays_its_typical_game(done):
    report = (done / "report.md").read_text()
    assert report.startswith("# Findings\n\n")
    commands = re.findall(r"(?m)`cabinet (study .*)` \|$", report)
    rows, games = (
        table(done / "effects.csv") + table(done / "summary.csv"),
        table(done / "games.csv"),
    )
    assert len(commands) == len(rows) == 2 + 4
    for command, row in zip(commands, rows, strict=True):
        assert main(shlex.split(command)) == 0
        board = Game.from_replay(Replay.load(done / f"game-{row['typical_game']}.replay")).board
        game = games[int(row["typical_game"]) - 1]
        assert board.points == int(game["score"])
        wanted = {row["parameter"]: row["value"]} if "value" in row else row
        assert all(game[name] == wanted.get(name, game[name]) for name in ("style", "ghost_speed"))


def test_a_table_that_no_study_wrote_is_kept(study, tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    assert study(text="games = 1\nmax_seconds = 1") == 0
    assert (tmp_path / "games.old-1.csv").read_text() == "mine"


def test_any_game_can_be_written_as_a_replay(done, study, tmp_path):
    shutil.copy(done / runner.JOURNAL, tmp_path)
    assert study("--replay", "11") == 0
    board = Game.from_replay(Replay.load(tmp_path / "game-11.replay")).board
    assert board.score == int(table(done / "games.csv")[10]["score"])
    assert (board.settings.maze, board.settings.rules.ghost_speed) == (
        generate(1, "corridors"),
        150,
    )
    assert study("--replay", "13") == 2


def test_a_mazes_name_stays_text_in_tables_and_plots(tmp_path):
    save(generate(1), tmp_path / "=$^$.txt")
    (tmp_path / "study.toml").write_text('games = 1\nmax_seconds = 1\nvary.maze = ["=$^$.txt"]')
    assert main(["study", str(tmp_path / "study.toml"), "-o", str(tmp_path), "--jobs", "1"]) == 0
    assert table(tmp_path / "games.csv")[0]["maze"] == "'=$^$.txt"
    assert (tmp_path / "maze.png").exists()
