-- Triggers write it, so an event commits with its change whichever interface made that. It holds no value of a run.
CREATE TABLE audit_events (
    organization_id uuid NOT NULL,
    id uuid NOT NULL DEFAULT new_uuid_v7(),
    -- Null for the operator's command line.
    user_id uuid,
    action text NOT NULL,
    subject_id uuid,
    subject_name text,
    details jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (organization_id, id)
);
CREATE INDEX ON audit_events (organization_id, user_id, id);
CREATE INDEX ON audit_events (organization_id, action, id);
CREATE INDEX ON audit_events (subject_id, id);
SELECT protect_tenant_table('audit_events');
REVOKE UPDATE, DELETE ON audit_events FROM legwork_app;
CREATE POLICY for_admins ON audit_events AS RESTRICTIVE FOR SELECT TO legwork_app USING ((SELECT is_admin()));

-- What the system does by itself has no organization set, and is not logged.
CREATE FUNCTION audit(action text, subject uuid, name text, details jsonb DEFAULT '{}') RETURNS void LANGUAGE plpgsql
SET role = legwork_app AS $$
BEGIN
    IF current_organization() IS NOT NULL THEN
        INSERT INTO audit_events (organization_id, user_id, action, subject_id, subject_name, details)
        VALUES (current_organization(), nullif(current_member(), '00000000-0000-0000-0000-000000000000'), action, subject,
                name, jsonb_strip_nulls(details));
    END IF;
END $$;

-- Its arguments are the action, and then the columns that the event carries.
CREATE FUNCTION audit_row() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    fields jsonb := CASE WHEN TG_OP = 'DELETE' THEN to_jsonb(OLD) ELSE to_jsonb(NEW) END;
BEGIN
    PERFORM audit(TG_ARGV[0], (fields ->> 'id')::uuid, coalesce(fields ->> 'name', fields ->> 'origin'),
                  (SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(fields) WHERE key = ANY (TG_ARGV[1:])));
    RETURN NULL;
END $$;

-- Runs are many and large, so they are not read whole.
CREATE FUNCTION audit_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM audit(TG_ARGV[0], NEW.id, NULL, jsonb_build_object('workflow_id', NEW.workflow_id, 'status',
                                                              CASE WHEN TG_ARGV[0] = 'run.resolved' THEN NEW.status END));
    RETURN NULL;
END $$;

CREATE FUNCTION audit_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM audit(CASE NEW.change_kind WHEN 'heal' THEN 'workflow.healed' ELSE 'workflow.changed' END, NEW.workflow_id,
                  NEW.definition ->> 'name', jsonb_build_object('version', NEW.version_number + 1, 'kind', NEW.change_kind));
    RETURN NULL;
END $$;

CREATE FUNCTION audit_listing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM audit(CASE WHEN NEW.published THEN 'workflow.published' ELSE 'workflow.unpublished' END, NEW.workflow_id,
                  NEW.definition ->> 'name', jsonb_build_object('version', NEW.version));
    RETURN NULL;
END $$;

CREATE TRIGGER audit_change AFTER INSERT ON workflow_versions FOR EACH ROW EXECUTE FUNCTION audit_version();
CREATE TRIGGER audit_publishing AFTER INSERT ON listings FOR EACH ROW EXECUTE FUNCTION audit_listing();
CREATE TRIGGER audit_change AFTER UPDATE OF published, version ON listings FOR EACH ROW
    WHEN ((NEW.published, NEW.version) <> (OLD.published, OLD.version)) EXECUTE FUNCTION audit_listing();

-- A batch speaks for its rows.
CREATE TRIGGER audit_start AFTER INSERT ON runs FOR EACH ROW WHEN (NEW.batch_id IS NULL AND NEW.job_id IS NOT NULL)
    EXECUTE FUNCTION audit_run('run.started');
CREATE TRIGGER audit_retry AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.batch_id IS NULL AND NEW.status = 'queued' AND OLD.status IN ('failed', 'cancelled', 'needs_review'))
    EXECUTE FUNCTION audit_run('run.retried');
CREATE TRIGGER audit_resolution AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.status IN ('succeeded', 'failed') AND OLD.status IN ('failed', 'cancelled', 'needs_review'))
    EXECUTE FUNCTION audit_run('run.resolved');

DO $$
DECLARE
    event record;
BEGIN
    FOR event IN SELECT * FROM (VALUES
        ('member.added', 'members', 'INSERT', 'true', '{role,provider_role}'::text[]),
        ('member.changed', 'members', 'UPDATE',
         '(NEW.name, NEW.role, NEW.provider_role) IS DISTINCT FROM (OLD.name, OLD.role, OLD.provider_role)', '{role,provider_role}'),
        ('member.removed', 'members', 'UPDATE', 'OLD.removed_at IS NULL AND NEW.removed_at IS NOT NULL', '{}'),
        ('member.restored', 'members', 'UPDATE', 'OLD.removed_at IS NOT NULL AND NEW.removed_at IS NULL', '{role}'),
        ('member.link_made', 'console_tickets', 'INSERT', 'NEW.user_id <> current_member()', '{user_id}'),
        ('member.signed_in', 'api_keys', 'INSERT', 'NEW.expires_at IS NOT NULL', '{role}'),
        ('key.created', 'api_keys', 'INSERT', 'NEW.expires_at IS NULL', '{user_id,role}'),
        ('key.revoked', 'api_keys', 'UPDATE', 'OLD.revoked_at IS NULL AND NEW.revoked_at IS NOT NULL', '{user_id,role}'),
        ('organization.changed', 'organizations', 'UPDATE', 'true', '{model_picks}'),
        ('workflow.created', 'workflows', 'INSERT', 'NEW.marketplace_source_workflow_id IS NULL', '{scope}'),
        ('workflow.installed', 'workflows', 'INSERT', 'NEW.marketplace_source_workflow_id IS NOT NULL',
         '{marketplace_source_workflow_id}'),
        ('workflow.shared', 'workflows', 'UPDATE', 'NEW.scope <> OLD.scope AND NEW.scope = ''org''', '{}'),
        ('workflow.unshared', 'workflows', 'UPDATE', 'NEW.scope <> OLD.scope AND NEW.scope = ''user''', '{}'),
        ('workflow.approved', 'workflows', 'UPDATE',
         'NEW.visibility <> OLD.visibility AND NEW.visibility = ''approved'' AND NEW.scope = ''org''', '{current_version}'),
        ('workflow.rejected', 'workflows', 'UPDATE', 'NEW.visibility <> OLD.visibility AND NEW.visibility = ''rejected''',
         '{current_version}'),
        ('workflow.enabled', 'workflows', 'UPDATE', 'NEW.enabled AND NOT OLD.enabled', '{}'),
        ('workflow.disabled', 'workflows', 'UPDATE', 'OLD.enabled AND NOT NEW.enabled', '{}'),
        ('workflow.handed_over', 'workflows', 'UPDATE', 'NEW.created_by_user_id <> OLD.created_by_user_id', '{created_by_user_id}'),
        ('workflow.deleted', 'workflows', 'UPDATE', 'OLD.deleted_at IS NULL AND NEW.deleted_at IS NOT NULL', '{}'),
        ('invocation.prepared', 'invocations', 'INSERT', 'NEW.run_id IS NULL', '{workflow_id,version}'),
        ('batch.started', 'batches', 'INSERT', 'true', '{workflow_id,workflow_version}'),
        ('batch.cancelled', 'batches', 'UPDATE OF status', 'NEW.status <> OLD.status AND NEW.status = ''cancelled''', '{workflow_id}'),
        ('batch.resumed', 'batches', 'UPDATE OF status', 'NEW.status <> OLD.status AND NEW.status = ''running''', '{workflow_id}'),
        ('schedule.created', 'schedules', 'INSERT', 'true', '{workflow_id,cron,timezone}'),
        ('schedule.changed', 'schedules', 'UPDATE',
         '(NEW.cron, NEW.timezone, NEW.file_id, NEW.user_id, NEW.next_run_at IS NULL)
          IS DISTINCT FROM (OLD.cron, OLD.timezone, OLD.file_id, OLD.user_id, OLD.next_run_at IS NULL)',
         '{workflow_id,cron,timezone,user_id,next_run_at}'),
        ('schedule.deleted', 'schedules', 'DELETE', 'true', '{workflow_id}'),
        ('secret.stored', 'secrets', 'INSERT OR UPDATE OF value', 'true', '{kind,origins}'),
        ('secret.deleted', 'secrets', 'DELETE', 'true', '{kind}'),
        ('webhook.created', 'webhooks', 'INSERT', 'true', '{events}'),
        ('webhook.deleted', 'webhooks', 'DELETE', 'true', '{}'),
        ('portal.changed', 'portals', 'INSERT', 'NEW.runs_per_minute IS NOT NULL', '{runs_per_minute}'),
        ('portal.changed', 'portals', 'UPDATE OF runs_per_minute', 'true', '{runs_per_minute}')
    ) AS events (action, subject, change, condition, carried) LOOP
        EXECUTE format('CREATE TRIGGER %I AFTER %s ON %I FOR EACH ROW WHEN (%s) EXECUTE FUNCTION audit_row(%s)',
                       format('audit %s on %s', event.action, lower(event.change)), event.change, event.subject,
                       event.condition,
                       (SELECT string_agg(quote_literal(argument), ', ') FROM unnest(event.action || event.carried) argument));
    END LOOP;
END $$;
