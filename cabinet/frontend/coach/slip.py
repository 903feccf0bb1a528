"""How a player has left the pattern, and what the coach says of it."""

from enum import Enum, auto
from typing import NamedTuple

from cabinet.board import Board, Direction, Tile
from cabinet.patterns.route import Leg
from cabinet.patterns.summary import counted
from cabinet.render.monitor import FPS


class Kind(Enum):
    OFF_TIME = auto()
    """The turn was made in its tile, but late, or before a wait was over."""
    MISSED = auto()
    """Pac-Man ran past the turn, or was caught before making it."""
    TOO_SOON = auto()
    """The turn was made before its tile."""
    WRONG_WAY = auto()


class Catch(NamedTuple):
    """How the rest of the pattern would end."""

    board: Board
    trail: tuple[Tile, ...]
    """Pac-Man's last tiles."""
    ghost_trail: tuple[Tile, ...]


class Slip(NamedTuple):
    kind: Kind
    leg_index: int
    leg: Leg
    board: Board
    """As it stood at the slip."""
    frames: int = 0
    """How late the key was, or below 0 how early."""
    points_lost: int = 0
    """By the end of a level that is still cleared."""
    catch: Catch | None = None

    @property
    def headline(self) -> str:
        """For large letters."""
        if not self.leg.is_turn or self.kind is Kind.WRONG_WAY:
            return "WRONG WAY" if self.kind is Kind.WRONG_WAY else "CAUGHT"
        if self.kind is Kind.MISSED:
            return f"TURN {self.leg_index + 1} WAS MISSED"
        is_early = self.kind is Kind.TOO_SOON or self.frames < 0
        return f"TURN {self.leg_index + 1} WAS TOO {'EARLY' if is_early else 'LATE'}"

    @property
    def explanation(self) -> tuple[str, str]:
        """Two lines of small print: what happened, and what follows from it."""
        leg, ghost = self.leg, self.board.caught_by
        key = (leg.direction or leg.heading).name
        if self.kind is Kind.OFF_TIME:
            return f"You pressed {key} {self._timing}.", self._consequence
        if ghost is not None:
            advice = f"Hold {key} until Pac-Man turns." if leg.is_turn else ""
            return f"{ghost.name.title()} caught Pac-Man.", advice
        if self.kind is Kind.MISSED:
            when = "as the ring closes" if leg.is_timed else "before Pac-Man gets there"
            return "Pac-Man ran past the ringed turn.", f"Hold {key} {when}."
        if self.kind is Kind.TOO_SOON:
            when = "is in the ring" if leg.is_timed else "has passed the cross"
            return f"Pac-Man went {key} before the ringed turn.", f"Wait until Pac-Man {when}."
        went: Direction = self.board.pacman.heading
        return f"Pac-Man went {went.name}.", f"The pattern goes {key} at the ring."

    @property
    def reassurance(self) -> tuple[str, str]:
        """The same for a turn that was off time, and did not lose the pattern."""
        points = f", but scores {self.points_lost:,} less" * (self.points_lost > 0)
        return f"Turn {self.leg_index + 1} was {self._timing}.", f"The pattern still works{points}."

    @property
    def _timing(self) -> str:
        amount = counted(abs(self.frames), "frame") if self.frames else "less than a frame"
        return f"{amount} {'early' if self.frames < 0 else 'late'}"

    @property
    def _consequence(self) -> str:
        ghost = self.catch and self.catch.board.caught_by
        if self.catch is None or not ghost:
            return "The rest of the pattern would leave its route."
        seconds = counted(
            max(round((self.catch.board.frame - self.board.frame) / FPS), 1), "second"
        )
        return f"{ghost.name.title()} would catch Pac-Man {seconds} later, as shown."
