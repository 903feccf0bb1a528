"""What the coach says of a cue and of a slip. A player who swipes is never told to hold."""

from cabinet.formats.words import plural
from cabinet.frontend.coach.drill import Drill
from cabinet.frontend.coach.run import Advice, Cue, Slip, SlipKind
from cabinet.render.monitor import FPS


def cue_words(cue: Cue, verb: str) -> str:
    leg, key = cue.leg, cue.key.name.lower()
    if cue.advice is Advice.NO_TURN:
        return "Let a ghost catch you" if leg.dies else "Straight on"
    if cue.advice is not Advice.NOT_YET:
        return f"{verb} {key} now" if cue.advice is Advice.PRESS else f"Ready to go {key}"
    if leg.is_timed:
        return "Wait for the ring" if leg.wait is None else "Stand at the wall"
    return "Pass the cross first" if leg.openings else "Not yet"


def slip_words(drill: Drill, slip: Slip, verb: str) -> tuple[str, str]:
    """A headline, and then what happened and what to do or what it costs."""
    leg, turn = drill.legs[slip.leg_index], f"Turn {drill.turn_of(slip.leg_index)}"
    key, ghost = (leg.direction or leg.heading).name.lower(), slip.board.caught_by
    when = "as the ring closes" if leg.is_timed else "as soon as the green arrow shows"
    if ghost is not None:
        advice = f" {verb} {key} {when}." if leg.is_turn else ""
        return "Caught", f"{ghost.name.title()} caught Pac-Man.{advice}"
    if slip.kind is SlipKind.OFF_TIME:
        headline = f"{turn} was too {'early' if slip.frames < 0 else 'late'}"
        return headline, f"It was {_timing(slip)}. {_loss(slip)}"
    if slip.kind is SlipKind.MISSED:
        return f"{turn} was missed", f"Pac-Man ran past the ring. {verb} {key} {when}."
    if slip.kind is SlipKind.TOO_SOON:
        until = "is in the ring" if leg.is_timed else "has passed the cross"
        return f"{turn} was too early", f"Wait until Pac-Man {until}, and then go {key}."
    went = slip.board.pacman.heading.name.lower()
    return "Wrong way", f"Pac-Man went {went}. The pattern goes {key} at the ring."


def forgiven_words(drill: Drill, slip: Slip) -> str:
    """What a turn costs that was off time and did not lose the pattern, or "" if it is no news."""
    best, outcome = drill.starts[-1], slip.outcome or drill.starts[-1]
    ghosts, fruits = (
        best.tally.ghosts - outcome.tally.ghosts,
        best.tally.fruits - outcome.tally.fruits,
    )
    missed = [plural(n, prize) for n, prize in ((ghosts, "ghost"), (fruits, "fruit")) if n > 0]
    points = best.board.points - outcome.board.points
    timing = f"Turn {drill.turn_of(slip.leg_index)} was {_timing(slip)}."
    if points > 0:
        what = f"miss {' and '.join(missed)}, and " if missed else ""
        return f"{timing} You will live, but {what}score {points:,} less."
    return f"{timing} That costs nothing." if slip.frames else ""


def _timing(slip: Slip) -> str:
    amount = plural(abs(slip.frames), "frame") if slip.frames else "less than a frame"
    return f"{amount} {'early' if slip.frames < 0 else 'late'}"


def _loss(slip: Slip) -> str:
    if slip.outcome is None or (ghost := slip.outcome.board.caught_by) is None:
        return "The rest of the pattern would no longer work."
    seconds = max(round((slip.outcome.board.frame - slip.board.frame) / FPS), 1)
    catch = f"{ghost.name.title()} would catch you {plural(seconds, 'second')} later"
    return f"That costs a life: {catch}, at the red ring."
