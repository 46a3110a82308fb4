//! Controls whose state or effect no markup declares.

use super::*;

#[tokio::test]
async fn a_switch_drawn_by_a_class_is_never_flipped_back() {
    let page = |class: &str| {
        format!(
            r#"<style>.flip {{ cursor: pointer; width: 9em }}</style><div id=alerts class="flip {class}" onclick="this.classList.toggle('lit')">Email alerts</div>
            <button id=save onclick="post(btoa(alerts.classList.contains('lit')))">Save</button>"#
        )
    };
    let actions = json!([action("click", "#alerts", ""), action("click", "#save", "")]);
    let lesson = Lesson::demonstrated(&page(""), "Turn on email alerts", &actions).await;
    lesson.expect_each(&[], [(page(""), Does(&["dHJ1ZQ=="])), (page("lit"), Does(&["dHJ1ZQ=="]))]).await;
}

#[tokio::test]
async fn a_control_that_acts_on_mousedown_is_pressed_once() {
    let page = |script: &str| {
        format!(
            r#"<div id=notice hidden style="height: 200px">Notice</div><button id=go onmousedown="post('point'); {script}">Add point</button>"#
        )
    };
    let mut lesson = Lesson::demonstrated(&page(""), "Add a point", &json!([action("click", "#go", "")])).await;
    lesson.expect(&page("notice.hidden = false"), &[], Does(&["point"])).await;

    let mut written = Lesson::written("", json!({"actions": [action("click", "#go", "")]})).await;
    written.expect(&page("notice.hidden = false"), &[], Does(&["point"])).await;
}

#[tokio::test]
async fn a_date_clicked_in_a_calendar_is_checked_in_its_field() {
    let page = |month: &str| {
        let days: String = (1..=28)
            .map(|day| format!(r##"{}<td><a id=day{day} href="#">{day}</a>"##, if day % 7 == 1 { "<tr>" } else { "" }))
            .collect();
        format!(
            r#"<label>Pickup date <input id=pickup readonly onclick="days.hidden = false"></label><button id=book onclick="post(btoa(pickup.value))">Book</button>
            <table id=days hidden onclick="pickup.value = '{month}/' + event.target.textContent + '/2027'; this.hidden = true; return false"><caption>March 2027</caption>{days}</table>"#
        )
    };
    let actions = json!([action("click", "#pickup", ""), action("click", "#day17", ""), action("click", "#book", "")]);
    let lesson = Lesson::demonstrated(&page("03"), "Book a pickup on 03/17/2027", &actions).await;
    lesson
        .expect_each(
            &["03/23/2027"],
            [(page("03"), Does(&["MDMvMjMvMjAyNw=="])), (page("04"), Refuses("echo_missing"))],
        )
        .await;
}

#[tokio::test]
async fn a_business_step_is_never_learned_as_a_banner() {
    let page = |terms: &str| format!("{}<p>{terms}</p>{}", field("who", "Name", "name"), button("save", "Save"));
    let consent = r#"The patient gives consent under the privacy policy. <button id=agree onclick="post('consent'); this.parentNode.remove()">I agree</button>"#;
    let actions =
        json!([action("type", "#who", "Ann Lee"), action("click", "#agree", ""), action("click", "#save", "")]);
    let lesson = Lesson::demonstrated(&page(consent), "Admit \"Ann Lee\"", &actions).await;
    let cases = [(page(consent), Does(&["consent", "Save name=Bo Chen"])), (page(""), Refuses("element_not_found"))];
    lesson.expect_each(&["Bo Chen"], cases).await;
}
