use super::prelude::*;
use crate::offboarding::{self, RemovedMember};
use crate::tenancy::audit::{self, AuditEvent, AuditFilter};
use crate::tenancy::members::{self, InvitedMember, Member, MemberPatch, NewMember};

pub struct MembersApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Account")]
impl MembersApi {
    /// List the organization's members
    #[oai(path = "/members", method = "get", operation_id = "list_members")]
    async fn list(
        &self,
        app: AppData<'_>,
        caller: Caller,
        /// List those who were removed instead.
        removed: Query<Option<bool>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<Member>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        members::list(&mut app.db.begin(caller.0).await?, removed.0.unwrap_or_default(), page).await.map(Body)
    }

    /// Add a member, as an admin, with a link that signs them in once within a week
    #[oai(path = "/members", method = "post", operation_id = "invite_member")]
    async fn invite(&self, app: AppData<'_>, caller: Caller, new: Json<NewMember>) -> Result<Created<InvitedMember>> {
        app.db.change(caller.0, async |tx| members::invite(tx, new.0).await).await.map(Body)
    }

    /// Make a new link for a member, as an admin
    ///
    /// Their earlier links stop working. A removed member is taken back, without their old keys.
    #[oai(path = "/members/:user_id/invitation", method = "post", operation_id = "invite_member_again")]
    async fn invite_again(
        &self,
        app: AppData<'_>,
        caller: Caller,
        user_id: Path<Uuid>,
    ) -> Result<Created<InvitedMember>> {
        app.db.change(caller.0, async |tx| members::invite_again(tx, user_id.0).await).await.map(Body)
    }

    /// Change a member's name or role
    #[oai(path = "/members/:user_id", method = "patch", operation_id = "update_member")]
    async fn update(
        &self,
        app: AppData<'_>,
        caller: Caller,
        user_id: Path<Uuid>,
        patch: Json<MemberPatch>,
    ) -> Result<Json<Member>> {
        app.db.change(caller.0, async |tx| members::update(tx, user_id.0, patch.0).await).await.map(Body)
    }

    /// Remove a member, as an admin
    ///
    /// Their keys, console sign-ins, unused links and tokens stop working at once.
    #[oai(path = "/members/:user_id", method = "delete", operation_id = "remove_member")]
    async fn remove(
        &self,
        app: AppData<'_>,
        caller: Caller,
        user_id: Path<Uuid>,
        /// The member who gets their schedules, private workflows and secrets. Without one, their schedules stop.
        hand_over_to: Query<Option<Uuid>>,
    ) -> Result<Json<RemovedMember>> {
        app.db.change(caller.0, async |tx| offboarding::remove(tx, user_id.0, hand_over_to.0).await).await.map(Body)
    }

    /// List who changed, approved, published, ran or revoked what, as an admin
    #[oai(path = "/audit-log", method = "get", operation_id = "list_audit_events")]
    #[expect(clippy::too_many_arguments, reason = "each is a parameter of the route")]
    async fn audit_log(
        &self,
        app: AppData<'_>,
        caller: Caller,
        user_id: Query<Option<Uuid>>,
        /// Such as `workflow.approved`.
        action: Query<Option<String>>,
        subject_id: Query<Option<Uuid>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<AuditEvent>>> {
        let filter = AuditFilter { user_id: user_id.0, action: action.0, subject_id: subject_id.0 };
        let page = PageRequest::new(limit.0, cursor.0)?;
        audit::list(&mut app.db.begin(caller.0).await?, filter, page).await.map(Body)
    }
}
