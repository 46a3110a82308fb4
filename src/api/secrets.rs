use super::prelude::*;
use crate::secrets::logins::{self, LoginPatch, SavedLogin};
use crate::secrets::pushed::{self, PushedCode};
use crate::secrets::stored::{self, NewSecret, SecretInfo};

pub struct SecretsApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Account")]
impl SecretsApi {
    /// Store a password, a source of one-time codes or a client certificate; it cannot be read back
    #[oai(path = "/secrets/:secret_name", method = "put", operation_id = "put_secret")]
    async fn put(
        &self,
        app: AppData<'_>,
        caller: Caller,
        secret_name: Path<String>,
        /// `false` refuses a name that is taken.
        replace: Query<Option<bool>>,
        new: Json<NewSecret>,
    ) -> Result<Json<SecretInfo>> {
        let put = async |tx: &mut _| {
            if replace.0 == Some(false) {
                stored::require_free_name(tx, &secret_name).await?;
            }
            stored::put(tx, &app.cipher, &secret_name, new.0).await
        };
        app.db.change(caller.0, put).await.map(Body)
    }

    /// Push a code that came by e-mail or text message to the run that waits for it
    #[oai(path = "/secrets/:secret_name/codes", method = "post", operation_id = "push_code")]
    async fn push_code(
        &self,
        app: AppData<'_>,
        caller: Caller,
        secret_name: Path<String>,
        code: Json<PushedCode>,
    ) -> Result<NoContent> {
        app.db
            .change(caller.0, async |tx| pushed::push(tx, &app.cipher, &secret_name, code.0).await)
            .await
            .map(|()| NoContent)
    }

    /// List the organization's secrets, without their values
    #[oai(path = "/secrets", method = "get", operation_id = "list_secrets")]
    async fn list(&self, app: AppData<'_>, caller: Caller) -> Result<Json<Page<SecretInfo>>> {
        stored::list(&mut app.db.begin(caller.0).await?).await.map(Body)
    }

    /// Delete a secret, and the logins saved at its origins
    #[oai(path = "/secrets/:secret_name", method = "delete", operation_id = "delete_secret")]
    async fn delete(&self, app: AppData<'_>, caller: Caller, secret_name: Path<String>) -> Result<NoContent> {
        app.db.change(caller.0, async |tx| stored::delete(tx, &secret_name).await).await.map(|()| NoContent)
    }

    /// List the saved logins, and those that a portal refused
    #[oai(path = "/logins", method = "get", operation_id = "list_logins")]
    async fn list_logins(
        &self,
        app: AppData<'_>,
        caller: Caller,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<SavedLogin>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        logins::list(&mut app.db.begin(caller.0).await?, &app.cipher, page).await.map(Body)
    }

    /// Set how many runs may use a login side by side
    #[oai(path = "/logins/:login_id", method = "patch", operation_id = "update_login")]
    async fn update_login(
        &self,
        app: AppData<'_>,
        caller: Caller,
        login_id: Path<Uuid>,
        patch: Json<LoginPatch>,
    ) -> Result<Json<SavedLogin>> {
        app.db.change(caller.0, async |tx| logins::update(tx, &app.cipher, login_id.0, patch.0).await).await.map(Body)
    }

    /// Forget a saved or refused login, so that the next run signs in afresh
    #[oai(path = "/logins/:login_id", method = "delete", operation_id = "forget_login")]
    async fn forget_login(&self, app: AppData<'_>, caller: Caller, login_id: Path<Uuid>) -> Result<NoContent> {
        app.db.change(caller.0, async |tx| logins::forget(tx, login_id.0).await).await.map(|()| NoContent)
    }
}
