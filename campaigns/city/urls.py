from django.urls import path

from campaigns.city import views
from campaigns.web.access import campaign_page, for_guests

urlpatterns = [
    path("city/", campaign_page()(views.page), name="city"),
    path("city/learned/", campaign_page()(views.learned), name="learned"),
    path("city/notepad/", views.Notepad.as_view(), name="notepad"),
    path("city/renew/", views.renew, name="renew"),
    path("city/caches/<int:number>/collect/", views.Collect.as_view(), name="collect"),
    path("roster/city/", views.EditCity.as_view(), name="city-edit"),
]

shared_urlpatterns = [
    path("city/", for_guests(views.page), name="shared-city"),
    path("city/learned/", for_guests(views.learned), name="shared-learned"),
]
