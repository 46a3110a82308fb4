use itertools::Itertools;

use super::passes;
use crate::support::*;

#[tokio::test]
async fn the_official_client_teaches_and_replays_over_http() {
    passes(&["mcp", "http"], &[]).await;
}

#[tokio::test]
async fn the_official_client_teaches_and_replays_over_standard_input() {
    passes(&["mcp", "stdio"], &[]).await;
}

async fn ask(client: &Client, method: &str, params: Value, status: u16) -> Value {
    let request = client.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
    client.expect(request.json(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})), status).await
}

/// The caller's workflows, as tools, and the number of pages that they came in.
async fn workflow_tools(client: &Client) -> (Vec<Value>, usize) {
    let (mut tools, mut params) = (Vec::new(), json!({}));
    for pages in 1.. {
        let page = ask(client, "tools/list", params, 200).await["result"].take();
        tools.extend(page["tools"].as_array().unwrap().iter().filter(|it| !text(&it["name"]).contains('-')).cloned());
        match page["nextCursor"].as_str() {
            Some(cursor) => params = json!({"cursor": cursor}),
            None => return (tools, pages),
        }
    }
    unreachable!()
}

async fn create(client: &Client, mut fields: Value) -> Value {
    fields["actions"] = json!([action("navigate", "", "https://portal.example/")]);
    client.post(WORKFLOWS, fields, 201).await
}

async fn refusal(client: &Client, name: &str) -> Value {
    let mut result = ask(client, "tools/call", json!({"name": name}), 200).await["result"].take();
    assert_eq!(result["isError"], true, "{result}");
    result["structuredContent"]["error"]["code"].take()
}

#[tokio::test]
async fn only_usable_workflows_are_tools() {
    let admin = shared().admin();
    let member = admin.colleague("member");
    let parameters = json!([
        {"name": "zip", "pattern": "^\\d{5}$"},
        {"name": "count", "type": "integer", "required": false},
        {"name": "plans", "type": "list"},
        {"name": "password", "secret": true, "secret_name": "portal_password"},
    ]);
    create(&member, json!({"name": "mine", "skill_prompt": "Use it for quotes.", "parameters": parameters})).await;
    create(&member, json!({"name": "off", "enabled": false})).await;
    create(&member, json!({"name": "pending", "scope": "org"})).await;
    create(&admin, json!({"name": "private"})).await;

    let (tools, _) = workflow_tools(&member).await;
    let [tool] = &tools[..] else { panic!("{tools:?}") };
    assert_eq!((text(&tool["name"]), text(&tool["description"])), ("mine", "Use it for quotes."));
    assert_eq!(tool["inputSchema"]["required"], json!(["zip", "plans"]));
    assert_eq!(
        tool["inputSchema"]["properties"],
        json!({
            "zip": {"type": "string", "pattern": "^\\d{5}$"},
            "count": {"type": "integer"},
            "plans": {"type": "array", "items": {"type": "string"}},
        })
    );
    assert_eq!(refusal(&member, "off").await, "workflow_disabled");
    assert_eq!(refusal(&member, "pending").await, "workflow_not_approved");
    assert_eq!(refusal(&member, "private").await, "not_found");

    let stranger = shared().admin();
    assert!(workflow_tools(&stranger).await.0.is_empty());
    assert_eq!(refusal(&stranger, "mine").await, "not_found");
    assert_eq!(ask(&member.with_token("lw_unknown"), "tools/list", json!({}), 401).await["code"], "unauthenticated");
}

#[tokio::test]
async fn a_long_list_of_tools_comes_in_pages() {
    let admin = shared().admin();
    for number in 0..101 {
        create(&admin, json!({"name": format!("workflow_{number}")})).await;
    }
    let (tools, pages) = workflow_tools(&admin).await;
    assert_eq!((tools.len(), tools.iter().map(|tool| text(&tool["name"])).unique().count(), pages), (101, 101, 2));
    let refused = ask(&admin, "tools/list", json!({"cursor": "nonsense"}), 200).await;
    assert!(text(&refused["error"]["message"]).contains("cursor"), "{refused}");
}

#[tokio::test]
async fn an_argument_has_a_plain_name_whatever_its_parameters_is() {
    let (admin, site) = (shared().admin(), Site::showing("<p>Here").await);
    let actions = [action("navigate", "", &site.url("/?a={{größe}}&b={{顧客}}"))];
    admin
        .post(
            WORKFLOWS,
            json!({"name": "look", "actions": actions, "parameters": [{"name": "größe"}, {"name": "顧客"}]}),
            201,
        )
        .await;
    let properties = workflow_tools(&admin).await.0[0]["inputSchema"]["properties"].take();
    let arguments: Value =
        properties.as_object().unwrap().iter().map(|(name, schema)| (name, schema["title"].clone())).collect();
    let plain = regex::Regex::new("^[a-zA-Z0-9_.-]{1,64}$").unwrap();
    assert!(arguments.as_object().unwrap().keys().all(|name| plain.is_match(name)), "{arguments}");

    ask(&admin, "tools/call", json!({"name": "look", "arguments": arguments}), 200).await;
    assert_eq!([site.received("/")[0].field("a"), site.received("/")[0].field("b")], ["größe", "顧客"]);
}

#[tokio::test]
async fn a_page_from_another_origin_is_refused() {
    let admin = shared().admin();
    for (origin, status) in [("https://elsewhere.example", 403), (admin.url.as_str(), 200)] {
        let request = admin.request(Method::POST, "/mcp").header("accept", "application/json, text/event-stream");
        admin
            .expect(
                request.header("origin", origin).json(&json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})),
                status,
            )
            .await;
    }
}
