use std::process::Output;

use regex::Regex;

use crate::support::*;

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn parsed(output: Output) -> Value {
    serde_json::from_str(&printed(output)).unwrap()
}

fn refusal(output: Output) -> String {
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn every_command_has_help_with_an_example_that_parses() {
    let deployment = Deployment::bare();
    let (listed, word) = (Regex::new(r"(?m)^  ([a-z][a-z-]*)  ").unwrap(), Regex::new(r"'[^']*'|\S+").unwrap());
    let (mut paths, mut seen) = (vec![Vec::<String>::new()], 0);
    while let Some(path) = paths.pop() {
        let args: Vec<&str> = path.iter().map(String::as_str).chain(["--help"]).collect();
        let help = printed(deployment.run(&args));
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples).replace("\n  legwork", "\0");
        let example = examples.split('\0').nth(1).unwrap_or_else(|| panic!("{path:?} has no example"));
        let words = word.find_iter(example).map(|word| word.as_str().trim_matches('\''));
        let words: Vec<&str> = words.take_while(|word| !["<", ">", "|"].contains(word)).chain(["--help"]).collect();
        assert!(words.starts_with(&args[..path.len()]), "{path:?} shows {example}");
        printed(deployment.run(&words));

        let commands = help.split("\n\n").find(|section| section.starts_with("Commands:")).unwrap_or_default();
        let names = listed.captures_iter(commands).map(|line| line[1].to_owned()).filter(|name| name != "help");
        paths.extend(names.map(|name| [path.clone(), vec![name]].concat()));
        seen += 1;
    }
    assert!(seen > 60, "only {seen} commands were found");
}

#[test]
fn bash_completes_a_subcommand() {
    let script = printed(Deployment::bare().run(&["completions", "bash"]));
    let ask = "COMP_WORDS=(legwork keys rev); COMP_CWORD=2; _legwork legwork rev keys; echo ${COMPREPLY[@]}";
    let folder = scratch();
    std::fs::write(folder.path().join("ask"), format!("{script}\n{ask}")).unwrap();
    let completed = std::process::Command::new("bash").arg(folder.path().join("ask")).output().unwrap();
    assert_eq!(printed(completed), "revoke\n");
}

#[tokio::test]
async fn an_organization_is_made_beside_a_running_up() {
    let deployment = Deployment::bare();
    assert!(refusal(deployment.run(&["organizations", "list"])).contains("LEGWORK_DATABASE_URL"));
    let mut server = deployment.up();
    assert!(refusal(deployment.run(&["organizations", "create", " "])).contains("name"));
    let words = printed(deployment.run(&["organizations", "create", "Claims team"]));
    let founder = server.admin().with_token(words.lines().last().unwrap());
    assert_eq!(founder.get("/v1/organization", 200).await["name"], "Claims team");
    assert_eq!(founder.get("/v1/me", 200).await["role"], "admin");

    let all = parsed(deployment.run(&["organizations", "list", "--json"]));
    assert_eq!(items(&all).iter().map(|it| text(&it["name"])).collect::<Vec<_>>(), ["Claims team", "My organization"]);
    assert!(server.process.stop(Signal::SIGTERM).success());
}

#[tokio::test]
async fn a_key_works_until_it_is_revoked() {
    let (server, admin) = (shared(), shared().admin());
    let key = printed(server.cli(&admin, &["keys", "create", "nightly"]).await);
    let holder = admin.with_token(key.trim());
    assert_eq!(holder.get("/v1/me", 200).await["role"], "member");
    assert!(
        refusal(server.cli(&holder, &["keys", "create", "more", "--role", "admin"]).await).contains("above your own")
    );

    let keys = parsed(server.cli(&admin, &["keys", "list", "--json"]).await);
    printed(server.cli(&admin, &["keys", "revoke", text(&items(&keys)[0]["id"])]).await);
    holder.get("/v1/me", 401).await;
}

#[tokio::test]
async fn a_schedule_of_rows_calls_a_webhook() {
    let (server, admin, site) = (shared(), shared().admin(), Site::showing("<p>Ready</p>").await);
    let actions = [action("navigate", "", &site.url("/?zip={{zip}}&plan={{plan}}"))];
    let parameters = json!([{"name": "zip"}, {"name": "plan"}]);
    admin.post(WORKFLOWS, json!({"name": "visit", "parameters": parameters, "actions": actions}), 201).await;
    let folder = scratch();
    let rows = folder.path().join("rows.csv");
    std::fs::write(&rows, "zip\n02134\n").unwrap();
    let create = ["schedules", "create", "visit", "plan=gold", "--rows", rows.to_str().unwrap(), "--json", "--cron"];
    assert!(refusal(server.cli(&admin, &[&create[..], &["soon"]].concat()).await).contains("cron"));

    let hook = site.url("/hook");
    let words = printed(server.cli(&admin, &["webhooks", "create", &hook, "--events", "batch.ended"]).await);
    assert!(words.contains("whsec_"), "{words}");
    parsed(server.cli(&admin, &[&create[..], &["*/2 * * * * *"]].concat()).await);
    assert!(site.wait_for("/hook", 1).await[0].body.contains("batch.ended"));
    assert_eq!(site.received("/")[0].query, "zip=02134&plan=gold");

    for kind in ["schedules", "webhooks"] {
        let listed = parsed(server.cli(&admin, &[kind, "list", "--json"]).await);
        let [only] = items(&listed) else { panic!("{listed}") };
        printed(server.cli(&admin, &[kind, "delete", text(&only["id"])]).await);
        assert!(items(&admin.get(&format!("/v1/{kind}"), 200).await).is_empty());
    }
}
