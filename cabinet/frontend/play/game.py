"""A game: played, paused and scored. No tool can reach its board, so nothing can spoil it."""

from collections.abc import Sequence

from cabinet.board import Board, Picture, screen
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.context import Ui, with_text
from cabinet.frontend.input.actions import Action, Held, Steer
from cabinet.frontend.play import sides
from cabinet.frontend.play.menu import open_main_menu
from cabinet.frontend.play.pace import Pace
from cabinet.frontend.play.result import ResultScreen
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Block, Figure, Panel, Sides, Text
from cabinet.frontend.ui.screen import Control, Screen, key_only
from cabinet.render import palette
from cabinet.replay import MAX_FRAMES
from cabinet.timeline import Timeline, is_running


def start_game(ui: Ui, players: int) -> None:
    """Start a game under the remembered names, in place of every screen but the first."""
    ui.arcade.play(players, ui.preferences.names)
    _show_game(ui)


def continue_game(ui: Ui, game: GameInfo) -> None:
    """Bring a saved game back, paused. One whose file has been changed opens in practice."""
    if (loaded := ui.load(game)) is None:
        return
    timeline = ui.saves.timeline_of(loaded)

    def resume(_: None) -> None:
        if loaded.damage or not is_running(timeline.board):
            ui.library.leave(loaded.info)
            ui.notices.warn("That game's file has been changed, so it goes on as practice.")
            ui.opener("practice", timeline, is_paused=True)()
        else:
            ui.arcade.resume(ui.saves.continue_game(timeline, loaded.info))
            _show_game(ui)

    ui.stack.wait_for("Loading", timeline.go_to(len(loaded.replay)), resume)


def _show_game(ui: Ui) -> None:
    ui.stack.close_all()
    ui.stack.push(ui.game_screen(ui))


class GameScreen(Screen):
    is_menu = False

    def __init__(self, ui: Ui) -> None:
        assert ui.arcade.game is not None
        self._ui = ui
        self._arcade = ui.arcade
        self._game = ui.arcade.game
        self._timeline = ui.arcade.timeline
        key = self._game.info.settings
        # Taken once, so that the sides keep still while Pac-Man moves.
        self._best = ui.library.high_score(key)
        self._top_ten = sides.top_ten(ui, key)
        self._rules = sides.as_sentence(sides.changed_rules(self._timeline.replay.settings.rules))
        self._pace = Pace(ui, self._game)
        self._next_player: int | None = None

    @property
    def sounding(self) -> Board | None:
        return None if self._arcade.is_paused else self._timeline.board

    @property
    def player(self) -> int | None:
        board = self._timeline.board
        return board.player if self._ui.options.cocktail and board.players == 2 else None

    @property
    def shared(self) -> Timeline:
        return self._timeline

    def controls(self) -> Sequence[Control]:
        ui = self._ui
        coin = key_only(self._arcade.coin, Action.COIN)
        menu = Control("Menu", lambda: open_main_menu(ui, self._menu_controls), (Action.MENU,))
        if not self._arcade.is_paused:
            pause = Control("Pause", self.pause, (Action.PLAY_OR_PAUSE,))
            return [pause, menu._replace(is_shown=False), coin]
        return [
            Control("Resume", self._resume, (Action.CONFIRM, Action.PLAY_OR_PAUSE, Action.START1)),
            Control("Practise from here", self._practise, (Action.TAKE_OVER,)),
            Control("Unmute" if ui.options.muted else "Mute", ui.toggle_mute, (Action.MUTE,)),
            menu,
            key_only(self._new_game, Action.NEW_GAME),
            key_only(self._leave, Action.BACK),
            coin,
        ]

    def panel(self) -> Panel:
        ui, board = self._ui, self._timeline.board
        words = (*self._turn(), *self._rules)
        card = self._pace.words or sides.how_to_play(ui)
        if self._arcade.is_paused:
            status = Text(f"Level {board.level}, {board.points:,} points.")
            words = (status, Text(f"{ui.steer_verb} to go on.", palette.YELLOW), *words)
        elif self._pace.is_fresh:
            words, card = (*words, *self._pace.words), ()
        return Panel(words=words, sides=Sides(card, self._top_ten))

    def steer(self, steer: Steer) -> None:
        self._resume()
        self._arcade.stick.push(steer)

    def update(self, frames: int, held: Held) -> None:
        if self._arcade.is_paused:
            return
        board = self._timeline.board
        frame = board.frame
        self._arcade.run(frames, held.direction)
        self._pace.update()
        if frame <= MAX_FRAMES < board.frame:
            self._ui.notices.warn("A replay holds 24 hours, and this game is longer.")
        if not self._arcade.is_running:
            self.finish()

    def finish(self) -> None:
        """GAME OVER has come."""
        ui, players = self._ui, self._timeline.board.players
        ui.stack.replace(ResultScreen(ui, self._game, lambda: start_game(ui, players)))

    def pause(self) -> None:
        self._arcade.is_paused = True

    def draw(self, canvas: Canvas) -> None:
        self._ui.draw(canvas, self._picture())

    def _picture(self) -> Picture:
        board, is_paused = self._timeline.board, self._arcade.is_paused
        best = max(self._best, *board.points_by_player)
        picture = self._ui.picture(board, is_still=is_paused, best=best)
        return with_text(picture, 11, 2, "PAUSED", screen.YELLOW) if is_paused else picture

    def _turn(self) -> tuple[Block, ...]:
        """In a game for two, who is playing. From the moment of a death, who is next."""
        board = self._timeline.board
        if board.players == 1:
            return ()
        if board.steerable or not board.dying:
            self._next_player = None
        elif self._next_player is None:
            later = board.copy()
            while is_running(later) and later.dying:
                later.step()
            self._next_player = later.player if is_running(later) else 0
        if self._next_player == 0:
            return ()
        player = self._next_player or board.player
        name = self._game.names[player - 1]
        label = f"{name} is playing:" if board.steerable else f"{name} is next:"
        return (Figure(label, f"Player {player}"),)

    def _menu_controls(self) -> list[Control]:
        closing = self._ui.stack.closing
        return [
            Control("Resume", closing(self._resume)),
            Control("Practise from here", closing(self._practise), help="Your game waits."),
            Control("New game", self._new_game, help="This one stays in My games."),
            Control("Back to the title", self._leave, help="Continue brings this game back."),
        ]

    def _resume(self) -> None:
        """A game that another tab or an import has carried on is taken up where it now is."""
        ui = self._ui
        if not self._arcade.is_paused or (further := self._game.played_further()) is None:
            self._arcade.is_paused = False
            return
        self._leave()
        ui.notices.warn("This game has been played further elsewhere.")
        if further.status is not Status.OVER:
            continue_game(ui, further)

    def _practise(self) -> None:
        self._ui.opener("practice", self._timeline.copy(), is_paused=True)()

    def _new_game(self) -> None:
        start_game(self._ui, self._timeline.board.players)

    def _leave(self) -> None:
        self._arcade.put_aside()
        self._ui.stack.close_all()
