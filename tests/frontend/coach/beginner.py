"""A pupil who has never seen the pattern, and knows nothing but what the coach draws."""

from random import Random

from cabinet.frontend.input.actions import Click
from cabinet.render import palette
from tests.rig import TextCanvas

REACTION = range(12, 21)
"""Frames of real time, from when a thing is drawn until the hand has answered."""


class Eyes(TextCanvas):
    """Sees the words, and which way a green arrow points."""

    arrow = None

    def triangle(self, tip, one, other, shade):
        if shade == palette.GREEN:
            across, down = (2 * t - a - b for t, a, b in zip(tip, one, other, strict=True))
            self.arrow = ("right" if across > 0 else "left") if across else ("up", "down")[down > 0]


class Beginner:
    """`hands` is `keys`, which stay down, or `taps` or `swipes`, which do not."""

    def __init__(self, cabinet, hands="keys", seed=0, reaction=REACTION):
        self._cabinet = cabinet
        self._hands = hands
        self._random = Random(seed)
        self._reaction = reaction

    def play(self, limit=40_000):
        """Follow the arrows until the coach asks to go on, and give its headline."""
        for _ in range(limit):
            eyes = Eyes()
            self._cabinet.app.draw(eyes)
            if any(words.startswith(("PRESS ", "TAP ")) for *_, words in eyes.words):
                return next(words for _, y, _, words in eyes.words if y < 8)
            if eyes.arrow is None:
                self._cabinet.update()
            else:
                self._cabinet.update(self._random.choice(self._reaction))
                self._steer(eyes.arrow)
        raise AssertionError(f"the coach never stopped: {self._cabinet.texts()}")

    def go_on(self):
        if self._hands == "swipes":
            self._cabinet.touch(Click(112, 144))
        else:
            self._cabinet.tap("enter")

    def play_sections(self):
        """The headlines, going on from each pass until a slip or the offer of the whole level."""
        said = [self.play()]
        while said[-1].endswith("PASSED") and not self._cabinet.shows("THE WHOLE LEVEL"):
            self.go_on()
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
