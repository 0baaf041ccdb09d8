//! How the templates see a thing.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use clicker_compiler::graph::{Build, number};
use clicker_compiler::lower::Per;
use clicker_compiler::names::Property;
use clicker_compiler::{Code, Diagnostic};
use clicker_contract::TextKey;
use clicker_game::ir::{self, Binary, Expr, Kind, Share, StockId, Unary};
use clicker_game::{Num, ThingId};
use minijinja::value::{Serde, Value};
use serde::{Serialize, Serializer};
use typed_index_collections::{TiSlice, TiVec};

use super::Presenter;
use super::assets::Icon;
use super::challenges::ChallengeView;
use super::fights::FightView;
use super::jobs::JobView;
use super::live::{Line, Live};
use super::meters::{CycleMeter, StoreMeter, TimerMeter};
use super::numbers::OwnNumber;
use super::resets::{Dependents, ResetView};
use super::text::Text;
use super::wording::{Openings, Worded};

/// A thing is listed in its section and in its tab, and becomes a template's value only once.
#[derive(Clone)]
pub(super) struct Shared(Arc<(ThingView, OnceLock<Value>)>);

impl Deref for Shared {
    type Target = ThingView;

    fn deref(&self) -> &ThingView {
        &self.0.0
    }
}

impl Serialize for Shared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (view, value) = &*self.0;
        value.get_or_init(|| Serde(view).into()).serialize(serializer)
    }
}

/// Nothing in it is flattened, which would make a hash map of it.
#[derive(Serialize)]
pub(super) struct ThingView {
    id: String,
    /// `currency`, `generator`, `upgrade`, `milestone`, `action`, `boost`, `event`, `reset`,
    /// `challenge`, `story`, `fight` or `choice`.
    kind: &'static str,
    pub(crate) name: String,
    pub(crate) singular: String,
    description: Text,
    icon: Option<Icon>,
    tags: Vec<String>,
    /// The tab that the theme names for it.
    tab: Option<String>,
    /// Each effect in words, and what it opens.
    effects: Vec<Text>,
    /// What there is to say beyond that, for those who ask.
    details: Vec<Text>,
    /// Those of its tags that the wording names.
    marks: Vec<String>,
    /// The currencies of its price.
    cost: Vec<Mention>,
    earns: Vec<Mention>,
    /// Those of the causes that reach its earnings.
    topics: Vec<usize>,
    /// What it is sure to give in words, and then what it may.
    gives: Vec<Text>,
    /// What came of its sure gifts when it was last used, and of those of each entry of `one_of`.
    gains: Vec<Line>,
    choice_gains: Vec<Vec<Line>>,
    /// Why it cannot be bought or used, the price aside.
    reasons: Vec<Line>,
    /// For a pack, whether it has nothing left to give.
    is_exhausted: Option<Live>,
    /// Whether buying it rules out another upgrade.
    is_a_choice: bool,
    reset: Option<ResetView>,
    is_for_sale: bool,
    limit: Option<Live>,
    rank: Option<Rank>,
    message: Text,
    /// The message of each entry of `one_of`.
    choices: Vec<Text>,
    /// For a card: 1 for the likeliest to be drawn, and more for rarer ones.
    rarity: usize,
    is_ending: bool,
    is_secret: bool,
    is_hidden: bool,
    uses: Vec<Mention>,
    store: Option<StoreMeter>,
    cycle: Option<CycleMeter>,
    timer: Option<TimerMeter>,
    /// Whether its automation is available, so that its switch shows.
    automation: Option<Live>,
    /// Whether its `requires` fails.
    is_barred: Option<Live>,
    /// Whether it goes short of something that it uses.
    is_starved: Option<Live>,
    /// The percentage of its pace that it then keeps up.
    pace: Option<Live>,
    can_be_sold: bool,
    /// The author's word for its button.
    verb: Option<String>,
    /// Whether it is an action that obeys ×10 and Max.
    in_bulk: bool,
    job: Option<JobView>,
    challenge: Option<ChallengeView>,
    fight: Option<FightView>,
    /// For a currency with `sell`, what it fetches.
    sale: Vec<Mention>,
    /// The values with `set` that its automation reads.
    numbers: Vec<OwnNumber>,
}

#[derive(Serialize)]
struct Rank {
    level: Live,
    effects: Vec<Text>,
    /// "×2", if all that it does is to multiply the thing's own earnings.
    factor: Option<Text>,
    message: Text,
    has_next: Live,
    next: Live,
    left: Live,
    progress: Live,
}

/// A currency, where another thing mentions it.
#[derive(Serialize)]
pub(super) struct Mention {
    id: String,
    name: String,
    singular: String,
    icon: Option<Icon>,
    has_cap: bool,
}

impl Shared {
    pub(super) fn is_in_bulk(&self) -> bool {
        self.in_bulk
    }

    /// Whether using or reaching it may show a toast.
    pub(super) fn has_message(&self) -> bool {
        !self.message.is_empty() || self.choices.iter().any(|message| !message.is_empty())
    }
}

impl Presenter<'_, '_, '_> {
    pub(super) fn currencies(&self, shares: &[Share]) -> Vec<Mention> {
        shares.iter().map(|share| self.mention(share.stock)).collect()
    }

    pub(super) fn mention(&self, stock: StockId) -> Mention {
        let currency = self.program.stocks[stock].thing;
        let id = self.budget.copy(self.specs[currency].id);
        let name = self.name(currency);
        let singular = self.budget.copy(&self.singulars[stock]);
        let has_cap = self.program.things[currency].limit != number(Num::MAX);
        Mention { id, name, singular, icon: self.icons[currency].clone(), has_cap }
    }

    pub(super) fn things(&mut self) -> TiVec<ThingId, Shared> {
        let openings = self.openings();
        let dependents = self.dependents();
        // The effects of ranks, and a challenge's rewards.
        let mut to_earn: TiVec<ThingId, _> = self.specs.iter().map(|_| Vec::new()).collect();
        let mut details: TiVec<ThingId, _> = self.specs.iter().map(|_| Vec::new()).collect();
        let mut factors = HashMap::new();
        for modifier in &self.notes.modifiers {
            let owner = modifier.owner;
            if self.specs[owner].common().says.is_some() && modifier.per != Per::Rank {
                continue;
            }
            let Some(Worded { short, full }) = self.word_effect(modifier) else { continue };
            if modifier.per == Per::Rank {
                to_earn[owner].push(full.unwrap_or(short));
                factors.insert(
                    owner,
                    self.word_own_factor(modifier).filter(|_| to_earn[owner].len() == 1),
                );
                continue;
            }
            details[owner].extend(full);
            if modifier.per == Per::Unit && self.specs[owner].challenge().is_some() {
                to_earn[owner].push(short);
            } else {
                self.effects[owner].push(short);
            }
        }
        for (thing, spec) in self.specs.iter_enumerated() {
            let says = self.text(Some(thing), spec.common().says.as_ref());
            if !says.is_empty() {
                self.effects[thing].push(says);
            }
        }
        let mut things = TiVec::new();
        for (thing, to_earn) in to_earn.into_iter_enumerated() {
            let mut view = self.thing(thing, &openings, &dependents);
            view.details.append(&mut details[thing]);
            if let Some(rank) = &mut view.rank {
                rank.effects = to_earn;
                rank.factor = factors.remove(&thing).flatten();
            } else if let Some(challenge) = &mut view.challenge {
                challenge.rewards = [to_earn, self.word_openings(&openings, thing)].concat();
            }
            things.push(view);
        }
        for (thing, view) in things.iter_mut_enumerated() {
            view.marks = self.marks(thing);
        }
        self.program
            .things
            .iter()
            .for_each(|thing| set_rarities(&thing.outcome.one_of, &mut things));
        things.into_iter().map(|view| Shared(Arc::new((view, OnceLock::new())))).collect()
    }

    fn thing(&mut self, thing: ThingId, openings: &Openings, dependents: &Dependents) -> ThingView {
        let spec = self.specs[thing];
        let rules = &self.program.things[thing];
        let mut description = self.text(Some(thing), spec.common().description.as_ref());
        if spec.common().description.is_none() && spec.milestone().is_some() && !rules.hidden {
            description = self.word_goal(thing).unwrap_or_default();
        }
        let reset =
            if spec.clearing().is_some() { Some(self.reset(thing, dependents)) } else { None };
        // How far off the reward is says more than that there is none.
        let is_told = spec.requires().is_none()
            && spec.hint().is_none()
            && !self.notes.links.contains_key(&thing)
            && reset.as_ref().is_some_and(|reset| reset.next.is_some());
        let mut reasons = Vec::from_iter(self.word_other_challenge(thing));
        reasons.extend(if is_told { Vec::new() } else { self.word_reasons(thing) });
        let is_exhausted = self.is_exhausted(thing);
        if let Some(gives) =
            self.notes.gives_anything.get(&thing).filter(|_| is_exhausted.is_none())
        {
            let applies = self.watch(gives.clone().then(Unary::Not));
            reasons.push(Line { words: self.say(TextKey::GivesNothing, &[]), applies });
        }
        self.check_name(thing);
        let has_cooldown =
            rules.timing.as_ref().is_some_and(|timing| timing.length != number(Num::MAX));
        let is_repeated = rules.kind == Kind::Action && !has_cooldown && rules.limit != number(1.0);
        // A fight speaks through its drops.
        let is_fight = rules.fight.is_some();
        let choices = spec
            .outcome()
            .into_iter()
            .filter(|_| !is_fight)
            .flat_map(|outcome| outcome.one_of.iter());
        let has_limit = spec.limit().is_some() && rules.limit.constant() != Some(Num::MAX);
        ThingView {
            id: spec.id.into(),
            is_secret: rules.is_secret,
            is_hidden: rules.hidden,
            uses: self.currencies(&rules.uses),
            store: self.store(rules),
            cycle: self.cycle(rules),
            timer: self.timer(rules),
            automation: rules.automation.as_ref().map(|auto| self.watch(auto.is_available.clone())),
            is_barred: self.is_barred(rules),
            is_starved: self.is_starved(rules),
            can_be_sold: rules.offer.as_ref().is_some_and(|offer| offer.sell.is_some()),
            pace: self.pace(rules),
            kind: spec.kind().name(),
            singular: rules
                .stock
                .map_or_else(|| self.name(thing), |stock| self.singulars[stock].clone()),
            name: self.name(thing),
            icon: self.icons[thing].clone(),
            tags: spec.common().tags.iter().map(|tag| tag.to_string()).collect(),
            tab: self.tab_name(thing),
            effects: self.effects_of(thing, openings),
            details: self.word_how_it_earns(thing).into_iter().collect(),
            marks: Vec::new(),
            cost: self.currencies(rules.price()),
            earns: self.currencies(&rules.earns),
            topics: self.topics_of(thing),
            gives: self.word_outcome(thing),
            gains: self.word_gains(thing, &rules.outcome.gives),
            choice_gains: rules
                .outcome
                .one_of
                .iter()
                .filter(|_| !is_fight)
                .map(|choice| self.word_gains(thing, &choice.gives))
                .collect(),
            reasons,
            is_exhausted: is_exhausted.map(|is_exhausted| self.watch(is_exhausted)),
            is_a_choice: openings.is_a_choice(thing),
            reset,
            is_for_sale: rules.offer.is_some(),
            limit: if has_limit { Some(self.watch(rules.limit.clone())) } else { None },
            rank: rules.ranks.clone().map(|ranks| self.rank(thing, ranks)),
            description,
            message: self.message(thing, spec.message().filter(|_| !is_fight)),
            choices: choices.map(|choice| self.message(thing, choice.message.as_ref())).collect(),
            rarity: 0,
            is_ending: rules.is_ending,
            verb: spec.verb().map(|verb| self.budget.copy(verb)),
            in_bulk: is_repeated && !rules.price().is_empty(),
            job: self.job(thing),
            challenge: self.challenge(thing),
            fight: self.fight(thing),
            sale: self.currencies(&rules.sale),
            numbers: self.numbers_of(thing),
        }
    }

    fn effects_of(&self, thing: ThingId, openings: &Openings) -> Vec<Text> {
        let spec = self.specs[thing];
        if spec.common().says.is_some() || spec.challenge().is_some() {
            return self.effects[thing].clone();
        }
        [self.effects[thing].clone(), self.word_openings(openings, thing)].concat()
    }

    /// For a generator. What a currency earns shows in its rate.
    fn word_how_it_earns(&self, thing: ThingId) -> Option<Text> {
        let spec = self.specs[thing];
        spec.generator().filter(|_| spec.common().says.is_none())?;
        let mut earnings = self.names[thing].entries(Property::Earns).iter();
        earnings.find_map(|earns| self.word_earnings(self.bases.get(&earns.slot)?))
    }

    fn check_name(&mut self, thing: ThingId) {
        if let Some(name) = self.specs[thing].common().name.as_ref().filter(|it| it.contains("{="))
        {
            let message = "a name cannot change, so these braces will be shown as they are typed";
            let warning = Diagnostic::new(Code::PlainBraces, name.span, message);
            self.context.report(warning.hint("put the live value in the `description`"));
        }
    }

    fn rank(&mut self, thing: ThingId, ir::Ranks { counted, last, next }: ir::Ranks) -> Rank {
        let written = self.specs[thing].ranks();
        let since = |mark: Expr| mark.with(Binary::Sub, last.clone());
        // A rank past the limit will never come.
        let limit = match written.is_some_and(|ranks| ranks.of.is_none()) {
            true => self.program.things[thing].limit.clone(),
            false => number(Num::MAX),
        };
        let is_in_reach = next.clone().with(Binary::AtMost, limit);
        let is_uneven = written.is_some_and(|ranks| ranks.then_times.is_some());
        Rank {
            level: self.watch(Expr::Slot(self.names[thing].slot(Property::Rank))),
            effects: Vec::new(),
            factor: None,
            message: self.text(Some(thing), written.and_then(|ranks| ranks.message.as_ref())),
            has_next: self.watch(
                next.clone().with(Binary::Below, number(Num::MAX)).with(Binary::And, is_in_reach),
            ),
            left: self.watch(next.clone().with(Binary::Sub, counted.clone()).then(Unary::Ceil)),
            progress: self.watch(since(counted).with(Binary::Div, since(next.clone()))),
            next: self.watch(if is_uneven { next.then(Unary::Ceil) } else { next }),
        }
    }
}

fn set_rarities(one_of: &[ir::Choice], things: &mut TiSlice<ThingId, ThingView>) {
    let weight = |choice: &ir::Choice| choice.weight.constant().unwrap_or(Num::ONE).to_f64();
    let mut weights: Vec<_> = one_of.iter().map(weight).collect();
    weights.sort_by(|a, b| b.total_cmp(a));
    weights.dedup();
    for choice in one_of {
        let rarity = 1 + weights.partition_point(|&other| other > weight(choice));
        for gift in &choice.gives {
            things[gift.thing].rarity = rarity.min(5);
        }
    }
}
