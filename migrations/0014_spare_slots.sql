-- The next organization after `last_served` that has a job waiting and is none of `holders`. It steps from one
-- organization to the next in the index, however many jobs each has.
CREATE FUNCTION next_organization(of_kind text, holders uuid[], last_served uuid)
RETURNS TABLE (organization_id uuid, priority smallint) LANGUAGE sql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
    -- A full pool makes no claim, which is what notices that a job's time has come.
    SELECT FROM claim_jobs(of_kind, 0, '{}', '{}', NULL, 0);

    WITH RECURSIVE waiting AS (
        (SELECT priority, organization_id FROM job_queue WHERE kind = of_kind AND due
         ORDER BY priority, organization_id LIMIT 1)
        UNION ALL
        SELECT next.* FROM waiting, LATERAL (
            SELECT priority, organization_id FROM job_queue
            WHERE kind = of_kind AND due AND (priority, organization_id) > (waiting.priority, waiting.organization_id)
            ORDER BY priority, organization_id LIMIT 1) AS next
    )
    SELECT organization_id, priority FROM waiting WHERE organization_id <> ALL (holders)
    ORDER BY priority, organization_id <= last_served, organization_id LIMIT 1
$$;
