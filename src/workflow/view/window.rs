//! Which lines of a long page fit in the view, and how to reach the others.

use std::collections::HashMap;

use itertools::Itertools;

use super::lines::Lines;
use crate::page::{Bounds, Node, NodeId, NodeKind, NodeState, Snapshot};

/// Lines are added, nearest to the viewport first, until the view has this many bytes.
const VIEW_LENGTH: usize = 8_000;
/// What is in the viewport may take more, or scrolling by a screen would pass over some of it.
pub const MAX_VIEW_LENGTH: usize = 30_000;
/// What a note on left-out lines takes, at most.
const NOTE_LENGTH: usize = 70;

#[derive(Clone, Copy, Default)]
struct Distance {
    /// Pixels to scroll until it shows; negative upwards.
    pixels: i64,
    /// The scrolling area that hides it, if not the page.
    area: Option<NodeId>,
}

pub fn lines_near_viewport(page: &Snapshot) -> Vec<String> {
    let lines = Lines::of(page);
    if lines.lines.is_empty() {
        return vec!["(The page shows nothing.)".to_owned()];
    }
    let distances = distances(page, &lines);
    // Reading goes down the page, so what lies below counts as nearer.
    let rank = |index: &usize| match distances[*index].pixels {
        _ if lines.lines[*index].iter().any(|node| is_urgent(node)) => -1,
        pixels => pixels.max(-3 * pixels),
    };
    let mut is_kept = vec![false; distances.len()];
    let mut length = 0;
    for index in (0..distances.len()).sorted_by_cached_key(rank) {
        let has_kept_neighbour = is_kept[index.saturating_sub(1)] || is_kept.get(index + 1) == Some(&true);
        length += lines.write(&lines.lines[index], &[]).len() + 1 + if has_kept_neighbour { 0 } else { NOTE_LENGTH };
        if length > if rank(&index) <= 0 { MAX_VIEW_LENGTH } else { VIEW_LENGTH } {
            break;
        }
        is_kept[index] = true;
    }

    let mut view = Vec::new();
    for (is_kept, indexes) in &(0..distances.len()).chunk_by(|&index| is_kept[index]) {
        let indexes = indexes.collect_vec();
        if !is_kept {
            view.push(note(indexes.iter().map(|&index| lines.lines[index].len()).sum(), distances[indexes[0]]));
            continue;
        }
        let mut row_above: &[&Node] = &[];
        for line in indexes.into_iter().map(|index| &lines.lines[index]) {
            view.push(lines.write(line, row_above));
            if line[0].kind == NodeKind::Text {
                row_above = line;
            }
        }
    }
    view
}

fn is_urgent(node: &Node) -> bool {
    let is_message = node.kind == NodeKind::Region && matches!(node.element.role.as_str(), "alert" | "dialog");
    is_message || node.is(NodeState::Error) || node.is(NodeState::Focused) || node.is(NodeState::Scrollable)
}

fn note(count: usize, Distance { pixels, area }: Distance) -> String {
    let direction = if pixels < 0 { "up" } else { "down" };
    let within = area.map(|id| format!(" within element {id}")).unwrap_or_default();
    format!("({count} more elements here; scroll {direction}{within})")
}

fn distances(page: &Snapshot, lines: &Lines) -> Vec<Distance> {
    let regions: HashMap<NodeId, &Node> =
        page.nodes.iter().filter(|node| node.kind == NodeKind::Region).map(|node| (node.id, node)).collect();
    let mut last = Distance::default();
    let distance_of = |line: &Vec<&Node>| {
        let node = line[0];
        // What shows only on hover has no place of its own, and a closed menu must not crowd out the rest.
        last = match node.bounds.height {
            0 => Distance {
                pixels: last.pixels + if last.pixels < 0 { 0 } else { i64::from(node.row_id.is_none()) },
                ..last
            },
            _ => distance(node, page.viewport, &regions),
        };
        last
    };
    lines.lines.iter().map(distance_of).collect()
}

fn distance(node: &Node, viewport: Bounds, regions: &HashMap<NodeId, &Node>) -> Distance {
    let outer = |inner: &&Node| regions.get(&inner.region?).copied();
    let mut areas = std::iter::successors(outer(&node), outer)
        .take(regions.len())
        .filter(|region| region.is(NodeState::Scrollable) || region.element.role == "iframe");
    match areas.find(|area| gap(node.bounds, area.bounds) != 0) {
        Some(area) => {
            let inside = gap(node.bounds, area.bounds);
            Distance { pixels: inside + inside.signum() * gap(area.bounds, viewport).abs(), area: Some(area.id) }
        }
        None => Distance { pixels: gap(node.bounds, viewport), area: None },
    }
}

fn gap(bounds: Bounds, window: Bounds) -> i64 {
    let span = |Bounds { y, height, .. }: Bounds| (i64::from(y), i64::from(y) + i64::from(height));
    let ((top, bottom), (window_top, window_bottom)) = (span(bounds), span(window));
    (top - window_bottom).max(0) + (bottom - window_top).min(0)
}
