//! The live balance report, worked out again after each save.

use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::extract::State as Shared;
use axum::http::request::Parts;
use axum::response::{Html, Response};
use clicker_balance::Options;
use clicker_balance::render::History;
use serde_json::json;
use tokio::sync::watch::{self, Receiver, Sender};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::WatchStream;

use super::state::{State, States};
use super::stream;

/// While nobody has the report open, the game's reload has the processor to itself for this long.
const HEAD_START: Duration = Duration::from_millis(500);
const WAITING_PAGE: &str = r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>Balance</title>
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<p role="status" data-stale></p><p>The report will appear here.</p>
<script src="/__clicker/report.js" data-build="" defer></script>"#;
const UNDRAWN_PAGE: &str = "The report cannot be drawn. `clicker balance --html` says why.";

#[derive(Clone)]
pub(super) struct Reports {
    latest: Receiver<Latest>,
    states: States,
    /// Each open report holds a share of this.
    readers: Weak<()>,
}

#[derive(Clone)]
struct Latest {
    /// The build that the page is of.
    build: String,
    page: Arc<str>,
    /// How far the bots are with the next.
    percent: u8,
}

/// Starts following the builds.
pub(super) fn follow(mut states: States) -> Reports {
    let (publish, latest) =
        watch::channel(Latest { build: String::new(), page: WAITING_PAGE.into(), percent: 0 });
    let readers = Arc::new(());
    let reports = Reports { latest, states: states.clone(), readers: Arc::downgrade(&readers) };
    tokio::spawn(async move {
        let mut history = History::default();
        loop {
            let is_new = |state: &Arc<State>| {
                state.game.is_some() && state.news.build != publish.borrow().build
            };
            let Ok(state) = states.wait_for(is_new).await.map(|state| Arc::clone(&state)) else {
                return;
            };
            let states = states.clone();
            let publish = publish.clone();
            let is_awaited = Arc::strong_count(&readers) > 1;
            let work = move || {
                if !is_awaited {
                    std::thread::sleep(HEAD_START);
                }
                play(&state, &states, &publish, &mut history);
                history
            };
            let Ok(longer) = tokio::task::spawn_blocking(work).await else { return };
            history = longer;
        }
    });
    reports
}

/// Publishes the report of a build, unless another build comes first.
fn play(
    state: &State,
    states: &States,
    publish: &Sender<Latest>,
    history: &mut History,
) -> Option<()> {
    let super::state::Build { theme, writer, .. } = &**state.game.as_ref()?;
    let build = &state.news.build;
    let is_stale = || states.borrow().news.build != *build;
    let progress = |share: f64| {
        let percent = (share * 20.0) as u8 * 5;
        publish
            .send_if_modified(|latest| std::mem::replace(&mut latest.percent, percent) != percent);
    };
    let options = Options { is_cancelled: &is_stale, progress: &progress, ..Options::default() };
    let data = serde_json::to_value(clicker_balance::balance(theme, writer, &options)?).ok()?;
    let page = history.render(theme, data, build);
    let page = page.as_deref().unwrap_or(UNDRAWN_PAGE).into();
    publish.send_replace(Latest { build: build.clone(), page, percent: 0 });
    Some(())
}

pub(super) async fn page(Shared(reports): Shared<Reports>) -> Html<String> {
    Html(reports.latest.borrow().page.to_string())
}

pub(super) async fn events(Shared(reports): Shared<Reports>, request: Parts) -> Response {
    let reader = reports.readers.upgrade();
    let builds = WatchStream::from_changes(reports.states.clone()).map(drop);
    let changes = WatchStream::new(reports.latest.clone()).map(drop).merge(builds);
    let news = changes.map(move |()| {
        let _held_while_open = &reader;
        let latest = reports.latest.borrow().clone();
        let theme = Arc::clone(&reports.states.borrow());
        let state = match theme.news.build == latest.build {
            _ if theme.is_broken() => "broken",
            true => "fresh",
            false => "playing",
        };
        json!({ "build": latest.build, "state": state, "percent": latest.percent })
    });
    stream::respond(request, news).await
}
