"""What a scorecard says, as values and as text."""

import textwrap
from collections import Counter
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from cabinet.board import Rules
from cabinet.testing.scorecard.behaviours import Behaviour

Verdict = Literal["agrees", "differs", "suspect", "untested"]
_WORST_FIRST: Final[tuple[Verdict, ...]] = ("differs", "suspect", "untested", "agrees")


class Row(NamedTuple):
    """A place in the clone's log."""

    line: int
    frame: int


class Finding(NamedTuple):
    """One test of a behaviour. A behaviour takes the worst verdict among its findings."""

    behaviour: Behaviour
    verdict: Verdict
    evidence: str
    row: Row | None = None
    rule: tuple[str, object] | None = None
    """A field of `Rules` and its value, if the clone's figure can be put that way."""


@dataclass(frozen=True)
class Result:
    """The verdict on one behaviour."""

    behaviour: str
    verdict: Verdict
    """`suspect` means that this rule or one of `others` differs, and the log cannot tell which."""
    rule: str
    """The arcade's, in a sentence."""
    frame: int | None = None
    """A frame that shows the difference: the log's number for it, plus the card's `offset`."""
    line: int | None = None
    """That frame's line in the log."""
    detail: str = ""
    """The evidence. For an untested behaviour, also the play that would test it."""
    others: tuple[str, ...] = ()


class Parting(NamedTuple):
    """Where the clone's game first parts from the replay's."""

    frame: int
    line: int
    detail: str


@dataclass(frozen=True)
class Scorecard:
    """A clone's log, judged. `str` gives the report."""

    results: tuple[Result, ...]
    """One for each behaviour."""
    offset: int
    """What was added to the log's frame numbers to give the replay's."""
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
        """Whether nothing differs or is suspect, and the game never parts from a replay's."""
        passed = all(result.verdict in ("agrees", "untested") for result in self.results)
        return passed and self.parting is None

    def __str__(self) -> str:
        lines = [_wrapped(note) for note in self.notes]
        for verdict in ("agrees", "untested", "suspect", "differs"):
            results = [result for result in self.results if result.verdict == verdict]
            lines += [""] * bool(results)
            for result in results:
                where = f" See line {result.line}, frame {result.frame}." if result.line else ""
                lines.append(_wrapped(f"{result.behaviour} {verdict}: {result.detail}{where}"))
                if verdict in ("suspect", "differs"):
                    lines.append(_wrapped(f"    The arcade's rule: {result.rule}"))
        if self.parting:
            frame, line, detail = self.parting
            lines += ["", _wrapped(f"The games part at frame {frame}, line {line}: {detail}")]
        n = Counter(result.verdict for result in self.results)
        totals = f"{n['agrees']} agree, {n['differs']} differ, {n['untested']} are untested"
        totals += f", {n['suspect']} are suspect" * bool(n["suspect"])
        return "\n".join([*lines, "", f"Of {len(self.results)} behaviours, {totals}."])


def results(findings: list[Finding], offset: int) -> tuple[Result, ...]:
    """One result for each behaviour."""
    suspects = dict.fromkeys(f.behaviour.title for f in findings if f.verdict == "suspect")
    found = []
    for behaviour in Behaviour:
        own = [finding for finding in findings if finding.behaviour is behaviour]
        verdicts: set[Verdict] = {finding.verdict for finding in own} or {"untested"}
        verdict = min(verdicts, key=_WORST_FIRST.index)
        own = [finding for finding in own if finding.verdict == verdict]
        evidence = list(dict.fromkeys(finding.evidence for finding in own))
        detail = f"{'; '.join(evidence) or 'nothing in the log shows it'}."
        line = frame = None
        if verdict == "untested":
            detail += f" {behaviour.advice}"
        elif verdict != "agrees" and (rows := [f.row for f in own if f.row]):
            line, frame = min(rows).line, min(rows).frame + offset
        others = tuple(s for s in suspects if s != behaviour.title and verdict == "suspect")
        found.append(Result(behaviour.title, verdict, behaviour.rule, frame, line, detail, others))
    return tuple(found)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (abs(number) != 1)}"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 96, subsequent_indent="    ", break_on_hyphens=False)
