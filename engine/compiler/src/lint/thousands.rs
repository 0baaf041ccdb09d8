//! Finds `10.000`, which is ten thousand in much of the world and ten in TOML.

use std::ops::Range;

use crate::diagnostics::{Context, Hint};
use crate::model::{Holds, Shape};
use crate::syntax::{Content, Node, Written};
use crate::{Code, Diagnostic, Span};

/// Nobody prices a thing to a thousandth.
const WHOLE_AMOUNTS: [&str; 4] = ["cost", "start", "limit", "cap"];
/// These may be `1.125`, so only a needless zero gives them away.
const OTHER_AMOUNTS: [&str; 6] = ["earns", "gives", "uses", "steps", "values", "ranks"];

pub(super) fn report(context: &mut Context, root: &Node) {
    visit(context, root, &mut Vec::new());
}

fn visit<'d>(context: &mut Context, node: &'d Node, path: &mut Vec<&'d str>) {
    match &node.content {
        Content::Table(entries) => {
            for (key, child) in entries {
                path.push(key);
                visit(context, child, path);
                path.pop();
            }
        }
        Content::Array(items) => items.iter().for_each(|item| visit(context, item, path)),
        Content::Leaf(value) => match value.as_str() {
            Some(text) => check_formula(context, Written::in_string(text, node.span), path),
            None if value.is_f64() => check_number(context, node.span, path),
            None => {}
        },
    }
}

fn check_number(context: &mut Context, span: Span, path: &[&str]) {
    let number = context.sources.text(span);
    if has_shape_of_thousands(number) && is_suspect_amount(number, path) {
        ask(context, span);
    }
}

fn check_formula(context: &mut Context, formula: Written, path: &[&str]) {
    for range in numbers_in(formula.text) {
        let number = &formula.text[range.clone()];
        let is_compared =
            formula.text[..range.start].trim_end().trim_end_matches('=').ends_with(['<', '>']);
        let is_alone = formula.text.trim() == number;
        let is_suspect =
            is_compared || number.ends_with("00") || (is_alone && is_suspect_amount(number, path));
        let shape = path.iter().fold(Shape::root(), |shape, key| shape.key(key));
        if is_suspect
            && !path.contains(&"growth")
            && matches!(shape.values_hold(), Some(Holds::Formula))
        {
            ask(context, formula.span_of(&context.sources, range));
        }
    }
}

fn is_suspect_amount(number: &str, path: &[&str]) -> bool {
    let is_under = |keys: &[&str]| path.iter().any(|key| keys.contains(key));
    is_under(&WHOLE_AMOUNTS) || (number.ends_with('0') && is_under(&OTHER_AMOUNTS))
}

/// Those that have the shape of thousands.
fn numbers_in(formula: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let words = formula.split_inclusive(|c: char| !is_in_word(c)).map(move |piece| {
        let word = start..start + piece.trim_end_matches(|c| !is_in_word(c)).len();
        start += piece.len();
        word
    });
    words.filter(|word| has_shape_of_thousands(&formula[word.clone()]))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '.' || c == '_'
}

fn has_shape_of_thousands(number: &str) -> bool {
    let Some((whole, fraction)) = number.split_once('.') else { return false };
    (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() == 3
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
}

fn ask(context: &mut Context, span: Span) {
    let written = context.sources.text(span);
    let thousands = written.replace('.', "_");
    let decimal = written.trim_end_matches('0').trim_end_matches('.');
    let message = format!("in `{written}` a dot starts a fraction, and does not mark thousands");
    let hint = if decimal == written {
        let unmistakable = format!("{written}0");
        Hint::from(format!("did you mean `{thousands}`? If not, write `{unmistakable}`"))
            .or_write(&thousands)
            .or_write(unmistakable)
    } else {
        Hint::from(format!("did you mean `{thousands}`, or `{decimal}`?"))
            .or_write(&thousands)
            .or_write(decimal)
    };
    context.report(Diagnostic::new(Code::OddNumber, span, message).hint(hint));
}
