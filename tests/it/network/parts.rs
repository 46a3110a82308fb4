//! Squid and nginx, each in a folder of its own.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::support::*;

const PROXY_PASSWORD: &str = "p@ss word";

pub struct Daemon {
    pub port: u16,
    folder: tempfile::TempDir,
    process: Option<Process>,
}

impl Daemon {
    fn new() -> Self {
        let folder = scratch();
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o777)).unwrap();
        Self { port: free_port(), folder, process: None }
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    async fn start(mut self, mut command: Command) -> Self {
        if let Some(user) = ordinary_user() {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command.current_dir(self.folder.path());
        self.process = Some(Process::spawn(command, Signal::SIGKILL));
        eventually("it listens", async || tokio::net::TcpStream::connect(("127.0.0.1", self.port)).await.ok()).await;
        self
    }

    /// It wants a password, tunnels only to `tls_port`, and alone knows the name `portal.test`.
    pub async fn squid(tls_port: u16) -> Self {
        let squid = Self::new();
        let (folder, port) = (squid.folder.path().display().to_string(), squid.port);
        squid.write("users", &format!("legwork:{}", openssl(Path::new("."), &["passwd", "-apr1", PROXY_PASSWORD])));
        squid.write("hosts", "127.0.0.1 portal.test localhost\n");
        squid.write(
            "squid.conf",
            &format!(
                "http_port 127.0.0.1:{port}\npid_filename none\ncache deny all\ncache_log /dev/null\npinger_enable off\n\
                 netdb_filename none\nvisible_hostname squid\ndns_nameservers 127.0.0.1\nhosts_file {folder}/hosts\n\
                 access_log stdio:{folder}/access.log\n\
                 auth_param basic program /usr/lib/squid/basic_ncsa_auth {folder}/users\n\
                 acl users proxy_auth REQUIRED\nacl tls port {tls_port}\n\
                 http_access deny CONNECT !tls\nhttp_access allow users\nhttp_access deny all\n"
            ),
        );
        let mut command = Command::new("/usr/sbin/squid");
        command.args(["-N", "-n", &format!("legwork{port}"), "-f", &format!("{folder}/squid.conf")]);
        squid.start(command).await
    }

    pub fn access_log(&self) -> String {
        fs::read_to_string(self.folder.path().join("access.log")).unwrap_or_default()
    }

    /// It stands before `site`, with TLS if there is an authority.
    pub async fn nginx(site: &Site, tls: Option<(&Authority, &str)>, directives: &str) -> Self {
        let nginx = Self::new();
        nginx.write("users", &format!("clerk7:{}", openssl(Path::new("."), &["passwd", "-apr1", "tq8 Maple+77"])));
        if let Some((authority, names)) = tls {
            nginx.write("server.pem", &authority.issue(names));
            nginx.write("authority.pem", &fs::read_to_string(authority.file()).unwrap());
        }
        let listen = tls.map_or("", |_| "ssl; ssl_certificate server.pem; ssl_certificate_key server.pem");
        let folders =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};"));
        nginx.write(
            "nginx.conf",
            &format!(
                "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {} server {{ \
                 listen 127.0.0.1:{} {listen}; {directives} location / {{ proxy_pass {}; \
                 proxy_set_header x-client $ssl_client_verify; }} }} }}",
                folders.concat(),
                nginx.port,
                site.origin
            ),
        );
        let mut command = Command::new("/usr/sbin/nginx");
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(nginx.folder.path());
        nginx.start(command).await
    }
}
