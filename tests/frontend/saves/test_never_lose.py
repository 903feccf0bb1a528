"""Nothing is lost unasked, whatever two cabinets, their player and the disk get up to.

The model is a list of promises, made from what the player did and saw. Only a delete that the
player has confirmed withdraws one, and then only that game's. Settings are the factory's.
`tests/bench/losses.py` plants losses, and checks that this test catches each.
"""

from dataclasses import dataclass, replace
from functools import cache

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cabinet import Replay
from cabinet.frontend import options
from cabinet.frontend.launch import Launch
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import FAST, OWN_REPLAY, lose, open_game
from tests.rig import Cabinet

EXAMPLES = 20
WAYS = ("left", "right", "up", "down")
DAY = 24 * 60 * 60
EITHER = st.sampled_from([0, 0, 1])
"""The first cabinet is used more, so that runs get further into one game."""
ANY = st.integers(0, 7)


@cache
def input_in(text):
    return bytes(Replay.parse(text))


def input_of(cabinet):
    """As far as GAME OVER, after which the board runs on."""
    session = cabinet.session
    return bytes(
        session.timeline.replay.frames(0, None if session.is_running else session.attempt.furthest)
    )


@dataclass
class Played:
    """Some saved game must begin with this input."""

    input: bytes
    is_retry: bool
    only_in: Cabinet | None
    """The cabinet in whose memory it is, while the disk is full."""


@dataclass
class Signed:
    """The top ten must have these initials once, unless ten better scores push them out."""

    game: str
    initials: str
    points: int
    only_in: Cabinet | None


@dataclass
class Chosen:
    option: options.Option
    value: object
    only_in: Cabinet | None


class TwoCabinets(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.disk, self.elsewhere = MemoryStorage(), MemoryStorage()
        self.time = 1_800_000_000
        self.cabinets = [self.open(), self.open()]
        self.is_retry = [False, False]
        self.promises = []
        self.own_files = {}
        self.signed_games = set()
        self.serial = 0

    def now(self):
        self.time += 1
        return self.time

    def open(self, storage=None, **launch):
        return Cabinet(None, storage=storage or self.disk, now=self.now, launch=Launch(**launch))

    def memory_of(self, cabinet):
        return cabinet if self.disk.is_full else None

    def withdraw(self, is_gone):
        self.promises = [promise for promise in self.promises if not is_gone(promise)]

    def steer_uniquely(self, cabinet):
        """No two lines of play have the same input."""
        self.serial += 1
        for shift in (0, 2, 4, 6):
            cabinet.tap(WAYS[self.serial >> shift & 3])

    def answer_initials(self, cabinet):
        while cabinet.title.endswith("INITIALS"):
            self.serial += 1
            letters = "".join("BEGHJKMN"[self.serial >> shift & 7] for shift in (0, 3, 6))
            game, points = cabinet.top._entry.game.id, int(cabinet.app.panel().lines[0].split()[0])
            cabinet.tap(*letters.lower(), "enter")
            self.withdraw(lambda p, game=game: isinstance(p, Signed) and p.game == game)
            # Of two answers for one game that are stored out of order, either may stand.
            if not (self.disk.is_full and game in self.signed_games):
                self.promises.append(Signed(game, letters, points, self.memory_of(cabinet)))
            self.signed_games.add(game)
        if cabinet.shows("TOP TEN") and not cabinet.top.is_menu:
            cabinet.tap("esc")

    def ready(self, which):
        """A cabinet that shows the board, with nothing left to answer."""
        cabinet = self.cabinets[which]
        self.answer_initials(cabinet)
        cabinet.ui.stack.close_all()
        if not cabinet.board.in_game:
            self.answer_initials(cabinet.update())
        return cabinet

    def leave_alone(self, which):
        """The player turns to another window."""
        cabinet = self.cabinets[which]
        cabinet.app.pause()
        if cabinet.session.attempt is not None:
            played = Played(input_of(cabinet), self.is_retry[which], self.memory_of(cabinet))
            self.promises.append(played)

    def pick_game(self, which, number):
        cabinet = self.ready(which)
        cabinet.app.save()
        games = cabinet.choose("MY GAMES").update(20).library.games()
        return (cabinet, games[number % len(games)]) if games else (cabinet, None)

    @initialize()
    def begin(self):
        self.new_game(0, 0)

    @rule(which=EITHER, way=ANY)
    def new_game(self, which, way):
        cabinet = self.ready(which)
        was_running = cabinet.session.is_running
        cabinet.choose("NEW GAME")
        self.answer_initials(cabinet.answer("NEW GAME") if was_running else cabinet)
        cabinet.until(lambda board: board.in_game)
        self.steer_uniquely(cabinet)
        cabinet.update(50, FAST).tap(WAYS[way % 2]).update(10 + 3 * way, FAST)
        self.is_retry[which] = False
        self.leave_alone(which)

    @rule(which=EITHER, to_the_end=st.booleans())
    def play_on(self, which, to_the_end):
        cabinet = self.ready(which)
        if cabinet.session.is_running:
            self.steer_uniquely(cabinet)
            cabinet.update(12, FAST)
            if to_the_end:
                self.answer_initials(lose(cabinet))
            self.leave_alone(which)

    @rule(which=EITHER)
    def rewind_and_retry(self, which):
        cabinet = self.ready(which)
        if cabinet.session.is_running:
            if self.is_retry[which]:  # The last minute of a retry may be played again.
                before = input_of(cabinet)
                self.withdraw(
                    lambda p: getattr(p, "is_retry", False) and before.startswith(p.input)
                )
            cabinet.agree("b").tap("f")
            self.steer_uniquely(cabinet)
            self.is_retry[which] = True
            self.leave_alone(which)

    @rule(which=EITHER, number=st.sampled_from([0, 0, 1, 2, 3]))
    def continue_a_game(self, which, number):
        cabinet, game = self.pick_game(which, number)
        if game is not None and "CONTINUE" in open_game(cabinet, game).labels:
            cabinet.answer("CONTINUE")
            if cabinet.title == "LEAVE THIS GAME?":
                cabinet.answer("CONTINUE THAT ONE")
            self.answer_initials(cabinet.wait_for_seek())
            self.is_retry[which] = bool(game.retry_of) or not game.date
            self.play_on(which, to_the_end=False)

    @rule(is_at_once=st.booleans())
    def both_play_on_in_the_last_game(self, is_at_once):
        for which in (0, 1):
            self.continue_a_game(which, 0)
        if is_at_once:
            self.play_on(0, to_the_end=False)

    @rule(which=EITHER, number=ANY, is_sure=st.booleans())
    def delete(self, which, number, is_sure):
        cabinet, game = self.pick_game(which, number)
        if game is not None:
            gone = bytes(cabinet.library.load(game).replay)
            open_game(cabinet, game).answer("DELETE", "DELETE IT" if is_sure else "LEAVE IT")
            if is_sure:
                self.withdraw(lambda p: isinstance(p, Played) and gone.startswith(p.input))
                self.withdraw(lambda p: isinstance(p, Signed) and p.game == game.id)
                self.own_files = {k: v for k, v in self.own_files.items() if input_in(v) != gone}

    @rule(which=EITHER)
    def clear_out(self, which):
        cabinet = self.ready(which)
        if "CLEAR OUT" in cabinet.choose("MY GAMES").labels:
            if cabinet.answer("CLEAR OUT").title == "CLEAR OUT?":
                cabinet.answer("DELETE THEM")
                self.withdraw(lambda promise: getattr(promise, "is_retry", False))

    @rule(which=EITHER)
    def change_an_option(self, which):
        cabinet = self.ready(which)
        option = (options.GHOST_MARKS, options.REDUCED_FLASHING)[which]
        cabinet.choose("OPTIONS", option.label)
        self.withdraw(lambda promise: getattr(promise, "option", None) is option)
        self.promises.append(Chosen(option, cabinet.preferences[option], self.memory_of(cabinet)))

    @rule(which=EITHER, how=st.sampled_from(["kill", "quit", "uptime"]))
    def restart(self, which, how):
        old = self.ready(which) if how == "quit" else self.cabinets[which]
        if how == "quit":
            self.answer_initials(old.choose("QUIT"))
            assert not (old.has_quit and any(p.only_in is old for p in self.promises))
            if not old.has_quit:
                return
        new = self.open(handover=old.app.handover() if how == "uptime" else "").wait_for_seek()
        self.withdraw(lambda promise: promise.only_in is old and how == "kill")
        self.promises = [replace(p, only_in=new) if p.only_in is old else p for p in self.promises]
        self.cabinets[which] = new

    @precondition(lambda self: self.disk.is_full)
    @rule(which=EITHER)
    def play_through_a_restart_on_a_full_disk(self, which):
        self.new_game(which, 1)
        self.restart(which, "uptime")

    @rule(which=EITHER, plays_there=st.booleans())
    def export_and_import_back(self, which, plays_there):
        cabinet, there = self.ready(which), self.open(self.elsewhere)
        there.app.import_export(cabinet.saves.export(), "export")
        if plays_there and there.unfinished() and not there.unfinished().retry_of:
            there.choose("CONTINUE").wait_for_seek()
            self.steer_uniquely(there)
            self.promises.append(Played(input_of(there), False, self.memory_of(cabinet)))
        cabinet.app.import_export(there.saves.export(), "export")

    @precondition(lambda self: self.disk.games())
    @rule(number=ANY, keeps_the_old=st.booleans())
    def rename_or_copy_a_file(self, number, keeps_the_old):
        old = sorted(self.disk.games())[number % len(self.disk.games())]
        self.serial += 1
        new = f"games/renamed {self.serial}.replay"
        self.disk.texts[new] = self.disk.texts[old]
        if not keeps_the_old:
            del self.disk.texts[old]
            if old in self.own_files:
                self.own_files[new] = self.own_files.pop(old)

    @rule()
    def put_a_replay_in_the_folder(self):
        self.serial += 1
        name, text = f"games/own {self.serial}.replay", f"{OWN_REPLAY}{self.serial} up\n"
        self.disk.texts[name] = self.own_files[name] = text

    @rule(days=st.sampled_from([-1, -400, 400]))
    def set_the_clock(self, days):
        self.time += days * DAY

    @rule()
    def fill_or_free_the_disk(self):
        self.disk.is_full = not self.disk.is_full
        if not self.disk.is_full:
            for cabinet in self.cabinets:
                cabinet.app.save()
            self.promises = [replace(promise, only_in=None) for promise in self.promises]

    @invariant()
    def every_promise_is_kept(self):
        newcomer = self.open(MemoryStorage(self.disk.texts))
        on_disk = [input_in(text) for text in self.disk.games().values()]
        assert self.own_files.items() <= self.disk.texts.items(), "a player's file was changed"
        for cabinet in {newcomer, *(p.only_in for p in self.promises if p.only_in)}:
            games = cabinet.library
            listed = [bytes(each.replay) for each in map(games.load, games.games()) if each]
            scores = [entry.score for table in games.top_tens().values() for entry in table]
            signed = [(score.initials, score.points) for score in scores if score.initials]
            assert len(signed) == len(set(signed)) or "AAA" in dict(signed), "a score is in twice"
            for promise in self.promises:
                if (promise.only_in or newcomer) is not cabinet:
                    continue
                match promise:
                    case Played(played):
                        assert any(each.startswith(played) for each in listed), "a game is lost"
                        assert promise.only_in or any(each.startswith(played) for each in on_disk)
                    case Signed(_, initials, points):
                        is_pushed_out = sum(score.points >= points for score in scores) >= 10
                        is_there = any(i == initials and p >= points for i, p in signed)
                        assert is_there or is_pushed_out, "initials are lost"
                    case Chosen(option, value):
                        assert cabinet.preferences[option] == value, "an option is lost"


def explore(examples, steps=25):
    limits = settings(max_examples=examples, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(
        TwoCabinets,
        settings=settings(
            limits, report_multiple_bugs=False, suppress_health_check=list(HealthCheck)
        ),
    )


def test_nothing_is_lost_unasked():
    explore(EXAMPLES)
