//! The modes of `--debug`.

use std::str::FromStr;

use anyhow::Result;
use terrane::{Body, DebugView};

/// The views that are the same on every body.
pub const FIXED: [(&str, DebugView); 6] = [
    ("biomes", DebugView::Biomes),
    ("height", DebugView::Height),
    ("normals", DebugView::Normals),
    ("tiles", DebugView::Tiles),
    ("error", DebugView::Error),
    ("wireframe", DebugView::Wireframe),
];

#[derive(Clone)]
pub enum DebugMode {
    Fixed(DebugView),
    /// As in [`Body::tap`].
    Tap {
        slot: Option<String>,
        line: Option<usize>,
    },
}

impl DebugMode {
    pub fn on(&self, body: &Body) -> Result<DebugView> {
        Ok(match self {
            Self::Fixed(view) => *view,
            Self::Tap { slot, line } => DebugView::Tap(body.tap(slot.as_deref(), *line)?),
        })
    }
}

impl FromStr for DebugMode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let placed =
            text.rsplit_once('@').and_then(|(what, line)| Some((what, Some(line.parse().ok()?))));
        let (what, line) = placed.unwrap_or((&text, None));
        let slot = what
            .strip_prefix("slot:")
            .filter(|slot| slot.parse::<i64>().map_or(!slot.is_empty(), |n| (0..10).contains(&n)));
        match (FIXED.iter().find(|(name, _)| *name == text), slot) {
            (Some(&(_, view)), _) => Ok(Self::Fixed(view)),
            (None, None) if what != "height" => Err(format!(
                "choose from slot:0 to slot:9, slot:NAME, {}; a slot or the height may be followed by @LINE",
                FIXED.map(|(name, _)| name).join(", ")
            )),
            (None, slot) => Ok(Self::Tap { slot: slot.map(str::to_owned), line }),
        }
    }
}
