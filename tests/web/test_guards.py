import aiohttp
import pytest

PUBLIC = "https://games.example.org"


async def status(hall, **headers):
    return (await hall.request("/", headers=headers)).status


async def test_the_hall_answers_only_to_its_own_names(hall):
    for host in ("localhost:8080", "LOCALHOST", "127.0.0.1:8080", "[::1]:8080", "192.0.2.7:8080"):
        assert await status(hall, Host=host) == 200, host
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example", "[", "a:b:c", ""):
        assert await status(hall, Host=host) == 403, host
    assert "web.url" in await (await hall.request("/", headers={"Host": "other.example"})).text()


async def test_other_origins_are_refused_everywhere(hall):
    alice = await hall.join("alice")
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "", "http://["):
        assert (await hall.claim("mallory", alice.cookies, headers={"Origin": origin})).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await hall.connect(alice.cookies, headers={"Origin": origin})
    assert (await hall.connect(alice.cookies, headers={"Origin": hall.address})).you["name"] == "alice"


async def test_a_public_url_adds_one_name_and_one_origin(open_hall):
    hall = await open_hall(url="https://Games.Example.org/")
    assert f"{PUBLIC}/staff/" in hall.printed
    assert await status(hall, Host="games.example.org", Origin=PUBLIC) == 200
    assert await status(hall, Origin=PUBLIC) == await status(hall, Origin=hall.address) == 200
    assert await status(hall, Host="other.example") == 403
    for origin in ("http://games.example.org", f"{PUBLIC}:8443", f"{PUBLIC}.other.example"):
        assert await status(hall, Host="games.example.org", Origin=origin) == 403, origin
    (cookie,) = (await hall.claim("alice")).cookies.values()
    assert cookie["secure"]


async def test_a_default_port_in_the_url_changes_nothing(open_hall):
    hall = await open_hall(url=f"{PUBLIC}:443")
    assert await status(hall, Host="games.example.org", Origin=PUBLIC) == 200


async def test_every_answer_carries_the_headers(hall):
    statuses = {"/": 200, "/r/den": 200, "/r/den/leaderboards": 200, "/static/hall.js": 200, "/healthz": 200}
    statuses |= {"/r/Den!": 302, "/static/none.js": 404, "/staff/wrong": 403, "/r/den/socket": 400, "/name": 405}
    for path, expected in statuses.items():
        response = await hall.request(path)
        assert response.status == expected, path
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Referrer-Policy"] == "same-origin"
