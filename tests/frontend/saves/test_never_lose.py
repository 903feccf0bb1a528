"""Nothing is lost unasked, whatever two cabinets, their player and the disk get up to.

The model is a list of promises, made from what the player did and saw. Only a delete that the
player has confirmed withdraws one, and then only that game's. Settings are the factory's.
`tests/bench/losses.py` plants losses, and checks that this test catches each.
"""

from dataclasses import dataclass, replace
from functools import cache

import pytest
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
from cabinet.formats.saved_game import Status
from cabinet.frontend.launch import Launch
from tests.frontend.saves.memory_storage import MemoryStorage
from tests.frontend.saves.playing import (
    FAST,
    OWN_REPLAY,
    export_of,
    lose,
    name,
    open_game,
    resume,
    take_in,
    top_ten,
)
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
    return bytes(cabinet.timeline.recording())


class View(MemoryStorage):
    """One process's view of the disk, and of the stashes that outlive a process."""

    def __init__(self, disk, stashes):
        self.texts, self._disk, self._stashes, self._held = disk.texts, disk, stashes, []

    is_full = property(lambda self: self._disk.is_full)
    is_blocked = False

    def stashed(self):
        self._held = list(self._stashes)
        return self._held

    def stash(self, text):
        self._stashes[:] = [each for each in self._stashes if each not in self._held]
        self._held = [text] if text else []
        self._stashes += self._held
        return "the stash"


@dataclass
class Played:
    """Some saved game must begin with this input."""

    input: bytes
    is_clutter: bool
    only_in: Cabinet | None
    """The cabinet in whose memory it is, while the disk is full."""


@dataclass
class Named:
    """The top ten must have this name, unless ten better scores push it out."""

    game: str
    initials: str
    points: int
    only_in: Cabinet | None


@dataclass
class Chosen:
    option: str
    value: object
    only_in: Cabinet | None


class TwoCabinets(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.disk, self.elsewhere, self.stashes = MemoryStorage(), MemoryStorage(), []
        self.time = 1_800_000_000
        self.cabinets = [self.open(), self.open()]
        self.promises = []
        self.own_files = {}
        self.old_files = []
        self.named_games = set()
        self.serial = 0

    def now(self):
        self.time += 1
        return self.time

    def open(self, storage=None, **launch):
        storage = storage or View(self.disk, self.stashes)
        return Cabinet(None, storage=storage, now=self.now, launch=Launch(**launch))

    def memory_of(self, cabinet):
        return cabinet if self.disk.is_full else None

    def withdraw(self, is_gone):
        self.promises = [promise for promise in self.promises if not is_gone(promise)]

    def steer_uniquely(self, cabinet):
        """No two lines of play have the same input."""
        self.serial += 1
        for shift in (0, 2, 4, 6):
            cabinet.tap(WAYS[self.serial >> shift & 3])

    def leave_alone(self, cabinet, *, is_clutter=False):
        """The player turns to another window."""
        cabinet.app.pause()
        self.promises.append(Played(input_of(cabinet), is_clutter, self.memory_of(cabinet)))

    def pick_game(self, which, number):
        cabinet = self.cabinets[which]
        cabinet.app.save()
        games = cabinet.choose("My games").update(20).library.games()
        return (cabinet, games[number % len(games)]) if games else (cabinet, None)

    @initialize()
    def begin(self):
        self.new_game(0, 0)

    @rule(which=EITHER, way=ANY)
    def new_game(self, which, way):
        cabinet = self.cabinets[which].close_menu().play()
        self.steer_uniquely(cabinet)
        self.leave_alone(cabinet.tap(WAYS[way % 2]).update(12 + 3 * way, FAST))

    @rule(which=EITHER, to_the_end=st.booleans())
    def play_on(self, which, to_the_end):
        cabinet = self.cabinets[which].close_menu()
        # The first push may only bring the game up to where the other cabinet has left it.
        if cabinet.arcade.is_running and cabinet.tap("left").wait().arcade.is_running:
            self.steer_uniquely(cabinet)
            cabinet.update(12, FAST)
            self.leave_alone(lose(cabinet) if to_the_end else cabinet)

    @rule(which=EITHER, marks=st.booleans())
    def practise_from_the_pause(self, which, marks):
        cabinet = self.cabinets[which].close_menu()
        if cabinet.is_paused:
            cabinet.touch("Practise from here", "Back 3 s")
            self.steer_uniquely(cabinet)
            cabinet.update(15, FAST).app.pause()
            self.leave_alone(cabinet.touch("Mark") if marks else cabinet, is_clutter=not marks)
            cabinet.touch("Leave")

    @rule(which=EITHER, number=st.sampled_from([0, 0, 1, 2, 3]))
    def continue_a_game(self, which, number):
        cabinet, game = self.pick_game(which, number)
        if game is not None and "Continue" in open_game(cabinet, game).labels:
            cabinet.answer("Continue")
            self.play_on(which, to_the_end=False)

    @rule()
    def both_play_on_in_the_last_game_at_once(self):
        for which in (0, 1):
            self.continue_a_game(which, 0)
        running = [each.close_menu() for each in self.cabinets if each.arcade.is_running]
        running = [each.tap("left").wait().tap("left") for each in running]
        for cabinet in running:
            if cabinet.arcade.is_running:
                self.steer_uniquely(cabinet)
                self.leave_alone(cabinet)

    @rule(which=EITHER, number=ANY)
    def change_a_name(self, which, number):
        cabinet, game = self.pick_game(which, number)
        if game is not None and game.points and "Change name" in open_game(cabinet, game).labels:
            self.serial += 1
            letters = "".join("BEGHJKMN"[self.serial >> shift & 7] for shift in (0, 3, 6))
            name(cabinet, letters.lower())
            self.withdraw(lambda p: isinstance(p, Named) and p.game == game.id)
            # Of two names for one game that are stored out of order, either may stand.
            if not (self.disk.is_full and game.id in self.named_games):
                self.promises.append(Named(game.id, letters, game.points, self.memory_of(cabinet)))
            self.named_games.add(game.id)

    @rule(which=EITHER, number=ANY, is_sure=st.booleans())
    def delete(self, which, number, is_sure):
        cabinet, game = self.pick_game(which, number)
        if game is not None and "Delete" in open_game(cabinet, game).labels:
            gone = bytes(cabinet.library.load(game).replay)
            cabinet.answer("Delete", "Delete it" if is_sure else "Keep it")
            if is_sure:
                self.withdraw_game(game, gone)

    def withdraw_game(self, game, gone):
        self.withdraw(lambda p: isinstance(p, Played) and gone.startswith(p.input))
        self.withdraw(lambda p: isinstance(p, Named) and p.game == game.id)
        self.own_files = {k: v for k, v in self.own_files.items() if input_in(v) != gone}

    @precondition(lambda self: not self.disk.is_full)
    @rule()
    def delete_a_game_at_the_moment_that_it_is_saved_elsewhere(self):
        self.new_game(0, 1)
        cabinet, game = self.pick_game(1, 0)
        delete = cabinet.saves._files.delete

        def play_on_first(file, stamp):
            if file == game.file:
                self.play_on(0, to_the_end=False)
            return delete(file, stamp)

        if game.file == self.cabinets[0].arcade.game.info.file:
            cabinet.saves._files.delete = play_on_first
            open_game(cabinet, game).answer("Delete", "Delete it")
            del cabinet.saves._files.delete

    @rule(which=EITHER)
    def clear_out(self, which):
        cabinet = self.cabinets[which].choose("Practice")
        if "Clear out" in cabinet.labels and cabinet.answer("Clear out").title == "Clear out?":
            cabinet.answer("Delete them")
            self.withdraw(lambda promise: getattr(promise, "is_clutter", False))

    @rule(which=EITHER)
    def change_an_option(self, which):
        label, option = (("Ghost marks", "ghost_marks"), ("Less flashing", "reduced_flashing"))[
            which
        ]
        cabinet = self.cabinets[which].choose("Settings", label)
        self.withdraw(lambda promise: getattr(promise, "option", None) == option)
        if not self.stashes:  # A stashed choice may be stored later than this one.
            self.promises.append(
                Chosen(option, getattr(cabinet.ui.options, option), self.memory_of(cabinet))
            )

    @rule(which=EITHER, how=st.sampled_from(["kill", "quit", "close", "uptime"]))
    def restart(self, which, how):
        old, handover = self.cabinets[which], ""
        if how == "quit":
            assert old.choose("Quit").has_quit
        elif how == "close":
            old.app.save()
        elif how == "uptime":
            handover = old.app.handover()
        new = self.open(handover=handover).wait()
        self.withdraw(lambda promise: promise.only_in is old and how == "kill")
        self.promises = [replace(p, only_in=new) if p.only_in is old else p for p in self.promises]
        self.cabinets[which] = new

    @precondition(lambda self: self.disk.is_full)
    @rule(which=EITHER, how=st.sampled_from(["close", "uptime"]))
    def play_and_restart_on_a_full_disk(self, which, how):
        self.new_game(which, 1)
        self.restart(which, how)

    @precondition(lambda self: not self.disk.is_full)
    @rule(which=EITHER)
    def run_an_old_release_twice(self, which):
        for _ in range(2):
            self.serial += 1
            self.old_files.append(f'{{"version": 1, "choices": {{"old {self.serial}": 1}}}}')
            self.disk.texts["cabinet.json"] = self.old_files[-1]
            self.restart(which, "close")

    @rule(which=EITHER, plays_there=st.booleans())
    def export_and_import_back(self, which, plays_there):
        cabinet, there = self.cabinets[which], self.open(self.elsewhere)
        take_in(there, export_of(cabinet))
        if plays_there and there.library.unfinished():
            self.steer_uniquely(resume(there))
            self.promises.append(Played(input_of(there), False, self.memory_of(cabinet)))
        take_in(cabinet, export_of(there))

    @precondition(lambda self: self.disk.games())
    @rule(number=ANY, keeps_the_old=st.booleans(), folder=st.sampled_from(["games", "games/best"]))
    def move_or_copy_a_file(self, number, keeps_the_old, folder):
        old = sorted(self.disk.games())[number % len(self.disk.games())]
        self.serial += 1
        new = f"{folder}/renamed {self.serial}.replay"
        self.disk.texts[new] = self.disk.texts[old]
        if not keeps_the_old:
            del self.disk.texts[old]
            if old in self.own_files:
                self.own_files[new] = self.own_files.pop(old)

    @rule()
    def put_a_replay_in_the_folder(self):
        self.serial += 1
        file, text = f"games/own {self.serial}.replay", f"{OWN_REPLAY}{self.serial} up\n"
        self.disk.texts[file] = self.own_files[file] = text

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
        assert set(self.old_files) <= set(self.disk.texts.values()), "an old file is lost"
        for cabinet in {newcomer, *(p.only_in for p in self.promises if p.only_in)}:
            library = cabinet.library
            listed = [bytes(each.replay) for each in map(library.load, library.games()) if each]
            scores = top_ten(cabinet)
            played = [bytes(library.load(g).replay) for g in library.played() if library.load(g)]
            assert len(played) == len(set(played)), "a game is listed twice"
            assert not any(game.status is Status.STOPPED for game in library.played()), (
                "practice counts"
            )
            for promise in self.promises:
                if (promise.only_in or newcomer) is not cabinet:
                    continue
                match promise:
                    case Played(input):
                        assert any(each.startswith(input) for each in listed), "a game is lost"
                        assert promise.only_in or any(each.startswith(input) for each in on_disk)
                    case Named(_, initials, points):
                        is_pushed_out = sum(each >= points for _, each in scores) >= 10
                        is_there = any(i == initials and p >= points for i, p in scores)
                        assert is_there or is_pushed_out, "a name is lost"
                    case Chosen(option, value):
                        assert getattr(cabinet.ui.options, option) == value, "an option is lost"


def explore(examples, steps=25):
    limits = settings(max_examples=examples, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(
        TwoCabinets,
        settings=settings(
            limits, report_multiple_bugs=False, suppress_health_check=list(HealthCheck)
        ),
    )


@pytest.mark.slow
def test_nothing_is_lost_unasked():
    explore(EXAMPLES)
