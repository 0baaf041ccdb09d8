//! Whether an author's text tells players a number, which then cannot change without making it untrue.

const SMALL: [&str; 19] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// It reads digits in any language, and words in English.
pub(super) fn states(text: &str, value: f64) -> bool {
    let text = text.to_lowercase().replace(" a ", " ").replace(" and ", " ");
    let words: Vec<_> = text
        .split(|c: char| !c.is_ascii_alphanumeric() && !",._".contains(c))
        .map(|word| word.trim_matches([',', '.']))
        .filter(|word| !word.is_empty())
        .collect();
    let mut start = 0;
    while start < words.len() {
        let (readings, length) = read_number(&words[start..]);
        // "One" is seldom a figure.
        let is_pronoun = length == 1 && words[start] == "one";
        if !is_pronoun && readings.iter().any(|reading| (reading - value).abs() <= value * 1e-9) {
            return true;
        }
        start += length.max(1);
    }
    false
}

/// What the first words may mean, and how many words that takes.
fn read_number(words: &[&str]) -> (Vec<f64>, usize) {
    let (mut readings, mut length) = read_digits(words);
    if length == 0 {
        let spelt = words.iter().map_while(|word| small_number(word));
        length = spelt.clone().count();
        readings = vec![if length == 0 { 1.0 } else { spelt.sum() }];
    }
    for scale in words[length..].iter().map_while(|word| scale_of(word)) {
        readings.iter_mut().for_each(|reading| *reading *= scale);
        length += 1;
    }
    if length == 0 { (Vec::new(), 0) } else { (readings, length) }
}

/// `1,000`, `1.000`, `1 000`, `2.5` or `10k`. Either mark may be the one before decimals.
fn read_digits(words: &[&str]) -> (Vec<f64>, usize) {
    if !words[0].starts_with(|c: char| c.is_ascii_digit()) {
        return (Vec::new(), 0);
    }
    let is_group = |word: &&&str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit());
    let length = 1 + words[1..].iter().take_while(is_group).count();
    let joined = words[..length].concat().replace('_', "");
    let digits = joined.trim_end_matches(char::is_alphabetic);
    let scale = match &joined[digits.len()..] {
        "k" => 1e3,
        "m" => 1e6,
        "b" | "bn" => 1e9,
        _ => 1.0,
    };
    let spellings = [digits.replace(',', ""), digits.replace('.', "").replace(',', ".")];
    (spellings.iter().filter_map(|it| Some(it.parse::<f64>().ok()? * scale)).collect(), length)
}

fn small_number(word: &str) -> Option<f64> {
    if word == "half" {
        return Some(0.5);
    }
    let small = SMALL.iter().position(|&it| it == word).map(|index| index + 1);
    let tens = TENS.iter().position(|&it| it == word).map(|index| 10 * (index + 2));
    small.or(tens).map(|number| number as f64)
}

fn scale_of(word: &str) -> Option<f64> {
    match word.strip_suffix("th").unwrap_or(word) {
        "dozen" => Some(12.0),
        "hundred" => Some(1e2),
        "thousand" => Some(1e3),
        "million" => Some(1e6),
        "billion" => Some(1e9),
        "trillion" => Some(1e12),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::states;

    #[test]
    fn a_number_is_found_as_people_write_it() {
        for (text, value) in [
            ("Serve 100 customers.", 100.0),
            ("Serve 10,000.", 1e4),
            ("Sirve 10.000 cafés", 1e4),
            ("Servez 10\u{202f}000 cafés", 1e4),
            ("赚取500金币", 500.0),
            ("Earn 2.5m", 2.5e6),
            ("Earn 3 million", 3e6),
            ("Serve a hundred million customers.", 1e8),
            ("Write half a billion prompts.", 5e8),
            ("Own twenty-five.", 25.0),
        ] {
            assert!(states(text, value), "{text}");
        }
        for (text, value) in [("Serve 1,000.", 100.0), ("Ten million", 10.0), ("Buy one", 1.0)] {
            assert!(!states(text, value), "{text}");
        }
    }
}
