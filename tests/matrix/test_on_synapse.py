"""The bot on a real Synapse. Setting a room up is slow, so each test is a whole evening."""

import asyncio
import shutil
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE, STDOUT
from urllib.parse import quote

import nio
import pytest

from tests.kit import BOARD
from tests.matrix.people import ENCRYPTION
from tests.platforms.driving import until
from tests.screens.conftest import site  # noqa: F401
from tests.screens.site import ENDED
from wordhall.api import Room, User


def pill(user_id, name):
    return f'<a href="https://matrix.to/#/{quote(user_id)}">{name}</a>'


def html(markup):
    return {"format": "org.matrix.custom.html", "formatted_body": markup}


def reply_to(event_id):
    return {"m.relates_to": {"m.in_reply_to": {"event_id": event_id}}}


def sent(person, kind):
    return [event for event in person.events if event["type"] == kind]


async def test_wordle_the_ladders_and_scramble_in_an_encrypted_room(bot, alice, person, room):
    bob = await person("bob", room)
    await alice.meets(bob.id, room)
    await alice.set_levels(room, {bot.id: 50})
    board = await alice.ask(room, "!wordle", "Wordle")
    for talk in (reply_to(await bob.say(room, "hm")), reply_to("$gone"), {"m.mentions": {"user_ids": [bob.id]}}):
        await alice.say(room, "train", talk)
    guess = await alice.say(room, "aahed")
    edit = await alice.hears("* ")
    assert edit["content"]["m.relates_to"] == {"rel_type": "m.replace", "event_id": board["event_id"]}
    (redaction,) = await alice.until(lambda: sent(alice, "m.room.redaction"))
    assert redaction["content"]["redacts"] == guess
    await alice.ask(room, (await bot.match("wordle")).board.answer, "Solved in 2")
    for title in ("WordShrink", "WordTwist"):
        await alice.ask(room, f"!{title}", " > ---")
        await alice.ask(room, " > ".join((await bot.match(title.lower())).solution[1:-1]), "alice got it!")
    await alice.ask(room, "!scramble", "Unscramble")
    await alice.say(room, (await bot.match("scramble")).round.word)
    await alice.ask(room, "!top10", "alice: 1")
    for event in sent(alice, "m.room.message"):
        assert (event["decrypted"], event["content"]["msgtype"], event["content"]["m.mentions"]) == (
            True,
            "m.notice",
            {},
        )


async def test_botgle_and_what_is_no_move(bot, alice, person, make_room, synapse):
    room = await make_room(encrypted=False)
    await alice.say(room, "!wordtwist")
    await bot.start()
    bob = await person("bob", room)
    board = await alice.ask(room, "!botgle", "TIME FOR BOGGLE")
    await bot.set_board(BOARD)
    quoted = f"> <{bot.id}> train\n> rain\n\ncat"
    plays = [await alice.say(room, quoted, reply_to(board["event_id"]))]
    await alice.until(lambda: sent(alice, "m.reaction"))
    await bob.say(room, "train", {"msgtype": "m.notice"})
    await bob.say(room, "train", {"m.relates_to": {"rel_type": "m.replace", "event_id": await bob.say(room, "hm")}})
    plays.append(await bob.say(room, "Hally: dog", html(f"{pill(bot.id, 'Hally')}: dog")))
    plays.append(
        await alice.say(room, "train", {"m.relates_to": {"rel_type": "m.thread", "event_id": board["event_id"]}})
    )
    await alice.until(lambda: len(sent(alice, "m.reaction")) == 3)
    assert {each["content"]["m.relates_to"]["event_id"] for each in sent(alice, "m.reaction")} == set(plays)
    await bot.wait(480)
    assert "bob: 1 point" in (await alice.hears("alice: 3 points"))["content"]["body"]
    assert "WordTwist" not in alice.heard()
    notified = synapse.call("/_matrix/client/v3/notifications", token=alice.client.access_token)["notifications"]
    assert bot.id not in {each["event"]["sender"] for each in notified if each["event"]["type"] == "m.room.message"}

    thread = {"rel_type": "m.thread", "event_id": plays[0]}
    answer = await alice.ask(room, "!wordshrink", " > ---", {"m.relates_to": thread})
    assert thread.items() <= answer["content"]["m.relates_to"].items()


async def test_worddle_in_private_chats_through_a_restart_of_the_bot_and_of_a_client(bot, alice, person, room, synapse):
    bob = await person("bob", room)
    await alice.meets(bob.id, room)
    hers = await alice.open_chat()
    await alice.ask(room, "!worddle", "Worddle")
    await bot.set_board(BOARD)
    await bob.ask(room, "!worddle", "bob: I've invited you")
    his = await bob.accept()
    assert (await bob.hears("You're in", his))["decrypted"]
    await bot.wait(15)
    await alice.ask(hers, "cat", "Accepted: cat.")
    await bot.settle()
    devices = synapse.admin(f"v2/users/{bot.id}/devices")["total"]
    before = await bot.platform.hall.recall(f"since {bot.id}")
    await alice.ask(hers, "train", "Accepted: train.")
    await bot.settle()
    # As after a crash between a move and the storing of the place.
    bot.running.cancel()
    await bot.platform.hall.remember(f"since {bot.id}", before)
    await bot.stop()
    await bob.client.close()
    await bob.start()
    await bob.say(his, "cat dog")
    await bot.start()
    await bob.hears("Accepted: cat, dog.")
    await bot.wait(90)
    assert "bob: 1 point" in (await alice.hears("alice: 2 points", room))["content"]["body"]
    assert alice.heard(hers).count("train") == 1
    assert synapse.admin(f"v2/users/{bot.id}/devices")["total"] == devices

    await alice.client.room_invite(hers, bob.id)
    await alice.ask(hers, "!wordle", "This chat is not private")
    await alice.say(room, "!mydata")
    assert (await alice.hears("alice", await alice.accept()))["decrypted"]
    assert "Wordle" not in alice.heard(hers)


async def test_staff_a_kick_and_a_screen(bot, alice, person, make_room, site):  # noqa: F811
    room = await make_room(encrypted=False)
    bob, master = await person("bob", room, encrypts=False), await person("max", room, encrypts=False)
    await bot.start(masters=[master.id])
    async with site.served_by(bot.engine):
        await bob.ask(room, "!set language es", "staff")
        await alice.set_levels(room, {bob.id: 50})
        await bob.ask(room, "!set language es", "spañol")
        await alice.set_levels(room, {})
        await bob.ask(room, "!set language en", "staff")
        await master.ask(room, "!set language en", "English")
        await alice.ask(room, "!ignore Robert 1h", "bob", html(f"!ignore {pill(bob.id, 'Robert')} 1h"))
        await alice.ask(room, f"!unignore {bob.id}", "bob")

        await bob.ask(room, "!wordtwist evil", " > ---")
        await bob.say(room, "!screen")
        chat = await bob.accept()
        link = await bob.hears("/s/", chat)
        assert not link["decrypted"]
        screen = await site.open(link["content"]["body"])
        place = Room("matrix.main", bot.alias, bot.alias, "", "")
        assert (await bot.platform.clearance(User(bob.id, "bob"), place)).may_enter
        await alice.client.room_kick(room, bob.id)
        assert await screen.closes() == ENDED
        assert (await bot.platform.clearance(User(bob.id, "bob"), place)).may_enter is False
        solution = " > ".join((await bot.match("wordtwist")).solution[1:-1])
        await bob.say(chat, solution)
        await bob.ask(chat, "!link", "link")
        await alice.ask(room, solution, "alice got it!")


async def test_an_upgrade_a_removal_and_a_rate_limit(bot, alice, make_room, synapse, logs):
    old = await make_room(room_version="10")
    await bot.start(scramble=[bot.alias])
    await alice.hears("Unscramble")
    await alice.ask(old, "!set prefix .", ".")
    await alice.say(old, (await bot.match("scramble")).round.word)
    await alice.ask(old, ".top10", "alice: 1")
    upgrade = f"/_matrix/client/v3/rooms/{old}/upgrade"
    new = synapse.call(upgrade, {"new_version": "12"}, token=alice.client.access_token)["replacement_room"]
    await alice.until(lambda: new in alice.client.rooms)
    await alice.meets(bot.id, new)
    await alice.ask(new, ".top10", "alice: 1")

    await alice.client.room_kick(new, bot.id)
    await until(lambda: not bot.platform._served)
    await bot.wait(600)
    await alice.say(new, ".wordtwist")
    await alice.client.room_invite(new, bot.id)
    await alice.meets(bot.id, new)
    await until(lambda: bot.platform._served)
    await bot.wait(15)
    await alice.hears("Unscramble", new)
    assert "WordTwist" not in alice.heard()

    synapse.admin(f"v1/users/{bot.id}/override_ratelimit", {"messages_per_second": 1, "burst_count": 1})
    for _ in range(3):
        await alice.say(new, ".top10")
    for _ in range(3):
        await alice.hears("alice: 1")
    await bot.settle()
    await alice.sync()
    assert alice.heard(new).count("alice: 1") == 4
    assert "rate limited" in [entry.get("why") for entry in logs]


async def test_a_message_that_cannot_be_decrypted_and_lost_keys(bot, alice, room, synapse, monkeypatch):
    monkeypatch.setattr("wordhall.platforms.matrix.hearing.KEY_SECONDS", 0.01)
    sealed = ENCRYPTION["content"] | {"ciphertext": "AAAA", "sender_key": "A", "session_id": "A", "device_id": "A"}
    for number, content in enumerate([sealed, {"algorithm": 5}]):
        path = f"/_matrix/client/v3/rooms/{room}/send/m.room.encrypted/{number}"
        synapse.call(path, content, token=alice.client.access_token, method="PUT")
    await alice.hears("alice: I couldn't decrypt")
    await alice.ask(room, "!wordtwist", " > ---", {"m.mentions": 5, "formatted_body": 7})
    await alice.say(room, "\ud800", {"m.mentions": {"user_ids": [[]]}} | reply_to("$gone"))
    await alice.ask(room, "!help", "Games:")
    await bot.stop()
    shutil.rmtree(bot.folder / "matrix-keys")
    await bot.start()
    await alice.sync()
    await alice.ask(room, " > ".join((await bot.match("wordtwist")).solution[1:-1]), "alice got it!")
    assert alice.heard().count("couldn't decrypt") == 1


@asynccontextmanager
async def program(bot, *arguments, **changes):
    table = "".join(f"{key} = {value!r}\n" for key, value in (bot.options | changes).items())
    (bot.folder / "wordhall.toml").write_text(f'database = "own.db"\n[matrix.main]\n{table}')
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "wordhall", *arguments, cwd=bot.folder, stdout=PIPE, stderr=STDOUT
    )
    try:
        async with asyncio.timeout(60):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def wordhall(bot, *arguments, **changes):
    async with program(bot, *arguments, **changes) as process:
        return (await process.communicate())[0].decode(), process.returncode


@pytest.mark.real_servers
async def test_the_program_is_killed_in_mid_game_and_stops_cleanly(bot, alice, make_room):
    room = await make_room()
    async with program(bot, "run"):
        await alice.meets(bot.id, room)
        await alice.ask(room, "!wordle practice", "Practice Wordle")
        await alice.ask(room, "aahed", "AAHED")
    await alice.say(room, "aalii")
    async with program(bot, "run") as process:
        board = (await alice.hears("AALII"))["content"]["body"]
        process.terminate()
        log = (await process.communicate())[0].decode()
    assert (board.count("AAHED"), process.returncode) == (1, 0)
    assert not any(unwanted in log for unwanted in ("Traceback", "Unclosed", "warning", "error")), log


async def test_a_wrong_password_is_one_clear_line(bot):
    log, code = await wordhall(bot, "run", password="not this")
    (line,) = (line for line in log.splitlines() if "Wordhall is running" not in line)
    assert ("check user and password" in line, "not this" in line, code) == (True, False, 1)


async def test_check_online_leaves_no_device_behind(bot, synapse):
    printed, _ = await wordhall(bot, "check", "--online")
    assert f"matrix.main: signed in as {bot.id}" in printed
    assert f"{bot.alias} cannot be found" in printed
    assert synapse.admin(f"v2/users/{bot.id}/devices")["total"] == 1  # from its registration
    assert not (bot.folder / "matrix-keys").exists()


@pytest.mark.real_servers
async def test_a_tournament_through_a_restart_of_the_homeserver(bot, alice, person, room, synapse):
    bob = await person("bob", room)
    await alice.meets(bob.id, room)
    await alice.ask(room, "!tournament 1", "alice started one")
    await bob.ask(room, "!tournament", "bob")
    await bot.wait(60)
    await bot.wait(10)
    await alice.hears("Unscramble")
    await bot.settle()
    synapse.stop()
    await until(lambda: not bot.platform._online)
    await bot.wait(600)
    await asyncio.to_thread(synapse.start)
    await until(lambda: bot.platform._online)
    await alice.say(room, (await bot.match("wordhall.scramble")).round.word)
    await alice.hears("alice", room)
    await bot.wait(10)
    await alice.ask(room, "!leaderboard tournament", "alice: 1")


@pytest.mark.real_servers
async def test_a_long_absence_and_a_device_that_was_signed_out(bot, alice, make_room, synapse):
    room = await make_room(encrypted=False, preset=nio.RoomPreset.private_chat, invite=[bot.id], name="Games")
    await bot.start()
    await alice.ask(room, "!wordtwist", " > ---")
    solution = (await bot.match("wordtwist")).solution
    await bot.stop()
    await alice.say(room, " > ".join(solution[1:-1]))
    for _ in range(110):
        await alice.say(room, "hm", {"msgtype": "m.notice"})
    devices = [each["device_id"] for each in synapse.admin(f"v2/users/{bot.id}/devices")["devices"]]
    synapse.admin(f"v2/users/{bot.id}/delete_devices", {"devices": devices})
    await bot.start()
    await alice.hears("alice got it!")
