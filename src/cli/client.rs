//! How the client commands call the REST API and print its answers.

use std::io::Write;

use anyhow::{Context, bail, ensure};
use futures::{TryStream, TryStreamExt, stream};
use reqwest::{Method, RequestBuilder, Response};
use serde::Serialize;
use serde_json::{Value, json};
use uuid::Uuid;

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
        bail!(
            "{} ({})",
            problem["detail"].as_str().unwrap_or("the server refused"),
            problem["code"].as_str().unwrap_or(status.as_str())
        )
    }

    /// The answer's JSON; null for an answer without a body.
    pub async fn call(&self, request: RequestBuilder) -> anyhow::Result<Value> {
        let body = self.send(request).await?.bytes().await?;
        Ok(if body.is_empty() { Value::Null } else { serde_json::from_slice(&body)? })
    }

    pub async fn get(&self, path: &str) -> anyhow::Result<Value> {
        self.call(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: &impl Serialize) -> anyhow::Result<Value> {
        self.call(self.request(Method::POST, path).json(body)).await
    }

    /// The pages of a list, each fetched when it is wanted.
    pub fn pages(&self, path: &str, filter: &impl Serialize) -> impl TryStream<Ok = Value, Error = anyhow::Error> {
        stream::try_unfold(Some(None::<String>), move |cursor| async move {
            let Some(cursor) = cursor else { return Ok(None) };
            let request = self.request(Method::GET, path).query(filter).query(&[("limit", PAGE_SIZE)]);
            let page = self.call(request.query(&[("cursor", cursor)])).await?;
            ensure!(page["items"].is_array(), "the server's answer is no list");
            let next = page["next_cursor"].as_str().map(|cursor| Some(cursor.to_owned()));
            Ok(Some((page, next)))
        })
    }

    /// A whole list, as one page.
    pub async fn every_page(&self, path: &str, filter: &impl Serialize) -> anyhow::Result<Value> {
        let join = async |mut earlier: Value, mut page: Value| {
            let mut items = take_items(&mut earlier);
            items.append(&mut take_items(&mut page));
            page["items"] = items.into();
            Ok(page)
        };
        self.pages(path, filter).try_fold(Value::Null, join).await
    }

    /// Prints a whole list. For a table it keeps only the cells, since a list may be very long.
    pub async fn list(&self, path: &str, filter: &impl Serialize, fields: &[&str]) -> anyhow::Result<()> {
        if self.json {
            return print(format!("{:#}", self.every_page(path, filter).await?));
        }
        let rows = self.pages(path, filter).map_ok(|page| cells(&page, fields)).try_concat().await?;
        print(aligned(fields, rows))
    }

    /// Deletes an item of a list, and says so with the word `done`.
    pub async fn delete(&self, path: &str, id: Uuid, done: &str) -> anyhow::Result<()> {
        self.call(self.request(Method::DELETE, &format!("{path}/{id}"))).await?;
        self.show(&json!({"deleted": id}), |_| format!("{done} {id}"))
    }

    /// Prints an answer: as it is with `--json`, else as `words` puts it.
    pub fn show(&self, answer: &Value, words: impl FnOnce(&Value) -> String) -> anyhow::Result<()> {
        print(if self.json { format!("{answer:#}") } else { words(answer) })
    }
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

pub fn take_items(page: &mut Value) -> Vec<Value> {
    page["items"].as_array_mut().map(std::mem::take).unwrap_or_default()
}

/// The given fields of a page's items, in aligned columns.
pub fn table(page: &Value, fields: &[&str]) -> String {
    aligned(fields, cells(page, fields))
}

fn cells(page: &Value, fields: &[&str]) -> Vec<Vec<String>> {
    let items = page["items"].as_array().into_iter().flatten();
    items.map(|item| fields.iter().map(|field| plain(&item[field]).replace('\n', " ")).collect()).collect()
}

fn aligned(fields: &[&str], mut rows: Vec<Vec<String>>) -> String {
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
