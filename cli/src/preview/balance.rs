//! The live balance report, worked out again after each save.

use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::extract::State as Shared;
use axum::http::request::Parts;
use axum::response::{Html, Response};
use clicker_balance::Options;
use clicker_balance::render::{self, Live};
use serde_json::{Value, json};
use tokio::sync::watch::{self, Receiver};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use super::state::{State, States};
use super::stream;

/// While nobody has the report open, the game's reload has the processor to itself for this long.
const HEAD_START: Duration = Duration::from_millis(500);
const WAITING_PAGE: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>Balance</title>
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<p>The bots are playing, or the theme has a mistake. The report will appear here.</p>
<script src="/__clicker/report.js" data-build="" defer></script>"#;
const UNDRAWN_PAGE: &str = "The report cannot be drawn. `clicker balance --html` says why.";

#[derive(Clone)]
pub(super) struct Reports {
    /// The build that the latest page is of, and that page.
    latest: Receiver<(String, String)>,
    /// Each open report holds a share of this.
    readers: Weak<()>,
}

/// Starts following the builds.
pub(super) fn follow(mut states: States) -> Reports {
    let (publish, latest) = watch::channel((String::new(), WAITING_PAGE.to_owned()));
    let readers = Arc::new(());
    let reports = Reports { latest, readers: Arc::downgrade(&readers) };
    tokio::spawn(async move {
        let mut previous: Option<Value> = None;
        loop {
            let is_new =
                |state: &Arc<State>| state.game.is_some() && state.news.build != publish.borrow().0;
            let Ok(state) = states.wait_for(is_new).await.map(|state| Arc::clone(&state)) else {
                return;
            };
            let (latest, before) = (states.clone(), previous.clone());
            let is_awaited = Arc::strong_count(&readers) > 1;
            let work = move || {
                if !is_awaited {
                    std::thread::sleep(HEAD_START);
                }
                let (theme, build) = (&state.game.as_ref()?.theme, &state.news.build);
                let is_stale = || latest.borrow().news.build != *build;
                let mut options = Options::default();
                options.is_cancelled = &is_stale;
                let data = serde_json::to_value(clicker_balance::balance(theme, &options)?).ok()?;
                let live = Live { previous: before.as_ref(), build };
                let page = render::html(theme, &data, Some(live));
                let page = page.unwrap_or_else(|_| UNDRAWN_PAGE.to_owned());
                Some((build.clone(), page, data))
            };
            match tokio::task::spawn_blocking(work).await {
                Ok(Some((build, page, data))) => {
                    previous = Some(data);
                    publish.send_replace((build, page));
                }
                Ok(None) => {}
                Err(_) => return,
            }
        }
    });
    reports
}

pub(super) async fn page(Shared(reports): Shared<Reports>) -> Html<String> {
    Html(reports.latest.borrow().1.clone())
}

pub(super) async fn events(Shared(reports): Shared<Reports>, request: Parts) -> Response {
    let reader = reports.readers.upgrade();
    let builds = WatchStream::new(reports.latest).map(move |(build, _)| {
        let _held_while_open = &reader;
        json!({ "build": build })
    });
    stream::respond(request, builds).await
}
