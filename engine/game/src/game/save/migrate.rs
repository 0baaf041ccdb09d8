//! What older saves of format 1 lack. Nothing else knows that there are any.

use crate::Num;
use crate::game::Game;
use crate::ir::Kind;

/// A save that lacks any other section is damaged.
pub(super) fn may_lack_section(kind: Kind) -> bool {
    matches!(kind, Kind::Challenge | Kind::Story | Kind::Choice | Kind::Fight)
}

/// Without a count of all purchases, those that are still owned are all that is known.
pub(super) fn purchases(game: &Game) -> Num {
    let things = game.rules.program.things.iter();
    let goods = things.filter(|thing| thing.offer.is_some() && !thing.kind.is_used());
    goods.fold(Num::ZERO, |sum, thing| sum + game.sheet.get(thing.bought))
}
