CREATE TABLE secrets (
    organization_id uuid NOT NULL,
    name text NOT NULL,
    kind text NOT NULL CHECK (kind IN ('password', 'totp')),
    -- Encrypted.
    value bytea NOT NULL,
    origins text[] NOT NULL,
    created_by_user_id uuid NOT NULL,
    -- The last period whose one-time code was handed out.
    last_period bigint NOT NULL DEFAULT 0,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (organization_id, name)
);
SELECT protect_tenant_table('secrets');

-- One for each portal and set of credentials.
CREATE TABLE logins (
    -- A keyed hash of the organization, the portal and the credentials.
    id uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    origin text NOT NULL,
    -- Encrypted cookies and storage. `generation` counts the sign-ins that have saved them.
    state bytea,
    generation bigint NOT NULL DEFAULT 0,
    saved_at timestamptz,
    -- Set when the portal refused these credentials; no run tries them again until it is cleared.
    refused_at timestamptz,
    -- The run that is signing in, and when its turn lapses.
    signing_run_id uuid,
    signing_until timestamptz
);
CREATE INDEX ON logins (organization_id, id);
SELECT protect_tenant_table('logins');
