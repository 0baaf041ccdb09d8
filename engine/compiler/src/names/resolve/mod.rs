//! Turns a formula's names into slots.

mod functions;
mod paths;
mod series;

use std::borrow::Borrow;
use std::ops::Range;

use clicker_game::ir::{Binary, Expr, Unary};

pub use functions::{FunctionHelp, functions};

use super::{EntityId, Names, Selector};
use crate::diagnostics::{Context, Hint};
use crate::graph::{Build, Graph, number};
use crate::model::{Number, Spanned};
use crate::syntax::Written;
use crate::syntax::formula::{self, Syntax, Tree};
use crate::{Code, Diagnostic, Sources};

/// Resolves the formulas of a theme, and reports their mistakes.
pub struct Formulas<'a> {
    pub names: &'a Names,
    pub graph: &'a mut Graph,
}

impl Formulas<'_> {
    /// Runs a resolver over text that is written in `owner`. `None` if it has a mistake.
    pub fn resolve<T>(
        &mut self,
        context: &mut Context,
        owner: Option<EntityId>,
        written: Written,
        run: impl FnOnce(&mut Resolver) -> T,
    ) -> Option<T> {
        if context.has_heard_enough_of(written.place()) {
            return None;
        }
        let mut resolver =
            Resolver::new(self.names, Some(self.graph), owner, &context.sources, written);
        let result = run(&mut resolver);
        let Resolver { errors, has_failed, .. } = resolver;
        errors.into_iter().for_each(|error| context.report(error));
        if has_failed {
            context.give_up_on(written.place());
        }
        if !has_failed { Some(result) } else { None }
    }

    /// A number or formula that is written in `owner`. One with a mistake stands as 1.
    pub fn number(
        &mut self,
        context: &mut Context,
        owner: EntityId,
        written: &Spanned<impl Borrow<Number>>,
    ) -> Expr {
        match written.value.borrow() {
            Number::Plain(value) => number(*value),
            Number::Flag(value) => number(*value),
            Number::Formula(text) => {
                let written = Written::in_string(text, written.span);
                self.resolve(context, Some(owner), written, |r| r.formula()).unwrap_or(number(1.0))
            }
        }
    }
}

/// Resolves one formula. What cannot be resolved is reported, and stands as 0.
pub struct Resolver<'a> {
    names: &'a Names,
    /// Where formulas over groups are kept. A script's formula has none, and holds them itself.
    graph: Option<&'a mut Graph>,
    /// What `self` means.
    owner: Option<EntityId>,
    sources: &'a Sources,
    written: Written<'a>,
    pub errors: Vec<Diagnostic>,
    /// Also set by a mistake that was reported elsewhere.
    pub has_failed: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(
        names: &'a Names,
        graph: Option<&'a mut Graph>,
        owner: Option<EntityId>,
        sources: &'a Sources,
        written: Written<'a>,
    ) -> Self {
        Self { names, graph, owner, sources, written, errors: Vec::new(), has_failed: false }
    }

    pub fn formula(&mut self) -> Expr {
        self.parse(formula::parse).map(|tree| self.expr(&tree)).unwrap_or_default()
    }

    /// An effect's target, operator and amount.
    pub fn effect(&mut self) -> Option<(Selector, Binary, Expr)> {
        let effect = self.parse(formula::parse_effect)?;
        let selector = self.target(&effect.target, effect.op);
        let amount = self.expr(&effect.amount);
        Some((selector?, effect.op, amount))
    }

    fn parse<T>(&mut self, parse: fn(&'a str) -> Result<T, formula::Error>) -> Option<T> {
        let text = self.written.text;
        self.has_failed = self.names.malformed.iter().any(|id| text.contains(id));
        self.reject_hyphens();
        if self.has_failed {
            return None;
        }
        let error = match parse(text) {
            Ok(parsed) => return Some(parsed),
            Err(error) => error,
        };
        let span = self.written.span_of(self.sources, error.range);
        let mut diagnostic = Diagnostic::new(Code::Formula, span, error.cause).hint(error.hint);
        if let Some(ending) = error.ending {
            let end = text.trim_end().len();
            diagnostic = diagnostic.fix(self.written.span_of(self.sources, end..end), ending);
        }
        self.report(diagnostic)
    }

    /// `lemon-tree` would otherwise be two unknown ids and a subtraction.
    fn reject_hyphens(&mut self) {
        let text = self.written.text;
        let is_known =
            |id: &str| self.names.by_id.contains_key(id) || self.names.groups.contains_key(id);
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
        let mut slips =
            words.filter(|word| word.contains('-') && is_known(&word.replace('-', "_")));
        let is_operand = |part: &str| is_known(part) || part.parse::<f64>().is_ok();
        if let Some(word) = slips.find(|word| !word.split('-').all(is_operand)) {
            let start = word.as_ptr() as usize - text.as_ptr() as usize;
            let fix = Hint::meant(word.replace('-', "_"));
            self.fail::<()>(Code::Formula, start..start + word.len(), "ids have no hyphens", fix);
        }
    }

    fn fail<T>(
        &mut self,
        code: Code,
        range: Range<usize>,
        cause: impl Into<String>,
        hint: impl Into<Hint>,
    ) -> Option<T> {
        let span = self.written.span_of(self.sources, range);
        self.report(Diagnostic::new(code, span, cause).hint(hint))
    }

    fn report<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.has_failed |= diagnostic.is_error();
        self.errors.push(diagnostic);
        None
    }

    /// Gives up on a name whose mistake was reported where it is defined.
    fn fail_quietly<T>(&mut self) -> Option<T> {
        self.has_failed = true;
        None
    }

    fn expr(&mut self, tree: &Tree) -> Expr {
        // A formula that is all mistakes needs no more of them pointed out.
        if self.errors.len() >= 10 {
            return Expr::default();
        }
        match &tree.syntax {
            Syntax::Number(number) => Expr::Const(*number),
            Syntax::Path(path) => self.read(path).unwrap_or_default(),
            Syntax::Call(name, arguments) => self.call(name, arguments).unwrap_or_default(),
            Syntax::Unary(Unary::Not, operand) => self.expr(operand).truth().then(Unary::Not),
            Syntax::Unary(op, operand) => self.expr(operand).then(*op),
            Syntax::Chain(first, rest) => {
                let is_logic = matches!(rest[0].0, Binary::And | Binary::Or);
                let mut operand = |tree| {
                    let expr = self.expr(tree);
                    if is_logic { expr.truth() } else { expr }
                };
                let first = operand(first).into();
                Expr::Chain(first, rest.iter().map(|(op, tree)| (*op, operand(tree))).collect())
            }
        }
    }
}
