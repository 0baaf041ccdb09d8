//! Takes a key or a table out of a file, or moves it.

use std::ops::Range;

use super::{Entry, TextEdit, TomlFile};

/// A header with all that is under it, or a `key = value`.
struct Piece {
    /// With the comments that belong to it.
    range: Range<usize>,
    style: Style,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Header,
    /// On lines of its own, with this many keys written before it in headers and braces.
    Lines(usize),
    InBraces,
}

impl TomlFile {
    /// Takes out all that is written at or under a path, with its own comments.
    pub fn remove(&self, path: &[&str]) -> Vec<TextEdit> {
        let ranges = self.pieces(path).into_iter().map(|piece| match piece.style {
            Style::InBraces => self.with_comma(piece.range),
            Style::Header | Style::Lines(_) => piece.range,
        });
        ranges.map(|range| TextEdit::new(range, "")).collect()
    }

    /// Moves what is at `path` to just before `other`, a key of the same table. `None` if either is
    /// missing, or if they are written in ways that TOML cannot mix.
    pub fn move_before(&self, path: &[&str], other: &[&str]) -> Option<Vec<TextEdit>> {
        let target = self.pieces(other).into_iter().next()?;
        self.move_to(path, target.style, target.range.start, false)
    }

    /// Like [`TomlFile::move_before`], to just after `other`.
    pub fn move_after(&self, path: &[&str], other: &[&str]) -> Option<Vec<TextEdit>> {
        let target = self.pieces(other).pop()?;
        self.move_to(path, target.style, target.range.end, true)
    }

    fn move_to(
        &self,
        path: &[&str],
        style: Style,
        offset: usize,
        is_after: bool,
    ) -> Option<Vec<TextEdit>> {
        let pieces = self.pieces(path);
        if pieces.is_empty() || pieces.iter().any(|piece| piece.style != style) {
            return None;
        }
        let joint = match style {
            Style::Header => "\n\n",
            Style::Lines(_) => "\n",
            Style::InBraces => ", ",
        };
        let texts: Vec<_> =
            pieces.iter().map(|piece| self.text[piece.range.clone()].trim_end()).collect();
        let moved = texts.join(joint);
        let mut edits = self.remove(path);
        edits.push(if is_after {
            TextEdit::insert(self.text[..offset].trim_end().len(), format!("{joint}{moved}"))
        } else {
            TextEdit::insert(offset, format!("{moved}{joint}"))
        });
        Some(edits)
    }

    /// In the order in which they are written, and none inside another.
    fn pieces(&self, path: &[&str]) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        for entry in self.entries.iter().filter(|entry| entry.path().starts_with(path)) {
            let is_covered =
                pieces.last().is_some_and(|last| entry.word().range.start < last.range.end);
            if !is_covered {
                pieces.extend(self.piece_of(entry));
            }
        }
        pieces
    }

    fn piece_of(&self, key: &Entry) -> Option<Piece> {
        let start = self.start_of_dotted(key);
        if self.is_in_header(key) && self.after(key).starts_with(']') {
            let next =
                self.headers().map(|header| header.keys[0].range.start).find(|&next| next > start);
            let end = next.map_or(self.text.len(), |next| self.start_of_comments(next));
            return Some(Piece { range: self.start_of_comments(start)..end, style: Style::Header });
        }
        let end = self.assigned_to(key)?.end;
        let above: Vec<_> = key.keys.iter().filter(|above| above.range.start < start).collect();
        let is_in_braces = above
            .last()
            .is_some_and(|table| self.text[table.range.end..].trim_start().starts_with('='));
        if is_in_braces {
            return Some(Piece { range: start..end, style: Style::InBraces });
        }
        let end = (self.line_end(end) + 1).min(self.text.len());
        Some(Piece { range: self.start_of_comments(start)..end, style: Style::Lines(above.len()) })
    }

    /// With the comma after it, or else the one before.
    fn with_comma(&self, range: Range<usize>) -> Range<usize> {
        if let Some(rest) = self.text[range.end..].trim_start().strip_prefix(',') {
            return range.start..self.text.len() - rest.trim_start_matches(' ').len();
        }
        let before = self.text[..range.start].trim_end_matches(' ');
        before.strip_suffix(',').unwrap_or(before).len()..range.end
    }
}
