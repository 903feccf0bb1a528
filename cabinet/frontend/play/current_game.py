"""The game in hand, and the only ways to put another in its place. Each saves it first."""

from dataclasses import replace
from typing import Any, Final

from cabinet.board import CHOICES, Maze, Phase, Rules, Settings
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.play.session import Session
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.recorder import Recorder
from cabinet.frontend.saves.records import score_key
from cabinet.frontend.saves.store import Store
from cabinet.pilot import make_pilot
from cabinet.render.monitor import FPS
from cabinet.replay import MAX_FRAMES, Replay

_SAVE_EVERY: Final = 54
_REFRESH_EVERY: Final = 3 * _SAVE_EVERY
_ATTRACT_RESTARTS_AFTER: Final = 10 * 60 * FPS


class CurrentGame:
    """`settings` are those of the next game. Changing them never touches a running one."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        library: Library,
        *,
        recorder: Recorder | None = None,
        pilot_budget: int | None = None,
        is_kiosk: bool = False,
    ) -> None:
        self.settings = settings
        self.is_kiosk = is_kiosk
        self.pilot_name = "search"
        """The pilot that was last chosen."""
        self.library = library
        self._store = store
        self._recorder = recorder
        self._pilot_budget = pilot_budget
        self._coins = 0
        self._frames = 0
        self.session = self._fresh_session()

    @property
    def is_free_play(self) -> bool:
        return self.settings.coinage == "free"

    @property
    def has_credit(self) -> bool:
        """Whether a coin is unspent, or a button has yet to be read."""
        return bool(self._coins_in_hand() or self.session.buttons.busy)

    def unfinished(self) -> GameInfo | None:
        """The saved game that Continue offers."""
        return None if self.session.is_running or self.is_kiosk else self.library.unfinished()

    def high_score(self) -> int:
        """For the running game's settings, or else the next one's."""
        board = self.session.board
        best = self._store.records.high_score(
            score_key(board.settings if board.in_game else self.settings)
        )
        return max(best, *board.points_by_player) if self.session.counts_for_high_score else best

    def choose(self, name: str, value: Any) -> None:
        """Change and store a setting, or `speed_up`."""
        if name == "speed_up":
            rules = replace(self.settings.rules, speed_up=value)
            self.settings = replace(self.settings, rules=rules)
        else:
            self.settings = replace(self.settings, **{name: value})
        if isinstance(value, Maze):
            value = None if value == Settings().maze else list(value.rows)
        self._store.choose(name, value)

    def choose_factory_settings(self) -> None:
        for name in (*CHOICES, "maze"):
            self.choose(name, getattr(Settings(), name))
        self.choose("speed_up", False)
        self.settings = replace(self.settings, rules=Rules())

    def set_pilot(self, name: str | None) -> None:
        """Between games, a pilot starts one."""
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
            self.session.playback.frozen = False
            self.session.buttons.play(players)

    def new_game(self, players: int) -> None:
        """A running game stays in the library, but Continue no longer offers it."""
        game = self.session.game
        if self.session.is_running and game is not None and game.status is Status.UNFINISHED:
            game.status = Status.LEFT
        self.power_on()
        self.play(players)

    def apply_settings(self) -> None:
        """Between games, have the board show the settings of the next."""
        if not self.session.is_running and self.session.board.settings != self._board_settings():
            self.power_on()

    def power_on(self) -> None:
        before = self.session
        self._replace(self._fresh_session())
        if not before.is_running:
            self.session.practice = before.practice

    def resume(self, timeline: Timeline, info: GameInfo | None = None) -> None:
        """Go on from a timeline's present: in the saved game `info`, or else as a new game."""
        if info is None:
            timeline.drop_future()
        self._replace(Session(timeline, self.library, info))
        self.save()

    def is_in_hand(self, name: str) -> bool:
        game = self.session.game
        return game is not None and game.info.name == name

    def delete(self, name: str) -> None:
        if self.is_in_hand(name):
            self.power_on()
        self.library.delete(name)

    def run(self, frames: int, assist: bool) -> None:
        session = self.session
        if session.practice.pilot is not None and not session.buttons.busy:
            self.play()
        elif session.idle_frames > _ATTRACT_RESTARTS_AFTER:
            if session.board.phase is Phase.ROLL_CALL:
                self._prepare_board()
        self.session.run(frames, assist)

    def autosave(self, frames: int) -> None:
        """The steps take turns, so that no frame pays for them all."""
        for _ in range(frames):
            self._frames += 1
            turn = self._frames % _SAVE_EVERY
            if turn == 0:
                self._save_game()
            elif turn == 1:
                self.library.flush(wait=False)
            elif turn == _SAVE_EVERY // 3:
                self._save_recording()
            elif turn == 2 * _SAVE_EVERY // 3 and self._store.has_changes:
                self._store.flush()
            elif self._frames % _REFRESH_EVERY == 2 and not self.session.is_running:
                self.refresh(quick=True)

    def save(self) -> None:
        if self.session.game is not None:
            self.session.game.check_file()
        self._save_game()
        self.library.flush()
        self._save_recording()
        self._store.flush()

    def refresh(self, *, quick: bool = False) -> None:
        """See the scores and games of other windows."""
        self.library.refresh(quick=quick)
        self._store.refresh()

    def _save_game(self) -> None:
        if self.session.game is not None:
            self.session.game.save()

    def _save_recording(self) -> None:
        if self._recorder is not None:
            self._recorder.save(self.session.timeline)

    def _board_settings(self) -> Settings:
        """Free play has no attract mode, so a kiosk puts in coins instead."""
        if self.is_kiosk and self.is_free_play:
            return replace(self.settings, coinage=Settings().coinage)
        return self.settings

    def _fresh_session(self) -> Session:
        return Session(Timeline(Replay(self._board_settings())), self.library)

    def _replace(self, session: Session) -> None:
        """Unspent coins go into the new board."""
        self.save()
        coins = self._coins_in_hand()
        self.session, self._coins = session, coins
        for _ in range(coins):
            session.buttons.coin()

    def _coins_in_hand(self) -> int:
        """As many as bought the unspent credits. Those in a replay are not the player's."""
        board = self.session.board
        if self.session.is_taken_over:
            return 0
        waiting = board.coins_pending + self.session.buttons.coins_waiting
        if board.settings.coinage == "2/1":
            return 2 * board.credits + waiting + (self._coins - waiting) % 2
        return waiting + (
            (board.credits + 1) // 2 if board.settings.coinage == "1/2" else board.credits
        )

    def _prepare_board(self) -> None:
        """A game gets a board, and so a replay, of its own, unless credits or a recording go on."""
        if self.session.is_running:
            return
        self.apply_settings()
        frame = self.session.board.frame
        runs_on = self.has_credit or self._recorder is not None
        if frame > MAX_FRAMES // 2 or (frame and not runs_on):
            self.power_on()
