CREATE TABLE members (
    organization_id uuid NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    -- What an admin made them, and what their identity provider said last. They have the rights of both.
    role text NOT NULL CHECK (role IN ('member', 'admin', 'operator', 'owner')),
    provider_role text CHECK (provider_role IN ('member', 'admin', 'operator', 'owner')),
    created_at timestamptz NOT NULL DEFAULT now(),
    -- The row stays, to name their work and to refuse their tokens.
    removed_at timestamptz,
    PRIMARY KEY (organization_id, id)
);
SELECT protect_tenant_table('members');
GRANT SELECT (organization_id, id, role, provider_role, removed_at) ON members TO legwork_system;
CREATE POLICY system_reads ON members FOR SELECT TO legwork_system USING (true);

CREATE FUNCTION member_name(member uuid) RETURNS text LANGUAGE sql STABLE STRICT
RETURN (SELECT name FROM members WHERE organization_id = current_organization() AND id = member);

-- Only a console sign-in expires.
ALTER TABLE api_keys ADD expires_at timestamptz;
GRANT SELECT (expires_at) ON api_keys TO legwork_system;

-- Whoever has a key or has left work behind is a member, with the rights of their keys and the name of the first.
DO $$
DECLARE
    sources text[] := ARRAY['api_keys', 'console_tickets', 'workflows', 'workflow_versions', 'schedules', 'webhooks',
                            'secrets', 'runs', 'members'];
    source text;
BEGIN
    -- The tables' owner may be no superuser, and would see no rows.
    FOREACH source IN ARRAY sources LOOP
        EXECUTE format('ALTER TABLE %I NO FORCE ROW LEVEL SECURITY', source);
    END LOOP;
    INSERT INTO members (organization_id, id, name, role)
    SELECT organization_id, user_id,
           coalesce((array_agg(name ORDER BY key_id) FILTER (WHERE name NOT IN ('first key', 'console sign-in')))[1],
                    'User ' || right(user_id::text, 6)),
           CASE WHEN bool_or(role IN ('admin', 'owner')) AND bool_or(role IN ('operator', 'owner')) THEN 'owner'
                WHEN bool_or(role = 'admin') THEN 'admin' WHEN bool_or(role = 'operator') THEN 'operator'
                ELSE 'member' END
    FROM (
        SELECT organization_id, user_id, CASE WHEN revoked_at IS NULL THEN role END AS role, name, id AS key_id FROM api_keys
        UNION ALL SELECT organization_id, user_id, role, NULL, NULL FROM console_tickets
        UNION ALL SELECT organization_id, user_id, NULL, NULL, NULL FROM (
            SELECT organization_id, user_id FROM runs
            UNION SELECT organization_id, user_id FROM schedules
            UNION SELECT organization_id, user_id FROM webhooks
            UNION SELECT organization_id, created_by_user_id FROM secrets
            UNION SELECT organization_id, created_by_user_id FROM workflows
            UNION SELECT organization_id, reviewed_by_user_id FROM workflows WHERE reviewed_by_user_id IS NOT NULL
            UNION SELECT organization_id, changed_by_user_id FROM workflow_versions
        ) AS authors
    ) AS users
    GROUP BY organization_id, user_id;
    UPDATE api_keys SET expires_at = now() + interval '7 days' WHERE name = 'console sign-in';
    FOREACH source IN ARRAY sources LOOP
        EXECUTE format('ALTER TABLE %I FORCE ROW LEVEL SECURITY', source);
    END LOOP;
END $$;
