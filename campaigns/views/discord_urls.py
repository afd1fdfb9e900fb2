"""The routes of a campaign's Discord webhook."""

from django.urls import path

from campaigns.views import discord

urlpatterns = [
    path("", discord.set_webhook, name="discord"),
    path("test/", discord.send_test, name="discord-test"),
    path("remove/", discord.remove, name="discord-remove"),
]
