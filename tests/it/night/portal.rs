//! A portal with a login, which keeps the open customer in its session. It speaks HTTP by hand, so that it can fail in
//! every way that a server can.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use crate::support::*;

const SIGN_IN: &str = r#"<h1>Sign in</h1><form method=post action=/login><label>User name <input name=user></label>
    <label>Password <input name=password type=password></label><button>Sign in</button></form>"#;
const SEARCH: &str =
    r#"<h1>Customers</h1><form action=/open><label>Customer <input name=customer></label><button>Open</button></form>"#;
const NOTE: &str =
    r#"<form method=post action=/note><label>Note <input name=note></label><button>Save</button></form>"#;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    Status(u16),
    /// 429, for so many seconds.
    Limit(u64),
    Reset,
    Close,
    Hang,
    /// A page that fills its tab's memory.
    Crash,
    Delay(Duration),
}

/// A fault, and whether the request is carried out all the same.
pub enum Mishap {
    Before(Fault),
    After(Fault),
}

type Script = Box<dyn FnMut(&Received, &mut Books) -> Option<Mishap> + Send>;

#[derive(Default)]
pub struct Books {
    /// The open customer of each.
    pub sessions: HashMap<String, String>,
    /// The customer that each went to, and its text.
    pub notes: Vec<(String, String)>,
    pub sign_ins: usize,
    pub requests: Vec<(Instant, Received)>,
    /// Where the next sign-in leads, after a link that asks to come back.
    wanted: Option<String>,
    script: Option<Script>,
}

pub struct Portal {
    pub origin: String,
    books: Arc<Mutex<Books>>,
    server: Option<AbortOnDropHandle<()>>,
}

impl Portal {
    pub async fn start() -> Self {
        let mut portal =
            Self { origin: format!("http://127.0.0.1:{}", free_port()), books: Arc::default(), server: None };
        portal.come_back().await;
        portal
    }

    pub fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap()
    }

    pub fn script(&self, script: impl FnMut(&Received, &mut Books) -> Option<Mishap> + Send + 'static) {
        self.books().script = Some(Box::new(script));
    }

    /// The next request for `path` meets it.
    pub fn once(&self, path: &'static str, mishap: Mishap) {
        let mut mishap = Some(mishap);
        self.script(move |request, _| mishap.take_if(|_| request.path == path));
    }

    /// It closes its connections, and accepts none.
    pub async fn go_down(&mut self) {
        let server = self.server.take().unwrap();
        server.abort();
        drop(server.await);
    }

    pub async fn come_back(&mut self) {
        let (listener, books) = (TcpListener::bind(&self.origin["http://".len()..]).await.unwrap(), self.books.clone());
        self.server = Some(AbortOnDropHandle::new(tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((connection, _)) = listener.accept().await {
                connections.spawn(serve(connection, books.clone()));
            }
        })));
    }

    pub fn times(&self, path: &str) -> Vec<Instant> {
        self.books().requests.iter().filter(|(_, request)| request.path == path).map(|(at, _)| *at).collect()
    }

    pub async fn wait_for(&self, path: &str, count: usize) {
        eventually(&format!("{path} has had {count} requests"), async || {
            (self.times(path).len() >= count).then_some(())
        })
        .await;
    }
}

async fn serve(connection: TcpStream, books: Arc<Mutex<Books>>) -> Option<()> {
    let mut connection = BufReader::new(connection);
    loop {
        let request = read_request(&mut connection).await?;
        let (mishap, answer) = {
            let books = &mut *books.lock().unwrap();
            let mut script = books.script.take();
            let mishap = script.as_mut().and_then(|script| script(&request, books));
            books.script = script;
            books.requests.push((Instant::now(), request.clone()));
            let answer = (!matches!(mishap, Some(Mishap::Before(_)))).then(|| books.carry_out(&request));
            (mishap, answer)
        };
        let answer = match mishap {
            None => answer?,
            Some(Mishap::Before(fault) | Mishap::After(fault)) => match fault {
                Fault::Status(status) => response(status, "", "<h1>Something went wrong</h1>"),
                Fault::Limit(seconds) => response(429, &format!("retry-after: {seconds}\r\n"), SIGN_IN),
                Fault::Crash => response(
                    200,
                    "",
                    "<script>for (const kept = []; ; ) kept.push(new Uint8Array(1e7).fill(1))</script>",
                ),
                Fault::Reset => return connection.get_ref().set_zero_linger().ok(),
                Fault::Close => return None,
                Fault::Hang => std::future::pending().await,
                Fault::Delay(delay) => {
                    tokio::time::sleep(delay).await;
                    answer?
                }
            },
        };
        connection.write_all(answer.as_bytes()).await.ok()?;
    }
}

async fn read_request(connection: &mut BufReader<TcpStream>) -> Option<Received> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        connection.read_line(&mut head).await.ok().filter(|length| *length > 0)?;
    }
    let (method, target) = head.split_once(" HTTP/")?.0.split_once(' ')?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let fields = head.lines().filter_map(|line| line.split_once(": "));
    let headers = fields.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
    let mut request =
        Received { method: method.into(), path: path.into(), query: query.into(), headers, ..Received::default() };
    let length = request.header("content-length").parse().unwrap_or(0);
    connection.take(length).read_to_string(&mut request.body).await.ok()?;
    Some(request)
}

impl Books {
    fn carry_out(&mut self, request: &Received) -> String {
        let session = request.header("cookie").split("; ").find_map(|cookie| cookie.strip_prefix("session="));
        let redirect = |to: &str, headers: &str| response(303, &format!("location: {to}\r\n{headers}"), "");
        match (request.path.as_str(), session.and_then(|session| self.sessions.get_mut(session))) {
            ("/signin", _) => response(200, "", SIGN_IN),
            ("/login", _) => {
                let session = uuid::Uuid::new_v4().to_string();
                self.sign_ins += 1;
                self.sessions.insert(session.clone(), String::new());
                redirect(
                    &self.wanted.take().unwrap_or("/".into()),
                    &format!("set-cookie: session={session}; HttpOnly\r\n"),
                )
            }
            (_, None) => {
                self.wanted = (request.path == "/open" && request.query.ends_with("&back"))
                    .then(|| format!("/open?{}", request.query));
                redirect("/signin", "")
            }
            ("/open", Some(open)) => {
                *open = request.field("customer");
                let recent = format!("set-cookie: recent={}\r\n", hex::encode(&*open));
                response(200, &recent, &format!("<h1>Customer {open}</h1>{NOTE}"))
            }
            ("/note", Some(open)) => {
                self.notes.push((open.clone(), request.field("note")));
                redirect("/saved", "")
            }
            ("/saved", _) => response(200, "", "<p role=status>Note saved</p>"),
            _ => response(200, "", SEARCH),
        }
    }
}

fn response(status: u16, headers: &str, body: &str) -> String {
    let body = format!("<!doctype html><link rel=icon href=data:,>{body}");
    format!("HTTP/1.1 {status} \r\ncontent-type: text/html\r\ncontent-length: {}\r\n{headers}\r\n{body}", body.len())
}
