"""What a request must pass, and the headers that every answer carries."""

import ipaddress
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

from wordhall.api import Hall, phrase
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.refusals import Refused

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def same_site_only(hall: Hall, options: WebOptions) -> Middleware:
    public = _parsed(options.url) if options.url else None
    names = {"localhost", options.listen.rpartition(":")[0], *([public.host] if public else [])}

    def own_origins(host: str) -> list[URL]:
        direct = _parsed(f"http://{host}")
        if public is None:
            return [direct]
        # Anybody on the way can forge the plain-HTTP twin of an HTTPS site.
        return [public] if _parsed(f"https://{host}") == public else [public, direct]

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path == "/healthz":
            return await handler(request)
        # Another site can point its own name at this machine, but not an address.
        host = _parsed(f"http://{request.host}").host
        if host not in names and not _is_address(host):
            refusal = phrase("This hall does not answer to that name. Its operator can set web.url.")
            raise web.HTTPForbidden(text=hall.translate(refusal))
        origin = request.headers.get("Origin")
        if origin is not None and _parsed(origin) not in own_origins(request.host):
            refusal = phrase("Requests from other sites are refused. Behind a proxy, set web.url.")
            raise web.HTTPForbidden(text=hall.translate(refusal))
        return await handler(request)

    return check


def refusals(hall: Hall) -> Middleware:
    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except Refused as refusal:
            return web.Response(status=refusal.status, text=hall.translate(refusal.why, language_of(request)))

    return answer


def language_of(request: web.Request) -> str:
    """A page says which language it is in, so that a refusal needs no trip to the database."""
    return request.query.get("language", "")


def address_of(request: web.Request, options: WebOptions) -> str:
    """Only the last forwarded address is the proxy's own word. An IPv6 household counts as one."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])) if options.behind_proxy else ""
    address = forwarded.rpartition(",")[2].strip() or request.remote or ""
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        return str(six.ipv4_mapped or ipaddress.ip_network((six, 64), strict=False))
    return address


def _parsed(url: str) -> URL:
    with suppress(ValueError):
        parsed = URL(url)
        return parsed.with_port(None) if parsed.is_default_port() else parsed
    return URL()


def _is_address(host: str | None) -> bool:
    with suppress(ValueError):
        ipaddress.ip_address(host or "")
        return True
    return False
