//! What runs in a browser, as `cargo xtask prebuilt` built it.

pub const CORE: &[u8] = include_bytes!("prebuilt/core.wasm");
/// The licence notices of the libraries in the core.
pub const NOTICES: &str = include_str!("prebuilt/notices.txt");
pub const PLAYER: &str = include_str!("prebuilt/player.js");
/// What follows that in a game with trees, jobs, a story or the like.
pub const EXTRAS: &str = include_str!("prebuilt/extras.js");
/// What follows those in a game with translations, or with names that have several forms.
pub const LANGUAGES: &str = include_str!("prebuilt/languages.js");
pub const WORKER: &str = include_str!("prebuilt/worker.js");
pub const PREVIEW: &str = include_str!("prebuilt/preview.js");
pub const PREVIEW_STYLE: &str = include_str!("preview/preview.css");
pub const REPORT: &str = include_str!("prebuilt/report.js");
