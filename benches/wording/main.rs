//! Looks for each trial's label on a page that words it anew, and on one that lacks it. Prints a table.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use legwork::search::{SearchSettings, WordingModel};
use legwork::workflow::matching::{Labels, Rewording, Wanted};
use legwork::workflow::{ActionType, Element, Node, NodeId, NodeKind, Snapshot, Values};
use serde::Deserialize;

const METHODS: [&str; 3] = ["lexicons", "model", "Legwork"];

#[derive(Parser)]
struct Arguments {
    trials: PathBuf,
    #[command(flatten)]
    search: SearchSettings,
    /// `cargo bench` passes it.
    #[arg(long)]
    bench: bool,
}

#[derive(Deserialize)]
struct Trial {
    language: String,
    role: String,
    was: String,
    now: String,
    others: Vec<String>,
}

#[derive(Default, Clone, Copy)]
struct Tally {
    trials: u32,
    found: u32,
    /// Of twice as many pages.
    mistaken: u32,
}

impl Trial {
    /// For each method, the place of the name that it takes for the old label.
    fn picks(&self, names: &[String], similarities: &[f32]) -> [Option<NodeId>; 3] {
        let element = |name: &str| Element { role: self.role.as_str().into(), name: name.into(), ..Element::default() };
        let node = |(id, name): (NodeId, &String)| Node {
            id,
            kind: NodeKind::Control,
            element: element(name),
            ..Node::default()
        };
        let page = Snapshot { nodes: (0..).zip(names).map(node).collect(), ..Snapshot::default() };
        let action_type = if self.role == "button" { ActionType::Click } else { ActionType::Type };
        let (looks, values) = ([element(&self.was)], Values::new());
        let find = |rewordings: &[Rewording]| {
            let wanted = Wanted { is_provable: true, rewordings, ..Wanted::new(&looks, action_type, &values) };
            wanted.find(&page).ok().map(|found| found.node)
        };
        let rewording = Labels { demonstrated: self.was.clone(), candidates: names.to_vec() }.rewording(similarities);
        let by_model = (0..).zip(names).find(|(_, name)| rewording.as_ref().is_some_and(|it| it.now == **name));
        [find(&[]), by_model.map(|(id, _)| id), find(&[]).or_else(|| find(rewording.as_slice()))]
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let Arguments { trials, search, .. } = Arguments::parse();
    let trials: Vec<Trial> = serde_json::from_slice(&std::fs::read(trials)?)?;
    let model = WordingModel::new(&search).context("no model")?;
    let loading = Instant::now();
    model.similarities("ready", &[]).await?;
    let (loaded_in, began) = (loading.elapsed(), Instant::now());

    let mut tallies = BTreeMap::<&str, [Tally; 3]>::new();
    for trial in &trials {
        let names = [std::slice::from_ref(&trial.now), &trial.others].concat();
        let similarities = model.similarities(&trial.was, &names).await?;
        let (present, absent) = (trial.picks(&names, &similarities), trial.picks(&names[1..], &similarities[1..]));
        for row in [trial.language.as_str(), "total"] {
            for (method, tally) in tallies.entry(row).or_default().iter_mut().enumerate() {
                tally.trials += 1;
                tally.found += u32::from(present[method] == Some(0));
                tally.mistaken += u32::from(present[method] > Some(0)) + u32::from(absent[method].is_some());
            }
        }
    }
    println!("Found / proposed another label, in percent\n| Language | Pairs | {} |", METHODS.join(" | "));
    for (language, by_method) in tallies {
        let cell = |Tally { trials, found, mistaken }: Tally| {
            format!(
                "{:.0} / {:.1}",
                f64::from(found * 100) / f64::from(trials),
                f64::from(mistaken * 50) / f64::from(trials)
            )
        };
        println!("| {language} | {} | {} |", by_method[0].trials, by_method.map(cell).join(" | "));
    }
    println!("Loading: {loaded_in:.1?}. A page of 12 labels: {:.0?}.", began.elapsed() / trials.len() as u32);
    Ok(())
}
