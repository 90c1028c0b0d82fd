//! Divides storeys into rooms.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

use super::mass::mend_corners;
use super::{Action, HOUSE, Kind, Outcome, Reader, WITHIN, changing};
use crate::document::Between;
use crate::houses::cells::pieces;
use crate::houses::{
    CellId, Cells, Dice, Facing, Layer, Opening, Part, Room, Spot, Usage, name_of,
};

/// Of a room that is carved, in cells.
const LONGEST: i32 = 8;
/// The corners, and then the rectangles, that are tried for one room. That bounds the time on a vast floor.
const MOST_TRIED: usize = 200;

pub(super) const KINDS: &[Kind] = &[Kind::fits_out(
    "Room",
    &[HOUSE, WITHIN],
    room,
    "Walls off rooms of one type on each storey. With no area, it takes all that is left.",
)];

struct Wanted {
    area: Between,
    needs_window: bool,
}

fn room(reader: &mut Reader<'_>) -> Action {
    let node = reader.node;
    let role = name_of(&node.required::<String>("role").unwrap_or_default());
    let (area, count) = (
        node.whole_between("area", 1.0..=f64::from(LONGEST * LONGEST)),
        node.whole_between("count", 0.0..=256.0),
    );
    let (count, is_private, needs_window) =
        (count.unwrap_or(Between(1.0, 1.0)), node.get("private", false), node.get("window", false));
    let [wall, corner, lamp] = [
        reader.named_part("wall", "wall"),
        reader.part("corner"),
        reader.named_part("lamp", "lamp"),
    ];
    changing(move |given, house| {
        let left = given.cells(house).into_iter().filter(|id| house.cells[id].room.is_none());
        for mut piece in pieces(left.collect()) {
            let (first, mut made) = (piece.first().copied().unwrap_or_default(), 0.0);
            while made < count.1 && !piece.is_empty() {
                let found = match area {
                    Some(area) => Wanted { area, needs_window }.carve(
                        house,
                        &piece,
                        given.dice.and(made as i64),
                    ),
                    None => (!needs_window || piece.iter().any(|&id| has_window(house, id)))
                        .then(|| piece.iter().copied().collect()),
                };
                let Some(cells): Option<Vec<CellId>> = found else { break };
                cells.iter().for_each(|id| _ = piece.remove(id));
                wall_off(
                    house,
                    Room { role: role.clone(), is_private, cells },
                    [&wall, &corner, &lamp],
                )?;
                made += 1.0;
            }
            if made < count.0 {
                let window = if needs_window { " with a window" } else { "" };
                return Err(format!(
                    "finds no place for a {role}{window} near {first}; a `count` that starts at 0 makes it optional"
                ));
            }
        }
        Ok(())
    })
}

fn has_window(house: &Cells, id: CellId) -> bool {
    Facing::ALL
        .into_iter()
        .any(|way| house.wall(id, way).is_some_and(|wall| wall.opening == Some(Opening::Window)))
}

impl Wanted {
    /// The best rectangle that leaves the rest in one piece, with its doors, its stairs and a window.
    fn carve(&self, house: &Cells, piece: &BTreeSet<CellId>, dice: Dice) -> Option<Vec<CellId>> {
        let free: FxHashSet<CellId> = piece
            .iter()
            .copied()
            .filter(|&id| house.is_used(id, |usage| usage == Usage::Free))
            .collect();
        let lit: Vec<CellId> = piece.iter().copied().filter(|&id| has_window(house, id)).collect();
        let sizes =
            (0..LONGEST * LONGEST).map(|index| IVec2::new(index % LONGEST, index / LONGEST) + 1);
        let (ideal, mut found) = (self.area.at(dice.share()), Vec::new());
        let skipped =
            (dice.and(1).share() * piece.len().saturating_sub(MOST_TRIED) as f64) as usize;
        for size in sizes.filter(|size| self.area.holds(size.element_product().into())) {
            for &first in
                piece.iter().skip(skipped).take(MOST_TRIED).filter(|first| free.contains(first))
            {
                let cells = (0..size.element_product())
                    .map(|index| first.moved(IVec2::new(index % size.x, index / size.x)));
                if cells.clone().all(|id| free.contains(&id)) {
                    let around = cells.flat_map(|id| Facing::ALL.map(|way| id.toward(way)));
                    let inner_sides = 4 * size.element_product() - 2 * size.element_sum();
                    let new_walls =
                        around.filter(|id| piece.contains(id)).count() as i32 - inner_sides;
                    let misfit = (f64::from(size.element_product()) - ideal).abs() / 2.0
                        + f64::from(new_walls + (size.x - size.y).abs());
                    found.push((misfit + 1.5 * dice.at(first).and(size.x).share(), first, size));
                }
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cells_of = |(_, first, size): (f64, CellId, IVec2)| -> Vec<CellId> {
            (0..size.element_product())
                .map(|index| first.moved(IVec2::new(index % size.x, index / size.x)))
                .collect()
        };
        found.into_iter().take(MOST_TRIED).map(cells_of).find(|cells| {
            let windows = lit.iter().filter(|id| cells.contains(id)).count();
            (windows > 0 || !self.needs_window)
                && (windows == 0 || windows < lit.len() || cells.len() == piece.len())
                && house.can_spare(cells)
        })
    }
}

fn wall_off(house: &mut Cells, room: Room, [wall, corner, lamp]: [&Part; 3]) -> Outcome {
    let index = Some(house.rooms.len());
    room.cells
        .iter()
        .for_each(|&id| _ = house.cells.entry(id).and_modify(|cell| cell.room = index));
    let sides = room.cells.iter().flat_map(|&id| Facing::ALL.map(|way| Spot::side(id, way)));
    let is_new = |side: &Spot| {
        house.cell(side.cell.toward(side.facing)).is_some_and(|other| other.room != index)
            && house.wall(side.cell, side.facing).is_none()
    };
    let sides: Vec<Spot> = sides.filter(is_new).collect();
    for side in &sides {
        if house.kept_open.contains(&side.slot(Layer::Wall)) {
            return Err(format!("would put a wall across the stairs at {}", side.cell));
        }
        house.set(side.slot(Layer::Trim), None);
        house.parts.insert(side.slot(Layer::Wall), wall.of(side.cell, side.facing));
    }
    mend_corners(house, &sides, corner);

    let middle =
        room.cells.iter().map(|id| id.plan().as_vec2()).sum::<Vec2>() / room.cells.len() as f32;
    let off_middle = |id: &&CellId| id.plan().as_vec2().distance_squared(middle).to_bits();
    if let Some(&id) = room
        .cells
        .iter()
        .filter(|&&id| house.is_used(id, Usage::is_walkable))
        .min_by_key(off_middle)
    {
        house.parts.insert(id.slot(Layer::Lamp), lamp.of(id, Facing::Front));
    }
    house.rooms.push(room);
    Ok(())
}
