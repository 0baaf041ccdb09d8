//! Works out live numbers, and puts them into their words.

use super::reader::is_shown;
use crate::ir::{Binary, Expr, Figure, Live, NUMBER_MARK, Source, TIME_MARK};
use crate::{Game, Num, Style, ThingId};

pub(super) fn value(game: &mut Game, source: &Source) -> Num {
    match *source {
        Source::Now(ref formula) => game.sheet.eval(formula),
        Source::Delivered(source, thing) => game.delivered(source, thing),
        Source::After(thing, ref formula) => with_one_more(game, thing, formula),
        Source::Change(thing, op, ref formula) => {
            let with = with_one_more(game, thing, formula);
            let without = match is_to_come(game, thing) || !is_shown(game, thing) {
                true => game.sheet.eval(formula),
                false => game.suppose(thing, -Num::ONE, formula),
            };
            let with = if with.is_close(without) { without } else { with };
            op.apply(with, without).unwrap_or((op == Binary::Div).into())
        }
        Source::Gift(source, thing) if is_shown(game, source) => {
            game.foresee(source, None, &|game| game.delivered(source, thing))
        }
        Source::Gift(..) => Num::ZERO,
        Source::Missing(thing, ref formula) => game.missing(thing, formula),
    }
}

/// Whether what the page says of a thing is a promise, and not yet so.
fn is_to_come(game: &Game, id: ThingId) -> bool {
    let thing = game.rules.thing(id);
    game.count(id).is_zero() || (thing.offer.is_some() && game.room(thing) > 0)
}

fn with_one_more(game: &mut Game, thing: ThingId, formula: &Expr) -> Num {
    if is_shown(game, thing) && is_to_come(game, thing) {
        game.foresee(thing, None, &|game| game.sheet.eval(formula))
    } else {
        game.sheet.eval(formula)
    }
}

/// `show` writes a number in the player's notation.
pub(super) fn words(live: &Live, number: Num, show: &dyn Fn(Num, Style) -> String) -> String {
    let mut cases = live.cases.iter();
    let case = cases.rfind(|case| number >= case.from).or(live.cases.first());
    let size = if case.is_some() { number.abs() } else { number };
    let figure = match live.figure {
        Figure::Number(style) => show(size, style),
        Figure::Seconds => {
            let ms = (size * 1000.0.into()).round().to_f64() as u64;
            format!("{TIME_MARK}{ms}{TIME_MARK}")
        }
    };
    let Some(case) = case else { return figure };
    let words = case.words_for_one.as_ref().filter(|_| figure == "1").unwrap_or(&case.words);
    let mut text = String::new();
    for letter in words.chars() {
        match letter {
            NUMBER_MARK => text.push_str(&figure),
            _ => text.push(letter),
        }
    }
    text
}
