-- How an organization's replays are paced at one origin.
CREATE TABLE portals (
    organization_id uuid NOT NULL,
    origin text NOT NULL,
    runs_per_minute integer,
    last_start timestamptz,
    -- When the last of the runs that wait for the rate was told to come back.
    last_turn timestamptz,
    -- The back-off: how many times in a row it has begun, since when, and until when.
    faults integer NOT NULL DEFAULT 0,
    failing_since timestamptz,
    not_before timestamptz,
    PRIMARY KEY (organization_id, origin)
);
SELECT protect_tenant_table('portals');

ALTER TABLE runs
    -- Set as the run ends.
    ADD write_status text CHECK (write_status IN ('unwritten', 'written', 'unknown')),
    -- Why it went back to the queue.
    ADD waiting_for text CHECK (waiting_for IN ('session', 'portal', 'rate', 'earlier_row')),
    -- Since when it has met faults that may be its own.
    ADD failing_since timestamptz,
    -- A keyed hash of the workflow and the row's key.
    ADD row_key uuid;
CREATE INDEX ON runs (row_key) WHERE row_key IS NOT NULL;
GRANT SELECT (write_status, row_key, outcome), UPDATE (write_status, waiting_for, failing_since) ON runs TO legwork_system;

CREATE OR REPLACE FUNCTION run_follows_job() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    run uuid := (NEW.payload ->> 'run_id')::uuid;
    may_have_written boolean := NEW.wrote_at_step IS NOT NULL;
    ending text := CASE WHEN NEW.status = 'cancelled' THEN 'cancelled'
                        WHEN may_have_written THEN 'needs_review' ELSE 'failed' END;
BEGIN
    IF NEW.status IN ('queued', 'retrying') THEN
        UPDATE runs SET status = 'queued', result = NULL, question = NULL, decision = NULL, outcome = NULL,
                        error_code = NULL, error_step = NULL, write_status = NULL, ended_at = NULL
        WHERE id = run AND status <> 'queued';
        UPDATE invocations SET success = NULL, error_code = NULL, finished_at = NULL
        WHERE run_id = run AND success IS NOT NULL;
    ELSE
        UPDATE runs SET status = ending, question = NULL, decision = NULL, ended_at = now(), waiting_for = NULL,
            failing_since = NULL, error_step = NEW.wrote_at_step,
            error_code = CASE WHEN ending <> 'cancelled' THEN 'interrupted' WHEN may_have_written THEN 'may_have_written' END,
            write_status = CASE WHEN may_have_written THEN 'unknown' ELSE 'unwritten' END
        WHERE id = run AND status IN ('queued', 'running', 'waiting');
        IF FOUND THEN
            UPDATE invocations SET success = CASE WHEN ending = 'failed' THEN false END, finished_at = now()
            WHERE run_id = run;
        END IF;
    END IF;
    PERFORM pg_notify('legwork_changed', run::text);
    RETURN NULL;
END $$;

-- A row that steps back into the queue is still under way, and has not failed.
CREATE OR REPLACE TRIGGER batch_follows_run AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.batch_id IS NOT NULL AND NEW.status <> OLD.status AND NEW.status NOT IN ('running', 'waiting')
          AND NOT (NEW.status = 'queued' AND OLD.status IN ('running', 'waiting')))
    EXECUTE FUNCTION batch_follows_run();

-- The other row with this key that has most to say, a colleague's included. Rows with one key ask one at a time.
CREATE FUNCTION earlier_row(run uuid, key uuid) RETURNS TABLE (id uuid, standing text) LANGUAGE sql
SET role = legwork_system SET enable_seqscan = off AS $$
    SELECT lock_lane(key);
    SELECT id, standing FROM (
        SELECT runs.id, CASE
            WHEN runs.status = 'succeeded' THEN CASE WHEN outcome IS NULL OR write_status = 'written' THEN 'done' END
            WHEN write_status <> 'unwritten' THEN 'in_doubt'
            WHEN runs.status IN ('running', 'waiting') OR (runs.status = 'queued' AND wrote_at_step IS NOT NULL)
                THEN 'under_way' END AS standing
        FROM runs LEFT JOIN jobs ON jobs.id = job_id
        WHERE row_key = key AND runs.id <> run AND runs.organization_id = current_organization()
    ) AS rows
    WHERE standing IS NOT NULL ORDER BY standing LIMIT 1
$$;

GRANT SELECT (workflow_id), UPDATE (last_error) ON schedules TO legwork_system;
CREATE FUNCTION stop_schedules() RETURNS trigger LANGUAGE plpgsql SET role = legwork_system AS $$
BEGIN
    UPDATE schedules SET next_run_at = NULL, last_error = 'workflow_deleted'
    WHERE organization_id = NEW.organization_id AND workflow_id = NEW.id;
    RETURN NULL;
END $$;
CREATE TRIGGER stop_schedules AFTER UPDATE OF deleted_at ON workflows FOR EACH ROW
    WHEN (OLD.deleted_at IS NULL AND NEW.deleted_at IS NOT NULL) EXECUTE FUNCTION stop_schedules();

-- The tables' owner may be no superuser, and would see no rows to fill these from.
ALTER TABLE runs NO FORCE ROW LEVEL SECURITY;
ALTER TABLE jobs NO FORCE ROW LEVEL SECURITY;
ALTER TABLE schedules NO FORCE ROW LEVEL SECURITY;
ALTER TABLE workflows NO FORCE ROW LEVEL SECURITY;
-- Only the job knew whether a run wrote, and it may have been pruned. Runs that succeeded are left as they are.
UPDATE runs SET write_status = CASE
    WHEN status <> 'needs_review'
        AND coalesce((SELECT wrote_at_step IS NULL FROM jobs WHERE id = job_id), started_at IS NULL) THEN 'unwritten'
    ELSE 'unknown' END
WHERE status IN ('failed', 'cancelled', 'needs_review');
UPDATE schedules SET next_run_at = NULL, last_error = 'workflow_deleted'
WHERE workflow_id IN (SELECT id FROM workflows WHERE deleted_at IS NOT NULL);
ALTER TABLE runs FORCE ROW LEVEL SECURITY;
ALTER TABLE jobs FORCE ROW LEVEL SECURITY;
ALTER TABLE schedules FORCE ROW LEVEL SECURITY;
ALTER TABLE workflows FORCE ROW LEVEL SECURITY;
