//! An element's identity: what a person would know it by.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::is_default;

/// In a workflow, any text here may hold `{{parameter}}`, and `{{*}}` stands for data that the page showed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Element {
    /// The ARIA role; `clickable` when only a listener makes it a control, `text` for plain text.
    pub role: String,
    /// The accessible name, or the text of a text element.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The text that labels it on screen, whether or not the markup ties the two.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    #[serde(skip_serializing_if = "is_default")]
    pub tag: String,
    /// Of `id`, `name`, `type`, `class`, `href`, `src`, `title`, `placeholder`, `autocomplete`, test ids and the like.
    #[serde(skip_serializing_if = "is_default")]
    pub attributes: BTreeMap<String, String>,
    /// Titles of the dialog, form, fieldset or headed part around it, outermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub section: Vec<String>,
    /// The texts of the repeated item (table row, list item, card) that holds it, a cell each.
    #[serde(skip_serializing_if = "is_default")]
    pub row: Vec<String>,
    /// The header of its table column.
    #[serde(skip_serializing_if = "is_default")]
    pub column: String,
    /// The frames around it, outermost first, each by its name, title or path.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<String>,
    /// Its place among elements that nothing else tells apart.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<Position>,
    /// A slot that gives its place among such elements, from 1, as in "the 2nd checkbox". It overrides `position`.
    #[serde(skip_serializing_if = "is_default")]
    pub nth: String,
    /// It was inside a dialog.
    #[serde(skip_serializing_if = "is_default")]
    pub in_dialog: bool,
    /// The headers of the columns in which its row showed a parameter.
    #[serde(skip_serializing_if = "is_default")]
    pub key_columns: Vec<String>,
    /// No plain word followed its key, so a text that goes on with one is another record's.
    #[serde(skip_serializing_if = "is_default")]
    pub key_ends: bool,
    /// For a button, the labels of the fields that lead up to it.
    #[serde(skip_serializing_if = "is_default")]
    pub follows: Vec<String>,
    /// Look-alikes that stood on the same page, and so never stand in for it.
    #[serde(skip_serializing_if = "is_default")]
    pub unlike: Vec<Element>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    /// From 0.
    pub index: u32,
    pub of: u32,
    /// It holds only among as many rows. Otherwise the first and the last row stay so among any number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exact: bool,
}

impl Position {
    pub fn new(index: usize, of: usize) -> Self {
        Self { index: index as u32, of: of as u32, exact: false }
    }
}

/// Roles that a redesign swaps for each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Field,
    Toggle,
    Command,
    Text,
    Collection,
}

impl Family {
    pub fn takes_entries(self) -> bool {
        self == Self::Field || self == Self::Toggle
    }
}

impl Element {
    /// Not the page's attribute: the few letters that a button shows, where its name lacks them.
    pub const SHOWS: &str = "shows";

    pub fn family(&self) -> Family {
        match self.role.as_str() {
            "textbox" | "searchbox" | "combobox" | "spinbutton" | "slider" | "listbox" => Family::Field,
            "checkbox" | "radio" | "switch" | "menuitemcheckbox" | "menuitemradio" => Family::Toggle,
            "button" | "link" | "clickable" | "menuitem" | "tab" | "option" | "treeitem" => Family::Command,
            "table" | "grid" | "treegrid" | "list" => Family::Collection,
            _ if matches!(self.tag.as_str(), "input" | "select" | "textarea") => Family::Field,
            _ => Family::Text,
        }
    }

    /// What a field is called. A title that happens to stand above it is no label of its own.
    pub fn caption(&self) -> &str {
        let is_title = self.section.contains(&self.label) && !self.name.is_empty();
        if self.label.is_empty() || is_title { &self.name } else { &self.label }
    }

    pub fn text_shown(&self) -> &str {
        self.attributes.get(Self::SHOWS).unwrap_or(&self.name)
    }

    /// Where a link leads, unless a script decides that.
    pub fn destination(&self) -> Option<&str> {
        Some(self.attribute("href"))
            .filter(|href| href.len() > 1 && !href.ends_with('#') && !href.starts_with("javascript:"))
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.attribute("class").split_whitespace()
    }

    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    pub fn is_password(&self) -> bool {
        self.attribute("type") == "password"
    }

    /// Every text that came from the page.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_look_alikes: Vec<_> = self.unlike.iter_mut().flat_map(Self::texts_mut).collect();
        [&mut self.name, &mut self.label, &mut self.column, &mut self.nth]
            .into_iter()
            .chain(self.attributes.values_mut())
            .chain(&mut self.section)
            .chain(&mut self.row)
            .chain(&mut self.frames)
            .chain(&mut self.key_columns)
            .chain(&mut self.follows)
            .chain(of_look_alikes)
    }
}
