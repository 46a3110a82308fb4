//! Layouts of real applications and UI kits that mislead learning or hide a record.

use super::*;

fn names_of(workflow: &Value) -> Vec<&str> {
    workflow["parameters"].as_array().unwrap().iter().map(|parameter| text(&parameter["name"])).collect()
}

/// Nine people, three at a time. `draw(from, to)` shows those rows, and `turn()` the next three.
fn pages_of_people(pager: &str) -> String {
    format!(
        r#"<table><thead><tr><th>Name<th>Plan<th><tbody id=rows></table>{pager}<script>let at = 3;
        const all = ["Ann Lee", "Bo Chen", "Cy Diaz", "Di Egan", "Ed Fox", "Flo Gray", "Gus Hill", "Hal Ito", "Ida Jung"];
        const draw = (from, to) => rows.innerHTML = all.slice(from, to).map((name) => `<tr><td>${{name}}<td>Gold<td><button onclick="post('${{name}}')">Renew</button>`).join("");
        const turn = (control) => {{ draw(at, at += 3); control.disabled = at > 8 }};
        draw(0, 3)</script>"#
    )
}

#[tokio::test]
async fn a_record_is_sought_on_every_page_and_on_no_fixed_one() {
    let buttons = "<button name=fn[prev] disabled>Edellinen</button><button id=on name=fn[next] onclick=turn(this)>Seuraava</button>";
    let actions = json!([action("click", "#on", ""), action("click", "xpath///tr[td='Ed Fox']//button", "")]);
    let lesson = Lesson::demonstrated(&pages_of_people(buttons), "Renew \"Ed Fox\"", &actions).await;
    let dots = "<span>1</span> <button onclick=\"turn(this); this.previousElementSibling.textContent++\">…</button>";
    let mut copy = lesson.copy().await;
    for (pager, name) in [(buttons, "Ann Lee"), (buttons, "Ida Jung"), (dots, "Hal Ito")] {
        copy.expect(&pages_of_people(pager), &[name], Does(&[name])).await;
    }
    copy.expect(&pages_of_people(buttons), &["Zed Young"], Ends("not_found")).await;
}

#[tokio::test]
async fn a_longer_name_is_another_record_unless_it_may_be_decoration() {
    let list = |names: &[&str]| {
        let row = |name: &&str| {
            format!(
                "<tr><td>{name}<td>Gold<td><button onclick=\"post(this.closest('tr').cells[0].innerText)\">Renew</button>"
            )
        };
        format!(
            "<h2>Firms ({})</h2><input type=search><table><tr><th>Name<th>Plan<th>{}</table>",
            names.len(),
            names.iter().map(row).collect::<String>()
        )
    };
    let actions = json!([action("click", "xpath///tr[td='Globex']//button", "")]);
    let lesson = Lesson::demonstrated(&list(&["Initech", "Globex", "Hooli"]), "Renew \"Globex\"", &actions).await;
    let cases = [
        (list(&["Initech", "Acme Freight", "New Acme"]), Ends("not_found")),
        (list(&["Initech", "Acme <span class=badge>new</span>", "Hooli"]), Refuses("element_not_found")),
        (list(&["Initech", "Acme (closed)", "Hooli"]), Refuses("element_not_found")),
        (list(&["Firm Initech", "Firm Acme", "Firm Hooli"]), Refuses("element_not_found")),
        (list(&["Initech", "Hooli"]).replace("(2)", "(40)"), Refuses("element_not_found")),
    ];
    lesson.expect_each(&["Acme"], cases).await;
}

#[tokio::test]
async fn a_pager_may_post_where_the_write_does() {
    let pager = r#"<button rel=next onclick="send(new URLSearchParams('do=admin&next=1')).then(() => turn(this))">Next</button>"#;
    let page =
        pages_of_people(pager).replace("post('${name}')", "post(new URLSearchParams({do: 'admin', who: '${name}'}))");
    let actions = json!([action("click", "xpath///tr[td='Bo Chen']//button", "")]);
    let mut lesson = Lesson::demonstrated(&page, "Renew \"Bo Chen\"", &actions).await;
    lesson.expect(&page, &["Ed Fox"], Does(&["do=admin&next=1", "do=admin&who=Ed+Fox"])).await;
}

#[tokio::test]
async fn an_answer_without_a_table_is_not_found_only_if_it_says_nothing_else() {
    let page = |answer: &str| {
        format!(
            r#"<input id=who aria-label=Name><button id=go onclick="fetch('/ask?q=' + who.value).then(() => found.innerHTML = {answer})">Find</button><div id=found></div>"#
        )
    };
    let hit = r#"`<button id=hit onclick=post(this.textContent)>${who.value}</button>`"#;
    let actions = json!([action("type", "#who", "Ann Lee"), action("click", "#go", ""), action("click", "#hit", "")]);
    let lesson = Lesson::demonstrated(&page(hit), "Call \"Ann Lee\"", &actions).await;
    let cases = [
        (page(hit), Does(&["Bo Chen"])),
        (page("''"), Ends("not_found")),
        (page("'0 osumaa'"), Ends("not_found")),
        (page("'Palvelu 2.0 on suljettu'"), Refuses("element_not_found")),
    ];
    lesson.expect_each(&["Bo Chen"], cases).await;
}

#[tokio::test]
async fn a_form_in_a_table_or_in_lines_needs_no_invented_parameter() {
    let line =
        |id: &str, label: &str| format!("<tr><td><label for={id}>{label}</label><td><input id={id} data-field={id}>");
    let table = format!(
        "<table><tr><th>Kenttä<th>Arvo{}{}</table>{}",
        line("a", "Tunnus"),
        line("b", "Kunta"),
        button("go", "Save")
    );
    let actions = json!([action("type", "#a", "alee"), action("type", "#b", "Oulu"), action("click", "#go", "")]);
    let mut lesson = Lesson::demonstrated(&table, "Lisää \"alee\" \"Oulu\"", &actions).await;
    assert_eq!(names_of(&lesson.workflow), ["tunnus", "kunta"]);
    lesson.expect(&table, &["bchen", "Pori"], Does(&["Save a=bchen,b=Pori"])).await;

    let stock = |codes: &[&str]| {
        let line = |(at, code): (usize, &&str)| {
            let price = if code.is_empty() { "" } else { "5.00" };
            format!("<tr><td>{code}<td><input name=lines-{at}-price value='{price}' data-field=price{at}>")
        };
        let lines: String = codes.iter().enumerate().map(line).collect();
        format!("<table><tr><th>Code<th>Price{lines}</table>{}", button("go", "Save"))
    };
    let actions = json!([action("type", "[name=lines-0-price]", "7.25"), action("click", "#go", "")]);
    let lesson = Lesson::demonstrated(&stock(&["SKU-1041", "", ""]), "Set the price to 7.25", &actions).await;
    assert_eq!(names_of(&lesson.workflow), ["price"]);
    let cases = [
        (stock(&["SKU-2270", "", ""]), Does(&["Save price0=9.10"])),
        (stock(&["SKU-2270", "SKU-2271", "", ""]), Refuses("ambiguous_element")),
    ];
    lesson.expect_each(&["9.10"], cases).await;
}

#[tokio::test]
async fn a_drop_down_is_known_by_its_label_and_not_by_what_it_shows() {
    let page = |plan: &str| {
        let options =
            ["Basic", "Family", "Gold"].map(|it| format!("<div role=menuitem onclick=\"post('{it}')\">{it}</div>"));
        format!(
            r#"<div><label>Plan</label><div id=plan role=button aria-expanded=false onclick="menu.hidden = false">{plan}</div></div>
            <div id=menu role=menu hidden>{}</div>"#,
            options.concat()
        )
    };
    let actions = json!([action("click", "#plan", ""), action("click", "text/Gold", "")]);
    let mut lesson = Lesson::demonstrated(&page("Basic"), "Move to the plan \"Gold\"", &actions).await;
    lesson.expect(&page("Family"), &["Basic"], Does(&["Basic"])).await;
}

#[tokio::test]
async fn a_step_on_a_host_finds_its_control_and_rows_stay_apart_under_a_slot() {
    let row = |name| {
        format!(
            "<div class=line><span>{name}</span> <span>Gold</span> <x-button onclick=\"post('{name} ' + note.shadowRoot.firstChild.value)\">Renew</x-button></div>"
        )
    };
    let page = format!(
        r#"<x-field id=note></x-field><x-list>{}</x-list><script>
        const define = (tag, inside) => customElements.define(tag, class extends HTMLElement {{ constructor() {{ super(); this.attachShadow({{mode: "open"}}).innerHTML = inside }} }});
        define("x-field", "<input aria-label=Note>"); define("x-button", "<button><slot></slot></button>"); define("x-list", "<div><slot></slot></div>")</script>"#,
        ["Ann Lee", "Bo Chen", "Cy Diaz"].map(row).concat()
    );
    let actions = json!([action("type", "#note", "by phone"), action("click", ".line:first-child x-button", "")]);
    let mut lesson = Lesson::demonstrated(&page, "Renew \"Ann Lee\" with the note \"by phone\"", &actions).await;
    lesson.expect(&page, &["Cy Diaz", "by mail"], Does(&["Cy Diaz by mail"])).await;
}

#[tokio::test]
async fn a_toast_that_listens_is_a_message() {
    let page = |said: &str| {
        format!(
            r#"<button id=go onclick="send('pay').then(() => document.body.insertAdjacentHTML('beforeend', `<div class=toast onclick=this.remove()>{said}</div>`))">Pay</button>"#
        )
    };
    let lesson = Lesson::on(&page("Maksettu")).await.answering(ok("<p>ok</p>"));
    let lesson = lesson.taught("Pay the bill", &json!([action("click", "#go", "")])).await;
    let cases =
        [(page("Maksettu"), Does(&["pay"])), (page("Hylätty"), Stops(&["pay"], "needs_review", "unknown_answer"))];
    lesson.expect_each(&[], cases).await;
}

#[tokio::test]
async fn nothing_of_the_data_stays_in_a_workflow() {
    let people = ["Imani Okoro", "Pavel Novak"].map(|name| format!("<p><label><input type=checkbox> {name}</label>"));
    let page = format!("<h1>Member 4471902</h1>{}{}{}", field("to", "To", "to"), people.concat(), button("go", "Send"));
    let lesson = Lesson::on(&page).await;
    let actions = json!([action("type", "#to", "kim@example.test"), action("click", "#go", "")]);
    let (task, url) =
        ("Send the card of 2031-03-09 on to kim@example.test", lesson.site.url("/?member=4471902&zip=60614"));
    let workflow = lesson.client.learn(&lesson.client.demonstrate(task, &url, actions).await).await;
    for data in ["Okoro", "Novak", "4471902", "60614", "2031", "kim@"] {
        let kept =
            ["actions", "instruction", "description", "skill_prompt", "name", "tags"].map(|part| &workflow[part]);
        assert!(!json!(kept).to_string().contains(data), "{data} in {workflow}");
    }
    assert_eq!(names_of(&workflow), ["to_email", "member", "zip"]);
}
