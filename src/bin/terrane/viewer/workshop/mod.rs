//! One house on a lawn, with its pipeline open to be changed.

mod graph;
mod panel;
mod plan;

use std::path::PathBuf;

use anyhow::Result;
use egui::{Key, Modifiers};
use terrane::glam::{DQuat, DVec3, UVec2};
use terrane::houses::{Draft, HouseSite, NodeOutline, Pipeline, Preview, Wire};
use terrane::plumbing::position_among;
use terrane::{Camera, World};

use super::source::Source;
use crate::planet::describe;
use crate::studio::{Studio, lawn, stand};
use graph::Graph;

pub struct Workshop {
    studio: Studio,
    pub source: Source,
    /// Which template is being edited.
    template: Option<String>,
    nodes: Vec<NodeOutline>,
    graph: Graph,
    /// What there is at the chosen node.
    preview: Preview,
    /// Whether the lawn has the house as it is at the chosen node, and not the finished one.
    stops_at_chosen: bool,
    /// The last that could be built, and why the present one cannot.
    site: Option<HouseSite>,
    failure: Option<String>,
    cell_count: usize,
    /// What the lawn's house was built from.
    built: Option<Wishes>,
    /// What the camera goes round.
    pub pivot: DVec3,
}

/// The text, the chosen node, whether to stop there, and the storey to cut at.
type Wishes = (Draft, Option<usize>, bool, Option<u16>);

impl Workshop {
    pub fn open(studio: Studio) -> Result<Self> {
        let is_built_in = position_among(&Pipeline::BUILT_IN, &studio.pipeline).is_some();
        let source =
            Source::new(Pipeline::text_of(&studio.pipeline)?, &studio.pipeline, is_built_in);
        let (template, nodes, graph, preview, pivot) = Default::default();
        let mut workshop = Self {
            studio,
            source,
            template,
            nodes,
            graph,
            preview,
            stops_at_chosen: false,
            site: None,
            failure: None,
            cell_count: 0,
            built: None,
            pivot,
        };
        workshop.rebuild();
        workshop.pivot = workshop.framing(UVec2::ONE)?.1;
        Ok(workshop)
    }

    /// The house is in the top of the picture, over the graph.
    pub fn first_camera(&self, size: UVec2) -> Result<Camera> {
        let mut camera = self.framing(size)?.0;
        camera.orientation *= DQuat::from_rotation_x(-0.235 * camera.fov.to_radians());
        Ok(camera)
    }

    fn framing(&self, size: UVec2) -> Result<(Camera, DVec3)> {
        let (mut world, _) = lawn();
        let site = self.site.clone().map_or_else(Studio::stand_in, Ok)?;
        let house = stand(&mut world, site)?;
        self.studio.camera(&world, &house, size, 0.46)
    }

    pub fn title(&self) -> String {
        let state =
            [("(not built) ", self.failure.is_some()), ("(unsaved) ", self.source.is_changed())];
        let state: String =
            state.into_iter().filter(|(_, holds)| *holds).map(|(word, _)| word).collect();
        format!(
            "{state}{}, seed {}, {} cells – terrane",
            self.studio.pipeline.display(),
            self.studio.seed,
            self.cell_count
        )
    }

    /// A file has been saved, or the seed has changed.
    pub fn follow_files(&mut self, seed: i64) {
        self.source.follow();
        (self.studio.seed, self.built) = (seed, None);
    }

    fn draft(&self) -> Draft {
        Draft { text: self.source.text.clone(), template: self.template.clone() }
    }

    fn change<T>(&mut self, subject: Option<egui::Id>, change: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = self.draft();
        let outcome = change(&mut draft);
        self.source.change(subject, |text| *text = draft.text);
        outcome
    }

    fn wishes(&self) -> Option<Wishes> {
        Some((self.draft(), self.graph.chosen, self.stops_at_chosen, self.studio.cutaway))
    }

    pub fn take_shortcuts(&mut self, pressed: impl Fn(Modifiers, Key) -> bool) {
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(Modifiers::COMMAND, Key::Y)
        {
            self.source.redo();
        } else if pressed(Modifiers::COMMAND, Key::Z) {
            self.source.undo();
        } else if let Some(chosen) =
            self.graph.chosen.take_if(|_| pressed(Modifiers::NONE, Key::Delete))
        {
            self.change(None, |draft| draft.remove(chosen));
        }
    }

    /// Puts the house on the lawn if it has changed. Returns the files that it then depends on.
    pub fn stage(&mut self, world: &mut World) -> Vec<PathBuf> {
        if self.built == self.wishes() {
            return Vec::new();
        }
        self.rebuild();
        match self.site.clone().map(|site| stand(world, site)) {
            Some(Ok(house)) => self.cell_count = house.cells().cells().count(),
            Some(Err(error)) => self.failure = Some(describe(&error)),
            None => {}
        }
        self.built = self.wishes();
        let skins = self.site.iter().flat_map(|site| site.skin.sources()).chain(&self.studio.skin);
        skins.chain(&self.source.path).cloned().collect()
    }

    fn rebuild(&mut self) {
        self.nodes = self.draft().nodes();
        self.graph.chosen.take_if(|chosen| *chosen >= self.nodes.len());
        let chosen = self.graph.chosen.filter(|_| self.template.is_none());
        let (name, mut draft) = (self.studio.pipeline.display().to_string(), self.draft());
        if let Some(chosen) = chosen
            .filter(|&chosen| self.stops_at_chosen && self.nodes[chosen].kind.gives == Wire::House)
        {
            draft.set_result(chosen);
        }
        let pipeline = Pipeline::parse(&name, &draft.text);
        let preview = pipeline.as_ref().ok().zip(chosen).and_then(|(pipeline, chosen)| {
            pipeline.preview(self.studio.seed, &self.nodes[chosen].name).ok()
        });
        let site =
            pipeline.map_err(anyhow::Error::from).and_then(|pipeline| self.studio.site(pipeline));
        self.preview = preview.unwrap_or_default();
        self.failure = site.as_ref().err().map(describe);
        self.site = site.ok().or(self.site.take());
    }
}
