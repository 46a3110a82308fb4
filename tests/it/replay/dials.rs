//! Widgets that take a varying number of clicks.

use super::*;

/// Opens on March 2031. `days` draws the button of `day`, whose date is `date`.
fn calendar(days: &str) -> String {
    format!(
        r#"<label>Date <input id=chosen data-field=date readonly></label>
        <div><button id=back aria-label="Previous month" onclick="turn(-1)">‹</button> <b id=month></b>
        <button id=on aria-label="Next month" onclick="turn(1)">›</button></div><div id=grid></div>{}<script>
        const shown = new Date(Date.UTC(2031, 2, 1));
        const spell = (date, form) => date.toLocaleString("en", {{timeZone: "UTC", month: "long", year: "numeric", ...form}});
        function turn(by) {{
          shown.setUTCMonth(shown.getUTCMonth() + by);
          month.textContent = spell(shown);
          grid.innerHTML = Array.from({{length: 28}}, (_, at) => {{
            const day = at + 1, date = new Date(+shown + at * 864e5);
            return `<button id=day${{day}} onclick="chosen.value = '${{date.toISOString().slice(0, 10)}}'" {days}>${{day}}</button>`;
          }}).join(" ");
        }}
        turn(0)</script>"#,
        button("book", "Book")
    )
}

#[tokio::test]
async fn a_calendar_is_turned_to_any_month_either_way() {
    let named = calendar(r#"aria-label="Choose ${spell(date, {day: 'numeric', weekday: 'long'})}""#);
    let year_first = calendar("").replace("= spell(shown)", "= spell(shown).split(' ').reverse().join(' ')");
    for page in [calendar(""), named, year_first] {
        let actions: Value = ["#on", "#on", "#day17", "#book"].iter().map(|it| action("click", it, "")).collect();
        let mut lesson = Lesson::demonstrated(&page, "Book a visit on 2031-05-17", &actions).await;
        lesson.expect(&page, &["2032-01-09"], Does(&["Book date=2032-01-09"])).await;
        lesson.expect(&page, &["2030-12-24"], Does(&["Book date=2030-12-24"])).await;
        lesson.expect(&page, &["2031-03-02"], Does(&["Book date=2031-03-02"])).await;
    }
}

#[tokio::test]
async fn a_calendar_that_was_not_turned_in_its_demonstration_is_turned_too() {
    let (page, actions) = (calendar(""), json!([action("click", "#day17", ""), action("click", "#book", "")]));
    let mut lesson = Lesson::demonstrated(&page, "Book a visit on 2031-03-17", &actions).await;
    lesson.expect(&page, &["2031-06-09"], Does(&["Book date=2031-06-09"])).await;
    lesson.expect(&page, &["2031-01-24"], Does(&["Book date=2031-01-24"])).await;
    // What was taken for an arrow cannot write.
    lesson.expect(&page.replace("turn(1)", "send('next')"), &["2031-06-09"], Refuses("write_blocked")).await;
}

#[tokio::test]
async fn a_date_is_typed_with_a_fixed_time_and_may_be_relative() {
    let page = format!("<label>Starts <input id=starts data-field=starts></label> {}", button("book", "Book"));
    let actions = json!([action("type", "#starts", "17.03.2031 08:00"), action("click", "#book", "")]);
    let mut lesson = Lesson::on(&page).await;
    let run = lesson.client.demonstrate("Book room 12 from 2031-03-17", &lesson.site.url("/"), actions).await;
    let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&run["id"]));
    let proposal = lesson.client.post(&path, json!({}), 202).await["result"].clone();
    let doubt = json!({"kind": "fixed_value", "text": "12", "message": "\"12\" stays the same in every run."});
    assert_eq!(proposal["doubts"], json!([doubt]), "{proposal}");
    lesson.workflow = lesson.client.post(WORKFLOWS, proposal, 201).await;
    lesson.expect(&page, &["2031-11-05"], Does(&["Book starts=05.11.2031 08:00"])).await;
    let deed = |today: chrono::NaiveDate| format!("Book starts={} 08:00", today.succ_opt().unwrap().format("%d.%m.%Y"));
    let before = deed(chrono::Local::now().date_naive());
    lesson.show(&page);
    lesson.replay(&["tomorrow"]).await;
    assert!([before, deed(chrono::Local::now().date_naive())].contains(&lesson.deeds().concat()));
}

#[tokio::test]
async fn a_stepper_is_pressed_until_it_shows_the_number() {
    let page = format!(
        r#"<label for=seats>Seats</label> <button id=less onclick="seats.value = Math.max(1, seats.value - 1)">−</button>
        <input id=seats data-field=seats value=2 readonly> <button id=more onclick="seats.value = Math.min(8, +seats.value + 1)">+</button>
        <p>{}"#,
        button("book", "Book")
    );
    let actions: Value = ["#more", "#more", "#book"].iter().map(|it| action("click", it, "")).collect();
    let mut lesson = Lesson::demonstrated(&page, "Book 4 seats", &actions).await;
    for seats in ["7", "1", "2"] {
        lesson.expect(&page, &[seats], Does(&[&format!("Book seats={seats}")])).await;
    }
    lesson.show(&page);
    let run = lesson.replay(&["9"]).await;
    assert_eq!(json!([run["status"], lesson.deeds()]), json!(["failed", []]), "{run}");
}

#[tokio::test]
async fn a_heal_never_fixes_a_part_of_a_date() {
    let days = |id: &str| {
        let day = |day: usize| {
            format!(
                r#"<button id={id}-{} onclick="post({day})">{day}, January, 2031</button>"#,
                ["a", "b", "c"][day % 3]
            )
        };
        format!("<h2>{id}</h2>{}", [14, 18, 19].map(day).concat())
    };
    let click = json!([action("click", "text/18, January, 2031", "")]);
    let mut lesson = Lesson::demonstrated(&days("Calendar"), "Book 2031-01-18", &click).await;
    for day in ["19", "14"] {
        lesson.expect(&days("Days"), &[&format!("2031-01-{day}")], Does(&[day])).await;
    }
}

#[tokio::test]
async fn a_calendar_is_turned_by_its_drop_downs() {
    let page = r#"<select id=month aria-label=Month><option>January<option>March<option>October</select>
        <select id=year aria-label=Year><option>2030<option>2031<option>2032</select>
        <p><button onclick=pick(9)>9</button> <button id=day onclick=pick(18)>18</button> <button onclick=pick(27)>27</button>
        <script>const pick = (day) => post(`${day} ${month.value} ${year.value}`)</script>"#;
    let actions =
        json!([action("select", "#month", "March"), action("select", "#year", "2031"), action("click", "#day", "")]);
    let mut lesson = Lesson::demonstrated(page, "Book the hall for 2031-03-18", &actions).await;
    lesson.expect(page, &["2032-10-27"], Does(&["27 October 2032"])).await;
    lesson.expect(page, &["2030-01-09"], Does(&["9 January 2030"])).await;
}
