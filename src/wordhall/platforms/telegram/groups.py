"""Which chat each server is, what its topics are called, and where the bot cannot post."""

import json

import structlog
import telegram

from wordhall.api import Hall, Room
from wordhall.delivery.pauses import PausedRooms
from wordhall.platforms.telegram.ids import GENERAL

log = structlog.get_logger()


class Groups:
    """A server keeps the first id that its group had, so nothing stored changes when that becomes a supergroup."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._chats: dict[str, int] = {}
        """For each server that has moved, its chat now."""
        self._servers: dict[int, str] = {}
        self.paused = PausedRooms(hall)
        self._topics: dict[str, str] = {}

    async def load(self) -> None:
        self._chats = json.loads(await self._hall.recall("moved") or "{}")
        self._servers = {chat: server for server, chat in self._chats.items()}
        await self.paused.load()

    def server_of(self, chat: int) -> str:
        return self._servers.get(chat, str(chat))

    def chat_of(self, server: str) -> int:
        return self._chats.get(server, int(server))

    async def moved(self, old: int, new: int) -> None:
        if new not in self._servers:
            log.info("A group has become a supergroup", old=old, new=new)
            self._chats[str(old)], self._servers[new] = new, str(old)
            await self._hall.remember("moved", json.dumps(self._chats))
            await self.paused.resume(str(old))

    async def room(self, chat: telegram.Chat | telegram.ChatFullInfo, topic: str) -> Room:
        server, title = self.server_of(chat.id), chat.title or str(chat.id)
        name = title if topic == GENERAL else await self._topic_name(server, topic) or f"#{topic}"
        return Room(self._hall.connection, server, topic, name, title)

    async def room_of(self, said: telegram.Message) -> Room:
        """Replies have a thread's id too, so that alone makes no topic."""
        topic = str(said.message_thread_id) if said.is_topic_message else GENERAL
        server = self.server_of(said.chat.id)
        # A message in a topic replies to the topic's creation, which has the name that it had at first.
        created = (said.reply_to_message or said).forum_topic_created
        name = said.forum_topic_edited.name if said.forum_topic_edited else None
        if created and not name and not await self._topic_name(server, topic):
            name = created.name
        if name:
            self._topics[key := f"topic {server}/{topic}"] = name
            await self._hall.remember(key, name)
        return await self.room(said.chat, topic)

    async def _topic_name(self, server: str, topic: str) -> str:
        if (key := f"topic {server}/{topic}") not in self._topics:
            self._topics[key] = await self._hall.recall(key) or ""
        return self._topics[key]
