"""Set the Flickr API key, and sign in to reach your private photos. An account export needs neither."""

import argparse
import sys
from getpass import getpass

from library.cli.output import remark
from library.sources.flickr import account


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("key", help="ask for the key and its secret, or read them as two lines of standard input")
    actions.add_parser("sign-in", help="let this library read your account")
    actions.add_parser("forget", help="remove the key and the sign-in")


def run(options: argparse.Namespace) -> None:
    if options.action == "key":
        account.set_key(_ask("API key: "), _ask("Secret (needed only to sign in): "))
    elif options.action == "sign-in":
        remark(f"Open this page, allow read access, and copy the code that it shows:\n{account.begin_sign_in()}")
        remark(f"Signed in as {account.finish_sign_in(_ask('Code: ')).username}.")
    else:
        account.forget()


def _ask(prompt: str) -> str:
    """Never as an argument, which would stay in the shell's history."""
    return getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline()
