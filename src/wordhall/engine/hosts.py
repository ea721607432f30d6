"""Hosts and addresses, which are only ever stored as keyed hashes."""

import hmac
import secrets

from wordhall.store.schema import ENGINE, MemoRow
from wordhall.store.tables import Tables

_KEY = "host key"


def hashed(tables: Tables, host: str, *context: object) -> str:
    """Empty for an unknown host. Hashes made in different contexts cannot be matched with each other."""
    if not host:
        return ""
    if (key := tables.memos.get(ENGINE, _KEY)) is None:
        tables.memos.put(key := MemoRow(ENGINE, _KEY, secrets.token_hex(32), None))
    text = repr((host.lower(), *context))
    return hmac.new(key.value.encode(), text.encode(errors="replace"), "sha256").hexdigest()[:32]
