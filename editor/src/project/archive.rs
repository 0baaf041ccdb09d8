//! A project as a zip, which unpacks to the folder that `clicker new` would make.

use std::io::{Cursor, Read};

use clicker_site::archive::pack;
use clicker_site::starter::{SCHEMA_FILE, schema_text};
use zip::ZipArchive;

use super::intake::{Intake, MOST_FILES, too_much};
use super::{Unpacked, check_format};
use crate::questions::Bytes;
use crate::{Answer, Engine};

/// The zip's comment is this, the format, and the theme that is played.
const MARK: &str = "Clicker project ";
/// Folders and hidden files are entries too.
const MOST_ENTRIES: usize = 4 * MOST_FILES;

pub(crate) fn write(engine: &mut Engine, modified: u32) -> Answer<Bytes> {
    let project = &engine.project;
    let schema = schema_text();
    let files = project.files.iter().map(|(path, bytes)| (&**path, &bytes[..]));
    let files =
        files.filter(|(path, _)| *path != SCHEMA_FILE).chain([(SCHEMA_FILE, schema.as_bytes())]);
    pack(files, modified, &format!("{MARK}1 {}", project.main))
        .map(Bytes)
        .map_err(|error| error.to_string())
}

pub(crate) fn read(_: &mut Engine, Bytes(bytes): Bytes) -> Answer<Unpacked> {
    let unreadable = |error: &dyn std::error::Error| format!("This zip cannot be read: {error}.");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    if archive.len() > MOST_ENTRIES {
        return Err(too_much());
    }
    let comment = String::from_utf8_lossy(archive.comment()).into_owned();
    let (format, main) = comment.strip_prefix(MARK).and_then(|rest| rest.split_once(' ')).unzip();
    format.map_or(Ok(()), |format| check_format(format, 1, "project"))?;

    let mut intake = Intake::default();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
        let name = entry.name().map_err(|error| unreadable(&error))?.into_owned();
        if entry.is_symlink() {
            return Err(format!("`{name}` is a link, which may lead out of the project."));
        }
        let size = entry.size();
        intake.add(&name, size.try_into().unwrap_or(usize::MAX), || {
            // One byte more, since the checksum is tested only at the end.
            let mut bytes = Vec::new();
            entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
            let is_as_stated = bytes.len() as u64 == size;
            if is_as_stated { Ok(bytes) } else { Err(format!("This zip is damaged at `{name}`.")) }
        })?;
    }
    intake.finish(main)
}
