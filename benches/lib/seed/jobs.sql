-- Finished jobs for the workflow :source.
INSERT INTO jobs (id, organization_id, user_id, created_at, finished_at, attempts, max_attempts, priority, kind, status,
                  payload)
SELECT c.id, organization_id, created_by_user_id, at, at, 1, 25, 0, 'embedding', 'succeeded',
       jsonb_build_object('workflow_id', w.id)
FROM copies c, workflows w WHERE w.id = :'source';
