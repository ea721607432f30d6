"""A button as the short string that a service hands back at a press. It says all that the button does."""

from hashlib import sha256

from wordhall.api import DAY, Button, Memory


def button_id(button: Button) -> str:
    return f"{'private' if button.private else 'public'}:{button.game}:{button.command}"


def read_button_id(given: str) -> Button | None:
    match given.split(":", 2):
        case ["private" | "public" as audience, game, command]:
            return Button("", command, game, private=audience == "private")
    return None


async def short_id(button: Button, most_bytes: int, memory: Memory) -> str:
    """An id that is too long is stored for a month, and a digest stands for it."""
    if len((whole := button_id(button)).encode()) <= most_bytes:
        return whole
    digest = f"#{sha256(whole.encode()).hexdigest()[:32]}"
    await memory.remember(f"button {digest}", whole, keep=30 * DAY)
    return digest


async def read_short_id(given: str, memory: Memory) -> Button | None:
    return read_button_id(await memory.recall(f"button {given}") or "" if given.startswith("#") else given)
