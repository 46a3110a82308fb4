//! A small customer portal, with made-up companies, for the demo to work in.

use std::net::SocketAddr;

use poem::endpoint::make_sync;
use poem::listener::TcpAcceptor;
use poem::web::{Html, Json, Query};
use poem::{Route, handler};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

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

pub struct Portal {
    pub address: SocketAddr,
    _server: AbortOnDropHandle<std::io::Result<()>>,
}

pub async fn start() -> std::io::Result<Portal> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    let routes = Route::new().at("/", make_sync(|_| Html(include_str!("portal.html")))).at("/customer", customer);
    let server = poem::Server::new_with_acceptor(TcpAcceptor::from_tokio(listener)?).run(routes);
    Ok(Portal { address, _server: AbortOnDropHandle::new(tokio::spawn(server)) })
}

#[handler]
fn customer(Query(lookup): Query<Lookup>) -> Json<Option<&'static Customer>> {
    Json(CUSTOMERS.iter().find(|known| known.id.eq_ignore_ascii_case(lookup.id.trim())))
}
