//! Parses one file. Each broken part is reported and blanked, so that the rest is still checked.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::Node;
use super::outline::{self, Part};
use super::statements::{Statement, statements};
use super::{slips, typing};
use crate::diagnostics::Context;
use crate::{Code, Diagnostic, Span};

/// Each broken header or bracket costs a round, since the parser's errors after one are echoes.
const MOST_ROUNDS: usize = 8;

/// `None` if it is too broken. The names in what is blanked go into `lost_names`.
pub(super) fn parse(
    context: &mut Context,
    file: Span,
    lost_names: &mut HashSet<String>,
) -> Option<Node> {
    let text = context.sources.text(file).to_owned();
    let mut recovery = Recovery { context, file, text, lost_names, damaged_headers: Vec::new() };
    for round in 0..MOST_ROUNDS {
        let (table, errors) = DeTable::parse_recoverable(&recovery.text);
        if errors.is_empty() {
            let table = Spanned::new(0..0, DeValue::Table(table.into_inner()));
            let mut node = Node::new(table, Span::new(file.file, 0..0));
            recovery.damaged_headers.sort_unstable();
            node.damage_headers(&recovery.damaged_headers);
            return Some(node);
        }
        drop(table);
        // These can be in every line, and what the parser says of them is no help.
        if round == 0 && typing::report(recovery.context, file) {
            return None;
        }
        recovery.mend(errors)?;
    }
    None
}

struct Recovery<'a, 'f> {
    context: &'a mut Context<'f>,
    file: Span,
    /// With spaces for what has been taken out, so that every other byte keeps its place.
    text: String,
    lost_names: &'a mut HashSet<String>,
    damaged_headers: Vec<usize>,
}

impl Recovery<'_, '_> {
    /// `None` once there are too many mistakes to go on.
    fn mend(&mut self, mut errors: Vec<toml::de::Error>) -> Option<()> {
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        let statements = statements(&self.text);
        let unclosed = statements.iter().find(|statement| !statement.unclosed.is_empty());
        let mut blanked_to = 0;
        for error in errors {
            let at = error.span().unwrap_or(0..0);
            if at.start < blanked_to {
                continue;
            }
            if let Some(statement) =
                unclosed.filter(|statement| statement.range().start <= at.start)
            {
                self.report_unclosed(statement, at, error.message());
                self.take_out(statement.range());
                break;
            }
            let line = line_around(&self.text, at.start);
            let lone_key = self.report_slip(line.clone(), at.clone(), error.message());
            if self.context.is_flooded() {
                return None;
            }
            let Some(key) = lone_key else {
                self.take_out(broken_part(&statements, at.start).unwrap_or(line));
                break;
            };
            self.lost_names.insert(key);
            blanked_to = line.end + 1;
            self.take_out(line);
        }
        Some(())
    }

    /// Gives the line's key, if the mistake stays within the line.
    fn report_slip(
        &mut self,
        line: Range<usize>,
        at: Range<usize>,
        message: &str,
    ) -> Option<String> {
        let in_line = at.start - line.start..at.end.min(line.end) - line.start;
        let text = &self.text[line.clone()];
        let slip = slips::explain(text, in_line, message);
        let place = |range: Range<usize>| {
            self.context.sources.part(self.file, line.start + range.start..line.start + range.end)
        };
        let mut error =
            Diagnostic::new(Code::Syntax, place(slip.range), slip.cause).hint(slip.hint);
        if let Some((range, replacement)) = slip.edit {
            error = error.fix(place(range), replacement);
        }
        if let Some(first) =
            if message.contains("duplicate") { first_use(&self.text, at.start) } else { None }
        {
            error = error
                .related(self.context.sources.part(self.file, first), "it is first written here");
        }
        self.context.report(error);
        slips::lone_key(text)
    }

    fn report_unclosed(&mut self, statement: &Statement, at: Range<usize>, message: &str) {
        let range = statement.range();
        let last = &statement.tokens[statement.tokens.len() - 1];
        // An open quote swallows the bracket after it, and is then the mistake.
        let has_open_quote = slips::has_open_quote(&self.text[last.range.clone()]);
        if at.start < last.range.start || has_open_quote {
            let at = if at.start < range.end { at } else { last.range.clone() };
            self.report_slip(line_around(&self.text, at.start), at, message);
            return;
        }
        let closer = |&at: &usize| if self.text[at..].starts_with('[') { "]" } else { " }" };
        let closers: String = statement.unclosed.iter().rev().map(closer).collect();
        let first = statement.unclosed[0];
        let sources = &self.context.sources;
        let bracket = sources.part(self.file, first..first + 1);
        let message = format!("this `{}` is never closed", sources.text(bracket));
        let error = Diagnostic::new(Code::Syntax, bracket, message);
        let end = sources.part(self.file, range).after();
        let shown: String = closers.trim().chars().take(20).collect();
        self.context.report(error.hint(format!("end it with `{shown}`")).fix(end, closers));
    }

    fn take_out(&mut self, range: Range<usize>) {
        // Any key or text in it may have been meant as an id or a tag.
        let is_header = self.text[range.clone()].trim_start().starts_with('[');
        outline::walk(&self.text[range.clone()], &mut |path, part| {
            let name = match part {
                Part::Key => &path[path.len() - 1],
                Part::Value(value)
                    if is_header || path.last().is_some_and(|key| key.text == "tags") =>
                {
                    value
                }
                Part::Value(_) => return,
            };
            self.lost_names.insert(name.text.to_string());
        });
        if is_header {
            // `[generators.lemon tree]` was meant as `lemon_tree`.
            let header = self.text[range.clone()].lines().next().unwrap_or_default();
            let id = header.trim_end_matches([']', ' ']).split('.').nth(1).unwrap_or_default();
            self.lost_names.insert(id.replace([' ', '-'], "_"));
        }
        self.damaged_headers.push(if is_header {
            0
        } else {
            header_before(&self.text, range.start)
        });
        self.text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
}

/// Where the key at `offset` is written earlier.
fn first_use(text: &str, offset: usize) -> Option<Range<usize>> {
    let mut firsts = HashMap::new();
    let mut found = None;
    outline::walk(&text[..line_around(text, offset).end], &mut |path, part| {
        let (Part::Key, Some(key)) = (part, path.last()) else { return };
        let names: Vec<_> = path.iter().map(|key| key.text.to_string()).collect();
        let first = firsts.entry(names).or_insert(key.range.clone());
        if first.end < offset && (offset..=offset + 1).contains(&key.range.start) {
            found = Some(first.clone());
        }
    });
    found
}

/// The statement at `offset` or, if that is a header, all of its table.
fn broken_part(statements: &[Statement], offset: usize) -> Option<Range<usize>> {
    let place = statements.iter().rposition(|statement| statement.range().start <= offset)?;
    let first = &statements[place];
    let rest = &statements[place + 1..];
    let last = rest.iter().take_while(|next| first.is_header() && !next.is_header()).last();
    let range = first.range().start..last.unwrap_or(first).range().end;
    // A mistake past it is in a comment, or an invisible character.
    if offset <= range.end { Some(range) } else { None }
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let start = text[..offset].rfind('\n').map_or(0, |index| index + 1);
    start..text[offset..].find('\n').map_or(text.len(), |index| offset + index)
}

/// Where the last `[header]` before `offset` starts.
fn header_before(text: &str, offset: usize) -> usize {
    let mut brackets = text[..offset].rmatch_indices('[').map(|(index, _)| index);
    let starts_line = |&index: &usize| text[..index].trim_end_matches([' ', '\t']).ends_with('\n');
    brackets.find(starts_line).unwrap_or(0)
}
