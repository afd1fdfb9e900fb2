"""The real settings, with one more route to measure against."""

from campaigns.config.settings import *  # noqa: F403

ROOT_URLCONF = "scripts.trials.urls"
