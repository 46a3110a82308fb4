-- Every bytea column here is encrypted evidence.
CREATE TABLE runs (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    -- An imported run has no job.
    job_id uuid,
    status text NOT NULL DEFAULT 'queued'
        CHECK (status IN ('queued', 'running', 'waiting', 'succeeded', 'failed', 'cancelled', 'needs_review')),
    driver text CHECK (driver IN ('model', 'workflow', 'caller', 'recording')),
    workflow_id uuid,
    workflow_version integer,
    -- What was asked for; null once the evidence is erased.
    request bytea,
    result bytea,
    -- While `waiting`: what the caller is shown. Then the caller's action, until the worker has taken it.
    question bytea,
    decision bytea,
    outcome text,
    error_code text,
    error_step integer,
    model_calls integer NOT NULL DEFAULT 0,
    input_tokens bigint NOT NULL DEFAULT 0,
    output_tokens bigint NOT NULL DEFAULT 0,
    synthesis_job_id uuid,
    created_at timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz,
    ended_at timestamptz,
    evidence_expires_at timestamptz
) WITH (fillfactor = 80);
CREATE INDEX ON runs (evidence_expires_at) WHERE evidence_expires_at IS NOT NULL;
SELECT protect_tenant_table('runs');
CREATE POLICY for_author_and_admins ON runs AS RESTRICTIVE TO legwork_app
    USING (user_id = (SELECT current_member()) OR (SELECT is_admin()));

CREATE TABLE run_steps (
    run_id uuid NOT NULL,
    number integer NOT NULL,
    organization_id uuid NOT NULL,
    has_screenshot boolean NOT NULL,
    record bytea NOT NULL,
    -- The page as data, compressed, for synthesis. Replays keep none.
    page bytea,
    PRIMARY KEY (run_id, number)
);
SELECT protect_tenant_table('run_steps');
CREATE POLICY follows_run ON run_steps AS RESTRICTIVE TO legwork_app
    USING ((SELECT true FROM runs WHERE runs.id = run_id));

-- Uploads, and the downloads of runs. The bytes are in the file store.
CREATE TABLE files (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    run_id uuid,
    name bytea NOT NULL,
    size bigint NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON files (run_id) WHERE run_id IS NOT NULL;
SELECT protect_tenant_table('files');
CREATE POLICY downloads_follow_run ON files AS RESTRICTIVE TO legwork_app
    USING (run_id IS NULL OR (SELECT true FROM runs WHERE runs.id = run_id));

-- Across tenants, a run's status can be moved and its evidence erased, but none of it can be read.
GRANT SELECT (id, organization_id, status, evidence_expires_at),
      UPDATE (status, request, result, question, decision, outcome, error_code, error_step, ended_at, evidence_expires_at)
    ON runs TO legwork_system;
CREATE POLICY system_follows_jobs ON runs TO legwork_system USING (true);
GRANT SELECT (run_id), DELETE ON run_steps, files TO legwork_system;
CREATE POLICY system_erases ON run_steps TO legwork_system USING (true);
CREATE POLICY system_erases ON files TO legwork_system USING (run_id IS NOT NULL);
GRANT UPDATE (params, error) ON invocations TO legwork_system;

-- Counts those of colleagues too.
CREATE INDEX runs_queued ON runs (organization_id) WHERE status = 'queued';
CREATE FUNCTION queued_runs() RETURNS bigint LANGUAGE sql STABLE SET role = legwork_system AS $$
    SELECT count(*) FROM runs WHERE organization_id = (SELECT current_organization()) AND status = 'queued'
$$;

-- A run's handler ends the run and its job together. This covers every other way in which the job moves: a cancel
-- while it waits, a retry, a lost worker, a panic.
CREATE FUNCTION run_follows_job() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    run uuid := (NEW.payload ->> 'run_id')::uuid;
    ending text := CASE WHEN NEW.status = 'cancelled' THEN 'cancelled'
                        WHEN NEW.wrote_at_step IS NULL THEN 'failed' ELSE 'needs_review' END;
BEGIN
    IF NEW.status IN ('queued', 'retrying') THEN
        UPDATE runs SET status = 'queued', result = NULL, question = NULL, decision = NULL, outcome = NULL,
                        error_code = NULL, error_step = NULL, ended_at = NULL
        WHERE id = run AND status <> 'queued';
        UPDATE invocations SET success = NULL, error_code = NULL, finished_at = NULL
        WHERE run_id = run AND success IS NOT NULL;
    ELSE
        UPDATE runs SET status = ending, question = NULL, decision = NULL, ended_at = now(),
                        error_code = CASE WHEN ending <> 'cancelled' THEN 'interrupted' END, error_step = NEW.wrote_at_step
        WHERE id = run AND status IN ('queued', 'running', 'waiting');
        IF FOUND THEN
            UPDATE invocations SET success = CASE WHEN ending = 'failed' THEN false END, finished_at = now()
            WHERE run_id = run;
        END IF;
    END IF;
    PERFORM pg_notify('legwork_changed', run::text);
    RETURN NULL;
END $$;
CREATE TRIGGER run_follows_job AFTER UPDATE OF status ON jobs FOR EACH ROW
    WHEN (NEW.kind = 'agent_run' AND NEW.status <> OLD.status AND NEW.status NOT IN ('running', 'succeeded'))
    EXECUTE FUNCTION run_follows_job();
