"""What the three voices are sounding. The board only notes when each sound began."""

from typing import Final

from cabinet.board.output.voice import Voice as Voice

_LONG_AGO: Final = -1000
_COIN_FRAMES: Final = 13
_EXTRA_LIFE_FRAMES: Final = 120
_OPENING_FRAMES: Final = 252

# The third voice's effects, and their lengths. One does not cut into a later one in this list.
DOT_DOWN: Final = 0
DOT_UP: Final = 1
FRUIT: Final = 2
GHOST: Final = 3
DEATH: Final = 4
DEATH_END: Final = 5
_EFFECTS: Final = ("dot-down", "dot-up", "fruit", "ghost", "death", "death-end")
_EFFECT_FRAMES: Final[tuple[int, ...]] = (5, 5, 23, 31, 68, 22)


class Sounds:
    __slots__ = ("coin_at", "effect", "effect_at", "extra_life_at", "tune", "tune_at")

    def __init__(self) -> None:
        self.coin_at = _LONG_AGO
        self.extra_life_at = _LONG_AGO
        self.tune = ""
        self.tune_at = 0
        self.effect = DOT_DOWN
        self.effect_at = _LONG_AGO

    def start_effect(self, effect: int, frame: int) -> None:
        if max(effect, DOT_UP) >= self.effect or not self._effect_lasts(frame):
            self.effect = effect
            self.effect_at = frame

    def start_tune(self, tune: str, frame: int) -> None:
        self.tune = tune
        self.tune_at = frame

    def stop(self) -> None:
        """Silence all but a coin."""
        self.tune = ""
        self.effect_at = self.extra_life_at = _LONG_AGO

    def _effect_lasts(self, frame: int) -> bool:
        return frame - self.effect_at < _EFFECT_FRAMES[self.effect]

    def voices(
        self, frame: int, background: Voice | None, attract: bool
    ) -> tuple[Voice | None, Voice | None, Voice | None]:
        """The voices in a frame, given the siren or what stands in for it."""
        first: Voice | None = None
        second = background
        third: Voice | None = None
        age = frame - self.tune_at
        if self.tune == "intermission" or (self.tune and age < _OPENING_FRAMES):
            first, second = Voice(self.tune, age), Voice(self.tune + "-bass", age)
        if frame - self.extra_life_at < _EXTRA_LIFE_FRAMES:
            first = Voice("extra-life", frame - self.extra_life_at)
        if self._effect_lasts(frame):
            third = Voice(_EFFECTS[self.effect], frame - self.effect_at)
        if attract:
            first = second = third = None
        if frame - self.coin_at < _COIN_FRAMES:
            first = Voice("coin", frame - self.coin_at)
        return first, second, third

    def copy(self) -> "Sounds":
        twin = Sounds()
        twin.coin_at = self.coin_at
        twin.extra_life_at = self.extra_life_at
        twin.tune = self.tune
        twin.tune_at = self.tune_at
        twin.effect = self.effect
        twin.effect_at = self.effect_at
        return twin
