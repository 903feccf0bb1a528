"""What a player keeps: through a game, and through one level."""


class LevelProgress:
    """What a player keeps through one level, deaths included."""

    __slots__ = ("counters", "died_here", "dots", "eaten", "fruits_seen")

    def __init__(self, dots: bytes) -> None:
        self.dots = dots
        """The tile at each of the maze's dot cells, as of the last death."""
        self.eaten = 0
        self.counters = [0, 0, 0, 0]
        self.fruits_seen = 0
        self.died_here = False

    def copy(self) -> "LevelProgress":
        new = LevelProgress(self.dots)
        new.eaten = self.eaten
        new.counters = self.counters.copy()
        new.fruits_seen = self.fruits_seen
        new.died_here = self.died_here
        return new


class Player:
    __slots__ = ("bonus_given", "levels_cleared", "lives", "points", "progress", "score")

    def __init__(self, lives: int, levels_cleared: int, progress: LevelProgress) -> None:
        self.lives = lives
        self.levels_cleared = levels_cleared
        """The original's level byte is its low eight bits."""
        self.progress = progress
        self.score = 0
        self.points = 0
        """The score without its rollover."""
        self.bonus_given = False

    def level(self) -> int:
        return (self.levels_cleared & 255) + 1

    def copy(self) -> "Player":
        new = Player(self.lives, self.levels_cleared, self.progress.copy())
        new.score = self.score
        new.points = self.points
        new.bonus_given = self.bonus_given
        return new
