//! Joins each piece of a storey to those above it.

use std::collections::BTreeSet;

use super::{Action, HOUSE, Kind, Reader, changing};
use crate::houses::cells::pieces;
use crate::houses::{CellId, Cells, Dice, Facing, Layer, Part, Usage};

pub(super) const KINDS: &[Kind] = &[Kind::fits_out(
    "Stairs",
    &[HOUSE],
    stairs,
    "Joins the storeys with straight or spiral stairs, and rails their openings.",
)];

/// One storey of stairs. They face the landing at their foot.
#[derive(Clone, Copy)]
struct Flight {
    first: CellId,
    facing: Facing,
    is_spiral: bool,
}

impl Flight {
    fn cells(self) -> Vec<CellId> {
        let both = [self.first, self.first.toward(self.facing.turned(2))];
        both[..if self.is_spiral { 1 } else { 2 }].to_vec()
    }

    fn wells(self) -> Vec<CellId> {
        self.cells().into_iter().map(|id| id.raised(1)).collect()
    }

    fn landings(self) -> [CellId; 2] {
        let foot = self.first.toward(self.facing);
        [
            foot,
            if self.is_spiral { foot } else { self.first.moved(-2 * self.facing.step()) }.raised(1),
        ]
    }

    /// Whether it carries on a spiral from the storey below.
    fn continues(self, house: &Cells) -> bool {
        self.is_spiral
            && house.is_used(self.first, |usage| usage == Usage::Well)
            && house
                .part(self.first.slot(Layer::Trim))
                .is_some_and(|rail| rail.facing == self.facing)
    }

    fn has_room(self, house: &Cells) -> bool {
        let is_free = |&id: &CellId| house.is_used(id, |usage| usage == Usage::Free);
        let is_open = |id: CellId| house.wall(id, self.facing).is_none();
        let [_, head] = self.landings();
        self.landings().iter().all(|&id| house.is_used(id, Usage::is_walkable))
            && self.wells().iter().all(|id| {
                is_free(id) && (is_open(*id) || *id == self.first.raised(1) && !self.is_spiral)
            })
            && (self.continues(house) || self.cells().iter().all(|id| is_free(id) && is_open(*id)))
            && (self.is_spiral || is_open(head))
    }

    /// Stairs are best along a wall.
    fn cost(self, house: &Cells, dice: Dice) -> f64 {
        let walls = |way: Facing| {
            self.cells().iter().filter(|&&id| !house.has(id.toward(way))).count() as f64
        };
        dice.at(self.first).and(self.facing as u8).share()
            - Facing::ALL.map(walls).iter().sum::<f64>()
            - 9.0 * f64::from(self.continues(house))
    }
}

struct Kit {
    straight: Part,
    spiral: Part,
    spiral_rail: Part,
    rail: Part,
}

fn stairs(reader: &mut Reader<'_>) -> Action {
    let prefers_spiral = reader.node.choice("kind", &[("straight", false), ("spiral", true)]);
    let [straight, spiral, spiral_rail, rail] =
        ["stairs", "spiral", "spiral-rail", "rail"].map(|name| reader.part(name));
    let kit = Kit { straight, spiral, spiral_rail, rail };
    changing(move |given, house| {
        let floors = pieces(house.cells.keys().copied().collect());
        for lower in &floors {
            let is_above = |upper: &&BTreeSet<CellId>| {
                upper.first().zip(lower.first()).is_some_and(|(a, b)| a.storey == b.storey + 1)
            };
            for upper in floors.iter().filter(is_above) {
                let shared: Vec<CellId> =
                    lower.iter().copied().filter(|id| upper.contains(&id.raised(1))).collect();
                let best = |is_spiral: bool| best_flight(house, &shared, is_spiral, given.dice);
                match best(prefers_spiral).or_else(|| best(!prefers_spiral)) {
                    Some(flight) => kit.build(house, flight),
                    None if shared.is_empty() => {}
                    None => {
                        return Err(format!(
                            "finds no room for stairs and their landings above {}",
                            shared[0]
                        ));
                    }
                }
            }
        }
        Ok(())
    })
}

fn best_flight(house: &Cells, cells: &[CellId], is_spiral: bool, dice: Dice) -> Option<Flight> {
    let all = cells
        .iter()
        .flat_map(|&first| Facing::ALL.map(|facing| Flight { first, facing, is_spiral }));
    let mut fitting: Vec<(f64, Flight)> = all
        .filter(|flight| flight.has_room(house))
        .map(|flight| (flight.cost(house, dice), flight))
        .collect();
    fitting.sort_by(|a, b| a.0.total_cmp(&b.0));
    fitting
        .into_iter()
        .map(|(_, flight)| flight)
        .find(|flight| house.can_spare(&flight.cells()) && house.can_spare(&flight.wells()))
}

impl Kit {
    fn build(&self, house: &mut Cells, flight @ Flight { first, facing, is_spiral }: Flight) {
        let (wells, landings) = (flight.wells(), flight.landings());
        house.parts.insert(
            first.slot(Layer::Prop),
            if is_spiral { &self.spiral } else { &self.straight }.of(first, facing),
        );
        if is_spiral {
            house.set(first.slot(Layer::Trim), None);
            house.parts.insert(wells[0].slot(Layer::Trim), self.spiral_rail.of(wells[0], facing));
        }
        for (id, &well) in flight.cells().into_iter().zip(&wells) {
            house.set_usage(id, Usage::Stairs);
            house.set_usage(well, Usage::Well);
            house.set(id.slot(Layer::Ceiling), None);
            house.set(well.slot(Layer::Floor), None);
            for way in Facing::ALL {
                let beyond = well.toward(way);
                if house.has(beyond)
                    && house.wall(well, way).is_none()
                    && !wells.contains(&beyond)
                    && beyond != landings[1]
                {
                    house.parts.insert(well.side(way, Layer::Trim), self.rail.of(well, way));
                }
            }
        }
        landings.into_iter().for_each(|id| house.set_usage(id, Usage::Passage));
        let onward =
            wells[1..].iter().copied().chain([if is_spiral { wells[0] } else { landings[1] }]);
        house.kept_open.extend(
            flight.cells().into_iter().chain(onward).map(|id| id.side(facing, Layer::Wall)),
        );
        house.landings.push(landings);
    }
}
