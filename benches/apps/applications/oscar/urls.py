from django.apps import apps
from django.conf.urls import i18n
from django.urls import include, path

patterns, _, _ = apps.get_app_config("oscar").urls
urlpatterns = [*patterns, path("i18n/", include(i18n))]
