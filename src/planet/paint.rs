//! What the ground can be coloured by.

use glam::DVec3;

use super::Terrain;
use super::colour::{Colour, Gradient};
use crate::program::{Graph, Program, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Paint {
    /// As the modifiers leave it.
    Natural,
    /// A common slot after the last pass.
    Slot(usize),
    Biomes,
    Height,
}

impl Terrain {
    /// A program whose outputs are a colour and a smoothness. `range_of` finds the range that a
    /// value takes over the body.
    pub fn painted(&self, paint: Paint, range_of: impl Fn(&Program) -> [f64; 2]) -> Program {
        let mut graph = self.graph.clone();
        let by_size = |graph: &mut Graph, value: Value| {
            let [least, most] = range_of(&Program::new(graph, self.height, &[value]));
            let share = graph.ramp(value, [least, most]);
            Gradient::diverging().lower(graph, share)
        };
        let [r, g, b] = match paint {
            Paint::Natural => return Program::new(&graph, self.height, &self.look),
            Paint::Slot(slot) => by_size(&mut graph, self.slots[slot]),
            Paint::Height => by_size(&mut graph, Value::HEIGHT),
            Paint::Biomes => by_biome(&mut graph, &self.strengths, |_| None),
        };
        Program::new(&graph, self.height, &[r, g, b, Value::ZERO])
    }
}

/// Blends a colour for each biome by its strength. Those that are not `given` get a hue of their own.
pub(super) fn by_biome(
    graph: &mut Graph,
    strengths: &[Value],
    given: impl Fn(usize) -> Option<Colour>,
) -> [Value; 3] {
    strengths.iter().enumerate().fold([Value::ZERO; 3], |sum, (index, &strength)| {
        // Steps of the golden angle keep any number of hues apart.
        let hue = (DVec3::new(0.0, 2.1, 4.2) + 2.4 * index as f64).map(f64::cos) * 0.4 + 0.55;
        let colour = given(index).unwrap_or(Colour::srgb(hue.x, hue.y, hue.z)).lower(graph);
        [0, 1, 2].map(|channel| graph.add_product(sum[channel], colour[channel], strength))
    })
}
