//! A request's address, content type and body, and the reply to it.
#![no_main]

use legwork_parsers::workflow::proof::{self, Exchange, Field, Form};
use legwork_parsers::workflow::{Content, Payload, Request, Snapshot};
use legwork_parsers::{given, texts};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The texts below are valid UTF-8, which a body need not be.
    Payload::of_body("multipart/form-data; boundary=b", input).fields();
    Payload::of_reply(input).fields();
    Content::of(input);

    let [url, content_type, body, reply] = texts(input);
    let request = Request {
        method: "POST".to_owned(),
        url: format!("https://portal.test/{url}"),
        body: Payload::of_body(&content_type, body.as_bytes()),
        ..Request::default()
    };
    request.command();
    request.is_safe();
    request.names_handed_on(&url);
    proof::host_and_path(&url);
    proof::carries_any(&request, &given(&reply));
    proof::fits(&body, &reply, &given(&url), &[&Snapshot::default()]);
    assert!(!request.describe().contains('?'), "a query is described");
    assert!(Form::of(&request).includes(&Form::of(&request)));
    assert!(proof::is_same_value(&body, &body) && proof::still_holds(&body, &body));
    proof::still_holds(&body, &reply);

    // Braces in a remembered name are slots.
    let fields = request.fields().into_iter().filter(|(name, _)| !name.contains("{{")).take(24);
    let exchange =
        Exchange { constants: fields.map(|(name, value)| Field { name, value }).collect(), ..Exchange::default() };
    assert_eq!(proof::lost_constants(&request, &exchange), [], "a request differs from itself");

    let members = proof::members_of(&request, Some(&Payload::of_reply(reply.as_bytes())));
    assert_eq!(members[0].path, "", "a reply has no shape");
    assert!(members[1..].iter().all(|member| member.path.starts_with('.')));
});
