"""Fills the shop with the clerk, products and orders on standard input."""

import json
import sys
from decimal import Decimal

import django
from django.apps import apps

django.setup()
from oscar.test import factories  # noqa: E402

given = json.load(sys.stdin)
users = apps.get_model("auth.User").objects
users.create_superuser(given["login"], given["email"], given["password"])
shelf = apps.get_model("catalogue.Category").add_root(name="Garden")
for product in given["products"]:
    made = factories.create_product(**product, product_class="Supplies", partner_name="Depot", price=Decimal("4.50"))
    made.categories.add(shelf)
for order in given["orders"]:
    first_name, last_name = order["buyer"].split(" ", 1)
    buyer = users.create_user(order["number"], order["email"], first_name=first_name, last_name=last_name)
    basket = factories.create_basket(empty=True)
    basket.add_product(made)
    factories.create_order(number=order["number"], user=buyer, basket=basket)
