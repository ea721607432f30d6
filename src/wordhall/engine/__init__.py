"""Takes what platforms hear to the games, commits what comes of it, and hands back the posts.

How it works:

1. A platform submits an event, such as a line of chat. `engine.py` puts it in one queue, unless `chatter.py` knows that
   no game wants it or `admission.py` turns it away.
2. One thread takes all that is queued as a *batch*. `committer.py` opens a transaction and reads in bulk the rows that
   the batch will need.
3. `dispatcher.py` goes through the events in order. Before each, it wakes the matches whose time has come.
4. `router.py` offers a line to a command, or to each match in turn. Each offer is a *step*: game code runs with a
   *turn* (`turn.py`), through which it says things and keeps records. All of that happens in memory, so if the step
   raises, it alone is undone.
5. The changed rows and the new posts are written together, and committed.
6. Only then do the platforms get the posts. A post stays in the outbox until its platform says that it has gone out.

So whatever a player is told is already on the disk, and a crash can only lose lines that were not yet answered.

The engine knows no game and no platform. `rulebook.py` holds the games that it was given, and `commands/` the commands
that all games share. Whatever is shown passes through `wording.py`, which translates it and stars out hidden words.
"""
