//! What holds for any request and any reply, however damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::answer::Setting;
use super::*;
use crate::format::{ActionValue, Values};
use crate::page::{Content, Payload, Request, Snapshot};

const SAMPLES: &[&str] = &[
    "_method=put&amount=85.50&who=Ann+L%C3%A9e",
    r#"{"query":"mutation { pay(id: 7) { ok } }","variables":{"lines":[{"n":1}]}}"#,
    r#"{"data":{"pay":{"ok":true,"note":"Payé","userErrors":[]}}}"#,
    r#"42["save",{"method":"pay","params":[1]}]"#,
    r#"[{"error":null,"id":-1}]"#,
    "--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.pdf\"\r\n\r\n%PDF\r\n--b--\r\n",
    "Payment of 1.250,00 € recorded",
];
const INSERTS: &[&str] = &["", "é", "İ", "東", "\0", "\"", "{", "}", "{{a}}", "%", "&", "=", ".", "7", "\r\n", "--b"];
const CONTENT_TYPES: &[&str] =
    &["", "application/x-www-form-urlencoded", "multipart/form-data; boundary=b", "multipart/form-data; boundary="];

/// Arbitrary bytes, or a sample with a few of its parts replaced.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, select(INSERTS)), 0..4);
    let mutated = (select(SAMPLES), edits).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, length, insert) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), insert.bytes());
        }
        bytes
    });
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..64), 4 => mutated]
}

fn text() -> impl Strategy<Value = String> {
    bytes().prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn difference(reply: Vec<Member>, request: &Request) -> Option<String> {
    let answer = Answer { status: 200, reply, ..Answer::default() };
    let page = Snapshot::default();
    let setting = Setting { values: &Values::new(), before: &page, after: &page };
    setting.difference(&Exchange { is_key: true, answer, ..Exchange::default() }, request)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_request_is_the_same_as_itself(query in text(), content_type in select(CONTENT_TYPES), body in bytes()) {
        let url = format!("https://portal.test/pay?{query}");
        let request = Request { url, body: Payload::of_body(content_type, &body), ..Request::default() };
        request.command();
        request.is_safe();
        Content::of(&body);
        carries_any(&request, &Values::from([("a".to_owned(), ActionValue::Text(query))]));
        let fields = request.fields().into_iter().filter(|(name, _)| !name.contains("{{"));
        let constants = fields.map(|(name, value)| Field { name, value }).collect();
        prop_assert_eq!(lost_constants(&request, &Exchange { constants, ..Exchange::default() }), []);
    }

    #[test]
    fn a_reply_has_its_own_shape(body in bytes(), reply in bytes()) {
        let replies = vec![Payload::of_reply(&reply)];
        let request = Request { body: Payload::of_body("", &body), replies, ..Request::default() };
        let members = members_of(&request, request.replies.first());
        prop_assert!(!members.is_empty());
        let shape = members.into_iter().map(|member| Member { text: None, ..member }).collect();
        prop_assert_eq!(difference(shape, &request), None);
    }

    /// A workflow's author may write any path into a witness.
    #[test]
    fn a_member_that_the_reply_lacks_is_a_difference(start in select(INSERTS), path in text()) {
        let request = Request { replies: vec![Payload::of_reply(b"{}")], ..Request::default() };
        let member = Member { path: format!("{start}{path}"), kind: MemberKind::True, text: None };
        prop_assert!(difference(vec![member], &request).is_some());
    }

    #[test]
    fn any_two_texts_can_be_compared(one in text(), other in text()) {
        prop_assert!(is_same_value(&one, &one));
        still_holds(&one, &other);
        holds_part(&one, &other);
        fits(&one, &other, &Values::new(), &[]);
    }
}

#[test]
fn a_multipart_form_is_read_whatever_follows_its_boundary() {
    let part = |name: &str| format!("--b\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n1\r\n");
    let body = part("x") + &part("y") + "--b--\r\n";
    for boundary in ["b", "\"b\"", "b; charset=utf-8", "\"b\" ; charset=utf-8"] {
        let fields = Payload::of_body(&format!("multipart/form-data; boundary={boundary}"), body.as_bytes()).fields();
        assert_eq!(fields, ["x", "y"].map(|name| (name.to_owned(), "1".to_owned())), "{boundary}");
    }
}
