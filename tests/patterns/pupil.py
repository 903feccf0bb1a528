"""A scripted player. It knows the notation's rule, and shares no code with the product's driver."""

from cabinet import Direction, Phase

WAYS = {direction.name[0]: direction for direction in Direction}
STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}


def junctions(letters, maze):
    """For each letter, its tile and the way that Pac-Man comes in. No letter may turn back."""
    (col, row), heading, found = (13, 26), "L", []
    for letter in letters:
        while True:
            col, row = (col + STEPS[heading][0]) % 28, row + STEPS[heading][1]
            ways = {way for way, (x, y) in STEPS.items() if maze.is_open(col + x, row + y)}
            if ways not in ({"L", "R"}, {"U", "D"}):
                break
        found.append(((col, row), heading))
        heading = letter
    return found


class Pupil:
    """`late` gives the frames by a turn's number. `index` is that of the first letter to hold."""

    def __init__(self, letters, maze, late=None, index=0):
        self.letters, self.index = letters, index
        self._junctions = junctions(letters, maze)
        turns = [n for n, (_, heading) in enumerate(self._junctions) if heading != letters[n]]
        self._late = {turns[turn - 1]: frames for turn, frames in (late or {}).items()}
        self._entered = None

    def direction(self, board):
        """What to hold in the board's next frame."""
        if self.index < len(self.letters) - 1 and self._entered is not None:
            if board.pacman.tile != self._junctions[self.index][0]:
                self.index, self._entered = self.index + 1, None
        tile, heading = self._junctions[self.index]
        if self._entered is None and board.pacman.tile == tile:
            self._entered = board.frame
        late = self._late.get(self.index, 0)
        waits = late and (self._entered is None or board.frame < self._entered + late)
        return WAYS[heading if waits else self.letters[self.index]]

    def outcome(self, board):
        """Whether it clears the level, and the score."""
        while board.phase is Phase.PLAY and not board.dying:
            board.step(self.direction(board).switch)
        return board.phase is Phase.CLEARED, board.score
