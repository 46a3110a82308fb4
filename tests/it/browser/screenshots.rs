use super::*;

async fn last_screenshot(visit: &Visit) -> Vec<u8> {
    let steps = visit.client.steps(&visit.run).await;
    visit.client.bytes(text(&steps.last().unwrap()["screenshot_url"])).await
}

#[tokio::test]
async fn a_screenshot_has_the_whole_page_and_does_not_disturb_it() {
    let mut visit = Visit::to(
        r#"<body style="margin: 0; height: 3000px" onresize="log('resized')"><button id="go" onclick="log('go')">Go</button>"#,
    )
    .await;
    visit.click("#go").await;
    let png = last_screenshot(&visit).await;
    let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert_eq!((side(16), side(20)), (1280, 3000));
    visit.finish_with_log(&["go"]).await;
}

/// Two secrets of one length leave the same picture; two texts that are no secrets do not.
#[tokio::test]
async fn a_secret_that_the_page_echoes_is_blanked() {
    let picture = async |kind: &str, value: &str| {
        let mut visit = Visit::to(&format!(
            r#"<style>* {{ font: 16px monospace; caret-color: transparent }}</style>
            <input id="field" type="{kind}"><input id="copy"><p id="echo"></p><div id="host"></div>
            <script>const root = host.attachShadow({{ mode: 'closed' }});
            field.oninput = () => {{
              copy.value = root.innerHTML = field.value;
              echo.innerHTML = `Hello <span>${{field.value.slice(0, 3)}}</span>${{field.value.slice(3)}}!`;
            }}</script>"#
        ))
        .await;
        visit.act("type", "#field", value).await;
        let png = last_screenshot(&visit).await;
        visit.finish_with_log(&[]).await;
        png
    };
    assert!(picture("password", "correct-horse").await == picture("password", "battery-hinge").await);
    assert!(picture("text", "correct-horse").await != picture("text", "battery-hinge").await);
}

#[tokio::test]
async fn a_secret_is_blanked_in_a_frame_that_is_being_replaced() {
    let picture = async |value: &str| {
        let site = Site::with(|_| std::future::pending()).await;
        let form = r#"<style>* { font: 16px monospace; caret-color: transparent }</style>
            <form action="/never"><input id="code" autocomplete="one-time-code"><button id="go">Go</button></form>"#;
        site.set("/form", form);
        let mut visit = Visit::on(site, r#"<iframe src="/form"></iframe>"#).await;
        visit.act("type", "#code", value).await;
        visit.click("#go").await;
        let png = last_screenshot(&visit).await;
        visit.finish_with_log(&[]).await;
        png
    };
    let (one, other) = tokio::join!(picture("481516"), picture("234200"));
    assert!(one == other);
}
