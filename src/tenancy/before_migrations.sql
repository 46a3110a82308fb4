-- The first migration would grant the roles TO CURRENT_USER, which crashes Supabase servers from before July 2026.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['legwork_app', 'legwork_system'] LOOP
        -- Roles belong to the cluster, so another database may be making them now.
        BEGIN
            IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = name) THEN
                EXECUTE format('CREATE ROLE %I NOLOGIN NOBYPASSRLS', name);
            END IF;
        EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
        END;
        IF NOT pg_has_role(name, CASE WHEN current_setting('server_version_num')::int >= 160000
                                      THEN 'SET' ELSE 'MEMBER' END) THEN
            EXECUTE format('GRANT %I TO %I', name, current_user);
        END IF;
    END LOOP;
END $$;
