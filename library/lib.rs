//! The pictures, scenes and skins that come with Clicker. A file in one of the folders is all that
//! a new one needs.

use include_dir::{Dir, include_dir};

/// Before a name, this means a picture of the library.
pub const PREFIX: &str = "clicker:";
pub const DEFAULT_SKIN: &str = "plain";

/// The files of one folder that have one extension.
pub struct Shelf {
    folder: Dir<'static>,
    extension: &'static str,
}

pub static PICTURES: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/pictures"), extension: ".svg" };
/// In these and in backdrops, `var(--accent)` and `currentColor` stand for a game's own colours.
pub static SCENES: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/scenes"), extension: ".svg" };
pub static BACKDROPS: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/backdrops"), extension: ".svg" };
pub static SKIN_STYLES: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/skins/styles"), extension: ".css" };
/// Each skin's description, default colours and tones.
pub static SKINS: Shelf =
    Shelf { folder: include_dir!("$CARGO_MANIFEST_DIR/skins/data"), extension: ".json" };

impl Shelf {
    /// In alphabetical order.
    pub fn names(&'static self) -> impl Iterator<Item = &'static str> + Clone {
        let files = self.folder.entries().iter();
        files.filter_map(|file| file.path().to_str()?.strip_suffix(self.extension))
    }

    pub fn get(&'static self, name: &str) -> Option<&'static str> {
        self.folder.get_file(format!("{name}{}", self.extension))?.contents_utf8()
    }
}
