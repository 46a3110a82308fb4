CREATE TABLE workflows (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    created_by_user_id uuid NOT NULL,
    definition jsonb NOT NULL,
    name text NOT NULL GENERATED ALWAYS AS (definition ->> 'name') STORED,
    portal text GENERATED ALWAYS AS (definition ->> 'portal') STORED,
    origins jsonb GENERATED ALWAYS AS (definition -> 'origins') STORED,
    scope text NOT NULL CHECK (scope IN ('user', 'org')),
    visibility text NOT NULL CHECK (visibility IN ('approved', 'pending_approval', 'rejected')),
    reviewed_by_user_id uuid,
    rejection_reason text,
    enabled boolean NOT NULL DEFAULT true,
    current_version integer NOT NULL DEFAULT 1,
    -- The version since which a step's number has meant the same step.
    numbered_since_version integer NOT NULL DEFAULT 1,
    -- Goes up with every change that a copy must follow.
    revision bigint NOT NULL DEFAULT 1,
    source_run_id uuid,
    -- For a fork: its source, and the published version that it last took, which is the base of the next merge.
    marketplace_source_workflow_id uuid,
    upstream_version integer,
    upstream_definition jsonb,
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    deleted_at timestamptz,
    CHECK (num_nulls(marketplace_source_workflow_id, upstream_version, upstream_definition) IN (0, 3))
);
CREATE UNIQUE INDEX workflows_live_name ON workflows (organization_id, name) WHERE deleted_at IS NULL;
CREATE INDEX ON workflows (organization_id, id) WHERE deleted_at IS NULL;
CREATE INDEX ON workflows (organization_id, portal, id) WHERE deleted_at IS NULL;
SELECT protect_tenant_table('workflows');
CREATE POLICY private_to_author ON workflows AS RESTRICTIVE TO legwork_app
    USING (scope = 'org' OR created_by_user_id = (SELECT current_member()) OR (SELECT is_admin()));

-- What lists, search and tools offer. An admin reaches a colleague's private workflow by its id alone.
CREATE VIEW listed_workflows WITH (security_invoker) AS
SELECT * FROM workflows
WHERE deleted_at IS NULL AND (scope = 'org' OR created_by_user_id = (SELECT current_member()));

-- A version that was replaced, with the change that replaced it.
CREATE TABLE workflow_versions (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL REFERENCES workflows,
    version_number integer NOT NULL,
    definition jsonb NOT NULL,
    change_kind text NOT NULL CHECK (change_kind IN ('edit', 'heal', 'rollback', 'pull')),
    change_summary text NOT NULL,
    changed_by_user_id uuid NOT NULL,
    -- The looks that a heal added, and whether a rollback has gone back past it.
    healed_looks jsonb NOT NULL DEFAULT '[]',
    heal_rejected boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (workflow_id, version_number)
);
CREATE INDEX ON workflow_versions (workflow_id) WHERE heal_rejected;
SELECT protect_tenant_table('workflow_versions');

-- The frozen version that other organizations see. The row outlives unpublishing, to keep its count.
CREATE TABLE listings (
    workflow_id uuid PRIMARY KEY REFERENCES workflows,
    organization_id uuid NOT NULL,
    published boolean NOT NULL DEFAULT true,
    version integer NOT NULL,
    definition jsonb NOT NULL,
    portal text GENERATED ALWAYS AS (definition ->> 'portal') STORED,
    install_count bigint NOT NULL DEFAULT 0,
    published_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON listings (portal, workflow_id) WHERE published;
SELECT protect_tenant_table('listings');
GRANT SELECT (workflow_id, published, version, definition, portal, install_count, published_at), UPDATE (install_count)
    ON listings TO legwork_system;
CREATE POLICY system_reads ON listings FOR SELECT TO legwork_system USING (published);
CREATE POLICY system_counts ON listings FOR UPDATE TO legwork_system USING (published);

-- These three functions are all that a tenant's transaction can learn of, or do to, another tenant's listings.
CREATE FUNCTION published_listings(ids uuid[])
RETURNS TABLE (id uuid, version integer, definition jsonb, install_count bigint, published_at timestamptz)
LANGUAGE sql STABLE SET role = legwork_system AS $$
    SELECT workflow_id, version, definition, install_count, published_at
    FROM listings WHERE workflow_id = ANY (ids) AND published
$$;

CREATE FUNCTION published_listing_ids(of_portal text, before uuid, most bigint) RETURNS SETOF uuid
LANGUAGE plpgsql STABLE SET role = legwork_system SET plan_cache_mode = force_custom_plan AS $$
BEGIN
    RETURN QUERY SELECT workflow_id FROM listings
    WHERE published AND (of_portal IS NULL OR portal = of_portal) AND workflow_id < before
    ORDER BY workflow_id DESC LIMIT most;
END $$;

CREATE FUNCTION count_install(id uuid) RETURNS void LANGUAGE sql SET role = legwork_system AS $$
    UPDATE listings SET install_count = install_count + 1 WHERE workflow_id = id AND published
$$;

-- No foreign key to the workflow: checking one locks its row, and thousands of runs start at once.
CREATE TABLE invocations (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    version integer NOT NULL,
    user_id uuid NOT NULL,
    -- Null when the caller runs the actions in a browser of its own.
    run_id uuid,
    -- Both are encrypted; null once erased.
    params bytea,
    error bytea,
    -- Null until the outcome is known.
    success boolean,
    actions_executed integer,
    error_code text,
    healed_steps integer[] NOT NULL DEFAULT '{}',
    refused_step integer,
    created_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);
CREATE INDEX ON invocations (workflow_id, id);
CREATE UNIQUE INDEX ON invocations (run_id) WHERE run_id IS NOT NULL;
SELECT protect_tenant_table('invocations');
-- A run must be able to end after its workflow was made private.
CREATE POLICY follows_workflow ON invocations AS RESTRICTIVE TO legwork_app
    USING (user_id = (SELECT current_member()) OR (SELECT true FROM workflows WHERE workflows.id = workflow_id));

-- Sums over invocations, kept by trigger in the same transaction, so that stats cost the same after a million runs.
-- A key has as many rows as there have been writers at once, and its value is their sum.
CREATE TABLE invocation_tallies (
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    facet text NOT NULL CHECK (facet IN ('user', 'day', 'step')),
    -- A user's id, a day in UTC, or `version.step`.
    key text COLLATE "C" NOT NULL,
    -- For a step, a success is a heal and a failure is a refusal.
    uses bigint NOT NULL,
    successes bigint NOT NULL,
    failures bigint NOT NULL,
    last_used_at timestamptz NOT NULL
) WITH (fillfactor = 50);
CREATE INDEX ON invocation_tallies (workflow_id, facet, key);
SELECT protect_tenant_table('invocation_tallies');

-- A scalar subquery is always an index lookup; EXISTS may be planned as a scan of every workflow.
CREATE POLICY follows_workflow ON invocation_tallies AS RESTRICTIVE FOR SELECT TO legwork_app
    USING ((SELECT true FROM workflows WHERE workflows.id = workflow_id));
CREATE POLICY follows_workflow ON workflow_versions AS RESTRICTIVE TO legwork_app
    USING ((SELECT true FROM workflows WHERE workflows.id = workflow_id));
CREATE POLICY follows_workflow ON listings AS RESTRICTIVE TO legwork_app
    USING ((SELECT true FROM workflows WHERE workflows.id = workflow_id));

CREATE FUNCTION tally_invocations() RETURNS trigger LANGUAGE plpgsql
-- Plans are kept for the life of a connection, and one made while the table was small would scan it.
SET enable_seqscan = off AS $$
DECLARE
    replaced invocations[] = '{}';
    delta invocation_tallies;
    free_row tid;
BEGIN
    IF TG_OP = 'UPDATE' THEN
        replaced = ARRAY(SELECT old_rows::invocations FROM old_rows);
    END IF;
    FOR delta IN
        SELECT i.organization_id, i.workflow_id, f.facet, f.key, sum(i.sign),
               sum(i.sign * (f.success IS TRUE)::int), sum(i.sign * (f.success IS FALSE)::int), max(i.created_at)
        FROM (SELECT 1 AS sign, * FROM new_rows UNION ALL SELECT -1, * FROM unnest(replaced)) i,
        LATERAL (
            VALUES ('user', i.user_id::text, i.success),
                   ('day', to_char(i.created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD'), i.success),
                   ('step', i.version || '.' || i.refused_step, false)
            UNION ALL SELECT 'step', i.version || '.' || step, true FROM unnest(i.healed_steps) step
        ) f (facet, key, success)
        WHERE f.key IS NOT NULL
        GROUP BY 1, 2, 3, 4
    LOOP
        CONTINUE WHEN (delta.uses, delta.successes, delta.failures) = (0, 0, 0);
        -- Never waits for another writer: when every row of the key is taken, it adds one.
        SELECT ctid INTO free_row FROM invocation_tallies
        WHERE workflow_id = delta.workflow_id AND facet = delta.facet AND key = delta.key
        LIMIT 1 FOR UPDATE SKIP LOCKED;
        IF FOUND THEN
            UPDATE invocation_tallies
            SET uses = uses + delta.uses, successes = successes + delta.successes, failures = failures + delta.failures,
                last_used_at = greatest(last_used_at, delta.last_used_at)
            WHERE ctid = free_row;
        ELSE
            INSERT INTO invocation_tallies VALUES (delta.*);
        END IF;
    END LOOP;
    RETURN NULL;
END $$;
CREATE TRIGGER tally_inserts AFTER INSERT ON invocations REFERENCING NEW TABLE AS new_rows
    FOR EACH STATEMENT EXECUTE FUNCTION tally_invocations();
CREATE TRIGGER tally_updates AFTER UPDATE ON invocations REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
    FOR EACH STATEMENT EXECUTE FUNCTION tally_invocations();

-- An operator's cancel or retry of a job changes its invocation's outcome, and with it the tallies.
GRANT SELECT (run_id, success), UPDATE (success, error_code, finished_at) ON invocations TO legwork_system;
CREATE POLICY system_ends ON invocations TO legwork_system USING (true);
GRANT SELECT, INSERT, UPDATE ON invocation_tallies TO legwork_system;
CREATE POLICY system_tallies ON invocation_tallies TO legwork_system USING (true);

CREATE VIEW workflow_stats WITH (security_invoker) AS
SELECT w.id AS workflow_id, w.organization_id, w.name, t.*
FROM workflows w, LATERAL (
    SELECT coalesce(sum(uses), 0)::bigint AS use_count, coalesce(sum(successes), 0)::bigint AS success_count,
           coalesce(sum(failures), 0)::bigint AS failure_count, max(last_used_at) AS last_used_at,
           count(DISTINCT key) AS unique_users
    FROM invocation_tallies WHERE workflow_id = w.id AND facet = 'user'
) t
WHERE w.deleted_at IS NULL;

GRANT SELECT ON listed_workflows, workflow_stats TO legwork_app;
