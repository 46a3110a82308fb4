//! What a verified heal does to a workflow.

use super::*;

fn search_page(label: &str, caption: &str) -> String {
    format!(
        "<h1>Signed in as Hedda Lund</h1>{}{}",
        field(&label.to_lowercase().replace(' ', "-"), label, "zip"),
        button("go", caption)
    )
}

async fn search_lesson() -> Lesson {
    let actions = json!([action("type", "#zip", "90210"), action("click", "#go", "")]);
    Lesson::demonstrated(&search_page("ZIP", "Search"), "Check ZIP: 90210", &actions).await
}

#[tokio::test]
async fn twenty_runs_that_find_one_heal_make_one_version_and_both_layouts_stay_known() {
    let mut lesson = search_lesson().await;
    let redesigned = search_page("Postal code", "Find").replace(">Find<", ">Find for Hedda Lund<");
    lesson.show(&redesigned);
    let runs = join_all((0..20).map(|_| lesson.replay(&["10115"]))).await;
    assert!(runs.iter().all(|run| run["status"] == "succeeded"), "{runs:#?}");
    assert_eq!(lesson.deeds(), ["Find zip=10115"; 20]);

    for (page, deed) in [(redesigned, "Find zip=20095"), (search_page("ZIP", "Search"), "Search zip=20095")] {
        let run = lesson.expect(&page, &["20095"], Does(&[deed])).await;
        assert!(!lesson.was_healed(&run).await);
    }
    assert_eq!(lesson.version().await, 2);
    assert!(text(&lesson.client.get(&lesson.path(""), 200).await["steps"][1]).contains(r#""Postal code" field"#));
    let versions = lesson.client.get(&lesson.path("/versions"), 200).await.to_string();
    assert!(versions.contains(r#"is now textbox \"Postal code\""#), "{versions}");
    let actions = lesson.client.get(&lesson.path(""), 200).await["actions"].as_array().unwrap()[1..].to_vec();
    assert!(!["10115", "Hedda"].iter().any(|data| json!(actions).to_string().contains(data)), "{actions:#?}");
    let steps = lesson.client.get(&lesson.path("/stats"), 200).await["steps"].clone();
    assert_eq!(json!([steps[0]["step"], steps[1]["step"], steps[0]["heals"].as_i64() > Some(0)]), json!([2, 3, true]));
}

#[tokio::test]
async fn a_heal_that_was_rolled_back_is_never_picked_again() {
    let mut lesson = search_lesson().await;
    let redesigned = search_page("ZIP", "Find");
    lesson.expect(&redesigned, &["10115"], Does(&["Find zip=10115"])).await;
    lesson.client.post(&lesson.path("/rollback/1"), json!({}), 200).await;

    let run = lesson.expect(&redesigned, &["10115"], Refuses("element_not_found")).await;
    assert_eq!(run["error"]["candidates"][0]["why"], "a heal that chose it was rolled back");
    let steps = lesson.client.get(&lesson.path("/stats"), 200).await["steps"].clone();
    assert_eq!(json!([steps[0]["step"], steps[0]["refusals"]]), json!([3, 1]));
    lesson.expect(&search_page("ZIP", "Search"), &["10115"], Does(&["Search zip=10115"])).await;
}

#[tokio::test]
async fn a_heal_is_not_kept_when_its_run_fails() {
    let mut lesson = search_lesson().await;
    let failing = search_page("Postal code", "Find").replace("post('Find ' + held())", "send('', '/fail')");
    lesson.expect(&failing, &["10115"], Refuses("write_blocked")).await;
    assert_eq!(lesson.version().await, 1);
}

#[tokio::test]
async fn the_choice_of_a_caller_who_takes_over_becomes_the_heal() {
    let mut lesson = search_lesson().await;
    let redesigned = search_page("ZIP", "Abracadabra");
    lesson.show(&redesigned);
    let mut request = lesson.request(&["10115"]);
    request["on_stuck"] = json!("wait");
    let run = lesson.client.invoke(&lesson.workflow, request).await;
    assert_eq!(json!([run["status"], run["last_error"]["code"]]), json!(["waiting", "element_not_found"]), "{run:#}");

    let choice = json!({"action_type": "click", "element_id": run["last_error"]["candidates"][0]["element_id"]});
    let run = lesson.client.settled(&lesson.client.act(&run, choice).await).await;
    assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", ["Abracadabra zip=10115"]]));
    lesson.expect(&redesigned, &["20095"], Does(&["Abracadabra zip=20095"])).await;
    assert_eq!(lesson.version().await, 2);
}

#[tokio::test]
async fn a_caller_who_takes_over_may_type_a_parameter_by_its_name() {
    let mut lesson = search_lesson().await;
    lesson.show(&search_page("Abracadabra", "Search"));
    let mut request = lesson.request(&["10115"]);
    request["on_stuck"] = json!("wait");
    let run = lesson.client.invoke(&lesson.workflow, request).await;

    let run = lesson.client.act(&run, action("type", "#abracadabra", "{{zip}}")).await;
    assert_eq!(json!([run["status"], lesson.deeds()]), json!(["succeeded", ["Search zip=10115"]]));
}

#[tokio::test]
async fn bare_actions_learn_their_elements_and_then_outlive_their_selectors() {
    let actions =
        [action("type", "#zip", "{{zip}}"), action("click", "#go", ""), action("assert", "[role=status]", "Saved")];
    let page = search_page("ZIP", "Search");
    let mut lesson = Lesson::written(&page, json!({"parameters": [{"name": "zip"}], "actions": actions})).await;
    lesson.client.post(&lesson.path("/invoke"), json!({"params": {"zip": "10115"}}), 422).await;
    lesson.expect(&page, &["10115"], Does(&["Search zip=10115"])).await;
    let swapped = field("zip", "Phone", "phone")
        + &field("p", "Postcode", "zip")
        + &button("go", "Reset")
        + &button("s", "Look up");
    lesson.expect(&swapped, &["20095"], Does(&["Look up zip=20095"])).await;
}

#[tokio::test]
async fn waiting_for_a_spinner_beside_a_similar_button_heals_nothing() {
    let later = format!(
        "<div id=later></div><p class=spinner>Loading...</p>{}<script>fetch('/ask').then(() => setTimeout(() => {{ later.innerHTML = `{}`; document.querySelector('.spinner').remove() }}, 1500))</script>",
        button("find", "Find"),
        button("search", "Search")
    );
    let mut lesson =
        Lesson::demonstrated(&button("search", "Search"), "Do the usual", &json!([action("click", "#search", "")]))
            .await;
    let run = lesson.expect(&later, &[], Does(&["Search "])).await;
    assert!(!lesson.was_healed(&run).await);
    assert_eq!(lesson.version().await, 1);
}

#[tokio::test]
async fn a_heal_never_fixes_the_command_that_a_parameter_chose() {
    let site = Site::showing(
        r#"<!doctype html><h1>People</h1><p id="said" role="status"></p><div id="people"></div><script>
        for (const user of ["@ann", "@bob", "@cyd"]) {
          const commands = ["Report", `Mute ${user}`, `Block ${user}`].map((text) => `<button>${text}</button>`);
          people.insertAdjacentHTML("beforeend", `<article><span>${user}</span> ${commands.join(" ")}</article>`);
        }
        people.onclick = async ({ target }) => {
          const body = new URLSearchParams({ did: target.textContent.split(" ")[0] + target.parentElement.firstChild.textContent });
          await fetch("/did", { method: "POST", body });
          said.textContent = "Done";
        };
        </script>"#,
    )
    .await;
    let user = shared().admin();
    let task = |command: &str, person: &str| format!(r#"For the user "{person}", click on the "{command}" button"#);
    let click = json!([action("click", "article:first-child button:first-of-type", "")]);
    user.learn(&user.demonstrate(&task("Report", "@ann"), &site.url("/"), click).await).await;
    for (command, person) in [("Mute", "@bob"), ("Block", "@cyd"), ("Report", "@bob")] {
        let run = user.submit(json!({"task": task(command, person), "url": site.url("/")})).await;
        assert_eq!(run["status"], "succeeded", "{run:#}");
        assert_eq!(site.received("/did").last().unwrap().field("did"), format!("{command}{person}"));
    }
}
