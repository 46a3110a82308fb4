//! `if`, `for_each` and `until`, written by hand.

use super::*;

fn step(action_type: &str) -> Value {
    json!({"action_type": action_type})
}

fn compare(action_type: &str, left: &str, operator: &str, right: &str, compare_as: &str) -> Value {
    let condition = json!({"left": left, "operator": operator, "right": right, "compare_as": compare_as});
    json!({"action_type": action_type, "condition": condition})
}

const LINES: &str = r#"<label>Part <input id=piece data-field=part></label> <label>Count <input id=count data-field=count></label>
    <button id=add onclick="send(held()).then(() => { total.textContent = +total.textContent + +count.value; piece.value = count.value = '' })">Add line</button>
    <dl><dt>Total</dt><dd id=total>0</dd></dl>"#;

fn order() -> Value {
    json!({
        "parameters": [{"name": "lines", "type": "records", "fields": [{"name": "part"}, {"name": "count", "type": "integer"}]}],
        "actions": [
            action("for_each", "", "{{lines}}"),
            action("type", "#piece", "{{part}}"),
            action("type", "#count", "{{count}}"),
            action("click", "#add", ""),
            action("extract", "#total", "total"),
            step("end"),
        ],
    })
}

#[tokio::test]
async fn a_list_of_records_is_gone_through_and_gives_a_record_for_each() {
    let mut lesson = Lesson::written("", order()).await;
    let lines = json!([{"part": "Bolts", "count": 20}, {"part": "Washers", "count": 35}]);
    let run = lesson.run(LINES, json!({"lines": lines})).await;
    assert_eq!(run["output"], json!({"records": [{"total": "20"}, {"total": "55"}]}), "{run}");
    assert_eq!(lesson.deeds(), ["part=Bolts,count=20", "part=Washers,count=35"]);

    // By now the steps have witnesses.
    let lines = json!([{"part": "Cams", "count": 14}, {"part": "Rods", "count": 8}, {"part": "Clips", "count": 90}]);
    let run = lesson.run(LINES, json!({"lines": lines})).await;
    assert_eq!(run["output"]["records"][2]["total"], "112", "{run}");
    assert_eq!(lesson.deeds(), ["part=Cams,count=14", "part=Rods,count=8", "part=Clips,count=90"]);
    assert_eq!(lesson.run(LINES, json!({"lines": []})).await["output"], json!({"records": []}));

    let bad = json!({"params": {"lines": [{"part": "Cams", "count": 1}, {"part": "Rods", "count": "many"}]}});
    let problem = lesson.client.post(&lesson.path("/invoke"), bad, 422).await;
    assert!(text(&problem["detail"]).contains("record 2: `count` must be a whole number"), "{problem}");
    let request = json!({"params": {"lines": lines}, "execute": false});
    let prepared = lesson.client.post(&lesson.path("/invoke"), request, 200).await;
    assert_eq!(json!([prepared["actions"][4]["value"], prepared["actions"][9]["value"]]), json!(["Rods", "90"]));
    let trail = lesson.client.get(&lesson.path("/invocations"), 200).await.to_string();
    assert!(trail.contains(r#"{"part":"Washers","count":"35"}"#), "{trail}");
}

#[tokio::test]
async fn a_turn_that_fails_is_named_and_the_earlier_ones_are_kept() {
    let mut lesson = Lesson::written("", order()).await;
    let page = LINES.replace("send(held())", "send(held(), piece.value == 'Rods' ? '/fail' : '/deed')");
    let run = lesson.run(&page, json!({"lines": [{"part": "Cams", "count": 14}, {"part": "Rods", "count": 8}]})).await;
    assert_eq!(run["status"], "needs_review");
    assert!(text(&run["error"]["message"]).contains("in turn 2 (8, Rods)"), "{run}");
    assert_eq!(run["output"], json!({"records": [{"total": "14"}]}));
}

#[tokio::test]
async fn an_outcome_inside_a_loop_is_no_success() {
    let mut definition = order();
    definition["outcomes"] = json!([{"name": "sold_out", "text": "Sold out"}]);
    let mut lesson = Lesson::written("", definition).await;
    let page = LINES.replace("send(held())", "piece.value == 'Cams' ? say('Sold out') : send(held())");
    let run =
        lesson.run(&page, json!({"lines": r#"[{"part": "Cams", "count": 14}, {"part": "Rods", "count": 8}]"#})).await;
    assert_eq!(json!([run["error"]["code"], lesson.deeds()]), json!(["turn_failed", []]), "{run}");
}

#[tokio::test]
async fn rows_that_share_a_key_are_one_run_and_its_records_are_lines_of_the_results() {
    let lesson = Lesson::written(LINES, order()).await;
    let send = async |file: &'static str, key: &str, status| {
        let path = lesson.path(&format!("/batches?wait=60&url={}{key}", lesson.site.url("/")));
        let request = lesson.client.request(reqwest::Method::POST, &path).header("content-type", "text/csv");
        lesson.client.expect(request.body(file), status).await
    };
    let file = "Order;Part;Count\nA1;Cams;14\nB2;Clips;90\na1;Rods;8\nC3;Pins;5\nC3;Nuts;few\n";
    assert_eq!(send(file, "", 422).await["code"], "missing_key");
    assert_eq!(send("Order;Part;Count\nA1;Cams;14\n;Rods;8\n", "&key=order", 422).await["code"], "missing_key");
    let batch = send(file, "&key=order", 202).await;
    let mut deeds = lesson.deeds();
    deeds.sort();
    assert_eq!(deeds, ["part=Cams,count=14", "part=Clips,count=90", "part=Rods,count=8"], "{batch}");
    let results = lesson.client.bytes(&format!("/v1/batches/{}/results?format=csv", text(&batch["id"]))).await;
    let mut results = csv::Reader::from_reader(results.as_slice());
    assert_eq!(results.headers().unwrap(), vec!["Order", "Part", "Count", "outcome", "total", "error", "write_status"]);
    assert_eq!(results.records().map(|line| line.unwrap()[4].to_owned()).collect::<Vec<_>>(), ["14", "22", "90", ""]);
}

#[tokio::test]
async fn a_branch_is_chosen_by_what_was_read() {
    let definition = json!({
        "parameters": [{"name": "limit", "type": "number", "default": "1000"}],
        "actions": [
            action("extract", "#due", "due"),
            compare("if", "{{due}}", "greater_than", "{{limit}}", "number"),
            action("click", "#hold", ""),
            compare("else", "{{due}}", "greater_than", "0", "number"),
            action("click", "#pay", ""),
            step("else"),
            action("fail", "", "nothing is due: {{due}}"),
            step("end"),
        ],
    });
    let mut lesson = Lesson::written("", definition).await;
    let page = |due: &str| {
        format!("<dl><dt>Due</dt><dd id=due>{due}</dd></dl>{}{}", button("pay", "Pay"), button("hold", "Hold"))
    };
    for (due, params, deeds, code) in [
        ("$999.00", json!({}), &["Pay "][..], None),
        ("$1,000.01", json!({}), &["Hold "], None),
        ("$1,000.01", json!({"limit": 5000}), &["Pay "], None),
        ("$0.00", json!({}), &[], Some("stopped")),
        ("disputed", json!({}), &[], Some("undecided")),
    ] {
        let run = lesson.run(&page(due), params).await;
        assert_eq!(json!([lesson.deeds(), run["error"]["code"]]), json!([deeds, code]), "{due}: {run}");
    }
    assert_eq!(lesson.workflow["steps"][3], "Otherwise, if {{due}} is more than \"0\":");
}

#[tokio::test]
async fn a_calendar_is_turned_either_way_until_it_shows_the_month() {
    let page = r#"<button id=back onclick="turn(-1)">Earlier</button> <b id=month></b> <button id=on onclick="turn(1)">Later</button>
        <button id=book onclick="post(month.textContent)">Book</button><script>
        const shown = new Date(2031, 2, 1);
        const turn = (by) => { shown.setMonth(shown.getMonth() + by); month.textContent = shown.toLocaleString("en", {month: "long", year: "numeric"}) };
        turn(0)</script>"#;
    let until = |operator: &str| {
        let condition = json!({"operator": operator, "right": "{{day|%B %Y}}", "compare_as": "date"});
        json!({"action_type": "until", "target": "#month", "condition": condition, "max_turns": 12})
    };
    let actions = json!([
        until("at_least"),
        action("click", "#on", ""),
        step("end"),
        until("at_most"),
        action("click", "#back", ""),
        step("end"),
        action("click", "#book", ""),
    ]);
    let mut lesson =
        Lesson::written("", json!({"parameters": [{"name": "day", "type": "date"}], "actions": actions})).await;
    lesson.expect(page, &["2031-06-17"], Does(&["June 2031"])).await;
    lesson.expect(page, &["2030-11-02"], Does(&["November 2030"])).await;
    lesson.expect(page, &["2031-03-31"], Does(&["March 2031"])).await;
    lesson.expect(page, &["2035-01-01"], Refuses("too_many_turns")).await;
}

#[tokio::test]
async fn a_turn_never_has_the_last_ones_values() {
    let page = r#"<table id=staff><tr><th>Full name<th>Team<tr><td>Ann Lee<td>Sales<tr><td>Bo Chen<td>Support</table>
        <dl><dt>Code</dt><dd id=code>K7</dd></dl> <label>Note <input id=note data-field=note></label>"#;
    let actions = json!([
        action("extract", "#staff", "staff"),
        {"action_type": "for_each", "value": "{{staff}}", "columns": {"who": "Full name", "team": "Team"}, "output": "codes"},
        compare("if", "{{team}}", "equals", "sales", "text"),
        action("extract", "#code", "code"),
        step("end"),
        action("type", "#note", "{{who}} {{code}}"),
        action("click", "#save", ""),
        step("end"),
    ]);
    let mut lesson = Lesson::written("", json!({"actions": actions})).await;
    let run = lesson.run(&format!("{page}{}", button("save", "Save")), json!({})).await;
    assert_eq!(lesson.deeds(), ["Save note=Ann Lee K7"], "{run}");
    assert_eq!(json!([run["error"]["code"], run["output"]["codes"]]), json!(["missing_parameter", [{"code": "K7"}]]));
}

#[tokio::test]
async fn a_malformed_block_is_refused_on_saving() {
    let client = shared().admin();
    let yes = || compare("if", "a", "equals", "a", "text");
    let nested: Vec<_> = (0..9).map(|_| yes()).chain((0..9).map(|_| step("end"))).collect();
    let each = json!({"action_type": "for_each", "value": "{{names}}", "item": "name"});
    for (actions, field, words) in [
        (json!([yes()]), "actions[0]", "has no `end`"),
        (json!([step("end")]), "actions[0]", "closes no"),
        (json!([each, step("else"), step("end")]), "actions[1]", "belongs to no `if`"),
        (json!([yes(), step("else"), step("else"), step("end")]), "actions[2]", "never reached"),
        (json!(nested), "actions[8]", "the limit is 8"),
        (json!([step("if"), step("end")]), "actions[0].condition", "needs a condition"),
        (json!([compare("if", "9", "less_than", "10", "text"), step("end")]), "actions[0].condition", "compare_as"),
        (json!([compare("if", "{{nobody}}", "equals", "a", "text"), step("end")]), "actions[0].condition", "nobody"),
        (json!([each, step("end"), action("type", "#a", "{{name}}")]), "actions[2].value", "`name` is not among"),
        (json!([action("for_each", "", "{{names}}"), step("end")]), "actions[0]", "needs an `item`"),
    ] {
        let definition = json!({"name": "odd", "parameters": [{"name": "names", "type": "list"}], "actions": actions});
        let problem = client.post(WORKFLOWS, definition, 422).await;
        assert!(problem["field"] == field && text(&problem["detail"]).contains(words), "{actions}: {problem}");
    }
    let site = Site::showing("<p>Hello</p>").await;
    let run = client.begin("Look", &site.url("/")).await;
    assert!(client.attempt(&run, step("end")).await.to_string().contains("only for a workflow's steps"));
    client.act(&run, step("finish")).await;
}
