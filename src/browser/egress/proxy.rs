//! The SOCKS5 proxy that carries all of Chromium's connections. It resolves each name itself, and connects to the very
//! address that it checked.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::os::fd::AsFd;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use url::Host;

use super::flights::Link;
use super::outbound::{Destination, Stream};
use super::{CatchUp, Egress, Flights, Route};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(30);
const ACCEPT_PAUSE: Duration = Duration::from_millis(250);
const UPLOAD_BUFFER_BYTES: usize = 8 * 1024;
const DOWNLOAD_BUFFER_BYTES: usize = 64 * 1024;
const VERSION: u8 = 5;
const CONNECT: u8 = 1;
const SUCCEEDED: u8 = 0;
const NOT_ALLOWED: u8 = 2;
const UNREACHABLE: u8 = 4;

pub struct Proxy {
    pub url: String,
    pub route: Route,
    _accepting: AbortOnDropHandle<()>,
}

impl Proxy {
    pub async fn start(egress: Egress, flights: Flights, catch_up: CatchUp) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("socks5://{}", listener.local_addr()?);
        let route = Route::default();
        let its_route = route.clone();
        let accepting = tokio::spawn(async move {
            loop {
                match listener.accept().await {
                    Ok((client, _)) => drop(tokio::spawn(serve(
                        egress.clone(),
                        its_route.clone(),
                        flights.clone(),
                        catch_up.clone(),
                        client,
                    ))),
                    // Out of descriptors: give other connections time to close.
                    Err(_) => sleep(ACCEPT_PAUSE).await,
                }
            }
        });
        Ok(Self { url, route, _accepting: AbortOnDropHandle::new(accepting) })
    }
}

async fn serve(
    egress: Egress,
    route: Route,
    flights: Flights,
    catch_up: CatchUp,
    mut client: TcpStream,
) -> io::Result<()> {
    let opened = Instant::now();
    client.set_nodelay(true)?;
    let (host, port) = timeout(HANDSHAKE_TIMEOUT, destination(&mut client)).await??;
    let server = match egress.addresses(&host, port).await {
        Ok(addresses) => route.open(Destination::new(host.clone(), port, addresses)).await.map_err(|_| UNREACHABLE),
        Err(_) => Err(NOT_ALLOWED),
    };
    let status = *server.as_ref().err().unwrap_or(&SUCCEEDED);
    client.write_all(&[VERSION, status, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    let Ok(server) = server else { return Ok(()) };
    let link = flights.link(host, port, opened);
    let relayed = relay(&link, &mut client, server).await;
    link.end(&catch_up).await;
    // Closing with bytes unread would reset the connection, and lose the end of the answer.
    client.shutdown().await?;
    timeout(HANDSHAKE_TIMEOUT, tokio::io::copy(&mut client, &mut tokio::io::sink())).await??;
    relayed
}

/// Until either side ends. Chromium never half-closes, so its end is the end.
async fn relay(link: &Link, client: &mut TcpStream, server: Box<dyn Stream>) -> io::Result<()> {
    let (mut from_client, mut to_client) = client.split();
    let (mut from_server, mut to_server) = tokio::io::split(server);
    let upload = async {
        let mut bytes = Vec::with_capacity(UPLOAD_BUFFER_BYTES);
        while from_client.read_buf(&mut bytes).await? > 0 {
            link.admit(&bytes, || Ok(from_client.as_ref().as_fd().try_clone_to_owned()?.into())).await?;
            to_server.write_all(&bytes).await?;
            bytes.clear();
        }
        Ok(())
    };
    let download = async {
        let mut bytes = Vec::with_capacity(DOWNLOAD_BUFFER_BYTES);
        while from_server.read_buf(&mut bytes).await? > 0 {
            link.note_answer(&bytes);
            to_client.write_all(&bytes).await?;
            bytes.clear();
        }
        Ok(())
    };
    tokio::select! { ended = upload => ended, ended = download => ended }
}

async fn destination(client: &mut TcpStream) -> io::Result<(Host, u16)> {
    let [_, methods] = read(client).await?;
    client.read_exact(&mut vec![0; methods.into()]).await?;
    client.write_all(&[VERSION, 0]).await?;
    let host = match read(client).await? {
        [VERSION, CONNECT, _, 1] => Host::Ipv4(read::<4>(client).await?.into()),
        [VERSION, CONNECT, _, 4] => Host::Ipv6(read::<16>(client).await?.into()),
        [VERSION, CONNECT, _, 3] => {
            let mut name = vec![0; client.read_u8().await?.into()];
            client.read_exact(&mut name).await?;
            let name = String::from_utf8_lossy(&name);
            name.parse::<Ipv6Addr>().map(Host::Ipv6).or_else(|_| Host::parse(&name)).map_err(io::Error::other)?
        }
        _ => return Err(io::ErrorKind::Unsupported.into()),
    };
    Ok((host, client.read_u16().await?))
}

async fn read<const N: usize>(client: &mut TcpStream) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    client.read_exact(&mut bytes).await?;
    Ok(bytes)
}
