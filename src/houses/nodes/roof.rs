//! Lays the parts of a roof.

use std::collections::BTreeSet;

use glam::{IVec2, Vec3};

use super::roof_plan::{Edge, RoofPlan, points_along};
use super::{Action, HOUSE, Kind, Reader, WITHIN, changing};
use crate::document::Between;
use crate::houses::cells::pieces;
use crate::houses::{CellId, Cells, Facing, Layer, Part, STOREY, Slot, Spot};

pub(super) const KINDS: &[Kind] = &[Kind::builds(
    "Roof",
    &[HOUSE, WITHIN],
    roof,
    "Covers the cells that have nothing above them, with slopes or a deck.",
)];

struct Kit {
    deck: Part,
    /// What runs along the eaves, or the edge of a flat roof.
    edge: Part,
    slopes: Option<Slopes>,
}

struct Slopes {
    /// By how many of their corners are raised, less one.
    quarters: [Part; 3],
    eave_corner: Part,
    eave_end: Part,
    ridge: Part,
    ridge_end: Part,
    finial: Part,
    gable: Part,
    verge: Part,
}

fn roof(reader: &mut Reader<'_>) -> Action {
    let node = reader.node;
    let (pitch, gables) = (
        node.between("pitch", 0.05..=8.0).unwrap_or(Between(1.0, 1.0)),
        node.within("gables", 0.0..=1.0, 1.0),
    );
    let (rings, cap) = (node.get("rings", vec![1.0]), node.within("cap", 0..=128, 128) as u32);
    if rings.is_empty() || rings.iter().any(|factor: &f64| !(0.05..=8.0).contains(factor)) {
        node.error_at("rings", "`rings` must be factors from 0.05 to 8".into());
    }
    let kit = Kit {
        deck: reader.part("deck"),
        edge: reader.named_part("edge", if cap == 0 { "parapet" } else { "eave" }),
        slopes: (cap > 0).then(|| Slopes {
            quarters: ["roof-hip", "roof-slope", "roof-valley"].map(|name| reader.part(name)),
            eave_corner: reader.part("eave-corner"),
            eave_end: reader.part("eave-end"),
            ridge: reader.part("ridge"),
            ridge_end: reader.part("ridge-end"),
            finial: reader.part("finial"),
            gable: reader.part("gable"),
            verge: reader.part("verge"),
        }),
    };
    changing(move |given, house| {
        let pitch = pitch.at(given.dice.share());
        let rise = |ring: usize| (pitch * rings[ring.min(rings.len() - 1)]) as f32;
        let heights: Vec<f32> = (0..=cap as usize + 1)
            .scan(0.0, |sum, ring| Some(std::mem::replace(sum, *sum + rise(ring))))
            .collect();
        let axis = Facing::Front.turned(given.dice.and(1).0 as usize % 2);
        let gables = (cap > 0 && given.dice.and(2).share() < gables).then_some(axis);
        let is_bare = |id: &CellId| {
            !house.has(id.raised(1))
                && house.part(id.raised(1).slot_at(IVec2::ONE, Layer::Roof)).is_none()
        };
        for piece in pieces(given.cells(house).into_iter().filter(is_bare).collect()) {
            let plan = RoofPlan::new(house, &piece, gables, cap);
            Roofer { house, kit: &kit, plan: &plan, piece: &piece, heights: &heights }.lay();
        }
        Ok(())
    })
}

struct Roofer<'r> {
    house: &'r mut Cells,
    kit: &'r Kit,
    plan: &'r RoofPlan,
    piece: &'r BTreeSet<CellId>,
    /// Of each level.
    heights: &'r [f32],
}

impl Roofer<'_> {
    fn lay(&mut self) {
        for &cell in self.piece {
            Facing::ALL.into_iter().for_each(|quarter| self.lay_quarter(cell, quarter));
        }
        for &(side, edge) in &self.plan.edges {
            let [left, middle, right] = points_along(side);
            for ends in [[left, middle], [middle, right]] {
                match edge {
                    Edge::Eave => self.lay_eave(side, ends),
                    _ => self.lay_gable(side, ends, edge),
                }
            }
            self.lay_eave_corners(side, edge);
        }
    }

    fn height(&self, point: IVec2) -> f32 {
        self.heights[self.plan.level(point) as usize]
    }

    /// `at` is in half metres. The part starts at the first height, and a metre of it ends at the second.
    fn put(&mut self, (at, layer): (IVec2, Layer), part: Part, [low, high]: [f32; 2]) {
        let scale = part.scale * Vec3::new(1.0, high - low, 1.0);
        let slot = Slot::new(at, part.cell.storey + 1, layer);
        // Where two roofs meet, the taller one's end closes both.
        if self.house.part(slot).is_none_or(|other| other.lift + other.scale.y <= high) {
            self.house.parts.insert(slot, Part { lift: low, scale, ..part });
        }
    }

    fn lay_quarter(&mut self, cell: CellId, quarter: Facing) {
        let middle = 4 * cell.plan() + 2 + quarter.diagonal();
        let corners = Facing::ALL.map(|way| (middle + way.diagonal()) / 2);
        let levels = corners.map(|corner| self.plan.level(corner));
        for (corner, level) in corners.into_iter().zip(levels) {
            self.house.roof_heights.insert((cell.storey + 1, corner), self.heights[level as usize]);
        }
        let lowest = levels.into_iter().min().unwrap_or(0);
        let (low, high) = (self.heights[lowest as usize], self.heights[lowest as usize + 1]);
        let is_raised = |way: Facing| levels[way as usize] > lowest;
        let count = Facing::ALL.into_iter().filter(|&way| is_raised(way)).count();
        let Some(slopes) = self.kit.slopes.as_ref().filter(|_| count > 0) else {
            return self.put(
                (middle, Layer::Roof),
                self.kit.deck.of(cell, Facing::Front),
                [low, low + 1.0],
            );
        };
        // Each part is lowest at its front right corner. A hip is highest at its back left, and a slope at its back.
        let fits = |way: &Facing| {
            !is_raised(*way) && is_raised(way.turned(2)) && (count != 2 || is_raised(way.turned(1)))
        };
        let facing = Facing::ALL.into_iter().find(fits).unwrap_or_default();
        self.put((middle, Layer::Roof), slopes.quarters[count - 1].of(cell, facing), [low, high]);

        let top = (middle + facing.turned(2).diagonal()) / 2;
        let falls =
            |from: IVec2, way: Facing| self.plan.level(from + way.step()) < self.plan.level(from);
        if count == 2
            && (facing as usize) < 2
            && [top, top + facing.turned(1).step()].iter().all(|&end| falls(end, facing.turned(2)))
        {
            self.put(
                (middle - facing.step(), Layer::RoofTrim),
                slopes.ridge.of(cell, facing),
                [high, high + 1.0],
            );
        } else if count == 1 && Facing::ALL.into_iter().all(|way| falls(top, way)) {
            self.put(
                (2 * top, Layer::RoofTrim),
                slopes.finial.of(cell, Facing::Front),
                [high, high + 1.0],
            );
        }
    }

    fn lay_eave(&mut self, Spot { cell, facing, .. }: Spot, [left, right]: [IVec2; 2]) {
        let rise = if self.kit.slopes.is_some() { self.heights[1] } else { 1.0 };
        self.put((left + right, Layer::RoofTrim), self.kit.edge.of(cell, facing), [0.0, rise]);
    }

    fn lay_eave_corners(&mut self, side @ Spot { cell, facing, .. }: Spot, edge: Edge) {
        let Some(slopes) = self.kit.slopes.as_ref().filter(|_| edge == Edge::Eave) else { return };
        let ([left, _, right], span) = (points_along(side), [0.0, self.heights[1]]);
        for (turns, end, mirror) in [(1, right, 1.0), (3, left, -1.0)] {
            let beside = self
                .plan
                .edges
                .iter()
                .find(|(other, _)| *other == Spot::side(cell, facing.turned(turns)));
            let diagonal = cell.toward(facing).toward(facing.turned(turns));
            let part = match beside {
                // It would hang in that room.
                _ if self.house.has(diagonal) || self.house.has(diagonal.raised(1)) => continue,
                Some((_, Edge::Eave)) if turns == 1 => &slopes.eave_corner,
                Some((_, Edge::Gable)) => &slopes.eave_end,
                _ => continue,
            };
            self.put(
                (2 * end, Layer::RoofTrim),
                Part { scale: Vec3::new(mirror, 1.0, 1.0), ..part.of(cell, facing) },
                span,
            );
        }
    }

    fn lay_gable(
        &mut self,
        Spot { cell, facing, .. }: Spot,
        ends @ [left, right]: [IVec2; 2],
        edge: Edge,
    ) {
        let Some(slopes) = &self.kit.slopes else { return };
        let [at_left, at_right] = ends.map(|end| self.height(end));
        let (low, high) = (at_left.min(at_right), at_left.max(at_right));
        let mut hidden = 0.0;
        for up in (1..).take_while(|&up| f32::from(up - 1) * STOREY < high) {
            if self.house.has(cell.toward(facing).raised(up)) {
                self.house.covered.insert(cell.raised(up).side(facing, Layer::Wall));
                hidden = f32::from(up) * STOREY;
            }
        }
        if low > hidden {
            self.put((left + right, Layer::Gable), slopes.gable.of(cell, facing), [hidden, low]);
        }
        if high > low.max(hidden) {
            let scale = Vec3::new((at_right - at_left).signum(), 1.0, 1.0);
            self.put(
                (left + right, Layer::RoofTrim),
                Part { scale, ..slopes.verge.of(cell, facing) },
                [low.max(hidden), high],
            );
        }
        if edge == Edge::Gable && at_right > at_left && at_right > self.height(2 * right - left) {
            self.put(
                (2 * right, Layer::RoofTrim),
                slopes.ridge_end.of(cell, facing),
                [high, high + 1.0],
            );
        }
    }
}
