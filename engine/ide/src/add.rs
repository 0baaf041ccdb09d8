//! New things that work as they are. Their prices are a guess, for when the pacer has none.

use std::collections::HashMap;
use std::path::Path;

use clicker_compiler::spelling::{grouped, name_from, pieces};
use clicker_game::ir::Kind;

use crate::{Edit, Ide};

/// From one price to the next, where the theme does not show its own habit.
const STEP: f64 = 5.0;
const FIRST_PRICE: f64 = 10.0;

/// What is written for each kind. `{other}` is the id of a second thing that the first needs.
fn pattern(kind: Kind) -> Option<&'static str> {
    let all =
        include_str!("new-things.txt").split("\n== ").filter_map(|part| part.split_once('\n'));
    all.into_iter().find(|(section, _)| *section == kind.section()).map(|(_, pattern)| pattern)
}

impl Ide {
    /// Adds a thing to a section of a file, by the first edit. A refusal is a sentence that says why.
    pub fn add(&self, path: &Path, section: &str) -> Result<Vec<Edit>, String> {
        let kind = Kind::ALL.iter().find(|kind| kind.section() == section);
        let known = kind.and_then(|&kind| Some((kind, pattern(kind)?, self.document(path)?)));
        let (kind, pattern, document) = known.ok_or("That cannot be added here.")?;
        let money = self
            .main_currency()
            .ok_or("A game needs a currency first, such as `[currencies.coins]`.")?;
        if let Some(other) = self.reset_without_clears().filter(|_| kind == Kind::Reset) {
            let example = format!("clears = [\"{money}\", \"generators\"]");
            return Err(format!(
                "With two, each must say what it clears. First give `{other}` a line such as `{example}`."
            ));
        }
        let prices = |section| self.amounts(section, "cost", money);
        let earnings = self.amounts("generators", "earns", money);
        let own = Some(prices(section)).filter(|prices| !prices.is_empty());
        let own = own.unwrap_or_else(|| prices("generators"));
        // A dearer thing might not fit under the cap.
        let dearest = own.last().filter(|_| self.has_key(&["currencies", money], "cap"));
        let price = dearest.map(|it| it.1).or(following(&own)).unwrap_or(FIRST_PRICE);
        let is_in_reach = |id| !prices("generators").iter().any(|it| it.0 == id && it.1 > price);
        let earner = earnings.iter().rfind(|(id, _)| is_in_reach(*id));
        let far = price * 10.0;
        let id = self.id_of_next(kind);
        let fillings = HashMap::from([
            ("name", name_from(&id)),
            ("id", id),
            (
                "other",
                self.unused_id(match kind {
                    Kind::Boost => "start_boost",
                    Kind::Fight => "damage",
                    _ => "medals",
                }),
            ),
            ("money", money.into()),
            ("price", spelt(price)),
            ("far", spelt(far)),
            ("earns", spelt(following(&earnings).unwrap_or(price / 100.0))),
            ("income", earner.map_or(format!("{money}.gain"), |(id, _)| format!("{id}.earns"))),
        ]);
        let filled = pieces(pattern, |name| fillings.get(name));
        let text: String =
            filled.flat_map(|(text, filling)| [text, filling.map_or("", String::as_str)]).collect();
        let may_come_first = pattern.contains("[currencies.") && self.documents[0].path != path;
        let naming = self.name_main_currency().filter(|_| may_come_first);
        Ok(std::iter::once(document.edit(document.toml.add_tables(section, &text)))
            .chain(naming)
            .collect())
    }

    /// The id that [`Ide::add`] gives.
    pub fn id_of_next(&self, kind: Kind) -> String {
        self.unused_id(&format!("new_{}", kind.name()))
    }

    fn reset_without_clears(&self) -> Option<&str> {
        let resets = self.documents.iter().flat_map(|document| document.toml.keys(&["resets"]));
        resets.map(|id| &*id.text).find(|id| !self.has_key(&["resets", id], "clears"))
    }

    /// `wanted`, or that with a number.
    pub fn unused_id(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut ids = std::iter::once(wanted.to_owned()).chain(numbered);
        ids.find(|id| self.meaning(id).is_none() && self.former_owner(id).is_none())
            .unwrap_or_default()
    }

    /// Each thing whose `key` is a plain amount of `currency`, from the least to the most.
    fn amounts(&self, section: &str, key: &str, currency: &str) -> Vec<(&str, f64)> {
        let mut amounts = HashMap::new();
        for entry in self.documents.iter().rev().flat_map(|document| &document.toml.entries) {
            if let (&[own, id, own_key, ref rest @ ..], Some(value)) =
                (&entry.path()[..], &entry.value)
                && (own, own_key) == (section, key)
                && (rest.is_empty() || rest == [currency])
                && let Ok(amount) = value.text.replace('_', "").parse::<f64>()
                && amount > 0.0
                && amount < 1e300
            {
                amounts.insert(id, amount);
            }
        }
        let mut amounts: Vec<_> = amounts.into_iter().collect();
        amounts.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(b.0)));
        amounts
    }
}

/// The next of a rising list, by the step between its last two.
fn following(amounts: &[(&str, f64)]) -> Option<f64> {
    match amounts {
        [] => None,
        [(_, only)] => Some(only * STEP),
        [.., (_, before), (_, last)] => Some(last * (last / before).clamp(2.0, 2.0 * STEP)),
    }
}

/// To two digits, as an author would write it.
fn spelt(amount: f64) -> String {
    let round = format!("{amount:.1e}");
    match round.parse::<f64>() {
        Ok(amount) if amount < 1e15 => grouped(&amount.to_string()),
        _ => round,
    }
}
