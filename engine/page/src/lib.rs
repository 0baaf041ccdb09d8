//! What a game's page shows: the variables of its templates, with their wording and pictures.

mod assets;
mod budget;
mod causes;
mod challenges;
pub mod config;
mod drops;
mod equipment;
mod exhibits;
mod fights;
mod goals;
mod icons;
mod jobs;
mod language;
mod layers;
mod live;
mod look;
mod meaning;
mod meters;
mod nodes;
mod numbers;
mod overrides;
mod page;
mod palette;
pub mod picture;
mod presented;
mod receipts;
mod resets;
mod shelves;
mod skin;
mod sounds;
mod story;
mod strings;
mod tabs;
mod text;
mod things;
mod tree;
mod values;
mod wording;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use clicker_compiler::diagnostics::Context;
use clicker_compiler::graph::{Build, fold_in_groups};
use clicker_compiler::lower::{GuardKey, Lowered, Notes};
use clicker_compiler::model::{self, Spec};
use clicker_compiler::names::{EntityId, Formulas, GroupId, Names};
use clicker_compiler::syntax::spelling::name_from;
use clicker_compiler::{Code, Diagnostic};
use clicker_contract::TextKey;
use clicker_game::ir::{
    self, Binary, CLICKS, Expr, Kind, LiveId, Program, Slot, StockId, TIME, Unary,
};
use clicker_game::{NumberFormat, ThingId};
use typed_index_collections::{TiSlice, TiVec};

use assets::{Assets, Icon};
use language::Language;
use meaning::{Meanings, Need};
use page::{Click, Features, Figures, Game, Page};
use text::Text;

pub use assets::Recording;
pub use language::plurals::FormsByName;
use presented::Parts;
pub use presented::{Presented, compile};
pub use strings::Strings;
pub use wording::prepare_plurals;

struct Presenter<'a, 'f, 'm> {
    context: &'a mut Context<'f>,
    formulas: Formulas<'a>,
    names: &'a Names,
    specs: &'a TiSlice<ThingId, Spec<'m>>,
    model: &'a model::Theme,
    program: &'a Program,
    notes: &'a Notes,
    meanings: Meanings<'a>,
    /// The conditions of each thing.
    guards: HashMap<ThingId, Vec<(GuardKey, &'a Expr)>>,
    /// Each target of effects that is written as a formula, before them.
    bases: HashMap<Slot, &'a Expr>,
    bonuses: wording::Bonuses,
    /// Each thing's effects in words, but for those of its ranks and its rewards.
    effects: TiVec<ThingId, Vec<Text>>,
    singulars: TiVec<StockId, String>,
    format: NumberFormat,
    /// `None` in English.
    plural_rules: Option<icu_plurals::PluralRules>,
    inflected_things: indexmap::IndexMap<String, ThingId>,
    strings: Strings,
    assets: Assets,
    icons: TiVec<ThingId, Option<Icon>>,
    topics: causes::Topics,
    budget: budget::Budget,
    /// The stocks that a generator earns or uses.
    flowing: HashSet<StockId>,
    /// The stocks that are in a price, or are used.
    spent: HashSet<StockId>,
    /// The tags that the wording has named, which are then shown on their things.
    named_tags: RefCell<HashSet<GroupId>>,
    /// The currencies that work at jobs, other than activities.
    staffs: HashSet<ThingId>,
    live: TiVec<LiveId, ir::Live>,
    /// Those of `live` that the author wrote.
    quoted: Vec<Expr>,
    receipts: HashMap<ThingId, Vec<ir::Receipt>>,
}

fn present(context: &mut Context, model: &model::Theme, lowered: &mut Lowered) -> Parts {
    let language = Language::of(context, &model.game);
    let mut presenter = Presenter::new(context, model, &language, lowered);
    let game = presenter.game(&model.game, &language);
    let click = presenter.click(&model.click);
    let causes = presenter.causes();
    let things = presenter.things();
    let on_stage = presenter.named_in(&model.stage.show);
    let shelves = presenter.shelves(&on_stage);
    let stage = presenter.stage(&on_stage, &shelves.shown, &things);
    let log = shelves.log.iter().map(|&entry| presenter.entry(entry, &things)).collect();
    let mut tabs = presenter.tabs(shelves.tabs, &things);
    let figures = presenter.figures();
    let values = presenter.shown_values();
    let news = presenter.news();
    let drops = presenter.drops();
    let layers = presenter.layers(&tabs);
    let numbers = presenter.other_numbers();
    let has = presenter.features(&tabs, !drops.is_empty());
    let goals = presenter.goals();
    let skin = skin::Skin::of(&model.look);
    let sounds = presenter.sounds(&model.sounds, &skin);
    let forms = presenter.forms_by_name();

    let Presenter {
        context,
        names,
        program,
        strings,
        mut assets,
        icons,
        budget,
        live,
        quoted,
        receipts,
        format,
        ..
    } = presenter;
    budget.report(context, model.game.key);
    let all = || things.iter().zip(&program.things);
    let section = |&kind: &Kind| {
        let shown = all().filter(|(_, thing)| thing.kind == kind && !thing.hidden);
        (kind.section(), shown.map(|(view, _)| view.clone()).collect())
    };
    let voices = all().filter(|(view, thing)| thing.hidden && view.has_message());
    let time_words = language::time_words(&strings, &format);
    let look = look::look(context, &mut assets, &model.look, &skin);
    for tab in &mut tabs {
        let declared = model.tabs.get(&tab.id);
        tab.accent = declared.and_then(|it| look.palette.other_accent(context, &it.accent));
    }
    let page = Page {
        game,
        look,
        stage,
        music: model.sounds.music.as_ref().and_then(|it| assets.recording(context, it, it.span)),
        emblem: assets.emblem(match &click {
            Some(click) => click.icon.as_ref(),
            None => icons[names.main_currency].as_ref(),
        }),
        click,
        main: things[names.main_currency].clone(),
        sections: Kind::ALL.iter().map(section).collect(),
        voices: voices.map(|(view, _)| view.clone()).collect(),
        tabs,
        layers,
        drops,
        numbers,
        log,
        news,
        values,
        has,
        causes,
        figures,
        pictures: assets.icon_urls(),
        sounds,
        text: strings,
    };
    let templates = look::templates(context, &mut assets, &model.look);
    overrides::report_outdated(context, &page, &templates);
    lowered.program.format = format;
    lowered.program.goals = goals;
    lowered.program.live = live;
    lowered.notes.quoted = quoted;
    for (giver, receipts) in receipts {
        lowered.program.things[giver].receipts = receipts;
    }
    lowered.program.inputs = lowered.graph.inputs;
    let remote_imports = assets.remote_imports.into_iter().collect();
    let allowed_warnings = model.check.allow.iter().map(|name| name.value.clone()).collect();
    let recordings = assets.recordings.into_values().collect();
    Parts { page, templates, remote_imports, recordings, time_words, forms, allowed_warnings }
}

/// Link previews fetch their picture from elsewhere, so only a full address works.
fn cover(context: &mut Context, game: &model::Game) -> Option<String> {
    let address = game.cover.as_ref()?;
    if address.starts_with("https://") || address.starts_with("http://") {
        return Some(address.value.clone());
    }
    let error = Diagnostic::new(Code::BadValue, address.span, "`cover` is a web address");
    context.fail(error.hint("upload the picture, and write its address, starting with https://"))
}

impl<'a, 'f, 'm> Presenter<'a, 'f, 'm> {
    fn new(
        context: &'a mut Context<'f>,
        model: &'a model::Theme,
        language: &Language,
        lowered: &'a mut Lowered<'m>,
    ) -> Self {
        let Lowered { names, graph, specs, program, notes, .. } = lowered;
        let outgoings = program.things.iter().flat_map(|it| it.price().iter().chain(&it.uses));
        let shares = program.things.iter().flat_map(|thing| thing.earns.iter().chain(&thing.uses));
        let jobs = program.things.iter().flat_map(|thing| &thing.job);
        let (topics, budget, live, quoted) = Default::default();
        let strings = Strings::new(context, &model.text, language);
        let mut guards = HashMap::<_, Vec<_>>::new();
        for guard in &notes.guards {
            guards.entry(guard.owner).or_default().push((guard.key, &guard.holds));
        }
        let formulas = notes.recipes.iter().filter(|recipe| recipe.base.constant().is_none());
        let mut presenter = Self {
            meanings: Meanings::new(names, graph, notes),
            guards,
            bases: formulas.map(|recipe| (recipe.target.slot, &recipe.base)).collect(),
            bonuses: wording::Bonuses::new(&notes.modifiers),
            effects: specs.iter().map(|_| Vec::new()).collect(),
            singulars: TiVec::new(),
            format: language.number_format(&strings),
            plural_rules: language.plural_rules(),
            inflected_things: Default::default(),
            strings,
            icons: TiVec::new(),
            spent: outgoings.map(|share| share.stock).collect(),
            named_tags: RefCell::default(),
            flowing: shares.map(|share| share.stock).collect(),
            staffs: jobs.filter(|job| !job.is_activity).map(|job| job.staff).collect(),
            formulas: Formulas { names, graph },
            context,
            names,
            specs,
            model,
            program,
            notes,
            assets: Assets::default(),
            topics,
            budget,
            live,
            quoted,
            receipts: HashMap::new(),
        };
        presenter.inflected_things = presenter.find_inflected_things();
        let stocks = presenter.program.stocks.iter();
        presenter.singulars = stocks.map(|stock| presenter.noun(stock.thing, true)).collect();
        for (thing, spec) in presenter.specs.iter_enumerated() {
            let icon = presenter.icon(Some(thing), &spec.common().icon);
            presenter.icons.push(icon);
        }
        presenter
    }

    /// One of a thing's conditions, if it has it.
    fn need(&self, thing: ThingId, key: GuardKey) -> Option<Need> {
        let (_, holds) = self.guards.get(&thing)?.iter().find(|(other, _)| *other == key)?;
        Some(self.meanings.need(thing, holds))
    }

    fn name(&self, entity: impl Into<EntityId>) -> String {
        if self.budget.is_spent() {
            return String::new();
        }
        let entity = entity.into();
        let own = entity.thing().and_then(|thing| self.specs[thing].common().name.as_ref());
        let id = self.names[entity].id.rsplit('.').next().unwrap_or_default();
        match own.or_else(|| self.value_name(entity)) {
            Some(name) => self.budget.copy(name),
            None => self.budget.copy(&name_from(id)),
        }
    }

    fn game(&mut self, game: &model::Game, language: &Language) -> Game {
        let id = self.program.id.clone();
        if let Some(title) = game.title.as_ref().filter(|title| title.trim().is_empty()) {
            let warning = Diagnostic::new(Code::Unused, title.span, "this title is empty");
            self.context
                .report(warning.hint("write the game's name; until then it goes by its id"));
        }
        let title = game.title.as_deref().filter(|title| !title.trim().is_empty());
        Game {
            title: title.cloned().unwrap_or_else(|| name_from(&id)),
            id,
            description: self.text(None, game.description.as_ref()),
            summary: String::new(),
            cover: cover(self.context, game),
            author: game.author.as_deref().cloned(),
            version: game.version.as_deref().cloned(),
            language: language.tag.clone(),
            direction: language.direction,
            has_translations: !game.translations.is_empty(),
            changes: game
                .changes
                .iter()
                .map(|change| page::Change {
                    version: change.version.as_deref().cloned().unwrap_or_default(),
                    text: self.text(None, change.text.as_ref()),
                })
                .collect(),
            cloud: game.cloud.as_deref().copied(),
        }
    }

    fn click(&mut self, click: &model::Click) -> Option<Click> {
        let icon = self.icon(None, &click.icon);
        Some(Click {
            name: click
                .name
                .as_deref()
                .cloned()
                .unwrap_or_else(|| self.strings.get(TextKey::Click).into()),
            icon: icon.or_else(|| self.icons[self.names.main_currency].clone()),
            earns: self.currencies(self.program.click.as_ref()?),
        })
    }

    fn features(&self, tabs: &[tabs::Tab], drops: bool) -> Features {
        let has = |kind| self.names.section(kind).iter().any(|&id| !self.program.things[id].hidden);
        Features {
            views: tabs.iter().any(tabs::Tab::is_declared),
            jobs: self.program.things.iter().any(|thing| thing.job.is_some()),
            challenges: has(Kind::Challenge),
            log: has(Kind::Story) || *self.model.look.layout != model::Layout::Classic,
            news: self.model.news.is_some(),
            fights: has(Kind::Fight),
            slots: !self.model.slots.is_empty(),
            goods: self.program.things.iter().any(|thing| !thing.sale.is_empty()),
            numbers: !self.program.settings.is_empty(),
            drops,
        }
    }

    fn figures(&mut self) -> Figures {
        let program = self.program;
        let earned = Expr::Slot(program.stocks[program.main_stock].lifetime);
        let milestones = program.things.iter();
        let milestones = milestones.filter(|thing| thing.kind == Kind::Milestone && !thing.hidden);
        let milestones = milestones.map(|thing| Expr::Slot(thing.count)).collect();
        Figures {
            milestones: self.watch(fold_in_groups(Binary::Add, milestones, |group| group)),
            time: self.watch(Expr::Slot(TIME)),
            clicks: self.watch(Expr::Slot(CLICKS)),
            earned: self.watch(earned.then(Unary::Floor)),
            rate: self.watch(program.stocks[program.main_stock].flow.clone()),
            purchases: self.watch(Expr::Slot(program.purchases)),
        }
    }
}
