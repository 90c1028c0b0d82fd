//! Nodes that select from a house.

use std::collections::BTreeMap;

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::shapes::rows;
use super::{Action, HOUSE, Kind, MOST_CELLS, Reader, WITHIN, selecting};
use crate::document::Between;
use crate::houses::{CellId, Cells, Facing, Layer, Name, Place, Spot, names_in};

pub(super) const KINDS: &[Kind] = &[
    Kind::selects(
        "Where",
        &[HOUSE, WITHIN],
        filter,
        "Keeps what has a storey, a tag, a room's role, a part or a facing.",
    ),
    Kind::selects(
        "Match",
        &[HOUSE, WITHIN],
        find,
        "Finds the cells whose neighbours fit a mask, in any of its four turns.",
    ),
    Kind::selects("Pick", &[HOUSE, WITHIN], pick, "Keeps a number, a share or a rhythm."),
];

fn filter(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let storeys = node.optional::<Between>("storeys");
    if storeys.is_some_and(|Between(first, last)| first > last && (first < 0.0) == (last < 0.0)) {
        node.error_at("storeys", "`storeys` must run upwards".into());
    }
    let [tags, roles, parts] = ["tags", "roles", "parts"].map(|name| names_in(*node, name));
    let facing = node.optional_choice("facing", &Facing::NAMED);
    let roof = node.optional_choice("roof", &[("any", false), ("slope", true)]);
    selecting(move |given, house| {
        let count = house.cells.keys().next_back().map_or(0, |top| top.storey + 1);
        // Negative storeys count down from the top.
        let storeys = storeys.map(|Between(least, most)| {
            let [least, most] =
                [least, most].map(|end| if end < 0.0 { end + f64::from(count) } else { end });
            Between(least, most)
        });
        let is_among = |wanted: &[Name], has: &dyn Fn(&Name) -> bool| {
            wanted.is_empty() || wanted.iter().any(has)
        };
        let passes = |spot: &Spot| {
            let Some(cell) = house.cell(spot.cell) else { return false };
            let here = [Layer::Wall, Layer::Corner, Layer::Trim, Layer::Prop]
                .map(|layer| spot.slot(layer));
            storeys.is_none_or(|storeys| storeys.holds(spot.cell.storey.into()))
                && facing.is_none_or(|facing| facing == spot.facing)
                && is_among(&tags, &|tag| cell.tags.contains(tag))
                && is_among(&roles, &|role| {
                    cell.room.is_some_and(|room| house.rooms[room].role == *role)
                })
                && is_among(&parts, &|name| {
                    here.iter().any(|&slot| house.part(slot).is_some_and(|part| part.name == *name))
                })
                && roof.is_none_or(|slopes| {
                    !house.has(spot.cell.raised(1)) && (!slopes || is_under_slope(house, *spot))
                })
        };
        Ok(given.spots(house).into_iter().filter(passes).collect())
    })
}

/// Whether the whole roof of a cell falls the way that a spot faces.
fn is_under_slope(house: &Cells, Spot { cell, facing, .. }: Spot) -> bool {
    Facing::ALL.into_iter().all(|quarter| {
        let part = house.part(cell.raised(1).slot_at(quarter.diagonal(), Layer::Roof));
        part.is_some_and(|part| part.name == "roof-slope" && part.facing == facing)
    })
}

fn find(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let mut tests: Vec<(IVec2, i16, bool)> = Vec::new();
    for (name, storeys) in [("mask", 0), ("above", 1), ("below", -1)] {
        let rows = rows(*node, name, "#.?");
        if !rows.is_empty() && (rows.len() != 3 || rows.iter().any(|row| row.len() != 3)) {
            node.error_at(
                name,
                format!("`{name}` must be three rows of three marks, such as `??? ?#? ?.?`"),
            );
        }
        let marks = (0..).zip(rows.concat()).filter(|&(_, mark)| mark != b'?');
        tests
            .extend(marks.map(|(index, mark)| {
                (IVec2::new(index % 3, index / 3) - 1, storeys, mark == b'#')
            }));
    }
    // Most cells have all their neighbours, so a missing one rules out the most.
    tests.sort_by_key(|&(_, _, is_there)| is_there);
    let place = node.choice(
        "gives",
        &[("side", Place::Side), ("cell", Place::Cell), ("corner", Place::Corner)],
    );
    selecting(move |given, house| {
        let cells: FxHashSet<CellId> = house.cells.keys().copied().collect();
        let fits = |spot: &Spot| {
            tests.iter().all(|&(at, storeys, is_there)| {
                let step = spot.facing.turned(1).step() * at.x + spot.facing.step() * at.y;
                cells.contains(&spot.cell.moved(step).raised(storeys)) == is_there
            })
        };
        let turns = |cell: CellId| {
            Facing::ALL.map(|facing| Spot { cell, place, facing }).into_iter().filter(fits)
        };
        let most = if place == Place::Cell { 1 } else { 4 };
        Ok(given.cells(house).into_iter().flat_map(|cell| turns(cell).take(most)).collect())
    })
}

/// Splits spots into straight rows that run across their facing.
pub(super) fn runs(mut spots: Vec<Spot>) -> Vec<Vec<Spot>> {
    let along = |spot: &Spot| spot.cell.plan().dot(spot.facing.turned(1).step());
    let line =
        |spot: &Spot| (spot.cell.storey, spot.facing, spot.cell.plan().dot(spot.facing.step()));
    spots.sort_by_cached_key(|spot| (line(spot), along(spot)));
    spots
        .chunk_by(|a, b| line(a) == line(b) && along(a) + 1 == along(b))
        .map(<[Spot]>::to_vec)
        .collect()
}

/// One spot in `every`, as evenly about the middle as can be.
pub(super) fn rhythm(run: &[Spot], every: usize) -> impl Iterator<Item = Spot> {
    run.iter().copied().skip(run.len().saturating_sub(1) % every / 2).step_by(every)
}

#[derive(Clone, Copy)]
enum Per {
    House,
    Storey,
    Room,
    Run,
}

fn pick(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let count = node.whole_between("count", 0.0..=MOST_CELLS as f64);
    let (share, every) =
        (node.within("share", 0.0..=1.0, 1.0), node.within("every", 1..=64, 1) as usize);
    let per = node.choice(
        "per",
        &[("house", Per::House), ("storey", Per::Storey), ("room", Per::Room), ("run", Per::Run)],
    );
    selecting(move |given, house| {
        let luck = |spot: &Spot| given.dice.at(spot.cell).and(spot.facing as u8);
        let mut groups: BTreeMap<usize, Vec<Spot>> = BTreeMap::new();
        for (index, run) in runs(given.spots(house)).iter().enumerate() {
            for spot in rhythm(run, every).filter(|spot| luck(spot).share() < share) {
                let room = house.cell(spot.cell).and_then(|cell| cell.room).unwrap_or(usize::MAX);
                groups
                    .entry([0, spot.cell.storey as usize, room, index][per as usize])
                    .or_default()
                    .push(spot);
            }
        }
        let kept = groups.into_iter().flat_map(|(key, mut group)| {
            group.sort_by_key(|spot| luck(spot).and(1).0);
            let most = count.map(|count| count.whole_at(given.dice.and(key as i64).share()));
            group.into_iter().take(most.map_or(usize::MAX, |most| most as usize))
        });
        Ok(kept.collect())
    })
}
