"""The hall's pages and the files that go with them."""

import re
import unicodedata
from html import escape
from io import BytesIO
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from wordhall.platforms.web.options import ROOM_NAME

STATIC = Path(__file__).with_name("static")
LONGEST_ROOM = 30


def room_named(typed: str) -> str:
    """The room that a name leads to: `Café Zürich` to `cafe-zurich`. Other scripts keep their letters. May be empty."""
    if re.fullmatch(ROOM_NAME, typed):
        return typed
    unaccented = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", typed.casefold()))
    letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in unaccented)
    return unicodedata.normalize("NFC", "-".join("".join(letters).split()))[:LONGEST_ROOM].rstrip("-")


def hall_page() -> str:
    """It names every module, so that on a slow link they are fetched together and not one after another."""
    modules = (path.relative_to(STATIC).as_posix() for path in sorted(STATIC.rglob("*.js")))
    needed = [name for name in modules if name not in ("leaderboards.js", "types.js")]
    links = "\n".join(f'<link rel="modulepreload" href="/static/{escape(name)}">' for name in needed)
    return (STATIC / "hall.html").read_text(encoding="utf-8").replace("<!-- modules -->", links)


@web.middleware
async def compressed(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    if request.path.endswith((".js", ".css", ".json", ".svg")):
        response.enable_compression()
        response.headers["Vary"] = "Accept-Encoding"
    return response


def manifest(name: str) -> dict[str, object]:
    icons = [{"src": f"/static/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"} for side in (192, 512)]
    colours = {"background_color": "#f5f1e8", "theme_color": "#f5f1e8"}
    return {"name": name, "short_name": name, "start_url": "/", "display": "standalone", "icons": icons, **colours}


def qr_code(link: str) -> bytes:
    import segno  # only here, since it would slow every start

    segno.make_qr(link, error="m").save(svg := BytesIO(), kind="svg", scale=6, light="#fff", xmldecl=False)
    return svg.getvalue()
