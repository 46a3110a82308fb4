//! A loop that opens each record of a list, learned from its first turns.

use super::branches::Portal;
use super::*;

const CLAIMS: [(&str, &str, &str); 10] = [
    ("Open", "$120.00", "Harbor Mutual"),
    ("Closed", "$75.50", "Vesper Health"),
    ("Open", "$980.00", "Northwind Care"),
    ("Denied", "$15.00", "Harbor Mutual"),
    ("Closed", "$310.00", "Alder Group"),
    ("Open", "$44.10", "Vesper Health"),
    ("Open", "$44.10", "Vesper Health"),
    ("Closed", "$8.00", "Northwind Care"),
    ("Appealed", "$61.00", "Alder Group"),
    ("Open", "$7.25", "Alder Group"),
];

/// Four claims to a page. A claim's own link leads back to the first.
fn claims(request: &Received, has_view_links: bool) -> Option<String> {
    if let Some(id) = request.path.strip_prefix("/claims/") {
        let (status, amount, payer) = CLAIMS[id.parse::<usize>().ok()?];
        let facts = format!("<dt>Status<dd>{status}<dt>Amount<dd id=amount>{amount}<dt>Payer<dd id=payer>{payer}");
        return Some(format!("<h1>Claim C-10{id}</h1><dl>{facts}</dl><a id=list href=/>All claims</a>"));
    }
    let page: usize = request.field("page").parse().unwrap_or(0);
    let row = |(id, (status, ..)): (usize, &(&str, &str, &str))| match has_view_links {
        true => format!("<tr><td>C-10{id}<td>{status}<td><a id=row{id} href=/claims/{id}>View</a>"),
        false => format!("<tr><td><a id=row{id} href=/claims/{id}>C-10{id}</a><td>{status}<td>2031-03-1{id}"),
    };
    let rows: String = CLAIMS.iter().enumerate().skip(page * 4).take(4).map(row).collect();
    let next = if page < 2 { format!("<a id=next href=/?page={}>Next</a>", page + 1) } else { String::new() };
    Some(format!("<h1>Claims</h1><table><tr><th>Claim<th>Status<th>More{rows}</table><nav>{next}</nav>"))
}

fn visit(row: usize, way_back: &Value) -> [Value; 4] {
    let open = action("click", &format!("#row{row}"), "");
    [open, action("extract", "#amount", "amount"), action("extract", "#payer", "payer"), way_back.clone()]
}

async fn check(portal: &Portal, actions: &[Value]) {
    let workflow = portal.learn(&[("Get the amount and payer of every Open claim", json!(actions))]).await;
    for status in ["Open", "Closed", "Appealed", "Paid"] {
        let (run, _) = portal.replay(&workflow, &[status]).await;
        let claims = CLAIMS.iter().filter(|claim| claim.0 == status);
        let records: Value = claims.map(|(_, amount, payer)| json!({"amount": amount, "payer": payer})).collect();
        let context = format!("{status}: {}\n{}", run["error"], workflow["actions"]);
        assert_eq!(json!([run["status"], run["output"]]), json!(["succeeded", {"records": records}]), "{context}");
    }
    let stored = workflow["actions"].to_string();
    assert!(!["C-10", "Harbor", "120.00", "Northwind"].iter().any(|data| stored.contains(data)), "{stored}");
}

#[tokio::test]
async fn the_first_two_records_teach_a_loop_across_pages() {
    let portal = Portal::of(|request| claims(request, false)).await;
    let back = action("back", "", "");
    check(&portal, &[&visit(0, &back)[..], &visit(2, &back)[..3]].concat()).await;
}

#[tokio::test]
async fn all_records_teach_it_too_where_the_way_back_leads_to_the_first_page() {
    let portal = Portal::of(|request| claims(request, true)).await;
    let (back, next) = (action("click", "#list", ""), [action("click", "#next", "")]);
    let visits = [&visit(0, &back)[..], &visit(2, &back), &next, &visit(5, &back), &next, &visit(6, &back)];
    check(&portal, &[&visits.concat()[..], &next, &next, &visit(9, &back)].concat()).await;
}

#[tokio::test]
async fn rows_that_the_task_does_not_pick_teach_no_loop() {
    let portal = Portal::of(|request| claims(request, false)).await;
    let back = action("back", "", "");
    for (task, second) in [("Get the payer of every Open claim", 3), ("Get the payer of every claim over $50", 1)] {
        let workflow = portal.learn(&[(task, json!([visit(0, &back), visit(second, &back)].concat()))]).await;
        assert!(!workflow["actions"].to_string().contains("every_row"), "{workflow}");
    }
}
