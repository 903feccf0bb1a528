"""A pupil who has never seen the pattern, and knows nothing but what the coach shows."""

from random import Random

from cabinet.render import palette

REACTION = range(18, 31)
"""Frames of real time, from when a thing is drawn until the hand has answered: 0.3 to 0.5 s."""


def green_arrow(cabinet):
    """Which way it points, if there is one."""
    for shape, *given in cabinet.draw().marks:
        if shape == "triangle" and given[3] == palette.GREEN:
            across, down = (2 * t - a - b for t, a, b in zip(*given[:3], strict=True))
            return ("right" if across > 0 else "left") if across else ("up", "down")[down > 0]
    return None


def headline(cabinet):
    return cabinet.panel.words[0].words


class Beginner:
    """`hands` is `keys`, which stay down, or `taps` or `swipes`, which do not."""

    def __init__(self, cabinet, hands="keys", seed=0, reaction=REACTION):
        self._cabinet = cabinet
        self._hands = hands
        self._random = Random(seed)
        self._reaction = reaction
        self.read = set()
        """Every text that was on show when an arrow was."""

    def play(self, limit=40_000):
        """Follow the arrows until the coach asks to go on, and give its headline."""
        cabinet = self._cabinet
        for _ in range(limit):
            if way := green_arrow(cabinet):
                self.read.update(cabinet.texts())
                cabinet.update(self._random.choice(self._reaction))
                self._steer(way)
                self.read.update(cabinet.texts())
            elif cabinet.top.run.is_playing or cabinet.labels[0] == "Pause":
                cabinet.update(2)
            else:
                return headline(cabinet)
        raise AssertionError(f"the coach never stopped: {cabinet.texts()}")

    def play_sections(self):
        """The headlines, going on from each pass until a slip or the offer of the whole level."""
        cabinet, said = self._cabinet, [self.play()]
        while (label := cabinet.labels[0]).startswith("Section"):
            cabinet.touch(label) if self._hands == "swipes" else cabinet.tap("enter")
            said.append(self.play())
        return said

    def _steer(self, way):
        cabinet = self._cabinet
        if self._hands == "swipes":
            cabinet.swipe(way)
        elif self._hands == "taps":
            cabinet.tap(way)
        else:
            cabinet.release("left", "right", "up", "down")
            cabinet.press(way)
            cabinet.update()
