//! Reads a pipeline's graphs, and checks that their nodes fit together.

use super::{Definition, Graph, Step};
use crate::document::{Diagnostic, Node, suggestion};
use crate::houses::nodes::{Action, HOUSE, Kind, Port, Reader, Wire};
use crate::houses::{Dice, Name, name_of};

const FORMAT_VERSION: i32 = 1;
/// With each call of a template counted in full.
const MOST_NODES: usize = 500;

/// The children of a pipeline or a template that are nodes.
pub(in crate::houses) fn nodes_of(parent: Node<'_>) -> Vec<Node<'_>> {
    parent.children_among(&Kind::all().map(|kind| kind.name).collect::<Vec<_>>())
}

/// What is gathered from all of a file's graphs.
#[derive(Default)]
pub(in crate::houses) struct Gathered {
    bookmarks: Vec<Diagnostic>,
    parts: Vec<(Name, u16)>,
}

impl Definition {
    pub(super) fn read(root: Node<'_>, file: &str) -> Self {
        let (mut gathered, mut main, mut templates) =
            (Gathered::default(), Graph::default(), Vec::<(Name, Graph)>::new());
        let mut is_separable = false;
        if !root.is("Pipeline") {
            root.refuse(format!(
                "the root of a pipeline must be <Pipeline>, not <{}>",
                root.name()
            ));
        } else if root.is_readable_version(FORMAT_VERSION) {
            let mut summaries = Vec::new();
            for node in root.children("Template") {
                let name = name_of(&node.required::<String>("name").unwrap_or_default());
                if templates.iter().any(|(earlier, _)| *earlier == name) {
                    node.error_at("name", format!("an earlier template is also named `{name}`"));
                }
                let graph = Graph::read(node, &mut gathered);
                summaries.push((name.clone(), graph.summary(node, &summaries)));
                templates.push((name, graph));
            }
            main = Graph::read(root, &mut gathered);
            is_separable = !main.summary(root, &summaries).is_entangled;
        }
        let name = std::path::Path::new(file).file_stem().unwrap_or_default().display().to_string();
        let Gathered { bookmarks, parts } = gathered;
        Self {
            name,
            main,
            templates,
            bookmarks: bookmarks.into(),
            parts,
            is_separable,
            warnings: Vec::new(),
        }
    }
}

/// What a node or a whole graph does to a house.
#[derive(Clone, Copy, Default)]
struct Summary {
    nodes: usize,
    changes_shell: bool,
    changes_inside: bool,
    /// Whether its shell depends on its inside.
    is_entangled: bool,
}

impl Graph {
    pub fn read(parent: Node<'_>, gathered: &mut Gathered) -> Self {
        let (nodes, mut graph) = (nodes_of(parent), Self::default());
        if gathered.bookmarks.len() + nodes.len() > MOST_NODES {
            parent.refuse(format!("a pipeline has a limit of {MOST_NODES} nodes"));
            return graph;
        }
        for &node in &nodes {
            let step = graph.read_step(node, gathered);
            graph.steps.push(step);
        }
        let mut last_house = None;
        for (index, &node) in nodes.iter().enumerate() {
            let kind = graph.steps[index].kind;
            let input =
                |port: &Port| graph.source(node, *port).or(last_house.filter(|_| *port == HOUSE));
            graph.steps[index].inputs = kind.ports.iter().map(input).collect();
            last_house = (kind.gives == Wire::House).then_some(index).or(last_house);
        }
        graph.result = graph.source(parent, Port { name: "result", ..HOUSE }).or(last_house);
        if graph.result.is_none() {
            parent.error(format!("<{}> has no node that gives a house", parent.name()));
        }
        let read: Vec<usize> =
            graph.steps.iter().flat_map(|step| step.inputs.iter().flatten()).copied().collect();
        read.into_iter().for_each(|index| graph.steps[index].readers += 1);
        graph
    }

    fn read_step(&self, node: Node<'_>, gathered: &mut Gathered) -> Step {
        let kind =
            Kind::all().find(|kind| node.is(kind.name)).expect("nodes are found by their kinds");
        let earlier = self.steps.iter().filter(|step| step.kind.name == kind.name).count();
        let usual = if earlier == 0 {
            kind.name.to_owned()
        } else {
            format!("{}{}", kind.name, earlier + 1)
        };
        let name = name_of(node.text("name").unwrap_or(&usual));
        if self.steps.iter().any(|step| step.name == name) {
            node.error_at("name", format!("an earlier node is also named `{name}`"));
        }
        node.optional::<[f64; 2]>("at");
        let mut reader = Reader { node, maker: gathered.bookmarks.len() as u16, parts: Vec::new() };
        let (action, maker) = ((kind.read)(&mut reader), reader.maker);
        gathered.bookmarks.push(node.bookmark());
        gathered.parts.extend(reader.parts.into_iter().map(|part| (part, maker)));
        Step {
            dice: Dice(0).named(&name),
            name,
            kind,
            action,
            maker,
            inputs: Vec::new(),
            readers: 0,
        }
    }

    /// The node that a port's attribute names.
    fn source(
        &self,
        node: Node<'_>,
        Port { name: port, wire, is_required }: Port,
    ) -> Option<usize> {
        let name = name_of(&if is_required {
            node.required::<String>(port)
        } else {
            node.optional(port)
        }?);
        let found = self.steps.iter().position(|step| step.name == name);
        match found.map(|index| self.steps[index].kind.gives) {
            Some(gives) if gives == wire => return found,
            Some(gives) => node.error_at(
                port,
                format!("`{port}` takes a {wire:?}, but `{name}` gives a {gives:?}"),
            ),
            None => {
                let advice = suggestion(&name, self.steps.iter().map(|step| step.name.as_str()));
                node.error_at(port, format!("no node is named `{name}`{advice}"));
            }
        }
        None
    }

    /// Also reports cycles, and calls of templates that do not stand above.
    fn summary(&self, parent: Node<'_>, templates: &[(Name, Summary)]) -> Summary {
        let (nodes, mut whole) = (nodes_of(parent), Summary::default());
        // For each node that is done, whether it comes after one of the inside.
        let mut is_late: Vec<Option<bool>> = vec![None; self.steps.len()];
        let is_due = |index: usize, done: &[Option<bool>]| {
            done[index].is_none()
                && self.steps[index].inputs.iter().flatten().all(|&input| done[input].is_some())
        };
        while let Some(index) = (0..self.steps.len()).find(|&index| is_due(index, &is_late)) {
            let Step { kind, action, inputs, .. } = &self.steps[index];
            let own = match action {
                Action::Call { template } => templates.iter().find(|(name, _)| name == template).map(|&(_, own)| own).unwrap_or_else(|| {
                    let advice = suggestion(template, templates.iter().map(|(name, _)| name.as_str()));
                    nodes[index].error_at("template", format!("there is no template `{template}`, or it does not stand above the one that calls it{advice}"));
                    Summary::default()
                }),
                _ => Summary { changes_shell: kind.gives == Wire::House && !kind.is_inside, changes_inside: kind.is_inside, ..Summary::default() },
            };
            let follows = inputs.iter().flatten().any(|&input| is_late[input] == Some(true));
            is_late[index] = Some(follows || own.changes_inside);
            whole.nodes = (whole.nodes + own.nodes + 1).min(MOST_NODES + 1);
            whole.changes_shell |= own.changes_shell;
            whole.changes_inside |= own.changes_inside;
            whole.is_entangled |= own.is_entangled || (follows && own.changes_shell);
        }
        if let Some(stuck) = is_late.iter().position(Option::is_none) {
            let back = |&index: &usize| {
                self.steps[index]
                    .inputs
                    .iter()
                    .flatten()
                    .copied()
                    .find(|&input| is_late[input].is_none())
            };
            // So many steps back from a stuck node, the walk is on the cycle itself.
            let trail: Vec<usize> = std::iter::successors(Some(stuck), back)
                .skip(self.steps.len())
                .take(self.steps.len() + 1)
                .collect();
            let length = trail[1..].iter().position(|&index| index == trail[0]).unwrap_or(0) + 2;
            let names: Vec<&str> = trail[..length]
                .iter()
                .rev()
                .map(|&index| self.steps[index].name.as_str())
                .collect();
            nodes[trail[0]].error(format!("these nodes form a cycle: {}", names.join(" > ")));
        } else if whole.nodes > MOST_NODES {
            parent.error(format!(
                "with its calls, this runs more than the limit of {MOST_NODES} nodes"
            ));
        }
        whole
    }
}
