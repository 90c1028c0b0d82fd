//! The second step: sorts parts into floors and rooms, and finds each one's builder.

use glam::Vec3;

use super::skin::{Builder, Definition, Sheet};
use super::{Cells, Dice, Facing, Finish, Layer, Name, Opening, Part, Skin, Slot};
use crate::document::LoadError;

/// A lamp hangs this many metres over the floor, and a window's middle is about so high.
const LAMP_HEIGHT: f32 = 2.3;
const WINDOW_HEIGHT: f32 = 1.6;
/// In one house: its shapes, and their vertices.
const MOST: [usize; 2] = [1_000_000, 40_000_000];

/// The instructions for building one house.
pub struct BuildData<'h> {
    /// From the ground up. The last holds the highest roof.
    pub floors: Vec<FloorData<'h>>,
    pub(super) cells: &'h Cells,
    pub(super) skin: &'h Definition,
    pub(super) dice: Dice,
    /// For each pair of a skin layer and a room, each material as it was found there.
    pub(super) coats: Vec<Vec<Coat>>,
}

/// One storey's parts.
#[derive(Default)]
#[non_exhaustive]
pub struct FloorData<'h> {
    /// What is seen from outside.
    pub outside: Vec<Item<'h>>,
    /// What is seen from within each room.
    pub rooms: Vec<RoomData<'h>>,
}

/// One room's parts, with its own side of each wall.
#[non_exhaustive]
pub struct RoomData<'h> {
    /// An index into [`Cells::rooms`], or none for the cells that are in no room.
    pub room: Option<usize>,
    /// In order.
    pub items: Vec<Item<'h>>,
}

/// A part, or one side of a wall, with its builder.
#[non_exhaustive]
pub struct Item<'h> {
    /// Where it is.
    pub slot: Slot,
    /// What it is.
    pub part: &'h Part,
    /// The part's own, or the opposite for the back of a wall.
    pub facing: Facing,
    pub(super) builder: &'h Builder,
    pub(super) coats: usize,
}

/// A material, with its colour drawn.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub colour: Vec3,
    pub finish: Finish,
    pub wear: f32,
}

/// What lights one room.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RoomLight {
    /// Where its lamp is.
    pub lamp: Option<Vec3>,
    /// The middle of each window, and the way into the room.
    pub windows: Vec<(Vec3, Facing)>,
}

/// The sheets that are asked for a part, first to last.
struct Context<'h> {
    key: (Option<&'h Name>, Option<usize>),
    sheets: Vec<&'h Sheet>,
}

impl<'h> BuildData<'h> {
    /// Asks the cell's skin layer first, then its room's interior, then the house's palettes and the
    /// skin itself. A part with no builder is an error at the node that made it.
    pub fn extract(cells: &'h Cells, skin: &'h Skin) -> Result<Self, LoadError> {
        Self::new(cells, &skin.0, true)
    }

    /// As [`Self::extract`], with only what is seen from outside.
    pub fn extract_shell(cells: &'h Cells, skin: &'h Skin) -> Result<Self, LoadError> {
        Self::new(cells, &skin.0, false)
    }

    fn new(cells: &'h Cells, skin: &'h Definition, has_inside: bool) -> Result<Self, LoadError> {
        let mut data = Self {
            floors: Vec::new(),
            cells,
            skin,
            dice: Dice(1).and(cells.seed),
            coats: Vec::new(),
        };
        let (mut contexts, mut size) = (Vec::<Context<'h>>::new(), [0; 2]);
        for (slot, part) in cells.parts() {
            for turns in [0, 2].into_iter().take(if slot.layer == Layer::Wall { 2 } else { 1 }) {
                let facing = part.facing.turned(turns);
                let indoors = (Layer::Floor..Layer::Roof)
                    .contains(&slot.layer)
                    .then(|| cells.cell(slot.looks_into(facing)))
                    .flatten();
                if indoors.is_some() && !has_inside {
                    continue;
                }
                let layer = indoors
                    .or_else(|| cells.cell(part.cell))
                    .and_then(|cell| cell.skin_layer.as_ref());
                let key @ (_, room) = (layer, indoors.and_then(|cell| cell.room));
                let coats =
                    contexts.iter().rposition(|context| context.key == key).unwrap_or_else(|| {
                        contexts.push(data.context(key));
                        contexts.len() - 1
                    });
                let builder = data.builder(&contexts[coats], (slot, part), indoors.is_some())?;
                size = [
                    size[0] + builder.len(),
                    size[1]
                        + builder
                            .iter()
                            .map(|shape| skin.meshes[shape.mesh].points.len())
                            .sum::<usize>(),
                ];
                if size[0] > MOST[0] || size[1] > MOST[1] {
                    let why = format!(
                        "in the skin `{}`, this house has more than the limit of {} shapes or {} vertices",
                        skin.name, MOST[0], MOST[1]
                    );
                    return Err(LoadError::Invalid(
                        cells
                            .bookmarks
                            .get(usize::from(part.maker))
                            .map(|node| node.saying(&why))
                            .into_iter()
                            .collect(),
                    ));
                }
                data.file(Item { slot, part, facing, builder, coats }, indoors.map(|_| room));
            }
        }
        Ok(data)
    }

    fn context(&mut self, key @ (layer, room): (Option<&'h Name>, Option<usize>)) -> Context<'h> {
        let (skin, room) = (self.skin, room.map(|room| &self.cells.rooms[room]));
        let interior = room.and_then(|room| skin.interiors.get(&room.role));
        let palettes = (0_u16..)
            .zip(&skin.palettes)
            .filter_map(|(index, options)| self.dice.and(index).weighted(options));
        let sheets: Vec<&Sheet> = [layer.and_then(|layer| skin.layers.get(layer)), interior]
            .into_iter()
            .flatten()
            .chain(palettes)
            .chain([&skin.house])
            .collect();
        let coat = |(index, name): (usize, &Name)| {
            let found =
                sheets.iter().find_map(|sheet| Some((*sheet, sheet.materials.get(&index)?)));
            found.map_or(
                Coat { colour: Vec3::ONE, finish: Finish::Plain, wear: 0.0 },
                |(sheet, material)| {
                    let is_by_room = interior.is_some_and(|interior| std::ptr::eq(interior, sheet));
                    let dice = room
                        .filter(|_| is_by_room)
                        .map_or(self.dice, |room| self.dice.at(room.cells[0]))
                        .named(name);
                    let colour =
                        material.colours[(dice.share() * material.colours.len() as f64) as usize];
                    Coat { colour, finish: material.finish, wear: material.wear }
                },
            )
        };
        self.coats.push(skin.material_names.iter().enumerate().map(coat).collect());
        Context { key, sheets }
    }

    fn builder(
        &self,
        context: &Context<'h>,
        (slot, part): (Slot, &Part),
        is_inside: bool,
    ) -> Result<&'h Builder, LoadError> {
        let mut variants = context.sheets.iter().filter_map(|sheet| sheet.parts.get(&part.name));
        variants
            .find_map(|sides| self.dice_at(slot).weighted(&sides[usize::from(is_inside)]))
            .ok_or_else(|| {
                let side = if is_inside { " indoors here" } else { " outdoors here" };
                LoadError::Invalid(vec![self.skin.lacks(
                    &part.name,
                    side,
                    &self.cells.bookmarks[usize::from(part.maker)],
                )])
            })
    }

    pub(super) fn dice_at(&self, Slot { storey, z, x, layer }: Slot) -> Dice {
        self.dice.at(super::CellId { storey: storey * 16 + layer as i16, z, x })
    }

    fn file(&mut self, item: Item<'h>, room: Option<Option<usize>>) {
        let storey = item.slot.storey.max(0) as usize;
        self.floors.resize_with(self.floors.len().max(storey + 1), FloorData::default);
        let FloorData { outside, rooms } = &mut self.floors[storey];
        match room.map(|room| (room, rooms.iter().position(|data| data.room == room))) {
            None => outside.push(item),
            Some((_, Some(index))) => rooms[index].items.push(item),
            Some((room, None)) => rooms.push(RoomData { room, items: vec![item] }),
        }
    }
}

impl RoomData<'_> {
    pub(super) fn light(&self) -> RoomLight {
        let at = |item: &Item<'_>, height: f32| item.slot.position() + Vec3::Y * height;
        let windows = self.items.iter().filter(|item| item.part.opening == Some(Opening::Window));
        RoomLight {
            lamp: self
                .items
                .iter()
                .find(|item| item.slot.layer == Layer::Lamp)
                .map(|item| at(item, LAMP_HEIGHT)),
            windows: windows.map(|item| (at(item, WINDOW_HEIGHT), item.facing)).collect(),
        }
    }
}
