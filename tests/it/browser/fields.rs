use super::*;

const SEND: &str =
    r#"<button id="send" type="button" onclick="log([...new FormData(this.form).values()].join('|'))">Send</button>"#;

#[tokio::test]
async fn every_kind_of_field_takes_its_value() {
    let mut visit = Visit::to(&format!(
        r#"<form><input id="a" name="a" value="old"><input id="gone" name="gone" value="old"><textarea id="b" name="b"></textarea>
        <input id="c" name="c" type="date"><input id="d" name="d" type="time"><input id="e" name="e" type="range">
        <input id="f" name="f" type="number"><label id="g">Town <input name="g"></label>
        <select id="h" name="h"><option>Submit all<option>Submit</select>
        <select id="i" name="i" multiple><option selected>Red<option>Green<option>Blue</select>
        <select id="j" name="j"><option value="ca">Canada<option value="pe">Peru</select>
        <label><input id="k" name="k" type="checkbox" value="agreed" hidden> Agree</label>
        <input id="l" name="l" type="checkbox" checked>
        <input id="m" name="m" type="checkbox" value="kept" checked>{SEND}</form>"#
    ))
    .await;
    let typed = [("#a", "Zoë 李 🙂"), ("#b", "one\ntwo"), ("#c", "11/09/1962"), ("#d", "2:30 PM"), ("#e", "70")];
    for (target, value) in typed.into_iter().chain([("#f", "-1.5"), ("#g", "Lima"), ("#j", "pe")]) {
        visit.act("type", target, value).await;
    }
    visit.post(json!({"action_type": "type", "target": "#gone", "value": ""})).await;
    visit.click("#h").await;
    visit.act("select", "#h", "Submit").await;
    visit.post(json!({"action_type": "select", "target": "#i", "value": ["Green", "Blue"]})).await;
    for (action_type, target) in [("check", "#k"), ("uncheck", "#l"), ("check", "#m"), ("click", "#send")] {
        visit.act(action_type, target, "").await;
    }
    visit
        .finish_with_log(&["Zoë 李 🙂||one\ntwo|1962-11-09|14:30|70|-1.5|Lima|Submit|Green|Blue|pe|agreed|kept"])
        .await;
}

#[tokio::test]
async fn a_value_that_a_field_cuts_or_rejects_fails_the_step() {
    let mut visit = Visit::to(
        r#"<input id="zip" maxlength="5"><input id="sum" oninput="this.value = this.value.replace(/\D/g, '')">
        <input id="late" oninput="setTimeout(() => this.value = '')"><input id="day" type="date">
        <input id="pin" type="password" maxlength="4">"#,
    )
    .await;
    visit.refused(action("type", "#zip", "902101234"), "value_not_taken", "5 of 9").await;
    visit.refused(action("type", "#sum", "12.50"), "value_not_taken", "\"1250\"").await;
    visit.refused(action("type", "#late", "text"), "value_not_taken", "holds \"\"").await;
    visit.refused(action("type", "#day", "2023-02-30"), "value_not_taken", "2024-12-31").await;
    visit.refused(action("type", "#pin", "tr0ub4dor"), "value_not_taken", "as it was typed").await;
    visit.finish_with_log(&[]).await;
}

#[tokio::test]
async fn a_form_is_not_sent_without_a_value_that_a_field_dropped_when_it_was_left() {
    let mut visit = Visit::to(
        r#"<form onsubmit="log(day.value + '|' + who.value); return false">
        <input id="day" name="day" onblur="if (!Date.parse(this.value)) this.value = ''"><input id="who" name="who">
        <button id="send">Send</button></form>"#,
    )
    .await;
    visit.act("type", "#day", "soon").await;
    visit.refused(action("click", "#send", ""), "value_not_taken", "\"day\" dropped its value").await;
    visit.act("type", "#day", "later").await;
    visit.act("type", "#who", "Ann").await;
    visit.refused(action("click", "#send", ""), "value_not_taken", "\"day\" dropped its value").await;
    visit.act("type", "#day", "2024-03-15").await;
    visit.click("#send").await;
    visit.finish_with_log(&["2024-03-15|Ann"]).await;
}

#[tokio::test]
async fn fields_that_work_on_key_events_get_them() {
    let mut visit = Visit::to(&format!(
        r#"<form><input id="phone" name="phone"><input id="city" name="city"><ul id="hits"></ul>
        <p id="code"><input name="c" maxlength="1"><input name="c" maxlength="1"><input name="c" maxlength="1"></p>{SEND}</form>
        <script>
        phone.onbeforeinput = (event) => event.inputType.startsWith('delete');
        phone.onkeypress = (event) => {{ phone.value += (phone.value.length === 3 ? '-' : '') + event.key; return false }};
        city.onkeyup = () => hits.innerHTML = `<li onclick="city.value = this.textContent">${{city.value}}ton</li>`;
        code.oninput = (event) => event.target.value && event.target.nextElementSibling?.focus();
        addEventListener('keydown', (event) => event.ctrlKey && event.code === 'KeyK' && log('chord on ' + event.target.id));
        </script>"#
    ))
    .await;
    visit.act("type", "#phone", "5550199").await;
    assert_shows(visit.act("type", "#city", "Bos").await, "Boston");
    visit.click("#hits li").await;
    visit.act("type", "#code input:first-child", "481").await;
    visit.act("press", "#city", "Control+K").await;
    visit.act("press", "#code input:last-child", "Tab").await;
    visit.act("press", "", "Enter").await;
    visit.finish_with_log(&["chord on city", "555-0199|Boston|4|8|1"]).await;
}

#[tokio::test]
async fn text_never_goes_to_a_field_that_steals_the_focus() {
    let mut visit = Visit::to(
        r#"<input id="card"><input id="chat" oninput="log('chat got ' + this.value)">
        <button id="send" onclick="log(card.value)">Send</button>
        <script>card.addEventListener('select', () => chat.focus(), { once: true }); card.value = 'old'</script>"#,
    )
    .await;
    visit.act("type", "#card", "4111").await;
    visit.click("#send").await;
    visit.finish_with_log(&["4111"]).await;
}

#[tokio::test]
async fn select_drives_lists_with_and_without_roles() {
    let mut visit = Visit::to(
        r#"<p onclick="log('heading')">Peru</p>
        <div><div id="plain" tabindex="0" onclick="menu.hidden = false">Choose</div></div>
        <div id="menu" hidden onclick="plain.textContent = event.target.textContent; this.hidden = true; log(plain.textContent)">
          <div>Peru (north)</div><div>Peru</div></div>
        <p><button id="long" role="combobox" aria-expanded="false">Item 90</button></p>
        <div id="pane" hidden style="height: 100px; overflow: auto; overflow-anchor: none"><div id="rows" style="height: 2000px; box-sizing: border-box"></div></div>
        <p><input id="search" role="combobox" aria-controls="found"></p><ul id="found" role="listbox"></ul>
        <script>
        long.onclick = () => { pane.hidden = false; pane.scrollTop = 1800 };
        pane.onscroll = () => {
          const first = Math.floor(pane.scrollTop / 20);
          rows.style.paddingTop = first * 20 + 'px';
          rows.innerHTML = [0, 1, 2, 3, 4].map((n) => `<div role="option" style="height: 20px">Item ${first + n}</div>`).join('');
        };
        rows.onclick = (event) => { log(long.textContent = event.target.textContent); pane.hidden = true };
        search.oninput = () => setTimeout(() => {
          found.innerHTML = `<li role="option">${search.value} Jr</li><li role="option">${search.value}</li>`;
        }, 200);
        found.onmousedown = (event) => { log(search.value = event.target.textContent); found.replaceChildren() };
        </script>"#,
    )
    .await;
    visit.act("select", "#plain", "Peru").await;
    visit.act("select", "#long", "Item 2").await;
    visit.act("select", "#search", "Ann Lee").await;
    visit.finish_with_log(&["Peru", "Item 2", "Ann Lee"]).await;
}

#[tokio::test]
async fn a_run_pastes_what_it_copied_and_never_what_another_did() {
    let body = r#"<input id="from" value="key-1"><input id="to" oninput="log(this.value)">
        <button id="copy" onclick="navigator.clipboard.writeText('key-2')">Copy</button>"#;
    let (mut one, mut other) = (Visit::to(body).await, Visit::to(body).await);
    one.act("press", "#from", "Control+A").await;
    one.act("press", "#from", "Control+C").await;
    for paste in ["Control+V", "Control+Shift+V", "Shift+Insert"] {
        other.act("press", "#to", paste).await;
    }
    other.click("#copy").await;
    one.act("press", "#to", "Control+V").await;
    other.act("press", "#to", "Control+V").await;
    one.finish_with_log(&["key-1"]).await;
    other.finish_with_log(&["key-2"]).await;
}

#[tokio::test]
async fn an_option_is_selected_by_its_label_as_the_observation_gives_it() {
    let body =
        r#"<select id="kind" onchange="log(this.value)"><option>None<option value="7">Kranken&shy;kasse</select>"#;
    let mut visit = Visit::to(body).await;
    assert_shows(visit.observation(), "Krankenkasse");
    visit.act("select", "#kind", "Krankenkasse").await;
    visit.finish_with_log(&["7"]).await;
}

#[tokio::test]
async fn a_select_is_read_after_the_field_before_it_has_been_left() {
    let mut visit = Visit::to(&format!(
        r#"<form><input id="zip" name="zip" onchange="town.innerHTML = '<option>Alta<option>Bodø<option>Hamar'">
        <select id="town" name="town"><option>Bergen<option>Hamar</select>{SEND}</form>"#
    ))
    .await;
    visit.act("type", "#zip", "2317").await;
    visit.act("select", "#town", "Hamar").await;
    visit.click("#send").await;
    visit.finish_with_log(&["2317|Hamar"]).await;
}

#[tokio::test]
async fn a_date_is_typed_into_its_parts_and_a_bare_switch_is_checked() {
    let part = |most| format!(r#"<span role="spinbutton" contenteditable aria-valuemax="{most}">--</span>"#);
    let mut visit = Visit::to(&format!(
        r#"<div id="due" role="group">{}/{}/{}</div>
        <p id="born"><input name="a" size="2"> <input name="b" size="2"> <input name="c" size="4"></p>
        <div id="rush" aria-checked="false" onclick="this.ariaChecked = true">Rush</div>
        <button id="send" onclick="log([due.innerText, ...[...born.children].map((it) => it.value), rush.ariaChecked].join())">Send</button>"#,
        part(12),
        part(31),
        part(9999)
    ))
    .await;
    visit.act("type", "#due", "2031-04-17").await;
    visit.act("type", "#born", "9.11.1962").await;
    visit.act("check", "#rush", "").await;
    visit.click("#send").await;
    visit.finish_with_log(&["04/17/2031,9,11,1962,true"]).await;
}

#[tokio::test]
async fn a_control_is_reached_between_bars_that_cover_most_of_the_view() {
    let bar = |side, height| {
        format!(
            r#"<button style="position: fixed; {side}: 0; left: 0; width: 100%; height: {height}vh" onclick="log('bar')">All</button>"#
        )
    };
    let own = r#"<button id="one" style="margin: 2000px 0" onclick="log('one')">One</button>"#;
    let mut visit = Visit::to(&[own, &bar("top", 60), &bar("bottom", 25)].concat()).await;
    visit.click("#one").await;
    visit.finish_with_log(&["one"]).await;
}
