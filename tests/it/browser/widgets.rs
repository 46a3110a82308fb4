//! Widgets that others wrote, from npm.

use super::*;

/// A form of `fields` whose button logs their values, with these files of the libraries.
async fn form_with(files: &[&str], fields: &str, script: &str) -> Visit {
    let tags = files.iter().map(|file| match file.rsplit('.').next() {
        Some("css") => format!(r#"<link rel="stylesheet" href="/{file}">"#),
        _ if file.contains("shoelace") => format!(r#"<script type="module" src="/{file}"></script>"#),
        _ => format!(r#"<script src="/{file}"></script>"#),
    });
    let body = format!(
        r#"{}<form onsubmit="log([...new FormData(this)].map((field) => field.join('=')).sort().join('&')); return false">
        <button id="send">Send</button>{fields}</form><script>{script}</script>"#,
        tags.collect::<String>()
    );
    Visit::on(Site::folder(installed("bench/widgets/node_modules")).await, &body).await
}

#[tokio::test]
async fn select2_takes_one_several_and_remote_options() {
    let options = "<option></option><option>Guinea-Bissau<option>Guinea<option>Peru";
    let mut visit = form_with(
        &["jquery/dist/jquery.min.js", "select2/dist/js/select2.min.js", "select2/dist/css/select2.min.css"],
        &format!(
            r#"<select id="a" name="a">{options}</select><select id="b" name="b" multiple>{options}</select>
            <select id="c" name="c"></select>"#
        ),
        r#"$('#a, #b').val('Guinea-Bissau').select2({ width: 250 });
        const transport = ({ data }, done) => { fetch('/').then(() => done({ results: [{ id: 1, text: data.term + ' Jr' }, { id: 2, text: data.term }] })) };
        $('#c').select2({ width: 250, minimumInputLength: 2, ajax: { delay: 250, transport } })"#,
    )
    .await;
    visit.act("select", "#a + span [role=combobox]", "Guinea").await;
    visit.post(json!({"action_type": "select", "target": "#b", "value": ["Peru", "Guinea"]})).await;
    visit.act("select", "#c", "Ann").await;
    visit.click("#send").await;
    visit.finish_with_log(&["a=Guinea&b=Guinea&b=Peru&c=2"]).await;
}

#[tokio::test]
async fn pickers_masks_editors_and_sortable_lists_take_input() {
    let mut visit = form_with(
        &[
            "flatpickr/dist/flatpickr.min.js",
            "flatpickr/dist/flatpickr.min.css",
            "imask/dist/imask.min.js",
            "quill/dist/quill.js",
            "quill/dist/quill.snow.css",
            "sortablejs/Sortable.min.js",
        ],
        r#"<input id="day" name="day"><input id="phone" name="phone"><input id="sum" name="sum">
        <div id="note"><p>Old text</p></div><ul id="list"><li id="first">A<li>B<li id="last">C</ul>"#,
        r#"flatpickr('#day', { defaultDate: '2024-03-01' });
        IMask(phone, { mask: '+{1} (000) 000-0000' });
        IMask(sum, { mask: Number, thousandsSeparator: ',', radix: '.' });
        const quill = new Quill('#note', { theme: 'snow' });
        Sortable.create(list);
        send.onclick = () => log(quill.getText() + list.textContent)"#,
    )
    .await;
    visit.click("#day").await;
    visit.click(r#"[aria-label="March 15, 2024"]"#).await;
    visit.act("type", "#phone", "5550001234").await;
    visit.act("type", "#sum", "1234.5").await;
    visit.act("type", ".ql-editor", "Dear Ann,\nThanks").await;
    visit.act("drag", "#first", "#last").await;
    visit.click("#send").await;
    visit.finish_with_log(&["Dear Ann,\nThanks\nBCA", "day=2024-03-15&phone=+1 (555) 000-1234&sum=1,234.5"]).await;
}

#[tokio::test]
async fn react_sees_what_is_typed() {
    let mut visit = form_with(
        &["react/umd/react.production.min.js", "react-dom/umd/react-dom.production.min.js"],
        r#"<div id="root"></div>"#,
        r#"const Field = ({ id, type, accepts }) => {
          const [value, set] = React.useState('');
          const onChange = (event) => accepts.test(event.target.value) && set(event.target.value);
          return [React.createElement('input', { id, type, value, onChange }), React.createElement('input', { type: 'hidden', name: id, value })];
        };
        const fields = [{ id: 'day', type: 'date', accepts: /./ }, { id: 'zip', accepts: /^\d*$/ }];
        ReactDOM.createRoot(root).render(fields.map((field) => React.createElement(Field, field)))"#,
    )
    .await;
    visit.act("type", "#day", "1962-11-09").await;
    visit.refused(action("type", "#zip", "9021O"), "value_not_taken", "4 of 5").await;
    visit.act("type", "#zip", "90210").await;
    visit.click("#send").await;
    visit.finish_with_log(&["day=1962-11-09&zip=90210"]).await;
}

#[tokio::test]
async fn shoelace_components_take_input() {
    let options = r#"<sl-option value="gw">Guinea-Bissau</sl-option><sl-option value="gn">Guinea</sl-option>"#;
    let components = ["input", "select", "option", "checkbox", "switch"]
        .map(|name| format!("@shoelace-style/shoelace/cdn/components/{name}/{name}.js"));
    let files: Vec<_> =
        components.iter().map(String::as_str).chain(["@shoelace-style/shoelace/cdn/themes/light.css"]).collect();
    let fields = format!(
        r#"<sl-input name="a" label="Name"></sl-input><sl-select id="b" name="b" label="Country">{options}</sl-select>
        <sl-select id="c" name="c" label="Visited" multiple>{options}</sl-select>
        <sl-checkbox name="d">Agree</sl-checkbox><sl-switch name="e" checked>Mail</sl-switch>"#
    );
    let mut visit = form_with(&files, &fields, "").await;
    visit.act("type", "sl-input", "Ann").await;
    visit.act("select", "#b", "Guinea").await;
    visit.post(json!({"action_type": "select", "target": "#c", "value": ["Guinea", "Guinea-Bissau"]})).await;
    visit.act("check", "sl-checkbox", "").await;
    visit.act("uncheck", "sl-switch", "").await;
    visit.click("#send").await;
    visit.finish_with_log(&["a=Ann&b=gn&c=gn&c=gw&d=on"]).await;
}

#[tokio::test]
async fn bootstrap_menus_and_modals_are_waited_for() {
    let mut visit = form_with(
        &["bootstrap/dist/css/bootstrap.min.css", "bootstrap/dist/js/bootstrap.bundle.min.js"],
        r##"<button id="menu" type="button" class="btn" data-bs-toggle="dropdown">Menu</button>
        <ul class="dropdown-menu"><li><a id="edit" class="dropdown-item" href="#" data-bs-toggle="modal" data-bs-target=".modal">Edit</a></ul>
        <div class="modal fade" tabindex="-1"><div class="modal-dialog"><div class="modal-content">
          <div class="form-floating"><input id="mail" name="mail" class="form-control" placeholder=""><label for="mail">Mail</label></div>
          <input id="urgent" name="urgent" type="checkbox" class="btn-check"><label class="btn" for="urgent">Urgent</label>
          <button id="done" type="button" data-bs-dismiss="modal">Done</button></div></div></div>"##,
        "",
    )
    .await;
    visit.click("#menu").await;
    visit.click("#edit").await;
    visit.act("type", "#mail", "ann@example.com").await;
    visit.act("check", "#urgent", "").await;
    visit.click("#done").await;
    visit.click("#send").await;
    visit.finish_with_log(&["mail=ann@example.com&urgent=on"]).await;
}
