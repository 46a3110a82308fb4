//! No organization reaches another's things, by any route or by SQL.

use std::collections::BTreeMap;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use uuid::Uuid;

use crate::catalog::random_word;
use crate::support::*;

/// An organization with one of everything.
struct Owner {
    admin: Client,
    /// Stands in every text that it stores.
    mark: String,
    /// What fills a path parameter, by the segment before it.
    ids: BTreeMap<&'static str, String>,
}

/// Segments whose parameter names nothing that an organization owns, with a name to try.
const NAMED: [(&str, &str); 1] = [("queues", "agent_run")];

impl Owner {
    async fn new() -> Self {
        let admin = shared().admin();
        let mark = format!("own_{}", random_word());
        let id = |thing: &Value| text(&thing["id"]).to_owned();
        let key = admin.post("/v1/keys", json!({"name": mark}), 201).await;

        let actions = [action("navigate", "", "https://portal.example")];
        let workflow = id(&admin.post(WORKFLOWS, json!({"name": mark, "scope": "org", "actions": actions}), 201).await);
        let path = format!("{WORKFLOWS}/{workflow}");
        admin.patch(&path, json!({"description": mark}), 200).await;
        for verb in ["approve", "marketplace/publish", "marketplace/unpublish"] {
            admin.post(&format!("{path}/{verb}"), json!({}), 200).await;
        }

        let invocation = admin.post(&format!("{path}/invoke"), json!({"execute": false}), 200).await;

        let site = Site::showing(&format!("<p>{mark}</p>")).await;
        let run = admin.demonstrate(&mark, &site.url("/"), json!([])).await;
        let upload = admin.request(Method::POST, &format!("/v1/files?name={mark}")).body(mark.clone());
        let file = admin.expect(upload, 201).await;
        let secret = json!({"kind": "password", "value": "unguessable", "origins": [site.origin]});
        admin.put(&format!("/v1/secrets/{mark}"), secret, 200).await;
        let login = Uuid::new_v4();
        let saved = sqlx::query("INSERT INTO logins (id, organization_id, origin) VALUES ($1, $2, $3)");
        let saved = saved.bind(login).bind(admin.organization_id).bind(&site.origin);
        saved.execute(&mut shared().deployment.sql().await).await.unwrap();

        let local = json!({"name": format!("{mark}_local"), "actions": [action("navigate", "", &site.url("/"))]});
        let local = id(&admin.post(WORKFLOWS, local, 201).await);
        let batch = admin.post(&format!("{WORKFLOWS}/{local}/batches?wait=60"), json!([{"note": mark}]), 202).await;
        let schedule = admin.post("/v1/schedules", json!({"workflow_id": local, "cron": "0 0 29 2 *"}), 201).await;
        let webhook = json!({"url": site.url(&format!("/{mark}")), "events": ["batch.paused"]});
        let webhook = admin.post("/v1/webhooks", webhook, 201).await;

        let ids = BTreeMap::from([
            ("batches", id(&batch)),
            ("schedules", id(&schedule)),
            ("webhooks", id(&webhook)),
            ("runs", id(&run)),
            ("synthesize-from-run", id(&run)),
            ("steps", "1".to_owned()),
            ("jobs", text(&run["job_id"]).to_owned()),
            ("files", id(&file)),
            ("secrets", mark.clone()),
            ("logins", login.to_string()),
            ("keys", id(&key)),
            ("members", text(&key["user_id"]).to_owned()),
            ("learned-workflows", workflow.clone()),
            ("install", workflow.clone()),
            ("list", workflow),
            ("versions", "1".to_owned()),
            ("rollback", "1".to_owned()),
            ("invocations", text(&invocation["invocation_id"]).to_owned()),
        ]);
        Self { admin, mark, ids }
    }

    /// The path with the owner's ids in it, and whether it holds any.
    fn fill(&self, template: &str) -> (String, bool) {
        let (mut segments, mut owned): (Vec<&str>, _) = (Vec::new(), false);
        for segment in template.split('/') {
            let before = segments.last().copied().unwrap_or_default();
            let named = NAMED.iter().find(|(known, _)| *known == before).map(|(_, name)| *name);
            let id = self.ids.get(before).map(String::as_str);
            if segment.starts_with('{') {
                owned |= id.is_some();
                segments.push(id.or(named).unwrap_or_else(|| panic!("give Owner::new a real id for {template}")));
            } else {
                segments.push(segment);
            }
        }
        (segments.join("/"), owned)
    }

    fn assert_absent_from(&self, answer: &str, route: &str) {
        let organization = self.admin.organization_id.to_string();
        let ids = self.ids.values().filter(|id| id.parse::<Uuid>().is_ok());
        for trace in ids.chain([&organization, &self.mark]) {
            assert!(!answer.contains(trace), "{route} shows {trace}: {answer}");
        }
    }
}

/// The least value that a schema accepts, so that a request is not refused for its body before its id is looked at.
fn sample(document: &Value, schema: &Value) -> Value {
    if let Some(reference) = schema["$ref"].as_str() {
        return sample(document, document.pointer(&reference[1..]).unwrap());
    }
    if let Some(first) = ["allOf", "oneOf", "anyOf"].iter().find_map(|union| schema[union].get(0)) {
        return sample(document, first);
    }
    match schema["type"].as_str() {
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        Some("string") => json!("sample"),
        Some("boolean") => json!(true),
        Some("integer" | "number") => json!(1),
        Some("array") => json!([sample(document, &schema["items"])]),
        _ => {
            let required = schema["required"].as_array().into_iter().flatten().map(text);
            Value::Object(required.map(|name| (name.into(), sample(document, &schema["properties"][name]))).collect())
        }
    }
}

async fn call(client: &Client, method: &Method, path: &str, body: Option<&Value>) -> (u16, String) {
    let request = client.request(method.clone(), path).timeout(PATIENCE);
    let response = body.into_iter().fold(request, |request, body| request.json(body)).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

#[tokio::test]
async fn no_route_serves_another_organizations_ids() {
    let (owner, stranger) = (Owner::new().await, shared().admin());
    let document = stranger.get("/openapi.json", 200).await;
    let lists = [WORKFLOWS, "/v1/runs", "/v1/keys", "/v1/secrets", "/v1/logins"];
    let belongings = || futures::future::join_all(lists.map(|list| owner.admin.get(list, 200)));
    let before = belongings().await;
    let mut refused = 0;
    for (template, operations) in document["paths"].as_object().unwrap() {
        let (path, owned) = owner.fill(template);
        for (method, operation) in operations.as_object().unwrap() {
            let (route, method) = (format!("{method} {template}"), method.to_uppercase().parse().unwrap());
            let schema = operation.pointer("/requestBody/content/application~1json/schema");
            let body = schema.map(|schema| sample(&document, schema));
            // A PUT makes the caller a thing of that name, in its own organization.
            if owned && method != Method::PUT {
                let (status, answer) = call(&stranger, &method, &path, body.as_ref()).await;
                assert_eq!(status, 404, "{route} answered {answer}");
                owner.assert_absent_from(&answer, &route);
                refused += 1;
            } else if method == Method::GET {
                owner.assert_absent_from(&call(&stranger, &method, &path, None).await.1, &route);
            }
            // A 404 proves something only if the owner gets none. An unpublished listing is nobody's to read.
            if owned && method == Method::GET && !template.contains("/marketplace/list/") {
                assert_ne!(call(&owner.admin, &method, &path, None).await.0, 404, "{route} is not the owner's");
            }
        }
    }
    assert!(refused >= 40, "only {refused} routes took an id");
    assert_eq!(belongings().await, before);
}

/// A connection as the application has it while it serves a member, or between requests.
async fn application(member: Option<&Client>) -> PgConnection {
    let mut sql = shared().deployment.sql().await;
    let tenant = member.map(|Client { organization_id, user_id, .. }| {
        format!("SET legwork.organization_id = '{organization_id}'; SET legwork.user_id = '{user_id}'")
    });
    let setup = format!("SET ROLE legwork_app; {}", tenant.unwrap_or_default());
    sqlx::raw_sql(AssertSqlSafe(setup)).execute(&mut sql).await.unwrap();
    sql
}

async fn count(sql: &mut PgConnection, rows: String) -> i64 {
    let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {rows}")));
    query.fetch_one(sql).await.unwrap_or_else(|error| panic!("{rows}: {error}"))
}

#[tokio::test]
async fn the_applications_role_sees_one_tenant_in_every_table_and_view() {
    let (ours, theirs) = (Owner::new().await, Owner::new().await);
    let workflow = &theirs.ids["learned-workflows"];
    let (mut sql, mut between_requests) = (application(Some(&ours.admin)).await, application(None).await);
    let relations: Vec<(String, bool, bool)> = sqlx::query_as(
        "SELECT relname::text, relforcerowsecurity OR coalesce(reloptions::text LIKE '%security_invoker=true%', false),
                EXISTS (SELECT FROM pg_attribute WHERE attrelid = pg_class.oid AND attname = 'organization_id')
         FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
           AND has_any_column_privilege(oid, 'SELECT')",
    )
    .fetch_all(&mut sql)
    .await
    .unwrap();
    let mut filled = Vec::new();
    for (name, protected, has_organization) in &relations {
        assert!(protected, "{name} has no forced row-level security");
        let (own, public) = if *has_organization {
            (format!("organization_id = '{}'", ours.admin.organization_id), "false")
        } else {
            (
                "workflow_id IN (SELECT id FROM workflows)".into(),
                "EXISTS (SELECT FROM published_listings(ARRAY[workflow_id]))",
            )
        };
        assert_eq!(count(&mut sql, format!("{name} WHERE ({own} OR {public}) IS NOT TRUE")).await, 0, "{name}");
        assert_eq!(count(&mut between_requests, format!("{name} WHERE NOT {public}")).await, 0, "{name}");
        if count(&mut sql, name.clone()).await > 0 {
            filled.push(name.as_str());
        }
    }
    for name in
        ["workflows", "workflow_versions", "listings", "invocations", "workflow_stats", "runs", "jobs", "secrets"]
    {
        assert!(filled.contains(&name), "{name} shows none of the tenant's own rows");
    }

    let disabled = sqlx::query("UPDATE workflows SET enabled = false WHERE id = $1::uuid").bind(workflow);
    assert_eq!(disabled.execute(&mut sql).await.unwrap().rows_affected(), 0);
    let given_away = sqlx::query("UPDATE workflows SET organization_id = $1").bind(theirs.admin.organization_id);
    assert!(given_away.execute(&mut sql).await.unwrap_err().to_string().contains("row-level security"));
    assert_eq!(count(&mut sql, format!("published_listings('{{{workflow}}}')")).await, 0);
    sql.close().await.unwrap();
}

#[tokio::test]
async fn the_applications_role_hides_a_private_workflow_from_colleagues() {
    let Owner { admin, ids, .. } = Owner::new().await;
    let workflow = &ids["learned-workflows"];
    admin.patch(&format!("{WORKFLOWS}/{workflow}"), json!({"scope": "user"}), 200).await;
    let (mut author, mut colleague) =
        (application(Some(&admin)).await, application(Some(&admin.colleague("member"))).await);
    for name in [
        "workflows",
        "listed_workflows",
        "workflow_versions",
        "listings",
        "workflow_stats",
        "invocations",
        "invocation_tallies",
        "workflow_labels",
    ] {
        assert!(count(&mut author, name.into()).await > 0, "{name}");
        assert_eq!(count(&mut colleague, name.into()).await, 0, "{name}");
    }
}
