"""The modules that several platforms share."""

import pytest

from wordhall.api import Post, Room
from wordhall.delivery.errors import Later
from wordhall.platforms.latest import keep_latest
from wordhall.platforms.membership import open_rooms
from wordhall.platforms.sending import surviving_faults

ONE, TWO = (Room("chat", "server", name, name, "Server") for name in ("one", "two"))


def test_an_entry_that_is_set_again_is_the_last_to_go():
    table = {}
    for number, key in enumerate("abac"):
        keep_latest(table, key, number, 2)
    assert list(table.items()) == [("a", 2), ("c", 3)]


@pytest.mark.parametrize(
    ("verdicts", "rooms"),
    [((True, True), {ONE, TWO}), ((True, False), {ONE}), ((True, None), None), ((False, None), set())],
)
def test_a_no_counts_even_if_another_question_went_unanswered(verdicts, rooms):
    assert open_rooms(dict(zip((ONE, TWO), verdicts, strict=True))) == rooms


async def test_an_unforeseen_error_is_logged_and_a_wait_is_passed_on(logs):
    errors = [KeyError("a fault"), Later("busy")]

    async def send(post):
        raise errors.pop(0)

    await surviving_faults(send)(Post(1, "chat", ONE))
    with pytest.raises(Later):
        await surviving_faults(send)(Post(2, "chat", ONE))
    assert [entry["event"] for entry in logs] == ["A post could not be sent"]
