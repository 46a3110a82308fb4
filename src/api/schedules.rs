use super::prelude::*;
use crate::schedules::{NewSchedule, Schedule, SchedulePatch};

pub struct SchedulesApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Batches")]
impl SchedulesApi {
    /// Invoke a workflow, or run it over a stored file, by cron
    #[oai(path = "/schedules", method = "post", operation_id = "create_schedule")]
    async fn create(&self, app: AppData<'_>, caller: Caller, new: Json<NewSchedule>) -> Result<Created<Schedule>> {
        app.schedules(caller.0).create(new.0).await.map(Body)
    }

    /// List the caller's schedules; for an admin, the organization's
    #[oai(path = "/schedules", method = "get", operation_id = "list_schedules")]
    async fn list(
        &self,
        app: AppData<'_>,
        caller: Caller,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Schedule>>> {
        app.schedules(caller.0).list(PageRequest::new(limit.0, cursor.0)?).await.map(Body)
    }

    /// Read a schedule
    #[oai(path = "/schedules/:schedule_id", method = "get", operation_id = "get_schedule")]
    async fn get(&self, app: AppData<'_>, caller: Caller, schedule_id: Path<Uuid>) -> Result<Json<Schedule>> {
        app.schedules(caller.0).find(schedule_id.0).await.map(Body)
    }

    /// Enable or disable a schedule, or change its time or its file
    #[oai(path = "/schedules/:schedule_id", method = "patch", operation_id = "update_schedule")]
    async fn update(
        &self,
        app: AppData<'_>,
        caller: Caller,
        schedule_id: Path<Uuid>,
        patch: Json<SchedulePatch>,
    ) -> Result<Json<Schedule>> {
        app.schedules(caller.0).update(schedule_id.0, patch.0).await.map(Body)
    }

    /// Delete a schedule
    #[oai(path = "/schedules/:schedule_id", method = "delete", operation_id = "delete_schedule")]
    async fn delete(&self, app: AppData<'_>, caller: Caller, schedule_id: Path<Uuid>) -> Result<NoContent> {
        app.schedules(caller.0).delete(schedule_id.0).await.map(|()| NoContent)
    }
}
