//! Colours and gradients in the graph.

use std::sync::Arc;

use glam::DVec3;

pub(super) use crate::document::Colour;
use crate::document::{FromText, Node, is_colour};
use crate::program::{Curve, Graph, Value};

impl Colour {
    pub(super) fn lower(self, graph: &mut Graph) -> [Value; 3] {
        self.0.to_array().map(|channel| graph.number(channel))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Gradient([Arc<Curve>; 3]);

impl Gradient {
    pub fn new(mut keys: Vec<(f64, Colour)>) -> Self {
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self([0, 1, 2].map(|channel| {
            let points: Vec<_> = keys.iter().map(|(at, colour)| (*at, colour.0[channel])).collect();
            Arc::new(Curve::linear(&points))
        }))
    }

    /// Blue through white to red, for showing a number.
    pub fn diverging() -> Self {
        let [blue, white, red] = [(0.1, 0.2, 0.7), (0.95, 0.95, 0.92), (0.75, 0.08, 0.1)]
            .map(|(r, g, b)| Colour::srgb(r, g, b));
        Self::new(vec![(0.0, blue), (0.5, white), (1.0, red)])
    }

    /// The element form, in which a key's place comes last.
    pub fn read(node: Node<'_>) -> Self {
        node.ignore_children(&["AlphaKeys"]);
        node.child("ColorKeys").inspect(|keys| keys.ignore(&["length"]));
        let items =
            node.list("ColorKeys", "Item").into_iter().filter_map(|item| item.required("value"));
        Self::new(items.map(|[r, g, b, at]: [f64; 4]| (at, Colour::srgb(r, g, b))).collect())
    }

    pub fn at(&self, share: f64) -> DVec3 {
        DVec3::from_array(self.0.each_ref().map(|curve| curve.at(share)))
    }

    pub fn lower(&self, graph: &mut Graph, share: Value) -> [Value; 3] {
        self.0.each_ref().map(|curve| graph.curve(curve, share))
    }
}

/// The attribute form, in which a key's place comes first. Alpha keys follow two bars.
impl FromText for Gradient {
    fn from_text(text: &str) -> Result<Self, String> {
        let keys = text.split('|').take_while(|key| !key.trim().is_empty()).map(|key| {
            let [at, r, g, b] =
                FromText::from_text(key).map_err(|why| format!("has a key that {why}"))?;
            match is_colour([r, g, b]) {
                true => Ok((at, Colour::srgb(r, g, b))),
                false => {
                    Err(format!("has the key `{}`, whose colour is not from 0 to 1", key.trim()))
                }
            }
        });
        keys.collect::<Result<_, _>>().map(Self::new)
    }
}
