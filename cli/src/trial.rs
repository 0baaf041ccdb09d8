//! Tries a theme's own templates in a child process, before this one renders them.
//!
//! A template can double a text until no memory is left, and MiniJinja cannot be told to stop it.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result};
use clicker_compiler::{Code, Compilation, Diagnostic, Files, UsedFiles};
use clicker_page::Presented;
use clicker_site::{Built, Options};
use serde::{Deserialize, Serialize};

/// Beyond what the compiled theme takes. It leaves room for the largest page and its copy.
const MOST_BYTES: usize = 640 << 20;
const MOST_TIME: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_millis(2);
const EXIT_OUT_OF_MEMORY: i32 = 3;
const EXIT_OUT_OF_TIME: i32 = 4;

/// The files travel with it, since a text editor has some that are not saved.
#[derive(Serialize, Deserialize)]
struct Job<'a> {
    theme: PathBuf,
    is_pwa: bool,
    #[serde(borrow)]
    files: Vec<(PathBuf, &'a [u8])>,
}

/// [`clicker_site::build`], which no template can abort.
pub(crate) fn build(files: &dyn Files, theme: &Path, options: Options) -> Built {
    let mut compilation = clicker_page::compile(files, theme);
    if let Some(error) = refusal(&compilation, theme, options) {
        compilation.diagnostics.push(error);
        compilation.theme = None;
    }
    clicker_site::render(compilation, options)
}

fn refusal(
    compilation: &Compilation<Presented>,
    theme: &Path,
    options: Options,
) -> Option<Diagnostic> {
    let templates = compilation.theme.as_ref()?.templates();
    let &(_, first) = templates.first()?;
    let files = compilation.used.iter().map(|(path, bytes)| (path.into(), bytes)).collect();
    let message = match run_child(&Job { theme: theme.into(), is_pwa: options.pwa, files }) {
        Ok(Some(0)) => return None,
        Ok(Some(EXIT_OUT_OF_TIME)) => {
            format!("the theme's templates take over {} seconds", MOST_TIME.as_secs())
        }
        // Under a cap on its memory, the child is aborted before it can say so.
        Ok(_) => format!("the theme's templates need over {} MiB of memory", MOST_BYTES >> 20),
        Err(error) => format!("the theme's templates could not be tried: {error:#}"),
    };
    let names: Vec<_> = templates.iter().map(|(name, _)| &**name).collect();
    let hint = format!(
        "look in {} for a loop, or a text that is doubled again and again",
        names.join(", ")
    );
    Some(Diagnostic::new(Code::Limit, compilation.sources.part(first, 0..0), message).hint(hint))
}

/// Gives its exit code, if it has one.
fn run_child(job: &Job) -> Result<Option<i32>> {
    let mut command = Command::new(env::current_exe()?);
    command.arg("try-templates").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn()?;
    let sent =
        child.stdin.take().context("it has no input")?.write_all(&postcard::to_allocvec(job)?);
    let status = child.wait()?;
    sent?;
    Ok(status.code())
}

/// The child's side. A mistake in a template is no failure here, since the parent will find it too.
pub(crate) fn run_as_child() -> Result<()> {
    crate::prepare_meanwhile();
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let job: Job = postcard::from_bytes(&bytes)?;
    let mut files = UsedFiles::default();
    for (path, bytes) in job.files {
        files.insert(&path, bytes);
    }
    let compilation = clicker_page::compile(&files, &job.theme);
    let memory_before = memory_in_use();
    thread::Builder::new().spawn(move || watch(memory_before))?;
    clicker_site::render(compilation, Options { inline: true, pwa: job.is_pwa });
    Ok(())
}

fn watch(memory_before: usize) {
    let start = Instant::now();
    while memory_in_use() < memory_before + MOST_BYTES {
        if start.elapsed() > MOST_TIME {
            process::exit(EXIT_OUT_OF_TIME);
        }
        thread::sleep(LOOK_EVERY);
    }
    process::exit(EXIT_OUT_OF_MEMORY);
}

fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
