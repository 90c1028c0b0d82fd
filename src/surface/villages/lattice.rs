//! Where rules put villages. Each cell of a lattice has one place that is tried.

use glam::{DVec2, DVec3};

use super::REACH;
use crate::houses::{Dice, VillageSite};
use crate::program::Inputs;
use crate::sphere::{Cap, LatLon, TileId};
use crate::surface::sample::strongest;
use crate::surface::{Stencil, Surface};

/// Metres over which a place's slope is taken.
const ACROSS: f64 = 80.0;
/// The least metres from the sea up to a house or a path.
pub(super) const DRY: f64 = 1.5;
/// A tile that is seen from afar stands for its villages with one from each of its parts, so many levels down.
const SAMPLED_LEVELS: u8 = 3;

impl Surface {
    /// Nothing, if the body has no rules.
    pub fn lattice_level(&self) -> Option<u8> {
        let villages = &self.definition().villages;
        (!villages.rules.is_empty()).then(|| TileId::level_within(villages.spacing / self.radius()))
    }

    /// Nothing, if there would be more than `most`.
    pub(super) fn lattice_cells(&self, cap: Cap, most: usize) -> Option<Vec<TileId>> {
        self.lattice_level().map_or(Some(Vec::new()), |level| TileId::covering(cap, level, most))
    }

    pub(super) fn cells_tried_in(&self, cap: Cap) -> impl Iterator<Item = TileId> {
        self.lattice_cells(cap, usize::MAX)
            .into_iter()
            .flatten()
            .filter(move |&cell| self.tried_in(cell).overlaps(cap))
    }

    fn dice_of(&self, TileId { face, level, x, y }: TileId) -> Dice {
        Dice(self.definition().seed as u64)
            .and(u16::from_le_bytes([face, level]))
            .and(i64::from(x) << 31 | i64::from(y))
    }

    /// All that a cell's village could touch, which is within the cell.
    pub(super) fn tried_in(&self, cell: TileId) -> Cap {
        let (dice, reach) = (self.dice_of(cell), REACH / self.radius());
        // The narrowest cells have 0.6 of the mean width.
        let room = (1.0 - 2.0 * reach / (0.6 * TileId::arc(cell.level))).max(0.0);
        Cap {
            centre: cell
                .direction((DVec2::new(dice.share(), dice.and(1).share()) * 2.0 - 1.0) * room),
            reach,
        }
    }

    /// The power that densities are raised to. It varies over tens of cells, so that some land is crowded.
    fn emptiness(&self, cell: TileId) -> f64 {
        let blurred = |levels: u8| {
            let dice = self.dice_of(cell).and(100 + levels);
            let [x, y] = [(cell.x, dice), (cell.y, dice.and(1))]
                .map(|(at, dice)| (at + (dice.0 % (1 << levels)) as u32) >> levels);
            self.dice_of(TileId { x, y, ..cell }).and(200 + levels).share()
        };
        6.0_f64.powf(blurred(3) + blurred(6) - 1.0)
    }

    pub(super) fn natural_heights<const N: usize>(&self, ups: [DVec3; N]) -> [f64; N] {
        self.natural.height.evaluate(&Inputs::at(ups))[0]
    }

    pub(super) fn is_dry(&self, height: f64) -> bool {
        self.definition().sea.is_none_or(|sea| height >= sea.level + DRY)
    }

    /// The index of the first rule that takes a cell's place, and the height there.
    pub(super) fn rule_for(&self, cell: TileId) -> Option<(usize, f64)> {
        let (villages, up) = (&self.definition().villages, self.tried_in(cell).centre);
        // Cells are smaller than the spacing, so fewer of them are tried.
        let tried = (TileId::arc(cell.level) * self.radius() / villages.spacing).powi(2);
        let luck = |index: usize| self.dice_of(cell).and(index as i64 + 2).share() / tried;
        let emptiness = self.emptiness(cell);
        let mut rules: Vec<_> = villages
            .rules
            .iter()
            .enumerate()
            .filter(|(index, rule)| luck(*index) < rule.density.powf(emptiness))
            .collect();
        let [height] = (!rules.is_empty()).then(|| self.natural_heights([up]))?;
        rules.retain(|(_, rule)| self.is_dry(height) && rule.height.holds(height));
        let biome = (!rules.is_empty())
            .then(|| strongest(&self.strengths().evaluate([up], [0.0], |_, height| height), 0))?;
        rules.retain(|(_, rule)| rule.biomes.is_empty() || rule.biomes.contains(&biome));
        let stencil =
            (!rules.is_empty()).then(|| Stencil::new(LatLon::under(up), ACROSS / self.radius()))?;
        let slope = stencil
            .normal(self.radius(), self.natural_heights(stencil.around))
            .dot(up)
            .min(1.0)
            .acos()
            .to_degrees();
        rules
            .into_iter()
            .find(|(_, rule)| rule.slope.holds(slope))
            .map(|(index, _)| (index, height))
    }

    pub(super) fn site_in(&self, cell: TileId) -> Option<VillageSite> {
        let rule = &self.definition().villages.rules[self.rule_for(cell)?.0];
        rule.site(LatLon::under(self.tried_in(cell).centre), self.dice_of(cell).0 as i64)
    }

    /// The level of the tiles that [`Self::sample_villages`] leaves nothing out of.
    pub fn finest_sampled_level(&self) -> Option<u8> {
        self.lattice_level().map(|level| level.saturating_sub(SAMPLED_LEVELS))
    }

    /// Points in the middles of up to 64 of a tile's villages. Those of a tile are among its children's.
    pub fn sample_villages(&self, tile: TileId) -> Vec<DVec3> {
        let Some(level) = self.lattice_level() else { return Vec::new() };
        let parts = (tile.level..level.min(tile.level + SAMPLED_LEVELS))
            .fold(vec![tile], |tiles, _| tiles.into_iter().flat_map(TileId::children).collect());
        let point = |part: TileId| {
            let cell = (part.level..level)
                .fold(part, |tile, _| tile.children()[self.dice_of(tile).and(-1).0 as usize % 4]);
            Some(self.tried_in(cell).centre * (self.radius() + self.rule_for(cell)?.1))
        };
        parts.into_iter().filter_map(point).collect()
    }
}
