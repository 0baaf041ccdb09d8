//! Bounds on what an author's template may take, since a theme may come from anyone.

use std::io;
use std::ops::Range;

use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;

/// Enough for the largest theme, and an end to a template that loops for ever.
pub(super) const FUEL: u64 = 200_000_000;
/// The most that a template may make.
pub const MOST_FILE_BYTES: usize = 256 << 20;
/// MiniJinja goes one call deeper for each link of a chain of operators, filters or `elif`s.
pub(super) const MOST_LINKS: usize = 2_000;
/// The stack that a host gives the thread that builds: room for that many calls.
pub const STACK_BYTES: usize = 64 << 20;

/// The token at which a template's chains pass [`MOST_LINKS`].
pub(super) fn overlong_chain(text: &str, syntax: SyntaxConfig) -> Option<Range<usize>> {
    // The links so far in each open `if` block, and in each open bracket of the present tag.
    let mut branches = Vec::new();
    let mut brackets = vec![Chain::default()];
    let mut starts_block = false;
    for (token, span) in tokenize(text, false, syntax).map_while(Result::ok) {
        let is_keyword = std::mem::replace(&mut starts_block, matches!(token, Token::BlockStart));
        let depth = brackets.len();
        let chain = brackets.last_mut()?;
        match token {
            Token::Ident("if") if is_keyword => {
                branches.push(branches.last().copied().unwrap_or(0))
            }
            Token::Ident("elif") if is_keyword => {
                branches.last_mut().into_iter().for_each(|n| *n += 1)
            }
            Token::Ident("endif") if is_keyword => _ = branches.pop(),
            Token::BlockStart | Token::VariableStart => brackets = vec![Chain::default()],
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                brackets.push(Chain::default());
            }
            Token::ParenClose | Token::BracketClose | Token::BraceClose if depth > 1 => {
                let inner = brackets.pop()?.longest;
                brackets.last_mut()?.add(inner + 1);
            }
            Token::Comma => chain.links = 0,
            Token::Ident("and" | "or" | "not" | "if" | "is" | "in") => chain.add(1),
            Token::TemplateData(_) | Token::Ident(_) | Token::Str(_) | Token::String(_) => {}
            Token::Int(_) | Token::Float(_) | Token::BlockEnd | Token::VariableEnd => {}
            _ => chain.add(1),
        }
        if brackets.last()?.longest.max(branches.last().copied().unwrap_or(0)) > MOST_LINKS {
            return Some(span.start_offset as usize..span.end_offset as usize);
        }
    }
    None
}

#[derive(Default)]
struct Chain {
    /// Since the last comma.
    links: usize,
    longest: usize,
}

impl Chain {
    fn add(&mut self, links: usize) {
        self.links += links;
        self.longest = self.longest.max(self.links);
    }
}

/// A rendered file, which refuses to grow past [`MOST_FILE_BYTES`].
#[derive(Default)]
pub(super) struct Output(pub(super) Vec<u8>);

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
