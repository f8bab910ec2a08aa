"""List, add and remove users; set a role or a password."""

import argparse
import getpass
import sys

from library.accounts import users
from library.accounts.models import Role, User
from library.cli.output import add_json_option, emit, remark

ROLES = {role.name.lower(): role for role in Role}
ACTIONS = {
    "add": "with no password: `sightline link USER` lets them in",
    "role": "change what they may do",
    "password": "set it, from the keyboard or standard input",
    "remove": "with their tokens; their marks and galleries stay",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    add_json_option(actions.add_parser("list", help="with their roles"))
    for name, about in ACTIONS.items():
        action = actions.add_parser(name, help=about)
        action.add_argument("name", metavar="USER")
        if name in ("add", "role"):
            action.add_argument("role", choices=ROLES, type=str.lower)


def run(options: argparse.Namespace) -> None:
    User.objects.first_owner()
    match options.action:
        case "list":
            for user in User.objects.order_by("username"):
                role = user.get_role_display().lower()
                emit(options, {"name": user.username, "role": role}, f"{role:<8}{user.username}")
        case "add":
            user = users.add_user(options.name, ROLES[options.role])
            remark(f"Added. `sightline link {user.username}` prints their sign-in link.")
        case "role":
            users.set_role(users.user_named(options.name), ROLES[options.role])
        case "password":
            user = users.user_named(options.name)
            users.set_password(user, getpass.getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n"))
        case "remove":
            users.remove_user(users.user_named(options.name))
