from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path(route, lambda request, campaign_id: HttpResponse(), name=name)
    for route, name in (
        ("", "week"),
        ("orders/", "plan"),
        ("roster/", "roster"),
        ("chronicle/", "chronicle"),
        ("welcome/", "welcome"),
    )
]
