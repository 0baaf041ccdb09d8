//! The `data-` attributes by which the game's script finds the parts of its page.
//!
//! Each line of hooks.tsv is a heading of the manual, some hooks, and what they do.

use std::sync::LazyLock;

pub struct HookRow {
    pub heading: &'static str,
    pub hooks: Vec<Hook>,
    /// In Markdown.
    pub description: &'static str,
}

pub struct Hook {
    /// Without its `data-`.
    pub name: &'static str,
    /// As the manual shows its value, such as `ID`. It is empty for one that takes none.
    pub placeholder: &'static str,
}

pub enum HookValue {
    /// The id of a thing.
    Thing,
    /// The number of a live value.
    Live,
    OneOf(Vec<&'static str>),
    Anything,
}

impl Hook {
    fn parse(form: &'static str) -> Self {
        let (name, placeholder) = form.split_once('=').unwrap_or((form, ""));
        Self { name, placeholder }
    }

    pub fn value(&self) -> HookValue {
        match self.placeholder {
            "ID" => HookValue::Thing,
            "N" => HookValue::Live,
            choices if choices.contains('|') => HookValue::OneOf(choices.split('|').collect()),
            _ => HookValue::Anything,
        }
    }
}

pub fn hook_rows() -> &'static [HookRow] {
    static ROWS: LazyLock<Vec<HookRow>> =
        LazyLock::new(|| include_str!("../hooks.tsv").lines().map(parse_row).collect());
    &ROWS
}

fn parse_row(line: &'static str) -> HookRow {
    let [heading, forms, description] = line.split('\t').collect::<Vec<_>>()[..] else {
        panic!("this line of hooks.tsv needs three fields: {line}");
    };
    HookRow { heading, hooks: forms.split(", ").map(Hook::parse).collect(), description }
}

/// Several rows may show one hook, each with a value of its own. The last is the general one.
pub fn hook(name: &str) -> Option<&'static Hook> {
    hook_rows().iter().flat_map(|row| &row.hooks).rfind(|hook| hook.name == name)
}
