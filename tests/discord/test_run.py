"""The `wordhall` program itself, with nothing patched."""

import asyncio
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE, STDOUT

from tests.discord.bot import shown
from tests.discord.standin.things import MANAGE_MESSAGES, MANAGE_ROLES, ORDINARY
from tests.platforms.driving import PATIENCE, until


@asynccontextmanager
async def wordhall(command, world, folder, token):
    table = f'token = "{token}"\napi_url = "{world.api_url}"\ngateway_url = "{world.gateway_url}"\n'
    (folder / "wordhall.toml").write_text(f'database = "wordhall.db"\n[discord]\n{table}')
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "wordhall", command, cwd=folder, stdout=PIPE, stderr=STDOUT
    )
    try:
        async with asyncio.timeout(2 * PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def output_of(process):
    return (await process.communicate())[0].decode()


async def test_a_game_and_a_clean_stop(world, general, alice, tmp_path):
    world.gateway.privileged = 0
    async with wordhall("run", world, tmp_path, world.token) as process:
        await until(lambda: world.gateway.sessions)
        world.slash(alice, general, "wordle practice")
        await until(lambda: "Practice Wordle" in shown(general))
        world.say(alice, general, f"{world.bot.mention} aahed")
        await until(lambda: "Row 1: A " in shown(general))
        process.terminate()
        log = await output_of(process)
    assert process.returncode == 0
    assert "Message Content Intent" in log
    assert not any(unwanted in log for unwanted in ("Traceback", "Unclosed", world.token)), log
    assert world.rest.mistakes == []


async def test_a_wrong_token_is_one_clear_line(world, tmp_path):
    async with wordhall("run", world, tmp_path, "wrong.wrong.wrong") as process:
        log = await output_of(process)
    (line,) = (line for line in log.splitlines() if "Wordhall is running" not in line)
    assert "Discord refused the token" in line
    assert "wrong.wrong" not in line
    assert process.returncode == 1


async def test_check_prints_the_invite_link_without_connecting(world, tmp_path):
    async with wordhall("check", world, tmp_path, world.token) as process:
        printed = await output_of(process)
    # All the other tests play with just these permissions.
    for permissions in (ORDINARY, ORDINARY | MANAGE_MESSAGES, ORDINARY | MANAGE_MESSAGES | MANAGE_ROLES):
        assert f"client_id={world.bot.id}&scope=bot+applications.commands&permissions={permissions}\n" in printed
    assert world.rest.calls == []
