from django.urls import path

from campaigns.setup import views

site_urlpatterns = [
    path("start/new/", views.new, name="start-new"),
    path("start/figures/", views.from_figures, name="start-figures"),
    path("start/file/", views.from_file, name="start-file"),
]
