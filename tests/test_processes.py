"""The process pool. Expected values are worked out here."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from math import factorial

import pytest

from cabinet.processes import ordered_map, unordered_map

pytestmark = pytest.mark.slow

# Every process of this program holds its standard output, so that ends when the last one has.
BUSY = """
import sys
from cabinet.processes import ordered_map

def work(number):
    sys.stdout.write("working\\n")
    sys.stdout.flush()
    while True:
        pass

if __name__ == "__main__":
    try:
        list(ordered_map(work, range(8), 2))
    except KeyboardInterrupt:
        sys.exit(130)
"""


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order_and_a_tasks_exception_reaches_the_caller(jobs):
    with closing(ordered_map(factorial, [5, 3, 4, -1], jobs)) as results:
        assert [next(results) for _ in range(3)] == [120, 6, 24]
        with pytest.raises(ValueError, match="negative"):
            next(results)


def test_closing_ends_a_worker_in_the_middle_of_a_task():
    with closing(unordered_map(time.sleep, [10_000, 0], 2)) as results:
        assert next(results) == (1, None)
        assert multiprocessing.active_children()
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_or_overstays_costs_only_its_own_task():
    holds_the_gil = "__import__('cabinet.processes').processes.limit_time(0.1), sum(iter(int, 1))"
    results = dict(unordered_map(eval, ["__import__('os')._exit(3)", holds_the_gil, "6 * 7"], 1))
    assert (results[0].exit_code, results[0].timed_out) == (3, False)
    assert (results[1].timed_out, results[2]) == (True, 42)


@pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_is_left_after_ctrl_c_or_when_the_parent_is_killed(tmp_path, name):
    number = getattr(signal, name)
    (tmp_path / "busy.py").write_text(BUSY)
    with subprocess.Popen(
        [sys.executable, tmp_path / "busy.py"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as parent:
        assert parent.stdout.readline() == b"working\n"
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if number == signal.SIGINT else os.kill)(parent.pid, number)
        try:
            errors = parent.communicate(timeout=60)[1]
        except subprocess.TimeoutExpired:
            os.killpg(parent.pid, signal.SIGKILL)
            raise
    if number == signal.SIGINT:
        assert (parent.returncode, errors) == (130, b"")
