-- Copies one replay, with its job and its invocation, :runs times over 90 days. Every 50th copy has failed.
CREATE TEMPORARY TABLE copies AS
SELECT at, n % 50 = 0 AS failed,
       -- A UUIDv7, so that the copies sort by age as real runs do.
       (lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0') || '7' || left(md5(n::text), 19))::uuid AS id
FROM generate_series(1, :runs) n, LATERAL (SELECT now() - interval '1 hour' - interval '90 days' * n / :runs) t (at);

INSERT INTO jobs (id, organization_id, user_id, created_at, finished_at, attempts, max_attempts, priority, kind, status,
                  payload, errors)
SELECT c.id, organization_id, user_id, at, at, 1, max_attempts, priority, kind,
       CASE WHEN c.failed THEN 'failed' ELSE 'succeeded' END, jsonb_build_object('run_id', c.id),
       CASE WHEN c.failed THEN jsonb_build_array(jsonb_build_object('attempt', 1, 'at', at, 'message', 'no_effect'))
            ELSE '[]' END
FROM copies c, jobs WHERE jobs.id = (SELECT job_id FROM runs WHERE id = :'replay');

INSERT INTO runs (id, organization_id, user_id, job_id, status, driver, workflow_id, workflow_version, request, result,
                  error_code, created_at, started_at, ended_at)
SELECT c.id, organization_id, user_id, c.id, CASE WHEN failed THEN 'failed' ELSE 'succeeded' END, driver, workflow_id,
       workflow_version, request, result, CASE WHEN failed THEN 'no_effect' END, at, at, at + (ended_at - started_at)
FROM copies c, runs WHERE runs.id = :'replay';

INSERT INTO invocations (id, organization_id, workflow_id, version, user_id, run_id, params, success, refused_step,
                         created_at, finished_at)
SELECT c.id, organization_id, workflow_id, version, user_id, c.id, params, NOT failed, CASE WHEN failed THEN 3 END, at, at
FROM copies c, invocations WHERE run_id = :'replay';

VACUUM ANALYZE;
