//! All that modifiers say of how the ground looks. Each part is a sum that biomes add to.

use glam::DVec3;

use super::colour::Colour;
use crate::document::Node;
use crate::program::Value;

/// Red, green and blue; smoothness; how metallic it is; the share of each of [`MATERIALS`]; and how
/// thickly each [`Plant`] grows. `tiles.wgsl` must agree.
pub(super) type Look = [Value; PARTS];
pub(super) const PARTS: usize = FIRST_PLANT + 4;
pub(super) const FIRST_PLANT: usize = FIRST_MATERIAL + MATERIALS.len();
pub(super) const SMOOTHNESS: usize = 3;
pub(super) const FIRST_MATERIAL: usize = 5;

/// Each with its part.
pub(super) const MATERIALS: [(&str, usize); 5] =
    [("Rock", 5), ("Grass", 6), ("Sand", 7), ("Snow", 8), ("Dirt", 9)];
/// Words in the name of one of the game's textures, and the material that stands for it.
const TEXTURE_WORDS: [(&str, usize); 9] = [
    ("slope", 5),
    ("wall", 5),
    ("rock", 5),
    ("cliff", 5),
    ("grass", 6),
    ("sand", 7),
    ("snow", 8),
    ("ice", 8),
    ("", 9),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plant {
    Conifer,
    Broadleaf,
    Boulder,
    Grass,
}

/// What all of a body's plants of one kind share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Species {
    /// Metres.
    pub size: f64,
    /// Linear. With none, it takes after the ground.
    pub colour: Option<DVec3>,
}

impl Plant {
    pub const ALL: [Self; 4] = [Self::Conifer, Self::Broadleaf, Self::Boulder, Self::Grass];

    pub fn usual(self) -> Species {
        let (size, colour) = match self {
            Self::Conifer => (20.0, Some(Colour::srgb(0.2, 0.29, 0.15).0)),
            Self::Broadleaf => (15.0, Some(Colour::srgb(0.29, 0.38, 0.14).0)),
            Self::Boulder => (0.1, None),
            Self::Grass => (0.35, None),
        };
        Species { size, colour }
    }
}

pub(super) fn material_of_texture(path: &str) -> usize {
    let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    TEXTURE_WORDS
        .iter()
        .find(|(word, _)| name.contains(word))
        .map_or(FIRST_MATERIAL, |&(_, part)| part)
}

/// All but the colour. `textures` gives the material of each `textureIndex`.
pub(super) fn read_finish(node: Node<'_>, textures: &[usize]) -> [f64; FIRST_PLANT] {
    let mut parts = [0.0; FIRST_PLANT];
    parts[SMOOTHNESS] = node.get("smoothness", 0.0);
    parts[SMOOTHNESS + 1] = node.get("metallicness", 0.0);
    node.own_attribute("material");
    let by_index = node
        .optional::<i32>("textureIndex")
        .and_then(|index| textures.get(usize::try_from(index).ok()?).copied());
    if let Some(material) = node.optional_choice("material", &MATERIALS).or(by_index) {
        parts[material] = 1.0;
    }
    parts
}

pub(super) fn read_look(node: Node<'_>, colour: Colour, textures: &[usize]) -> [f64; FIRST_PLANT] {
    let mut parts = read_finish(node, textures);
    colour.0.write_to_slice(&mut parts);
    parts
}

/// A look that starts with `parts`.
pub(super) fn padded(parts: &[Value]) -> Look {
    std::array::from_fn(|part| parts.get(part).copied().unwrap_or(Value::ZERO))
}
