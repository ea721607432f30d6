"""The stand-in refuses what Discord refuses. Otherwise the other tests would show nothing."""

import aiohttp
import pytest

from tests.discord.standin.limits import EPHEMERAL, Refused, check_commands, check_message, check_modal, pinged_by
from tests.discord.standin.world import COMMAND

ROLES = {"type": 6, "custom_id": "a"}


def row(*ids):
    return {"type": 1, "components": [{"type": 2, "style": 1, "label": "x", "custom_id": each} for each in ids]}


def command(name="x", description="x", **more):
    return {"name": name, "description": description, "type": 3, **more}


@pytest.mark.parametrize(
    ("check", "body"),
    [
        (check_message, {"content": " "}),
        (check_message, {"content": "x" * 2001}),
        (check_message, {"content": "x", "nonce": "1" * 26}),
        (check_message, {"embeds": [{"description": "x" * 4097}]}),
        (check_message, {"embeds": [{"description": "x" * 3001}] * 2}),
        (check_message, {"embeds": [{"title": "x"}] * 11}),
        (check_message, {"components": [row(*"abcdef")]}),
        (check_message, {"components": [row("a"), row("a")]}),
        (check_message, {"components": [row("a" * 101)]}),
        (check_message, {"attachments": [{"description": "x" * 1025}]}),
        (check_message, {"components": [{"type": 1, "components": [ROLES, *row("b")["components"]]}]}),
        (check_message, {"components": [{"type": 1, "components": [ROLES | {"max_values": 26}]}]}),
        (
            check_message,
            {"components": [{"type": 1, "components": [ROLES | {"default_values": [{"type": "role"}] * 2}]}]},
        ),
        (check_commands, [command(default_member_permissions=32)]),
        (check_commands, [command(options=[command(type=1, default_member_permissions="32")])]),
        (check_modal, {"custom_id": "x", "title": "x", "components": []}),
        (check_commands, [command("Upper")]),
        (check_commands, [command(description="")]),
        (check_commands, [command(), command()]),
        (check_commands, [command(options=[command("a"), command("b", required=True)])]),
        (check_commands, [command(options=[command("a"), command("b", type=1)])]),
    ],
)
def test_an_invalid_body(check, body):
    with pytest.raises(Refused):
        check(body)


def test_who_is_pinged():
    body = {"content": "@everyone <@1> <@&2>"}
    assert pinged_by(body) == {"@everyone", "1", "2"}
    assert pinged_by(body, interaction=True) == {"1"}
    assert pinged_by(body | {"allowed_mentions": {"roles": ["2", "3"]}}) == {"2"}
    assert pinged_by(body | {"allowed_mentions": {"parse": []}}) == set()


@pytest.fixture
async def post(world):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {world.token}"}) as session:

        async def post(path, **body):
            async with session.post(world.api_url + path, json=body) as response:
                return await response.json()

        yield post


async def test_a_nonce_counts_only_when_enforced(post, general):
    for enforced, messages in ((False, 1), (False, 2), (True, 2)):
        await post(f"/channels/{general.id}/messages", content="x", nonce="1", enforce_nonce=enforced)
        assert len(general.messages) == messages


async def test_one_request_too_many(post, world, general):
    world.rest.limits[general.id] = 1, 60
    await post(f"/channels/{general.id}/messages", content="x")
    assert (await post(f"/channels/{general.id}/messages", content="x"))["retry_after"] > 0
    assert len(general.messages) == 1


async def test_the_first_answer_comes_once_and_in_time_and_fixes_who_sees_it(post, world, general, alice):
    prompt, late = (world.interact(COMMAND, alice, general, {}) for _ in range(2))
    late.began -= 3.1
    callbacks = [f"/interactions/{event.id}/token{event.id}/callback" for event in (prompt, prompt, late)]
    assert [(await post(path, type=5)).get("code") for path in callbacks] == [None, 40060, 10062]
    for _ in range(2):
        await post(f"/webhooks/{world.bot.id}/token{prompt.id}", content="x", flags=EPHEMERAL)
    assert [message.only_for for message in prompt.answers] == [None, alice]
