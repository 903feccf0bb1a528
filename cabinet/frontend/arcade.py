"""The board that games are played on. It only ever runs forwards, so every game on it counts."""

from collections import deque
from dataclasses import replace
from typing import Any, Final

from cabinet.board import Board, Direction, Phase, Settings, Switch
from cabinet.formats.saved_game import Status
from cabinet.frontend.input.turn_assist import Stick
from cabinet.frontend.saves.saves import Autosave, Saves
from cabinet.frontend.saves.top_ten import top_ten_key
from cabinet.render.monitor import FPS
from cabinet.replay import MAX_FRAMES, Replay
from cabinet.timeline import Timeline, is_running

_COIN_PULSE: Final = (Switch.COIN, Switch.COIN, Switch.NONE, Switch.NONE)
"""The board counts a coin on reading open, open, closed, closed."""
_FIRST_COIN_FRAME: Final = 4
_START_SCREEN_RESTS_AFTER: Final = 60 * FPS
"""Nothing moves on that screen, and a board left there would fill its replay in a day."""
_ATTRACT_RESTARTS_AFTER: Final = 10 * 60 * FPS


class Arcade:
    def __init__(self, saves: Saves, settings: Settings) -> None:
        self.settings = settings
        """The next game's. Changing them never touches a running one."""
        self.game: Autosave | None = None
        """The running game, or else the last one on this board."""
        self.stick = Stick()
        self.is_paused = False
        self.idle_frames = 0
        """Frames since a game last ran or a coin went in."""
        self.timeline = Timeline(Replay(self.board_settings()))
        self._saves = saves
        self._pulses: deque[Switch] = deque()
        self._coins = 0
        """Coins put into this board. Two coins for a credit can leave an odd one over."""
        self._hundredths = 0
        """Of a frame, left over at a slower speed."""
        saves.record(self.timeline)

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def is_running(self) -> bool:
        return is_running(self.board)

    @property
    def top_ten_key(self) -> str:
        """Names the top ten of the game on the board, or else of the next game."""
        if self.game is not None and self.board.in_game:
            return self.game.info.settings
        return top_ten_key(self.settings, self._saves.preferences.options.game_speed)

    @property
    def unspent_coins(self) -> int:
        """The coins that paid for the board's credits, and those that it has yet to count."""
        board = self.board
        waiting = board.coins_pending + (len(self._pulses) + 1) // len(_COIN_PULSE)
        if board.settings.coinage == "2/1":
            return 2 * board.credits + waiting + (self._coins - waiting) % 2
        if board.settings.coinage == "1/2":
            return waiting + (board.credits + 1) // 2
        return waiting + board.credits

    def board_settings(self) -> Settings:
        """What a new board is powered on with."""
        return self.settings

    def choose(self, name: str, value: Any) -> None:
        """Change and store a field of `settings`, or the rule `speed_up`."""
        if name == "speed_up":
            self.settings = replace(
                self.settings, rules=replace(self.settings.rules, speed_up=value)
            )
        else:
            self.settings = replace(self.settings, **{name: value})
        self._saves.preferences.set_setting(name, value)

    def coin(self) -> None:
        if not self.is_running:
            self._prepare_board()
        self._coins += 1
        self._pulses += _COIN_PULSE

    def count_credits(self) -> int:
        """The credits, once the board has counted every coin that has gone in."""
        while self._pulses or self.board.coins_pending:
            self._step(Switch.NONE)
        return self.board.credits

    def play(self, players: int, names: tuple[str, ...]) -> None:
        """Start a game at once, with whatever coins it takes. A running one is left for good."""
        if self.is_running:
            self.put_aside(Status.LEFT)
        self._prepare_board()
        self.count_credits()
        while not self.is_running:
            self._step(self.board.switches_to_start(players))
        self._coins = self._coins % 2 if self.board.settings.coinage == "2/1" else 0
        self.stick, self.is_paused = Stick(), False
        self.game = self._saves.start_game(self.timeline, names)

    def resume(self, game: Autosave) -> None:
        """Go on with a saved game, paused."""
        self._change_board(game.timeline)
        self.game, self.stick, self.is_paused = game, Stick(), True

    def put_aside(self, status: Status = Status.UNFINISHED) -> None:
        """Change to a new board. A running game stays saved, with this status."""
        self._change_board(Timeline(Replay(self.board_settings())), status)

    def run(self, frames: int, held: Direction | None) -> None:
        """Let `frames` frames of real time pass, but none beyond the end of a game."""
        if self.game is not None and self.is_running:
            self._run_game(self.game, frames, held)
            return
        is_stale = (
            self.idle_frames > _ATTRACT_RESTARTS_AFTER and self.board.phase is Phase.ROLL_CALL
        )
        if is_stale or self.board.settings != self.board_settings():
            self._prepare_board()
        self.idle_frames = 0 if self._pulses else self.idle_frames + frames
        if (
            self.idle_frames < _START_SCREEN_RESTS_AFTER
            or self.board.phase is not Phase.START_SCREEN
        ):
            for _ in range(frames):
                self._step(Switch.NONE)

    def _run_game(self, game: Autosave, frames: int, held: Direction | None) -> None:
        self.stick.held, self.idle_frames = held, 0
        frames, self._hundredths = divmod(self._hundredths + frames * game.info.speed, 100)
        for _ in range(frames):
            self._step(self.stick.read(self.board, self._saves.preferences.options.turn_assist))
            if not self.is_running:
                self._saves.close(game, Status.OVER)
                return

    def _step(self, switches: Switch) -> None:
        if self._pulses and self.board.frame >= _FIRST_COIN_FRAME:
            switches |= self._pulses.popleft()
        self.timeline.step(switches)

    def _prepare_board(self) -> None:
        """Give the next game a new board, and so its own replay, unless this one must run on.

        It runs on while it holds credits, and for `--record`, whose one replay holds every game.
        """
        board = self.board
        runs_on = self.unspent_coins or self._saves.is_recording or not board.frame
        if not runs_on or board.frame > MAX_FRAMES // 2 or board.settings != self.board_settings():
            self.put_aside()

    def _change_board(self, timeline: Timeline, status: Status = Status.UNFINISHED) -> None:
        """Unspent coins go into the new board."""
        if self.game is not None and self.is_running:
            self._saves.close(self.game, status)
        self._coins = self.unspent_coins
        self._pulses = deque(_COIN_PULSE * self._coins)
        self.timeline, self.game, self.idle_frames = timeline, None, 0
        self._saves.record(timeline)
