//! The files of a built game.

use std::borrow::Cow;

/// How core.wasm.js begins.
pub(crate) const CORE_SCRIPT_START: &str = "self.clickerCore = \"";

/// The files that every build may write. Others, such as sounds, are known by their contents.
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
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

/// Whether a build may write a file of this name.
pub fn is_name_of_a_build(name: &str) -> bool {
    FILE_NAMES.contains(&name)
        || name.starts_with("sound-")
        || name.starts_with(crate::languages::FILE_START)
}
