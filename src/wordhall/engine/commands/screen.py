"""`screen`: the room's games on a real board."""

from wordhall.api import Refusal, Urgency, command, duration, phrase
from wordhall.engine.passes import LINK_SECONDS
from wordhall.engine.turn import GameTurn


@command("screen", phrase("Play this room's games on a board in your browser"), private=True)
def screen(turn: GameTurn) -> None:
    turn.need_private()
    if turn.has_own_screens:
        raise Refusal(phrase("You have a screen already: you are looking at it."))
    if turn.shut_out or not turn.has_room or turn.room.connection != turn.origin:
        raise Refusal(turn.shut_out or phrase("Ask for it in the room whose games you want."))
    if (link := turn._screen_link()) is None:
        raise Refusal(phrase("There are no screens here yet. Whoever runs the bot must set url in its [web] table."))
    turn.tell(
        turn.player,
        phrase(
            "Your screen for {room}. The link works once, within {time}, and whoever opens it plays as you:",
            room=turn.room.full_name,
            time=duration(LINK_SECONDS),
        ),
        link,
        urgency=Urgency.REPLY,
        expires_at=turn.now + LINK_SECONDS,
    )
    if not turn.private:
        turn.reply(turn.you, phrase("I've sent you a link in private."))


COMMANDS = (screen,)
