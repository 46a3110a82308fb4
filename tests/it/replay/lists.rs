//! Rows that are not on the page yet, and loops over rows.

use super::*;

/// 300 rows, of which only those in view exist.
const VIRTUAL: &str = r#"<div id="pane" style="height:400px;overflow:auto"><div id="rows" style="position:relative;height:9000px"></div></div><script>
const names = Array.from({length: 300}, (_, at) => at === 140 ? "Ann Lee" : at === 60 ? "Ann Leeds" : "Guest " + at);
function draw() {
  const first = Math.floor(pane.scrollTop / 30);
  rows.innerHTML = names.slice(first, first + 15).map((name, at) => `<div style="position:absolute;top:${(first + at) * 30}px"><span>${name}</span>
    <button onclick="send('${name}').then(() => { names.splice(${first + at}, 1); draw() })">Delete</button></div>`).join("");
}
pane.onscroll = () => requestAnimationFrame(draw);
draw();
</script>"#;

fn paged(first: &[&str], second: &[&str]) -> String {
    let next =
        r#"<nav><button onclick="list.replaceChildren(second.content); this.disabled = true">Next</button></nav>"#;
    format!("<div id=list>{}</div>{next}<template id=second>{}</template>", people(first), people(second))
}

#[tokio::test]
async fn a_row_is_looked_for_down_a_virtual_list_and_on_later_pages() {
    let lesson = Lesson::demonstrated(
        &people(&["Omar Haddad", "Priya Nair"]),
        "Delete Priya Nair",
        &json!([action("click", "#row1", "")]),
    )
    .await;
    let later_page = paged(&["Ann Leeds", "Wen Zhao"], &["Omar Haddad", "Ann Lee"]);
    lesson
        .expect_each(&["Ann Lee"], [(VIRTUAL.to_owned(), Does(&["Ann Lee"])), (later_page, Does(&["Ann Lee"]))])
        .await;
}

#[tokio::test]
async fn every_row_is_done_once_whether_it_goes_stays_or_is_redrawn() {
    let each = json!({"action_type": "click", "target": "td button", "repeat": {"every_row": {"name": "rows"}}});
    let lesson = Lesson::written("", json!({"actions": [each]})).await;
    let names = ["Ann Lee", "Wen Zhao", "Ann Lee"];
    let removal = "this.closest('tr').remove()";
    let redrawn = "{ this.closest('tr').cells[1].textContent = 'Closed'; this.closest('table').innerHTML += '' }";
    lesson
        .expect_each(
            &[],
            [
                (people(&names), Does(&names)),
                (people(&names).replace(removal, "say('Saved')"), Does(&names)),
                (people(&names).replace(removal, redrawn), Does(&names)),
                (
                    paged(&names[..2], &["Omar Haddad"]).replace(removal, "say('Saved')"),
                    Does(&["Ann Lee", "Wen Zhao", "Omar Haddad"]),
                ),
            ],
        )
        .await;
}

#[tokio::test]
async fn a_loop_over_no_rows_passes_but_one_whose_rows_lost_their_button_does_not() {
    let look = json!({"role": "button", "name": "Delete", "row": ["{{name}}", "{{*}}"]});
    let each = json!({"action_type": "click", "elements": [look], "repeat": {"every_row": {"name": "rows"}}});
    let lesson = Lesson::written("", json!({"parameters": [{"name": "name"}], "actions": [each]})).await;
    let renamed = people(&["Ann Lee", "Wen Zhao"]).replace("Delete", "Archive");
    lesson
        .expect_each(
            &["Ann Lee"],
            [(people(&["Wen Zhao", "Ann Leeds"]), Does(&[])), (renamed, Refuses("element_not_found"))],
        )
        .await;
}

#[tokio::test]
async fn a_row_that_only_resembles_a_done_one_is_done_too() {
    let each = json!({"action_type": "click", "target": "td button", "repeat": {"every_row": {"name": "rows"}}});
    let lesson = Lesson::written("", json!({"actions": [each]})).await;
    let invoices = ["INV-1", "INV-2", "INV-3", "INV-4"];
    let page = paged(&invoices[..2], &invoices[2..]).replace("<tr><td>", "<tr><td>Ann Lee</td><td>");
    let removal = "this.closest('tr').remove()";
    let closed = page.replace(removal, "this.closest('tr').cells[2].textContent = 'Closed'");
    let kept = page.replace(removal, "say('Saved')");
    lesson.expect_each(&[], [page, closed, kept].map(|page| (page, Does(&invoices)))).await;
}
