//! Builds the variables of the page's templates.
//!
//! The field names here are public: authors' templates use them.

mod assets;
mod budget;
mod causes;
mod language;
mod look;
mod meters;
mod palette;
mod sounds;
mod strings;
mod tabs;
mod text;
mod things;
mod wording;

use std::collections::HashSet;

use clicker_game::ir::{Binary, CLICKS, Expr, Kind, TIME, Unary};
use indexmap::IndexMap;
use serde::Serialize;

pub(crate) use strings::text_schema;

use crate::context::Context;
use crate::graph::{Build, fold_in_groups};
use crate::lower::Lowered;
use crate::names::EntityId;
use crate::read::Node;
use crate::spelling::name_from;
use crate::{Code, Diagnostic, Span, model};
use assets::{Assets, Emblem, Icon};
use strings::Strings;
use text::Text;
use things::{Live, Mention, Thing};

pub(crate) struct Presented {
    pub(crate) page: Page,
    pub(crate) templates: Vec<(String, Span)>,
}

#[derive(Serialize)]
pub(crate) struct Page {
    game: Game,
    look: look::Look,
    click: Option<Click>,
    /// The main currency.
    main: Thing,
    currencies: Vec<Thing>,
    generators: Vec<Thing>,
    upgrades: Vec<Thing>,
    milestones: Vec<Thing>,
    actions: Vec<Thing>,
    boosts: Vec<Thing>,
    events: Vec<Thing>,
    resets: Vec<Thing>,
    /// Hidden things that have something to say.
    voices: Vec<Thing>,
    tabs: Vec<tabs::Tab>,
    causes: Vec<causes::Cause>,
    figures: Figures,
    /// The URL of each different picture of an icon.
    pictures: Vec<String>,
    emblem: Emblem,
    sounds: IndexMap<&'static str, Option<sounds::Sound>>,
    text: Strings,
}

#[derive(Serialize)]
struct Game {
    id: String,
    title: String,
    description: Text,
    /// The description as a new game shows it, for where nothing is live.
    summary: String,
    cover: Option<String>,
    author: Option<String>,
    version: Option<String>,
    language: String,
    direction: &'static str,
}

#[derive(Serialize)]
struct Click {
    name: String,
    icon: Option<Icon>,
    earns: Vec<Mention>,
}

/// What the statistics and the ending show of the whole game.
#[derive(Serialize)]
struct Figures {
    time: Live,
    clicks: Live,
    earned: Live,
    rate: Live,
    purchases: Live,
    milestones: Live,
}

struct Presenter<'a, 'f, 'm> {
    context: &'a mut Context<'f>,
    lowered: &'a mut Lowered<'m>,
    strings: Strings,
    assets: Assets,
    /// Each thing's.
    icons: Vec<Option<Icon>>,
    topics: causes::Topics,
    budget: budget::Budget,
    /// The stocks that a generator earns or uses.
    flowing: HashSet<u32>,
}

pub(crate) fn present<'m>(
    context: &mut Context,
    model: &'m model::Theme,
    root: &'m Node,
    lowered: &mut Lowered<'m>,
) -> Presented {
    let language = language::Language::of(context, &model.game, root.get("game"));
    lowered.program.format = language.format;
    let strings = Strings::new(context, &model.text, root.get("text"));
    let mut assets = Assets::default();
    let icons = (lowered.things.iter())
        .map(|thing| assets.icon(context, &thing.spec.common().icon, thing.node))
        .collect();
    let shares =
        lowered.program.things.iter().flat_map(|thing| thing.earns.iter().chain(&thing.uses));
    let flowing = shares.map(|share| share.stock).collect();
    let (topics, budget) = Default::default();
    let mut presenter =
        Presenter { context, lowered, strings, assets, icons, topics, budget, flowing };

    let id = presenter.lowered.program.id.clone();
    let game = Game {
        title: model.game.title.clone().unwrap_or_else(|| name_from(&id)),
        id,
        description: presenter.text(
            None,
            &model.game.description,
            root.get("game").get("description"),
        ),
        summary: String::new(),
        cover: cover(presenter.context, &model.game, root.get("game")),
        author: model.game.author.clone(),
        version: model.game.version.clone(),
        language: language.tag,
        direction: language.direction,
    };
    let click = presenter.click(&model.click, root.get("click"));
    let causes = presenter.causes();
    let things = presenter.things();
    let (tabs, figures) = (presenter.tabs(&things), presenter.figures());
    let sounds =
        sounds::sounds(presenter.context, presenter.lowered, &model.sounds, root.get("sounds"));

    let Presenter { context, lowered, strings, mut assets, icons, budget, .. } = presenter;
    budget.report(context, root.get("game").key);
    let shown = |kind| {
        let things = things.iter().zip(&lowered.program.things);
        let things = things.filter(|(_, thing)| thing.kind == kind && !thing.hidden);
        things.map(|(thing, _)| thing.clone()).collect()
    };
    let page = Page {
        game,
        look: look::look(context, &mut assets, &model.look, root.get("look")),
        emblem: assets.emblem(match &click {
            Some(click) => click.icon.as_ref(),
            None => icons[lowered.names.main_currency].as_ref(),
        }),
        click,
        main: things[lowered.names.main_currency].clone(),
        currencies: shown(Kind::Currency),
        generators: shown(Kind::Generator),
        upgrades: shown(Kind::Upgrade),
        milestones: shown(Kind::Milestone),
        actions: shown(Kind::Action),
        boosts: shown(Kind::Boost),
        events: shown(Kind::Event),
        resets: shown(Kind::Reset),
        voices: things
            .iter()
            .zip(&lowered.program.things)
            .filter(|(thing, rules)| rules.hidden && thing.has_message())
            .map(|(thing, _)| thing.clone())
            .collect(),
        tabs,
        causes,
        figures,
        pictures: assets.icon_urls(),
        sounds,
        text: strings,
    };
    Presented {
        page,
        templates: look::templates(context, &mut assets, &model.look, root.get("look")),
    }
}

impl Presented {
    /// Fills in what needs the finished rules.
    pub(crate) fn finish(&mut self, rules: &clicker_game::Rules) {
        self.page.game.summary = text::at_start(&self.page.game.description, rules);
    }
}

/// Link previews fetch their picture from elsewhere, so only a full address works.
fn cover(context: &mut Context, game: &model::Game, table: &Node) -> Option<String> {
    let address = game.cover.as_ref()?;
    if address.starts_with("https://") || address.starts_with("http://") {
        return Some(address.clone());
    }
    let error =
        Diagnostic::new(Code::BadValue, table.get("cover").span, "`cover` is a web address");
    context.fail(error.hint("upload the picture, and write its address, starting with https://"))
}

impl Presenter<'_, '_, '_> {
    fn name(&self, entity: EntityId) -> String {
        if self.budget.is_spent() {
            return String::new();
        }
        let thing = self.lowered.things.get(entity);
        match thing.and_then(|thing| thing.spec.common().name.as_ref()) {
            Some(name) => self.budget.copy(name),
            None => self.budget.copy(&name_from(&self.lowered.names.entities[entity].id)),
        }
    }

    fn click(&mut self, click: &model::Click, table: &Node) -> Option<Click> {
        let icon = self.assets.icon(self.context, &click.icon, table);
        Some(Click {
            name: click.name.clone().unwrap_or_else(|| self.strings.get("click").into()),
            icon: icon.or_else(|| self.icons[self.lowered.names.main_currency].clone()),
            earns: self.currencies(self.lowered.program.click.as_ref()?),
        })
    }

    fn figures(&mut self) -> Figures {
        let program = &self.lowered.program;
        let earned = Expr::Slot(program.stocks[program.main_stock as usize].lifetime);
        let rate =
            Expr::Slot(self.lowered.names.entities[self.lowered.names.main_currency].slot("rate"));
        let bought = program.things.iter().filter(|thing| thing.offer.is_some());
        let bought = bought.map(|thing| Expr::Slot(thing.bought)).collect();
        let milestones = program.things.iter();
        let milestones = milestones.filter(|thing| thing.kind == Kind::Milestone && !thing.hidden);
        let milestones = milestones.map(|thing| Expr::Slot(thing.count)).collect();
        Figures {
            milestones: self.watch(fold_in_groups(Binary::Add, milestones, |group| group)),
            time: self.watch(Expr::Slot(TIME)),
            clicks: self.watch(Expr::Slot(CLICKS)),
            earned: self.watch(earned.then(Unary::Floor)),
            rate: self.watch(rate),
            purchases: self.watch(fold_in_groups(Binary::Add, bought, |group| group)),
        }
    }
}
