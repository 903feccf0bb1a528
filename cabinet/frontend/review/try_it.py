"""Try it: a position that asks which way, is played from the first push, and then explains."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, Tile
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Held, Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Block, Panel, Text
from cabinet.frontend.ui.screen import Control, Screen, choice, key_only
from cabinet.pilot.player import is_caught
from cabinet.render import palette
from cabinet.review import diagram, words
from cabinet.review.way_out import WayOut

_SPEEDS: Final = (100, 75, 50)
"""In per cent of the player's game speed."""
_SPEED_PREFERENCE: Final = "try-it speed"
_VERDICT_FRAMES: Final = 50
_DOT_SPACING: Final = 4


class Question(NamedTuple):
    board: Board
    """Where each try starts. It is never stepped."""
    until: int
    """Whoever is alive at this frame, or clears the level, has got away."""
    tile: Tile
    exits: tuple[Direction, ...]
    """The ways from that tile, which get arrows."""
    odds: Mapping[Direction, float]
    way_out: WayOut | None
    tip: str
    run_up: bytes = b""
    """The switches from `board` to where the way out begins."""


class Stage(Enum):
    READY = auto()
    """The board stands still until the first push."""
    PLAYING = auto()
    SHOWING = auto()
    VERDICT = auto()
    ANSWER = auto()
    """A menu, so that a late push on the stick starts nothing."""


class TryIt(Screen):
    """A feature overrides `title`, `more_controls`, `on_result` and the two `answer_` methods."""

    def __init__(self, ui: Ui, question: Question) -> None:
        self.ui = ui
        self.question = question
        self.board = question.board
        self.stage = Stage.READY
        self.is_told = False
        """Whether the answer has been shown. Tries then have the way out drawn for them."""
        self.verdict: Text | None = None
        self._stick = Stick()
        self._shown = iter(b"")
        self._pending_frames = 0.0

    def title(self) -> str:
        return "Try it"

    def more_controls(self) -> Sequence[Control]:
        """They are offered while the board stands still."""
        return ()

    def on_result(self, got_away: bool) -> None:
        """A try has ended. If `is_told` is false, it was the first, and the answer was hidden."""

    def answer_words(self) -> Sequence[Block]:
        odds, exits = self.question.odds, self.question.exits
        told = [Text(words.odds(odds, exits))] if odds else []
        return [*told, Text(self.question.tip, palette.CYAN)]

    def answer_marks(self) -> Sequence[diagram.Shape]:
        """They are drawn under the way out."""
        return ()

    @property
    def is_menu(self) -> bool:  # type: ignore[override]
        return self.stage is Stage.ANSWER

    @property
    def sounding(self) -> Board | None:
        return self.board if self.stage in (Stage.PLAYING, Stage.SHOWING) else None

    @property
    def speed(self) -> int:
        stored = self.ui.preferences.progress(_SPEED_PREFERENCE)
        return int(stored) if stored in _SPEEDS else _SPEEDS[0]

    def controls(self) -> Sequence[Control]:
        if self.stage not in (Stage.READY, Stage.ANSWER):
            return [Control("Stop", self._stop, (Action.BACK, Action.MENU))]
        keep = partial(self.ui.preferences.set_progress, _SPEED_PREFERENCE)
        speed = choice("Speed", _SPEEDS, self.speed, keep, spell="{}%".format)
        is_answer, has_way_out = self.is_menu, self.question.way_out is not None
        return [
            Control("Answer", self.tell, (Action.CONFIRM,), when=not is_answer),
            Control("Try it", partial(self._go_to, Stage.READY), (Action.RETRY,), when=is_answer),
            Control("Show me", self._show, (Action.PILOT,), when=is_answer and has_way_out),
            *self.more_controls(),
            speed._replace(actions=(Action.SLOWER,)),
            key_only(speed.effect_of_left or speed.effect, Action.FASTER),
            self.ui.stack.back(),
        ]

    def panel(self) -> Panel:
        verdict = [] if self.verdict is None else [self.verdict]
        if self.stage is Stage.ANSWER:
            note = [Text(words.SIMULATED, palette.GREY)] if self.question.odds else []
            return Panel(self.title(), (*verdict, *self.answer_words(), *note))
        return Panel(self.title(), (*verdict,) or (Text(self._prompt(), palette.YELLOW),))

    def steer(self, steer: Steer) -> None:
        if self.stage is Stage.READY:
            self._go_to(Stage.PLAYING)
        if self.stage is Stage.PLAYING:
            self._stick.push(steer)
        else:
            super().steer(steer)

    def update(self, frames: int, held: Held) -> None:
        if self.stage is Stage.VERDICT:
            self._pending_frames += frames
            if self._pending_frames >= _VERDICT_FRAMES:
                self.tell()
        elif self.sounding is not None:
            self._stick.held = held.direction
            self._pending_frames += frames * self.speed * self.ui.options.game_speed / 10_000
            while self._pending_frames >= 1 and self.sounding is not None:
                self._pending_frames -= 1
                self._step()

    def pause(self) -> None:
        """A try lasts a few seconds, so it is dropped, and never runs on unwatched."""
        if self.sounding is not None:
            self._stop()

    def draw(self, canvas: Canvas) -> None:
        question = self.question
        is_still = self.sounding is None
        self.ui.draw(canvas, diagram.still(self.board) if is_still else self.ui.picture(self.board))
        if self.stage is Stage.ANSWER:
            draw_shapes(canvas, self.answer_marks())
        if self.is_told and question.way_out is not None:
            draw_shapes(canvas, diagram.answer(question.way_out))
        elif self.stage is Stage.READY:
            draw_shapes(canvas, diagram.question(question.tile, question.exits, self.board.pacman))

    def tell(self) -> None:
        """Go back to the position, and show the answer."""
        verdict, self.is_told = self.verdict, True
        self._go_to(Stage.ANSWER)
        self.verdict = verdict

    def _go_to(self, stage: Stage) -> None:
        self.stage, self.board, self.verdict = stage, self.question.board.copy(), None
        self._stick, self._pending_frames = Stick(), 0.0

    def _stop(self) -> None:
        if self.stage is Stage.PLAYING:
            self._go_to(Stage.READY)
        else:
            self.tell()

    def _show(self) -> None:
        self._go_to(Stage.SHOWING)
        if (way_out := self.question.way_out) is not None:
            self._shown = iter(self.question.run_up + way_out.inputs)

    def _step(self) -> None:
        board, is_own = self.board, self.stage is Stage.PLAYING
        assist = self.ui.options.turn_assist
        board.step(self._stick.read(board, assist) if is_own else next(self._shown, 0))
        if board.steerable and board.frame < self.question.until:
            return
        self.stage, self._pending_frames = Stage.VERDICT, 0.0
        if is_own:
            self.verdict = Text("You got away!", palette.GREEN)
            if is_caught(board) and board.caught_by is not None:
                self.verdict = Text(
                    f"{board.caught_by.name.title()} got you this time.", palette.RED
                )
            self.on_result(not is_caught(board))

    def _prompt(self) -> str:
        way_out, verb = self.question.way_out, self.ui.steer_verb
        if self.stage is not Stage.READY:
            return "Get away!" if self.stage is Stage.PLAYING else "This is the way out."
        if way_out is None:
            return f"Can you get away? {verb} to start."
        if not self.is_told:
            return f"Which way? {verb} to start."
        way = way_out.turns[0].direction
        then = "follow the green line" if way in self.question.exits else "wait for a second"
        return f"{verb} {way.name.lower()} to start, and {then}."


def draw_shapes(canvas: Canvas, shapes: Iterable[diagram.Shape]) -> None:
    for points, shade, style in shapes:
        if style == "triangle":
            canvas.triangle(points[0], points[1], points[2], shade)
        else:
            for x, y in points[:: _DOT_SPACING if style == "dotted" else 1]:
                canvas.rect(x, y, 2, 2, shade)
