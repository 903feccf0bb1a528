"""The cabinet, one update at a time: it hands input to the top screen, and to no other."""

import json
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Final

from cabinet.board import Board, Direction, Settings
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Choose, Click, Device, Press, Steer
from cabinet.frontend.input.bindings import Bindings
from cabinet.frontend.input.controls import CLICK, Inputs
from cabinet.frontend.launch import Handover
from cabinet.frontend.pacing import Pacer
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.saves.export import Imported
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.frontend.ui.panel import Panel
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH
from cabinet.replay import Replay

_KIOSK_MENU_TIMEOUT: Final = 120 * FPS
_DOUBLE_CLICK_FRAMES: Final = 24
_DOUBLE_CLICK_PIXELS: Final = 12


class App:
    def __init__(
        self,
        ui: Ui,
        current: CurrentGame,
        pacer: Pacer,
        open_viewer: Callable[[Replay], None],
        adjust: Callable[[Settings], Settings],
    ) -> None:
        """`adjust` lays this run's flags or link over the stored settings."""
        self._adjust = adjust
        self._open_viewer = open_viewer
        self.ui = ui
        self.current = current
        self._pacer = pacer
        self._touches: list[Press] = []
        self._screen = ui.stack.top
        self._frames = self._last_press = 0
        self._mouse: Point | None = None
        # The last click that changed the screen, and when.
        self._opening_click: tuple[Click | Choose, int] | None = None

    @property
    def sounding(self) -> Board | None:
        return None if self.ui.preferences[options.MUTED] else self.ui.stack.top.sounding

    @property
    def quarter_turns(self) -> int:
        """The picture's clockwise rotation. A cocktail table faces whoever is playing."""
        rotation = self.ui.preferences[options.ROTATION]
        turns = rotation // 90 if rotation in self.ui.platform.rotations else 0
        return (turns + 2 * (self.ui.stack.top.player == 2)) % 4

    @property
    def is_fullscreen(self) -> bool:
        return self.ui.is_kiosk or self.ui.preferences[options.FULLSCREEN]

    @property
    def shows_pointer(self) -> bool:
        is_hidden = self.ui.is_kiosk and not self.ui.stack.top.is_menu
        return self.ui.controls.pointer is not None and not is_hidden

    @property
    def is_idle(self) -> bool:
        return self.ui.stack.top.is_idle

    @property
    def has_arcade_buttons(self) -> bool:
        """Whether Alt may be a fire button, which must not trigger Pyxel's shortcuts."""
        return self.ui.is_kiosk or self.ui.controls.bindings.is_arcade_layout

    def panel(self) -> Panel:
        return self.ui.stack.top.panel()

    def touch(self, press: Press, device: Device | None = Device.TOUCH) -> None:
        """A press from the web page, for the next update. Points are as the picture is shown."""
        self.ui.controls.device = device or self.ui.controls.device
        if isinstance(press, Click):
            press = Click(*self._upright(press))
        elif isinstance(press, Steer) and press.swiped_from is not None:
            direction = Direction((press.direction.value - self.quarter_turns) % 4)
            press = Steer(direction, self._upright(press.swiped_from))
        self._touches.append(press)

    def update(self, inputs: Inputs) -> None:
        controls, stack = self.ui.controls, self.ui.stack
        touches, self._touches = self._touches, []
        frames = self._pacer.due(eager=bool(inputs.pressed or touches))
        self._frames += frames
        self._notice_new_screen()
        has_moved = self._mouse not in (None, inputs.mouse)
        self._mouse = inputs.mouse
        controls.place_mouse(inputs.mouse and self._upright(inputs.mouse), has_moved, frames)
        for button in inputs.pressed:
            controls.push_down(button)
            if button == CLICK:
                self._press(controls.mouse and Click(*controls.mouse))
            elif stack.top.intercept(button):
                self._notice_new_screen()
            else:
                self._press(controls.translate(button, stack.top))
        for press in touches:
            self._press(press)
        controls.keep_down(inputs.down)
        self._press(controls.repeat(stack.top))
        stack.top.update(frames, controls.held(stack.top))
        self.ui.notices.update(frames)
        board = stack.top.sounding
        self.ui.saves.update(frames, is_playing=board is not None and board.in_game)
        if inputs.pressed or touches:
            self._last_press = self._frames
        elif self.ui.is_kiosk and self._frames - self._last_press > _KIOSK_MENU_TIMEOUT:
            stack.close_all()

    def draw(self, canvas: Canvas) -> None:
        self.ui.stack.top.draw(canvas)
        self.ui.notices.draw(canvas)
        if self.shows_pointer and self.ui.controls.pointer is not None:
            x, y = self.ui.controls.pointer  # Pyxel's own pointer would not turn with the screen.
            canvas.triangle((x - 1, y - 2), (x - 1, y + 9), (x + 7, y + 6), palette.BLACK)
            canvas.triangle((x, y), (x, y + 7), (x + 5, y + 5), palette.WHITE)

    def pause(self) -> None:
        """The window or tab has lost the focus."""
        self.ui.stack.top.pause()
        self.save()

    def handover(self) -> str:
        """What `Launch.handover` needs for a new process to go on where this one stops."""
        self.save()
        game = self.ui.saves.autosave.game if self.current.session.is_running else None
        file = None if game is None else game.file
        return json.dumps(Handover(self.current.unspent_coins, file, self.ui.saves.unsaved_files()))

    def watch(self, replay: Replay) -> None:
        """Open the viewer, over a paused game if one is running."""
        self.pause()
        self._open_viewer(replay)

    def import_export(self, text: str, source: str) -> Imported:
        """Import an export, and use the preferences that it adds. Raises InputError if it is bad.

        A setting that a flag, a link or the menu has chosen for this run stays as it is.
        """
        preferences, current = self.ui.preferences, self.current
        before = self._adjust(preferences.settings())
        imported = self.ui.saves.import_export(text, source)
        after = self._adjust(preferences.settings())
        changes = {
            field.name: getattr(after, field.name)
            for field in fields(Settings)
            if getattr(current.settings, field.name) == getattr(before, field.name)
        }
        current.settings = replace(current.settings, **changes)
        current.apply_settings()
        self.ui.controls.bindings = Bindings(preferences.bindings)
        return imported

    def save(self) -> None:
        self.ui.saves.flush()

    def _upright(self, point: Point) -> Point:
        x, y = point
        right, bottom = WIDTH - 1, HEIGHT - 1
        return ((x, y), (y, bottom - x), (right - x, bottom - y), (right - y, x))[
            self.quarter_turns
        ]

    def _press(self, press: Press | None) -> None:
        preferences = self.ui.preferences
        if press is None or self._is_second_of_double_click(press):
            return
        if press is Action.MUTE and not self.ui.is_kiosk:
            preferences[options.MUTED] = not preferences[options.MUTED]
            self.ui.notices.say("SOUND OFF" if preferences[options.MUTED] else "SOUND ON")
        elif press is Action.FULLSCREEN and not self.ui.is_kiosk:
            preferences[options.FULLSCREEN] = not preferences[options.FULLSCREEN]
        else:
            self.ui.stack.top.press(press)
        if self._notice_new_screen() and isinstance(press, Click | Choose):
            self._opening_click = press, self._frames

    def _notice_new_screen(self) -> bool:
        if self.ui.stack.top is self._screen:
            return False
        self._screen = self.ui.stack.top
        self.ui.controls.change_screen()
        return True

    def _is_second_of_double_click(self, press: Press) -> bool:
        """Whether this click was meant for a screen that the last click closed or covered."""
        if self._opening_click is None:
            return False
        first, frame = self._opening_click
        if self._frames - frame > _DOUBLE_CLICK_FRAMES:
            return False
        if isinstance(first, Click) and isinstance(press, Click):
            return max(abs(press.x - first.x), abs(press.y - first.y)) <= _DOUBLE_CLICK_PIXELS
        return isinstance(press, Click | Choose)
