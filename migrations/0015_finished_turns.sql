-- The turns of a run's loops whose writes are done, so that a retry passes over them.
CREATE TABLE finished_turns (
    run_id uuid NOT NULL,
    number integer NOT NULL,
    organization_id uuid NOT NULL,
    -- Sealed: the turn's values, and what it extracted.
    turn bytea NOT NULL,
    PRIMARY KEY (run_id, number)
);
SELECT protect_tenant_table('finished_turns');
CREATE POLICY follows_run ON finished_turns AS RESTRICTIVE TO legwork_app
    USING ((SELECT true FROM runs WHERE runs.id = run_id));
GRANT SELECT (run_id), DELETE ON finished_turns TO legwork_system;
CREATE POLICY system_erases ON finished_turns TO legwork_system USING (true);
