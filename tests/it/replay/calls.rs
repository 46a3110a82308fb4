//! A workflow that calls another.

use super::branches::Portal;
use super::*;

const LOGIN: &str = "<form method=post action=/in><label>User <input id=user name=user></label>
    <label>Password <input id=pass name=pass type=password></label><button id=in>Sign in</button></form>";

/// Balances behind a login, and a form for reminders.
async fn bank() -> Portal {
    let site = Site::with(|request| {
        let page = |body: &str| html(format!("<!doctype html><a href=/out>Sign out</a>{body}"));
        let is_in = request.header("cookie").contains("in=1");
        std::future::ready(match request.path.as_str() {
            "/in" => Redirect::see_other("/").with_header("set-cookie", "in=1").into_response(),
            _ if !is_in => html(LOGIN),
            "/find" => page(&format!(
                "<dl><dt>Account<dd>{}<dt>Balance<dd id=due>${}.00</dl>",
                request.field("q"),
                &request.field("q")[3..]
            )),
            "/remind" => page(
                "<form method=post action=/save><label>Note <input id=note name=note></label><button id=go>Send</button></form>",
            ),
            "/save" => page("<p role=status>Reminder sent</p>"),
            _ => page(
                "<form action=/find><label>Account <input id=q name=q></label><button id=find>Search</button></form>",
            ),
        })
    });
    Portal { client: shared().admin(), site: site.await }
}

async fn lookup(portal: &Portal) -> Value {
    let actions = json!([
        action("type", "#user", "clerk7"),
        action("type", "#pass", "correct horse"),
        action("click", "#in", ""),
        action("type", "#q", "AC-7001"),
        action("click", "#find", ""),
        action("extract", "#due", "balance"),
    ]);
    portal.learn(&[("Look up account AC-7001", actions)]).await
}

fn call(workflow: &Value, params: Value) -> Value {
    json!({"action_type": "call", "value": workflow["name"], "params": params})
}

fn path(workflow: &Value, rest: &str) -> String {
    format!("{WORKFLOWS}/{}{rest}", text(&workflow["id"]))
}

async fn reminders(portal: &Portal, lookup: &Value) -> Value {
    let owes = json!({"left": "{{balance}}", "operator": "greater_than", "right": "8000", "compare_as": "number"});
    let definition = json!({
        "name": "remind",
        "parameters": [{"name": "accounts", "type": "list"}],
        "actions": [
            {"action_type": "for_each", "value": "{{accounts}}", "item": "number"},
            call(lookup, json!({"account": "AC-{{number}}"})),
            {"action_type": "if", "condition": owes},
            action("navigate", "", &portal.site.url("/remind")),
            action("type", "#note", "{{number}} owes {{balance}}"),
            action("click", "#go", ""),
            {"action_type": "end"},
            {"action_type": "end"},
        ],
    });
    portal.client.post(WORKFLOWS, definition, 201).await
}

async fn remind(portal: &Portal, client: &Client, workflow: &Value) {
    let before = portal.site.received("/save").len();
    let params = json!({"accounts": ["8100", "7900", "9000"], "user": "clerk7", "password": "correct horse"});
    let run = client.invoke(workflow, json!({"params": params})).await;
    let balances = json!([{"balance": "$8100.00"}, {"balance": "$7900.00"}, {"balance": "$9000.00"}]);
    assert_eq!(run["output"]["records"], balances, "{run}\n{workflow}");
    let notes: Vec<_> = portal.site.received("/save").iter().skip(before).map(|write| write.field("note")).collect();
    assert_eq!(notes, ["8100 owes $8100.00", "9000 owes $9000.00"]);
}

#[tokio::test]
async fn a_called_workflow_signs_in_once_and_its_outputs_are_used() {
    let portal = bank().await;
    let workflow = reminders(&portal, &lookup(&portal).await).await;
    remind(&portal, &portal.client, &workflow).await;
    remind(&portal, &portal.client, &workflow).await;
    assert_eq!(portal.site.received("/in").len(), 2, "the teacher's and the first run's");

    let params = json!({"accounts": ["8100"], "user": "clerk7", "password": "x"});
    let prepared =
        portal.client.post(&path(&workflow, "/invoke"), json!({"params": params, "execute": false}), 200).await;
    assert_eq!(prepared["actions"][4]["value"], "AC-8100");
}

#[tokio::test]
async fn a_call_stays_at_its_version_and_travels_with_a_listing() {
    let portal = bank().await;
    let (client, lookup) = (&portal.client, lookup(&portal).await);
    let workflow = reminders(&portal, &lookup).await;
    let mut actions = lookup["actions"].clone();
    actions.as_array_mut().unwrap().insert(1, action("fail", "", "out of order"));
    client.patch(&path(&lookup, ""), json!({"actions": actions}), 200).await;
    let saved_again = client.patch(&path(&workflow, ""), json!({"actions": workflow["actions"]}), 200).await;
    assert_eq!(saved_again["current_version"], 1);

    client.post(&path(&workflow, "/marketplace/publish"), json!({}), 200).await;
    let stranger = shared().admin();
    let fork =
        stranger.post(&format!("{WORKFLOWS}/marketplace/install/{}", text(&workflow["id"])), json!({}), 201).await;
    remind(&portal, &stranger, &fork).await;

    let mut actions = workflow["actions"].clone();
    actions[1]["version"] = json!(2);
    let problem = stranger.patch(&path(&fork, ""), json!({"actions": actions}), 422).await;
    assert_eq!(problem["code"], "invalid_call");
    let updated = client.patch(&path(&workflow, ""), json!({"actions": actions}), 200).await;
    assert_eq!(updated["steps"].as_array().unwrap().len(), workflow["steps"].as_array().unwrap().len() + 1);
    assert!(text(&updated["steps"][1]).starts_with("Do version 2 of"), "{updated}");
}

#[tokio::test]
async fn a_finish_ends_only_the_call_and_gives_its_answer() {
    let mut lesson = Lesson::written(
        "",
        json!({
            "parameters": [{"name": "day", "type": "date", "format": "day_first|%d/%m/%Y"}],
            "actions": [
                action("type", "#day", "{{day}}"),
                {"action_type": "if", "target": "#day", "condition": {"operator": "shown"}},
                action("finish", "", "on {{day}}"),
                {"action_type": "end"},
                action("click", "#never", ""),
            ],
        }),
    )
    .await;
    let first = json!({"action_type": "call", "value": "written", "output": "first"});
    let definition = json!({
        "name": "caller",
        "parameters": [{"name": "day", "type": "date", "format": "%m/%d/%Y"}],
        "actions": [first, action("type", "#note", "{{first_answer}}"), action("click", "#go", "")],
    });
    lesson.workflow = lesson.client.post(WORKFLOWS, definition, 201).await;
    let page = [field("day", "Day", "day"), field("note", "Note", "note"), button("go", "Save")].concat();
    lesson.expect(&page, &["03/04/2031"], Does(&["Save day=04/03/2031,note=on 04/03/2031"])).await;
}

#[tokio::test]
async fn a_cycle_of_calls_is_refused() {
    let client = shared().admin();
    let secret = json!([{"name": "pin", "secret": true}, {"name": "who"}]);
    let steps = [action("type", "#pin", "{{pin}}"), action("extract", "#due", "due")];
    let mut chain =
        vec![client.post(WORKFLOWS, json!({"name": "w0", "parameters": secret, "actions": steps}), 201).await];
    for depth in 1..=8 {
        let definition = json!({"name": format!("w{depth}"), "actions": [call(&chain[depth - 1], json!({}))]});
        chain.push(client.post(WORKFLOWS, definition, 201).await);
    }
    let due = action("extract", "#other", "due");
    for (actions, why) in [
        (json!([call(&chain[0], json!({}))]), "cannot call itself"),
        (json!([call(&chain[2], json!({}))]), "`w2` calls this workflow"),
    ] {
        let problem = client.patch(&path(&chain[0], ""), json!({"actions": actions}), 422).await;
        assert!(text(&problem["detail"]).contains(why), "{problem}");
    }
    for (actions, why) in [
        (json!([call(&chain[8], json!({}))]), "nested too deep"),
        (json!([call(&json!({"name": "nothing"}), json!({}))]), "`nothing` cannot be called"),
        (json!([call(&chain[0], json!({"whom": "x"}))]), "no parameter `whom`"),
        (json!([call(&chain[0], json!({"pin": "1234"}))]), "takes the slot of a parameter"),
        (json!([call(&chain[0], json!({"who": "{{pin}}"}))]), "is a secret"),
        (json!([due, call(&chain[0], json!({}))]), "give the call an `output`"),
    ] {
        let problem = client.post(WORKFLOWS, json!({"name": "refused", "actions": actions}), 422).await;
        assert!(text(&problem["detail"]).contains(why), "{problem}");
    }
}
