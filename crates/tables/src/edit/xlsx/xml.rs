//! Finds elements in XML by their places, so that one can be replaced and the rest copied as it is.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use turnwright_budget::poll;

use crate::TableError;
use crate::formats::{attribute, damaged};

pub struct Element<'a> {
    xml: &'a str,
    tag: BytesStart<'a>,
    pub span: Range<usize>,
    /// What lies between its tags.
    pub inside: Range<usize>,
}

/// The outermost elements of this name, whatever their prefix.
pub fn elements<'a>(xml: &'a str, name: &str) -> Result<Vec<Element<'a>>, TableError> {
    elements_in(xml, 0..xml.len(), name)
}

fn elements_in<'a>(xml: &'a str, within: Range<usize>, name: &str) -> Result<Vec<Element<'a>>, TableError> {
    let (mut reader, mut found) = (Reader::from_str(&xml[within.clone()]), Vec::new());
    let at = |offset: u64| within.start + offset as usize;
    loop {
        poll()?;
        let start = at(reader.buffer_position());
        let (tag, inside) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.local_name().as_ref() == name => {
                let inside = reader.read_to_end(tag.name()).map_err(damaged)?;
                (tag, inside)
            }
            Event::Empty(tag) if tag.local_name().as_ref() == name => {
                (tag, reader.buffer_position()..reader.buffer_position())
            }
            Event::Eof => return Ok(found),
            _ => continue,
        };
        let (span, inside) = (start..at(reader.buffer_position()), at(inside.start)..at(inside.end));
        found.push(Element { xml, tag, span, inside });
    }
}

impl<'a> Element<'a> {
    pub fn children(&self, name: &str) -> Result<Vec<Element<'a>>, TableError> {
        if self.inner_xml().contains(name) { elements_in(self.xml, self.inside.clone(), name) } else { Ok(Vec::new()) }
    }

    pub fn attribute(&self, name: &str) -> Result<Option<String>, TableError> {
        attribute(&self.tag, name)
    }

    /// The value of an attribute that has some prefix, such as `r:id`.
    pub fn prefixed_attribute(&self, name: &str) -> Result<Option<String>, TableError> {
        let mut keys = self.tag.attributes().flatten().map(|attribute| attribute.key);
        let key = keys.find(|key| key.prefix().is_some() && key.local_name().as_ref() == name);
        key.map_or(Ok(None), |key| self.attribute(key.0))
    }

    pub fn inner_xml(&self) -> &'a str {
        &self.xml[self.inside.clone()]
    }

    pub fn outer_xml(&self) -> &'a str {
        &self.xml[self.span.clone()]
    }

    pub fn text(&self) -> Result<String, TableError> {
        Ok(unescape(self.inner_xml()).map_err(damaged)?.into_owned())
    }

    /// Its prefix with the colon, or nothing.
    pub fn prefix(&self) -> &str {
        let name = self.tag.name().0;
        &name[..name.find(':').map_or(0, |colon| colon + 1)]
    }

    /// The element with other content, without the attributes that are `dropped`, and with those that are `added`.
    pub fn rewritten(&self, dropped: &[&str], added: &str, content: &str) -> String {
        let kept = self.tag.attributes().flatten().filter(|attribute| !dropped.contains(&attribute.key.0));
        let kept: String = kept.map(|it| format!(" {}=\"{}\"", it.key.0, it.value.replace('"', "&quot;"))).collect();
        let name = self.tag.name().0;
        format!("<{name}{kept}{added}>{content}</{name}>")
    }
}
