"""The review: a page for each death, and then the levels. Nothing here touches the game."""

from collections import Counter
from typing import Final

from cabinet.board import Board, Direction, screen
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Click, Device, Held, Press, Steer
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.review import levels
from cabinet.frontend.review.card import BUTTONS_TOP, HEADER_HEIGHT, Card
from cabinet.frontend.review.findings import Findings
from cabinet.frontend.review.trial import Stage, Trial
from cabinet.frontend.review.waiting import wait_for_survey
from cabinet.frontend.ui import font
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.frontend.ui.screens.base import Screen
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.replay import Replay

_BACK: Final = Button(Action.BACK, "Back")
_PREVIOUS: Final = Button(Action.PREVIOUS_LEVEL, "Prev")
_TRY: Final = Button(Action.RETRY, "Try it")
_SHOW: Final = Button(Action.PILOT, "Show me")
_NEXT: Final = Button(Action.NEXT_LEVEL, "Next")
_ROW: Final = {_PREVIOUS: 3, _TRY: 52, _SHOW: 116, _NEXT: 189}
"""The buttons at the foot of the canvas, and the x of each."""
_BACK_X: Final = 152
_REACTION_FRAMES: Final = 12
_FAILURES_BEFORE_SLOWING: Final = 2
_SLOW: Final = 0.5


def open_review(ui: Ui, replay: Replay, start: int = 0) -> None:
    """Review what was played from the frame `start` on."""
    findings = Findings(replay, start)
    wait_for_survey(ui, findings, lambda: open_findings(ui, findings))


def open_findings(ui: Ui, findings: Findings, page: int = 0) -> None:
    if findings.survey.levels:
        ui.stack.push(ReviewScreen(ui, findings, page))
    else:
        ui.notices.say("THERE IS NO GAME TO REVIEW")


class ReviewScreen(Screen):
    def __init__(self, ui: Ui, findings: Findings, page: int) -> None:
        self.page = page
        self.card: Card | None = None
        """None on a page of levels, and until the page's death has been worked out."""
        self.trial: Trial | None = None
        self._ui = ui
        self._findings = findings
        self._survey = survey = findings.survey
        self._pages = len(survey.catches) + -(-len(survey.levels) // levels.PER_PAGE)
        self._is_for_two = any(len(scores) == 2 for scores in survey.scores)
        self._cursor = 1 if survey.catches else len(_ROW) - 1
        self._failures: Counter[int] = Counter()
        """By page, the tries that have failed since the last that did not."""
        self._escaped: set[int] = set()
        self._frames = 0

    @property
    def is_menu(self) -> bool:  # type: ignore[override]
        return self.trial is None

    @property
    def sounding(self) -> Board | None:
        trial = self.trial
        return trial.board if trial is not None and trial.stage is Stage.RUNNING else None

    @property
    def replay(self) -> Replay:
        return self._findings.replay

    def press(self, press: Press) -> None:
        match press:
            case Steer() if self.trial is not None:
                if self.trial.stick is not None:
                    self.trial.stick.push(press)
            case Steer(Direction.LEFT | Direction.RIGHT as way, None):
                self._cursor = max(0, min(self._cursor + way.delta[0], len(_ROW) - 1))
            case Click(x, y) if self._ui.controls.device is not Device.TOUCH:
                self._click(x, y)
            case Action.CONFIRM:
                self.press(self._buttons()[self._cursor].action)
            case Action.MENU | Action.BACK if self.trial is not None:
                self.trial = None
            case Action.MENU | Action.BACK:
                self._ui.stack.pop()
            case _PREVIOUS.action:
                self._turn_to(max(self.page - 1, 0))
            case _NEXT.action:
                self._turn_to(self.page + 1)
            case _TRY.action if self.card is not None:
                is_hard = self._failures[self.page] >= _FAILURES_BEFORE_SLOWING
                self.trial = Trial(self.card.death, self.replay, Stick(), _SLOW if is_hard else 1)
            case _SHOW.action if self.card is not None and (way_out := self.card.death.way_out):
                self.trial = Trial(self.card.death, way_out, None)

    def update(self, frames: int, held: Held) -> None:
        self._frames += frames
        if self.trial is not None:
            self._update_trial(self.trial, frames, held)
        elif self.card is None and self.page in self._findings.deaths:
            self.card = Card(self._findings.deaths[self.page])
        else:
            self._findings.continue_from(self.page)

    def pause(self) -> None:
        """A try lasts a few seconds, so it is dropped, and never runs on unwatched."""
        self.trial = None

    def panel(self) -> Panel:
        return Panel(buttons=(_BACK, *self._buttons()))

    def draw(self, canvas: Canvas) -> None:
        catches = self._survey.catches
        if self.page >= len(catches):
            first = (self.page - len(catches)) * levels.PER_PAGE
            shown = self._survey.levels[first : first + levels.PER_PAGE]
            canvas.rect(0, 0, WIDTH, HEIGHT, palette.BLACK)
            levels.draw_levels(canvas, shown, self._is_for_two)
        elif self.card is None:
            self._draw_search(canvas)
        elif self.trial is not None:
            self._draw_trial(canvas, self.card, self.trial)
        else:
            self._draw_board(canvas, self.card.board)
            self.card.draw_routes(canvas)
            self.card.draw_text(canvas)
        self._draw_header(canvas)
        self._draw_buttons(canvas)

    def _turn_to(self, page: int) -> None:
        if page == self._pages:
            self._ui.stack.pop()
        elif page != self.page:
            self.page, self.card, self.trial = page, None, None

    def _click(self, x: int, y: int) -> None:
        if 0 <= y < HEADER_HEIGHT and x >= _BACK_X:
            self.press(Action.BACK)
        for place, (button, left) in enumerate(_ROW.items()):
            if BUTTONS_TOP <= y < HEIGHT and -4 <= x - left < 8 * len(button.label) + 4:
                self._cursor = place
                self.press(button.action)

    def _update_trial(self, trial: Trial, frames: int, held: Held) -> None:
        stage = trial.stage
        if trial.stick is not None:
            trial.stick.held = held.direction
        trial.update(frames, self._ui.preferences[options.TURN_ASSIST])
        if trial.stick is not None and trial.stage is not stage:
            if trial.stage is Stage.CAUGHT:
                self._failures[self.page] += 1
            elif trial.stage is Stage.GOT_AWAY:
                self._failures[self.page] = 0
                self._escaped.add(self.page)
        if trial.is_over:
            self.trial = None

    def _draw_board(self, canvas: Canvas, board: Board) -> None:
        """Without its scores, which are of no game."""
        self._ui.view.draw(canvas, board)
        canvas.rect(0, 0, WIDTH, 16, palette.BLACK)

    def _draw_search(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, WIDTH, HEIGHT, palette.BLACK)
        font.large_centred(canvas, 124, "LOOKING FOR A WAY OUT", screen.YELLOW)
        canvas.rect(32, 140, 160, 6, palette.DARK_GREY)
        canvas.rect(32 + abs(self._frames * 4 % 256 - 128), 140, 32, 6, palette.YELLOW)

    def _draw_trial(self, canvas: Canvas, card: Card, trial: Trial) -> None:
        board = trial.board
        self._draw_board(canvas, board)
        card.draw_way_out(canvas, board.frame)
        if trial.stage is Stage.READY:
            canvas.circle_outline(board.pacman.x, board.pacman.y, 12, palette.YELLOW)
        canvas.rect(0, HEADER_HEIGHT, WIDTH, 12, palette.NAVY)
        font.large_centred(canvas, HEADER_HEIGHT + 2, self._prompt(card, trial), screen.YELLOW)
        if trial.stage is not Stage.RUNNING:
            y = 200 if 100 < board.pacman.y < 170 else 132
            canvas.rect(16, y - 6, WIDTH - 32, 20, palette.NAVY)
            font.large_centred(canvas, y, _banner(trial), screen.WHITE)

    def _prompt(self, card: Card, trial: Trial) -> str:
        if trial.stick is None:
            return "WATCH THE WAY OUT"
        if trial.stage is Stage.CAUGHT:
            is_hard = self._failures[self.page] >= _FAILURES_BEFORE_SLOWING
            return "TRY IT AT HALF SPEED" if is_hard else "TRY IT AGAIN"
        if trial.stage is Stage.GOT_AWAY:
            return "WELL DONE!"
        if (mistake := card.death.mistake) is None:
            return "STAY ALIVE!"
        verb = "SWIPE" if self._ui.controls.device is Device.TOUCH else "PUSH"
        push, frames_left = (
            f"{verb} {mistake.turns[0].direction.name}",
            mistake.frame - trial.board.frame,
        )
        if frames_left > _REACTION_FRAMES:
            return f"GET READY TO {push}"
        return f"NOW! {push}" if frames_left > -2 * _REACTION_FRAMES else "FOLLOW THE GREEN LINE"

    def _draw_header(self, canvas: Canvas) -> None:
        catches, title = self._survey.catches, "THE LEVELS"
        if self.page < len(catches):
            title = f"DEATH {self.page + 1}/{len(catches)}"
            title += f" {catches[self.page].start.player}UP" * self._is_for_two
        elif not catches:
            title = "NO DEATHS!"
        canvas.text(2, 2, title, screen.PINK, clear=True)
        if self.page in self._escaped:
            x = 6 + 8 * len(title)
            for y in (5, 6):
                canvas.line(x, y, x + 3, y + 3, palette.GREEN)
                canvas.line(x + 3, y + 3, x + 9, y - 3, palette.GREEN)
        controls = self._ui.controls
        if controls.device is not Device.TOUCH:
            key = controls.name(Action.BACK) or controls.name(Action.MENU)
            words = f"{key[:3]}:BACK"
            canvas.text(WIDTH - 2 - 8 * len(words), 2, words, screen.WHITE, clear=True)

    def _draw_buttons(self, canvas: Canvas) -> None:
        """A page shows larger ones for fingers."""
        canvas.rect(0, BUTTONS_TOP - 1, WIDTH, HEIGHT, palette.BLACK)
        if self._ui.controls.device is Device.TOUCH:
            if self.card is not None and self.trial is None:
                hint = "YOU GOT AWAY! TAP NEXT" if self.page in self._escaped else "TAP TRY IT"
                font.large_centred(canvas, BUTTONS_TOP + 4, hint, screen.WHITE)
            return
        for place, (button, x) in enumerate(zip(self._buttons(), _ROW.values(), strict=True)):
            colour = screen.WHITE
            if place == self._cursor:
                colour, width = screen.YELLOW, 8 * len(button.label) + 6
                canvas.rect_outline(x - 3, BUTTONS_TOP + 1, width, 13, palette.YELLOW)
            colour = colour if button.is_enabled else screen.MAZE
            canvas.text(x, BUTTONS_TOP + 4, button.label.upper(), colour, clear=True)

    def _buttons(self) -> tuple[Button, ...]:
        """Those of `_ROW`, as they are now."""
        death = None if self.card is None else self.card.death
        return (
            _PREVIOUS._replace(is_enabled=self.page > 0),
            _TRY._replace(is_enabled=death is not None),
            _SHOW._replace(is_enabled=death is not None and death.last_escape is not None),
            _NEXT._replace(label="Done") if self.page == self._pages - 1 else _NEXT,
        )


def _banner(trial: Trial) -> str:
    if trial.stage is Stage.READY:
        return "READY! HALF SPEED" if trial.playback.speed == _SLOW else "READY!"
    if trial.stage is Stage.GOT_AWAY:
        return "SAFE!" if trial.stick is None else "YOU GOT AWAY!"
    ghost = trial.board.caught_by
    return "CAUGHT" if ghost is None else f"{ghost.name.upper()} CAUGHT YOU"
