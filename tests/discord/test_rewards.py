"""Roles for streaks and titles."""

import pytest

from tests.discord.bot import shown
from tests.discord.standin.things import (
    ADMINISTRATOR,
    KICK_MEMBERS,
    MANAGE_GUILD,
    MANAGE_MESSAGES,
    MANAGE_ROLES,
    OWN_ROLES_AT,
)
from wordhall.api import DAY, User
from wordhall.engine.places import server_id
from wordhall.platforms.discord.hearing import room_of
from wordhall.platforms.discord.rewards import REVIEW_SECONDS, SOONEST_SECONDS
from wordhall.store.schema import MemberRow, StreakRow

THREE_DAYS = "A streak of 3 days"


@pytest.fixture
def regular(world, general):
    world.grant(general.guild, world.bot, MANAGE_ROLES)
    return world.role(general.guild, "regular")


@pytest.fixture
def choose(bot, general, admin):
    async def choose(reward, *role):
        page = await bot.setup(admin, general)
        await bot.press(admin, page, "Reward roles")
        await bot.pick(admin, page, "Reward", reward)
        await bot.pick(admin, page, "Its role", *role)
        await bot.wait(SOONEST_SECONDS)
        return page

    return choose


@pytest.fixture
def streak(bot, general):
    """Gives players of the server a streak that was last played today."""

    async def streak(length, *users, game="wordle"):
        def write(batch):
            room = room_of(bot.platform.hall, general.guild.id, general.id, general, general.guild)
            for user in users:
                batch.players.visit(player := batch.players.enrol("discord", User(user.id, user.name)), room)
                batch.tables.members.put(MemberRow(player, server_id(room)))
                batch.tables.streaks.put(StreakRow(player, game, "discord", batch.today, length, length))

        await bot.call(write)

    return streak


async def win(bot, user, channel):
    await bot.wordle(user, channel)
    await bot.say(user, channel, "those")
    await bot.wait(SOONEST_SECONDS)


def role_calls(world):
    return [call for call in world.rest.calls if "/roles/" in call.path]


async def test_a_streak_earns_its_role_and_lapses_without_the_player(bot, world, general, alice, regular, choose):
    assert f"{THREE_DAYS}: <@&{regular.id}>" in (await choose(THREE_DAYS, regular)).text
    for day in (1, 2, 3):
        await win(bot, alice, general)
        assert regular.holders == ({alice} if day == 3 else set())
        await bot.wait(DAY)
    await bot.stop()
    await bot.start()
    assert regular.holders == {alice}
    await bot.wait(DAY)
    assert regular.holders == set()
    assert [call.method for call in role_calls(world)] == ["PUT", "DELETE"]


async def test_a_lost_game_costs_the_role(bot, general, alice, regular, choose, streak):
    await streak(3, alice)
    await choose(THREE_DAYS, regular)
    await bot.wait(DAY)
    await bot.wordle(alice, general)
    assert regular.holders == {alice}
    await bot.say(alice, general, "give up")
    await bot.wait(SOONEST_SECONDS)
    assert regular.holders == set()


async def test_each_length_has_its_role_in_any_language(world, general, alice, bob, regular, choose, streak):
    devoted = world.role(general.guild, "devoted")
    await streak(3, alice, bob)
    await streak(30, bob, game="wordle es")
    await choose(THREE_DAYS, regular)
    await choose("A streak of 30 days", devoted)
    assert (regular.holders, devoted.holders) == ({alice, bob}, {bob})


async def test_a_title_lasts_for_the_next_season(bot, world, general, alice, bob, regular, choose):
    await choose("Champion at Wordle", regular)
    await choose("Champion at any game", best := world.role(general.guild, "best"))
    await choose("Champion at Botgle", other := world.role(general.guild, "other"))
    await win(bot, bob, world.guild("Riddlers"))
    for player, holders in ((alice, set()), (bob, {alice}), (None, {bob}), (None, set())):
        if player:
            await win(bot, player, general)
        assert (regular.holders, best.holders, other.holders) == (holders, holders, set())
        bot.clock.time += 31 * DAY
        await bot.wait(1)


async def test_a_changed_reward_is_taken_back_from_those_alone_who_got_it(
    world, general, alice, bob, regular, choose, streak
):
    regular.holders.add(bob)
    await streak(3, alice)
    await choose(THREE_DAYS, regular)
    await choose(THREE_DAYS, new := world.role(general.guild, "new"))
    assert (regular.holders, new.holders) == ({bob}, {alice})
    await choose(THREE_DAYS)
    assert new.holders == set()


async def test_the_disqualified_and_the_forgotten_lose_it(bot, general, admin, alice, bob, regular, choose, streak):
    await streak(3, alice, bob)
    await choose(THREE_DAYS, regular)
    assert regular.holders == {alice, bob}
    await bot.slash(admin, general, "disqualify", member=alice)
    await bot.say(bob, general, "!forgetme")
    await bot.say(bob, general, "!forgetme confirm")
    await bot.wait(REVIEW_SECONDS)
    assert regular.holders == set()
    assert bob.id not in await bot.platform.hall.recall(f"rewarded {general.guild.id}")


async def test_one_who_left_is_tried_once_and_has_it_on_their_return(
    bot, world, general, alice, regular, choose, streak
):
    await streak(3, alice)
    world.kick(general.guild, alice)
    await choose(THREE_DAYS, regular)
    await bot.wait(REVIEW_SECONDS)
    assert [call.code for call in role_calls(world)] == [10007]
    general.guild.gone.clear()
    await bot.say(alice, general, "hello again")
    await bot.wait(SOONEST_SECONDS)
    assert regular.holders == {alice}


async def test_a_role_whose_answer_was_lost_is_still_taken_back(bot, world, general, alice, regular, choose, streak):
    await streak(3, alice)
    world.rest.outages[general.guild.id] = [(503, True)]
    await choose(THREE_DAYS, regular)
    assert regular.holders == {alice}
    await streak(0, alice)
    await bot.stop()
    await bot.start()
    assert regular.holders == set()


async def test_a_crowd_gets_it_a_few_at_a_time(bot, world, regular, choose, streak):
    await streak(5, *(crowd := [world.user(f"player{number}") for number in range(35)]))
    await choose(THREE_DAYS, regular)
    assert 0 < len(regular.holders) < len(crowd)
    for _ in range(3):
        await bot.wait(SOONEST_SECONDS)
    assert regular.holders == set(crowd)
    assert len(role_calls(world)) == len(crowd)


async def test_roles_that_are_refused(bot, world, general, admin, alice, regular, choose, streak):
    guild = general.guild
    await streak(3, alice)
    staff, keeper = world.role(guild, "staff"), world.role(guild, "keeper")
    world.channel(guild, "kept", allowed_to_roles={keeper: MANAGE_MESSAGES})
    await bot.pick(admin, await bot.setup(admin, general), "Staff role", staff)
    powerful = [world.role(guild, "mod", permissions=bit) for bit in (ADMINISTRATOR, KICK_MEMBERS, MANAGE_MESSAGES)]
    for role in (staff, keeper, *powerful):
        assert "has moderator powers" in (await choose(THREE_DAYS, role)).text
    assert "Discord decides" in (await choose(THREE_DAYS, world.role(guild, "booster", managed=True))).text
    high = world.role(guild, "high", position=OWN_ROLES_AT + 1)
    assert "a role of your own above" in (await choose(THREE_DAYS, high)).text
    world.role(guild, "top", position=OWN_ROLES_AT + 2, holders={admin})
    assert "drag my role above it" in (await choose(THREE_DAYS, high)).text
    world.grant(guild, world.bot, 0)
    assert "I need the Manage Roles permission" in (await choose(THREE_DAYS, regular)).text
    world.grant(guild, admin, MANAGE_GUILD)
    assert "you need Manage Roles" in (await choose(THREE_DAYS, regular)).text
    assert role_calls(world) == []


async def test_a_reward_cannot_become_the_staff_role(bot, general, admin, regular, choose):
    await choose(THREE_DAYS, regular)
    await bot.pick(admin, page := await bot.setup(admin, general), "Staff role", regular)
    assert "can't be the staff role" in page.text


@pytest.mark.parametrize(
    ("change", "why"),
    [({"permissions": KICK_MEMBERS}, "moderator powers"), ({"position": OWN_ROLES_AT + 1}, "drag my role above it")],
)
async def test_later_trouble_is_told_once_and_made_good(
    bot, world, general, alice, regular, choose, streak, change, why
):
    await choose(THREE_DAYS, regular)
    await bot.after(world.edit_role(general.guild, regular, **change))
    await streak(3, alice)
    await bot.wait(REVIEW_SECONDS)
    await bot.stop()
    await bot.start()
    assert (shown(general).count(why), role_calls(world)) == (1, [])
    await bot.after(world.edit_role(general.guild, regular, permissions=0, position=2))
    await bot.wait(REVIEW_SECONDS)
    assert regular.holders == {alice}


async def test_a_refusal_that_could_not_be_foreseen_is_told(bot, general, alice, regular, choose, streak):
    await choose(THREE_DAYS, regular)
    regular.position = OWN_ROLES_AT + 1
    await streak(3, alice)
    await bot.wait(REVIEW_SECONDS)
    assert shown(general).startswith("Discord won't let me")


async def test_a_deleted_role_is_dropped(bot, world, general, alice, regular, choose, streak):
    await streak(3, alice)
    await choose(THREE_DAYS, regular)
    await bot.after(world.delete_role(general.guild, regular))
    await bot.wait(3 * DAY)
    assert len(role_calls(world)) == 1
