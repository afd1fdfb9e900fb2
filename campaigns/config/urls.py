from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.views.site_urls")),
    path("c/<int:campaign_id>/", include("campaigns.views.game_urls")),
]
