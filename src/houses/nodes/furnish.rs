//! Furnishes rooms, and leaves a way through them.

use super::{Action, HOUSE, Kind, Reader, WITHIN, changing};
use crate::houses::{CellId, Cells, Dice, Facing, Layer, Opening, Part, Slot, Usage, names_in};

pub(super) const KINDS: &[Kind] = &[Kind::fits_out(
    "Furnish",
    &[HOUSE, WITHIN],
    furnish,
    "Gives each room of some types a list of furniture. What finds no place is left out.",
)];

#[derive(Clone, Copy, PartialEq)]
enum Stance {
    /// Fills a cell, with its back to a wall if it can.
    Backed,
    /// Fills a cell, away from walls if it can.
    Free,
    /// Against a blank wall.
    Tall,
    /// Against a blank wall or under a window.
    Low,
    /// On a blank wall.
    Hung,
    Rug,
}

const STANCES: [(&str, Stance); 6] = [
    ("backed", Stance::Backed),
    ("free", Stance::Free),
    ("tall", Stance::Tall),
    ("low", Stance::Low),
    ("hung", Stance::Hung),
    ("rugs", Stance::Rug),
];

fn furnish(reader: &mut Reader<'_>) -> Action {
    let roles = names_in(reader.node, "roles");
    let lists = STANCES
        .map(|(name, stance)| reader.named_parts(name).into_iter().map(move |part| (stance, part)));
    let items: Vec<(Stance, Part)> = lists.into_iter().flatten().collect();
    if items.len() > 256 {
        reader.node.error("a room's furniture has a limit of 256 items".into());
    }
    changing(move |given, house| {
        let within = given.cells(house);
        let rooms =
            house.rooms.iter().filter(|room| roles.is_empty() || roles.contains(&room.role));
        let rooms: Vec<Vec<CellId>> = rooms
            .map(|room| room.cells.iter().copied().filter(|id| within.contains(id)).collect())
            .collect();
        for cells in rooms {
            for (index, (stance, part)) in (0_u16..).zip(&items) {
                stance.place(house, &cells, part, given.dice.and(index));
            }
        }
        Ok(())
    })
}

impl Stance {
    fn slot(self, id: CellId, facing: Facing) -> Slot {
        match self {
            Self::Backed | Self::Free => id.slot(Layer::Prop),
            Self::Rug => id.slot(Layer::Rug),
            _ => id.slot_at(-facing.step(), Layer::Prop),
        }
    }

    /// Nothing, if it cannot stand there.
    fn cost(self, house: &Cells, id: CellId, facing: Facing) -> Option<f64> {
        let (usage, behind) = (house.cells[&id].usage, house.wall(id, facing.turned(2)));
        let fits = match self {
            Self::Rug => matches!(usage, Usage::Free | Usage::Passage),
            Self::Hung => usage != Usage::Stairs && usage != Usage::Well,
            _ => usage == Usage::Free,
        };
        if !fits || house.part(self.slot(id, facing)).is_some() {
            return None;
        }
        let walls =
            || Facing::ALL.into_iter().filter(|&way| house.wall(id, way).is_some()).count() as f64;
        match (self, behind.map(|wall| wall.opening)) {
            (Self::Backed, _) => Some(
                3.0 * f64::from(behind.is_none()) + f64::from(house.wall(id, facing).is_some())
                    - 0.6 * walls(),
            ),
            (Self::Free | Self::Rug, _) => Some(0.8 * walls()),
            (_, Some(None)) => Some(0.0),
            (Self::Low, Some(Some(Opening::Window))) => Some(-0.5),
            _ => None,
        }
    }

    fn place(self, house: &mut Cells, cells: &[CellId], part: &Part, dice: Dice) {
        let costed = |id: CellId, facing: Facing| {
            Some((
                self.cost(house, id, facing)? + dice.at(id).and(facing as u8).share(),
                id,
                facing,
            ))
        };
        let mut places: Vec<_> = cells
            .iter()
            .flat_map(|&id| Facing::ALL.map(|facing| costed(id, facing)))
            .flatten()
            .collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let usage = match self {
            Self::Backed | Self::Free => Some(Usage::Filled),
            Self::Tall | Self::Low => Some(Usage::Lined),
            Self::Hung | Self::Rug => None,
        };
        // What fills a cell must leave a way past it, and a way to each thing that fills another.
        let is_served = |other: CellId, taken: CellId| {
            !house.is_used(other, |usage| usage == Usage::Filled)
                || house.steps_from(other).any(|from| from != taken)
        };
        let leaves_a_way = |id: CellId| {
            house.steps_from(id).next().is_some()
                && Facing::ALL.into_iter().all(|way| is_served(id.toward(way), id))
                && house.can_spare(&[id])
        };
        if let Some((_, id, facing)) =
            places.into_iter().find(|&(_, id, _)| usage != Some(Usage::Filled) || leaves_a_way(id))
        {
            house.parts.insert(self.slot(id, facing), part.of(id, facing));
            usage.into_iter().for_each(|usage| house.set_usage(id, usage));
        }
    }
}
