//! Sends a page each message, over a WebSocket if it asks for one, and else as server-sent events.

use axum::extract::FromRequestParts;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio_stream::{Stream, StreamExt};

pub(super) async fn respond(
    mut request: Parts,
    messages: impl Stream<Item = Value> + Send + Unpin + 'static,
) -> Response {
    let Ok(upgrade) = WebSocketUpgrade::from_request_parts(&mut request, &()).await else {
        let events = messages.map(|message| Event::default().json_data(message));
        return Sse::new(events).keep_alive(KeepAlive::default()).into_response();
    };
    // Browsers let a page of any site open a WebSocket, and the messages quote the theme.
    let header = |name| request.headers.get(name).and_then(|value| value.to_str().ok());
    let origin = header(header::ORIGIN).map(|origin| origin.split_once("://").unzip().1);
    if origin.is_some_and(|origin| origin != header(header::HOST)) {
        return (StatusCode::FORBIDDEN, "This preview talks only to its own pages.\n")
            .into_response();
    }
    upgrade.on_upgrade(|socket| send_until_closed(socket, messages))
}

async fn send_until_closed(mut socket: WebSocket, mut messages: impl Stream<Item = Value> + Unpin) {
    loop {
        let is_open = tokio::select! {
            Some(message) = messages.next() => socket.send(message.to_string().into()).await.is_ok(),
            heard = socket.recv() => matches!(heard, Some(Ok(_))),
        };
        if !is_open {
            return;
        }
    }
}
