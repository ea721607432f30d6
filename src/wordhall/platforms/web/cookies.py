"""Who a browser is: one signed cookie for the player, and one for staff rights."""

import hashlib
import hmac
import secrets

from itsdangerous import BadSignature, Signer
from pydantic import SecretStr

from wordhall.api import DAY, Hall

STAFF_LIFE = 30 * DAY


class Cookies:
    def __init__(self, hall: Hall, key: str, staff_key: str, staff_term: str) -> None:
        self._hall = hall
        self._key = key
        self._staff = f"staff {staff_term}"
        self.staff_key = staff_key
        """The end of the staff link."""
        # Browsers share cookies between the ports of one host, so two halls on it need different names for theirs.
        self.player_name = f"wordhall-{_digest(key, 'hall')[:6]}"
        self.staff_name = f"{self.player_name}-staff"

    @classmethod
    async def open(cls, hall: Hall, staff_secret: SecretStr | None) -> "Cookies":
        if (key := await hall.recall("secret")) is None:
            await hall.remember("secret", key := secrets.token_hex(32))
        chosen = staff_secret.get_secret_value() if staff_secret else ""
        # Each change of the staff secret begins a new term, so going back to an old one revives no cookie.
        fingerprint, term = _digest(key, f"term {chosen}"), await hall.recall("staff term") or ""
        if not term.startswith(fingerprint):
            await hall.remember("staff term", term := fingerprint + secrets.token_hex(8))
        return cls(hall, key, chosen or secrets.token_urlsafe(16), term)

    def for_player(self, player: str) -> str:
        return self._signed("player", player)

    def player_in(self, cookie: str) -> str | None:
        return self._verified("player", cookie)

    def for_staff(self, staff_key: str) -> str | None:
        expiry = str(int(self._hall.clock.now() + STAFF_LIFE))
        return self._signed(self._staff, expiry) if _same(staff_key, self.staff_key) else None

    def is_staff(self, cookie: str) -> bool:
        return int(self._verified(self._staff, cookie) or 0) > self._hall.clock.now()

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
        return value if _same(signature, _digest(self._key, f"{purpose} {value}")) else None


def _digest(key: str, text: str) -> str:
    return hmac.new(key.encode(), text.encode(errors="replace"), "sha256").hexdigest()


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode(errors="replace"))
