//! The game's material settings and data for mods. They are accepted, and change nothing that terrane draws.

use super::{Kind, Node, Pass, Stack};

pub(super) const KINDS: &[Kind] = &[
    Kind::game("Material.TerrainDetailSplatmap", Pass::Final, terrain_detail_splatmap),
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

fn terrain_detail_splatmap(node: Node<'_>, _: &mut Stack) {
    node.ignore_children(&["DistanceBlendedTextures", "GroundDetailTextures"]);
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
