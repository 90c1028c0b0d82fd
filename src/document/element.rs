//! XML that is built in code.

use std::fmt;

/// An element of a planet file, built in code. It prints as XML, which [`World::parse`](crate::World::parse) reads.
///
/// ```
/// use terrane::{Element, LatLon, World};
///
/// let planet = Element::planet("Plateau", 500_000.0, [Element::modifier("AddHeight").with("height", 80)]);
/// let world = World::parse("plateau", &planet.to_string())?;
/// assert_eq!(world.default_body()?.height(LatLon::new(1.0, 2.0)), 80.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
}

impl Element {
    /// With no attributes or children.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), attributes: Vec::new(), children: Vec::new() }
    }

    /// A `Planet` whose terrain has these modifiers.
    pub fn planet(name: &str, radius: f64, modifiers: impl IntoIterator<Item = Self>) -> Self {
        let terrain = Self::new("Terrain").holding([Self::new("Modifiers").holding(modifiers)]);
        Self::new("Planet").with("name", name).with("radius", radius).holding([terrain])
    }

    /// A `Modifier` of a type.
    pub fn modifier(kind: &str) -> Self {
        Self::new("Modifier").with("type", kind)
    }

    /// With an attribute set.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.attributes.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
        self.attributes.push((name.to_owned(), value.to_string()));
        self
    }

    /// With more children.
    #[must_use]
    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// An attribute's text. Its name may be in any letter case.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// An attribute's number, or a message that says why it is none.
    pub fn number(&self, name: &str, default: f64) -> Result<f64, String> {
        self.text(name).map_or(Ok(default), |text| {
            super::FromText::from_text(text).map_err(|why| format!("`{name}` {why}"))
        })
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        self.attributes.iter().try_for_each(|(name, value)| {
            write!(f, " {name}=\"{}\"", quick_xml::escape::escape(value))
        })?;
        if self.children.is_empty() {
            return write!(f, "/>");
        }
        self.children.iter().enumerate().try_for_each(|(index, child)| {
            write!(f, "{}\n{child}", if index == 0 { ">" } else { "" })
        })?;
        write!(f, "\n</{}>", self.name)
    }
}
