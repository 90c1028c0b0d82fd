//! What a modifier works on: one vertex's state, as expressions, part of the way through the passes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::layer::Layer;
use super::ledger::Ledger;
use super::look::{Look, MATERIALS, Species, padded};
use super::modifiers::SubBiomes;
use super::trace::{Quantity, Trace};
use crate::document::{FromText, Node, Spot, Topic, suggestion};
use crate::program::{Graph, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pass {
    Biome,
    Height,
    HeightFinal,
    Final,
    Water,
}

impl Pass {
    /// Whether the height is settled by now, and the normal known.
    pub(super) fn is_finishing(self) -> bool {
        self >= Self::Final
    }
}

/// What all of a body's modifiers share.
pub(super) struct Setting<'a> {
    pub radius: f64,
    pub seed: i64,
    /// What paths are relative to.
    pub folder: &'a Path,
    pub images: &'a [(String, super::Image)],
    pub is_from_game: bool,
    /// Whether it has weather.
    pub is_temperate: bool,
}

pub(super) struct Stack {
    pub graph: Graph,
    pub radius: f64,
    seed: i64,
    pub folder: PathBuf,
    pub images: Vec<(String, super::Image)>,
    pub biome_names: Vec<String>,
    pub pass: Pass,
    pub common: Layer,
    /// The biome whose modifiers are running, by index.
    pub biome: Option<(usize, Layer)>,
    pub strengths: Vec<Value>,
    pub sub_biomes: Vec<SubBiomes>,
    /// The material of each `textureIndex`.
    pub textures: Vec<usize>,
    /// By [`Plant`](super::Plant), for those that grow at all.
    pub species: [Option<Species>; 4],
    pub trace: Trace,
    pub ledger: Ledger,
    /// The files that modifiers have read, or tried to.
    pub sources: Vec<PathBuf>,
    /// What uses terrane's formula in place of the game's.
    pub stand_ins: BTreeSet<&'static str>,
}

impl Stack {
    pub fn new(
        &Setting { radius, seed, folder, images, .. }: &Setting<'_>,
        biome_names: Vec<String>,
    ) -> Self {
        let mut strengths = vec![Value::ZERO; biome_names.len().max(1)];
        strengths[0] = Value::ONE;
        Self {
            graph: Graph::new(),
            radius,
            seed,
            folder: folder.to_owned(),
            images: images.to_vec(),
            biome_names,
            pass: Pass::Biome,
            common: Layer::new(),
            biome: None,
            strengths,
            sub_biomes: Vec::new(),
            textures: MATERIALS.map(|(_, part)| part).to_vec(),
            species: [None; 4],
            trace: Trace::default(),
            ledger: Ledger::default(),
            sources: Vec::new(),
            stand_ins: BTreeSet::new(),
        }
    }

    /// The layer that the running modifier belongs to.
    pub fn layer(&mut self) -> &mut Layer {
        self.biome.as_mut().map_or(&mut self.common, |(_, layer)| layer)
    }

    pub fn running_biome(&self) -> Option<usize> {
        self.biome.as_ref().map(|&(index, _)| index)
    }

    /// Not 0 wherever the running modifier runs.
    pub fn presence(&self) -> Value {
        self.running_biome().map_or(Value::ONE, |index| self.strengths[index])
    }

    /// A modifier's seed, changed by the body's. Equal seeds stay equal.
    pub fn seed(&self, node: Node<'_>, attribute: &'static str) -> i32 {
        let spread = (self.seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        node.get(attribute, 0) ^ (spread >> 32) as i32
    }

    /// The common height plus that of the running biome, so far.
    fn height(&mut self) -> Value {
        let own = self.biome.as_ref().map(|(_, layer)| [layer.height, layer.unscaled_height]);
        self.graph.sum([self.common.height].into_iter().chain(own.into_iter().flatten()))
    }

    pub fn read_height(&mut self) -> Value {
        let height = self.height();
        self.trace.input(Quantity::Height, height)
    }

    pub fn read_slope(&mut self, node: Node<'_>, spot: Spot) -> Value {
        if !self.pass.is_finishing() {
            let message = "the slope needs the normal, which exists only from the Final pass on";
            node.report.say(Topic::Error, spot, format!("{message}; add pass=\"Final\""));
        }
        self.trace.input(Quantity::Slope, Value::SLOPE)
    }

    pub fn read_strength(&mut self, biome: usize) -> Value {
        self.trace.input(Quantity::Strength(biome), self.strengths[biome])
    }

    pub fn add_height(&mut self, node: Node<'_>, amount: Value) {
        self.add_height_to(node, amount, |layer| &mut layer.height);
    }

    pub fn add_height_to(
        &mut self,
        node: Node<'_>,
        amount: Value,
        part: fn(&mut Layer) -> &mut Value,
    ) {
        if self.pass.is_finishing() {
            let pass = self.pass;
            node.error_at(
                "pass",
                format!("the height cannot change in the {pass:?} pass; use HeightFinal"),
            );
        }
        let (before, sum) = (self.height(), *part(self.layer()));
        *part(self.layer()) = self.graph.add(sum, amount);
        let after = self.height();
        self.trace.output(Quantity::Height, after, Some(before));
    }

    /// The common look plus that of the running biome, so far.
    pub fn look(&mut self) -> Look {
        let own = self.biome.as_ref().map_or(padded(&[]), |(_, layer)| layer.look);
        std::array::from_fn(|part| self.graph.add(self.common.look[part], own[part]))
    }

    /// Adds to the first parts of the look.
    pub fn add_look(&mut self, look: &[Value]) {
        let before = self.look();
        for (channel, &amount) in look.iter().enumerate() {
            let sum = self.layer().look[channel];
            self.layer().look[channel] = self.graph.add(sum, amount);
        }
        for (channel, after) in self.look().into_iter().take(3).enumerate() {
            self.trace.output(Quantity::Colour(channel), after, Some(before[channel]));
        }
    }

    /// Shows `colour` in place of any other.
    pub fn overlay(&mut self, [r, g, b]: [Value; 3]) {
        self.layer().overlay = [r, g, b, Value::ONE];
        for (channel, value) in [r, g, b].into_iter().enumerate() {
            self.trace.output(Quantity::Colour(channel), value, None);
        }
    }

    /// The biome that `attribute` names, which is the first if it is left out.
    pub fn biome_index(&self, node: Node<'_>, attribute: &'static str) -> usize {
        self.find_biome(node, node.spot_of(attribute), node.text(attribute).unwrap_or("0"))
    }

    /// A biome, by its index or its name.
    pub fn find_biome(&self, node: Node<'_>, spot: Spot, text: &str) -> usize {
        let (names, last) = (self.biome_names.iter().map(String::as_str), self.strengths.len() - 1);
        let found = match i32::from_text(text) {
            Ok(index) => usize::try_from(index)
                .ok()
                .filter(|&index| index <= last)
                .ok_or_else(|| format!("there is no biome {index}; this planet's are 0 to {last}")),
            Err(_) => {
                node.report.extension(spot, format!("the biome `{text}` by name"));
                let found =
                    names.clone().position(|name| name.to_lowercase() == text.to_lowercase());
                found
                    .ok_or_else(|| format!("there is no biome `{text}`{}", suggestion(text, names)))
            }
        };
        found.map_err(|message| node.report.say(Topic::Error, spot, message)).unwrap_or(0)
    }
}
