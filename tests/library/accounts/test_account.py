import pytest
from django.test import Client

from library.accounts import users
from library.accounts.models import ApiToken, Role, SignInLink, User
from library.errors import Refusal

OLD, NEW = "the earlier long phrase", "a later and longer phrase"


def with_token(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


def test_a_token_has_its_users_role_until_it_is_revoked(client_as):
    viewer = client_as(Role.VIEWER)
    secret = viewer.post("/account/tokens/", {"name": "script"}).context["secret"]["value"]
    token = ApiToken.objects.get()

    assert secret not in str(vars(token))
    assert with_token(secret).get("/api/status").status_code == 200
    assert with_token(secret).get("/api/status/problems").status_code == 403
    assert client_as(Role.EDITOR).post(f"/account/tokens/{token.pk}/revoke/").status_code == 404

    viewer.post(f"/account/tokens/{token.pk}/revoke/")
    assert with_token(secret).get("/api/status").status_code == 401


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(db):
    user = users.add_user("editor", Role.EDITOR)
    users.set_password(user, OLD)
    here, elsewhere = Client(), Client()
    here.force_login(user)
    elsewhere.force_login(user)

    here.post("/account/password/", {"old": "a guess", "new": NEW})
    assert User.objects.get(pk=user.pk).check_password(OLD)

    here.post("/account/password/", {"old": OLD, "new": NEW})
    assert User.objects.get(pk=user.pk).check_password(NEW)
    assert [browser.get("/account/").status_code for browser in (here, elsewhere)] == [200, 302]


def test_a_link_replaces_a_forgotten_password(db, client):
    user = users.add_user("editor", Role.EDITOR)
    users.set_password(user, OLD)

    client.get(SignInLink.path_for(user))
    client.post("/account/password/", {"new": NEW})

    assert User.objects.get(pk=user.pk).check_password(NEW)


@pytest.mark.parametrize("weak", ["short", "password123"])
def test_a_weak_password_is_refused(db, weak):
    with pytest.raises(Refusal, match="too"):
        users.set_password(User.objects.first_owner(), weak)


def test_a_name_is_taken_whatever_its_case(db):
    users.add_user("editor", Role.EDITOR)

    with pytest.raises(Refusal, match="already exists"):
        users.add_user("EDITOR", Role.VIEWER)


@pytest.mark.parametrize("change", [users.remove_user, lambda user: users.set_role(user, Role.EDITOR)])
def test_the_last_owner_stays(db, change):
    with pytest.raises(Refusal, match="needs an owner"):
        change(User.objects.first_owner())

    assert User.objects.get().is_owner


def test_an_owner_invites_a_user_by_link(page, open_page, serious_findings):
    page.goto("/account/")
    page.get_by_label("Name", exact=True).fill("<i>guest")
    page.get_by_role("button", name="Add user").click()
    link = page.get_by_label("This link signs <i>guest in").input_value()
    assert serious_findings(page) == []

    guest = open_page()
    guest.goto(link)
    guest.goto("/account/")

    assert guest.inner_text("h1") == "<i>guest"
    assert guest.get_by_role("heading", name="Users").count() == 0


def test_an_invitation_has_the_address_that_others_use(owner_client, settings):
    settings.PUBLIC_URL = "https://photos.example"

    answer = owner_client.post("/account/users/", {"name": "guest", "role": Role.VIEWER})

    assert answer.context["secret"]["value"].startswith("https://photos.example/sign-in/")


def test_the_command_line_manages_users_and_tokens(program):
    program.run("user", "add", "guest", "viewer")
    program.run("user", "role", "Guest", "editor")
    assert "too short" in program.run("user", "password", "guest", stdin="abc\n", status=1).stderr
    program.run("token", "add", "script", "--user", "guest")

    assert program.records("user", "list") == [{"name": "guest", "role": "editor"}, {"name": "owner", "role": "owner"}]
    assert program.records("token", "list") == [{"id": 1, "name": "script", "user": "guest"}]
    assert "/sign-in/" in program.run("link", "guest").stdout

    program.run("user", "remove", "guest")
    assert program.records("token", "list") == []
