//! Blanks the metadata of an AVIF file, which is made of the boxes of ISO 14496-12.
//!
//! Nothing moves, since the boxes point at bytes by their offsets. Browsers turn an AVIF by a
//! property of its own and not by its Exif, so it stays upright.

use std::collections::HashSet;
use std::ops::Range;

/// The boxes that hold others go no deeper than `moov`, `trak`, `meta`, `iprp`, `ipco`.
const DEEPEST: usize = 8;

struct Mp4Box {
    kind: [u8; 4],
    /// Where `kind` is written.
    kind_at: usize,
    contents: Range<usize>,
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn number(&mut self, length: usize) -> Option<usize> {
        let digits = self.bytes.get(self.at..self.at + length)?;
        self.at += length;
        digits.iter().try_fold(0_usize, |sum, &byte| Some(sum.checked_mul(256)? + byte as usize))
    }

    /// The version of a "full" box, which comes before its flags.
    fn version(&mut self) -> Option<usize> {
        Some(self.number(4)? >> 24)
    }
}

pub(super) fn is_avif(bytes: &[u8]) -> bool {
    let brands = &bytes[..bytes.len().min(64)];
    bytes.get(4..8) == Some(b"ftyp") && brands.chunks(4).any(|it| it == b"avif" || it == b"avis")
}

/// `None` if it is damaged.
pub(super) fn strip(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut stripped = bytes.to_vec();
    let top = boxes(bytes, 0..bytes.len())?;
    top.iter().find(|it| &it.kind == b"meta" || &it.kind == b"moov")?;
    blank_boxes(&mut stripped, &top, 0)?;
    Some(stripped)
}

fn boxes(bytes: &[u8], within: Range<usize>) -> Option<Vec<Mp4Box>> {
    let mut found = Vec::new();
    let mut reader = Reader { bytes: bytes.get(..within.end)?, at: within.start };
    while reader.at < within.end {
        let start = reader.at;
        let size = reader.number(4)?;
        let kind_at = reader.at;
        let kind = u32::try_from(reader.number(4)?).ok()?.to_be_bytes();
        let end = match size {
            0 => within.end,
            1 => start.checked_add(reader.number(8)?)?,
            _ => start.checked_add(size)?,
        };
        if end < reader.at || end > within.end {
            return None;
        }
        found.push(Mp4Box { kind, kind_at, contents: reader.at..end });
        reader.at = end;
    }
    Some(found)
}

fn blank_boxes(bytes: &mut [u8], siblings: &[Mp4Box], depth: usize) -> Option<()> {
    if depth > DEEPEST {
        return None;
    }
    for Mp4Box { kind, kind_at, contents } in siblings {
        match kind {
            b"udta" | b"udes" | b"uuid" | b"xml " | b"free" | b"skip" => {
                bytes[*kind_at..*kind_at + 4].copy_from_slice(b"free");
                bytes[contents.clone()].fill(0);
            }
            b"moov" | b"trak" | b"iprp" | b"ipco" => {
                blank_boxes(bytes, &boxes(bytes, contents.clone())?, depth + 1)?;
            }
            b"meta" => {
                let children = boxes(bytes, contents.start + 4..contents.end)?;
                blank_items(bytes, &children)?;
                blank_boxes(bytes, &children, depth + 1)?;
            }
            _ => {}
        }
    }
    Some(())
}

/// Exif and XMP are items, like the picture itself. Each gets a type that decoders pass over.
fn blank_items(bytes: &mut [u8], meta: &[Mp4Box]) -> Option<()> {
    let child = |kind| meta.iter().find(|it| &it.kind == kind).map(|it| it.contents.clone());
    let Some(infos) = child(b"iinf") else { return Some(()) };
    let mut reader = Reader { bytes, at: infos.start };
    let count_length = if reader.version()? == 0 { 2 } else { 4 };
    let mut blanked = HashSet::new();
    for info in boxes(bytes, infos.start + 4 + count_length..infos.end)? {
        let mut reader = Reader { bytes, at: info.contents.start };
        let id_length = if reader.version()? < 3 { 2 } else { 4 };
        let id = reader.number(id_length)?;
        let type_at = reader.at + 2;
        let item_type = bytes.get_mut(type_at..type_at + 4)?;
        if [b"Exif", b"mime", b"uri "].iter().any(|kind| *item_type == kind[..]) {
            item_type.copy_from_slice(b"skip");
            blanked.insert(id);
        }
    }
    let inline_data = child(b"idat").unwrap_or_default().start;
    let mut bytes_left = bytes.len();
    for extent in extents(bytes, child(b"iloc")?, inline_data, &blanked)? {
        bytes_left = bytes_left.checked_sub(extent.len())?;
        bytes.get_mut(extent)?.fill(0);
    }
    Some(())
}

/// Where the bytes of some items are, by the `iloc` box.
fn extents(
    bytes: &[u8],
    locations: Range<usize>,
    inline_data: usize,
    items: &HashSet<usize>,
) -> Option<Vec<Range<usize>>> {
    let mut reader = Reader { bytes: &bytes[..locations.end], at: locations.start };
    let version = reader.version()?;
    let sizes = reader.number(2)?;
    let [offset_size, length_size, base_size, index_size] =
        [12, 8, 4, 0].map(|shift| (sizes >> shift) & 0xf);
    let id_size = if version < 2 { 2 } else { 4 };
    let mut found = Vec::new();
    for _ in 0..reader.number(id_size)? {
        let id = reader.number(id_size)?;
        let is_inline = version > 0 && reader.number(2)? & 0xf == 1;
        let _data_reference = reader.number(2)?;
        let base =
            reader.number(base_size)?.checked_add(if is_inline { inline_data } else { 0 })?;
        for _ in 0..reader.number(2)? {
            let _index = reader.number(if version > 0 { index_size } else { 0 })?;
            let start = base.checked_add(reader.number(offset_size)?)?;
            let length = reader.number(length_size).filter(|&length| length > 0)?;
            if items.contains(&id) {
                found.push(start..start.checked_add(length)?);
            }
        }
    }
    Some(found)
}
