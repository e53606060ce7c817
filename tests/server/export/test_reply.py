import pytest

from server.export.reply import own_timings


@pytest.mark.parametrize(
    ("cpu_seconds", "expected"),
    [(2, [0.5, 1.5]), (7, [1, 3]), (0, [1, 3])],
    ids=["kept waiting", "on two cores", "under one tick of the clock"],
)
def test_waiting_for_a_core_is_not_the_methods_time(cpu_seconds, expected):
    assert list(own_timings({"sort": 1, "merge": 3}, cpu_seconds).values()) == expected
