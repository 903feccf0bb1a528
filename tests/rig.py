"""The real frontend with no Pyxel, and a clock, buttons and a canvas that a test controls."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from cabinet import Direction, Phase, Switch
from cabinet.formats.files import write_atomic
from cabinet.formats.saved_game import Status
from cabinet.frontend.input.actions import Steer
from cabinet.frontend.input.controls import CLICK, Inputs
from cabinet.frontend.launch import Launch
from cabinet.frontend.platform import Platform
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves.folder import Folder
from cabinet.frontend.saves.game_file import describe
from cabinet.frontend.start import start
from cabinet.frontend.ui.saved_games import high_score, unfinished_game
from cabinet.frontend.ui.screens.loading import LoadingScreen
from cabinet.frontend.ui.screens.menu import MenuScreen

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


class TextCanvas:
    """Keeps the picture, and the words that are drawn with their places."""

    def __init__(self):
        self.shown = None
        self.words = []

    def picture(self, picture, *, marks=False):
        self.shown, self.words = picture, []

    def text(self, x, y, string, colour, *, clear=False):
        self.words.append((x, y, 8 * len(string), string))

    def small_text(self, x, y, string, shade):
        self.words.append((x, y, 4 * len(string), string))

    def __getattr__(self, shape):
        return lambda *_, **__: None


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
        self.mouse = (0, 0)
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
        launch = replace(
            launch or Launch(), adjust=lambda stored: replace(stored, **settings), record=record
        )
        self.app = start(platform, launch)
        self.ui, self.current = self.app.ui, self.app.current
        self.saves, self.library = self.ui.saves, self.ui.library
        self.preferences = self.ui.preferences

    def _save_file(self, name, content):
        self.saved_files[name] = content
        return name

    def high_score(self):
        return high_score(self.ui, self.current)

    def unfinished(self):
        """The game that Continue offers."""
        return unfinished_game(self.ui, self.current)

    def add_game(self, replay):
        """Save a replay as if it had been played here, and left unfinished or played out."""
        info = describe(self.library.new_game(""), Timeline(replay.copy()))
        status = Status.UNFINISHED if info.status is Status.LEFT else info.status
        return self.library.save(info._replace(status=status), replay)

    @property
    def top(self):
        return self.ui.stack.top

    @property
    def session(self):
        return self.current.session

    @property
    def board(self):
        return self.session.board

    @property
    def last_switches(self):
        frame = self.board.frame
        return next(self.session.timeline.replay.frames(frame - 1, frame), Switch.NONE)

    @property
    def title(self):
        return self.app.panel().title

    @property
    def labels(self):
        return [row.label for row in self.app.panel().rows]

    @property
    def is_paused(self):
        return self.session.is_running and self.session.playback.frozen

    @property
    def usable(self):
        """The labels of the page's buttons that are not dimmed."""
        return [button.label for button in self.app.panel().buttons if button.is_enabled]

    def update(self, times=1, seconds=1 / 60):
        for _ in range(times):
            self.now += seconds
            pressed, self._pressed = self._pressed, []
            self.app.update(Inputs(pressed, self._down | set(pressed), self.mouse))
        return self

    def until(self, condition, limit=5000):
        for _ in range(limit):
            if condition(self.board):
                return self
            self.update()
        raise AssertionError(f"still not so after {limit} updates: {self.board}, {self.top}")

    def draw(self):
        canvas = TextCanvas()
        self.app.draw(canvas)
        return canvas

    def texts(self):
        """Every string that is drawn over the picture."""
        return [words for *_, words in self.draw().words if words]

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

    def click(self, x, y):
        self.mouse = (x, y)
        return self.tap(CLICK)

    def touch(self, press):
        self.app.touch(press)
        return self.update()

    def swipe(self, way, start=(112, 144)):
        return self.touch(Steer(Direction[way.upper()], start))

    def play(self):
        """Start a new game, and wait for the first frame of play."""
        self.tap("f2" if self.unfinished() else "enter")
        while self.title.endswith("INITIALS") and not self.session.attempt:
            self.tap("esc")
        return self.until(lambda board: board.in_game and board.phase is Phase.PLAY)

    def agree(self, name):
        """Tap a practice key, and say yes if it asks whether to stop scoring."""
        return self.tap(name) if "KEEP SCORING" in self.tap(name).labels else self

    def lose(self):
        """Let the ghosts end the game, and wait for GAME OVER to go."""
        return self.until(lambda board: not board.in_game, limit=20_000)

    def go_to(self, *labels):
        """By the keys alone, put the cursor on the last label, choosing each one before it."""
        self.ui.stack.close_all()
        return self.tap("esc").move_to(*labels)

    def move_to(self, *labels):
        """As `go_to`, but from the page that is open."""
        for depth, label in enumerate(labels):
            if depth:
                self.tap("enter")
            steps = self.labels.index(label) - self.app.panel().cursor
            self.tap(*["down" if steps > 0 else "up"] * abs(steps))
        return self

    def choose(self, *labels):
        return self.go_to(*labels).tap("enter")

    def answer(self, *labels):
        """As `choose`, but from the page that is open."""
        return self.move_to(*labels).tap("enter")

    def close_menu(self):
        while isinstance(self.top, MenuScreen):
            self.tap("esc")
        return self

    def row_y(self, label):
        return self.top.rows_shown(self.top.page)[self.labels.index(label)] + 4

    def wait_for_seek(self):
        self.update()
        return self.until(
            lambda _: not (isinstance(self.top, LoadingScreen) or getattr(self.top, "seek", None))
        )


def _character(tile):
    return str(tile) if tile < 10 else chr(tile) if chr(tile).isalnum() and tile < 128 else " "
