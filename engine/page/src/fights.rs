//! How the templates see a fight.

use clicker_compiler::graph::{Build, choose, number};
use clicker_compiler::model::Foe;
use clicker_compiler::names::Property;
use clicker_contract::TextKey;
use clicker_game::ThingId;
use clicker_game::ir::{Binary, Expr, Kind, Unary};
use serde::Serialize;

use super::Presenter;
use super::assets::Icon;
use super::live::Live;
use super::things::Mention;

#[derive(Serialize)]
pub(super) struct FightView {
    /// In turn, and then the boss.
    foes: Vec<FoeView>,
    /// Which of them is being fought.
    foe: Live,
    hurt_by: Mention,
    /// Whether a click hurts it.
    is_struck: bool,
    level: Live,
    health: Live,
    left: Live,
    share_left: Live,
    kills: Live,
    per_level: Live,
    /// Whether kills are bringing the next level nearer.
    is_advancing: Live,
    boss: Option<BossView>,
}

#[derive(Clone, Serialize)]
pub(super) struct FoeView {
    pub(super) name: String,
    pub(super) icon: Option<Icon>,
}

#[derive(Serialize)]
struct BossView {
    name: String,
    is_here: Live,
    has_fallen_back: Live,
    /// `None` for one that waits.
    seconds_left: Option<Live>,
    share_of_time: Option<Live>,
}

impl Presenter<'_, '_, '_> {
    /// The one that takes the main button's place. Any other is in a tab.
    pub(super) fn fight_on_stage(&self) -> Option<ThingId> {
        self.names.section(Kind::Fight).iter().copied().find(|&id| {
            let common = self.specs[id].common();
            !common.hidden && common.tab.is_none()
        })
    }

    /// The currencies that are dealt to foes, and so are never held.
    pub(super) fn damages(&self) -> Vec<ThingId> {
        let fights = self.program.things.iter().filter_map(|thing| thing.fight.as_ref());
        fights.map(|fight| self.program.stocks[fight.stock].thing).collect()
    }

    fn foe(&mut self, fight: ThingId, foe: &Foe, unnamed: TextKey) -> FoeView {
        let name = foe.name.as_ref().map_or(self.strings.get(unnamed), |name| name);
        let name = self.budget.copy(name);
        let icon = self.icon(Some(fight), &foe.icon).or_else(|| self.icons[fight].clone());
        FoeView { name, icon }
    }

    pub(super) fn boss(&mut self, id: ThingId) -> Option<FoeView> {
        let boss = self.specs[id].fight()?.boss.as_ref()?;
        Some(self.foe(id, &boss.foe, TextKey::Boss))
    }

    pub(super) fn fight(&mut self, id: ThingId) -> Option<FightView> {
        let thing = &self.program.things[id];
        let fight = thing.fight.as_ref()?;
        let mut foes = Vec::new();
        for foe in self.specs[id].fight()?.foes.iter() {
            foes.push(self.foe(id, foe, TextKey::Foe));
        }
        if foes.is_empty() {
            foes.push(FoeView { name: self.name(id), icon: self.icons[id].clone() });
        }
        let ordinary = number(foes.len() as f64);
        let in_turn = Expr::Slot(thing.count).with(Binary::Mod, ordinary.clone());
        let boss = self.boss(id);
        foes.extend(boss.clone());
        let left = Expr::Slot(self.names[id].slot(Property::Left));
        let is_held_up = fight.is_boss.clone().with(Binary::Or, Expr::Slot(fight.has_fallen_back));
        Some(FightView {
            foes,
            foe: self.watch(choose(fight.is_boss.clone(), ordinary, in_turn)),
            hurt_by: self.mention(fight.stock),
            is_struck: self.program.click.iter().flatten().any(|share| share.stock == fight.stock),
            level: self.watch(fight.level.clone()),
            health: self.watch(fight.health.clone().then(Unary::Ceil)),
            share_left: self.watch(left.clone().with(Binary::Div, fight.health.clone())),
            left: self.watch(left.then(Unary::Ceil)),
            kills: self.watch(Expr::Slot(fight.kills)),
            per_level: self.watch(fight.per_level.clone()),
            is_advancing: self.watch(is_held_up.then(Unary::Not)),
            boss: boss.and_then(|boss| self.boss_view(id, boss.name)),
        })
    }

    fn boss_view(&mut self, id: ThingId, name: String) -> Option<BossView> {
        let fight = self.program.things[id].fight.as_ref()?;
        let mut view = BossView {
            name,
            is_here: self.watch(fight.is_boss.clone()),
            has_fallen_back: self.watch(Expr::Slot(fight.has_fallen_back)),
            seconds_left: None,
            share_of_time: None,
        };
        if let Some(within) = self.names[id].find(Property::Within) {
            // Still between bosses, so that the page has nothing to redraw.
            let left = choose(fight.is_boss.clone(), fight.seconds_left.clone(), number(0.0));
            view.seconds_left = Some(self.watch(left.clone()));
            view.share_of_time = Some(self.watch(left.with(Binary::Div, Expr::Slot(within))));
        }
        Some(view)
    }
}
