//! The game's material settings and data for mods. Only the names of its textures count.

use super::{Kind, Node, Pass, Stack};
use crate::planet::look::material_of_texture;

pub(super) const KINDS: &[Kind] = &[
    Kind::game("Material.TerrainDetailSplatmap", Pass::Biome, terrain_detail_splatmap),
    Kind::game("Material.WaterMaterialModifier", Pass::Final, water_material),
    Kind::game("Material.TerrainMaterialModifier", Pass::Final, |node, _| node.skip()),
    Kind::game("VertexData.CustomData.UpdateCustomDataFloat", Pass::Final, |node, _| node.skip()),
    Kind::game("VertexData.CustomData.UpdateCustomDataDouble", Pass::Final, |node, _| node.skip()),
    Kind::game("VertexData.CustomData.UpdateCustomDataVector2d", Pass::Final, |node, _| {
        node.skip()
    }),
    Kind::game("VertexData.CustomData.UpdateCustomDataVector3d", Pass::Final, |node, _| {
        node.skip()
    }),
    Kind::game("VertexData.CustomData.UpdateCustomDataVector4d", Pass::Final, |node, _| {
        node.skip()
    }),
];

fn terrain_detail_splatmap(node: Node<'_>, stack: &mut Stack) {
    node.ignore_children(&["DistanceBlendedTextures", "GroundDetailTextures"]);
    let textures = node.list("DistanceBlendedTextures", "Texture").into_iter();
    stack.textures = textures
        .map(|texture| material_of_texture(texture.text("path").unwrap_or_default()))
        .collect();
}

fn water_material(node: Node<'_>, _: &mut Stack) {
    node.ignore(&[
        "transparencyStrength",
        "transparencyDepth",
        "planetNormalWeight",
        "foamDepth",
        "foamStrength",
        "foamColor",
    ]);
    node.ignore_children(&["TilingConfig"]);
}
