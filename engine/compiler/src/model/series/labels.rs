//! What a copy is called, and was called.

use super::Step;
use crate::syntax::spelling::pieces;

/// What stands for a copy's member and its step in a text.
const HOLES: [&str; 2] = ["{it}", "{step}"];

/// The pieces of `text`, with `it` and `step` in their holes.
pub(super) fn fill<'a>(
    text: &'a str,
    it: Option<&'a str>,
    step: Option<&'a str>,
) -> impl Iterator<Item = &'a str> {
    let find = move |name: &str| match name {
        "it" => it,
        "step" => step,
        _ => None,
    };
    pieces(text, find).flat_map(|(before, filling)| std::iter::once(before).chain(filling))
}

pub(super) fn holes(text: &str) -> usize {
    HOLES.iter().map(|hole| text.matches(hole).count()).sum()
}

/// A name with `{= step}` and `{= step.KEY}` filled in, if it has any.
pub(super) fn with_numbers(name: &str, step: &Step) -> Option<String> {
    let find = |hole: &str| {
        let key = hole.strip_prefix('=')?.trim().strip_prefix("step")?;
        let number = step.numbers.get(key.strip_prefix('.').unwrap_or(key))?;
        Some(super::steps::spelt(*number))
    };
    let parts =
        pieces(name, find).map(|(text, number)| text.to_owned() + &number.unwrap_or_default());
    Some(parts.collect::<String>()).filter(|filled| filled != name)
}

/// `text` with `{It}` and the like in small letters, if it has any.
pub(super) fn with_small_holes(text: &str) -> Option<String> {
    let mut mended = text.to_owned();
    let small = text.to_ascii_lowercase();
    for (start, hole) in HOLES.iter().flat_map(|hole| small.match_indices(hole)) {
        mended.replace_range(start..start + hole.len(), hole);
    }
    if mended != text { Some(mended) } else { None }
}

/// `SERIES_MEMBER_STEP`, less the part that does not apply.
pub(super) fn id(series: &str, member: Option<&str>, step: Option<&str>) -> String {
    [Some(series), member, step].into_iter().flatten().collect::<Vec<_>>().join("_")
}

/// Each id that a copy has had, by those of its series, its member and its step. Each list begins
/// with today's id. A former id with holes in it is the copy's own.
pub(super) fn former_ids(
    series: &[&str],
    members: &[Option<&str>],
    steps: &[Option<&str>],
) -> Vec<String> {
    let mut ids = Vec::new();
    for &series in series {
        for &member in members {
            for &step in steps {
                ids.push(match holes(series) {
                    0 => id(series, member, step),
                    _ => fill(series, member, step).collect(),
                });
            }
        }
    }
    ids.split_off(1)
}

pub(super) fn roman(mut number: usize) -> String {
    const WORTHS: [usize; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut numeral = String::new();
    for (worth, letters) in WORTHS.into_iter().zip("M CM D CD C XC L XL X IX V IV I".split(' ')) {
        numeral += &letters.repeat(number / worth);
        number %= worth;
    }
    numeral
}
