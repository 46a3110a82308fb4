//! How the client commands call the REST API and print its answers.

use std::io::Write;

use anyhow::{Context, bail};
use futures::{TryStream, TryStreamExt, stream};
use reqwest::{Method, RequestBuilder, Response};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use super::answers::{Answer, Page, Row};
use crate::standalone::{Access, DataDir};

const DEFAULT_URL: &str = "http://127.0.0.1:8470";
const PAGE_SIZE: u32 = 1000;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Client")]
pub struct ClientArgs {
    /// The Legwork server [default: the one that `legwork up` started here]
    #[arg(long, env = "LEGWORK_URL", global = true)]
    server: Option<String>,
    /// An API key or a JWT [default: the key that `legwork up` made]
    #[arg(long, env = "LEGWORK_TOKEN", hide_env_values = true, global = true)]
    token: Option<String>,
    /// Print the API's JSON
    #[arg(long, global = true)]
    pub json: bool,
}

/// The body of a refusal. A proxy's may be anything.
#[derive(Default, Deserialize)]
struct Problem {
    code: Option<String>,
    detail: Option<String>,
}

pub struct Client {
    http: reqwest::Client,
    access: Access,
    pub json: bool,
}

impl Client {
    pub fn connect(args: &ClientArgs, data_dir: &DataDir) -> anyhow::Result<Self> {
        let local = if args.server.is_some() && args.token.is_some() { None } else { data_dir.access()? };
        let url = args.server.as_deref().or(local.as_ref().map(|local| local.url.as_str())).unwrap_or(DEFAULT_URL);
        let url = url.trim_end_matches('/').to_owned();
        // The key that `up` made goes to no other server.
        let local_token =
            local.filter(|local| local.url == url.replace("//localhost", "//127.0.0.1")).map(|local| local.token);
        let token = args
            .token
            .clone()
            .or(local_token)
            .context("no key for the server: start `legwork up`, or set LEGWORK_TOKEN")?;
        Ok(Self::new(Access { url, token }, args.json))
    }

    pub fn new(access: Access, json: bool) -> Self {
        let mut http = reqwest::Client::builder();
        // Reading the system's certificates takes longer than all the rest of a command.
        if access.url.starts_with("http://127.0.0.1:") {
            http = http.tls_certs_only([]);
        }
        Self { http: http.build().expect("a TLS backend is built in"), access, json }
    }

    pub fn server(&self) -> &str {
        &self.access.url
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.access.url)).bearer_auth(&self.access.token)
    }

    /// Sends a request; a problem document becomes an error with its detail.
    pub async fn send(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        let response = request.send().await.map_err(reqwest::Error::without_url);
        let response = response
            .with_context(|| format!("cannot reach Legwork at {}; is `legwork up` running?", self.access.url))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let problem: Value = response.json().await.unwrap_or_default();
        if self.json {
            print(format!("{problem:#}"))?;
        }
        let Problem { code, detail } = serde_json::from_value(problem).unwrap_or_default();
        bail!("{} ({})", detail.as_deref().unwrap_or("the server refused"), code.as_deref().unwrap_or(status.as_str()))
    }

    /// Sends a request and reads its answer. An answer without a body reads as null.
    pub async fn call<T: DeserializeOwned>(&self, request: RequestBuilder) -> anyhow::Result<T> {
        let body = self.send(request).await?.bytes().await?;
        let json: &[u8] = if body.is_empty() { b"null" } else { &body };
        serde_json::from_slice(json).context("cannot read the server's answer")
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        self.call(self.request(Method::GET, path)).await
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> anyhow::Result<T> {
        self.call(self.request(Method::POST, path).json(body)).await
    }

    /// The items of a list, a page at a time. Each page is fetched when it is wanted.
    pub fn pages<T: DeserializeOwned>(
        &self,
        path: &str,
        filter: &impl Serialize,
    ) -> impl TryStream<Ok = Vec<T>, Error = anyhow::Error> {
        stream::try_unfold(Some(None::<String>), move |cursor| async move {
            let Some(cursor) = cursor else { return Ok(None) };
            let request = self.request(Method::GET, path).query(filter).query(&[("limit", PAGE_SIZE)]);
            let page: Page<T> = self.call(request.query(&[("cursor", cursor)])).await?;
            Ok(Some((page.items, page.next_cursor.map(Some))))
        })
    }

    /// A whole list, as one page.
    pub async fn every_page<T: DeserializeOwned>(
        &self,
        path: &str,
        filter: &impl Serialize,
    ) -> anyhow::Result<Page<T>> {
        Ok(Page { items: self.pages(path, filter).try_concat().await?, next_cursor: None })
    }

    /// Prints a whole list. For a table it keeps only the cells, since a list may be very long.
    pub async fn list(&self, path: &str, filter: &impl Serialize, fields: &[&str]) -> anyhow::Result<()> {
        if self.json {
            return print_json(&self.every_page::<Row>(path, filter).await?);
        }
        let rows = self.pages::<Row>(path, filter).map_ok(|rows| cells(&rows, fields)).try_concat().await?;
        print(aligned(fields, rows))
    }

    /// Deletes an item of a list, and says so with the word `done`.
    pub async fn delete(&self, path: &str, id: Uuid, done: &str) -> anyhow::Result<()> {
        self.send(self.request(Method::DELETE, &format!("{path}/{id}"))).await?;
        self.say(&json!({"deleted": id}), format!("{done} {id}"))
    }

    /// Prints an answer: as it is with `--json`, else as `words` puts it.
    pub fn show<T>(&self, answer: &Answer<T>, words: impl FnOnce(&T) -> String) -> anyhow::Result<()> {
        if self.json { print_json(answer) } else { print(words(answer)) }
    }

    /// Prints `json` with `--json`, and else `words`.
    pub fn say(&self, json: &impl Serialize, words: impl AsRef<str>) -> anyhow::Result<()> {
        if self.json { print_json(json) } else { print(words) }
    }
}

fn print_json(json: &impl Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string_pretty(json)?)
}

/// Prints a line. Text from pages and listings cannot steer the terminal.
pub fn print(line: impl AsRef<str>) -> anyhow::Result<()> {
    let line = line.as_ref().replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}");
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

/// A JSON value as a person would write it.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().all(Value::is_string) => {
            items.iter().map(plain).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

/// The API's word for a variant of an enum.
pub fn word(variant: impl Serialize) -> String {
    plain(&json!(variant))
}

/// The given fields of each row, in aligned columns.
pub fn table(rows: &[Row], fields: &[&str]) -> String {
    aligned(fields, cells(rows, fields))
}

fn cells(rows: &[Row], fields: &[&str]) -> Vec<Vec<String>> {
    let cell = |row: &Row, field: &str| row.get(field).map(plain).unwrap_or_default();
    rows.iter().map(|row| fields.iter().map(|field| cell(row, field)).collect()).collect()
}

/// Cells in aligned columns, under the names of their fields.
pub fn aligned(fields: &[&str], mut rows: Vec<Vec<String>>) -> String {
    for cell in rows.iter_mut().flatten().filter(|cell| cell.contains('\n')) {
        *cell = cell.replace('\n', " ");
    }
    rows.insert(0, fields.iter().map(|field| field.trim_start_matches("marketplace_").to_uppercase()).collect());
    let widths: Vec<usize> =
        (0..fields.len()).map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
