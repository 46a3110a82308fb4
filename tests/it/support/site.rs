//! A web site on loopback that remembers what it received.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use poem::endpoint::make;
use poem::http::StatusCode;
use poem::listener::TcpAcceptor;
use poem::web::Html;
use poem::{IntoResponse, Response};
use tokio_util::task::AbortOnDropHandle;

use super::{eventually, project_path};

#[derive(Debug, Clone, Default)]
pub struct Received {
    /// The address that its connection comes from.
    pub peer: String,
    pub method: String,
    pub path: String,
    pub query: String,
    pub headers: poem::http::HeaderMap,
    pub body: String,
}

impl Received {
    /// A field of the query or of a form body; empty if there is none.
    pub fn field(&self, name: &str) -> String {
        let mut fields =
            [&self.query, &self.body].into_iter().flat_map(|part| url::form_urlencoded::parse(part.as_bytes()));
        fields.find(|(key, _)| key == name).map(|(_, value)| value.into_owned()).unwrap_or_default()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

pub struct Site {
    pub origin: String,
    received: Arc<Mutex<Vec<Received>>>,
    pages: Arc<Mutex<HashMap<String, String>>>,
    _server: AbortOnDropHandle<std::io::Result<()>>,
}

impl Site {
    /// Answers with `handler`, unless `set` gave the path a page.
    pub async fn with<F>(handler: impl Fn(Received) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send,
    {
        let received = Arc::<Mutex<Vec<Received>>>::default();
        let pages = Arc::<Mutex<HashMap<String, String>>>::default();
        let state = Arc::new((received.clone(), pages.clone(), handler));
        let endpoint = make(move |mut request: poem::Request| {
            let state = state.clone();
            async move {
                let (received, pages, handler) = &*state;
                let request = Received {
                    body: String::from_utf8_lossy(&request.take_body().into_vec().await.unwrap_or_default())
                        .into_owned(),
                    peer: request.remote_addr().to_string(),
                    method: request.method().to_string(),
                    path: request.uri().path().to_owned(),
                    query: request.uri().query().unwrap_or_default().to_owned(),
                    headers: request.headers().clone(),
                };
                received.lock().unwrap().push(request.clone());
                let page = pages.lock().unwrap().get(&request.path).cloned();
                match page {
                    Some(page) => html(page),
                    None => handler(request).await,
                }
            }
        });
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let server = poem::Server::new_with_acceptor(TcpAcceptor::from_tokio(listener).unwrap()).run(endpoint);
        Self { origin, received, pages, _server: AbortOnDropHandle::new(tokio::spawn(server)) }
    }

    /// Serves a folder's files, and answers any request that is no GET with a plain page.
    pub async fn folder(folder: PathBuf) -> Self {
        Self::with(move |request| std::future::ready(file_response(&folder, &request))).await
    }

    /// Serves `tests/pages`.
    pub async fn start() -> Self {
        Self::folder(project_path("tests/pages")).await
    }

    /// Serves `page` at `/`, beside `tests/pages`.
    pub async fn showing(page: &str) -> Self {
        let site = Self::start().await;
        site.set("/", page);
        site
    }

    /// Gives a path a page, or another one.
    pub fn set(&self, path: &str, page: &str) {
        self.pages.lock().unwrap().insert(path.into(), page.into());
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn received(&self, path: &str) -> Vec<Received> {
        self.received.lock().unwrap().iter().filter(|request| request.path == path).cloned().collect()
    }

    /// The requests for a path, once there are at least `count`.
    pub async fn wait_for(&self, path: &str, count: usize) -> Vec<Received> {
        eventually(&format!("{path} has had {count} requests"), async || {
            Some(self.received(path)).filter(|all| all.len() >= count)
        })
        .await
    }
}

pub fn html(page: impl Into<String> + Send) -> Response {
    Html(page).into_response()
}

pub fn file_response(folder: &Path, request: &Received) -> Response {
    if request.method != "GET" {
        return html("<!doctype html><p>Received</p>");
    }
    let mut path = folder.join(request.path.trim_start_matches('/'));
    if path.is_dir() {
        path.push("index.html");
    }
    let content_type = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    match std::fs::read(path) {
        Ok(bytes) => Response::builder().content_type(content_type).body(bytes),
        Err(_) => StatusCode::NOT_FOUND.into_response(),
    }
}
