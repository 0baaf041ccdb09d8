//! Properties that hold for every theme, tried on generated ones.

mod analysis;
mod edits;
mod generate;
mod prices;
mod promises;
mod saves;
mod staff;
mod time;

use std::path::Path;

use clicker_compiler::{Compilation, FileError, Files};
use clicker_page::Presented;
use proptest::test_runner::{Config, RngSeed};

struct OneFile<'a>(&'a str);

impl Files for OneFile<'_> {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Ok(self.0.into())
    }

    fn list(&self, _: &Path) -> Result<Vec<String>, FileError> {
        Err(FileError::Missing)
    }
}

fn compile(text: &str) -> Compilation<Presented> {
    clicker_page::compile(&OneFile(text), Path::new("theme.toml"))
}

fn theme(text: &str) -> Presented {
    let compilation = compile(text);
    compilation.theme.unwrap_or_else(|| panic!("{text}\n{:#?}", compilation.diagnostics))
}

/// `PROPTEST_CASES` asks for a longer run.
#[expect(clippy::disallowed_methods, reason = "a test is a host")]
fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|n| n.parse().ok()).unwrap_or(cases);
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases, ..Config::default() }
}
