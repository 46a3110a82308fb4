//! What is read is this run's answer, and all of it.

use super::*;

/// Seven orders, three at a time. `draw(from, to)` shows those rows.
fn orders(beside: &str) -> String {
    format!(
        r#"<table id=orders><thead><tr><th>Order<th>Total<tbody id=rows></table>{beside}<script>let at = 3;
        const draw = (from, to) => rows.innerHTML = [1, 2, 3, 4, 5, 6, 7].slice(from, to).map((n) => `<tr style="height: 300px"><td>A-${{n}}<td>$${{n}}.00`).join("");
        const turn = (control) => {{ draw(at, at += 3); control.disabled = at > 7 }};
        const grow = (control) => {{ draw(0, at += 3); if (at > 7) control?.remove() }};
        draw(0, window.all ?? 3)</script>"#
    )
}

async fn orders_lesson() -> Lesson {
    Lesson::demonstrated(&orders(""), "Read the orders", &json!([action("extract", "#orders", "orders")])).await
}

#[tokio::test]
async fn a_table_is_read_to_its_end_however_it_goes_on() {
    let ways = [
        "<button onclick=turn(this)>Next page</button>",
        "<button onclick=turn(this)>Seuraava sivu</button>",
        "<button onclick=grow(this)>Load more</button>",
        "<p onclick='draw(event.target.innerText * 3 - 3, event.target.innerText * 3)'><button class=kit-active>1</button><button class=kit-active>2</button><button class=kit-active>3</button></p>",
        "<button id=above onclick=turn(this)>Seuraavat</button><script>document.querySelector('table').before(above)</script>",
        "<p>1–3 von 7</p><button onclick=grow(this)>Ältere</button>",
        "<script>onscroll = () => innerHeight + scrollY >= document.body.offsetHeight && fetch('/ask').then(() => at < 7 && grow())</script>",
    ];
    for (run, way) in
        orders_lesson().await.expect_each(&[], ways.map(|way| (orders(way), Does(&[])))).await.iter().zip(ways)
    {
        let numbers: Vec<_> =
            run["output"]["orders"].as_array().unwrap().iter().map(|row| text(&row["Order"])).collect();
        assert_eq!(numbers.join(" "), "A-1 A-2 A-3 A-4 A-5 A-6 A-7", "{way}");
    }
}

#[tokio::test]
async fn a_table_that_cannot_be_shown_whole_is_refused() {
    let ways = [
        "<p>Showing 1 to 3 of 70</p>",
        "<button onclick=\"fetch('/fail')\">Next page</button>",
        "<button onclick=turn(this)>Vanhemmat</button><button onclick=turn(this)>Uudemmat</button>",
        "<button onclick=\"post('erased')\">Tyhjennä</button>",
    ];
    orders_lesson().await.expect_each(&[], ways.map(|way| (orders(way), Refuses("table_incomplete")))).await;
}

/// `answer` is a script that gets the `name` and the server's `reply`. `list(names)` draws a row for each.
fn search(answer: &str) -> String {
    format!(
        r#"<label>Customer <input id=who></label><button id=go onclick="const name = who.value; fetch('/ask?q=' + name).then((reply) => {{ {answer} }})">Search</button>
        <h2 id=title></h2><table id=found><thead><tr><th>Name<th>Plan<th><tbody id=rows></table><script>
        const list = (names) => rows.innerHTML = names.map((it) => `<tr><td>${{it}}<td>Gold<td><button onclick="post('${{it}}')">Renew</button>`).join("");
        list(["Omar Haddad", "Priya Nair"])</script>"#
    )
}

#[tokio::test]
async fn the_last_customers_table_is_never_returned() {
    let (titled, filled) = ("title.textContent = 'Contacts of ' + name", "list(['Kim ' + name.length])");
    let actions =
        json!([action("type", "#who", "Ann Lee"), action("click", "#go", ""), action("extract", "#found", "contacts")]);
    let lesson =
        Lesson::demonstrated(&search(&format!("{titled}; {filled}")), "List the contacts of \"Ann Lee\"", &actions)
            .await;
    let cases = [
        (search(&format!("{titled}; setTimeout(() => {filled}, 2000)")), Does(&[])),
        (search(titled), Refuses("stale_answer")),
    ];
    let runs = lesson.expect_each(&["Wen Zhao"], cases).await;
    assert_eq!(runs[0]["output"]["contacts"][0]["Name"], "Kim 8");
}

async fn renewal_lesson() -> Lesson {
    let actions =
        json!([action("type", "#who", "Ann Lee"), action("click", "#go", ""), action("click", "#rows button", "")]);
    Lesson::demonstrated(&search("list([name])"), "Renew \"Ann Lee\"", &actions).await
}

#[tokio::test]
async fn a_key_that_is_in_no_row_is_not_found_in_any_language() {
    let cases = [
        (search("list([name + ' Group', name])"), Does(&["Bo Chen"])),
        (search("list([]); title.textContent = 'Ei tuloksia'"), Ends("not_found")),
        (search("list(['Cy Diaz'])"), Ends("not_found")),
        (search("list([name + ' in accounting'])"), Ends("not_found")),
        // It may be the record, so it is neither renewed nor called missing.
        (search("list([name + ' (accounting)'])"), Refuses("element_not_found")),
    ];
    renewal_lesson().await.expect_each(&["Bo Chen"], cases).await;
}

#[tokio::test]
async fn a_lookup_that_was_turned_away_is_never_not_found() {
    let page = search("list([]); say('No customers found')");
    let cases = [
        (ok("ok"), Ends("not_found")),
        ((429, String::new()), Refuses("request_failed")),
        ((403, String::new()), Refuses("request_failed")),
    ];
    renewal_lesson().await.expect_answers(&page, &["Bo Chen"], cases).await;
}

#[tokio::test]
async fn a_value_under_another_label_needs_other_proof() {
    let page = |label: &str, member: &str| {
        format!(
            r#"<dl><dt>{label}<dd></dl><script>fetch("/ask").then((it) => it.json()).then((it) => document.querySelector("dd").textContent = it.{member})</script>"#
        )
    };
    let lesson = Lesson::on(&page("Balance", "due")).await.answering(ok(r#"{"due": "$10.50", "limit": "$900.00"}"#));
    let lesson = lesson.taught("Read the balance", &json!([action("extract", "dd", "balance")])).await;
    let cases = [(page("Amount due", "due"), Does(&[])), (page("Amount due", "limit"), Refuses("element_not_found"))];
    assert_eq!(lesson.expect_each(&[], cases).await[0]["output"]["balance"], "$10.50");
}
