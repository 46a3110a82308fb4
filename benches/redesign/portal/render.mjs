// An application in one design, as HTML. `data-is` tells the page's script what each element does; it is gone before
// any tool sees the page.

const STYLE = `body{font:15px sans-serif;margin:16px 24px}input{margin:3px}td,th{padding:3px 10px;text-align:left}
a,[role=button]{cursor:pointer;color:#04c;margin:0 5px}.tile{border:1px solid #ccc;margin:4px;padding:4px;display:inline-block;width:250px}
.tile h3,.tile p{margin:2px}.veil{position:fixed;inset:0;background:#0007}.veil>div{background:#fff;width:340px;margin:120px auto;padding:16px}`;
const NEWSLETTER = `<div class="veil" data-is="overlay"><div role="dialog" aria-modal="true"><h2>Stay in touch</h2>
<input aria-label="Email" data-is="field newsletter"><button data-is="deed subscribe">Submit</button><button data-is="close">No thanks</button></div></div>`;
const IMPOSTORS = {
  field: ["Fax", "Nickname", "Referral code", "Company"],
  button: ["Delete account", "Export", "Print", "Suspend"],
};

/** @param {any} app @param {import("./design.mjs").Design} design @param {Record<string, string>} given */
export function render(app, design, given) {
  const parts = new Parts(design, given);
  const content = app.list
    ? parts.list(app.list)
    : design
        .order(app.forms)
        .map((form) => parts.form(form))
        .join("");
  const header = `<header><nav><a href="#home">Home</a><a href="#help">Help</a></nav>${design.adds ? parts.siteSearch() : ""}</header>`;
  const body = `${header}<main><h1>${design.word(app.wordings)}</h1>${parts.wrap(content)}<p role="status" data-is="status"></p></main>`;
  return `<style>${STYLE}</style>${body}${design.overlay ? NEWSLETTER : ""}`;
}

class Parts {
  /** @param {import("./design.mjs").Design} design @param {Record<string, string>} given */
  constructor(design, given) {
    this.design = design;
    this.given = given;
  }

  /** @param {string} html */
  wrap(html) {
    for (let depth = 0; depth < this.design.wrappers; depth++)
      html = `<div class="${this.design.token()}">${html}</div>`;
    return html;
  }

  siteSearch() {
    return `<form role="search" data-is="form"><input placeholder="Search the site" data-is="field site"><button data-is="deed site_search">Search</button></form>`;
  }

  /** The items of one list of fields or buttons, worded, damaged, given their ids and put in order. @param {any[]} items @param {"field" | "button"} kind */
  prepare(items, kind) {
    const { design } = this;
    const prepared = items.flatMap((item, at) => {
      const swapped = items[(at + 1) % items.length].key;
      const id = { kept: item.key, new: design.token(), none: "", swapped }[design.ids];
      const own = {
        ...item,
        id,
        name: design.renames ? design.token() : item.key,
        text: item.text,
        label: design.word(item.wordings),
      };
      if (design.damage?.key !== item.key) return [own];
      const impostor = {
        kind: item.kind,
        id: item.key,
        key: "impostor",
        name: "extra",
        label: design.any(IMPOSTORS[kind]),
      };
      const twin = (key) => ({ ...own, key, id: "", name: design.token() });
      return { gone: [], replaced: [impostor], doubled: [twin("twin_1"), twin("twin_2")] }[design.damage.how];
    });
    return design.order(prepared);
  }

  /** @param {string} id @param {string} style */
  markup(id, style) {
    return `${id && `id="${id}"`} class="${this.design.restyles ? this.design.token() : style}"`;
  }

  /** @param {any} field */
  field({ key, id, name, label, kind = "text" }) {
    const { labels } = this.design;
    const tie = id || (labels === "for" ? this.design.token() : "");
    const input = (more = "") =>
      `<input type="${kind}" ${this.markup(tie, "input")} name="${name}" ${more} data-is="field ${key}">`;
    if (kind === "checkbox")
      return `<div>${labels === "for" ? `${input()}<label for="${tie}">${label}</label>` : labels === "beside" ? `${input()}<span>${label}</span>` : `<label>${input()} ${label}</label>`}</div>`;
    const ways = {
      for: () => `<label for="${tie}">${label}</label> ${input()}`,
      around: () => `<label>${label} * ${input()}</label>`,
      aria: () => input(`aria-label="${label}" placeholder="${label}"`),
      placeholder: () => input(`placeholder="${label}"`),
      beside: () => `<div>${label}:</div>${input()}`,
      cell: () => `<table><tr><td>${label}</td><td>${input()}</td></tr></table>`,
    };
    return this.wrap(`<div>${ways[labels]()}</div>`);
  }

  /** @param {{id: string, label: string}} button @param {string} role What `data-is` says. */
  button({ id, label }, role, longName = "") {
    const rest = `${this.markup(id, "btn")} ${longName && `aria-label="${longName}"`} data-is="${role}"`;
    return {
      button: `<button ${rest}>${label}</button>`,
      link: `<a href="#" ${rest}>${label}</a>`,
      input: `<input type="button" value="${label}" ${rest}>`,
      role: `<span role="button" tabindex="0" ${rest}>${label}</span>`,
      icon: `<button title="${label}" ${rest}><svg width="14" height="14"><rect width="14" height="14"/></svg></button>`,
    }[this.design.buttons];
  }

  /** @param {any} form */
  form({ wordings, groups, buttons, reply, details }) {
    const { design } = this;
    const titled = (texts, html) => {
      if (!texts) return html;
      const title = design.word(texts);
      return design.groups === "fieldset"
        ? `<fieldset><legend>${title}</legend>${html}</fieldset>`
        : `<section><h2>${title}</h2>${html}</section>`;
    };
    const extra = design.adds && !wordings ? [{ key: "comments", wordings: ["Comments"] }] : [];
    const fields = design.order(groups).map((group) =>
      titled(
        group.wordings,
        this.prepare([...group.fields, ...extra.splice(0)], "field")
          .map((field) => this.field(field))
          .join(""),
      ),
    );
    const pressed = this.prepare(buttons, "button").map((button) => this.button(button, `deed ${button.key}`));
    const answer = details
      ? `<template data-is="details">${this.details(details)}</template>`
      : `<template data-is="reply">${design.word(reply)}</template>`;
    return `<form data-is="form">${titled(wordings, `${fields.join("")}<div>${pressed.join(" ")}</div>`)}${answer}</form>`;
  }

  /** @param {any[]} details */
  details(details) {
    const { design } = this;
    const pairs = design
      .order(details)
      .map(({ key, wordings, text }) => [
        design.word(wordings),
        design.ids === "kept" ? `id="shown_${key}"` : "",
        text,
      ]);
    const each = (line) => pairs.map(([label, id, text]) => line(label, id, text)).join("");
    return {
      terms: `<dl>${each((label, id, text) => `<dt>${label}</dt><dd ${id}>${text}</dd>`)}</dl>`,
      table: `<table>${each((label, id, text) => `<tr><th>${label}</th><td ${id}>${text}</td></tr>`)}</table>`,
      pairs: each((label, id, text) => `<div><div>${label}</div><div ${id}>${text}</div></div>`),
      inline: each((label, id, text) => `<p><b>${label}:</b> <span ${id}>${text}</span></p>`),
    }[design.details];
  }

  /** @param {any} list */
  list({ columns, rows, actions }) {
    const { design } = this;
    const isTarget = (row) => row.name === this.given.name;
    const damaged = (row) =>
      design.damage.how === "doubled"
        ? [
            { ...row, twin: 1 },
            { ...row, twin: 2 },
          ]
        : [];
    const shown = design.order(
      rows.flatMap((row) => (design.damage?.key === "row" && isTarget(row) ? damaged(row) : [row])),
    );
    const headed = design.order(columns).map((column) => ({ key: column.key, header: design.word(column.wordings) }));
    const [title, ...others] = headed.toSorted((a, b) => Number(b.key === "name") - Number(a.key === "name"));
    const buttons = this.prepare(actions, "button");
    const items = shown.map((row, at) => {
      const pressed = buttons.map(({ key, id, label, asks }) => {
        const role = `${asks && !key.startsWith("twin") ? "ask" : "deed"} ${key} ${encodeURIComponent(row.name + (row.twin ?? ""))}`;
        return this.button({ id: id && `${id}_${at}`, label }, role, design.namesRows ? `${label} ${row.name}` : "");
      });
      const cells = (tag, more = "") =>
        [...headed.map(({ key }) => row[key]), pressed.join(" ")]
          .map((text) => `<${tag} ${more}>${text}</${tag}>`)
          .join("");
      const facts = (tag) => others.map(({ key, header }) => `<${tag}>${header}: ${row[key]}</${tag}>`).join(" ");
      return {
        table: `<tr data-is="row">${cells("td")}</tr>`,
        grid: `<div role="row" style="display:flex" data-is="row">${cells("div", 'role="cell" style="width:220px"')}</div>`,
        cards: `<div class="tile" data-is="row"><h3>${row[title.key]}</h3>${facts("p")}${pressed.join(" ")}</div>`,
        list: `<li data-is="row"><div><strong>${row[title.key]}</strong></div>${facts("div")}${pressed.join(" ")}</li>`,
        line: `<li data-is="row">${row[title.key]} · ${others.map(({ key, header }) => `${header}: ${row[key]}`).join(" · ")} ${pressed.join(" ")}</li>`,
      }[design.rows];
    });
    const headers = (tag, more = "") =>
      [...headed.map(({ header }) => header), "Actions"].map((text) => `<${tag} ${more}>${text}</${tag}>`).join("");
    const body = items.join("");
    const listed = {
      table: `<table><thead><tr>${headers("th")}</tr></thead><tbody>${body}</tbody></table>`,
      grid: `<div role="table"><div role="row" style="display:flex">${headers("div", 'role="columnheader" style="width:220px"')}</div>${body}</div>`,
      cards: `<div>${body}</div>`,
    }[design.rows];
    return (
      (listed ?? `<ul>${body}</ul>`) +
      actions
        .filter((action) => action.asks)
        .map((action) => this.question(action))
        .join("")
    );
  }

  /** @param {any} action */
  question({ asks, confirm }) {
    const answers = this.prepare([confirm, { key: "close", wordings: ["Cancel", "No", "Keep"] }], "button");
    const buttons = answers.map((answer) => this.button(answer, answer.key));
    return `<template data-is="question"><div class="veil" data-is="overlay"><div role="dialog" aria-modal="true"><p>${this.design.word(asks)}</p>${buttons.join(" ")}</div></div></template>`;
  }
}
