//! What must hold for every house. Each checker looks at parts and instances, and not at the marks
//! that the nodes left for each other.

use std::collections::{BTreeMap, BTreeSet};

use terrane::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use terrane::houses::{
    BuildData, Building, CellId, Cells, Facing, Footing, Layer, Opening, Part, STOREY, Skin, Slot,
    Solid,
};

pub struct Subject {
    pub cells: Cells,
    pub skin: Skin,
    pub building: Building,
    pub solid: Solid,
}

pub type Verdict = Result<(), String>;
pub type Checker = fn(&Subject) -> Verdict;

/// Those that hold for any pipeline with doors, stairs and rooms.
pub const GENERAL: [Checker; 14] = [
    is_enclosed,
    has_no_doubled_walls,
    has_partitions_between_rooms,
    has_floors_and_rails,
    is_supported,
    has_whole_rooms,
    is_reachable,
    has_clear_doors,
    super::walker::has_legal_stairs,
    super::walker::can_be_walked,
    has_clear_furniture_and_windows,
    has_a_draining_roof,
    is_closed_to_rays,
    is_within_bounds,
];

macro_rules! require {
    ($holds:expr, $($why:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($why)*));
        }
    };
}
pub(super) use require;

impl Subject {
    pub fn new(cells: Cells, skin: &Skin) -> Self {
        let building = super::build(&cells, skin);
        Self { solid: Solid::from(&building), building, cells, skin: skin.clone() }
    }

    pub fn has(&self, id: CellId) -> bool {
        self.cells.cell(id).is_some()
    }

    fn holds(&self, slot: Slot) -> bool {
        self.cells.part(slot).is_some()
    }

    pub fn wall(&self, id: CellId, way: Facing) -> Option<&Part> {
        self.cells.part(id.side(way, Layer::Wall))
    }

    fn sides(&self) -> impl Iterator<Item = (CellId, Facing)> {
        self.cells.cells().flat_map(|(id, _)| Facing::ALL.map(|way| (id, way)))
    }

    fn room(&self, id: CellId) -> Option<usize> {
        self.cells.cell(id)?.room
    }

    /// It has a floor, and neither stairs nor furniture in its middle.
    pub fn is_free(&self, id: CellId) -> bool {
        self.holds(id.slot(Layer::Floor))
            && self.holds(id.slot(Layer::Ceiling))
            && !self.holds(id.slot(Layer::Prop))
    }

    pub fn neighbours(&self, id: CellId) -> Vec<CellId> {
        let is_open = |&way: &Facing| {
            self.wall(id, way).is_none_or(|wall| wall.opening == Some(Opening::Door))
        };
        let stairs = self.cells.landings().iter().filter(|&&ends| self.flight(ends).is_some());
        let by_stairs =
            stairs.filter_map(|ends| Some(ends[1 - ends.iter().position(|&end| end == id)?]));
        Facing::ALL
            .into_iter()
            .filter(is_open)
            .map(|way| id.toward(way))
            .chain(by_stairs)
            .filter(|&next| self.is_free(next))
            .collect()
    }

    /// The stairs between two landings.
    pub fn flight(&self, [foot, head]: [CellId; 2]) -> Option<&Part> {
        Facing::ALL.into_iter().find_map(|way| {
            let part = self
                .cells
                .part(foot.toward(way).slot(Layer::Prop))
                .filter(|part| part.facing == way.turned(2))?;
            let end =
                if part.name == "spiral" { foot } else { foot.toward(way).toward(way).toward(way) };
            (["spiral", "stairs"].contains(&part.name.as_str()) && end.raised(1) == head)
                .then_some(part)
        })
    }
}

fn flood<T: Ord + Copy>(starts: Vec<T>, onward: impl Fn(T) -> Vec<T>) -> BTreeSet<T> {
    let (mut reached, mut waiting) = (BTreeSet::from_iter(starts.clone()), starts);
    while let Some(next) = waiting.pop() {
        waiting.extend(onward(next).into_iter().filter(|&other| reached.insert(other)));
    }
    reached
}

fn overlap([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> f32 {
    (b.min(d) - a.max(c)).min_element()
}

pub fn is_enclosed(house: &Subject) -> Verdict {
    for (id, way) in house.sides().filter(|&(id, way)| !house.has(id.toward(way))) {
        require!(house.wall(id, way).is_some(), "{id} is open to the {way:?}");
    }
    Ok(())
}

/// The halves of walls, each with whether it runs along x.
fn slabs(house: &Subject) -> Vec<([Vec3; 2], bool)> {
    let walls = house
        .building
        .instances()
        .filter(|(mesh, instance)| mesh.name == "box" && instance.layer == Layer::Wall);
    let slab = |[least, most]: [Vec3; 2]| {
        let is_half = |axis: usize| {
            [least[axis], most[axis]]
                .iter()
                .any(|end| (end / 2.0 - (end / 2.0).round()).abs() < 1e-4)
                && ((most - least)[axis] - 0.12).abs() < 1e-4
        };
        (is_half(0) || is_half(2)).then(|| ([least, most], is_half(2)))
    };
    walls.filter_map(|(_, instance)| slab(instance.bounds())).collect()
}

pub fn has_no_doubled_walls(house: &Subject) -> Verdict {
    let slabs = slabs(house);
    require!(slabs.len() >= 8, "there are no walls");
    for (index, &(a, way)) in slabs.iter().enumerate() {
        require!(
            !slabs[..index].iter().any(|&(b, other)| way == other && overlap(a, b) > 1e-3),
            "a wall is doubled at {}",
            a[0]
        );
    }
    Ok(())
}

pub fn has_partitions_between_rooms(house: &Subject) -> Verdict {
    for (id, way) in house.sides().filter(|&(id, way)| house.has(id.toward(way))) {
        require!(
            house.wall(id, way).is_some() == (house.room(id) != house.room(id.toward(way))),
            "{id} has the wrong {way:?} side"
        );
    }
    Ok(())
}

pub fn has_floors_and_rails(house: &Subject) -> Verdict {
    for (id, way) in house.sides().filter(|(id, _)| !house.holds(id.slot(Layer::Floor))) {
        require!(
            id.storey > 0 && !house.holds(id.raised(-1).slot(Layer::Ceiling)),
            "{id} has no floor"
        );
        let beyond = id.toward(way);
        let is_guarded = house.wall(id, way).is_some()
            || house.holds(id.side(way, Layer::Trim))
            || !house.holds(beyond.slot(Layer::Floor));
        require!(
            is_guarded || house.cells.landings().iter().any(|ends| ends[1] == beyond),
            "{id} has no rail at its {way:?}"
        );
    }
    Ok(())
}

pub fn is_supported(house: &Subject) -> Verdict {
    let all = || house.cells.cells().map(|(id, _)| id);
    let onward = |id: CellId| {
        Facing::ALL
            .map(|way| id.toward(way))
            .into_iter()
            .chain([id.raised(1)])
            .filter(|&next| house.has(next))
            .collect()
    };
    require!(
        flood(all().filter(|id| id.storey == 0).collect(), onward).len() == all().count(),
        "some cells float"
    );
    for id in all().filter(|id| id.storey > 0 && !house.has(id.raised(-1))) {
        require!(
            all().any(|below| below.storey + 1 == id.storey
                && (below.plan() - id.plan()).abs().max_element() <= 2),
            "{id} hangs too far out"
        );
    }
    Ok(())
}

pub fn has_whole_rooms(house: &Subject) -> Verdict {
    require!(
        house.cells.cells().all(|(id, cell)| cell
            .room
            .is_some_and(|room| house.cells.rooms()[room].cells.contains(&id))),
        "a cell is in no room"
    );
    for room in house.cells.rooms() {
        let onward = |id: CellId| {
            Facing::ALL
                .into_iter()
                .filter(|&way| house.wall(id, way).is_none() && house.has(id.toward(way)))
                .map(|way| id.toward(way))
                .collect()
        };
        require!(
            flood(vec![room.cells[0]], onward).iter().eq(&room.cells),
            "the {} is not in one piece",
            room.role
        );
    }
    Ok(())
}

/// For the built-in pipelines.
pub fn is_a_home(house: &Subject) -> Verdict {
    let rooms = house.cells.rooms();
    for wanted in [&["bedroom"][..], &["living", "kitchen"]] {
        require!(
            rooms.iter().any(|room| wanted.contains(&room.role.as_str())),
            "it has no {wanted:?}"
        );
    }
    for room in rooms {
        let least = if ["living", "kitchen"].contains(&room.role.as_str()) { 4 } else { 2 };
        require!(room.cells.len() >= least, "the {} has {} cells", room.role, room.cells.len());
        let has_window = |&id: &CellId| {
            Facing::ALL.into_iter().any(|way| {
                house.wall(id, way).is_some_and(|wall| wall.opening == Some(Opening::Window))
            })
        };
        require!(
            least == 2 || room.cells.iter().any(has_window),
            "the {} has no window",
            room.role
        );
    }
    require!(house.cells.parts().any(|(_, part)| part.name == "bed"), "it has no bed");
    Ok(())
}

pub fn is_reachable(house: &Subject) -> Verdict {
    let door = house.cells.entrance().filter(|door| {
        house.wall(door.cell, door.facing).is_some_and(|wall| wall.opening == Some(Opening::Door))
    });
    let reached = flood(vec![door.ok_or("it has no entrance")?.cell], |id| house.neighbours(id));
    for room in house.cells.rooms() {
        require!(
            room.cells.iter().any(|id| reached.contains(id)),
            "the {} cannot be reached",
            room.role
        );
    }
    require!(
        house.cells.cells().all(|(id, _)| reached.contains(&id) || !house.is_free(id)),
        "some floor is cut off"
    );
    Ok(())
}

pub fn has_clear_doors(house: &Subject) -> Verdict {
    for (id, way) in house.sides().filter(|&(id, way)| {
        house.wall(id, way).is_some_and(|wall| wall.opening == Some(Opening::Door))
    }) {
        require!(house.is_free(id), "the door of {id} is blocked");
        require!(
            house.has(id.toward(way)) || house.holds(id.side(way, Layer::Steps)),
            "the door of {id} has no steps"
        );
    }
    Ok(())
}

pub fn has_clear_furniture_and_windows(house: &Subject) -> Verdict {
    let (mut data, mut boxes) = (
        BuildData::extract(&house.cells, &house.skin).unwrap(),
        slabs(house).into_iter().map(|(ends, _)| ends).collect::<Vec<_>>(),
    );
    let floors = std::mem::take(&mut data.floors);
    let props = floors
        .into_iter()
        .flat_map(|floor| floor.rooms)
        .flat_map(|room| room.items)
        .filter(|item| item.slot.layer == Layer::Prop);
    // Stairs are checked by walking them.
    for item in props.filter(|item| item.part.name != "stairs" && item.part.name != "spiral") {
        let name = &item.part.name;
        data.floors = vec![Default::default()];
        data.floors[0].outside.push(item);
        let alone = data.build(Footing::level(&house.cells));
        let ends = [Vec3::min, Vec3::max].map(|pick| {
            alone.instances().flat_map(|(_, instance)| instance.bounds()).reduce(pick).unwrap()
        });
        require!(
            boxes.iter().all(|&other| overlap(ends, other) < 1e-3),
            "the {name} at {} overlaps something",
            ends[0]
        );
        boxes.push(ends);
    }
    for (slot, part) in
        house.cells.parts().filter(|(_, part)| part.opening == Some(Opening::Window))
    {
        let (middle, out) = (slot.position(), part.facing.rotation().z_axis);
        let roof = |down: i16| {
            Some(
                house.cells.roof_height(slot.storey - down, (middle + out).xz().as_ivec2())?
                    - f32::from(down) * STOREY,
            )
        };
        require!(
            !house.has(slot.looks_into(part.facing)),
            "a window at {middle} looks into a room"
        );
        require!(
            (0..4).filter_map(roof).all(|height| height < 1.5),
            "a roof covers the window at {middle}"
        );
    }
    Ok(())
}

pub fn has_a_draining_roof(house: &Subject) -> Verdict {
    // The height of each corner of each quarter, by storey and place.
    let mut quarters: BTreeMap<[i32; 2], Vec<[f32; 4]>> = BTreeMap::new();
    for (mesh, instance) in
        house.building.instances().filter(|(_, instance)| instance.layer == Layer::Roof)
    {
        let [least, most] = instance.bounds();
        if !(most - least).xz().abs_diff_eq(Vec2::ONE, 1e-4) {
            continue;
        }
        let (middle, mut tops) = (instance.transform.translation, [f32::MIN; 4]);
        for point in mesh.points.iter().map(|&point| instance.transform.transform_point3(point)) {
            let corner = usize::from(point.x > middle.x) + 2 * usize::from(point.z > middle.z);
            tops[corner] = tops[corner].max(point.y);
        }
        quarters.entry(middle.xz().floor().as_ivec2().into()).or_default().push(tops);
    }
    let tops: BTreeMap<[i32; 2], i16> =
        house.cells.cells().map(|(id, _)| (id.plan().into(), id.storey)).collect();
    require!(
        quarters.len() == 4 * tops.len() && quarters.values().all(|found| found.len() == 1),
        "the roof does not cover each quarter once"
    );
    // Cells that touch only at a corner share no height there.
    let corner = |at: [i32; 2], index: usize| {
        IVec2::from(at) + IVec2::new(index as i32 % 2, index as i32 / 2)
    };
    let beside = |at: [i32; 2], way: Facing| {
        let (next, storey) =
            (IVec2::from(at) + way.step(), |at: IVec2| tops.get(&(at >> 1_i32).to_array()));
        (storey(next) == storey(at.into())).then(|| next.to_array())
    };
    let alike = |(at, index): ([i32; 2], usize)| {
        let others = Facing::ALL.into_iter().filter_map(move |way| beside(at, way));
        others.filter_map(move |other| {
            Some((other, (0..4).find(|&its| corner(other, its) == corner(at, index))?))
        })
    };
    let (height, all) = (
        |(at, index): ([i32; 2], usize)| quarters[&at][0][index],
        || quarters.keys().flat_map(|&at| (0..4).map(move |index| (at, index))),
    );
    for point in all() {
        require!(
            alike(point).all(|other| (height(other) - height(point)).abs() < 1e-3),
            "the roof has a step at {:?}",
            point.0
        );
    }
    let is_eave = |&(at, index): &([i32; 2], usize)| {
        let floor = f32::from(tops[&(IVec2::from(at) >> 1_i32).to_array()] + 1) * STOREY;
        Facing::ALL.into_iter().any(|way| beside(at, way).is_none())
            && (floor..floor + 0.25).contains(&height((at, index)))
    };
    let uphill = |point: ([i32; 2], usize)| {
        (0..4)
            .map(|index| (point.0, index))
            .chain(alike(point))
            .filter(|&next| height(next) > height(point) - 1e-3)
            .collect()
    };
    require!(
        flood(all().filter(is_eave).collect(), uphill).len() == all().count(),
        "water would stand on the roof"
    );
    Ok(())
}

pub fn is_closed_to_rays(house: &Subject) -> Verdict {
    for (index, (id, _)) in house.cells.cells().enumerate() {
        for turn in (8 * index..8 * index + 8).map(|turn| turn as f32) {
            let (up, (sin, cos)) =
                (2.0 * (turn * 0.754_877_7).fract() - 1.0, (turn * 3.580_4).sin_cos());
            let way = Vec3::new(sin, 0.0, cos) * (1.0 - up * up).sqrt() + Vec3::Y * up;
            require!(
                house.solid.raycast(id.middle() + Vec3::Y * 2.0, way, 1e3).is_some(),
                "a ray leaves {id} towards {way}"
            );
        }
    }
    Ok(())
}

pub fn is_within_bounds(house: &Subject) -> Verdict {
    let [least, most] = house.cells.bounds();
    let room = [
        least - Vec3::new(3.0, 2.0, 3.0),
        most + Vec3::new(3.0, 6.0 + (most - least).xz().min_element() * 1.5, 3.0),
    ];
    for (mesh, instance) in house.building.instances() {
        let is_inside =
            instance.bounds().iter().all(|&corner| corner.clamp(room[0], room[1]) == corner);
        require!(
            is_inside && instance.transform.matrix3.determinant() != 0.0,
            "a {} is at {:?}",
            mesh.name,
            instance.bounds()
        );
    }
    Ok(())
}

/// Seen from the front, the side and above, the block and the house cover nearly the same.
pub fn matches_its_block(house: &Subject) -> Verdict {
    let block = Solid::from(
        &BuildData::extract_shell(&house.cells, &house.skin)
            .unwrap()
            .build_block(Footing::level(&house.cells)),
    );
    let [least, most] = house.cells.bounds();
    let [least, size] = [least - Vec3::new(1.0, 0.0, 1.0), most - least + Vec3::new(2.0, 9.0, 2.0)];
    let (mut either, mut both) = (0, 0);
    for index in 0..450 {
        let (way, within) = (
            Vec3::AXES[index % 3],
            (Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * (index / 3) as f32).fract(),
        );
        let hits = [&house.solid, &block]
            .map(|solid| solid.raycast(least + size * within + way * 100.0, -way, 1e3).is_some());
        (either, both) =
            (either + i32::from(hits[0] || hits[1]), both + i32::from(hits[0] && hits[1]));
    }
    require!(100 * both >= 82 * either, "they share {both} of {either} rays");
    Ok(())
}
