//! Reads the bodies of a file.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec3;

use super::colour::{Colour, Gradient};
use super::stack::Setting;
use super::{LoadOptions, Terrain, Vantage};
use crate::document::{Diagnostic, Node, Topic};
use crate::program::{Graph, Value};

const FORMAT_VERSION: i32 = 1;
const MOST_BODIES: usize = 1000;
const RADII: std::ops::RangeInclusive<f64> = 0.01..=1e10;

/// One body, as its file gives it.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub radius: f64,
    pub seed: i64,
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

impl Sea {
    /// Metres of water that hide the floor. `compose.wgsl` must agree, on the colour too.
    pub const OPAQUE_DEPTH: f64 = 250.0;

    /// Its colour by depth, in the finishing stage.
    pub(super) fn colour(self, graph: &mut Graph) -> [Value; 3] {
        let shallowness = graph.ramp(Value::HEIGHT, [self.level - Self::OPAQUE_DEPTH, self.level]);
        let share = graph.power_of(shallowness, 4.0);
        let [deep, shallow] = [self.deep, self.shallow].map(|end| Colour(end).lower(graph));
        [0, 1, 2].map(|channel| graph.mix(deep[channel], shallow[channel], share))
    }
}

/// What came of reading one body.
pub(crate) struct Outcome {
    /// It must not be used if there is an error.
    pub definition: Definition,
    pub has_error: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// What is said of the file as a whole is left in its report. Paths are relative to `folder`.
pub(crate) fn read_bodies(root: Node<'_>, options: &LoadOptions, folder: &Path) -> Vec<Outcome> {
    let refuse = |message: String| {
        root.refuse(message);
        Vec::new()
    };
    root.own_attribute("formatVersion");
    if !root.is_readable_version(FORMAT_VERSION) {
        return Vec::new();
    }
    let (nodes, seed) = if root.is("SolarSystem") {
        root.ignore(&["name", "id"]);
        root.ignore_children(&["Scale"]);
        (root.children("Planet"), read_seed(root, options.seed))
    } else if root.is("Planet") || root.is("CelestialBody") {
        root.report.extension(root.spot(), "a body with no <SolarSystem> around it".into());
        (vec![root], options.seed)
    } else {
        return refuse(format!(
            "the root must be <Planet> or <SolarSystem>, not <{}>",
            root.name()
        ));
    };
    if !(1..=MOST_BODIES).contains(&nodes.len()) {
        return refuse(format!("a system has from 1 to a limit of {MOST_BODIES} <Planet>s"));
    }
    let report = root.report;
    if report.has_error() && root.is("SolarSystem") {
        root.skip();
        return Vec::new();
    }
    let outcomes: Vec<Outcome> = (nodes.iter())
        .map(|&node| {
            let definition = read_body(node, seed, options, folder);
            node.report_unknown();
            Outcome { definition, has_error: report.has_error(), diagnostics: report.take() }
        })
        .collect();
    let (mut names, mut stand_ins) = (BTreeSet::new(), BTreeSet::new());
    for (node, Outcome { definition: Definition { name, terrain, .. }, .. }) in
        nodes.iter().zip(&outcomes)
    {
        if !names.insert(name.to_lowercase()) {
            node.error_at("name", format!("an earlier body is also named `{name}`"));
        }
        stand_ins.extend(&terrain.stand_ins);
    }
    if !stand_ins.is_empty() {
        let list = stand_ins.into_iter().collect::<Vec<&str>>().join(", ");
        let message =
            "the game's formula is not public, so these use terrane's and differ in detail";
        report.say(Topic::Note, root.spot(), format!("{message}: {list}"));
    }
    outcomes
}

fn read_seed(node: Node<'_>, outer: i64) -> i64 {
    node.own_attribute("seed");
    outer.wrapping_add(node.get("seed", 0))
}

fn read_body(node: Node<'_>, seed: i64, options: &LoadOptions, folder: &Path) -> Definition {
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
    let (sea, seed) = (node.get("hasWater", false).then_some(sea), read_seed(node, seed));
    Definition {
        name: node.get("name", "planet".to_owned()),
        radius,
        gravity: node.within("surfaceGravity", 0.0..=1e6, 9.81),
        is_star: node.choice("planetType", &[("Planet", false), ("Sun", true)]),
        seed,
        sea,
        views: node.children("View").into_iter().map(Vantage::read).collect(),
        terrain: Terrain::read(node, terrain, &Setting { radius, seed, folder }, sea, options),
    }
}
