"""A study's findings in plain sentences: what mattered, by how much, and what cannot be told."""

from collections.abc import Iterable, Sequence
from statistics import pstdev
from typing import Final, NamedTuple

from cabinet.study.effects import Effect, effects, estimate
from cabinet.study.intervals import RISK, Estimate
from cabinet.study.plan import Plan
from cabinet.study.trial import Played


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


class _Result(NamedTuple):
    """One effect on one outcome."""

    effect: Effect
    outcome: str
    change: Estimate
    chance: float
    size: float
    """The change, in standard deviations of the outcome over all the study's games."""


def findings(plan: Plan, games: Sequence[Played]) -> list[str]:
    """A short paragraph for each varied parameter, the one that mattered most first."""
    spreads = {o: pstdev([game.measure(o) for game in games]) or 1 for o in outcomes_of(plan)}
    results: dict[str, list[_Result]] = {}
    for effect in effects(plan, games):
        for outcome, spread in spreads.items():
            change = effect.change(outcome)
            size = abs(change.mean) / spread
            result = _Result(effect, outcome, change, effect.chance(outcome), size)
            results.setdefault(effect.parameter, []).append(result)
    if not results:
        return [_means(plan, games), *_cut_off(plan, games)]
    if len(plan.seeds) == 1:
        alone = "With one game in each condition, the trials cannot tell any effect from chance."
        return [f"{alone} Raise `games`.", *_cut_off(plan, games)]

    # Among many comparisons, some intervals miss zero by chance (Bonferroni's bound).
    strict = RISK / sum(map(len, results.values()))
    ranked = sorted(results.values(), key=lambda own: _rank(_strongest(own, strict), strict))
    paragraphs = [_paragraph(own, strict, own is ranked[0] and len(ranked) > 1) for own in ranked]
    return [*paragraphs, *_cut_off(plan, games)]


def _rank(result: _Result, strict: float) -> tuple[bool, bool, float]:
    """Clear results come first, then likely ones, and the larger of each before the smaller."""
    return result.chance >= strict, result.chance >= RISK, -result.size


def _strongest(results: Sequence[_Result], strict: float) -> _Result:
    return min(results, key=lambda result: _rank(result, strict))


def _paragraph(results: Sequence[_Result], strict: float, is_first: bool) -> str:
    """About one parameter."""
    strongest = _strongest(results, strict)
    effect = strongest.effect
    name, value, base = code(effect.parameter), code(effect.label), code(effect.against)
    if all(result.effect.changes_nothing() for result in results):
        return f"{name} changed nothing: every game ended as it did with {base}."
    own = [result for result in results if result.effect is effect]
    if strongest.chance >= RISK:
        changes = _listed(map(_range, own))
        return (
            f"The trials cannot tell whether {name} matters. With {value} in place of {base}, "
            f"the change may be {changes}."
        )

    if strongest.chance < strict:
        sentences = [f"{name} mattered{' most' * is_first}."]
    else:
        sentences = [f"{name} may matter, but among this many comparisons it could be chance."]
    shown = [result for result in own if result.chance < RISK]
    deeds = _listed(_deed(result, result is shown[0]) for result in shown)
    sentences.append(f"With {value} in place of {base}, Pac-Man {deeds}.")
    if unsure := [result.outcome for result in own if result.chance >= RISK]:
        nouns = _listed(("wins" if outcome == "won" else outcome for outcome in unsure), "or")
        sentences.append(f"The trials cannot tell what that does to {nouns}.")

    told = dict.fromkeys(result.effect.label for result in results if result.chance < RISK)
    others = dict.fromkeys(r.effect.label for r in results if r.effect is not effect)
    if also := [code(label) for label in others if label in told]:
        sentences.append(f"{_listed(also)} also differed from {base}: see the table.")
    if alike := [code(label) for label in others if label not in told]:
        sentences.append(f"The trials cannot tell {_listed(alike, 'or')} from {base}.")
    return " ".join(sentences)


def _deed(result: _Result, is_first: bool) -> str:
    wording = WORDINGS[result.outcome]
    mean, *ends = result.change
    deed = wording.change.format(wording.figure(abs(mean)), "more" if mean > 0 else "fewer")
    if ends[0] == ends[1]:
        return f"{deed} (the same in every seed)"
    low, high = sorted(abs(end or 0) for end in ends)
    return f"{deed} ({'95% interval ' * is_first}{wording.figure(low)} to {wording.figure(high)})"


def _range(result: _Result) -> str:
    wording = WORDINGS[result.outcome]
    mean, low, high = result.change
    if low is None or high is None or low == high:
        return f"any number of {wording.unit} (these seeds all gave {wording.figure(mean, '+')})"
    return f"{wording.figure(low, '+')} to {wording.figure(high, '+')} {wording.unit}"


def _means(plan: Plan, games: Sequence[Played]) -> str:
    means = []
    for outcome in (outcome for outcome in outcomes_of(plan) if outcome != "won"):
        wording, (mean, low, high) = WORDINGS[outcome], estimate(games, outcome)
        means.append(f"{wording.figure(mean)} {wording.unit}")
        if low is not None and high is not None:
            means[-1] += f" (95% interval {wording.figure(low)} to {wording.figure(high)})"
    won = sum(game.measure("won") for game in games)
    return f"Nothing was varied. Pac-Man won {won:,} of {len(games):,}, with {_listed(means)}."


def _cut_off(plan: Plan, games: Sequence[Played]) -> list[str]:
    if not (count := sum(game.outcome.cut_off for game in games)):
        return []
    when = f"after {plan.max_seconds:,} s"
    return [f"Games cut off {when}, which count as they stood: {count:,} of {len(games):,}."]


def _listed(parts: Iterable[str], word: str = "and") -> str:
    *most, last = parts
    return f"{', '.join(most)} {word} {last}" if most else last
