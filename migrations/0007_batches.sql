CREATE TABLE batches (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    workflow_version integer NOT NULL,
    status text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'paused', 'succeeded', 'failed', 'cancelled')),
    pause_reason text,
    -- The names of the input's columns, encrypted.
    columns bytea NOT NULL,
    -- Batches in one lane share its slots: those that sign in with the same login have the same lane.
    lane uuid NOT NULL,
    concurrency integer NOT NULL,
    -- Rows run one at a time until one has succeeded, and again after each failure.
    last_row_succeeded boolean NOT NULL DEFAULT false,
    failures_in_a_row integer NOT NULL DEFAULT 0,
    failing_step integer,
    created_at timestamptz NOT NULL DEFAULT now(),
    ended_at timestamptz
) WITH (fillfactor = 50);
CREATE INDEX ON batches (organization_id, id);
CREATE INDEX ON batches (lane, id) WHERE status = 'running';
SELECT protect_tenant_table('batches');
CREATE POLICY for_author_and_admins ON batches AS RESTRICTIVE TO legwork_app
    USING (user_id = (SELECT current_member()) OR (SELECT is_admin()));

-- A row of a batch is a run. While it is `held`, its job is not in the queue.
ALTER TABLE runs ADD batch_id uuid, ADD batch_row integer, ADD held boolean NOT NULL DEFAULT false;
CREATE INDEX ON runs (batch_id, batch_row) INCLUDE (status) WHERE batch_id IS NOT NULL;
CREATE INDEX ON runs (organization_id, id) WHERE batch_id IS NULL;
CREATE INDEX ON runs (organization_id, user_id, id) WHERE batch_id IS NULL;
CREATE INDEX ON runs (workflow_id, id) WHERE batch_id IS NULL AND workflow_id IS NOT NULL;
CREATE INDEX ON runs (organization_id, status, id) WHERE batch_id IS NULL AND status <> 'succeeded';
CREATE INDEX runs_held ON runs (batch_id, batch_row) WHERE held AND status = 'queued';
CREATE INDEX runs_under_way ON runs (batch_id)
    WHERE batch_id IS NOT NULL AND NOT held AND status IN ('queued', 'running', 'waiting');

GRANT SELECT (id, organization_id, workflow_id, status, lane, concurrency, last_row_succeeded, failures_in_a_row, failing_step),
      UPDATE (status, pause_reason, last_row_succeeded, failures_in_a_row, failing_step, ended_at)
    ON batches TO legwork_system;
CREATE POLICY system_advances ON batches TO legwork_system USING (true);
GRANT SELECT (job_id, batch_id, batch_row, held), UPDATE (held) ON runs TO legwork_system;

CREATE FUNCTION lock_lane(lane uuid) RETURNS void LANGUAGE sql
RETURN pg_advisory_xact_lock(hashtextextended(lane::text, 0));

-- Ends the lane's batches that have no rows left, and fills its free slots from the oldest one that has.
-- It runs as the system, since a lane may hold a colleague's batch.
CREATE FUNCTION advance_lane(of_lane uuid) RETURNS void LANGUAGE plpgsql
SET role = legwork_system SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off AS $$
DECLARE
    batch record;
    under_way integer;
    taken integer := 0;
    next_jobs uuid[];
BEGIN
    PERFORM lock_lane(of_lane);
    FOR batch IN SELECT id FROM batches WHERE lane = of_lane AND status = 'running' ORDER BY id LOOP
        SELECT count(*) INTO under_way FROM runs
        WHERE batch_id = batch.id AND NOT held AND status IN ('queued', 'running', 'waiting');
        taken := taken + under_way;
        IF under_way = 0 AND NOT EXISTS (SELECT FROM runs WHERE batch_id = batch.id AND held AND status = 'queued') THEN
            UPDATE batches SET ended_at = now(), status = CASE
                WHEN EXISTS (SELECT FROM runs WHERE batch_id = batch.id AND status <> 'succeeded') THEN 'failed'
                ELSE 'succeeded' END
            WHERE id = batch.id;
            PERFORM pg_notify('legwork_changed', batch.id::text);
        END IF;
    END LOOP;

    SELECT id, CASE WHEN last_row_succeeded THEN concurrency ELSE 1 END AS slots INTO batch FROM batches b
    WHERE lane = of_lane AND status = 'running'
        AND (SELECT true FROM runs WHERE batch_id = b.id AND held AND status = 'queued' LIMIT 1)
    ORDER BY id LIMIT 1;
    IF FOUND AND batch.slots > taken THEN
        WITH released AS (
            UPDATE runs SET held = false WHERE id = ANY (ARRAY(
                SELECT id FROM runs WHERE batch_id = batch.id AND held AND status = 'queued'
                ORDER BY batch_row LIMIT batch.slots - taken))
            RETURNING job_id
        )
        SELECT array_agg(job_id) INTO next_jobs FROM released;
        PERFORM queue_jobs(next_jobs);
    END IF;
END $$;

-- In the transaction that ends a row, however it ends, so that a crash neither repeats a row nor stalls a batch.
CREATE FUNCTION batch_follows_run() RETURNS trigger LANGUAGE plpgsql SET role = legwork_system AS $$
DECLARE
    failures_before_pause CONSTANT integer := 5;
    its_lane uuid := (SELECT lane FROM batches WHERE id = NEW.batch_id);
    failed boolean := NEW.status IN ('failed', 'needs_review') AND OLD.status IN ('queued', 'running', 'waiting');
    batch record;
BEGIN
    IF NEW.held AND NEW.status = 'queued' AND OLD.job_id = NEW.job_id THEN
        -- Its job was retried on its own, and is in the queue.
        UPDATE runs SET held = false WHERE id = NEW.id;
    ELSIF NEW.held AND (SELECT status <> 'running' FROM batches WHERE id = NEW.batch_id) THEN
        RETURN NULL;
    END IF;
    PERFORM lock_lane(its_lane);
    UPDATE batches SET
        status = CASE WHEN status IN ('succeeded', 'failed') THEN 'running' ELSE status END,
        ended_at = CASE WHEN status = 'cancelled' THEN now() END,
        last_row_succeeded = NEW.status = 'succeeded',
        failures_in_a_row = CASE WHEN NEW.status = 'succeeded' THEN 0 WHEN NOT failed THEN failures_in_a_row
                                 WHEN failing_step IS NOT DISTINCT FROM NEW.error_step THEN failures_in_a_row + 1 ELSE 1 END,
        failing_step = CASE WHEN failed THEN NEW.error_step ELSE failing_step END
    WHERE id = NEW.batch_id RETURNING status, failures_in_a_row INTO batch;

    IF failed AND batch.status = 'running'
        AND (batch.failures_in_a_row >= failures_before_pause OR NEW.error_code IN ('login_refused', 'login_paused'))
        AND EXISTS (SELECT FROM runs WHERE batch_id = NEW.batch_id AND held AND status = 'queued')
    THEN
        UPDATE batches SET status = 'paused', pause_reason = CASE
            WHEN NEW.error_code LIKE 'login%' THEN 'the portal refused the login'
            ELSE format('%s rows in a row failed at step %s, the last with %s',
                        batch.failures_in_a_row, coalesce(NEW.error_step, 0), NEW.error_code) END
        WHERE id = NEW.batch_id;
        PERFORM pg_notify('legwork_changed', NEW.batch_id::text);
    END IF;
    PERFORM advance_lane(its_lane);
    RETURN NULL;
END $$;
CREATE TRIGGER batch_follows_run AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.batch_id IS NOT NULL AND NEW.status <> OLD.status AND NEW.status NOT IN ('running', 'waiting'))
    EXECUTE FUNCTION batch_follows_run();
