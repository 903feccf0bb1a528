"""The game in hand, its credits, and the only ways to put another game in its place."""

from dataclasses import replace
from typing import Any, Final

from cabinet.board import Phase, Rules, Settings
from cabinet.frontend.play.attempt import Attempt, Ending
from cabinet.frontend.play.events import Listener, PoweredOn, SettingChosen
from cabinet.frontend.play.session import Session
from cabinet.frontend.play.timeline import Timeline
from cabinet.pilot import make_pilot
from cabinet.render.monitor import FPS
from cabinet.replay import MAX_FRAMES, Replay

_ATTRACT_RESTARTS_AFTER: Final = 10 * 60 * FPS


class CurrentGame:
    """`settings` are those of the next game. Changing them never touches a running one."""

    def __init__(
        self,
        settings: Settings,
        listener: Listener,
        *,
        pilot_budget: int | None = None,
        keeps_board: bool = False,
        always_attracts: bool = False,
    ) -> None:
        """With `keeps_board`, one board plays game after game, so that one replay holds them all.

        With `always_attracts`, free play is imitated with coins, since it has no attract mode.
        """
        self.settings = settings
        self.pilot_name = "search"
        """The pilot that was last chosen."""
        self._tell = listener
        self._pilot_budget = pilot_budget
        self._keeps_board = keeps_board
        self._always_attracts = always_attracts
        self._coins = 0
        """Coins put into this board. Two coins for a credit can leave an odd one over."""
        self.session = Session(Timeline(Replay(self._board_settings())), listener)
        listener(PoweredOn(self.session.timeline))

    @property
    def is_free_play(self) -> bool:
        return self.settings.coinage == "free"

    @property
    def has_credit(self) -> bool:
        """Whether a coin is unspent, or the board has yet to read a button."""
        return bool(self.unspent_coins or self.session.buttons.busy)

    @property
    def unspent_coins(self) -> int:
        """The coins that paid for the board's credits, and those that it has yet to count."""
        board = self.session.board
        if self.session.is_taken_over:
            return 0
        waiting = board.coins_pending + self.session.buttons.coins_waiting
        if board.settings.coinage == "2/1":
            return 2 * board.credits + waiting + (self._coins - waiting) % 2
        if board.settings.coinage == "1/2":
            return waiting + (board.credits + 1) // 2
        return waiting + board.credits

    def choose(self, name: str, value: Any) -> None:
        """Change a field of `settings`, or the rule `speed_up`."""
        if name == "speed_up":
            rules = replace(self.settings.rules, speed_up=value)
            self.settings = replace(self.settings, rules=rules)
        else:
            self.settings = replace(self.settings, **{name: value})
        self._tell(SettingChosen(name, value))

    def choose_factory_settings(self) -> None:
        for name in (*Settings.parameters, "maze"):
            self.choose(name, getattr(Settings(), name))
        self.choose("speed_up", False)
        self.settings = replace(self.settings, rules=Rules())

    def set_pilot(self, name: str | None) -> None:
        """Hand the stick to a pilot, or take it back. Between games, a pilot starts one."""
        self.pilot_name = name or self.pilot_name
        self.session.hand_to(make_pilot(name, budget=self._pilot_budget) if name else None, name)

    def coin(self) -> None:
        self._prepare_board()
        self._coins += 1
        self.session.buttons.coin()

    def start(self, players: int) -> None:
        """Press a start button, which needs credits."""
        self._prepare_board()
        self.session.buttons.start(players)

    def play(self, players: int = 1) -> None:
        """Between games, start one, putting in whatever coins it takes."""
        if not self.session.is_running:
            self._prepare_board()
            self._coins = 0
            self.session.resume()
            self.session.buttons.play(players)

    def leave(self) -> None:
        """Leave any running game for good."""
        self.session.end(Ending.LEFT)
        self.power_on()

    def apply_settings(self) -> None:
        """Between games, make the board show the settings of the next game."""
        if not self.session.is_running and self.session.board.settings != self._board_settings():
            self.power_on()

    def power_on(self) -> None:
        """Change to a new board. A running game is put aside unfinished."""
        before = self.session
        self._change_board(Timeline(Replay(self._board_settings())))
        if not before.is_running:
            self.session.practice = before.practice

    def resume(self, attempt: Attempt) -> None:
        """Go on with a game from an earlier run."""
        self._change_board(attempt.timeline)
        self.session.begin(attempt)

    def take_over(self, timeline: Timeline) -> None:
        """Play on from the present of a replay, as a new game that does not count."""
        timeline.drop_future()
        self.resume(Attempt(timeline, timeline.game_start or 0))
        self.session.is_taken_over = True

    def run(self, frames: int, assist: bool) -> None:
        session = self.session
        if session.practice.pilot is not None and not session.buttons.busy:
            self.play()
        elif session.idle_frames > _ATTRACT_RESTARTS_AFTER:
            if session.board.phase is Phase.ROLL_CALL:
                self._prepare_board()
        self.session.run(frames, assist)

    def _board_settings(self) -> Settings:
        if self._always_attracts and self.is_free_play:
            return replace(self.settings, coinage=Settings().coinage)
        return self.settings

    def _change_board(self, timeline: Timeline) -> None:
        """Unspent coins go into the new board."""
        self.session.end(None)
        self._coins = self.unspent_coins
        self.session = Session(timeline, self._tell)
        for _ in range(self._coins):
            self.session.buttons.coin()
        self._tell(PoweredOn(timeline))

    def _prepare_board(self) -> None:
        """Give the next game a new board, and so its own replay, unless this one must run on."""
        if self.session.is_running:
            return
        self.apply_settings()
        frame = self.session.board.frame
        runs_on = self.has_credit or self._keeps_board
        if frame > MAX_FRAMES // 2 or (frame and not runs_on):
            self.power_on()
