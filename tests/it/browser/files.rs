use poem::IntoResponse;

use super::*;

#[tokio::test]
async fn an_upload_reaches_the_server_through_any_control() {
    let mut visit = Visit::to(
        r#"<form method="post" action="/received" enctype="multipart/form-data">
        <input id="plain" name="plain" type="file">
        <label id="styled">Attach <input name="labelled" type="file" hidden></label>
        <button id="browse" type="button" onclick="unseen.click()">Browse</button><input id="unseen" name="unseen" type="file" hidden>
        <button id="send">Send</button></form>
        <button id="loose" onclick="Object.assign(document.createElement('input'), {
          type: 'file', onchange() { this.files[0].text().then(log) } }).click()">Import</button>"#,
    )
    .await;
    for name in ["plain", "styled", "browse", "loose"] {
        let request = visit.client.request(Method::POST, &format!("/v1/files?name={name}.txt"));
        let file = visit.client.expect(request.body(format!("bytes of {name}")), 201).await;
        visit.act("upload", &format!("#{name}"), text(&file["id"])).await;
    }
    visit.site.wait_for("/log", 1).await;
    visit.click("#send").await;
    let form = &visit.site.wait_for("/received", 1).await[0].body;
    for (field, name) in [("plain", "plain"), ("labelled", "styled"), ("unseen", "browse")] {
        assert_shows(form, &format!(r#"name="{field}"; filename="{name}.txt""#));
        assert_shows(form, &format!("bytes of {name}"));
    }
    visit.finish_with_log(&["bytes of loose"]).await;
}

#[tokio::test]
async fn blobs_and_attachments_are_downloads_and_a_fetched_pdf_is_not() {
    let site = Site::with(async |request| match request.path.as_str() {
        "/report" => "a,b".with_header("Content-Disposition", "attachment; filename=report.csv").into_response(),
        "/letter" => "Dear".with_header("Content-Disposition", "attachment; filename=letter.txt").into_response(),
        _ => "%PDF-1.4".with_content_type("application/pdf").into_response(),
    })
    .await;
    let mut visit = Visit::on(
        site,
        r#"<h1>Files</h1><button id="preview" onclick="fetch('/scan.pdf').then((response) => response.blob())">Preview</button>
        <a id="report" href="/report">Report</a><a id="letter" href="/letter" target="_blank">Letter</a><button id="blob">Export</button>
        <script>blob.onclick = () => Object.assign(document.createElement('a'), {
          href: URL.createObjectURL(new Blob(['exported'])), download: 'export.txt' }).click()</script>"#,
    )
    .await;
    for target in ["#preview", "#report", "#letter", "#blob"] {
        assert_shows(visit.click(target).await, "Files");
    }
    let client = visit.client.clone();
    let run = visit.finish_with_log(&[]).await;
    let mut files = Vec::new();
    for file in run["downloads"].as_array().unwrap() {
        let bytes = client.bytes(&format!("/v1/files/{}", text(&file["id"]))).await;
        files.push(format!("{}: {}", text(&file["name"]), String::from_utf8(bytes).unwrap()));
    }
    assert_eq!(files, ["report.csv: a,b", "letter.txt: Dear", "export.txt: exported"]);
}
