from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from campaigns.models import Campaign


@login_required
def baseline(request: HttpRequest, pk: int) -> HttpResponse:
    """A bare view, with the same login and one query."""
    return HttpResponse(str(Campaign.objects.values_list("revision").get(pk=pk)))


urlpatterns = [path("baseline/<int:pk>/", baseline), path("", include("campaigns.config.urls"))]
