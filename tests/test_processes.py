"""The process pool. Expected values are worked out here."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing
from math import factorial

import pytest

from cabinet.processes import ordered_map, process_pool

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


def test_leaving_the_block_ends_a_worker_in_the_middle_of_a_task():
    with process_pool(1) as pool:
        worker = pool.submit(os.getpid).result()
        assert worker in [child.pid for child in multiprocessing.active_children()]
        endless = pool.submit(time.sleep, 10_000)
    assert isinstance(endless.exception(), BrokenExecutor)
    assert worker not in [child.pid for child in multiprocessing.active_children()]


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with process_pool(1) as pool, pytest.raises(BrokenExecutor):
        pool.submit(os._exit, 1).result()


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
