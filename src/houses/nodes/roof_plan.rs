//! The shape of a roof on any footprint.
//!
//! On a right-angled outline, the straight skeleton's roof is the Chebyshev distance from the eaves.
//! So a flood over a lattice of half cells gives each point its level, and no outline can fail.

use std::collections::{BTreeSet, VecDeque};

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::select::runs;
use crate::houses::{CellId, Cells, Facing, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Eave,
    Gable,
    /// Against a taller part of the house, or another roof.
    Abutment,
}

pub(super) struct RoofPlan {
    pub edges: Vec<(Spot, Edge)>,
    /// By whole metres.
    levels: FxHashMap<IVec2, u32>,
}

/// The three lattice points along a side, from its left to its right.
pub(super) fn points_along(Spot { cell, facing, .. }: Spot) -> [IVec2; 3] {
    [-1, 0, 1].map(|along| 2 * cell.plan() + 1 + facing.step() + along * facing.turned(1).step())
}

impl RoofPlan {
    /// `piece` is joined by its sides. On a square, the gables face along the axis of `gables`.
    pub fn new(house: &Cells, piece: &BTreeSet<CellId>, gables: Option<Facing>, cap: u32) -> Self {
        let sides = piece.iter().flat_map(|&id| Facing::ALL.map(|way| Spot::side(id, way)));
        let (abutting, free): (Vec<Spot>, Vec<Spot>) = sides
            .filter(|side| !piece.contains(&side.cell.toward(side.facing)))
            .partition(|side| {
                [0, 1].into_iter().any(|up| house.has(side.cell.toward(side.facing).raised(up)))
            });
        let mut edges: Vec<(Spot, Edge)> =
            abutting.into_iter().map(|side| (side, Edge::Abutment)).collect();
        for run in runs(free) {
            let edge = if gables.is_some_and(|axis| is_gable(house, piece, &run, axis)) {
                Edge::Gable
            } else {
                Edge::Eave
            };
            edges.extend(run.into_iter().map(|side| (side, edge)));
        }
        let eaves = edges.iter().filter(|(_, edge)| *edge == Edge::Eave);
        let mut waiting: VecDeque<IVec2> =
            eaves.flat_map(|&(side, _)| points_along(side)).collect();
        let mut levels: FxHashMap<IVec2, u32> = waiting.iter().map(|&point| (point, 0)).collect();
        let floor: FxHashSet<IVec2> = piece.iter().map(|id| id.plan()).collect();
        while let Some(point) = waiting.pop_front() {
            let level = (levels[&point] + 1).min(cap);
            for way in Facing::ALL {
                if floor.contains(&((2 * point + way.diagonal()) >> 2)) {
                    for next in
                        [point + way.step(), point + way.diagonal(), point + way.turned(1).step()]
                    {
                        levels.entry(next).or_insert_with(|| {
                            waiting.push_back(next);
                            level
                        });
                    }
                }
            }
        }
        Self { edges, levels }
    }

    /// A roof with no eave is flat.
    pub fn level(&self, point: IVec2) -> u32 {
        self.levels.get(&point).copied().unwrap_or(0)
    }
}

/// A gable has outer corners at both ends, and is no longer than its wing is deep.
fn is_gable(house: &Cells, piece: &BTreeSet<CellId>, run: &[Spot], axis: Facing) -> bool {
    let facing = run[0].facing;
    let depth = |side: &Spot| {
        (0..).take_while(|&back| piece.contains(&side.cell.moved(-back * facing.step()))).count()
    };
    let ends =
        [run[0].cell.toward(facing.turned(3)), run[run.len() - 1].cell.toward(facing.turned(1))];
    let is_on_axis = facing as usize % 2 == axis as usize % 2;
    ends.iter().all(|&end| !house.has(end))
        && run.iter().all(|side| depth(side) + usize::from(is_on_axis) > run.len())
}
