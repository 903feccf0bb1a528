"""What the coach says above the maze."""

from typing import NamedTuple

from cabinet.board import screen
from cabinet.frontend.coach.cue import Advice
from cabinet.frontend.coach.overlay import is_cue_shown
from cabinet.frontend.coach.session import CoachSession, Stage
from cabinet.patterns.route import SPLIT_SCREEN


class Message(NamedTuple):
    headline: str
    lines: tuple[str, ...] = ()
    """Small print: two lines at most."""
    colour: int = screen.YELLOW
    prompt: str = ""
    """What going on does, if the coach waits for that."""


def message(session: CoachSession, *, is_touch: bool) -> Message:
    if session.stage is Stage.PREPARING:
        return Message("ONE MOMENT")
    if session.stage is Stage.UNPLAYABLE:
        return Message("NOTHING TO PRACTISE", ("Pac-Man does not get this far with the pattern.",))
    if (slip := session.run.slip) is not None:
        return Message(slip.headline, slip.explanation, prompt="to try that turn again")
    if session.stage is Stage.PASSED:
        return _passed(session)
    verb = "Swipe" if is_touch else "Hold"
    if session.stage is Stage.WAITING:
        lines = (
            f"When a green arrow shows, {verb.lower()} that way at once.",
            "Pac-Man passes each cross and turns at the blue arrow.",
        )
        return Message(f"{verb.upper()} {session.cue.key.name} TO START", lines)
    return _playing(session, verb.upper())


def _playing(session: CoachSession, verb: str) -> Message:
    run, cue, late = session.run, session.cue, session.run.forgiven
    is_news = late is not None and (late.frames or late.points_lost > 0)
    lines: tuple[str, ...] = (
        late.reassurance if late and is_news and run.index <= late.leg_index + 4 else ()
    )
    if cue.advice is Advice.NO_TURN_LEFT or not is_cue_shown(run, cue, session.hints):
        return Message("", lines)
    if cue.advice is Advice.NOT_YET:
        words = "PASS THE CROSS FIRST" if cue.leg.openings else "NOT YET"
        if cue.leg.is_timed:
            words = "WAIT FOR THE RING" if cue.leg.wait is None else "STAND AT THE WALL"
        return Message(words, lines, screen.WHITE)
    if cue.advice is Advice.HELD:
        return Message(f"{cue.key.name} IS HELD", lines, screen.WHITE)
    if session.is_holding_board:
        lines = ("Below full speed, the coach waits for this turn.",)
    return Message(f"{verb} {cue.key.name} NOW", lines)


def _passed(session: CoachSession) -> Message:
    course, progress, following = session.course, session.progress, session.next_section
    how = "A clean pass." if session.is_clean else "A clean pass will count twice as much."
    if session.section is None:
        headline = "ALL THE DOTS ARE EATEN" if course.level == SPLIT_SCREEN else "LEVEL CLEARED"
        lines = how, f"The pattern is {progress.share:.0%} learnt."
        headline = headline if course.clears else "THE PATTERN ENDS HERE"
        return Message(headline, lines, prompt="to play it again")
    passes = progress.passes[session.section]
    lines = how, f"This section is {passes.share:.0%} learnt, after {passes_words(passes.total)}."
    prompt = "for the whole level" if following is None else f"for section {following + 1}"
    return Message(f"SECTION {session.section + 1} PASSED", lines, prompt=prompt)


def passes_words(count: int) -> str:
    return f"{count} pass{'es' * (count != 1)}"
