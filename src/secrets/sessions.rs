//! A job's hold on one of a login's sessions. Postgres ends it with the job's attempt; see the migration.

use uuid::Uuid;

use crate::error::Result;
use crate::tenancy::Tx;

pub struct Session {
    /// Sealed. `None` until a run has signed in with it.
    pub state: Option<Vec<u8>>,
    /// The job that held it before.
    pub last_job: Option<Uuid>,
}

pub enum Turn {
    Ours,
    /// Another run is signing in.
    Taken,
    /// The portal has refused these credentials.
    Refused,
}

#[derive(Clone)]
pub enum SignIn {
    /// With the sealed state of the browser.
    Accepted(Vec<u8>),
    Refused,
}

/// `None` if all are in use. The job then keeps its place in line, and is woken when one is kept for it.
pub async fn claim(tx: &mut Tx, job_id: Uuid, login_id: Uuid, origin: &str) -> Result<Option<Session>> {
    // A job holds one session at a time, so that two never wait for each other.
    sqlx::query!(
        "SELECT FROM session_claims, end_session_claim(job_id) WHERE job_id = $1 AND login_id <> $2",
        job_id,
        login_id
    )
    .execute(&mut **tx)
    .await?;
    sqlx::query!(
        "WITH login AS (
             INSERT INTO logins (id, organization_id, origin) VALUES ($2, current_organization(), $3) ON CONFLICT DO NOTHING
         )
         INSERT INTO session_claims (job_id, organization_id, login_id, priority)
         SELECT id, organization_id, $2, priority FROM jobs WHERE id = $1 ON CONFLICT DO NOTHING",
        job_id,
        login_id,
        origin,
    )
    .execute(&mut **tx)
    .await?;
    sqlx::query!("SELECT FROM share_sessions($1)", login_id).execute(&mut **tx).await?;
    let taken = sqlx::query_as!(
        Session,
        r#"WITH claim AS (
               UPDATE session_claims SET is_taken = true WHERE job_id = $1 AND number IS NOT NULL RETURNING login_id, number
           ), marked AS (
               UPDATE login_sessions SET last_job = $1 WHERE (login_id, number) = (SELECT login_id, number FROM claim)
           )
           SELECT state AS "state?", last_job FROM claim LEFT JOIN login_sessions USING (login_id, number)"#,
        job_id
    );
    Ok(taken.fetch_optional(&mut **tx).await?)
}

/// Runs sign in one at a time, so that a wrong password is tried once. `account` is sealed.
pub async fn take_turn(tx: &mut Tx, job_id: Uuid, login_id: Uuid, account: &[u8]) -> Result<Turn> {
    sqlx::query!("SELECT FROM lock_lane($1)", login_id).execute(&mut **tx).await?;
    let standing = sqlx::query!(
        r#"SELECT EXISTS (SELECT FROM logins WHERE id = $2 AND refused_at IS NOT NULL) AS "is_refused!",
               EXISTS (SELECT FROM session_claims
                       WHERE login_id = $2 AND number IS NOT NULL AND is_signing_in AND job_id <> $1) AS "is_taken!""#,
        job_id,
        login_id,
    );
    let standing = standing.fetch_one(&mut **tx).await?;
    if standing.is_refused || standing.is_taken {
        return Ok(if standing.is_refused { Turn::Refused } else { Turn::Taken });
    }
    sqlx::query!(
        "WITH login AS (UPDATE logins SET account = $3, user_id = current_member() WHERE id = $2)
         UPDATE session_claims SET is_signing_in = true WHERE job_id = $1",
        job_id,
        login_id,
        account,
    )
    .execute(&mut **tx)
    .await?;
    Ok(Turn::Ours)
}

/// Ends the job's turn, and wakes the runs that wait for it.
pub async fn end_turn(tx: &mut Tx, job_id: Uuid, login_id: Uuid, result: &SignIn) -> Result<()> {
    let state = match result {
        SignIn::Accepted(state) => Some(state),
        SignIn::Refused => None,
    };
    sqlx::query!(
        "WITH claim AS (
             UPDATE session_claims SET is_signing_in = false WHERE job_id = $1 AND is_signing_in RETURNING login_id, number
         ), login AS (
             UPDATE logins SET saved_at = CASE WHEN $2::bytea IS NULL THEN saved_at ELSE now() END,
                 refused_at = CASE WHEN $2 IS NULL THEN now() ELSE refused_at END
             FROM claim WHERE id = login_id RETURNING id, number, organization_id
         )
         INSERT INTO login_sessions (login_id, number, organization_id, state, last_job)
         SELECT id, number, organization_id, $2, $1 FROM login WHERE $2 IS NOT NULL
         ON CONFLICT (login_id, number) DO UPDATE SET state = $2",
        job_id,
        state,
    )
    .execute(&mut **tx)
    .await?;
    Ok(legwork_jobs::notify(&mut **tx, login_id).await?)
}

/// The next run in the job's session signs in afresh.
pub async fn forget(tx: &mut Tx, job_id: Uuid) -> Result<()> {
    sqlx::query!(
        "DELETE FROM login_sessions WHERE (login_id, number) = (SELECT login_id, number FROM session_claims WHERE job_id = $1)",
        job_id
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}
