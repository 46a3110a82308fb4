"""Fills a new Wagtail site with the sample that its argument holds as JSON."""

import json
import sys

import django


def seed(sample: dict) -> None:
    from django.contrib.auth.models import Group, User
    from wagtail.contrib.redirects.models import Redirect
    from wagtail.models import Site

    User.objects.create_superuser(sample["user"], "clerk@example.test", sample["password"])
    editors = Group.objects.get(name="Editors")
    for login, first, last, email in sample["people"]:
        User.objects.create_user(login, email, first_name=first, last_name=last).groups.add(editors)
    home = Site.objects.get().root_page.specific
    for number, title in enumerate(sample["pages"]):
        page = home.add_child(instance=type(home)(title=title, slug=f"page-{number}", live=False))
        page.save_revision().publish()
    for old, new in sample["redirects"]:
        Redirect.objects.create(old_path=old, redirect_link=new)


django.setup()
seed(json.loads(sys.argv[1]))
