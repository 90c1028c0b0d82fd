//! Parses XML into elements that remember where they stood.

use std::cell::{Cell, RefCell};
use std::error::Error;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Diagnostic, LoadError, Node, Report, Spot, Topic};

const MOST_DEPTH: usize = 64;
const MOST_ELEMENTS: usize = 2_000_000;
const MOST_ATTRIBUTES: usize = 512;

pub(super) struct Attribute {
    pub name: String,
    pub value: String,
    pub at: usize,
}

pub(super) struct Element {
    pub name: String,
    pub at: usize,
    /// Where its closing tag starts. An empty element has none.
    pub end: Option<usize>,
    /// Where its last tag ends.
    pub past: usize,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    /// What readers asked for. Anything else in the element is unknown.
    pub known_attributes: RefCell<Vec<&'static str>>,
    pub known_children: RefCell<Vec<&'static str>>,
    pub skipped: Cell<bool>,
}

/// A parsed file, and the messages that its readers have left on it.
pub(crate) struct Document<'t> {
    pub report: Report<'t>,
    pub(super) root: Element,
}

impl<'t> Document<'t> {
    pub fn parse(name: &'t str, text: &'t str) -> Result<Self, LoadError> {
        let report = Report::new(name, text.trim_start_matches('\u{feff}'));
        let root = parse_root(report.text).map_err(|(at, message)| {
            LoadError::Invalid(vec![report.diagnostic(Topic::Error, Spot(at), &message)])
        })?;
        Ok(Self { report, root })
    }

    pub fn root(&self) -> Node<'_> {
        Node { report: &self.report, element: &self.root }
    }

    /// The text before the root's closing tag and the text from there on. An empty root gains one.
    pub fn around_end(&self) -> (String, String) {
        let (text, Element { end, past, name, .. }) = (self.report.text, &self.root);
        match *end {
            Some(end) => (text[..end].to_owned(), text[end..].to_owned()),
            None => (format!("{}>\n", &text[..past - 2]), format!("</{name}>{}", &text[*past..])),
        }
    }

    /// Reports what no reader asked for. Returns the warnings, unless there is an error.
    pub fn finish(&self) -> Result<Vec<Diagnostic>, LoadError> {
        self.root().report_unknown();
        let (failed, all) = (self.report.has_error(), self.report.take());
        if failed { Err(LoadError::Invalid(all)) } else { Ok(all) }
    }
}

/// The name of an XML file's root element, in lower case, which tells what kind of file it is.
/// Nothing, if the file cannot be read or is not XML.
pub fn root_name(path: impl AsRef<std::path::Path>) -> Option<String> {
    let text = super::read_text(path.as_ref()).ok()?;
    Some(parse_root(&text).ok()?.name.to_lowercase())
}

/// A byte offset and what is wrong there.
type Fault = (usize, String);

fn parse_root(text: &str) -> Result<Element, Fault> {
    if let Some(at) = text.find('\0') {
        return Err((
            at,
            "this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8".into(),
        ));
    }
    let mut reader = Reader::from_str(text);
    // Letter case does not matter here, so closing tags are matched below.
    reader.config_mut().check_end_names = false;
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut root = None;
    let mut elements = 0;
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader.read_event();
        match event.map_err(|error| (reader.error_position() as usize, explain(&error)))? {
            Event::Start(tag) => {
                elements += 1;
                if root.is_some() {
                    return Err((at, "a file has one root element, and this is a second".into()));
                } else if open.len() == MOST_DEPTH {
                    return Err((
                        at,
                        format!("elements nest deeper than the limit of {MOST_DEPTH}"),
                    ));
                } else if elements > MOST_ELEMENTS {
                    return Err((at, format!("more elements than the limit of {MOST_ELEMENTS}")));
                }
                open.push(element(&tag, at)?);
            }
            Event::End(tag) => {
                let name = tag.name().0;
                let mut closed = open.pop().ok_or((at, format!("</{name}> closes nothing")))?;
                if !closed.name.eq_ignore_ascii_case(name) {
                    let line = text[..closed.at].matches('\n').count() + 1;
                    let open = &closed.name;
                    return Err((
                        at,
                        format!("</{name}> comes before <{open}> of line {line} is closed"),
                    ));
                }
                closed.past = reader.buffer_position() as usize;
                closed.end = (closed.past > at).then_some(at);
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => root = Some(closed),
                }
            }
            Event::Text(_) => {
                let between = &text[at..reader.buffer_position() as usize];
                if between.contains("/>") {
                    let start = at + between.len() - between.trim_start().len();
                    return Err((start, "this looks like an element that has lost its `<`".into()));
                }
            }
            Event::Eof => {
                return match open.pop() {
                    Some(last) => {
                        Err((last.at, format!("the file ends before <{}> is closed", last.name)))
                    }
                    None => root
                        .ok_or((0, "the file has no root element: it is empty, or not XML".into())),
                };
            }
            _ => {}
        }
    }
}

/// quick-xml keeps the particulars in an error's source.
fn explain(error: &dyn Error) -> String {
    error.source().unwrap_or(error).to_string()
}

fn element(tag: &BytesStart<'_>, at: usize) -> Result<Element, Fault> {
    let name = tag.name().0;
    let mut attributes: Vec<Attribute> = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| (at, format!("in <{name}>, {error}")))?;
        let key = attribute.key.0;
        // Both names are slices of the tag, which starts after the `<`.
        let at = at + 1 + (key.as_ptr().addr() - name.as_ptr().addr());
        if attributes.len() == MOST_ATTRIBUTES {
            return Err((at, format!("more attributes than the limit of {MOST_ATTRIBUTES}")));
        } else if attributes.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(key)) {
            return Err((at, format!("`{key}` is given twice")));
        }
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let hint = "`&` is spelled `&amp;`, and a formula can say `and`";
        let value =
            value.map_err(|error| (at, format!("in `{key}`, {}; {hint}", explain(&error))))?;
        if value.contains(char::REPLACEMENT_CHARACTER) {
            return Err((
                at,
                format!("`{key}` has a letter that is not UTF-8; save the file as UTF-8"),
            ));
        }
        attributes.push(Attribute { name: key.to_owned(), value: value.trim().to_owned(), at });
    }
    Ok(Element::new(name, at, attributes))
}

impl Element {
    pub fn new(name: &str, at: usize, attributes: Vec<Attribute>) -> Self {
        let (children, known_attributes, known_children, skipped) = Default::default();
        Self {
            name: name.to_owned(),
            at,
            end: None,
            past: at,
            attributes,
            children,
            known_attributes,
            known_children,
            skipped,
        }
    }
}
