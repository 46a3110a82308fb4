//! Branches that are learned from further demonstrations.

use super::*;

/// A portal of pages that the server draws.
pub struct Portal {
    pub client: Client,
    pub site: Site,
}

impl Portal {
    pub async fn of(page: impl Fn(&Received) -> Option<String> + Send + Sync + 'static) -> Self {
        let site = Site::with(move |request| {
            let answer = match page(&request) {
                Some(body) => html(format!("<!doctype html><meta charset=utf-8>{body}")),
                None => StatusCode::NOT_IMPLEMENTED.into_response(),
            };
            std::future::ready(if request.path == "/favicon.ico" { html("") } else { answer })
        });
        Self { client: shared().admin(), site: site.await }
    }

    async fn synthesize(&self, cases: &[(&str, Value)]) -> Value {
        let mut ids = Vec::new();
        for (task, actions) in cases {
            ids.push(self.client.demonstrate(task, &self.site.url("/"), actions.clone()).await["id"].clone());
        }
        let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&ids[0]));
        self.client.post(&path, json!({"save": true, "other_run_ids": ids[1..]}), 202).await
    }

    pub async fn learn(&self, cases: &[(&str, Value)]) -> Value {
        let job = self.synthesize(cases).await;
        assert_eq!(job["status"], "succeeded", "{job:#}");
        self.client.get(&format!("{WORKFLOWS}/{}", text(&job["result"]["workflow_id"])), 200).await
    }

    /// Gives the run, and the writes that the server received during it.
    pub async fn replay(&self, workflow: &Value, values: &[&str]) -> (Value, Vec<String>) {
        let before = self.site.received("/save").len();
        let names = workflow["parameters"].as_array().unwrap().iter().map(|it| text(&it["name"]));
        assert_eq!(names.len(), values.len(), "{workflow}");
        let params: Value = names.zip(values.iter().copied()).collect();
        let run = self.client.invoke(workflow, json!({"params": params})).await;
        (run, self.site.received("/save").into_iter().skip(before).map(|write| write.body).collect())
    }

    pub async fn expect(&self, workflow: &Value, values: &[&str], writes: &[&str], code: Option<&str>) {
        let (run, received) = self.replay(workflow, values).await;
        let context = format!("{values:?}: {}\n{}", run["error"], workflow["actions"]);
        assert_eq!(json!([received, run["error"]["code"], run["outcome"]]), json!([writes, code, null]), "{context}");
    }
}

const SEARCH: &str =
    "<form action=/find><label>Name <input name=q id=q></label> <button id=find>Search</button></form>";

pub fn contacts(request: &Received) -> Option<String> {
    let known = ["Ann Lee", "Omar Haddad", "Priya Nair", "Wen Zhao Junior"];
    let phone = "<label>Phone <input name=phone id=phone></label>";
    Some(match request.path.as_str() {
        "/find" if request.field("q") == "Ida Broken" => return None,
        "/find" => {
            let found = known.iter().enumerate().filter(|(_, name)| name.contains(&request.field("q")));
            let rows: String = found
                .map(|(id, name)| format!("<tr><td>{name}<td>Leeds<td><a id=edit href=/edit?id={id}>Edit</a>"))
                .collect();
            let list = match rows.is_empty() {
                true => "<p>No contacts found.</p>".to_owned(),
                false => format!("<table><tr><th>Name<th>City<th>Action{rows}</table>"),
            };
            format!("<h1>Contacts</h1>{SEARCH}{list}<a id=new href=/new>New contact</a>")
        }
        "/edit" => {
            let id = request.field("id");
            format!(
                "<h1>Edit contact</h1><form method=post action=/save><input type=hidden name=id value={id}>{phone}<button id=save>Save</button></form>"
            )
        }
        "/new" => format!(
            "<h1>New contact</h1><form method=post action=/save><label>Name <input name=name id=who></label>{phone}<button id=save>Create</button></form>"
        ),
        "/save" => "<p role=status>Contact saved</p>".to_owned(),
        _ => format!("<h1>Contacts</h1>{SEARCH}"),
    })
}

async fn update_or_create(portal: &Portal, is_creation_first: bool) -> Value {
    let search = |name| [action("type", "#q", name), action("click", "#find", "")];
    let save = |phone| [action("type", "#phone", phone), action("click", "#save", "")];
    let update = [&search("Ann Lee")[..], &[action("click", "#edit", "")], &save("555-0101")].concat();
    let new = [action("click", "#new", ""), action("type", "#who", "Bo Chen")];
    let create = [&search("Bo Chen")[..], &new, &save("555-0102")].concat();
    let mut cases = [
        ("Set the phone of Ann Lee to 555-0101", json!(update)),
        ("Set the phone of Bo Chen to 555-0102", json!(create)),
    ];
    cases.rotate_left(usize::from(is_creation_first));
    portal.learn(&cases).await
}

#[tokio::test]
async fn a_record_is_updated_or_else_created() {
    for is_creation_first in [false, true] {
        let portal = Portal::of(contacts).await;
        let workflow = update_or_create(&portal, is_creation_first).await;
        portal.expect(&workflow, &["Priya Nair", "555-0111"], &["id=2&phone=555-0111"], None).await;
        portal.expect(&workflow, &["Uma Rao", "555-0112"], &["name=Uma+Rao&phone=555-0112"], None).await;
        portal.expect(&workflow, &["Omar Haddad", "555-0113"], &["id=1&phone=555-0113"], None).await;
        assert!(
            !["Ann", "Chen", "555"].iter().any(|data| workflow["actions"].to_string().contains(data)),
            "{workflow}"
        );
    }
}

#[tokio::test]
async fn a_lookup_that_broke_takes_neither_branch() {
    let portal = Portal::of(contacts).await;
    let workflow = update_or_create(&portal, false).await;
    portal.expect(&workflow, &["Ida Broken", "555-0114"], &[], Some("request_failed")).await;
    portal.expect(&workflow, &["Wen Zhao", "555-0115"], &[], Some("undecided")).await;
}

pub fn invoices(request: &Received) -> Option<String> {
    let number = request.field("q");
    let (vendor, status) = match number.chars().last() {
        Some('1' | '3') => ("Harbor Supply", "Matched"),
        Some('2' | '4') => ("Vesper Tools", "Disputed"),
        Some('5') => ("Harbor Supply", "Unmatched"),
        _ => ("Harbor Supply", "Matched"),
    };
    let form = |number: &str, buttons: &str| {
        format!("<form method=post action=/save><input type=hidden name=invoice value={number}>{buttons}</form>")
    };
    Some(match request.path.as_str() {
        "/find" if number.ends_with('9') && request.field("seen").is_empty() => format!(
            "<h1>Notice</h1><p>This vendor has new terms.</p><a id=agree href='/find?q={number}&seen=yes'>Acknowledge</a>"
        ),
        "/find" => format!(
            "<h1>Invoice {number}</h1><dl><dt>Vendor<dd>{vendor}<dt>Amount<dd>${}.00<dt>Status<dd>{status}</dl>{}",
            &number[4..],
            form(
                &number,
                "<button id=pay name=do value=pay>Pay</button> <button id=hold name=do value=hold>Hold</button>"
            ),
        ),
        "/save" => {
            format!("<p role=status>Invoice {}</p>", if request.field("do") == "pay" { "paid" } else { "put on hold" })
        }
        _ => SEARCH.replace("Name", "Invoice"),
    })
}

pub fn settle(number: &str, clicks: &[&str]) -> Value {
    let clicks = ["#find"].iter().chain(clicks).map(|target| action("click", target, ""));
    [action("type", "#q", number)].into_iter().chain(clicks).collect()
}

#[tokio::test]
async fn a_labelled_value_picks_the_branch_and_an_unknown_one_stops_the_run() {
    let portal = Portal::of(invoices).await;
    let cases = [
        ("Settle invoice INV-7001", settle("INV-7001", &["#pay"])),
        ("Settle invoice INV-7002", settle("INV-7002", &["#hold"])),
    ];
    let workflow = portal.learn(&cases).await;
    portal.expect(&workflow, &["INV-8014"], &["invoice=INV-8014&do=hold"], None).await;
    portal.expect(&workflow, &["INV-8023"], &["invoice=INV-8023&do=pay"], None).await;
    portal.expect(&workflow, &["INV-8035"], &[], Some("stopped")).await;
}

#[tokio::test]
async fn a_page_that_only_some_records_get_is_a_branch() {
    let portal = Portal::of(invoices).await;
    let cases = [
        ("Settle invoice INV-7001", settle("INV-7001", &["#pay"])),
        ("Settle invoice INV-7009", settle("INV-7009", &["#agree", "#pay"])),
        ("Settle invoice INV-7002", settle("INV-7002", &["#hold"])),
    ];
    let workflow = portal.learn(&cases).await;
    portal.expect(&workflow, &["INV-8019"], &["invoice=INV-8019&do=pay"], None).await;
    portal.expect(&workflow, &["INV-8023"], &["invoice=INV-8023&do=pay"], None).await;
    portal.expect(&workflow, &["INV-8034"], &["invoice=INV-8034&do=hold"], None).await;
}

#[tokio::test]
async fn runs_that_part_for_no_visible_reason_teach_nothing() {
    let portal = Portal::of(invoices).await;
    let cases = [
        ("Settle invoice INV-7001", settle("INV-7001", &["#pay"])),
        ("Settle invoice INV-7003", settle("INV-7003", &["#hold"])),
    ];
    let job = portal.synthesize(&cases).await;
    assert!(job["status"] == "failed" && job["errors"].to_string().contains("nothing on the page"), "{job}");
}
