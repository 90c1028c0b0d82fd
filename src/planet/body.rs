//! Reads the bodies of a file.

use glam::DVec3;

use super::colour::Gradient;
use super::{Terrain, Vantage};
use crate::document::Node;

const FORMAT_VERSION: i32 = 1;
const MOST_BODIES: usize = 1000;
const RADII: std::ops::RangeInclusive<f64> = 0.01..=1e10;

/// One body, as its file gives it.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub radius: f64,
    pub gravity: f64,
    pub is_star: bool,
    pub sea: Option<Sea>,
    pub terrain: Terrain,
    pub views: Vec<(String, Vantage)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sea {
    pub level: f64,
    /// Linear colours.
    pub shallow: DVec3,
    pub deep: DVec3,
}

pub(crate) fn read_bodies(root: Node<'_>) -> Vec<Definition> {
    let refuse = |message: String| {
        root.refuse(message);
        Vec::new()
    };
    if !root.is_readable_version(FORMAT_VERSION) {
        return Vec::new();
    }
    let nodes = if root.is("SolarSystem") {
        root.ignore(&["name", "id"]);
        root.ignore_children(&["Scale"]);
        root.children("Planet")
    } else if root.is("Planet") || root.is("CelestialBody") {
        vec![root]
    } else {
        return refuse(format!(
            "the root must be <Planet> or <SolarSystem>, not <{}>",
            root.name()
        ));
    };
    if !(1..=MOST_BODIES).contains(&nodes.len()) {
        return refuse(format!("a system has from 1 to a limit of {MOST_BODIES} <Planet>s"));
    }
    let mut bodies: Vec<Definition> = Vec::new();
    for node in nodes {
        let body = read_body(node);
        if bodies.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&body.name)) {
            node.error_at("name", format!("an earlier body is also named `{}`", body.name));
        }
        bodies.push(body);
    }
    bodies
}

fn read_body(node: Node<'_>) -> Definition {
    node.ignore(&[
        "parent",
        "hasTerrainPhysics",
        "angularVelocity",
        "uniformHeight",
        "radiusScaledSpaceHeightAdjustment",
        "skyShaderEnabled",
    ]);
    node.ignore_children(&[
        "Description",
        "Atmosphere",
        "Orbit",
        "TerrainShaderData",
        "SkyShaderData",
    ]);
    let radius =
        node.required::<f64>("radius").and(node.optional_within("radius", RADII)).unwrap_or(1.0);
    let terrain = node.child("Terrain");
    let water = terrain.and_then(|terrain| terrain.optional::<Gradient>("waterGradient"));
    let [shallow, deep] =
        water.map_or([DVec3::new(0.012, 0.095, 0.14), DVec3::new(0.004, 0.02, 0.07)], |water| {
            // The game's gradients run on into black, far deeper than light reaches.
            [water.at(0.0), water.at(0.6)]
        });
    let sea = Sea { level: node.get("seaLevel", 0.0), shallow, deep };
    Definition {
        name: node.get("name", "planet".to_owned()),
        radius,
        gravity: node.within("surfaceGravity", 0.0..=1e6, 9.81),
        is_star: node.choice("planetType", &[("Planet", false), ("Sun", true)]),
        sea: node.get("hasWater", false).then_some(sea),
        terrain: Terrain::read(terrain, radius),
        views: node.children("View").into_iter().map(Vantage::read).collect(),
    }
}
