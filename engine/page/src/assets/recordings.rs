//! Recorded sounds, which are files of their own so that the game does not wait for them.

use std::sync::Arc;

use clicker_compiler::diagnostics::Context;
use clicker_compiler::{Code, Diagnostic, Span};
use xxhash_rust::xxh3::xxh3_64;

use super::{Assets, data_url, extension};

const MEDIA_TYPES: [(&str, &str); 4] =
    [("mp3", "audio/mpeg"), ("ogg", "audio/ogg"), ("m4a", "audio/mp4"), ("wav", "audio/wav")];

#[derive(Clone)]
pub struct Recording {
    /// Made from its contents, so no cache can serve another in its place.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Recording {
    /// What a build would call a file with these contents and the extension of `name`.
    pub fn name_for(name: &str, bytes: &[u8]) -> String {
        format!("sound-{:016x}.{}", xxh3_64(bytes), extension(name))
    }

    pub fn media_type(name: &str) -> Option<&'static str> {
        MEDIA_TYPES.iter().find(|(known, _)| *known == extension(name)).map(|&(_, kind)| kind)
    }

    pub(crate) fn data_url(&self) -> String {
        data_url(Self::media_type(&self.name).unwrap_or_default(), &self.bytes)
    }
}

impl Assets {
    /// Gives its name in the build.
    pub(crate) fn recording(
        &mut self,
        context: &mut Context,
        name: &str,
        span: Span,
    ) -> Option<String> {
        let path = context.resolve(span, name);
        if let Some(known) = self.recordings.get(&path) {
            return Some(known.name.clone());
        }
        if Recording::media_type(name).is_none() {
            let message = format!("`{name}` is not a sound that Clicker can use");
            let error = Diagnostic::new(Code::BadValue, span, message);
            return context
                .fail(error.hint("name an mp3, ogg, m4a or wav file; mp3 plays everywhere"));
        }
        let Some(bytes) = without_tags(&self.read(context, &path, span)?) else {
            let message = format!("`{name}` is damaged, or is not what its name says");
            let error = Diagnostic::new(Code::BadValue, span, message);
            return context.fail(error.hint("save it again as an mp3"));
        };
        let recording = Recording { name: Recording::name_for(name, &bytes), bytes: bytes.into() };
        context.used.insert(&path, recording.bytes.clone());
        Some(self.recordings.entry(path).or_insert(recording).name.clone())
    }
}

/// A phone's recorder may note its owner and its position. `None` for what is no sound.
fn without_tags(bytes: &[u8]) -> Option<Vec<u8>> {
    match bytes {
        [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] => {
            let length = [a, b, c, d].iter().fold(0, |sum, &&digit| sum << 7 | usize::from(digit));
            let sound = rest.get(length..)?;
            // The tag's padding is not always counted.
            Some(without_last_tag(&sound[sound.iter().position(|&byte| byte != 0)?..]))
        }
        [0xff, 0xe0..=0xff, ..] => Some(without_last_tag(bytes)),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => wave(chunks),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => {
            let mut bytes = bytes.to_vec();
            blank_notes(&mut bytes, 0)?;
            Some(bytes)
        }
        // Its comments are a title and an artist, typed by hand.
        [b'O', b'g', b'g', b'S', ..] => Some(bytes.into()),
        _ => None,
    }
}

fn without_last_tag(mp3: &[u8]) -> Vec<u8> {
    let tag = mp3.len().checked_sub(128).filter(|&start| mp3[start..].starts_with(b"TAG"));
    mp3[..tag.unwrap_or(mp3.len())].into()
}

fn wave(mut chunks: &[u8]) -> Option<Vec<u8>> {
    let mut kept = b"WAVE".to_vec();
    while let Some(length) = chunks.get(4..8) {
        let length = u32::from_le_bytes(length.try_into().ok()?) as usize;
        let end = length.saturating_add(8 + length % 2).min(chunks.len());
        if matches!(&chunks[..4], b"fmt " | b"fact" | b"data") {
            kept.extend(&chunks[..end]);
        }
        chunks = &chunks[end..];
    }
    Some([&b"RIFF"[..], &(kept.len() as u32).to_le_bytes(), &kept].concat())
}

/// In place, since an MP4 file finds its sound by offsets.
fn blank_notes(mut boxes: &mut [u8], depth: usize) -> Option<()> {
    while boxes.len() >= 8 {
        let length = match u32::from_be_bytes(boxes[..4].try_into().ok()?) {
            0 => boxes.len(),
            1 => usize::try_from(u64::from_be_bytes(boxes.get(8..16)?.try_into().ok()?)).ok()?,
            length => length as usize,
        };
        let (first, rest) = boxes.split_at_mut_checked(length.max(8))?;
        match &first[4..8] {
            b"moov" | b"trak" if depth < 2 => blank_notes(&mut first[8..], depth + 1)?,
            b"udta" | b"meta" | b"uuid" => {
                first[4..8].copy_from_slice(b"free");
                first[8..].fill(0);
            }
            _ => {}
        }
        boxes = rest;
    }
    Some(())
}
