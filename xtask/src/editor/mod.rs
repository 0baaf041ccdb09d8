//! Writes the browser's editor as a static site.

mod choices;
mod licences;
mod manual;
mod samples;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use serde_json::{Value, json};

use crate::prebuilt::short_hash;
use crate::shell::{esbuild, run};
use crate::{tools, wasm};

const SITE: &str = "dist/editor";
/// Where the parts go that the page's script imports. web/editor/built.d.ts declares them.
const PARTS: &str = "target/editor-parts";

/// Gets all that [`build`] needs. The editor is not committed, so any Rust that makes wasm will do.
pub(crate) fn compiler() -> Result<PathBuf> {
    tools::node_modules()?;
    match tools::own_rustc(wasm::TARGET) {
        Some(rustc) => Ok(rustc),
        None => wasm::pinned_compiler(),
    }
}

pub(crate) fn build(rustc: &Path) -> Result<()> {
    let mut engine = wasm::build(rustc, "clicker-editor", "editor", "engine")?;
    let module = compressed(&engine.wasm_mut().emit_wasm())?;
    // So that no file of an earlier build is published with this one.
    _ = fs::remove_dir_all(SITE);
    fs::create_dir_all(PARTS)?;
    fs::write(format!("{PARTS}/engine.js"), engine.js())?;
    put("engine.xz", &module)?;
    put_data("engine.xz", &BASE64_STANDARD.encode(&module).into())?;

    let library = choices::write()?;
    fs::write(format!("{PARTS}/library.json"), library.to_string())?;
    let manual = manual::sections()?;
    put_data("manual", &manual)?;

    let samples = samples::all()?;
    for sample in &samples {
        put_data(&format!("samples/{}", sample.name), &json!(sample.files))?;
        for (name, picture) in &sample.pictures {
            put(name, picture.as_bytes())?;
        }
    }
    let cards: Value = samples.iter().map(|sample| sample.card.clone()).collect();
    fs::write(format!("{PARTS}/cards.json"), cards.to_string())?;
    let sources: Value = samples.iter().map(|sample| json!(sample.files)).collect();
    let data_hash = short_hash(&[module, format!("{sources}{manual}").into()].concat());

    bundle("engine/worker.ts", "worker.txt", &data_hash)?;
    bundle("play/frame.ts", "frame.txt", &data_hash)?;
    let script = bundle("main.ts", "editor.js", &data_hash)?;
    let style = bundle("styles/all.css", "editor.css", &data_hash)?;
    put("editor.js", &script)?;
    put("editor.css", &style)?;
    put("icon.svg", &fs::read("web/editor/icon.svg")?)?;
    put("licences.txt", licences::all(&format!("{PARTS}/editor.js.json"))?.as_bytes())?;
    let page = fs::read_to_string("web/editor/index.html")?;
    let stamp = format!("?v={}", short_hash(&[script, style].concat()));
    put("index.html", page.replace("?v=BUILD", &stamp).as_bytes())?;
    eprintln!("Wrote {SITE}/index.html");
    Ok(())
}

/// A third smaller than gzip would make it, and many hosts compress no wasm at all.
fn compressed(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

fn bundle(entry: &str, name: &str, data_hash: &str) -> Result<Vec<u8>> {
    let mut esbuild = esbuild(&format!("web/editor/{entry}"))?;
    for part in ["engine.js", "worker.txt", "frame.txt", "cards.json", "library.json"] {
        let stem = part.split('.').next().unwrap_or(part);
        esbuild.arg(format!("--alias:built-{stem}=./{PARTS}/{part}"));
    }
    if !entry.ends_with(".css") {
        esbuild.args(["--loader:.css=text", &format!("--define:BUILD=\"{data_hash}\"")]);
    }
    esbuild.arg(format!("--metafile={PARTS}/{name}.json"));
    run(esbuild.arg(format!("--outfile={PARTS}/{name}")))?;
    Ok(fs::read(format!("{PARTS}/{name}"))?)
}

fn put(name: &str, bytes: &[u8]) -> Result<()> {
    let path = Path::new(SITE).join(name);
    fs::create_dir_all(path.with_file_name(""))?;
    Ok(fs::write(path, bytes)?)
}

/// As a script, which is all that a page opened from disk can load.
fn put_data(name: &str, data: &Value) -> Result<()> {
    put(
        &format!("{name}.js"),
        format!("(self.clickerData ??= {{}})[{name:?}] = {data};\n").as_bytes(),
    )
}
