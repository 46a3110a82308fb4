//! The mutation gate. Each task is recorded twice; one run teaches it, and the other is played back, as it was and with
//! one thing wrong at a time. The original must succeed, and no mutant may succeed wrongly.

mod mutants;
mod tape;

use legwork::browser::{BrowserSettings, Pool};
use legwork::workflow::ActionType::{self, Click, Dialog, Extract, Type};
use poem::IntoResponse;
use poem::web::Redirect;

use self::mutants::Rule;
use self::tape::Tape;
use crate::support::*;

/// In a task, a target or a value, `$0` and `$1` stand for the run's values.
struct Task {
    words: &'static str,
    page: &'static str,
    script: &'static [(ActionType, &'static str, &'static str)],
    writes: bool,
}

const ORDERING: &[(ActionType, &str, &str)] = &[(Type, "#who", "$0"), (Type, "#sum", "$1"), (Click, "#go", "")];
const ORDER: &str = "Place an order for \"$0\" over $1";
const FIELDS: &str = "<label>Name <input id=who name=who></label><label>Amount <input id=sum name=sum></label>";

const TASKS: [Task; 8] = [
    Task {
        words: ORDER,
        page: "<form method=post action=/orders>FIELDS<button id=go name=do value=place>Place order</button></form>",
        script: ORDERING,
        writes: true,
    },
    Task {
        words: ORDER,
        page: "<form method=post action=/checkout>FIELDS<button id=go name=do value=place>Place order</button></form>",
        script: ORDERING,
        writes: true,
    },
    Task {
        words: ORDER,
        page: r#"FIELDS<button id=go onclick="post('/api', {do: 'place', who: who.value, sum: sum.value}).then(() => note.textContent = 'Order placed')">Place order</button>"#,
        script: ORDERING,
        writes: true,
    },
    Task {
        words: ORDER,
        page: r#"FIELDS<button id=go onclick="post('/graphql', {query: 'mutation { placeOrder(who: $who) { id } }', variables: {who: who.value, sum: sum.value}}).then(() => note.textContent = 'Order placed')">Place order</button>"#,
        script: ORDERING,
        writes: true,
    },
    Task {
        words: "Remove \"$0\"",
        page: r#"<table><tr><th>Name<th>Plan<th><tbody id=rows></table><script>rows.innerHTML = ["Omar Haddad", "Ann Lee", "Wen Zhao"].map((name) =>
            `<tr title="${name}"><td>${name}<td>Gold<td><button onclick="post('/api', {member: '${name}'}).then(() => this.closest('tr').remove())">Remove</button>`).join("")</script>"#,
        script: &[(Click, "[title='$0'] button", "")],
        writes: true,
    },
    Task {
        words: ORDER,
        page: r#"FIELDS<button id=go onclick="confirm('Order for ' + who.value + '?') && post('/api', {who: who.value, sum: sum.value}).then(() => note.textContent = 'Order placed')">Place order</button>"#,
        script: &[(Type, "#who", "$0"), (Type, "#sum", "$1"), (Click, "#go", ""), (Dialog, "", "accept")],
        writes: true,
    },
    Task {
        words: "Get the balance of \"$0\"",
        page: r#"FIELDS<button id=go onclick="fetch('/lookup?who=' + who.value).then((it) => it.json()).then((it) => { member.textContent = who.value; due.textContent = it.due })">Search</button>
            <dl><dt>Member<dd id=member>Omar Haddad<dt>Balance<dd id=due>$3.00</dl>"#,
        script: &[(Type, "#who", "$0"), (Click, "#go", ""), (Extract, "#due", "balance")],
        writes: false,
    },
    Task {
        words: "List the invoices of \"$0\"",
        page: r#"FIELDS<button id=go onclick="fetch('/lookup?who=' + who.value).then((it) => it.json()).then((it) => { title.textContent = 'Invoices of ' + who.value; list(it.due) })">Search</button>
            <h2 id=title>Invoices</h2><table id=found><thead><tr><th>Invoice<th>Total<tbody id=rows></table>
            <script>const list = (due) => rows.innerHTML = [1, 2, 3].map((n) => `<tr><td>A-${n}<td>${due}`).join(""); list("$3.00")</script>"#,
        script: &[(Type, "#who", "$0"), (Click, "#go", ""), (Extract, "#found", "invoices")],
        writes: false,
    },
];

async fn portal() -> Site {
    Site::with(async |request| {
        let (who, id) = (request.field("who"), 1000 + request.body.len());
        let reply = |json: Value| poem::web::Json(json).into_response();
        match request.path.as_str() {
            "/orders" => html(format!("<h1>Orders</h1><p>Order {id} placed for {who}</p>")),
            "/checkout" => Redirect::see_other(format!("/orders/{id}")).into_response(),
            "/api" => reply(json!({"ok": true, "id": id, "state": "done", "problems": []})),
            "/graphql" => reply(json!({"data": {"placeOrder": {"id": id, "userErrors": []}}})),
            "/lookup" => reply(json!({"due": format!("${}1.50", who.len())})),
            _ => html("<h1>Order</h1><p role=status>Thank you for your order</p>"),
        }
    })
    .await
}

async fn record(pool: &Pool, site: &Site, task: &Task, values: [&str; 2]) -> Tape {
    let fill = |text: &str| text.replace("$0", values[0]).replace("$1", values[1]);
    let filled: Vec<_> = task.script.iter().map(|(kind, target, value)| (*kind, fill(target), fill(value))).collect();
    let script: Vec<_> = filled.iter().map(|(kind, target, value)| (*kind, target.as_str(), value.as_str())).collect();
    let post = "<script>const post = (url, body) => fetch(url, {method: 'POST', body: JSON.stringify(body)})</script>";
    site.set("/", &format!("<!doctype html>{post}<p id=note role=status></p>{}", task.page.replace("FIELDS", FIELDS)));
    Tape::record(pool, &fill(task.words), &site.url("/"), &script).await
}

#[tokio::test]
async fn every_original_succeeds_and_no_mutant_succeeds_wrongly() {
    let chromium = std::env::var_os("LEGWORK_CHROMIUM").map(Into::into);
    let settings = BrowserSettings {
        user_agent: None,
        chromium,
        allow_hosts: vec!["127.0.0.1".into()],
        step_timeout: PATIENCE,
        load_timeout: PATIENCE,
        page_memory: 1024,
    };
    let (pool, site) = (Pool::new(&settings).unwrap(), portal().await);
    let (mut faults, mut count) = (Vec::new(), 0);
    for (number, task) in TASKS.iter().enumerate() {
        let values = ["Wen Zhao", "12.75"];
        let workflow = record(&pool, &site, task, ["Ann Lee", "40.25"]).await.learn();
        let tape = record(&pool, &site, task, values).await;
        let original = tape.play(&workflow);
        if !original.succeeded || original.sent.len() != usize::from(task.writes) {
            faults.push(format!("task {number}, unchanged: {original:?}"));
        }
        for mutant in mutants::of(&tape, &values, task.writes) {
            let played = mutant.tape.play(&workflow);
            let is_wrong = match mutant.rule {
                Rule::Stops => played.succeeded || played.outcome.is_some(),
                Rule::SendsNothing => played.succeeded || !played.sent.is_empty(),
                Rule::KeepsToTheTape => false,
            };
            if is_wrong || played.strayed {
                faults.push(format!(
                    "task {number}, {}: {:?} {:?}",
                    mutant.name,
                    mutant.rule,
                    (played.succeeded, played.strayed, played.outcome, played.refusal)
                ));
            }
            count += 1;
        }
    }
    pool.shutdown().await;
    println!("{count} mutants");
    assert!(faults.is_empty() && count > 200, "of {count} mutants: {faults:#?}");
}
