from django.contrib import admin
from django.urls import path
from kartei.models import Kunde

admin.site.register(Kunde, list_display=["name", "ort"], list_filter=["ort"], search_fields=["name"], list_per_page=20)

urlpatterns = [path("admin/", admin.site.urls)]
