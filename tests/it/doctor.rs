//! Wrong settings are named at start, and `legwork doctor` tries what they name.

use poem::IntoResponse;
use poem::http::StatusCode;

use crate::support::*;

/// Whether it passed, and each check's status and words by its name.
async fn doctor(deployment: &Deployment, args: &[&str]) -> (bool, Value) {
    let output = tokio::process::Command::from(deployment.command(&[&["doctor", "--json"], args].concat()))
        .output()
        .await
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let line = |check: &Value| {
        (text(&check["name"]).to_owned(), format!("{} {} {}", text(&check["status"]), check["detail"], check["advice"]))
    };
    (output.status.success(), report["checks"].as_array().unwrap().iter().map(line).collect())
}

#[tokio::test]
async fn every_wrong_setting_is_named_before_any_work_is_taken() {
    let wrong = [
        ("LEGWORK_PROXY_URL", "proxy.example:3128"),
        ("LEGWORK_SECRET_KEY", "short"),
        ("LEGWORK_ALLOW_HOSTS", "*.internal"),
        ("LEGWORK_JWKS_URL", "http://127.0.0.1:1/keys"),
        ("LEGWORK_QDRANT_URL", "qdrant:6334"),
        ("LEGWORK_NEO4J_URL", "http://127.0.0.1:1"),
        ("LEGWORK_MODEL", "nobody/model"),
    ];
    let base = Deployment::new().migrate();
    let deployment = wrong.iter().fold(base.clone(), |deployment, (name, value)| deployment.with(name, value));
    for command in ["up", "serve", "work"] {
        let said = String::from_utf8(deployment.run(&[command]).stderr).unwrap();
        assert!(wrong.iter().all(|(name, _)| said.contains(name)), "{command}: {said}");
    }
    let store = Site::with(async |_| StatusCode::FORBIDDEN.into_response()).await;
    let s3 = base.clone().with("AWS_ENDPOINT", &store.origin).with("AWS_ALLOW_HTTP", "true");
    let s3 = s3.with("AWS_ACCESS_KEY_ID", "key").with("AWS_SECRET_ACCESS_KEY", "wrong");
    for (deployment, words) in [
        (base.clone().with("LEGWORK_CA_FILE", "absent.pem"), "LEGWORK_CA_FILE"),
        (base.clone().with("LEGWORK_OIDC_CLIENT_ID", "legwork"), "LEGWORK_PUBLIC_URL"),
        (base.clone().with("LEGWORK_CHROMIUM", "false"), "did not start"),
        (s3.with("LEGWORK_FILES_URL", "s3://files"), "LEGWORK_FILES_URL: the file store refuses access"),
    ] {
        let output = tokio::process::Command::from(deployment.command(&["work"])).output().await.unwrap();
        assert!(output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_doctor_passes_a_sound_deployment_and_says_what_to_do_about_each_fault() {
    let site = Site::showing("<title>Claims</title>").await;
    let portal = format!("Portal {}", site.origin);
    let deployment = Deployment::new();
    assert!(text(&doctor(&deployment, &[]).await.1["Postgres"]).contains("legwork migrate"));
    let deployment = deployment.migrate();
    drop(deployment.serve());
    let (passed, checks) = doctor(&deployment, &["--portal", &site.origin]).await;
    assert!(passed && text(&checks[&portal]).contains("Claims"), "{checks:#}");
    for name in ["Settings", "Postgres", "Chromium", "Files", "Sentence model"] {
        assert!(text(&checks[name]).starts_with("ok"), "{checks:#}");
    }

    let provider = Site::with(async |_| StatusCode::UNAUTHORIZED.into_response()).await;
    let closed = format!("127.0.0.1:{}", free_port());
    let faulty = deployment
        .without("LEGWORK_ALLOW_HOSTS")
        .with("LEGWORK_ALLOW_HOST", "127.0.0.1")
        .with("LEGWORK_SECRET_KEY", &SECRET_KEY.replace("MDE", "NDE"))
        .with("LEGWORK_QDRANT_URL", &format!("http://{closed}"))
        .with("LEGWORK_NEO4J_URL", &format!("neo4j+s://neo4j:word@{closed}"))
        .with("OPENAI_API_KEY", "sk-stale")
        .with("LEGWORK_MODEL_URL", &provider.url("/v1"));
    let (passed, checks) = doctor(&faulty, &["--portal", &site.origin]).await;
    for (name, status, words) in [
        ("Settings", "warning", "did you mean LEGWORK_ALLOW_HOSTS"),
        ("Postgres", "failed", "key"),
        ("Qdrant", "failed", "gRPC port"),
        ("Neo4j", "failed", "LEGWORK_NEO4J_URL"),
        ("Language model", "failed", "did not accept the key"),
        (&portal, "failed", "add it to LEGWORK_ALLOW_HOSTS"),
    ] {
        assert!(text(&checks[name]).starts_with(status) && text(&checks[name]).contains(words), "{name}: {checks:#}");
    }
    assert!(!passed && !checks.to_string().contains("sk-stale"));
}
