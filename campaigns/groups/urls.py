from django.urls import path

from campaigns.groups.views import campaigns, settings

urlpatterns = [
    path("leave/", campaigns.Leave.as_view(), name="leave"),
    path("settings/delete/", campaigns.Delete.as_view(), name="delete"),
    path("settings/", settings.page, name="settings"),
    path("settings/invite/new/", settings.new_invite, name="invite-new"),
    path("settings/invite/revoke/", settings.end_invite, name="invite-revoke"),
    path("settings/share/", settings.share, name="share"),
    path("settings/table/", settings.table_link, name="table-link"),
    path("settings/members/<int:member_id>/promote/", settings.Promote.as_view(), name="member-promote"),
    path("settings/members/<int:member_id>/demote/", settings.demote, name="member-demote"),
    path("settings/members/<int:member_id>/remove/", settings.Remove.as_view(), name="member-remove"),
]

site_urlpatterns = [
    path("", campaigns.home, name="home"),
    path("about/", campaigns.about, name="about"),
    path("join/<slug:token>/", campaigns.Invite.as_view(), name="invite"),
    path("deleted/<int:campaign_id>/take-back/", campaigns.undelete, name="take-back"),
]
