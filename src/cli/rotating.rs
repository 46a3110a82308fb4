//! `legwork rotate-key`

use anyhow::Context;
use secrecy::{ExposeSecret, SecretString};

use super::client::print;
use super::server::with_database;
use crate::secrets::MasterKey;
use crate::settings::Settings;
use crate::standalone::DataDir;
use crate::tenancy::{Db, schema};

#[derive(Debug, clap::Args)]
pub struct RotateArgs {
    /// The key from now on [default: a generated one, if the present key is in the data folder]
    #[arg(long, env = "LEGWORK_NEW_SECRET_KEY", hide_env_values = true)]
    new_secret_key: Option<SecretString>,
    #[command(flatten)]
    settings: Settings,
}

pub async fn run(RotateArgs { new_secret_key, settings }: RotateArgs, data_dir: DataDir) -> anyhow::Result<()> {
    let _lock = settings.database_url.is_none().then(|| data_dir.lock()).transpose()?;
    let given = settings.secret_key();
    let in_folder = given.is_none();
    let old = given.or(data_dir.secret_key()?).context("set LEGWORK_SECRET_KEY to the present key")?;
    let new = new_secret_key.map(|key| key.expose_secret().to_owned()).or(in_folder.then(MasterKey::generate));
    let new = new.context("set LEGWORK_NEW_SECRET_KEY; `openssl rand -base64 32` makes one")?;
    let (old_key, new_key) = (MasterKey::new(&old)?, MasterKey::new(&new).context("LEGWORK_NEW_SECRET_KEY")?);
    with_database(&settings, &data_dir, async |database| {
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
