import operator
import os

from isogloss.runtime.workers import processes


def test_a_restart_ends_the_processes_and_starts_others():
    with processes(2) as workers:
        before = set(workers.map(operator.call, [os.getpid]))
        workers.restart()
        assert before.isdisjoint(workers.map(operator.call, [os.getpid]))


def test_shared_work_is_built_once_and_stays_in_this_process():
    built = []

    def build():
        built.append(1)
        return lambda number: (number, os.getpid())

    with processes(2) as workers:
        found = list(workers.map_shared(build, range(50)))
    assert found == [(number, os.getpid()) for number in range(50)] and built == [1]
