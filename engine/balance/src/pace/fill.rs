//! Adds what a game that is too short for its length lacks. The pacer then supplies its numbers.

use clicker_contract::TextKey;
use clicker_game::ir::Kind;

use super::draft::Draft;
use super::{Pacer, beats, schedule};

const MOST_TIERS: usize = 60;
/// A game has about one achievement for every so many things.
const THINGS_AN_ACHIEVEMENT: usize = 5;
const MOST_ACHIEVEMENTS: usize = 8;

impl Pacer<'_> {
    /// Also gives how many more things the length still needs.
    pub(super) fn filled(self, base: &Draft) -> Result<(Draft, usize), String> {
        let needed = schedule::things_needed(self.wish);
        let shortage = needed.saturating_sub(beats::count_of_news(base.source()));
        let is_for_days = self.wish.visits.is_some();
        let mut draft = base.clone();
        if !self.wish.fill || (shortage == 0 && !is_for_days) {
            return Ok((draft, shortage));
        }
        let rules = base.theme.rules();
        let count = |kind| rules.things().filter(|&thing| rules.kind(thing) == kind).count();
        let tiers = shortage.min(MOST_TIERS);
        if tiers > 0 {
            add_tiers(&mut draft, tiers)?;
        }
        let achievements = (needed / THINGS_AN_ACHIEVEMENT)
            .min(MOST_ACHIEVEMENTS)
            .saturating_sub(count(Kind::Milestone));
        if achievements > 1 {
            add_achievements(&mut draft, achievements)?;
        }
        if count(Kind::Event) == 0 {
            add_event(&mut draft)?;
        }
        if is_for_days && count(Kind::Reset) == 0 {
            add_prestige(&mut draft)?;
        }
        Ok((draft, shortage - tiers))
    }
}

fn steps(count: usize, numbers: &str) -> String {
    (1..=count).map(|step| format!("steps.{step} = {{ {numbers} }}\n")).collect()
}

fn add_tiers(draft: &mut Draft, count: usize) -> Result<(), String> {
    let id = draft.unused_id("know_how");
    let name = draft.word(TextKey::FillKnowHow);
    let money = draft.main_currency();
    let steps = steps(count, "earned = 1, price = 1");
    let tables = format!(
        r#"# Each step is one upgrade, to fill the time between your own. `names = […]` gives each a name.
[upgrades.{id}]
name = "{name}"
icon = "💡"
cost = "step.price"
unlock = "{money}.lifetime >= step.earned"
effect = "generators.earns.{money} *= 2"
{steps}"#
    );
    let noun = if count == 1 { "upgrade" } else { "upgrades" };
    draft.add("upgrades", &id, &tables, format!("{count} {noun} called {name}"))
}

fn add_achievements(draft: &mut Draft, count: usize) -> Result<(), String> {
    let id = draft.unused_id("small_fortune");
    let name = draft.word(TextKey::FillSmallFortune);
    let money = draft.main_currency();
    let steps = steps(count, "earned = 1");
    let tables = format!(
        r#"# Each step is one achievement.
[milestones.{id}]
name = "{name}"
icon = "🏅"
when = "{money}.lifetime >= step.earned"
{steps}"#
    );
    draft.add("milestones", &id, &tables, format!("{count} achievements called {name}"))
}

fn add_event(draft: &mut Draft) -> Result<(), String> {
    let id = draft.unused_id("lucky_find");
    let name = draft.word(TextKey::FillLuckyFind);
    let money = draft.main_currency();
    let tables = format!(
        r#"# A reward for being there.
[events.{id}]
name = "{name}"
icon = "🍀"
every = {{ from = "2min", to = "4min" }}
lasts = "15s"
gives = "10 + {money}.rate * 15s""#
    );
    draft.add("events", &id, &tables, format!("an event called {name}"))
}

fn add_prestige(draft: &mut Draft) -> Result<(), String> {
    let id = draft.unused_id("fresh_start");
    let name = draft.word(TextKey::FillFreshStart);
    let reward = draft.unused_id("laurels");
    let laurels = draft.word(TextKey::FillLaurels);
    let laurel = draft.word(TextKey::FillLaurel);
    let money = draft.main_currency();
    let tables = format!(
        r#"# A prestige: the player gives up the generators, for a lasting bonus. Delete both tables to be rid of it.
[resets.{id}]
name = "{name}"
icon = "🔄"
unlock = "{money}.lifetime >= 1"
clears = ["{money}", "generators"]
gives = {{ {reward} = "floor(({money}.lifetime / 1) ^ 0.2) - {reward}.lifetime" }}

[currencies.{reward}]
name = "{laurels}"
singular = "{laurel}"
icon = "🌿"
unlock = "{id} >= 1"
effect = "{money}.gain *= 1 + self / 10""#
    );
    draft.add("resets", &id, &tables, format!("a prestige called {name}"))
}
