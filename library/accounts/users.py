"""Adding, changing and removing users. A library always keeps an owner."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction

from library.accounts.models import Role, User
from library.errors import Refusal


def user_named(name: str | None) -> User:
    """With no name, the first owner."""
    try:
        return User.objects.get_by_natural_key(name) if name else User.objects.first_owner()
    except User.DoesNotExist:
        raise Refusal(f"There is no user called {name}.") from None


def add_user(name: str, role: Role) -> User:
    """They have no password until they set one, after signing in by a link."""
    User.objects.first_owner()
    user = User(username=name.strip(), role=role)
    user.set_unusable_password()
    with _explained():
        user.full_clean()
    user.save()
    return user


def set_password(user: User, password: str) -> None:
    """This signs them out everywhere."""
    with _explained():
        validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])


def set_role(user: User, role: Role) -> None:
    with _keeping_an_owner():
        user.role = role
        user.save(update_fields=["role"])


def remove_user(user: User) -> None:
    with _keeping_an_owner():
        user.delete()


@contextmanager
def _keeping_an_owner() -> Iterator[None]:
    owners = User.objects.filter(role=Role.OWNER)
    with transaction.atomic():
        list(owners.select_for_update())
        yield
        if not owners.exists():
            raise Refusal("The library needs an owner. Make someone else an owner first.")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
