//! The service worker that lets a game built with `--pwa` play with no network.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use clicker_web::WORKER;
use serde_json::{Map, json};
use sha2::{Digest, Sha256};

use crate::File;

/// Some hosts add scripts to a page, so the worker knows it by this and not by its bytes.
pub(crate) fn page_mark(stamp: &str) -> String {
    format!("<template id=\"offline-{stamp}\"></template>\n")
}

fn digest(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)))
}

/// sw.js names the very bytes of each file, so that it keeps no mix of two builds.
pub(crate) fn worker(stamp: &str, files: &[File]) -> String {
    let served = files.iter().filter(|file| file.name != "index.html");
    let digests: Map<_, _> =
        served.map(|file| (file.name.to_owned(), digest(&file.bytes).into())).collect();
    format!("const BUILD = {};\n{WORKER}", json!({ "stamp": stamp, "digests": digests }))
}
