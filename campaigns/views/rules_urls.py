"""The routes of the house rules, the calendar and the boons, under /c/ID/."""

from django.urls import path

from campaigns.views import boons, campaign_settings, house_rules

urlpatterns = [
    path("settings/rules/", house_rules.page, name="house-rules"),
    path("settings/rules/preset/", house_rules.preset, name="house-preset"),
    path("settings/rules/option/", house_rules.option, name="house-option"),
    path("settings/rules/event/", house_rules.event, name="house-event"),
    path("settings/rules/actions/<slug:action_id>/", house_rules.action, name="house-action"),
    path("settings/share/", campaign_settings.share, name="share"),
    path("settings/name/", campaign_settings.rename, name="rename"),
    path("settings/calendar/", campaign_settings.start_date, name="calendar"),
    path("roster/boons/", boons.page, name="boons"),
    path("roster/boons/<int:number>/<int:rank>/", boons.boon, name="boon"),
]
