-- No index on `jobs` reads a column that a successful attempt changes, and its pages are left part empty. So
-- claiming and finishing a job are heap-only updates, and the order of work lives in `job_queue`.
CREATE TABLE jobs (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    run_at timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz,
    finished_at timestamptz,
    -- The fence: only the holder of this lease may write for the job.
    lease_id uuid,
    attempts integer NOT NULL DEFAULT 0,
    max_attempts integer NOT NULL,
    wrote_at_step integer,
    lost_leases smallint NOT NULL DEFAULT 0,
    -- 0 is interactive, 1 is batch.
    priority smallint NOT NULL,
    cancel_requested boolean NOT NULL DEFAULT false,
    failed boolean NOT NULL GENERATED ALWAYS AS (status = 'failed') STORED,
    kind text NOT NULL,
    status text NOT NULL DEFAULT 'queued',
    payload jsonb NOT NULL,
    errors jsonb NOT NULL DEFAULT '[]',
    result jsonb
) WITH (fillfactor = 40);
CREATE INDEX jobs_of_organization ON jobs (organization_id, id);
CREATE INDEX jobs_failed ON jobs (id) WHERE failed;
CREATE INDEX jobs_to_cancel ON jobs (id) WHERE cancel_requested;
SELECT protect_tenant_table('jobs');
CREATE POLICY system_operates ON jobs TO legwork_system USING (true);

-- A row for each job that waits for a worker. A waiting job with no row here is withheld.
CREATE TABLE job_queue (
    job_id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    run_at timestamptz NOT NULL DEFAULT now(),
    priority smallint NOT NULL,
    -- False until a claim sees that `run_at` has come, so that claims never step over jobs that are backing off.
    due boolean NOT NULL DEFAULT true,
    kind text COLLATE "C" NOT NULL,
    coalesce_key uuid
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, autovacuum_vacuum_cost_delay = 0,
        vacuum_index_cleanup = on, vacuum_truncate = false);
CREATE INDEX job_queue_due ON job_queue (kind, priority, organization_id, job_id) WHERE due;
CREATE INDEX job_queue_later ON job_queue (kind, run_at) WHERE NOT due;
CREATE UNIQUE INDEX job_queue_coalesced ON job_queue (coalesce_key, kind, organization_id)
    WHERE coalesce_key IS NOT NULL;
SELECT protect_tenant_table('job_queue');
CREATE POLICY system_operates ON job_queue TO legwork_system USING (true);

-- One for each claim. Its worker renews it while any of its jobs runs, and then lets it lapse.
CREATE TABLE job_leases (
    id uuid PRIMARY KEY,
    expires_at timestamptz NOT NULL,
    job_ids uuid[] NOT NULL
);
ALTER TABLE job_leases ALTER job_ids SET STORAGE EXTERNAL;

CREATE TABLE job_workers (
    id uuid,
    kind text,
    slots integer NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (id, kind)
);

CREATE TABLE paused_queues (kind text PRIMARY KEY);

GRANT SELECT, INSERT, UPDATE, DELETE ON jobs, job_queue, job_leases, job_workers, paused_queues TO legwork_system;

-- Takes up to `slots` jobs under a new lease. Within each of `priorities`, organizations take turns in the order of
-- their ids, starting after the one in `last_served`. A turn is one short index scan, whatever else is waiting.
CREATE FUNCTION claim_jobs(
    of_kind text, slots integer, priorities smallint[], last_served uuid[], lease uuid, lease_seconds float8
) RETURNS TABLE (
    place bigint, id uuid, organization_id uuid, user_id uuid, priority smallint, payload text, attempts integer,
    max_attempts integer, wrote_at_step integer
) LANGUAGE plpgsql AS $$
#variable_conflict use_column
DECLARE
    lowest CONSTANT uuid := '00000000-0000-0000-0000-000000000000';
    highest CONSTANT uuid := 'ffffffff-ffff-ffff-ffff-ffffffffffff';
    claimed uuid[] := '{}';
    lane smallint;
    share integer;
    wanted integer;
    -- Those that got all they wanted. Null on the first lap, which begins part of the way round.
    turns_this_lap integer;
    after_organization uuid;
    after_job uuid;
    last_job uuid;
    turn record;
BEGIN
    IF EXISTS (SELECT FROM paused_queues WHERE kind = of_kind) THEN
        RETURN;
    END IF;
    UPDATE job_queue SET due = true WHERE job_id = ANY (ARRAY(
        SELECT job_id FROM job_queue WHERE kind = of_kind AND NOT due AND run_at <= now()
        ORDER BY run_at LIMIT 1000 FOR UPDATE SKIP LOCKED));

    FOREACH lane IN ARRAY priorities LOOP
        share := greatest(1, slots / 8);
        turns_this_lap := NULL;
        after_organization := last_served[lane + 1];
        after_job := highest;
        WHILE cardinality(claimed) < slots LOOP
            wanted := least(share, slots - cardinality(claimed));
            SELECT array_agg(ctid) AS tuples, array_agg(job_id) AS jobs, array_agg(organization_id) AS organizations
            INTO turn FROM (
                SELECT ctid, job_id, organization_id FROM job_queue
                WHERE kind = of_kind AND priority = lane AND due
                    AND (organization_id, job_id) > (after_organization, after_job)
                ORDER BY organization_id, job_id LIMIT wanted FOR UPDATE SKIP LOCKED
            ) AS next;
            IF turn.jobs IS NOT NULL THEN
                DELETE FROM job_queue WHERE ctid = ANY (turn.tuples);
                claimed := claimed || turn.jobs;
            END IF;
            IF cardinality(turn.jobs) = wanted THEN
                turns_this_lap := turns_this_lap + 1;
                after_organization := turn.organizations[wanted];
                after_job := highest;
                last_job := turn.jobs[wanted];
            ELSE
                EXIT WHEN turns_this_lap = 0;
                IF turns_this_lap = 1 THEN
                    -- Nobody else is waiting, so that turn goes on.
                    share := slots;
                    after_job := last_job;
                ELSE
                    after_organization := lowest;
                    after_job := lowest;
                END IF;
                turns_this_lap := 0;
            END IF;
        END LOOP;
    END LOOP;

    IF cardinality(claimed) > 0 THEN
        INSERT INTO job_leases VALUES (lease, now() + make_interval(secs => lease_seconds), claimed);
        RETURN QUERY
        UPDATE jobs SET status = 'running', lease_id = lease, attempts = attempts + 1, started_at = now()
        FROM unnest(claimed) WITH ORDINALITY AS taken (job_id, place)
        WHERE id = job_id AND status IN ('queued', 'retrying')
        RETURNING place, id, organization_id, user_id, priority, payload::text, attempts, max_attempts, wrote_at_step;
    END IF;
END $$;

-- Ends attempts that still hold their leases, and returns how many did. Those with a delay wait again, unless a
-- cancel was asked for. One that goes back to `queued` was snoozed, and gets its attempt back.
CREATE FUNCTION finish_jobs(
    ids uuid[], leases uuid[], statuses text[], results jsonb[], messages text[], delays float8[]
) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    ended uuid[];
    waiting uuid[];
BEGIN
    WITH finished AS (
        UPDATE jobs SET
            status = CASE WHEN delay IS NOT NULL AND cancel_requested THEN 'cancelled' ELSE new_status END,
            finished_at = CASE WHEN delay IS NULL OR cancel_requested THEN now() END,
            run_at = coalesce(now() + make_interval(secs => delay), run_at),
            attempts = attempts - (new_status = 'queued')::integer,
            errors = CASE WHEN message IS NULL THEN errors
                          ELSE errors || jsonb_build_object('attempt', attempts, 'at', now(), 'message', message) END,
            result = new_result, lease_id = NULL, cancel_requested = false
        FROM (SELECT unnest(ids), unnest(leases), unnest(statuses), unnest(results), unnest(messages), unnest(delays))
            AS ack (job_id, lease, new_status, new_result, message, delay)
        WHERE id = job_id AND lease_id = lease AND status = 'running'
        RETURNING id, finished_at
    )
    SELECT array_agg(id) FILTER (WHERE finished_at IS NOT NULL), array_agg(id) FILTER (WHERE finished_at IS NULL)
    INTO ended, waiting FROM finished;

    IF waiting IS NOT NULL THEN
        PERFORM queue_jobs(waiting);
    END IF;
    -- 200 ids fit in one notification.
    PERFORM pg_notify('legwork_changed', array_to_string(ended[first : first + 199], ','))
    FROM generate_series(1, cardinality(ended), 200) AS first;
    RETURN coalesce(cardinality(ended), 0) + coalesce(cardinality(waiting), 0);
END $$;

-- Puts waiting jobs in line for their `run_at`, and wakes their pools.
CREATE FUNCTION queue_jobs(ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO job_queue (job_id, organization_id, run_at, priority, due, kind)
    SELECT id, organization_id, run_at, priority, run_at <= now(), kind FROM jobs
    WHERE id = ANY (ids) AND status IN ('queued', 'retrying')
    ON CONFLICT (job_id) DO UPDATE SET run_at = excluded.run_at, due = excluded.due;
    PERFORM pg_notify('legwork_changed', kind) FROM jobs WHERE id = ANY (ids) AND run_at <= now();
END $$;

-- Gives the jobs of lapsed leases back to the queue, and returns how many. A lost attempt is not held against its
-- job, until the job has lost so many that it is likely to be what kills its workers.
CREATE FUNCTION rescue_jobs(max_lost_leases integer) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    lease record;
    held uuid[];
    lost record;
    rescued integer := 0;
BEGIN
    FOR lease IN SELECT id, job_ids FROM job_leases WHERE expires_at < now() FOR UPDATE SKIP LOCKED LOOP
        held := ARRAY(SELECT id FROM jobs WHERE id = ANY (lease.job_ids) AND lease_id = lease.id AND status = 'running');
        FOR lost IN
            UPDATE jobs SET lost_leases = lost_leases + 1, max_attempts = max_attempts + 1
            WHERE id = ANY (ARRAY(SELECT id FROM jobs WHERE id = ANY (held) AND lease_id = lease.id
                                  FOR NO KEY UPDATE SKIP LOCKED))
            RETURNING id, lost_leases < max_lost_leases AS again
        LOOP
            held := array_remove(held, lost.id);
            rescued := rescued + finish_jobs(
                ARRAY[lost.id], ARRAY[lease.id], ARRAY[CASE WHEN lost.again THEN 'retrying' ELSE 'failed' END], NULL,
                ARRAY['the worker stopped or lost the database during this attempt'],
                ARRAY[CASE WHEN lost.again THEN 0::float8 END]);
        END LOOP;
        -- A job that was locked is left for the next pass.
        DELETE FROM job_leases WHERE id = lease.id AND cardinality(held) = 0;
    END LOOP;
    RETURN rescued;
END $$;

-- A queue goes from empty to a million rows faster than its statistics follow. Leave the planner only index lookups.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['claim_jobs', 'finish_jobs', 'queue_jobs', 'rescue_jobs'] LOOP
        EXECUTE format('ALTER FUNCTION %I SET plan_cache_mode = force_generic_plan SET jit = off
                        SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
                        SET enable_hashjoin = off SET enable_mergejoin = off', name);
    END LOOP;
END $$;

-- What a request with an Idempotency-Key made. The key and the request are keyed hashes, and the answer is encrypted.
CREATE TABLE idempotency_keys (
    organization_id uuid,
    key bytea,
    user_id uuid NOT NULL,
    request bytea NOT NULL,
    -- Null only inside the transaction that does the work.
    answer bytea,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (organization_id, key)
);
CREATE INDEX ON idempotency_keys (expires_at);
SELECT protect_tenant_table('idempotency_keys');
CREATE POLICY system_operates ON idempotency_keys TO legwork_system USING (true);
GRANT SELECT, INSERT, UPDATE, DELETE ON idempotency_keys TO legwork_system;
