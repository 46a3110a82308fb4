//! `legwork rotate-key`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use secrecy::{ExposeSecret, SecretString};

use super::client::print;
use super::server::with_database;
use crate::secrets::MasterKey;
use crate::settings::Settings;
use crate::standalone::DataDir;
use crate::tenancy::{Db, schema};

const HOW_TO_GIVE_A_KEY: &str = "save the new key in a file, and name that with --new-key-file; \
                                 `(umask 077; openssl rand -base64 32 > new.key)` makes one";

#[derive(Debug, clap::Args)]
pub struct RotateArgs {
    /// A file that holds the key from now on [default: a generated key, if the present one is in the data folder]
    #[arg(long, value_name = "FILE", conflicts_with = "new_secret_key")]
    new_key_file: Option<PathBuf>,
    /// The key from now on, in place of a file. It needs --new-key-is-saved, unless the present key is in the data folder
    #[arg(long, env = "LEGWORK_NEW_SECRET_KEY", hide_env_values = true)]
    new_secret_key: Option<SecretString>,
    /// Confirm that you have a copy of LEGWORK_NEW_SECRET_KEY; without that key, the data cannot be read again
    #[arg(long, requires = "new_secret_key")]
    new_key_is_saved: bool,
    #[command(flatten)]
    settings: Settings,
}

impl RotateArgs {
    /// Legwork stores a new key only in place of one in the data folder. Any other must outlast this command in its
    /// owner's hands, which one made on the command line, as by `$(openssl rand ...)`, does not.
    fn new_key(&self, in_folder: bool) -> anyhow::Result<String> {
        if let Some(file) = &self.new_key_file {
            return read_key(file).with_context(|| format!("cannot read the new key from {}", file.display()));
        }
        let Some(key) = &self.new_secret_key else {
            ensure!(in_folder, HOW_TO_GIVE_A_KEY);
            return Ok(MasterKey::generate());
        };
        ensure!(
            in_folder || self.new_key_is_saved,
            "nothing was changed: Legwork keeps no copy of LEGWORK_NEW_SECRET_KEY, and without one the data would be \
             lost. If you have a copy, add --new-key-is-saved. Otherwise {HOW_TO_GIVE_A_KEY}"
        );
        Ok(key.expose_secret().to_owned())
    }
}

fn read_key(file: &Path) -> anyhow::Result<String> {
    ensure!(file.metadata()?.is_file(), "it is not an ordinary file, so the key would not be kept");
    Ok(std::fs::read_to_string(file)?.trim().to_owned())
}

pub async fn run(args: RotateArgs, data_dir: DataDir) -> anyhow::Result<()> {
    let settings = &args.settings;
    let _lock = settings.database_url.is_none().then(|| data_dir.lock()).transpose()?;
    let given = settings.secret_key();
    let in_folder = given.is_none();
    let old = given.or(data_dir.secret_key()?).context("set LEGWORK_SECRET_KEY to the present key")?;
    let new = args.new_key(in_folder)?;
    let (old_key, new_key) = (MasterKey::new(&old)?, MasterKey::new(&new).context("the new key")?);
    with_database(settings, &data_dir, async |database| {
        schema::require_current(&database).await?;
        let save = || if in_folder { data_dir.save_secret_key(&new) } else { Ok(()) };
        old_key.hand_over(&Db::connect(&database, 1).await?, &new_key, save).await
    })
    .await?;
    print(match in_folder {
        true => "The new key is in the data folder. Earlier backups still need the old one.",
        false => "Set LEGWORK_SECRET_KEY to the new key in every process. Earlier backups still need the old one.",
    })
}
