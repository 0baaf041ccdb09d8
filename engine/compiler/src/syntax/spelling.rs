//! Ways of writing things that our crates share.

/// Whether no id or tag can be this word. The list is fixed for good: a word that comes later gives
/// way to an author's own name.
pub fn is_reserved(name: &str) -> bool {
    const KEYWORDS: &[&str] =
        &["click", "clicks", "time", "offline", "self", "and", "or", "not", "true", "false", "inf"];
    const SECTIONS: &[&str] = &[
        "currencies",
        "generators",
        "upgrades",
        "milestones",
        "actions",
        "boosts",
        "events",
        "resets",
    ];
    KEYWORDS.contains(&name) || SECTIONS.contains(&name)
}

/// `lemon_tree` as "Lemon Tree".
pub fn name_from(id: &str) -> String {
    let words = id.split(['_', '-', ' ']).filter(|word| !word.is_empty()).map(|word| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    });
    words.collect::<Vec<_>>().join(" ")
}

/// `10000` as `10_000`. A number that is not all digits stays as it is.
pub fn grouped(number: &str) -> String {
    if !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return number.into();
    }
    number.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join("_")
}

/// An interface string in pieces: some text, and then what `find` has for a `{name}`, if anything.
pub fn pieces<T>(
    pattern: &str,
    find: impl Fn(&str) -> Option<T>,
) -> impl Iterator<Item = (&str, Option<T>)> {
    pattern.split_inclusive('}').map(move |piece| {
        let hole = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'));
        hole.and_then(|(before, name)| Some((before, Some(find(name)?)))).unwrap_or((piece, None))
    })
}
