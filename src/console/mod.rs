//! The web console: static files that call the REST API with the user's own key.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use bytes::Bytes;
use include_dir::{Dir, include_dir};
use poem::http::{Method, header};
use poem::{Endpoint, IntoResponse, Request, Response};
use sha2::{Digest, Sha256};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/console/web");
/// In the order in which they apply.
const STYLESHEETS: [&str; 7] = ["base", "shell", "parts", "forms", "runs", "workflows", "live"];

/// No Trusted Types policy may exist, so no string can become markup or code. Screenshots are fetched with the
/// key, and shown as blobs.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'; trusted-types 'none'";

struct File {
    content_type: &'static str,
    caching: &'static str,
    body: Bytes,
}

/// By path. All but the page lie in a folder that is named by their hash, so a browser may keep them for good.
static SITE: LazyLock<HashMap<String, File>> = LazyLock::new(|| {
    let files = files_in(&WEB);
    let hash = files.iter().fold(Sha256::new(), |hash, file| hash.chain_update(file.contents())).finalize();
    let folder = format!("console/{}", hex::encode(&hash[..6]));
    let link = |relation: &str, name: &str| format!(r#"<link rel="{relation}" href="{folder}/{name}">"#);
    let mut links = Vec::from(STYLESHEETS.map(|name| link("stylesheet", &format!("styles/{name}.css"))));
    let mut site = HashMap::new();
    for file in files {
        let name = file.path().to_string_lossy();
        let (content_type, relation) = match name.rsplit_once('.') {
            Some((_, "css")) => ("text/css; charset=utf-8", None),
            Some((_, "svg")) => ("image/svg+xml", Some("icon")),
            Some((_, "js")) => ("text/javascript; charset=utf-8", Some("modulepreload")),
            _ => continue,
        };
        links.extend(relation.map(|relation| link(relation, &name)));
        let (caching, body) = ("public, max-age=31536000, immutable", Bytes::from(file.contents()));
        site.insert(format!("/{folder}/{name}"), File { content_type, caching, body });
    }
    let page = include_str!("web/index.html").replace("<!-- links -->", &links.join("\n")).replace("FOLDER", &folder);
    site.insert("/".into(), File { content_type: "text/html; charset=utf-8", caching: "no-cache", body: page.into() });
    site
});

fn files_in(folder: &Dir<'static>) -> Vec<&'static include_dir::File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}

/// The ticket is in the fragment, which a browser sends to no server.
pub fn link(server: &str, ticket: &str) -> String {
    format!("{server}/#ticket={ticket}")
}

/// Answers for the console's files, and leaves every other request to `api`.
pub async fn around(api: Arc<impl Endpoint>, request: Request) -> poem::Result<Response> {
    let reads = matches!(*request.method(), Method::GET | Method::HEAD);
    let file = match SITE.get(request.uri().path()) {
        Some(file) if reads => file,
        _ => return api.call(request).await.map(IntoResponse::into_response),
    };
    Ok(Response::builder()
        .content_type(file.content_type)
        .header(header::CACHE_CONTROL, file.caching)
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::REFERRER_POLICY, "no-referrer")
        .header("cross-origin-opener-policy", "same-origin")
        .body(file.body.clone()))
}
