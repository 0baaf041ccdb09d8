//! Builds the syntax tree, by precedence climbing.

use std::ops::Range;

use clicker_game::Num;
use clicker_game::ir::{Binary, Unary};

use super::lex::{Token, lex};
use super::{Effect, Error, Syntax, Tree, Word};
use crate::diagnostics::Hint;

const MOST_DEPTH: usize = 64;

/// From loosest to tightest. `not` binds before comparisons, and `^` is handled apart.
const LEVELS: &[&[(&str, Binary)]] = &[
    &[("or", Binary::Or)],
    &[("and", Binary::And)],
    &[
        ("==", Binary::Equal),
        ("!=", Binary::Unequal),
        ("<", Binary::Below),
        ("<=", Binary::AtMost),
        (">", Binary::Above),
        (">=", Binary::AtLeast),
    ],
    &[("+", Binary::Add), ("-", Binary::Sub)],
    &[("*", Binary::Mul), ("/", Binary::Div)],
];
const COMPARISON: usize = 2;

const EFFECT_OPS: &[(&str, Binary)] = &[
    ("+=", Binary::Add),
    ("-=", Binary::Sub),
    ("*=", Binary::Mul),
    ("/=", Binary::Div),
    ("^=", Binary::Pow),
];

type Parsed<'t> = Result<Tree<'t>, Error>;

pub fn parse(text: &str) -> Parsed<'_> {
    Parser::new(text)?.rest()
}

pub fn parse_effect(text: &str) -> Result<Effect<'_>, Error> {
    percent_change(text).map_or(Ok(()), Err)?;
    let mut parser = Parser::new(text)?;
    let Token::Word(first) = parser.peek() else {
        let cause = "an effect starts with what it changes";
        return Err(Error::new(parser.range(), cause, "for example: click.earns *= 2"));
    };
    if let Some(factor) = times(first).filter(|_| parser.tokens.len() == 2) {
        let fix = format!("name what it multiplies, such as: click.earns *= {factor}");
        return Err(Error::new(parser.range(), format!("`{first}` is not an effect"), fix));
    }
    let target = parser.path()?;
    let Some(op) = parser.eat_any(EFFECT_OPS) else {
        let target = text[..parser.range().start].trim();
        let rest = text[parser.range().end..].trim().trim_start_matches('=').trim_start();
        let meant = |effect: String, replacement: &str| {
            Hint::meant(effect).in_words().or_write(replacement)
        };
        let has_equals = text[parser.range().end..].trim_start().starts_with('=');
        let hint = match parser.peek() {
            Token::Word("x" | "X") => meant(format!("{target} *= {rest}"), "*="),
            Token::Word(word) if times(word).is_some() => {
                let rest = &text[parser.range().start + 1..];
                meant(format!("{target} *= {rest}"), &format!("*= {}", &word[1..]))
            }
            Token::Heading(op @ ("+" | "-" | "*" | "/" | "^")) => {
                meant(format!("{target} {op}= {rest}"), &format!("{op}="))
            }
            _ => format!("for example, `{target} *= 2` doubles it and `{target} += 1` adds one")
                .into(),
        };
        let cause = "an effect needs `+=`, `-=`, `*=`, `/=` or `^=` here";
        return Err(Error::new(parser.range(), cause, hint.without(|_| has_equals)));
    };
    Ok(Effect { target, op, amount: parser.rest()? })
}

/// The mistake in `earns += 50%`, which mostly means a factor.
fn percent_change(text: &str) -> Option<Error> {
    let start = text.find("+=").or(text.find("-="))?;
    let (op, amount) = text[start..].trim_end().split_at(2);
    let percent = Num::parse(amount.strip_suffix('%')?.trim())?;
    let (way, change) = if op == "+=" { ("more", percent) } else { ("less", -percent) };
    let hundred = Num::from(100_u64);
    let factor = (hundred + change) / hundred;
    let share = percent / hundred;
    let hint = format!("did you mean `*= {factor}` for {percent}% {way}, or `{op} {share}`?");
    let hint = Hint::from(hint).or_write(format!("*= {factor}")).or_write(format!("{op} {share}"));
    Some(Error::new(start..text.trim_end().len(), "numbers have no percent sign", hint))
}

/// The 2 of `x2`.
pub fn times(word: &str) -> Option<&str> {
    word.strip_prefix(['x', 'X']).filter(|factor| factor.parse::<u64>().is_ok())
}

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<(Token<'t>, Range<usize>)>,
    next: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Result<Self, Error> {
        Ok(Self { text, tokens: lex(text)?, next: 0, depth: 0 })
    }

    fn peek(&self) -> Token<'t> {
        self.tokens[self.next].0
    }

    fn range(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn last_range(&self) -> Range<usize> {
        self.tokens[self.next.saturating_sub(1)].1.clone()
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next =
            matches!(self.peek(), Token::Word(next) | Token::Heading(next) if next == text);
        self.next += usize::from(is_next);
        is_next
    }

    fn eat_any(&mut self, ops: &[(&str, Binary)]) -> Option<Binary> {
        ops.iter().find(|(text, _)| self.eat(text)).map(|&(_, op)| op)
    }

    fn tree(&self, start: usize, syntax: Syntax<'t>) -> Tree<'t> {
        Tree { syntax, range: start..self.last_range().end }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<'t>) -> Parsed<'t> {
        if self.depth == MOST_DEPTH {
            let cause = format!("this formula is nested more than {MOST_DEPTH} deep");
            return Err(Error::new(self.last_range(), cause, "name its parts under [values]"));
        }
        self.depth += 1;
        let tree = parse(self);
        self.depth -= 1;
        tree
    }

    /// A formula that runs to the end of the text.
    fn rest(&mut self) -> Parsed<'t> {
        let tree = self.level(0)?;
        if self.peek() == Token::End { Ok(tree) } else { Err(self.leftover()) }
    }

    fn level(&mut self, level: usize) -> Parsed<'t> {
        let Some(ops) = LEVELS.get(level) else { return self.signed() };
        let start = self.range().start;
        if level == COMPARISON && self.eat("not") {
            let operand = self.nested(|parser| parser.level(level))?;
            return Ok(self.tree(start, Syntax::Unary(Unary::Not, operand.into())));
        }
        let first = self.level(level + 1)?;
        let mut rest = Vec::new();
        while let Some(op) = self.eat_any(ops) {
            rest.push((op, self.level(level + 1)?));
        }
        if let (COMPARISON, [(_, middle), .., (_, last)]) = (level, &rest[..]) {
            let left = &self.text[start..middle.range.end];
            let right = &self.text[middle.range.start..last.range.end];
            let fix = Hint::meant(format!("{left} and {right}"));
            return Err(Error::new(start..last.range.end, "comparisons do not chain", fix));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.tree(start, Syntax::Chain(first.into(), rest))
        })
    }

    /// Unary minus, and `^`, which binds tighter and from the right.
    fn signed(&mut self) -> Parsed<'t> {
        let start = self.range().start;
        if self.eat("-") {
            let operand = self.nested(Self::signed)?;
            return Ok(self.tree(start, Syntax::Unary(Unary::Neg, operand.into())));
        }
        let base = self.atom()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let power = self.nested(Self::signed)?;
        Ok(self.tree(start, Syntax::Chain(base.into(), vec![(Binary::Pow, power)])))
    }

    fn atom(&mut self) -> Parsed<'t> {
        let opening = self.range();
        let number = match self.peek() {
            Token::Number(number) => number,
            Token::Word("true") => Num::ONE,
            Token::Word("false") => Num::ZERO,
            Token::Word("inf") => Num::MAX,
            Token::Word(word) if !["and", "or", "not"].contains(&word) => return self.name(),
            Token::Heading("(") => {
                self.next += 1;
                let inner = self.nested(|parser| parser.level(0))?;
                self.close(&opening)?;
                return Ok(self.tree(opening.start, inner.syntax));
            }
            _ => return Err(self.missing_operand()),
        };
        self.next += 1;
        Ok(self.tree(opening.start, Syntax::Number(number)))
    }

    fn name(&mut self) -> Parsed<'t> {
        let start = self.range().start;
        let mut path = self.path()?;
        let opening = self.range();
        if path.len() > 1 || !self.eat("(") {
            return Ok(self.tree(start, Syntax::Path(path)));
        }
        let mut arguments = Vec::new();
        if self.peek() != Token::Heading(")") {
            arguments.push(self.nested(|parser| parser.level(0))?);
            while self.eat(",") {
                arguments.push(self.nested(|parser| parser.level(0))?);
            }
        }
        self.close(&opening)?;
        Ok(self.tree(start, Syntax::Call(path.remove(0), arguments)))
    }

    fn path(&mut self) -> Result<Vec<Word<'t>>, Error> {
        let mut words = Vec::new();
        loop {
            let Token::Word(text) = self.peek() else {
                let cause = "a property must follow this dot";
                return Err(Error::new(self.last_range(), cause, "for example: coins.lifetime"));
            };
            words.push(Word { text, range: self.range() });
            self.next += 1;
            if !self.eat(".") {
                return Ok(words);
            }
        }
    }

    fn close(&mut self, opening: &Range<usize>) -> Result<(), Error> {
        match self.peek() {
            Token::End => {
                let error = Error::new(opening.clone(), "this bracket is never closed", "add `)`");
                Err(Error { ending: Some(")"), ..error })
            }
            _ if self.eat(")") => Ok(()),
            _ => Err(self.leftover()),
        }
    }

    fn missing_operand(&self) -> Error {
        let found = &self.text[self.range()];
        let last = &self.text[self.last_range()];
        match self.peek() {
            Token::End if self.next == 0 => {
                Error::new(0..0, "this formula is empty", "write one, or remove the key")
            }
            Token::End => {
                let cause = format!("the formula stops after `{last}`");
                Error::new(self.last_range(), cause, "add a number or an id")
            }
            Token::Word("not") => {
                Error::new(self.range(), "`not` needs brackets here", "write `(not …)`")
            }
            _ => {
                let cause = format!("a number or an id is missing before `{found}`");
                Error::new(self.range(), cause, format!("add one, or remove the `{found}`"))
            }
        }
    }

    /// Explains a token that follows a complete formula.
    fn leftover(&self) -> Error {
        let found = &self.text[self.range()];
        let error = |cause: &str, fix: &str| Error::new(self.range(), cause, fix);
        let lower = found.to_lowercase();
        let mendable = |cause: &str, hint| Error::new(self.range(), cause, hint);
        match self.peek() {
            Token::Heading("=") => mendable(
                "a single `=` does not compare",
                Hint::from("did you mean `==`, or `>=` for \"at least\"?")
                    .or_write("==")
                    .or_write(">="),
            ),
            Token::Heading(")") => error("this bracket was never opened", "remove it, or add `(`"),
            Token::Heading(",") => error("a comma does not join conditions", "use `and` or `or`"),
            Token::Heading(op) if EFFECT_OPS.iter().any(|(text, _)| *text == op) => error(
                &format!("`{op}` belongs at the start of an effect"),
                "compare with `==` or `>=`; several effects go in a list: [\"one\", \"another\"]",
            ),
            Token::Word(_) if lower == "and" || lower == "or" => mendable(
                &format!("`{found}` is written in small letters"),
                Hint::from(format!("write `{lower}`")).or_write(&lower),
            ),
            Token::Word(word) if lower == "x" || times(word).is_some() => {
                let meant = format!("* {}", &word[1..]);
                mendable("`x` does not multiply", Hint::meant(meant.trim_end()))
            }
            _ => error(
                &format!("an operator is missing before `{found}`"),
                "put `*`, `+`, `>=`, `and` or the like between the two; ids have no spaces",
            ),
        }
    }
}
