//! A pipeline's text, as a graph that can be changed node by node.

use super::name_of;
use super::nodes::{HOUSE, Kind, Wire};
use super::pipeline::{Gathered, Graph, nodes_of};
use crate::document::{Document, Node};

/// The text of a pipeline that is being edited. A change touches only the attributes and elements
/// that it must, so comments and layout are kept. The pipeline need not be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The XML.
    pub text: String,
    /// Which template is being edited, or none for the pipeline's own nodes.
    pub template: Option<String>,
}

/// One node of a [`Draft`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeOutline {
    /// As given, or else its kind with a number.
    pub name: String,
    /// What it is.
    pub kind: &'static Kind,
    /// For each of its kind's ports, the index of the node that it reads.
    pub inputs: Vec<Option<usize>>,
    /// Each attribute that it can have, with its text if it is given.
    pub values: Vec<(&'static str, Option<String>)>,
    /// Where an editor last put it.
    pub at: Option<[f64; 2]>,
    /// Whether its house is the pipeline's.
    pub is_result: bool,
}

impl Draft {
    /// The names of its templates.
    pub fn templates(&self) -> Vec<String> {
        let Ok(document) = Document::parse("", &self.text) else { return Vec::new() };
        document
            .root()
            .children("Template")
            .iter()
            .filter_map(|node| node.text("name"))
            .map(str::to_owned)
            .collect()
    }

    /// In file order. There are none if the text is not XML.
    pub fn nodes(&self) -> Vec<NodeOutline> {
        let outline = |parent: Node<'_>| {
            let graph = Graph::read(parent, &mut Gathered::default());
            let nodes = graph.steps.iter().zip(nodes_of(parent)).enumerate().map(
                |(index, (step, node))| {
                    let is_value = |name: &&str| {
                        !["name", "at"].contains(name)
                            && step.kind.ports.iter().all(|port| port.name != *name)
                    };
                    let values = node.asked_attributes().into_iter().filter(is_value);
                    NodeOutline {
                        name: step.name.to_string(),
                        kind: step.kind,
                        inputs: step.inputs.clone(),
                        values: values
                            .map(|name| (name, node.text(name).map(str::to_owned)))
                            .collect(),
                        at: node.optional("at"),
                        is_result: graph.result == Some(index),
                    }
                },
            );
            Some(nodes.collect())
        };
        self.with_parent(outline).unwrap_or_default()
    }

    /// Sets an attribute of the node with this index, or with no value takes it out. A port's value is
    /// the name of the node that it reads.
    pub fn set(&mut self, node: usize, attribute: &str, value: Option<&str>) {
        self.change(|parent| Some(nodes_of(parent).get(node)?.with_attribute(attribute, value)));
    }

    /// Makes a node's house the pipeline's.
    pub fn set_result(&mut self, node: usize) {
        let name = self.nodes().get(node).map(|node| node.name.clone());
        self.change(|parent| Some(parent.with_attribute("result", name.as_deref())));
    }

    /// Adds a node after another, or else at the end, and gives its index. One that changes the house
    /// is wired in between.
    pub fn add(&mut self, kind: &'static Kind, after: Option<usize>) -> usize {
        let mut wanted = self.nodes();
        let index = after.map_or(wanted.len(), |after| wanted.len().min(after + 1));
        let mut names = (1..).map(|number| format!("{}{number}", kind.name.to_lowercase()));
        let name =
            names.find(|name| wanted.iter().all(|node| node.name != *name)).unwrap_or_default();
        let xml = format!("<{} name=\"{name}\"/>", kind.name);
        self.change(|parent| {
            Some(index.checked_sub(1).map_or_else(
                || parent.holding(&xml),
                |last| nodes_of(parent)[last].followed_by(&xml),
            ))
        });

        let house = wanted[..index].iter().rposition(|node| node.kind.gives == Wire::House);
        let is_inserted = kind.gives == Wire::House;
        let mut is_result = false;
        for (position, node) in wanted.iter_mut().enumerate() {
            for input in node.inputs.iter_mut().flatten() {
                let follows = is_inserted && position >= index && Some(*input) == house;
                *input = if follows { index } else { *input + usize::from(*input >= index) };
            }
            is_result |=
                is_inserted && Some(position) == house && std::mem::take(&mut node.is_result);
        }
        let inputs = kind.ports.iter().map(|port| house.filter(|_| *port == HOUSE)).collect();
        wanted.insert(
            index,
            NodeOutline { name, kind, inputs, values: Vec::new(), at: None, is_result },
        );
        self.restore(&wanted, None);
        index
    }

    /// Removes a node. Those that read it read what it did.
    pub fn remove(&mut self, index: usize) {
        let mut wanted = self.nodes();
        if index >= wanted.len() {
            return;
        }
        let gone = wanted.remove(index);
        let passed =
            gone.kind.ports.iter().zip(&gone.inputs).find(|(port, _)| port.wire == gone.kind.gives);
        let moved = |input: usize| (input != index).then(|| input - usize::from(input > index));
        let passed = passed.and_then(|(_, input)| moved((*input)?));
        for (position, node) in wanted.iter_mut().enumerate() {
            node.inputs
                .iter_mut()
                .for_each(|input| *input = input.and_then(|input| moved(input).or(passed)));
            node.is_result |= gone.is_result && passed == Some(position);
        }
        self.change(|parent| Some(nodes_of(parent)[index].removed()));
        self.restore(&wanted, Some(&gone.name));
    }

    /// Names and wires that are left out follow from the order. This spells out those that have slipped,
    /// or that name a node which is `gone`.
    fn restore(&mut self, wanted: &[NodeOutline], gone: Option<&str>) {
        let is_gone = |written: Option<&str>| {
            written.is_some_and(|written| Some(name_of(written).as_str()) == gone)
        };
        for (index, (node, now)) in wanted.iter().zip(self.nodes()).enumerate() {
            if node.name != now.name {
                self.set(index, "name", Some(&node.name));
            }
        }
        for (index, (node, now)) in wanted.iter().zip(self.nodes()).enumerate() {
            for ((port, input), found) in node.kind.ports.iter().zip(&node.inputs).zip(now.inputs) {
                let dangles = self
                    .with_parent(|parent| Some(is_gone(nodes_of(parent)[index].text(port.name))));
                if *input != found || dangles == Some(true) {
                    self.set(index, port.name, input.map(|input| wanted[input].name.as_str()));
                }
            }
        }
        let [result, found] =
            [wanted, &self.nodes()].map(|nodes| nodes.iter().position(|node| node.is_result));
        let name = result.map(|index| wanted[index].name.as_str());
        self.change(|parent| {
            (result != found || is_gone(parent.text("result")))
                .then(|| parent.with_attribute("result", name))
        });
    }

    fn with_parent<T>(&self, look: impl FnOnce(Node<'_>) -> Option<T>) -> Option<T> {
        let document = Document::parse("", &self.text).ok()?;
        let is_edited = |node: &Node<'_>| {
            self.template.is_some() && node.text("name") == self.template.as_deref()
        };
        look(
            document
                .root()
                .children("Template")
                .into_iter()
                .find(is_edited)
                .unwrap_or(document.root()),
        )
    }

    fn change(&mut self, changed: impl FnOnce(Node<'_>) -> Option<String>) {
        if let Some(text) = self.with_parent(changed) {
            self.text = text;
        }
    }
}
