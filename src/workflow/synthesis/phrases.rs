//! Many phrases, looked for in a text at a cost that does not grow with their number.

use std::collections::HashMap;

use crate::format::tokens::Token;

#[derive(Debug, Clone)]
pub(super) struct Phrases<T> {
    /// A tree of tokens, with its root first.
    nodes: Vec<(HashMap<String, usize>, Option<T>)>,
}

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self { nodes: vec![(HashMap::new(), None)] }
    }
}

impl<T> Phrases<T> {
    /// What the phrase stands for.
    pub fn entry(&mut self, phrase: &[Token]) -> &mut Option<T> {
        let mut at = 0;
        for token in phrase {
            let fresh = self.nodes.len();
            at = *self.nodes[at].0.entry(token.key.clone()).or_insert(fresh);
            if at == fresh {
                self.nodes.push((HashMap::new(), None));
            }
        }
        &mut self.nodes[at].1
    }

    /// The longest phrase that the tokens start with: its length, and what it stands for.
    pub fn longest(&self, tokens: &[Token]) -> Option<(usize, &T)> {
        let (mut at, mut longest) = (0, None);
        for (index, token) in tokens.iter().enumerate() {
            let Some(next) = self.nodes[at].0.get(&token.key) else { break };
            at = *next;
            longest = self.nodes[at].1.as_ref().map(|meaning| (index + 1, meaning)).or(longest);
        }
        longest
    }
}
