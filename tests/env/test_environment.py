"""The environment's contract. Expected values come from ALE's conventions, and from the board
itself playing the episode's replay."""

import json
import pickle
import subprocess
import sys
from itertools import cycle, islice

import pytest

gymnasium = pytest.importorskip("gymnasium")

import numpy as np  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

from cabinet import Game, Replay, Rules, Settings, Switch, mazes  # noqa: E402
from cabinet.env import PacManEnv  # noqa: E402
from tests.desktop import ROOT  # noqa: E402

NAME = "cabinet.env:Cabinet/PacMan-v0"
NOOP, UP, RIGHT, LEFT, DOWN = range(5)
ACTIONS = np.random.default_rng(0).integers(5, size=5000).tolist()


def started(seed=0, **options):
    env = PacManEnv(**{"obs_type": "state", **options})
    env.reset(seed=seed)
    return env


def play(env, actions=ACTIONS):
    """Each step's reward, terminated, truncated and info, up to the episode's end."""
    steps = []
    for action in actions:
        steps.append(env.step(action)[1:])
        if steps[-1][1] or steps[-1][2]:
            break
    return steps


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("obs_type", ["rgb", "grayscale", "tiles", "state", "ram"])
def test_gymnasiums_checker_passes(obs_type):
    check_env(gymnasium.make(NAME, obs_type=obs_type).unwrapped, skip_render_check=True)


def test_the_checker_passes_every_render_mode_with_no_display(monkeypatch, capfd):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    check_env(gymnasium.make(NAME, render_mode="rgb_array").unwrapped)
    assert "Traceback" not in capfd.readouterr().err


def test_the_defaults_are_ales():
    env = gymnasium.make(NAME)
    observation, info = env.reset(seed=0)
    assert (observation.shape, observation.dtype) == ((288, 224, 3), np.uint8)
    assert env.unwrapped.get_action_meanings() == ["NOOP", "UP", "RIGHT", "LEFT", "DOWN"]
    assert (info["lives"], info["level"], info["episode_frame_number"]) == (3, 1, 0)
    assert env.step(NOOP)[4]["frame"] == info["frame"] + 4


def test_the_environment_without_frameskip_runs_one_frame_a_step():
    env = gymnasium.make("cabinet.env:Cabinet/PacManNoFrameskip-v0")
    env.reset(seed=0)
    assert [env.step(LEFT)[4]["episode_frame_number"] for _ in range(3)] == [1, 2, 3]


@pytest.mark.slow
def test_the_environment_never_imports_pyxel():
    code = f"import sys, gymnasium as g; g.make({NAME!r}).reset(); sys.exit('pyxel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("options", [{}, {"skip_waits": False}, {"frameskip": (2, 5)}])
def test_an_episode_is_its_replay_and_its_rewards_are_its_points(options):
    env = started(**options)
    rewards, terminated, truncated, infos = zip(*play(env), strict=True)
    assert terminated[-1]
    assert not any(terminated[:-1] + truncated)
    assert sorted({info["lives"] for info in infos}) == [0, 1, 2, 3]
    board = Game.from_replay(Replay.parse(str(env.last_replay))).board
    assert board == env.board
    assert sum(rewards) == board.points > 0


def test_the_reward_does_not_roll_over():
    settings = Game.stage(score=999_980).board.settings
    env = started(settings=settings)
    assert sum(step[0] for step in play(env, [LEFT] * 12)) == 10 * env.board.dots_eaten > 20
    assert env.board.score < 100


def test_a_step_after_the_end_changes_nothing():
    env = started()
    play(env)
    board = env.board.copy()
    assert env.step(UP)[1:4] == (0, True, False)
    assert env.board == board


@pytest.mark.parametrize("limit", [10, 800])
def test_the_frame_limit_truncates_exactly_even_in_a_wait(limit):
    env = started(max_num_frames_per_episode=limit)
    _, terminated, truncated, info = play(env, cycle([NOOP]))[-1]
    assert (terminated, truncated, info["episode_frame_number"]) == (False, True, limit)
    assert len(env.last_replay) == env.board.frame == info["frame"]
    assert env.board.steerable == (limit == 10)


@pytest.mark.parametrize(
    "staging",
    [
        {"blinky": ((11, 26), "right"), "fright": True},
        {"blinky": ((11, 26), "right")},
        {"dots": [(12, 26)]},
    ],
    ids=["an eaten ghost", "a death", "a cleared level"],
)
def test_a_wait_passes_within_one_step(staging):
    env = started(settings=Game.stage(**staging).board.settings)
    lengths = []
    for _ in range(6):
        before = env.board.frame
        env.step(LEFT)
        lengths.append(env.board.frame - before)
        assert env.board.steerable
        assert not env.board.eating_ghost
    assert sorted(lengths)[-2] == 4
    assert max(lengths) > 50


def episode(seed, **options):
    env = started(seed, **options)
    play(env, ACTIONS[:60])
    return env.replay


def test_a_seed_repeats_an_episode_and_only_sticky_actions_vary_it():
    assert episode(1) == episode(1) != episode(2)
    assert episode(1, repeat_action_probability=0) == episode(2, repeat_action_probability=0)


def test_the_action_before_sticks_on_a_quarter_of_frames():
    env = started(frameskip=1, rules={"ghosts": 0})
    kept, held = 0, LEFT
    for _ in range(4000):
        env.step(action := LEFT + RIGHT - held)
        taken = env.clone_state().episode.held == Switch[env.get_action_meanings()[action]]
        kept, held = kept + (not taken), action if taken else held
    assert kept / 4000 == pytest.approx(0.25, abs=0.02)


def test_the_full_action_space_has_ales_eighteen_and_no_fire():
    env = started(full_action_space=True, repeat_action_probability=0)
    meanings = env.get_action_meanings()
    assert (len(meanings), meanings[1], meanings[17]) == (18, "FIRE", "DOWNLEFTFIRE")
    play(env, [17, 1])
    assert env.replay.runs[-2:] == ((4, Switch.DOWN | Switch.LEFT), (4, Switch.NONE))


def test_options_choose_the_level_settings_rules_and_maze():
    env = started(level=5, settings={"lives": 1}, rules={"ghosts": 2}, maze="tunnels-7")
    maze, rules = mazes.generate(7, "tunnels"), Rules(ghosts=2)
    assert env.board.settings == Settings(level=5, lives=1, rules=rules, maze=maze)
    assert env.reset(options={"level": 9})[1]["level"] == 9
    assert env.reset()[1]["level"] == 5


def test_each_episode_may_have_a_new_maze_and_new_random_turns():
    env = started(3, maze="random", rules={"characters": ["random"]})
    first = env.board.settings
    env.reset()
    assert env.board.settings.maze != first.maze
    assert env.board.settings.rules.seed != first.rules.seed
    env.reset(seed=3)
    assert env.board.settings == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"obs_type": "pixels"}, "obs_type must be one of rgb"),
        ({"frameskip": 0}, "frameskip must be"),
        ({"frameskip": (4, 4)}, "frameskip must be"),
        ({"repeat_action_probability": 25}, "from 0 to 1"),
        ({"render_mode": "ansi"}, "human or rgb_array"),
        ({"level": 300}, "level must be 1 to 256"),
        ({"difficulty": 1}, "has no difficulty=1"),
        ({"continuous": True}, "has no continuous=True"),
        ({"settings": "hard"}, "settings must be"),
    ],
)
def test_a_bad_option_is_refused_at_once(options, message):
    with pytest.raises(ValueError, match=message):
        PacManEnv(**options)


@pytest.mark.parametrize("action", [-1, 9])
def test_an_action_out_of_range_is_refused(action):
    with pytest.raises(ValueError, match="an action is 0 to 8"):
        started().step(action)


def test_a_cloned_state_can_be_restored_again_and_again():
    env = started()
    play(env, ACTIONS[:30])
    state, replays = pickle.loads(pickle.dumps(env.clone_state(include_rng=True))), []
    for _ in range(3):
        play(env)
        replays.append(env.replay)
        env.restore_state(state)
    assert replays[0] == replays[1] == replays[2]
    assert Game.from_replay(env.replay).board == env.board


def test_a_pickled_environment_goes_on_with_the_same_episode():
    env = gymnasium.make(NAME)
    env.reset(seed=0)
    play(env, ACTIONS[:20])
    twin = pickle.loads(pickle.dumps(env))
    for action in ACTIONS[20:50]:
        assert np.array_equal(env.step(action)[0], twin.step(action)[0])


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_run_through_the_ends_of_episodes(mode):
    options = {"vector_kwargs": {"context": "spawn"}} if mode == "async" else {}
    envs = gymnasium.make_vec(NAME, 2, mode, max_num_frames_per_episode=40, **options)
    try:
        envs.reset(seed=0)
        steps = [envs.step(np.array([action, LEFT])) for action in islice(ACTIONS, 12)]
        replays = envs.get_attr("last_replay")
    finally:
        envs.close()
    observations, _, _, truncated, infos = steps[9]
    assert observations.shape == (2, 288, 224, 3)
    assert truncated.all()
    assert [len(replay) for replay in replays] == list(infos["frame"])
    assert list(steps[11][4]["episode_frame_number"]) == [4, 4]


def test_atari_wrappers_find_the_calls_that_they_make():
    env = started(obs_type="grayscale")
    observation = env.step(LEFT)[0]
    buffer = np.empty_like(observation)
    env.ale.getScreenGrayscale(buffer)
    assert np.array_equal(buffer, observation)
    assert (env.ale.lives(), env.ale.getScreenRGB().shape) == (3, (288, 224, 3))


def test_ales_keywords_are_taken_at_their_defaults():
    defaults = {"mode": None, "difficulty": 0, "continuous": False, "sound_obs": False}
    assert episode(1, continuous_action_threshold=0.5, **defaults) == episode(1)


def test_ms_pacmans_diagonals_are_taken_by_their_numbers():
    env = started(repeat_action_probability=0)
    play(env, [5, 8])
    assert env.replay.runs[-2:] == ((4, Switch.UP | Switch.RIGHT), (4, Switch.DOWN | Switch.LEFT))


def test_the_keys_are_ales():
    assert started().get_keys_to_action() == {(key,): n for n, key in enumerate("ewdas")}
    assert started(full_action_space=True).get_keys_to_action()["s", "a", " "] == 17


@pytest.mark.parametrize("limit", [40, None])
def test_an_episode_ends_with_plain_numbers_and_with_ale_saying_so(limit):
    env = started(max_num_frames_per_episode=limit, settings={"lives": 1})
    assert (env.ale.game_over(), env.last_replay) == (False, None)
    _, terminated, truncated, info = play(env)[-1]
    assert {type(value) for value in json.loads(json.dumps(info)).values()} == {int}
    assert env.ale.game_over()
    assert env.ale.game_over(with_truncation=False) == terminated == (limit is None)
    assert env.ale.game_truncated() == truncated
    assert env.ale.getEpisodeFrameNumber() == info["episode_frame_number"]
