"""The coin switch, the mechanism behind it, and the credits."""

from typing import Final

MOST_CREDITS: Final = 99
_FIRST_READ: Final = 2
_BUSY_FRAMES: Final = 16
_OPEN_OPEN_CLOSED_CLOSED: Final = 0b0011


class Coins:
    __slots__ = ("coinage", "credits", "free", "free_at", "history", "odd_coin", "queued")

    def __init__(self, coinage: str) -> None:
        self.coinage = coinage
        self.free = coinage == "free"
        self.credits = 0
        self.history = 0b1111
        """The switch's last four readings, 1 for closed. At power-on they count as closed."""
        self.queued = 0
        self.free_at = 0
        self.odd_coin = False

    def read(self, closed: bool, frame: int) -> bool:
        """Run the mechanism for a frame. Returns whether it took a coin that gave credit."""
        if frame < _FIRST_READ:
            return False
        if self.credits < MOST_CREDITS:
            self.history = (self.history << 1 | int(closed)) & 0b1111
            if self.history == _OPEN_OPEN_CLOSED_CLOSED and not self.free:
                self.queued += 1
        if not self.queued or frame < self.free_at:
            return False
        self.queued -= 1
        self.free_at = frame + _BUSY_FRAMES
        if self.coinage == "2/1":
            self.odd_coin = not self.odd_coin
        if self.odd_coin:
            return False
        self.credits = min(self.credits + (2 if self.coinage == "1/2" else 1), MOST_CREDITS)
        return True

    def wants_closed(self) -> bool:
        """Whether closing the switch now is the way to get one more coin counted."""
        return not self.queued and self.history & 0b111 in (0b000, 0b100, 0b001)

    def spend(self, credits: int) -> bool:
        """Take the credits for a game. Returns whether there were enough."""
        if self.free:
            return True
        if self.credits < credits:
            return False
        self.credits -= credits
        return True

    def copy(self) -> "Coins":
        new = Coins(self.coinage)
        new.credits = self.credits
        new.history = self.history
        new.queued = self.queued
        new.free_at = self.free_at
        new.odd_coin = self.odd_coin
        return new
