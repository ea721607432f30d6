"""The IRC platform: one session after another, and the posts that wait between them."""

import ssl
from typing import NoReturn

from wordhall.api import Act, Clearance, Hall, Offline, Platform, PlatformError, Post, Room, User, phrase
from wordhall.delivery.backoff import Backoff, stay_connected
from wordhall.delivery.errors import Later
from wordhall.platforms.irc.dialect import Dialect
from wordhall.platforms.irc.hearing import is_master
from wordhall.platforms.irc.link import Link, tls_context
from wordhall.platforms.irc.options import IrcOptions
from wordhall.platforms.irc.session import Session
from wordhall.platforms.irc.waiting import Waiting

_RECONNECT = Backoff(2, 300, jitter=True)


class IrcPlatform(Platform):
    def __init__(self, hall: Hall, options: IrcOptions) -> None:
        super().__init__(hall)
        self._options = options
        self._backlog = Waiting(hall)
        self._has_been_online = False
        self._session: Session | None = None

    def deliver(self, post: Post) -> None:
        if post.act is Act.SAY and not post.quiet:
            self._backlog.add(post)
        else:
            self.hall.done(post)

    def serves(self, room: Room) -> bool:
        """Games wait while the bot is out of their channel."""
        return self._session is not None and self._session.roster.room(room.id) is not None

    async def clearance(self, user: User, room: Room) -> Clearance:
        return self._session.access.clearance(user, room) if self._session else Clearance(None)

    def is_master(self, user: User) -> bool:
        """An account is known at any time, and a mask while its wearer is in sight."""
        masters, roster = self._options.masters, self._session.roster if self._session else None
        fold = (roster.dialect if roster else Dialect()).fold
        if user.id in (f"account:{fold(master)}" for master in masters):
            return True
        return roster is not None and any(
            roster.user(person).id == user.id and is_master(person, roster, masters) for person in roster.known()
        )

    async def run(self) -> None:
        tls = tls_context(self._options)
        host, port = self._options.address
        await stay_connected(
            lambda: self._attempt(tls), _RECONNECT, connection=self.hall.connection, to=f"{host}:{port}"
        )

    async def _attempt(self, tls: ssl.SSLContext | None) -> NoReturn:
        """Stay connected for as long as possible. Raises `Later` with the reason, unless the operator has to act."""
        try:
            await self._connect(tls)
        except (OSError, PlatformError) as error:
            advice = self._advice(error)
            # If these settings have worked before, the fault may be with one server of the network, so keep trying.
            if advice and not self._has_been_online:
                raise PlatformError(advice) from error
            raise Later(advice or str(error) or "the server did not answer") from error

    async def _connect(self, tls: ssl.SSLContext | None) -> NoReturn:
        link = await Link.open(self._options, tls)
        session = self._session = Session(self.hall, self._options, self._backlog, link)
        try:
            await session.run()
        except OSError:
            if session.went_online:
                self._has_been_online = True
                self.hall.submit(Offline())
            raise
        finally:
            await link.close(self.hall.translate(phrase("Thanks for playing")))

    def _advice(self, error: Exception) -> str | None:
        """What the operator should do about an error that waiting will not mend."""
        host, port = self._options.address
        match error:
            case PlatformError():
                return str(error)
            case ssl.SSLCertVerificationError():
                return (
                    f"the certificate of {host} is not trusted ({error.verify_message.rstrip('.')}): "
                    "check host, or name the network's own authority in ca_file"
                )
            case ssl.SSLError(reason="WRONG_VERSION_NUMBER"):
                return f"port {port} of {host} does not speak TLS: choose its TLS port, or set tls = false"
        return None
