"""What a scorecard says, as values and as text."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Final, NamedTuple

from cabinet.board import Rules
from cabinet.testing.scorecard.behaviours import RULES, VECTORS, Finding, Verdict

_WORST_FIRST: Final[tuple[Verdict, ...]] = ("differs", "suspect", "untested", "agrees")


@dataclass(frozen=True)
class Result:
    """The verdict on one behaviour."""

    behaviour: str
    verdict: Verdict
    """`suspect` means that this rule or one of `others` differs, and the log cannot tell which."""
    rule: str
    """The arcade's rule, in a sentence."""
    frame: int | None = None
    """A frame that shows the difference: the log's number for it, plus the card's `offset`."""
    line: int | None = None
    """That frame's line in the log."""
    detail: str = ""
    """The evidence. For an untested behaviour, also what is missing and which vectors test it."""
    others: tuple[str, ...] = ()
    cause: str = ""
    """The part of a clone that decides this behaviour, by which the report groups differences."""


class Parting(NamedTuple):
    """The first difference between the clone's game and the replay's."""

    frame: int
    line: int
    detail: str


@dataclass(frozen=True)
class Scorecard:
    """The verdicts on a clone's log. `str` gives the report."""

    results: tuple[Result, ...]
    """One result for each behaviour."""
    offset: int
    """The number that was added to the log's frame numbers to give the replay's."""
    rules: Rules
    """The rules judged against, changed by each measured difference that they can express."""
    notes: tuple[str, ...]
    """What was judged, and what was assumed or left out."""
    parting: Parting | None = None

    @property
    def faults(self) -> tuple[Result, ...]:
        """The behaviours that differ, the earliest first."""
        differing = (result for result in self.results if result.verdict == "differs")
        return tuple(sorted(differing, key=lambda result: result.line or 0))

    @property
    def agrees(self) -> bool:
        """Whether nothing differs or is suspect, and the game is the same as any replay's."""
        passed = all(result.verdict in ("agrees", "untested") for result in self.results)
        return passed and self.parting is None

    def __str__(self) -> str:
        n = Counter(result.verdict for result in self.results)
        totals = f"{n['differs']} differ, {n['agrees']} agree, {n['untested']} are untested"
        if n["suspect"]:
            totals += f", {n['suspect']} are suspect"
        lines = [f"Of {len(self.results)} behaviours, {totals}.", *self.notes]
        wrong = (result for result in self.results if result.verdict in ("differs", "suspect"))
        for cause, results in groupby(wrong, lambda result: result.cause):
            lines += ["", f"DIFFERENCES: {cause}"]
            for r in results:
                where = f"See line {r.line}, frame {r.frame}."
                lines += [f"{r.behaviour} {r.verdict}: {r.detail} {where}", f"    Arcade: {r.rule}"]
        for verdict in ("agrees", "untested"):
            found = [r for r in self.results if r.verdict == verdict]
            if found:
                lines += ["", *(f"{r.behaviour} {verdict}: {r.detail}" for r in found)]
        if self.parting:
            frame, line, detail = self.parting
            lines += ["", f"The games first differ at frame {frame}, line {line}: {detail}"]
        wrapper = textwrap.TextWrapper(96, subsequent_indent="    ", break_on_hyphens=False)
        return "\n".join(map(wrapper.fill, lines))


def results(findings: list[Finding], offset: int) -> Iterator[Result]:
    """One result for each behaviour, with the worst verdict among its findings."""
    suspects = dict.fromkeys(f.behaviour for f in findings if f.verdict == "suspect")
    for cause, rules in RULES.items():
        for name, rule in rules.items():
            own = [finding for finding in findings if finding.behaviour == name]
            verdict = min((f.verdict for f in own), key=_WORST_FIRST.index, default=_WORST_FIRST[2])
            own = [finding for finding in own if finding.verdict == verdict]
            detail = "; ".join(dict.fromkeys(f.evidence for f in own)) or "no log shows it surely"
            line = frame = None
            if verdict == "untested" and name in VECTORS:
                detail += f". Vectors: {VECTORS[name]}.json"
            elif verdict in ("differs", "suspect"):
                row = min(finding.row for finding in own if finding.row)
                line, frame = row.line, row.frame + offset
            others = tuple(other for other in suspects if other != name and verdict == "suspect")
            yield Result(name, verdict, rule, frame, line, detail + ".", others, cause)
