"""The cabinet, one update at a time: it hands input to the screen on top, and knows no other."""

from collections.abc import Callable
from typing import Final

from cabinet.board import Board, Direction
from cabinet.frontend.input.actions import Action, Choose, Click, Device, Press, Steer
from cabinet.frontend.input.bindings import STEERING, Bindings
from cabinet.frontend.input.controls import CLICK, Reading
from cabinet.frontend.pacing import Pacer
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.frontend.ui.panel import Panel
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.render import palette
from cabinet.render.monitor import FPS, HEIGHT, WIDTH
from cabinet.replay import Replay

_OWNER_IS_GONE_AFTER: Final = 120 * FPS
_DOUBLE_CLICK_FRAMES: Final = 24
_DOUBLE_CLICK_PIXELS: Final = 12


class App:
    def __init__(
        self, ui: Ui, current: CurrentGame, pacer: Pacer, open_viewer: Callable[[Replay], None]
    ) -> None:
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
        return None if self.ui.store.option("muted") else self.ui.stack.top.sounding

    @property
    def quarter_turns(self) -> int:
        """Clockwise, of the whole picture. At a cocktail table it faces player 2 in turn."""
        rotation: int = self.ui.store.option("rotation")
        turns = rotation // 90 if rotation in self.ui.platform.rotations else 0
        return (turns + 2 * (self.ui.stack.top.player == 2)) % 4

    @property
    def is_fullscreen(self) -> bool:
        return self.current.is_kiosk or bool(self.ui.store.option("fullscreen"))

    @property
    def shows_pointer(self) -> bool:
        is_hidden = self.current.is_kiosk and not self.ui.stack.top.is_menu
        return self.ui.controls.pointer is not None and not is_hidden

    @property
    def is_idle(self) -> bool:
        return self.ui.stack.top.is_idle

    @property
    def has_arcade_buttons(self) -> bool:
        """If so, Alt may be a fire button, and must not work Pyxel's shortcuts."""
        return self.current.is_kiosk or self.ui.controls.bindings.action("R") in STEERING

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

    def update(self, reading: Reading) -> None:
        controls, stack = self.ui.controls, self.ui.stack
        touches, self._touches = self._touches, []
        frames = self._pacer.due(eager=bool(reading.pressed or touches))
        self._frames += frames
        self._notice_new_screen()
        has_moved = self._mouse not in (None, reading.mouse)
        self._mouse = reading.mouse
        controls.place_mouse(reading.mouse and self._upright(reading.mouse), has_moved, frames)
        for button in reading.pressed:
            controls.push_down(button)
            if button == CLICK:
                self._press(controls.mouse and Click(*controls.mouse))
            elif stack.top.intercept(button):
                self._notice_new_screen()
            else:
                self._press(controls.translate(button, stack.top))
        for press in touches:
            self._press(press)
        controls.keep_down(reading.down)
        self._press(controls.repeat(stack.top))
        stack.top.update(frames, controls.held(stack.top))
        self.ui.notices.update(frames)
        self.current.autosave(frames)
        if reading.pressed or touches:
            self._last_press = self._frames
        elif self.current.is_kiosk and self._frames - self._last_press > _OWNER_IS_GONE_AFTER:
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

    def watch(self, replay: Replay) -> None:
        """Open the viewer, over a paused game if one is running."""
        self.pause()
        self._open_viewer(replay)

    def use_stored_choices(self) -> None:
        """After an import has added to them."""
        self.ui.controls.bindings = Bindings(self.ui.store.choice("bindings", {}))
        self.current.settings = self.ui.store.settings()
        self.current.apply_settings()

    def save(self) -> None:
        self.current.save()

    def _upright(self, point: Point) -> Point:
        x, y = point
        right, bottom = WIDTH - 1, HEIGHT - 1
        return ((x, y), (y, bottom - x), (right - x, bottom - y), (right - y, x))[
            self.quarter_turns
        ]

    def _press(self, press: Press | None) -> None:
        store = self.ui.store
        if press is None or self._is_second_of_double_click(press):
            return
        if press is Action.MUTE and not self.current.is_kiosk:
            store.choose("muted", not store.option("muted"))
            self.ui.notices.say("SOUND OFF" if store.option("muted") else "SOUND ON")
        elif press is Action.FULLSCREEN and not self.current.is_kiosk:
            store.choose("fullscreen", not store.option("fullscreen"))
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
        """It was meant for the screen that the first click has closed or covered."""
        if self._opening_click is None:
            return False
        first, frame = self._opening_click
        if self._frames - frame > _DOUBLE_CLICK_FRAMES:
            return False
        if isinstance(first, Click) and isinstance(press, Click):
            return max(abs(press.x - first.x), abs(press.y - first.y)) <= _DOUBLE_CLICK_PIXELS
        return isinstance(press, Click | Choose)
