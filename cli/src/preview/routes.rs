//! The server's routes: the game's files, and the preview's own under `/__clicker/`.

use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::{Request, State as Shared};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use regex::bytes::Regex;
use serde_json::json;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use super::state::States;
use super::{balance, stream, tools};

/// The preview's own files.
const OWN: &[(&str, &str)] = &[
    ("__clicker/preview.js", clicker_web::PREVIEW),
    ("__clicker/report.js", clicker_web::REPORT),
    ("__clicker/preview.css", clicker_web::PREVIEW_STYLE),
];
/// Shows the errors of a theme that has never built.
const BLANK_PAGE: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>Clicker</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">"#;

pub(super) fn router(states: States, is_private: bool) -> Router {
    let reports = Router::new()
        .route("/balance", get(balance::page))
        .route("/__clicker/reports", get(balance::events))
        .with_state(balance::follow(states.clone()));
    Router::new()
        .merge(reports)
        .route("/__clicker/jump", post(tools::jump))
        .route("/__clicker/events", get(events))
        .route("/__clicker/tools", get(tools::list))
        .route("/__clicker/why", post(tools::why))
        .route("/__clicker/undefined", post(tools::undefined))
        .fallback_service(get(file).with_state(states.clone()))
        .layer(middleware::from_fn_with_state(is_private, guard))
        .with_state(states)
}

/// A page on another site can point its own name at 127.0.0.1, but cannot change the name.
async fn guard(Shared(is_private): Shared<bool>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    if is_private && !host.is_some_and(is_loopback) {
        return (StatusCode::FORBIDDEN, "This preview answers only to localhost.\n")
            .into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

fn is_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<axum::http::uri::Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']).to_lowercase();
    name == "localhost"
        || name.ends_with(".localhost")
        || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

async fn events(Shared(states): Shared<States>, request: Parts) -> Response {
    stream::respond(request, WatchStream::new(states).map(|state| json!(state.news))).await
}

async fn file(Shared(states): Shared<States>, uri: Uri) -> Response {
    let state = Arc::clone(&states.borrow());
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let files =
        state.game.iter().flat_map(|game| &game.files).map(|file| (&*file.name, &*file.bytes));
    let own = OWN.iter().map(|(name, text)| (*name, text.as_bytes()));
    let mut files = files.chain(own).chain([("index.html", BLANK_PAGE.as_bytes())]);
    let Some((_, bytes)) = files.find(|(known, _)| *known == name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let mut bytes = bytes.to_vec();
    if name == "index.html" {
        // Before all but the doctype, where no tag that a template leaves open can swallow it.
        static DOCTYPE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?is-u)^[ \t\r\n]*(<!--.*?-->[ \t\r\n]*)*<!doctype[^<>]*>")
                .expect("it is sound")
        });
        let start = DOCTYPE.find(&bytes).map_or(0, |doctype| doctype.end());
        let script = format!(
            r#"<script src="/__clicker/preview.js" data-build="{}" defer></script>"#,
            state.news.build
        );
        bytes.splice(start..start, script.bytes());
    }
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => clicker_page::Recording::media_type(name).unwrap_or("application/wasm"),
    };
    ([(header::CONTENT_TYPE, kind)], bytes).into_response()
}
