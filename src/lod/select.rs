//! Lists what one eye should draw.

use super::eye::{Judge, Sight, Visibility};
use super::relief::WORST_TO_USUAL;
use super::{Bounds, Eye, Forest, MESHES, Slot, TreeKey, spacing};
use crate::sphere::TileId;

/// A tile to draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub tile: TileId,
    pub own: Source,
    /// While the tile morphs from its parent: that parent, and the share that it still has.
    pub parent: Option<(Source, f32)>,
    /// Metres that its skirt must reach down, to meet whatever its neighbours draw.
    pub skirt: f64,
    /// Pixels to a metre at its nearest point.
    pub scale: f64,
    /// In pixels.
    pub error: f64,
}

/// Which tiles a pass needs.
#[derive(Clone, Copy)]
enum Wish<'w> {
    InView,
    /// Those whose bounds pass a test, as coarse as an error of so many metres allows.
    Within(&'w dyn Fn(&Bounds) -> bool, f64),
}

/// Stored heights, and the mesh to make of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub slot: Slot,
    pub base: f64,
    /// A fraction is that far from the finer mesh to the coarser.
    pub mesh: f64,
}

impl Piece {
    /// The mesh that has a vertex wherever its own and its parent's do.
    pub fn drawn_mesh(&self) -> usize {
        let of_parent = self.parent.map_or(MESHES, |(parent, _)| parent.mesh as usize + 1);
        (self.own.mesh as usize).min(of_parent)
    }
}

/// What a tile takes from its parent.
#[derive(Clone, Copy, Default)]
struct Inherited {
    morph: Option<(Source, f32)>,
    /// The error of the finest mesh of the parent and the grandparent. A neighbour that is a level
    /// coarser and still morphing is as coarse as the latter.
    errors: [f64; 2],
}

impl Forest {
    /// Whether the whole body is there to be drawn, however coarsely.
    pub fn can_draw(&self, tree: TreeKey) -> bool {
        self.trees
            .get(&tree)
            .is_some_and(|tree| tree.roots.iter().all(|&root| self.pool[root].base.is_some()))
    }

    pub fn select(&mut self, eye: &Eye) -> &mut [Piece] {
        self.gather(eye, Wish::InView)
    }

    /// The tiles whose bounds pass `test`, in view or not, as coarse as an `error` in metres allows.
    pub fn select_within(
        &mut self,
        eye: &Eye,
        error: f64,
        test: impl Fn(&Bounds) -> bool,
    ) -> &mut [Piece] {
        self.gather(eye, Wish::Within(&test, error))
    }

    fn gather(&mut self, eye: &Eye, wish: Wish<'_>) -> &mut [Piece] {
        self.pieces.clear();
        if let Some(judge) = self.judge_for(eye).filter(|_| self.can_draw(eye.tree)) {
            for root in self.trees[&eye.tree].roots {
                self.visit(root, &judge, wish, Inherited::default());
            }
        }
        &mut self.pieces
    }

    fn visit(&mut self, slot: Slot, judge: &Judge<'_>, wish: Wish<'_>, inherited: Inherited) {
        let node = &mut self.pool[slot];
        let sight = judge.sight(node);
        let (is_wanted, allowed) = match wish {
            Wish::InView => (sight.visibility == Visibility::InView, 0.0),
            Wish::Within(test, error) => (test(&judge.bounds(node)), error),
        };
        // A morphing tile may be anywhere that its parent is.
        if !is_wanted && inherited.morph.is_none() {
            return;
        } else if let Wish::InView = wish {
            node.seen_until = self.frame + 1;
        }
        let fitting = (0..MESHES).take_while(|&mesh| judge.mesh_error(node, mesh) < allowed).last();
        let mesh = f64::from(node.mesh).max(fitting.unwrap_or(0) as f64);
        let source = || Source { slot, base: node.base.unwrap_or_default(), mesh };
        // A tile's error knows nothing of a post that falls between its samples.
        let is_enough =
            fitting.is_some() && spacing(node.tile) * judge.eye.surface.radius() < 3.0 * allowed;
        let finest_error = judge.mesh_error(node, 0);
        match node.split.filter(|split| split.opened > 0.0 && !is_enough) {
            Some(split) => {
                let morph = (split.opened < 1.0).then(|| (source(), 1.0 - split.opened));
                let inherited = Inherited { morph, errors: [finest_error, inherited.errors[0]] };
                split
                    .children
                    .into_iter()
                    .for_each(|child| self.visit(child, judge, wish, inherited));
            }
            None => {
                let (own, Sight { scale: [near, far], .. }) = (source(), &sight);
                // Each side of a seam is within the allowed error, or else on its finest mesh.
                let unrefined = finest_error.max(inherited.errors[0]).max(inherited.errors[1]);
                let skirt =
                    2.5 * WORST_TO_USUAL * (judge.eye.error / far).max(unrefined) + node.swing;
                let skirt = if allowed > 0.0 { 4.0 * allowed } else { skirt };
                let error = judge.mesh_error(node, own.mesh.round() as usize) * near;
                self.pieces.push(Piece {
                    tile: node.tile,
                    own,
                    parent: inherited.morph,
                    skirt,
                    scale: *near,
                    error,
                });
            }
        }
    }
}
