//! What kind of word a word is. Each function takes it in lower case.

use std::collections::HashSet;
use std::sync::LazyLock;

type Words = LazyLock<HashSet<&'static str>>;

/// Words that interfaces are made of. It leaves out what people, places and goods are called.
static COMMON: Words = LazyLock::new(|| include_str!("vocabulary.txt").split_whitespace().collect());

/// Further words of business and daily life. A page may show them as data, but never as a person's name.
static ORDINARY: Words = LazyLock::new(|| include_str!("ordinary.txt").split_whitespace().collect());

static VERBS: Words = LazyLock::new(|| {
    "accept activate add apply approve archive ask assign attach block book buy call cancel change charge check choose \
     clear click close complete confirm copy create deactivate decline delete disable dismiss do download drag edit \
     email empty enable enter erase expand export extract fill filter find finish flag follow forward get give go hide \
     hit import invite keep leave let lock log look make mark merge move notify open pay pick post press print publish \
     put read refund register reject remove rename renew reopen repeat replace reply report reset restore return save \
     schedule search select send set share show sign sort star start stop submit suspend switch take tell tick toggle \
     transfer turn type uncheck undo unlock unsubscribe update upload use verify view visit wait wipe write"
        .split_whitespace()
        .collect()
});

static COMMANDS: Words = LazyLock::new(|| {
    "accept add agree apply back cancel close confirm continue create delete done edit false finish go login logout \
     next no none off ok okay on open previous remove reset save search send sign submit true update view yes"
        .split_whitespace()
        .collect()
});

/// Whether interfaces use the word, in any inflection.
pub fn is_common(word: &str) -> bool {
    let is_abstract =
        word.len() > 7 && ["tion", "tions", "ment", "ments", "ility"].iter().any(|end| word.ends_with(end));
    is_abstract || is_form_of(&COMMON, word)
}

/// Whether the word is everyday English, and so no one's name.
pub fn is_ordinary(word: &str) -> bool {
    let endings =
        ["ance", "ence", "ing", "ings", "ity", "ities", "ical", "ness", "ship", "able", "ive", "ures", "sion", "ics"];
    if matches!(word, "bill" | "mark" | "may" | "will") {
        return false;
    }
    is_common(word)
        || is_verb(word)
        || is_form_of(&ORDINARY, word)
        || word.len() > 9 && endings.iter().any(|end| word.ends_with(end))
}

fn is_form_of(words: &HashSet<&str>, word: &str) -> bool {
    let endings = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")];
    let has_stem = |(ending, tail): &(&str, &str)| {
        word.strip_suffix(ending).is_some_and(|stem| stem.len() > 2 && words.contains(format!("{stem}{tail}").as_str()))
    };
    words.contains(word) || endings.iter().any(has_stem)
}

/// Whether a command may start with the word.
pub fn is_verb(word: &str) -> bool {
    VERBS.contains(word)
}

/// Whether the word operates a form or answers a question, and so is no value of its own.
pub fn is_command(word: &str) -> bool {
    COMMANDS.contains(word)
}

/// Whether the word starts a description of things, such as "all overdue invoices", instead of naming one.
pub fn is_quantifier(word: &str) -> bool {
    let words = "all any both each every everything everyone everybody it them the this that these those my our \
                 whatever whichever whoever nothing something anything";
    words.split_whitespace().any(|known| known == word)
}

/// Whether a parameter of this name holds running text.
pub fn names_prose(name: &str) -> bool {
    let words = "text title message comment note description subject body query search todo task reason reply summary";
    name.split('_').any(|part| words.split(' ').any(|known| known == part.trim_end_matches('s')))
}
