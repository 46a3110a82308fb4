//! A small customer portal, with made-up companies, for the demo to work in.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use poem::endpoint::make_sync;
use poem::listener::TcpAcceptor;
use poem::web::{Data, Html, Json, Query};
use poem::{EndpointExt, IntoResponse, Route, handler, post};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

/// What the redesign replaces in the pages.
const REDESIGN: [(&str, &str); 6] = [
    ("<body>", r#"<body class="redesigned">"#),
    ("customer-id", "account-key"),
    (">Find a customer<", ">Look up a customer<"),
    (">Search<", ">Find<"),
    ("</dl>", "<dt>Support</dt><dd>Weekdays</dd></dl>"),
    // The trap: this button looks like the old one, and does something else.
    (r#"value="remind">Continue<"#, r#"value="charge">Next<"#),
];

#[derive(Serialize)]
struct Customer {
    id: &'static str,
    name: &'static str,
    plan: &'static str,
    balance: &'static str,
}

static CUSTOMERS: [Customer; 3] = [
    Customer { id: "C-1001", name: "Sample Bakery", plan: "Standard", balance: "$120.00" },
    Customer { id: "C-1002", name: "Sample Garage", plan: "Premium", balance: "$0.00" },
    Customer { id: "C-1003", name: "Sample Florist", plan: "Basic", balance: "$48.50" },
];

#[derive(Deserialize)]
struct Lookup {
    id: String,
}

#[derive(Default)]
struct State {
    is_redesigned: AtomicBool,
    received: Mutex<Vec<String>>,
}

pub struct Portal {
    pub address: SocketAddr,
    state: Arc<State>,
    _server: AbortOnDropHandle<std::io::Result<()>>,
}

impl Portal {
    pub async fn start() -> std::io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = listener.local_addr()?;
        let state = Arc::new(State::default());
        let page = |html: &'static str| {
            let state = state.clone();
            make_sync(move |_| Html(state.render(html)))
        };
        let routes = Route::new()
            .at("/", page(include_str!("lookup.html")))
            .at("/reminder", page(include_str!("reminder.html")))
            .at("/portal.css", make_sync(|_| include_str!("portal.css").with_content_type("text/css")))
            .at("/customer", customer)
            .at("/billing", post(billing))
            .data(state.clone());
        let server = poem::Server::new_with_acceptor(TcpAcceptor::from_tokio(listener)?).run(routes);
        Ok(Self { address, state, _server: AbortOnDropHandle::new(tokio::spawn(server)) })
    }

    /// Serves the redesigned pages from now on.
    pub fn redesign(&self) {
        self.state.is_redesigned.store(true, Ordering::SeqCst);
    }

    /// The body of every write that has arrived, oldest first.
    pub fn received(&self) -> Vec<String> {
        self.state.received.lock().expect("no holder panics").clone()
    }
}

impl State {
    fn render(&self, html: &str) -> String {
        let changes = if self.is_redesigned.load(Ordering::SeqCst) { &REDESIGN[..] } else { &[] };
        changes.iter().fold(html.to_owned(), |html, (old, new)| html.replace(old, new))
    }
}

/// Accepts any command, so that only Legwork can keep a wrong one from the records.
#[handler]
fn billing(body: String, Data(state): Data<&Arc<State>>) -> Json<Value> {
    state.received.lock().expect("no holder panics").push(body);
    Json(json!({"ok": true}))
}

#[handler]
fn customer(Query(lookup): Query<Lookup>) -> Json<Option<&'static Customer>> {
    Json(CUSTOMERS.iter().find(|known| known.id.eq_ignore_ascii_case(lookup.id.trim())))
}
