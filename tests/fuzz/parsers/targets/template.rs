//! A template and a value.
#![no_main]

use legwork_parsers::workflow::template::{self, Pattern, Place, format};
use legwork_parsers::{assert_is_refusal, given, texts};
use url::Url;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [text, value] = texts(input);
    let values = given(&value);
    assert_eq!(template::rewrite(&text, |slot| Some(text[slot.range.clone()].to_owned())), text);
    for place in [Place::Text, Place::Url, Place::Selector] {
        template::fill(&text, &values, place).err().inspect(assert_is_refusal);
    }

    let pattern = Pattern::new(&text, &values);
    assert!(!pattern.matches(&value) || pattern.occurs_in(&value));
    if let Ok(filled) = template::fill(&text, &values, Place::Text)
        && !template::slots(&text).iter().any(template::Slot::is_wildcard)
        && !template::is_deferred("a", &values["a"])
    {
        assert!(pattern.matches(&filled), "a pattern does not match its own text");
    }

    for (format, spelled) in format::spellings(&value) {
        assert!(format::is_known(&format));
        assert_eq!(format::apply(&format, &value), Ok(spelled), "{format}");
    }

    if let Ok(address) = template::fill("https://portal.test/p/{{a}}/edit?q={{a}}&n=1#{{a}}", &values, Place::Url)
        && !template::is_deferred("a", &values["a"])
    {
        let url = Url::parse(&address).unwrap();
        assert_eq!((url.host_str(), url.path_segments().unwrap().count()), (Some("portal.test"), 3));
        assert_eq!(url.query_pairs().collect::<Vec<_>>(), [("q".into(), value.into()), ("n".into(), "1".into())]);
    }
});
