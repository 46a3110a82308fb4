"""Fills the new Roundup tracker in the working folder with the sample that its argument holds as JSON."""

import json
import sys

from roundup import instance, password

sample = json.loads(sys.argv[1])
db = instance.open(".").open("admin")
db.user.set("1", username=sample["user"], password=password.Password(sample["password"], config=db.config))
for number, name in enumerate(sample["priorities"], 1):
    db.priority.set(str(number), name=name)
for username, realname, organisation, phone, address in sample["people"]:
    db.user.create(
        username=username, realname=realname, organisation=organisation, phone=phone, address=address, roles="User"
    )
for title in sample["issues"]:
    db.issue.create(title=title, priority="3", status="unread")
db.commit()
db.close()
