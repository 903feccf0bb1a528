"""The sentences of a report, from made-up games whose figures can be worked out on paper."""

import csv

import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("networkx")
pytest.importorskip("scipy")

from cabinet.board import ARCADE_MAZE
from cabinet.formats.study_journal import Outcome
from cabinet.study import trial
from cabinet.study.findings import findings
from cabinet.study.plan import load
from cabinet.study.report import report, tables
from cabinet.study.results import GameGroup, StudyResults


@pytest.fixture
def made_up(tmp_path):
    """A study's results, with scores from a function of the seed and the parameters."""

    def made_up(text, score, levels=0):
        (tmp_path / "study.toml").write_text(text)
        plan = load(tmp_path / "study.toml")
        scores = [score(trial.seed, dict(trial.values)) for _, trial in plan.trials]
        return StudyResults(plan, [Outcome(points, levels, 1, 1, (), False) for points in scores])

    return made_up


def test_the_parameter_that_mattered_most_comes_first_with_its_interval(made_up):
    def score(seed, values):
        noise = 10 if seed % 2 else -10
        by_ghosts = {4: 0, 3: noise, 2: 500 + noise, 1: 100 + noise}[values["ghosts"]]
        return 1000 + seed + by_ghosts + noise * (values["lives"] == 5)

    text = "games = 10\n[vary]\nup_bug = [true, false]\nlives = [3, 5]\nghosts = [4, 3, 2, 1]"
    ghosts, *others, _ = findings(made_up(text, score))
    # Student's t for nine degrees of freedom is 2.262, and the standard error is 10 / 3.
    assert ghosts == (
        "`ghosts` mattered most. With `2` in place of `4`, Pac-Man scored 500 more points "
        "(95% interval 492 to 508). "
        "`1` also differed from `4`: see the table. The trials cannot tell `3` from `4`."
    )
    lives, up_bug = sorted(others)
    assert up_bug == "`up_bug` changed nothing: every game ended as it did with `true`."
    assert lives.startswith("The trials cannot tell whether `lives` matters.")
    assert "-8 to +8 points" in lives


def test_an_interval_that_only_just_misses_zero_is_not_called_a_finding(made_up):
    def score(seed, values):
        return 100 - (values["ghosts"] == 1) * (18 if seed % 2 else -2)

    finding = findings(made_up("games = 10\nvary.ghosts = [4, 1, 2]", score))[0]
    assert finding.startswith("`ghosts` may matter, but")
    assert "scored 8 fewer points (95% interval 0 to 16)" in finding


@pytest.mark.parametrize(
    ("games", "words"), [(1, "cannot tell"), (2, "cannot tell"), (9, "mattered")]
)
def test_the_same_change_in_every_seed_counts_only_when_the_seeds_are_many(made_up, games, words):
    text = f"games = {games}\nvary.ghosts = [4, 1]"
    assert words in findings(made_up(text, lambda seed, values: values["ghosts"]))[0]


@pytest.mark.parametrize(("levels", "words"), [(1, "too easy to tell"), (0, "too hard to tell")])
def test_a_study_with_only_wins_or_only_losses_says_so(made_up, levels, words):
    study = made_up("games = 6\nvary.ghosts = [4, 1]", lambda seed, v: seed % v["ghosts"], levels)
    parameter, last = findings(study)
    assert words in last
    assert "wins" not in parameter


@pytest.mark.parametrize("zones", ["own", "neutral"])
def test_the_findings_say_when_mazes_are_compared_on_unequal_terms(made_up, zones):
    text = f'games = 2\nzones = "{zones}"\nvary.style = ["arcade", "classic"]'
    last = findings(made_up(text, lambda seed, _: seed))[-1]
    assert ("differ in their zones" in last) is (zones == "own")


def test_each_seeds_maze_is_made_once_however_many_seeds_there_are(made_up, monkeypatch):
    seeds = []
    monkeypatch.setattr(trial, "generate", lambda seed, style: seeds.append(seed) or ARCADE_MAZE)
    text = 'games = 1100\nseed = 900000\nstyle = "classic"\nvary.ghosts = [4, 1]'
    made_up(text, lambda *_: 0)
    assert len(seeds) == 1100


def test_a_study_that_varies_nothing_gives_its_means(made_up):
    (finding,) = findings(made_up("games = 3", lambda seed, _: 1000 + 100 * seed))
    assert "won 0 of 3" in finding
    assert "1,100 points (95% interval 852 to 1,348)" in finding


def test_the_typical_game_is_the_median_and_not_the_mean(made_up):
    study = made_up("games = 5", lambda seed, _: [9000, 10, 30, 20, 2000][seed])
    assert study.all.typical == 3


def test_a_path_stays_text_in_the_report(made_up):
    study = made_up("games = 1", lambda seed, _: 0)
    assert "| `` a\\|`b\\n1 `` |\n" in report(study, [], lambda number: f"a|`b\n{number}")


def rows(study, name):
    return list(csv.DictReader(dict(tables(study))[name].decode().splitlines()))


def test_a_negative_number_stays_a_number_and_text_stays_text_in_every_table(made_up):
    text = 'games = 2\nclyde_corner = "-1/5"\nvary.pinky_ahead = [-4, -2]'
    study = made_up(text, lambda seed, values: 100 - 10 * values["pinky_ahead"])
    for name in ("games.csv", "summary.csv"):
        row = rows(study, name)[0]
        assert (row["pinky_ahead"], row["clyde_corner"]) == ("-4", "'-1/5")
    (row,) = rows(study, "effects.csv")
    assert (row["value"], row["against"], row["score_change"]) == ("-2", "-4", "-20.0")


def test_pilots_are_ranked_by_mean_score_and_a_lead_within_chance_is_not_called_clear(made_up):
    def score(seed, values):
        return {"random": 100 + seed, "greedy": 900 + seed % 2 * 200, "search": 990}[
            values["pilot"]
        ]

    study = made_up('games = 10\nvary.pilot = ["random", "search", "greedy"]', score)
    assert [
        (row["rank"], row["pilot"], row["beats_next"]) for row in rows(study, "ranking.csv")
    ] == [
        ("1", "greedy", "false"),
        ("2", "search", "true"),
        ("3", "random", "false"),
    ]


def test_each_groups_sample_of_an_outcome_is_made_once(made_up, monkeypatch):
    made, sample = [], GameGroup._sample
    monkeypatch.setattr(GameGroup, "_sample", lambda *key: made.append(key) or sample(*key))
    study = made_up("games = 3\nvary.ghosts = [4, 1, 2]", lambda seed, v: seed * v["ghosts"])
    report(study, findings(study), str)
    list(tables(study))
    assert len(made) == len(set(made)) > 0
