//! A screenshot, and what it shows.

use std::sync::Arc;

use super::state::Document;

/// A PNG.
pub type Image = Arc<Vec<u8>>;

#[derive(Default)]
pub struct Capture {
    pub image: Option<Image>,
    /// What the image shows, until an action or a change to the page outdates it.
    pub of: Option<Subject>,
}

#[derive(PartialEq)]
pub struct Subject {
    pub documents: Vec<(Document, u64)>,
    pub hidden: Vec<String>,
    pub area: Area,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Area {
    WholePage,
    Viewport,
}
