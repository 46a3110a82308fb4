//! Keys, tokens and the error envelope.

use base64::prelude::*;
use jsonwebtoken::jwk::{Jwk, JwkSet};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use uuid::Uuid;

use crate::support::*;

fn claims(changes: Value) -> Value {
    let exp = jsonwebtoken::get_current_timestamp() + 600;
    let mut claims = json!({"sub": Uuid::new_v4(), "organization_id": Uuid::new_v4(), "role": "member", "exp": exp});
    for (name, value) in changes.as_object().unwrap() {
        claims[name] = value.clone();
    }
    claims.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    claims
}

#[tokio::test]
async fn a_key_is_stored_hashed_and_works_until_it_is_revoked() {
    let admin = shared().admin();
    let issued = admin.post("/v1/keys", json!({"name": "nightly", "user_id": admin.user_id}), 201).await;
    let holder = admin.with_token(text(&issued["key"]));
    let identity = holder.get("/v1/me", 200).await;
    assert_eq!(
        json!([identity["organization_id"], identity["user_id"], identity["role"]]),
        json!([admin.organization_id, admin.user_id, "member"])
    );

    let rows: Vec<String> = sqlx::query_scalar("SELECT k::text FROM api_keys k")
        .fetch_all(&mut shared().deployment.sql().await)
        .await
        .unwrap();
    assert!(!rows.is_empty() && !rows.concat().contains(&holder.token));

    let path = format!("/v1/keys/{}", text(&issued["id"]));
    shared().admin().delete(&path, 404).await;
    admin.delete(&path, 204).await;
    assert_eq!(holder.get("/v1/me", 401).await["code"], "unauthenticated");
}

#[tokio::test]
async fn nobody_issues_a_key_with_more_rights_than_their_own() {
    let admin = shared().admin();
    let member = admin.colleague("member");
    member.post("/v1/keys", json!({"name": "k", "role": "admin"}), 403).await;
    member.post("/v1/keys", json!({"name": "k", "user_id": admin.user_id}), 403).await;
    admin.post("/v1/keys", json!({"name": "k", "role": "operator"}), 403).await;
    admin.post("/v1/keys", json!({"name": "k", "role": "owner"}), 403).await;
}

#[tokio::test]
async fn bad_tokens_are_refused() {
    let client = shared().admin();
    let part = |json: Value| BASE64_URL_SAFE_NO_PAD.encode(json.to_string());
    let other_key = EncodingKey::from_secret(JWT_SECRET.to_uppercase().as_bytes()).unwrap();
    for token in [
        sign(&claims(json!({"exp": jsonwebtoken::get_current_timestamp() - 30}))),
        sign(&claims(json!({"exp": null}))),
        sign(&claims(json!({"organization_id": null}))),
        sign(&claims(json!({"sub": " "}))),
        format!("{}.{}.", part(json!({"alg": "none"})), part(claims(json!({})))),
        format!("{}.{}.AAAA", part(json!({"alg": "RS256"})), part(claims(json!({})))),
        jsonwebtoken::encode(&Header::default(), &claims(json!({})), &other_key).unwrap(),
        "lw_unknown".into(),
    ] {
        client.with_token(&token).get("/v1/me", 401).await;
    }
}

fn signing_key(id: &str) -> (Header, EncodingKey, String) {
    let args = ["genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256"];
    let key =
        EncodingKey::from_ec_pem(&std::process::Command::new("openssl").args(args).output().unwrap().stdout).unwrap();
    let mut jwk = Jwk::from_encoding_key(&key, Algorithm::ES256).unwrap();
    jwk.common.key_id = Some(id.into());
    let header = Header { kid: Some(id.into()), ..Header::new(Algorithm::ES256) };
    (header, key, serde_json::to_string(&JwkSet { keys: vec![jwk] }).unwrap())
}

#[tokio::test]
async fn supabase_shaped_tokens_verify_against_a_rotating_key_set() {
    let provider = Site::start().await;
    let (old_header, old_key, old_set) = signing_key("old");
    provider.set("/jwks", &old_set);
    let server = Deployment::new()
        .without("LEGWORK_JWT_SECRET")
        .with("LEGWORK_JWKS_URL", &provider.url("/jwks"))
        .with("LEGWORK_JWT_AUDIENCE", "authenticated")
        .with("LEGWORK_JWT_ISSUER", "https://id.example/auth/v1")
        .with("LEGWORK_JWT_ORGANIZATION_CLAIM", "app_metadata.org")
        .with("LEGWORK_JWT_ROLE_CLAIM", "app_metadata.role")
        .migrate()
        .serve();
    let organization = Uuid::new_v4();
    let good = claims(json!({
        "aud": "authenticated", "iss": "https://id.example/auth/v1", "role": "authenticated",
        "app_metadata": {"org": organization, "role": "admin"},
    }));
    let bearer =
        |header, key, claims: &Value| server.admin().with_token(&jsonwebtoken::encode(header, claims, key).unwrap());

    let identity = bearer(&old_header, &old_key, &good).get("/v1/me", 200).await;
    assert_eq!((&identity["organization_id"], &identity["role"]), (&json!(organization), &json!("admin")));
    for claim in ["aud", "iss"] {
        let mut wrong = good.clone();
        wrong[claim] = json!("another");
        bearer(&old_header, &old_key, &wrong).get("/v1/me", 401).await;
    }
    server.admin().with_token(&sign(&good)).get("/v1/me", 401).await;

    let (new_header, new_key, new_set) = signing_key("new");
    provider.set("/jwks", &new_set);
    let rotated = bearer(&new_header, &new_key, &good);
    eventually("the new key is accepted", async || {
        rotated.request(Method::GET, "/v1/me").send().await.unwrap().status().is_success().then_some(())
    })
    .await;
    bearer(&old_header, &old_key, &good).get("/v1/me", 401).await;
}

#[tokio::test]
async fn the_tokens_of_real_providers_name_one_member_each_with_their_roles() {
    let client = shared().admin();
    let identity = async |changes: Value| client.with_token(&sign(&claims(changes))).get("/v1/me", 200).await;
    let organization = format!("org_{}", Uuid::new_v4().simple());
    let auth0 = json!({"iss": "https://a.example/", "sub": "auth0|5f7c", "organization_id": organization, "role": ["reader", "admin"], "name": "Front desk"});
    let first = identity(auth0.clone()).await;
    assert_eq!((&first["role"], &first["name"]), (&json!("admin"), &json!("Front desk")));
    assert_eq!(identity(auth0).await, first);

    let colleague = identity(json!({"iss": "https://a.example/", "sub": "1087", "organization_id": organization, "role": null, "roles": ["Admin", "Operator"]})).await;
    assert_eq!((&colleague["organization_id"], &colleague["role"]), (&first["organization_id"], &json!("owner")));
    let namesake =
        identity(json!({"iss": "https://b.example/", "sub": "auth0|5f7c", "organization_id": organization})).await;
    assert!(namesake["user_id"] != first["user_id"] && namesake["organization_id"] != first["organization_id"]);
}

#[tokio::test]
async fn a_key_loses_the_rights_that_the_provider_takes_from_its_member() {
    let admin = shared().admin();
    let key = admin.post("/v1/keys", json!({"name": "mine", "role": "admin"}), 201).await;
    let demoted = claims(json!({"sub": admin.user_id, "organization_id": admin.organization_id, "role": null}));
    assert_eq!(admin.with_token(&sign(&demoted)).get("/v1/me", 200).await["role"], "member");
    assert_eq!(admin.with_token(text(&key["key"])).get("/v1/me", 200).await["role"], "member");
}

#[tokio::test]
async fn errors_are_problem_documents_that_name_the_field() {
    let admin = shared().admin();
    let anonymous = reqwest::get(format!("{}/v1/me", admin.url)).await.unwrap();
    assert_eq!(anonymous.status(), 401);
    assert_eq!(anonymous.headers()["content-type"], "application/problem+json");

    assert_eq!(admin.post("/v1/keys", json!({}), 422).await["field"], "name");
    assert_eq!(admin.post("/v1/keys", json!({"name": "k", "role": 7}), 422).await["field"], "role");
    assert_eq!(admin.post("/v1/keys", json!({"name": "a\u{0}b"}), 422).await["code"], "invalid_text");
    assert_eq!(admin.get("/v1/keys?limit=many", 422).await["field"], "limit");
    assert_eq!(admin.get("/v1/nothing", 404).await["code"], "not_found");
    let raw = |content_type: &str, body: String| {
        admin.request(Method::POST, "/v1/keys").header("content-type", content_type).body(body)
    };
    assert_eq!(admin.expect(raw("application/json", "{".into()), 400).await["code"], "malformed_json");
    admin.expect(raw("text/plain", "{}".into()), 415).await;
    assert_eq!(admin.expect(raw("application/json", " ".repeat((4 << 20) + 1)), 413).await["code"], "body_too_large");
}
