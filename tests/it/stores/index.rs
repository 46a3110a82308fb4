//! One suite for both vector indexes.

use std::collections::HashMap;

use legwork::search::index::{Among, EmbeddedIndex, Index, Label, Nearest, Point, ServerIndex, Text};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use uuid::Uuid;

use super::parts::Part;
use crate::support::{eventually, scratch};

const OURS: Uuid = Uuid::from_u128(101);
const THEIRS: Uuid = Uuid::from_u128(102);

fn id(number: u128) -> Uuid {
    Uuid::from_u128(number)
}

fn point(number: u128, revision: i64, shelf: Uuid, vector: &[f32]) -> Point {
    let label = Label { workflow_id: id(number), revision, shelves: vec![shelf] };
    Point { label, vectors: vec![(Text::Workflow, vector.to_vec())] }
}

fn tombstone(number: u128, revision: i64) -> Point {
    Point { label: Label { workflow_id: id(number), revision, shelves: Vec::new() }, vectors: Vec::new() }
}

/// Workflows by number, with their similarity to `[1, 0]` in percent.
async fn nearest(index: &impl Index, text: Text, among: Among) -> Vec<(u128, i32)> {
    let found = index.nearest(Nearest { text, vector: vec![1.0, 0.0], among, limit: 10 }).await.unwrap();
    found.into_iter().map(|(id, similarity)| (id.as_u128(), (similarity * 100.0).round() as i32)).collect()
}

async fn ours(index: &impl Index) -> Vec<(u128, i32)> {
    nearest(index, Text::Workflow, Among::Shelves(vec![OURS])).await
}

async fn revisions(index: &impl Index) -> Vec<(u128, i64)> {
    let labels = index.labels().await.unwrap();
    let mut revisions: Vec<_> = labels.iter().map(|label| (label.workflow_id.as_u128(), label.revision)).collect();
    revisions.sort_unstable();
    revisions
}

async fn suite(index: &impl Index) {
    assert_eq!((ours(index).await, revisions(index).await), (vec![], vec![]));

    let points = vec![point(1, 1, OURS, &[3.0, 4.0]), point(2, 5, OURS, &[4.0, 3.0]), point(3, 1, THEIRS, &[1.0, 0.0])];
    index.put(points).await.unwrap();
    assert_eq!(ours(index).await, [(2, 80), (1, 60)], "by cosine, from one shelf");
    assert_eq!(nearest(index, Text::Workflow, Among::Workflows(vec![id(1), id(9)])).await, [(1, 60)]);

    index.put(vec![point(1, 2, OURS, &[1.0, 0.0]), point(2, 4, OURS, &[0.0, 1.0])]).await.unwrap();
    assert_eq!(ours(index).await, [(1, 100), (2, 80)], "only the later revision of the batch is written");

    index.put(vec![tombstone(1, 3), tombstone(4, 2)]).await.unwrap();
    index.put(vec![point(1, 2, OURS, &[1.0, 0.0]), point(4, 1, OURS, &[1.0, 0.0])]).await.unwrap();
    assert_eq!(ours(index).await, [(2, 80)], "a late write revives nothing");
    assert_eq!(nearest(index, Text::Workflow, Among::Workflows(vec![id(1), id(4)])).await, []);

    let listings = async || nearest(index, Text::Listing, Among::Shelves(vec![OURS])).await;
    let mut listed = point(2, 6, OURS, &[4.0, 3.0]);
    listed.vectors.push((Text::Listing, vec![3.0, 4.0]));
    index.put(vec![listed]).await.unwrap();
    assert_eq!((ours(index).await, listings().await), (vec![(2, 80)], vec![(2, 60)]));
    index.put(vec![point(2, 7, OURS, &[4.0, 3.0])]).await.unwrap();
    assert_eq!(listings().await, [], "a write replaces both vectors");

    index.remove(vec![id(3), id(9)]).await.unwrap();
    assert_eq!(revisions(index).await, [(1, 3), (2, 7), (4, 2)]);
}

#[tokio::test]
async fn a_qdrant_server_passes_the_suite() {
    let mut stand_in = None;
    let url = std::env::var("LEGWORK_TEST_QDRANT_URL")
        .unwrap_or_else(|_| stand_in.insert(Part::qdrant().started()).url.clone());
    suite(&ServerIndex::new(&url, None, format!("legwork_test_{}", Uuid::new_v4().simple()), 2).unwrap()).await;
}

fn embedded(folder: &tempfile::TempDir) -> EmbeddedIndex {
    EmbeddedIndex::open(folder.path(), "test").unwrap()
}

#[tokio::test]
async fn the_embedded_index_passes_the_suite() {
    suite(&embedded(&scratch())).await;
}

#[tokio::test]
async fn after_any_edits_and_a_restart_the_embedded_index_finds_each_point_by_its_vector() {
    let (folder, mut random) = (scratch(), StdRng::seed_from_u64(7));
    let (index, mut held) = (embedded(&folder), HashMap::new());
    for revision in 0..200 {
        let number = random.random_range(1..40);
        let vector: Vec<f32> = (0..96).map(|_| random.random_range(-1.0..1.0)).collect();
        if random.random_bool(0.3) {
            index.remove(vec![id(number)]).await.unwrap();
            held.remove(&number);
        } else {
            index.put(vec![point(number, revision, OURS, &vector)]).await.unwrap();
            held.insert(number, vector);
        }
    }
    let check = async |index: EmbeddedIndex| {
        for (number, vector) in &held {
            let among = Among::Shelves(vec![OURS]);
            let found =
                index.nearest(Nearest { text: Text::Workflow, vector: vector.clone(), among, limit: 100 }).await;
            let found = found.unwrap();
            assert_eq!((found.len(), found[0].0, found[0].1 > 0.999), (held.len(), id(*number), true));
        }
    };
    let busy = EmbeddedIndex::open(folder.path(), "test").err().unwrap();
    assert!(busy.to_string().contains("another process is using"), "{busy}");
    check(index).await;
    // A process that another test is starting may hold the folder's lock for a moment.
    check(eventually("the index opens", async || EmbeddedIndex::open(folder.path(), "test").ok()).await).await;
}

#[tokio::test]
async fn a_damaged_index_or_an_earlier_releases_starts_again_empty() {
    let folder = scratch();
    std::fs::create_dir_all(folder.path().join("test/segments")).unwrap();
    std::fs::write(folder.path().join("test.redb"), "not a database").unwrap();
    suite(&embedded(&folder)).await;
    assert!(!folder.path().join("test").exists());
}
