//! Portals and tasks in other languages than English.

use super::*;

/// A list of customers, each with a link that deletes it, under a menu that repeats the task's words.
fn japanese_list(names: &[&str]) -> String {
    let row = |name: &&str| {
        format!(r##"<tr><td>{name}<td>法人<td><a href="#">ロック</a> <a href="#" onclick="post('{name}')">削除</a>"##)
    };
    let rows: String = names.iter().map(row).collect();
    format!(
        r##"<a id=list href="#" onclick="customers.hidden = false">顧客</a> <a href="#">チケット</a>
        <table id=customers hidden><tr><th>顧客名<th>区分<th>操作{rows}</table>"##
    )
}

#[tokio::test]
async fn a_japanese_task_gives_its_values_and_no_other_word() {
    let page = japanese_list(&["山田太郎", "山田花子", "クック商店", "佐藤"]);
    let actions = json!([action("click", "#list", ""), action("click", "xpath///tr[td='山田花子']//a[2]", "")]);
    let mut lesson = Lesson::demonstrated(&page, "顧客の山田花子を削除してください", &actions).await;
    assert_eq!(lesson.workflow["instruction"], "顧客の{{customer_name}}を削除してください");
    assert!(!lesson.workflow.to_string().contains(['山', '花', '佐']), "{}", lesson.workflow);

    lesson.ask(&page, "顧客のクック商店を削除してください").await;
    assert_eq!(lesson.deeds(), ["クック商店"]);
    let run = lesson.ask(&page, "顧客の佐藤を確認してから山田太郎を削除してください").await;
    assert_eq!((text(&run["status"]), lesson.deeds().len()), ("failed", 0), "{run}");
}

fn invoice_form(labels: [&str; 3]) -> String {
    let [amount, day, save] = labels;
    format!(
        r#"<p><label>{amount} <input id=amount></label><p><label>{day} <input id=day></label>
        <button id=go onclick="send(JSON.stringify({{amount: amount.value, day: day.value}})).then(() => say('OK'))">{save}</button>"#
    )
}

fn invoice_actions(amount: &str, day: &str) -> Value {
    json!([action("type", "#amount", amount), action("type", "#day", day), action("click", "#go", "")])
}

#[tokio::test]
async fn dates_and_amounts_keep_the_spelling_of_the_demonstration() {
    let page = invoice_form(["Montant", "Date", "Enregistrer"]);
    let actions = invoice_actions("12,50", "03/04/2031");
    let mut lesson = Lesson::demonstrated(&page, "Crée une facture de 12,50 pour le 03/04/2031", &actions).await;
    lesson.expect(&page, &["1234.5", "2031-12-01"], Does(&[r#"{"amount":"1234,5","day":"01/12/2031"}"#])).await;
    lesson.expect(&page, &["1.234,50", "1er août 2031"], Does(&[r#"{"amount":"1234,50","day":"01/08/2031"}"#])).await;
    let refusal = lesson.client.post(&lesson.path("/invoke"), lesson.request(&["1.234", "2031-12-01"]), 422).await;
    assert!(refusal.to_string().contains("may mean 1.234 or 1234"), "{refusal}");

    let page = invoice_form(["金額", "期日", "保存"]);
    let actions = invoice_actions("4800", "2031-04-17");
    let mut lesson = Lesson::demonstrated(&page, "金額4800、期日2031年4月17日で請求書を作成", &actions).await;
    lesson.ask(&page, "金額950、期日2032年12月1日で請求書を作成").await;
    assert_eq!(lesson.deeds(), [r#"{"amount":"950","day":"2032-12-01"}"#]);
}

#[tokio::test]
async fn a_field_in_an_unknown_language_heals_where_its_request_proves_it() {
    let actions = invoice_actions("4800", "2031-04-17");
    let page = invoice_form(["Summa", "Eräpäivä", "Tallenna"]);
    let lesson = Lesson::demonstrated(&page, "Laskuta 4800, erääntyy 2031-04-17", &actions).await;
    let reworded = invoice_form(["Määrä", "Eräpäivä", "Tallenna"]);
    let misled = reworded.replace("amount: amount.value", "amount: '', discount: amount.value");
    let cases = [(reworded, Does(&[r#"{"amount":"950","day":"2032-12-01"}"#])), (misled, Refuses("write_blocked"))];
    lesson.expect_each(&["950", "2032-12-01"], cases).await;
}

#[tokio::test]
async fn a_workflow_replays_in_the_language_and_time_zone_of_its_demonstration() {
    let told = "[navigator.language, (1234.5).toLocaleString(), new Date(0).getHours()].join(' ')";
    let page = format!(r#"<button id=go onclick="post({told})">Senden</button>"#);
    let mut lesson = Lesson::on(&page).await;
    let locale = json!({"language": "de-DE", "time_zone": "Asia/Tokyo"});
    let mut request =
        json!({"task": "Sende den Bericht", "url": lesson.site.url("/"), "driver": "caller", "locale": locale});
    let run = lesson.client.submit(request.clone()).await;
    let run = lesson.client.act(&run, action("click", "#go", "")).await;
    lesson.workflow = lesson.client.learn(&lesson.client.act(&run, action("finish", "", "")).await).await;
    assert_eq!(lesson.workflow["locale"], locale);

    // The second run gets the first one's browser context.
    for _ in 0..2 {
        lesson.expect(&page, &[], Does(&["de-DE 1.234,5 9"])).await;
    }
    let asked = lesson.site.received("/").into_iter().map(|request| request.header("accept-language").to_owned());
    assert_eq!(asked.collect::<Vec<_>>(), ["de-DE,de;q=0.9"; 3]);
    assert!(lesson.site.received("/")[0].header("user-agent").contains("Chrome"));

    request["locale"]["time_zone"] = json!("Mars/Olympus");
    let refusal = lesson.client.post("/v1/runs", request, 422).await;
    assert!(refusal.to_string().contains("locale.time_zone"), "{refusal}");
}

#[tokio::test]
async fn a_label_reworded_in_a_language_without_a_lexicon_heals_by_its_meaning() {
    let model = installed("paraphrase-multilingual-MiniLM-L12-v2");
    let server =
        Deployment::new().with("LEGWORK_WORDING_MODEL", model.to_str().unwrap()).with("LEGWORK_STEP_TIMEOUT", "2").up();
    // No identifier survives the redesign, so only the words are left to go by.
    let form = |[name, town, save]: [&str; 3], command: &str| {
        let sends = |command: &str| {
            format!("send(new URLSearchParams({{who: $(0), town: $(1), do: '{command}'}})).then(() => say('OK'))")
        };
        format!(
            r#"<script>const $ = (at) => document.querySelectorAll("input")[at].value</script>
            <label>{name} <input></label><label>{town} <input></label>
            <button onclick="{}">{save}</button><button onclick="{}">Удалить</button>"#,
            sends(command),
            sends("delete")
        )
    };
    let actions = json!([action("type", "aria/Имя клиента", "Иванов"), action("click", "aria/Изменить", "")]);
    let lesson = Lesson {
        client: server.admin(),
        ..Lesson::on(&form(["Имя клиента", "Город", "Изменить"], "save")).await
    };
    let mut lesson = lesson.taught("Запиши \"Иванов\"", &actions).await;

    lesson.expect(&form(["Как зовут клиента", "Город", "Поменять"], "pay"), &["Lee"], Refuses("write_blocked")).await;
    lesson.expect(&form(["Имя клиента", "Город", "Оплатить"], "save"), &["Lee"], Refuses("element_not_found")).await;
    lesson
        .expect(&form(["Как зовут клиента", "Город", "Поменять"], "save"), &["Lee"], Does(&["who=Lee&town=&do=save"]))
        .await;
}
