//! What the ground can be coloured by.

use glam::DVec3;

use super::colour::{Colour, Gradient};
use super::look::{Look, padded};
use super::{Sea, Tap, Terrain};
use crate::program::{Graph, Program, Value};

/// Metres of water over which the floor fades out of a flooded body's colour.
const CLEAR_DEPTH: f64 = 12.0;
/// Of the ground where a tapped modifier does not run.
const ABSENT: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Paint {
    /// As the modifiers leave it.
    Natural,
    /// Under the sea, as the Water pass leaves that.
    Flooded,
    Tap(Tap),
    Biomes,
    Height,
}

/// What the colours of a [`DebugView`](crate::DebugView) mean. They are in sRGB.
#[derive(Clone, Debug, PartialEq)]
pub enum Legend {
    /// Colours that run evenly over a range of numbers.
    Scale {
        /// What the numbers are.
        title: String,
        /// The least and the greatest that a survey of the body found.
        range: [f64; 2],
        /// From the least to the greatest.
        colours: Vec<[u8; 3]>,
    },
    /// A colour for each of some names.
    Swatches(Vec<(String, [u8; 3])>),
}

impl Terrain {
    /// The number that a paint shows by its size, what is not 0 where it exists, and its name.
    fn measured(&self, graph: &mut Graph, paint: Paint) -> ([Value; 2], String) {
        let Paint::Tap(tap) = paint else { return ([Value::HEIGHT, Value::ONE], "height".into()) };
        self.trace.tapped(tap).map_or(
            ([Value::ZERO, Value::ONE], "nothing written".into()),
            |(step, tapped)| {
                let name = tapped.quantity.name(&self.biome_names);
                (
                    [tapped.value, step.presence].map(|value| step.seen(graph, value)),
                    format!("{name}, after the {} of line {}", step.kind, step.lines.start()),
                )
            },
        )
    }

    /// `range_of` finds the range of a program's first output, where its second is not 0.
    pub fn legend(&self, paint: Paint, range_of: impl Fn(&Program) -> [f64; 2]) -> Option<Legend> {
        match paint {
            Paint::Natural | Paint::Flooded => None,
            Paint::Biomes => {
                let swatch =
                    |(index, name): (usize, &String)| (name.clone(), biome_colour(index).to_srgb());
                Some(Legend::Swatches(self.biome_names.iter().enumerate().map(swatch).collect()))
            }
            Paint::Tap(_) | Paint::Height => {
                let (mut graph, gradient) = (self.graph.clone(), Gradient::diverging());
                let (values, title) = self.measured(&mut graph, paint);
                let colours =
                    (0..=32).map(|step| Colour(gradient.at(f64::from(step) / 32.0)).to_srgb());
                let range = range_of(&Program::new(&graph, self.height, &values));
                Some(Legend::Scale { title, range, colours: colours.collect() })
            }
        }
    }

    /// A program whose outputs are a [`Look`]. `legend` is the paint's.
    pub fn painted(&self, paint: Paint, legend: Option<Legend>, sea: Option<Sea>) -> Program {
        let mut graph = self.graph.clone();
        let [r, g, b] = match (paint, legend, sea) {
            (_, Some(Legend::Scale { range, .. }), _) => {
                let ([value, presence], _) = self.measured(&mut graph, paint);
                let (share, runs) = (graph.ramp(value, range), graph.less(Value::ZERO, presence));
                let absent = graph.number(ABSENT);
                Gradient::diverging()
                    .lower(&mut graph, share)
                    .map(|channel| graph.select(runs, channel, absent))
            }
            (Paint::Biomes, ..) => by_biome(&mut graph, &self.strengths, |_| None),
            (Paint::Flooded, _, Some(Sea { level, .. })) => {
                let hidden = graph.ramp(Value::HEIGHT, [level, level - CLEAR_DEPTH]);
                let water = padded(&self.water);
                let look: Look =
                    std::array::from_fn(|part| graph.mix(self.look[part], water[part], hidden));
                return Program::new(&graph, self.height, &look);
            }
            _ => return self.program(&self.look),
        };
        Program::new(&graph, self.height, &padded(&[r, g, b]))
    }
}

pub(super) fn biome_colour(index: usize) -> Colour {
    // Steps of the golden angle keep any number of hues apart.
    let hue = (DVec3::new(0.0, 2.1, 4.2) + 2.4 * index as f64).map(f64::cos) * 0.4 + 0.55;
    Colour::srgb(hue.x, hue.y, hue.z)
}

/// Blends a colour for each biome by its strength. Those that are not `given` get a hue of their own.
pub(super) fn by_biome(
    graph: &mut Graph,
    strengths: &[Value],
    given: impl Fn(usize) -> Option<Colour>,
) -> [Value; 3] {
    strengths.iter().enumerate().fold([Value::ZERO; 3], |sum, (index, &strength)| {
        let colour = given(index).unwrap_or(biome_colour(index)).lower(graph);
        [0, 1, 2].map(|channel| graph.add_product(sum[channel], colour[channel], strength))
    })
}
