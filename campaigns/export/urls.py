from django.urls import path

from campaigns.export import views

urlpatterns = [
    path("settings/authors/", views.authors, name="authors"),
    path("settings/export/", views.export, name="export"),
    path("chronicle/<int:number>/game-file/", views.week_file, name="week-file"),
]
