//! Recording a run in Chromium, and playing it to `Replay` with no browser.

use legwork::browser::{Gesture, Pool};
use legwork::workflow::extraction::{Reading, TableWalk, Turn};
use legwork::workflow::proof::Gate;
use legwork::workflow::replay::{Next, Purpose, Replay};
use legwork::workflow::{
    Action, ActionType, Activity, Definition, DemonstratedStep, Demonstration, NodeId, Passage, Request, Snapshot,
    instruction,
};

use crate::support::PATIENCE;

/// A step with the page before it. The page after it, with its traffic, is the next step's.
#[derive(Clone)]
pub struct Tape {
    pub task: String,
    pub steps: Vec<DemonstratedStep>,
    /// What the last `extract` read.
    pub reading: Option<Reading>,
}

#[derive(Debug, Default)]
pub struct Played {
    /// With no named outcome.
    pub succeeded: bool,
    pub outcome: Option<String>,
    pub refusal: Option<String>,
    /// The requests that left the browser, and that are no GET.
    pub sent: Vec<Request>,
    /// A step acted on another element than the tape's.
    pub strayed: bool,
}

impl Tape {
    pub async fn record(pool: &Pool, task: &str, url: &str, script: &[(ActionType, &str, &str)]) -> Self {
        let session = legwork::browser::Session::open(pool, None).await.unwrap();
        let mut tape = Self { task: task.to_owned(), steps: Vec::new(), reading: None };
        for (action_type, target, value) in
            [&[(ActionType::Navigate, "", url)], script, &[(ActionType::Finish, "", "")]].concat()
        {
            let given = |text| Some(text).filter(|text: &&str| !text.is_empty());
            let mut action = Action::new(action_type, given(target), given(value));
            let page = session.perceive(action.target.as_slice()).await.unwrap();
            let node = given(target).map(|target| page.matches[target][0]);
            action.elements.extend(node.map(|node| page.node(node).unwrap().element.clone()));
            let mut extracted = None;
            if action_type == ActionType::Extract {
                tape.reading = Some(session.read(node.unwrap()).await.unwrap());
                extracted = tape.reading.clone().map(Reading::into_value);
            } else if action_type != ActionType::Finish {
                let (values, deadline) = (action.texts().to_vec(), tokio::time::Instant::now() + PATIENCE);
                let gesture =
                    Gesture { action_type, node, values, drop_node: None, files: Vec::new(), secret: false, deadline };
                session.act(gesture).await.unwrap();
                session.settle().await.unwrap();
            }
            tape.steps.push(DemonstratedStep { action, node, before: Some(page), failed: false, extracted });
        }
        tape
    }

    pub fn learn(self) -> Definition {
        legwork::workflow::synthesis::synthesize(&Demonstration {
            task: self.task,
            steps: self.steps,
            ..Demonstration::default()
        })
        .unwrap()
    }

    pub fn page(&self, step: usize) -> &Snapshot {
        self.steps[step].before.as_ref().unwrap()
    }

    pub fn page_mut(&mut self, step: usize) -> &mut Snapshot {
        self.steps[step].before.as_mut().unwrap()
    }

    /// A move that the tape does not have leaves the page as it is.
    pub fn play(&self, workflow: &Definition) -> Played {
        let values = instruction::fit(workflow, &self.task)
            .unwrap_or_else(|| panic!("{:?} does not fit {:?}", self.task, workflow.instruction));
        let mut replay = Replay::new(workflow, values, None, Vec::new()).unwrap();
        let (mut played, mut at, mut page, mut is_late) = (Played::default(), 0, self.page(0).clone(), false);
        for _ in 0..100 {
            let chosen = match replay.next(&page, std::mem::take(&mut is_late)) {
                Next::Act(chosen) => chosen,
                Next::Wait | Next::Perceive | Next::Leave(_) => {
                    is_late = true;
                    continue;
                }
                Next::Done { outcome, .. } => return Played { succeeded: outcome.is_none(), outcome, ..played },
                Next::Previewed(_) => unreachable!("no tape is of a trial"),
                Next::Stuck(refusal) => return Played { refusal: Some(refusal.message), ..played },
            };
            let step = &self.steps[at];
            if chosen.purpose != Purpose::Step {
                page.activity = Activity { is_complete: true, ..Activity::default() };
                replay.acted(None);
                continue;
            }
            if (chosen.action.action_type, chosen.node) != (step.action.action_type, step.node) {
                return Played { strayed: true, ..played };
            }
            at += 1;
            if step.extracted.is_none() {
                page = through(&chosen.gate, self.page(at).clone());
                let has_left = |request: &&Request| {
                    matches!(request.passage, Passage::Read | Passage::Write) && request.method != "GET"
                };
                played.sent.extend(page.activity.requests.iter().filter(has_left).cloned());
            } else if let Some(refusal) = self.walk(&chosen.action, chosen.node.unwrap(), &page) {
                return Played { refusal: Some(refusal), ..played };
            }
            replay.acted(step.extracted.as_ref());
        }
        panic!("the replay does not end")
    }

    /// No control brings further rows.
    fn walk(&self, action: &Action, table: NodeId, page: &Snapshot) -> Option<String> {
        let reading = self.reading.clone().unwrap();
        let mut walk = TableWalk::new(reading.clone(), action.witness(), None);
        loop {
            match walk.next(page, table) {
                Turn::Done => return None,
                Turn::Refuse { message, .. } => return Some(message),
                Turn::Press { .. } | Turn::Scroll(_) => walk.take(reading.clone()),
            }
        }
    }
}

fn through(gate: &Gate, mut page: Snapshot) -> Snapshot {
    let mut judged = Vec::new();
    for mut request in std::mem::take(&mut page.activity.requests) {
        gate.judge(&mut request, judged.iter());
        judged.push(request);
    }
    page.activity.requests = judged;
    page
}
