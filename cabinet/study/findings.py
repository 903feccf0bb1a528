"""A study's findings in plain sentences: what mattered, by how much, and what cannot be told."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from statistics import pstdev
from typing import Final, NamedTuple

from cabinet.formats.words import plural
from cabinet.study.intervals import RISK, Estimate
from cabinet.study.plan import Plan
from cabinet.study.results import Effect, StudyResults


class Wording(NamedTuple):
    heading: str
    scale: int
    decimals: int
    change: str
    """What Pac-Man did, with a place for the amount and one for `more` or `fewer`."""
    unit: str

    def figure(self, value: float, sign: str = "") -> str:
        rounded = round(value * self.scale, self.decimals) + 0.0  # The sum turns -0.0 into 0.0.
        return f"{rounded:{sign if rounded else ''},.{self.decimals}f}"


WORDINGS: Final = {
    "deaths": Wording("Deaths", 1, 2, "died {} {} times a game", "deaths a game"),
    "won": Wording("Won, %", 100, 1, "won {} {} games in 100", "wins in 100 games"),
    "levels": Wording("Levels", 1, 2, "cleared {} {} levels a game", "levels a game"),
    "score": Wording("Score", 1, 0, "scored {} {} points", "points"),
}


def outcomes_of(plan: Plan) -> list[str]:
    """With one level to clear, levels and wins are the same thing."""
    return [outcome for outcome in WORDINGS if outcome != "levels" or plan.levels > 1]


def code(text: str) -> str:
    """Users' words stay text in Markdown, whatever they hold."""
    fence = "`" * (text.count("`") + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


class _Evidence(IntEnum):
    NONE = 0
    LIKELY = 1
    """The interval leaves out zero, but among many comparisons some do so by chance."""
    CLEAR = 2
    """It still does with the risk divided among all the comparisons (Bonferroni)."""


class _Comparison(NamedTuple):
    """One effect on one outcome."""

    effect: Effect
    outcome: str
    change: Estimate
    evidence: _Evidence
    size: float
    """The change, in standard deviations of the outcome over all the study's games."""


def findings(study: StudyResults) -> list[str]:
    """A short paragraph for each varied parameter, the one that mattered most first."""
    plan, compared = study.plan, study.effects
    if not compared:
        return [_means(study), *_unfinished(study)]
    if plan.games == 1:
        alone = "With one game in each condition, the trials cannot tell any effect from chance."
        return [f"{alone} Raise `games`.", *_unfinished(study)]

    spreads = {outcome: pstdev(study.all.values(outcome)) for outcome in outcomes_of(plan)}
    varying = [outcome for outcome, spread in spreads.items() if spread] or ["score"]
    strict = RISK / (len(compared) * len(varying))
    results: dict[str, list[_Comparison]] = {}
    for effect in compared:
        for outcome in varying:
            change = effect.change(outcome)
            evidence = _Evidence(sum(effect.is_shown(outcome, risk) for risk in (RISK, strict)))
            size = abs(change.mean) / (spreads[outcome] or 1)
            result = _Comparison(effect, outcome, change, evidence, size)
            results.setdefault(effect.parameter, []).append(result)
    ranked = sorted(results.values(), key=lambda own: max(map(_rank, own)), reverse=True)
    paragraphs = [_paragraph(own, own is ranked[0] and len(ranked) > 1) for own in ranked]
    return [*paragraphs, *_one_sided(study), *_unequal_terms(study), *_unfinished(study)]


def _rank(result: _Comparison) -> tuple[_Evidence, float]:
    return result.evidence, result.size


def _one_sided(study: StudyResults) -> list[str]:
    wins = study.all.values("won")
    if all(wins):
        return [
            "Pac-Man won every game, so the level is too easy to tell what changes the wins. "
            "Raise `level` or `levels`, or lower `lives`."
        ]
    if not any(wins) and not any(study.all.values("cut_off")):
        return [
            "Pac-Man lost every game, so the goal is too hard to tell what changes the wins. "
            "Lower `level` or `levels`, or raise `lives`."
        ]
    return []


def _unequal_terms(study: StudyResults) -> list[str]:
    mazes = {game.trial.maze() for game in study.all.games}
    if "zones" in study.plan.vary or len({maze == maze.neutral() for maze in mazes}) == 1:
        return []
    return [
        "These mazes differ in their zones, such as the arcade's no-turn zones, as well as in "
        'their walls. To compare the walls alone, set `zones = "neutral"`.'
    ]


def _paragraph(results: Sequence[_Comparison], is_first: bool) -> str:
    """The findings about one parameter."""
    strongest = max(results, key=_rank)
    effect = strongest.effect
    name, value, base = code(effect.parameter), code(effect.value.label), code(effect.against.label)
    if all(result.effect.changes_nothing() for result in results):
        return f"{name} changed nothing: every game ended as it did with {base}."
    own = [result for result in results if result.effect is effect]
    if not strongest.evidence:
        changes = _listed(map(_range, own))
        return (
            f"The trials cannot tell whether {name} matters. With {value} in place of {base}, "
            f"the change may be {changes}."
        )

    if strongest.evidence is _Evidence.CLEAR:
        sentences = [f"{name} mattered most." if is_first else f"{name} mattered."]
    else:
        sentences = [f"{name} may matter, but among this many comparisons it could be chance."]
    shown = [result for result in own if result.evidence]
    changes = _listed(_described(result, result is shown[0]) for result in shown)
    sentences.append(f"With {value} in place of {base}, Pac-Man {changes}.")
    if unsure := [result.outcome for result in own if not result.evidence]:
        nouns = _listed(("wins" if outcome == "won" else outcome for outcome in unsure), "or")
        sentences.append(f"The trials cannot tell what that does to {nouns}.")

    told = dict.fromkeys(result.effect.value.label for result in results if result.evidence)
    others = dict.fromkeys(r.effect.value.label for r in results if r.effect is not effect)
    if also := [code(label) for label in others if label in told]:
        sentences.append(f"{_listed(also)} also differed from {base}: see the table.")
    if alike := [code(label) for label in others if label not in told]:
        sentences.append(f"The trials cannot tell {_listed(alike, 'or')} from {base}.")
    return " ".join(sentences)


def _described(result: _Comparison, is_first: bool) -> str:
    wording = WORDINGS[result.outcome]
    mean, *ends = result.change
    words = wording.change.format(wording.figure(abs(mean)), "more" if mean > 0 else "fewer")
    if None in ends:
        return f"{words} (the same in every seed)"
    low, high = sorted(abs(end or 0) for end in ends)
    interval = f"{wording.figure(low)} to {wording.figure(high)}"
    return f"{words} (95% interval {interval})" if is_first else f"{words} ({interval})"


def _range(result: _Comparison) -> str:
    wording = WORDINGS[result.outcome]
    mean, low, high = result.change
    if low is None or high is None:
        return f"{wording.figure(mean, '+')} {wording.unit}, as in each of these few seeds"
    return f"{wording.figure(low, '+')} to {wording.figure(high, '+')} {wording.unit}"


def _means(study: StudyResults) -> str:
    means = []
    for outcome in (outcome for outcome in outcomes_of(study.plan) if outcome != "won"):
        wording, (mean, low, high) = WORDINGS[outcome], study.all.estimate(outcome)
        means.append(f"{wording.figure(mean)} {wording.unit}")
        if low is not None and high is not None:
            means[-1] += f" (95% interval {wording.figure(low)} to {wording.figure(high)})"
    wins = study.all.values("won")
    return f"Nothing was varied. Pac-Man won {sum(wins):,} of {len(wins):,}, with {_listed(means)}."


def _unfinished(study: StudyResults) -> list[str]:
    notes, total = [], plural(len(study.all.games), "game")
    if count := sum(study.all.values("cut_off")):
        when = f"after {study.plan.seconds:,} s"
        notes.append(f"Cut off {when}, and counted as they stood: {count:,} of {total}.")
    if count := len(study.all.failures):
        rule = "Each counts as no points and every life lost"
        notes.append(f"A pilot failed in {count:,} of {total}. {rule}.")
    return notes


def _listed(parts: Iterable[str], word: str = "and") -> str:
    *most, last = parts
    return f"{', '.join(most)} {word} {last}" if most else last
