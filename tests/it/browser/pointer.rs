use super::*;

#[tokio::test]
async fn clicks_are_real_and_reach_what_a_person_could_reach() {
    let mut visit = Visit::to(
        r#"<style>li button, nav ul { display: none } li:hover > button, nav:hover > ul { display: block }</style>
        <header style="position: fixed; inset: 0 0 auto; height: 60vh; width: 50%; background: grey">Bar</header>
        <div style="height: 2000px"></div>
        <button id="far" onclick="log('far ' + event.isTrusted)" ondblclick="log('double')">Far</button>
        <div style="height: 2000px"></div>
        <p id="menu" oncontextmenu="log('right')" onmouseenter="this.onmouseenter = log('hover')">Menu</p>
        <div id="row" onclick="log('row')" style="text-align: center"><button onclick="log('inner')">Delete</button></div>
        <nav>More<ul><li>Export<button id="deep" onclick="log('deep')">CSV</button></li></ul></nav>
        <div id="host"></div>
        <script>host.attachShadow({ mode: 'closed' }).innerHTML = `<button id="shut" onclick="log('shut')">Shut</button>`</script>"#,
    )
    .await;
    visit.act("double_click", "#far", "").await;
    visit.act("hover", "#menu", "").await;
    visit.act("right_click", "#menu", "").await;
    for target in ["#row", "#deep", "#shut"] {
        visit.click(target).await;
    }
    visit.finish_with_log(&["far true", "far true", "double", "hover", "right", "row", "deep", "shut"]).await;
}

#[tokio::test]
async fn a_click_waits_until_its_element_is_enabled_and_uncovered() {
    let mut visit = Visit::to(
        r#"<button id="save" disabled onclick="log('saved')">Save</button>
        <div id="veil" style="position: fixed; inset: 0 0 auto; height: 60px" onclick="log('veil')"></div>
        <script>setTimeout(() => save.disabled = false, 1200); setTimeout(() => veil.remove(), 1600)</script>"#,
    )
    .await;
    visit.click("#save").await;
    visit.finish_with_log(&["saved"]).await;
}

#[tokio::test]
async fn a_click_never_lands_on_what_takes_its_elements_place() {
    let mut visit = Visit::to(
        r#"<button id="wipe" hidden onmousedown="log('wipe')" onclick="log('wipe')" style="width: 300px">Wipe</button>
        <button id="keep" onmouseover="wipe.hidden = false" onclick="log('keep')">Keep</button>
        <p><input id="who" onblur="hint.hidden = false"></p>
        <p id="hint" hidden style="height: 80px" onclick="log('hint')">Check the name</p>
        <p><button id="send" onclick="log('send')">Send</button></p>"#,
    )
    .await;
    visit.click("#keep").await;
    visit.act("type", "#who", "Ann").await;
    visit.click("#send").await;
    visit.finish_with_log(&["keep", "send"]).await;
}

#[tokio::test]
async fn a_row_that_is_reused_as_the_pointer_arrives_is_not_clicked() {
    let mut visit = Visit::to(
        r#"<table onmouseover="this.onmouseover = null; a.textContent = 'Bob'; b.textContent = 'Ann'">
        <tr><td id="a">Ann<td><button onclick="log(a.textContent)">Delete</button>
        <tr><td id="b">Bob<td><button onclick="log(b.textContent)">Delete</button></table>"#,
    )
    .await;
    let ann = element_id(visit.observation(), r#"button "Delete""#);
    visit.post(json!({"action_type": "click", "element_id": ann})).await;
    visit.finish_with_log(&["Ann"]).await;
}

#[tokio::test]
async fn an_action_that_cannot_be_done_says_what_is_in_the_way() {
    let body = r#"<p style="position: relative"><button id="pay" onclick="log('paid')">Pay</button>
        <span id="promo" style="position: absolute; inset: -5px" onclick="log('promo')">Spring sale</span></p>
        <input id="fixed" readonly><select id="size"><option>Small<option>Large</select>
        <select id="stuck" onchange="this.selectedIndex = 0"><option>Yes<option>No</select>
        <input type="checkbox" id="locked" onclick="return false">"#;
    let cases = [
        (action("click", "#pay", ""), "not_actionable", "covered by <span#promo> \"Spring sale\""),
        (action("type", "#fixed", "x"), "not_actionable", "read-only"),
        (action("select", "#size", "Huge"), "option_not_found", "\"Small\", \"Large\""),
        (action("select", "#stuck", "No"), "value_not_taken", "went back to \"Yes\""),
        (action("check", "#locked", ""), "value_not_taken", "still unchecked"),
    ];
    // Each waits out the step's timeout, so they wait together.
    futures::future::join_all(cases.map(async |(action, code, words)| {
        let mut visit = Visit::to(body).await;
        visit.refused(action, code, words).await;
        visit.finish_with_log(&[]).await;
    }))
    .await;
}

#[tokio::test]
async fn dragging_works_by_mouse_events_and_by_html_drag_and_drop() {
    let mut visit = Visit::to(
        r#"<p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</p>
        <p id="knob" onmousedown="window.held = true; return false">Knob</p>
        <p id="slot" onmousemove="window.moved = event.buttons" onmouseup="log('mouse ' + held + moved)">Slot</p>
        <div style="height: 1500px"></div>
        <p id="bin" ondragover="return false" ondrop="log(event.dataTransfer.getData('text/plain')); return false">Bin</p>"#,
    )
    .await;
    visit.act("drag", "#knob", "#slot").await;
    visit.act("drag", "#card", "#bin").await;
    visit.finish_with_log(&["mouse true1", "card 7"]).await;
}

#[tokio::test]
async fn scrolling_shows_the_rows_of_a_virtual_list() {
    let mut visit = Visit::to(
        r#"<div id="list" style="height: 200px; overflow: auto"><div style="height: 20000px; position: relative">
        <div id="rows" style="position: absolute"></div></div></div>
        <script>(list.onscroll = () => {
          const first = Math.floor(list.scrollTop / 20);
          rows.style.top = first * 20 + 'px';
          rows.innerHTML = Array.from({ length: 10 }, (_, n) => `<div style="height: 20px">Row ${first + n}.</div>`).join('');
        })()</script>"#,
    )
    .await;
    assert_shows(visit.act("scroll", "#list", "down").await, "Row 10.");
    assert_shows(visit.act("scroll", "#list", "bottom").await, "Row 999.");
    assert_shows(visit.act("scroll", "", "top").await, "Row 0.");
    visit.finish_with_log(&[]).await;
}

#[tokio::test]
async fn input_reaches_frames_of_every_kind() {
    let site = Site::start().await;
    let form = |name: &str| format!("<input id={name}><button id={name}_send onclick=log({name}.value)>Send</button>");
    site.set("/inner", &page(&form("inner")));
    site.set("/outer", &page(&format!(r#"{}<iframe src="{}"></iframe>"#, form("outer"), site.url("/inner"))));
    let body = format!(
        r#"<div style="height: 1500px"></div>
        <iframe src="{}" width="600" height="400" style="border: 9px solid; padding: 20px"></iframe>
        <iframe sandbox srcdoc="<input id=boxed>"></iframe>"#,
        cross_site(&site, "/outer")
    );
    let mut visit = Visit::on(site, &body).await;
    for name in ["inner", "outer"] {
        visit.act("type", &format!("#{name}"), name).await;
        visit.click(&format!("#{name}_send")).await;
    }
    assert_shows(visit.act("type", "#boxed", "no scripts").await, "no scripts");
    visit.finish_with_log(&["inner", "outer"]).await;
}

#[tokio::test]
async fn an_icon_that_swaps_its_picture_under_the_pointer_is_clicked() {
    let icon = r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="20" height="20"/></svg>"#;
    let site = Site::with(move |request| async move {
        if request.path == "/lit.svg" {
            tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        }
        poem::Response::builder().content_type("image/svg+xml").header("cache-control", "max-age=60").body(icon)
    });
    let body = r#"<style>#like { content: url(/plain.svg) } #like.lit { content: url(/lit.svg) }</style>
        <p><span id="like" onmousedown="this.className = 'lit'" onclick="log('liked')"></span></p>"#;
    let mut visit = Visit::on(site.await, body).await;
    visit.click("#like").await;
    visit.finish_with_log(&["liked"]).await;
}
