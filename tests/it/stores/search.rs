use super::*;

async fn first(client: &Client, query: &str) -> Option<String> {
    column(&search_by_meaning(client, query).await, "name").first().map(|name| name.to_string())
}

async fn office(client: &Client) {
    for (name, description, portal) in [
        ("create_invoice", "Create an invoice for a customer", "Ledgerly"),
        ("delete_invoice", "Delete an invoice", "Ledgerly"),
        ("export_invoices", "Export invoices to a CSV file", "Ledgerly"),
        ("book_appointment", "Book an appointment with a physician", "Zorblax"),
        ("submit_professional_claim", "Submit form CMS-1500", "Payerlink"),
        ("submit_facility_claim", "Submit form CMS-1450", "Payerlink"),
    ] {
        create(client, json!({"name": name, "description": description, "portal": portal})).await;
    }
}

#[tokio::test]
async fn a_workflow_is_found_by_what_it_returns() {
    let client = shared().admin();
    office(&client).await;
    let actions = [action("navigate", "", "https://portal.example/"), action("extract", "#sum", "outstanding_balance")];
    client.post(WORKFLOWS, json!({"name": "look_up", "actions": actions}), 201).await;
    assert_eq!(first(&client, "outstanding balance").await.as_deref(), Some("look_up"));
}

#[tokio::test]
async fn meaning_verbs_and_exact_terms_each_find_the_right_workflow() {
    let admin = shared().admin();
    office(&admin).await;
    copied(shared(), &admin).await;

    for (query, expected) in [
        ("I have to visit a doctor", Some("book_appointment")),
        ("get rid of invoice 1042", Some("delete_invoice")),
        ("draw up a new bill for a client", Some("create_invoice")),
        ("download the invoices as a spreadsheet", Some("export_invoices")),
        ("CMS-1450", Some("submit_facility_claim")),
        ("cms1500", Some("submit_professional_claim")),
        ("zorblax", Some("book_appointment")),
        ("how do black holes form in distant galaxies", None),
        ("bake sourdough bread", None),
        ("'); -- \\ & | ! :* %_", None),
    ] {
        assert_eq!(first(&admin, query).await.as_deref(), expected, "{query}");
    }

    let found = search_by_meaning(&admin, "delete an invoice").await;
    let scores: Vec<f64> = items(&found).iter().map(|item| item["score"].as_f64().unwrap()).collect();
    assert!(scores.len() >= 3 && scores.is_sorted_by(|a, b| a >= b) && scores[0] <= 1.0, "{scores:?}");
    for narrowed in [json!({"limit": 1}), json!({"score_threshold": (scores[0] + scores[1]) / 2.0})] {
        let mut request = narrowed;
        request["query"] = json!("delete an invoice");
        assert_eq!(column(&admin.post(&path("search", ""), request, 200).await, "name"), ["delete_invoice"]);
    }
}

#[tokio::test]
async fn a_german_query_finds_the_german_workflow_that_does_what_it_asks() {
    let admin = shared().admin();
    for (name, description) in [
        ("lege_den_kunden_an", "Erstelle den Kunden <name> mit dem Tarif <tarif>"),
        ("losche_den_kunden", "Lösche den Kunden <name>"),
        ("lade_die_rechnungen", "Exportiere die Rechnungen des Monats <monat>"),
        ("losche_die_rechnung", "Lösche die Rechnung <nummer>"),
    ] {
        create(&admin, json!({"name": name, "description": description})).await;
    }
    copied(shared(), &admin).await;
    for (query, expected) in [
        ("Kunde entfernen", "losche_den_kunden"),
        ("einen Kunden anlegen", "lege_den_kunden_an"),
        ("Rechnungen herunterladen", "lade_die_rechnungen"),
        ("Rechnung 1042 löschen", "losche_die_rechnung"),
    ] {
        assert_eq!(first(&admin, query).await.as_deref(), Some(expected), "{query}");
    }
}

#[tokio::test]
async fn search_follows_edits_and_deletes() {
    let admin = shared().admin();
    let id = create(&admin, json!({"name": "chore", "description": "Book an appointment with a physician"})).await;
    admin.patch(&path(&id, ""), json!({"description": "Reserve a seat on a plane"}), 200).await;
    copied(shared(), &admin).await;
    assert_eq!(first(&admin, "airline flight ticket").await.as_deref(), Some("chore"));
    assert_eq!(first(&admin, "physician").await, None);

    admin.delete(&path(&id, ""), 204).await;
    assert_eq!(first(&admin, "reserve a seat on a plane").await, None);
}

#[tokio::test]
async fn a_workflow_is_found_by_its_audience_alone() {
    let admin = shared().admin();
    let (author, colleague, stranger) = (admin.colleague("member"), admin.colleague("member"), shared().admin());
    let id = create(&author, json!({"name": "export_payroll"})).await;
    let finders = async || {
        copied(shared(), &admin).await;
        let mut found = Vec::new();
        for client in [&author, &colleague, &admin, &stranger] {
            found.push(
                [first(client, "export payroll").await, first(client, "salaries").await].map(|hit| hit.is_some()),
            );
        }
        found
    };
    assert_eq!(finders().await, [[true; 2], [false; 2], [false; 2], [false; 2]]);

    author.patch(&path(&id, ""), json!({"scope": "org"}), 200).await;
    admin.post(&path(&id, "/approve"), json!({}), 200).await;
    publish(&admin, &id).await;
    assert_eq!(finders().await, [[true; 2], [true; 2], [true; 2], [false; 2]]);
}

#[tokio::test]
async fn a_listing_is_found_by_the_meaning_of_its_frozen_text() {
    let (publisher, visitor) = (shared().admin(), shared().admin());
    let portal = format!("kennel{}", publisher.organization_id.simple()).replace(char::is_numeric, "");
    let id = create(&publisher, json!({"name": "chore", "description": "Adopt a puppy", "portal": portal})).await;
    publish(&publisher, &id).await;
    publisher.patch(&path(&id, ""), json!({"description": "Reserve a seat on a plane"}), 200).await;
    copied(shared(), &publisher).await;
    let listed = async |query: &str| {
        search_by_meaning(&visitor, query).await;
        visitor.get(&path("marketplace/list?", query), 200).await.to_string().contains(&id)
    };

    eventually("the listing is found", async || listed("search=rescue+dog").await.then_some(())).await;
    assert!(listed(&format!("search=puppy&portal={portal}")).await);
    assert!(!listed("search=puppy&portal=another").await);
    assert!(!listed("search=reserve+a+seat+on+a+plane").await);

    publisher.post(&path(&id, "/marketplace/unpublish"), json!({}), 200).await;
    assert!(!listed("search=adopt+a+puppy").await);
}

#[tokio::test]
async fn without_an_index_search_goes_by_keywords_and_says_so() {
    let deployment = Deployment::new().migrate();
    let (server, _worker) = (deployment.serve(), deployment.work(&[]));
    let admin = server.admin();
    office(&admin).await;
    copied(&server, &admin).await;

    let found = search(&admin, "please remove the invoices of Acme").await;
    assert_eq!((column(&found, "name")[0], &found["keywords_only"]), ("delete_invoice", &json!(true)));
    assert_eq!(column(&search(&admin, "delete the moon").await, "name"), [""; 0]);
    assert_eq!(server.operator().get("/v1/consistency", 200).await, json!({}));
}

#[tokio::test]
async fn a_bad_request_names_its_field() {
    let admin = shared().admin();
    for (request, field) in [
        (json!({}), "query"),
        (json!({"query": " "}), "query"),
        (json!({"query": "x".repeat(100_000)}), "query"),
        (json!({"query": "x", "limit": 0}), "limit"),
        (json!({"query": "x", "score_threshold": 2}), "score_threshold"),
    ] {
        assert_eq!(admin.post(&path("search", ""), request, 422).await["field"], field);
    }
    assert_eq!(admin.post(&path("search", ""), json!({"query": "a\0b"}), 422).await["code"], "invalid_text");
}
