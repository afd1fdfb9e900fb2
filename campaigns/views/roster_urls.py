"""The routes under /c/ID/roster/."""

from django.urls import path

from campaigns.views import members, officers, perks, roster

urlpatterns = [
    path("", roster.page, name="roster"),
    path("focus/", roster.focus, name="focus"),
    path("city/", roster.city, name="city"),
    path("officers/new/", roster.officer, name="officer-new"),
    path("officers/<int:number>/", roster.officer, name="officer"),
    path("officers/<int:number>/claim/", roster.claim, name="claim"),
    path("teams/<int:number>/manager/", roster.manager, name="manager"),
    path("published/", members.published, name="published"),
    path("effects/kinds/", members.effect_kinds, name="effect-kinds"),
    path("effects/new/<slug:event_id>/", members.event_effect, name="event-effect"),
    path("officers/<int:number>/skills/", officers.skills, name="skills"),
    path("officers/<int:number>/replace/", officers.replace, name="officer-replace"),
    path("allies/<int:number>/appoint/", officers.appoint, name="appoint"),
    path("perks/<int:number>/new/", perks.kinds, name="perk-kinds"),
    path("perks/<int:number>/new/<slug:perk_kind>/", perks.new, name="perk-new"),
    path("perks/<int:number>/<int:place>/", perks.edit, name="perk"),
    path("perks/<int:number>/<int:place>/switch/", perks.switch, name="perk-switch"),
    path("<slug:kind>/new/", members.member, name="entry-new"),
    path("<slug:kind>/<int:number>/", members.member, name="entry"),
]
