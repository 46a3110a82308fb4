-- What a fork had taken from its source while each version was current, so that a rollback can take a pull back.
-- Versions from before have none, and a rollback to them leaves the fork's standing as it is.
ALTER TABLE workflow_versions ADD COLUMN upstream_version integer, ADD COLUMN upstream_definition jsonb;
