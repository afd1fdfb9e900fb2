from django.urls import path

from campaigns.house_rules.selectors import PRICE_GROUPS
from campaigns.house_rules.views import custom_actions, prices, rules
from campaigns.web.access import campaign_page, for_guests

_ONE = "settings/rules/own/<slug:custom_id>/"

urlpatterns = [
    path("rules/", campaign_page()(rules.rulebook), name="rules"),
    path("settings/rules/", rules.page, name="house-rules"),
    path("settings/rules/preset/", rules.preset, name="house-preset"),
    path("settings/rules/option/", rules.option, name="house-option"),
    path("settings/rules/event/", rules.event, name="house-event"),
    path("settings/rules/actions/<slug:action_id>/", rules.action, name="house-action"),
    path("settings/name/", rules.rename, name="rename"),
    path("settings/calendar/", rules.start_date, name="calendar"),
    *(path(f"settings/rules/prices/{id}/", prices.prices, {"group": id}, name=f"house-{id}") for id in PRICE_GROUPS),
    path("settings/rules/prices/", prices.price_list, name="house-price-list"),
    path("settings/rules/boons/", prices.boons, name="house-boons"),
    path("settings/rules/own/", custom_actions.new, name="house-custom-new"),
    path(_ONE, custom_actions.page, name="house-custom"),
    path(f"{_ONE}terms/", custom_actions.terms, name="house-custom-terms"),
    path(f"{_ONE}delete/", custom_actions.delete, name="house-custom-delete"),
    path(f"{_ONE}<slug:outcome>/new/", custom_actions.change_kinds, name="house-change-kinds"),
    path(f"{_ONE}<slug:outcome>/new/<slug:change_kind>/", custom_actions.new_change, name="house-change-new"),
    path(f"{_ONE}<slug:outcome>/<int:change_id>/", custom_actions.change, name="house-change"),
]

shared_urlpatterns = [
    path("rules/", for_guests(rules.rulebook), name="shared-rules"),
]
