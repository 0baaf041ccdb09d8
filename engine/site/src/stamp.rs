//! Puts a hash of the contents into each file's address, so that no cache serves an older file.

use std::sync::LazyLock;

use memchr::memmem::find_iter;
use regex::{Captures, Regex};
use xxhash_rust::xxh3::Xxh3Default;

use crate::File;

pub(crate) const HASH_DIGITS: usize = 16;

/// Where a page names its script or its stylesheet.
pub(crate) static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let tag = r#"<(?i-u:script|link)[^>]*[ \t\n](?i-u:src|href)[ \t\n]*=[ \t\n]*["']?(?:\./)?"#;
    let address = format!(r#"({tag}(main\.js|style\.css))(?:\?[^"' \t\n>]*)?(["' \t\n>])"#);
    Regex::new(&address).expect("it is sound")
});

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
    let mut names_script = false;
    // The addresses are nearly always in the head, and the rest may be many megabytes.
    let last =
        ["main.js", "style.css"].iter().flat_map(|name| find_iter(page.as_bytes(), name)).max();
    let end =
        last.map_or(0, |last| page[last..].find('>').map_or(page.len(), |end| last + end + 1));
    let stamped = ADDRESS.replace_all(&page[..end], |found: &Captures| {
        let is_script = &found[2] == "main.js";
        names_script |= is_script;
        format!("{}?v={}{}", &found[1], if is_script { &stamp } else { &style }, &found[3])
    });
    let stamped = stamped.into_owned();
    page.replace_range(..end, &stamped);
    if names_script {
        *script += &format!(";self.clickerBuild = \"{stamp}\";\n");
    }
    stamp
}

/// The manifest's own address stays as it is, since an installed game is known by it.
pub(crate) fn in_manifest(manifest: &str, icon: &File) -> String {
    let address = format!("\"src\": \"icon.svg?v={}\"", hash([&*icon.bytes]));
    manifest.replace("\"src\": \"icon.svg\"", &address)
}
