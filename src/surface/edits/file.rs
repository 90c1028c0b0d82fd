//! Edits as an XML file.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::Edit;
use crate::document::{Diagnostic, Document, LoadError, Node, read_text, write_text};
use crate::sphere::LatLon;

const FORMAT_VERSION: i32 = 1;
const KINDS: [&str; 7] = ["Raise", "Lower", "Flatten", "Crater", "Road", "Trench", "Paint"];

/// A file of one body's edits.
///
/// Saving is atomic, keeps the comments and layout around the edits that were read, and never
/// replaces text that this value has not seen.
#[derive(Debug)]
pub struct EditFile {
    path: PathBuf,
    edits: Vec<Edit>,
    warnings: Vec<Diagnostic>,
    original: Option<Original>,
    /// What the file held when it was last read or written.
    seen: Option<String>,
}

/// The edits that were read, and their text, split where further edits go.
#[derive(Debug)]
struct Original {
    edits: Vec<Edit>,
    head: String,
    tail: String,
}

/// Why edits were not saved. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// Something else has written the file since it was read.
    #[error("{} has been changed by something else, so it is left as it is", .0.display())]
    Changed(PathBuf),
    /// The file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Unwritable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// One of the edits is not valid.
    #[error(transparent)]
    Invalid(#[from] super::EditError),
}

impl EditFile {
    /// Reads a file, which must exist.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let (name, text) = (path.display().to_string(), read_text(path)?);
        let document = Document::parse(&name, &text)?;
        let edits = read_edits(document.root());
        let (head, tail) = document.around_end();
        let original = Some(Original { edits: edits.clone(), head, tail });
        let warnings = document.finish()?;
        Ok(Self { path: path.to_owned(), edits, warnings, original, seen: Some(text) })
    }

    /// Reads a file, or prepares to create it if there is none.
    pub fn open_or_new(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        match Self::open(path) {
            Err(LoadError::Unreadable { path, cause })
                if cause.kind() == std::io::ErrorKind::NotFound =>
            {
                Ok(Self {
                    path,
                    edits: Vec::new(),
                    warnings: Vec::new(),
                    original: None,
                    seen: None,
                })
            }
            other => other,
        }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The edits that the file held when it was last read or saved, oldest first.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// What in the file was ignored.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Makes `edits` all that the file holds, unless something else has written it meanwhile.
    pub fn save(&mut self, edits: &[&Edit]) -> Result<(), SaveError> {
        let _lock = self.lock()?;
        if self.has_changed() {
            return Err(SaveError::Changed(self.path.clone()));
        }
        self.write(edits)
    }

    /// Takes out the last edit equal to each of `removed`, and appends `added`. Whatever other
    /// programs have saved meanwhile is kept.
    pub fn amend(&mut self, removed: &[&Edit], added: &[&Edit]) -> Result<(), SaveError> {
        let _lock = self.lock()?;
        if self.has_changed() {
            *self = Self::open(&self.path).map_err(|_| SaveError::Changed(self.path.clone()))?;
        }
        let mut edits = self.edits.clone();
        for removed in removed.iter().rev() {
            edits.iter().rposition(|edit| edit == *removed).map(|index| edits.remove(index));
        }
        self.write(&edits.iter().chain(added.iter().copied()).collect::<Vec<_>>())
    }

    /// Keeps other savers out. The lock is on a file beside this one, which is itself replaced.
    fn lock(&self) -> Result<std::fs::File, SaveError> {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let lock = path
            .with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()));
        let locked = || {
            std::fs::create_dir_all(lock.parent().unwrap_or(&lock))?;
            // Another user may have made it.
            let file = std::fs::File::open(&lock).or_else(|_| std::fs::File::create(&lock))?;
            file.lock().map(|()| file)
        };
        locked().map_err(|cause| SaveError::Unwritable { path: self.path.clone(), cause })
    }

    fn has_changed(&self) -> bool {
        self.path.exists() && (self.seen.is_none() || read_text(&self.path).ok() != self.seen)
    }

    fn write(&mut self, edits: &[&Edit]) -> Result<(), SaveError> {
        let kept = self.original.as_ref().filter(|original| {
            edits.iter().copied().take(original.edits.len()).eq(&original.edits)
        });
        let (mut text, tail, new) = match kept {
            Some(original) => {
                (original.head.clone(), original.tail.as_str(), &edits[original.edits.len()..])
            }
            None => (format!("<Edits formatVersion=\"{FORMAT_VERSION}\">\n"), "</Edits>\n", edits),
        };
        let mut added = String::new();
        for edit in new {
            edit.check()?;
            let _cannot_fail = write_edit(&mut added, edit);
        }
        text.push_str(&if text.contains("\r\n") { added.replace('\n', "\r\n") } else { added });
        text.push_str(tail);
        write_text(&self.path, &text)
            .map_err(|cause| SaveError::Unwritable { path: self.path.clone(), cause })?;
        (self.seen, self.edits) = (Some(text), edits.iter().copied().cloned().collect());
        Ok(())
    }
}

fn read_edits(root: Node<'_>) -> Vec<Edit> {
    if !root.is("Edits") {
        root.refuse(format!("the root of an edits file must be <Edits>, not <{}>", root.name()));
    } else if root.is_readable_version(FORMAT_VERSION) {
        let checked = |node: Node<'_>| {
            read_edit(node)
                .filter(|edit| edit.check().map_err(|why| node.error(why.to_string())).is_ok())
        };
        return root.children_among(&KINDS).into_iter().filter_map(checked).collect();
    }
    Vec::new()
}

fn read_edit(node: Node<'_>) -> Option<Edit> {
    let place = |node: Node<'_>| {
        node.required("lat").zip(node.required("lon")).map(|(lat, lon)| LatLon::new(lat, lon))
    };
    let number = |name: &'static str| node.required::<f64>(name);
    // Every attribute is asked for before any is missed, so that each fault is reported.
    if node.is("Road") {
        let points: Vec<_> = node
            .children("Point")
            .into_iter()
            .map(|point| place(point).zip(point.required("height")))
            .collect();
        return Some(Edit::Road {
            colour: node.optional("color"),
            width: number("width")?,
            points: points.into_iter().collect::<Option<_>>()?,
        });
    } else if node.is("Trench") {
        let points: Vec<_> = node.children("Point").into_iter().map(place).collect();
        let (width, depth) = number("width").zip(number("depth"))?;
        return Some(Edit::Trench {
            points: points.into_iter().collect::<Option<_>>()?,
            width,
            depth,
        });
    }
    let disc = place(node).zip(number("radius"));
    if node.is("Paint") {
        let opacity = node.get("opacity", 1.0);
        let ((at, radius), colour) = disc.zip(node.required("color"))?;
        return Some(Edit::Paint { at, radius, colour, opacity });
    }
    let ((at, radius), amount) = disc.zip(number("amount"))?;
    Some(match node.name().to_ascii_lowercase().as_str() {
        "raise" => Edit::Raise { at, radius, amount },
        "lower" => Edit::Lower { at, radius, amount },
        "flatten" => Edit::Flatten { at, radius, height: amount },
        _ => Edit::Crater { at, radius, depth: amount },
    })
}

/// Numbers are written in full, so that they read back exactly.
fn write_edit(text: &mut String, edit: &Edit) -> std::fmt::Result {
    let place = |LatLon { lat, lon }: LatLon| format!(r#"lat="{lat}" lon="{lon}""#);
    let (kind, at, radius, amount) = match *edit {
        Edit::Raise { at, radius, amount } => ("Raise", at, radius, amount),
        Edit::Lower { at, radius, amount } => ("Lower", at, radius, amount),
        Edit::Flatten { at, radius, height } => ("Flatten", at, radius, height),
        Edit::Crater { at, radius, depth } => ("Crater", at, radius, depth),
        Edit::Paint { at, radius, colour: [r, g, b], opacity } => {
            return writeln!(
                text,
                r#"  <Paint {} radius="{radius}" color="{r},{g},{b}" opacity="{opacity}"/>"#,
                place(at)
            );
        }
        Edit::Road { ref points, width, colour } => {
            let colour =
                colour.map_or_else(String::new, |[r, g, b]| format!(r#" color="{r},{g},{b}""#));
            writeln!(text, r#"  <Road width="{width}"{colour}>"#)?;
            points.iter().try_for_each(|&(at, height)| {
                writeln!(text, r#"    <Point {} height="{height}"/>"#, place(at))
            })?;
            return writeln!(text, "  </Road>");
        }
        Edit::Trench { ref points, width, depth } => {
            writeln!(text, r#"  <Trench width="{width}" depth="{depth}">"#)?;
            points.iter().try_for_each(|&at| writeln!(text, "    <Point {}/>", place(at)))?;
            return writeln!(text, "  </Trench>");
        }
    };
    writeln!(text, r#"  <{kind} {} radius="{radius}" amount="{amount}"/>"#, place(at))
}
