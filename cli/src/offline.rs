//! The service worker that lets a game built with `--pwa` play with no network.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, json};
use sha2::{Digest, Sha256};

use crate::output::File;

const WORKER: &str = include_str!("../../templates/prebuilt/worker.js");
const PAGE: &str = "index.html";

/// Adds sw.js, which names the very bytes of each file, so that it keeps no mix of two builds.
pub(crate) fn add_worker(files: &mut Vec<File>) {
    let digest = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    // core.wasm.js is only for a page opened from disk, which has no worker.
    let served = files.iter().filter(|file| file.name != "core.wasm.js");
    let mut digests: Map<_, _> = served
        .map(|file| (file.name.to_owned(), format!("sha256-{}", digest(&file.bytes)).into()))
        .collect();
    let stamp = digest(json!(digests).to_string().as_bytes());

    // Some hosts add scripts to a page, so it is known by a stamp and not by its bytes.
    digests.remove(PAGE);
    for page in files.iter_mut().filter(|file| file.name == PAGE) {
        page.bytes.to_mut().extend(format!("<template id=\"{stamp}\"></template>\n").bytes());
    }
    let build = json!({ "stamp": stamp, "digests": digests });
    let script = format!("const BUILD = {build};\n{WORKER}");
    files.push(File { name: "sw.js", bytes: script.into_bytes().into() });
}
