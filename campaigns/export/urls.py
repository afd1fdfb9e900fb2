from django.urls import path

from campaigns.export import views

urlpatterns = [
    path("settings/authors/", views.Authors.as_view(), name="authors"),
    path("settings/export/", views.export, name="export"),
    path("chronicle/<int:number>/game-file/", views.week_file, name="week-file"),
]
