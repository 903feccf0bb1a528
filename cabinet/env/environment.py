"""The environment: actions in, a few frames of the board, and an observation and reward out."""

from random import Random
from typing import Any, Final, NamedTuple

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cabinet.board import Board, Maze, Rules, Settings, Switch
from cabinet.env.episode import Episode, EpisodeOptions
from cabinet.env.observations import PixelObserver, Pixels, observer, ram
from cabinet.env.window import ViewerWindow
from cabinet.formats.files import StrPath
from cabinet.game import Game
from cabinet.render.monitor import FPS, HEIGHT, WIDTH
from cabinet.replay import MAX_FRAMES, Replay

# ALE's names and order. The board has no fire button, and of two directions takes left or right.
_ACTIONS: Final = ("NOOP", "UP", "RIGHT", "LEFT", "DOWN")
_DIRECTIONS: Final = (*_ACTIONS[1:], "UPRIGHT", "UPLEFT", "DOWNRIGHT", "DOWNLEFT")
_FULL_ACTIONS: Final = ("NOOP", "FIRE", *_DIRECTIONS, *(way + "FIRE" for way in _DIRECTIONS))
_MS_PACMAN_ACTIONS: Final = ("NOOP", *_DIRECTIONS)
"""These begin with `_ACTIONS`, so code that was written for their numbers can be obeyed too."""
_KEYS: Final = {"NOOP": "e", "UP": "w", "DOWN": "s", "LEFT": "a", "RIGHT": "d", "FIRE": " "}
_MAX_FRAMESKIP: Final = 60

Observation = NDArray[Any]
Info = dict[str, Any]


class SavedEpisode(NamedTuple):
    """An episode at one moment. It can be restored any number of times, and it pickles."""

    episode: Episode
    rng_state: tuple[Any, ...] | None


class PacManEnv(gymnasium.Env[Observation, np.int64]):
    """A game for one player. docs/guide/gym.md has the options, actions and observations."""

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        *,
        obs_type: str = "rgb",
        frameskip: int | tuple[int, int] = 4,
        repeat_action_probability: float = 0.25,
        full_action_space: bool = False,
        max_num_frames_per_episode: int | None = 108_000,
        render_mode: str | None = None,
        skip_waits: bool = True,
        settings: Settings | dict[str, Any] | None = None,
        level: int | None = None,
        rules: Rules | dict[str, Any] | None = None,
        maze: Maze | StrPath | None = None,
        mode: int | None = None,
        difficulty: int | None = None,
        continuous: bool = False,
        continuous_action_threshold: float = 0.5,
        sound_obs: bool = False,
    ) -> None:
        _only_defaults(mode=mode, difficulty=difficulty, continuous=continuous, sound_obs=sound_obs)
        skips = _frameskips(frameskip)
        if not 0 <= repeat_action_probability <= 1:
            given = repeat_action_probability
            raise ValueError(f"repeat_action_probability must be from 0 to 1, not {given!r}")
        if (max_num_frames_per_episode or 0) < 0:
            raise ValueError("max_num_frames_per_episode cannot be negative")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be human or rgb_array, not {render_mode!r}")
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": round(FPS * len(skips) / sum(skips))}
        self._observe, self.observation_space = observer(obs_type)
        self._meanings = _FULL_ACTIONS if full_action_space else _ACTIONS
        taken = _FULL_ACTIONS if full_action_space else _MS_PACMAN_ACTIONS
        self._switches = {
            action: sum(Switch[way].value for way in _ACTIONS[1:] if way in meaning)
            for action, meaning in enumerate(taken)
        }
        self.action_space = gymnasium.spaces.Discrete(len(self._meanings))
        self._frameskip = frameskip  # Gymnasium's Atari wrapper reads it by this name.
        self._skips = skips
        self._stickiness = repeat_action_probability
        self._frame_limit = max_num_frames_per_episode or MAX_FRAMES
        self._skip_waits = skip_waits
        options = {"settings": settings, "level": level, "rules": rules, "maze": maze}
        self._options = EpisodeOptions(Settings()).changed(options)
        self._screens: dict[bool, PixelObserver] = {}
        self._window: ViewerWindow | None = None
        self._frames_run = 0
        self._rng = Random()  # Many times quicker than NumPy for one number.
        self._episode = Episode(Game(self._options.settings), self._frame_limit)
        self._finished: Episode | None = None

    @property
    def board(self) -> Board:
        """The episode's board. Read it or copy it, but do not step it."""
        return self._episode.board

    @property
    def replay(self) -> Replay:
        """The episode so far, from power-on."""
        return self._episode.replay()

    @property
    def last_replay(self) -> Replay | None:
        """The last episode that ended. A reset keeps it, as a vector environment needs."""
        return self._finished.replay() if self._finished else None

    @property
    def ale(self) -> "_Ale":
        """The calls that Atari wrappers make on the emulator."""
        return _Ale(self)

    def get_action_meanings(self) -> list[str]:
        return list(self._meanings)

    def get_keys_to_action(self) -> dict[tuple[str, ...], int]:
        """ALE's keys, for `gymnasium.utils.play`."""
        return {
            tuple(key for word, key in _KEYS.items() if word in meaning): action
            for action, meaning in enumerate(self._meanings)
        }

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options` may change `settings`, `level`, `rules` and `maze` for this episode."""
        super().reset(seed=seed)
        if seed is not None:
            self._frames_run = 0
        chosen = self._options.changed(options) if options else self._options
        self._episode = Episode(chosen.start(self.np_random), self._frame_limit)
        self._rng.seed(self.np_random.bytes(8))
        if self.render_mode == "human":
            self.render()
        return self._observe(self.board), self._info(self.board.frame)

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        switches = self._switches.get(int(action))
        if switches is None:
            raise ValueError(f"an action is 0 to {len(self._switches) - 1}, not {action!r}")
        episode, skips = self._episode, self._skips
        board = episode.board
        step = self._step_and_show if self.render_mode == "human" else board.step
        points, began = board.points, board.frame
        frames = skips[0] if len(skips) == 1 else self._rng.choice(skips)
        if began + frames > episode.last_frame:
            frames = episode.last_frame - began
        held, frame = episode.held, began + frames
        if switches != held:
            # On each frame until the new action is taken, the one before it may stick.
            while frames and self._rng.random() < self._stickiness:
                step(held)
                frames -= 1
            if frames:
                episode.hold(held := switches, frame - frames)
        for _ in range(frames):
            step(held)
        if self._skip_waits:
            while (not board.steerable or board.eating_ghost) and board.lives:
                if frame == episode.last_frame:
                    break
                step(held)
                frame += 1
        self._frames_run += frame - began
        info = self._info(frame)
        terminated = not info["lives"]
        truncated = frame == episode.last_frame and not terminated
        if terminated or truncated:
            episode.last_frame = frame
            self._finished = episode
        return self._observe(board), float(board.points - points), terminated, truncated, info

    def render(self) -> Pixels | None:
        if self.render_mode == "rgb_array":
            return self._pixels(grey=False)
        if self.render_mode == "human":
            self._window = self._window or ViewerWindow()
            self._window.show(self.board)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def clone_state(self, include_rng: bool = False) -> SavedEpisode:
        """Save the episode. With `include_rng`, restoring it also repeats which actions stick."""
        rng_state = self._rng.getstate() if include_rng else None
        return SavedEpisode(self._episode.copy(), rng_state)

    def restore_state(self, state: SavedEpisode) -> None:
        self._episode = state.episode.copy()
        if state.rng_state is not None:
            self._rng.setstate(state.rng_state)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None}

    def _step_and_show(self, switches: int = 0) -> None:
        self.board.step(switches)
        self.render()

    def _info(self, frame: int) -> Info:
        board = self._episode.board
        return {
            "lives": board.lives,
            "level": board.level,
            "frame": frame,
            "episode_frame_number": frame - self._episode.first_frame,
            "frame_number": self._frames_run,
        }

    def _pixels(self, *, grey: bool) -> Pixels:
        if grey not in self._screens:
            self._screens[grey] = PixelObserver(grey=grey)
        return self._screens[grey].pixels(self.board)


def _only_defaults(**options: int | None) -> None:
    """ALE's options that mean nothing here are taken, so long as they ask for nothing."""
    for name, value in options.items():
        if value:
            raise ValueError(f"the arcade game has no {name}={value!r}: leave {name} out")


def _frameskips(frameskip: int | tuple[int, int]) -> range:
    bounds = frameskip if isinstance(frameskip, tuple | list) else (frameskip,)
    if len(bounds) in (1, 2) and all(isinstance(bound, int | np.integer) for bound in bounds):
        skips = range(bounds[0], bounds[1] if len(bounds) == 2 else bounds[0] + 1)
        if skips and skips[0] >= 1 and skips[-1] <= _MAX_FRAMESKIP:
            return skips
    how = f"from 1 to {_MAX_FRAMESKIP}, or a range of those as (low, high)"
    raise ValueError(f"frameskip must be a whole number {how}, not {frameskip!r}")


class _Ale:
    """ALE's names, for wrappers that reach past the environment."""

    def __init__(self, env: PacManEnv) -> None:
        self._env = env

    def lives(self) -> int:
        return self._env.board.lives

    def game_over(self, with_truncation: bool = True) -> bool:
        return not self.lives() or (with_truncation and self.game_truncated())

    def game_truncated(self) -> bool:
        return bool(self.lives()) and self._env.board.frame == self._env._episode.last_frame

    def getFrameNumber(self) -> int:
        return self._env._frames_run

    def getEpisodeFrameNumber(self) -> int:
        return self._env.board.frame - self._env._episode.first_frame

    def getScreenDims(self) -> tuple[int, int]:
        return HEIGHT, WIDTH

    def getScreenRGB(self, into: Pixels | None = None) -> Pixels:
        return _filled(into, self._env._pixels(grey=False))

    def getScreenGrayscale(self, into: Pixels | None = None) -> Pixels:
        return _filled(into, self._env._pixels(grey=True))

    def getRAM(self, into: Pixels | None = None) -> Pixels:
        return _filled(into, ram(self._env.board))


def _filled(into: Pixels | None, values: Pixels) -> Pixels:
    if into is None:
        return values
    into[...] = values.reshape(into.shape)
    return into
