//! Jobs as each role sees them: a member their own, an admin the organization's, an operator all.

pub mod idempotency;

use std::time::Duration;

use chrono::{DateTime, Utc};
use legwork_jobs::admin::{self, ChangeError, Filter, JobInfo, QueueInfo, Retried};
use legwork_jobs::{Kind, Signals, Status};
use sqlx::{PgConnection, Postgres, Transaction};
use uuid::Uuid;

use self::idempotency::Work;
use crate::error::{Error, ErrorCode, Result};
use crate::paging::{Page, PageRequest};
use crate::tenancy::{Db, Tenant, Tx};

/// A transaction that reaches the jobs that one caller may see.
pub struct Jobs {
    tenant: Tenant,
    reach: Reach,
}

enum Reach {
    Organization(Tx),
    Everywhere(Transaction<'static, Postgres>),
}

impl Jobs {
    pub async fn begin(db: &Db, tenant: Tenant) -> Result<Self> {
        let reach = match tenant.is_operator() {
            true => Reach::Everywhere(db.system().begin().await?),
            false => Reach::Organization(db.begin(tenant).await?),
        };
        Ok(Self { tenant, reach })
    }

    pub async fn commit(self) -> Result<()> {
        match self.reach {
            Reach::Organization(tx) => tx.commit().await,
            Reach::Everywhere(tx) => Ok(tx.commit().await?),
        }
    }

    pub async fn find(&mut self, id: Uuid) -> Result<JobInfo> {
        let job = admin::find(self.connection(), id).await?;
        let job = job.filter(|job| self.only_user().is_none_or(|user_id| job.user_id == user_id));
        Ok(self.redact(job.ok_or_else(|| Error::not_found("job"))?))
    }

    pub async fn list(
        &mut self,
        kind: Option<Kind>,
        status: Option<Status>,
        page: PageRequest,
    ) -> Result<Page<JobInfo>> {
        let filter = Filter { kind, status, user_id: self.only_user() };
        let jobs = admin::list(self.connection(), filter, page.after, page.limit + 1).await?;
        Ok(Page::from_rows(jobs.into_iter().map(|job| self.redact(job)).collect(), &page, |job| job.id))
    }

    pub async fn retry(&mut self, id: Uuid, force: bool) -> Result<()> {
        self.find(id).await?;
        admin::retry(self.connection(), id, force).await?;
        Ok(())
    }

    pub async fn retry_all(&mut self, kind: Option<Kind>, since: Option<DateTime<Utc>>) -> Result<Retried> {
        let user_id = self.only_user();
        let called_off = sqlx::query_scalar!(
            r#"SELECT job_id AS "job_id!" FROM batches JOIN runs ON batch_id = batches.id
               WHERE batches.status = 'cancelled' AND runs.status = 'failed' AND job_id IS NOT NULL"#
        );
        let called_off = called_off.fetch_all(self.connection()).await?.into_iter().collect();
        Ok(admin::retry_all(self.connection(), kind, since, user_id, &called_off).await?)
    }

    pub async fn cancel(&mut self, id: Uuid) -> Result<()> {
        self.find(id).await?;
        admin::cancel(self.connection(), id).await?;
        Ok(())
    }

    pub async fn delete(&mut self, id: Uuid) -> Result<()> {
        self.find(id).await?;
        Ok(admin::delete(self.connection(), id).await?)
    }

    fn only_user(&self) -> Option<Uuid> {
        (!self.tenant.is_admin() && !self.tenant.is_operator()).then_some(self.tenant.user_id())
    }

    fn redact(&self, job: JobInfo) -> JobInfo {
        let is_theirs = job.organization_id == self.tenant.organization_id()
            && (self.tenant.is_admin() || job.user_id == self.tenant.user_id());
        if is_theirs { job } else { JobInfo { result: None, ..job } }
    }
}

impl Work for Jobs {
    fn tenant(&self) -> Tenant {
        self.tenant
    }

    fn connection(&mut self) -> &mut PgConnection {
        match &mut self.reach {
            Reach::Organization(tx) => tx,
            Reach::Everywhere(tx) => tx,
        }
    }
}

/// The job, as soon as it has ended or `wait` has passed. No connection is held meanwhile.
pub async fn wait_for(db: &Db, signals: &Signals, tenant: Tenant, id: Uuid, wait: Duration) -> Result<JobInfo> {
    let read = || async move { Jobs::begin(db, tenant).await?.find(id).await };
    signals.wait_until(id, wait, read, |job| job.status.has_ended()).await
}

pub async fn queues(db: &Db, tenant: Tenant) -> Result<Vec<QueueInfo>> {
    tenant.require_operator()?;
    Ok(admin::queues(&mut *db.system().acquire().await?).await?)
}

pub async fn pause(db: &Db, tenant: Tenant, kind: Kind) -> Result<QueueInfo> {
    tenant.require_operator()?;
    admin::pause(&mut *db.system().acquire().await?, kind).await?;
    queue(db, tenant, kind).await
}

pub async fn resume(db: &Db, tenant: Tenant, kind: Kind) -> Result<QueueInfo> {
    tenant.require_operator()?;
    admin::resume(&mut *db.system().acquire().await?, kind).await?;
    queue(db, tenant, kind).await
}

async fn queue(db: &Db, tenant: Tenant, kind: Kind) -> Result<QueueInfo> {
    queues(db, tenant).await?.into_iter().find(|queue| queue.kind == kind).ok_or_else(|| Error::not_found("queue"))
}

impl From<ChangeError> for Error {
    fn from(error: ChangeError) -> Self {
        match error {
            ChangeError::NotFound => Self::not_found("job"),
            ChangeError::WrongStatus { .. } => Self::conflict(ErrorCode::WrongJobStatus, error.to_string()),
            ChangeError::MayHaveWritten(_) => Self::conflict(ErrorCode::MayHaveWritten, error.to_string()),
            ChangeError::Database(error) => error.into(),
        }
    }
}
