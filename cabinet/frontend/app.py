"""The cabinet, one update at a time. It hands input to the top screen, and to no other."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any, Final

from cabinet.board import Board, Direction, Settings
from cabinet.frontend.arcade import Arcade
from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Choose, Device, Press, Steer
from cabinet.frontend.input.bindings import Bindings
from cabinet.frontend.input.reader import InputReader, Inputs
from cabinet.frontend.launch import Launch, Platform
from cabinet.frontend.pacing import Pacer
from cabinet.frontend.play.game import GameScreen, continue_game
from cabinet.frontend.play.title import TitleScreen
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.saves import Saves
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.notices import Notices
from cabinet.frontend.ui.panel import Panel
from cabinet.frontend.ui.screen import Screen
from cabinet.frontend.ui.stack import Stack
from cabinet.render.monitor import FPS
from cabinet.replay import Replay
from cabinet.timeline import Timeline

FEATURES: Final = {
    "initials": "play.initials.open_initials",
    "practice": "practice.screen.open_practice",
    "practice at a level": "practice.screen.practise_level",
    "saved practice": "practice.screen.practise_saved",
    "practice menu": "games.menu.open_practice_menu",
    "games": "games.menu.open_games",
    "backup": "games.backup.open_backup",
    "settings": "settings.menu.open_settings",
    "best game": "practice.screen.watch_best_game",
    "review": "review.screen.open_review",
    "progress": "review.progress.open_progress",
    "puzzles": "puzzles.menu.open_puzzles",
    "puzzle": "puzzles.menu.open_puzzle",
    "puzzles of a theme": "puzzles.menu.open_three",
    "learn": "lessons.screen.open_learn",
    "coach": "coach.open_course",
    "learn this level": "coach.learn_level",
}
"""By name, the function that opens each feature. Its module is imported when it is first opened."""

_DOUBLE_CLICK_FRAMES: Final = 24
_IDLE_AFTER: Final = 60 * FPS


class App:
    first_screen: Callable[[Ui], Screen] = TitleScreen
    game_screen: Callable[[Ui], Screen] = GameScreen
    new_arcade: Callable[[Saves, Settings], Arcade] = Arcade

    def __init__(self, platform: Platform, launch: Launch) -> None:
        notices = Notices()

        def warn(brief: str, line: str) -> None:
            if brief:
                notices.warn(brief)
            platform.report(line)

        coins, running = json.loads(launch.handover or "[0, null]")
        recorder = None
        if launch.record is not None:
            from cabinet.frontend.saves.recorder import Recorder

            recorder = Recorder(launch.record, warn, platform.writer)
        files = Files(platform.storage, warn, platform.writer)
        saves = Saves(files, platform.now, launch.options, recorder)
        preferences = saves.preferences
        arcade = self.new_arcade(saves, launch.adjust(preferences.settings()))
        reader = InputReader(Bindings(preferences.values.get("bindings")))
        self.ui = ui = Ui(
            platform,
            launch,
            Stack(),
            reader,
            notices,
            saves,
            arcade,
            self._opener,
            self.game_screen,
        )
        self._pacer = Pacer(platform.clock)
        self._sent: list[Press] = []
        self._frames_since_press = 0
        self._frames_since_opening_click = _DOUBLE_CLICK_FRAMES

        if launch.generated_maze is not None:
            saves.generated_mazes.add(*launch.generated_maze)
        if ui.options.muted:
            notices.say("The sound is off.")
        ui.stack.push(self.first_screen(ui))
        self._screen = ui.stack.top
        self._open_at_start(coins, running)

    @property
    def sounding(self) -> Board | None:
        return None if self.ui.options.muted else self.ui.stack.top.sounding

    @property
    def quarter_turns(self) -> int:
        """The picture's clockwise rotation. A cocktail table faces whoever is playing."""
        rotation = self.ui.options.rotation
        turns = rotation // 90 if rotation in self.ui.platform.rotations else 0
        return (turns + 2 * (self.ui.stack.top.player == 2)) % 4

    @property
    def is_fullscreen(self) -> bool:
        return self.ui.options.fullscreen

    @property
    def shows_pointer(self) -> bool:
        return True

    @property
    def has_arcade_buttons(self) -> bool:
        """Whether Alt may be a fire button, which must not trigger Pyxel's shortcuts."""
        return self.ui.input.bindings.is_arcade_layout

    @property
    def is_idle(self) -> bool:
        """Whether nobody has used the cabinet for a while, and a restart would cost nothing."""
        arcade = self.ui.arcade
        is_unused = min(arcade.idle_frames, self._frames_since_press) > _IDLE_AFTER
        return is_unused and not (self.can_go_back or arcade.unspent_coins)

    @property
    def can_go_back(self) -> bool:
        return self.ui.stack.depth > 1

    def panel(self) -> Panel:
        ui = self.ui
        unsaved = ("Not saved: storage is full or blocked.",) if ui.saves.has_unsaved else ()
        panel = ui.stack.top.full_panel(ui.input.name)
        return panel._replace(notices=ui.notices.showing + unsaved)

    def draw(self, canvas: Canvas) -> None:
        self.ui.stack.top.draw(canvas)

    def send(self, press: Press, device: Device | None = None) -> None:
        """A press from a pointer or a finger, for the next update. A swipe is as it was seen."""
        self.ui.input.device = device or self.ui.input.device
        if isinstance(press, Steer):
            upright = Direction((press.direction.value - self.quarter_turns) % 4)
            press = press._replace(direction=upright)
        self._sent.append(press)

    def back(self) -> None:
        """The browser's Back. It pauses a moving game, and otherwise goes back a screen."""
        if self.ui.arcade.is_running and not self.ui.arcade.is_paused:
            self.pause()
        else:
            self.send(Action.BACK)

    def update(self, inputs: Inputs) -> None:
        ui, reader, stack = self.ui, self.ui.input, self.ui.stack
        sent, self._sent = self._sent, []
        has_pressed = bool(inputs.pressed or sent)
        frames = self._pacer.due(eager=has_pressed)
        self._frames_since_press = 0 if has_pressed else self._frames_since_press + frames
        self._frames_since_opening_click += frames
        self._notice_new_screen()

        for button in inputs.pressed:
            reader.push_down(button)
            if not stack.top.intercept(button):
                self._press(reader.translate(button, stack.top.is_menu, stack.top.player))
            self._notice_new_screen()
        for press in sent:
            self._press_by_pointer(press)
        reader.keep_down(inputs.down)
        if (held := reader.repeating()) is not None:
            if repeat := reader.translate(held, stack.top.is_menu, stack.top.player):
                stack.top.press(repeat, is_repeat=True)

        stack.top.update(frames, reader.held(stack.top.is_menu, stack.top.player))
        board = stack.top.sounding
        is_playing = board is not None and board.in_game
        ui.notices.update(frames, is_playing=is_playing, has_pressed=has_pressed)
        ui.saves.update(frames, is_playing=is_playing)

    def pause(self) -> None:
        """The window or tab has lost the focus."""
        self.ui.stack.top.pause()
        self.save()

    def save(self) -> bool:
        """Returns whether the next start will find everything."""
        return self.ui.saves.flush()

    def watch(self, replay: Replay) -> None:
        """Open a replay in practice, in place of any that is open. A running game waits."""
        self.ui.opener("practice", Timeline(replay))()

    def handover(self) -> str:
        """What `Launch.handover` needs for a new process to go on where this one stops."""
        self.save()
        arcade = self.ui.arcade
        running = arcade.game.info.file if arcade.game and arcade.is_running else None
        return json.dumps([arcade.unspent_coins, running])

    def _open_at_start(self, coins: int, running: str | None) -> None:
        """A game that is handed over brings its credits, since its replay holds the coins."""
        ui, launch = self.ui, self.ui.launch
        if (game := next((g for g in ui.library.games() if g.file == running), None)) is not None:
            continue_game(ui, game)
            return
        for _ in range(coins):
            ui.arcade.coin()
        if launch.open_screen is not None:
            launch.open_screen(ui)
        elif launch.xray or launch.pilot:
            ui.opener("practice at a level", ui.arcade.settings.level, launch.pilot)()

    def _opener(self, name: str, *arguments: Any, **named: Any) -> Callable[[], Any]:
        module, _, function = f"cabinet.frontend.{FEATURES[name]}".rpartition(".")
        return lambda: getattr(import_module(module), function)(self.ui, *arguments, **named)

    def _press(self, press: Press | None) -> None:
        ui = self.ui
        if press is Action.MUTE:
            ui.toggle_mute()
            ui.notices.say("The sound is off." if ui.options.muted else "The sound is on.")
        elif press is Action.FULLSCREEN:
            ui.preferences.set_option("fullscreen", not ui.options.fullscreen)
        elif press is not None:
            ui.stack.top.press(press)

    def _press_by_pointer(self, press: Press) -> None:
        """The second half of a double click is dropped if the first has changed what it hits."""
        if not (isinstance(press, Choose) or press is Action.TAP):
            self._press(press)
        elif self._frames_since_opening_click >= _DOUBLE_CLICK_FRAMES:
            before = self._under(press)
            self._press(press)
            if self._under(press) != before:
                self._frames_since_opening_click = 0
        self._notice_new_screen()

    def _under(self, click: Press) -> object:
        top, index = self.ui.stack.top, click.button if isinstance(click, Choose) else 0
        return top, [each.label for each in top.shown_controls()[index : index + 1]]

    def _notice_new_screen(self) -> None:
        if self.ui.stack.top is not self._screen:
            self._screen = self.ui.stack.top
            self.ui.input.change_screen()
