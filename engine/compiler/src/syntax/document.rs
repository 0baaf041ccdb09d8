//! Reads a theme, and those that it extends, into one document.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::node::{Content, Node};
use super::{outline, recover};
use crate::diagnostics::Context;
use crate::{Code, Diagnostic, Span, plain_path};

const MOST_BYTES: u64 = 8 << 20;
const MOST_DEPTH: usize = 16;

pub struct Document {
    pub root: Node,
    /// Names whose definitions were taken out for a mistake, so that using one is no news.
    pub lost_names: HashSet<String>,
}

/// `None` if too little could be read for further checks to mean anything.
pub fn read(context: &mut Context, path: &Path) -> Option<Document> {
    let mut reader = Reader {
        context,
        root: None,
        lost_names: HashSet::new(),
        open: Vec::new(),
        merged: HashSet::new(),
        bytes_left: MOST_BYTES,
    };
    reader.merge(path, None)?;
    Some(Document { root: reader.root?, lost_names: reader.lost_names })
}

struct Reader<'a, 'f> {
    context: &'a mut Context<'f>,
    root: Option<Node>,
    lost_names: HashSet<String>,
    /// The files from the theme down to the one being read.
    open: Vec<PathBuf>,
    merged: HashSet<PathBuf>,
    bytes_left: u64,
}

impl Reader<'_, '_> {
    fn merge(&mut self, path: &Path, named_at: Option<Span>) -> Option<()> {
        let identity = plain_path(path);
        if self.open.contains(&identity) {
            let message = format!("`{}` extends itself", path.display());
            let error = Diagnostic::new(Code::Loop, named_at, message);
            return self.context.fail(error.hint("take it out of this `extends`"));
        }
        if self.open.len() > MOST_DEPTH {
            let message = format!("`extends` goes more than {MOST_DEPTH} files deep");
            let error = Diagnostic::new(Code::Limit, named_at, message);
            return self.context.fail(error.hint("list the files side by side in one `extends`"));
        }
        // Merging a shared base a second time would undo what was laid over it.
        if self.merged.contains(&identity) {
            return Some(());
        }
        let too_large = "a theme may have 8 MiB of TOML in all";
        let file = self.context.read_source(path, named_at, self.bytes_left, too_large)?;
        self.bytes_left = self.bytes_left.saturating_sub(file.end as u64);
        self.context.sources.themes.push(file);
        let node = recover::parse(self.context, file, &mut self.lost_names);

        self.open.push(identity.clone());
        let (bases, mut is_whole) = self.bases(file, node.as_ref());
        for (name, span) in bases {
            let path = self.context.resolve(span, &name);
            is_whole &= self.merge(&path, Some(span)).is_some();
        }
        self.open.pop();
        self.merged.insert(identity);
        self.context.sources.merge_order.push(file);
        let mut node = node?;
        set_turn(&mut node, self.merged.len());
        match &mut self.root {
            Some(root) => root.merge(node),
            None => self.root = Some(node),
        }
        if is_whole { Some(()) } else { None }
    }

    /// The files that `file` extends, and whether those are sure to be all.
    fn bases(&mut self, file: Span, node: Option<&Node>) -> (Vec<(String, Span)>, bool) {
        let Some(extends) = node.and_then(|node| node.find("extends")) else {
            let is_lost = node.is_none() || self.lost_names.contains("extends");
            let bases = if is_lost { self.bases_in_broken_text(file) } else { Vec::new() };
            return (bases, !is_lost);
        };
        let mut bases = Vec::new();
        for base in extends.items() {
            let Some(name) = base.as_str() else {
                let message = "`extends` must be the name of a theme file, or a list of them";
                let error = Diagnostic::new(Code::BadValue, base.span, message);
                self.context.report(error.hint("for example: extends = \"base.toml\""));
                return (bases, false);
            };
            bases.push((name.into(), base.span));
        }
        (bases, true)
    }

    /// They are still read, for the analysis.
    fn bases_in_broken_text(&self, file: Span) -> Vec<(String, Span)> {
        let mut bases = Vec::new();
        outline::walk(self.context.sources.text(file), &mut |path, part| {
            if let ([key], outline::Part::Value(name)) = (path, part)
                && key.text == "extends"
                && name.text.to_lowercase().ends_with(".toml")
            {
                bases.push((name.text.to_string(), Span::new(file.file, name.range.clone())));
            }
        });
        bases
    }
}

fn set_turn(node: &mut Node, turn: usize) {
    node.order.0 = turn;
    if let Content::Table(entries) = &mut node.content {
        entries.values_mut().for_each(|child| set_turn(child, turn));
    }
}
