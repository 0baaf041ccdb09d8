//! Turns languages/en.ftl into an enum, and each other language into a list in that enum's order.

#![expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "this runs on the host")]

use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

struct Message {
    name: String,
    /// With `{name}` for each variable, as `[text]` has it.
    text: String,
    comment: String,
}

fn main() {
    println!("cargo::rerun-if-changed=languages");
    let english = messages(Path::new("languages/en.ftl"));
    let mut variants = String::new();
    let mut rows = String::new();
    for Message { name, text, comment } in &english {
        let variant: String =
            name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        variants += &format!("{variant},\n");
        rows += &format!(
            "Row {{ key: TextKey::{variant}, name: {name:?}, english: {text:?}, shown: {comment:?} }},\n"
        );
    }
    let files = fs::read_dir("languages").expect("it is in the package").flatten();
    let mut paths: Vec<_> =
        files.map(|file| file.path()).filter(|it| !it.ends_with("en.ftl")).collect();
    paths.sort();
    let mut translations = String::new();
    for path in paths {
        let own = messages(&path);
        let lines = english
            .iter()
            .map(|wanted| own.iter().find(|it| it.name == wanted.name).map_or("", |it| &it.text));
        let tag = path.file_stem().unwrap_or_default();
        translations += &format!(
            "Translation {{ tag: {tag:?}, lines: {:?} }},\n",
            Vec::from_iter(lines).join("\n")
        );
    }
    let code = format!(
        "/// A key of `[text]`: one string of the interface.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum TextKey {{ {variants} }}
        static ROWS: &[Row] = &[{rows}];
        static TRANSLATIONS: &[Translation] = &[{translations}];"
    );
    let folder = env::var("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&folder).join("text_keys.rs"), code).expect("cargo has made the folder");
}

fn messages(path: &Path) -> Vec<Message> {
    let file = fs::read_to_string(path).expect("it is text");
    let resource = fluent_syntax::parser::parse(&*file)
        .unwrap_or_else(|(_, errors)| panic!("{} is not Fluent: {errors:?}", path.display()));
    let mut messages = Vec::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let mut text = String::new();
        for element in message.value.into_iter().flat_map(|pattern| pattern.elements) {
            text += &match element {
                PatternElement::TextElement { value } => value.replace('\n', " "),
                PatternElement::Placeable {
                    expression: Expression::Inline(InlineExpression::VariableReference { id }),
                } => format!("{{{}}}", id.name),
                PatternElement::Placeable { .. } => {
                    panic!(
                        "`{}` in {} may hold only text and variables",
                        message.id.name,
                        path.display()
                    )
                }
            };
        }
        let comment = message.comment.map_or(String::new(), |it| it.content.join(" "));
        messages.push(Message { name: message.id.name.into(), text, comment });
    }
    messages
}
