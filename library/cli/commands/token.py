"""Make, list and revoke API tokens."""

import argparse

from library.accounts.models import ApiToken
from library.accounts.users import user_named
from library.cli.output import add_json_option, emit
from library.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    add = actions.add_parser("add", help="print a new token")
    add.add_argument("name", metavar="NAME", help="what it is for")
    add.add_argument("--user", help="whose role it has (default: the first owner)")
    add_json_option(actions.add_parser("list", help="with their ids and users"))
    actions.add_parser("revoke", help="stop one from working").add_argument("id", type=int, metavar="ID")


def run(options: argparse.Namespace) -> None:
    match options.action:
        case "add":
            print(ApiToken.issue(user_named(options.user), name=options.name[:100]))
        case "list":
            for id_, name, user in ApiToken.objects.order_by("id").values_list("id", "name", "user__username"):
                emit(options, {"id": id_, "name": name, "user": user}, f"{id_:>4}  {user}: {name}")
        case "revoke":
            if not ApiToken.objects.filter(pk=options.id).delete()[0]:
                raise Refusal(f"There is no token {options.id}. `sightline token list` shows them.")
