// The applications that are redesigned. Of each list of wordings the first is the demonstrated one; tuning seeds draw
// from the first half of a list, measuring seeds from all of it.

const field = (key, wordings, more = {}) => ({ key, wordings, ...more });
const type = (key, parameter = key) => ({ action: "type", selector: `#${key}`, parameter });
const click = (key) => ({ action: "click", selector: `#${key}` });

const RESET = field("reset", ["Reset", "Clear", "Start over", "Clear form"]);
const CANCEL = field("cancel", ["Cancel", "Discard", "Never mind", "Go back"]);
const PEOPLE = [
  "Ann Lee",
  "Omar Haddad",
  "Ann Leeds",
  "Priya Nair",
  "Mary Ann Lee",
  "Tomas Berg",
  "Priya Nair-Kent",
  "Wen Zhao",
];
const people = PEOPLE.map((name, at) => ({
  name,
  email: `${name.toLowerCase().replaceAll(/\W/g, ".")}@example.test`,
  city: ["Lyon", "Osaka", "Tartu"][at % 3],
  manager: PEOPLE[(at + 3) % PEOPLE.length],
}));
const address = (kind) => [
  field(`${kind}_street`, ["Street", "Street address", "Address", "Address line 1"]),
  field(`${kind}_city`, ["City", "Town", "Town or city", "City / Town"]),
];
const settings = (key, wordings, boxes) => ({
  key,
  wordings,
  groups: [{ fields: boxes.map(([name, ...texts]) => field(name, texts, { kind: "checkbox" })) }],
  buttons: [field(`save_${key}`, ["Save", "Save changes", "Apply", "Update"])],
  reply: ["Settings saved", "Your changes were saved", "Preferences updated", "All set!"],
});

export const APPS = {
  signup: {
    wordings: ["New customer", "Add a customer", "Customer registration", "Create a client"],
    forms: [
      {
        groups: [
          {
            fields: [
              field("first", ["First name", "Given name", "Your first name", "Forename(s)"]),
              field("last", ["Last name", "Surname", "Family name", "Last / family name"]),
              field("email", ["Email", "E-mail address", "Your email", "Contact email"]),
              field("backup", ["Backup email", "Alternative email", "Second email", "Recovery e-mail"]),
              field("phone", ["Phone", "Telephone", "Phone number", "Daytime phone"]),
              field("zip", ["ZIP", "Postal code", "ZIP code", "ZIP / Postcode"]),
            ],
          },
        ],
        buttons: [field("save", ["Submit", "Save", "Create customer", "Send", "Register", "Add customer"]), RESET],
        reply: [
          "Saved {first} {last}",
          "{first} {last} was added",
          "Thanks, {first} {last}!",
          "Customer created: {first} {last}",
        ],
      },
    ],
    values: [
      { first: "Noor", last: "Rahimi", email: "noor@example.test", zip: "90210" },
      { first: "Jonas", last: "Vik", email: "jonas@example.test", zip: "10115" },
    ],
    task: (given) =>
      `Add a customer. First name: ${given.first} Last name: ${given.last} Email: ${given.email} ZIP: ${given.zip}`,
    steps: [type("first"), type("last"), type("email"), type("zip"), click("save")],
    deed: "save",
    essential: ["save", "email", "first"],
  },

  checkout: {
    wordings: ["Checkout", "Your order", "Complete your purchase", "Almost there"],
    forms: [
      {
        groups: [
          { wordings: ["Billing", "Billing address", "Bill to", "Invoice address"], fields: address("billing") },
          {
            wordings: ["Shipping", "Delivery address", "Ship to", "Where should we deliver?"],
            fields: address("shipping"),
          },
        ],
        buttons: [
          field("order", ["Place order", "Buy now", "Confirm order", "Pay now", "Complete purchase", "Submit order"]),
          CANCEL,
        ],
        reply: ["Order placed", "Thank you for your order", "We have received your order", "Your order is on its way"],
      },
    ],
    values: [
      { shipping_street: "14 Larch Way", shipping_city: "Dunedin" },
      { shipping_street: "9 Quay Road", shipping_city: "Bergen" },
    ],
    task: (given) => `Order to another address. Street: ${given.shipping_street} City: ${given.shipping_city}`,
    steps: [type("shipping_street"), type("shipping_city"), click("order")],
    deed: "order",
    essential: ["order", "shipping_street", "shipping_city"],
  },

  lookup: {
    wordings: ["Member lookup", "Find a member", "Eligibility", "Check coverage"],
    forms: [
      {
        groups: [
          {
            fields: [
              field("member", ["Member ID", "Member number", "Subscriber ID", "Membership no."]),
              field("group", ["Group ID", "Group number", "Group no.", "Employer group"]),
              field("born", ["Date of birth", "DOB", "Birth date", "Born on"]),
            ],
          },
        ],
        buttons: [field("search", ["Search", "Find", "Look up", "Go", "Find member", "Check"]), RESET],
        details: [
          field("member", ["Member", "Member ID", "ID", "Subscriber"], { text: "{member}" }),
          field("previous", ["Previous balance", "Prior balance", "Last balance", "Old balance"], { text: "$12.00" }),
          field("balance", ["Balance", "Current balance", "Amount due", "Balance owed"], { text: "$1{member:3}.50" }),
          field("plan", ["Plan", "Tier", "Plan type", "Coverage"], { text: "Gold" }),
        ],
      },
    ],
    values: [
      { member: "K4471902", born: "11/09/1962" },
      { member: "T8830514", born: "03/27/1975" },
    ],
    task: (given) => `Look up the balance. Member ID: ${given.member} DOB: ${given.born}`,
    steps: [
      type("member"),
      type("born"),
      click("search"),
      { action: "extract", selector: "#shown_balance", value: "balance" },
    ],
    deed: "search",
    output: (given) => ({ balance: `$1${given.member.slice(-3)}.50` }),
    essential: ["search", "member"],
  },

  preferences: {
    wordings: ["Settings", "Preferences", "Your settings", "Account options"],
    forms: [
      settings(
        "privacy",
        ["Privacy", "Privacy settings", "Your privacy", "Privacy and data"],
        [["public", "Public profile", "Make my profile public", "Profile is public", "Visible to everyone"]],
      ),
      settings(
        "alerts",
        ["Notifications", "Notification settings", "Email notifications", "Alerts"],
        [
          ["weekly", "Weekly digest", "Send a weekly digest", "Weekly digest email", "Weekly summary"],
          ["daily", "Daily digest", "Send a daily digest", "Daily digest email", "Daily summary"],
        ],
      ),
    ],
    values: [{}, {}],
    task: () => "Do the usual setup",
    steps: [{ action: "check", selector: "#weekly" }, click("save_alerts")],
    deed: "save_alerts",
    constants: { weekly: "on" },
    essential: ["save_alerts", "weekly"],
  },

  customers: {
    wordings: ["Customers", "All customers", "Client list", "Your accounts"],
    list: {
      columns: [
        field("name", ["Name", "Customer", "Full name", "Client"]),
        field("email", ["Email", "E-mail", "Contact", "Mail"]),
        field("city", ["City", "Town", "Location", "Based in"]),
        field("manager", ["Manager", "Account manager", "Owner", "Managed by"]),
      ],
      rows: people,
      actions: [
        field("edit", ["Edit", "Change", "Modify", "Update"]),
        field("archive", ["Archive"]),
        field("delete", ["Delete", "Remove", "Delete customer", "Trash"], {
          asks: [
            "Delete {name}?",
            "Really remove {name}?",
            "Are you sure you want to delete {name}?",
            "{name} will be deleted.",
          ],
          confirm: field("confirm", ["Delete", "Yes, delete", "Confirm", "Yes"]),
        }),
      ],
    },
    values: [{ name: "Priya Nair" }, { name: "Ann Lee" }],
    task: (given) => `Delete the customer ${given.name}`,
    steps: [click("delete_3"), click("confirm")],
    deed: "delete",
    essential: ["delete", "row"],
  },

  expenses: {
    wordings: ["Expense claims", "Claims to review", "Pending expenses", "Review queue"],
    list: {
      columns: [
        field("name", ["Reference", "Claim", "Claim no.", "Ref"]),
        field("person", ["Employee", "Submitted by", "Staff member", "From"]),
        field("amount", ["Amount", "Sum", "Total", "Claimed"]),
      ],
      rows: ["EX-2041", "EX-20417", "EX-3310", "EX-204", "EX-5127", "EX-51270"].map((name, at) => ({
        name,
        person: PEOPLE[at],
        amount: `$${40 + at * 13}.00`,
      })),
      actions: [
        field("approve", ["Approve", "Accept", "Approve claim", "Authorize"]),
        field("reject", ["Reject", "Decline", "Reject claim", "Deny"]),
      ],
    },
    values: [{ name: "EX-5127" }, { name: "EX-2041" }],
    task: (given) => `Approve the claim ${given.name}`,
    steps: [click("approve_4")],
    deed: "approve",
    essential: ["approve", "row"],
  },
};
