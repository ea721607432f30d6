import asyncio

from wordhall.api import Act, Hall, Message, Online, Platform, Post, Room, User, plain


class Netcat(Platform):
    def __init__(self, hall: Hall, port: int) -> None:
        super().__init__(hall)
        self._port = port
        self._room = Room(hall.connection, "server", "room", "the room", "the room")
        self._present: dict[asyncio.StreamWriter, User] = {}

    async def run(self) -> None:
        async with await asyncio.start_server(self._listen_to, "127.0.0.1", self._port) as server:
            self.hall.submit(Online())
            await server.serve_forever()

    async def _listen_to(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        name = (await reader.readline()).decode(errors="replace").strip()
        user = self._present[writer] = User(name.encode().hex(), name, logged_in=False)
        try:
            async for line in reader:
                await self.hall.submit(Message(user, line.decode(errors="replace"), self._room))
        finally:
            del self._present[writer]
            writer.close()

    def deliver(self, post: Post) -> None:
        if post.act is Act.SAY and not post.quiet:
            for writer, user in self._present.items():
                if not post.private or (post.user and post.user.id == user.id):
                    writer.write(f"{plain(post.view)}\n".encode())
        self.hall.done(post)
