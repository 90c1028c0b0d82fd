//! Nodes that put parts and labels where a selection says.

use glam::{IVec2, Vec3};

use super::{Action, HOUSE, Kind, OF, Reader, WITHIN, changing};
use crate::houses::{CellId, Cells, Facing, Layer, Opening, Part, Place, Slot, Spot, name_of};

pub(super) const KINDS: &[Kind] = &[
    Kind::builds("Put", &[HOUSE, OF], put, "Sets, replaces or clears a part at each spot."),
    Kind::builds(
        "Stamp",
        &[HOUSE, OF],
        stamp,
        "Puts one part on the roof of a whole selection, scaled to its size.",
    ),
    Kind::builds("Tag", &[HOUSE, WITHIN], tag, "Labels cells, for Where to find."),
    Kind::builds(
        "Skin",
        &[HOUSE, WITHIN],
        skin,
        "Gives cells a skin layer, which is asked first for their parts' builders.",
    ),
];

const LAYERS: [(&str, Layer); 7] = [
    ("trim", Layer::Trim),
    ("wall", Layer::Wall),
    ("corner", Layer::Corner),
    ("floor", Layer::Floor),
    ("ceiling", Layer::Ceiling),
    ("rug", Layer::Rug),
    ("roof", Layer::OnRoof),
];

fn height_over(house: &Cells, cell: CellId) -> Option<f32> {
    house.roof_height(cell.storey + 1, 2 * cell.plan() + 1).filter(|_| !house.has(cell.raised(1)))
}

fn put(reader: &mut Reader<'_>) -> Action {
    let (parts, layer) = (reader.named_parts("parts"), reader.node.choice("layer", &LAYERS));
    let opening = reader
        .node
        .optional_choice("opening", &[("window", Opening::Window), ("door", Opening::Door)]);
    if parts.is_empty() != reader.node.get("clear", false) {
        reader.node.error("<Put> needs either `parts` or `clear=\"true\"`".into());
    }
    changing(move |given, house| {
        for spot @ Spot { cell, facing, place } in given.spots(house) {
            if layer == Layer::Wall && place != Place::Side {
                return Err("can put walls only on sides; select some with <Match>".into());
            }
            let (slot, lift) = match layer {
                Layer::OnRoof => (cell.raised(1).slot(layer), height_over(house, cell)),
                _ => (spot.slot(layer), Some(0.0)),
            };
            if let Some(lift) = lift.filter(|_| house.has(cell)) {
                let part = parts.get(
                    (given.dice.at(cell).and(facing as u8).share() * parts.len() as f64) as usize,
                );
                house.set(slot, part.map(|part| Part { lift, opening, ..part.of(cell, facing) }));
            }
        }
        Ok(())
    })
}

fn stamp(reader: &mut Reader<'_>) -> Action {
    let part = reader.part(&reader.node.required::<String>("part").unwrap_or_default());
    changing(move |given, house| {
        let top: Vec<CellId> =
            given.cells(house).into_iter().filter(|&id| !house.has(id.raised(1))).collect();
        let Some(&first) = top.first() else { return Ok(()) };
        let [least, most] = [IVec2::min, IVec2::max]
            .map(|pick| top.iter().map(|id| id.plan()).fold(first.plan(), pick));
        let size = most - least + 1;
        let is_level =
            top.iter().all(|&id| id.storey == first.storey && height_over(house, id) == Some(0.0));
        if !is_level || size.element_product() as usize != top.len() {
            return Err("needs a whole rectangle of flat roof".into());
        }
        let scale = Vec3::new(size.x as f32, size.min_element() as f32, size.y as f32);
        let slot = Slot::new(2 * (least + most + 1), first.storey + 1, Layer::OnRoof);
        house.parts.insert(slot, Part { scale, ..part.of(first, Facing::Front) });
        Ok(())
    })
}

fn tag(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let tag = name_of(&node.required::<String>("tag").unwrap_or_default());
    changing(move |given, house| {
        for id in given.cells(house) {
            house.cells.entry(id).and_modify(|cell| cell.tags.push(tag.clone()));
        }
        Ok(())
    })
}

fn skin(Reader { node, .. }: &mut Reader<'_>) -> Action {
    let layer = name_of(&node.required::<String>("layer").unwrap_or_default());
    let chance = node.within("chance", 0.0..=1.0, 1.0);
    changing(move |given, house| {
        for id in given.cells(house).into_iter().filter(|_| given.dice.share() < chance) {
            house.cells.entry(id).and_modify(|cell| cell.skin_layer = Some(layer.clone()));
        }
        Ok(())
    })
}
