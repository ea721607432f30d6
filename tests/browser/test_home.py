from tests.browser.hall import inspect


async def test_home(hall):
    await inspect(await hall.player("Ann"), "home")
