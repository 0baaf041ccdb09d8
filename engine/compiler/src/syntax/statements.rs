//! Splits TOML into statements, however broken it is.
//!
//! A statement is a header or a `key = value`. It runs over several lines only inside brackets,
//! and brackets that are never closed end where the next statement plainly starts.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};

#[derive(Clone)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) range: Range<usize>,
}

pub(super) struct Statement {
    /// At least one, and no spaces, comments or line ends.
    pub(super) tokens: Vec<Token>,
    /// The places of the brackets of a value that are left open, from the outermost.
    pub(super) unclosed: Vec<usize>,
}

impl Statement {
    pub(super) fn range(&self) -> Range<usize> {
        self.tokens[0].range.start..self.tokens[self.tokens.len() - 1].range.end
    }

    pub(super) fn is_header(&self) -> bool {
        self.tokens[0].kind == LeftSquareBracket
    }
}

pub(super) fn statements(text: &str) -> Vec<Statement> {
    let tokens = tokens(text);
    let lines: Vec<_> =
        tokens.split(|token| token.kind == Newline).filter(|line| !line.is_empty()).collect();
    let mut statements = Vec::new();
    let mut next = 0;
    // No bracket that opens before this line is ever closed, so none is followed twice.
    let mut hopeless_until = 0;
    while next < lines.len() {
        let rest = &lines[next..];
        let length = match closed_length(text, rest, next < hopeless_until) {
            Ok(length) => length,
            Err(searched) => {
                hopeless_until = hopeless_until.max(next + searched);
                1 + rest[1..searched].iter().take_while(|line| !is_assignment(line)).count()
            }
        };
        let tokens = rest[..length].concat();
        let mut unclosed = Vec::new();
        if tokens[0].kind != LeftSquareBracket {
            follow_brackets(&tokens, &mut unclosed);
        }
        statements.push(Statement { tokens, unclosed });
        next += length;
    }
    statements
}

/// How many lines it takes to close the first one's brackets, or how many were searched in vain.
fn closed_length(text: &str, lines: &[&[Token]], is_wary: bool) -> Result<usize, usize> {
    if lines[0][0].kind == LeftSquareBracket {
        return Ok(1);
    }
    let mut open = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        // Only a table's braces can hold a `key = value`.
        let is_in_list = open.last().is_some_and(|&at: &usize| text[at..].starts_with('['));
        let is_next_key = (is_in_list || is_wary) && is_assignment(line);
        if index > 0 && (is_next_key || is_header(text, line)) {
            return Err(index);
        }
        follow_brackets(line, &mut open);
        if open.is_empty() {
            return Ok(index + 1);
        }
    }
    Err(lines.len())
}

fn follow_brackets(tokens: &[Token], open: &mut Vec<usize>) {
    for token in tokens {
        match token.kind {
            LeftSquareBracket | LeftCurlyBracket => open.push(token.range.start),
            RightSquareBracket | RightCurlyBracket => _ = open.pop(),
            _ => {}
        }
    }
}

fn is_key_part(token: &Token) -> bool {
    matches!(token.kind, Atom | Dot | BasicString | LiteralString)
}

fn is_assignment(line: &[Token]) -> bool {
    line.iter().find(|token| !is_key_part(token)).is_some_and(|token| token.kind == Equals)
}

/// In a list, `[` and a bare word can only be a header.
fn is_header(text: &str, line: &[Token]) -> bool {
    let word = line.iter().find(|token| token.kind != LeftSquareBracket);
    let word = word.filter(|word| word.kind == Atom).map_or("", |word| &text[word.range.clone()]);
    line[0].kind == LeftSquareBracket
        && word.starts_with(char::is_alphabetic)
        && !["true", "false", "inf", "nan"].contains(&word)
}

/// Text in triple quotes that are never closed ends with its line, and not with the file.
fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut from = 0;
    'lex: loop {
        for token in Source::new(&text[from..]).lex() {
            let kind = token.kind();
            let mut range = from + token.span().start()..from + token.span().end();
            let literal = &text[range.clone()];
            if matches!(kind, MlBasicString | MlLiteralString)
                && !literal[3..].ends_with(&literal[..3])
                && let Some(line_end) = literal.find('\n')
            {
                range.end = range.start + line_end;
                from = range.end;
                tokens.push(Token { kind, range });
                continue 'lex;
            }
            if !matches!(kind, Whitespace | Comment | Eof) {
                tokens.push(Token { kind, range });
            }
        }
        return tokens;
    }
}
