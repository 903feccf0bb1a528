"""Checks what the X-ray says of each ghost's next move, its card, against what the ghost then does.

It reads the words, and a board only through its public face.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from cabinet import Look, Phase, Place, Settings, explain
from cabinet.board import Character, address_of
from cabinet.explain import Cause, Event
from cabinet.frontend.xray.words import distances, next_move

STEPS = {"UP": (0, -1), "LEFT": (-1, 0), "DOWN": (0, 1), "RIGHT": (1, 0)}
"""In the order that wins a tie."""
DOOR = (111, 116)
WAVE = "wave"
MEALS = {Event.ENERGIZER: "an energizer", Event.GHOST_EATEN: "a ghost", Event.ELROY: "the dot"}


def card(board, name, move):
    """The sentences, and the rows of the table of distances if there is one."""
    rows = tuple(row for table in distances(move) for row in table.rows)
    return next_move(board, board.ghost(name), move), rows


@dataclass
class Claim:
    frame: int
    move: explain.Move
    words: str
    table: tuple
    shown: int = 1
    """On how many frames in a row."""


@dataclass
class History:
    """Of one ghost, since it last left a tile's centre."""

    claims: list = field(default_factory=list)
    frame: int = 0
    tile: tuple | None = None
    blue: bool = False


class CardChecker:
    """Call `step` in place of `board.step`."""

    def __init__(self, board):
        self.board = board
        self.agreed = Counter()
        """Cards, one for each ghost and frame, by cause."""
        self.conditional = 0
        self.overtaken = Counter()
        """Cards whose move changed after the event that they named."""
        self.cut_short = 0
        """Cards whose move never came, because the life or the level ended."""
        self.wrong = []
        self._energizers = len(board.energizers)
        self._begin_life()

    def _begin_life(self):
        self._histories = [History() for _ in self.board.ghosts]
        self._last = {}
        """By event, the last frame that had it."""

    def step(self, switches):
        board = self.board
        moves = explain.moves(board)
        ghosts, counters = board.ghosts, self._counters()
        for ghost, history in zip(ghosts, self._histories, strict=True):
            if ghost.name in moves:
                self._note_claim(history, ghost.name, moves[ghost.name])
        board.step(switches)
        if board.phase is not Phase.PLAY or not moves:
            self.cut_short += sum(claim.shown for h in self._histories for claim in h.claims)
            self._energizers = len(board.energizers)
            self._begin_life()
            return
        self._note_events(counters)
        for before, after, history in zip(ghosts, board.ghosts, self._histories, strict=True):
            self._follow(before, after, history)

    def _note_claim(self, history, name, move):
        self.conditional += bool(move.unless)
        # A claim with a condition is kept for each frame, since the event must come after it.
        if history.claims and history.claims[-1].move == move and not move.unless:
            history.claims[-1].shown += 1
        else:
            history.claims.append(Claim(self.board.frame, move, *card(self.board, name, move)))

    def _counters(self):
        board = self.board
        return board.wave.number, board.elroy.stage, board.fright.ghosts_eaten, board.dots_eaten

    def _note_events(self, before):
        wave, elroy, eaten, dots = (
            new - old for new, old in zip(self._counters(), before, strict=True)
        )
        energizers = len(self.board.energizers) if dots else self._energizers
        happened = {
            WAVE: wave,
            Event.ELROY: elroy,
            Event.GHOST_EATEN: eaten and self.board.eating_ghost,
            Event.ENERGIZER: energizers < self._energizers,
        }
        self._energizers = energizers
        self._last |= {event: self.board.frame - 1 for event in happened if happened[event]}

    def _since(self, event, frame):
        return self._last.get(event, -1) >= frame

    def _follow(self, before, after, history):
        if not history.claims:
            return
        in_maze = history.claims[-1].move.tile is not None
        if in_maze and after.eyes and after.x == DOOR[0] and before.y == DOOR[1]:
            self._settle(history, self._entered)
        elif in_maze and after.ahead != before.ahead:
            self._settle(history, lambda claim: self._turned(claim, before, after, history))
            history.frame, history.tile = self.board.frame - 1, after.tile
            # On a level with no fright, a ghost is blue for half of the energizer's frame.
            briefly = self._since(Event.ENERGIZER, history.frame)
            history.blue = before.blue or after.blue or briefly
        elif not in_maze and (
            (after.x, after.y, after.place) != (before.x, before.y, before.place)
        ):
            self._settle(history, lambda claim: self._moved_in_house(claim, before, after))
            history.tile = None

    def _settle(self, history, agrees):
        for claim in history.claims:
            events = [event for event in claim.move.unless if self._since(event, claim.frame)]
            if agrees(claim):
                self.agreed[claim.move.cause] += claim.shown
            elif events and MEALS[events[0]] in claim.words.partition(", unless")[2]:
                self.overtaken[events[0]] += claim.shown
            else:
                self.wrong.append(f"frames {claim.frame} to {self.board.frame}: {claim.words}")
        history.claims.clear()

    def _entered(self, claim):
        return claim.words.endswith("goes home. It will go down, into the house.")

    def _moved_in_house(self, claim, before, after):
        way = "UP" if after.y < before.y else "DOWN" if after.y > before.y else None
        across = "LEFT" if after.x < before.x else "RIGHT" if after.x > before.x else None
        match claim.move.cause:
            case Cause.WAITS:
                return before.place is Place.WAITING and " waits" in claim.words
            case Cause.ENTERS_HOUSE:
                # Within one frame a ghost can reach its place, revive and start back.
                last = {"inky": "LEFT", "clyde": "RIGHT"}.get(before.name, "DOWN")
                return before.eyes and _chosen(claim) == ((way or across) if after.eyes else last)
            case Cause.LEAVES_HOUSE:
                return not after.eyes and _chosen(claim) == (way or across)
            case Cause.EATEN_IN_HOUSE:
                return before.place is not Place.OUT and (before.eyes or after.eyes)
        return False

    def _turned(self, claim, before, after, history):
        move, words = claim.move, claim.words
        if (_chosen(claim), move.tile) != (after.heading.name, after.tile):
            return False
        if after.heading is before.heading.opposite:
            event = WAVE if "new wave" in words else Event.ENERGIZER
            return "turns back" in words and self._since(event, history.frame)
        if move.decision is not None:
            return self._chose(claim, before, history)
        straight = after.heading is before.heading and "may not turn" in words
        if "from the door" in words:
            return straight and before.decision is None and after.tile == (13, 14)
        if history.tile is None:
            return self.board.settings.staging is not None
        if "green zone" in words:
            return straight and self.board.cell(*history.tile).colour == 0x1A
        return straight and "tunnel" in words and not 0 < history.tile[0] < 27

    def _chose(self, claim, ghost, history):
        """The card's ways are the open ones, its sums are right, and its verdict follows."""
        words, ways = claim.words, self._open_ways(ghost)
        if not self._mode_fits(words.partition(".")[0].partition(" ")[2], ghost, history):
            return False
        if "no way open" in words:
            return not ways
        if "only way" in words or len(ways) == 1:
            return "only way" in words and ways == [_chosen(claim)]
        if "at random" in words:
            return history.blue or ghost.character == "random"
        if "shortest way home" in words:
            return ghost.eyes and self.board.settings.maze != Settings().maze
        (col, row), (aim_col, aim_row) = ghost.ahead, claim.move.decision.target
        sums, rows = {}, []
        for way in ways:
            across, down = col + STEPS[way][0] - aim_col, row + STEPS[way][1] - aim_row
            sums[way] = (across**2 + down**2) % 65536
            rows.append((way.title(), f"{abs(across)}² + {abs(down)}² = {sums[way]}"))
        nearest = [way for way in ways if sums[way] == min(sums.values())]
        verdict = "wins a tie" if nearest[1:] else "the nearest way"
        return list(claim.table) == rows and verdict in words and nearest[0] == _chosen(claim)

    def _mode_fits(self, mode, ghost, history):
        scatter = self.board.wave.scatter
        if self._since(WAVE, self.board.frame - 1):
            scatter = not scatter
        hunting = not ghost.blue
        return {
            "scatters": hunting and scatter,
            "chases": hunting and not scatter,
            "backs off": hunting and Character.parse(ghost.character).shy > 0,
            "keeps chasing": hunting and scatter and self.board.elroy.stage > 0,
            "wanders": hunting and ghost.character == "random",
            "goes home": ghost.eyes,
            "is blue": history.blue,
            "was blue": history.blue and (ghost.eyes or hunting or ghost.look is Look.POINTS),
        }[mode]

    def _open_ways(self, ghost):
        (col, row), memory = ghost.ahead, self.board.video_ram
        return [
            way
            for way, (right, down) in STEPS.items()
            if way != ghost.heading.opposite.name
            and memory[address_of(col + right, row + down)] < 0xC0
        ]


def _chosen(claim):
    return (said := re.search(r"It will go (\w+)", claim.words)) and said[1].upper()
