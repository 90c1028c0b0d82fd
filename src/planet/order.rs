//! The order in which a list's modifiers run.

use rustc_hash::FxHashMap;

use super::modifiers::Modifier;
use crate::document::{Node, Topic};

/// Sorts modifiers depth first through the groups that their `hierarchy` paths name. A group
/// stands where it first appears, and a path's last part is only a label.
pub(super) fn by_hierarchy(modifiers: Vec<Node<'_>>) -> Vec<Node<'_>> {
    // A group is known by its parent and its name, and numbered as it appears, like a modifier.
    let mut groups: FxHashMap<(usize, &str), usize> = FxHashMap::default();
    let mut count = 0;
    let mut next = || {
        count += 1;
        count
    };
    let mut keyed: Vec<(Vec<usize>, Node<'_>)> = Vec::new();
    for modifier in modifiers {
        let path =
            modifier.text("hierarchy").and_then(|path| path.rsplit_once('/')).unwrap_or_default().0;
        let mut key = Vec::new();
        for name in path.split('/').map(str::trim).filter(|name| !name.is_empty()) {
            let parent = key.last().copied().unwrap_or(0);
            key.push(*groups.entry((parent, name)).or_insert_with(&mut next));
        }
        key.push(next());
        keyed.push((key, modifier));
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    keyed.into_iter().map(|(_, modifier)| modifier).collect()
}

/// Warns of each modifier that runs before one that stands above it in the same pass.
pub(super) fn report_moved(modifiers: &[Modifier<'_>]) {
    for (index, Modifier { node, pass, .. }) in modifiers.iter().enumerate() {
        let next = modifiers[index + 1..].iter().find(|later| later.pass == *pass);
        if let Some(overtaken) = next.filter(|next| next.node.spot() < node.spot()) {
            let line = *overtaken.node.lines().start();
            let message = format!(
                "`hierarchy` makes this run before the modifier of line {line}; move it up to its group"
            );
            node.report.say(Topic::Lint, node.spot_of("hierarchy"), message);
        }
    }
}
