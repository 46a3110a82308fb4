"""Fills the database with the clerk, a company, and the parties and products on standard input."""

import json
import sys

from trytond.pool import Pool
from trytond.transaction import Transaction

given = json.load(sys.stdin)
pool = Pool("data")
pool.init()
with Transaction().start("data", 0):
    User, Party, Wizard = map(pool.get, ("res.user", "party.party", "ir.module.config_wizard.item"))
    # Or the first login would open the setup wizard.
    Wizard.write(Wizard.search([]), {"state": "done"})
    [currency] = pool.get("currency.currency").create([{"name": "Taler", "code": "XTS", "symbol": "T"}])
    [owner] = Party.create([{"name": given["company"]}])
    [company] = pool.get("company.company").create([{"party": owner.id, "currency": currency.id}])
    [clerk] = User.search([("login", "=", "admin")])
    clerk.login, clerk.name, clerk.actions = given["login"], given["name"], []
    clerk.companies, clerk.company = [company], company
    clerk.save()
    for party in given["parties"]:
        Party.create([{"name": party.pop("name"), "addresses": [("create", [party])]}])
    for product in given["products"]:
        [unit] = pool.get("product.uom").search([("name", "=", product.pop("unit"))])
        pool.get("product.template").create([{**product, "default_uom": unit.id, "products": [("create", [{}])]}])
