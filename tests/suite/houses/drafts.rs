//! Editing a pipeline's text node by node.

use terrane::houses::{Draft, Kind, Wire};

use super::*;

fn draft(name: &str) -> Draft {
    Draft { text: Pipeline::text_of(name).unwrap(), template: None }
}

fn kind(name: &str) -> &'static Kind {
    Kind::all().find(|kind| kind.name == name).unwrap()
}

/// Each node's name, with the names of those that it reads.
fn wiring(draft: &Draft) -> Vec<(String, Vec<Option<String>>)> {
    let nodes = draft.nodes();
    nodes
        .iter()
        .map(|node| {
            (
                node.name.clone(),
                node.inputs
                    .iter()
                    .map(|input| input.map(|from| nodes[from].name.clone()))
                    .collect(),
            )
        })
        .collect()
}

#[test]
fn a_value_changes_and_nothing_else_does() {
    let text = "<pipeline>\r\n\t<!-- mine -->\r\n\t<Shape  WIDTH = '4'   depth=\"2\" />\r\n\t<Mass in='shape'></Mass>\r\n</pipeline>";
    let mut draft = Draft { text: text.into(), template: None };
    draft.set(0, "width", Some("5..6"));
    draft.set(0, "depth", None);
    draft.set(1, "name", Some("a<\"&"));
    draft.add(kind("Enclose"), Some(1));
    let expected = "<pipeline>\r\n\t<!-- mine -->\r\n\t<Shape  WIDTH = '5..6' />\r\n\t<Mass in='shape' name=\"a&lt;&quot;&amp;\"></Mass>\r\n\t<Enclose name=\"enclose1\"/>\r\n</pipeline>";
    assert_eq!(draft.text, expected);
    assert_eq!(draft.nodes()[1].name, "a<\"&");
}

#[test]
fn adding_a_node_and_removing_it_leaves_the_same_house() {
    for name in Pipeline::BUILT_IN {
        for after in 0..draft(name).nodes().len() {
            let mut edited = draft(name);
            let index = edited.add(kind(["Windows", "Where"][after % 2]), Some(after));
            assert!(Pipeline::parse("", &edited.text).is_ok(), "{}", edited.text);
            edited.remove(index);
            assert_eq!(wiring(&edited), wiring(&draft(name)), "{}", edited.text);
            let [before, now] = [draft(name), edited].map(|draft| {
                build(&Pipeline::parse("", &draft.text).unwrap().run(5).unwrap(), &skin("village"))
            });
            assert!(before == now);
        }
    }
}

#[test]
fn a_removed_node_is_bridged_and_the_others_keep_their_names() {
    for index in 0..draft("tower").nodes().len() {
        let (mut edited, mut expected) = (draft("tower"), wiring(&draft("tower")));
        let (kind, (gone, inputs)) = (edited.nodes()[index].kind, expected.remove(index));
        let passed = kind
            .ports
            .iter()
            .position(|port| port.wire == kind.gives)
            .and_then(|port| inputs[port].clone());
        expected
            .iter_mut()
            .flat_map(|(_, inputs)| inputs)
            .filter(|input| input.as_ref() == Some(&gone))
            .for_each(|input| *input = passed.clone());
        edited.remove(index);
        assert_eq!(wiring(&edited), expected, "{}", edited.text);
    }
}

#[test]
fn templates_are_edited_by_themselves() {
    let mut edited = draft("townhouse");
    assert_eq!(edited.templates(), ["ground-floor", "upper-floor"]);
    edited.template = Some("upper-floor".into());
    assert!(
        edited.nodes().len() == 3
            && edited.nodes().iter().all(|node| node.kind.gives == Wire::House)
    );
    edited.set(1, "role", Some("library"));
    assert_eq!(edited.text, draft("townhouse").text.replace("role=\"study\"", "role=\"library\""));
}

#[test]
fn a_mistyped_wire_stays_as_it_was_typed() {
    let text = "<Pipeline result='nothing'>\n<Shape/>\n<Mass in='shap'/>\n</Pipeline>";
    let mut edited = Draft { text: text.into(), template: None };
    let index = edited.add(kind("Shape"), Some(0));
    edited.remove(index);
    assert_eq!(edited.text, text);
}
