//! Makes a world of a planet file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Body, BodyId, World};
use crate::document::{Diagnostic, Document, Extension, LoadError, Severity, Topic, read_text};
use crate::planet::{Definition, LoadOptions, Outcome, read_bodies};
use crate::surface::Surface;

/// All that reading a file gives beside its bodies.
#[derive(Debug, Default)]
pub(super) struct Findings {
    pub warnings: Vec<Diagnostic>,
    pub advice: Vec<Diagnostic>,
    pub extensions: Vec<Extension>,
    pub broken: Vec<Broken>,
    pub sources: Vec<PathBuf>,
    pub default_name: String,
}

#[derive(Debug)]
pub(super) struct Broken {
    pub name: String,
    pub errors: Vec<Diagnostic>,
}

impl LoadOptions {
    /// As [`World::built_in`].
    pub fn built_in(&self) -> World {
        self.parse("system.xml", World::BUILT_IN).expect("the tests load the built-in system")
    }

    /// As [`World::load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<World, LoadError> {
        self.read(path.as_ref(), &read_text(path.as_ref())?)
    }

    /// As [`World::parse`].
    pub fn parse(&self, name: &str, xml: &str) -> Result<World, LoadError> {
        self.read(name.as_ref(), xml)
    }

    fn read(&self, path: &Path, xml: &str) -> Result<World, LoadError> {
        let name = path.display().to_string();
        let mut document = Document::parse(&name, xml)?;
        // A type may be made of any other. One that is made of itself is left, and is then unknown.
        for _ in 0..self.modifier_types.len() {
            let kinds = || self.modifier_types.iter();
            document.expand("Modifier", &|given| kinds().find_map(|kind| kind.expand(given)));
        }
        let outcomes = read_bodies(document.root(), self, path.parent().unwrap_or(path));
        document.root().report_unknown();
        let has_failed = document.report.has_error() || outcomes.iter().all(|body| body.has_error);
        let mut said = document.report.take();
        said.extend(outcomes.iter().flat_map(|outcome| outcome.diagnostics.iter().cloned()));
        said.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        let (advice, mut warnings): (Vec<_>, Vec<_>) =
            said.into_iter().partition(|said| matches!(said.topic, Topic::Lint | Topic::Note));
        if has_failed {
            return Err(LoadError::Invalid(warnings));
        }
        let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
        warnings.retain(|diagnostic| !is_error(diagnostic));
        let first =
            outcomes.iter().find(|outcome| !outcome.definition.is_star).unwrap_or(&outcomes[0]);
        let mut findings = Findings {
            warnings,
            advice,
            extensions: document.report.extensions(),
            default_name: first.definition.name.clone(),
            ..Findings::default()
        };
        let mut bodies = Vec::new();
        for Outcome { definition, has_error, mut diagnostics } in outcomes {
            findings.sources.extend(
                definition.terrain.sources.iter().chain(&definition.villages.sources).cloned(),
            );
            if has_error {
                diagnostics.retain(is_error);
                findings
                    .warnings
                    .push(diagnostics[0].as_warning(&format!("{} is left out", definition.name)));
                findings.broken.push(Broken { name: definition.name, errors: diagnostics });
            } else {
                bodies.push(Body {
                    id: BodyId(bodies.len()),
                    surface: settled(definition, &mut findings.warnings),
                });
            }
        }
        Ok(World { bodies: Arc::new(bodies), findings: Arc::new(findings) })
    }
}

/// With the houses that its file places. Another seed may flood one, so that is only a warning.
fn settled(mut definition: Definition, warnings: &mut Vec<Diagnostic>) -> Surface {
    let sites = std::mem::take(&mut definition.villages.sites);
    let mut surface = Surface::new(definition);
    for (site, bookmark) in sites {
        let refusal = surface.place(&site).err();
        warnings.extend(
            refusal.map(|why| bookmark.saying(&why.to_string()).as_warning("this is left out")),
        );
    }
    surface
}
