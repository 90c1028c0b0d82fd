//! Addresses in a house.

use glam::{IVec2, Mat3, Vec3};

/// A cell's side, in metres.
pub const CELL: f32 = 2.0;
/// A storey's height, in metres.
pub const STOREY: f32 = 3.0;

/// A number of quarter turns, anticlockwise seen from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Facing {
    /// Towards +Z.
    #[default]
    Front,
    /// Towards +X.
    Right,
    /// Towards -Z.
    Back,
    /// Towards -X.
    Left,
}

impl Facing {
    /// In order of their turns.
    pub const ALL: [Self; 4] = [Self::Front, Self::Right, Self::Back, Self::Left];
    pub(super) const NAMED: [(&str, Self); 4] = [
        ("front", Self::Front),
        ("right", Self::Right),
        ("back", Self::Back),
        ("left", Self::Left),
    ];

    /// So many quarter turns further.
    #[must_use]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The x and z of a step that way.
    pub fn step(self) -> IVec2 {
        [IVec2::Y, IVec2::X, IVec2::NEG_Y, IVec2::NEG_X][self as usize]
    }

    /// Turns +Z to it.
    pub fn rotation(self) -> Mat3 {
        let [x, z] = self.step().as_vec2().to_array();
        Mat3::from_cols(Vec3::new(z, 0.0, -x), Vec3::Y, Vec3::new(x, 0.0, z))
    }

    /// A step to the corner between it and the next.
    pub(super) fn diagonal(self) -> IVec2 {
        self.step() + self.turned(1).step()
    }
}

/// Names a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellId {
    /// From 0 on the ground.
    pub storey: i16,
    /// Towards the front.
    pub z: i16,
    /// Towards the right, as seen from the street.
    pub x: i16,
}

impl CellId {
    pub(super) fn new(plan: IVec2, storey: i16) -> Self {
        Self { storey, z: plan.y as i16, x: plan.x as i16 }
    }

    /// Its x and z.
    pub fn plan(self) -> IVec2 {
        IVec2::new(self.x.into(), self.z.into())
    }

    pub(super) fn moved(self, by: IVec2) -> Self {
        Self::new(self.plan() + by, self.storey)
    }

    /// The one beside it.
    #[must_use]
    pub fn toward(self, facing: Facing) -> Self {
        self.moved(facing.step())
    }

    /// The one so many storeys higher.
    #[must_use]
    pub fn raised(self, storeys: i16) -> Self {
        Self { storey: self.storey + storeys, ..self }
    }

    /// The middle of its floor.
    pub fn middle(self) -> Vec3 {
        self.slot(Layer::Floor).position()
    }

    /// The slot in its middle.
    pub fn slot(self, layer: Layer) -> Slot {
        self.slot_at(IVec2::ZERO, layer)
    }

    /// The slot that it shares with a neighbour.
    pub fn side(self, facing: Facing, layer: Layer) -> Slot {
        self.slot_at(2 * facing.step(), layer)
    }

    /// `offset` is in half metres from its middle.
    pub(super) fn slot_at(self, offset: IVec2, layer: Layer) -> Slot {
        Slot::new(4 * self.plan() + 2 + offset, self.storey, layer)
    }
}

impl std::fmt::Display for CellId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the cell at x {}, z {} of storey {}", self.x, self.z, self.storey)
    }
}

/// What a slot is for. Parts in different layers can share a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    /// Plinths and stilts, and what closes a floor from below.
    Footing,
    /// The top step, which is repeated down to the ground.
    Steps,
    /// A cell's floor.
    Floor,
    /// A cell's ceiling.
    Ceiling,
    /// Walls, windows and doorways. Each is built twice, once for each side.
    Wall,
    /// What fills the notch where two walls meet.
    Corner,
    /// What swings in a doorway.
    Leaf,
    /// Rails and ornaments.
    Trim,
    /// Stairs and furniture.
    Prop,
    /// What lies on a floor and is walked over.
    Rug,
    /// What lights a room.
    Lamp,
    /// A quarter of a cell's roof.
    Roof,
    /// Eaves, ridges and parapets.
    RoofTrim,
    /// The wall under the end of a roof.
    Gable,
    /// Chimneys, dormers and domes.
    OnRoof,
}

/// A place for one part. Neighbouring cells name the same slot, so a wall cannot be doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// A roof is in the storey above the cells that it covers.
    pub storey: i16,
    /// In half metres.
    pub z: i16,
    /// In half metres.
    pub x: i16,
    /// What it is for.
    pub layer: Layer,
}

impl Slot {
    pub(super) fn new(plan: IVec2, storey: i16, layer: Layer) -> Self {
        Self { storey, z: plan.y as i16, x: plan.x as i16, layer }
    }

    /// Where it is, at the level of its storey's floor.
    pub fn position(self) -> Vec3 {
        Vec3::new(self.x.into(), self.storey.into(), self.z.into()) * Vec3::new(0.5, STOREY, 0.5)
    }

    /// The cell that a part here looks into, whether or not the house has it.
    pub fn looks_into(self, facing: Facing) -> CellId {
        let just_ahead = 2 * IVec2::new(self.x.into(), self.z.into()) + facing.diagonal();
        CellId::new(just_ahead >> 3, self.storey)
    }
}

/// Orders by storey, z and x in one comparison, since looking cells up is most of a pipeline's work.
macro_rules! ordered_by_rank {
    ($type:ty, |$it:ident| $last:expr) => {
        impl Ord for $type {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                let rank = |$it: &Self| {
                    (i64::from($it.storey) << 40)
                        + (i64::from($it.z) << 24)
                        + (i64::from($it.x) << 8)
                        + $last
                };
                rank(self).cmp(&rank(other))
            }
        }

        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }
    };
}
ordered_by_rank!(CellId, |cell| 0);
ordered_by_rank!(Slot, |slot| slot.layer as i64);

/// Which bit of a cell is selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// All of it.
    Cell,
    /// The side that it faces.
    Side,
    /// The corner between that side and the next.
    Corner,
}

/// One member of a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// It need not be in the house.
    pub cell: CellId,
    /// Which bit of it.
    pub place: Place,
    /// The way that a part put there would face.
    pub facing: Facing,
}

impl From<CellId> for Spot {
    fn from(cell: CellId) -> Self {
        Self { cell, place: Place::Cell, facing: Facing::Front }
    }
}

impl Spot {
    pub(super) fn side(cell: CellId, facing: Facing) -> Self {
        Self { cell, place: Place::Side, facing }
    }

    /// Its slot in a layer.
    pub fn slot(self, layer: Layer) -> Slot {
        let offset = [IVec2::ZERO, self.facing.step(), self.facing.diagonal()][self.place as usize];
        self.cell.slot_at(2 * offset, layer)
    }
}
