//! The right element, or none.

use super::*;

#[tokio::test]
async fn a_button_is_known_by_what_it_says_and_not_by_its_id() {
    let page = [button("submit", "Submit"), button("all", "Submit all"), button("reset", "Reset")].concat();
    let (press_submit, press_reset) = (json!([action("click", "#submit", "")]), json!([action("click", "#reset", "")]));
    let (submit, reset) = tokio::join!(
        Lesson::demonstrated(&page, "Do the usual", &press_submit),
        Lesson::demonstrated(&page, "Do the usual", &press_reset)
    );
    let as_link = r##"<a href="#" onclick="post('Send '); return false">Send</a>"##;
    let (runs, _) = tokio::join!(
        submit.expect_each(
            &[],
            [
                (button("submit", "Submit all") + &button("reset", "Reset"), Refuses("element_not_found")),
                (button("submit", "Submit all") + &button("other", "Submit"), Does(&["Submit "])),
                (button("submit", "Delete account") + as_link, Does(&["Send "])),
                (button("one", "Submit") + &button("two", "Submit"), Refuses("ambiguous_element")),
            ]
        ),
        reset.expect_each(&[], [(button("reset", "Submit"), Refuses("element_not_found"))])
    );

    let error = &runs[0]["error"];
    assert_eq!((&error["step"], &error["expected"]), (&json!(2), &json!("button \"Submit\"")));
    assert_eq!(error["candidates"][0]["description"], "button \"Submit all\"");
    assert_eq!(error["candidates"][0]["why"], "its wording means something else");
    assert!(text(&error["screenshot_url"]).ends_with("/screenshot"));
}

#[tokio::test]
async fn a_field_is_never_swapped_for_its_neighbour() {
    let group = |title: &str, id: &str, label: &str, meaning: &str| {
        format!("<fieldset><legend>{title}</legend>{}</fieldset>", field(id, label, meaning))
    };
    let save = button("save", "Save");
    let page = group("Billing", "a", "ZIP", "billing") + &group("Shipping", "b", "ZIP", "shipping") + &save;
    let actions = json!([action("type", "#b", "90210"), action("click", "#save", "")]);
    let lesson = Lesson::demonstrated(&page, "Ship to ZIP: 90210", &actions).await;
    let reworded =
        group("Delivery address", "a", "Postal code", "shipping") + &group("Bill to", "b", "Postal code", "billing");
    let flattened = field("c", "Billing ZIP", "billing") + &field("d", "Shipping ZIP", "shipping");
    lesson
        .expect_each(
            &["10115"],
            [
                (reworded + &save, Does(&["Save shipping=10115"])),
                (flattened + &save, Does(&["Save shipping=10115"])),
                (group("Billing", "b", "ZIP", "billing") + &save, Refuses("element_not_found")),
                (group("Shipping", "b", "Phone", "phone") + &save, Refuses("element_not_found")),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_button_belongs_to_its_form_and_a_select_may_become_radio_buttons() {
    let plans = ["Basic", "Gold", "Family"];
    let options = plans.map(|plan| format!("<option>{plan}")).concat();
    let select = format!(r#"<label>Plan <select id="plan" data-field="plan">{options}</select></label>"#);
    let actions = json!([action("select", "#plan", "Gold"), action("click", "#submit", "")]);
    let lesson =
        Lesson::demonstrated(&(select.clone() + &button("submit", "Submit")), "Choose the plan Gold", &actions).await;
    let site_search = field("q", "Search the site", "q") + &button("find", "Search");
    let radios = plans
        .map(|plan| {
            format!(r#"<label><input type="radio" name="plan" onclick="chosen.value = '{plan}'">{plan}</label>"#)
        })
        .concat();
    let radios = format!(
        r#"<fieldset><legend>Your plan</legend>{radios}</fieldset><input type="hidden" id="chosen" data-field="plan">"#
    );
    lesson
        .expect_each(
            &["Family"],
            [
                (site_search.clone() + &select + &button("go", "Continue"), Does(&["Continue plan=Family"])),
                (site_search + &select, Refuses("element_not_found")),
                (radios + &button("submit", "Submit"), Does(&["Submit plan=Family"])),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_row_is_matched_on_its_whole_key() {
    let page = people(&["Omar Haddad", "Priya Nair", "Wen Zhao"]);
    let lesson = Lesson::demonstrated(&page, "Delete Priya Nair", &json!([action("click", "#row1", "")])).await;
    let card = |name: &str, manager: &str| {
        let click = format!("send('{name}').then(() => this.parentElement.remove())");
        format!(
            r#"<div class="card"><h3>{name}</h3><p>Manager: {manager}</p><button aria-label="Remove {name}" onclick="{click}">✕</button></div>"#
        )
    };
    lesson
        .expect_each(
            &["Ann Lee"],
            [
                (people(&["Ann Leeds", "Mary Ann Lee", "Ann Lee", "Ann Lee-Smith"]), Does(&["Ann Lee"])),
                (card("Wen Zhao", "Ann Lee") + &card("Ann Lee", "Wen Zhao"), Does(&["Ann Lee"])),
                (people(&["Ann Leeds", "Mary Ann Lee", "Ann Lee-Smith", "Ann Lee, Jr."]), Refuses("element_not_found")),
                (card("Wen Zhao", "Ann Lee") + &card("Mary Ann Lee", "Wen Zhao"), Refuses("element_not_found")),
                (people(&["Ann Lee", "Wen Zhao", "Ann Lee"]), Refuses("ambiguous_element")),
                (card("Ann Lee", "Wen Zhao"), Does(&["Ann Lee"])),
                (
                    people(&["Wen Zhao"])
                        .replace("Name", "Client")
                        .replace("Plan", "Managed by")
                        .replace("Gold", "Ann Lee"),
                    Refuses("element_not_found"),
                ),
                (
                    (card("Wen Zhao", "Ann Lee") + &card("Tomas Berg", "Wen Zhao")).replace("Manager: ", ""),
                    Refuses("element_not_found"),
                ),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_bare_list_item_is_found_by_its_text_after_a_shuffle() {
    let list = |items: [&str; 5]| {
        format!("<ul>{}</ul>", items.map(|item| format!(r#"<li onclick="post('{item}')">{item}</li>"#)).concat())
    };
    let page = list(["Apple", "Banana", "Cherry", "Damson", "Elder"]);
    let mut lesson = Lesson::demonstrated(&page, "Pick Cherry", &json!([action("click", "li:nth-child(3)", "")])).await;
    lesson.expect(&list(["Damson", "Cherry pie", "Elder", "Apple", "Cherry"]), &["Cherry"], Does(&["Cherry"])).await;
}

#[tokio::test]
async fn one_value_is_escaped_for_each_place_that_it_fills() {
    let value = r#"O'Neil & "Sons" #1/2"#;
    let page = r#"<input id="note" data-field="note"><select id="firm" data-field="firm"><option></option><option>O'Neil &amp; "Sons" #1/2</option></select>
        <button onclick="post('other')">O'Neil &amp; "Sons" #1/23</button>
        <button onclick="post(held() + ',url=' + new URLSearchParams(location.search).get('q'))">O'Neil &amp; "Sons" #1/2</button>"#;
    let mut lesson = Lesson::on(page).await;
    let actions = [
        action("navigate", "", &lesson.site.url("/?q={{firm}}")),
        action("type", "#note", "{{firm}}"),
        action("select", "#firm", "{{firm}}"),
        action("click", "aria/{{firm}}[role=\"button\"]", ""),
    ];
    let definition = json!({"name": "fill", "parameters": [{"name": "firm"}], "actions": actions});
    lesson.workflow = lesson.client.post(WORKFLOWS, definition, 201).await;
    for _ in ["bare", "learned"] {
        lesson.show(page);
        let run = lesson.client.invoke(&lesson.workflow, json!({"params": {"firm": value}})).await;
        assert_eq!(lesson.deeds(), [format!("note={value},firm={value},url={value}")], "{run:#}");
    }
}

#[tokio::test]
async fn a_command_that_moved_into_a_menu_or_a_closed_section_is_reached() {
    let lesson = Lesson::demonstrated(
        &people(&["Omar Haddad", "Priya Nair"]),
        "Delete Priya Nair",
        &json!([action("click", "#row1", "")]),
    )
    .await;
    let menu = r#"<button aria-expanded="false" onclick="this.ariaExpanded = true; this.nextElementSibling.hidden = false">More</button><button hidden "#;
    lesson
        .expect_each(&["Ann Lee"], [(people(&["Wen Zhao", "Ann Lee"]).replace("<button ", menu), Does(&["Ann Lee"]))])
        .await;

    let page = format!("<section><h2>Address</h2>{}</section>{}", field("zip", "ZIP", "zip"), button("save", "Save"));
    let actions = json!([action("type", "#zip", "90210"), action("click", "#save", "")]);
    let mut lesson = Lesson::demonstrated(&page, "Set ZIP: 90210", &actions).await;
    let folded = page.replace("section>", "details>").replace("h2>", "summary>");
    lesson.expect(&folded, &["10115"], Does(&["Save zip=10115"])).await;
}
