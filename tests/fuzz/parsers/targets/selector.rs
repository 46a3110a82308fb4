//! A value, in selectors of every kind. Servo's tokenizer says how CSS reads the result.
#![no_main]

use cssparser::{Parser, ParserInput, Token};
use itertools::Itertools;
use legwork_parsers::workflow::template::{self, Place};
use legwork_parsers::workflow::{Element, Node, Snapshot, view};
use legwork_parsers::{given, texts};

/// The kind and text of each token, with those inside brackets.
fn css_tokens(parser: &mut Parser, tokens: &mut Vec<(&'static str, String)>) {
    while let Ok(token) = parser.next_including_whitespace_and_comments().cloned() {
        match token {
            Token::Ident(name) => tokens.push(("name", name.to_string())),
            Token::IDHash(id) => tokens.push(("id", id.to_string())),
            Token::QuotedString(text) => tokens.push(("string", text.to_string())),
            Token::SquareBracketBlock => {
                parser.parse_nested_block::<_, _, ()>(|inner| Ok(css_tokens(inner, tokens))).unwrap()
            }
            other => tokens.push(("other", format!("{other:?}"))),
        }
    }
}

fn css(selector: &str) -> Vec<(&'static str, String)> {
    let mut tokens = Vec::new();
    css_tokens(&mut Parser::new(&mut ParserInput::new(selector)), &mut tokens);
    tokens
}

/// What stands outside the strings, without the calls that join them, and what stands inside.
fn xpath(mut rest: &str) -> (String, String) {
    let (mut outside, mut inside) = (String::new(), String::new());
    while let Some(start) = rest.find(['"', '\'']) {
        let (content, after) = rest[start + 1..].split_once(&rest[start..=start]).expect("a closed string");
        outside += &rest[..start];
        inside += content;
        rest = after;
    }
    ((outside + rest).replace("concat", "").replace(['(', ')', ',', ' '], ""), inside)
}

fn unescaped(text: &str) -> String {
    let mut letters = text.chars();
    let read = std::iter::from_fn(|| match letters.next()? {
        '\\' => Some(letters.next().expect("an escaped letter")),
        '[' => panic!("a value opens an attribute"),
        letter => Some(letter),
    });
    read.collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [value] = texts(input);
    if value.is_empty() || value.contains('\0') || template::only_slot(&value).is_some() {
        return;
    }
    let links = |selector: &str, value: &str| {
        let filled = template::fill(selector, &given(value), Place::Selector).unwrap();
        let links = filled.split(">>>").map(str::to_owned).collect_vec();
        assert_eq!(links.len(), selector.split(">>>").count(), "a value adds a link to the chain");
        links
    };
    for selector in [r#"a[title="{{a}}"] b"#, "[title='a {{a}}']", "[id={{a}}]", "#{{a}} b", "b.{{a}}.c", "#r-{{a}}"] {
        let plain = css(&links(selector, "zq")[0]).into_iter().map(|(kind, text)| (kind, text.replace("zq", &value)));
        assert_eq!(css(&links(selector, &value)[0]), plain.collect_vec(), "{selector}");
    }
    for selector in ["xpath///a[.='{{a}}']/b", r#"xpath///a[.="{{a}}"]/b >>> i"#] {
        assert_eq!(xpath(&links(selector, &value)[0]), ("xpath///a[.=]/b".to_owned(), value.clone()));
    }
    for (selector, prefix) in [("aria/{{a}}", "aria/"), ("text/{{a}}", "text/")] {
        assert_eq!(unescaped(&links(selector, &value)[0][prefix.len()..]), value);
    }

    let cells = value.split('|').map(str::to_owned).collect_vec();
    let cell = |place: usize| cells.get(place).cloned().unwrap_or_default();
    let attributes = [("id", 2), ("class", 3), ("title", 4)].map(|(name, place)| (name.to_owned(), cell(place))).into();
    let row = cells.iter().skip(5).cloned().collect();
    let element = Element { tag: "a".to_owned(), name: cell(0), label: cell(1), attributes, row, ..Element::default() };
    let page = Snapshot { nodes: vec![Node { id: 1, element, ..Node::default() }], ..Snapshot::default() };
    let selector = view::selector_for(&page, 1);
    assert!(!selector.is_empty() && !selector.contains(">>>"), "{selector}");
    if selector.starts_with("xpath/") {
        xpath(&selector);
    }
});
