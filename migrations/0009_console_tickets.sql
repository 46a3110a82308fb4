-- What a sign-in link holds: good for one key of its user, once, for a few minutes.
CREATE TABLE console_tickets (
    sha256 bytea PRIMARY KEY,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    role text NOT NULL,
    expires_at timestamptz NOT NULL
);
SELECT protect_tenant_table('console_tickets');
GRANT SELECT, DELETE ON console_tickets TO legwork_system;
CREATE POLICY system_redeems ON console_tickets TO legwork_system USING (true);
