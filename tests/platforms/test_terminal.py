from wordhall.api import User


def test_a_bot_master_is_whoever_last_spoke_as_staff(chat):
    chat.type("/as ann staff", "hello", "/as bob staff", "hello", "/as bob", "hello", "/as cy")
    assert [chat.terminal.is_master(User(name, name)) for name in ("ann", "bob", "cy")] == [True, False, False]
