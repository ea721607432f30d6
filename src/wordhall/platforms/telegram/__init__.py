"""Telegram, by long polling. A group is a server, and a topic is a room."""
