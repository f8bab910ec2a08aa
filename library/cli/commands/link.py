"""Print a link that signs a user in, once."""

import argparse

from django.conf import settings

from library.accounts.models import SignInLink
from library.accounts.users import user_named
from library.catalog.models import Preference


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("user", nargs="?", metavar="USER", help="default: the first owner")


def run(options: argparse.Namespace) -> None:
    address = settings.PUBLIC_URL or Preference.read("address", f"http://127.0.0.1:{settings.DEFAULT_PORT}")
    print(address + SignInLink.path_for(user_named(options.user)))
