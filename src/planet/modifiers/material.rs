//! The game's material settings. They are accepted, and change nothing that terrane draws.

use super::{Kind, Node, Pass, Stack};

pub(super) const KINDS: &[Kind] = &[
    Kind::new("TerrainDetailSplatmap", Pass::Final, terrain_detail_splatmap),
    Kind::new("WaterMaterialModifier", Pass::Final, water_material),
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
