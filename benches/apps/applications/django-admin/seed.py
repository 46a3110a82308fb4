"""Creates the database, with the clerk and the customers on standard input."""

import json
import sys

import django
from django.apps import apps
from django.core.management import call_command

django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)
given = json.load(sys.stdin)
apps.get_model("auth.User").objects.create_superuser(given["login"], given["email"], given["password"])
for customer in given["customers"]:
    apps.get_model("kartei.Kunde").objects.create(**customer)
