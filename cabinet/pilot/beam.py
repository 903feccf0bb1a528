"""Beam search, for the solver and for the pattern finder."""

import gc
import heapq
import threading
from collections.abc import Callable, Hashable
from typing import Final, Generic, TypeVar

from cabinet.board import GhostView, Place
from cabinet.mazes.graph import DOOR_ADDRESS, Table

Node = TypeVar("Node")
_Result = TypeVar("_Result")

# What `Beam.examine` may say of a node.
KEEP: Final = 0
DROP: Final = 1
RANK_AGAIN: Final = 2

OUT: Final = Place.OUT
IN_THE_HOUSE: Final = 8
"""How many tiles further off than the door a ghost counts, in the house or on its way there."""


class Beam(Generic[Node]):
    """Nodes are grouped in layers of about equal depth. Only a layer's `width` cheapest go on.

    A subclass says what its nodes cost and lead to, and keeps the results that it meets.
    """

    def __init__(self, width: int) -> None:
        self.width = width

    def layer_of(self, node: Node) -> int:
        """A child always goes in a later layer than its parent, whatever this says."""
        return 0

    def children(self, node: Node) -> list[Node]:
        raise NotImplementedError

    def cost(self, node: Node) -> int:
        raise NotImplementedError

    def noise(self) -> int:
        """A random addition to one node's cost."""
        return 0

    def quotas(self, node: Node) -> list[tuple[Hashable, int]]:
        """The groups that a node is in, each with the most nodes that a layer may keep of it.

        Without quotas the beam fills with near copies of one node, and they all die together.
        """
        return []

    def examine(self, node: Node) -> int:
        """Do the costly work on a node that is about to be kept: KEEP, DROP or RANK_AGAIN."""
        return KEEP

    def end_layer(self, number: int) -> bool:
        """Called once a layer's children are made. Returns whether the search is over."""
        return False

    def run(self, starts: list[Node]) -> None:
        layers: dict[int, list[Node]] = {}
        for node in starts:
            layers.setdefault(self.layer_of(node), []).append(node)
        while layers:
            number = min(layers)
            for parent in self._select(layers.pop(number)):
                for child in self.children(parent):
                    layers.setdefault(max(number + 1, self.layer_of(child)), []).append(child)
            threading.main_thread()  # Compiled code notices Ctrl-C only when it calls Python code.
            if self.end_layer(number):
                return

    def _select(self, nodes: list[Node]) -> list[Node]:
        noise = [self.noise() for _ in nodes]
        queue = [(self.cost(node) + noise[index], index) for index, node in enumerate(nodes)]
        heapq.heapify(queue)
        kept: list[Node] = []
        counts: dict[Hashable, int] = {}
        while queue and len(kept) < self.width:
            index = heapq.heappop(queue)[1]
            node = nodes[index]
            quotas = self.quotas(node)
            if any(counts.get(group, 0) >= most for group, most in quotas):
                continue
            verdict = self.examine(node)
            if verdict == RANK_AGAIN:
                heapq.heappush(queue, (self.cost(node) + noise[index], index))
            elif verdict == KEEP:
                kept.append(node)
                for group, _ in quotas:
                    counts[group] = counts.get(group, 0) + 1
        return kept


def tiles_to(ghost: GhostView, steps: Table) -> int:
    """How far a ghost is from the tile that `steps` leads to, for a search that herds ghosts."""
    if ghost.place is OUT and not ghost.eyes:
        return steps[ghost.address]
    return steps[DOOR_ADDRESS] + IN_THE_HOUSE


def without_collector(search: Callable[[], _Result]) -> _Result:
    """Run a search with the cycle collector off: it makes millions of objects, and no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return search()
    finally:
        if was_enabled:
            gc.enable()
