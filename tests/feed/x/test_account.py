import asyncio

import pytest

from tests.feed.x.world import BOT
from wordhall.api import PlatformError
from wordhall.delivery.errors import Later


async def test_tokens_rotate_across_restarts_and_only_when_due(start, world, hall):
    for hours in (0, 1, 1, 1, 1):
        hall.clock.time += hours * 3600
        await start()
    assert (world.calls.count("token"), world.calls.count("me")) == (3, 5)


async def test_a_public_client_needs_no_secret(start, world):
    del world.settings["client_secret"]
    assert await (await start()).sign_in() == "botgle"


async def test_a_newly_configured_token_starts_afresh(x, start, world):
    world.revoke_token()
    with pytest.raises(PlatformError, match="refresh_token"):
        await x.sign_in()
    assert await (await start(refresh_token=world.authorise())).sign_in() == "botgle"


async def test_calls_at_once_renew_once(x, world):
    world.expire_token()
    await asyncio.gather(*(x.sign_in() for _ in range(4)))
    assert world.calls.count("token") == 2


async def test_a_renewal_by_another_process_is_taken_up(x, start, world):
    world.expire_token()
    await start()
    await x.sign_in()
    assert world.calls.count("token") == 2


async def test_the_loser_of_a_race_takes_the_winners_token(x, start, hall):
    other = await start()
    hall.clock.time += 7200
    assert await asyncio.gather(x.sign_in(), other.sign_in()) == ["botgle", "botgle"]


async def test_a_token_that_could_not_be_stored_is_neither_used_nor_lost(x, start, world, hall):
    async def broken(key, value):
        raise OSError("disk full")

    hall.clock.time += 7200
    hall.remember = broken
    with pytest.raises(OSError, match="disk full"):
        await x.sign_in()
    assert world.calls[-1] == "token"
    del hall.remember
    await x.sign_in()
    await start()
    assert world.calls.count("token") == 2


async def test_a_shutdown_in_mid_renewal_stores_the_successor(x, world, hall):
    before = hall.memory["tokens"]
    hall.clock.time += 7200
    signing_in = asyncio.create_task(x.sign_in())
    while world.calls[-1] != "token":
        await asyncio.sleep(0)
    signing_in.cancel()
    await asyncio.wait([signing_in])
    assert signing_in.cancelled()
    assert hall.memory["tokens"] != before


@pytest.mark.parametrize(("status", "body"), [(503, None), (403, None), (200, {"access_token": 7})])
async def test_a_failed_renewal_is_tried_again(x, world, status, body):
    world.expire_token()
    world.plan("token", status, body)
    with pytest.raises(Later):
        await x.sign_in()
    assert await x.sign_in() == "botgle"


async def test_a_well_set_up_account_has_no_findings(start):
    assert await (await start(favourite=False)).findings() == []


async def test_findings(start, world):
    world.scopes = "tweet.read tweet.write users.read dm.write offline.access"
    world.users[BOT] |= {"protected": True, "description": "Word games"}
    found = await (await start()).findings()
    subjects = ["media.write", "dm.read", "like.write", "protected", "bio", "favourite"]
    assert all(subject in finding for subject, finding in zip(subjects, found, strict=True))
