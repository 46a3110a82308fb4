//! A workflow that exists is taught one more case, or is given the one that a person finished for it.

use super::branches::{Portal, contacts, invoices, settle};
use super::*;

impl Portal {
    async fn teach(&self, run: &Value, mut options: Value) -> Value {
        options["save"] = json!(true);
        let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&run["id"]));
        self.client.post(&path, options, 202).await
    }

    async fn add_case(&self, workflow: &Value, task: &str, actions: Value) -> Value {
        let run = self.client.demonstrate(task, &self.site.url("/"), actions).await;
        self.teach(&run, json!({"workflow_id": workflow["id"]})).await
    }

    /// Replays until the workflow is stuck, and finishes by hand.
    async fn take_over(&self, workflow: &Value, params: Value, actions: &[Value]) -> Value {
        let mut run = self.client.invoke(workflow, json!({"params": params, "on_stuck": "wait"})).await;
        for action in actions.iter().cloned().chain([action("finish", "", "")]) {
            assert_eq!(run["status"], "waiting", "{run}");
            run = self.client.settled(&self.client.attempt(&run, action).await).await;
        }
        assert_eq!(json!([run["status"], run["offers_branch"]]), json!(["succeeded", true]), "{run}");
        run
    }
}

fn assert_learned(job: &Value) {
    assert_eq!(job["status"], "succeeded", "{job:#}");
}

#[tokio::test]
async fn a_workflow_is_taught_one_case_after_another() {
    let portal = Portal::of(invoices).await;
    let workflow = portal.learn(&[("Settle invoice INV-7001", settle("INV-7001", &["#pay"]))]).await;
    let path = format!("{WORKFLOWS}/{}", text(&workflow["id"]));
    portal.client.patch(&path, json!({"description": "Ours"}), 200).await;
    assert_learned(&portal.add_case(&workflow, "Settle invoice INV-7002", settle("INV-7002", &["#hold"])).await);
    portal.expect(&workflow, &["INV-8014"], &["invoice=INV-8014&do=hold"], None).await;
    portal.expect(&workflow, &["INV-8035"], &[], Some("stopped")).await;

    assert_learned(&portal.add_case(&workflow, "Settle invoice INV-7005", settle("INV-7005", &["#hold"])).await);
    let noticed = settle("INV-7009", &["#agree", "#pay"]);
    assert_learned(&portal.add_case(&workflow, "Settle invoice INV-7009", noticed).await);
    portal.expect(&workflow, &["INV-8035"], &["invoice=INV-8035&do=hold"], None).await;
    portal.expect(&workflow, &["INV-8019"], &["invoice=INV-8019&do=pay"], None).await;
    portal.expect(&workflow, &["INV-8023"], &["invoice=INV-8023&do=pay"], None).await;
    assert_eq!(portal.client.get(&path, 200).await["description"], "Ours");

    for (number, click, why) in [("INV-7004", "#hold", "already"), ("INV-7003", "#hold", "nothing on the page")] {
        let job = portal.add_case(&workflow, &format!("Settle invoice {number}"), settle(number, &[click])).await;
        assert!(job["status"] == "failed" && job["errors"].to_string().contains(why), "{job}");
    }
}

#[tokio::test]
async fn what_a_person_did_for_an_unknown_status_is_offered_as_a_branch() {
    let portal = Portal::of(invoices).await;
    let cases = [
        ("Settle invoice INV-7001", settle("INV-7001", &["#pay"])),
        ("Settle invoice INV-7002", settle("INV-7002", &["#hold"])),
    ];
    let workflow = portal.learn(&cases).await;
    let run = portal.take_over(&workflow, json!({"invoice": "INV-8035"}), &[action("click", "#hold", "")]).await;
    let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", text(&run["id"]));
    let proposal = portal.client.post(&path, json!({}), 202).await["result"].clone();
    portal.expect(&workflow, &["INV-8045"], &[], Some("stopped")).await;
    portal.client.patch(&format!("{WORKFLOWS}/{}", text(&workflow["id"])), proposal.clone(), 200).await;
    portal.expect(&workflow, &["INV-8045"], &["invoice=INV-8045&do=hold"], None).await;
    assert!(!proposal["actions"].to_string().contains("8035"), "{proposal}");
}

#[tokio::test]
async fn a_case_is_learned_after_the_first_run_has_been_erased() {
    let portal = Portal::of(contacts).await;
    let search = |name| [action("type", "#q", name), action("click", "#find", "")];
    let save = |phone| [action("type", "#phone", phone), action("click", "#save", "")];
    let update = [&search("Ann Lee")[..], &[action("click", "#edit", "")], &save("555-0101")].concat();
    let workflow = portal.learn(&[("Set the phone of Ann Lee to 555-0101", json!(update))]).await;
    portal.client.delete(&format!("/v1/runs/{}/evidence", text(&workflow["source_run_id"])), 204).await;
    let new = [action("click", "#new", ""), action("type", "#who", "Bo Chen")];
    let create = [&search("Bo Chen")[..], &new, &save("555-0102")].concat();
    assert_learned(&portal.add_case(&workflow, "Set the phone of Bo Chen to 555-0102", json!(create)).await);
    portal.expect(&workflow, &["Uma Rao", "555-0112"], &["name=Uma+Rao&phone=555-0112"], None).await;
    portal.expect(&workflow, &["Priya Nair", "555-0111"], &["id=2&phone=555-0111"], None).await;
    portal.expect(&workflow, &["Ida Broken", "555-0114"], &[], Some("request_failed")).await;
}

#[tokio::test]
async fn a_page_that_a_person_got_past_is_offered_as_a_branch() {
    let portal = Portal::of(invoices).await;
    let workflow = portal.learn(&[("Settle invoice INV-7001", settle("INV-7001", &["#pay"]))]).await;
    let mut run = portal.client.invoke(&workflow, json!({"params": {"invoice": "INV-8019"}, "on_stuck": "wait"})).await;
    for next in [action("click", "#agree", ""), action("click", "#pay", ""), action("finish", "", "")] {
        if run["status"] == "waiting" {
            run = portal.client.settled(&portal.client.attempt(&run, next).await).await;
        }
    }
    assert_eq!(run["offers_branch"], true, "{run}");
    assert_learned(&portal.teach(&run, json!({})).await);
    portal.expect(&workflow, &["INV-8029"], &["invoice=INV-8029&do=pay"], None).await;
    portal.expect(&workflow, &["INV-8023"], &["invoice=INV-8023&do=pay"], None).await;
}
