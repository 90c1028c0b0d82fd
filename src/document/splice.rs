//! Changes one element of a file's text, and leaves every other byte as it was.

use std::ops::Range;

use super::Node;

impl Node<'_> {
    /// The text with an attribute set, or with no value taken out.
    pub fn with_attribute(self, name: &str, value: Option<&str>) -> String {
        let text = self.report.text;
        let open = |start: usize| start + text[start..].find(['"', '\'']).unwrap_or(0);
        let past = |start: usize| {
            let open = open(start);
            open + 2 + text[open + 1..].find(&text[open..=open]).unwrap_or(0)
        };
        let written = value.map(|value| format!("{name}=\"{}\"", quick_xml::escape::escape(value)));
        match (self.attribute(name), written) {
            (Some(old), Some(_)) => {
                let value = quick_xml::escape::escape(value.unwrap_or_default());
                self.spliced(open(old.at) + 1..past(old.at) - 1, &value)
            }
            (Some(old), None) => self.spliced(text[..old.at].trim_end().len()..past(old.at), ""),
            (None, new) => {
                let after_name = self.element.at + 1 + self.name().len();
                let end = self.element.attributes.last().map_or(after_name, |last| past(last.at));
                self.spliced(end..end, &new.map_or_else(String::new, |new| format!(" {new}")))
            }
        }
    }

    /// The text without this element, or the line that it has to itself.
    pub fn removed(self) -> String {
        self.spliced(self.element.at - self.indent().len()..self.element.past, "")
    }

    /// The text with `xml` on a new line after this element.
    pub fn followed_by(self, xml: &str) -> String {
        self.spliced(self.element.past..self.element.past, &[self.indent(), xml].concat())
    }

    /// The text with `xml` as this element's last child.
    pub fn holding(self, xml: &str) -> String {
        let (past, name) = (self.element.past, self.name());
        match self.element.end {
            Some(end) => self.spliced(end..end, &format!("  {xml}\n")),
            None => self.spliced(past - 2..past, &format!(">\n  {xml}\n</{name}>")),
        }
    }

    fn spliced(self, Range { start, end }: Range<usize>, new: &str) -> String {
        [&self.report.text[..start], new, &self.report.text[end..]].concat()
    }
}

impl<'d> Node<'d> {
    /// The line end and the blanks before it.
    fn indent(self) -> &'d str {
        let before = &self.report.text[..self.element.at];
        let line = before.trim_end_matches([' ', '\t']);
        let line = line.strip_suffix('\n').unwrap_or(line);
        &before[line.strip_suffix('\r').unwrap_or(line).len()..]
    }
}
