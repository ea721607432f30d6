import shutil
from pathlib import Path

import pytest
import structlog

from tests.kit import Chat
from tests.postgres import Postgres
from tests.pseudo import Watcher
from wordhall.engine.commands import COMMON_COMMANDS
from wordhall.engine.wording import Wording
from wordhall.games import GAMES
from wordhall.store.database import Database
from wordhall.words import Lexicon
from wordhall.words._warming import warming_steps

_ON_BOTH_DATABASES = [Path(__file__).with_name(folder) for folder in ("engine", "store")]
_WITHOUT_TABLES = [Path(__file__).with_name(folder) for folder in ("cli", "store")]
_QUICK = ("delivery", "engine", "games", "languages", "public", "store", "words")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    with postgres.fresh_database() as url:
        yield url


@pytest.fixture(scope="session")
def built_sqlite(tmp_path_factory):
    Database(str(path := tmp_path_factory.mktemp("built") / "wordhall.db")).close()
    return path


@pytest.fixture(scope="session")
def built_postgres(postgres):
    with postgres.fresh_database() as url:
        Database(url).close()
        yield url.rpartition("/")[2]


@pytest.fixture
def database(tmp_path, request):
    """Where an empty database is: a SQLite file, and for the engine's and the store's tests PostgreSQL as well.

    Building the tables takes longer than most tests do, so they are copied, except for tests of how a database begins.
    """
    bare = any(map(request.path.is_relative_to, _WITHOUT_TABLES))
    if getattr(request, "param", "sqlite") == "postgres":
        template = "template1" if bare else request.getfixturevalue("built_postgres")
        with request.getfixturevalue("postgres").fresh_database(template) as url:
            yield url
    else:
        if not bare:
            shutil.copy(request.getfixturevalue("built_sqlite"), tmp_path)
        yield str(tmp_path / "wordhall.db")


@pytest.fixture(scope="session", autouse=True)
def _ladders_prepared():
    """The first ladder of a length is dealt in a later turn. Which test deals it must make no difference."""
    for step in warming_steps(Lexicon.bundled()):
        step()


@pytest.fixture(autouse=True)
def _default_logging():
    """A command that ran in an earlier test has configured the log for the whole process."""
    structlog.reset_defaults()


@pytest.fixture
def logs():
    with structlog.testing.capture_logs() as captured:
        yield captured


@pytest.fixture(autouse=True)
def _pseudo_language(monkeypatch, request):
    """All that any test makes the bot show is also put into a pseudo-language, which must leave no English."""
    commands = [*COMMON_COMMANDS, *(command for game in GAMES for command in game.commands)]
    watcher, view, screen = Watcher(command.name for command in commands), Wording.view, Wording.screen
    monkeypatch.setattr(Wording, "view", lambda self, shown: [*map(watcher.check, shown), view(self, shown)][-1])
    monkeypatch.setattr(Wording, "screen", lambda self, shown: watcher.check(shown) or screen(self, shown))
    yield
    assert request.node.get_closest_marker("english_only") or watcher.faults == []


@pytest.fixture
def open_chat(database, logs, request):
    """Opens the bot with some configuration. A fault that the engine contained fails the test, unless it is marked."""
    opened = []

    def open_chat(**config):
        opened.append(Chat(config.pop("database", database), **config))
        return opened[-1]

    yield open_chat
    for chat in opened:
        chat.close()
    if not request.node.get_closest_marker("faults"):
        assert [entry for entry in logs if entry["log_level"] == "error"] == []


@pytest.fixture
def chat(open_chat):
    return open_chat()


@pytest.fixture
def word_list(tmp_path):
    def write(*words):
        path = tmp_path / f"words-{len(list(tmp_path.iterdir()))}.txt"
        path.write_text("\n".join(words))
        return {"list": path}

    return write


def pytest_configure(config):
    config.addinivalue_line("markers", "english_only: it plays a game that is not in the catalogue")
    config.addinivalue_line("markers", "slow: --quick leaves it out")
    config.addinivalue_line("markers", "sqlite_only: an engine or store test that cannot run on PostgreSQL")


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    on_both = any(map(test.path.is_relative_to, _ON_BOTH_DATABASES)) and not test.get_closest_marker("sqlite_only")
    if on_both and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--quick", action="store_true", help="only the rules, the engine and the words, with no server")


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask about a path that was named on the command line."""
    is_suite = collection_path.parent == Path(__file__).parent and collection_path.is_dir()
    return (config.getoption("--quick") and is_suite and collection_path.name not in _QUICK) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=list(filter(_takes_long, items)))
        items[:] = [test for test in items if not _takes_long(test)]


def _takes_long(test):
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    on_postgres = "postgres" in test.fixturenames or parameters.get("database") == "postgres"
    return on_postgres or test.get_closest_marker("slow")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
