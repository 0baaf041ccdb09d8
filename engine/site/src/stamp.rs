//! Puts a hash of the contents into each file's address, so that no cache serves an older file.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use memchr::memmem::rfind;
use xxhash_rust::xxh3::Xxh3Default;

use crate::File;

pub(crate) const HASH_DIGITS: usize = 16;

const SCRIPT: &str = "main.js";
const STYLESHEET: &str = "style.css";

/// Where a page names its script or its stylesheet.
pub(crate) struct Address {
    pub(crate) file: &'static str,
    pub(crate) range: Range<usize>,
}

/// It tells one build from another, and need not withstand forgery.
pub(crate) fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Xxh3Default::new();
    parts.into_iter().for_each(|part| hasher.update(part));
    format!("{:0HASH_DIGITS$x}", hasher.digest())
}

/// Has a page ask for the script and stylesheet of its own build, and tells the script which build
/// that is. It works on the rendered page, so that it reaches an author's own. Gives the stamp.
pub(crate) fn pair(page: &mut String, script: &mut String, others: &[File]) -> String {
    let bytes = others.iter().map(|file| &*file.bytes);
    let stamp = hash(bytes.chain([page.as_bytes(), script.as_bytes()]));
    let style =
        hash(others.iter().filter(|file| file.name == "style.css").map(|file| &*file.bytes));
    let addresses = addresses_in(page);
    for Address { file, range } in addresses.iter().rev() {
        let version = if *file == SCRIPT { &stamp } else { &style };
        page.replace_range(range.clone(), &format!("{file}?v={version}"));
    }
    if addresses.iter().any(|address| address.file == SCRIPT) {
        *script += &format!(";self.clickerBuild = \"{stamp}\";\n");
    }
    stamp
}

pub(crate) fn addresses_in(page: &str) -> Vec<Address> {
    // They are nearly always in the head, and the rest may be many megabytes.
    let last = [SCRIPT, STYLESHEET]
        .iter()
        .filter_map(|name| rfind(page.as_bytes(), name.as_bytes()))
        .max();
    let Some(last) = last else { return Vec::new() };
    let end = page[last..].find('>').map_or(page.len(), |length| last + length + 1);

    let mut loads_a_file = false;
    let mut is_an_address = false;
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                loads_a_file = name == b"script" || name == b"link"
            }
            CallbackEvent::AttributeName { name } => {
                is_an_address = name == b"src" || name == b"href"
            }
            CallbackEvent::AttributeValue { value } if loads_a_file && is_an_address => {
                let path = value
                    .strip_prefix(b"./")
                    .unwrap_or(value)
                    .split(|&byte| byte == b'?')
                    .next()?;
                let file = [SCRIPT, STYLESHEET].into_iter().find(|name| name.as_bytes() == path)?;
                return Some(Address { file, range: span.start..span.end });
            }
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(&page[..end], emitter).flatten().collect()
}

/// The manifest's own address stays as it is, since an installed game is known by it.
pub(crate) fn in_manifest(manifest: &str, icon: &File) -> String {
    let address = format!("\"src\": \"icon.svg?v={}\"", hash([&*icon.bytes]));
    manifest.replace("\"src\": \"icon.svg\"", &address)
}
