//! One suite for both vector indexes.

use legwork::search::index::{Among, Index, Label, Nearest, Point, ServerIndex, Text};
use uuid::Uuid;

use super::parts::Part;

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

#[cfg(feature = "embedded-index")]
mod embedded {
    use legwork::search::index::EmbeddedIndex;
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::support::{eventually, scratch};

    /// The upkeep of the one before may hold the folder a moment longer.
    async fn open(folder: &tempfile::TempDir, dimensions: usize) -> EmbeddedIndex {
        eventually("the index opens", async || EmbeddedIndex::open(folder.path(), "test", dimensions).ok()).await
    }

    #[tokio::test]
    async fn the_embedded_engine_passes_the_suite() {
        suite(&open(&scratch(), 2).await).await;
    }

    #[tokio::test]
    async fn points_outlive_the_process_and_the_log_does_not_grow_for_ever() {
        const WIDE: usize = 20_000;
        let folder = scratch();
        let log_files = || std::fs::read_dir(folder.path().join("test/wal")).unwrap().count();
        let index = open(&folder, WIDE).await;
        for revision in 1..=150 {
            index.put(vec![point(1, revision, OURS, &[0.1; WIDE])]).await.unwrap();
        }
        let busy = EmbeddedIndex::open(folder.path(), "test", WIDE).err().unwrap();
        assert!(busy.to_string().contains("another process is using"), "{busy}");
        let before = log_files();
        drop(index);

        let index = open(&folder, WIDE).await;
        assert!(log_files() < before);
        assert_eq!(revisions(&index).await, [(1, 150)]);
        index.put(vec![tombstone(1, 151)]).await.unwrap();
        assert_eq!(revisions(&index).await, [(1, 151)]);
    }

    #[tokio::test]
    async fn an_index_that_grew_a_search_graph_still_takes_edits() {
        // Wide enough that these few points pass the size at which the graph is built.
        const WIDE: usize = 30_000;
        let vector = |seed: u128| {
            let mut random = StdRng::seed_from_u64(seed as u64);
            [(0..32).map(|_| random.random_range(-1.0..1.0)).collect(), vec![0.0; WIDE - 32]].concat()
        };
        let folder = scratch();
        let index = open(&folder, WIDE).await;
        index.put((1..=100).map(|number| point(number, 2, OURS, &vector(number))).collect()).await.unwrap();
        eventually("the graph is built", async || {
            let mut segments = std::fs::read_dir(folder.path().join("test/segments")).unwrap().flatten();
            segments.any(|segment| segment.path().join("vector_index-workflow/graph.bin").exists()).then_some(())
        })
        .await;

        index
            .put(vec![point(1, 1, OURS, &vector(201)), point(2, 3, OURS, &vector(202)), tombstone(3, 3)])
            .await
            .unwrap();
        assert_eq!(revisions(&index).await[..4], [(1, 2), (2, 3), (3, 3), (4, 2)]);
        for (seed, expected) in [(50, Some(50)), (1, Some(1)), (201, None), (2, None), (202, Some(2)), (3, None)] {
            let among = Among::Shelves(vec![OURS]);
            let found = index.nearest(Nearest { text: Text::Workflow, vector: vector(seed), among, limit: 1 }).await;
            let (nearest, similarity) = found.unwrap()[0];
            assert_eq!((similarity > 0.99).then_some(nearest.as_u128()), expected, "vector {seed}");
        }
    }

    #[tokio::test]
    async fn a_damaged_index_starts_again_empty() {
        let folder = scratch();
        open(&folder, 2).await.put(vec![point(1, 1, OURS, &[1.0, 0.0])]).await.unwrap();
        for segment in std::fs::read_dir(folder.path().join("test/segments")).unwrap() {
            std::fs::write(segment.unwrap().path().join("segment.json"), "{").unwrap();
        }
        suite(&open(&folder, 2).await).await;
    }
}
