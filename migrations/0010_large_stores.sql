-- Keeps lists, counts and the choice of a workflow as quick on a large store as on a small one.

-- The status, where neither `job_queue` nor `job_leases` would find the job. For an interactive job that succeeds at
-- once it stays null, so that its claim and its end remain heap-only updates.
ALTER TABLE jobs DROP failed, ADD indexed_status text GENERATED ALWAYS AS (
    CASE WHEN status IN ('retrying', 'failed', 'cancelled') OR (status = 'queued' AND priority = 1) THEN status END
) STORED;
CREATE INDEX jobs_of_status ON jobs (indexed_status, id) INCLUDE (kind) WHERE indexed_status IS NOT NULL;
CREATE INDEX jobs_of_kind ON jobs (kind, id);
CREATE INDEX jobs_of_user ON jobs (user_id, id);

-- Every running job is among these.
CREATE FUNCTION leased_jobs() RETURNS uuid[] LANGUAGE sql STABLE SET role = legwork_system AS $$
    SELECT ARRAY(SELECT unnest(job_ids) FROM job_leases)
$$;

-- A workflow's tags and origins. Row-level security lets no index serve a search inside `definition`.
CREATE TABLE workflow_labels (
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    private_to uuid,
    facet text NOT NULL CHECK (facet IN ('tag', 'origin')),
    -- Cut to what an index takes.
    label text NOT NULL,
    -- Beside an origin, so that a task is compared with it before any definition is read.
    instruction text,
    PRIMARY KEY (workflow_id, facet, label)
);
CREATE INDEX ON workflow_labels (organization_id, facet, label, workflow_id);

CREATE FUNCTION as_label(whole text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN left(whole, 500);

CREATE FUNCTION labels_of(workflow workflows) RETURNS SETOF workflow_labels LANGUAGE sql IMMUTABLE AS $$
    SELECT DISTINCT workflow.organization_id, workflow.id,
        CASE WHEN workflow.scope = 'user' THEN workflow.created_by_user_id END, facet, as_label(label),
        CASE WHEN facet = 'origin' THEN workflow.definition ->> 'instruction' END
    FROM (VALUES ('tag', workflow.definition -> 'tags'), ('origin', workflow.origins)) AS facets (facet, labels),
        jsonb_array_elements_text(labels) AS label
    WHERE workflow.deleted_at IS NULL
$$;

CREATE FUNCTION keep_labels() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    DELETE FROM workflow_labels WHERE workflow_id = OLD.id;
    INSERT INTO workflow_labels SELECT * FROM labels_of(NEW);
    RETURN NULL;
END $$;
CREATE TRIGGER keep_labels AFTER INSERT OR DELETE OR UPDATE OF definition, scope, deleted_at ON workflows
    FOR EACH ROW EXECUTE FUNCTION keep_labels();

CREATE INDEX ON workflows (organization_id, visibility, id) WHERE deleted_at IS NULL AND visibility <> 'approved';
CREATE INDEX ON workflows (organization_id, id) WHERE deleted_at IS NULL AND NOT enabled;
CREATE INDEX ON workflows (organization_id, scope, created_by_user_id, id) WHERE deleted_at IS NULL;

-- Most rows of a batch have succeeded or still wait, so these two spare a count of them.
ALTER TABLE batches ADD total integer NOT NULL DEFAULT 0, ADD succeeded integer NOT NULL DEFAULT 0;
GRANT SELECT (succeeded), UPDATE (succeeded) ON batches TO legwork_system;
CREATE INDEX runs_unsuccessful ON runs (batch_id, status)
    WHERE batch_id IS NOT NULL AND status IN ('failed', 'needs_review', 'cancelled');

CREATE FUNCTION count_success() RETURNS trigger LANGUAGE plpgsql SET role = legwork_system AS $$
BEGIN
    UPDATE batches SET succeeded = succeeded + CASE WHEN NEW.status = 'succeeded' THEN 1 ELSE -1 END
    WHERE id = NEW.batch_id;
    RETURN NULL;
END $$;
-- By its name it fires after `batch_follows_run`, which takes the lane's lock before the batch's.
CREATE TRIGGER count_success AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (NEW.batch_id IS NOT NULL AND (NEW.status = 'succeeded') <> (OLD.status = 'succeeded'))
    EXECUTE FUNCTION count_success();

-- The tables' owner may be no superuser, and would see no rows to fill these from.
ALTER TABLE workflows NO FORCE ROW LEVEL SECURITY;
ALTER TABLE runs NO FORCE ROW LEVEL SECURITY;
ALTER TABLE batches NO FORCE ROW LEVEL SECURITY;
INSERT INTO workflow_labels SELECT labels.* FROM workflows, labels_of(workflows) AS labels;
UPDATE batches SET (total, succeeded) = (
    SELECT count(*), count(*) FILTER (WHERE status = 'succeeded') FROM runs WHERE batch_id = batches.id);
ALTER TABLE workflows FORCE ROW LEVEL SECURITY;
ALTER TABLE runs FORCE ROW LEVEL SECURITY;
ALTER TABLE batches FORCE ROW LEVEL SECURITY, ALTER total DROP DEFAULT;

SELECT protect_tenant_table('workflow_labels');
CREATE POLICY private_to_author ON workflow_labels AS RESTRICTIVE TO legwork_app
    USING (private_to IS NULL OR private_to = (SELECT current_member()) OR (SELECT is_admin()));
