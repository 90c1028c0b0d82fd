//! Reports the attributes and elements that no reader asked for.

use super::tree::Element;
use super::{Node, Spot, Topic, closest};

impl Node<'_> {
    /// A near miss of a known name is an error, since ignoring it would give a wrong result.
    pub fn report_unknown(self) {
        let Element { name: owner, known_attributes, known_children, skipped, .. } = self.element;
        if skipped.replace(true) {
            return;
        }
        let is_known = |kind: &str, name: &str, spot: Spot, known: &[&'static str]| {
            if let Some(known) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                self.note_case(spot, name, known);
                return true;
            }
            let (topic, advice) = match closest(name, known.iter().copied()) {
                Some(near) => (Topic::Error, format!("did you mean `{near}`?")),
                None => (Topic::Warning, "it is ignored".to_owned()),
            };
            self.report.say(topic, spot, format!("<{owner}> has no {kind} `{name}`; {advice}"));
            false
        };
        let is_namespace = |name: &str| name.starts_with("xmlns") || name.starts_with("xsi:");
        for attribute in self.element.attributes.iter().filter(|a| !is_namespace(&a.name)) {
            is_known("attribute", &attribute.name, Spot(attribute.at), &known_attributes.borrow());
        }
        for child in self.all_children() {
            if is_known("element", child.name(), child.spot(), &known_children.borrow()) {
                child.report_unknown();
            }
        }
    }

    pub(super) fn note_case(self, spot: Spot, written: &str, known: &str) {
        if written != known {
            self.report.extension(spot, format!("`{written}` for `{known}`"));
        }
    }

    /// The attributes that readers have asked it for.
    pub fn asked_attributes(self) -> Vec<&'static str> {
        self.element.known_attributes.borrow().clone()
    }

    /// Every element from this one down, with the attributes and children that were asked of it.
    #[cfg(test)]
    pub fn asked(self) -> Vec<(String, Vec<&'static str>, Vec<&'static str>)> {
        let Element { name, known_attributes, known_children, .. } = self.element;
        let own = (name.clone(), known_attributes.take(), known_children.take());
        [own].into_iter().chain(self.all_children().flat_map(Self::asked)).collect()
    }
}
