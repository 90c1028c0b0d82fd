//! Nodes that make selections of nothing, and move and merge them.

use std::collections::BTreeSet;

use glam::IVec2;

use super::{Action, HIGHEST, Kind, MOST_CELLS, OF, Outcome, Reader, WIDEST, WITH, selecting};
use crate::document::{Between, Node};
use crate::houses::{CellId, Facing, Place, Spot, names_in};

pub(super) const KINDS: &[Kind] = &[
    Kind::selects("Shape", &[], shape, "A box, a disc or a drawn plan of cells."),
    Kind::selects(
        "Combine",
        &[OF, WITH],
        combine,
        "Merges two selections, or takes one from the other.",
    ),
    Kind::selects("Move", &[OF], shift, "Mirrors, turns and shifts a selection."),
    Kind::selects("Grow", &[OF], grow, "Extends or shrinks cells."),
];

/// Rows of characters with blanks between them, from the back to the front.
pub(super) fn rows<'d>(node: Node<'d>, attribute: &'static str, allowed: &str) -> Vec<&'d [u8]> {
    let text = node.text(attribute).unwrap_or_default();
    if let Some(odd) = text.chars().find(|&mark| !mark.is_whitespace() && !allowed.contains(mark)) {
        node.error_at(
            attribute,
            format!("`{attribute}` is drawn with the marks {allowed}, not `{odd}`"),
        );
    }
    text.split_whitespace().map(str::as_bytes).collect()
}

fn within_limits(spots: Vec<Spot>) -> Outcome<Vec<Spot>> {
    let is_astray = |spot: &&Spot| {
        f64::from(spot.cell.plan().abs().max_element()) > WIDEST
            || f64::from(spot.cell.storey.abs()) > HIGHEST
    };
    match spots.iter().find(is_astray) {
        Some(spot) => Err(format!(
            "reaches {}, past the limit of {WIDEST} cells or {HIGHEST} storeys",
            spot.cell
        )),
        None if spots.len() > 4 * MOST_CELLS => {
            Err(format!("selects more than the limit of {MOST_CELLS} cells"))
        }
        None => Ok(spots),
    }
}

fn offset(node: Node<'_>) -> [Between; 3] {
    [("x", WIDEST), ("z", WIDEST), ("storey", HIGHEST)]
        .map(|(name, most)| node.whole_between(name, -most..=most).unwrap_or(Between(0.0, 0.0)))
}

fn shape(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let mut size = [("width", WIDEST, 3.0), ("depth", WIDEST, 3.0), ("storeys", HIGHEST, 1.0)].map(
        |(name, most, usual)| node.whole_between(name, 1.0..=most).unwrap_or(Between(usual, usual)),
    );
    let plan: Vec<Vec<u8>> = rows(*node, "plan", "#.").into_iter().map(<[u8]>::to_vec).collect();
    if let Some(width) = plan.iter().map(Vec::len).max() {
        size[..2]
            .copy_from_slice(&[width, plan.len()].map(|cells| Between(cells as f64, cells as f64)));
    }
    if size[0].1.max(size[1].1) > WIDEST
        || size.iter().map(|side| side.1).product::<f64>() > MOST_CELLS as f64
    {
        node.error(format!(
            "a shape has a limit of {WIDEST} cells to a side, and {MOST_CELLS} in all"
        ));
    }
    let (is_round, offset) = (node.get("round", false), offset(*node));
    selecting(move |given, _| {
        let draw = |key: u8, range: Between| range.whole_at(given.dice.and(key).share());
        let [width, depth, storeys] = [0, 1, 2].map(|axis| draw(axis, size[usize::from(axis)]));
        let [x, z, storey] = [0, 1, 2].map(|axis| draw(3 + axis, offset[usize::from(axis)]));
        let is_in = |at: &IVec2| {
            let from_middle = (2 * at + 1).as_dvec2() / IVec2::new(width, depth).as_dvec2() - 1.0;
            plan.get(at.y as usize).is_none_or(|row| row.get(at.x as usize) == Some(&b'#'))
                && (!is_round || from_middle.length() <= 1.0)
        };
        let floor =
            (0..width * depth).map(|index| IVec2::new(index % width, index / width)).filter(is_in);
        let cells = floor.flat_map(|at| {
            (storey..storey + storeys)
                .map(move |storey| CellId::new(at + IVec2::new(x, z), storey as i16).into())
        });
        within_limits(cells.collect())
    })
}

fn combine(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let keeps_shared = node.choice(
        "mode",
        &[("union", None), ("difference", Some(false)), ("intersection", Some(true))],
    );
    selecting(move |given, house| {
        let mut spots = given.spots(house);
        // A whole cell stands for its sides and corners too.
        let is_shared = |spot: &Spot| {
            [*spot, spot.cell.into()].iter().any(|spot| given.with.binary_search(spot).is_ok())
        };
        match keeps_shared {
            Some(keeps) => spots.retain(|spot| is_shared(spot) == keeps),
            None => spots.extend(given.with),
        }
        within_limits(spots)
    })
}

fn shift(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let (mirror, offset) = (node.within("mirror", 0.0..=1.0, 0.0), offset(*node));
    let turns = node.whole_between("turns", 0.0..=3.0).unwrap_or(Between(0.0, 0.0));
    selecting(move |given, house| {
        let [x, z, storey] = [0_u8, 1, 2]
            .map(|axis| offset[usize::from(axis)].whole_at(given.dice.and(axis).share()));
        let (is_mirrored, turns) = (
            given.dice.and(3).share() < mirror,
            turns.whole_at(given.dice.and(4).share()) as usize,
        );
        let moved = |Spot { cell, place, mut facing }: Spot| {
            let mut at = cell.plan();
            if is_mirrored {
                at.x = -1 - at.x;
                facing = Facing::Front
                    .turned(4 - facing as usize + if place == Place::Corner { 3 } else { 0 });
            }
            at = (0..turns).fold(at, |at, _| IVec2::new(at.y, -1 - at.x));
            let facing = if place == Place::Cell { Facing::Front } else { facing.turned(turns) };
            Spot {
                cell: CellId::new(at + IVec2::new(x, z), cell.storey + storey as i16),
                place,
                facing,
            }
        };
        within_limits(given.spots(house).into_iter().map(moved).collect())
    })
}

fn grow(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let by = node.whole_between("by", -8.0..=8.0).unwrap_or(Between(1.0, 1.0));
    let way = |name: &str| match Facing::NAMED.iter().find(|(own, _)| *own == name) {
        Some((_, facing)) => Some((facing.step(), 0)),
        None if name == "up" => Some((IVec2::ZERO, 1)),
        None => {
            node.error_at(
                "toward",
                format!("`{name}` is no way; choose from front, right, back, left, up"),
            );
            None
        }
    };
    let mut ways: Vec<(IVec2, i16)> =
        names_in(*node, "toward").iter().take(5).filter_map(|name| way(name)).collect();
    if ways.is_empty() {
        ways.extend(Facing::ALL.map(|facing| (facing.step(), 0)));
    }
    selecting(move |given, house| {
        let mut cells: BTreeSet<CellId> = given.spots(house).iter().map(|spot| spot.cell).collect();
        let by = by.whole_at(given.dice.share());
        for &(step, up) in (0..by.abs()).flat_map(|_| &ways) {
            let (before, onward) = (cells.clone(), |id: &CellId| id.moved(step).raised(up));
            match by > 0 {
                true => cells.extend(before.iter().map(onward)),
                false => cells.retain(|id| before.contains(&onward(id))),
            }
        }
        within_limits(cells.into_iter().map(Spot::from).collect())
    })
}
