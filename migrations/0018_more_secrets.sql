ALTER TABLE secrets
    DROP CONSTRAINT secrets_kind_check,
    ADD CHECK (kind IN ('password', 'totp', 'pushed_code', 'client_certificate')),
    -- Encrypted. A password that has one answers HTTP Basic and Digest.
    ADD username bytea,
    -- Encrypted: the last code that was pushed, until a run takes it.
    ADD pushed_code bytea,
    ADD pushed_at timestamptz;
