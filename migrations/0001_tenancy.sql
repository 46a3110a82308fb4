-- Roles belong to the cluster, so another database may have made them, or be making them now.
DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['legwork_app', 'legwork_system'] LOOP
        BEGIN
            IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = name) THEN
                EXECUTE format('CREATE ROLE %I NOLOGIN NOBYPASSRLS', name);
            END IF;
        EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
        END;
        -- From Postgres 16, the maker of a role is its member but may not yet become it.
        IF NOT pg_has_role(name, CASE WHEN current_setting('server_version_num')::int >= 160000
                                      THEN 'SET' ELSE 'MEMBER' END) THEN
            EXECUTE format('GRANT %I TO CURRENT_USER', name);
        END IF;
        EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', current_schema(), name);
    END LOOP;
END $$;

-- Outside a tenant's transaction these are null, and no policy passes.
CREATE FUNCTION current_organization() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
RETURN nullif(current_setting('legwork.organization_id', true), '')::uuid;

CREATE FUNCTION current_member() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
RETURN nullif(current_setting('legwork.user_id', true), '')::uuid;

CREATE FUNCTION is_admin() RETURNS boolean LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(current_setting('legwork.role', true) = 'admin', false);

CREATE FUNCTION protect_tenant_table(tenant_table regclass) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tenant_table);
    -- The subquery reads the setting once for a statement instead of once for each row.
    EXECUTE format('CREATE POLICY tenant ON %s TO legwork_app
                    USING (organization_id = (SELECT current_organization()))', tenant_table);
    EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO legwork_app', tenant_table);
END $$;

CREATE TABLE organizations (
    organization_id uuid PRIMARY KEY,
    name text NOT NULL,
    -- Whether a model may pick the element for a step that replay refuses.
    model_picks boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now()
);
SELECT protect_tenant_table('organizations');
GRANT SELECT (organization_id, name, created_at) ON organizations TO legwork_system;
CREATE POLICY system_reads ON organizations FOR SELECT TO legwork_system USING (true);

CREATE TABLE api_keys (
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    role text NOT NULL CHECK (role IN ('member', 'admin', 'operator', 'owner')),
    name text NOT NULL,
    -- Keys are 256 random bits, so a fast hash is enough.
    sha256 bytea NOT NULL UNIQUE,
    prefix text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);
CREATE INDEX ON api_keys (organization_id, id);
SELECT protect_tenant_table('api_keys');
GRANT SELECT (organization_id, user_id, role, sha256, revoked_at) ON api_keys TO legwork_system;
CREATE POLICY system_reads ON api_keys FOR SELECT TO legwork_system USING (true);

-- The key that encrypts everything else, sealed with LEGWORK_SECRET_KEY; during a rotation, with its successor too.
CREATE TABLE data_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    sealed bytea NOT NULL,
    also_sealed bytea
);
GRANT SELECT, INSERT, UPDATE ON data_key TO legwork_system;
