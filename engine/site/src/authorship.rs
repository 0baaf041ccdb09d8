//! Tells the files that a build wrote from an author's own.
//!
//! Each text carries a *seal*, a hash of the rest of it. A list of the files would be one file
//! more, and could not show that one has been edited.

use std::ops::Range;

use clicker_page::Recording;

use crate::file::{CORE_SCRIPT_START, File};
use crate::stamp::{HASH_DIGITS, hash};

const SEAL: &str = "Built by Clicker. Edit the theme, not this file. Seal: ";

#[derive(Clone, Copy, PartialEq)]
pub enum Authorship {
    Clicker,
    /// Clicker, and then someone else.
    Edited,
    Other,
}

pub(crate) fn sealed(name: &str, text: String) -> File {
    let blank = format!("{SEAL}{}", "0".repeat(HASH_DIGITS));
    let mut text = match name.rsplit('.').next() {
        Some("html" | "svg") => text + &format!("<!-- {blank} -->\n"),
        Some("webmanifest") => text.replacen('{', &format!("{{\n  \"generator\": \"{blank}\","), 1),
        _ => format!("/* {blank} */\n{text}"),
    };
    if let Some(digits) = seal_in(&text) {
        text.replace_range(digits.clone(), &hash_around(&text, digits));
    }
    File { name: name.into(), bytes: text.into_bytes().into() }
}

/// A page without its seal, which is its last line.
pub(crate) fn unsealed(page: &str) -> String {
    page.rsplit_once(&format!("<!-- {SEAL}")).map_or(page, |(page, _)| page).into()
}

fn seal_in(text: &str) -> Option<Range<usize>> {
    let start = memchr::memmem::find(text.as_bytes(), SEAL.as_bytes())? + SEAL.len();
    Some(start..start + HASH_DIGITS).filter(|digits| text.get(digits.clone()).is_some())
}

/// Git may change the line ends of a build that is committed.
fn hash_around(text: &str, digits: Range<usize>) -> String {
    let around = [&text[..digits.start], &text[digits.end..]];
    hash(around.into_iter().flat_map(|part| part.split('\r')).map(str::as_bytes))
}

impl Authorship {
    /// Who wrote a file of a build that is called `name`.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        // The core is the same in every game, so that a browser may keep it, and has no seal.
        let is_core = match name {
            "core.wasm" => text.starts_with("\0asm") && text.contains("core_takeNotices"),
            "core.wasm.js" => text.starts_with(CORE_SCRIPT_START),
            _ => false,
        };
        if is_core || name == Recording::name_for(name, bytes) {
            return Self::Clicker;
        }
        match seal_in(&text) {
            Some(digits) if text[digits.clone()] == hash_around(&text, digits.clone()) => {
                Self::Clicker
            }
            Some(_) => Self::Edited,
            None => Self::Other,
        }
    }
}
