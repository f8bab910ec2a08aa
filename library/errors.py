"""The error that is meant for the user."""


class Refusal(Exception):
    """What was asked cannot be done. Pages, API and command line show the message, which names the cause."""
