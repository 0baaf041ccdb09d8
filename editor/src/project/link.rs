//! A project as the end of a web address: its format, a dot, and its files compressed together.

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use clicker_compiler::decode;
use clicker_compiler::edit::TomlFile;
use clicker_site::Options;
use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use schemars::JsonSchema;
use serde::Serialize;
use serde_bytes::Bytes;
use sha2::{Digest, Sha256};

use super::intake::Intake;
use super::{Unpacked, check_format};
use crate::{Answer, Engine};

/// Far more than fits in a link that can be sent, and little enough to refuse quickly.
const MOST_BYTES: usize = 8 << 20;
const FORMAT: u32 = 2;
/// What most themes have in common. Links of format 2 cannot be read without these very bytes.
const DICTIONARY: &[u8] = include_bytes!("link-2.dictionary");
const LONGEST_LINEAGE: usize = 32;
const CUT_SHORT: &str =
    "This link is not whole. Some apps cut long links, so ask for it again, or for the zip.";

/// The theme that is played, and each file.
type Packed<'a> = (&'a str, Vec<(&'a str, &'a Bytes)>);

#[derive(Serialize, JsonSchema)]
pub(crate) struct WrittenLink {
    /// `None` if the game is too large for any link.
    link: Option<String>,
    /// Each file that it holds, with its size.
    files: Vec<(String, usize)>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct OpenedLink {
    project: Unpacked,
    /// The same in every link from one project. It is empty in some.
    lineage: String,
    /// Of all that the link holds, so that no other link can have it.
    digest: String,
}

/// It holds only what the game uses.
pub(crate) fn write(engine: &mut Engine, lineage: String) -> Answer<WrittenLink> {
    let project = &engine.project;
    let built = clicker_site::render(project.compile(), Options::default());
    if built.has_errors() {
        return Ok(WrittenLink { link: None, files: Vec::new() });
    }
    let used = built.used.iter().filter_map(|(path, bytes)| Some((path.to_str()?, bytes)));
    let used: Vec<_> = used.map(|(path, bytes)| (path, without_comments(path, bytes))).collect();
    let packed: Packed =
        (&project.main, used.iter().map(|(path, bytes)| (*path, Bytes::new(bytes))).collect());
    let files = packed.1.iter().map(|(path, bytes)| (path.to_string(), bytes.len())).collect();
    let mut bytes = postcard::to_allocvec(&packed).map_err(|error| error.to_string())?;
    bytes.extend(lineage.bytes());
    if bytes.len() > MOST_BYTES {
        return Ok(WrittenLink { link: None, files });
    }
    let mut compressed = deflate(&bytes).map_err(|error| error.to_string())?;
    // Markdown leaves a last `_` out of a link. A zero after zlib's end does no harm, and is an `A`.
    if BASE64.encode(&compressed).ends_with(['_', '-']) {
        compressed.push(0);
    }
    Ok(WrittenLink { link: Some(format!("{FORMAT}.{}", BASE64.encode(compressed))), files })
}

fn without_comments(path: &str, bytes: &[u8]) -> Vec<u8> {
    match decode(bytes) {
        Ok(text) if path.to_lowercase().ends_with(".toml") => {
            TomlFile::new(text).without_comments().trim_start().into()
        }
        _ => bytes.into(),
    }
}

fn deflate(bytes: &[u8]) -> Result<Vec<u8>, flate2::CompressError> {
    let mut zlib = Compress::new(Compression::best(), true);
    zlib.set_dictionary(DICTIONARY)?;
    // Room for bytes that do not compress at all.
    let mut compressed = Vec::with_capacity(bytes.len() * 9 / 8 + 64);
    zlib.compress_vec(bytes, &mut compressed, FlushCompress::Finish)?;
    Ok(compressed)
}

pub(crate) fn read(_: &mut Engine, text: String) -> Answer<OpenedLink> {
    let (format, text) = text.split_once('.').ok_or(CUT_SHORT)?;
    check_format(format, FORMAT, "link")?;
    // The sentence around a link may leave its full stop or its bracket on it.
    let text = text.trim_end_matches(['.', ',', ')', '>', '!', '?']);
    // Markdown may have dropped a last `_`.
    let bytes = inflate(text).or_else(|error| inflate(&format!("{text}_")).map_err(|_| error))?;
    let ((main, files), lineage): (Packed, _) =
        postcard::take_from_bytes(&bytes).map_err(|_| CUT_SHORT)?;
    let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.to_vec()));
    Ok(OpenedLink {
        project: Intake::all(files)?.finish(Some(main))?,
        lineage: String::from_utf8_lossy(&lineage[..lineage.len().min(LONGEST_LINEAGE)]).into(),
        digest: BASE64.encode(&Sha256::digest(&bytes)[..18]),
    })
}

fn inflate(text: &str) -> Result<Vec<u8>, String> {
    let compressed = BASE64.decode(text).map_err(|_| CUT_SHORT)?;
    let mut bytes = Vec::with_capacity(MOST_BYTES + 1);
    let mut zlib = Decompress::new(true);
    let mut status = zlib.decompress_vec(&compressed, &mut bytes, FlushDecompress::Finish);
    // The stream says whether it has a dictionary. One of format 1 has none.
    if status.as_ref().is_err_and(|error| error.needs_dictionary().is_some()) {
        zlib.set_dictionary(DICTIONARY).map_err(|_| CUT_SHORT)?;
        let rest = &compressed[zlib.total_in() as usize..];
        status = zlib.decompress_vec(rest, &mut bytes, FlushDecompress::Finish);
    }
    if bytes.len() > MOST_BYTES {
        return Err(format!("It is too large: a link may hold {} MiB.", MOST_BYTES >> 20));
    }
    if matches!(status, Ok(Status::StreamEnd)) { Ok(bytes) } else { Err(CUT_SHORT.into()) }
}
