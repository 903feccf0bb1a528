"""The real frontend with no Pyxel, and a clock, buttons and a canvas that a test controls."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from cabinet import Direction, Switch
from cabinet.formats.files import write_atomic
from cabinet.frontend.input.actions import Choose, Device, Steer
from cabinet.frontend.input.reader import Inputs
from cabinet.frontend.launch import Launch, Platform
from cabinet.frontend.play.result import ResultScreen
from cabinet.frontend.saves.folder import Folder
from cabinet.frontend.start import start
from cabinet.frontend.ui.stack import WaitingScreen
from cabinet.timeline import Timeline, is_running

REACTION = 24
"""A person's, in frames."""

_SECONDS = count(1_800_000_000)
"""The date that all cabinets share. It never stands still, so that games have an order."""


def button(name):
    """`left` is the key LEFT, and `pad a` the first pad's A."""
    return name.upper().replace("PAD ", "PAD1 ", 1) if name.startswith("pad ") else name.upper()


class QuickFolder(Folder):
    """It does not wait for the disk, since a test saves a minute of play in a moment."""

    def write(self, name, text):
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, text, sync=False)


class RecordingCanvas:
    """Keeps the picture, and each mark on it as a shape's name and its arguments."""

    def __init__(self):
        self.shown = None
        self.marks = []

    def picture(self, picture, *, marks=False):
        self.shown, self.marks = picture, []

    def __getattr__(self, shape):
        return lambda *given, **_: self.marks.append((shape, *given))


def strings_in(value):
    if isinstance(value, str):
        return [value] if value else []
    return [s for part in value for s in strings_in(part)] if isinstance(value, tuple) else []


class Cabinet:
    def __init__(
        self,
        home,
        *,
        launch=None,
        storage=None,
        record=None,
        is_page=False,
        writer=None,
        now=lambda: next(_SECONDS),
        **settings,
    ):
        self.now = 0.0
        self.reports = []
        self.has_quit = False
        self.saved_files = {}
        self._pressed = []
        self._down = set()
        platform = Platform(
            storage or QuickFolder(home),
            self.reports.append,
            lambda: setattr(self, "has_quit", True),
            is_page=is_page,
            writer=writer,
            save_file=self._save_file,
            clock=lambda: self.now,
            now=now,
        )
        launch = (launch or Launch())._replace(
            adjust=lambda stored: replace(stored, **settings), record=record
        )
        self.app = start(platform, launch)
        self.ui = self.app.ui
        self.arcade, self.saves, self.library = self.ui.arcade, self.ui.saves, self.ui.library
        self.preferences = self.ui.preferences

    def _save_file(self, name, content):
        self.saved_files[name] = content
        return name

    def add_game(self, replay):
        """Save a replay as if it had been played here, and left unfinished or played out."""
        from cabinet.formats.saved_game import Status

        timeline = Timeline(replay.copy())
        timeline.seek(len(replay))
        board, began = timeline.board, timeline.game_start
        timeline.seek(began)
        game = self.saves.start_game(timeline, self.preferences.names)
        timeline.seek(len(replay))
        self.saves.close(game, Status.UNFINISHED if is_running(board) else Status.OVER)
        return game.info

    @property
    def top(self):
        return self.ui.stack.top

    @property
    def timeline(self):
        """Of the game or the practice on show, or else of the attract mode."""
        return self.top.shared or self.arcade.timeline

    @property
    def board(self):
        return self.timeline.board

    @property
    def last_switches(self):
        frame = self.board.frame
        return next(self.timeline.replay.frames(frame - 1, frame), Switch.NONE)

    @property
    def panel(self):
        return self.app.panel()

    @property
    def title(self):
        return self.panel.title

    @property
    def labels(self):
        return [each.label for each in self.panel.buttons]

    def value(self, label):
        return self.panel.buttons[self.labels.index(label)].value

    @property
    def is_paused(self):
        return self.arcade.is_running and self.arcade.is_paused

    def update(self, times=1, seconds=1 / 60):
        for _ in range(times):
            self.now += seconds
            pressed, self._pressed = self._pressed, []
            self.app.update(Inputs(pressed, self._down | set(pressed)))
        return self

    def until(self, condition, limit=5000):
        for _ in range(limit):
            if condition(self.board):
                return self
            self.update()
        raise AssertionError(f"still not so after {limit} updates: {self.board}, {self.top}")

    def wait(self):
        """Let any waiting screen finish."""
        return self.until(lambda _: not isinstance(self.top, WaitingScreen), limit=100_000)

    def draw(self):
        canvas = RecordingCanvas()
        self.app.draw(canvas)
        return canvas

    def texts(self):
        """Every string in the panel."""
        return strings_in(self.panel)

    def shows(self, words):
        return words in " ".join(self.texts())

    def row_of_tiles(self, row):
        tiles = self.draw().shown.tiles[28 * row : 28 * row + 28]
        return "".join(_character(tile) for tile in tiles)

    def press(self, *names):
        self._pressed += map(button, names)
        self._down.update(map(button, names))

    def release(self, *names):
        self._down.difference_update(map(button, names))

    def tap(self, *names, seconds=1 / 60):
        """Each button goes down and up within an update of its own."""
        for name in names:
            self._pressed.append(button(name))
            self.update(seconds=seconds)
        return self

    def send(self, press):
        """A press by a finger, at once."""
        self.app.send(press, Device.TOUCH)
        return self.update()

    def touch(self, *labels, way=1):
        """Put a finger on each of these buttons, after a person's reaction time."""
        for label in labels:
            self.update(REACTION).send(Choose(self.labels.index(label), way)).wait()
        return self

    def swipe(self, way):
        return self.send(Steer(Direction[way.upper()], is_swipe=True))

    def play(self):
        """From the title, a pause or a result, start a game and wait until it can be steered."""
        return self.tap("f2").until(lambda board: board.steerable)

    def lose(self):
        """Let the ghosts end the game, and wait until the result takes presses."""
        return self.until(lambda _: isinstance(self.top, ResultScreen), limit=20_000).update(30)

    def move_to(self, label):
        """Put the cursor on a button of the open menu, by the keys alone."""
        steps = self.labels.index(label) - self.panel.cursor
        return self.tap(*["down" if steps > 0 else "up"] * abs(steps))

    def answer(self, *labels):
        """Choose each of these in turn by the keys, from the menu that is open."""
        for label in labels:
            self.move_to(label).tap("enter").wait()
        return self

    def choose(self, *labels):
        """As `answer`, but first press Esc until the main menu is open."""
        for _ in range(20):
            if self.title == "Menu":
                return self.answer(*labels)
            self.send(Choose(self.labels.index("Leave"))) if "Leave" in self.labels else self.tap(
                "esc"
            )
        raise AssertionError(f"no way to the menu from {self.top}")

    def close_menu(self):
        """Go back to the title, the pause or the practice under the open menus."""
        while self.top.is_menu and self.app.can_go_back:
            self.tap("esc")
        return self


def _character(tile):
    return str(tile) if tile < 10 else chr(tile) if chr(tile).isalnum() and tile < 128 else " "
