-- Copies of the workflow :source in its organization, each for a task of its own. Every tenth is at the source's
-- origin, and every hundredth is published. The two oldest are the only ones that the rarer filters find.
INSERT INTO workflows (id, organization_id, created_by_user_id, scope, visibility, enabled, created_at, definition)
SELECT c.id, organization_id, created_by_user_id, CASE WHEN n = 2 THEN 'user' ELSE 'org' END,
       CASE WHEN n = 1 THEN 'pending_approval' ELSE 'approved' END, n > 1, at,
       definition || jsonb_build_object(
           'name', 'copy_' || n, 'display_name', task, 'description', NULL, 'skill_prompt', NULL,
           'instruction', task || ' {{' || (definition #>> '{parameters,0,name}') || '}}',
           'portal', host, 'tags', jsonb_build_array(CASE WHEN n = 1 THEN 'rare' ELSE 'team' || n % 50 END),
           'origins', CASE WHEN n % 10 = 0 THEN origins ELSE jsonb_build_array('https://' || host) END)
FROM copies c, workflows w, LATERAL (
    SELECT 'portal' || n % 1000 || '.example',
           ('{Export,Close,Renew,Archive,Assign,Print,Audit}'::text[])[1 + n % 7] || ' the '
               || ('{invoice,order,ticket,lease,permit}'::text[])[1 + n % 5] || ' of office ' || n
) t (host, task)
WHERE w.id = :'source';

INSERT INTO listings (workflow_id, organization_id, version, definition)
SELECT id, organization_id, 1, definition FROM copies JOIN workflows USING (id) WHERE n % 100 = 0;
