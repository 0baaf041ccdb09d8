//! Every example in the manual compiles, and every script in it passes.
//!
//! Within a page, a `toml` block with a game's `id` starts a theme, and any other is laid over
//! those before it, beginning with the starter. A `play` block runs on the theme so far.

use std::fs;
use std::path::PathBuf;

use crate::{Desk, files_in, repository};

/// The blocks of a page, each with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn pages() -> Vec<PathBuf> {
    [files_in("docs", "md"), vec![repository("README.md")]].concat()
}

#[test]
fn the_examples_work() {
    let mut count = 0;
    for page in pages() {
        let desk = Desk::with(&[
            (
                "starter.toml",
                &fs::read_to_string(repository("templates/starter/starter.toml")).unwrap(),
            ),
            ("lemon.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
            ("extra.css", ""),
            ("pop.wav", "RIFF    WAVE"),
        ]);
        desk.clicker("eject").assert().success();
        let mut layers = vec!["starter.toml".to_owned()];
        for (language, text) in blocks(&fs::read_to_string(&page).unwrap()) {
            count += 1;
            let name = format!("{}-{count}.{language}", page.file_stem().unwrap().display());
            match language {
                "toml" => {
                    let block: toml_edit::DocumentMut = text.parse().expect(&name);
                    if block.get("game").is_some_and(|game| game.get("id").is_some()) {
                        layers.clear();
                    }
                    desk.write(&name, text);
                    layers.push(name);
                    desk.write("theme.toml", format!("extends = {layers:?}"));
                    desk.clicker("check theme.toml --deny-warnings").assert().success();
                    if page.ends_with("cookbook.md") {
                        let report = desk
                            .clicker("balance theme.toml --bots greedy --seeds 3 --json")
                            .output()
                            .unwrap();
                        let report: serde_json::Value =
                            serde_json::from_slice(&report.stdout).unwrap();
                        assert_eq!(
                            report["bots"]["greedy"]["goal"]["games"], 3,
                            "{} is not finished",
                            report["game"]
                        );
                    }
                }
                "play" => {
                    desk.write(&name, text);
                    desk.clicker("play theme.toml").arg(name).assert().success();
                }
                _ => count -= 1,
            }
        }
    }
    assert!(count >= 10, "only {count} examples were found");
}
