from django.urls import path

from campaigns.pace import views

urlpatterns = [
    path("settings/pace/", views.pace_page, name="pace"),
    path("settings/pace/resume/", views.resume, name="pace-resume"),
    path("between-meetings/", views.own_choices, name="own-pace"),
]
