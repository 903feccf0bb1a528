"""The three-dot console game: collect the dots and reach the exit before the enemy catches you."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple


class Point(NamedTuple):
    """A place, or a step. x grows to the right, and y downwards."""

    x: int
    y: int

    def moved(self, step: "Point") -> "Point":
        return Point(self.x + step.x, self.y + step.y)

    def distance(self, other: "Point") -> int:
        return abs(self.x - other.x) + abs(self.y - other.y)


STILL: Final = Point(0, 0)
LEFT: Final = Point(-1, 0)
RIGHT: Final = Point(1, 0)
UP: Final = Point(0, -1)
DOWN: Final = Point(0, 1)
_WORDS: Final = {"left": LEFT, "right": RIGHT, "up": UP, "down": DOWN}
MOVES: Final = _WORDS | {word[0]: step for word, step in _WORDS.items()}

DOTS: Final = (Point(1, 1), Point(2, 2), Point(3, 3))
EXIT: Final = Point(4, 4)
ENEMY_START: Final = Point(5, 5)
MAX_START: Final = 999_999_999


def chase(enemy: Point, heading: Point, player: Point) -> Point:
    """The enemy's next step: on, if that brings it closer, or else along the larger gap."""
    if enemy.moved(heading).distance(player) < enemy.distance(player):
        return heading
    across, down = player.x - enemy.x, player.y - enemy.y
    if abs(across) > abs(down):
        return RIGHT if across > 0 else LEFT
    if abs(down) > abs(across):
        return DOWN if down > 0 else UP
    return STILL


@dataclass
class GridGame:
    """The rules, with no input or output. `str` gives the line that the player sees."""

    player: Point
    enemy: Point = ENEMY_START
    heading: Point = STILL
    collected: set[Point] = field(default_factory=set)
    exit_taken: bool = False

    @property
    def caught(self) -> bool:
        return self.player == self.enemy

    @property
    def over(self) -> bool:
        return self.caught or self.exit_taken

    def turn(self, step: Point) -> None:
        self.player = self.player.moved(step)
        if self.player in DOTS:
            self.collected.add(self.player)
        if self.player == EXIT and len(self.collected) == len(DOTS):
            self.exit_taken = True
        # An enemy that the player has walked into has equal gaps, so it stays on them.
        self.heading = chase(self.enemy, self.heading, self.player)
        self.enemy = self.enemy.moved(self.heading)

    def __str__(self) -> str:
        stars = "*" * len(self.collected)
        things = [
            _show(f"Player[{stars}]", self.player, gone=self.caught),
            *(_show("Dot", dot, gone=dot in self.collected) for dot in DOTS),
            _show("Exit", EXIT, gone=self.exit_taken),
            _show("Enemy", self.enemy, gone=False),
        ]
        return " ".join(things)


def _show(name: str, place: Point, *, gone: bool) -> str:
    return f"{name}(-,-)" if gone else f"{name}({place.x},{place.y})"


def _ask_start(ask: Callable[[str], str], axis: str) -> int:
    while True:
        answer = ask(f"Initial {axis}: ")
        try:
            number = int(answer)
        except ValueError:
            print(f"{axis} must be a whole number")
            continue
        if number < 0:
            print(f"{axis} must not be negative")
        elif number > MAX_START:
            print(f"{axis} must be at most {MAX_START}")
        else:
            return number


def _ask_move(ask: Callable[[str], str]) -> Point:
    while (word := ask("Move (l/r/u/d): ").strip().lower()) not in MOVES:
        print("Invalid move")
    return MOVES[word]


def play(ask: Callable[[str], str] | None = None) -> None:
    """Play one game on the console. `ask` takes the place of `input`."""
    ask = ask or input
    try:
        game = GridGame(Point(_ask_start(ask, "x"), _ask_start(ask, "y")))
        print(game)
        while not game.over:
            game.turn(_ask_move(ask))
            print(game)
        print("You lose!" if game.caught else "You win!")
    except (EOFError, KeyboardInterrupt):
        print()  # Finish the prompt's line.
