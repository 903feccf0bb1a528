"""The part of a state that decides how the present life goes on, for searches to merge boards."""

from collections.abc import Hashable

from cabinet.board.rules.state import State


def play_key(state: State) -> Hashable:
    """Leaves out sounds, looks, past decisions, coins, the high score and the other player."""
    life, player = state.life, state.player
    pacman, progress = life.pacman, player.progress
    ghosts = [
        (
            (ghost.x, ghost.y, ghost.cell, ghost.ahead_col, ghost.ahead_row),
            (ghost.heading, ghost.next_heading, ghost.stride, ghost.next_stride),
            (ghost.reversing, ghost.place, ghost.eyes, ghost.blue),
            (ghost.rotor, ghost.blue_rotor, ghost.slow_rotor),
        )
        for ghost in life.ghosts
    ]
    return (
        (state.frame, state.phase, state.setup, life.difficulty, bytes(state.memory)),
        (state.fruit_timers, state.random_state, player.levels_cleared, player.points),
        (progress.eaten, tuple(progress.counters), progress.fruits_seen, progress.died_here),
        (life.pause, life.pause_ends, life.death_count, life.caught),
        (life.fruit, life.fruit_timer_running),
        (life.fright, life.ghosts_eaten, life.blue_turn, life.wave, life.wave_frames, life.elroy),
        (life.shared_counter, life.idle, life.house_moves),
        (pacman.x, pacman.y, pacman.heading, pacman.facing, pacman.request, pacman.stall),
        (pacman.noted_dots, pacman.rotor, pacman.energized_rotor),
        tuple(ghosts),
    )
