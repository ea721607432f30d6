"""Payouts leave through the outbox like any post, so each is committed with its prize and sent until it is taken."""

import hmac
import json
from functools import partial

import aiohttp

from wordhall.api import Hall, Platform, Post
from wordhall.delivery.backoff import Backoff
from wordhall.delivery.errors import Later, Rejected
from wordhall.delivery.sender import Sender
from wordhall.platforms.webhook.options import WebhookOptions

_BACKOFF = Backoff(1, 300)
_NEVER_TAKEN = (400, 409, 410, 422)
"""These blame the one payout. Any other failure may be mended by whoever runs the receiver."""


class WebhookPlatform(Platform):
    exclusive = False

    def __init__(self, hall: Hall, options: WebhookOptions) -> None:
        super().__init__(hall)
        self._options = options
        self._sender = Sender(hall, _BACKOFF)

    def deliver(self, post: Post) -> None:
        self._sender.add(post)

    async def run(self) -> None:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session:
            await self._sender.run(partial(self._send, session))

    async def _send(self, session: aiohttp.ClientSession, post: Post) -> None:
        now, payout = int(self.hall.clock.now()), json.loads(post.data)["id"]
        key = self._options.secret.get_secret_value().encode()
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": payout,
            "Wordhall-Signature": f"t={now},v1={hmac.new(key, f'{now}.{post.data}'.encode(), 'sha256').hexdigest()}",
        }
        try:
            async with session.post(
                self._options.url, data=post.data.encode(), headers=headers, allow_redirects=False
            ) as answer:
                if answer.status in _NEVER_TAKEN:
                    raise Rejected(f"the payout webhook answered payout {payout} with status {answer.status}")
                if not 200 <= answer.status < 300:
                    raise Later(f"the payout webhook answered with status {answer.status}")
        except (aiohttp.ClientError, OSError) as error:
            raise Later(f"the payout webhook did not answer ({type(error).__name__})") from None
