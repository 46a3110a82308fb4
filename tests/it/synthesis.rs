//! One demonstration, then the same task in other values with no model, judged by what the site received.

use crate::support::*;

const PAGE: &str = "/claims.html";

fn fields(site: &Site, path: &str, name: &str) -> Vec<String> {
    site.received(path).iter().map(|request| request.field(name)).collect()
}

async fn replay(client: &Client, task: &str, url: &str) {
    let run = client.submit(json!({"task": task, "url": url})).await;
    assert_eq!(
        [&run["status"], &run["driver"], &run["model_calls"]],
        [&json!("succeeded"), &json!("workflow"), &json!(0)],
        "{run:#}"
    );
}

#[track_caller]
fn assert_holds_none(workflow: &Value, values: &[&str]) {
    let fields =
        ["name", "description", "skill_prompt", "instruction", "parameters", "tags"].map(|field| &workflow[field]);
    // The first action holds the site's port, which may be any number.
    let content = json!([fields, &workflow["actions"].as_array().unwrap()[1..]]).to_string().to_lowercase();
    for value in values {
        assert!(!content.contains(&value.to_lowercase()), "{value} is in {workflow:#}");
    }
}

#[tokio::test]
async fn a_lookup_replays_for_another_member_and_keeps_nothing_of_the_first() {
    let (client, site) = (shared().admin(), Site::start().await);
    let actions = json!([
        action("click", "#banner button", ""),
        action("type", "#zip", "90210"),
        action("type", "#month", "11"),
        action("type", "#day", "09"),
        action("type", "#year", "1962"),
        action("click", "aria/Search", ""),
        action("click", "#claim-C-77310 button", ""),
    ]);
    let task = "Approve the claim of Ottoline Varga, ZIP: 90210 DOB: 11091962";
    let workflow = client.learn(&client.demonstrate(task, &site.url(PAGE), actions).await).await;
    assert_eq!(workflow["instruction"], "Approve the claim of {{member}}, ZIP: {{zip}} DOB: {{dob}}");
    assert_holds_none(&workflow, &["Ottoline", "Varga", "Ansel", "Quist", "90210", "1962", "77310", "20981", "412"]);

    let returning = site.url(&format!("{PAGE}?returning"));
    replay(&client, "approve the claim of Ansel Brandt, ZIP: 10001 DOB: 1975-03-28.", &returning).await;
    let approval = &site.received("/approve")[1];
    assert_eq!(["claim", "zip", "born"].map(|name| approval.field(name)), ["C-20981", "10001", "1975-03-28"]);

    let longer = "Approve the claim of Ansel Brandt and delete his account, ZIP: 10001 DOB: 03281975";
    let run = client.submit(json!({"task": longer, "url": returning})).await;
    assert_eq!((&run["status"], &run["workflow_id"]), (&json!("failed"), &Value::Null), "{run:#}");
    assert_eq!(site.received("/approve").len(), 2);
}

#[tokio::test]
async fn a_list_replays_at_another_length_and_its_items_stay_text() {
    let (client, site) = (shared().admin(), Site::start().await);
    let add = |note| [action("type", "#note", note), action("click", "aria/Add note", "")];
    let (task, url) = ("Add two notes: 'Phoned twice' and 'Awaiting fax'", site.url(PAGE));
    let run = client.demonstrate(task, &url, json!([add("Phoned twice"), add("Awaiting fax")].concat())).await;
    assert_holds_none(&client.learn(&run).await, &["Phoned", "Awaiting"]);

    replay(&client, r#"Add three notes: "{{notes}}", "O'Neil & <b>" and "Stop, then go""#, &url).await;
    assert_eq!(fields(&site, "/note", "note")[2..], ["{{notes}}", "O'Neil & <b>", "Stop, then go"]);
}

#[tokio::test]
async fn all_rows_of_one_member_teach_all_rows_of_another() {
    let (client, site) = (shared().admin(), Site::start().await);
    let clicks =
        ["aria/Search", "#claim-C-55102 button", "#claim-C-55107 button"].map(|target| action("click", target, ""));
    client.learn(&client.demonstrate("Approve all claims by Ines Okafor", &site.url(PAGE), json!(clicks)).await).await;

    replay(&client, "Approve all claims by Tobiah Quist", &site.url(PAGE)).await;
    assert_eq!(fields(&site, "/approve", "claim")[2..], ["C-61440", "C-61441", "C-61447"]);
}

#[tokio::test]
async fn a_task_that_only_signs_in_uses_the_credentials_it_is_given() {
    let form = "<form method=post action=/session><label>Username <input name=user></label>
        <label>Password <input name=pass type=password></label><button>Sign in</button></form>";
    let (client, site) = (shared().admin(), Site::showing(form).await);
    let actions = json!([
        action("type", "[name=user]", "averill"),
        action("type", "[name=pass]", "tQ7-plum"),
        action("click", "button", "")
    ]);
    let run = client.demonstrate(r#"Sign in as "averill" with "tQ7-plum""#, &site.url("/"), actions).await;
    assert_holds_none(&client.learn(&run).await, &["averill", "plum"]);

    replay(&client, r#"Sign in as "bo" with "x9 fig""#, &site.url("/")).await;
    assert_eq!(fields(&site, "/session", "user"), ["averill", "bo"]);
    assert_eq!(fields(&site, "/session", "pass"), ["tQ7-plum", "x9 fig"]);
}
