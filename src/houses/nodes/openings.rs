//! Nodes that make holes in walls.

use super::mass::outer_sides;
use super::select::{rhythm, runs};
use super::{Action, HOUSE, Kind, Outcome, Reader, WITHIN, changing};
use crate::houses::{CellId, Cells, Facing, Layer, Opening, Part, Spot, Usage};

pub(super) const KINDS: &[Kind] = &[
    Kind::builds(
        "Entrance",
        &[HOUSE, WITHIN],
        entrance,
        "Puts the front door in a wall that faces the street.",
    ),
    Kind::builds(
        "Windows",
        &[HOUSE, WITHIN],
        windows,
        "Puts windows in blank outer walls that no roof covers.",
    ),
    Kind::fits_out(
        "Doors",
        &[HOUSE],
        doors,
        "Joins every room to the entrance, by way of rooms that are not private.",
    ),
];

/// A doorway and what swings in it.
struct Door([Part; 2]);

impl Door {
    fn read(reader: &mut Reader<'_>, frame: &str, leaf: &str) -> Self {
        let frame = Part { opening: Some(Opening::Door), ..reader.named_part("part", frame) };
        Self([frame, reader.named_part("leaf", leaf)])
    }

    /// It swings into the side's own cell.
    fn hang(&self, house: &mut Cells, side @ Spot { cell, facing, .. }: Spot) {
        for (part, layer) in self.0.iter().zip([Layer::Wall, Layer::Leaf]) {
            house.parts.insert(side.slot(layer), part.of(cell, facing));
        }
        [cell, cell.toward(facing)].into_iter().for_each(|id| house.set_usage(id, Usage::Passage));
    }
}

fn entrance(reader: &mut Reader<'_>) -> Action {
    let door = Door::read(reader, "entrance", "entrance-leaf");
    changing(move |given, house| {
        if house.entrance.is_some() {
            return Err("finds that the house has an entrance already".into());
        }
        let [least, most] = house.bounds();
        let is_clear = |id: &CellId| {
            let ahead = (1..).map(|cells| id.moved(cells * Facing::Front.step()));
            id.storey == 0
                && house.has_blank_wall(*id, Facing::Front)
                && house.is_used(*id, Usage::is_walkable)
                && !ahead
                    .take_while(|ahead| ahead.middle().z < most.z)
                    .any(|ahead| house.has(ahead))
        };
        let cost = |id: &CellId| {
            let in_corner = [Facing::Left, Facing::Right].into_iter().filter(|&way| {
                !house.has(id.toward(way)) || house.has(id.toward(way).toward(Facing::Front))
            });
            (id.middle().x - least.x.midpoint(most.x)).abs()
                + 4.0 * in_corner.count() as f32
                + 3.0 * given.dice.at(*id).share() as f32
        };
        let best = given
            .cells(house)
            .into_iter()
            .filter(is_clear)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let side = Spot::side(
            best.ok_or("finds no blank front wall on the ground; it must come after <Enclose>")?,
            Facing::Front,
        );
        door.hang(house, side);
        house.entrance = Some(side);
        Ok(())
    })
}

fn windows(reader: &mut Reader<'_>) -> Action {
    let window = Part { opening: Some(Opening::Window), ..reader.named_part("part", "window") };
    let (share, every) = (
        reader.node.within("share", 0.0..=1.0, 1.0),
        reader.node.within("every", 1..=64, 1) as usize,
    );
    changing(move |given, house| {
        for run in runs(outer_sides(house, given.cells(house))) {
            for side @ Spot { cell, facing, .. } in rhythm(&run, every) {
                // The luck leaves out the storey, so that windows stand above each other.
                let is_lucky =
                    given.dice.at(CellId { storey: 0, ..cell }).and(facing as u8).share() < share;
                if is_lucky
                    && house.has_blank_wall(cell, facing)
                    && !house.covered.contains(&side.slot(Layer::Wall))
                {
                    house.parts.insert(side.slot(Layer::Wall), window.of(cell, facing));
                }
            }
        }
        Ok(())
    })
}

fn doors(reader: &mut Reader<'_>) -> Action {
    let (door, loops) =
        (Door::read(reader, "doorway", "door-leaf"), reader.node.within("loops", 0.0..=1.0, 0.0));
    changing(move |given, house| {
        let room_of = |house: &Cells, id: CellId| house.cell(id).and_then(|cell| cell.room);
        if let Some((id, _)) = house.cells().find(|(_, cell)| cell.room.is_none()) {
            return Err(format!(
                "finds that {id} is in no room; end with a <Room> that has no `area`"
            ));
        }
        let start = house
            .entrance
            .and_then(|door| room_of(house, door.cell))
            .ok_or("needs an <Entrance> before it")?;
        // Each way from one room to another: its cost, the two rooms, and the side that needs a door.
        let mut ways: Vec<(f64, [usize; 2], Option<Spot>)> = Vec::new();
        for (id, _) in house.cells().filter(|(_, cell)| cell.usage.is_walkable()) {
            for way in [Facing::Front, Facing::Right]
                .into_iter()
                .filter(|&way| house.is_used(id.toward(way), Usage::is_walkable))
            {
                let rooms = [id, id.toward(way)].map(|id| room_of(house, id).unwrap_or(start));
                if rooms[0] != rooms[1] {
                    let private = rooms.map(|room| house.rooms[room].is_private);
                    let kept = [id, id.toward(way)]
                        .map(|id| house.is_used(id, |usage| usage == Usage::Passage));
                    let count = |flags: [bool; 2]| f64::from(flags[0]) + f64::from(flags[1]);
                    let side = if private[0] {
                        Spot::side(id, way)
                    } else {
                        Spot::side(id.toward(way), way.turned(2))
                    };
                    ways.push((
                        10.0 * count(private) - count(kept)
                            + given.dice.at(id).and(way as u8).share(),
                        rooms,
                        Some(side),
                    ));
                }
            }
        }
        ways.extend(
            house
                .landings
                .iter()
                .map(|ends| (-9.0, ends.map(|id| room_of(house, id).unwrap_or(start)), None)),
        );
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut joined = Joined((0..house.rooms.len()).collect());
        let mut pairs = rustc_hash::FxHashSet::default();
        for (cost, [from, to], side) in ways {
            let is_loop =
                cost < 5.0 && given.dice.and((from * to + from + to) as i64).share() < loops;
            if pairs.insert((from.min(to), from.max(to))) && (joined.join(from, to) || is_loop) {
                side.into_iter().for_each(|side| door.hang(house, side));
            }
        }
        joined.check(house, start)
    })
}

/// For each room, another that it can be reached from.
struct Joined(Vec<usize>);

impl Joined {
    fn root(&mut self, mut room: usize) -> usize {
        while self.0[room] != room {
            self.0[room] = self.0[self.0[room]];
            room = self.0[room];
        }
        room
    }

    /// Returns whether they were apart.
    fn join(&mut self, from: usize, to: usize) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.0[from] = to;
        from != to
    }

    fn check(&mut self, house: &Cells, start: usize) -> Outcome {
        let apart =
            house.rooms.iter().enumerate().find(|&(room, _)| self.root(room) != self.root(start));
        apart.map_or(Ok(()), |(_, room)| {
            Err(format!(
                "finds no way to {}; storeys need <Stairs>, and wings must touch",
                room.cells[0]
            ))
        })
    }
}
