//! Makes a picture fit to publish: upright, no larger than it is shown, and with no metadata.

mod animation;
mod avif;
mod raster;
mod strip;
mod svg;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use image::ImageFormat;

/// The longest side of an icon, in pixels.
pub const ICON_SIDE: u32 = 256;
/// The longest side of a backdrop or a scene.
pub const BACKDROP_SIDE: u32 = 1920;
/// The endings of the files that a theme can name as pictures.
pub const EXTENSIONS: [&str; 8] = ["svg", "png", "jpg", "jpeg", "jfif", "webp", "gif", "avif"];

const MOST_CACHED_BYTES: usize = 64 << 20;
const SAVE_AGAIN: &str = "open it in a picture editor and export it again";

/// A picture that is ready to publish.
#[derive(Clone)]
pub struct Picture {
    /// The file.
    pub bytes: Arc<[u8]>,
    /// Such as `image/png`. It goes by the contents, as browsers do.
    pub media_type: &'static str,
    /// How many pixels were decoded to make it.
    pub decoded_pixels: u64,
}

/// Why a picture would show as nothing.
#[derive(Clone)]
pub struct Flaw {
    /// What is wrong with it.
    pub cause: String,
    /// What to do about that.
    pub fix: &'static str,
}

impl Flaw {
    fn new(cause: impl Into<String>, fix: &'static str) -> Self {
        Self { cause: cause.into(), fix }
    }

    fn damaged() -> Self {
        Self::new("it is damaged or cut short", SAVE_AGAIN)
    }

    /// Of a file that is not the kind of picture that its name says.
    fn of_other_file(bytes: &[u8]) -> Self {
        if bytes.trim_ascii().is_empty() {
            Self::new("the file is empty", "copy or download it again")
        } else if is_web_page(bytes) {
            let fix = "download the picture itself, and not the page that shows it";
            Self::new("it is a web page", fix)
        } else {
            Self::new("it is not the kind of picture that its name says", SAVE_AGAIN)
        }
    }
}

fn is_web_page(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase().contains("<html")
}

/// The picture in a file called `name`, with neither side over `side` pixels.
pub fn clean(name: &str, bytes: &[u8], side: u32) -> Result<Picture, Flaw> {
    // A preview compiles at each pause in typing, and a photo takes longer than all the rest.
    static CACHE: Mutex<BTreeMap<u64, Picture>> = Mutex::new(BTreeMap::new());

    let is_svg = name.to_lowercase().ends_with(".svg");
    let mut hasher = DefaultHasher::new();
    (is_svg, bytes, side).hash(&mut hasher);
    let key = hasher.finish();
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(picture) = cache.get(&key) {
        return Ok(picture.clone());
    }

    let picture = if is_svg { svg::clean(bytes, side)? } else { clean_pixels(bytes, side)? };
    if picture.decoded_pixels > 0 {
        if cache.values().map(|kept| kept.bytes.len()).sum::<usize>() > MOST_CACHED_BYTES {
            cache.clear();
        }
        cache.insert(key, picture.clone());
    }
    Ok(picture)
}

fn clean_pixels(bytes: &[u8], side: u32) -> Result<Picture, Flaw> {
    if avif::is_avif(bytes) {
        let stripped = avif::strip(bytes).ok_or_else(Flaw::damaged)?;
        return Ok(Picture { bytes: stripped.into(), media_type: "image/avif", decoded_pixels: 0 });
    }
    match image::guess_format(bytes) {
        Ok(ImageFormat::Gif) if animation::has_many_frames(bytes) => animation::clean(bytes, side),
        Ok(format) if format.reading_enabled() => raster::clean(bytes, format, side),
        _ => Err(Flaw::of_other_file(bytes)),
    }
}
