//! `clicker new --list`: a paced game from a spreadsheet.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use clicker_balance::Wish;
use clicker_compiler::edit::{TomlFile, quoted};
use clicker_compiler::spelling::name_from;
use clicker_compiler::{FileError, Files};

use crate::disk::{Disk, Root};
use crate::report;

const MOST_BYTES: u64 = 1 << 20;
/// An .xlsx or .ods file is a zip, and an .xls file starts with these.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub(super) struct ListedGame {
    pub(super) theme: String,
    /// The files that its icons name.
    pub(super) pictures: Vec<(PathBuf, Vec<u8>)>,
    pub(super) account: String,
    pub(super) passes: bool,
}

/// The list's folder, with the theme that is made of the list in the list's place.
struct Beside<'a> {
    list: &'a Path,
    theme: &'a str,
    disk: Disk,
}

impl Files for Beside<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        if path == self.list { Ok(self.theme.into()) } else { self.disk.read(path, limit) }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        self.disk.list(folder)
    }
}

pub(super) fn game(list: &Path, name: &str, wish: Wish) -> Result<ListedGame> {
    let (text, encoding) = read(list)?;
    let mut listed = clicker_site::list::theme(&text).map_err(|cause| anyhow!(cause))?;
    if encoding != encoding_rs::UTF_8 {
        let encoding = encoding.name();
        listed.notes.push(format!(
            "The list was read as {encoding}. If letters look wrong, save it as CSV UTF-8."
        ));
    }
    let file = TomlFile::new(listed.text);
    let theme = file
        .edited(file.set(&["game", "title"], &quoted(&name_from(name))).into_iter().collect())
        .text;

    let files = Beside { list, theme: &theme, disk: Root::default().disk(list)? };
    let compilation = clicker_page::compile(&files, list);
    if let Some(mistake) = compilation.diagnostics.iter().find(|it| it.is_error()) {
        let cell = mistake.span.map_or("", |span| compilation.sources.text(span));
        bail!("the list has {cell}, with which no game can be made: {}", mistake.message);
    }
    let rules = compilation.theme.as_ref().ok_or(report::Reported)?;
    let mut paced = super::pace::paced(rules, &compilation.writer(), wish)?;
    // All of it is new to the author.
    paced.changes.clear();
    paced.notes.extend(listed.notes);

    let folder = list.parent().unwrap_or(list);
    let pictures = compilation.used.iter().filter_map(|(path, bytes)| {
        Some((path.strip_prefix(folder).ok().filter(|_| path != list)?.to_owned(), bytes.to_vec()))
    });
    Ok(ListedGame {
        theme: paced
            .files
            .first()
            .map_or(theme.clone(), |file| String::from_utf8_lossy(&file.new).into()),
        pictures: pictures.collect(),
        account: paced.to_string(),
        passes: paced.passes(),
    })
}

fn read(list: &Path) -> Result<(String, &'static encoding_rs::Encoding)> {
    let shown = list.display();
    let mut bytes = Vec::new();
    let file = fs::File::open(list).with_context(|| format!("`{shown}` cannot be read"))?;
    file.take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("`{shown}` cannot be read"))?;
    let is_workbook = WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start));
    ensure!(!is_workbook, "`{shown}` is a spreadsheet's own file; save its sheet as CSV UTF-8");
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "`{shown}` is over 1 MiB, which is the limit for a list"
    );
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    Ok((text.into(), encoding))
}
