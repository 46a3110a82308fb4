"""Django's admin on a free port, with two routes of the benchmark's own: /reset and /state."""

import sys
import tempfile
from typing import Any

import django
from django.conf import settings

APPS = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
PEOPLE = ["alee", "aleeds", "malee", "ohaddad", "pnair", "pnair2", "tberg"]

database = tempfile.NamedTemporaryFile(suffix=".sqlite3")
settings.configure(
    DEBUG=True,
    SECRET_KEY="benchmark",
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    USE_TZ=True,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in APPS],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database.name}},
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    LOGGING_CONFIG=None,
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()

# These need the settings.
from django.contrib import admin  # noqa: E402
from django.contrib.auth.models import Group, User  # noqa: E402
from django.contrib.staticfiles.handlers import StaticFilesHandler  # noqa: E402
from django.core import management, wsgi  # noqa: E402
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler  # noqa: E402
from django.http import HttpRequest, JsonResponse  # noqa: E402
from django.urls import path  # noqa: E402


def state(_request: HttpRequest) -> JsonResponse:
    users: dict[str, Any] = {
        user.pop("username"): user
        for user in User.objects.values("username", "email", "first_name", "last_name", "is_active", "is_staff")
    }
    return JsonResponse({"users": users, "groups": sorted(Group.objects.values_list("name", flat=True))})


def reset(request: HttpRequest) -> JsonResponse:
    Group.objects.all().delete()
    User.objects.filter(is_superuser=False).delete()
    for number, name in enumerate(PEOPLE, start=10):
        User.objects.create(id=number, username=name, email=f"{name}@example.test")
    admin.models.LogEntry.objects.all().delete()
    return state(request)


urlpatterns = [path("admin/", admin.site.urls), path("state", state), path("reset", reset)]

management.call_command("migrate", verbosity=0)
User.objects.create_superuser("clerk", "clerk@example.test", sys.argv[1])
server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
server.set_app(StaticFilesHandler(wsgi.get_wsgi_application()))
print(server.server_port, flush=True)
server.serve_forever()
