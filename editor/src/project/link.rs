//! A project as the end of a web address: its format, a dot, and its files compressed together.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde_bytes::Bytes;

use super::intake::Intake;
use super::{Project, check_format};

/// Far more than fits in a link that can be sent, and little enough to refuse quickly.
const MOST_BYTES: usize = 8 << 20;
const CUT_SHORT: &str =
    "This link is not whole. Some apps cut long links, so ask for it again, or for the zip.";

/// The theme that is played, and each file.
type Packed<'a> = (&'a str, Vec<(&'a str, &'a Bytes)>);

/// `None` if the project is too large for any link.
pub(super) fn write(project: &Project) -> Result<Option<String>, String> {
    let files = project.files.iter().map(|(path, bytes)| (&**path, Bytes::new(bytes)));
    let packed: Packed = (&project.main, files.collect());
    let bytes = postcard::to_allocvec(&packed).map_err(|error| error.to_string())?;
    if bytes.len() > MOST_BYTES {
        return Ok(None);
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let compressed = encoder.write_all(&bytes).and_then(|()| encoder.finish());
    Ok(Some(format!("1.{}", BASE64.encode(compressed.map_err(|error| error.to_string())?))))
}

pub(super) fn read(text: &str) -> Result<Project, String> {
    let (format, text) = text.split_once('.').ok_or(CUT_SHORT)?;
    check_format(format, "link")?;
    // The sentence around a link may leave its full stop or its bracket on it.
    let text = text.trim_end_matches(['.', ',', ')', '>', '!', '?']);
    let compressed = BASE64.decode(text).map_err(|_| CUT_SHORT)?;
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(&compressed[..]).take(MOST_BYTES as u64 + 1);
    decoder.read_to_end(&mut bytes).map_err(|_| CUT_SHORT)?;
    if bytes.len() > MOST_BYTES {
        return Err(format!("It is too large: a link may hold {} MiB.", MOST_BYTES >> 20));
    }
    let (main, files): Packed = postcard::from_bytes(&bytes).map_err(|_| CUT_SHORT)?;
    Intake::all(files.into_iter().map(|(path, bytes)| (path.into(), bytes.to_vec())))?
        .finish(Some(main))
}
