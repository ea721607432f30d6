from tests.kit import DAY


async def test_a_season_that_ended_in_downtime_is_announced_once(bot):
    await bot.deal()
    bot.clock.time += 1
    await bot.world.say("alice", "straight")
    await bot.world.say("bob", "cat")
    await bot.poll()
    assert "Ratings: " in " ".join(post.text for post in await bot.poll(after=500))
    await bot.restart(after=31 * DAY)
    posts = [*await bot.poll(), *await bot.poll()]
    await bot.restart()
    said = "\n".join(post.text for post in [*posts, *await bot.poll()])
    assert said.count("is over!") == said.count("The Botgle season of March 2027 is over!") == 1
    assert "11 points" in said
