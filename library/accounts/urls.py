from django.urls import path

from library.accounts import sign_in, views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/<slug:secret>/", sign_in.use_link, name="link"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="password"),
    path("account/tokens/", views.make_token, name="make-token"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("account/users/", views.add_user, name="add-user"),
    path("account/users/<int:user_id>/", views.change_user, name="change-user"),
]
