-- Uses of the workflow :source by 50 users in browsers of their own. Every 50th was refused at step 3.
INSERT INTO invocations (id, organization_id, workflow_id, version, user_id, success, refused_step, created_at)
SELECT c.id, organization_id, w.id, current_version, md5((n % 50)::text)::uuid, n % 50 > 0,
       CASE WHEN n % 50 = 0 THEN 3 END, at
FROM copies c, workflows w WHERE w.id = :'source';
