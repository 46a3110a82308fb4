use futures::StreamExt;
use futures::stream::BoxStream;
use poem::web::sse::Event;
use poem_openapi::payload::EventStream;
use serde_json::json;

use super::prelude::*;
use crate::runs::{FinishRecording, LiveEvent, LiveInputs, Run};

pub struct LiveApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Runs")]
impl LiveApi {
    /// Watch a run's browser as server-sent events
    ///
    /// A `picture` event has a `media_type`, and `data` in base64. A recording or a stuck replay also sends `state`: its
    /// tabs, dialog, open list, file chooser and steps. The stream ends with the run, or after a minute; then connect again.
    #[oai(path = "/runs/:run_id/live", method = "get", operation_id = "watch_run")]
    async fn watch(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
    ) -> Result<EventStream<BoxStream<'static, serde_json::Value>>> {
        let events = app.runs.watch(caller.0, run_id.0).await?.map(|event| match event {
            LiveEvent::Picture { media_type, data, .. } => json!(["picture", {"media_type": media_type, "data": data}]),
            LiveEvent::State(state) => json!(["state", state]),
        });
        Ok(EventStream::new(events.boxed())
            .to_event(|event| Event::message(event[1].to_string()).event_type(event[0].as_str().unwrap_or_default())))
    }

    /// Send a person's mouse and keys to a recording, or to a replay that waits
    ///
    /// Begin once its live view has sent an event. Hand a replay back with the action `wait`.
    #[oai(path = "/runs/:run_id/live", method = "post", operation_id = "send_live_input")]
    async fn send_input(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        inputs: Json<LiveInputs>,
    ) -> Result<NoContent> {
        app.runs.send_input(caller.0, run_id.0, inputs.0).await.map(|()| NoContent)
    }

    /// End a recording, and say what was done in it
    #[oai(path = "/runs/:run_id/finish", method = "post", operation_id = "finish_recording")]
    async fn finish(
        &self,
        app: AppData<'_>,
        caller: Caller,
        run_id: Path<Uuid>,
        finish: Json<FinishRecording>,
    ) -> Result<Json<Run>> {
        app.runs.finish_recording(caller.0, run_id.0, finish.0).await.map(Body)
    }
}
