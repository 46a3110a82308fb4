-- What a fork had taken from its source while each version was current, so that a rollback can take a pull back.
-- Versions from before have none, and a rollback to them leaves the fork's standing as it is.
ALTER TABLE workflow_versions ADD COLUMN upstream_version integer, ADD COLUMN upstream_definition jsonb;

-- For the inbox. Each holds only the few rows that need a person.
CREATE INDEX runs_needing_a_person ON runs (organization_id, id)
    WHERE status IN ('needs_review', 'waiting') OR (status = 'failed' AND error_code = 'write_blocked');
CREATE INDEX batches_paused ON batches (organization_id, id) WHERE status = 'paused';
CREATE INDEX workflows_installed ON workflows (organization_id) WHERE marketplace_source_workflow_id IS NOT NULL;
CREATE INDEX jobs_of_webhooks ON jobs (organization_id, id) WHERE kind = 'webhook';
