-- A portal may keep the open record in its session, so each session of a login serves one run at a time.
ALTER TABLE logins ADD sessions integer NOT NULL DEFAULT 1;
GRANT SELECT (id, sessions) ON logins TO legwork_system;

CREATE TABLE login_sessions (
    login_id uuid NOT NULL,
    -- From 1.
    number integer NOT NULL,
    organization_id uuid NOT NULL,
    -- Encrypted cookies and storage.
    state bytea NOT NULL,
    PRIMARY KEY (login_id, number)
);

-- The tables' owner may be no superuser, and would see no rows to copy.
ALTER TABLE logins NO FORCE ROW LEVEL SECURITY;
INSERT INTO login_sessions SELECT id, 1, organization_id, state FROM logins WHERE state IS NOT NULL;
ALTER TABLE login_sessions ADD FOREIGN KEY (login_id) REFERENCES logins ON DELETE CASCADE;
ALTER TABLE logins FORCE ROW LEVEL SECURITY, DROP state, DROP generation, DROP signing_run_id, DROP signing_until;
SELECT protect_tenant_table('login_sessions');
GRANT SELECT (login_id, number), DELETE ON login_sessions TO legwork_system;
CREATE POLICY system_forgets ON login_sessions TO legwork_system USING (true);

-- A job's place in the line for a login's sessions, and then its hold on one. It needs no timeout of its own: it ends
-- with the job's attempt, however that ends. It outlives a login that is forgotten meanwhile.
CREATE TABLE session_claims (
    job_id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    login_id uuid NOT NULL,
    priority smallint NOT NULL,
    -- Null while it waits.
    number integer,
    -- False while the session is kept for a job that has yet to wake.
    is_taken boolean NOT NULL DEFAULT false,
    is_signing_in boolean NOT NULL DEFAULT false
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
CREATE UNIQUE INDEX session_claims_held ON session_claims (login_id, number) WHERE number IS NOT NULL;
CREATE INDEX session_claims_waiting ON session_claims (login_id, priority, job_id) WHERE number IS NULL;
SELECT protect_tenant_table('session_claims');
GRANT SELECT, INSERT, UPDATE, DELETE ON session_claims TO legwork_system;
CREATE POLICY system_shares ON session_claims TO legwork_system USING (true);

-- Gives the login's free sessions to those who wait, interactive runs first, and wakes them.
CREATE FUNCTION share_sessions(login uuid) RETURNS void LANGUAGE plpgsql
SET role = legwork_system SET enable_seqscan = off AS $$
DECLARE
    allowed integer;
    held integer[];
    free integer;
    served uuid;
BEGIN
    PERFORM lock_lane(login);
    allowed := coalesce((SELECT sessions FROM logins WHERE id = login), 1);
    held := ARRAY(SELECT number FROM session_claims WHERE login_id = login AND number IS NOT NULL);
    FOR free IN SELECT number FROM generate_series(1, allowed) AS number WHERE number <> ALL (held)
                ORDER BY number LIMIT greatest(allowed - cardinality(held), 0)
    LOOP
        UPDATE session_claims SET number = free WHERE job_id = (
            SELECT job_id FROM session_claims WHERE login_id = login AND number IS NULL ORDER BY priority, job_id LIMIT 1)
        RETURNING job_id INTO served;
        EXIT WHEN served IS NULL;
        -- A row that is locked is being claimed or cancelled.
        UPDATE job_queue SET run_at = now(), due = true
        WHERE job_id = (SELECT job_id FROM job_queue WHERE job_id = served FOR UPDATE SKIP LOCKED);
        IF FOUND THEN
            PERFORM pg_notify('legwork_changed', 'agent_run');
        END IF;
    END LOOP;
END $$;

CREATE FUNCTION end_session_claim(job uuid) RETURNS void LANGUAGE plpgsql
SET role = legwork_system SET enable_seqscan = off AS $$
DECLARE
    login uuid := (SELECT login_id FROM session_claims WHERE job_id = job);
BEGIN
    IF login IS NOT NULL THEN
        PERFORM lock_lane(login);
        DELETE FROM session_claims WHERE job_id = job;
        PERFORM share_sessions(login), pg_notify('legwork_changed', login::text);
    END IF;
END $$;

CREATE FUNCTION session_follows_job() RETURNS trigger LANGUAGE plpgsql
SET role = legwork_system SET enable_seqscan = off AS $$
DECLARE
    claim session_claims;
BEGIN
    PERFORM lock_lane(login_id) FROM session_claims WHERE job_id = NEW.id;
    SELECT * INTO claim FROM session_claims WHERE job_id = NEW.id;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    IF NEW.status = 'queued' AND NOT claim.is_taken THEN
        -- It waits in line, unless its turn came while it was stepping back.
        UPDATE jobs SET run_at = now() WHERE id = NEW.id AND claim.number IS NOT NULL;
        RETURN NULL;
    END IF;
    -- The portal may still be working on a lost attempt's write, which must not meet the next run's record.
    DELETE FROM login_sessions WHERE (login_id, number) = (claim.login_id, claim.number)
        AND NEW.status = 'retrying' AND NEW.wrote_at_step IS NOT NULL;
    PERFORM end_session_claim(NEW.id);
    RETURN NULL;
END $$;
-- By its name it fires after `run_follows_job`, so that a batch's lock is taken before a login's.
CREATE TRIGGER session_follows_job AFTER UPDATE OF status ON jobs FOR EACH ROW
    WHEN (NEW.kind = 'agent_run' AND NEW.status <> OLD.status AND NEW.status <> 'running')
    EXECUTE FUNCTION session_follows_job();
