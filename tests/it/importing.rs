//! Recordings go in as files, and come out as workflows that replay.

use crate::support::*;

const IMPORT: &str = "/v1/runs/import";
const PASSWORD: &str = "tr0ub4dor-and-3";

async fn import(user: &Client, file: Value) -> (Value, Value) {
    let imported = user.post(IMPORT, file, 201).await;
    let run = &imported["items"][0];
    assert_eq!((text(&run["status"]), text(&run["driver"])), ("succeeded", "recording"));
    (user.learn(run).await, imported)
}

async fn replay(user: &Client, workflow: &Value, request: Value) -> Value {
    let run = user.invoke(workflow, request).await;
    assert_eq!(run["status"], "succeeded", "{run:#} of {workflow:#}");
    run
}

fn selenium(url: &str, tests: Value) -> Value {
    let command = |line: &Value| json!({"command": line[0], "target": line[1], "value": line[2]});
    let test = |(name, lines): (&String, &Value)| json!({"name": name, "commands": lines.as_array().unwrap().iter().map(command).collect::<Value>()});
    json!({"version": "2.0", "url": url, "tests": tests.as_object().unwrap().iter().map(test).collect::<Value>()})
}

#[tokio::test]
async fn the_event_form_becomes_a_workflow_that_starts_where_it_is_told() {
    let page = r#"<!doctype html><form method="post" action="/lookup"><input id="zip" name="z">
        <input data-testid="mbi" name="m"><button class="lookup-primary">Look up</button></form>"#;
    let (user, site) = (shared().admin(), Site::showing(page).await);
    let actions = json!([
        action("type", "#zip", "90210"),
        action("type", "[data-testid=mbi]", "1A2B3C4D5E6"),
        action("click", "button.lookup-primary", ""),
    ]);
    let comment = "fill ZIP: 90210 MBI: 1A2B3C4D5E6 DOB: 11/09/1962";
    let event = json!({"event_type": "instruction", "comment": comment, "metadata": {"last_actions": actions}});
    let file = json!({"intent_description": "customer lookup", "seed_data": {}, "events": [event]});
    let (workflow, _) = import(&user, file).await;
    let column = |list: &str, field: &str| -> Value {
        workflow[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
    };
    assert_eq!(column("parameters", "name"), json!(["zip", "mbi", "dob"]));
    assert_eq!(column("parameters", "required"), json!([true, true, false]));
    assert_eq!(column("parameters", "pattern")[0], r"^\d{5}$");
    assert_eq!(column("actions", "value"), json!(["{{zip}}", "{{mbi}}", null]));
    assert!(!["1A2B3C4D5E6", "11/09/1962"].iter().any(|value| workflow.to_string().contains(value)), "{workflow:#}");

    replay(&user, &workflow, json!({"url": site.url("/"), "params": {"zip": "10001", "mbi": "9Z8Y7X6W5V4"}})).await;
    let lookup = &site.received("/lookup")[0];
    assert_eq!([lookup.field("z"), lookup.field("m")], ["10001", "9Z8Y7X6W5V4"]);
}

#[tokio::test]
async fn a_chrome_recording_replays_with_other_values_and_learns_its_elements() {
    let (user, site) = (shared().admin(), Site::start().await);
    let page = std::fs::read_to_string(project_path("tests/pages/order-form.html")).unwrap();
    site.set("/", &page.replace("onsubmit", "data-unused"));
    let key = |kind: &str, key: &str| json!({"type": kind, "target": "main", "key": key});
    let size = json!([["aria/Size"], ["#size"], ["xpath///*[@id=\"size\"]"], ["pierce/#size"]]);
    let steps = json!([
        {"type": "setViewport", "width": 1200, "height": 800},
        {"type": "navigate", "url": site.url("/"), "assertedEvents": [{"type": "navigation"}]},
        {"type": "click", "selectors": [["#gone"], ["#card", "#add"]], "offsetX": 4, "offsetY": 4},
        {"type": "click", "selectors": size},
        {"type": "change", "selectors": size, "value": "l"},
        {"type": "click", "selectors": [["aria/Customer"], ["#customer"]]},
        {"type": "change", "selectors": [["aria/Customer"], ["#customer"]], "value": "Z"},
        key("keyUp", "z"),
        {"type": "change", "selectors": [["aria/Customer"], ["#customer"]], "value": "Zoë Okafor"},
        key("keyDown", "Tab"), key("keyUp", "Tab"),
        {"type": "change", "selectors": [["aria/Password"], ["#f2"]], "value": PASSWORD},
        key("keyDown", "Enter"), key("keyUp", "Enter"),
        {"type": "waitForElement", "selectors": ["text/Received"]},
    ]);
    let (workflow, imported) = import(&user, json!({"title": "Order tea", "steps": steps})).await;
    assert!(text(&imported["left_out"][0]).starts_with("step 1 (setViewport)"), "{imported:#}");
    let stored = json!([imported, user.steps(&imported["items"][0]).await, workflow]).to_string();
    assert!(!stored.contains(PASSWORD) && !workflow.to_string().contains("Okafor"), "{workflow:#}");

    replay(&user, &workflow, json!({"params": {"customer": "李雷", "size": "Small", "password": "another-1"}})).await;
    let order = &site.received("/orders")[0];
    assert_eq!(["customer", "key", "size", "gift"].map(|name| order.field(name)), ["李雷", "another-1", "s", "card"]);
    let learned = user.get(&format!("{WORKFLOWS}/{}", text(&workflow["id"])), 200).await;
    assert_eq!(learned["actions"][1]["elements"][0]["name"], "Add card", "{learned:#}");
}

#[tokio::test]
async fn a_selenium_test_replays_with_its_variables_windows_lists_and_dialog() {
    let (user, site) = (shared().admin(), Site::start().await);
    site.set("/terms", "<!doctype html><title>Our terms</title><h1>Terms of sale</h1>");
    let tests = json!({
        "order": [
            ["open", "/order-form.html"],
            ["storeWindowHandle", "root"],
            ["click", "linkText=Terms"],
            ["selectWindow", "handle=${terms}"],
            ["assertTitle", "Our terms"],
            ["close"],
            ["selectWindow", "handle=${root}"],
            ["store", "Okafor", "customer"],
            ["run", "fill in"],
            ["storeText", "id=quote", "quote"],
            ["type", "name=reference", "${quote}"],
            ["assertValue", "name=reference", "${quote}"],
            ["click", "id=size"],
            ["select", "id=size", "label=Large"],
            ["assertSelectedValue", "id=size", "l"],
            ["addSelection", "id=extras", "label=Milk"],
            ["addSelection", "id=extras", "label=Lemon"],
            ["check", "id=rush"],
            ["assertChecked", "id=rush"],
            ["chooseOkOnNextConfirmation"],
            ["submit", "id=order"],
            ["assertConfirmation", "Place the order?"],
            ["webdriverChooseOkOnVisibleConfirmation"],
            ["assertText", "css=p", "Received"],
        ],
        "fill in": [["sendKeys", "xpath=//input[@id='customer']", "${customer}"]],
    });
    let mut file = selenium(&site.origin, tests);
    let opener = &mut file["tests"][0]["commands"][2];
    (opener["opensWindow"], opener["windowHandleName"]) = (json!(true), json!("terms"));
    let (workflow, imported) = import(&user, file).await;
    assert_eq!(items(&imported).len(), 2);

    let run = replay(&user, &workflow, json!({"params": {"customer": "Varga"}})).await;
    assert_eq!(run["output"]["quote"], "Q-4471");
    let sent = "customer=Varga&key=&reference=Q-4471&size=l&extras=Milk&extras=Lemon&rush=on&gift=";
    assert_eq!(site.received("/orders")[0].body, sent);
}

#[tokio::test]
async fn the_command_imports_all_of_a_file_or_none() {
    let (server, user, folder) = (shared(), shared().admin(), scratch());
    let path = folder.path().join("shop.side");
    let import = async |last: Value| {
        let tests = json!({"Öffnen": [["open", "/"], ["pause", "500"]], "pay": [["open", "/pay"], last]});
        let saved_on_windows = format!("\u{feff}{:#}", selenium("https://shop.example", tests)).replace('\n', "\r\n");
        std::fs::write(&path, saved_on_windows).unwrap();
        server.cli(&user, &["import", path.to_str().unwrap(), "--learn"]).await
    };

    let refused = import(json!(["executeScript", "pay()"])).await;
    let complaint = String::from_utf8_lossy(&refused.stderr);
    assert!(!refused.status.success() && complaint.contains("test \"pay\", step 2 (executeScript)"), "{complaint}");
    assert!(items(&user.get("/v1/runs", 200).await).is_empty());

    let accepted = import(json!(["click", "id=pay"])).await;
    let report = String::from_utf8_lossy(&accepted.stdout);
    assert!(accepted.status.success() && report.contains("Left out test \"Öffnen\", step 2 (pause)"), "{accepted:?}");
    assert_eq!(items(&user.get(WORKFLOWS, 200).await).len(), 2);
}

#[tokio::test]
async fn selenium_blocks_decide_as_the_workflow_runs() {
    let page = r#"<!doctype html><label>Part <input id=piece></label><dl><dt>Lines<dd id=count>0</dl>
        <button id=add onclick="fetch('/add', {method: 'POST', body: piece.value}).then(() => count.textContent++)">Add</button>"#;
    let (user, site) = (shared().admin(), Site::showing(page).await);
    site.set("/add", "ok");
    let add = |part: &str| {
        [json!(["type", "id=piece", part]), json!(["click", "id=add", ""]), json!(["storeText", "id=count", "n"])]
    };
    let line = |command: &str, target: &str, value: &str| vec![json!([command, target, value])];
    let commands = [
        line("open", "/", ""),
        line("storeJson", r#"["Bolt"]"#, "parts"),
        line("store", "air", "shipping"),
        line("forEach", "parts", "partName"),
        add("${partName}").into(),
        line("end", "", ""),
        line("storeText", "id=count", "n"),
        line("while", "${n} < 3", ""),
        add("${shipping}").into(),
        line("end", "", ""),
        line("if", "${shipping} === 'air'", ""),
        line("click", "id=add", ""),
        line("end", "", ""),
    ];
    let (workflow, _) = import(&user, selenium(&site.url("/"), json!({"Order": commands.concat()}))).await;
    for (parts, shipping) in [(json!(["Cam", "Rod"]), "air"), (json!(["Nut"]), "sea")] {
        replay(&user, &workflow, json!({"params": {"parts": parts, "shipping": shipping}})).await;
    }
    let added: Vec<_> = site.received("/add").into_iter().map(|request| request.body).collect();
    assert_eq!(added, ["Cam", "Rod", "air", "air", "Nut", "sea", "sea"]);

    for (commands, why) in [
        (
            json!([["if", "${a}.length > 2 && true", ""], ["end", "", ""]]),
            "step 1 (if): its condition is more than one",
        ),
        (json!([["do", "", ""], ["store", "1", "n"], ["repeatIf", "${n} < 3", ""]]), "its variable would change"),
        (json!([["open", "/", ""], ["if", "${a} == 2", ""]]), "has no `end`"),
    ] {
        let problem = user.post(IMPORT, selenium(&site.url("/"), json!({"Bad": commands})), 422).await;
        assert!(text(&problem["detail"]).contains(why), "{problem}");
    }
}
