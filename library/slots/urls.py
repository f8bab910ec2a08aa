from django.urls import URLPattern

app_name = "slots"
urlpatterns: list[URLPattern] = []
