"""What a scorecard says, as values and as text."""

import textwrap
from dataclasses import dataclass
from typing import Literal

from cabinet.board import Rules


@dataclass(frozen=True)
class Result:
    """The verdict on one behaviour."""

    behaviour: str
    verdict: Literal["agrees", "differs", "suspect", "untested"]
    """A suspect would also explain a difference that is put down to another behaviour.

    It is untested if it did not come up while the games agreed, or no column shows it.
    """
    rule: str
    """The arcade's, in a sentence."""
    frame: int | None = None
    """The replay's frame on which it first differs."""
    line: int | None = None
    """That frame's line in the clone's file."""
    detail: str = ""
    others: tuple[str, ...] = ()
    """The behaviours that would explain the difference too."""


@dataclass(frozen=True)
class Scorecard:
    """A clone's trace, judged. `str` gives the report."""

    results: tuple[Result, ...]
    """One for each behaviour."""
    offset: int
    """What was added to the clone's frame numbers."""
    rules: Rules
    """The replay's rules, with any change that makes the board play as the clone does."""
    notes: tuple[str, ...]
    """What was compared, and what was assumed or left out."""

    @property
    def faults(self) -> tuple[Result, ...]:
        """The behaviours that differ, the earliest first."""
        differing = (result for result in self.results if result.verdict == "differs")
        return tuple(sorted(differing, key=lambda result: result.frame or 0))

    @property
    def agrees(self) -> bool:
        """Whether nothing that was compared differs."""
        return not self.faults

    def __str__(self) -> str:
        lines = [*map(_wrapped, self.notes), ""]
        for result in self.results:
            where = "" if result.frame is None else f" from frame {result.frame}"
            lines.append(f"  {result.behaviour:25}{result.verdict}{where}")
        rules = {result.behaviour: result.rule for result in self.results}
        for fault in self.faults:
            where = f"Frame {fault.frame}" + (f", line {fault.line}" if fault.line else "")
            causes = ", or ".join((fault.behaviour, *fault.others))
            lines += ["", _wrapped(f"Likely cause: {causes}")]
            lines += [_wrapped(f"{where}: {fault.detail}", "  ")]
            lines += [_wrapped(f"The arcade's rule: {fault.rule}", "  ")]
            lines += [_wrapped(f"For {other}: {rules[other]}", "  ") for other in fault.others]
        if self.agrees:
            tested = sum(result.verdict == "agrees" for result in self.results)
            lines += ["", f"All agrees, with {tested} of {len(self.results)} behaviours tested."]
        return "\n".join(lines)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 96, initial_indent=indent, subsequent_indent=indent)
