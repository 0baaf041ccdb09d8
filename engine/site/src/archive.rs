//! A game as one zip archive, with index.html at its root.

use std::io::{Cursor, Read, Write};

use time::{Duration, UtcDateTime};
use zip::result::ZipResult;
use zip::write::FullFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::{FILE_NAMES, File, MOST_FILE_BYTES, Maker};

/// The field that gives a time in UTC. Zip's own has no time zone.
const EXTENDED_TIMESTAMP: u16 = 0x5455;
const HAS_MODIFIED_TIME: u8 = 1;

/// `modified` is in seconds since 1970. A plain server tells browsers how fresh a file is by it.
pub fn zip(files: &[File], modified: u32) -> ZipResult<Vec<u8>> {
    pack(files.iter().map(|file| (file.name, &*file.bytes)), modified, "")
}

/// [`zip`], for any files.
pub fn pack<'a>(
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
    modified: u32,
    comment: &str,
) -> ZipResult<Vec<u8>> {
    let utc = UtcDateTime::UNIX_EPOCH + Duration::seconds(modified.into());
    let (year, month, (hour, minute, second)) =
        (utc.year() as u16, utc.month().into(), utc.as_hms());
    let date = DateTime::from_date_and_time(year, month, utc.day(), hour, minute, second);
    let mut options = FullFileOptions::default().last_modified_time(date.unwrap_or_default());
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

/// An archive is ours if it holds a game that is, and nothing else.
pub fn maker(bytes: &[u8], overrides: &[&str]) -> Maker {
    let Ok(archive) = ZipArchive::new(Cursor::new(bytes)) else { return Maker::Other };
    let read = |name: &str| {
        let (mut archive, mut bytes) = (archive.clone(), Vec::new());
        let entry = archive.by_name(name).ok()?;
        entry.take(2 * MOST_FILE_BYTES as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    let is_ours = |name: &&&str| crate::maker(name, &read, overrides) == Maker::Clicker;
    match FILE_NAMES.iter().filter(is_ours).count() {
        0 => Maker::Other,
        ours if ours == archive.len() => Maker::Clicker,
        _ => Maker::Edited,
    }
}
