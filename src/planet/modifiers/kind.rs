//! The list of modifier types, and how a file names one.

use super::*;
use crate::document::suggestion;

/// Where a type's name, attributes and formula come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// A file of the game's.
    Game,
    /// The game's documentation, which gives the name and the idea but no spellings or formula.
    Documented,
    Own,
}

type Lower = fn(Node<'_>, &mut Stack);

/// A modifier type.
pub(in crate::planet) struct Kind {
    /// Its `type` in full.
    path: &'static str,
    pub(super) origin: Origin,
    /// Where it runs unless `pass` says otherwise.
    pub pass: Pass,
    pub(super) lower: Lower,
}

impl Kind {
    pub(super) const fn game(path: &'static str, pass: Pass, lower: Lower) -> Self {
        Self { path, origin: Origin::Game, pass, lower }
    }

    pub(super) const fn documented(path: &'static str, pass: Pass, lower: Lower) -> Self {
        Self { path, origin: Origin::Documented, pass, lower }
    }

    pub(super) const fn own(path: &'static str, pass: Pass, lower: Lower) -> Self {
        Self { path, origin: Origin::Own, pass, lower }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        [
            arithmetic::KINDS,
            biomes::KINDS,
            colour::KINDS,
            colour_tables::KINDS,
            craters::KINDS,
            height::KINDS,
            inputs::KINDS,
            landforms::KINDS,
            maps::KINDS,
            material::KINDS,
            noise::KINDS,
            plants::KINDS,
            remap::KINDS,
            sub_biomes::KINDS,
            terraces::KINDS,
        ]
        .into_iter()
        .flatten()
    }

    /// Names are unique, so the game's namespaces before the last dot may be left out.
    pub fn name(&self) -> &'static str {
        last_part(self.path)
    }

    pub fn has_effect(&self) -> bool {
        material::KINDS.iter().all(|kind| kind.path != self.path)
    }

    pub(super) fn of(node: Node<'_>, skip_unknown: bool) -> Option<&'static Self> {
        let (written, spot) = (node.required::<String>("type")?, node.spot_of("type"));
        let name = last_part(&written);
        let Some(kind) = Self::all().find(|kind| kind.name().eq_ignore_ascii_case(name)) else {
            let (topic, advice) = match skip_unknown {
                true => (Topic::Warning, ", so it is left out".to_owned()),
                false => (Topic::UnknownModifier, suggestion(name, Self::all().map(Self::name))),
            };
            node.report.say(topic, spot, format!("there is no modifier type `{written}`{advice}"));
            return None;
        };
        let extension = match kind.origin {
            Origin::Own => format!("the type {}", kind.name()),
            Origin::Documented => format!("{} as terrane spells its attributes", kind.name()),
            Origin::Game if written != kind.path => format!("`{written}` for `{}`", kind.path),
            Origin::Game => return Some(kind),
        };
        node.report.extension(spot, extension);
        Some(kind)
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default().trim()
}
