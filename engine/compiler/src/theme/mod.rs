//! A compiled theme.

mod explain;

use std::collections::HashMap;

use clicker_game::ir::{self, Binary, Expr, Slot, Unary};
use clicker_game::{Condition, Formula, Rules};

pub use explain::Step;

use crate::graph::{Build, CellId, Origin, is_comparison};
use crate::lower::{Draft, Modifier, Recipe};
use crate::names::{Names, Resolver};
use crate::order::{Folder, Motion, Ordered};
use crate::pacing::Pacing;
use crate::syntax::Written;
use crate::syntax::formula::{self, Syntax, Tree};
use crate::{Diagnostic, Sources, Span};

/// A theme that has passed every check.
pub struct Theme {
    rules: Rules,
    pacing: Pacing,
    names: Names,
    folder: Folder,
    modifiers: Vec<Modifier>,
    recipes: Vec<Recipe>,
    motion: Motion,
    origins: HashMap<Slot, Origin>,
}

/// One of the parts that `and` and `or` join into a condition.
pub struct Clause {
    /// The part itself.
    pub holds: Formula,
    /// The sides of its comparison that are not plain numbers, each with where it is written.
    pub sides: Vec<(Span, Formula)>,
}

impl Theme {
    pub(crate) fn new(draft: Draft, ordered: Ordered, motion: Motion, mut pacing: Pacing) -> Self {
        let Ordered { program, folder, cells, .. } = ordered;
        pacing.fold(&folder);
        let Draft { names, mut graph, notes, .. } = draft;
        let origin = |(slot, cell): (Slot, CellId)| Some((slot, graph.cells[cell].origin.take()?));
        let origins = cells.into_iter().filter_map(origin).collect();
        let modifiers = notes.modifiers;
        let recipes = notes.recipes;
        let rules = program.into();
        Self { rules, pacing, names, folder, modifiers, recipes, motion, origins }
    }

    /// The rules, for the engine.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn pacing(&self) -> &Pacing {
        &self.pacing
    }

    /// Compiles the formula that is written at `span`, as in a script.
    pub fn formula(&self, sources: &Sources, span: Span) -> Result<Formula, Vec<Diagnostic>> {
        self.expr(sources, span).map(Formula::from)
    }

    /// Compiles the condition that is written at `span`, so that it can be waited for.
    pub fn condition(&self, sources: &Sources, span: Span) -> Result<Condition, Vec<Diagnostic>> {
        let holds = self.expr(sources, span)?.truth();
        let skip_proof = self.motion.skip_proof(ir::program(&self.rules), &self.folder, &[&holds]);
        Ok(ir::condition(holds, skip_proof))
    }

    /// The clauses of the condition at `span`, to show why it fails.
    pub fn clauses(&self, sources: &Sources, span: Span) -> Vec<Clause> {
        let mut trees = Vec::new();
        let parsed = formula::parse(sources.text(span));
        parsed.iter().for_each(|tree| split_logic(tree, &mut trees));
        let compile = |tree: &Tree| {
            let span = sources.part(span, tree.range.clone());
            Some((span, self.formula(sources, span).ok()?))
        };
        let clauses = trees.into_iter().filter_map(|tree| {
            let sides =
                sides(tree).into_iter().filter(|side| !matches!(side.syntax, Syntax::Number(_)));
            Some(Clause { holds: compile(tree)?.1, sides: sides.filter_map(compile).collect() })
        });
        clauses.collect()
    }

    /// What a formula from [`clicker_game::Game::undefined`] is called, and where it is written.
    pub fn origin(&self, formula: Slot) -> Option<(&str, Option<Span>)> {
        self.origins.get(&formula).map(|origin| (&*origin.label, origin.span))
    }

    fn expr(&self, sources: &Sources, span: Span) -> Result<Expr, Vec<Diagnostic>> {
        let mut resolver =
            Resolver::new(&self.names, None, None, sources, Written::bare(sources, span));
        let expr = resolver.formula();
        if resolver.has_failed { Err(resolver.errors) } else { Ok(self.folder.fold(&expr)) }
    }
}

fn split_logic<'a, 't>(tree: &'a Tree<'t>, clauses: &mut Vec<&'a Tree<'t>>) {
    match &tree.syntax {
        Syntax::Chain(first, rest) if matches!(rest[0].0, Binary::And | Binary::Or) => {
            split_logic(first, clauses);
            rest.iter().for_each(|(_, part)| split_logic(part, clauses));
        }
        _ => clauses.push(tree),
    }
}

fn sides<'a, 't>(tree: &'a Tree<'t>) -> Vec<&'a Tree<'t>> {
    match &tree.syntax {
        Syntax::Chain(left, rest) if is_comparison(rest[0].0) => vec![left, &rest[0].1],
        Syntax::Unary(Unary::Not, operand) => sides(operand),
        _ => vec![tree],
    }
}
