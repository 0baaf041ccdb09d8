//! A game as one zip archive, with index.html at its root.

use std::io::{Cursor, Read, Write};
use std::time::{Duration, UNIX_EPOCH};

use zip::result::ZipResult;
use zip::write::FullFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::{Authorship, File, MOST_FILE_BYTES};

/// The field that gives a time in UTC. Zip's own has no time zone.
const EXTENDED_TIMESTAMP: u16 = 0x5455;
const HAS_MODIFIED_TIME: u8 = 1;

/// `modified` is in seconds since 1970. A plain server tells browsers how fresh a file is by it.
pub fn zip(files: &[File], modified: u32) -> ZipResult<Vec<u8>> {
    pack(files.iter().map(|file| (&*file.name, &*file.bytes)), modified, "")
}

/// [`zip`], for any files.
pub fn pack<'a>(
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
    modified: u32,
    comment: &str,
) -> ZipResult<Vec<u8>> {
    let mut options =
        FullFileOptions::default().last_modified_time(date_of(modified).unwrap_or_default());
    let timestamp = [&[HAS_MODIFIED_TIME][..], &modified.to_le_bytes()].concat();
    options.add_extra_field(EXTENDED_TIMESTAMP, timestamp, false)?;
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.set_comment(comment)?;
    for (name, bytes) in files {
        archive.start_file(name, options.clone())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// `None` before 1980, where a zip's dates begin.
fn date_of(seconds: u32) -> Option<DateTime> {
    let text = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds.into()))
        .to_string();
    let field = |start: usize| text[start..start + 2].parse().ok();
    DateTime::from_date_and_time(
        text[..4].parse().ok()?,
        field(5)?,
        field(8)?,
        field(11)?,
        field(14)?,
        field(17)?,
    )
    .ok()
}

/// An archive is ours if it holds a game that is, and nothing else.
pub fn authorship(bytes: &[u8]) -> Authorship {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Authorship::Other };
    let mut ours = 0;
    let names: Vec<_> = archive.file_names().flatten().map(String::from).collect();
    for name in names.iter().filter(|name| crate::is_name_of_a_build(name)) {
        let Ok(entry) = archive.by_name(name) else { continue };
        let mut bytes = Vec::new();
        let is_whole = entry.take(2 * MOST_FILE_BYTES as u64).read_to_end(&mut bytes).is_ok();
        ours += usize::from(is_whole && Authorship::of(name, &bytes) == Authorship::Clicker);
    }
    match ours {
        0 => Authorship::Other,
        ours if ours == archive.len() => Authorship::Clicker,
        _ => Authorship::Edited,
    }
}
