//! What a caller sees of a page, and what `extract` reads from it.

use crate::support::*;

struct Visit {
    client: Client,
    run: Value,
    _site: Site,
}

impl Visit {
    async fn to(site: Site, path: &str) -> Self {
        let client = shared().admin();
        let run = client.begin("Look around", &site.url(path)).await;
        Self { client, run, _site: site }
    }

    async fn of(page: &str) -> Self {
        Self::to(Site::start().await, &format!("/perception/{page}.html")).await
    }

    async fn showing(html: &str) -> Self {
        Self::to(Site::showing(&format!("<!doctype html><meta charset=utf-8>{html}")).await, "/").await
    }

    fn view(&self) -> &str {
        text(&self.run["observation"])
    }

    #[track_caller]
    fn shows(&self, lines: &[&str]) {
        for line in lines {
            assert!(self.view().contains(&format!("] {line}")), "no {line} in:\n{}", self.view());
        }
    }

    #[track_caller]
    fn hides(&self, words: &[&str]) {
        for word in words {
            assert!(!self.view().contains(word), "{word} is in:\n{}", self.view());
        }
    }

    async fn act(&mut self, action: Value) {
        self.run = self.client.act(&self.run, action).await;
    }

    async fn click(&mut self, line: &str) {
        self.act(json!({"action_type": "click", "element_id": element_id(self.view(), &format!("] {line}"))})).await;
    }

    async fn finish(mut self) -> Value {
        self.act(json!({"action_type": "finish"})).await;
        self.run["output"].take()
    }
}

#[tokio::test]
async fn fields_and_icons_are_named_though_the_page_breaks_the_dom_and_the_built_ins() {
    let visit = Visit::of("labels").await;
    visit.shows(&[
        r#"textbox "City" value="Oslo" (required) in "Billing""#,
        r#"textbox "City" (invalid) in "Shipping""#,
        r#"text "Enter a city" (error)"#,
        r#"textbox "Password" type=password value="(hidden)""#,
        r#"textbox "Member number""#,
        r#"textbox "Given name""#,
        r#"textbox "Family name""#,
        r#"combobox "Plan" value="Gold" options: "Basic", "Gold""#,
        r#"checkbox "Paperless" (checked)"#,
        r#"checkbox "Send news" (unchecked)"#,
        r#"button "Attach a file" type=file"#,
        r#"button "Print""#,
        r#"button "Share""#,
        r#"button "trash can""#,
        r#"link "zoom in""#,
        r#"button "destroy""#,
        r#"button "Edit" (disabled)"#,
        r#"text "Saved a draft""#,
    ]);
    visit.hides(&["hunter2", "Never shown", "Folded away", "\n[99]", "\n[98]"]);
    assert_eq!(visit.view().matches(r#"textbox "Born""#).count(), 2);
    visit.finish().await;
}

#[tokio::test]
async fn what_only_a_script_or_a_style_makes_a_control_is_listed_and_works() {
    let mut visit = Visit::of("widgets").await;
    visit.shows(&[r#"clickable "By cursor""#]);
    assert_eq!(visit.view().matches("] clickable").count(), 5, "{}", visit.view());
    for (line, said) in [
        (r#"clickable "By listener""#, "listener"),
        (r#"clickable "By attribute""#, "attribute"),
        (r#"clickable "Pears""#, "Pears"),
        (r#"button "Slotted words""#, "sealed"),
    ] {
        visit.click(line).await;
        assert!(visit.view().contains(&format!("Changed: New: text \"Pressed {said}\"")), "{}", visit.view());
    }
    visit.click(r#"button "Remove" (shows on hover) in row "Call home""#).await;
    visit.shows(&[r#"text "Wash car""#]);
    visit.hides(&["Call home"]);
    visit.finish().await;
}

#[tokio::test]
async fn what_a_modal_covers_is_left_out() {
    let mut visit = Visit::of("widgets").await;
    for (opener, dialog, closer) in [("Open terms", "Terms", "Agree"), ("Open native", "Question", "Answer")] {
        visit.click(&format!("button \"{opener}\"")).await;
        visit.shows(&[&format!("dialog \"{dialog}\" (modal)")]);
        visit.hides(&["By listener", opener]);
        visit.click(&format!("button \"{closer}\"")).await;
        visit.shows(&[r#"clickable "By listener""#]);
    }
    visit.finish().await;
}

#[tokio::test]
async fn a_fixed_background_an_app_shell_and_a_banner_are_no_modals() {
    let visit = Visit::showing(
        r#"<div style="position: fixed; inset: 0; z-index: -1; background: tan"></div><button>In the flow</button>
        <div style="position: fixed; inset: 30px 0 0"><button>In the shell</button></div>
        <div role="dialog" aria-modal="true" style="position: fixed; bottom: 0"><button>Accept</button></div>"#,
    )
    .await;
    visit.shows(&[r#"button "In the flow""#, r#"button "In the shell""#, r#"button "Accept""#]);
    visit.hides(&["(modal)"]);
    visit.finish().await;
}

#[tokio::test]
async fn the_browsers_own_validation_message_is_shown() {
    let mut visit = Visit::showing("<form><label>Mail <input required></label><button>Send</button></form>").await;
    visit.click(r#"button "Send""#).await;
    assert!(visit.view().contains("Error shown: text \"Please fill"), "{}", visit.view());
    visit.finish().await;
}

#[tokio::test]
async fn every_kind_of_selector_reaches_into_a_closed_shadow_root() {
    let mut visit = Visit::of("widgets").await;
    let selectors = [
        ".inner",
        "pierce/.inner",
        "sealed-box >>> button",
        "xpath///button[@class='inner']",
        "aria/Slotted words[role=\"button\"]",
        "text/Slotted words",
    ];
    for selector in selectors {
        visit.click(r#"clickable "By listener""#).await;
        visit.act(action("click", selector, "")).await;
        visit.shows(&[r#"text "Pressed sealed""#]);
    }
    let refused = visit.client.attempt(&visit.run, action("click", "button[", "")).await;
    assert!(text(&refused["last_error"]["message"]).contains("invalid selector"), "{refused:#}");
    visit.finish().await;
}

#[tokio::test]
async fn extract_reads_texts_fields_tables_grids_and_cards() {
    let mut visit = Visit::of("values").await;
    visit.shows(&[r#"button "Open" in row "C-2 | $7""#, r#"button "Book" in row "South | Beds: 9""#]);
    for name in ["member", "pairs", "order", "claims", "grid", "cards", "notes"] {
        visit.act(action("extract", &format!("#{name}"), name)).await;
    }
    let (before, _) = visit.view().split_once("] text \"$12.50\"").unwrap();
    let balance: u32 = before.rsplit('[').next().unwrap().parse().unwrap();
    visit.act(json!({"action_type": "extract", "element_id": balance, "value": "balance"})).await;
    let expected = json!({
        "member": {"Name": "Ada King", "Plan": "Gold"},
        "pairs": {"Status": "Active", "Since": "2019"},
        "order": "A-17",
        "claims": [{"Claim": "C-1", "Amount": "$5", "Actions": "Open"}, {"Claim": "C-2", "Amount": "$7", "Actions": "Open"}],
        "grid": [{"Drug": "Aspirin", "Dose": "75 mg"}],
        "cards": [{"Title": "North", "Beds": "4"}, {"Title": "South", "Beds": "9"}],
        "notes": "First note\nSecond note",
        "balance": "$12.50",
    });
    assert_eq!(visit.finish().await, expected);
}

#[tokio::test]
async fn a_huge_page_has_a_bounded_view_that_follows_scrolling() {
    let rows: String =
        (0..1500).map(|row| format!("<tr><td>Order {row}</td><td><button>Ship</button></td></tr>")).collect();
    let page = format!("<table><tr><th>Order</th><th>Action</th></tr>{rows}</table>");
    let client = shared().admin();
    let site = Site::showing(&page).await;
    let run = client
        .submit(json!({"task": "Look", "url": site.url("/"), "driver": "caller", "screenshots": "on_failure"}))
        .await;
    let mut visit = Visit { client, run, _site: site };
    assert!(
        visit.view().len() < 10_000 && visit.view().contains("more elements here; scroll down"),
        "{}",
        visit.view()
    );
    visit.hides(&["Order 1499"]);
    visit.act(action("scroll", "", "bottom")).await;
    visit.shows(&[r#"button "Ship" in row "Order 1499""#]);
    visit.hides(&["\"Order 0\""]);
    visit.finish().await;
}

#[tokio::test]
async fn a_caption_or_label_never_goes_to_its_neighbour() {
    let visit = Visit::showing(
        r#"<p>Yes <input type="radio" checked> No <input type="radio"></p>
        <p><input type="radio"> Post <input type="radio" checked> Mail</p>
        <table><tr><td>Colour</td><td>Red</td></tr><tr><td>Size</td><td>Large</td></tr></table><input id="answer">
        <div><span>Notes</span><p class="hint">Keep it short.</p><textarea></textarea></div>
        <dl><dt>Copay</dt><dd></dd></dl><p>Call us any time</p><p><b>Status:</b> <i class="badge danger">Lapsed</i></p>"#,
    )
    .await;
    visit.shows(&[
        r#"radio "Yes" (checked)"#,
        r#"radio "Mail" (checked)"#,
        r#"textbox "" id="answer""#,
        r#"textbox "Notes""#,
    ]);
    visit.hides(&["(error)", "\"Copay\" |"]);
    visit.finish().await;
}

#[tokio::test]
async fn a_table_that_draws_only_the_rows_in_view_is_read_whole() {
    let mut visit = Visit::of("virtual").await;
    visit.act(action("extract", "table", "rows")).await;
    let rows: Vec<Value> = (0..60).map(|row| json!({"Order": format!("A-{row}"), "State": "Open"})).collect();
    assert_eq!(visit.finish().await["rows"], json!(rows));
}

#[tokio::test]
async fn a_grid_with_a_pinned_column_has_whole_rows() {
    let row = |number: u32, column: u32, role: &str, content: &str| {
        format!(
            r#"<div role="row" aria-rowindex="{number}"><div role="{role}" aria-colindex="{column}">{content}</div></div>"#
        )
    };
    let pinned = [row(1, 1, "columnheader", "Name"), row(3, 1, "gridcell", "Bo"), row(2, 1, "gridcell", "Ada")];
    let button = |name: &str| format!("<button>{name}</button>");
    let rest = [
        row(1, 2, "columnheader", "Next"),
        row(3, 2, "gridcell", &button("Bill")),
        row(2, 2, "gridcell", &button("Call")),
    ];
    let mut visit = Visit::showing(&format!(r#"<div role="grid">{}{}</div>"#, pinned.concat(), rest.concat())).await;
    visit.shows(&[r#"button "Call" in row "Ada""#]);
    visit.act(action("extract", "[role=grid]", "rows")).await;
    assert_eq!(visit.finish().await["rows"], json!([{"Name": "Ada", "Next": "Call"}, {"Name": "Bo", "Next": "Bill"}]));
}

#[tokio::test]
async fn the_selector_given_to_an_element_id_finds_that_element_again() {
    let client = shared().admin();
    let site = Site::showing(
        r##"<!doctype html><body onclick="fetch('/hit?on=' + event.target.dataset.is)">
        <ul><li>O'Neil "Al" <button data-is="1">Drop</button><li>Bo <button data-is="2">Drop</button></ul>
        <table><tr><td>ZIP:</td><td><input data-is="3" id="ember417"></td></tr></table>
        <ol><li>Cy <a href="#" data-is="7" class="fa fa-trash-can" style="padding: 9px"></a></ol><b data-is="8">Plain</b>
        <button data-is="4">Pay [now]</button><button data-is="5" class="trash"></button><input data-is="6" name="q">"##,
    )
    .await;
    let lines = [
        "in row \"O'Neil",
        "in row \"Bo",
        "textbox \"ZIP",
        "button \"Pay",
        "button \"trash",
        "name=\"q\"",
        "in row \"Cy",
        "text \"Plain",
    ];
    let run = client.begin("Press each", &site.url("/")).await;
    for line in lines {
        client
            .act(&run, json!({"action_type": "click", "element_id": element_id(text(&run["observation"]), line)}))
            .await;
    }
    for step in client.steps(&run).await.iter().filter(|step| step["action"]["action_type"] == "click") {
        client.act(&run, action("click", text(&step["action"]["target"]), "")).await;
    }
    let hits: String = site.wait_for("/hit", 16).await.iter().map(|hit| hit.field("on")).collect();
    assert_eq!(hits, "1234567812345678");
    client.act(&run, json!({"action_type": "finish"})).await;
}
