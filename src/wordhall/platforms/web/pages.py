"""The hall's pages and the files that go with them."""

import hashlib
import re
import unicodedata
from functools import lru_cache
from html import escape
from io import BytesIO
from pathlib import Path

from aiohttp import ETag, web
from aiohttp.typedefs import Handler

from wordhall.platforms.web.names import INVISIBLE
from wordhall.platforms.web.options import ROOM_NAME

STATIC = Path(__file__).with_name("static")
LONGEST_ROOM = 30
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
"""The system's own table may be wrong about scripts, and then a browser refuses to run them."""
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_WORD = re.compile(r"\w\S*")
"""A mark belongs to a letter, so no word begins with one."""


def room_named(typed: str) -> str:
    """The room that a name leads to: `Café Zürich` to `cafe-zurich`. Other scripts keep their letters. May be empty."""
    if re.fullmatch(ROOM_NAME, typed):
        return typed
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", typed).casefold())
    words = _WORD.findall(_ACCENTS.sub("", "".join(map(_in_a_name, folded))))
    return unicodedata.normalize("NFC", "-".join(words))[:LONGEST_ROOM].rstrip("-")


def _in_a_name(character: str) -> str:
    if any(sign in unicodedata.name(character, "") for sign in INVISIBLE):
        return ""
    return character if unicodedata.category(character)[0] in "LMN" else " "


def hall_page(*, installable: bool = True) -> str:
    """It names every module of the games, so that on a slow link they are fetched together, not one by one."""
    modules = (path.relative_to(STATIC).as_posix() for path in sorted(STATIC.rglob("*.js")))
    needed = [name for name in modules if name not in ("leaderboards.js", "types.js") and not name.startswith("later/")]
    links = "\n".join(f'<link rel="modulepreload" href="/static/{escape(name)}">' for name in needed)
    page = (STATIC / "hall.html").read_text(encoding="utf-8").replace("<!-- modules -->", links)
    return page if installable else re.sub('<link rel="manifest".*', "", page)


@web.middleware
async def compressed(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    if isinstance(response, web.Response) and response.body and response.content_type != "image/png":
        response.enable_compression()
        response.headers["Vary"] = "Accept-Encoding"
    return response


class Files:
    """The static files, from memory. If aiohttp serves a file compressed, it puts a stray body after a 304."""

    def __init__(self) -> None:
        files = (path for path in STATIC.rglob("*") if path.is_file())
        self._files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in files}

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if (body := self._files.get(name)) is None:
            raise web.HTTPNotFound
        tag = ETag(hashlib.sha256(body).hexdigest()[:16], is_weak=True)
        if any(known.value == tag.value for known in request.if_none_match or ()):
            response = web.Response(status=304, headers={"Vary": "Accept-Encoding"})
        else:
            response = web.Response(body=body, content_type=_TYPES.get(Path(name).suffix))
        response.etag = tag
        return response


def manifest(name: str) -> dict[str, object]:
    icons = [{"src": f"/static/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"} for side in (192, 512)]
    colours = {"background_color": "#f5f1e8", "theme_color": "#f5f1e8"}
    return {"name": name, "short_name": name, "start_url": "/", "display": "standalone", "icons": icons, **colours}


@lru_cache(maxsize=256)
def qr_code(link: str) -> bytes:
    import segno  # only here, since it would slow every start

    segno.make_qr(link, error="m").save(svg := BytesIO(), kind="svg", scale=6, light="#fff", xmldecl=False)
    return svg.getvalue()


def qr_rows(link: str) -> list[str]:
    """As ones and zeros, for a page to draw. Such a link is a secret, so it gets no address of its own."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
