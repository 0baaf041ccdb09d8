//! A GIF of several frames, which must go on moving.

use std::io::Cursor;

use image::codecs::gif::{GifDecoder, GifEncoder, Repeat};
use image::{AnimationDecoder, Frame, ImageResult};

use super::raster::{MOST_PIXELS, shrink_with_alpha};
use super::{Flaw, Picture, strip};

/// From 1, which finds the best palette, to 30.
const ENCODING_SPEED: i32 = 20;

struct Header {
    longest_side: u32,
    frames: u64,
    pixels_in_all: u64,
    repeat: Repeat,
}

fn header(bytes: &[u8]) -> Option<Header> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).ok()?;
    let mut frames = 0;
    while decoder.read_next_frame().ok()?.is_some() {
        frames += 1;
    }
    Some(Header {
        longest_side: decoder.width().max(decoder.height()).into(),
        frames,
        pixels_in_all: frames * u64::from(decoder.width()) * u64::from(decoder.height()),
        repeat: match decoder.repeat() {
            gif::Repeat::Infinite => Repeat::Infinite,
            gif::Repeat::Finite(times) => Repeat::Finite(times),
        },
    })
}

pub(super) fn has_many_frames(bytes: &[u8]) -> bool {
    header(bytes).is_some_and(|header| header.frames > 1)
}

pub(super) fn clean(bytes: &[u8], side: u32) -> Result<Picture, Flaw> {
    let header = header(bytes).ok_or_else(Flaw::damaged)?;
    let mut smallest = strip::gif(bytes).ok_or_else(Flaw::damaged)?;
    let mut decoded_pixels = 0;
    if header.longest_side > side && header.pixels_in_all <= MOST_PIXELS {
        let shrunk = shrink(bytes, side, header.repeat).map_err(|_| Flaw::damaged())?;
        decoded_pixels = header.pixels_in_all;
        // The original may store only what changes from one frame to the next.
        if shrunk.len() < smallest.len() {
            smallest = shrunk;
        }
    }
    Ok(Picture { bytes: smallest.into(), media_type: "image/gif", decoded_pixels })
}

fn shrink(bytes: &[u8], side: u32, repeat: Repeat) -> ImageResult<Vec<u8>> {
    let mut shrunk = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut shrunk, ENCODING_SPEED);
    encoder.set_repeat(repeat)?;
    for frame in GifDecoder::new(Cursor::new(bytes))?.into_frames() {
        let frame = frame?;
        let delay = frame.delay();
        let pixels = shrink_with_alpha(frame.into_buffer(), side);
        encoder.encode_frame(Frame::from_parts(pixels, 0, 0, delay))?;
    }
    drop(encoder);
    Ok(shrunk)
}
