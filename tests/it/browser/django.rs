//! Django's admin, from PyPI.

use std::process::Command;

use super::*;

#[tokio::test]
async fn a_user_is_added_filtered_edited_and_deleted_in_djangos_admin() {
    let folder = scratch();
    let python = |arguments: &[&str]| {
        let mut command = Command::new(installed("bench/django-5.2.7/bin/python"));
        command.args(arguments).current_dir(folder.path()).env("PYTHONUNBUFFERED", "1");
        command
    };
    let output_of = |arguments: &[&str]| {
        let output = python(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let shell = |code: &str| output_of(&["manage.py", "shell", "--verbosity=0", "-c", code]);
    output_of(&["-m", "django", "startproject", "portal", "."]);
    output_of(&["manage.py", "migrate"]);
    shell("User.objects.create_superuser('admin', password='plum-kettle-41')");
    let address = format!("127.0.0.1:{}", free_port());
    let _server = Process::spawn(python(&["manage.py", "runserver", "--noreload", &address]), Signal::SIGKILL);
    eventually("Django listens", async || tokio::net::TcpStream::connect(&address).await.ok()).await;

    let client = shared().admin();
    let run = client.begin("Manage a user", &format!("http://{address}/admin/")).await;
    let act = async |steps: &[(&str, &str, &str)]| {
        for (action_type, target, value) in steps {
            client.act(&run, action(action_type, target, value)).await;
        }
    };
    let users = || {
        shell(
            "print([(u.username, u.email, u.is_staff, u.user_permissions.count()) for u in User.objects.exclude(username='admin')])",
        )
    };
    act(&[
        ("type", "#id_username", "admin"),
        ("type", "#id_password", "plum-kettle-41"),
        ("press", "", "Enter"),
        ("click", ".model-user .addlink", ""),
        ("type", "#id_username", "ann"),
        ("type", "#id_password1", "fig-lantern-73"),
        ("type", "#id_password2", "fig-lantern-73"),
        ("click", "[name=_save]", ""),
        ("click", ".breadcrumbs a[href$='/user/']", ""),
        ("click", "a[href='?is_superuser__exact=0']", ""),
        ("click", "#result_list tbody th a", ""),
        ("type", "#id_email", "ann@example.com"),
        ("check", "#id_is_staff", ""),
        ("select", "#id_user_permissions_from", "Authentication and Authorization | user | Can view user"),
        ("click", "#id_user_permissions_add", ""),
        ("click", "[name=_save]", ""),
    ])
    .await;
    assert_eq!(users().trim(), "[('ann', 'ann@example.com', True, 1)]");
    act(&[
        ("check", ".action-select", ""),
        ("select", "select[name=action]", "Delete selected users"),
        ("click", "button[name=index]", ""),
        ("click", "#content [type=submit]", ""),
        ("assert", "", "Successfully deleted 1 user"),
        ("finish", "", ""),
    ])
    .await;
    assert_eq!(users().trim(), "[]");
}
