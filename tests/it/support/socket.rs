//! A WebSocket server on loopback that answers each message.

use async_tungstenite::tungstenite::Message;
use futures::StreamExt;
use tokio_util::task::AbortOnDropHandle;

pub struct SocketServer {
    pub url: String,
    _server: AbortOnDropHandle<()>,
}

impl SocketServer {
    pub async fn start(answer: impl Fn(String) -> String + Clone + Send + 'static) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("ws://{}/", listener.local_addr().unwrap());
        let server = tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let answer = answer.clone();
                tokio::spawn(async move {
                    let Ok(mut socket) = async_tungstenite::tokio::accept_async(stream).await else { return };
                    while let Some(Ok(Message::Text(message))) = socket.next().await {
                        let _ = socket.send(Message::text(answer(message.to_string()))).await;
                    }
                });
            }
        });
        Self { url, _server: AbortOnDropHandle::new(server) }
    }
}
