"""The plain beam search that the review is measured against."""

from cabinet import Switch

_STICK = [switch.value for switch in (Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)]


def _room(board):
    x, y = board.pacman.x, board.pacman.y
    threats = [ghost for ghost in board.ghosts if not (ghost.blue or ghost.eyes)]
    return min([abs(ghost.x - x) + abs(ghost.y - y) for ghost in threats], default=999)


def _survives(start, until, width=24):
    """It steers every fourth frame, and keeps the boards that are furthest from a ghost."""
    beam = [start]
    while beam:
        children = {}
        for board in beam:
            for switches in _STICK:
                child = board.copy()
                for _ in range(4):
                    child.step(switches)
                    if child.dying:
                        break
                    if child.frame >= until or not child.dots_left:
                        return True
                else:
                    places = tuple((ghost.x, ghost.y) for ghost in child.ghosts)
                    children.setdefault((child.pacman, places), child)
        beam = sorted(children.values(), key=_room, reverse=True)[:width]
    return False


def beam_last_escape(death):
    """It tries every frame, from the death backwards."""
    frames = reversed(range(death.history.first, death.frame))
    return next((f for f in frames if _survives(death.board(f), death.frame + 120)), None)
