"""Messages for the player. They are part of the panel, whichever screen is open."""

from typing import Final

_FRAMES_TO_NOTICE: Final = 60
_FRAMES_PER_LETTER: Final = 4


def _frames_to_read(words: str) -> int:
    return _FRAMES_TO_NOTICE + _FRAMES_PER_LETTER * len(words)


class Notices:
    def __init__(self) -> None:
        self._warnings: dict[str, int] = {}
        """Each with the frames that it still needs to be read."""
        self._reply = ""
        self._reply_frames = 0

    @property
    def showing(self) -> tuple[str, ...]:
        return (*self._warnings, self._reply) if self._reply_frames > 0 else tuple(self._warnings)

    def say(self, words: str) -> None:
        """Answer a press. The player is looking, so the answer goes once it has been read."""
        self._reply, self._reply_frames = words, _frames_to_read(words)

    def warn(self, words: str) -> None:
        """Tell of something unasked. It stays until there has been time to read it, with no game
        to watch, and then a press shows that someone was there."""
        self._warnings.setdefault(words, _frames_to_read(words))

    def update(self, frames: int, *, is_playing: bool, has_pressed: bool) -> None:
        self._reply_frames -= frames
        if self._warnings and not is_playing:
            self._warnings = {
                words: left - frames
                for words, left in self._warnings.items()
                if left > 0 or not has_pressed
            }
