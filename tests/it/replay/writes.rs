//! A write is checked before it leaves, and leaves once.

use super::*;

const BO: &[&str] = &[r#"{"who":"Bo Chen"}"#];

#[tokio::test]
async fn a_write_that_was_not_demonstrated_never_leaves() {
    let lesson = order_lesson(ORDER_FORM, ok("ok")).await;
    let sending = |request: &str| ORDER_FORM.replace("send(JSON.stringify({who: who.value}))", request);
    let others = [
        sending("send(JSON.stringify({who: who.value}), '/deed/all')"),
        sending("fetch('/deed', {method: 'DELETE', body: JSON.stringify({who: who.value})})"),
        sending("send(JSON.stringify({who: who.value, method: 'erase', params: []}))"),
        "<form method=post action=/deed/all><label>Name <input id=who name=who></label><button id=go>Place order</button></form>".to_owned(),
    ];
    join_all(others.map(async |page| {
        let mut copy = lesson.copy().await;
        let run = copy.expect(&page, &["Bo Chen"], Refuses("write_blocked")).await;
        assert_eq!((copy.site.received("/deed/all").len(), &run["status"]), (0, &json!("failed")));
        let inbox = copy.client.get("/v1/inbox", 200).await;
        assert!(items(&inbox).iter().any(|it| it["kind"] == "write_held" && it["id"] == run["id"]), "{inbox}");
        // Nothing left, so it is retried without `force`.
        copy.show(ORDER_FORM);
        copy.client.post(&format!("/v1/jobs/{}/retry", text(&run["job_id"])), json!({}), 202).await;
        assert_eq!(copy.client.settled(&run).await["status"], "succeeded");
        assert_eq!(copy.deeds(), BO);
    }))
    .await;
}

#[tokio::test]
async fn a_value_must_be_in_its_field_whole() {
    let lesson = order_lesson(ORDER_FORM, ok("ok")).await;
    let sending = |value: &str| ORDER_FORM.replace("who: who.value", value);
    let cases = [
        (sending("who: who.value + ' Group'"), Refuses("write_blocked")),
        (sending("who: who.value.slice(0, 5)"), Refuses("write_blocked")),
        (sending("who: '', note: who.value"), Refuses("write_blocked")),
        (sending("who: who.value, token: 'x91'"), Does(&[r#"{"who":"Bo Chen","token":"x91"}"#])),
    ];
    lesson.expect_each(&["Bo Chen"], cases).await;
}

fn command(caption: &str, command: &str) -> String {
    format!(r#"<button id=go onclick="send('do={command}').then(() => say('Done'))">{caption}</button>"#)
}

#[tokio::test]
async fn a_guess_must_send_the_demonstrated_command() {
    let lesson =
        Lesson::demonstrated(&command("Continue", "save"), "Keep the draft", &json!([action("click", "#go", "")]))
            .await;
    let cases = [
        (command("Next", "save"), Does(&["do=save"])),
        (command("Next", "pay"), Refuses("write_blocked")),
        (command("Continue", "pay"), Refuses("write_blocked")),
        // A vetoed guess is not tried, although its request would match.
        (command("Buy now", "save"), Refuses("element_not_found")),
    ];
    lesson.expect_each(&[], cases).await;
}

#[tokio::test]
async fn a_button_in_an_unknown_language_is_tried_only_where_its_request_can_prove_it() {
    let click = json!([action("click", "#go", "")]);
    let lesson = Lesson::demonstrated(&command("Save", "save"), "Keep the draft", &click).await;
    let cases =
        [(command("Tallenna", "save"), Does(&["do=save"])), (command("Poista", "delete"), Refuses("write_blocked"))];
    lesson.expect_each(&[], cases).await;

    let plain = |caption: &str| format!("<form method=post action=/deed><button id=go>{caption}</button></form>");
    let mut lesson = Lesson::demonstrated(&plain("Save"), "Keep the draft", &click).await;
    lesson.expect(&plain("Poista"), &[], Refuses("element_not_found")).await;
}

#[tokio::test]
async fn a_write_that_the_page_sends_twice_arrives_once() {
    let mut lesson = order_lesson(ORDER_FORM, ok("ok")).await;
    let twice = format!("{ORDER_FORM}<script>go.addEventListener('click', go.onclick)</script>");
    lesson.expect(&twice, &["Bo Chen"], Does(BO)).await;
}

#[tokio::test]
async fn a_write_that_came_late_is_waited_for() {
    let page = |script: &str| {
        format!(
            r#"<label>Note <input id=note oninput="clearTimeout(window.timer); window.timer = setTimeout(() => {{ {script} }}, 2500)"></label>"#
        )
    };
    let saving = page("send(note.value)");
    let mut lesson = Lesson::on(&saving).await;
    let run = lesson.client.begin("Note \"call back Friday\"", &lesson.site.url("/")).await;
    let run = lesson.client.act(&run, action("type", "#note", "call back Friday")).await;
    lesson.site.wait_for("/deed", 1).await;
    lesson.workflow = lesson.client.learn(&lesson.client.act(&run, action("finish", "", "")).await).await;
    lesson
        .expect_each(&["send the brochure"], [(saving, Does(&["send the brochure"])), (page(""), Refuses("no_effect"))])
        .await;
}

#[tokio::test]
async fn a_field_that_was_wiped_is_entered_again_once() {
    let form = |script: &str| {
        format!(
            "{}{}{}<script>{script}</script>",
            field("who", "Name", "name"),
            field("city", "City", "city"),
            button("save", "Save")
        )
    };
    let actions =
        json!([action("type", "#who", "Ann Lee"), action("type", "#city", "Lisbon"), action("click", "#save", "")]);
    let lesson = Lesson::demonstrated(&form(""), "Add \"Ann Lee\" of \"Lisbon\"", &actions).await;
    let cases = [
        (form("city.oninput = () => { who.value = '' }"), Does(&["Save name=Bo Chen,city=Porto"])),
        (
            form("city.oninput = () => { who.value = '' }; who.oninput = () => { city.value = '' }"),
            Refuses("value_not_taken"),
        ),
    ];
    lesson.expect_each(&["Bo Chen", "Porto"], cases).await;
}

#[tokio::test]
async fn an_amount_that_a_field_rewrites_is_never_sent() {
    // The body is opaque, so only the field can show what is about to go.
    let form = |script: &str| {
        format!(
            r#"<label>Amount <input id=sum onblur="{script}"></label><button id=go onclick="post(btoa('pay ' + sum.value))">Pay</button>"#
        )
    };
    let actions = json!([action("type", "#sum", "40.25"), action("click", "#go", "")]);
    let lesson = Lesson::demonstrated(&form(""), "Pay 40.25", &actions).await;
    let cases = [(form(""), Does(&["cGF5IDEyLjUw"])), (form("this.value = '1.250,00'"), Refuses("value_not_taken"))];
    lesson.expect_each(&["12.50"], cases).await;
}

#[tokio::test]
async fn a_link_that_writes_is_never_followed_twice() {
    let page = r#"<a id=credit href="/deed?add=10">Add credit</a>"#;
    let answer = ok(r#"<p role=status>Credit added</p><a id=on href="/next">Statement</a>"#);
    let lesson = Lesson::on(page).await.answering(answer);
    lesson.site.set("/next", "<dl><dt>Balance<dd id=sum>$10</dl>");
    let actions =
        json!([action("click", "#credit", ""), action("click", "#on", ""), action("extract", "#sum", "balance")]);
    let lesson = lesson.taught("Add credit and read the balance", &actions).await;
    assert_eq!(lesson.workflow["actions"][1]["expect"]["writes"], true);

    lesson.site.set("/next", "<h1>Closed for the night</h1>");
    let run = lesson.replay(&[]).await;
    assert_eq!((&run["status"], lesson.deeds().len()), (&json!("failed"), 1));
    lesson.client.post(&format!("/v1/jobs/{}/retry", text(&run["job_id"])), json!({}), 409).await;
}

#[tokio::test]
async fn a_lookup_by_post_is_no_write() {
    let page = r#"<label>Member <input id=member></label><dl><dt>Member<dd id=who><dt>Balance<dd id=sum></dl><button id=go
        onclick="send('member=' + member.value, '/ask').then((it) => it.json()).then((it) => { who.textContent = member.value; sum.textContent = it.balance })">Search</button>"#;
    let actions = json!([
        action("type", "#member", "K4471902"),
        action("click", "#go", ""),
        action("extract", "#sum", "balance")
    ]);
    let lesson = Lesson::on(page)
        .await
        .answering(ok(r#"{"balance": "$10.50"}"#))
        .taught("Get the balance of K4471902", &actions)
        .await;
    assert!(lesson.workflow["actions"].as_array().unwrap().iter().all(|action| action["expect"]["writes"] != true));

    let lesson = lesson.answering((503, String::new()));
    let run = lesson.replay(&["T8830514"]).await;
    assert_eq!(json!([run["status"], run["error"]["code"]]), json!(["failed", "request_failed"]));
    let lesson = lesson.answering(ok(r#"{"balance": "$77.00"}"#));
    lesson.client.post(&format!("/v1/jobs/{}/retry", text(&run["job_id"])), json!({}), 202).await;
    assert_eq!(lesson.client.settled(&run).await["output"]["balance"], "$77.00");
}

#[tokio::test]
async fn a_filing_whose_receipt_is_read_is_a_write() {
    let page = r#"<input id=bill type=file aria-label=Bill><dl><dt>Receipt<dd id=receipt></dl><script>
        const file = () => send('bill').then(() => { receipt.textContent = 'R-7001' })</script>
        <button id=plain onclick="file()">Go</button><button id=asking onclick="confirm('Sure?') && file()">OK</button>"#;
    for is_confirmed in [true, false] {
        let lesson = Lesson::on(page).await;
        let upload = lesson.client.request(Method::POST, "/v1/files?name=bill.txt").body("Roof");
        let file = lesson.client.expect(upload, 201).await;
        let [first, second] = match is_confirmed {
            true => [action("click", "#asking", ""), action("dialog", "", "accept")],
            false => [action("upload", "#bill", text(&file["id"])), action("click", "#plain", "")],
        };
        let lesson =
            lesson.taught("Hand it in", &json!([first, second, action("extract", "#receipt", "receipt")])).await;
        assert_eq!(
            json!([lesson.workflow["actions"][2]["expect"]["writes"], lesson.workflow["read_only"]]),
            json!([true, false])
        );
    }
}

#[tokio::test]
async fn a_message_on_a_socket_is_held_and_its_reply_compared() {
    let (heard, reply) = (Arc::new(Mutex::new(Vec::new())), Arc::new(Mutex::new(r#"{"ok": true}"#)));
    let server = SocketServer::start({
        let (heard, reply) = (heard.clone(), reply.clone());
        move |message| {
            heard.lock().unwrap().push(message);
            reply.lock().unwrap().to_string()
        }
    })
    .await;
    let page = |value: &str| {
        let request = format!("socket.send(JSON.stringify({{who: {value}}}))");
        format!(
            r#"<label>Name <input id=who></label><button id=go disabled onclick="{request}">Place order</button><script>
            const socket = new WebSocket("{}"); socket.onopen = () => go.disabled = false; socket.onmessage = () => say("Order placed")</script>"#,
            server.url
        )
    };
    let mut lesson = order_lesson(&page("who.value"), ok("ok")).await;
    lesson.expect(&page("who.value"), &["Bo Chen"], Does(&[])).await;
    lesson.expect(&page("'Cy ' + who.value"), &["Bo Chen"], Refuses("write_blocked")).await;
    assert_eq!(heard.lock().unwrap()[1..], *BO);

    *reply.lock().unwrap() = r#"{"ok": false}"#;
    assert_eq!(
        lesson.expect(&page("who.value"), &["Bo Chen"], Refuses("unknown_answer")).await["status"],
        "needs_review"
    );
}

#[tokio::test]
async fn a_poll_that_always_fails_stops_nothing() {
    let page = ORDER_FORM.replace("onclick=\"", "onclick=\"send('', '/fail'); ");
    order_lesson(&page, ok("ok")).await.expect(&page, &["Bo Chen"], Does(BO)).await;
}
