-- Default privileges, as on Supabase, give every new table to roles such as `anon`. Row-level security hides the rows
-- from them, but does not stop a TRUNCATE or a trigger, and the table of migrations has none.
DO $$
DECLARE
    granted record;
BEGIN
    -- Two processes that revoke at once would collide.
    PERFORM pg_advisory_xact_lock(hashtext('legwork privileges'));
    FOR granted IN
        SELECT DISTINCT c.oid::regclass AS name, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
        FROM pg_class c, aclexplode(c.relacl)
        WHERE (c.oid = '_sqlx_migrations'::regclass OR EXISTS (
                  SELECT FROM pg_policy
                  WHERE polrelid = c.oid AND polroles && ARRAY['legwork_app'::regrole, 'legwork_system'::regrole]::oid[]))
          AND grantee NOT IN (c.relowner, 'legwork_app'::regrole, 'legwork_system'::regrole) AND privilege_type <> 'SELECT'
    LOOP
        EXECUTE format('REVOKE INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER ON %s FROM %s', granted.name, granted.role);
    END LOOP;
END $$;
