//! The names that Rust, TypeScript and templates share, each written once.

mod hooks;
mod text_keys;

pub use hooks::{Hook, HookRow, HookValue, hook, hook_rows};
pub use text_keys::{TextKey, Translation};
