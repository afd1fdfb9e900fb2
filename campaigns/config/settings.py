"""Settings. All that a host may change comes from the environment: see docs/hosting.md."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import django.forms
import platformdirs

from campaigns.config.secret import secret_key


def _flag(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in ("1", "true", "yes", "on")


_PACKAGE = Path(__file__).resolve().parent.parent
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DATA_DIR = Path(os.environ.get("ROOKERY_DATA") or platformdirs.user_data_dir("rookery", False)).expanduser().resolve()
OPEN_SIGNUP = _flag("ROOKERY_OPEN_SIGNUP")
CONTACT = os.environ.get("ROOKERY_CONTACT", "")

SECRET_KEY = os.environ.get("ROOKERY_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = _flag("ROOKERY_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

_database: dict[str, Any]
if os.environ.get("DATABASE_URL"):
    _database = dict(dj_database_url.config())
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "rookery.sqlite3"}
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"}
else:
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 10}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.views.middleware.htmx_aware",
]
ROOT_URLCONF = "campaigns.config.urls"
WSGI_APPLICATION = "campaigns.config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates", Path(django.forms.__file__).parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaigns.templatetags.rookery",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.forms.base.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "campaigns.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # groups meet weeks apart

USE_I18N = False
TIME_ZONE = "UTC"
