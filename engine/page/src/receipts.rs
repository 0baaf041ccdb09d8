//! Words that tell of a gift after it is handed over, when its formula has long moved on.

use clicker_compiler::graph::choose;
use clicker_compiler::model::{self, Spanned};
use clicker_game::ThingId;
use clicker_game::ir::{Expr, Receipt, Source};

use super::Presenter;
use super::text::Text;

impl Presenter<'_, '_, '_> {
    /// An author's text that is shown once `giver` has given.
    pub(super) fn message(
        &mut self,
        giver: ThingId,
        written: Option<&Spanned<model::Text>>,
    ) -> Text {
        let text = self.text(Some(giver), written);
        for live in text.iter().filter_map(|part| part.live) {
            if let Source::Now(formula) = self.live[live].source.clone() {
                self.live[live].source = Source::Now(self.as_handed_over(giver, formula));
            }
        }
        text
    }

    /// `formula`, with each of the gifts of `giver` read from its receipt once there is one.
    pub(super) fn as_handed_over(&mut self, giver: ThingId, mut formula: Expr) -> Expr {
        let outcome = &self.program.things[giver].outcome;
        formula.replace_slots(&mut |slot| {
            let gift = outcome.gifts().find(|gift| gift.amount == Expr::Slot(slot))?;
            let Receipt { is_written, amount, .. } = self.receipt(giver, gift.thing);
            Some(choose(Expr::Slot(is_written), Expr::Slot(amount), Expr::Slot(slot)))
        });
        formula
    }

    fn receipt(&mut self, giver: ThingId, thing: ThingId) -> Receipt {
        let receipts = self.receipts.entry(giver).or_default();
        if let Some(receipt) = receipts.iter().find(|receipt| receipt.thing == thing) {
            return receipt.clone();
        }
        let graph = &mut self.formulas.graph;
        let receipt = Receipt { thing, is_written: graph.input(), amount: graph.input() };
        receipts.push(receipt.clone());
        receipt
    }
}
