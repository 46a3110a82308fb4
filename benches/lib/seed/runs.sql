-- Copies of the replay :source, each with its job and its invocation. Every 50th has failed.
INSERT INTO jobs (id, organization_id, user_id, created_at, finished_at, attempts, max_attempts, priority, kind, status,
                  payload, errors)
SELECT c.id, organization_id, user_id, at, now(), 1, max_attempts, priority, kind,
       CASE WHEN n % 50 = 0 THEN 'failed' ELSE 'succeeded' END, jsonb_build_object('run_id', c.id),
       CASE WHEN n % 50 = 0 THEN jsonb_build_array(jsonb_build_object('attempt', 1, 'at', at, 'message', 'no_effect'))
            ELSE '[]' END
FROM copies c, jobs WHERE jobs.id = (SELECT job_id FROM runs WHERE id = :'source');

INSERT INTO runs (id, organization_id, user_id, job_id, status, driver, workflow_id, workflow_version, request, result,
                  error_code, created_at, started_at, ended_at)
SELECT c.id, organization_id, user_id, c.id, CASE WHEN n % 50 = 0 THEN 'failed' ELSE 'succeeded' END, driver, workflow_id,
       workflow_version, request, result, CASE WHEN n % 50 = 0 THEN 'no_effect' END, at, at, at + (ended_at - started_at)
FROM copies c, runs WHERE runs.id = :'source';

INSERT INTO invocations (id, organization_id, workflow_id, version, user_id, run_id, params, success, refused_step,
                         created_at, finished_at)
SELECT c.id, organization_id, workflow_id, version, user_id, c.id, params, n % 50 > 0, CASE WHEN n % 50 = 0 THEN 3 END, at, at
FROM copies c, invocations WHERE run_id = :'source';
