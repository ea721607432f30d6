"""As much of a hall as a client uses."""


class FakeHall:
    connection = "feed.test"

    def __init__(self, clock):
        self.clock, self.memory = clock, {}

    async def recall(self, key):
        return self.memory.get(key)

    async def remember(self, key, value, *, keep=None):
        self.memory[key] = value

    def translate(self, text, language=""):
        return str(text)
