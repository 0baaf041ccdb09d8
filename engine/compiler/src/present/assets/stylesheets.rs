//! Builds the files that a stylesheet names into it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use cssparser::{ParseError, Parser, Token};
use percent_encoding::percent_decode_str;

use super::{Assets, FileKey, MOST_BYTES_EACH, data_url, media_type};
use crate::diagnostics::Context;
use crate::{Code, Diagnostic, Span};

enum Reference {
    Import { is_remote: bool },
    Url(String),
}

impl Assets {
    /// The stylesheet at `file` with a `data:` URL for each file that it names, if it names any.
    /// `is_whole` says that it is the game's style.css, and not a part of that.
    pub(in crate::present) fn stylesheet(
        &mut self,
        context: &mut Context,
        file: Span,
        is_whole: bool,
    ) -> Span {
        let text = context.sources.text(file).to_owned();
        let first_rule = text.find('{').unwrap_or(text.len());
        let mut references = Vec::new();
        find_references(&mut Parser::new(&text), false, &mut references);
        let (mut bundled, mut copied, mut urls) = (String::new(), 0, HashMap::new());
        for (range, reference) in references {
            let span = context.sources.part(file, range.clone());
            let address = match reference {
                Reference::Url(address) => address,
                // Browsers follow one only above every rule of the whole stylesheet.
                Reference::Import { is_remote: true } if is_whole && range.start < first_rule => {
                    continue;
                }
                Reference::Import { .. } => {
                    let message = "this `@import` will load nothing in the built game";
                    let fix = "paste that file's rules here; for a Google font, write `font = \"Its Name\"` under [look]";
                    context.report(Diagnostic::new(Code::IgnoredImport, span, message).hint(fix));
                    continue;
                }
            };
            let Some((name, fragment)) = file_named(&address) else { continue };
            let path = context.sources.resolve(span, &name);
            let url: &Option<String> = urls
                .entry(FileKey::of(context, &path))
                .or_insert_with(|| self.bundled_file(context, &path, span));
            // Each use is a copy.
            if let Some(url) = url
                && self.count(context, url.len(), span).is_some()
            {
                bundled += &format!("{}url(\"{url}{fragment}\")", &text[copied..range.start]);
                copied = range.end;
            }
        }
        if copied == 0 {
            return file;
        }
        let path = context.sources.path(file).to_owned();
        context.sources.add(&path, bundled + &text[copied..])
    }

    /// A file that is not there is no error, since the author may put it beside the built game.
    fn bundled_file(&mut self, context: &mut Context, path: &Path, span: Span) -> Option<String> {
        self.has_room()?;
        let name = path.to_string_lossy();
        let read = |kind| Ok((kind, context.files.read(path, MOST_BYTES_EACH)?));
        let mut warning = match media_type(&name).map(read) {
            Some(Ok((kind, bytes))) => {
                if kind.starts_with("image/") && kind != "image/x-icon" {
                    self.inspect(context, &name, &bytes, span);
                }
                return Some(data_url(kind, &bytes));
            }
            Some(Err(error)) => context.unreadable(path, Some(span), error),
            None => {
                let message =
                    format!("`{name}` is not a picture or font that Clicker can build in");
                Diagnostic::new(Code::MissingFile, span, message)
                    .hint("name one that is, or remove it")
            }
        };
        warning.code = Code::MissingFile;
        context.fail(warning)
    }
}

/// The file that an address names, and any `#part` of it. `None` for any other kind of address.
fn file_named(address: &str) -> Option<(String, &str)> {
    let (file, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
    let file = file.split('?').next().unwrap_or_default().trim();
    // A template fills in what is in braces.
    let is_file = !file.is_empty() && !file.starts_with('/') && !file.contains([':', '{']);
    let is_plain = !fragment.contains(|c: char| c.is_control() || "\"\\".contains(c));
    (is_file && is_plain).then(|| (percent_decode_str(file).decode_utf8_lossy().into(), fragment))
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
                let keyword = start..parser.position().byte_index();
                let is_remote = parser.expect_url_or_string().is_ok_and(|url| url.contains("//"));
                found.push((keyword, Reference::Import { is_remote }));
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
