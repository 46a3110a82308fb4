--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: add_card(uuid, uuid, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.add_card(id uuid, on_shelf uuid, definition jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
DECLARE
    title text = trim(replace(definition ->> 'name', '_', ' '));
    shown text = definition ->> 'display_name';
    tags text[] = ARRAY(SELECT DISTINCT left(lower(tag), 200) FROM jsonb_array_elements_text(definition -> 'tags') tag);
    portals text[] = ARRAY(
        SELECT left(lower(definition ->> 'portal'), 200) WHERE definition ->> 'portal' <> ''
        UNION SELECT left(lower(regexp_replace(origin, '^\w+://|:\d+$', '', 'g')), 200)
        FROM jsonb_array_elements_text(definition -> 'origins') origin);
    words text = concat_ws('. ', title, CASE WHEN lower(shown) <> title THEN shown END, definition ->> 'description',
        definition ->> 'skill_prompt', translate(definition ->> 'instruction', '_{}', ' '),
        nullif(array_to_string(tags, ', '), ''));
    terms text[] = search_terms(left(concat_ws(' ', definition ->> 'portal', tags,
        jsonb_path_query_array(definition, '$.parameters[*].name'), words), 20000));
BEGIN
    INSERT INTO cards
    VALUES (id, on_shelf, definition ->> 'name', shown, definition ->> 'portal', left(words, 1000), terms, portals, tags);
    INSERT INTO card_terms SELECT on_shelf, unnest(terms), id;
END $_$;


--
-- Name: advance_lane(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.advance_lane(of_lane uuid) RETURNS void
    LANGUAGE plpgsql
    SET role TO 'legwork_system'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    batch record;
    under_way integer;
    taken integer := 0;
    next_jobs uuid[];
BEGIN
    PERFORM lock_lane(of_lane);
    FOR batch IN SELECT id FROM batches WHERE lane = of_lane AND status = 'running' ORDER BY id LOOP
        SELECT count(*) INTO under_way FROM runs
        WHERE batch_id = batch.id AND NOT held AND status IN ('queued', 'running', 'waiting');
        taken := taken + under_way;
        IF under_way = 0 AND NOT EXISTS (SELECT FROM runs WHERE batch_id = batch.id AND held AND status = 'queued') THEN
            UPDATE batches SET ended_at = now(), status = CASE
                WHEN EXISTS (SELECT FROM runs WHERE batch_id = batch.id AND status <> 'succeeded') THEN 'failed'
                ELSE 'succeeded' END
            WHERE id = batch.id;
            PERFORM pg_notify('legwork_changed', batch.id::text);
        END IF;
    END LOOP;

    SELECT id, CASE WHEN last_row_succeeded THEN concurrency ELSE 1 END AS slots INTO batch FROM batches b
    WHERE lane = of_lane AND status = 'running'
        AND (SELECT true FROM runs WHERE batch_id = b.id AND held AND status = 'queued' LIMIT 1)
    ORDER BY id LIMIT 1;
    IF FOUND AND batch.slots > taken THEN
        WITH released AS (
            UPDATE runs SET held = false WHERE id = ANY (ARRAY(
                SELECT id FROM runs WHERE batch_id = batch.id AND held AND status = 'queued'
                ORDER BY batch_row LIMIT batch.slots - taken))
            RETURNING job_id
        )
        SELECT array_agg(job_id) INTO next_jobs FROM released;
        PERFORM queue_jobs(next_jobs);
    END IF;
END $$;


--
-- Name: announce(uuid, text, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.announce(organization uuid, event text, data jsonb) RETURNS void
    LANGUAGE plpgsql
    SET role TO 'legwork_system'
    AS $$
DECLARE
    deliveries uuid[];
BEGIN
    WITH added AS (
        INSERT INTO jobs (id, organization_id, user_id, priority, kind, max_attempts, payload)
        SELECT new_uuid_v7(), organization_id, user_id, 0, 'webhook', max_attempts, jsonb_build_object(
            'webhook_id', id, 'event', jsonb_build_object('type', event, 'timestamp', now(), 'data', data))
        FROM webhooks WHERE organization_id = organization AND event = ANY (events)
        RETURNING id
    )
    SELECT array_agg(id) INTO deliveries FROM added;
    IF deliveries IS NOT NULL THEN
        PERFORM queue_jobs(deliveries);
    END IF;
END $$;


--
-- Name: announce_row(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.announce_row() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM announce(NEW.organization_id, TG_ARGV[0],
        (SELECT jsonb_object_agg(key, value) FROM jsonb_each(to_jsonb(NEW)) WHERE key = ANY (TG_ARGV[1:])));
    RETURN NULL;
END $$;


--
-- Name: announce_upstream_change(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.announce_upstream_change() RETURNS trigger
    LANGUAGE plpgsql
    SET role TO 'legwork_system'
    AS $$
BEGIN
    PERFORM announce(organization_id, 'workflow.upstream_changed',
                     jsonb_build_object('id', id, 'source_workflow_id', NEW.workflow_id, 'version', NEW.version))
    FROM workflows WHERE marketplace_source_workflow_id = NEW.workflow_id AND deleted_at IS NULL;
    RETURN NULL;
END $$;


--
-- Name: batch_follows_run(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.batch_follows_run() RETURNS trigger
    LANGUAGE plpgsql
    SET role TO 'legwork_system'
    AS $$
DECLARE
    failures_before_pause CONSTANT integer := 5;
    its_lane uuid := (SELECT lane FROM batches WHERE id = NEW.batch_id);
    failed boolean := NEW.status IN ('failed', 'needs_review') AND OLD.status IN ('queued', 'running', 'waiting');
    batch record;
BEGIN
    IF NEW.held AND NEW.status = 'queued' AND OLD.job_id = NEW.job_id THEN
        -- Its job was retried on its own, and is in the queue.
        UPDATE runs SET held = false WHERE id = NEW.id;
    ELSIF NEW.held AND (SELECT status <> 'running' FROM batches WHERE id = NEW.batch_id) THEN
        RETURN NULL;
    END IF;
    PERFORM lock_lane(its_lane);
    UPDATE batches SET
        status = CASE WHEN status IN ('succeeded', 'failed') THEN 'running' ELSE status END,
        ended_at = CASE WHEN status = 'cancelled' THEN now() END,
        last_row_succeeded = NEW.status = 'succeeded',
        failures_in_a_row = CASE WHEN NEW.status = 'succeeded' THEN 0 WHEN NOT failed THEN failures_in_a_row
                                 WHEN failing_step IS NOT DISTINCT FROM NEW.error_step THEN failures_in_a_row + 1 ELSE 1 END,
        failing_step = CASE WHEN failed THEN NEW.error_step ELSE failing_step END
    WHERE id = NEW.batch_id RETURNING status, failures_in_a_row INTO batch;

    IF failed AND batch.status = 'running'
        AND (batch.failures_in_a_row >= failures_before_pause OR NEW.error_code IN ('login_refused', 'login_paused'))
        AND EXISTS (SELECT FROM runs WHERE batch_id = NEW.batch_id AND held AND status = 'queued')
    THEN
        UPDATE batches SET status = 'paused', pause_reason = CASE
            WHEN NEW.error_code LIKE 'login%' THEN 'the portal refused the login'
            ELSE format('%s rows in a row failed at step %s, the last with %s',
                        batch.failures_in_a_row, coalesce(NEW.error_step, 0), NEW.error_code) END
        WHERE id = NEW.batch_id;
        PERFORM pg_notify('legwork_changed', NEW.batch_id::text);
    END IF;
    PERFORM advance_lane(its_lane);
    RETURN NULL;
END $$;


--
-- Name: claim_jobs(text, integer, smallint[], uuid[], uuid, double precision); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.claim_jobs(of_kind text, slots integer, priorities smallint[], last_served uuid[], lease uuid, lease_seconds double precision) RETURNS TABLE(place bigint, id uuid, organization_id uuid, user_id uuid, priority smallint, payload text, attempts integer, max_attempts integer, wrote_at_step integer)
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
DECLARE
    lowest CONSTANT uuid := '00000000-0000-0000-0000-000000000000';
    highest CONSTANT uuid := 'ffffffff-ffff-ffff-ffff-ffffffffffff';
    claimed uuid[] := '{}';
    lane smallint;
    share integer;
    wanted integer;
    -- Those that got all they wanted. Null on the first lap, which begins part of the way round.
    turns_this_lap integer;
    after_organization uuid;
    after_job uuid;
    last_job uuid;
    turn record;
BEGIN
    IF EXISTS (SELECT FROM paused_queues WHERE kind = of_kind) THEN
        RETURN;
    END IF;
    UPDATE job_queue SET due = true WHERE job_id = ANY (ARRAY(
        SELECT job_id FROM job_queue WHERE kind = of_kind AND NOT due AND run_at <= now()
        ORDER BY run_at LIMIT 1000 FOR UPDATE SKIP LOCKED));

    FOREACH lane IN ARRAY priorities LOOP
        share := greatest(1, slots / 8);
        turns_this_lap := NULL;
        after_organization := last_served[lane + 1];
        after_job := highest;
        WHILE cardinality(claimed) < slots LOOP
            wanted := least(share, slots - cardinality(claimed));
            SELECT array_agg(ctid) AS tuples, array_agg(job_id) AS jobs, array_agg(organization_id) AS organizations
            INTO turn FROM (
                SELECT ctid, job_id, organization_id FROM job_queue
                WHERE kind = of_kind AND priority = lane AND due
                    AND (organization_id, job_id) > (after_organization, after_job)
                ORDER BY organization_id, job_id LIMIT wanted FOR UPDATE SKIP LOCKED
            ) AS next;
            IF turn.jobs IS NOT NULL THEN
                DELETE FROM job_queue WHERE ctid = ANY (turn.tuples);
                claimed := claimed || turn.jobs;
            END IF;
            IF cardinality(turn.jobs) = wanted THEN
                turns_this_lap := turns_this_lap + 1;
                after_organization := turn.organizations[wanted];
                after_job := highest;
                last_job := turn.jobs[wanted];
            ELSE
                EXIT WHEN turns_this_lap = 0;
                IF turns_this_lap = 1 THEN
                    -- Nobody else is waiting, so that turn goes on.
                    share := slots;
                    after_job := last_job;
                ELSE
                    after_organization := lowest;
                    after_job := lowest;
                END IF;
                turns_this_lap := 0;
            END IF;
        END LOOP;
    END LOOP;

    IF cardinality(claimed) > 0 THEN
        INSERT INTO job_leases VALUES (lease, now() + make_interval(secs => lease_seconds), claimed);
        RETURN QUERY
        UPDATE jobs SET status = 'running', lease_id = lease, attempts = attempts + 1, started_at = now()
        FROM unnest(claimed) WITH ORDINALITY AS taken (job_id, place)
        WHERE id = job_id AND status IN ('queued', 'retrying')
        RETURNING place, id, organization_id, user_id, priority, payload::text, attempts, max_attempts, wrote_at_step;
    END IF;
END $$;


--
-- Name: count_install(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.count_install(id uuid) RETURNS void
    LANGUAGE sql
    SET role TO 'legwork_system'
    AS $$
    UPDATE listings SET install_count = install_count + 1 WHERE workflow_id = id AND published
$$;


--
-- Name: current_member(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.current_member() RETURNS uuid
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (NULLIF(current_setting('legwork.user_id'::text, true), ''::text))::uuid;


--
-- Name: current_organization(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.current_organization() RETURNS uuid
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (NULLIF(current_setting('legwork.organization_id'::text, true), ''::text))::uuid;


--
-- Name: finish_jobs(uuid[], uuid[], text[], jsonb[], text[], double precision[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.finish_jobs(ids uuid[], leases uuid[], statuses text[], results jsonb[], messages text[], delays double precision[]) RETURNS integer
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
DECLARE
    ended uuid[];
    waiting uuid[];
BEGIN
    WITH finished AS (
        UPDATE jobs SET
            status = CASE WHEN delay IS NOT NULL AND cancel_requested THEN 'cancelled' ELSE new_status END,
            finished_at = CASE WHEN delay IS NULL OR cancel_requested THEN now() END,
            run_at = coalesce(now() + make_interval(secs => delay), run_at),
            attempts = attempts - (new_status = 'queued')::integer,
            errors = CASE WHEN message IS NULL THEN errors
                          ELSE errors || jsonb_build_object('attempt', attempts, 'at', now(), 'message', message) END,
            result = new_result, lease_id = NULL, cancel_requested = false
        FROM (SELECT unnest(ids), unnest(leases), unnest(statuses), unnest(results), unnest(messages), unnest(delays))
            AS ack (job_id, lease, new_status, new_result, message, delay)
        WHERE id = job_id AND lease_id = lease AND status = 'running'
        RETURNING id, finished_at
    )
    SELECT array_agg(id) FILTER (WHERE finished_at IS NOT NULL), array_agg(id) FILTER (WHERE finished_at IS NULL)
    INTO ended, waiting FROM finished;

    IF waiting IS NOT NULL THEN
        PERFORM queue_jobs(waiting);
    END IF;
    -- 200 ids fit in one notification.
    PERFORM pg_notify('legwork_changed', array_to_string(ended[first : first + 199], ','))
    FROM generate_series(1, cardinality(ended), 200) AS first;
    RETURN coalesce(cardinality(ended), 0) + coalesce(cardinality(waiting), 0);
END $$;


--
-- Name: is_admin(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.is_admin() RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN COALESCE((current_setting('legwork.role'::text, true) = 'admin'::text), false);


--
-- Name: keep_card(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.keep_card() RETURNS trigger
    LANGUAGE plpgsql
    SET role TO 'legwork_system'
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    IF TG_TABLE_NAME = 'listings' THEN
        PERFORM remove_card(OLD.workflow_id, marketplace_shelf());
        IF NEW.published THEN
            PERFORM add_card(NEW.workflow_id, marketplace_shelf(), NEW.definition);
        END IF;
        RETURN NULL;
    END IF;
    IF TG_OP <> 'INSERT' THEN
        PERFORM remove_card(OLD.id, shelf_of(OLD.scope, OLD.organization_id, OLD.created_by_user_id));
    END IF;
    IF TG_OP <> 'DELETE' AND NEW.deleted_at IS NULL THEN
        PERFORM add_card(NEW.id, shelf_of(NEW.scope, NEW.organization_id, NEW.created_by_user_id), NEW.definition);
    END IF;
    RETURN NULL;
END $$;


--
-- Name: lock_lane(uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.lock_lane(lane uuid) RETURNS void
    LANGUAGE sql
    RETURN pg_advisory_xact_lock(hashtextextended((lane)::text, (0)::bigint));


--
-- Name: marketplace_shelf(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.marketplace_shelf() RETURNS uuid
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN '00000000-0000-0000-0000-000000000000'::uuid;


--
-- Name: new_uuid_v7(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.new_uuid_v7() RETURNS uuid
    LANGUAGE sql
    RETURN (OVERLAY(replace((gen_random_uuid())::text, '-'::text, ''::text) PLACING (lpad(to_hex(((EXTRACT(epoch FROM clock_timestamp()) * (1000)::numeric))::bigint), 12, '0'::text) || '7'::text) FROM 1))::uuid;


--
-- Name: shelf_of(text, uuid, uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.shelf_of(scope text, organization uuid, author uuid) RETURNS uuid
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (encode(substr(sha256((uuid_send(organization) || CASE scope WHEN 'user'::text THEN uuid_send(author) ELSE '\x'::bytea END)), 1, 16), 'hex'::text))::uuid;


--
-- Name: own_shelves(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.own_shelves() RETURNS uuid[]
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ARRAY[public.shelf_of('org'::text, public.current_organization(), NULL::uuid), public.shelf_of('user'::text, public.current_organization(), public.current_member())];


--
-- Name: protect_tenant_table(regclass); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.protect_tenant_table(tenant_table regclass) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tenant_table);
    -- The subquery reads the setting once for a statement instead of once for each row.
    EXECUTE format('CREATE POLICY tenant ON %s TO legwork_app
                    USING (organization_id = (SELECT current_organization()))', tenant_table);
    EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO legwork_app', tenant_table);
END $$;


--
-- Name: published_listing_ids(text, uuid, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.published_listing_ids(of_portal text, before uuid, most bigint) RETURNS SETOF uuid
    LANGUAGE plpgsql STABLE
    SET role TO 'legwork_system'
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
BEGIN
    RETURN QUERY SELECT workflow_id FROM listings
    WHERE published AND (of_portal IS NULL OR portal = of_portal) AND workflow_id < before
    ORDER BY workflow_id DESC LIMIT most;
END $$;


--
-- Name: published_listings(uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.published_listings(ids uuid[]) RETURNS TABLE(id uuid, version integer, definition jsonb, install_count bigint, published_at timestamp with time zone)
    LANGUAGE sql STABLE
    SET role TO 'legwork_system'
    AS $$
    SELECT workflow_id, version, definition, install_count, published_at
    FROM listings WHERE workflow_id = ANY (ids) AND published
$$;


--
-- Name: queue_jobs(uuid[]); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.queue_jobs(ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
BEGIN
    INSERT INTO job_queue (job_id, organization_id, run_at, priority, due, kind)
    SELECT id, organization_id, run_at, priority, run_at <= now(), kind FROM jobs
    WHERE id = ANY (ids) AND status IN ('queued', 'retrying')
    ON CONFLICT (job_id) DO UPDATE SET run_at = excluded.run_at, due = excluded.due;
    PERFORM pg_notify('legwork_changed', kind) FROM jobs WHERE id = ANY (ids) AND run_at <= now();
END $$;


--
-- Name: queued_runs(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.queued_runs() RETURNS bigint
    LANGUAGE sql STABLE
    SET role TO 'legwork_system'
    AS $$
    SELECT count(*) FROM runs WHERE organization_id = (SELECT current_organization()) AND status = 'queued'
$$;


--
-- Name: remove_card(uuid, uuid); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.remove_card(id uuid, on_shelf uuid) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    held text[];
BEGIN
    DELETE FROM cards WHERE workflow_id = id AND shelf = on_shelf RETURNING terms INTO held;
    DELETE FROM card_terms WHERE shelf = on_shelf AND term = ANY (held) AND workflow_id = id;
END $$;


--
-- Name: rescue_jobs(integer); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.rescue_jobs(max_lost_leases integer) RETURNS integer
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
DECLARE
    lease record;
    held uuid[];
    lost record;
    rescued integer := 0;
BEGIN
    FOR lease IN SELECT id, job_ids FROM job_leases WHERE expires_at < now() FOR UPDATE SKIP LOCKED LOOP
        held := ARRAY(SELECT id FROM jobs WHERE id = ANY (lease.job_ids) AND lease_id = lease.id AND status = 'running');
        FOR lost IN
            UPDATE jobs SET lost_leases = lost_leases + 1, max_attempts = max_attempts + 1
            WHERE id = ANY (ARRAY(SELECT id FROM jobs WHERE id = ANY (held) AND lease_id = lease.id
                                  FOR NO KEY UPDATE SKIP LOCKED))
            RETURNING id, lost_leases < max_lost_leases AS again
        LOOP
            held := array_remove(held, lost.id);
            rescued := rescued + finish_jobs(
                ARRAY[lost.id], ARRAY[lease.id], ARRAY[CASE WHEN lost.again THEN 'retrying' ELSE 'failed' END], NULL,
                ARRAY['the worker stopped or lost the database during this attempt'],
                ARRAY[CASE WHEN lost.again THEN 0::float8 END]);
        END LOOP;
        -- A job that was locked is left for the next pass.
        DELETE FROM job_leases WHERE id = lease.id AND cardinality(held) = 0;
    END LOOP;
    RETURN rescued;
END $$;


--
-- Name: run_follows_job(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.run_follows_job() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    run uuid := (NEW.payload ->> 'run_id')::uuid;
    ending text := CASE WHEN NEW.status = 'cancelled' THEN 'cancelled'
                        WHEN NEW.wrote_at_step IS NULL THEN 'failed' ELSE 'needs_review' END;
BEGIN
    IF NEW.status IN ('queued', 'retrying') THEN
        UPDATE runs SET status = 'queued', result = NULL, question = NULL, decision = NULL, outcome = NULL,
                        error_code = NULL, error_step = NULL, ended_at = NULL
        WHERE id = run AND status <> 'queued';
        UPDATE invocations SET success = NULL, error_code = NULL, finished_at = NULL
        WHERE run_id = run AND success IS NOT NULL;
    ELSE
        UPDATE runs SET status = ending, question = NULL, decision = NULL, ended_at = now(),
                        error_code = CASE WHEN ending <> 'cancelled' THEN 'interrupted' END, error_step = NEW.wrote_at_step
        WHERE id = run AND status IN ('queued', 'running', 'waiting');
        IF FOUND THEN
            UPDATE invocations SET success = CASE WHEN ending = 'failed' THEN false END, finished_at = now()
            WHERE run_id = run;
        END IF;
    END IF;
    PERFORM pg_notify('legwork_changed', run::text);
    RETURN NULL;
END $$;


--
-- Name: search_terms(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.search_terms(words text) RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN tsvector_to_array((to_tsvector('english'::regconfig, regexp_replace(words, '[[:punct:]]+|’|“|”|–|—|(\d+)'::text, ' \1 '::text, 'g'::text)) || array_to_tsvector(ARRAY(SELECT replace(code.code[1], '-'::text, ''::text) AS replace FROM regexp_matches(lower(search_terms.words), '\m[a-z]{1,20}-?\d{1,20}[a-z]?\M'::text, 'g'::text) code(code)))));


--
-- Name: tally_invocations(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.tally_invocations() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
DECLARE
    replaced invocations[] = '{}';
    delta invocation_tallies;
    free_row tid;
BEGIN
    IF TG_OP = 'UPDATE' THEN
        replaced = ARRAY(SELECT old_rows::invocations FROM old_rows);
    END IF;
    FOR delta IN
        SELECT i.organization_id, i.workflow_id, f.facet, f.key, sum(i.sign),
               sum(i.sign * (f.success IS TRUE)::int), sum(i.sign * (f.success IS FALSE)::int), max(i.created_at)
        FROM (SELECT 1 AS sign, * FROM new_rows UNION ALL SELECT -1, * FROM unnest(replaced)) i,
        LATERAL (
            VALUES ('user', i.user_id::text, i.success),
                   ('day', to_char(i.created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD'), i.success),
                   ('step', i.version || '.' || i.refused_step, false)
            UNION ALL SELECT 'step', i.version || '.' || step, true FROM unnest(i.healed_steps) step
        ) f (facet, key, success)
        WHERE f.key IS NOT NULL
        GROUP BY 1, 2, 3, 4
    LOOP
        CONTINUE WHEN (delta.uses, delta.successes, delta.failures) = (0, 0, 0);
        -- Never waits for another writer: when every row of the key is taken, it adds one.
        SELECT ctid INTO free_row FROM invocation_tallies
        WHERE workflow_id = delta.workflow_id AND facet = delta.facet AND key = delta.key
        LIMIT 1 FOR UPDATE SKIP LOCKED;
        IF FOUND THEN
            UPDATE invocation_tallies
            SET uses = uses + delta.uses, successes = successes + delta.successes, failures = failures + delta.failures,
                last_used_at = greatest(last_used_at, delta.last_used_at)
            WHERE ctid = free_row;
        ELSE
            INSERT INTO invocation_tallies VALUES (delta.*);
        END IF;
    END LOOP;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: _sqlx_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: api_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    role text NOT NULL,
    name text NOT NULL,
    sha256 bytea NOT NULL,
    prefix text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['member'::text, 'admin'::text, 'operator'::text, 'owner'::text])))
);

ALTER TABLE ONLY public.api_keys FORCE ROW LEVEL SECURITY;


--
-- Name: batches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batches (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    workflow_version integer NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    pause_reason text,
    columns bytea NOT NULL,
    lane uuid NOT NULL,
    concurrency integer NOT NULL,
    last_row_succeeded boolean DEFAULT false NOT NULL,
    failures_in_a_row integer DEFAULT 0 NOT NULL,
    failing_step integer,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone,
    CONSTRAINT batches_status_check CHECK ((status = ANY (ARRAY['running'::text, 'paused'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text])))
)
WITH (fillfactor='50');

ALTER TABLE ONLY public.batches FORCE ROW LEVEL SECURITY;


--
-- Name: card_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.card_terms (
    shelf uuid NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    workflow_id uuid NOT NULL
);

ALTER TABLE ONLY public.card_terms FORCE ROW LEVEL SECURITY;


--
-- Name: cards; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.cards (
    workflow_id uuid NOT NULL,
    shelf uuid NOT NULL,
    name text NOT NULL,
    display_name text,
    portal text,
    summary text NOT NULL,
    terms text[] NOT NULL,
    portals text[] NOT NULL,
    tags text[] NOT NULL
);

ALTER TABLE ONLY public.cards FORCE ROW LEVEL SECURITY;


--
-- Name: console_tickets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.console_tickets (
    sha256 bytea NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    role text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY public.console_tickets FORCE ROW LEVEL SECURITY;


--
-- Name: data_key; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.data_key (
    only_row boolean DEFAULT true NOT NULL,
    sealed bytea NOT NULL,
    also_sealed bytea,
    CONSTRAINT data_key_only_row_check CHECK (only_row)
);


--
-- Name: files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.files (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    run_id uuid,
    name bytea NOT NULL,
    size bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.files FORCE ROW LEVEL SECURITY;


--
-- Name: idempotency_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.idempotency_keys (
    organization_id uuid NOT NULL,
    key bytea NOT NULL,
    user_id uuid NOT NULL,
    request bytea NOT NULL,
    answer bytea,
    expires_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY public.idempotency_keys FORCE ROW LEVEL SECURITY;


--
-- Name: installation; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.installation (
    only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    CONSTRAINT installation_only_row_check CHECK (only_row)
);


--
-- Name: invocation_tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.invocation_tallies (
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    facet text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    uses bigint NOT NULL,
    successes bigint NOT NULL,
    failures bigint NOT NULL,
    last_used_at timestamp with time zone NOT NULL,
    CONSTRAINT invocation_tallies_facet_check CHECK ((facet = ANY (ARRAY['user'::text, 'day'::text, 'step'::text])))
)
WITH (fillfactor='50');

ALTER TABLE ONLY public.invocation_tallies FORCE ROW LEVEL SECURITY;


--
-- Name: invocations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.invocations (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    version integer NOT NULL,
    user_id uuid NOT NULL,
    run_id uuid,
    params bytea,
    error bytea,
    success boolean,
    actions_executed integer,
    error_code text,
    healed_steps integer[] DEFAULT '{}'::integer[] NOT NULL,
    refused_step integer,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone
);

ALTER TABLE ONLY public.invocations FORCE ROW LEVEL SECURITY;


--
-- Name: job_leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.job_leases (
    id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    job_ids uuid[] NOT NULL
);
ALTER TABLE ONLY public.job_leases ALTER COLUMN job_ids SET STORAGE EXTERNAL;


--
-- Name: job_queue; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.job_queue (
    job_id uuid NOT NULL,
    organization_id uuid NOT NULL,
    run_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint NOT NULL,
    due boolean DEFAULT true NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    coalesce_key uuid
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000', autovacuum_vacuum_cost_delay='0', vacuum_index_cleanup='on', vacuum_truncate='false');

ALTER TABLE ONLY public.job_queue FORCE ROW LEVEL SECURITY;


--
-- Name: job_workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.job_workers (
    id uuid NOT NULL,
    kind text NOT NULL,
    slots integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    run_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    lease_id uuid,
    attempts integer DEFAULT 0 NOT NULL,
    max_attempts integer NOT NULL,
    wrote_at_step integer,
    lost_leases smallint DEFAULT 0 NOT NULL,
    priority smallint NOT NULL,
    cancel_requested boolean DEFAULT false NOT NULL,
    failed boolean GENERATED ALWAYS AS ((status = 'failed'::text)) STORED NOT NULL,
    kind text NOT NULL,
    status text DEFAULT 'queued'::text NOT NULL,
    payload jsonb NOT NULL,
    errors jsonb DEFAULT '[]'::jsonb NOT NULL,
    result jsonb
)
WITH (fillfactor='40');

ALTER TABLE ONLY public.jobs FORCE ROW LEVEL SECURITY;


--
-- Name: workflows; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflows (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    created_by_user_id uuid NOT NULL,
    definition jsonb NOT NULL,
    name text GENERATED ALWAYS AS ((definition ->> 'name'::text)) STORED NOT NULL,
    portal text GENERATED ALWAYS AS ((definition ->> 'portal'::text)) STORED,
    origins jsonb GENERATED ALWAYS AS ((definition -> 'origins'::text)) STORED,
    scope text NOT NULL,
    visibility text NOT NULL,
    reviewed_by_user_id uuid,
    rejection_reason text,
    enabled boolean DEFAULT true NOT NULL,
    current_version integer DEFAULT 1 NOT NULL,
    numbered_since_version integer DEFAULT 1 NOT NULL,
    revision bigint DEFAULT 1 NOT NULL,
    source_run_id uuid,
    marketplace_source_workflow_id uuid,
    upstream_version integer,
    upstream_definition jsonb,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone,
    CONSTRAINT workflows_check CHECK ((num_nulls(marketplace_source_workflow_id, upstream_version, upstream_definition) = ANY (ARRAY[0, 3]))),
    CONSTRAINT workflows_scope_check CHECK ((scope = ANY (ARRAY['user'::text, 'org'::text]))),
    CONSTRAINT workflows_visibility_check CHECK ((visibility = ANY (ARRAY['approved'::text, 'pending_approval'::text, 'rejected'::text])))
);

ALTER TABLE ONLY public.workflows FORCE ROW LEVEL SECURITY;


--
-- Name: listed_workflows; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.listed_workflows WITH (security_invoker='true') AS
 SELECT workflows.id,
    workflows.organization_id,
    workflows.created_by_user_id,
    workflows.definition,
    workflows.name,
    workflows.portal,
    workflows.origins,
    workflows.scope,
    workflows.visibility,
    workflows.reviewed_by_user_id,
    workflows.rejection_reason,
    workflows.enabled,
    workflows.current_version,
    workflows.numbered_since_version,
    workflows.revision,
    workflows.source_run_id,
    workflows.marketplace_source_workflow_id,
    workflows.upstream_version,
    workflows.upstream_definition,
    workflows.created_at,
    workflows.updated_at,
    workflows.deleted_at
   FROM public.workflows
  WHERE ((workflows.deleted_at IS NULL) AND ((workflows.scope = 'org'::text) OR (workflows.created_by_user_id = ( SELECT public.current_member() AS current_member))));


--
-- Name: listings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.listings (
    workflow_id uuid NOT NULL,
    organization_id uuid NOT NULL,
    published boolean DEFAULT true NOT NULL,
    version integer NOT NULL,
    definition jsonb NOT NULL,
    portal text GENERATED ALWAYS AS ((definition ->> 'portal'::text)) STORED,
    install_count bigint DEFAULT 0 NOT NULL,
    published_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.listings FORCE ROW LEVEL SECURITY;


--
-- Name: logins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logins (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    origin text NOT NULL,
    state bytea,
    generation bigint DEFAULT 0 NOT NULL,
    saved_at timestamp with time zone,
    refused_at timestamp with time zone,
    signing_run_id uuid,
    signing_until timestamp with time zone
);

ALTER TABLE ONLY public.logins FORCE ROW LEVEL SECURITY;


--
-- Name: organizations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.organizations (
    organization_id uuid NOT NULL,
    name text NOT NULL,
    model_picks boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.organizations FORCE ROW LEVEL SECURITY;


--
-- Name: paused_queues; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.paused_queues (
    kind text NOT NULL
);


--
-- Name: run_steps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.run_steps (
    run_id uuid NOT NULL,
    number integer NOT NULL,
    organization_id uuid NOT NULL,
    has_screenshot boolean NOT NULL,
    record bytea NOT NULL,
    page bytea
);

ALTER TABLE ONLY public.run_steps FORCE ROW LEVEL SECURITY;


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    job_id uuid,
    status text DEFAULT 'queued'::text NOT NULL,
    driver text,
    workflow_id uuid,
    workflow_version integer,
    request bytea,
    result bytea,
    question bytea,
    decision bytea,
    outcome text,
    error_code text,
    error_step integer,
    model_calls integer DEFAULT 0 NOT NULL,
    input_tokens bigint DEFAULT 0 NOT NULL,
    output_tokens bigint DEFAULT 0 NOT NULL,
    synthesis_job_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    evidence_expires_at timestamp with time zone,
    batch_id uuid,
    batch_row integer,
    held boolean DEFAULT false NOT NULL,
    CONSTRAINT runs_driver_check CHECK ((driver = ANY (ARRAY['model'::text, 'workflow'::text, 'caller'::text, 'recording'::text]))),
    CONSTRAINT runs_status_check CHECK ((status = ANY (ARRAY['queued'::text, 'running'::text, 'waiting'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text, 'needs_review'::text])))
)
WITH (fillfactor='80');

ALTER TABLE ONLY public.runs FORCE ROW LEVEL SECURITY;


--
-- Name: schedules; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schedules (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    cron text NOT NULL,
    timezone text NOT NULL,
    file_id uuid,
    options bytea NOT NULL,
    next_run_at timestamp with time zone,
    last_fired_at timestamp with time zone,
    last_run_id uuid,
    last_batch_id uuid,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.schedules FORCE ROW LEVEL SECURITY;


--
-- Name: secrets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.secrets (
    organization_id uuid NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    value bytea NOT NULL,
    origins text[] NOT NULL,
    created_by_user_id uuid NOT NULL,
    last_period bigint DEFAULT 0 NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT secrets_kind_check CHECK ((kind = ANY (ARRAY['password'::text, 'totp'::text])))
);

ALTER TABLE ONLY public.secrets FORCE ROW LEVEL SECURITY;


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    user_id uuid NOT NULL,
    events text[] NOT NULL,
    target bytea NOT NULL,
    max_attempts integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE ONLY public.webhooks FORCE ROW LEVEL SECURITY;


--
-- Name: workflow_stats; Type: VIEW; Schema: public; Owner: -
--

CREATE VIEW public.workflow_stats WITH (security_invoker='true') AS
 SELECT w.id AS workflow_id,
    w.organization_id,
    w.name,
    t.use_count,
    t.success_count,
    t.failure_count,
    t.last_used_at,
    t.unique_users
   FROM public.workflows w,
    LATERAL ( SELECT (COALESCE(sum(invocation_tallies.uses), (0)::numeric))::bigint AS use_count,
            (COALESCE(sum(invocation_tallies.successes), (0)::numeric))::bigint AS success_count,
            (COALESCE(sum(invocation_tallies.failures), (0)::numeric))::bigint AS failure_count,
            max(invocation_tallies.last_used_at) AS last_used_at,
            count(DISTINCT invocation_tallies.key) AS unique_users
           FROM public.invocation_tallies
          WHERE ((invocation_tallies.workflow_id = w.id) AND (invocation_tallies.facet = 'user'::text))) t
  WHERE (w.deleted_at IS NULL);


--
-- Name: workflow_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_versions (
    id uuid NOT NULL,
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    version_number integer NOT NULL,
    definition jsonb NOT NULL,
    change_kind text NOT NULL,
    change_summary text NOT NULL,
    changed_by_user_id uuid NOT NULL,
    healed_looks jsonb DEFAULT '[]'::jsonb NOT NULL,
    heal_rejected boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT workflow_versions_change_kind_check CHECK ((change_kind = ANY (ARRAY['edit'::text, 'heal'::text, 'rollback'::text, 'pull'::text])))
);

ALTER TABLE ONLY public.workflow_versions FORCE ROW LEVEL SECURITY;


--
-- Data for Name: _sqlx_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public._sqlx_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	tenancy	2027-01-02 11:42:36.484262+00	t	\\x320866df243d5ab0f691df7738ab69fdda1e19fb1d075c2e3d36b7232628fba1758c08b950a315f23979fe7877e4b2de	28864218
2	jobs	2027-01-02 11:42:36.516612+00	t	\\x0fb314dfcbcf4f7084751cf3d01ccb9cdd931f9ac7891485d29d797c889c187ad6d18529c61b7a0deef1354e05a64386	44916669
3	catalog	2027-01-02 11:42:36.562253+00	t	\\xbdfdf2f8d13968cb3b8742e9eb577a3f6d055d8802c432776af9cbb39576bb989fd0e1ae44d7fbeb41d030584db11d3e	59384221
4	stores	2027-01-02 11:42:36.622467+00	t	\\x86c74470e4a283b7579e050e6c76bc11032fd5a4d78c4cf1703e93947498a64a24c22cc0d9f2e3409bb10a5df63c0d3b	24719157
5	runs	2027-01-02 11:42:36.647532+00	t	\\x0ca6e628d108091919afd9e2e37711d7c0e9404b50691904a61a50ca9a45eed03f47efae6106640ca8d1cb5c75233290	23775101
6	secrets	2027-01-02 11:42:36.673081+00	t	\\xf3a586014d0e28bafd10ae2414274d8eace0ca125ac9a42e9a03d7b8eb289bf5c6d2bef5d1a8b7eb9614d43e261f2c34	13752219
7	batches	2027-01-02 11:42:36.688512+00	t	\\xae9c355a000947b8f9835d511ba9c2c5a9204bcf67e9f7f5820594ca8c624769fb83316769cd5b34017d518700bc5c4d	21280487
8	schedules and webhooks	2027-01-02 11:42:36.710184+00	t	\\x2c1bd241666a2c8bef1c7237c8248b80a53caffb96ee82fb7a57be76ebc1e9fd3794f5469fde6458ebb2024451f33f9b	23997294
9	console tickets	2027-01-02 11:42:36.73677+00	t	\\xfd366f4ffdd61a9aaf68ab7e73d8546e3281d9b5586f6b208e0df50795aad65fcf6313b4f6c075e15b33d01261799396	4999603
\.


--
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.api_keys (id, organization_id, user_id, role, name, sha256, prefix, created_at, revoked_at) FROM stdin;
01a2d635-7312-7663-9443-e5d79f3e4d6b	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	owner	first key	\\x963fc6f6aabb20b7368ba2128200e8d1f174ec995924aab864abe7dc828dacf1	lw_IWhHQ_	2027-01-02 11:42:36.797291+00	\N
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, organization_id, user_id, workflow_id, workflow_version, status, pause_reason, columns, lane, concurrency, last_row_succeeded, failures_in_a_row, failing_step, created_at, ended_at) FROM stdin;
01a2d635-7be7-749a-88db-15cf734d6464	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7af1-725a-8d21-d6fed7b387c0	2	succeeded	\N	\\x01fb1f18d4107036a6f180c318e04fdfc5b53f350f3076b8e90943f927681c0c3cc07868	01a2d635-7be7-749a-88db-15cf734d6464	4	t	0	\N	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.965949+00
\.


--
-- Data for Name: card_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.card_terms (shelf, term, workflow_id) FROM stdin;
00000000-0000-0000-0000-000000000000	0	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	1	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	127	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	call	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	follow	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	look	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	need	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	plan	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	return	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	task	01a2d635-7af1-725a-8d21-d6fed7b387c0
00000000-0000-0000-0000-000000000000	zip	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	0	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	1	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	127	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	call	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	follow	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	look	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	need	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	plan	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	return	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	task	01a2d635-7af1-725a-8d21-d6fed7b387c0
6fed39ed-863c-2bf1-a0b8-49f5c658bbae	zip	01a2d635-7af1-725a-8d21-d6fed7b387c0
\.


--
-- Data for Name: cards; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cards (workflow_id, shelf, name, display_name, portal, summary, terms, portals, tags) FROM stdin;
01a2d635-7af1-725a-8d21-d6fed7b387c0	00000000-0000-0000-0000-000000000000	look_up_zip	Look up zip	127.0.0.1	look up zip. Look up ZIP: <zip>. It returns `plan`.. Call this for the following task on 127.0.0.1: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.. Look up ZIP: zip. zip, look	{0,1,127,call,follow,look,need,plan,return,task,zip}	{127.0.0.1}	{zip,look}
01a2d635-7af1-725a-8d21-d6fed7b387c0	6fed39ed-863c-2bf1-a0b8-49f5c658bbae	look_up_zip	Look up zip	127.0.0.1	look up zip. Look up ZIP: <zip>. It returns `plan`.. Call this for the following task on 127.0.0.1: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.. Look up ZIP: zip. zip, look	{0,1,127,call,follow,look,need,plan,return,task,zip}	{127.0.0.1}	{zip,look}
\.


--
-- Data for Name: console_tickets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.console_tickets (sha256, organization_id, user_id, role, expires_at) FROM stdin;
\\xe48222f17bebf9efec99de855a52ed293d7eaeee300b3f83d86ee87eba0ca0ae	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	owner	2027-01-02 11:52:36.908807+00
\.


--
-- Data for Name: data_key; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.data_key (only_row, sealed, also_sealed) FROM stdin;
t	\\x01f04fda3a98bc6fb91b45ba852b084250ad17afb9a9b629b4c0434ba98c5ac428065053eb0cd8c5d7037aad6855cb72b351415d457ca3e95060221ca0	\N
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (id, organization_id, user_id, run_id, name, size, created_at) FROM stdin;
\.


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.idempotency_keys (organization_id, key, user_id, request, answer, expires_at) FROM stdin;
\.


--
-- Data for Name: installation; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.installation (only_row, id) FROM stdin;
\.


--
-- Data for Name: invocation_tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.invocation_tallies (organization_id, workflow_id, facet, key, uses, successes, failures, last_used_at) FROM stdin;
01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-7af1-725a-8d21-d6fed7b387c0	user	01a2d635-72d8-711e-8d11-dce56925a2e6	2	2	0	2027-01-02 11:42:39.655535+00
01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-7af1-725a-8d21-d6fed7b387c0	day	2027-01-02	2	2	0	2027-01-02 11:42:39.655535+00
\.


--
-- Data for Name: invocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.invocations (id, organization_id, workflow_id, version, user_id, run_id, params, error, success, actions_executed, error_code, healed_steps, refused_step, created_at, finished_at) FROM stdin;
01a2d635-7c30-7473-800c-ceb1c9f79ab9	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-7af1-725a-8d21-d6fed7b387c0	2	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7bfa-7738-9bae-b3c4eabc0a05	\\x0197ce2168c877a3ebe13bcc2f481722c97ecb525fe05a4eeae9fba41824072786f666995174ec3a1f2baba4	\N	t	4	\N	{}	\N	2027-01-02 11:42:39.145424+00	2027-01-02 11:42:39.476902+00
01a2d635-7e2a-7596-adc2-d1c7200bba53	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-7af1-725a-8d21-d6fed7b387c0	2	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7bfb-72bf-abd3-79608ac6df01	\\x01c1f24d5dc963731b8c3534690cb45cd695478cde4fe66e3cb4c6d40777aceb8530b8bacd1eaf304ab22024	\N	t	4	\N	{}	\N	2027-01-02 11:42:39.655535+00	2027-01-02 11:42:39.965949+00
\.


--
-- Data for Name: job_leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.job_leases (id, expires_at, job_ids) FROM stdin;
01a2d635-7390-73c4-984a-3e5ba3772c27	2027-01-02 11:42:52.944719+00	{01a2d635-7384-730f-b33b-014bd4f38883}
01a2d635-7a00-76bd-be3a-1218b25555a8	2027-01-02 11:42:54.593046+00	{01a2d635-79e7-7018-902e-66fb6a60e3d5}
01a2d635-7b17-70d7-9fbb-80abb414ff70	2027-01-02 11:42:54.871702+00	{01a2d635-7b08-71d1-a0e7-c05991fbd0db}
01a2d635-7b0f-77f5-96ef-c254a0a7bc81	2027-01-02 11:42:54.877783+00	{01a2d635-7b04-71fd-850e-8bf058eddcc8}
01a2d635-7b80-72a4-a0d1-a9968e273043	2027-01-02 11:42:54.976242+00	{01a2d635-7b74-74a3-834f-553296ddf63f}
01a2d635-7b84-76c0-9e8e-ff53953b13f3	2027-01-02 11:42:54.982002+00	{01a2d635-7b73-71cf-a6b2-cdb4e4c20dc9}
01a2d635-7ba4-72bd-bd65-0c54f8635d36	2027-01-02 11:42:55.012089+00	{01a2d635-7b9f-72dd-bcd2-075e3da3e250}
01a2d635-7ba6-7449-89a7-9898e7ca12f0	2027-01-02 11:42:55.014854+00	{01a2d635-7b9b-74de-b280-ccaed4e311a5}
01a2d635-7bcf-716b-a2ea-6b5e0b1438ea	2027-01-02 11:42:55.056137+00	{01a2d635-7bcc-71aa-a5ba-a013b41c5687}
01a2d635-7bd4-71a6-86f5-67e8c6fcc54f	2027-01-02 11:42:55.060923+00	{01a2d635-7bcb-73f9-8955-ee12b1bbe5c2}
01a2d635-7c14-7120-ab96-d1a436b6b3ae	2027-01-02 11:42:55.124971+00	{01a2d635-7bfb-72bf-abd3-79612883daa1}
01a2d635-7d87-701b-b1b9-c1bb571f2f9b	2027-01-02 11:42:55.495535+00	{01a2d635-7bfb-72bf-abd3-79620a5aaf2d}
\.


--
-- Data for Name: job_queue; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.job_queue (job_id, organization_id, run_at, priority, due, kind, coalesce_key) FROM stdin;
\.


--
-- Data for Name: job_workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.job_workers (id, kind, slots, expires_at) FROM stdin;
01a2d635-7328-7759-b795-0e84a232bc33	agent_run	8	2027-01-02 11:42:57.849936+00
01a2d635-7328-7759-b795-0e84a232bc33	synthesis	4	2027-01-02 11:42:57.849936+00
01a2d635-7328-7759-b795-0e84a232bc33	embedding	128	2027-01-02 11:42:57.849936+00
01a2d635-7328-7759-b795-0e84a232bc33	graph_sync	128	2027-01-02 11:42:57.849936+00
01a2d635-7328-7759-b795-0e84a232bc33	schedule	2	2027-01-02 11:42:57.849936+00
01a2d635-7328-7759-b795-0e84a232bc33	webhook	32	2027-01-02 11:42:57.849936+00
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (id, organization_id, user_id, created_at, run_at, started_at, finished_at, lease_id, attempts, max_attempts, wrote_at_step, lost_leases, priority, cancel_requested, kind, status, payload, errors, result) FROM stdin;
01a2d635-7b08-71d1-a0e7-c05991fbd0db	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.83191+00	2027-01-02 11:42:38.83191+00	2027-01-02 11:42:38.871702+00	2027-01-02 11:42:38.894911+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-7b73-71cf-a6b2-cdb4e4c20dc9	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.930828+00	2027-01-02 11:42:38.930828+00	2027-01-02 11:42:38.982002+00	2027-01-02 11:42:38.991558+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-7384-730f-b33b-014bd4f38883	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:36.928589+00	2027-01-02 11:42:36.928589+00	2027-01-02 11:42:36.944719+00	2027-01-02 11:42:38.470889+00	\N	1	3	2	0	0	f	agent_run	succeeded	{"run_id": "01a2d635-7384-730f-b33b-014a829b91a1"}	[]	{"run_id": "01a2d635-7384-730f-b33b-014a829b91a1"}
01a2d635-7b04-71fd-850e-8bf058eddcc8	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.83191+00	2027-01-02 11:42:38.83191+00	2027-01-02 11:42:38.863843+00	2027-01-02 11:42:38.873247+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-79e7-7018-902e-66fb6a60e3d5	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.547143+00	2027-01-02 11:42:38.547143+00	2027-01-02 11:42:38.593046+00	2027-01-02 11:42:38.83191+00	\N	1	5	\N	0	0	f	synthesis	succeeded	{"save": true, "run_id": "01a2d635-7384-730f-b33b-014a829b91a1"}	[]	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.1", "actions": [{"value": "http://127.0.0.1:3918/", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"]}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.1:3918"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.1: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.", "source_run_id": "01a2d635-7384-730f-b33b-014a829b91a1"}
01a2d635-7b74-74a3-834f-553296ddf63f	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.930828+00	2027-01-02 11:42:38.930828+00	2027-01-02 11:42:38.976242+00	2027-01-02 11:42:38.980657+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-7b9f-72dd-bcd2-075e3da3e250	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.982028+00	2027-01-02 11:42:38.982028+00	2027-01-02 11:42:39.012089+00	2027-01-02 11:42:39.016717+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-7b9b-74de-b280-ccaed4e311a5	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:38.982028+00	2027-01-02 11:42:38.982028+00	2027-01-02 11:42:39.014854+00	2027-01-02 11:42:39.020335+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-7bfb-72bf-abd3-79612883daa1	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.124971+00	2027-01-02 11:42:39.476902+00	\N	1	3	\N	0	1	f	agent_run	succeeded	{"run_id": "01a2d635-7bfa-7738-9bae-b3c4eabc0a05"}	[]	{"run_id": "01a2d635-7bfa-7738-9bae-b3c4eabc0a05"}
01a2d635-7bfb-72bf-abd3-79620a5aaf2d	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.495535+00	2027-01-02 11:42:39.965949+00	\N	1	3	\N	0	1	f	agent_run	succeeded	{"run_id": "01a2d635-7bfb-72bf-abd3-79608ac6df01"}	[]	{"run_id": "01a2d635-7bfb-72bf-abd3-79608ac6df01"}
01a2d635-7bcc-71aa-a5ba-a013b41c5687	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:39.019709+00	2027-01-02 11:42:39.019709+00	2027-01-02 11:42:39.056137+00	2027-01-02 11:42:39.063225+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
01a2d635-7bcb-73f9-8955-ee12b1bbe5c2	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	2027-01-02 11:42:39.019709+00	2027-01-02 11:42:39.019709+00	2027-01-02 11:42:39.060923+00	2027-01-02 11:42:39.065083+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2d635-7af1-725a-8d21-d6fed7b387c0"}	[]	{"copied": false}
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.listings (workflow_id, organization_id, published, version, definition, install_count, published_at) FROM stdin;
01a2d635-7af1-725a-8d21-d6fed7b387c0	01a2d635-72d8-711e-8d11-dce4bcb32433	t	2	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.1", "actions": [{"value": "http://127.0.0.1:3918/", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"]}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.1:3918"], "outcomes": [{"name": "not_found", "text": null}], "read_only": true, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.1: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	0	2027-01-02 11:42:39.019709+00
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (id, organization_id, origin, state, generation, saved_at, refused_at, signing_run_id, signing_until) FROM stdin;
\.


--
-- Data for Name: organizations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.organizations (organization_id, name, model_picks, created_at) FROM stdin;
01a2d635-72d8-711e-8d11-dce4bcb32433	My organization	f	2027-01-02 11:42:36.797291+00
\.


--
-- Data for Name: paused_queues; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.paused_queues (kind) FROM stdin;
\.


--
-- Data for Name: run_steps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.run_steps (run_id, number, organization_id, has_screenshot, record, page) FROM stdin;
01a2d635-7384-730f-b33b-014a829b91a1	1	01a2d635-72d8-711e-8d11-dce4bcb32433	t	\\x01a6dbf30345b7f636eef8bc700e5e31bee399913b124d0ee2c12130fa1fc89a8f586f7a67968b2caa1c9c437b7fc180fea70eb234d1e04202368cc269c397c90fa1b8b84ceb3c8e6746e21a3134b5b415860cbb0ede05275d70fe63267a4bd6455a5163727f15f0aa59aa7b68919da0b84607e2d3f5202205569c71af51f90bc8ca8f159465817c8c22fca0d5acf43057e1890aa2ff55d938487580e2f6160ff5903b0eb7113c5fdf8665777ec9f924123442970b9f502fadf7f039724d315799c3119904eb8a08ca64333e94dfba065bfc32645f3031cf60508f651fbf31ab0f9f285e901c58ede3cfcbc7b6046d6aa45390b1a34622523c658de4ec732da1507dc42ea96ec035707eacaa79fec52115add2329c41243f0622eb7fe4981ebc67eca463a54c3f8cd570c366c26510ada3163ebd0a47f20e72b22629f52c8f08da338557db47b2c11173f2ff27cd4e3cbc12370963e638957bb7169e9c1b800cf040ef0b9de6d088bc888a9fbc2c18e5772ca90f38e93049a56126cd1639f48d82f02eef37e1bb0ea9e9a1d39f388c915664d38530d7d511932197feec76a41b55922804e81aff155efe3a02a337bdcdcc94232b9410fbc652c7c201dedc8e3ddbb11aed91d20ebd2d70c2c5fed0ff849e42d18462452d8af95bfc2be576b4ed9665e4ad9182a64bacc8ce9980e1b1864a1b6795ad43	\\x0120e5ca6d11dba05fe5c662e4895c2dfe68d7ed1788ba2d64cc1577755132a74ecdcb5af75c64bd0f0e37f0a9864b7f7eff82328617d8c0e473f639d5e9027889376c8be199e94421bdb7e58a1797733892c32f10c77c9e47fb26ce9e67fe2a3be2537cc91a2093e9bed400cfbcc0f6754917b54db224dd9c5a07c48aabe115963e637fc30a35a2f1a8ae022ad6f0492eacba5ec0505e0fc133b4f8b2530294c52ab7d544000b68eda463a83626666731e19f979143336fbcce99b5cff052c97616112975367689f1d286439cbfb3e60de3ccb726c95c56514ee4bfe4a455de0008eb01af5b7626fb907a3c74b9993f5f72c66fd0c3987dd8c9f52ad1434d9491cc2b808993efb86c62d5ac8f8a28369968f8f15576c1aea3497de9b4c8d7306c53e92c3f8f19521b70e54055d3150e4dd212738a14aaa622b7bf53a202f52443a175040ff63f1f6ac50039995b7506e010e59df2e0cb4970163f6a2695e7d8bfe0a99976e16975d452ca2af155491a7ee5f22998f43e1bfa8b89f707a135b95deb8de20934de15f23b0238d785adb6a105882ecc497fe8c6a9ceaf1c017e7d022399c77a5847467be8f4c74e1ac6d9db51eb1c2350b80d563b929452e6a7dba0fd2f209f6628db822c106c4c288740219b7bacb71f1a76c3a8c9b9b5299cec78d47adad2740dc0816ecd53f73f4b6b
01a2d635-7384-730f-b33b-014a829b91a1	2	01a2d635-72d8-711e-8d11-dce4bcb32433	t	\\x0186dcbf860780ee7ae67552d79f9b262a2435a38af602f0fa1583ef8a217c9a239e40f1a29b91606bd7f8d112c078cf0c06ac3686ea6d80206e6f224aad94fa4cd8948a80bb9224dd64cec2e65f6aa8e94620430cf43aefdb6576e4e7a2d0317e9f1834f261f6b1f17e71f03693cbf48d590d7e671fe4be775cad280229b1d62454fc05809bb669d8ad42504c33a01fa0ae7f9678b9081394fb433146b4a7043d2bdfb2ee5ba48cb89e97309b6325bc98dc93aae2b35147396d017a02edfd9a1f0b6bae7e8d646b514b0dcb7bac8c1c6c44db0eb0866ad39fd520d8b0b5d5785d7e0b3d3ea3a985da6813d312cb4d659d4e3a1518eb377a6e6283c40da9eaf173dce3cacf1fa3abe0f38c4f5335c6dc458cab787660a6806f0588830c3b6bcbb77c38b20c54e21c302c843bc3de7d12f9b96d73a244406ef6bba0016041fcd31bf70bf4938f3ea79eee9a23ebcee34b0c9f278300b955b639d541a2242f7c8f66d4c8360cc49d1cec489eeec7e8f2d5346166a7141577adbd4aba47329c36ee86f90f4514f3576f392ec46cd83e03b6212da74fb4decfcac260d37539494224747bf0f834b5aedb084a8f0abbec021573a128e217efa24778a59781df15e725505e8f63b236e092cbe4493a3308c56f57a3d670ca539310978da8b9a0d882e70081fdadac24fe6379658d4cdbd28daf3d1eb3874355ec21017276af76fd35e6b97f955d5fcd80acb558e064eff78a0f12b0ce2db41f54723b6d49cf00c71ab496758ae374d61fae95b0844359b539ae44f6dd0f725a7a4f3501	\\x01d57ea239ee4783f9fd645a8c9b1c42d6455098990334ef734d69eb7a96bae2a6b9bcf09d9419e5d78e8f8bf058090fdea6bdaa296d890c9d3b562d081b07ea23cbc75539db1969896fe8f05ffe7112675318895f8e0af8250472bb78059d74417b89362205d1d990eb0f986de9c064a48dc3f90b917ea541cc5e10474c94fa8ea53af93b826df80dc9ae856b381e4d61e897d47aee2514fc3e2818fd08f42f1070b332d90403b34700b2445e8b63f87a4af037d3b109f2a1528c75478ff614f9fec73d186924c8a8641c1e31d4fd6cd1e34ebe0df68fd5fe6984aa38649d2029a0aa33031949c3fa19c380128611ae278f7e323fa43d877a531e5f5d167e666b5c9cefc91ffe26d57578f5f4a3f18e487671ddb0fe422ba1d2be4b72a37311ace54a4cdb42eab0544eec06694fc7e2de93a5996e196a31eaf038d83da19695b14b685554771c2e4c8dc76f048e2bf6d5ec8b5aa8a9b3f4ef77303d46ca692c298c053977db18407a6ac75e01e4ee5f67a9066fdb0564247dc540070fea8d60288941c7bac6cb11c64f0e9f5da70d95198521262d582978b38d941ccca8f380880a1bb6860573bd3a27a08c95bdf4152474ef43a954f3d0a2e3fa1445fce3541244dab78a064620416844710c7023845861f7f76b0d5ac6ab6b282e9ba61a83e89b7f576ed8
01a2d635-7384-730f-b33b-014a829b91a1	3	01a2d635-72d8-711e-8d11-dce4bcb32433	t	\\x0141a10c0061836aeb826e045c30937a15a790d725b80731ce1d5e24a9848f1d6f2d8d1a60d3252c4d6443b25872b06b52abe94653528079c604dd6bfba92fb5c610fd8fa391f0e7979e5577a186299d84848be3e54bee17634feab1861fe11e7288684b3cd6b0733eb20a5607ce04cc648b8ebcc97475b4dd4c26eeb38dcda8c4b783b2f793c0a6114ddff66fe27e2b1b00cd8432fbe787e23b3856b564db10a5c4eba3f4ea90d1dea5bfe75c730ac994b0b2060bf2ac7278bb94af79d88de82000a301ab4e24e9ff891b25ca3cd42bcfbc2ce1dabf8b7e30a856103101befc77ecc3d549f026a213b2eee68c4b2053b5b3554bef470098b723aaf54b1fa376f7281ece88ac0b1a9687ed23fe98ecbce9525fd5d524a43341dbcfa934a3c2b0011ec9bc1a5f4f85d301f52d39e068f268c8ee07af671dda39639a7f2f1d76af9bcae3e258c601da9948935a207f243cd57a99b41681a721a5783d8071ee19e93c610cca4e3d63569578cc8f1e809caddfba914cd46996b9aae1b1a050795d9fb057143f99f600588bc86fed5e309adc2bf22bbb0a314819dc129810dcb09c54d8e2ebe55612232a6365683570dbc2f47ac841ba893202e8fe279a2a65a70e4a1e1fc78ce13f25c19fa1e3644704b06fdc6865a37286de6cd17ff11a25e0714b70b5db359fc0b4d4d1b811701680dc11a2be8b6ab628a81daca621e5d53be107cee865b0fb3171bc973efc48843114d39122a457307b1ecc50fbf1a14ab56a12aa0563b07307bbd58e65053134846d4eb3a3945b4731d329691af3f34f888bedb33aeb3a0293d28de08977234eecaff4e9466da81dc3190fabe346153aed36d07e0fa7d62a89e1a1dd28f18d3d302110f33a890828d4cf7e93d8008f442c80c2641ecac2bd4bb336a45d3cc1bc741537dc67d6bf3b73cbadd2b2	\\x01ae1843654c9e70445a4581da6d85032fddb3c90a35c3af912ca1a457862ac55dc1271f51c066094c1dbcd4c24a63bf3e016751c2194af0c188fd6b8cfc32ab05e0697cb0adb26acc493a3c2e247b5558a09780cecb8f234b90612322850eb4a46639a697acf960939e36c9bc5209438ae903d5ad909e3506b1877f2c7e79786c1f3cd673764b758e397b60f06e96b767a5257e29eb30351fb595bd164a688cdda0cf17fc4b7afb73a8dc98771c0943195b37b64051a83e6db81f402a40c3d0824f4973daff5649ffcdcca031d9f7794434648bc5801e08028a85f072e1f3be06f04cf8d649a0e4e39ca4f478c00cee5825bf82c8ad6c4a250d33185858ddce232a2097ef46f6141f11296c570422907e5cadfcf3d84a76ef060fd75d90a3bc8f123e2e737356aee96a64e0fa19a4bae55d7dccb48c824792e184708dac58fccf597d50435d87058f1b65c0827db58f6012487d2e0016fbb656360a86d287f06ba2cf48381f0b6287a8fbe8561e0ecf294dfc0e56c6ed53d49a059009b043ba9366ef8f706c4e1d964cb52c9b69c61a8e8a9896a47a479b30102e122c07eb79bb3589e0a95d8728ffa93ff8f6d5fbae9ad50f746573f7b4d513c1e2c3b998603d87d8791d9adaadfd1ed6c6dea3c96489b48cf91d7a3802f5d0508adc0553bcf9c3a3845cac408d0a3df57c340006a0035694e7b780e74d8c6dd2c520f0b84b07fb0bce1ea4d56b629bee78ac64201e7707993f
01a2d635-7384-730f-b33b-014a829b91a1	4	01a2d635-72d8-711e-8d11-dce4bcb32433	t	\\x018987e1a809cb5510923160a031e3e78908679f297d9ec3bdb1aaea9171ff99b44903cc13d509681b1782b12bd97d3c35f1e0a92864eb1fd21c506abf5754b57968cd962887284e7c4f063216940f31976c56bc1fbbe36f35df097a7b342e759e7d700164f0c764f656eaa6a7d82e2c1f66a0eee5df7bb1e29f429ea522fd1c96b0b462062156c53bd2a85dcba24b52441638834592baaecce278bc2c77b5e80f2cd66209615e865bfd4adc3d346835b1cc3852ac90628527fb599a4b3996c8632f0b39de44ac92de6f6d1877f995d9f63214b0b82f51c0618eaa4da39a22cc8313f8accb45bbcbc082b60937c9bb3ba27b9d74f8cbfaba3895ada746f09e2621c707f378564d644ddaad3584404553a99d90697b94ac62bbfafeb3cf68c9f89a90427c9c168ff02f8b5148bb2d8acacaf932b289d1971f11cfb1ad9498320030d60f0b0b9988a7b2b36ddfff922712d145b0e81b8928519f995a16eb52b3257b286971e8b493d7e2dad91b287e350b385e36b11bdbc755ebffe02de0fcaaae9d623ad07a6f02f90290a7e6cc4b8c970bdb5dde3d3887fe74da95f2972f78b5467700c060b7162db5bcc6f3660ee875ea4a22507a7748796c46ad88791fadfd40bb	\\x018c6cd70dc3cfa8f45432c3a5e8ab81f38d8e8beeab64c2c59822d5df14c82ee9c9c6113922698c1197e5ef7c6a6ce0df8cf6ec254b08e5bed3a84ef9df7038e594aa2ff468c276193b80d5704ad12e1899929bdd10f95078ab8ac1bc85cba736458bb93f0118156a4673d774034e94bca8fc0bd4e029a46a6f1a5431fbbe32f8668deb043b96155b9623f349f85129233329c08cbb1c608c307158dc1f420129024227b46ba687be2496a0168e7550190a4322fff2149ee564bcea81755d5286d97bc9da19851943adf7c5b5f0a4f93c4abb5732be2f3b1c54b027f1f5727ffbf9dc40f8ad356d882645c6a2d329f687e93e4f1cb93a6c8ceb81b525a0fa4426b50f5e772bde9f6b31adff6e47fbf99ba7ec01c3f7d1368fd2cf48d6315f6fbe32cf98de39271bd590704d8d530b79b643df4524df75b53f86108f324d07678f1f3192ddfb79db6f31502df170978e89bf7ab072c0d5b1de44e6d0011f08cc3891245ae1aa3485c1c563fc5db615519d7c7aed7d095c5cca86527d988093e60007a0463333afb992cacd4d8e34b5b11561edb1babb3722f1ebb6339a2d27eb0a7cea7845071e07af900af64f687462adf0c27aba685d857954e73c3f77540c9645fac401be9d369eaf0d6fb95943f4807a3604480136a17a78c4d4b3464f8fa83aea7d3293d5391bd448b8df9f32cb5ae5b6d01d9f0536dc8ed02d962bd2856893f01b2d350031dd42cb6eb4
01a2d635-7bfa-7738-9bae-b3c4eabc0a05	1	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x01608628fdfe99264c8b0ba1076fad8a62f31b952d035107674d2c17a863096a3f9b4afa81a0ba643d7d50091b7c6f0b85a00f02e3b62dfaba742b039ebef1f6847b23828f45d2a0d4707e646a49557378c80b1c9ca39d0a401a8fa2df52da226778bc346e107ae8ed64b58a293dc174aab44fb47f67e4ae3b9224c48b68ef3e831921ed9b41b3308f89b374d14210d3efb0e3cde019d881534028ca2d7eb6daebc8e11471c8787a5d1775d8542d4d5b4b12b1d8b41dd90d95c805acb71c34bab75a67b8979146c2a458cebde2a539e57956137c24c525db89641b19c6e8e3dbda8b075f62ffe6f45cc8dc89780534ea1ab12a4babad10562c031f3ea91e01e53cb3abf95f06ddbbe816f1351cf69f18e58fff22ed833854f97996fc7b988a32891fe93da4aad65158ce3cbb4d11314595fc19cb640b6d9652d985e574ff4e59c95cb35bef60095160bd7041c5d2	\N
01a2d635-7bfa-7738-9bae-b3c4eabc0a05	2	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x01a68c36858ac56b5501745495263e81335678151869eb3b967eabaf861966263cfd3785988487e377efffd96e60e8fe286fa5f1ba429cfcec99f1683bf3cd295bbd09c2bd0385017b6b1d553cf0329e3fb0c9af444ece64b844cc8b87e7b2e2215be26c4cf075379600a9e75aae6bc706cff8c611ad2662911751ac6c5dc318faabfb803844c1a1ba04b5ae99adeb37c047f2f0978ab5e29bfb5df979d2016d2b33f1a01eb100102545911b7781f5bc92449b090ad53443ea9c25d106b4dd75521b3e3f584e40bdd4a68cc518b6be49b3b8713334bc4d95102d9b2eb027211485e7d553afad9ee960782522a124b1496b11945dcf9f778eeb2dc9f2dbdebc1632788905b8e0d4095b385b7658f53f0dd5108eca53609cd751961abf943fd94c84317c9aa2a39151566d2672da437835631369eb6bd82855a11c01e44307c1a97f282b0141d5357a9df744e1155e522c2fc2c47ea40b512477893cebb0814dcf37ffa27894410c7dbe33837160da7d5e4eabe6ce471f8f50eecc90810396ab25c4af5baff6d2d579e0cec6c9dcea96b96e327d141a0c90c9a9e1d28ed0c8d0e6f82ac0f7664cb3fd46553b04eee474de547fcaf4061c8eeef677862f2a1b2d22185c3452c68f713a5ad353cfd1f31e54844afcb633ac90dff7a6ba2c62f1ee69f8ec3d5f1a9336ebf667172544d9214aeee91e36f3a0af05b9786dfa6e20c3762fcc7fc57a4bdbe8e942f61cde9fbab486f574270d6dcb0fdd60a24575416fae62a021ba07abdcd529858f6863a5d96c3071e20d95f2850f23759683428cf34f6766492ef47ee69fe4ca11effb76643ff558e2a498a48a966dab7833c6f6b85391e751711505e9	\N
01a2d635-7bfa-7738-9bae-b3c4eabc0a05	3	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x01c56fb6d05eff2e256eaec11899cdf864ddf0a5a3940cf0971ea06acc4821e977f234d03b0ae254bf7217e109b99819e40f79e63636ae965fe1cdef145fa6cc01dbd28e048cfbdb25ec59245e4077b1878749b6e0fbde99e9b1d28177dd7d84bf7c5e41166e97db4fc8c80b480793c488fd7f52bac2a27fab2017fb9b48e508c219ff48e1ecd545a7741954c2e85192082131e05b450002d28b65524d033b68af90695503d9cf3499f91bd311c3e770bc0710ca3f329bc892229b22f7628aeb550a9af7b5b41a641125dfcf2e171961a99c3cb4c261ba39a91c40d5c59aad5baa6101411d122869b31349b0f12cf8fb25d62147d9fd4bcf044ae55aa9081af967e8213e02480a17b6db8c72ba5e5eab82580c6ca95746bebd5b4fcac94b7674a470f0aa810b5ece3680174f85c73d848d5a5088bf1bcd56f688324681a1a87bd13fda416e6affbef779cc8b666016061ca54e42162af6e97954cedb7ce2c1f3087178c725ab5c9dc1908a0148c178f1920bf60c9596df527fb11c5cbd9a70f3f45117d325ec6759323333e782047201f62df65a62988cb870b475381d700fda9bf3510803c42c810ad50ca22012b9b79054c74c834a91525485608e2adcf788c24b01de699175e6401e49a99ea691d3f662e2db23975fdba54c1532708196ea3bba0a6926486da31a6017beae50e11d398734819816de0c3b1e07974e0b6760e105be042c6a525f1c7a32a7cd1e7f105b3cd96a51ee6cb5658507a288bb7314568b6c14ebc7cdbb5edda7a9e1c43a6609995cb5aea100e504096ff23721609ed0ba1976f19de1eb6800884d89a22beebad02d4d151c226c1ca9	\N
01a2d635-7bfa-7738-9bae-b3c4eabc0a05	4	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x01dacbc1e0fd69aa0d50f7f83214c99a7fcb62887fae8c40660b45ad1ffd40d05a7854993cae86ff807a35d25f6f74c4f411c393ced38b640e6a5b308f6d34181144cea4f3ec1152b651bc55ce9d972d0f23440835f0bd3f8f3a8caf64384f7cc33d2fc1f35c3645074f209035a0b4b0bf73d504a67da6f60aac15e1576e1ca8aa71696db749734e403dec09c0f038d30d875b91a6a27d52ed6d0ad597722cc11b04bcdf05a18daab2f129ff8019c6efd1b97fbfd3f6a068a7f5200e071601e3cf4ec7fc1893785b87d45d508872cc6f217e597adc7831c2d9d96fe9bf6887980173799ddc4e95ecccf26c7e42477928a7ce64d069c5afbf41d074b6431caad043733fdcd879fd143733f1d53da8f5c847a82f8785662812b90e24a7de028c17f18a92388b3286a77ee75594d755ea02df442ad61e3397741ca480f53d161ad6b15b6e9c24c9ad4242258ff5070320628059e8f607c3e679fb389c5cfb624b3c8bbaa66ad1cd55ffac5fc8ff8b5cf767bf11c6fdc756c3375b2abcd386b040a770847c0adb85ee3756a673d939673b996d5bcb5043859d426771ccaae3a434a85330233ef5a37e1b5996f33e38eb635857cde5268271c6203128340b79f2b5b95e33b981a151f3ceb7290371d35def2e2723b486b706a18e2b9efa5649bab2ef86549d485efdb1ebf6d6896e87a715315eea62e8dbf006f5d3c560a94e636ae7ad8bc9e835f3e7856aae0e2a678981bfaa6304a5b4d92f8b1178052bd7c9db0bce79511094c772dbe8eb13d05b9812daa4ffe60b70c136746c729bce2d3c59036babd66007733f269e3f8cd8fd7a6a274bdc856e5f00d7eee2ffcae86640021fe5166926023b4373c8a44d5e9525edfc18f266e97d63014de564ee87b5d156d5ea9382fb3635443e0244b7d5b93ebbf059f1615c1524b0b1535c175a1a807ab9c23510af17547812d13896a632bae76b684ab817255c8d9ed5	\N
01a2d635-7bfa-7738-9bae-b3c4eabc0a05	5	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x01c9f894eb2a58369d8d036e9dd5acaa3159ee7fabef4b7d9115006aabccf4eb27d56d7df7e6174b2f434384d17e0c5f6fcbda2e9459e30c43ec283307311b9249e2119bda3ec8360f3254947020b98a94f20314ac25909d45f249f4abc590d1065aff0d403e614eb6314262fadf6063d0b8f953c4b0d1cf0d7523287968c28a74e6d431e8e37a9337f8ee75e333a2b2e8dde7db7fd3006e16d68b7a399bdd677174a90aef99c4c53166ac92ee29c9a04e4133f4f2bb640d01ec0660e52c4d48148d0ecd1f0f1acd5b5614661ef60123bfaef3ffae30c3c5237caede1c933082ffde625eaedc90f6a711dafe75cacd377e2fb4b6d2f6a0c5b1cc0132b8cc73bcd270201af2ce0e9357668b03b4b1c1a39595c7e92615952a76d170af17f0bd1229e5924624d378dad135b245f837acaf5091db07a897722f209060dfaaec80a33d973c1efe68604cbd4381facd0940060a2b156b381ccb422b66c8a7a3f0403567d5adf90bd8e382b58c28b0edb6a641a69de7449852788c899d4dc3bd85ffc6dfed53334e6d0f8a0b75db9dd0c196bff90f64625c6d19697a2fa18d7ec9c4a4ee730d542d3fc53b089189988dfa012e1f42e9265a4c3546b76f470689abae41e95b	\N
01a2d635-7bfb-72bf-abd3-79608ac6df01	1	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x015087ed1a6d0237a5d7e9392d4b95d66e99b9ccec976005af9115ef8e27b5a771db63cf398150e38263b1f9b8e0758237e101c48233e89fc11f55c6d4b15b052cc567762071701ff5101c0afb67a7b3ad8d4a441900e5159c1c7d448607e1e76485005d4a23eb822183f702e7a6e7d24f03c356214029712bef7d9b62b61493aeef16f5bc49f22aed038eb26470aba17cd6b2273e5751bb8a409678d5355a00a196cdea596039888cffaae0e3a947dc5f0afd6673c6d16863c417e5f9240f231f08b098a8e8b6a46808f2b295e69ecabce13aeb53dc1e9c177825ef7e36380092709fa3211e3111c50813a25ff545afa34b3a7268b0ad1855b44ac969aea2c234f902e2699065e25f88b5ddcbdc5c34c037df6a464018adb412821d22d65606cb755a7076d1ff5b617cee3c78525b50d1c0edf794a3177fc247bbb71945031c3f549bfde097ed835ea07d053030	\N
01a2d635-7bfb-72bf-abd3-79608ac6df01	2	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x018e41f0c3f29cd41bec4f10dab3bd292cf390b883cc4a5607420890fe5e82b1ea0e1d4554af9f6bc8da145fd3411f8e1033ffb6c85abeaa90fc130e837c8b7d72b6ba994c79f9f942e5b2ded97b56710a73e355ee4655b0ce4f6020a4cd52e4f7127eedfe0169743b52f33076c276be161955ddb0d90f5cb67f34e0fdbc7eb8b0749cdeb5d5a60f51ca931e60511ac1a1f5dc1b7728962e7cb716aa5130504634b0b54e41bf4ea028ede7c4ba872d329fa624ffb26b76de085b4d9eaab6389eeaa0def1c938fb390396a5972f1bd8c9074e65ac1078fe5edf3362c7a8274dc9305d9bc97a50e9acd8ef7702496fec4ee767eda176eccc02462210590da671fdd49bd9f4da13a8edcf1b0e4acd1507cd66e9fda543c4381b3df0ab6916c7beb4dd989dbfa3c991966576a4fcb9c3e086dfb36d69b21b2f9b8e9266408023576f1e438a95e6d551824cfff5abec20244e49627a943f706657b80f7589c4d2a157c8e0851f3e7f807aa74c02e43c5964aec73781a2d82c855cd35601097dd0ed478b73018749315f0c0925455cba86d0812308378e8d7cb995817913717aa61a928d8b6727285a582a3139c14abe2db306fd196e6c724b5d14f9d64e99cf7cd2c59ee70166ef2fe175238ca02a8f5b514f6b311dbd4db2dd89e755dda46b8372cf88ae2f4c1e69f88870bb3606a58584bd19b891502e123c50faebd1f5589312ee758b61886b401cc8a6f23bd365cf8f990843b36f01db774fbf73c5f5b635991e04b90536abadcd9e0da8ded3f4b3ac605a3a7c4069282824de63df708d1a8aa7f0c075414dc632cba29e18afb72c6a6f143258c9ba587552a74b1688a073b77454287d327ba5a5	\N
01a2d635-7bfb-72bf-abd3-79608ac6df01	3	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x017dc655a2bcfcb61e3e59ab45d8c93a3ae47c607bf898c0ada8769b8ea8b6cad120c6a45ab5e481c605b79691514bbc6f617acff26ca01bd9255976daa075c4a4e35d65fbc51fbc32741d2a1b496ec1f0bb487870fbe2b3265f28f19aca5f23224f6ca0a4afc47f96d51f9858f32547598d617f4d004549e137c05de631fcadc6ea3fe6b10c5b7672c4921f78701410125ab5eaab93e632fb1110fb3b1ffc4db06708223cc54e040d9acf234c2955458d3f2fdc07a402dac4f88f0ad08efe3241522a224e38b6624603c9546934a08ea1d1c233dedfff6c4a7d8e505ad103b21ff909a6df4e9f12dfd761df008a5b34ef5c74f148d54c88ac2a7b0dc2e5b79aec50e0e0ffa08f01a51812f9c95df97b4ab5aff621459e6c2287787ac51f7f3d8dace7570666490c14edd6e07fd9f29336d10017d57756ad41fa831d9b3ebe310e87bdfa307b8d22a768e7b08bda4c3bb9aad19a5f8f6c9cbbddba9d0064081e2fa769fc2af73d25529678d0ef3b3b7a63dceb3765979b6e96acc0aab069663be8f2db5e1a5c053f6c6d9992ee9f92880f73c33051ff2de6d12f723e5f874500ecb18af5023d45e18931b7376d7b36b8b7d3fc82418d7f3e2033c900139cd0f16679547e6688228f1ce1a12e1b54ec767b6227830c3e663a427f1d258fef94520250f2306c044a1d45d2de5d6bf92144e796877bd7f46e29806827fb50f3cb12123f705d5d8ac932abd19dc42c8f650ba05a860dd9ccdf1645434014a5b2c4f7127f2f256a5fc9c338ddeefb365d3fa0967f14bcd55f57b742977d78d6082b3284b9f38d5e4e79b775c8d350c6dd19d0db18577e15a036f1669d	\N
01a2d635-7bfb-72bf-abd3-79608ac6df01	4	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x015cb14bb2bc370b624abade90ec41e84c7d1c1d30d204e1c44b7fb03a5f8dc1e055ee68d1b287c2595eaabdb2c31e61748df1f8840d6e613939f11333b14b46e707d1d7da61da6a794f7af547a5fa16e56158ea073a2d71248d3c01b11a857a0b7a24470dc78d48919d27fcc9d6394df13e0ffae9a78bf5fe43fa80094f3d0ab0d0a63aefddfd7d073b81b9c4a47e45b98b2eb4b489e44073659a7d52a418ccd38662f6a54e57993d9a399c452df7cc88883dd51a06c828987fd64f977f728d770f75178a6f537796203b7ca5d933aa1dd1458b67379ac13eb1cf80d5c9da291ec78e0eb208ba7abc364a081c8d46ab1d78803dc687c0da59ed31e487d8999258f20e721f00af9be9c125ed091b3672a79d3c113793d7642d476e249f874fda7d09b661d7facc0494d7fb6718cda038a69a64f7adab6d02d9a7209247ae0a6918275abca7eedb65919f7b965861537ab89107ddd374e87538296aa721d2efec84ff51a99b60ea582214f93fca3f89b455c896cc8b0b434e8e4e39a5e6af290de85ca51783fac5a10d7d4902214ea97e822b5d6049149ab899850739d51c55220d82d59b17643f57ddf50c2987652f1e0379ad602bc92a93a9b102ab4c434c7397733985f2ed20a5d5935c74a05f43348e45fa7dbefb2bb5588489ee3cbcff4bde04d51a6d0ad27b1a0ba73db118b82390e6e2080c47b8b33a12ca668eb0631509d8e1de9793cbd1c9fa1f139e0e01686351fd4dee8eb2ee8f17a5cfba9296312c960ee484eb4e60ff782da76bf62fb0d6159e6693fece45ec5b0a25dea9f7fef11e1b0a0f7b0049f862a205d5684253d4b9234195f57700a6d995764dd71fbb3ed455b44ddbb2c78c8c53f2598719fd980c328f0e360b8c57e66ea07eaf2b7c824743c4d6726b0931a66055a37fb745e41974cc0b50f3ddce69a957139b7e6ae6961558139121ab37b1c73e1f3c506830073736ebaae99372	\N
01a2d635-7bfb-72bf-abd3-79608ac6df01	5	01a2d635-72d8-711e-8d11-dce4bcb32433	f	\\x01f367853a8eb5b7de324319ca241d009eddc47dc460315818065fdf4816a91184c392689bbab912901d01353a3541a13715539a668159472ed1d108c0e527102b73366c75cb1a48a027ad87436dcfa920b742a95cd09895dc4157eecacc384bd4a21588db74bf868878cefe1c3a684c97e5d57755a8001e20f2ec9c1574d61a86918c6e3b7ffe444d7c4fccacb409671b7793c7e57b71cd93e9b9aec10735018afbf61472efcfd512a9756c0ac2ca0998175064a0ccf620a6404ddfc9a79693cc3db4d8cfcfb0f6285f6db2034938b4dc5f1a34128015b1998543b6e31b559ff3bb419ea4d3b760e1318abb4b7cb89f808efc1ca639918580706a0407def0bfb1ad9e10b067f835a72ed2c656d2d87b9a928e4da44ced7d9ebc393f8534971f2fc0389320e27ccd6fb9a41fb53704e401ca1a8e621f928a95f7ea3be545ecbdddd30e380ddf2e9d5072034ab7fd7563f029e1ca38b16736795afcf0c072ab7fe6a4376e44ba091677ef611a10f552eb8341a7777702abcdee968960960b7069644a5a99f3f5b20da2bc99a028e977a94a0431510b9f2c2ff75212fb253ae2b619891aba4203e97402aa767a9d1a08917fba7d41a86c2ed0ae82bcfe08b19d2bc066	\N
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, organization_id, user_id, job_id, status, driver, workflow_id, workflow_version, request, result, question, decision, outcome, error_code, error_step, model_calls, input_tokens, output_tokens, synthesis_job_id, created_at, started_at, ended_at, evidence_expires_at, batch_id, batch_row, held) FROM stdin;
01a2d635-7384-730f-b33b-014a829b91a1	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7384-730f-b33b-014bd4f38883	succeeded	caller	01a2d635-7af1-725a-8d21-d6fed7b387c0	\N	\\x01f75ac2116bebe565d2453499a3d356d1d024b801ba3a23eb9c223fd6236bd96360ca8db045a3597e2b3dca61bb9294c28e95b47f5f229a94bd59ffff464dfa8187da4560c663ceb86b5d860d9ce01a9ff244a7871be2a47ba10944945dd2ad4bfdce8cc49a1ff41f2da5a89d266b2afd1a02f42c04fa39d4c35b8573c147d6ed34c38a405a8f2e39b21765b93398a78f7193804f5b18c8dedf09d8ef8ef62426669d2a953d00d0ec5e7992fec8b8cc4d0347e397c0861ce2b452031a370e581b9e43c3a8b2116c565ca828f4a66b6256e05d311eac8f1999dbe353f0c486ee748654cb8473b03e73b1f77eb4323b823b7353a59212e5270d77cbd9f944bcefb920599c9fbfdc9abe21cf5ae0	\\x011e0460c351247413b1998b6b88a75a095e68e17ef48d108c8800bb40e73b532ab1725bafed85d4bf66970b57e79c56d67a6f8aeadac279ec22f88ff2f2f076c2a4d9750692e4539d70a207534cedad7850a818aa181f3e0cfb26ae1248ca536995392ceebaa855a60727f9234ef3c843ecceed64e6f7813cda13c4fe377bc172a607feb473	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-02 11:42:36.928589+00	2027-01-02 11:42:36.957362+00	2027-01-02 11:42:38.470889+00	\N	\N	\N	f
01a2d635-7bfa-7738-9bae-b3c4eabc0a05	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7bfb-72bf-abd3-79612883daa1	succeeded	workflow	01a2d635-7af1-725a-8d21-d6fed7b387c0	2	\\x017e0537e1d69979ba710e51cc6ef5633fe568c95c39215dc51c2e32d099ce438f7e93052262af7467551a867a7199d434c1bdaaf7054138aa3205154117616c01614662d756a5f0568afde51cab8a290a495baaa1f474b96756b2915c0f399b0024cfcafe5bf7e34d3821dc57573ed819cc9ab86b5fd51b6134b5cad9e6a84655969d8f4c8afdda9df23ea61138ca26a6be275e0da09942838923468b6d2a1959af3a5a96047f6ec5868955a3b50f2990a1ff4297b51e5015bfae87014a304cf906180a9b4d3e078b9842e0391d490b29965d121ec82e7e31fb81e20ce734a0813d87ffc607fa50ba2ecad5781bee4266c8dd38b238004313ba7060ab78d6eebbc214c7c5d0ccb834718a7f3bd0aaa2930b00fcf9c1a2a60ebaa323be9b34278592c6d71d85dbc6e308b9fbd6827d4e1f8c5cdc2048e1578d59305d82faad3a764f49	\\x018aa50ab11635e9f2cbd169d12c6ee58fcc6561630fab8536e5c9b507572041bc458e6210b267433345625ea8f9d167fdfce8fb7f73766f9b88c1559290afc71f0d6b90d9b0b1474076118e0f93b7695af554ed9b2f95878f6bd8d29b3db7cc5a10817ad24430b392f778c1152380b9f1bc43909bf3422fb5a00856d7a484f8c2757de0779c	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.130227+00	2027-01-02 11:42:39.476902+00	2027-02-01 11:42:39.145424+00	01a2d635-7be7-749a-88db-15cf734d6464	1	f
01a2d635-7bfb-72bf-abd3-79608ac6df01	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7bfb-72bf-abd3-79620a5aaf2d	succeeded	workflow	01a2d635-7af1-725a-8d21-d6fed7b387c0	2	\\x014502f4f451b05f53f955f37180eda8d95e3dcdb45d7f39fb55822d8fa9dca7d1d8beb3510e5420f7bde4096a0d4efaf8789dde6c64e8b01de7de2e13f4f609a813ec8e076b5aa0149b89f779db2f094b54d044682ff65ca636972b2fc1efcef2730a19ad818ff0aa9650022d7a3849f89665b47ce03dbb0f2bbfbf4aae26dd9a36e63971a5c0f9b60003927464d43671ad4bb37c1bc62a7d0b47324bcf1dbcfbb4f353168eceacfeabb63a6d3a2ebf1a3c84ea76f2b75ef8c82de8b4a7b34c388f054bd3780e5b5de9dced0d08c738cb3b86881ece5185e38770967f1c11424f0f38f377d929702ee24f6d379716f3e4ed618a3b7bd01f58dc0da619f2c979d2f185e68c4cf15900696e0109ffedf78d167b02f9991e36b45142cdc5df8118ffd2590dd524600745cba6b9bb0ef1b0240ef86941033ef719dee60c07d37f7fc62ea3	\\x019941c2b8e04b688523981665a44fdfe1e12b7b5c16906f56d14b1fbbf5558d3b06ec6df4dd1845da4775dc3c99d48671abec8febad522a5df7283c24685b2fd21473a72e6912a4338a0f3ad10993bef5e9a0dd4dd76d31328744beb35dbb6c34461df644f2615a0d8cece4b3b0919abe18afc5822bef1463fc33e34006d69fd53508ff5edf	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-02 11:42:39.078931+00	2027-01-02 11:42:39.51154+00	2027-01-02 11:42:39.965949+00	2027-02-01 11:42:39.655535+00	01a2d635-7be7-749a-88db-15cf734d6464	2	f
\.


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schedules (id, organization_id, user_id, workflow_id, cron, timezone, file_id, options, next_run_at, last_fired_at, last_run_id, last_batch_id, last_error, created_at) FROM stdin;
01a2d635-7fb5-705c-8fc7-519b066edc76	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	01a2d635-7af1-725a-8d21-d6fed7b387c0	30 2 * * *	UTC	\N	\\x01d71be1e2603f5e54b2bc52f4d1356c6acce2696a9da039e716b65227acae37e034d3a3c4e0ae21756d20288f6d3870da5f7548d3c8eeede582aa95d41bdd257a3c822653aea81dbc9a4974b328f4a2ead72c7e5ab0c1c8242a3f9553a4ac30d09fbe271fa3bfa8	\N	\N	\N	\N	\N	2027-01-02 11:42:40.052538+00
\.


--
-- Data for Name: secrets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.secrets (organization_id, name, kind, value, origins, created_by_user_id, last_period, updated_at) FROM stdin;
01a2d635-72d8-711e-8d11-dce4bcb32433	portal_password	password	\\x016e2e5f58cbd028355399c21cc3ae13b3e6d2dfde198fc91629ee41cf4393a9790cc688699f444b89ec8f1b53cea8fe6c45f5ed	{http://127.0.0.1:3918}	01a2d635-72d8-711e-8d11-dce56925a2e6	0	2027-01-02 11:42:39.067049+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (id, organization_id, user_id, events, target, max_attempts, created_at) FROM stdin;
\.


--
-- Data for Name: workflow_versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_versions (id, organization_id, workflow_id, version_number, definition, change_kind, change_summary, changed_by_user_id, healed_looks, heal_rejected, created_at) FROM stdin;
01a2d635-7b5f-72b2-ae82-8b785ac6d9d5	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-7af1-725a-8d21-d6fed7b387c0	1	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.1", "actions": [{"value": "http://127.0.0.1:3918/", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"]}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.1:3918"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.1: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	edit	Changed read_only	01a2d635-72d8-711e-8d11-dce56925a2e6	[]	f	2027-01-02 11:42:38.948686+00
\.


--
-- Data for Name: workflows; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflows (id, organization_id, created_by_user_id, definition, scope, visibility, reviewed_by_user_id, rejection_reason, enabled, current_version, numbered_since_version, revision, source_run_id, marketplace_source_workflow_id, upstream_version, upstream_definition, created_at, updated_at, deleted_at) FROM stdin;
01a2d635-7af1-725a-8d21-d6fed7b387c0	01a2d635-72d8-711e-8d11-dce4bcb32433	01a2d635-72d8-711e-8d11-dce56925a2e6	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.1", "actions": [{"value": "http://127.0.0.1:3918/", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"]}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.1:3918"], "outcomes": [{"name": "not_found", "text": null}], "read_only": true, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.1: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	org	approved	01a2d635-72d8-711e-8d11-dce56925a2e6	\N	t	2	1	4	01a2d635-7384-730f-b33b-014a829b91a1	\N	\N	\N	2027-01-02 11:42:38.83191+00	2027-01-02 11:42:39.045035+00	\N
\.


--
-- Name: _sqlx_migrations _sqlx_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);


--
-- Name: api_keys api_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);


--
-- Name: api_keys api_keys_sha256_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_sha256_key UNIQUE (sha256);


--
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);


--
-- Name: card_terms card_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.card_terms
    ADD CONSTRAINT card_terms_pkey PRIMARY KEY (shelf, term, workflow_id);


--
-- Name: cards cards_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (workflow_id, shelf);


--
-- Name: console_tickets console_tickets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.console_tickets
    ADD CONSTRAINT console_tickets_pkey PRIMARY KEY (sha256);


--
-- Name: data_key data_key_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.data_key
    ADD CONSTRAINT data_key_pkey PRIMARY KEY (only_row);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);


--
-- Name: idempotency_keys idempotency_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (organization_id, key);


--
-- Name: installation installation_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);


--
-- Name: invocations invocations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.invocations
    ADD CONSTRAINT invocations_pkey PRIMARY KEY (id);


--
-- Name: job_leases job_leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_leases
    ADD CONSTRAINT job_leases_pkey PRIMARY KEY (id);


--
-- Name: job_queue job_queue_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_queue
    ADD CONSTRAINT job_queue_pkey PRIMARY KEY (job_id);


--
-- Name: job_workers job_workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.job_workers
    ADD CONSTRAINT job_workers_pkey PRIMARY KEY (id, kind);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: listings listings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (workflow_id);


--
-- Name: logins logins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (id);


--
-- Name: organizations organizations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.organizations
    ADD CONSTRAINT organizations_pkey PRIMARY KEY (organization_id);


--
-- Name: paused_queues paused_queues_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.paused_queues
    ADD CONSTRAINT paused_queues_pkey PRIMARY KEY (kind);


--
-- Name: run_steps run_steps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.run_steps
    ADD CONSTRAINT run_steps_pkey PRIMARY KEY (run_id, number);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: schedules schedules_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);


--
-- Name: secrets secrets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (organization_id, name);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);


--
-- Name: workflow_versions workflow_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_versions
    ADD CONSTRAINT workflow_versions_pkey PRIMARY KEY (workflow_id, version_number);


--
-- Name: workflows workflows_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflows
    ADD CONSTRAINT workflows_pkey PRIMARY KEY (id);


--
-- Name: api_keys_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX api_keys_organization_id_id_idx ON public.api_keys USING btree (organization_id, id);


--
-- Name: batches_lane_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_lane_id_idx ON public.batches USING btree (lane, id) WHERE (status = 'running'::text);


--
-- Name: batches_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX batches_organization_id_id_idx ON public.batches USING btree (organization_id, id);


--
-- Name: cards_portal_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX cards_portal_idx ON public.cards USING btree (portal) WHERE (shelf = '00000000-0000-0000-0000-000000000000'::uuid);


--
-- Name: files_run_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX files_run_id_idx ON public.files USING btree (run_id) WHERE (run_id IS NOT NULL);


--
-- Name: idempotency_keys_expires_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX idempotency_keys_expires_at_idx ON public.idempotency_keys USING btree (expires_at);


--
-- Name: invocation_tallies_workflow_id_facet_key_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX invocation_tallies_workflow_id_facet_key_idx ON public.invocation_tallies USING btree (workflow_id, facet, key);


--
-- Name: invocations_run_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX invocations_run_id_idx ON public.invocations USING btree (run_id) WHERE (run_id IS NOT NULL);


--
-- Name: invocations_workflow_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX invocations_workflow_id_id_idx ON public.invocations USING btree (workflow_id, id);


--
-- Name: job_queue_coalesced; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX job_queue_coalesced ON public.job_queue USING btree (coalesce_key, kind, organization_id) WHERE (coalesce_key IS NOT NULL);


--
-- Name: job_queue_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX job_queue_due ON public.job_queue USING btree (kind, priority, organization_id, job_id) WHERE due;


--
-- Name: job_queue_later; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX job_queue_later ON public.job_queue USING btree (kind, run_at) WHERE (NOT due);


--
-- Name: jobs_failed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_failed ON public.jobs USING btree (id) WHERE failed;


--
-- Name: jobs_of_organization; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_of_organization ON public.jobs USING btree (organization_id, id);


--
-- Name: jobs_to_cancel; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_to_cancel ON public.jobs USING btree (id) WHERE cancel_requested;


--
-- Name: listings_portal_workflow_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX listings_portal_workflow_id_idx ON public.listings USING btree (portal, workflow_id) WHERE published;


--
-- Name: logins_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX logins_organization_id_id_idx ON public.logins USING btree (organization_id, id);


--
-- Name: runs_batch_id_batch_row_status_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_batch_id_batch_row_status_idx ON public.runs USING btree (batch_id, batch_row) INCLUDE (status) WHERE (batch_id IS NOT NULL);


--
-- Name: runs_evidence_expires_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_evidence_expires_at_idx ON public.runs USING btree (evidence_expires_at) WHERE (evidence_expires_at IS NOT NULL);


--
-- Name: runs_held; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_held ON public.runs USING btree (batch_id, batch_row) WHERE (held AND (status = 'queued'::text));


--
-- Name: runs_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_organization_id_id_idx ON public.runs USING btree (organization_id, id) WHERE (batch_id IS NULL);


--
-- Name: runs_organization_id_status_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_organization_id_status_id_idx ON public.runs USING btree (organization_id, status, id) WHERE ((batch_id IS NULL) AND (status <> 'succeeded'::text));


--
-- Name: runs_organization_id_user_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_organization_id_user_id_id_idx ON public.runs USING btree (organization_id, user_id, id) WHERE (batch_id IS NULL);


--
-- Name: runs_queued; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_queued ON public.runs USING btree (organization_id) WHERE (status = 'queued'::text);


--
-- Name: runs_under_way; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_under_way ON public.runs USING btree (batch_id) WHERE ((batch_id IS NOT NULL) AND (NOT held) AND (status = ANY (ARRAY['queued'::text, 'running'::text, 'waiting'::text])));


--
-- Name: runs_workflow_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_workflow_id_id_idx ON public.runs USING btree (workflow_id, id) WHERE ((batch_id IS NULL) AND (workflow_id IS NOT NULL));


--
-- Name: schedules_next_run_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX schedules_next_run_at_idx ON public.schedules USING btree (next_run_at) WHERE (next_run_at IS NOT NULL);


--
-- Name: schedules_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX schedules_organization_id_id_idx ON public.schedules USING btree (organization_id, id);


--
-- Name: webhooks_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX webhooks_organization_id_id_idx ON public.webhooks USING btree (organization_id, id);


--
-- Name: workflow_versions_workflow_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_versions_workflow_id_idx ON public.workflow_versions USING btree (workflow_id) WHERE heal_rejected;


--
-- Name: workflows_forks; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_forks ON public.workflows USING btree (marketplace_source_workflow_id) WHERE (marketplace_source_workflow_id IS NOT NULL);


--
-- Name: workflows_live_name; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX workflows_live_name ON public.workflows USING btree (organization_id, name) WHERE (deleted_at IS NULL);


--
-- Name: workflows_organization_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_organization_id_id_idx ON public.workflows USING btree (organization_id, id) WHERE (deleted_at IS NULL);


--
-- Name: workflows_organization_id_portal_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_organization_id_portal_id_idx ON public.workflows USING btree (organization_id, portal, id) WHERE (deleted_at IS NULL);


--
-- Name: batches announce_end; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER announce_end AFTER UPDATE OF status ON public.batches FOR EACH ROW WHEN (((new.status <> old.status) AND (new.status = ANY (ARRAY['succeeded'::text, 'failed'::text, 'cancelled'::text])))) EXECUTE FUNCTION public.announce_row('batch.ended', 'id', 'workflow_id', 'status');


--
-- Name: runs announce_end; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER announce_end AFTER UPDATE OF status ON public.runs FOR EACH ROW WHEN (((new.status <> old.status) AND (new.status <> ALL (ARRAY['queued'::text, 'running'::text, 'waiting'::text])) AND (new.batch_id IS NULL))) EXECUTE FUNCTION public.announce_row('run.ended', 'id', 'job_id', 'workflow_id', 'status', 'outcome', 'error_code');


--
-- Name: jobs announce_failure; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER announce_failure AFTER UPDATE OF status ON public.jobs FOR EACH ROW WHEN (((new.status = 'failed'::text) AND (old.status <> 'failed'::text) AND (new.kind <> 'webhook'::text) AND (new.priority = 0))) EXECUTE FUNCTION public.announce_row('job.failed', 'id', 'kind');


--
-- Name: batches announce_pause; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER announce_pause AFTER UPDATE OF pause_reason ON public.batches FOR EACH ROW WHEN (((old.pause_reason IS NULL) AND (new.pause_reason IS NOT NULL))) EXECUTE FUNCTION public.announce_row('batch.paused', 'id', 'workflow_id', 'status');


--
-- Name: listings announce_upstream_change; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER announce_upstream_change AFTER UPDATE OF version ON public.listings FOR EACH ROW WHEN ((new.version <> old.version)) EXECUTE FUNCTION public.announce_upstream_change();


--
-- Name: runs batch_follows_run; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER batch_follows_run AFTER UPDATE OF status ON public.runs FOR EACH ROW WHEN (((new.batch_id IS NOT NULL) AND (new.status <> old.status) AND (new.status <> ALL (ARRAY['running'::text, 'waiting'::text])))) EXECUTE FUNCTION public.batch_follows_run();


--
-- Name: listings keep_card; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER keep_card AFTER INSERT OR DELETE OR UPDATE OF definition, published ON public.listings FOR EACH ROW EXECUTE FUNCTION public.keep_card();


--
-- Name: workflows keep_card; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER keep_card AFTER INSERT OR DELETE OR UPDATE OF definition, scope, deleted_at ON public.workflows FOR EACH ROW EXECUTE FUNCTION public.keep_card();


--
-- Name: jobs run_follows_job; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER run_follows_job AFTER UPDATE OF status ON public.jobs FOR EACH ROW WHEN (((new.kind = 'agent_run'::text) AND (new.status <> old.status) AND (new.status <> ALL (ARRAY['running'::text, 'succeeded'::text])))) EXECUTE FUNCTION public.run_follows_job();


--
-- Name: invocations tally_inserts; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER tally_inserts AFTER INSERT ON public.invocations REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.tally_invocations();


--
-- Name: invocations tally_updates; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER tally_updates AFTER UPDATE ON public.invocations REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.tally_invocations();


--
-- Name: listings listings_workflow_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES public.workflows(id);


--
-- Name: workflow_versions workflow_versions_workflow_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_versions
    ADD CONSTRAINT workflow_versions_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES public.workflows(id);


--
-- Name: api_keys; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.api_keys ENABLE ROW LEVEL SECURITY;

--
-- Name: batches; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.batches ENABLE ROW LEVEL SECURITY;

--
-- Name: card_terms; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.card_terms ENABLE ROW LEVEL SECURITY;

--
-- Name: cards; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.cards ENABLE ROW LEVEL SECURITY;

--
-- Name: console_tickets; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.console_tickets ENABLE ROW LEVEL SECURITY;

--
-- Name: files downloads_follow_run; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY downloads_follow_run ON public.files AS RESTRICTIVE TO legwork_app USING (((run_id IS NULL) OR ( SELECT true
   FROM public.runs
  WHERE (runs.id = files.run_id))));


--
-- Name: files; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.files ENABLE ROW LEVEL SECURITY;

--
-- Name: run_steps follows_run; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY follows_run ON public.run_steps AS RESTRICTIVE TO legwork_app USING (( SELECT true
   FROM public.runs
  WHERE (runs.id = run_steps.run_id)));


--
-- Name: invocation_tallies follows_workflow; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY follows_workflow ON public.invocation_tallies AS RESTRICTIVE FOR SELECT TO legwork_app USING (( SELECT true
   FROM public.workflows
  WHERE (workflows.id = invocation_tallies.workflow_id)));


--
-- Name: invocations follows_workflow; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY follows_workflow ON public.invocations AS RESTRICTIVE TO legwork_app USING (((user_id = ( SELECT public.current_member() AS current_member)) OR ( SELECT true
   FROM public.workflows
  WHERE (workflows.id = invocations.workflow_id))));


--
-- Name: listings follows_workflow; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY follows_workflow ON public.listings AS RESTRICTIVE TO legwork_app USING (( SELECT true
   FROM public.workflows
  WHERE (workflows.id = listings.workflow_id)));


--
-- Name: workflow_versions follows_workflow; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY follows_workflow ON public.workflow_versions AS RESTRICTIVE TO legwork_app USING (( SELECT true
   FROM public.workflows
  WHERE (workflows.id = workflow_versions.workflow_id)));


--
-- Name: batches for_author_and_admins; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY for_author_and_admins ON public.batches AS RESTRICTIVE TO legwork_app USING (((user_id = ( SELECT public.current_member() AS current_member)) OR ( SELECT public.is_admin() AS is_admin)));


--
-- Name: runs for_author_and_admins; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY for_author_and_admins ON public.runs AS RESTRICTIVE TO legwork_app USING (((user_id = ( SELECT public.current_member() AS current_member)) OR ( SELECT public.is_admin() AS is_admin)));


--
-- Name: schedules for_author_and_admins; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY for_author_and_admins ON public.schedules AS RESTRICTIVE TO legwork_app USING (((user_id = ( SELECT public.current_member() AS current_member)) OR ( SELECT public.is_admin() AS is_admin)));


--
-- Name: idempotency_keys; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.idempotency_keys ENABLE ROW LEVEL SECURITY;

--
-- Name: invocation_tallies; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.invocation_tallies ENABLE ROW LEVEL SECURITY;

--
-- Name: invocations; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.invocations ENABLE ROW LEVEL SECURITY;

--
-- Name: job_queue; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.job_queue ENABLE ROW LEVEL SECURITY;

--
-- Name: jobs; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.jobs ENABLE ROW LEVEL SECURITY;

--
-- Name: listings; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.listings ENABLE ROW LEVEL SECURITY;

--
-- Name: logins; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.logins ENABLE ROW LEVEL SECURITY;

--
-- Name: organizations; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.organizations ENABLE ROW LEVEL SECURITY;

--
-- Name: workflows private_to_author; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY private_to_author ON public.workflows AS RESTRICTIVE TO legwork_app USING (((scope = 'org'::text) OR (created_by_user_id = ( SELECT public.current_member() AS current_member)) OR ( SELECT public.is_admin() AS is_admin)));


--
-- Name: card_terms readers; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY readers ON public.card_terms FOR SELECT TO legwork_app USING ((shelf = ANY (( SELECT (public.own_shelves() || public.marketplace_shelf()))::uuid[])));


--
-- Name: cards readers; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY readers ON public.cards FOR SELECT TO legwork_app USING ((shelf = ANY (( SELECT (public.own_shelves() || public.marketplace_shelf()))::uuid[])));


--
-- Name: run_steps; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.run_steps ENABLE ROW LEVEL SECURITY;

--
-- Name: runs; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.runs ENABLE ROW LEVEL SECURITY;

--
-- Name: schedules; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.schedules ENABLE ROW LEVEL SECURITY;

--
-- Name: secrets; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.secrets ENABLE ROW LEVEL SECURITY;

--
-- Name: batches system_advances; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_advances ON public.batches TO legwork_system USING (true);


--
-- Name: webhooks system_announces; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_announces ON public.webhooks FOR SELECT TO legwork_system USING (true);


--
-- Name: listings system_counts; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_counts ON public.listings FOR UPDATE TO legwork_system USING (published);


--
-- Name: invocations system_ends; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_ends ON public.invocations TO legwork_system USING (true);


--
-- Name: files system_erases; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_erases ON public.files TO legwork_system USING ((run_id IS NOT NULL));


--
-- Name: run_steps system_erases; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_erases ON public.run_steps TO legwork_system USING (true);


--
-- Name: schedules system_fires; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_fires ON public.schedules TO legwork_system USING (true);


--
-- Name: workflows system_follows; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_follows ON public.workflows FOR SELECT TO legwork_system USING (true);


--
-- Name: runs system_follows_jobs; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_follows_jobs ON public.runs TO legwork_system USING (true);


--
-- Name: card_terms system_keeps; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_keeps ON public.card_terms TO legwork_system USING (true);


--
-- Name: cards system_keeps; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_keeps ON public.cards TO legwork_system USING (true);


--
-- Name: idempotency_keys system_operates; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_operates ON public.idempotency_keys TO legwork_system USING (true);


--
-- Name: job_queue system_operates; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_operates ON public.job_queue TO legwork_system USING (true);


--
-- Name: jobs system_operates; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_operates ON public.jobs TO legwork_system USING (true);


--
-- Name: api_keys system_reads; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_reads ON public.api_keys FOR SELECT TO legwork_system USING (true);


--
-- Name: listings system_reads; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_reads ON public.listings FOR SELECT TO legwork_system USING (published);


--
-- Name: organizations system_reads; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_reads ON public.organizations FOR SELECT TO legwork_system USING (true);


--
-- Name: console_tickets system_redeems; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_redeems ON public.console_tickets TO legwork_system USING (true);


--
-- Name: invocation_tallies system_tallies; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY system_tallies ON public.invocation_tallies TO legwork_system USING (true);


--
-- Name: api_keys tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.api_keys TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: batches tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.batches TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: console_tickets tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.console_tickets TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: files tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.files TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: idempotency_keys tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.idempotency_keys TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: invocation_tallies tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.invocation_tallies TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: invocations tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.invocations TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: job_queue tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.job_queue TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: jobs tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.jobs TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: listings tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.listings TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: logins tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.logins TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: organizations tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.organizations TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: run_steps tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.run_steps TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: runs tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.runs TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: schedules tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.schedules TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: secrets tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.secrets TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: webhooks tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.webhooks TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: workflow_versions tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.workflow_versions TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: workflows tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.workflows TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


--
-- Name: webhooks; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.webhooks ENABLE ROW LEVEL SECURITY;

--
-- Name: workflow_versions; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.workflow_versions ENABLE ROW LEVEL SECURITY;

--
-- Name: workflows; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.workflows ENABLE ROW LEVEL SECURITY;

--
-- Name: SCHEMA public; Type: ACL; Schema: -; Owner: -
--

GRANT USAGE ON SCHEMA public TO legwork_app;
GRANT USAGE ON SCHEMA public TO legwork_system;


--
-- Name: TABLE api_keys; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.api_keys TO legwork_app;


--
-- Name: COLUMN api_keys.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.api_keys TO legwork_system;


--
-- Name: COLUMN api_keys.user_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(user_id) ON TABLE public.api_keys TO legwork_system;


--
-- Name: COLUMN api_keys.role; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(role) ON TABLE public.api_keys TO legwork_system;


--
-- Name: COLUMN api_keys.sha256; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(sha256) ON TABLE public.api_keys TO legwork_system;


--
-- Name: COLUMN api_keys.revoked_at; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(revoked_at) ON TABLE public.api_keys TO legwork_system;


--
-- Name: TABLE batches; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.batches TO legwork_app;


--
-- Name: COLUMN batches.id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(id) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.workflow_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(workflow_id) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.status; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(status),UPDATE(status) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.pause_reason; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(pause_reason) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.lane; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(lane) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.concurrency; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(concurrency) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.last_row_succeeded; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(last_row_succeeded),UPDATE(last_row_succeeded) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.failures_in_a_row; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(failures_in_a_row),UPDATE(failures_in_a_row) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.failing_step; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(failing_step),UPDATE(failing_step) ON TABLE public.batches TO legwork_system;


--
-- Name: COLUMN batches.ended_at; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(ended_at) ON TABLE public.batches TO legwork_system;


--
-- Name: TABLE card_terms; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT ON TABLE public.card_terms TO legwork_app;
GRANT SELECT,INSERT,DELETE ON TABLE public.card_terms TO legwork_system;


--
-- Name: TABLE cards; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT ON TABLE public.cards TO legwork_app;
GRANT SELECT,INSERT,DELETE ON TABLE public.cards TO legwork_system;


--
-- Name: TABLE console_tickets; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.console_tickets TO legwork_app;
GRANT SELECT,DELETE ON TABLE public.console_tickets TO legwork_system;


--
-- Name: TABLE data_key; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,UPDATE ON TABLE public.data_key TO legwork_system;


--
-- Name: TABLE files; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.files TO legwork_app;
GRANT DELETE ON TABLE public.files TO legwork_system;


--
-- Name: COLUMN files.run_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(run_id) ON TABLE public.files TO legwork_system;


--
-- Name: TABLE idempotency_keys; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.idempotency_keys TO legwork_app;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.idempotency_keys TO legwork_system;


--
-- Name: TABLE installation; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT ON TABLE public.installation TO legwork_system;


--
-- Name: TABLE invocation_tallies; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.invocation_tallies TO legwork_app;
GRANT SELECT,INSERT,UPDATE ON TABLE public.invocation_tallies TO legwork_system;


--
-- Name: TABLE invocations; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.invocations TO legwork_app;


--
-- Name: COLUMN invocations.run_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(run_id) ON TABLE public.invocations TO legwork_system;


--
-- Name: COLUMN invocations.params; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(params) ON TABLE public.invocations TO legwork_system;


--
-- Name: COLUMN invocations.error; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(error) ON TABLE public.invocations TO legwork_system;


--
-- Name: COLUMN invocations.success; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(success),UPDATE(success) ON TABLE public.invocations TO legwork_system;


--
-- Name: COLUMN invocations.error_code; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(error_code) ON TABLE public.invocations TO legwork_system;


--
-- Name: COLUMN invocations.finished_at; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(finished_at) ON TABLE public.invocations TO legwork_system;


--
-- Name: TABLE job_leases; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.job_leases TO legwork_system;


--
-- Name: TABLE job_queue; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.job_queue TO legwork_app;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.job_queue TO legwork_system;


--
-- Name: TABLE job_workers; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.job_workers TO legwork_system;


--
-- Name: TABLE jobs; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.jobs TO legwork_app;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.jobs TO legwork_system;


--
-- Name: TABLE workflows; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.workflows TO legwork_app;


--
-- Name: COLUMN workflows.id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(id) ON TABLE public.workflows TO legwork_system;


--
-- Name: COLUMN workflows.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.workflows TO legwork_system;


--
-- Name: COLUMN workflows.created_by_user_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(created_by_user_id) ON TABLE public.workflows TO legwork_system;


--
-- Name: COLUMN workflows.revision; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(revision) ON TABLE public.workflows TO legwork_system;


--
-- Name: COLUMN workflows.marketplace_source_workflow_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(marketplace_source_workflow_id) ON TABLE public.workflows TO legwork_system;


--
-- Name: COLUMN workflows.deleted_at; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(deleted_at) ON TABLE public.workflows TO legwork_system;


--
-- Name: TABLE listed_workflows; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT ON TABLE public.listed_workflows TO legwork_app;


--
-- Name: TABLE listings; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.listings TO legwork_app;


--
-- Name: COLUMN listings.workflow_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(workflow_id) ON TABLE public.listings TO legwork_system;


--
-- Name: COLUMN listings.published; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(published) ON TABLE public.listings TO legwork_system;


--
-- Name: COLUMN listings.version; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(version) ON TABLE public.listings TO legwork_system;


--
-- Name: COLUMN listings.definition; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(definition) ON TABLE public.listings TO legwork_system;


--
-- Name: COLUMN listings.portal; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(portal) ON TABLE public.listings TO legwork_system;


--
-- Name: COLUMN listings.install_count; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(install_count),UPDATE(install_count) ON TABLE public.listings TO legwork_system;


--
-- Name: COLUMN listings.published_at; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(published_at) ON TABLE public.listings TO legwork_system;


--
-- Name: TABLE logins; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.logins TO legwork_app;


--
-- Name: TABLE organizations; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.organizations TO legwork_app;


--
-- Name: COLUMN organizations.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.organizations TO legwork_system;


--
-- Name: COLUMN organizations.name; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(name) ON TABLE public.organizations TO legwork_system;


--
-- Name: COLUMN organizations.created_at; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(created_at) ON TABLE public.organizations TO legwork_system;


--
-- Name: TABLE paused_queues; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.paused_queues TO legwork_system;


--
-- Name: TABLE run_steps; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.run_steps TO legwork_app;
GRANT DELETE ON TABLE public.run_steps TO legwork_system;


--
-- Name: COLUMN run_steps.run_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(run_id) ON TABLE public.run_steps TO legwork_system;


--
-- Name: TABLE runs; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.runs TO legwork_app;


--
-- Name: COLUMN runs.id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(id) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.job_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(job_id) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.status; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(status),UPDATE(status) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.request; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(request) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.result; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(result) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.question; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(question) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.decision; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(decision) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.outcome; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(outcome) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.error_code; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(error_code) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.error_step; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(error_step) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.ended_at; Type: ACL; Schema: public; Owner: -
--

GRANT UPDATE(ended_at) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.evidence_expires_at; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(evidence_expires_at),UPDATE(evidence_expires_at) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.batch_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(batch_id) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.batch_row; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(batch_row) ON TABLE public.runs TO legwork_system;


--
-- Name: COLUMN runs.held; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(held),UPDATE(held) ON TABLE public.runs TO legwork_system;


--
-- Name: TABLE schedules; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.schedules TO legwork_app;


--
-- Name: COLUMN schedules.id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(id) ON TABLE public.schedules TO legwork_system;


--
-- Name: COLUMN schedules.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.schedules TO legwork_system;


--
-- Name: COLUMN schedules.user_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(user_id) ON TABLE public.schedules TO legwork_system;


--
-- Name: COLUMN schedules.cron; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(cron) ON TABLE public.schedules TO legwork_system;


--
-- Name: COLUMN schedules.timezone; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(timezone) ON TABLE public.schedules TO legwork_system;


--
-- Name: COLUMN schedules.next_run_at; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(next_run_at),UPDATE(next_run_at) ON TABLE public.schedules TO legwork_system;


--
-- Name: TABLE secrets; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.secrets TO legwork_app;


--
-- Name: TABLE webhooks; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.webhooks TO legwork_app;


--
-- Name: COLUMN webhooks.id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(id) ON TABLE public.webhooks TO legwork_system;


--
-- Name: COLUMN webhooks.organization_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(organization_id) ON TABLE public.webhooks TO legwork_system;


--
-- Name: COLUMN webhooks.user_id; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(user_id) ON TABLE public.webhooks TO legwork_system;


--
-- Name: COLUMN webhooks.events; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(events) ON TABLE public.webhooks TO legwork_system;


--
-- Name: COLUMN webhooks.max_attempts; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(max_attempts) ON TABLE public.webhooks TO legwork_system;


--
-- Name: TABLE workflow_stats; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT ON TABLE public.workflow_stats TO legwork_app;


--
-- Name: TABLE workflow_versions; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.workflow_versions TO legwork_app;


--
-- PostgreSQL database dump complete
--


