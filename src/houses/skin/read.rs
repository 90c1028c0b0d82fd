//! Reads a skin's file.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::kit::Piece;
use super::{Builder, Definition, Finish, Material, Sheet, Skin};
use crate::document::{Colour, Document, FromText, LoadError, Node, suggestion};
use crate::houses::mesh::SIMPLE;
use crate::houses::{Name, beside, name_of, names_in, passed_on};

const FORMAT_VERSION: i32 = 1;
const MOST_EXTENDED: usize = 8;
const MOST_MATERIALS: usize = 1000;

const FINISHES: [(&str, Finish); 15] = [
    ("plain", Finish::Plain),
    ("plaster", Finish::Plaster),
    ("timber", Finish::Timber),
    ("planks", Finish::Planks),
    ("stone", Finish::Stone),
    ("brick", Finish::Brick),
    ("tiles", Finish::Tiles),
    ("thatch", Finish::Thatch),
    ("flags", Finish::Flags),
    ("cloth", Finish::Cloth),
    ("leaves", Finish::Leaves),
    ("panels", Finish::Panels),
    ("metal", Finish::Metal),
    ("glass", Finish::Glass),
    ("glow", Finish::Glow),
];

pub(super) struct Reader<'r> {
    pub skin: Definition,
    pub folder: &'r Path,
    /// By file, and the name of a mesh in it.
    pub kits: FxHashMap<(PathBuf, Option<String>), Vec<Piece>>,
    pub shape_count: usize,
}

pub(super) fn skin(path: &Path, xml: &str, depth: usize) -> Result<Definition, LoadError> {
    let name = path.display().to_string();
    let document = Document::parse(&name, xml)?;
    let (root, folder) = (document.root(), path.parent().unwrap_or(path));
    let mut reader = Reader {
        skin: Definition { meshes: SIMPLE.to_vec(), ..Definition::default() },
        folder,
        kits: FxHashMap::default(),
        shape_count: 0,
    };
    if !root.is("Skin") {
        root.refuse(format!("the root of a skin must be <Skin>, not <{}>", root.name()));
    } else if root.is_readable_version(FORMAT_VERSION) && reader.extend(root, depth) {
        reader.read(root);
    }
    let name = path.file_stem().unwrap_or_default().display().to_string();
    Ok(Definition { name, warnings: document.finish()?, ..reader.skin })
}

impl Reader<'_> {
    /// Starts from the skin that this one extends. Returns false if that cannot be read.
    fn extend(&mut self, root: Node<'_>, depth: usize) -> bool {
        let Some(source) = root.text("extends") else { return true };
        if depth == MOST_EXTENDED {
            root.refuse(format!("these skins extend each other in a circle, or past the limit of {MOST_EXTENDED} deep"));
        } else if let Some(base) = passed_on(
            root,
            "extends",
            Skin::open_within(&beside(self.folder, source, &Skin::BUILT_IN), depth + 1),
        ) {
            self.skin = Definition::clone(&base.0);
            return true;
        }
        root.skip();
        false
    }

    fn read(&mut self, root: Node<'_>) {
        let (mut house, mut own) = (std::mem::take(&mut self.skin.house), Sheet::default());
        self.read_materials(root, &mut own);
        house.cover_with(own.clone());
        self.skin.house = house.clone();
        for node in root.children("Group") {
            let (name, shapes) = (
                name_of(&node.required::<String>("name").unwrap_or_default()),
                self.shapes(node, &house),
            );
            self.skin.groups.insert(name, shapes.into());
        }
        self.read_parts(root, &mut own);
        // The palettes of the skin that it extends would hide what it has changed.
        for (_, option) in self.skin.palettes.iter_mut().flatten() {
            option.materials.retain(|index, _| !own.materials.contains_key(index));
            option.parts.retain(|name, _| !own.parts.contains_key(name));
        }
        self.skin.house.cover_with(own);
        for (index, palette) in root.children("Palette").into_iter().enumerate() {
            let options = palette.children("Option").into_iter();
            let options = options.map(|option| (weight(option), self.sheet(option))).collect();
            self.skin.palettes.insert(index, options);
        }
        for (element, attribute) in [("Interior", "roles"), ("Layer", "name")] {
            for node in root.children(element) {
                node.required::<String>(attribute);
                let own = self.sheet(node);
                let sheets = if element == "Layer" {
                    &mut self.skin.layers
                } else {
                    &mut self.skin.interiors
                };
                names_in(node, attribute)
                    .into_iter()
                    .for_each(|name| sheets.entry(name).or_default().cover_with(own.clone()));
            }
        }
    }

    fn sheet(&mut self, node: Node<'_>) -> Sheet {
        let mut sheet = Sheet::default();
        self.read_materials(node, &mut sheet);
        self.read_parts(node, &mut sheet);
        sheet
    }

    fn read_materials(&mut self, parent: Node<'_>, sheet: &mut Sheet) {
        let mut seen = FxHashSet::default();
        for node in parent.children("Material") {
            let name = name_of(&node.required::<String>("name").unwrap_or_default());
            let colours = node.required::<String>("color").unwrap_or_else(|| "1,1,1".into());
            let colours = colours
                .split('|')
                .map(|text| Colour::from_text(text).map(|colour| colour.0.as_vec3()));
            let colours = colours
                .collect::<Result<_, _>>()
                .map_err(|why| node.error_at("color", format!("`color` {why}")));
            let material = Material {
                colours: colours.unwrap_or_default(),
                finish: node.choice("finish", &FINISHES),
                wear: node.within("wear", 0.0..=1.0, 0.0) as f32,
            };
            if !seen.insert(name.clone()) {
                node.error_at("name", format!("an earlier material here is also named `{name}`"));
            } else if self.skin.material_names.len() >= MOST_MATERIALS {
                return parent.refuse(format!("a skin has a limit of {MOST_MATERIALS} materials"));
            }
            sheet.materials.insert(self.material_index(name), material);
        }
    }

    fn material_index(&mut self, name: Name) -> usize {
        let names = &mut self.skin.material_names;
        names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        })
    }

    /// The one that a shape names, which its own sheet or the whole skin must have.
    pub fn material(&self, node: Node<'_>, sheet: &Sheet) -> Option<usize> {
        let (name, names) = (name_of(node.text("material")?), &self.skin.material_names);
        let is_here = |index: &usize| {
            sheet.materials.contains_key(index) || self.skin.house.materials.contains_key(index)
        };
        let found = names.iter().position(|known| *known == name).filter(is_here);
        if found.is_none() {
            let advice =
                suggestion(&name, names.iter().map(Name::as_str).filter(|known| *known != name));
            node.error_at("material", format!("there is no material `{name}` here{advice}"));
        }
        found
    }

    /// A name that stands twice in one sheet has variants.
    fn read_parts(&mut self, parent: Node<'_>, sheet: &mut Sheet) {
        let mut own = Sheet::default();
        for node in parent.children("Part") {
            node.required::<String>("name");
            let sides = node.choice(
                "side",
                &[("both", [true; 2]), ("outside", [true, false]), ("inside", [false, true])],
            );
            let variant = (weight(node), Builder::from(self.shapes(node, sheet)));
            for name in names_in(node, "name") {
                let variants = own.parts.entry(name).or_default().iter_mut().zip(sides);
                variants
                    .filter(|(_, is_meant)| *is_meant)
                    .for_each(|(variants, _)| variants.push(variant.clone()));
            }
        }
        sheet.cover_with(own);
    }
}

fn weight(node: Node<'_>) -> f64 {
    node.within("weight", 1e-6..=1e6, 1.0)
}

impl Sheet {
    fn cover_with(&mut self, other: Self) {
        self.materials.extend(other.materials);
        for (name, sides) in other.parts {
            let replaced = self.parts.entry(name).or_default().iter_mut().zip(sides);
            replaced.filter(|(_, new)| !new.is_empty()).for_each(|(old, new)| *old = new);
        }
    }
}
