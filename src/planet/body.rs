//! Reads the bodies of a file.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec3;

use super::colour::{Colour, Gradient};
use super::sky::{self, Sky};
use super::stack::Setting;
use super::{LoadOptions, Terrain, Vantage, Villages, orbit};
use crate::document::{Diagnostic, Node, Topic, suggestion};
use crate::program::{Graph, Value};

const FORMAT_VERSION: i32 = 1;
/// Earth's, in metres.
pub(crate) const SUN_DISTANCE: f64 = 1.496e11;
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
    pub sky: Sky,
    pub terrain: Terrain,
    /// In its system, whose sun is at the origin unless the file has one. A body with no orbit has
    /// no place, and shares no sky.
    pub position: Option<DVec3>,
    pub views: Vec<(String, Vantage)>,
    pub villages: Villages,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sea {
    pub level: f64,
    /// Linear colours.
    pub shallow: DVec3,
    pub deep: DVec3,
    /// Factors of the waves' steepness, and of how far one sees into the water.
    pub waves: f64,
    pub clarity: f64,
}

impl Sea {
    /// Metres of water that hide the floor. `sea.wgsl` must agree, on the colour too.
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
    let (report, scale) =
        (root.report, Scale::read(root.is("SolarSystem").then(|| root.child("Scale")).flatten()));
    if report.has_error() && root.is("SolarSystem") {
        root.skip();
        return Vec::new();
    }
    let mut outcomes: Vec<Outcome> = (nodes.iter())
        .map(|&node| {
            let definition = read_body(node, seed, scale, options, folder);
            node.report_unknown();
            Outcome { definition, has_error: report.has_error(), diagnostics: report.take() }
        })
        .collect();
    place_in_system(&nodes, &mut outcomes);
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

/// Turns each body's offset from its parent into a position.
fn place_in_system(nodes: &[Node<'_>], outcomes: &mut [Outcome]) {
    let names: Vec<String> =
        outcomes.iter().map(|body| body.definition.name.to_lowercase()).collect();
    let parent_of = |node: &Node<'_>| {
        let name = node.text("parent").filter(|name| !name.is_empty())?;
        let parent = names.iter().position(|other| *other == name.to_lowercase());
        if parent.is_none() && nodes.len() > 1 {
            let message = format!("there is no body `{name}`, so this orbits the sun");
            node.report.say(
                Topic::Warning,
                node.spot_of("parent"),
                message + &suggestion(name, names.iter().map(String::as_str)),
            );
        }
        parent
    };
    let parents: Vec<Option<usize>> = nodes.iter().map(parent_of).collect();
    let offsets: Vec<Option<DVec3>> =
        outcomes.iter().map(|body| body.definition.position).collect();
    let stars: Vec<bool> = outcomes.iter().map(|body| body.definition.is_star).collect();
    // The head of a family needs no orbit. Each is put as far from the sun as Earth is, a radian on.
    let mut spare = (0..).map(|turn| DVec3::X.rotate_y(f64::from(turn)) * SUN_DISTANCE);
    let is_head = |body: usize| !stars[body] && parents.contains(&Some(body));
    let place = |body: usize| offsets[body].or_else(|| is_head(body).then(|| spare.next())?);
    let places: Vec<DVec3> = (0..nodes.len()).map(place).map(Option::unwrap_or_default).collect();
    for (index, Outcome { definition, .. }) in outcomes.iter_mut().enumerate() {
        let line: Vec<usize> = std::iter::successors(Some(index), |&body| parents[body])
            .take(nodes.len() + 1)
            .collect();
        if line.len() > nodes.len() {
            nodes[index].error_at("parent", "these parents go round in a circle".into());
        }
        let is_placed = stars[index] || parents.contains(&Some(index)) || offsets[index].is_some();
        definition.position = is_placed.then(|| line.iter().map(|&body| places[body]).sum());
    }
}

/// The factors of a system's `Scale`.
#[derive(Clone, Copy)]
struct Scale {
    radius: f64,
    orbit: f64,
    air: f64,
    gravity: f64,
}

impl Scale {
    fn read(node: Option<Node<'_>>) -> Self {
        node.inspect(|node| node.ignore(&["angularVelocityScale"]));
        let [radius, orbit, air, gravity] =
            ["planetScale", "orbitScale", "atmosphereScale", "gravityScale"]
                .map(|name| node.map_or(1.0, |node| node.within(name, 1e-6..=1e6, 1.0)));
        Self { radius, orbit, air, gravity }
    }
}

fn read_body(
    node: Node<'_>,
    seed: i64,
    scale: Scale,
    options: &LoadOptions,
    folder: &Path,
) -> Definition {
    node.ignore(&[
        "parent",
        "hasTerrainPhysics",
        "angularVelocity",
        "uniformHeight",
        "radiusScaledSpaceHeightAdjustment",
        "skyShaderEnabled",
    ]);
    node.ignore_children(&["Description", "TerrainShaderData"]);
    let radius =
        node.required::<f64>("radius").and(node.optional_within("radius", RADII)).unwrap_or(1.0);
    let radius = (radius * scale.radius).clamp(*RADII.start(), *RADII.end());
    let terrain = node.child("Terrain");
    let water = terrain.and_then(|terrain| terrain.optional::<Gradient>("waterGradient"));
    let [shallow, deep] =
        water.map_or([DVec3::new(0.006, 0.06, 0.085), DVec3::new(0.003, 0.013, 0.04)], |water| {
            // The game's gradients run on into black, far deeper than light reaches.
            [water.at(0.0), water.at(0.6)]
        });
    let mut sea = Sea { level: node.get("seaLevel", 0.0), shallow, deep, waves: 1.0, clarity: 1.0 };
    if let Some(water) = node.child("Water") {
        water.report.extension(water.spot(), "the element <Water>".into());
        (sea.waves, sea.clarity) =
            (water.within("waves", 0.0..=4.0, 1.0), water.within("clarity", 0.01..=100.0, 1.0));
    }
    let (sea, seed) = (node.get("hasWater", false).then_some(sea), read_seed(node, seed));
    let gravity = node.within("surfaceGravity", 0.0..=1e6, 9.81) * scale.gravity;
    let sky = Sky::read(
        node,
        &sky::Ground { radius, gravity, has_sea: sea.is_some(), seed, air_scale: scale.air },
    );
    let setting = Setting {
        radius,
        seed,
        folder,
        images: &options.images,
        is_from_game: sky::is_from_game(node),
        is_temperate: sky.clouds.is_some(),
    };
    let terrain = Terrain::read(node, terrain, &setting, sea, options);
    Definition {
        name: node.get("name", "planet".to_owned()),
        radius,
        gravity,
        sky,
        position: node.child("Orbit").map(|node| orbit::read_offset(node, scale.orbit)),
        is_star: node.choice("planetType", &[("Planet", false), ("Sun", true)]),
        seed,
        sea,
        views: node.children("View").into_iter().map(Vantage::read).collect(),
        villages: Villages::read(node, radius, &terrain.biome_names, folder),
        terrain,
    }
}
