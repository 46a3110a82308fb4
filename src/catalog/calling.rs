//! Finding the workflows that a definition calls, as it is saved.

use uuid::Uuid;

use super::reading::page_of_ids;
use super::{Filter, definition_at, usable};
use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::paging::PageRequest;
use crate::tenancy::Tx;
use crate::workflow::calls::{self, Called};
use crate::workflow::{Action, Definition};

/// Gives each `call` its steps. One may call only what one may run.
pub(super) async fn copy_called_steps(tx: &mut Tx, definition: &mut Definition) -> Result<()> {
    while let Some(step) = calls::first_to_copy(&definition.actions) {
        let call = &definition.actions[step];
        let called = find_called(tx, call).await.map_err(|error| match error.kind {
            ErrorKind::NotFound | ErrorKind::Forbidden | ErrorKind::Conflict => {
                let message = format!("actions[{step}]: `{}` cannot be called: {}", call.text(), error.message);
                Error::invalid(ErrorCode::InvalidCall, message).at(format!("actions[{step}].value"))
            }
            _ => error,
        })?;
        calls::copy_into(definition, step, called)?;
    }
    Ok(())
}

async fn find_called(tx: &mut Tx, call: &Action) -> Result<Called> {
    let by_name = Filter { name: Some(call.text().replace('\0', "")), ..Filter::default() };
    let id = match call.text().parse::<Uuid>() {
        Ok(id) => Some(id),
        Err(_) => page_of_ids(tx, &by_name, PageRequest { limit: 1, after: None }).await?.items.pop(),
    };
    let workflow = usable(tx, id.ok_or_else(|| Error::not_found("workflow"))?).await?;
    let version = call.version.unwrap_or(workflow.current_version);
    let definition = Definition { name: workflow.definition.name, ..definition_at(tx, workflow.id, version).await? };
    Ok(Called { id: workflow.id, version, definition })
}
