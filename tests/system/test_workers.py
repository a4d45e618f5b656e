import os
import time
from multiprocessing import connection

import pytest

from cardcli.system.workers import Workers
from tests.support import ROOT


@pytest.fixture(autouse=True)
def let_workers_import_the_tests(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)


def slow_at_0_and_failing_at_30(number):
    time.sleep(0.2 * (number == 0))
    return 1 / (number - 30)


def test_results_and_errors_come_in_order_and_few_tasks_run_ahead():
    handed, answers = [], []
    with Workers(3) as workers, pytest.raises(ZeroDivisionError):  # noqa: PT012
        for task, done in workers.in_order(
            slow_at_0_and_failing_at_30, (handed.append(each) or each for each in range(99))
        ):
            assert len(handed) <= task + 6
            answers.append(done)
    assert answers == [1 / (number - 30) for number in range(30)]


def die_half_way_through_the_answer(task):
    def send_half(pipe, answer):
        pipe._send(b"\0\1\0\0half") if os.name == "posix" else None
        os._exit(1)

    connection._ConnectionBase.send = send_half


def test_a_worker_that_dies_while_it_answers_is_noticed():
    with Workers(2) as workers, pytest.raises(ChildProcessError):
        list(workers.in_order(die_half_way_through_the_answer, [1]))


@pytest.mark.parametrize("error", [FileNotFoundError, EOFError])
def test_an_error_from_the_tasks_is_not_taken_for_a_dead_worker(error):
    def tasks():
        yield -1
        raise error

    with Workers(2) as workers, pytest.raises(error):
        list(workers.in_order(abs, tasks()))
