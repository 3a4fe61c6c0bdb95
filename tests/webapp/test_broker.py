"""The embedded broker, as kombu uses it. tests/faults has it under real workers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from kombu import Connection

from webapp import broker


@pytest.fixture(autouse=True)
def empty(settings, tmp_path):
    settings.BROKER_FILE = tmp_path / "broker.sqlite3"
    broker.recreate()


def put(name, bodies):
    with Connection("embedded://localhost") as connection, closing(connection.SimpleQueue(name)) as queue:
        for body in bodies:
            queue.put(body)
        return queue.qsize()


def take_all(name):
    taken = []
    with Connection("embedded://localhost") as connection, closing(connection.SimpleQueue(name, no_ack=True)) as queue:
        with suppress(queue.Empty):
            while True:
                taken.append(queue.get_nowait().payload)
        return taken


def test_each_queue_gives_its_own_messages_in_order_until_the_next_start():
    assert (put("work", ["é", {"n": 2}]), put("other", [3])) == (2, 1)
    assert (take_all("work"), take_all("work")) == (["é", {"n": 2}], [])
    broker.recreate()
    assert take_all("other") == []


def test_a_message_goes_to_one_taker_only():
    put("work", range(200))
    with ThreadPoolExecutor(4) as pool:
        assert sorted(body for taken in pool.map(take_all, ["work"] * 4) for body in taken) == list(range(200))
