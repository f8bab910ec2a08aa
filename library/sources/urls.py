from django.urls import path

from library.sources import views

app_name = "sources"
urlpatterns = [
    path("import/", views.page, name="page"),
    path("import/recent/", views.recent, name="recent"),
    path("import/folders/", views.folders, name="folders"),
    path("import/<int:import_id>/", views.report, name="report"),
]
