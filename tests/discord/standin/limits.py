"""What Discord accepts in a request's body, and whom a message would ping."""

import re

EPHEMERAL = 1 << 6
ROW, BUTTON, TEXT_INPUT, LABEL = 1, 2, 4, 18
STRING_SELECT, ROLE_SELECT, CHANNEL_SELECT = 3, 6, 8
SERVER_INSTALL, USER_INSTALL = 0, 1
IN_A_SERVER, IN_THE_BOTS_DM, IN_ANOTHER_DM = 0, 1, 2
SUBCOMMAND, GROUP, STRING, INTEGER, USER = 1, 2, 3, 4, 6


class Refused(Exception):
    """An error response, with one of Discord's JSON error codes."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def require(condition, what):
    if not condition:
        raise Refused(400, 50035, f"Invalid Form Body: {what}")


def sized(value, least, most, what):
    require(least <= len(value or "") <= most, f"{what} must have a length of {least} to {most}")
    return len(value or "")


def distinct(values, what):
    require(len(values) == len(set(values)), f"{what} must be unique")


def check_message(body):
    sized(body.get("content"), 0, 2000, "content")
    sized(str(body.get("nonce", "")), 0, 25, "nonce")
    embeds, rows, files = (body.get(key) or [] for key in ("embeds", "components", "attachments"))
    sized(embeds, 0, 10, "embeds")
    require(sum(map(_embed_length, embeds)) <= 6000, "embeds hold more than 6000 characters")
    sized(rows, 0, 5, "components")
    for row in rows:
        require(row["type"] == ROW, "a top-level component must be a row")
        sized(row["components"], 1, 5, "a row")
        for control in row["components"]:
            sized(control.get("custom_id"), 1, 100, "custom_id")
            if control["type"] == BUTTON:
                require(control["style"] in range(1, 5), "a button's style")
                sized(control.get("label"), 1, 80, "label")
            else:
                sized(row["components"], 1, 1, "a row with a select")
                _check_select(control)
    distinct([button["custom_id"] for row in rows for button in row["components"]], "custom_id")
    sized(files, 0, 10, "attachments")
    for file in files:
        sized(file.get("description"), 0, 1024, "alt text")
    if not ((body.get("content") or "").strip() or embeds or rows or files):
        raise Refused(400, 50006, "Cannot send an empty message")


def _check_select(select):
    require(select["type"] in (STRING_SELECT, ROLE_SELECT, CHANNEL_SELECT), "not a select")
    sized(select.get("placeholder"), 0, 150, "placeholder")
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most <= 25 and most > 0, "min_values and max_values")
    if select["type"] == STRING_SELECT:
        sized(select.get("options"), most, 25, "options")
        distinct([option["value"] for option in select["options"]], "option values")
        for option in select["options"]:
            sized(option["label"], 1, 100, "label")
            sized(option["value"], 1, 100, "value")
        sized([option for option in select["options"] if option.get("default")], 0, most, "default options")
    elif defaults := select.get("default_values"):
        sized(defaults, least, most, "default_values")
        kind = "role" if select["type"] == ROLE_SELECT else "channel"
        require(all(each["type"] == kind for each in defaults), "the type of a default value")


def _embed_length(embed):
    fields = embed.get("fields", [])
    sized(fields, 0, 25, "fields")
    return (
        sized(embed.get("title"), 0, 256, "title")
        + sized(embed.get("description"), 0, 4096, "description")
        + sized(embed.get("footer", {}).get("text"), 0, 2048, "footer")
        + sized(embed.get("author", {}).get("name"), 0, 256, "author")
        + sum(sized(field["name"], 1, 256, "name") + sized(field["value"], 1, 1024, "value") for field in fields)
    )


def check_modal(modal):
    sized(modal.get("custom_id"), 1, 100, "custom_id")
    sized(modal.get("title"), 1, 45, "title")
    sized(modal.get("components"), 1, 5, "components")
    for holder in modal["components"]:
        (field,) = holder["components"] if holder["type"] == ROW else [holder["component"]]
        require(field["type"] == TEXT_INPUT, "not a text input")
        sized(holder.get("label") or field.get("label"), 1, 45, "label")
        sized(field.get("custom_id"), 1, 100, "custom_id")
        sized(field.get("placeholder"), 0, 100, "placeholder")
        require(1 <= field.get("max_length", 1) <= 4000, "max_length")


LOCALES = {
    *("id", "da", "de", "en-GB", "en-US", "es-ES", "es-419", "fr", "hr", "it", "lt", "hu", "nl", "no", "pl", "pt-BR"),
    *("ro", "fi", "sv-SE", "vi", "tr", "cs", "el", "bg", "ru", "uk", "hi", "th", "zh-CN", "ja", "zh-TW", "ko"),
}


def check_commands(commands):
    if len(commands) > 100:
        raise Refused(400, 30032, "Maximum number of application commands reached")
    distinct([command["name"] for command in commands], "command names")
    for command in commands:
        require(_command_length(command, top=True) <= 8000, "a command holds more than 8000 characters")
        require({*command.get("integration_types", ())} <= {SERVER_INSTALL, USER_INSTALL}, "integration_types")
        require({*command.get("contexts", ())} <= {IN_A_SERVER, IN_THE_BOTS_DM, IN_ANOTHER_DM}, "contexts")
        needs = command.get("default_member_permissions")
        require(needs is None or (isinstance(needs, str) and needs.isdigit()), "default_member_permissions")


def _command_length(node, *, top=False):
    name, options, choices = node["name"], node.get("options", []), node.get("choices", [])
    require(re.fullmatch(r"[-'\w]{1,32}", name) and name == name.lower(), f"the name {name!r}")
    require(top or not {"default_member_permissions", "contexts"} & node.keys(), "only a command has permissions")
    sized(options, 0, 25, "options")
    sized(choices, 0, 25, "choices")
    distinct([option["name"] for option in options], "option names")
    nested = {option["type"] in (SUBCOMMAND, GROUP) for option in options}
    require(len(nested) < 2, "subcommands cannot stand beside other options")
    require(top or node["type"] == GROUP or True not in nested, "a subcommand cannot hold another")
    required = [option.get("required", False) for option in options]
    require(required == sorted(required, reverse=True), "required options must come first")
    local = node.get("description_localizations", {})
    require(local.keys() <= LOCALES, "an unknown locale")
    return (
        len(name)
        + max(sized(each, 1, 100, "description") for each in (node.get("description"), *local.values()))
        + sum(sized(each["name"], 1, 100, "choice") + sized(str(each["value"]), 1, 100, "value") for each in choices)
        + sum(map(_command_length, options))
    )


def pinged_by(body, *, interaction=False):
    """Left unsaid, a message may ping anyone, and an interaction's answer users only."""
    allowed = body.get("allowed_mentions")
    if allowed is None:
        allowed = {"parse": ["users"] if interaction else ["users", "roles", "everyone"]}
    content, parsed = body.get("content") or "", allowed.get("parse", [])
    pinged = set(re.findall("@everyone|@here", content)) if "everyone" in parsed else set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        require(not (kind in parsed and allowed.get(kind)), f"{kind} cannot be both parsed and listed")
        listed = set(map(str, allowed.get(kind, [])))
        pinged |= {each for each in re.findall(pattern, content) if kind in parsed or each in listed}
    return pinged
