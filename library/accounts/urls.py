from django.urls import path

from library.accounts import sign_in

app_name = "accounts"
urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/<slug:secret>/", sign_in.use_link, name="link"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
]
