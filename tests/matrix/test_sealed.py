"""A message that waits for its key, while its room changes."""

from unittest.mock import AsyncMock, Mock

import pytest

from wordhall.platforms.matrix.hearing import Hearing
from wordhall.platforms.matrix.posting import Poster
from wordhall.platforms.matrix.rooms import Rooms


def event(kind, content, **more):
    return {"type": kind, "content": content, "sender": "@ann:x", "event_id": "$1", "origin_server_ts": 0, **more}


def news(*events):
    return {"join": {"!room": {"timeline": {"events": list(events)}}}}


UPGRADE = event("m.room.tombstone", {"replacement_room": "!new"}, state_key="")


@pytest.mark.parametrize(
    ("change", "heard"),
    [({}, ["crane"]), ({"leave": {"!room": {}}}, []), (news(UPGRADE), [])],
    ids=["none", "the bot is kicked", "the room is upgraded"],
)
async def test_it_is_played_only_if_the_bot_still_plays_there(change, heard):
    hall = AsyncMock(connection="matrix.main", **{"recall.return_value": None})
    client = AsyncMock(me="@bot:x", decrypted=Mock(return_value=None))
    rooms = Rooms(hall, client, ("!room",))
    hearing = Hearing(hall, client, rooms, Poster(hall, client, rooms), ())

    async def sync(changed):
        rooms.take(changed)
        await rooms.enter()
        await hearing.take(changed.get("join", {}), "since", after_a_break=False)

    await sync(news(*(event("m.room.member", {"membership": "join"}, state_key=each) for each in ("@bot:x", "@ann:x"))))
    await sync(news(event("m.room.encrypted", {"ciphertext": "…"})))
    assert len(hearing.sealed) == 1
    client.decrypted.return_value = event("m.room.message", {"msgtype": "m.text", "body": "crane"})
    await sync(change)
    assert [call.args[0].text for call in hall.submit.call_args_list] == heard
    assert (hearing.sealed, client.send.call_args_list) == ([], [])
