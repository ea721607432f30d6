"""What a browser and its owner were given under format 0002 goes on working."""

import aiohttp

from tests.store.test_formats import load
from tests.web.hall import Hall

COOKIE = "e0e4ad88f9e49f5100f807d0-03837874eafa3fe52fdf3df974060264.MqCljCG7Ojk9laaL36uNSr2KXnPB1EhGVk2SXSRoq1c"
RECOVERY_CODE = "5JNCB-3WWSX-D69D8-ZH52P"


async def test_a_cookie_and_a_recovery_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    load(database := str(tmp_path / "stored.db"), "0002")
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as client:
        await (hall := Hall(database, client, staff_secret="sixteen-letters-")).start()
        returning = await hall.connect({"wordhall-8fcdde": COOKIE})
        await hall.sign_in(RECOVERY_CODE, cookies := {})
        recovered = await hall.connect(cookies)
        await hall.stop()
    assert (returning.you["name"], recovered.you["who"]) == ("Carol", returning.you["who"])
