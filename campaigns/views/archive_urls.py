"""The routes of a campaign's export and its game files."""

from django.urls import path

from campaigns.views import archive

urlpatterns = [
    path("settings/export/", archive.export, name="export"),
    path("chronicle/<int:number>/game-file/", archive.week_file, name="week-file"),
]
