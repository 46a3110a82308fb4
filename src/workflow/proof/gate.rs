//! The gate: every request is held in the browser until this says what becomes of it.

use std::sync::Arc;

use super::request::{Sent, host_and_path};
use super::{Exchange, Form};
use crate::format::{Action, ActionType, Condition, Role, Values};
use crate::page::{Cause, Node, Passage, Request, Snapshot};
use crate::text::fold;

/// How sure a run is of the element that it acts on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It reads as demonstrated, or a person or a selector named it.
    #[default]
    Same,
    /// A guess whose wording means the same.
    Close,
    /// A guess that only its request can prove.
    Bold,
}

/// Every request that a workflow's demonstration made.
#[derive(Debug, Default)]
pub struct Known {
    exchanges: Vec<Demonstrated>,
    background: Vec<Exchange>,
    /// A step of the task may write, and no demonstrated request says how.
    has_unwitnessed_write: bool,
}

#[derive(Debug)]
struct Demonstrated {
    step: usize,
    index: usize,
    exchange: Exchange,
    writes: bool,
    /// What a field sends as it is typed in may come a step later.
    is_of_a_field: bool,
    /// A page that has stopped asking sends it straight after the click.
    is_of_a_dialog: bool,
    signs_in: bool,
}

/// The rules for the requests that follow one action.
#[derive(Debug, Clone, Default)]
pub struct Gate {
    scope: Scope,
    known: Arc<Known>,
    values: Values,
    /// In a page that an earlier row has used: that row's values, and the most that a new page has sent.
    used_page: Option<(Values, Form)>,
    element: Certainty,
    /// A step since the last write was a guess, or had no effect that a page shows.
    is_unsure: bool,
    is_by_hand: bool,
    /// The run would repeat whichever of its steps the person did.
    keeps_the_writes: bool,
    is_a_trial: bool,
    host: String,
    /// The `name` of the pressed control.
    own_field: String,
    /// The segments of the page's address and the cells of the element's row, which name the open record.
    record: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Scope {
    /// There is no witness, so whatever may be a write is noted and sent.
    #[default]
    Unwitnessed,
    /// Signing in, or going to an address, changes nothing that a second run would change again.
    Harmless,
    Step {
        step: usize,
        navigates: bool,
    },
    /// A move that the workflow does not have. A pager may post; what closes an overlay may not.
    Detour {
        may_post: bool,
    },
}

impl Known {
    pub fn of(actions: &[Action]) -> Arc<Self> {
        let mut known = Self::default();
        for (step, action) in actions.iter().enumerate() {
            let signs_in = action.only_if == Some(Condition::SignedOut);
            known.has_unwitnessed_write |= !signs_in && action.may_write() && action.witness().is_none();
            let Some(witness) = action.witness() else { continue };
            known.background.extend(witness.background.iter().cloned());
            known.exchanges.extend(witness.requests.iter().cloned().enumerate().map(|(index, exchange)| {
                Demonstrated {
                    writes: action.may_write() && (exchange.is_key || !exchange.is_safe()),
                    is_of_a_field: action.action_type.is(Role::Enters),
                    is_of_a_dialog: action.action_type == ActionType::Dialog && action.text() == "accept",
                    signs_in,
                    step,
                    index,
                    exchange,
                }
            }));
        }
        Arc::new(known)
    }
}

impl Gate {
    /// `values` are those that the page has been given.
    pub fn new(known: &Arc<Known>, values: Values, page: &Snapshot) -> Self {
        let (host, record) = host_and_path(&page.url);
        Self { known: known.clone(), values, host, record, ..Self::default() }
    }

    pub fn for_step(mut self, step: usize, action: &Action, node: Option<&Node>, element: Certainty) -> Self {
        let navigates = action.action_type.is(Role::Navigates);
        if let Some(node) = node {
            self.own_field = node.element.attribute("name").replace(|letter: char| letter.is_ascii_digit(), "");
            self.record.extend(node.element.row.iter().cloned());
        }
        if navigates && !action.text().is_empty() {
            self.host = Some(host_and_path(action.text()).0).filter(|host| !host.is_empty()).unwrap_or(self.host);
        }
        // A workflow of format 1 knows no more than whether a step wrote, which is enough to stop a guess.
        let is_known_to_read =
            action.expect.as_ref().is_some_and(|expect| !expect.writes) && element != Certainty::Same;
        self.scope = match action.witness() {
            None if navigates => Scope::Harmless,
            None if !is_known_to_read => Scope::Unwitnessed,
            _ => Scope::Step { step, navigates },
        };
        Self { element, ..self }
    }

    pub fn harmless(self) -> Self {
        Self { scope: Scope::Harmless, ..self }
    }

    pub fn for_detour(self, may_post: bool) -> Self {
        Self { scope: Scope::Detour { may_post }, element: Certainty::Close, ..self }
    }

    pub fn unsure(self, is_unsure: bool) -> Self {
        Self { is_unsure, ..self }
    }

    /// No write leaves that holds one of the `leftovers`, or more than the `usual`, such as the last record's id.
    pub fn in_used_page(self, leftovers: Values, usual: Form) -> Self {
        Self { used_page: Some((leftovers, usual)), ..self }
    }

    /// In a trial no write leaves.
    pub fn trial(self, is_a_trial: bool) -> Self {
        Self { is_a_trial, ..self }
    }

    /// What a person does is noted, and never held back.
    pub fn by_hand(self) -> Self {
        Self { is_by_hand: true, ..self }
    }

    /// For a person whose input is no step. The workflow's writes are held back, but for that of the gate's own step.
    pub fn for_manual_use(self, keeps_the_writes: bool) -> Self {
        Self { keeps_the_writes, ..self.by_hand() }
    }

    pub fn is_harmless(&self) -> bool {
        self.scope == Scope::Harmless
    }

    /// Whether the traffic cannot tell if the action writes, since a GET may, and no witness says.
    pub fn is_blind(&self) -> bool {
        self.scope == Scope::Unwitnessed || (self.is_by_hand && self.scope != Scope::Harmless)
    }

    /// Sets the request's passage. `earlier` are the others since the action began.
    pub fn judge<'a>(&self, request: &mut Request, earlier: impl Iterator<Item = &'a Request>) {
        if self.is_hopeless(&Sent::new(request)) {
            request.cause = Cause::Background;
        }
        let sent = Sent::new(request);
        let (mut passage, taken_for) = match self.scope {
            Scope::Harmless => (Passage::Read, None),
            Scope::Unwitnessed => (self.without_witness(&sent), None),
            Scope::Step { step, .. } => self.with_witness(&sent, Some(step)),
            Scope::Detour { .. } => self.with_witness(&sent, None),
        };
        let exchange = taken_for.map(|known| (known.step, known.index));
        // A write goes out once, however often the page sends it; but one that wanted a login was not taken.
        // Test: `a_write_that_the_page_sends_twice_arrives_once`.
        let mut twins = earlier.filter(|other| other.passage == Passage::Write && other.status != Some(401));
        if taken_for.is_some_and(|known| known.writes && known.exchange.is_key)
            && twins.any(|other| (other.exchange, &other.url, &other.body) == (exchange, &request.url, &request.body))
        {
            passage = Passage::Dropped;
        }
        if self.is_by_hand && matches!(passage, Passage::Stopped(_) | Passage::Dropped) {
            passage = self.without_witness(&sent);
        }
        if self.keeps_the_writes && self.may_be_another_steps_write(&sent) {
            passage = Passage::Dropped;
        }
        let holds_more =
            |(leftovers, usual): &(Values, Form)| sent.carries_any(leftovers) || !usual.includes(&Form::of(request));
        if passage == Passage::Write && self.used_page.as_ref().is_some_and(holds_more) {
            passage =
                Passage::Stopped(format!("{} was not sent: it may hold an earlier row's data", request.describe()));
        }
        if self.is_a_trial && passage == Passage::Write {
            passage = Passage::Withheld;
        }
        (request.passage, request.exchange) = (passage, exchange);
    }

    /// For whatever record. Test: `a_person_solves_a_captcha_and_cannot_double_the_write`.
    fn may_be_another_steps_write(&self, sent: &Sent) -> bool {
        let is_it = |known: &&Demonstrated| {
            let exchange = &known.exchange;
            known.writes
                && !known.signs_in
                && sent.goes_to(exchange, &self.host, &Values::new(), |_| false)
                && sent.has_command_of(exchange)
                && !sent.lacks_the_fields_of(exchange)
        };
        let steps: Vec<_> = self.known.exchanges.iter().filter(is_it).map(|known| known.step).collect();
        match self.scope {
            Scope::Step { step, .. } if steps.contains(&step) => false,
            Scope::Detour { .. } if self.known.has_unwitnessed_write && !sent.request.is_safe() => {
                sent.host == self.host || sent.carries_any(&self.values)
            }
            _ => !steps.is_empty(),
        }
    }

    /// It failed even in the demonstration, so no step hangs on it. Test: `a_poll_that_always_fails_stops_nothing`.
    fn is_hopeless(&self, sent: &Sent) -> bool {
        let is_it = |exchange: &Exchange| self.goes_to(sent, exchange) && sent.has_command_of(exchange);
        self.known.background.iter().any(|exchange| exchange.answer.status != 0 && is_it(exchange))
            && !self.known.exchanges.iter().any(|known| is_it(&known.exchange))
    }

    fn without_witness(&self, sent: &Sent) -> Passage {
        let is_caused = matches!(sent.request.cause, Cause::Action | Cause::Timer);
        let may_write = !sent.request.is_safe() && (is_caused || sent.carries_any(&self.values));
        if may_write { Passage::Write } else { Passage::Read }
    }

    fn with_witness(&self, sent: &Sent, step: Option<usize>) -> (Passage, Option<&Demonstrated>) {
        // A pager may post to the address of a later write, but not with that write's fields.
        // Test: `a_pager_may_post_where_the_write_does`.
        let is_only_paging = |known: &Demonstrated| {
            self.scope == Scope::Detour { may_post: true } && sent.lacks_the_fields_of(&known.exchange)
        };
        let same_command: Vec<_> =
            self.at_endpoint_of(sent).filter(|it| sent.has_command_of(&it.exchange) && !is_only_paging(it)).collect();
        let is_own = |known: &&&Demonstrated| Some(known.step) == step;
        let is_exact = |known: &&&Demonstrated| sent.lost_constants(&known.exchange).next().is_none();
        // One address may serve several steps, which only their constants tell apart.
        let choices: [Vec<&&Demonstrated>; 3] = [
            same_command.iter().filter(is_own).filter(is_exact).collect(),
            same_command
                .iter()
                .filter(is_exact)
                .filter(|known| self.is_distinguishable(known, &same_command, step))
                .collect(),
            same_command.iter().filter(is_own).collect(),
        ];
        let Some(choices) = choices.into_iter().find(|choices| !choices.is_empty()) else {
            return (self.undemonstrated(sent, step), None);
        };
        let verdicts = choices.into_iter().map(|known| (self.against(sent, known, step), Some(*known)));
        let rank = |(passage, known): &(Passage, Option<&Demonstrated>)| {
            (matches!(passage, Passage::Stopped(_)), known.is_some_and(|known| !known.exchange.is_key))
        };
        verdicts.min_by_key(rank).unwrap_or_default()
    }

    /// Another step's request with no constants fits anything, and must not excuse this step's.
    fn is_distinguishable(&self, other: &Demonstrated, same_command: &[&Demonstrated], step: Option<usize>) -> bool {
        !other.exchange.constants.is_empty() || same_command.iter().all(|known| Some(known.step) != step)
    }

    fn against(&self, sent: &Sent, known: &Demonstrated, step: Option<usize>) -> Passage {
        let (request, exchange) = (sent.request, &known.exchange);
        let stop = |why: String| Passage::Stopped(format!("{} was not sent: {why}", request.describe()));
        let is_guess = self.element != Certainty::Same;
        let is_own = Some(known.step) == step;
        if !known.writes {
            // A guessed link or button may ask the same address to do something else.
            if is_guess
                && is_own
                && request.cause == Cause::Action
                && let Some(field) = sent.lost_constants(exchange).find(|field| sent.has_field(&field.name))
            {
                return stop(format!(
                    "its `{}` is not \"{}\", as it was in the demonstration",
                    field.name, field.value
                ));
            }
            return Passage::Read;
        }
        // Test: `a_guess_must_send_the_demonstrated_command`.
        let is_checked = |name: &String| {
            is_guess
                || self.is_unsure
                || exchange.deeds.contains(name)
                || name.trim_start_matches('?') == self.own_field
        };
        if let Some(field) = sent.lost_constants(exchange).find(|field| exchange.is_key && is_checked(&field.name)) {
            return stop(format!("its `{}` is not \"{}\", as it was in the demonstration", field.name, field.value));
        }
        if let Some(name) = sent.lost_value(exchange, &self.values) {
            return stop(format!("it does not hold `{name}` as that was entered"));
        }
        match is_own {
            true => Passage::Write,
            false if !exchange.is_key && !is_guess => Passage::Read,
            false if known.is_of_a_dialog && step.is_some_and(|step| step + 1 == known.step) => Passage::Write,
            false if known.is_of_a_field || exchange.may_come_at(request.cause) => Passage::Write,
            false => stop(format!("the demonstration sent it at step {}", known.step + 1)),
        }
    }

    /// Test: `a_write_that_was_not_demonstrated_never_leaves`.
    fn undemonstrated(&self, sent: &Sent, step: Option<usize>) -> Passage {
        let request = sent.request;
        let stop =
            || Passage::Stopped(format!("{} was not sent: the demonstration made no such request", request.describe()));
        let mut own = self.known.exchanges.iter().filter(|known| Some(known.step) == step);
        let is_sure = self.element == Certainty::Same;
        if request.is_safe() {
            // A GET may write too, so it is held where the demonstration's did, or where nothing else proves a guess.
            let mut writes_by_get =
                || own.any(|known| known.writes && known.exchange.is_safe()) && (request.is_page || !is_sure);
            let is_held = request.cause == Cause::Action && (self.element == Certainty::Bold || writes_by_get());
            return if is_held && sent.host == self.host { stop() } else { Passage::Read };
        }
        let mut background = self.known.background.iter().filter(|exchange| self.goes_to(sent, exchange));
        let is_routine = |exchange: &Exchange| {
            sent.has_command_of(exchange) && (is_sure || sent.lost_constants(exchange).next().is_none())
        };
        if background.any(is_routine) {
            return Passage::Read;
        }
        let carries = sent.carries_any(&self.values);
        // An address that serves many commands may get ones that the demonstration lacked, depending on what is cached.
        let serves_many =
            || self.at_endpoint_of(sent).any(|known| known.exchange.command.is_some() && !known.exchange.is_key);
        match (self.scope, request.cause) {
            (Scope::Step { navigates: true, .. }, _) => Passage::Read,
            (_, Cause::Load) if self.element != Certainty::Bold => Passage::Read,
            (_, Cause::Background) if is_sure && !self.is_unsure && !carries => Passage::Read,
            (_, Cause::Background) => Passage::Dropped,
            (Scope::Detour { may_post: true }, _) => Passage::Write,
            (Scope::Detour { .. }, _) => Passage::Dropped,
            _ if is_sure && serves_many() && !own.any(|known| known.writes && known.exchange.is_key) => Passage::Write,
            // A host that the demonstration never spoke to has no part in the task.
            _ if !carries && !request.is_page && !self.knows_host(&sent.host) => Passage::Dropped,
            _ => stop(),
        }
    }

    fn at_endpoint_of(&self, sent: &Sent) -> impl Iterator<Item = &Demonstrated> {
        let at_endpoint = self.known.exchanges.iter().filter(|known| self.goes_to(sent, &known.exchange));
        at_endpoint.collect::<Vec<_>>().into_iter()
    }

    fn goes_to(&self, sent: &Sent, exchange: &Exchange) -> bool {
        let names_the_record = |segment: &str| {
            self.element == Certainty::Same && self.record.iter().any(|text| fold(text) == fold(segment))
        };
        sent.goes_to(exchange, &self.host, &self.values, names_the_record)
    }

    fn knows_host(&self, host: &str) -> bool {
        host == self.host || self.known.exchanges.iter().any(|known| known.exchange.host.as_deref() == Some(host))
    }
}
