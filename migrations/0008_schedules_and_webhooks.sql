CREATE TABLE schedules (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    cron text NOT NULL,
    timezone text NOT NULL,
    -- With a file it starts a batch, and without one a run.
    file_id uuid,
    -- The parameters and the start page, encrypted.
    options bytea NOT NULL,
    -- Null while the schedule is disabled.
    next_run_at timestamptz,
    last_fired_at timestamptz,
    last_run_id uuid,
    last_batch_id uuid,
    last_error text,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON schedules (organization_id, id);
CREATE INDEX ON schedules (next_run_at) WHERE next_run_at IS NOT NULL;
SELECT protect_tenant_table('schedules');
CREATE POLICY for_author_and_admins ON schedules AS RESTRICTIVE TO legwork_app
    USING (user_id = (SELECT current_member()) OR (SELECT is_admin()));
GRANT SELECT (id, organization_id, user_id, cron, timezone, next_run_at), UPDATE (next_run_at) ON schedules TO legwork_system;
CREATE POLICY system_fires ON schedules TO legwork_system USING (true);

CREATE TABLE webhooks (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    events text[] NOT NULL,
    -- The URL, which may hold a token, and the signing secret; encrypted.
    target bytea NOT NULL,
    -- Of each delivery: the job kind's policy, which SQL cannot ask for.
    max_attempts integer NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON webhooks (organization_id, id);
SELECT protect_tenant_table('webhooks');
GRANT SELECT (id, organization_id, user_id, events, max_attempts) ON webhooks TO legwork_system;
CREATE POLICY system_announces ON webhooks FOR SELECT TO legwork_system USING (true);

CREATE FUNCTION new_uuid_v7() RETURNS uuid LANGUAGE sql VOLATILE
RETURN overlay(replace(gen_random_uuid()::text, '-', '')
               PLACING lpad(to_hex((extract(epoch FROM clock_timestamp()) * 1000)::bigint), 12, '0') || '7' FROM 1)::uuid;

-- Queues a delivery to each webhook that wants the event, in the transaction of the change that it announces.
CREATE FUNCTION announce(organization uuid, event text, data jsonb) RETURNS void LANGUAGE plpgsql
SET role = legwork_system AS $$
DECLARE
    deliveries uuid[];
BEGIN
    WITH added AS (
        INSERT INTO jobs (id, organization_id, user_id, priority, kind, max_attempts, payload)
        SELECT new_uuid_v7(), organization_id, user_id, 0, 'webhook', max_attempts, jsonb_build_object(
            'webhook_id', id, 'event', jsonb_build_object('type', event, 'timestamp', now(), 'data', data))
        FROM webhooks WHERE organization_id = organization AND event = ANY (events)
        RETURNING id
    )
    SELECT array_agg(id) INTO deliveries FROM added;
    IF deliveries IS NOT NULL THEN
        PERFORM queue_jobs(deliveries);
    END IF;
END $$;

-- Its arguments are the event, and then the columns that the event carries.
CREATE FUNCTION announce_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM announce(NEW.organization_id, TG_ARGV[0],
        (SELECT jsonb_object_agg(key, value) FROM jsonb_each(to_jsonb(NEW)) WHERE key = ANY (TG_ARGV[1:])));
    RETURN NULL;
END $$;

-- A batch speaks for its rows.
CREATE TRIGGER announce_end AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.status <> OLD.status AND NEW.status NOT IN ('queued', 'running', 'waiting') AND NEW.batch_id IS NULL)
    EXECUTE FUNCTION announce_row('run.ended', 'id', 'job_id', 'workflow_id', 'status', 'outcome', 'error_code');
CREATE TRIGGER announce_end AFTER UPDATE OF status ON batches FOR EACH ROW
    WHEN (NEW.status <> OLD.status AND NEW.status IN ('succeeded', 'failed', 'cancelled'))
    EXECUTE FUNCTION announce_row('batch.ended', 'id', 'workflow_id', 'status');
CREATE TRIGGER announce_pause AFTER UPDATE OF pause_reason ON batches FOR EACH ROW
    WHEN (OLD.pause_reason IS NULL AND NEW.pause_reason IS NOT NULL)
    EXECUTE FUNCTION announce_row('batch.paused', 'id', 'workflow_id', 'status');
-- A failed delivery is not announced: that would be another delivery.
CREATE TRIGGER announce_failure AFTER UPDATE OF status ON jobs FOR EACH ROW
    WHEN (NEW.status = 'failed' AND OLD.status <> 'failed' AND NEW.kind <> 'webhook' AND NEW.priority = 0)
    EXECUTE FUNCTION announce_row('job.failed', 'id', 'kind');

CREATE INDEX workflows_forks ON workflows (marketplace_source_workflow_id) WHERE marketplace_source_workflow_id IS NOT NULL;
CREATE FUNCTION announce_upstream_change() RETURNS trigger LANGUAGE plpgsql SET role = legwork_system AS $$
BEGIN
    PERFORM announce(organization_id, 'workflow.upstream_changed',
                     jsonb_build_object('id', id, 'source_workflow_id', NEW.workflow_id, 'version', NEW.version))
    FROM workflows WHERE marketplace_source_workflow_id = NEW.workflow_id AND deleted_at IS NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER announce_upstream_change AFTER UPDATE OF version ON listings FOR EACH ROW
    WHEN (NEW.version <> OLD.version) EXECUTE FUNCTION announce_upstream_change();
