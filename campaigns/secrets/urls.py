from django.urls import path

from campaigns.secrets import views

urlpatterns = [
    path("view-as/", views.view_as, name="view-as"),
    path("notes/<slug:subject>/<int:number>/", views.Note.as_view(), name="note"),
    path("hide/<int:number>/", views.hide, name="hide"),
    path("reveal/<int:number>/", views.RevealPast.as_view(), name="reveal-past"),
]
