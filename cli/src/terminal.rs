//! The one way to the terminal. No text can steer it, and a failure to write is no panic.

use std::io::{self, ErrorKind, Write};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Result, bail};
use regex::{Captures, Regex};

/// The first thing that went wrong with standard output.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Writes a line to standard output.
macro_rules! say {
    ($($text:tt)*) => { $crate::terminal::print(&(format!($($text)*) + "\n")) };
}

pub(crate) use say;

pub(crate) fn print(text: &str) {
    let mut output = anstream::stdout().lock();
    match output.write_all(keep_only_colours(text).as_bytes()).and_then(|()| output.flush()) {
        // A reader such as `head` has had all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => _ = FAILURE.set(error),
        _ => {}
    }
}

/// JSON may hold the controls from U+007F as they are, so here they become escapes.
pub(crate) fn print_json(json: &str) {
    let mut escaped = String::new();
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    say!("{escaped}");
}

pub(crate) fn print_error(text: &str) {
    // There is nowhere left to report that this failed.
    _ = writeln!(anstream::stderr(), "{}", keep_only_colours(text));
}

/// Fails if anything that was printed has been lost.
pub(crate) fn finish() -> Result<()> {
    match FAILURE.get() {
        Some(error) => bail!("the output cannot be written: {error}"),
        None => Ok(()),
    }
}

fn keep_only_colours(text: &str) -> std::borrow::Cow<'_, str> {
    static CONTROL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\x1b\[[0-9;]*m)|[\x00-\x08\x0b-\x1f\x7f-\x9f]").expect("it is sound")
    });
    CONTROL.replace_all(text, |found: &Captures| {
        found.get(1).map_or("\u{fffd}", |colour| colour.as_str()).to_owned()
    })
}
