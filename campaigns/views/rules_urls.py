"""The routes of the rulebook, the house rules, the calendar and the boons, under /c/ID/."""

from django.urls import path

from campaigns.views import rulebook

urlpatterns = [
    path("rules/", rulebook.page, name="rules"),
    path("roster/boons/", rulebook.page, name="boons"),
]
