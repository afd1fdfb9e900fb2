"""Each module of views ends with its own routes."""

from django.urls import include, path

from campaigns.accounts import account_views as people
from campaigns.accounts import views as accounts
from campaigns.chronicle import views as chronicle
from campaigns.city import views as city
from campaigns.groups import views as groups
from campaigns.house_rules import views as house_rules
from campaigns.notifications import account_views as notifications
from campaigns.setup import views as setup
from campaigns.week import table_screen

handler400 = "campaigns.web.errors.bad_request"
handler500 = "campaigns.web.errors.server_error"

_IN_A_CAMPAIGN = [
    "campaigns.week.views",
    "campaigns.orders.views",
    "campaigns.orders.request_views",
    "campaigns.resolution.views",
    "campaigns.resolution.ruling_views",
    "campaigns.pace.views",
    "campaigns.rewind.views",
    "campaigns.secrets.views",
    "campaigns.forecasts.views",
    "campaigns.chronicle.views",
    "campaigns.chronicle.journal_views",
    "campaigns.chronicle.event_views",
    "campaigns.story.views",
    "campaigns.story.beat_views",
    "campaigns.story.tracker_views",
    "campaigns.story.rumor_views",
    "campaigns.house_rules.views",
    "campaigns.groups.views",
    "campaigns.groups.settings_views",
    "campaigns.notifications.views",
    "campaigns.export.views",
    "campaigns.roster.boon_views",
    "campaigns.city.views",
    "campaigns.roster.views",
    "campaigns.roster.perk_views",
    "campaigns.roster.entry_views",  # last, since it takes any word after roster/ for a kind of entry
]

urlpatterns = [
    *accounts.site_urlpatterns,
    *groups.site_urlpatterns,
    *notifications.site_urlpatterns,
    *people.site_urlpatterns,
    *setup.site_urlpatterns,
    *table_screen.site_urlpatterns,
    path("c/<int:campaign_id>/", include([path("", include(module)) for module in _IN_A_CAMPAIGN])),
    path(
        "s/<slug:share_token>/",
        include([*chronicle.shared_urlpatterns, *city.shared_urlpatterns, *house_rules.shared_urlpatterns]),
    ),
]
