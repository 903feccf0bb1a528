"""Judging the ghosts' choices: the arcade's rules against each usual mistake.

A set of choices is an int, with one bit for each choice. A choice is *telling* between two models
if just one of them explains it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Final

from cabinet.board import GHOST_NAMES, Settings, Tile
from cabinet.mazes.graph import DOOR
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Finding, Row
from cabinet.testing.scorecard.checks import Check, Occasion
from cabinet.testing.scorecard.choices import ANY_MOMENT, Choice, Moment, View
from cabinet.testing.scorecard.geometry import Point, title
from cabinet.testing.scorecard.mistakes import (
    ARCADE,
    MISTAKES,
    TARGETS,
    Mistake,
    Model,
    chase_targets,
    may_take,
    nearest_ways,
    parameters,
)

_ENOUGH: Final = 3
"""The fewest telling choices that convict a rule."""
_SWITCH_COST: Final = 2
"""A change of wave is believed if it explains more than this many choices."""
_UNEXPLAINED: Final = 0.04
"""A ghost with a larger share of unexplained choices follows no rule that is known here."""

_Outcomes = dict[tuple[Point, tuple[Point, ...]], int]
"""Choices, by the way taken and by the nearest ways that it is among."""


class Targeting:
    """The model that best explains the choices of the ghosts that are neither blue nor eyes."""

    def __init__(self, choices: list[Choice], settings: Settings, zones: set[Tile]) -> None:
        self.choices = [c for c in choices if c.state == "normal" and c.approach]
        zoned = self._where(c.came_from in zones for c in self.choices)
        upper = self._where(c.tile[1] < 20 for c in self.choices)
        self._zones = {"upper": zoned & upper, "lower": zoned & ~upper}
        self._straight = self._where(c.is_straight for c in self.choices)
        self._arcade = ARCADE | {f"{g} up bug": settings.rules.up_bug for g in ("pinky", "inky")}
        self._of = {g: self._where(c.ghost == g for c in self.choices) for g in GHOST_NAMES}
        # Elroy chases through scatter waves, so late in a level Blinky says nothing of the wave.
        self._maybe_elroy = self._where(
            c.ghost == "blinky" and not c.life.is_before_elroy(c.frame) for c in self.choices
        )
        self._cache: dict[tuple[object, ...], _Outcomes] = {}
        self._moment = ANY_MOMENT
        self._views: dict[Moment, list[set[View]]] = {}
        self._trusted = (1 << len(self.choices)) - 1
        self._chase = self._scatter = 0
        self._lost: dict[str, tuple[int, int]] = {}
        """The ghosts that no model explains, each with its unexplained chase and scatter."""

        self._fit()
        self._find_waves()
        self._fit()
        self._set_aside_unexplained_ghosts()
        self._find_moment()
        self._set_aside_unexplained_ghosts()
        self._find_waves()
        self._fit()

    def waves(self) -> Iterator[tuple[Choice, bool]]:
        """Each choice that shows the wave, as do those around it, and whether that is a chase."""
        chase, scatter = self._explained(self._model, True), self._explained(self._model, False)
        telling = self._chase & chase & ~scatter | self._scatter & scatter & ~chase
        for n in _members(telling & self._trusted):
            yield self.choices[n], bool(self._chase >> n & 1)

    def findings(self) -> Iterator[Finding]:
        yield from self._unexplained_findings()
        for behaviour in dict.fromkeys(mistake.behaviour for mistake in MISTAKES):
            mistakes = [mistake for mistake in MISTAKES if mistake.behaviour is behaviour]
            fitted = [mistake for mistake in self._fitted if mistake.behaviour is behaviour]
            yield self._convict(fitted) if fitted else self._clear(mistakes)

    def occasions(self, choices: list[Choice]) -> Iterator[Occasion]:
        """Elroy's choices in scatter waves, and those of eyes."""
        chase, scatter = self._explained(self._model, True), self._explained(self._model, False)
        for n in _members(self._of["blinky"] & self._scatter & self._trusted & (chase ^ scatter)):
            if self.choices[n].life.elroy_stage(self.choices[n].frame):
                yield Occasion(Check.ELROY_CHASE, bool(chase >> n & 1), self.choices[n].row)
        for choice in choices:
            if choice.state == "eyes":
                # Eyes are allowed the clone's own ties and distance measure, or the arcade's.
                models = (self._model, ARCADE)
                right = any(
                    may_take(m, choice.taken, nearest_ways(m, choice, DOOR)) for m in models
                )
                yield Occasion(Check.EYES, right or (None if self._lost else False), choice.row)

    @staticmethod
    def _where(flags: Iterable[bool]) -> int:
        return sum(1 << n for n, flag in enumerate(flags) if flag)

    def _outcomes(self, model: Model, ghost: str, chasing: bool) -> _Outcomes:
        key = (ghost, chasing and self._moment, *map(model.get, parameters(ghost, chasing)))
        if key not in self._cache:
            if self._moment not in self._views:
                self._views[self._moment] = [c.views(self._moment) for c in self.choices]
            outcomes = self._cache[key] = defaultdict(int)
            for n in _members(self._of[ghost]):
                choice, views = self.choices[n], self._views[self._moment][n]
                targets = {model[f"{ghost} corner"]}
                if chasing:
                    targets = {t for view in views for t in chase_targets(model, choice, view)}
                for target in targets:
                    if choice.taken in (nearest := nearest_ways(model, choice, target)):
                        outcomes[choice.taken, nearest] |= 1 << n
        return self._cache[key]

    def _explained(self, model: Model, chasing: bool) -> int:
        """The choices that a model explains, if all were made in chase, or all in scatter."""
        explained = 0
        for ghost in GHOST_NAMES:
            for (taken, nearest), choices in self._outcomes(model, ghost, chasing).items():
                if len(nearest) == 1 or may_take(model, taken, nearest):
                    explained |= choices
        zoned = sum(self._zones[zone] for zone in model["zones"])
        return explained & ~zoned | self._straight & zoned

    def _missed(self, model: Model) -> int:
        """The choices that a model fails to explain, in the waves in which they were made."""
        in_chase = self._explained(model, True) & (~self._scatter | self._maybe_elroy)
        return self._trusted & ~(in_chase | self._explained(model, False) & ~self._chase)

    def _with(self, mistakes: Iterable[Mistake]) -> Model:
        return self._arcade | {k: v for mistake in mistakes for k, v in mistake.changes.items()}

    def _misfit(self, mistakes: list[Mistake]) -> float:
        """The choices missed. With no tie order every tie is explained, so each costs a little."""
        model = self._with(mistakes)
        missed = self._missed(model).bit_count()
        if model["ties"]:
            return missed
        one, other = (self._missed(model | {"ties": ARCADE["ties"][::n]}) for n in (1, -1))
        return missed + (one ^ other).bit_count() / 5

    def _cost(self, mistakes: list[Mistake]) -> float:
        return self._misfit(mistakes) + 1.5 * len(mistakes)

    def _neighbours(self, fitted: list[Mistake]) -> Iterator[list[Mistake]]:
        """Each way to drop one mistake, or to add one in place of those that it overrides."""
        for mistake in fitted:
            yield [other for other in fitted if other is not mistake]
        missed = self._missed(self._with(fitted))
        for mistake in MISTAKES:
            kept = [m for m in fitted if not m.changes.keys() <= mistake.changes.keys()]
            if kept != fitted or missed & self._touched_by([mistake]):
                yield [*kept, mistake]

    def _fit(self) -> None:
        """Take the best step towards a better model, for as long as there is one."""
        fitted: list[Mistake] = []
        while (best := min([fitted, *self._neighbours(fitted)], key=self._cost)) is not fitted:
            fitted = best
        self._fitted, self._model = fitted, self._with(fitted)

    def _find_waves(self) -> None:
        """Label a choice chase or scatter if the choices on both sides of it agree on that.

        The waves come from the choices alone, so that a wrong timer cannot convict a target.
        """
        chase = self._explained(self._model, True)
        scatter = self._explained(self._model, False) | chase & self._maybe_elroy
        chase, scatter = chase & self._trusted, scatter & self._trusted
        self._chase = self._scatter = 0
        for _, group in groupby(range(len(self.choices)), lambda n: self.choices[n].life):
            members = list(group)
            votes = [(chase >> n & 1) - (scatter >> n & 1) for n in members]
            before, after = _running_lead(votes), _running_lead(votes[::-1])[::-1]
            for n, one, other in zip(members, before, after, strict=True):
                if min(one, other) > 0 and one + other > _SWITCH_COST:
                    self._chase |= 1 << n
                elif max(one, other) < 0 and one + other < -_SWITCH_COST:
                    self._scatter |= 1 << n

    def _find_moment(self) -> None:
        """Narrow down when the clone decides, as far as that leaves no more choices unexplained.

        The narrower the moment, the more choices are telling.
        """

        def misses() -> int:
            # Inky's rule has more ways to be slightly wrong than there are models of it.
            return (self._missed(self._model) & ~self._of["inky"]).bit_count()

        allowed = misses() + 1
        missed = {}
        for pixels in range(ANY_MOMENT[1], ANY_MOMENT[0] + 1):
            self._moment = (pixels, pixels)
            missed[pixels] = misses()
        # If even the best moment has misses, the model is wrong, and may favour a wrong moment.
        likely = [pixels for pixels in missed if missed[pixels] <= 2 * min(missed.values()) + 1]
        for margin in (0, 2):
            self._moment = (max(likely) + margin, min(likely) - margin)
            self._fit()
            if misses() <= allowed:
                return
        self._moment = ANY_MOMENT
        self._fit()

    def _set_aside_unexplained_ghosts(self) -> None:
        """Such a ghost's choices would fit some mistake by chance, so they test no other rule."""
        either = self._explained(self._model, True) | self._explained(self._model, False)
        for ghost, own in self._of.items():
            missed = own & ~either & self._trusted
            if missed.bit_count() >= max(5, _UNEXPLAINED * own.bit_count()):
                self._lost[ghost] = (missed & self._chase, missed & self._scatter)
                self._trusted &= ~own
        if self._lost:
            self._fit()

    def _unexplained_findings(self) -> Iterator[Finding]:
        explained = [g for g, own in self._of.items() if (own & self._trusted).bit_count() >= 30]
        either = self._explained(self._model, True) | self._explained(self._model, False)
        for ghost, (in_chase, in_scatter) in self._lost.items():
            own = self._of[ghost]
            count = f"{(own & ~either).bit_count()} of {own.bit_count()}"
            text = f"{count} choices by {title(ghost)} fit no target that was tried"
            row = self._first(own & ~either)
            waves = {Behaviour.SCATTER: in_scatter, TARGETS[ghost]: in_chase}
            blamed = [behaviour for behaviour in waves if waves[behaviour].bit_count() >= 5]
            if explained and blamed:
                # Clyde's corner is part of the chase too.
                for behaviour in blamed[:1] if ghost == "clyde" else blamed:
                    yield Finding(behaviour, "differs", text, row)
            else:
                shared = [] if explained else [Behaviour.DISTANCE]
                for behaviour in (TARGETS[ghost], Behaviour.SCATTER, *shared):
                    yield Finding(behaviour, "suspect", text, row)

    def _convict(self, fitted: list[Mistake]) -> Finding:
        """A rule differs if no model that keeps it comes close to the best model."""
        behaviour = fitted[0].behaviour
        rest = [mistake for mistake in self._fitted if mistake.behaviour is not behaviour]
        keeping = [m for m in self._neighbours(rest) if m and m[-1].behaviour is not behaviour]
        missed, by_arcade = self._missed(self._model), self._missed(self._with(rest))
        against, showing = by_arcade & ~missed, (missed & ~by_arcade).bit_count()
        lead = min(map(self._misfit, [rest, *keeping])) - self._misfit(self._fitted)
        noise = (missed & self._touched_by(fitted)).bit_count()
        # Ties are so rare that two lost the same way are no accident, if all else is explained.
        enough = 2 if behaviour is Behaviour.TIES and not missed & ~self._of["inky"] else _ENOUGH
        sure = lead >= enough and against.bit_count() > max(3 * showing, noise)
        if behaviour in (Behaviour.DISTANCE, Behaviour.TIES):
            # All ghosts share these, so what only one ghost shows may be that ghost's target.
            sure &= sum(bool(against & own) for own in self._of.values()) > 1
        text = (
            f"{showing} of {showing + against.bit_count()} telling choices show it. "
            f"The others {'fit' if sure else 'hint at'} "
            + " and ".join(mistake.description for mistake in fitted)
        )
        if not sure:
            return Finding(behaviour, "untested", text)
        rule = ("up_bug", False) if fitted[0].description == "no up bug" else None
        return Finding(behaviour, "differs", text, self._first(against), rule)

    def _clear(self, mistakes: list[Mistake]) -> Finding:
        """A rule agrees if telling choices rule out each usual mistake."""
        behaviour, missed = mistakes[0].behaviour, self._missed(self._model)
        showing = against = 0
        doubts = []
        for mistake in (mistake for mistake in mistakes if mistake.must_rule_out):
            by_rival = self._missed(self._model | mistake.changes)
            pro, con = by_rival & ~missed, missed & ~by_rival
            showing, against = showing | pro, against | con
            # Whatever leaves some choices unexplained may have turned as many by chance.
            noise = missed & self._touched_by([mistake])
            if pro.bit_count() <= 3 * con.bit_count() + noise.bit_count():
                doubts.append(f"too few tell it from {mistake.description}")
        text = f"{showing.bit_count()} of {(showing | against).bit_count()} telling choices show it"
        if doubts or showing.bit_count() < _ENOUGH:
            return Finding(behaviour, "untested", ", but ".join([text, *doubts[:1]]))
        return Finding(behaviour, "agrees", text)

    def _touched_by(self, mistakes: list[Mistake]) -> int:
        """The choices of the ghosts whose rules these mistakes change."""
        owners = {name.split()[0] for mistake in mistakes for name in mistake.changes}
        return self._trusted & sum(self._of.get(owner, -1) for owner in owners)

    def _first(self, choices: int) -> Row:
        return self.choices[next(_members(choices))].row


def _members(bits: int) -> Iterator[int]:
    return (n for n, bit in enumerate(reversed(f"{bits:b}")) if bit == "1")


def _running_lead(votes: list[int]) -> list[int]:
    """Before each vote, how far chase is ahead of scatter, up to the cost of a change of wave."""
    leads = [0]
    for vote in votes[:-1]:
        leads.append(max(-_SWITCH_COST, min(leads[-1] + vote, _SWITCH_COST)))
    return leads
