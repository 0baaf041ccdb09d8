//! Builds the files that a stylesheet names into it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clicker_compiler::diagnostics::Context;
use clicker_compiler::{Code, Diagnostic, Span, plain_path};
use cssparser::{Delimiter, ParseError, Parser, Token};
use percent_encoding::percent_decode_str;

use super::pictures::is_picture;
use super::{Assets, FileKey, MOST_BYTES_EACH, data_url, media_type};

const DEEPEST_IMPORT: usize = 16;
/// An empty file costs no bytes, and may still be imported a billion times over.
const LEAST_BYTES_OF_IMPORT: usize = 10_000;

/// What a stylesheet is to the game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The `css` of `[look]`, or a file that is imported.
    Plain,
    /// The template style.css.
    MainTemplate,
    OtherTemplate,
}

enum Reference {
    /// With what follows its address, such as `screen and (min-width: 40em)`.
    Import {
        address: String,
        conditions: String,
    },
    Url(String),
}

struct Bundler<'a, 'f> {
    assets: &'a mut Assets,
    context: &'a mut Context<'f>,
    urls: HashMap<FileKey, Option<String>>,
    /// The stylesheets from the first down to the one that is being read.
    open: Vec<PathBuf>,
}

impl Assets {
    /// The stylesheet at `file`, with each file that it names or imports inside it.
    pub(crate) fn stylesheet(&mut self, context: &mut Context, file: Span, role: Role) -> Span {
        let mut bundler = Bundler { assets: self, context, urls: HashMap::new(), open: Vec::new() };
        let bundled = bundler.bundle(file, role);
        if bundled == context.sources.text(file) {
            return file;
        }
        let path = context.sources.path(file).to_owned();
        context.sources.add(&path, bundled)
    }
}

impl Bundler<'_, '_> {
    fn bundle(&mut self, file: Span, role: Role) -> String {
        let text = self.context.sources.text(file).to_owned();
        let first_rule = text.find('{').unwrap_or(text.len());
        let mut references = Vec::new();
        find_references(&mut Parser::new(&text), false, &mut references);

        self.open.push(plain_path(self.context.sources.path(file)));
        let mut bundled = String::new();
        let mut copied = 0;
        for (range, reference) in references {
            let span = self.context.sources.part(file, range.clone());
            let replacement = match reference {
                Reference::Url(address) => self.url(&address, span),
                Reference::Import { address, conditions } if file_named(&address).is_some() => {
                    self.import(&address, &conditions, span, role)
                }
                Reference::Import { .. }
                    if role == Role::MainTemplate && range.start < first_rule =>
                {
                    None
                }
                Reference::Import { .. } => self.move_to_top(span),
            };
            if let Some(replacement) = replacement {
                bundled += &text[copied..range.start];
                bundled += &replacement;
                copied = range.end;
            }
        }
        self.open.pop();
        bundled + &text[copied..]
    }

    fn url(&mut self, address: &str, span: Span) -> Option<String> {
        let (name, fragment) = file_named(address)?;
        let path = self.context.resolve(span, &name);
        let key = FileKey::of(self.context, &path);
        if is_picture(&name) || !self.urls.contains_key(&key) {
            let url = self.data_url(&path, span);
            self.urls.insert(key.clone(), url);
        }
        let url = self.urls[&key].as_ref()?;
        // Each use is a copy.
        self.assets.count(self.context, url.len(), span)?;
        Some(format!("url(\"{url}{fragment}\")"))
    }

    fn data_url(&mut self, path: &Path, span: Span) -> Option<String> {
        let name = path.to_string_lossy();
        if is_picture(&name) {
            if !self.assets.largest_sides.contains_key(&plain_path(path)) {
                self.read(path, span)?;
            }
            // Its size may matter to the rule, as in a sheet of sprites.
            return self.assets.url(self.context, path, span, u32::MAX).map(|url| url.to_string());
        }
        let Some(media_type) = media_type(&name) else {
            let message = format!("`{name}` is not a picture or font that Clicker can build in");
            let error = Diagnostic::new(Code::MissingFile, span, message);
            return self.context.fail(error.hint("name one that is, or remove it"));
        };
        let bytes = self.read(path, span)?;
        self.context.used.insert(path, &*bytes);
        Some(data_url(media_type, &bytes))
    }

    /// The game can be previewed without the file.
    fn read(&mut self, path: &Path, span: Span) -> Option<Vec<u8>> {
        self.assets.has_room()?;
        match self.context.files.read(path, MOST_BYTES_EACH) {
            Ok(bytes) => Some(bytes),
            Err(error) => {
                let error = self.context.unreadable(path, Some(span), error);
                self.context.fail(Diagnostic { code: Code::MissingFile, ..error })
            }
        }
    }

    fn import(
        &mut self,
        address: &str,
        conditions: &str,
        span: Span,
        role: Role,
    ) -> Option<String> {
        let path = self.context.resolve(span, &file_named(address)?.0);
        // Browsers pass over a circle too.
        if self.open.contains(&plain_path(&path)) {
            return Some(String::new());
        }
        let is_media_query =
            !["layer", "supports(", "{"].iter().any(|word| conditions.contains(word));
        if !is_media_query || self.open.len() > DEEPEST_IMPORT {
            return self.refuse_import(span);
        }
        let bytes = self.read(&path, span)?;
        self.assets.count(self.context, bytes.len().max(LEAST_BYTES_OF_IMPORT), span)?;
        if clicker_compiler::decode(&bytes).is_err() {
            return self.refuse_import(span);
        }
        let file = self.context.add_source(&path, &bytes)?;
        let mut rules = self.bundle(file, Role::Plain);
        if role != Role::Plain {
            rules = format!("{{% raw %}}{rules}{{% endraw %}}");
        }
        Some(if conditions.is_empty() {
            rules
        } else {
            format!("@media {conditions} {{\n{rules}\n}}")
        })
    }

    fn move_to_top(&mut self, span: Span) -> Option<String> {
        let rule = self.context.sources.text(span);
        // A template has yet to fill in what is in braces.
        if rule.contains('{') {
            return self.refuse_import(span);
        }
        self.assets.remote_imports.insert(format!("{};\n", rule.trim_end().trim_end_matches(';')));
        Some(String::new())
    }

    fn refuse_import(&mut self, span: Span) -> Option<String> {
        let error = Diagnostic::new(
            Code::IgnoredImport,
            span,
            "this `@import` cannot be built into the game",
        );
        self.context.fail(error.hint("paste that file's rules here in its place"))
    }
}

/// The file that an address names, and any `#part` of it. `None` for any other kind of address.
fn file_named(address: &str) -> Option<(String, &str)> {
    let (file, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let file = file.split('?').next().unwrap_or_default().trim();
    // A template fills in what is in braces.
    let is_file = !file.is_empty() && !file.starts_with('/') && !file.contains([':', '{']);
    let is_plain = !fragment.contains(|c: char| c.is_control() || "\"\\".contains(c));
    if is_file && is_plain {
        Some((percent_decode_str(file).decode_utf8_lossy().into(), fragment))
    } else {
        None
    }
}

/// In `image-set`, a bare string is an address too.
fn find_references(
    parser: &mut Parser,
    is_image_set: bool,
    found: &mut Vec<(Range<usize>, Reference)>,
) {
    loop {
        parser.skip_whitespace();
        let start = parser.position().byte_index();
        let Ok(token) = parser.next().cloned() else { return };
        let mut look_inside = |is_image_set| {
            // The parser refuses to go too deep, and then skips the block.
            _ = parser.parse_nested_block(|inner| {
                find_references(inner, is_image_set, found);
                Ok::<_, ParseError<()>>(())
            });
        };
        let address = match token {
            Token::UnquotedUrl(address) => address,
            Token::QuotedString(address) if is_image_set => address,
            Token::Function(name) if name.eq_ignore_ascii_case("url") => {
                let address = parser.parse_nested_block(|inner| {
                    inner.expect_string_cloned().map_err(ParseError::<()>::from)
                });
                let Ok(address) = address else { continue };
                address
            }
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => {
                let Ok(address) = parser.expect_url_or_string() else { continue };
                let after_address = parser.position();
                _ = parser.parse_until_after(Delimiter::Semicolon, |rest| {
                    while rest.next().is_ok() {}
                    Ok::<_, ParseError<()>>(())
                });
                let conditions =
                    parser.slice_from(after_address).trim_end_matches(';').trim().into();
                let import = Reference::Import { address: address.to_string(), conditions };
                found.push((start..parser.position().byte_index(), import));
                continue;
            }
            Token::Function(name) => {
                look_inside(name.to_lowercase().ends_with("image-set"));
                continue;
            }
            Token::CurlyBracketBlock | Token::ParenthesisBlock | Token::SquareBracketBlock => {
                look_inside(false);
                continue;
            }
            _ => continue,
        };
        found.push((start..parser.position().byte_index(), Reference::Url(address.to_string())));
    }
}
