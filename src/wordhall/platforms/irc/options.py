"""The `[irc.NAME]` table of the configuration."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, SecretStr, field_validator, model_validator

from wordhall.api import Game
from wordhall.platforms.options import PlatformOptions

_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", re.ASCII)
_NICK = re.compile(r"(?![\d-])[\w\[\]\\`^{|}-]{1,50}")
_CHANNEL = re.compile(r"[#&+!][^\s,\x00-\x1f]{0,63}")
_ACCOUNT = re.compile(r"[^\s!@*?,]+")
_MASK = re.compile(r"[^\s!@]+![^\s!@]+@[^\s!@]+")


def _check_channels(channels: tuple[str, ...]) -> tuple[str, ...]:
    for channel in channels:
        if not _CHANNEL.fullmatch(channel):
            raise ValueError(f'{channel!r} should be one channel name of up to 64 characters, such as "#games"')
    return channels


Channels = Annotated[tuple[str, ...], AfterValidator(_check_channels)]


class IrcOptions(PlatformOptions):
    """One connection to an IRC network."""

    host: str = Field(description="The server's name or address.")
    port: int | None = Field(default=None, ge=1, le=65_535, description="Left out: 6697 with TLS, 6667 without.")
    tls: bool = Field(default=True, description="Encrypt the connection and verify the server's certificate.")
    ca_file: Path | None = Field(
        default=None, description="A PEM file of authorities to trust instead of the system's, for a private network."
    )
    nick: str = Field(default="wordhall", description="The bot's nick.")
    owner: str = Field(default="", max_length=60, description="Who runs the bot. It is shown in the real name.")
    bot_mode: bool = Field(default=True, description="Mark the bot as one, where the server has a mode for that.")
    password: SecretStr | None = Field(default=None, description="The server's or the bouncer's password.")
    account: str | None = Field(default=None, description="The services account to log in to. Left out, the nick.")
    account_password: SecretStr | None = Field(
        default=None, description="Its password, for SASL PLAIN, or for NickServ if the server offers no SASL."
    )
    client_cert: Path | None = Field(
        default=None,
        description="A PEM file with a certificate and its key, for SASL EXTERNAL, or for services that know it.",
    )
    channels: Channels = Field(description="The channels to join. Each has its own staff, settings and scores.")
    keys: dict[str, SecretStr] = Field(default_factory=dict, description='Channel keys, as in `{"#games" = "key"}`.')
    masters: tuple[str, ...] = Field(
        default=(), description="Who is staff in every channel: services accounts, or masks such as *!*@example.org."
    )
    relays: tuple[str, ...] = Field(
        default=(), description="Bots that speak for people on Matrix, Discord and the like: accounts, or masks."
    )
    burst: int = Field(default=4, ge=1, le=10_000, description="How many lines may be sent at once.")
    rate: float = Field(default=0.5, ge=0.05, le=10_000, description="How many lines a second are sent after a burst.")
    grid: Literal["auto", "rows", "line"] = Field(
        default="auto", description="`rows`, one `line`, or `auto` as the pace allows, until staff choose."
    )
    colours: bool = Field(default=True, description="Use bold and colour.")
    voice_players: bool = Field(
        default=False, description="Give players voice, so that the network does not drop their private guesses."
    )

    @classmethod
    def autostart_key(cls, game: Game) -> tuple[Any, Any]:
        return Channels, Field(default=(), description=f"Those of the channels where {game.title} starts by itself.")

    @property
    def login_name(self) -> str:
        return self.account or self.nick

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (6697 if self.tls else 6667)

    @field_validator("host")
    @classmethod
    def _check_host(cls, host: str) -> str:
        if not _HOST.fullmatch(host):
            raise ValueError(f'{host!r} should be a name or address alone, such as "irc.libera.chat", with no port')
        return host

    @field_validator("nick")
    @classmethod
    def _check_nick(cls, nick: str) -> str:
        if not _NICK.fullmatch(nick):
            raise ValueError(f"{nick!r} should be up to 50 letters, digits or _-[]{{}}\\|^`, and start with a letter")
        return nick

    @field_validator("channels")
    @classmethod
    def _check_some_channel(cls, channels: tuple[str, ...]) -> tuple[str, ...]:
        if not channels:
            raise ValueError('should name at least one channel, such as ["#games"]')
        return channels

    @field_validator("masters", "relays")
    @classmethod
    def _check_accounts_and_masks(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        for entry in entries:
            if _ACCOUNT.fullmatch(entry):
                continue
            if not _MASK.fullmatch(entry):
                raise ValueError(f'{entry!r} should be a services account, or a whole mask such as "*!*@example.org"')
            if not entry.partition("@")[2].strip("*?.:"):
                raise ValueError(f'{entry!r} would fit anybody: name a host, as in "*!*@example.org", or an account')
        return entries

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        joined = {channel.lower() for channel in self.channels}
        for key, channels in (*self.autostart.items(), ("keys", self.keys)):
            for channel in channels:
                if channel.lower() not in joined:
                    raise ValueError(f"{key} names {channel!r}, which should be in channels too")
        if not all(re.fullmatch(r"[^\s,]+", key.get_secret_value()) for key in self.keys.values()):
            raise ValueError("each of the keys should be one word, with no comma")
        for key, path in (("ca_file", self.ca_file), ("client_cert", self.client_cert)):
            if path and not self.tls:
                raise ValueError(f"{key} needs tls = true")
        if self.account_password is not None and not self.account_password.get_secret_value():
            raise ValueError("account_password should not be empty")
        if self.account and not (self.account_password or self.client_cert):
            raise ValueError("account needs account_password or client_cert")
        return self
