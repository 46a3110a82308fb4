use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use url::Url;

use super::*;

fn values(pairs: serde_json::Value) -> Values {
    serde_json::from_value(pairs).unwrap()
}

fn filled(text: &str, value: &str, place: Place) -> String {
    fill(text, &values(json!({"x": value})), place).unwrap()
}

#[test]
fn each_place_has_its_own_escapes() {
    let value = r#"O'Neil "Jr" & co/1"#;
    assert_eq!(filled("to {{ x }}!", value, Place::Text), format!("to {value}!"));
    assert_eq!(filled("https://a.test/?q={{x}}", "a&b=c #d", Place::Url), "https://a.test/?q=a%26b%3Dc%20%23d");
    assert_eq!(filled("{{x}}", "https://a.test/?q=1", Place::Url), "https://a.test/?q=1");
    assert_eq!(filled("[title='{{x}}']", "O'Neil", Place::Selector), r"[title='O\'Neil']");
    assert_eq!(filled("#{{x}} li:nth-child({{x}})", "3", Place::Selector), r"#\33  li:nth-child(3)");
    assert_eq!(filled("#{{x}}", "-", Place::Selector), r"#\-");
    assert_eq!(filled("aria/{{x}}", "a[role=link]", Place::Selector), r"aria/a\[role=link]");
    assert_eq!(filled("xpath///a[.='{{x}}']", "O'Neil", Place::Selector), r#"xpath///a[.="O'Neil"]"#);
    assert_eq!(filled("xpath///a[.='{{x}}']", r#"'a"b"#, Place::Selector), r#"xpath///a[.=concat("'a", '"', "b")]"#);
    let chained = filled("//tr[.='{{x}}'] >>> text/{{x}}", "a >>> b", Place::Selector);
    assert_eq!(chained, r"//tr[.=concat('a >', '>', '>', ' b')] >>> text/a \>\>\> b");
    assert!(fill("https://a.test/a/{{x}}/b", &values(json!({"x": ".."})), Place::Url).is_err());
}

#[test]
fn a_value_is_never_expanded_again() {
    let values = values(json!({"a": "{{b}}", "b": "secret", "pin": "{{pin}}"}));
    assert_eq!(fill("{{a}} {{*}}", &values, Place::Text).unwrap(), "{{b}} {{*}}");
    assert_eq!(fill("https://a.test/{{pin}}", &values, Place::Url).unwrap(), "https://a.test/{{pin}}");
    assert_eq!(fill("{{c}}", &values, Place::Text).unwrap_err().field.unwrap(), "params.c");
}

#[test]
fn formats_respell_a_value() {
    for (format, value, expected) in [
        ("%m/%d/%Y", "11091962", "11/09/1962"),
        ("%m/%d/%Y", "19621109", "11/09/1962"),
        ("%Y-%m-%d", "Nov 9th, 1962", "1962-11-09"),
        ("%Y-%m-%d", "9.11.1962", "1962-11-09"),
        ("day_first|%B", "09/11/1962", "November"),
        ("%H:%M", "3:15 PM", "15:15"),
        ("%H:%M", "12 a.m.", "00:00"),
        ("plain|upper", "1eg4-te5-mk73", "1EG4TE5MK73"),
        ("(###) ###-####", "555.010.2233", "(555) 010-2233"),
        ("4-5", "123-45-6789", "45"),
        ("number", "$1,200.50", "1200.50"),
    ] {
        assert_eq!(format::apply(format, value).as_deref(), Ok(expected), "{format}");
    }
    for (format, value) in [("%Y-%m-%d", "25/12/1990"), ("%H", "11/09/1962"), ("###-##", "1234"), ("4-5", "1234")] {
        assert!(format::apply(format, value).is_err(), "{format}");
    }
}

#[test]
fn a_pattern_takes_a_value_whole() {
    let values = values(json!({"name": "Ann", "day": "1962-11-09"}));
    let pattern = |text| Pattern::new(text, &values);
    assert!(pattern("Delete {{name}}").matches(" delete  ANN"));
    assert!(!pattern("Delete {{name}}").matches_case("delete Ann"));
    assert!(!pattern("{{name}}").matches("Ann Lee"));
    assert!(!pattern("{{name}}{{*}}").matches("Annabel"));
    assert!(pattern("{{*}} {{name}} {{*}}").matches("Annabel and Ann"));
    assert!(pattern("{{name}}").occurs_in("Saved Ann."));
    assert!(pattern("{{day|%m/%d/%Y}}").matches("11/9/1962"));
    assert!(pattern("{{absent}}").is_open() && !pattern("").matches("text"));
    assert_eq!(pattern("Edit {{name}} {{*}} now").literal(), "Edit now");
}

#[test]
fn expanding_unrolls_lists_and_leaves_what_is_not_known_yet() {
    let definition = serde_json::from_value(json!({"name": "n", "actions": [
        {"action_type": "type", "target": "#a", "value": "{{one}}", "repeat": {"for_each": {"list": "all", "item": "one"}}},
        {"action_type": "select", "target": "#b", "value": "{{all}}"},
        {"action_type": "extract", "target": "#c", "value": "total"},
        {"action_type": "type", "target": "#d", "value": "{{total}}"},
    ]}));
    let actions = expand(&definition.unwrap(), &values(json!({"all": ["x", "y"]}))).unwrap();
    let texts = actions.iter().map(|action| action.texts().join("+")).collect_vec();
    assert_eq!(texts, ["x", "y", "x+y", "total", "{{total}}"]);
}

/// Reads one CSS string up to its closing quote; gives its content and the rest.
fn read_css_string(text: &str) -> (String, String) {
    let (mut content, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next().filter(|letter| *letter != '"') {
        if letter != '\\' {
            content.push(letter);
        } else if letters.peek().unwrap().is_ascii_hexdigit() {
            let code: String = letters.by_ref().take_while(|letter| *letter != ' ').collect();
            content.push(char::from_u32(u32::from_str_radix(&code, 16).unwrap()).unwrap());
        } else {
            content.push(letters.next().unwrap());
        }
    }
    (content, letters.collect())
}

const AWKWARD: &str = r#"[a1 "'\\\[\]()>,/?#&=%{}|*\n\té]{1,12}"#;

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_url_keeps_its_structure(value in AWKWARD) {
        let url = Url::parse(&filled("https://a.test/p/{{x}}/edit?q={{x}}&n=1", &value, Place::Url)).unwrap();
        let segments = url.path_segments().unwrap().collect_vec();
        prop_assert_eq!(segments.len(), 3);
        prop_assert_eq!(percent_encoding::percent_decode_str(segments[1]).decode_utf8().unwrap(), value.as_str());
        let query = url.query_pairs().into_owned().collect_vec();
        prop_assert_eq!(query, [("q".to_owned(), value), ("n".to_owned(), "1".to_owned())]);
    }

    #[test]
    fn a_css_selector_keeps_its_structure(value in AWKWARD) {
        let selector = filled(r#"a[title="{{x}}"] > b"#, &value, Place::Selector);
        prop_assert_eq!(read_css_string(&selector[9..]), (value, "] > b".to_owned()));
    }

    #[test]
    fn a_name_in_a_selector_stays_one_name_and_adds_no_link(value in AWKWARD) {
        for (selector, shape) in [
            ("#{{x}} b >>> i", r"^#([a-z0-9é]|\\[0-9a-f]+ |\\[^0-9a-f])+ b >>> i$"),
            (r#"aria/{{x}}[role="link"] >>> i"#, r#"^aria/([^\\\[>]|\\.)+\[role="link"\] >>> i$"#),
            ("text/{{x}} >>> i", r"^text/([^\\\[>]|\\.)+ >>> i$"),
        ] {
            let selector = filled(selector, &value, Place::Selector);
            prop_assert!(Regex::new(shape).unwrap().is_match(&selector), "{}", selector);
        }
    }

    #[test]
    fn an_xpath_keeps_its_structure(value in AWKWARD) {
        let selector = filled("xpath///a[.='{{x}}']/b", &value, Place::Selector);
        let strings = Regex::new(r#""[^"]*"|'[^']*'"#).unwrap();
        let content: String = strings.find_iter(&selector).map(|found| &found.as_str()[1..found.len() - 1]).collect();
        prop_assert_eq!(content, value);
        let structure = strings.replace_all(&selector, "").replace([',', ' '], "").replace("concat()", "").replace("concat()", "");
        prop_assert_eq!(structure, "xpath///a[.=]/b");
    }
}
