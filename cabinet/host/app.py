"""The cabinet as Pyxel runs it: one `update` and one `draw`, on the desktop and the web alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

import pyxel

from cabinet import pilot
from cabinet.board import Board, Direction, Settings
from cabinet.host import hud
from cabinet.host.actions import Action, Device, Input, Press
from cabinet.host.audio import Audio
from cabinet.host.controls import Controls
from cabinet.host.keeper import Keeper
from cabinet.host.lessons import Lesson
from cabinet.host.menu import Menu
from cabinet.host.pacing import Pacer
from cabinet.host.pages import Pages, turned
from cabinet.host.room import Room
from cabinet.host.shelf import Shelf
from cabinet.host.storage import OPTIONS, Store, score_key
from cabinet.host.video import Video
from cabinet.host.xray import VIEWS, XRay
from cabinet.replay import MAX_FRAMES, Replay

_JUMP_BACK: Final = 180
_SCREEN_MODES: Final = {"crisp": 0, "crt": 2}
_MENU_HELP: Final = {
    Device.KEYS: "ARROWS MOVE    ENTER CHOOSES    ESC GOES BACK",
    Device.PAD: "D-PAD MOVES    A CHOOSES    B GOES BACK",
    Device.TOUCH: "TAP TO CHOOSE",
}


@dataclass(frozen=True)
class Platform:
    """What differs between the desktop and the web."""

    shelf: Shelf
    report: Callable[[str], None]
    """Takes the full line of a warning."""
    fullscreen: Callable[[bool], None]
    quit: Callable[[], None] | None = None
    pilot_budget: int | None = None


class App:
    """Made after `pyxel.init`. `adjust` lays this run's flags over the stored settings."""

    def __init__(
        self,
        platform: Platform,
        adjust: Callable[[Settings], Settings] = lambda settings: settings,
        *,
        record: Path | None = None,
        pacer: Pacer | None = None,
    ) -> None:
        self.platform = platform
        self.video = Video()
        self.audio = Audio()
        self.controls = Controls()
        self.notices = hud.Notices()
        self.menu = Menu()
        self.store = Store(platform.shelf, self._warn)
        self.settings = self.settings_at_power_on = adjust(self.store.settings())
        self.room = Room(Replay(self.settings))
        self.lesson: Lesson | None = None
        self.xray_view: str | None = None
        self.pilot_name = "search"
        self._pages = Pages(self)
        self._xray = XRay()
        self._last_view = VIEWS[0]
        self._pacer = pacer or Pacer()
        self._keeper = Keeper(self.store, record, self._warn)
        self._score_key = score_key(self.settings)
        self._pointer_frames = 0
        for name in OPTIONS:
            self._apply_option(name)
        if self.store.option("muted"):
            self.notices.warn("SOUND OFF")

    def update(self) -> None:
        seen = self.controls.poll()
        frames = self._pacer.due(eager=bool(seen.presses))
        self.room.stick.held = seen.held
        for press in seen.presses:
            self._route(press)
        sounding: Board | None = None
        if self.menu.is_open:
            self._update_menu(seen)
        elif self.lesson is not None:
            sounding = self._update_lesson(self.lesson, frames)
        elif self.room.winding is not None:
            self.room.wind_on()
        elif seen.rewinding:
            self.room.rewind(frames)
        else:
            sounding = self._update_room(self.room, frames)
        if sounding is None or self.store.option("muted"):
            self.audio.silence()
        else:
            self.audio.update(sounding.voices)
        self._show_pointer(seen, frames)
        self.notices.tick(frames)
        self._keeper.tick(self.room, frames)

    def draw(self) -> None:
        if self.menu.is_open:
            self.menu.draw(self.video, _MENU_HELP[self.controls.device])
        elif self.lesson is not None:
            self.lesson.draw(self.video, self._xray, self._draw_board)
        else:
            self._draw_room(self.room)
        self.notices.draw()

    def save(self) -> None:
        self._keeper.save(self.room)

    # What the menu, the flags and the page can ask for.

    def new_game(self, players: int) -> None:
        self._power_on()
        self.room.buttons.play(players)

    def watch(self, replay: Replay, frame: int | None = None) -> None:
        """Play a replay from power-on, or freeze it as that frame ends."""
        self._enter(Room(replay, watching=True))
        if frame is not None:
            self.room.frozen = True
            self.room.wind(frame + 1)

    def open_last_game(self, *, resume: bool) -> None:
        self.save()
        found = self.store.load_game()
        if found is None:
            self.notices.say("THERE IS NO LAST GAME YET")
            return
        replay, fair = found
        self.watch(replay)
        room = self.room

        def arrive() -> None:
            if resume:
                room.take_over()
                room.frozen, room.fair = True, fair
                over = not room.board.in_game
                self.notices.say(
                    "THAT GAME IS OVER: REWIND IT" if over else "ENTER OR A TAP GOES ON"
                )
            else:
                room.timeline.seek(room.timeline.game_start or 0)

        room.wind(len(replay)).then = arrive

    def teach(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.menu.close()

    def set_setting(self, name: str, value: Any) -> None:
        """It takes effect when the menu closes."""
        self.settings = replace(self.settings, **{name: value})
        self.store.choose(name, value)

    def set_option(self, name: str, value: object) -> None:
        self.store.choose(name, value)
        self._apply_option(name)

    def show_xray(self, view: str | None) -> None:
        self.xray_view = view
        self._last_view = view or self._last_view

    def set_pilot(self, name: str | None) -> None:
        self.pilot_name = name or self.pilot_name
        budget = self.platform.pilot_budget
        self.room.hand_to(pilot.make_pilot(name, budget=budget) if name else None)

    def act_from_menu(self, action: Action) -> None:
        self.menu.close()
        self._act(action)

    # Updating.

    def _route(self, press: Press) -> None:
        """Give a press to whatever is in front."""
        leaves = press in (Action.MENU, Action.BACK)
        if press is Action.MUTE:
            self._toggle_mute()
        elif press is Action.FULLSCREEN:
            self.set_option("fullscreen", not self.store.option("fullscreen"))
        elif self.menu.is_open:
            self._press_in_menu(press)
        elif self.lesson is not None:
            if leaves:
                self._end_lesson()
            elif isinstance(press, tuple) or press in (Action.CONFIRM, Action.PAD_START):
                self.lesson.hurry()
        elif self.room.winding is not None:
            if leaves:
                self.room.winding, self.room.frozen = None, True
        elif isinstance(press, Direction):
            self.room.steer(press)
        elif isinstance(press, Action):
            self._act(press)
        else:
            self._click(*press)

    def _press_in_menu(self, press: Press) -> None:
        self.menu.press(press)
        if not self.menu.is_open and self.lesson is None:
            if self.settings != self.settings_at_power_on:
                self._power_on()

    def _update_menu(self, seen: Input) -> None:
        self.controls.release()
        if seen.repeat is not None:
            self.menu.press(seen.repeat)
        if seen.hover is not None:
            self.menu.point(*seen.hover)

    def _update_lesson(self, lesson: Lesson, frames: int) -> Board | None:
        lesson.run(frames)
        if lesson.over:
            self._end_lesson()
        return lesson.sounding

    def _end_lesson(self) -> None:
        self.lesson = None
        self.menu.open(self._pages.main)
        self.menu.open(self._pages.watch)

    def _update_room(self, room: Room, frames: int) -> Board | None:
        before = room.board.frame
        room.run(frames, self.store.option("turn_assist"))
        if room.fair and room.board.in_game:
            self.store.offer_score(self._score_key, room.board.score)
        if before <= MAX_FRAMES < room.board.frame:
            self._warn("THE RECORDING IS FULL", "the recording has stopped at 24 hours, its limit")
        return None if room.frozen else room.board

    def _click(self, x: int, y: int) -> None:
        if self.room.frozen:
            self._route(hud.strip_action(x, y) or Action.CONFIRM)
        elif not self.room.playing:
            self._act(Action.CONFIRM)
        # In play, a tap is most likely a swipe that fell short.
        elif self.controls.device is not Device.TOUCH:
            self._act(Action.MENU)

    def _act(self, action: Action) -> None:
        room = self.room
        match action:
            case Action.MENU:
                self._open_menu()
            case Action.PAUSE | Action.PAD_START if room.playing and not room.frozen:
                self._open_menu()
            case Action.CONFIRM | Action.PAD_START:
                self._confirm(room)
            case Action.COIN if not room.watching:
                room.buttons.coin()
            case Action.START1 | Action.START2 if not room.watching:
                room.buttons.start(1 if action is Action.START1 else 2)
            case Action.XRAY:
                self.show_xray(None if self.xray_view else self._last_view)
            case Action.GHOST:
                self.show_xray(turned(VIEWS, self.xray_view or VIEWS[0], 1))
                self.notices.say(f"X-RAY: {self.xray_view}".upper())
            case Action.PILOT:
                self.set_pilot(self.pilot_name if room.pilot is None else None)
            case _:
                self._bend_time(room, action)

    def _bend_time(self, room: Room, action: Action) -> None:
        match action:
            case Action.FREEZE:
                room.freeze(not room.frozen)
            case Action.REWIND | Action.STEP_BACK:
                room.freeze(True)
                room.go_back(_JUMP_BACK if action is Action.REWIND else 1)
            case Action.STEP_ON:
                room.step_on(self.store.option("turn_assist"))
            case Action.SLOWER | Action.FASTER:
                room.change_speed(1 if action is Action.FASTER else -1)
            case Action.MARK:
                room.mark()
                self.notices.say("MARKED")
            case Action.RETRY:
                self.notices.say("BACK AT THE MARK" if room.retry() else "MARK A MOMENT FIRST")
            case Action.SKIP:
                room.skip_level()
            case Action.TAKE_OVER if room.watching:
                room.take_over()
                room.frozen = False

    def _confirm(self, room: Room) -> None:
        if not room.watching:
            room.frozen = False
            room.buttons.play()
        elif room.timeline.has_future:
            room.frozen = False
        else:
            self.new_game(1)

    def _open_menu(self) -> None:
        if not self.menu.is_open:
            self.menu.open(self._pages.main)
            self.save()

    def _power_on(self) -> None:
        self._enter(Room(Replay(self.settings)))

    def _enter(self, room: Room) -> None:
        self.save()
        self.menu.close()
        self.room = room
        self.settings_at_power_on = self.settings
        self._score_key = score_key(room.board.settings)

    def _toggle_mute(self) -> None:
        muted = not self.store.option("muted")
        self.set_option("muted", muted)
        self.notices.say("SOUND OFF" if muted else "SOUND ON")

    def _apply_option(self, name: str) -> None:
        value = self.store.option(name)
        if name == "volume":
            self.audio.volume = value
        elif name == "picture":
            pyxel.screen_mode(_SCREEN_MODES[value])
        elif name == "fullscreen":
            self.platform.fullscreen(value)

    def _show_pointer(self, seen: Input, frames: int) -> None:
        """For two seconds after the mouse last moved."""
        moved = seen.hover is not None and self.controls.device is not Device.TOUCH
        self._pointer_frames = 120 if moved else max(self._pointer_frames - frames, 0)
        pyxel.mouse(self._pointer_frames > 0)

    def _warn(self, brief: str, line: str) -> None:
        self.notices.warn(brief)
        self.platform.report(line)

    # Drawing.

    def _draw_board(self, board: Board, high_score: int | None = None) -> None:
        steady = self.store.option("reduced_flashing")
        self.video.picture(
            board.picture(steady=steady, high_score=high_score),
            marks=self.store.option("ghost_marks"),
        )

    def _draw_room(self, room: Room) -> None:
        board = room.board
        if room.winding is not None:
            pyxel.cls(0)
            hud.draw_progress(self.video, room.winding, board)
            return
        self._draw_board(board, None if room.watching else self.store.high_score(self._score_key))
        practising = room.frozen or room.rewound_for or room.speed != 1 or room.watching
        if practising or (board.in_game and (room.pilot is not None or self.xray_view)):
            hud.draw_strip(room)
        elif not board.in_game:
            hud.draw_hints(self.video, board, self.controls.device)
        if room.frozen:
            hud.draw_strip_keys()
        if self.xray_view is not None:
            plan = getattr(room.pilot, "plan", ())
            self._xray.draw(board, self.xray_view, explain=room.frozen, plan=plan)
