//! Turns text-keys.tsv into an enum. Each line is a key, its English text, and where that is shown.

#![expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "this runs on the host")]

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=text-keys.tsv");
    let mut variants = String::new();
    let mut rows = String::new();
    for line in include_str!("text-keys.tsv").lines() {
        let [name, english, shown] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("this line of text-keys.tsv needs three fields: {line}");
        };
        let variant: String =
            name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        variants += &format!("{variant},\n");
        rows += &format!(
            "Row {{ key: TextKey::{variant}, name: {name:?}, english: {english:?}, shown: {shown:?} }},\n"
        );
    }
    let code = format!(
        "/// A key of `[text]`: one string of the interface.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum TextKey {{ {variants} }}
        static ROWS: &[Row] = &[{rows}];"
    );
    let folder = env::var("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("text_keys.rs"), code).expect("cargo has made the folder");
}
