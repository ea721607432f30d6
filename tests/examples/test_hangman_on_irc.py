from tests.irc.bots import UNTHROTTLED, connection
from tests.irc.conftest import connect, players, run_bot, server


async def test_a_game(server, players, run_bot, with_hangman):
    alice, bob = await players("alice", "bob")
    await run_bot(**with_hangman, irc={"test": connection(server.port, **UNTHROTTLED)})
    await alice.expect("^:wordhall!.* JOIN ")
    for player, line, answer in (
        (alice, "!hangman", "- - - - -"),
        (bob, "l", "l l - - -"),
        (bob, "llama", "Ratings: bob"),
    ):
        player.say("#games", line)
        await alice.hears("#games", answer)
    assert "played 1, won 1" in await alice.ask("!stats hangman bob")
