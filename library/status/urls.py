from django.urls import path

from library.status import views

app_name = "status"
urlpatterns = [
    path("status/", views.page, name="page"),
    path("status/work/", views.work, name="work"),
    path("status/activity/", views.activity, name="activity"),
    path("status/retry/", views.retry, name="retry"),
    path("status/fetch-models/", views.fetch_models, name="fetch-models"),
    path("jobs/<int:job_id>/", views.job, name="job"),
    path("jobs/<int:job_id>/cancel/", views.cancel, name="cancel"),
    path("jobs/<int:job_id>/download/", views.download, name="download"),
]
