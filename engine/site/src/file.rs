//! The files of a built game.

use std::borrow::Cow;

/// How core.wasm.js begins.
pub(crate) const CORE_SCRIPT_START: &str = "self.clickerCore = \"";

/// Every file that a build may write.
pub const FILE_NAMES: [&str; 8] = [
    "core.wasm",
    "core.wasm.js",
    "icon.svg",
    "manifest.webmanifest",
    "style.css",
    "index.html",
    "main.js",
    "sw.js",
];

#[derive(Clone, Hash)]
pub struct File {
    pub name: &'static str,
    pub bytes: Cow<'static, [u8]>,
}
