from django.urls import path

from library.slots import views

app_name = "slots"
urlpatterns = [path("slot/", views.page, name="page")]
