-- These hold no tenant's rows, and only the system role has any business in them.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['data_key', 'installation', 'job_leases', 'job_workers', 'paused_queues'] LOOP
        EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
        EXECUTE format('CREATE POLICY system_keeps ON %I TO legwork_system USING (true)', name);
    END LOOP;
END $$;

-- A new data key would open none of these rows. The role learns that they exist, and nothing of what they hold.
GRANT SELECT (organization_id) ON secrets, logins, files TO legwork_system;
CREATE POLICY system_notices ON secrets FOR SELECT TO legwork_system USING (true);
CREATE POLICY system_notices ON logins FOR SELECT TO legwork_system USING (true);
CREATE POLICY system_notices ON files FOR SELECT TO legwork_system USING (true);

CREATE FUNCTION has_encrypted_rows() RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM secrets) OR EXISTS (SELECT FROM logins) OR EXISTS (SELECT FROM files)
    OR EXISTS (SELECT FROM runs) OR EXISTS (SELECT FROM invocations) OR EXISTS (SELECT FROM batches)
    OR EXISTS (SELECT FROM schedules) OR EXISTS (SELECT FROM webhooks) OR EXISTS (SELECT FROM idempotency_keys);
