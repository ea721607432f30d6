"""What a browser holds: signed cookies for its player and for staff rights, an invitation, and its screens."""

import hashlib
import hmac
import secrets
from urllib.parse import quote, unquote

from aiohttp import web
from itsdangerous import BadSignature, Signer

from wordhall.api import DAY, Hall
from wordhall.platforms.web.options import WebOptions
from wordhall.platforms.web.pages import room_named

PLAYER_LIFE = 400 * DAY
STAFF_LIFE = 30 * DAY
SCREEN_COOKIE = "wordhall-screen"


class Cookies:
    def __init__(self, hall: Hall, key: str, staff_key: str, staff_term: str, *, secure: bool = False) -> None:
        self._hall = hall
        self._key = key
        self._staff = f"staff {staff_term}"
        self._secure = secure
        self.staff_key = staff_key
        """The end of the staff link."""
        # Browsers share cookies between the ports of one host, so two halls on it need different names for theirs.
        self.player_name = f"wordhall-{_digest(key, 'hall')[:6]}"
        self.staff_name = f"{self.player_name}-staff"
        self._invitation_name = f"{self.player_name}-invitation"

    @classmethod
    async def open(cls, hall: Hall, options: WebOptions) -> "Cookies":
        if (key := await hall.recall("secret")) is None:
            await hall.remember("secret", key := secrets.token_hex(32))
        chosen = options.staff_secret.get_secret_value() if options.staff_secret else ""
        # Each change of the staff secret begins a new term, so going back to an old one revives no cookie.
        fingerprint, term = _digest(key, f"term {chosen}"), await hall.recall("staff term") or ""
        if not term.startswith(fingerprint):
            await hall.remember("staff term", term := fingerprint + secrets.token_hex(8))
        return cls(
            hall, key, chosen or secrets.token_urlsafe(16), term, secure=(options.url or "").startswith("https:")
        )

    def digest(self, text: str) -> str:
        """A keyed hash."""
        return _digest(self._key, text)

    def give_player(self, response: web.StreamResponse, player: str) -> None:
        self._set(response, self.player_name, self._signed("player", player), PLAYER_LIFE)

    def player_of(self, request: web.Request) -> str | None:
        return self._verified("player", request.cookies.get(self.player_name, ""))

    def give_staff(self, response: web.StreamResponse, staff_key: str) -> bool:
        """False for a wrong key."""
        if is_right := same(staff_key, self.staff_key):
            # The random part tells one browser's rights from another's.
            rights = f"{int(self._hall.clock.now() + STAFF_LIFE)}-{secrets.token_hex(8)}"
            self._set(response, self.staff_name, self._signed(self._staff, rights), STAFF_LIFE)
        return is_right

    def staff_mark(self, request: web.Request) -> str:
        """Stands for a browser's staff cookie in what is stored, but is no cookie. Empty if it has none."""
        rights = self._verified(self._staff, request.cookies.get(self.staff_name, ""))
        return self._signed(f"mark of {self._staff}", rights) if rights else ""

    def is_current(self, staff_mark: str) -> bool:
        rights = self._verified(f"mark of {self._staff}", staff_mark) or "0"
        return int(rights.partition("-")[0]) > self._hall.clock.now()

    def give_invitation(self, response: web.StreamResponse, room: str, token: str) -> None:
        self._set(response, self._invitation_name, f"{token}.{quote(room)}", DAY)

    def invitation_of(self, request: web.Request) -> tuple[str, str]:
        """The name of a room, and its token."""
        token, _, room = request.cookies.get(self._invitation_name, "")[:500].partition(".")
        return room_named(unquote(room)), token

    def give_screen(self, response: web.StreamResponse, path: str, secret: str) -> None:
        self._set(response, SCREEN_COOKIE, secret, DAY, path)

    def take_back(self, response: web.StreamResponse) -> None:
        """From a browser that signs out, and may be a shared one."""
        for name in (self.player_name, self.staff_name, self._invitation_name):
            response.del_cookie(name)

    def _set(self, response: web.StreamResponse, name: str, value: str, life: int, path: str = "/") -> None:
        response.set_cookie(name, value, max_age=life, path=path, httponly=True, samesite="Lax", secure=self._secure)

    def _signed(self, purpose: str, value: str) -> str:
        return self._signer(purpose).sign(value).decode()

    def _verified(self, purpose: str, cookie: str) -> str | None:
        try:
            return self._signer(purpose).unsign(cookie.encode(errors="replace")).decode()
        except BadSignature:
            return self._verified_as_in_first_release(purpose, cookie)

    def _signer(self, purpose: str) -> Signer:
        """The purpose is the salt, so a player's cookie is no staff cookie, nor one of an earlier staff term."""
        return Signer(self._key, salt=purpose, digest_method=hashlib.sha256)

    def _verified_as_in_first_release(self, purpose: str, cookie: str) -> str | None:
        """Browsers still hold cookies from 1.0.0, and a guest has no other proof of who they are."""
        value, _, signature = cookie.partition(".")
        return value if same(signature, _digest(self._key, f"{purpose} {value}")) else None


def _digest(key: str, text: str) -> str:
    return hmac.new(key.encode(), text.encode(errors="replace"), "sha256").hexdigest()


def same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode(errors="replace"))
