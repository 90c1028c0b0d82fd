//! Nodes that make the body of a house, close it, and stand it on the ground.

use std::collections::BTreeSet;

use glam::IVec2;

use super::{Action, HOUSE, Kind, MOST_CELLS, OF, Outcome, Reader, changing};
use crate::document::Between;
use crate::houses::cells::flood;
use crate::houses::{CellId, Cells, Facing, Layer, Part, Place, Slot, Spot};

/// The cells by which a storey may reach past what holds it up.
const MOST_OVERHANG: i32 = 2;

pub(super) const KINDS: &[Kind] = &[
    Kind::builds("Mass", &[HOUSE, OF], mass, "Adds cells to the house, or carves them out."),
    Kind::builds(
        "Enclose",
        &[HOUSE],
        enclose,
        "Puts in outer walls, corners, floors and ceilings.",
    ),
    Kind::builds(
        "Ground",
        &[HOUSE],
        ground,
        "Stands the house on a plinth or on stilts, with steps to its door.",
    ),
];

fn mass(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let carves = node.get("carve", false);
    changing(move |given, house| {
        if !house.parts.is_empty() {
            return Err("must come before the nodes that put in parts".into());
        }
        for Spot { cell, .. } in given.spots(house) {
            if carves {
                house.cells.remove(&cell);
            } else if cell.storey < 0 {
                return Err(format!("would put {cell} under the ground"));
            } else {
                house.cells.entry(cell).or_default();
            }
        }
        match house.cells.len() > MOST_CELLS {
            true => Err(format!("makes more than the limit of {MOST_CELLS} cells")),
            false => Ok(()),
        }
    })
}

fn check_support(house: &Cells) -> Outcome {
    let rests = |id: CellId| id.storey == 0 || house.has(id.raised(-1));
    for &id in house.cells.keys().filter(|&&id| !rests(id)) {
        let is_near = |next: &CellId| {
            house.has(*next) && (next.plan() - id.plan()).abs().max_element() <= MOST_OVERHANG
        };
        let near =
            flood(id, |from| Facing::ALL.map(|way| from.toward(way)).into_iter().filter(is_near));
        if !near.into_iter().any(rests) {
            return Err(format!("finds nothing within {MOST_OVERHANG} cells that holds up {id}"));
        } else if (2..=id.storey).any(|down| house.has(id.raised(-down))) {
            return Err(format!("finds that {id} hangs over a roof"));
        }
    }
    if house.cells.is_empty() { Err("finds no cells; add some with <Mass>".into()) } else { Ok(()) }
}

/// The sides of these cells that have none of the house beyond them.
pub(super) fn outer_sides(house: &Cells, cells: impl IntoIterator<Item = CellId>) -> Vec<Spot> {
    let sides = cells.into_iter().flat_map(|id| Facing::ALL.map(|way| Spot::side(id, way)));
    sides.filter(|side| !house.has(side.cell.toward(side.facing))).collect()
}

/// Gives the ends of these sides a corner wherever just two walls meet at right angles, and no other.
pub(super) fn mend_corners(house: &mut Cells, sides: &[Spot], corner: &Part) {
    for side in sides {
        for facing in [side.facing, side.facing.turned(3)] {
            let slot = Spot { place: Place::Corner, facing, ..*side }.slot(Layer::Corner);
            let walls = Facing::ALL.map(|way| {
                let at = IVec2::new(slot.x.into(), slot.z.into()) + 2 * way.step();
                house.part(Slot::new(at, slot.storey, Layer::Wall)).is_some()
            });
            let is_notch = |way: &Facing| {
                (0..4).all(|turns| walls[way.turned(turns) as usize] == (turns >= 2))
            };
            match Facing::ALL.into_iter().find(is_notch) {
                Some(way) => {
                    _ = house.parts.entry(slot).or_insert_with(|| corner.of(side.cell, way))
                }
                None => house.set(slot, None),
            }
        }
    }
}

fn enclose(reader: &mut Reader<'_>) -> Action {
    let wall = reader.named_part("wall", "wall");
    let [corner, floor, ceiling, soffit] =
        ["corner", "floor", "ceiling", "soffit"].map(|name| reader.part(name));
    changing(move |_, house| {
        check_support(house)?;
        let cells: Vec<CellId> = house.cells.keys().copied().collect();
        let sides = outer_sides(house, cells.iter().copied());
        house.parts.extend(
            sides.iter().map(|side| (side.slot(Layer::Wall), wall.of(side.cell, side.facing))),
        );
        mend_corners(house, &sides, &corner);
        for id in cells {
            house.parts.insert(id.slot(Layer::Floor), floor.of(id, Facing::Front));
            house.parts.insert(id.slot(Layer::Ceiling), ceiling.of(id, Facing::Front));
            if id.storey > 0 && !house.has(id.raised(-1)) {
                house.parts.insert(id.slot(Layer::Footing), soffit.of(id, Facing::Front));
            }
        }
        Ok(())
    })
}

fn ground(reader: &mut Reader<'_>) -> Action {
    let on_stilts = reader.node.choice("on", &[("plinth", false), ("stilts", true)]);
    let lift = reader.node.between("lift", 0.1..=10.0).unwrap_or(Between(0.3, 0.3));
    let [wide, narrow, step] =
        if on_stilts { ["soffit", "stilt", "step"] } else { ["plinth", "plinth-corner", "step"] }
            .map(|name| reader.part(name));
    changing(move |given, house| {
        house.lift = lift.at(given.dice.share()) as f32;
        let cells: BTreeSet<CellId> =
            house.cells.keys().copied().take_while(|id| id.storey == 0).collect();
        let sides = outer_sides(house, cells.iter().copied());
        let spots =
            if on_stilts { cells.into_iter().map(Spot::from).collect() } else { sides.clone() };
        house.parts.extend(
            spots.iter().map(|spot| (spot.slot(Layer::Footing), wide.of(spot.cell, spot.facing))),
        );
        for side in sides {
            let corner = Spot { place: Place::Corner, ..side };
            if on_stilts
                || house
                    .part(corner.slot(Layer::Corner))
                    .is_some_and(|part| part.facing == side.facing)
            {
                house.parts.insert(corner.slot(Layer::Footing), narrow.of(side.cell, side.facing));
            }
        }
        let door = house.entrance.ok_or("needs an <Entrance> before it, to lay steps to")?;
        house.parts.insert(door.slot(Layer::Steps), step.of(door.cell, door.facing));
        Ok(())
    })
}
