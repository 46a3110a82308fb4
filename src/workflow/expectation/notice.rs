//! What a message on a page is telling its reader.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::workflow::template::fold;

/// A longer text is content, not a message.
const LONGEST_MESSAGE: usize = 240;

/// In the order in which they are tried: "Error: no such customer" is an answer, and "Not saved" no success.
const WORDINGS: [(Notice, &str); 5] = [
    (
        Notice::NotFound,
        r"(?x) \bnot\ (be\ )?(found|on\ file|located)\b | \bno\ such\b | \bnothing\ (was\ )?(found|match)
        | \b(no|0|zero)\ (\w+\ ){0,3}(found|match(es|ed|ing)?|results?|records?|hits)\b
        | \bno\ (\w+\ ){1,2}(with|for)\ (that|this|those|these|the\ given)\b
        | \b(could\ ?n[o']t|can\ ?n?[o']t|did\ ?n[o']t|unable\ to)\ (find|locate|match\ any)\b
        | \bdoes\ ?n[o']t\ exist\b | ^unknown\ (customer|member|patient|user|account|order|id)\b
        | ^0\ \p{L}+s$ | ^no\ (data|entries|items|rows)(\ (available|to\ (show|display)).*)?\.?$",
    ),
    (
        Notice::Failure,
        r"(?x) ^(error|failed|failure|oops|sorry|invalid|incorrect|wrong|denied|forbidden|unauthori[sz]ed)\b
        | \bwent\ wrong\b | \b(an|server|unexpected|internal|validation|network)\ error\b | \berrors?\ (occurred|below|while)\b
        | \b(could\ ?n[o']t|unable\ to|failed\ to|was\ ?n[o']t|were\ ?n[o']t|has\ ?n[o']t\ been|did\ ?n[o']t)\b
        | \bcan\ ?n?[o']t\ (be\ (saved|sent|empty|blank|processed|completed|deleted)|save|send|process|complete|delete)\b
        | \b(failed|declined|denied|unavailable|unsuccessful|timed\ out)[.!:]*$ | \w\ failed\b
        | \bnot\ (saved|sent|valid|allowed|permitted|authori[sz]ed)\b | \btry\ again\b | \btoo\ many\b
        | \balready\ (exists|taken|in\ use|registered)\b | \bis\ (required|invalid|incorrect|locked)\b
        | \b(session|token|link)\ (has\ )?expired\b | \binsufficient\b | \b(for|under)\ maintenance\b | \btoo\ (short|long|large)\b | ^\w+(\ \w+)?\ must\ (be|have|contain)\b | \bplease\ (correct|fix)\b",
    ),
    (
        Notice::Loading,
        r"(?x) ^(please\ wait|one\ moment|just\ a\ (moment|second))\b | ^(loading|searching|saving)$
        | ^(bitte\ warten|wird\ geladen|veuillez\ patienter|chargement|cargando|carregando|espere|aguarde|attendere|caricamento)\b
        | ^(load|search|process|fetch|check|verify|retriev|calculat|contact|prepar)ing
          \ (your|the|for|eligibility|coverage|availability|status|request|data|results|records|details)\b[^.]{0,30}$
        | ^(load|search|sav|process|work|fetch|submitt|send|look|check|updat|delet|sign|logg|retriev|calculat)ing\b.{0,40}\.\.\.$",
    ),
    (Notice::Question, r"\bare you sure\b|\b(do|would) you (really )?(want|wish|like)\b|^(please )?confirm\b|\?$"),
    (
        Notice::Success,
        r"(?x) \b(success|successful|successfully|succeeded|saved|stored|added|created|updated|changed|deleted|removed
        |sent|submitted|received|recorded|registered|placed|booked|paid|confirmed|completed?|done|applied|approved|accepted
        |archived|uploaded|scheduled|published|subscribed|finished|thanks?|welcome|all\ set|on\ its\ way|in\ touch|noted
        |processed|filed|posted|transferred|reserved|enrolled|renewed|queued|logged|signed\ (in|up)|up\ to\ date|is\ (now|live)
        |congratulations|got\ it|good\ to\ go|ok|(confirmation|reference|order|ticket)\ (number|no|code|id))\b | [✓✔✅]",
    ),
];

static MATCHER: LazyLock<RegexSet> =
    LazyLock::new(|| RegexSet::new(WORDINGS.map(|(_, wording)| wording)).expect("valid expressions"));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    NotFound,
    Failure,
    Loading,
    Question,
    Success,
}

impl Notice {
    pub fn of(text: &str) -> Option<Self> {
        if text.len() > LONGEST_MESSAGE {
            return None;
        }
        MATCHER.matches(&fold(text)).iter().next().map(|index| WORDINGS[index].0)
    }
}
