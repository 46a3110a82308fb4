use serde_json::{Value, json};

use super::*;
use crate::error::ErrorCode;
use crate::format::{Action, ActionType};

fn import(file: &Value) -> Result<Import> {
    read(file.to_string().as_bytes())
}

fn shown(action: &Action) -> String {
    let parts = [action.action_type.to_string(), action.target.clone().unwrap_or_default(), action.texts().join("|")];
    parts.iter().filter(|part| !part.is_empty()).join(" ")
}

#[track_caller]
fn check(file: &Value, expected: &[&str]) -> Import {
    let import = import(file).unwrap();
    assert_eq!(import.demonstrations[0].steps.iter().map(|step| shown(&step.action)).collect_vec(), expected);
    import
}

fn chrome(steps: Value) -> Value {
    json!({"title": "Search", "steps": steps})
}

/// Each command is `name|target|value`.
fn selenium(tests: &[(&str, &[&str])]) -> Value {
    let command = |line: &&str| {
        let parts = line.split('|').collect_vec();
        json!({"command": parts[0], "target": parts.get(1), "value": parts.get(2)})
    };
    let test =
        |(name, lines): &(&str, &[&str])| json!({"name": name, "commands": lines.iter().map(command).collect_vec()});
    json!({"url": "https://shop.example/app/", "tests": tests.iter().map(test).collect_vec()})
}

fn events(comment: &str, seed_data: Value, typed: &[(&str, &str)]) -> Value {
    let actions = typed.iter().map(|(target, value)| json!({"action_type": "TYPE", "target": target, "value": value}));
    let event =
        json!({"event_type": "instruction", "comment": comment, "metadata": {"last_actions": actions.collect_vec()}});
    json!({"intent_description": "lookup", "seed_data": seed_data, "events": [event]})
}

#[test]
fn the_event_form_gives_task_title_and_seeds() {
    let file = events("fill ZIP: 90210", json!({"customer": {"zip": 90210}, "note": null}), &[("#zip", "90210")]);
    let Demonstration { task, title, seed_data, .. } = &check(&file, &["type #zip 90210"]).demonstrations[0];
    assert_eq!(json!([task, title, seed_data]), json!(["fill ZIP: 90210", "lookup", {"zip": "90210"}]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = format!("{:#}", events("найти 東京", json!({}), &[("#q", "東京 🗼")]));
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect_vec();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read(&bytes).unwrap().demonstrations, read(clean.as_bytes()).unwrap().demonstrations);
    }
}

#[test]
fn a_file_that_is_no_recording_is_told_why() {
    for (bytes, code) in [
        (&b"{\"title\": \"caf\xe9\", \"steps\": []}"[..], "invalid_encoding"),
        (b"{\"steps\": [", "malformed_json"),
        (b"[1]", "unknown_format"),
        (b"{\"steps\": [{\"url\": 1}]}", "invalid_request"),
        (b"{\"tests\": []}", "empty_recording"),
    ] {
        assert_eq!(read(bytes).unwrap_err().code.to_string(), code);
    }
}

#[test]
fn our_own_recording_keeps_its_pages() {
    let step = json!({"action": {"action_type": "click", "target": "#go"}, "node": 4, "before": {"title": "Home"}});
    let import = check(&json!({MARKER: 1, "task": "Go", "steps": [step]}), &["click #go"]);
    assert_eq!(import.demonstrations[0].steps[0].before.as_ref().unwrap().title, "Home");
}

#[test]
fn a_code_that_our_own_recording_typed_leaves_its_pages_too() {
    let field = json!({"role": "textbox", "label": "Verification code"});
    let typed = json!({"action": {"action_type": "type", "value": "481516", "elements": [field]}});
    let page = json!({"nodes": [{"id": 1, "element": field, "value": "481516"}]});
    let file =
        json!({MARKER: 1, "task": "Sign in", "steps": [typed, {"action": {"action_type": "finish"}, "before": page}]});
    assert!(!format!("{:?}", check(&file, &["type {{one_time_code}}", "finish"])).contains("481516"));
}

#[test]
fn chrome_steps_become_actions() {
    let key = |kind: &str, key: &str| json!({"type": kind, "key": key});
    let change = |value: &str| json!({"type": "change", "value": value, "selectors": [["#q"], ["text/te"]]});
    let size = json!([["#size"], ["xpath///form/select[2]"]]);
    let file = chrome(json!([
        {"type": "setViewport", "width": 800},
        {"type": "navigate", "url": "chrome://new-tab-page/"},
        {"type": "navigate", "url": "https://shop.example/"},
        {"type": "click", "selectors": [["aria/Cart", "aria/Open"], ["shop-cart", "#open"], "pierce/#open"]},
        change("tee"), key("keyUp", "e"), key("keyDown", "Backspace"), key("keyUp", "Backspace"), change("tea"),
        key("keyDown", "ControlLeft"), key("keyDown", "Enter"), key("keyUp", "Control"), key("keyUp", "Enter"),
        key("keyDown", "Tab"), key("keyUp", "Tab"),
        {"type": "click", "selectors": size},
        {"type": "change", "selectors": size, "value": "large"},
        {"type": "click", "button": "secondary", "selectors": ["#row"], "target": "https://pay.example/"},
        {"type": "scroll", "y": 300},
        {"type": "waitForElement", "selectors": [".total"], "properties": {"innerText": "Paid"}},
    ]));
    let expected = [
        "navigate https://shop.example/",
        "click aria/Cart >>> aria/Open",
        "type #q tea",
        "press Control+Enter",
        "press Tab",
        "select #size large",
        "right_click #row",
        "switch_tab 0",
        "scroll down",
        "wait .total Paid",
    ];
    let import = check(&file, &expected);
    assert_eq!(import.demonstrations[0].steps[1].action.other_targets, ["shop-cart >>> #open", "#open"]);
    let named = import.left_out.iter().map(|note| note.split(' ').nth(1).unwrap()).sorted().collect_vec();
    assert_eq!(named, ["1", "16", "2", "5", "6", "7"]);
}

#[test]
fn fields_that_share_a_label_stay_two_fields() {
    let change = |id: &str| json!({"type": "change", "value": id, "selectors": ["aria/City", id]});
    check(&chrome(json!([change("#from"), change("#to")])), &["type aria/City #from", "type aria/City #to"]);
}

#[test]
fn every_step_that_cannot_be_carried_over_is_named() {
    let click = json!({"type": "click", "selectors": ["a"]});
    for (file, named) in [
        (
            chrome(json!([click, {"type": "waitForExpression"}, {"type": "hover"}])),
            "step 2 (waitForExpression): workflows run no code; step 3 (hover)",
        ),
        (chrome(json!([{"type": "keyDown", "key": "Shift"}, click, {"type": "keyUp", "key": "Shift"}])), "holds Shift"),
        (chrome(json!([{"type": "change", "selectors": ["#f"], "value": "C:\\fakepath\\a.pdf"}])), "step 1 (change)"),
        (
            selenium(&[("fine", &["open|/"]), ("b", &["open|/", "executeScript|go()"])]),
            "test \"b\", step 2 (executeScript)",
        ),
        (selenium(&[("a", &["assertElementNotPresent|id=x"])]), "step 1 (assertElementNotPresent)"),
        (selenium(&[("a", &["select|id=x|index=2"])]), "by its label or value"),
        (selenium(&[("a", &["mouseDownAt|id=x|1,1", "mouseUpAt|id=x|90,1"])]), "drags by a distance"),
        (selenium(&[("a", &["chooseCancelOnNextConfirmation", "click|id=x"])]), "waits for a dialog"),
        (selenium(&[("a", &["run|a"])]), "calls itself"),
        (json!({"events": [{"metadata": {"last_actions": [{"action_type": "swipe"}]}}]}), "event 1, action 1 (swipe)"),
    ] {
        let error = import(&file).unwrap_err();
        assert!(error.code == ErrorCode::UnsupportedStep && error.message.contains(named), "{error}");
    }
}

#[test]
fn selenium_commands_become_actions() {
    let main: &[&str] = &[
        "open|orders/${orderId}",
        "store|tea|product",
        "run|search",
        "click|id=size",
        "select|id=size|label=Large",
        "click|css=option:nth-child(2)",
        "addSelection|id=a:b|label=Milk",
        "addSelection|id=a:b|label=Lemon",
        "storeText|//td[1]|unitPrice",
        "type|name=offer|${unitPrice}",
        "times|2",
        "click|linkText=More",
        "end",
        "//click|id=never",
        "chooseCancelOnNextConfirmation",
        "mouseDownAt|id=clear|3,4",
        "mouseUpAt|id=clear|3,4",
        "click|id=clear",
        "assertConfirmation|Sure?",
        "assertChecked|id=gift",
        "verifyText|css=h1|Your\\norder",
    ];
    let search: &[&str] = &["type|id=q|green ", "sendKeys|id=q|${product}${KEY_ENTER}", "sendKeys|id=q|${KEY_CTRL}a"];
    let expected = [
        "navigate https://shop.example/app/orders/{{order_id}}",
        "type #q green tea",
        "press #q Enter",
        "press #q Control+a",
        "select #size Large",
        "select [id=\"a:b\"] Milk|Lemon",
        "extract xpath///td[1] unit_price",
        "type [name=\"offer\"] {{unit_price}}",
        "click aria/More[role=\"link\"]",
        "click aria/More[role=\"link\"]",
        "click #clear",
        "assert Sure?",
        "dialog dismiss",
        "wait :is(#gift):checked",
        "assert h1 Your order",
    ];
    let import = check(&selenium(&[("order", main), ("search", search), ("idle", &["echo|hi"])]), &expected);
    assert_eq!(import.demonstrations.iter().map(|run| &run.task).collect_vec(), ["order", "search"]);
    assert_eq!(import.demonstrations[0].seed_data["product"], "tea");
    assert_eq!(import.left_out.last().unwrap(), "\"idle\": it does nothing in a browser");
}

#[test]
fn selenium_windows_become_tab_switches_only_where_a_run_would_differ() {
    let commands = [
        "click|id=a",
        "storeWindowHandle|root",
        "selectWindow|handle=${help}",
        "click|id=b",
        "close",
        "selectWindow|handle=${root}",
        "click|id=c",
    ];
    let mut file = selenium(&[("tabs", &commands)]);
    file["tests"][0]["commands"][0] = json!({
        "command": "click", "target": "id=a", "opensWindow": true, "windowHandleName": "help",
        "targets": [["id=a", "id"], ["xpath=//a", "xpath:position"]],
    });
    let import = check(&file, &["click #a", "click #b", "switch_tab 0", "click #c"]);
    assert_eq!(import.demonstrations[0].steps[0].action.other_targets, ["xpath///a"]);
}

#[test]
fn a_small_file_that_unrolls_without_end_is_refused() {
    let doubling = ["store|xx|a", "times|64", "store|${a}${a}|a", "end"];
    for commands in [&["run|a", "run|a", "run|a"][..], &doubling, &["times|9999999999", "click|id=a", "end"]] {
        assert_eq!(import(&selenium(&[("a", commands)])).unwrap_err().code, ErrorCode::RecordingTooLarge);
    }
}

#[test]
fn a_password_is_found_by_its_field_its_label_or_its_name() {
    for (comment, seeds, target) in [
        ("Sign in with hunter2.", json!({"word": "hunter2"}), "#txtPwd"),
        ("Sign in with hunter2.", json!({}), "aria/Пароль"),
        ("Sign in with hunter2.", json!({}), "#login input[type=password]"),
        ("Sign in with hunter2.", json!({"password": "hunter2"}), "#f2"),
        ("Sign in; the password is \"hunter2\"", json!({}), "#f2"),
    ] {
        let file = events(
            comment,
            seeds,
            &[("#password-form [name=email]", "kim"), (target, "hunter2"), ("#again", "hunter2")],
        );
        let typed = format!("type {target} {{{{password}}}}");
        let import = check(&file, &["type #password-form [name=email] kim", &typed, "type #again {{password}}"]);
        let demonstration = &import.demonstrations[0];
        assert_eq!(demonstration.task, comment.replace("hunter2", "{{password}}"));
        assert_eq!(json!(demonstration.secrets), json!([{"name": "password", "stored": false, "one_time": false}]));
        assert!(!format!("{import:?}").contains("hunter2"));
    }
}

#[test]
fn secrets_are_told_apart_from_each_other_and_from_open_values() {
    let typed =
        [("#user", "admin"), ("#pass", "admin"), ("#newPassword", "password"), ("#otp", "123456"), ("#passport", "X1")];
    let file = events("As admin with password admin, set the password: password", json!({}), &typed);
    let expected = [
        "type #user admin",
        "type #pass {{password}}",
        "type #newPassword {{password_2}}",
        "type #otp {{one_time_code}}",
        "type #passport X1",
    ];
    let demonstration = &check(&file, &expected).demonstrations[0];
    assert_eq!(demonstration.task, "As admin with password {{password}}, set the password: {{password_2}}");
    assert!(demonstration.secrets[2].one_time);
}

#[test]
fn no_part_of_a_password_stays_in_a_key_or_a_selector() {
    let change = |value: &str| json!({"type": "change", "value": value, "selectors": ["aria/Password"]});
    let click = json!({"type": "click", "selectors": ["aria/Password", "text/hunter"]});
    let file = chrome(json!([change("hunt"), {"type": "keyDown", "key": "e"}, change("hunter2"), click]));
    let import = check(&file, &["type aria/Password {{password}}", "click aria/Password"]);
    assert!(!format!("{import:?}").contains("hunt"));
}

fn actions_of(title: &str, commands: &[&str]) -> Vec<Action> {
    let demonstration = import(&selenium(&[(title, commands)])).unwrap().demonstrations.remove(0);
    demonstration.steps.into_iter().map(|step| step.action).collect()
}

#[test]
fn a_password_in_a_nameless_field_is_found_by_its_form_or_its_shape() {
    for (title, page, value, submit, is_secret) in [
        ("Order", "/", "hunter2", "click|id=btnLogin", true),
        ("Order", "/", "hunter2", "click|xpath=//button[.='Anmelden']", true),
        ("Order", "/sign-in", "hunter2", "sendKeys|id=f2|${KEY_ENTER}", true),
        ("Log in and order", "/", "hunter2", "click|id=b1", true),
        ("Order", "/", "Xj7!qZv2", "click|id=b1", true),
        ("Order", "/", "Ann.Lee7@example.com", "click|id=b1", false),
        ("Order", "/", "INV-2031-07", "click|id=b1", false),
    ] {
        let (open, typed) = (format!("open|{page}"), format!("type|id=f2|{value}"));
        let later = ["type|id=f3|tea", "type|id=f4|green", "click|id=b2"];
        let actions =
            actions_of(title, &[&[&open, "type|id=f1|kim", "click|id=f2", &typed, submit], &later[..]].concat());
        let typed = actions.iter().filter(|it| it.action_type == ActionType::Type).map(Action::text).collect_vec();
        assert_eq!(typed, ["kim", if is_secret { "{{password}}" } else { value }, "tea", "green"], "{title} {submit}");
    }
}

#[test]
fn send_keys_adds_to_known_text_and_else_needs_an_empty_field() {
    for (before, text, expects_empty) in [
        (&["open|/"][..], "tea", true),
        (&["type|id=q|"], "tea", false),
        (&["type|id=q|green "], "green tea", false),
        (&["sendKeys|id=q|green "], "green tea", true),
        (&["sendKeys|id=q|green ", "type|id=n|2", "click|id=q"], "green tea", false),
        (&["type|id=q|green ", "click|id=add"], "tea", true),
        (&["type|id=q|green ", "sendKeys|id=q|${KEY_BKSP}"], "tea", true),
        (&["sendKeys|id=q|${KEY_CTRL}a"], "tea", false),
    ] {
        let last = actions_of("Search", &[before, &["sendKeys|id=q|tea"]].concat()).pop().unwrap();
        assert_eq!((last.text(), last.expects_empty), (text, expects_empty), "{before:?}");
    }
}

#[test]
fn selenium_compares_whole_texts_and_its_conditions_heed_case() {
    let actions = actions_of("Pay", &["if|${kind} === 'air'", "assertText|id=state|Paid", "end"]);
    let condition = actions[0].condition.as_ref().unwrap();
    assert_eq!([condition.compare("air", "air"), condition.compare("Air", "air")], [Ok(true), Ok(false)]);
    assert!(actions[1].whole_text);
}
