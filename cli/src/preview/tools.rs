//! The routes of the tool drawer.

use std::sync::Arc;

use axum::Json;
use axum::extract::State as Shared;
use axum::http::StatusCode;
use clicker_balance::tools::{self, Jump, Jumped, Lists, Why};

use super::state::{Build, States};

/// An answer, or a sentence for the drawer to show.
type Answer<T> = Result<Json<T>, (StatusCode, String)>;

fn refusal(reason: impl ToString) -> (StatusCode, String) {
    (StatusCode::UNPROCESSABLE_ENTITY, reason.to_string())
}

fn latest(states: &States) -> Result<Arc<Build>, (StatusCode, String)> {
    states.borrow().game.clone().ok_or_else(|| refusal("The theme has not built yet."))
}

pub(super) async fn list(Shared(states): Shared<States>) -> Answer<Lists> {
    Ok(Json(tools::lists(&latest(&states)?.theme)))
}

pub(super) async fn why(
    Shared(states): Shared<States>,
    Json(why): Json<Why>,
) -> Answer<Vec<[String; 3]>> {
    tools::why(&latest(&states)?.theme, &why).map(Json).map_err(refusal)
}

pub(super) async fn undefined(
    Shared(states): Shared<States>,
    Json(formulas): Json<Vec<usize>>,
) -> Answer<Vec<String>> {
    let build = latest(&states)?;
    Ok(Json(tools::undefined(&build.theme, &build.sources, &formulas)))
}

pub(super) async fn jump(Shared(states): Shared<States>, Json(jump): Json<Jump>) -> Answer<Jumped> {
    let build = latest(&states)?;
    let played = tokio::task::spawn_blocking(move || tools::jump(&build.theme, &jump));
    played.await.map_err(refusal)?.map(Json).map_err(refusal)
}
