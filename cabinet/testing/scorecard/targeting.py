"""Verdicts on how ghosts choose their way, from the variants of the rules that fit their choices.

A choice is decisive between two rules if it fits one and not the other. A set of choices is an
int, with one bit for each choice, because a fit compares many thousands of such sets.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any, Final, NamedTuple

from cabinet.board import GHOST_NAMES, Tile
from cabinet.testing.scorecard import choices as rules
from cabinet.testing.scorecard.behaviours import Finding, LogRow
from cabinet.testing.scorecard.choices import DecisionTiming, GhostChoice, Model, RuleVariant
from cabinet.testing.scorecard.lives import title

_ANY_TIMING: Final = [DecisionTiming(12, -4, f) for f in (False, True)]
_USUAL_TIMINGS: Final = [DecisionTiming(n, n - 1, f) for n in (8, 4, 0) for f in (False, True)]
"""The arcade decides at the centre of the tile before. Clones also do at the edge or the centre."""
_COST: Final = attrgetter("cost")
_VARIANT_COST: Final = 1.5
"""A variant is believed if it explains more choices than this."""
_SWITCH_COST: Final = 2
"""A change of wave is believed if it explains more choices than this."""
_UNEXPLAINED: Final = 0.04
"""A ghost with a larger share of unexplained choices follows no rule that is known here."""


class ModelFit(NamedTuple):
    cost: float
    """The number of choices that are missed, plus the cost of the variants."""
    variants: list[RuleVariant]
    model: Model
    missed: int


class Targeting:
    """The models that best explain the choices of the ghosts that are hunting."""

    def __init__(self, choices: list[GhostChoice], up_bug: bool, zones: set[Tile]) -> None:
        self.choices = choices
        self._arcade = rules.ARCADE | {"pinky up bug": up_bug, "inky up bug": up_bug}
        self._by = {ghost: _where(c.ghost == ghost for c in choices) for ghost in GHOST_NAMES}
        zoned = _where(c.came_from in zones for c in choices)
        upper = _where(c.tile[1] < 20 for c in choices)
        self._zones = {"upper": zoned & upper, "lower": zoned & ~upper}
        self._not_up = _where(c.taken != (0, -1) for c in choices)
        # Elroy chases through scatter waves, so late in a level Blinky says nothing of the wave.
        late = _where(c.life.elroy_stage(c.frame) != 0 for c in choices)
        self._maybe_elroy = self._by["blinky"] & late
        self._sights = cache(lambda n, timing: choices[n].sights(timing))
        self._cache: dict[tuple[Any, ...], dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        self._used = (1 << len(choices)) - 1
        self._chase = self._scatter = 0

        # The waves, and the ghosts that follow no known rule, are found under the loosest timing.
        loose = self._best_fits(_ANY_TIMING)[0]
        self._unexplained = {}
        for ghost, own in self._by.items():
            if (loose.missed & own).bit_count() >= max(5, _UNEXPLAINED * own.bit_count()):
                # Such a ghost's choices would fit some variant by chance, so they test nothing.
                self._unexplained[ghost] = loose.missed & own
                self._used &= ~own
        self._find_waves(loose.model)
        # The narrower the timing, the more choices are decisive. It must explain about as many.
        loose = self._fit(loose.model["timing"])
        costs = {t: self._try(t, loose.variants, self._used).cost for t in _USUAL_TIMINGS}
        self._timings = [t for t in costs if costs[t] <= 1.5 * min(costs.values()) + 8]
        self._fits = self._best_fits(self._timings)
        if self._fits[0].cost > loose.cost + 2 + len(choices) / 300:
            self._timings, self._fits = _ANY_TIMING, self._best_fits(_ANY_TIMING)
        self._best = self._fits[0]

    def findings(self) -> Iterator[Finding]:
        yield from self._unexplained_findings()
        for behaviour in dict.fromkeys(variant.behaviour for variant in rules.VARIANTS):
            if found := [v for v in self._best.variants if v.behaviour == behaviour]:
                yield self._test_for_difference(behaviour, found)
            else:
                rivals = [v for v in rules.VARIANTS if v.behaviour == behaviour]
                findings = [self._test_for_agreement(fit, rivals) for fit in self._fits]
                yield next((f for f in findings if f.verdict != "agrees"), findings[0])

    def _explained(self, model: Model, chasing: bool, among: int) -> int:
        """Those of some choices that a model explains, if they were made in chase or in scatter."""
        explained = 0
        for ghost, own in (item for item in self._by.items() if item[1] & among):
            corner = model[f"{ghost} corner"]
            key = [model[n] for n in model if n.startswith((ghost, "timing"))] if chasing else []
            # Choices are kept by the way taken and those that tie with it, for any tie order.
            outcomes = self._cache[ghost, model["measure"], corner, *key]
            for n in _members(own & among & ~outcomes["tried"]):
                choice = self.choices[n]
                sights = self._sights(n, model["timing"]) if chasing else ()
                targets = (t for seen in sights for t in rules.chase_targets(model, choice, seen))
                for col, row in targets if chasing else [corner]:
                    offset = col - choice.tile[0], row - choice.tile[1]
                    ways = rules.nearest(choice.ways, *offset, model["measure"])
                    if ways == (choice.taken,):
                        outcomes["best"] |= 1 << n
                        break
                    if choice.taken in ways:
                        outcomes[choice.taken, ways] |= 1 << n
            outcomes["tried"] |= own & among
            explained |= outcomes["best"]
            for tie, tied in outcomes.items():
                if isinstance(tie, tuple) and tie[0] == min(tie[1], key=model["ties"].index):
                    explained |= tied
        zoned = sum(self._zones[zone] for zone in model["zones"])
        return among & (explained & ~zoned | self._not_up & zoned)

    def _try(self, timing: DecisionTiming, variants: list[RuleVariant], among: int) -> ModelFit:
        model = self._arcade | {k: v for each in variants for k, v in each.changes.items()}
        model["timing"] = timing
        missed = among & ~self._explained(model, False, among & ~self._chase)
        missed &= ~self._explained(model, True, missed & (~self._scatter | self._maybe_elroy))
        return ModelFit(missed.bit_count() + _VARIANT_COST * len(variants), variants, model, missed)

    def _fit(self, timing: DecisionTiming, keeping: str = "") -> ModelFit:
        """Add, swap or drop the best variant while that helps. The rule `keeping` may not vary."""
        fit = best = self._try(timing, [], self._used)
        while True:
            steps = [[other for other in fit.variants if other is not v] for v in fit.variants]
            for new in (new for new in rules.VARIANTS if new.behaviour != keeping):
                kept = [v for v in fit.variants if not v.changes.keys() <= new.changes.keys()]
                steps.append([*kept, new])
            # A step's cost on the misses alone is a lower bound, which rules most steps out.
            for trial in sorted((self._try(timing, s, fit.missed) for s in steps), key=_COST):
                if trial.cost < best.cost:
                    best = min(best, self._try(timing, trial.variants, self._used), key=_COST)
            if best is fit:
                return fit
            fit = best

    def _best_fits(self, timings: list[DecisionTiming]) -> list[ModelFit]:
        """The best fit under any of these timings, and after it those that are nearly as good."""
        fits = sorted(map(self._fit, timings), key=_COST)
        return [fit for fit in fits if fit.cost <= fits[0].cost + 2]

    def _find_waves(self, model: Model) -> None:
        """Label a choice chase or scatter if the choices on both sides of it agree on that.

        The waves come from the choices alone, so that a wrong timer is not blamed on a target.
        """
        chase = self._explained(model, True, self._used)
        scatter = self._explained(model, False, self._used) | chase & self._maybe_elroy
        for _, group in groupby(range(len(self.choices)), lambda n: self.choices[n].life):
            members = list(group)
            votes = [(chase >> n & 1) - (scatter >> n & 1) for n in members]
            before, after = _running_lead(votes), _running_lead(votes[::-1])[::-1]
            for n, one, other in zip(members, before, after, strict=True):
                if one * other > 0 and abs(one + other) > _SWITCH_COST:
                    self._chase |= (one > 0) << n
                    self._scatter |= (one < 0) << n

    def _unexplained_findings(self) -> Iterator[Finding]:
        """One ghost's rule is to blame only if the rules that it shares explain the others."""
        explained = sum((own & self._used).bit_count() >= 30 for own in self._by.values())
        for ghost, missed in self._unexplained.items():
            text = f"{missed.bit_count()} of {self._by[ghost].bit_count()} choices by "
            text += f"{title(ghost)} fit no target that was tried"
            waves = {"scatter targets": self._scatter, f"{title(ghost)}'s target": self._chase}
            blamed = [name for name, wave in waves.items() if (missed & wave).bit_count() >= 5]
            if explained >= 2 and blamed:
                # Clyde's corner is part of his chase too.
                for name in blamed[:1] if ghost == "clyde" else blamed:
                    yield Finding(name, "differs", text, self._first_row(missed & waves[name]))
            else:
                for name in waves if explained else (*waves, "distance measure"):
                    yield Finding(name, "suspect", text, self._first_row(missed))

    def _test_for_difference(self, behaviour: str, found: list[RuleVariant]) -> Finding:
        """A rule differs if no model that keeps it comes close to the best model."""
        best = self._best
        # A ghost that decides at an unusual moment can seem to aim a tile nearer or farther.
        aims = [(k, n) for v in found for k, n in v.changes.items() if k.endswith("ahead")]
        is_near = any(abs(tiles - rules.ARCADE[name]) == 1 for name, tiles in aims)
        timings = {*self._timings, *(_ANY_TIMING if is_near else ())}
        rival = min((self._fit(timing, behaviour) for timing in sorted(timings)), key=_COST)
        lead = rival.missed.bit_count() - best.missed.bit_count()
        rest = [variant for variant in best.variants if variant not in found]
        kept = self._try(best.model["timing"], rest, self._used)
        against, showing = kept.missed & ~best.missed, (best.missed & ~kept.missed).bit_count()
        unexplained = (best.missed & self._affected(found)).bit_count()
        # Few choices depend on the up bug, so two are enough if every other choice is explained.
        enough = 2 if behaviour == "up bug" and not unexplained else 3
        enough += min(best.missed.bit_count() // 2, 3)  # Among many misses, a few fit by chance.
        is_sure = lead >= enough and against.bit_count() > max(3 * showing, unexplained)
        if behaviour in ("distance measure", "tie order"):
            # All ghosts share these, so what only one ghost shows may be that ghost's target.
            is_sure &= sum(bool(against & own) for own in self._by.values()) > 1
        others = " and ".join(variant.description for variant in found)
        text = f"{showing} of {showing + against.bit_count()} decisive choices follow the rule. "
        if not is_sure:
            return Finding(behaviour, "untested", f"{text}The others hint at {others}")
        rule = ("up_bug", False) if others == "no up bug" else None
        text += f"The others fit best with {others}"
        return Finding(behaviour, "differs", text, self._first_row(against), rule)

    def _test_for_agreement(self, fit: ModelFit, rivals: list[RuleVariant]) -> Finding:
        """A rule agrees if decisive choices rule out each of the usual other rules."""
        behaviour, showing, against = rivals[0].behaviour, 0, 0
        doubts = [v.description for v in fit.variants if v.behaviour == behaviour]
        for rival in (rival for rival in rivals if rival.must_rule_out):
            missed = self._try(fit.model["timing"], [*fit.variants, rival], self._used).missed
            pro, con = missed & ~fit.missed, fit.missed & ~missed
            showing, against = showing | pro, against | con
            # Whatever leaves some choices unexplained may have turned as many by chance.
            unexplained = fit.missed & self._affected([rival])
            if pro.bit_count() <= 2 * con.bit_count() + unexplained.bit_count():
                doubts.append(rival.description)
        count = showing.bit_count()
        text = f"{count} of {(showing | against).bit_count()} decisive choices follow the rule"
        if not showing | against:
            return Finding(behaviour, "untested", "no choice in the log depends on it")
        if doubts or count < 3:
            text += f", but too few tell it from {doubts[0] if doubts else 'chance'}"
            return Finding(behaviour, "untested", text)
        if details := " or ".join(v.description for v in rivals if not v.must_rule_out):
            text += f". That need not rule out {details}"
        return Finding(behaviour, "agrees", text)

    def _affected(self, variants: list[RuleVariant]) -> int:
        """The choices of the ghosts whose rules these variants change."""
        owners = {name.split()[0] for variant in variants for name in variant.changes}
        return self._used & sum(self._by.get(owner, -1) for owner in owners)

    def _first_row(self, choices: int) -> LogRow:
        choice = self.choices[next(_members(choices))]
        return choice.life.rows[choice.frame]


def _where(flags: Iterable[bool]) -> int:
    return sum(1 << n for n, flag in enumerate(flags) if flag)


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _running_lead(votes: list[int]) -> list[int]:
    """Before each vote, how far chase is ahead of scatter, up to the cost of a change of wave."""
    leads = [0]
    for vote in votes[:-1]:
        leads.append(max(-_SWITCH_COST, min(leads[-1] + vote, _SWITCH_COST)))
    return leads
