//! Reads where a body has villages and houses.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::document::{Between, Colour, Diagnostic, FromText, Node, suggestion};
use crate::houses::{Dice, HouseSite, Pipeline, Site, Skin, VillageSite, beside, passed_on};
use crate::sphere::LatLon;

/// In metres. On a smaller body, a village would not fit within its cell.
const LEAST_RADIUS: f64 = 1000.0;
const MOST_RULES: usize = 64;
const MOST_SITES: usize = 100_000;

#[derive(Debug, Default)]
pub(crate) struct Villages {
    /// Metres between the places that are tried.
    pub spacing: f64,
    pub rules: Vec<Rule>,
    /// Each with where it stands in the file.
    pub sites: Vec<(Site, Diagnostic)>,
    pub sources: Vec<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// With none, any.
    pub biomes: Vec<usize>,
    /// In degrees.
    pub slope: Between,
    pub height: Between,
    pub density: f64,
    style: Style,
}

#[derive(Debug)]
struct Style {
    houses: Between,
    pipelines: Vec<(f64, Pipeline)>,
    landmarks: Vec<(f64, Pipeline)>,
    skins: Vec<(f64, Skin)>,
    path_colour: [f64; 3],
}

impl Rule {
    pub fn site(&self, at: LatLon, seed: i64) -> Option<VillageSite> {
        self.style.site(at, seed)
    }
}

impl Style {
    fn site(&self, at: LatLon, seed: i64) -> Option<VillageSite> {
        let dice = Dice(2).and(seed);
        Some(VillageSite {
            seed,
            houses: self.houses.whole_at(dice.share()) as u32,
            landmark: dice.and(1).weighted(&self.landmarks).cloned(),
            path_colour: self.path_colour,
            ..VillageSite::new(
                at,
                self.pipelines.clone(),
                dice.and(2).weighted(&self.skins)?.clone(),
            )
        })
    }
}

/// Opens each file once.
struct Library<'l> {
    folder: &'l Path,
    pipelines: FxHashMap<PathBuf, Option<Pipeline>>,
    skins: FxHashMap<PathBuf, Option<Skin>>,
    tried: Vec<(Pipeline, Skin)>,
}

impl Villages {
    pub(super) fn read(body: Node<'_>, radius: f64, biomes: &[String], folder: &Path) -> Self {
        let Some(node) = body.child("Villages") else { return Self::default() };
        node.report.extension(node.spot(), "the element <Villages>".into());
        let (rules, sites) = (node.children("Rule"), node.children_among(&["House", "Village"]));
        if rules.len() > MOST_RULES || sites.len() > MOST_SITES {
            node.refuse(format!(
                "a body has a limit of {MOST_RULES} rules and {MOST_SITES} placed houses"
            ));
            return Self::default();
        } else if radius < LEAST_RADIUS && !rules.is_empty() {
            node.error(format!("rules for villages need a radius of at least {LEAST_RADIUS} m"));
        }
        let mut library = Library {
            folder,
            pipelines: Default::default(),
            skins: Default::default(),
            tried: Default::default(),
        };
        let rules = rules.into_iter().map(|rule| library.rule(rule, biomes)).collect();
        let sites = sites
            .into_iter()
            .filter_map(|site| Some((library.site(site)?, site.bookmark())))
            .collect();
        let of_skins = library.skins.values().flatten().flat_map(|skin| skin.sources());
        let sources = library
            .pipelines
            .keys()
            .filter(|path| path.is_file())
            .chain(of_skins)
            .cloned()
            .collect();
        Self { spacing: node.within("spacing", 2000.0..=1e7, 5000.0), rules, sites, sources }
    }
}

impl Library<'_> {
    fn rule(&mut self, node: Node<'_>, names: &[String]) -> Rule {
        let biome = |name: &String| {
            let by_name = names.iter().position(|own| own.to_lowercase() == name.to_lowercase());
            let found = by_name.or(name.parse().ok().filter(|&index| index < names.len().max(1)));
            if found.is_none() {
                node.error_at(
                    "biomes",
                    format!(
                        "there is no biome `{name}`{}",
                        suggestion(name, names.iter().map(String::as_str))
                    ),
                );
            }
            found
        };
        Rule {
            biomes: node
                .get::<Vec<String>>("biomes", Vec::new())
                .iter()
                .filter_map(biome)
                .collect(),
            slope: node.between("slope", 0.0..=90.0).map_or(Between(0.0, 8.0), |slope| {
                if slope.0 == slope.1 { Between(0.0, slope.1) } else { slope }
            }),
            height: node.between("height", -1e9..=1e9).unwrap_or(Between(-1e9, 1e9)),
            density: node.within("density", 0.0..=1.0, 0.5),
            style: self.style(node),
        }
    }

    fn style(&mut self, node: Node<'_>) -> Style {
        let [pipelines, landmarks] =
            [("pipelines", "cottage"), ("landmarks", "")].map(|(name, usual)| {
                weighted(node, name, usual, |source| self.pipeline(node, name, source))
            });
        let skins = weighted(node, "skins", "village", |source| self.skin(node, "skins", source));
        for (_, pipeline) in pipelines.iter().chain(&landmarks) {
            skins.iter().for_each(|(_, skin)| self.try_out(node, pipeline, skin));
        }
        Style {
            houses: node
                .whole_between("houses", 1.0..=VillageSite::MOST_HOUSES.into())
                .unwrap_or(Between(10.0, 30.0)),
            pipelines,
            landmarks,
            skins,
            path_colour: node
                .optional::<Colour>("pathColor")
                .map_or(VillageSite::EARTH, |colour| {
                    colour.to_srgb().map(|part| f64::from(part) / 255.0)
                }),
        }
    }

    fn site(&mut self, node: Node<'_>) -> Option<Site> {
        let degrees = |name: &'static str, most: f64| {
            node.required::<f64>(name).and_then(|_| node.optional_within(name, -most..=most))
        };
        let (at, seed) = (
            degrees("lat", 90.0).zip(degrees("lon", 720.0)).map(|(lat, lon)| LatLon::new(lat, lon)),
            node.get("seed", 0),
        );
        if node.is("Village") {
            return self.style(node).site(at?, seed).map(Site::from);
        }
        let heading = node.within("heading", -720.0..=720.0, 180.0);
        let pipeline = self.pipeline(node, "pipeline", node.text("pipeline").unwrap_or("cottage"));
        let (pipeline, skin) =
            pipeline.zip(self.skin(node, "skin", node.text("skin").unwrap_or("village")))?;
        self.try_out(node, &pipeline, &skin);
        Some(HouseSite { heading, seed, ..HouseSite::new(at?, pipeline, skin) }.into())
    }

    fn pipeline(&mut self, node: Node<'_>, attribute: &str, source: &str) -> Option<Pipeline> {
        let open = |path: &PathBuf| {
            passed_on(node, attribute, Pipeline::open(path))
                .inspect(|pipeline| node.report.adopt(pipeline.warnings()))
        };
        self.pipelines
            .entry(beside(self.folder, source, &Pipeline::BUILT_IN))
            .or_insert_with_key(open)
            .clone()
    }

    fn skin(&mut self, node: Node<'_>, attribute: &str, source: &str) -> Option<Skin> {
        let open = |path: &PathBuf| {
            passed_on(node, attribute, Skin::open(path))
                .inspect(|skin| node.report.adopt(skin.warnings()))
        };
        self.skins
            .entry(beside(self.folder, source, &Skin::BUILT_IN))
            .or_insert_with_key(open)
            .clone()
    }

    /// A house that fails is left out of its village, so one that always would is an error now.
    fn try_out(&mut self, node: Node<'_>, pipeline: &Pipeline, skin: &Skin) {
        let pair = (pipeline.clone(), skin.clone());
        // The tests see to the built-in ones.
        let is_built_in = skin.sources().is_empty()
            && Pipeline::BUILT_IN
                .iter()
                .any(|name| Pipeline::open(name).is_ok_and(|own| own == pair.0));
        if !is_built_in && !self.tried.contains(&pair) {
            self.tried.push(pair);
            passed_on(node, "", skin.try_on(pipeline));
        }
    }
}

/// A list such as `cottage*3, tower`.
fn weighted<T>(
    node: Node<'_>,
    attribute: &'static str,
    usual: &str,
    mut open: impl FnMut(&str) -> Option<T>,
) -> Vec<(f64, T)> {
    let list = node
        .text(attribute)
        .filter(|list| !list.trim_matches([',', ' ']).is_empty())
        .unwrap_or(usual);
    let entry = |entry: &str| {
        let (source, weight) = entry.rsplit_once('*').unwrap_or((entry, "1"));
        let weight = f64::from_text(weight.trim()).ok().filter(|&weight| weight > 0.0);
        if source.trim().parse::<u32>().is_ok() {
            node.error_at(
                attribute,
                "a weight has a decimal comma; write a point, as in 1.5".into(),
            );
            return None;
        } else if weight.is_none() {
            node.error_at(attribute, format!("the weight in `{entry}` must be a number above 0"));
        }
        weight.zip(open(source.trim()))
    };
    list.split(',').filter(|entry| !entry.trim().is_empty()).filter_map(entry).collect()
}
