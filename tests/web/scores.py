"""Results for a hall's leaderboards, stored as a game would store them."""

from wordhall.api import Room, User
from wordhall.engine.turn import GameTurn


async def record(hall, game, points, room="hall", mode=""):
    """`points` is by name. One that nobody in the hall has makes a new player, and `ann#2` a namesake of ann."""
    known = {tab.user.name: tab.user for tab in hall.platform._hub.rooms.everyone()}
    users = [known.get(name) or User(name.encode().hex(), name.partition("#")[0]) for name in points]

    def store(batch):
        scored = {batch.players.enrol("web", user): each for user, each in zip(users, points.values(), strict=True)}
        turn = GameTurn(batch, Room("web", "hall", room, f"#{room}", "Wordhall"), game=game)
        with batch.step():
            turn.records.result(game, scored, [max(scored, key=scored.get)], points=scored, mode=mode)

    await hall.engine.enqueue("web", store)
