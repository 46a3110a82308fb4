//! Binds a step's element to the values of the task that chose it: its own text, or the row or section that holds it.

use std::ops::Range;

use itertools::Itertools;

use super::entries::{is_personal, respelled};
use super::generalizer::{has_parameter, is_weak};
use super::page_data::{has_digit, is_field};
use super::parameters::Parameters;
use super::places;
use super::respelling::Respellings;
use super::step::Step;
use super::task::Span;
use crate::workflow::instruction::{Token, covered, tokens};
use crate::workflow::personal::{self, words};
use crate::workflow::template::{self, format};
use crate::workflow::{Action, ActionType, Element, NodeKind};

/// Roles whose name says what they do or where they lead. The name of any other is a value.
const COMMAND_ROLES: [&str; 6] = ["button", "link", "tab", "menuitem", "clickable", ""];

/// Words that a text and the task share.
struct Mention {
    /// In the text.
    bytes: Range<usize>,
    /// In the task.
    spans: Vec<Span>,
    is_whole: bool,
    is_weak: bool,
}

pub(super) struct Targets<'a, 'b> {
    pub parameters: &'b mut Parameters<'a>,
    pub respellings: &'b mut Respellings<'a>,
}

impl Targets<'_, '_> {
    pub fn bind_in<'s>(&mut self, steps: Vec<Step<'s>>) -> Vec<Step<'s>> {
        let entered = steps.iter().filter(|step| step.kind() == ActionType::Type).map(|step| step.action.text());
        let entered: std::collections::HashSet<_> =
            entered.filter_map(template::only_slot).map(|slot| slot.name.to_owned()).collect();
        let mut bound = Vec::new();
        for (index, mut step) in steps.into_iter().enumerate() {
            if let Some(mut element) = step.seen.cloned() {
                if step.picks() {
                    bound.extend(self.bind_day(&mut element, &step));
                    self.bind_name(&mut element, &step, index);
                } else if step.kind() == ActionType::Extract {
                    self.bind_label(&mut element, &step, entered.contains(step.action.text()));
                }
                self.bind_place(&mut element, &step, index);
                places::bind(&mut element, &step, self.parameters);
                step.action.elements = vec![element];
            }
            if let Some(mut element) = step.action.drop_element.take() {
                self.bind_name(&mut element, &step, index);
                step.action.drop_element = Some(element);
            }
            bound.push(step);
        }
        bound
    }

    /// A day in a calendar. Nothing learns how to turn to another month, so a step before it checks the month shown.
    fn bind_day<'s>(&mut self, element: &mut Element, step: &Step<'s>) -> Option<Step<'s>> {
        element.name.parse::<u8>().ok().filter(|_| self.parameters.task.find(&tokens(&element.name)).is_empty())?;
        let day = self.respellings.part(&element.name, step).filter(|part| part.format.contains('%'))?;
        let prefix = day.format.split('%').next().unwrap_or_default();
        let date = self.parameters.task.text_of(&day.span);
        let shown = template::fold(&step.before?.nodes.iter().map(|node| &node.element.name).join(" "));
        let is_shown =
            |form: &String| format::apply(form, date).is_ok_and(|month| shown.contains(&template::fold(&month)));
        let month = ["%B %Y", "%b %Y"].map(|form| format!("{prefix}{form}")).into_iter().find(is_shown)?;
        let format = format!("{prefix}%-d");
        element.name =
            respelled(self.parameters, &super::respelling::Respelling { format, span: day.span.clone() }, None)?;
        element.row.clear();
        element.column.clear();
        let month = template::slot(&self.parameters.at(&day.span)?.parameter.name, Some(&month));
        let action = Action::new(ActionType::Assert, None, Some(&month));
        Some(Step { action, seen: None, node: None, after: None, ..step.clone() })
    }

    /// An element's own text is a value when the task quotes it, or names it and it is no interface word.
    pub fn bind_name(&mut self, element: &mut Element, step: &Step, index: usize) {
        let task = self.parameters.task;
        let is_command = COMMAND_ROLES.contains(&element.role.as_str());
        let peers = |element: &Element| {
            let nodes = step.before.iter().flat_map(|page| &page.nodes).map(|node| &node.element);
            nodes
                .filter(|other| other.role == element.role && other.attribute("class") == element.attribute("class"))
                .count()
        };
        let text = if element.name.is_empty() { element.label.clone() } else { element.name.clone() };
        let mut mentions = self.mentions(&text, element.role == "button");
        mentions.retain(|mention| {
            let (span, words) = (&mention.spans[0], &text[mention.bytes.clone()]);
            let entered_at = self.parameters.at(span).and_then(|found| found.entered_at);
            let is_interface = personal::is_interface_text(words);
            match entered_at {
                _ if is_field(element) => false,
                // The button "New project" was not chosen for the title "New project" that is typed.
                Some(at) if is_command && is_interface && element.row.len() < 2 => at < index && element.role == "link",
                Some(_) => mention.is_whole || !mention.is_weak,
                None if task.is_quoted(span) => true,
                None if words::is_command(&words.to_lowercase()) => false,
                None if is_personal(words) || has_digit(words) => true,
                None if !is_command => {
                    mention.is_whole && (!is_interface || peers(element) != 1 && element.role != "switch")
                        || !mention.is_weak && !is_interface
                }
                None => {
                    let is_one_of_many = element.role != "button" || peers(element) > 2;
                    let is_verb = span.start == 0 || matches!(task.key(span.start.checked_sub(1)), "then" | ".");
                    !is_interface
                        && is_one_of_many
                        && !is_verb
                        && task.text_of(span) == words
                        && (mention.is_whole || !element.row.is_empty())
                }
            }
        });
        let slotted = self.slotted(&text, &mentions, step);
        for own in
            [&mut element.name, &mut element.label].into_iter().chain(&mut element.row).filter(|own| **own == text)
        {
            own.clone_from(&slotted);
        }
    }

    /// "Copy the value of Country" chooses what to read. In "read the balance", the label is a fixed word.
    fn bind_label(&mut self, element: &mut Element, step: &Step, is_entered_later: bool) {
        let (task, label) = (self.parameters.task, element.label.clone());
        let mut mentions = self.mentions(&label, false);
        mentions.retain(|mention| {
            let span = &mention.spans[0];
            let is_marked =
                task.is_quoted(span) || label.starts_with(char::is_uppercase) && label.starts_with(task.text_of(span));
            mention.is_whole && is_entered_later && is_marked && span.start > 0
        });
        let slotted = self.slotted(&label, &mentions, step);
        for own in [&mut element.label].into_iter().chain(&mut element.row).filter(|own| **own == label) {
            own.clone_from(&slotted);
        }
    }

    fn bind_place(&mut self, element: &mut Element, step: &Step, index: usize) {
        let (task, Some(seen)) = (self.parameters.task, step.seen) else { return };
        let twins = step.twins();
        let is_record = !seen.column.is_empty() || seen.row.len() > 2;
        let is_own_text = |cell: &String| match step.kind() {
            ActionType::Extract => *cell == seen.name || !is_record && *cell == seen.label,
            _ if step.picks() => *cell == seen.name && (seen.row.len() == 1 || twins.len() > 1 && seen.role != "text"),
            _ => !is_record && (*cell == seen.label || *cell == seen.name),
        };
        let is_in_every_twin = |text: &String| {
            twins.len() > 1
                && twins.iter().all(|twin| twin.element.row.contains(text) || twin.element.section.contains(text))
        };
        let is_command = |cell: &String| {
            let nodes = step.before.iter().flat_map(|page| &page.nodes);
            let mut own_row = nodes
                .filter(|node| node.kind == NodeKind::Control && node.row_id == step.node.and_then(|own| own.row_id));
            personal::is_interface_text(cell)
                && own_row.any(|node| node.element.name == *cell && COMMAND_ROLES.contains(&node.element.role.as_str()))
        };
        let sections = if twins.len() > 1 && seen.row.is_empty() { element.section.as_mut_slice() } else { &mut [] };
        let texts = element.row.iter_mut().filter(|cell| !is_own_text(cell) && !has_parameter(cell)).chain(sections);
        let mut found = Vec::new();
        for text in texts {
            let mut mentions = self.mentions(text, false);
            mentions.retain(|mention| {
                let (span, words) = (&mention.spans[0], &text[mention.bytes.clone()]);
                match self.parameters.at(span) {
                    Some(_) => mention.is_whole || !mention.is_weak || has_digit(words),
                    None if task.is_quoted(span) => !is_command(text),
                    None if personal::is_interface_text(words) || words.len() < 3 && !has_digit(words) => {
                        let tells_apart =
                            twins.len() > 1 && !is_in_every_twin(text) || !mention.is_weak && !is_in_every_twin(text);
                        mention.is_whole
                            && tells_apart
                            && !words::is_command(&words.to_lowercase())
                            && !is_command(text)
                    }
                    None => {
                        mention.is_whole
                            || has_digit(words)
                            || task.text_of(span) == words && !words.starts_with(char::is_lowercase)
                            || twins.len() > 1 && !mention.is_weak
                    }
                }
            });
            found.push((text, mentions));
        }
        // A small number, or a value that is typed only later, is in the row by chance if anything surer names the row.
        let doubt = |mention: &Mention| {
            let entered_at = self.parameters.at(&mention.spans[0]).and_then(|found| found.entered_at);
            let is_plain_word = mention.is_whole && entered_at.is_none();
            let is_marked =
                mention.is_whole || task.is_quoted(&mention.spans[0]) || is_personal(task.text_of(&mention.spans[0]));
            (entered_at.is_some_and(|at| at >= index), mention.is_weak && !is_plain_word, !is_marked)
        };
        let least = found.iter().flat_map(|(_, mentions)| mentions).map(doubt).min();
        found.iter_mut().for_each(|(_, mentions)| mentions.retain(|mention| Some(doubt(mention)) == least));
        for (text, mentions) in found {
            *text = self.slotted(text, &mentions, step);
        }
    }

    /// The whole text if the task has it; else the quotations and telling words that the two share.
    fn mentions(&self, text: &str, starts_with_command: bool) -> Vec<Mention> {
        let (task, phrase) = (self.parameters.task, tokens(text));
        let mention = |run: Range<usize>| {
            let spans = task.find(&phrase[run.clone()]);
            let spans = spans
                .into_iter()
                .filter(|span| self.parameters.is_free(span) || self.parameters.at(span).is_some())
                .collect_vec();
            let is_whole = phrase[..run.start].iter().chain(&phrase[run.end..]).all(|token| !token.is_word());
            let bytes = phrase.get(run.start)?.range.start..phrase[run.end - 1].range.end;
            (!spans.is_empty()).then(|| Mention { bytes, spans, is_whole, is_weak: is_weak(&phrase[run]) })
        };
        let is_quoted = |mention: &Mention| task.is_quoted(&mention.spans[0]);
        let mut mentions = Vec::new();
        for run in task.shared_runs(&phrase).into_iter().filter(|run| !phrase[run.clone()].iter().any(Token::is_slot)) {
            let worded =
                trimmed(&phrase, run.clone(), |token| !token.is_word() && !matches!(token.key.as_str(), "@" | ")"));
            let telling = telling_part(&phrase, run.clone());
            // In "Invoice 1042" and in the button "Edit Ann Lee", the common words are not the value.
            let is_captioned = telling.as_ref().is_some_and(|part| {
                starts_with_command
                    || !covered(text, &phrase[part.clone()]).contains(' ')
                        && has_digit(covered(text, &phrase[part.clone()]))
            });
            let whole = worded.clone().and_then(mention).filter(|mention| mention.is_whole && !is_captioned);
            let settled = [Some(run.clone()), worded].into_iter().flatten().filter_map(mention);
            let mut settled =
                settled.filter(|mention| is_quoted(mention) || self.parameters.at(&mention.spans[0]).is_some());
            match settled.next().or(whole).or_else(|| {
                mention(telling?).map(|part| Mention {
                    is_whole: part.is_whole || is_captioned && run.len() == phrase.len(),
                    ..part
                })
            }) {
                Some(mention) => mentions.push(mention),
                // Its words may be several parameters, as with a first and a last name.
                None => mentions.extend(
                    run.filter_map(|at| mention(at..at + 1)).filter(|one| self.parameters.at(&one.spans[0]).is_some()),
                ),
            }
        }
        mentions
    }

    fn slotted(&mut self, text: &str, mentions: &[Mention], step: &Step) -> String {
        let mut slots = Vec::new();
        for Mention { bytes, spans, .. } in mentions {
            // In "add A and B, then delete A", the second A need not be one of the list.
            let claimed =
                spans.iter().find(|span| self.parameters.at(span).is_some() && !self.parameters.is_listed(span));
            let is_exact = |span: &&Span| self.parameters.task.text_of(span) == &text[bytes.clone()];
            let free = || spans.iter().filter(|span| self.parameters.is_free(span));
            let quoted = free().find(|span| self.parameters.task.is_quoted(span));
            let span =
                claimed.or(quoted).or_else(|| free().find(is_exact)).or_else(|| free().next()).unwrap_or(&spans[0]);
            slots.extend(
                self.parameters
                    .given(span, Some(step).filter(|step| step.picks()))
                    .map(|name| (bytes.clone(), template::slot(&name, None))),
            );
        }
        personal::replace_ranges(text, slots)
    }
}

/// The run without the marks and interface words at its ends.
pub(super) fn telling_part(phrase: &[Token], run: Range<usize>) -> Option<Range<usize>> {
    trimmed(phrase, run, |token| if token.is_word() { words::is_common(&token.key) } else { token.key != "@" })
}

fn trimmed(phrase: &[Token], run: Range<usize>, is_trimmed: impl Fn(&Token) -> bool) -> Option<Range<usize>> {
    let mut kept = run.filter(|at| !is_trimmed(&phrase[*at]));
    let first = kept.next()?;
    Some(first..kept.next_back().unwrap_or(first) + 1).filter(|run| phrase[run.clone()].iter().any(Token::is_word))
}
