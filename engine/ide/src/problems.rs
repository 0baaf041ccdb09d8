//! Diagnostics, with places that an editor can use.

use clicker_compiler::{Diagnostic, Sources};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Edit, Location, Units};

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub is_error: bool,
    pub code: &'static str,
    pub message: String,
    pub hints: Vec<String>,
    /// `None` if the theme's own file cannot be read.
    pub location: Option<Location>,
    pub related: Vec<Related>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Related {
    pub location: Location,
    pub message: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

pub fn problems(sources: &Sources, diagnostics: &[Diagnostic], units: Units) -> Vec<Problem> {
    let location = |span| Location::of(sources, span, units);
    let edit = |edit: &clicker_compiler::Edit| Edit {
        location: location(edit.span),
        text: edit.text.clone(),
    };
    let fix = |fix: &clicker_compiler::Fix| Fix {
        title: fix.title.clone(),
        edits: fix.edits.iter().map(edit).collect(),
    };
    let related = |other: &clicker_compiler::Related| Related {
        location: location(other.span),
        message: other.message.clone(),
    };
    let problem = |diagnostic: &Diagnostic| Problem {
        is_error: diagnostic.is_error(),
        code: diagnostic.code.name(),
        message: diagnostic.message.clone(),
        hints: diagnostic.hints.clone(),
        location: diagnostic.span.map(location),
        related: diagnostic.related.iter().map(related).collect(),
        fixes: diagnostic.fixes.iter().map(fix).collect(),
    };
    diagnostics.iter().map(problem).collect()
}
