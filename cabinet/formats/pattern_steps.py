"""A route's notation: letters, turns at named tiles and waits, as people write them.

Text is scanned once from left to right, and no token looks far ahead, so the time taken is in
proportion to its length whatever it holds.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from cabinet.board import Tile
from cabinet.formats.files import quoted

_FRAMES_A_SECOND: Final = 60

_ARROWS: Final = {
    arrow: letter
    for letter, arrows in (
        ("L", "<←⇐⇦⟵⬅◀◄"),
        ("R", ">→⇒⇨⟶➡⮕➔➜▶►"),
        ("U", "^↑⇑⇧⬆▲"),
        ("D", "v↓⇓⇩⬇▼"),
    )
    for arrow in arrows
}
_TOKEN: Final = re.compile(
    rf"""
      [-=]{{1,9}}> | [0-9]++[.):] | [-\s,;.|/()\[\]"'`*\u2013-\u201e\ufe0e\ufe0f]
    | (?P<direction> left | right | up | down | [lrud{"".join(_ARROWS)}] ) [\ufe0e\ufe0f]?
      (?: \s?@\s?\(?\s? (?P<col> -?[0-9]{{1,3}} ) \s?,\s? (?P<row> [0-9]{{1,3}} ) (?![0-9]) )?
    | wait \s?[:=]?\s? (?P<count> [0-9]{{1,6}}+ (?:\.[0-9]{{1,6}}+)?+ ) (?![0-9]) \s?
      (?: (?P<seconds> seconds? | secs? | s ) \b | (?: frames? | f ) \b )?
    """,
    re.VERBOSE,
)
"""What may stand between steps (also a drawn arrow or a list's number), a direction, or a wait."""


class Step(NamedTuple):
    """A letter, a letter at a tile, or a wait, whose letter is empty."""

    letter: str
    tile: Tile | None = None
    frames: int = 0

    def __str__(self) -> str:
        if not self.letter:
            return f"wait {self.frames}"
        return self.letter if self.tile is None else f"{self.letter}@{self.tile[0]},{self.tile[1]}"

    @property
    def is_letter(self) -> bool:
        """Whether it is a letter alone, which is for the next junction or corner."""
        return bool(self.letter) and self.tile is None


class Token(NamedTuple):
    step: Step
    is_arrow: bool


def tokens(text: str) -> Iterator[Token]:
    """The steps in a line of text without comments. Anything else there is a ValueError."""
    text, position = " ".join(text.lower().split()), 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            raise ValueError(_complaint(text, position))
        position = match.end()
        if word := match["direction"]:
            tile = None if match["col"] is None else (int(match["col"]), int(match["row"]))
            step = Step(_ARROWS.get(word, word[0].upper()), tile)
            yield Token(step, word in _ARROWS and tile is None)
        elif match["count"]:
            yield Token(Step("", frames=_frames(match)), False)


def joining_arrows(found: Iterable[Token]) -> set[Token]:
    """In `L → D → R` the arrows only join.

    That is so if they all point right, and the route also has a written R, a tile or a wait.
    """
    kinds = set(found)
    arrows = {token for token in kinds if token.is_arrow}
    written = [token.step for token in kinds - arrows]
    needs_no_arrow = any(step.letter == "R" or not step.is_letter for step in written)
    return arrows if needs_no_arrow and {token.step.letter for token in arrows} == {"R"} else set()


def spell(steps: Iterable[Step]) -> str:
    """As in `LDR L@25,8 wait 30 U`."""
    words = (str(step) if step.is_letter else f" {step} " for step in steps)
    return " ".join("".join(words).split())


def _frames(wait: re.Match[str]) -> int:
    frames = float(wait["count"]) * (_FRAMES_A_SECOND if wait["seconds"] else 1)
    if not wait["seconds"] and not frames.is_integer():
        raise ValueError(f"{quoted(wait[0].strip())} is no whole number of frames")
    return round(frames)


def _complaint(text: str, position: int) -> str:
    start = text.rfind(" ", 0, position) + 1
    word = text[start:].split(maxsplit=1)[0]
    if text.startswith("wait", position):
        return "a wait needs its length, as in 'wait 30' (frames) or 'wait 1 second'"
    if text[position] == "@":
        return f"{quoted(word)} names no tile: write a letter, a column and a row, as in L@25,8"
    word = next(filter(None, re.split("[-,;.|/()]", text[position:].split(maxsplit=1)[0])), word)
    before = re.split("[-,;.|/()]", text[start:position])[-1]
    return (
        f"{quoted(before + word)} is no direction: use L, R, U, D or arrows, "
        "and begin a comment with #"
    )
