"""What the tests of several platforms share in driving the real engine behind a real client."""

import asyncio
import json

from wordhall.engine.codec import decode_note, encode

PATIENCE = 20


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


async def matches(engine, connection, kind):
    rows = await engine.enqueue(connection, lambda batch: batch.tables.matches_on(connection))
    return [decode_note(engine.rulebook.match_kinds[kind], row.version, row.state) for row in rows if row.kind == kind]


async def rig(engine, connection, kind, **fields):
    """Swap the puzzle of every match of a kind for a known one. A dict updates a nested one."""

    def swap(batch):
        for row in batch.tables.matches_on(connection):
            if row.kind == kind:
                state = json.loads(row.state)
                state |= {name: state[name] | new if isinstance(new, dict) else new for name, new in fields.items()}
                match = decode_note(batch.rulebook.match_kinds[kind], row.version, json.dumps(state))
                batch.tables.matches.put(row._replace(state=encode(match)))

    await engine.enqueue(connection, swap)
