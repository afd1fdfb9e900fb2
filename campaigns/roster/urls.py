from django.urls import path

from campaigns.roster.views import boons, entries, officers, perks

urlpatterns = [
    path("roster/boons/", boons.page, name="boons"),
    path("roster/boons/<int:number>/<int:rank>/", boons.boon, name="boon"),
    path("welcome/", officers.welcome, name="welcome"),
    path("roster/", officers.page, name="roster"),
    path("roster/focus/", officers.edit_focus, name="focus"),
    path("roster/officers/new/", officers.edit_officer, name="officer-new"),
    path("roster/officers/<int:number>/", officers.edit_officer, name="officer"),
    path("roster/officers/<int:number>/claim/", officers.claim, name="claim"),
    path("roster/officers/<int:number>/give-back/", officers.give_back, name="give-back"),
    path("roster/officers/<int:number>/skills/", officers.edit_skills, name="skills"),
    path("roster/officers/<int:number>/replace/", officers.replace_officer, name="officer-replace"),
    path("roster/teams/<int:number>/manager/", officers.edit_manager, name="manager"),
    path("roster/allies/<int:number>/appoint/", officers.appoint, name="appoint"),
    path("roster/perks/<int:number>/new/", perks.kinds, name="perk-kinds"),
    path("roster/perks/<int:number>/new/<slug:perk_kind>/", perks.new, name="perk-new"),
    path("roster/perks/<int:number>/<int:perk_id>/", perks.edit, name="perk"),
    path("roster/perks/<int:number>/<int:perk_id>/switch/", perks.switch, name="perk-switch"),
    path("roster/published/", entries.published, name="published"),
    path("roster/effects/kinds/", entries.effect_kinds, name="effect-kinds"),
    path("roster/effects/new/<slug:event_id>/", entries.event_effect, name="event-effect"),
    # Last, since these take any word for a kind of entry.
    path("roster/<slug:kind>/new/", entries.edit_entry, name="entry-new"),
    path("roster/<slug:kind>/<int:number>/", entries.edit_entry, name="entry"),
]
