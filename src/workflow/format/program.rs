//! A workflow's steps as a tree. Users read and write the flat list; this finds the blocks that `repeat` and `only_if`
//! make in it, and `outline` those that end with an `end`.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::{Action, Condition, Repeat, StepId};

/// Ids from here on are never a step's number.
const FIRST_MADE_UP_ID: StepId = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// By its index in the list.
    Action(usize),
    Block(Block),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    pub body: Vec<Step>,
    /// The indexes of the actions in it, at any depth.
    pub span: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BlockKind {
    /// Runs while the portal asks for a login.
    Login,
    /// Runs if its element is there.
    IfShown,
    ForEach {
        list: String,
        item: String,
    },
    EveryRow,
}

impl Block {
    pub fn list_and_item(&self) -> Option<(&str, &str)> {
        match &self.kind {
            BlockKind::ForEach { list, item } => Some((list, item)),
            _ => None,
        }
    }

    pub fn is_loop(&self) -> bool {
        self.kind == BlockKind::EveryRow || self.list_and_item().is_some()
    }
}

impl Step {
    pub fn span(&self) -> Range<usize> {
        match self {
            Self::Action(index) => *index..index + 1,
            Self::Block(block) => block.span.clone(),
        }
    }
}

/// Loops are outermost. The login may hold banners, which may come between any two of its steps.
pub fn tree(actions: &[Action]) -> Vec<Step> {
    let (mut steps, mut start) = (Vec::new(), 0);
    for run in actions.chunk_by(|one, next| one.repeat == next.repeat) {
        let span = start..start + run.len();
        start = span.end;
        let body = with_login(actions, span.clone());
        match run[0].repeat.clone() {
            Some(Repeat::ForEach { list, item }) => steps.push(block(BlockKind::ForEach { list, item }, body, span)),
            Some(Repeat::EveryRow { .. }) => steps.push(block(BlockKind::EveryRow, body, span)),
            None => steps.extend(body),
        }
    }
    steps
}

fn with_login(actions: &[Action], span: Range<usize>) -> Vec<Step> {
    let signs_in = |index: &usize| actions[*index].only_if == Some(Condition::SignedOut);
    let step = |index: usize| match actions[index].only_if {
        Some(Condition::Shown) => block(BlockKind::IfShown, vec![Step::Action(index)], index..index + 1),
        _ => Step::Action(index),
    };
    let Some(first) = span.clone().find(signs_in) else { return span.map(step).collect() };
    let conditional = (first..span.end).take_while(|index| actions[*index].only_if.is_some());
    let login = first..conditional.filter(signs_in).last().unwrap_or(first) + 1;
    let (before, after) = ((span.start..login.start).map(step), with_login(actions, login.end..span.end));
    before.chain([block(BlockKind::Login, login.clone().map(step).collect(), login.clone())]).chain(after).collect()
}

fn block(kind: BlockKind, body: Vec<Step>, span: Range<usize>) -> Step {
    Step::Block(Block { kind, body, span })
}

/// The blocks around an action, outermost first.
pub fn blocks_around(steps: &[Step], index: usize) -> impl Iterator<Item = &Block> {
    fn holder(steps: &[Step], index: usize) -> Option<&Block> {
        match steps.get(steps.partition_point(|step| step.span().end <= index))? {
            Step::Block(block) => Some(block),
            Step::Action(_) => None,
        }
    }
    std::iter::successors(holder(steps, index), move |block| holder(&block.body, index))
}

/// The step after the last one of the loop that `repeat` marks at this step.
pub fn end_of_loop(actions: &[Action], step: usize) -> usize {
    (step + 1..actions.len()).find(|next| !continues_a_loop(actions, *next)).unwrap_or(actions.len())
}

/// Whether a step and the one before it are of one `repeat`.
pub fn continues_a_loop(actions: &[Action], step: usize) -> bool {
    let neighbours = actions.get(step.saturating_sub(1)..=step);
    matches!(neighbours, Some([one, next]) if one.repeat.is_some() && one.repeat == next.repeat)
}

pub fn id_of(actions: &[Action], index: usize) -> StepId {
    actions.get(index).and_then(|action| action.id).unwrap_or(index as StepId + 1)
}

pub fn index_of(actions: &[Action], id: StepId) -> Option<usize> {
    (0..actions.len()).find(|index| id_of(actions, *index) == id)
}

/// The first of more unused ids than a workflow has steps.
pub fn first_unused_id(actions: &[Action]) -> StepId {
    let ids: HashSet<_> = actions.iter().filter_map(|action| action.id).collect();
    let is_free = |first: &StepId| (*first..*first + FIRST_MADE_UP_ID).all(|id| !ids.contains(&id));
    (1..).map(|run| run * FIRST_MADE_UP_ID).find(is_free).unwrap_or(FIRST_MADE_UP_ID)
}

/// Gives each step the id that `wanted` has for it, or else a new one. An id that is the step's number is left out.
pub fn assign_ids(actions: &mut [Action], wanted: impl Fn(usize) -> Option<StepId>) {
    let mut taken = HashSet::new();
    let kept: Vec<_> =
        (0..actions.len()).map(|index| wanted(index).filter(|id| *id > 0 && taken.insert(*id))).collect();
    for ((number, action), kept) in (1..).zip(actions).zip(kept) {
        // By its content, so that a fork and its source seldom give one id to two steps.
        let made_up = || {
            let mut hasher = DefaultHasher::new();
            (action.action_type, &action.target, action.texts()).hash(&mut hasher);
            let start = FIRST_MADE_UP_ID + (hasher.finish() % 1_000_000) as StepId;
            (start..).find(|id| taken.insert(*id)).unwrap_or(start)
        };
        action.id = Some(kept.unwrap_or_else(made_up)).filter(|id| *id != number);
    }
}
