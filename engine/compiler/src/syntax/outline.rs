//! Every key and value of a TOML text, each with the keys that lead to it. It never fails.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind::*;
use toml_parser::{Raw, Span};

use super::statements::{Token, statements};

/// A key or a value.
pub struct Scalar<'t> {
    /// Without its quotes and escapes.
    pub text: Cow<'t, str>,
    /// As it is written.
    pub range: Range<usize>,
}

/// What is being visited.
#[derive(Clone, Copy)]
pub enum Part<'a, 't> {
    /// The last of the path.
    Key,
    /// A value, or one item of a list.
    Value(&'a Scalar<'t>),
}

pub type Visit<'v, 't> = dyn FnMut(&[Scalar<'t>], Part<'_, 't>) + 'v;

/// No key of a theme lies deeper.
const MOST_KEYS: usize = 16;

/// Visits them in the order in which they are written.
pub fn walk<'t>(text: &'t str, visit: &mut Visit<'_, 't>) {
    let mut walker = Walker { text, path: Vec::new(), visit };
    for statement in statements(text) {
        if statement.is_header() {
            walker.path.clear();
            let tokens = statement.tokens.iter();
            let keys = tokens.take_while(|token| token.kind != RightSquareBracket);
            keys.for_each(|token| walker.key(token));
        } else {
            walker.assignment(&statement.tokens);
        }
    }
}

struct Walker<'a, 'v, 't> {
    text: &'t str,
    path: Vec<Scalar<'t>>,
    visit: &'a mut Visit<'v, 't>,
}

impl<'t> Walker<'_, '_, 't> {
    fn assignment(&mut self, tokens: &[Token]) {
        let header = self.path.len();
        // For each open bracket: whether it holds keys, and how long the path was at it.
        let mut open = Vec::new();
        let mut wants_key = true;
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Equals => wants_key = false,
                LeftSquareBracket | LeftCurlyBracket => {
                    wants_key = token.kind == LeftCurlyBracket;
                    open.push((wants_key, self.path.len()));
                }
                Comma | RightSquareBracket | RightCurlyBracket => {
                    let Some(&(holds_keys, length)) = open.last() else { continue };
                    self.path.truncate(length);
                    wants_key = holds_keys && token.kind == Comma;
                    if token.kind != Comma {
                        open.pop();
                    }
                }
                _ if wants_key => self.key(token),
                // The comma before the next key is missing.
                _ if tokens.get(index + 1).is_some_and(|next| next.kind == Equals) => {
                    let Some(&(true, length)) = open.last() else { continue };
                    self.path.truncate(length);
                    self.key(token);
                }
                Dot => {}
                // The rest of a formula that has no quotes, such as the `cost` of `mill.cost`.
                Atom if tokens[index - 1].kind == Dot => {}
                _ => {
                    let value = self.scalar(token);
                    (self.visit)(&self.path, Part::Value(&value));
                }
            }
        }
        self.path.truncate(header);
    }

    fn key(&mut self, token: &Token) {
        if matches!(token.kind, Atom | BasicString | LiteralString) && self.path.len() < MOST_KEYS {
            self.path.push(self.scalar(token));
            (self.visit)(&self.path, Part::Key);
        }
    }

    fn scalar(&self, token: &Token) -> Scalar<'t> {
        let range = token.range.clone();
        let written = &self.text[range.clone()];
        let Some(encoding) = token.kind.encoding() else {
            return Scalar { text: written.into(), range };
        };
        let span = Span::new_unchecked(range.start, range.end);
        let mut text = Cow::Borrowed("");
        let mut error = None;
        _ = Raw::new_unchecked(written, Some(encoding), span).decode_scalar(&mut text, &mut error);
        if error.is_none() {
            return Scalar { text, range };
        }
        // What a broken escape means is a guess, which would misplace every name after it.
        let start = range.end - written.trim_start_matches(['"', '\'']).len();
        let inside = written.trim_matches(['"', '\'']);
        Scalar { text: inside.into(), range: start..start + inside.len() }
    }
}
