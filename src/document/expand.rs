//! Replaces elements with others that are made in code. Messages about those point at the original.

use super::tree::{Attribute, Element as Parsed};
use super::{Document, Element, Spot, Topic};

/// Gives nothing for an element that is to stay.
type Expansion<'e> = &'e dyn Fn(&Element) -> Option<Result<Vec<Element>, String>>;

impl Document<'_> {
    /// Offers `expansion` each element that has this name.
    pub fn expand(&mut self, name: &str, expansion: Expansion<'_>) {
        let mut waiting = vec![&mut self.root];
        while let Some(parent) = waiting.pop() {
            let replace = |child: Parsed| match child
                .name
                .eq_ignore_ascii_case(name)
                .then(|| expansion(&plain(&child)))
                .flatten()
            {
                None => vec![child],
                Some(made) => {
                    let made =
                        made.map_err(|why| self.report.say(Topic::Error, Spot(child.at), why));
                    made.unwrap_or_default().iter().map(|element| placed(element, &child)).collect()
                }
            };
            parent.children =
                std::mem::take(&mut parent.children).into_iter().flat_map(replace).collect();
            waiting.extend(&mut parent.children);
        }
    }
}

fn plain(Parsed { name, attributes, children, .. }: &Parsed) -> Element {
    let attributes = attributes
        .iter()
        .map(|attribute| (attribute.name.clone(), attribute.value.clone()))
        .collect();
    Element { name: name.clone(), attributes, children: children.iter().map(plain).collect() }
}

fn placed(
    Element { name, attributes, children }: &Element,
    original @ &Parsed { at, past, .. }: &Parsed,
) -> Parsed {
    let attributes = attributes
        .iter()
        .map(|(name, value)| Attribute { name: name.clone(), value: value.trim().to_owned(), at })
        .collect();
    Parsed {
        past,
        children: children.iter().map(|child| placed(child, original)).collect(),
        ..Parsed::new(name, at, attributes)
    }
}
