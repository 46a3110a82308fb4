//! Runs that begin further on or wait less, judged by what they read and by what the portal received.

use itertools::Itertools;
use poem::Response;

use super::*;
use crate::batches::stopped;

const NAMES: [&str; 6] = ["Bo Li", "Cy Dee", "Dana Ek", "Eve Fox", "Flo Gray", "Gus Hill"];
const SEARCH: &str =
    r#"<h1>Customers</h1><form action="/customer"><label>Name <input name="name"></label><button>Find</button></form>"#;

fn customer(name: &str, plan: &str) -> Response {
    html(format!("<h1>Customer</h1><dl><dt>Name</dt><dd>{name}</dd><dt>Plan</dt><dd id=plan>{plan}</dd></dl>"))
}

fn plan_of(name: &str) -> String {
    format!("Plan {}", name.bytes().map(u32::from).sum::<u32>())
}

/// A server of the test's own, where no other test's runs push an open page out.
struct Office {
    _server: Server,
    client: Client,
    site: Site,
}

impl Office {
    async fn with(portal: impl Fn(Received) -> Response + Send + Sync + 'static) -> Self {
        Self::on(Deployment::new(), portal).await
    }

    async fn on(deployment: Deployment, portal: impl Fn(Received) -> Response + Send + Sync + 'static) -> Self {
        let server = deployment.with("LEGWORK_EMBEDDING_MODEL", "none").up();
        let site = Site::with(move |request| std::future::ready(portal(request))).await;
        Self { client: server.admin(), site, _server: server }
    }

    async fn teach(&self, task: &str, actions: &[Value]) -> Value {
        self.client.learn(&self.client.demonstrate(task, &self.site.url("/"), json!(actions)).await).await
    }

    /// Opens the search by a link, and reads a plan.
    async fn teach_lookup(&self, link: &str) -> Value {
        self.teach(r#"Look up the name "Ann Lee""#, &lookup_steps(link)).await
    }

    /// The plan that a run read, and how often it loaded the search.
    async fn look_up(&self, workflow: &Value, params: Value) -> (String, usize) {
        let searches = self.site.received("/search").len();
        let run = self.client.invoke(workflow, json!({"params": params, "screenshots": "on_failure"})).await;
        assert_eq!(run["status"], "succeeded", "{run:#}");
        (text(&run["output"]["plan"]).to_owned(), self.site.received("/search").len() - searches)
    }

    /// The rows' results, and how often they loaded the start page.
    async fn batch(&self, workflow: &Value, names: &[&str]) -> (Vec<Value>, usize) {
        let loads = self.site.received("/").len();
        let request = self.client.request(Method::POST, &format!("{WORKFLOWS}/{}/batches", text(&workflow["id"])));
        let batch = self.client.expect(request.body(format!("name\n{}", names.join("\n"))), 202).await;
        let path = format!("/v1/batches/{}", text(&batch["id"]));
        stopped(&self.client, &path).await;
        let results = self.client.get(&format!("{path}/results"), 200).await;
        (items(&results).to_vec(), self.site.received("/").len() - loads)
    }
}

fn lookup_steps(link: &str) -> Vec<Value> {
    vec![
        action("click", link, ""),
        action("type", "input", "Ann Lee"),
        action("click", "button", ""),
        action("extract", "#plan", "plan"),
    ]
}

#[tokio::test]
async fn a_shortcut_that_lands_elsewhere_gives_way_to_the_long_way() {
    // Once it is strict, the portal answers only the search that it has just shown, and else with the last customer.
    let desk = Arc::new(Mutex::new((false, false, String::new())));
    let shared = desk.clone();
    let office = Office::with(move |request| {
        let (is_strict, is_searching, last) = &mut *shared.lock().unwrap();
        match request.path.as_str() {
            "/search" => {
                *is_searching = true;
                html(SEARCH)
            }
            "/customer" => {
                if std::mem::take(is_searching) || !*is_strict {
                    *last = request.field("name");
                }
                customer(last, &plan_of(last))
            }
            _ => html(r#"<a href="/search">Customers</a>"#),
        }
    })
    .await;
    let workflow = office.teach_lookup("a").await;
    for (name, searches) in NAMES.into_iter().zip([1, 1, 0, 0]) {
        assert_eq!(office.look_up(&workflow, json!({"name": name})).await, (plan_of(name), searches), "{name}");
    }
    assert_eq!(office.site.received("/customer").last().unwrap().header("referer"), office.site.url("/search"));

    let pictured = office.client.invoke(&workflow, json!({"params": {"name": "Ida Joy"}})).await;
    assert_eq!((office.client.steps(&pictured).await.len(), office.site.received("/search").len()), (6, 4));

    desk.lock().unwrap().0 = true;
    for name in &NAMES[4..] {
        assert_eq!(office.look_up(&workflow, json!({"name": name})).await, (plan_of(name), 1), "{name}");
    }
}

#[tokio::test]
async fn a_step_that_sets_a_cookie_is_never_passed_over() {
    let office = Office::with(|request| match request.path.as_str() {
        "/north" => {
            html(r#"<a id="on" href="/search">Customers</a>"#).with_header("set-cookie", "region=north").into_response()
        }
        "/search" => html(SEARCH),
        "/customer" if request.header("cookie") == "region=north" => customer(&request.field("name"), "Northern"),
        "/customer" => customer(&request.field("name"), "Standard"),
        _ => html(r#"<a href="/north">North</a>"#),
    })
    .await;
    let steps = [vec![action("click", "a", "")], lookup_steps("#on")].concat();
    let workflow = office.teach(r#"Look up the name "Ann Lee""#, &steps).await;
    for name in &NAMES[..4] {
        assert_eq!(office.look_up(&workflow, json!({"name": name})).await.0, "Northern");
    }
}

#[tokio::test]
async fn a_session_that_another_workflow_has_used_takes_the_long_way() {
    let region = Mutex::new(String::new());
    let office = Office::with(move |request| match request.path.as_str() {
        "/session" => Redirect::see_other("/").with_header("set-cookie", "session=1").into_response(),
        _ if request.header("cookie").is_empty() => html(
            r#"<form method="post" action="/session"><label>Username <input id="user" name="user"></label>
            <label>Password <input id="word" name="word" type="password"></label><button>Sign in</button></form>"#,
        ),
        "/search" => {
            *region.lock().unwrap() = request.field("region");
            html(SEARCH)
        }
        "/customer" => customer(&request.field("name"), &region.lock().unwrap()),
        _ => html(r#"<a id="north" href="/search?region=Northern">North</a> <a id="south" href="/search?region=Southern">South</a>"#),
    })
    .await;
    let teach = async |link| {
        let sign_in = vec![
            action("type", "#user", "clerk"),
            action("type", "#word", "tall-Otter-58"),
            action("click", "button", ""),
        ];
        let task = r#"Sign in with username "clerk" and password "tall-Otter-58", then look up the name "Ann Lee""#;
        office.teach(task, &[sign_in, lookup_steps(link)].concat()).await
    };
    let (north, south) = (teach("#north").await, teach("#south").await);
    let params = |name| json!({"username": "clerk", "password": "tall-Otter-58", "name": name});
    let mut runs = Vec::new();
    for name in &NAMES[..4] {
        runs.push(office.look_up(&north, params(*name)).await);
    }
    assert_eq!(runs.last().unwrap(), &("Northern".to_owned(), 0), "{runs:?}");
    assert_eq!(office.look_up(&south, params(NAMES[4])).await, ("Southern".to_owned(), 1));
    assert_eq!(office.look_up(&north, params(NAMES[5])).await, ("Northern".to_owned(), 1));
}

fn json_reply(body: Value) -> Response {
    Response::builder().content_type("application/json").body(body.to_string())
}

#[tokio::test]
async fn what_a_row_leaves_in_the_page_reaches_no_write() {
    let office = Office::with(|_| json_reply(json!({"ok": true}))).await;
    office.site.set(
        "/",
        r#"<h1>Orders</h1><label>Name <input id="who"></label><button id="go">Place order</button><p role="status"></p><script>
        let gift;
        who.oninput = () => { document.querySelector("p").textContent = "" };
        go.onclick = async () => {
          await fetch("/deed", {method: "POST", body: JSON.stringify({name: who.value, gift})});
          if (who.value.startsWith("Eve")) gift = "hamper";
          who.value = "";
          document.querySelector("p").textContent = "Order placed";
        }</script>"#,
    );
    let steps = [action("type", "#who", "Ann Lee"), action("click", "#go", "")];
    let workflow = office.teach(r#"Place an order for the name "Ann Lee""#, &steps).await;
    eventually("rows stay in the page", async || {
        let before = office.site.received("/deed").len();
        let (rows, loads) = office.batch(&workflow, &NAMES).await;
        assert!(rows.iter().all(|row| row["status"] == "succeeded"), "{rows:#?}");
        let sent = office.site.received("/deed").into_iter().skip(before).map(|deed| deed.body).collect_vec();
        assert_eq!(sent, NAMES.map(|name| json!({"name": name}).to_string()));
        (loads < NAMES.len()).then_some(())
    })
    .await;
}

/// Shows the name that was asked for, and whatever plan it last heard of. `then` runs after each answer.
fn lookup_app(then: &str) -> String {
    format!(
        r#"<h1>Customers</h1><label>Name <input id="who"></label><button id="go">Find</button>
        <dl><dt>Customer</dt><dd id="shown"></dd><dt>Plan</dt><dd id="plan"></dd></dl><script>
        go.onclick = async () => {{
          const reply = await (await fetch("/plan?name=" + encodeURIComponent(who.value))).json();
          shown.textContent = reply.name;
          if (reply.plan) plan.textContent = reply.plan;
          {then}
        }}</script>"#
    )
}

fn lookup_app_steps() -> [Value; 3] {
    [action("type", "#who", "Ann Lee"), action("click", "#go", ""), action("extract", "#plan", "plan")]
}

fn plan_reply(request: Received) -> Response {
    let name = request.field("name");
    json_reply(json!({"name": name, "plan": (name != "Flo Gray").then(|| plan_of(&name))}))
}

#[tokio::test]
async fn a_row_never_reads_what_the_last_one_left_on_the_page() {
    let office = Office::with(plan_reply).await;
    office.site.set("/", &lookup_app(""));
    let workflow = office.teach(r#"Look up the name "Ann Lee""#, &lookup_app_steps()).await;
    eventually("rows stay in the page", async || {
        let (rows, loads) = office.batch(&workflow, &NAMES).await;
        for (name, row) in NAMES.into_iter().zip(&rows) {
            let plan = row["output"]["plan"].as_str().unwrap_or_default();
            assert_eq!(plan, if name == "Flo Gray" { String::new() } else { plan_of(name) }, "{row:#}");
        }
        (loads < NAMES.len() - 1).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_timer_is_waited_for_unless_it_is_known_to_bring_nothing() {
    let office = Office::with(plan_reply).await;
    office.site.set("/", &lookup_app(r#"setTimeout(() => { plan.textContent += " (confirmed)" }, 400)"#));
    let workflow = office.teach(r#"Look up the name "Ann Lee""#, &lookup_app_steps()).await;
    for name in &NAMES[..4] {
        assert_eq!(office.look_up(&workflow, json!({"name": name})).await.0, format!("{} (confirmed)", plan_of(name)));
    }

    // The next step's request tells whether the idle timer was waited for.
    let computes_for_gus = r#"setTimeout(() => { window.hasFired = true }, 900);
        for (let slice = 0; who.value == "Gus Hill" && slice < 8; slice++) {
          for (const end = Date.now() + 60; Date.now() < end; );
          await new Promise((resume) => setTimeout(resume));
        }
        window.isComputed = true"#;
    let page = lookup_app(computes_for_gus)
        + r#"<button id="more" onclick="fetch('/history', {headers: {waited: !!window.hasFired, computed: !!window.isComputed}}).then(() => past.hidden = false)">History</button>
        <h2 id="past" hidden>No earlier plans</h2>"#;
    office.site.set("/", &page);
    let steps = [&lookup_app_steps()[..], &[action("click", "#more", "")]].concat();
    let workflow = office.teach(r#"Show the history of the name "Ann Lee""#, &steps).await;
    let mut waits = Vec::new();
    let mut names = NAMES[..4].iter().cycle();
    eventually("the idle timer is passed over", async || {
        let name = names.next().unwrap();
        assert_eq!(office.look_up(&workflow, json!({"name": name})).await.0, plan_of(name));
        waits.push(office.site.received("/history").last().unwrap().header("waited") == "true");
        waits.contains(&false).then_some(())
    })
    .await;
    assert_eq!(waits[..2], [true, true]);

    // A page that computes in slices is in no lull, however long it shows nothing.
    office.look_up(&workflow, json!({"name": "Gus Hill"})).await;
    assert_eq!(office.site.received("/history").last().unwrap().header("computed"), "true");
}

#[tokio::test]
async fn a_refusal_waits_only_for_what_may_still_come() {
    // A run that waited out this timeout would outlast the test's patience.
    let office = Office::on(Deployment::new().with("LEGWORK_STEP_TIMEOUT", "3600"), plan_reply).await;
    office.site.set("/", &lookup_app(""));
    let workflow = office.teach(r#"Look up the name "Ann Lee""#, &lookup_app_steps()).await;

    office
        .site
        .set("/", &(lookup_app("") + "<script>go.hidden = true; setTimeout(() => go.hidden = false, 3000)</script>"));
    assert_eq!(office.look_up(&workflow, json!({"name": "Bo Li"})).await.0, plan_of("Bo Li"));

    office.site.set("/", &(lookup_app("") + "<script>go.remove()</script>"));
    let run = office.client.invoke(&workflow, json!({"params": {"name": "Bo Li"}})).await;
    assert_eq!((&run["status"], &run["error"]["code"]), (&json!("failed"), &json!("element_not_found")), "{run:#}");
}

#[tokio::test]
async fn rows_share_static_files_and_no_data() {
    let serial = Mutex::new(0);
    let office = Office::with(move |request| {
        let (cached, mut serial) = (Response::builder().header("cache-control", "max-age=600"), serial.lock().unwrap());
        *serial += 1;
        match request.path.as_str() {
            "/app.js" => cached.header("etag", "\"1\"").content_type("text/javascript").body("var own = ''"),
            "/own.js" => cached.content_type("text/javascript").body(format!("own = 'Script {serial}'")),
            "/balance" => cached.body(format!("Balance {serial}")),
            _ => html(format!(
                r#"<h1>{}</h1><p id="plan"></p><script src="/app.js"></script><script>fetch("/balance").then(async (it) => plan.textContent = await it.text())</script>"#,
                request.field("name")
            )),
        }
    })
    .await;
    office.site.set("/", SEARCH);
    let workflow = office.teach(r#"Look up the name "Ann Lee""#, &lookup_steps("")[1..]).await;
    let plans = async || {
        let (rows, _) = office.batch(&workflow, &NAMES).await;
        rows.iter().map(|row| text(&row["output"]["plan"]).to_owned()).collect_vec()
    };
    eventually("rows share the script", async || {
        let before = office.site.received("/app.js").len();
        let plans = plans().await;
        assert!(plans.iter().all_unique(), "{plans:?}");
        (office.site.received("/app.js").len() - before < NAMES.len()).then_some(())
    })
    .await;

    let page = r#"<h1></h1><p id="plan"></p><script src="/app.js"></script><script src="/own.js"></script>
        <script>document.querySelector("h1").textContent = new URLSearchParams(location.search).get("name"); plan.textContent = own</script>"#;
    office.site.set("/customer", page);
    let plans = plans().await;
    assert!(plans.iter().all_unique() && plans[0].starts_with("Script"), "{plans:?}");
}

#[tokio::test]
async fn a_page_that_hands_out_the_next_record_is_never_passed_over() {
    let ticket = Mutex::new(100);
    let office = Office::with(move |request| {
        let mut ticket = ticket.lock().unwrap();
        match request.path.as_str() {
            "/next" => {
                *ticket += 1;
                html(format!(r#"<h1>Ticket {ticket}</h1><a id="edit" href="/edit">Edit</a>"#))
            }
            "/edit" => html(r#"<form method="post" action="/deed"><label>Name <input name="name"></label><button>Assign</button></form>"#),
            "/deed" => html("<p>Assigned</p>"),
            _ => html(r#"<a href="/next">Next ticket</a>"#),
        }
    })
    .await;
    let steps = [
        action("click", "a", ""),
        action("click", "#edit", ""),
        action("type", "input", "Ann Lee"),
        action("click", "button", ""),
    ];
    let workflow = office.teach(r#"Assign the next ticket to the name "Ann Lee""#, &steps).await;
    let (rows, _) = office.batch(&workflow, &NAMES).await;
    assert!(rows.iter().all(|row| row["status"] == "succeeded"), "{rows:#?}");
    assert_eq!(["/next", "/deed"].map(|path| office.site.received(path).len()), [NAMES.len() + 1; 2]);
}
