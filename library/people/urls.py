from django.urls import path

from library.people import views

app_name = "people"
urlpatterns = [
    path("people/", views.overview, name="overview"),
    path("people/unnamed/", views.unnamed, name="unnamed"),
    path("people/hidden/", views.unnamed, {"hidden": True}, name="hidden"),
    path("people/groups/<int:group_id>/", views.group, name="group"),
    path("people/<int:person_id>/", views.person, name="person"),
    path("people/<int:person_id>/suggestions/", views.person, {"suggested": True}, name="suggestions"),
    path("people/<int:person_id>/edit/", views.edit, name="edit"),
    path("people/faces/<int:face_id>.jpg", views.portrait, name="portrait"),
    path("people/decide/", views.decide, name="decide"),
    path("people/undo/", views.undo, name="undo"),
    path("people/recognition/", views.recognition, name="recognition"),
]
