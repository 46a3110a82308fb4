-- A UUIDv7, so that copies sort by age as real rows do.
CREATE FUNCTION pg_temp.id_at(at timestamptz, salt text) RETURNS uuid LANGUAGE sql STABLE
RETURN (lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0') || '7' || left(md5(salt), 19))::uuid;

-- :count times over the last :days days, oldest first.
CREATE TEMPORARY TABLE copies AS
SELECT n, at, pg_temp.id_at(at, :'source' || :'table' || n) AS id
FROM generate_series(1, :count) n,
    LATERAL (SELECT now() - interval '1 hour' - interval '1 day' * :days * (:count - n) / :count) t (at);
