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
-- Name: as_label(text); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.as_label(whole text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN "left"(whole, 500);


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
-- Name: count_success(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.count_success() RETURNS trigger
    LANGUAGE plpgsql
    SET role TO 'legwork_system'
    AS $$
BEGIN
    UPDATE batches SET succeeded = succeeded + CASE WHEN NEW.status = 'succeeded' THEN 1 ELSE -1 END
    WHERE id = NEW.batch_id;
    RETURN NULL;
END $$;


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
-- Name: keep_labels(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.keep_labels() RETURNS trigger
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    DELETE FROM workflow_labels WHERE workflow_id = OLD.id;
    INSERT INTO workflow_labels SELECT * FROM labels_of(NEW);
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: workflow_labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_labels (
    organization_id uuid NOT NULL,
    workflow_id uuid NOT NULL,
    private_to uuid,
    facet text NOT NULL,
    label text NOT NULL,
    instruction text,
    CONSTRAINT workflow_labels_facet_check CHECK ((facet = ANY (ARRAY['tag'::text, 'origin'::text])))
);

ALTER TABLE ONLY public.workflow_labels FORCE ROW LEVEL SECURITY;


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
-- Name: labels_of(public.workflows); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.labels_of(workflow public.workflows) RETURNS SETOF public.workflow_labels
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT DISTINCT workflow.organization_id, workflow.id,
        CASE WHEN workflow.scope = 'user' THEN workflow.created_by_user_id END, facet, as_label(label),
        CASE WHEN facet = 'origin' THEN workflow.definition ->> 'instruction' END
    FROM (VALUES ('tag', workflow.definition -> 'tags'), ('origin', workflow.origins)) AS facets (facet, labels),
        jsonb_array_elements_text(labels) AS label
    WHERE workflow.deleted_at IS NULL
$$;


--
-- Name: leased_jobs(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.leased_jobs() RETURNS uuid[]
    LANGUAGE sql STABLE
    SET role TO 'legwork_system'
    AS $$
    SELECT ARRAY(SELECT unnest(job_ids) FROM job_leases)
$$;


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
    total integer NOT NULL,
    succeeded integer DEFAULT 0 NOT NULL,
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
    kind text NOT NULL,
    status text DEFAULT 'queued'::text NOT NULL,
    payload jsonb NOT NULL,
    errors jsonb DEFAULT '[]'::jsonb NOT NULL,
    result jsonb,
    indexed_status text GENERATED ALWAYS AS (
CASE
    WHEN ((status = ANY (ARRAY['retrying'::text, 'failed'::text, 'cancelled'::text])) OR ((status = 'queued'::text) AND (priority = 1))) THEN status
    ELSE NULL::text
END) STORED
)
WITH (fillfactor='40');

ALTER TABLE ONLY public.jobs FORCE ROW LEVEL SECURITY;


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
1	tenancy	2027-01-05 07:59:23.380252+00	t	\\x320866df243d5ab0f691df7738ab69fdda1e19fb1d075c2e3d36b7232628fba1758c08b950a315f23979fe7877e4b2de	6398513
2	jobs	2027-01-05 07:59:23.386988+00	t	\\x0fb314dfcbcf4f7084751cf3d01ccb9cdd931f9ac7891485d29d797c889c187ad6d18529c61b7a0deef1354e05a64386	6389790
3	catalog	2027-01-05 07:59:23.393672+00	t	\\xbdfdf2f8d13968cb3b8742e9eb577a3f6d055d8802c432776af9cbb39576bb989fd0e1ae44d7fbeb41d030584db11d3e	9767819
4	stores	2027-01-05 07:59:23.403718+00	t	\\x86c74470e4a283b7579e050e6c76bc11032fd5a4d78c4cf1703e93947498a64a24c22cc0d9f2e3409bb10a5df63c0d3b	6096833
5	runs	2027-01-05 07:59:23.410015+00	t	\\x0ca6e628d108091919afd9e2e37711d7c0e9404b50691904a61a50ca9a45eed03f47efae6106640ca8d1cb5c75233290	8658864
6	secrets	2027-01-05 07:59:23.418915+00	t	\\xf3a586014d0e28bafd10ae2414274d8eace0ca125ac9a42e9a03d7b8eb289bf5c6d2bef5d1a8b7eb9614d43e261f2c34	3421433
7	batches	2027-01-05 07:59:23.422507+00	t	\\xae9c355a000947b8f9835d511ba9c2c5a9204bcf67e9f7f5820594ca8c624769fb83316769cd5b34017d518700bc5c4d	3713378
8	schedules and webhooks	2027-01-05 07:59:23.426329+00	t	\\x2c1bd241666a2c8bef1c7237c8248b80a53caffb96ee82fb7a57be76ebc1e9fd3794f5469fde6458ebb2024451f33f9b	4438580
9	console tickets	2027-01-05 07:59:23.430937+00	t	\\xfd366f4ffdd61a9aaf68ab7e73d8546e3281d9b5586f6b208e0df50795aad65fcf6313b4f6c075e15b33d01261799396	1398015
10	large stores	2027-01-05 07:59:23.432514+00	t	\\x92df6a21bc7e1311dedc8ab982a981868d36ae9fd7c31fec56b1ea829e7dfaa027fa937c3e0205562f925af1b3c375c3	11866359
\.


--
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.api_keys (id, organization_id, user_id, role, name, sha256, prefix, created_at, revoked_at) FROM stdin;
01a2e4dc-2946-744b-bd0b-78553bcb9e2b	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	owner	first key	\\x1c46c9727db7ec11b4376746dd6acf5cea26c9654fee233518d25aca41742a47	lw_5wPDxF	2027-01-05 07:59:23.45987+00	\N
01a2e4dc-2a80-770d-9f46-930a67a239b4	e63de645-482b-4d9f-9a06-8a1d39243730	bf6d2a71-c0bc-4991-b38f-83381afa65fc	admin	installer	\\x9bcb166827d4df68a18c6d7f9dbf3605b8349b8c488a7113732a99c10e033572	lw_1OgPzq	2027-01-05 07:59:23.776504+00	\N
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, organization_id, user_id, workflow_id, workflow_version, status, pause_reason, columns, lane, concurrency, last_row_succeeded, failures_in_a_row, failing_step, created_at, ended_at, total, succeeded) FROM stdin;
01a2e4dc-3741-7013-8498-af5b4afb54be	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-30eb-765c-80fe-914628b1e7d7	2	failed	\N	\\x01d527c7f6b4c7c20362cf06221b20bc6abd5a63c90eb234f7c73f6638b2e1b267fe6247cc45c81d0695c1	01a2e4dc-3741-7013-8498-af5b4afb54be	1	t	0	\N	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.433167+00	3	2
\.


--
-- Data for Name: card_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.card_terms (shelf, term, workflow_id) FROM stdin;
86839e13-4bf9-74af-b4b2-44e0822e687a	0	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	127	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	47	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	call	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	follow	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	list	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	need	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	order	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	part	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	task	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b
86839e13-4bf9-74af-b4b2-44e0822e687a	0	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	127	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	47	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	call	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	follow	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	look	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	member	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	name	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	need	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	password	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	plan	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	portal	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	return	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	task	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
86839e13-4bf9-74af-b4b2-44e0822e687a	user	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f
f8b4f136-398f-893d-8766-25fe762b1641	0	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	127	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	47	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	call	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	follow	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	look	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	need	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	plan	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	return	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	task	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
f8b4f136-398f-893d-8766-25fe762b1641	zip	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d
00000000-0000-0000-0000-000000000000	0	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	127	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	47	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	call	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	follow	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	look	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	need	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	plan	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	return	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	task	01a2e4dc-30eb-765c-80fe-914628b1e7d7
00000000-0000-0000-0000-000000000000	zip	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	0	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	127	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	47	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	call	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	follow	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	look	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	need	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	plan	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	return	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	task	01a2e4dc-30eb-765c-80fe-914628b1e7d7
86839e13-4bf9-74af-b4b2-44e0822e687a	zip	01a2e4dc-30eb-765c-80fe-914628b1e7d7
\.


--
-- Data for Name: cards; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cards (workflow_id, shelf, name, display_name, portal, summary, terms, portals, tags) FROM stdin;
01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	86839e13-4bf9-74af-b4b2-44e0822e687a	order_parts	Order parts	127.0.0.47	order parts. Order the parts <parts>.. Call this for the following task on 127.0.0.47: Order the parts <parts>. It needs `parts` (a list).. Order the parts parts. order, parts	{0,127,47,call,follow,list,need,order,part,task}	{127.0.0.47}	{order,parts}
01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	86839e13-4bf9-74af-b4b2-44e0822e687a	look_up_member	Look up member	127.0.0.47	look up member. Look up member <member>. It returns `plan`.. Call this for the following task on 127.0.0.47: Look up member <member>. It needs `member`, `user_name`. It returns `plan`.. Look up member member. member, look	{0,127,47,call,follow,look,member,name,need,password,plan,portal,return,task,user}	{127.0.0.47}	{member,look}
01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	f8b4f136-398f-893d-8766-25fe762b1641	look_up_zip	Look up zip	127.0.0.47	look up zip. Look up ZIP: <zip>. It returns `plan`.. Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.. Look up ZIP: zip. zip, look	{0,127,47,call,follow,look,need,plan,return,task,zip}	{127.0.0.47}	{zip,look}
01a2e4dc-30eb-765c-80fe-914628b1e7d7	00000000-0000-0000-0000-000000000000	look_up_zip	Look up zip	127.0.0.47	look up zip. Look up ZIP: <zip>. It returns `plan`.. Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.. Look up ZIP: zip. zip, look	{0,127,47,call,follow,look,need,plan,return,task,zip}	{127.0.0.47}	{zip,look}
01a2e4dc-30eb-765c-80fe-914628b1e7d7	86839e13-4bf9-74af-b4b2-44e0822e687a	look_up_zip	Look up zip	127.0.0.47	look up zip. Look up ZIP: <zip>. It returns `plan`.. Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.. Look up ZIP: zip. zip, look	{0,127,47,call,follow,look,need,plan,return,task,zip}	{127.0.0.47}	{zip,look}
\.


--
-- Data for Name: console_tickets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.console_tickets (sha256, organization_id, user_id, role, expires_at) FROM stdin;
\\x351617499c54872264a56f274f7de3e653b78d984b64484f083f4782ae7429ce	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	owner	2027-01-05 08:09:23.546363+00
\.


--
-- Data for Name: data_key; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.data_key (only_row, sealed, also_sealed) FROM stdin;
t	\\x0137fd3cabd24ce38a7a558f6aae63313a763e1213f918981e631e1b704cc2976e97b4788afde5347556c0f068ac15f5db36b491f78d74f97ab9fae44a	\N
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (id, organization_id, user_id, run_id, name, size, created_at) FROM stdin;
01a2e4dc-38dd-744d-ae79-e2d0f8c59863	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	\N	\\x01aed5c530264270d7696cb7e1084b8c6034eb295feae5de62b1a75af9a6abadb3a43c161c228a	16	2027-01-05 07:59:27.460287+00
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
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	day	2027-01-05	1	1	0	2027-01-05 07:59:24.236502+00
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	user	01a2e4dc-293d-7253-b95b-387a4c3d5933	1	1	0	2027-01-05 07:59:24.236502+00
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	day	2027-01-05	1	1	0	2027-01-05 07:59:24.979751+00
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	user	01a2e4dc-293d-7253-b95b-387a4c3d5933	1	1	0	2027-01-05 07:59:24.979751+00
e63de645-482b-4d9f-9a06-8a1d39243730	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	user	bf6d2a71-c0bc-4991-b38f-83381afa65fc	1	1	0	2027-01-05 07:59:25.486661+00
e63de645-482b-4d9f-9a06-8a1d39243730	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	day	2027-01-05	1	1	0	2027-01-05 07:59:25.486661+00
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	step	1.3	1	1	0	2027-01-05 07:59:25.648129+00
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	user	01a2e4dc-293d-7253-b95b-387a4c3d5933	3	3	0	2027-01-05 07:59:27.196049+00
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	day	2027-01-05	3	3	0	2027-01-05 07:59:27.196049+00
\.


--
-- Data for Name: invocations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.invocations (id, organization_id, workflow_id, version, user_id, run_id, params, error, success, actions_executed, error_code, healed_steps, refused_step, created_at, finished_at) FROM stdin;
01a2e4dc-2c55-72a0-9a0d-dc5ffd70975b	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	1	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-2c50-7615-858c-ad2b0ef0edde	\\x011478471835da7b1a4cc6c1ac47dd9fead2dab3f80f1bc70772e75b0d3ea4c439ff6d82b54f06ad0ffb43a4c48abf195538eae5547ed43d	\N	t	5	\N	{}	\N	2027-01-05 07:59:24.236502+00	2027-01-05 07:59:24.383585+00
01a2e4dc-2f38-7340-9827-82b8089949d0	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	1	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-2f37-76d1-b85d-de78f93b010b	\\x0193181c06b3db6e33ac7da9e4a232ffa24fd339c9ea1e54aae781d23e2f230b30c5c61c46a6512b280da817039dfef62f79a5405287c61da05d55d06b84f47fa3c9d6	\N	t	7	\N	{}	\N	2027-01-05 07:59:24.979751+00	2027-01-05 07:59:25.162166+00
01a2e4dc-313b-722b-9d61-31c1ed74d924	e63de645-482b-4d9f-9a06-8a1d39243730	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	1	bf6d2a71-c0bc-4991-b38f-83381afa65fc	01a2e4dc-3137-749d-8470-6d60acc88760	\\x01e425274456566da03388d3ce5112d4a36cf0b8f3fc7a0954566e3ef7350814d6477f5ff9f89469f73923fe	\N	t	4	\N	{}	\N	2027-01-05 07:59:25.486661+00	2027-01-05 07:59:25.624507+00
01a2e4dc-31d9-71cd-8eec-29cdaae53b08	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	1	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-31d6-733c-9987-dfba67a731ae	\\x01b4b0cd2e895675ca6bfebfedd7c3739a293dec582807248c084c523a547eb518bdc578adc8a041cddc8675	\N	t	4	\N	{3}	\N	2027-01-05 07:59:25.648129+00	2027-01-05 07:59:25.960917+00
01a2e4dc-3756-765a-b29a-ebc0f52d6767	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	2	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-3748-74e6-ba50-700ade4d1dc7	\\x0185bbd7b3027bdc936e68739d4e742431507338e138fe2cdfd4332f0e47b0792ae13a4082ad2079ea81d6ca	\N	t	4	\N	{}	\N	2027-01-05 07:59:27.061415+00	2027-01-05 07:59:27.163768+00
01a2e4dc-37e2-73d1-be3c-ece77dbfa3e6	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	2	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-3748-74e6-ba50-700c00686c9b	\\x01370cdf765a44963c3b1aff48fa61caf5ce9c6c041d22fd1815a1c868ae8a0bc457d0412b410a729a7bcb89	\N	t	4	\N	{}	\N	2027-01-05 07:59:27.196049+00	2027-01-05 07:59:27.433167+00
\.


--
-- Data for Name: job_leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.job_leases (id, expires_at, job_ids) FROM stdin;
01a2e4dc-2a90-7206-85e7-1122c4d6d20f	2027-01-05 07:59:39.792226+00	{01a2e4dc-2a8a-7317-8214-d0c9cacbc6a0}
01a2e4dc-2bf5-728e-b107-2e3c8bb15536	2027-01-05 07:59:40.150438+00	{01a2e4dc-2bf0-7479-8295-fcfad22e6865}
01a2e4dc-2c42-75a2-ad38-5ee07edf8b7c	2027-01-05 07:59:40.226177+00	{01a2e4dc-2c3c-77c5-9fd0-12df2bc7fa23}
01a2e4dc-2c42-75a2-ad38-5ee12a64d66c	2027-01-05 07:59:40.227008+00	{01a2e4dc-2c3e-7736-ad83-45846592f3ce}
01a2e4dc-2c5a-70eb-9ba7-e5e26c6740d9	2027-01-05 07:59:40.250711+00	{01a2e4dc-2c51-75db-a42f-9f90c40ef470}
01a2e4dc-2d0f-7090-8c3d-31fef096c606	2027-01-05 07:59:40.431668+00	{01a2e4dc-2d05-734d-9627-7ba9c27b4695}
01a2e4dc-2e8f-76ed-bbd6-a6a478189201	2027-01-05 07:59:40.815512+00	{01a2e4dc-2e8d-746b-bf4c-dc39187a6cd4}
01a2e4dc-2f22-75ea-baab-fc836020943d	2027-01-05 07:59:40.962646+00	{01a2e4dc-2f17-726b-8126-e7cf28b97264}
01a2e4dc-2f24-720a-8244-a2323d14031d	2027-01-05 07:59:40.964302+00	{01a2e4dc-2f1c-73c5-ab79-3c78352882da}
01a2e4dc-2f3b-7632-8913-ff08e838567d	2027-01-05 07:59:40.987393+00	{01a2e4dc-2f37-76d1-b85d-de7975db7fcd}
01a2e4dc-3019-73a5-9922-f6c1a40a4820	2027-01-05 07:59:41.209982+00	{01a2e4dc-3015-7372-922c-c93808ffbd71}
01a2e4dc-30d7-7196-a74a-abb2aa440b62	2027-01-05 07:59:41.399587+00	{01a2e4dc-30d4-765b-82ad-27d105b93007}
01a2e4dc-30f5-70af-8379-fbac33f4280e	2027-01-05 07:59:41.429658+00	{01a2e4dc-30f1-76d8-a601-da6b0a85cf2e}
01a2e4dc-30f7-70a7-8868-8e65b54b7249	2027-01-05 07:59:41.431347+00	{01a2e4dc-30f2-7445-afe5-1b9eeeb595d4}
01a2e4dc-310d-7422-8562-ae5c2c890180	2027-01-05 07:59:41.453727+00	{01a2e4dc-3108-736b-8848-76ffb9228cc2}
01a2e4dc-3116-74af-b40a-1f06d3344543	2027-01-05 07:59:41.464573+00	{01a2e4dc-3107-7393-8142-404d7c2ee636}
01a2e4dc-3128-7633-955f-dcaf42e99dbb	2027-01-05 07:59:41.480845+00	{01a2e4dc-3127-711d-8931-13ae5062eece}
01a2e4dc-3129-7516-9fa3-7f6398400bc3	2027-01-05 07:59:41.48183+00	{01a2e4dc-3126-7115-8306-43c46c5f767a}
01a2e4dc-314d-727e-b801-f881251b924a	2027-01-05 07:59:41.517244+00	{01a2e4dc-3137-749d-8470-6d61c8d67553}
01a2e4dc-31df-7435-8fe9-e0f7121d4f5e	2027-01-05 07:59:41.664105+00	{01a2e4dc-31d6-733c-9987-dfbb1c5e4832}
01a2e4dc-3325-72cb-9cdf-ea66e67c1366	2027-01-05 07:59:41.990602+00	{01a2e4dc-3310-7255-aa9a-3df2f19bc783}
01a2e4dc-332a-711e-8a89-7e4a624aa9af	2027-01-05 07:59:41.995744+00	{01a2e4dc-3310-7255-aa9a-3df35813257d}
01a2e4dc-3737-708f-8f3a-4f1e62f7e2e2	2027-01-05 07:59:43.033339+00	{01a2e4dc-372a-7589-b985-eb702d37eb1d}
01a2e4dc-373a-73ac-bd43-d0b1a5ecd253	2027-01-05 07:59:43.034483+00	{01a2e4dc-372b-7284-b990-af12e801d70e}
01a2e4dc-374c-7738-90e1-af2417084e67	2027-01-05 07:59:43.052152+00	{01a2e4dc-3748-74e6-ba50-700dab93696c}
01a2e4dc-37c7-7604-b8f9-2d9a22b4750b	2027-01-05 07:59:43.17608+00	{01a2e4dc-3748-74e6-ba50-700e544ed9d7}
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
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (id, organization_id, user_id, created_at, run_at, started_at, finished_at, lease_id, attempts, max_attempts, wrote_at_step, lost_leases, priority, cancel_requested, kind, status, payload, errors, result) FROM stdin;
01a2e4dc-2c3e-7736-ad83-45846592f3ce	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.209082+00	2027-01-05 07:59:24.209082+00	2027-01-05 07:59:24.227008+00	2027-01-05 07:59:24.22891+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-2c32-71dc-a16d-3c2c0a28923b"}	[]	{"copied": false}
01a2e4dc-2c3c-77c5-9fd0-12df2bc7fa23	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.209082+00	2027-01-05 07:59:24.209082+00	2027-01-05 07:59:24.226177+00	2027-01-05 07:59:24.228796+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-2c32-71dc-a16d-3c2c0a28923b"}	[]	{"copied": false}
01a2e4dc-2a8a-7317-8214-d0c9cacbc6a0	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:23.785358+00	2027-01-05 07:59:23.785358+00	2027-01-05 07:59:23.792226+00	2027-01-05 07:59:24.103307+00	\N	1	3	6	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-2a8a-7317-8214-d0c8c5a6c387"}	[]	{"run_id": "01a2e4dc-2a8a-7317-8214-d0c8c5a6c387"}
01a2e4dc-2e8d-746b-bf4c-dc39187a6cd4	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.811117+00	2027-01-05 07:59:24.811117+00	2027-01-05 07:59:24.815512+00	2027-01-05 07:59:24.903494+00	\N	1	5	\N	0	0	f	synthesis	succeeded	{"save": true, "run_id": "01a2e4dc-2d05-734d-9627-7ba82568b570"}	[]	{"name": "look_up_member", "tags": ["look", "member"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/members", "expect": {}, "action_type": "navigate"}, {"value": "{{user_name}}", "expect": {}, "target": "[name=user]", "only_if": "signed_out", "elements": [{"tag": "input", "name": "User name", "role": "textbox", "label": "User name", "attributes": {"name": "user"}}], "reasoning": "Type {{user_name}} in \\"User name\\"", "action_type": "type"}, {"value": "{{portal_password}}", "expect": {}, "target": "[name=password]", "only_if": "signed_out", "elements": [{"tag": "input", "name": "Password", "role": "textbox", "label": "Password", "attributes": {"name": "password", "type": "password"}}], "reasoning": "Type {{portal_password}} in \\"Password\\"", "action_type": "type"}, {"expect": {"writes": true, "changes": "content", "leaves_form": true}, "target": "button", "only_if": "signed_out", "elements": [{"tag": "button", "name": "Sign in", "role": "button", "follows": ["Password", "User name"]}], "reasoning": "Click \\"Sign in\\"", "action_type": "click"}, {"value": "{{member}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "Member ID", "role": "textbox", "label": "Member ID", "attributes": {"name": "member"}}], "reasoning": "Type {{member}} in \\"Member ID\\"", "action_type": "type"}, {"expect": {"echoes": ["{{member}}"], "changes": "content"}, "target": "button", "elements": [{"tag": "button", "name": "Search", "role": "button", "follows": ["Member ID"]}], "reasoning": "Click \\"Search\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{member}}"], "states": [{"label": "Member", "value": "{{member}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "unlike": [{"tag": "dl", "role": "group", "label": "Member, Plan"}], "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "member", "type": "string", "secret": false, "pattern": null, "required": true, "secret_name": null}, {"name": "portal_password", "type": "string", "secret": true, "pattern": null, "required": true, "secret_name": "portal_password"}, {"name": "user_name", "type": "string", "secret": false, "pattern": null, "required": true, "secret_name": null}], "description": "Look up member <member>. It returns `plan`.", "instruction": "Look up member {{member}}", "workflow_id": "01a2e4dc-2ef0-75f2-b3de-f1c99836da1f", "display_name": "Look up member", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up member <member>. It needs `member`, `user_name`. It returns `plan`.", "source_run_id": "01a2e4dc-2d05-734d-9627-7ba82568b570"}
01a2e4dc-2bf0-7479-8295-fcfad22e6865	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.139997+00	2027-01-05 07:59:24.139997+00	2027-01-05 07:59:24.150438+00	2027-01-05 07:59:24.209082+00	\N	1	5	\N	0	0	f	synthesis	succeeded	{"save": true, "run_id": "01a2e4dc-2a8a-7317-8214-d0c8c5a6c387"}	[]	{"name": "order_parts", "tags": ["order", "parts"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/parts", "expect": {}, "action_type": "navigate"}, {"value": "{{part}}", "expect": {}, "repeat": {"for_each": {"item": "part", "list": "parts"}}, "target": "input", "elements": [{"tag": "input", "name": "Part", "role": "textbox", "label": "Part", "attributes": {"name": "part"}}], "reasoning": "Type {{part}} in \\"Part\\"", "action_type": "type"}, {"expect": {"echoes": ["Added {{part}}"], "writes": true, "changes": "content", "confirms": true, "leaves_form": true}, "repeat": {"for_each": {"item": "part", "list": "parts"}}, "target": "button", "elements": [{"tag": "button", "name": "Add", "role": "button", "follows": ["Part"]}], "reasoning": "Click \\"Add\\"", "action_type": "click"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [], "read_only": false, "parameters": [{"name": "parts", "type": "list", "secret": false, "pattern": null, "required": true, "secret_name": null}], "description": "Order the parts <parts>.", "instruction": "Order the parts {{parts}}", "workflow_id": "01a2e4dc-2c32-71dc-a16d-3c2c0a28923b", "display_name": "Order parts", "skill_prompt": "Call this for the following task on 127.0.0.47: Order the parts <parts>. It needs `parts` (a list).", "source_run_id": "01a2e4dc-2a8a-7317-8214-d0c8c5a6c387"}
01a2e4dc-2f1c-73c5-ab79-3c78352882da	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.903494+00	2027-01-05 07:59:24.903494+00	2027-01-05 07:59:24.964302+00	2027-01-05 07:59:24.969188+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-2ef0-75f2-b3de-f1c99836da1f"}	[]	{"copied": false}
01a2e4dc-2c51-75db-a42f-9f90c40ef470	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.236502+00	2027-01-05 07:59:24.236502+00	2027-01-05 07:59:24.250711+00	2027-01-05 07:59:24.383585+00	\N	1	3	3	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-2c50-7615-858c-ad2b0ef0edde"}	[]	{"run_id": "01a2e4dc-2c50-7615-858c-ad2b0ef0edde"}
01a2e4dc-30f1-76d8-a601-da6b0a85cf2e	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.418102+00	2027-01-05 07:59:25.418102+00	2027-01-05 07:59:25.429658+00	2027-01-05 07:59:25.432819+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-3015-7372-922c-c93808ffbd71	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.205718+00	2027-01-05 07:59:25.205718+00	2027-01-05 07:59:25.209982+00	2027-01-05 07:59:25.382578+00	\N	1	3	2	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-3015-7372-922c-c9376eea27a7"}	[]	{"run_id": "01a2e4dc-3015-7372-922c-c9376eea27a7"}
01a2e4dc-2d05-734d-9627-7ba9c27b4695	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.42108+00	2027-01-05 07:59:24.42108+00	2027-01-05 07:59:24.431668+00	2027-01-05 07:59:24.787258+00	\N	1	3	5	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-2d05-734d-9627-7ba82568b570"}	[]	{"run_id": "01a2e4dc-2d05-734d-9627-7ba82568b570"}
01a2e4dc-30f2-7445-afe5-1b9eeeb595d4	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.418102+00	2027-01-05 07:59:25.418102+00	2027-01-05 07:59:25.431347+00	2027-01-05 07:59:25.432395+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-2f17-726b-8126-e7cf28b97264	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.903494+00	2027-01-05 07:59:24.903494+00	2027-01-05 07:59:24.962646+00	2027-01-05 07:59:24.967296+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-2ef0-75f2-b3de-f1c99836da1f"}	[]	{"copied": false}
01a2e4dc-30d4-765b-82ad-27d105b93007	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.395097+00	2027-01-05 07:59:25.395097+00	2027-01-05 07:59:25.399587+00	2027-01-05 07:59:25.418102+00	\N	1	5	\N	0	0	f	synthesis	succeeded	{"save": true, "run_id": "01a2e4dc-3015-7372-922c-c9376eea27a7"}	[]	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/zips", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"], "attributes": {"id": "look-up"}}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`.", "source_run_id": "01a2e4dc-3015-7372-922c-c9376eea27a7"}
01a2e4dc-3310-7255-aa9a-3df35813257d	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.960917+00	2027-01-05 07:59:25.960917+00	2027-01-05 07:59:25.995744+00	2027-01-05 07:59:26.000679+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-2f37-76d1-b85d-de7975db7fcd	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:24.979751+00	2027-01-05 07:59:24.979751+00	2027-01-05 07:59:24.987393+00	2027-01-05 07:59:25.162166+00	\N	1	3	6	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-2f37-76d1-b85d-de78f93b010b"}	[]	{"run_id": "01a2e4dc-2f37-76d1-b85d-de78f93b010b"}
01a2e4dc-3108-736b-8848-76ffb9228cc2	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.437638+00	2027-01-05 07:59:25.437638+00	2027-01-05 07:59:25.453727+00	2027-01-05 07:59:25.463823+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-3107-7393-8142-404d7c2ee636	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.437638+00	2027-01-05 07:59:25.437638+00	2027-01-05 07:59:25.464573+00	2027-01-05 07:59:25.467912+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-3310-7255-aa9a-3df2f19bc783	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.960917+00	2027-01-05 07:59:25.960917+00	2027-01-05 07:59:25.990602+00	2027-01-05 07:59:25.995933+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-3127-711d-8931-13ae5062eece	e63de645-482b-4d9f-9a06-8a1d39243730	bf6d2a71-c0bc-4991-b38f-83381afa65fc	2027-01-05 07:59:25.46237+00	2027-01-05 07:59:25.46237+00	2027-01-05 07:59:25.480845+00	2027-01-05 07:59:25.482546+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-311b-7022-8c04-e0cf3ee88f0d"}	[]	{"copied": false}
01a2e4dc-3126-7115-8306-43c46c5f767a	e63de645-482b-4d9f-9a06-8a1d39243730	bf6d2a71-c0bc-4991-b38f-83381afa65fc	2027-01-05 07:59:25.46237+00	2027-01-05 07:59:25.46237+00	2027-01-05 07:59:25.48183+00	2027-01-05 07:59:25.483264+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-311b-7022-8c04-e0cf3ee88f0d"}	[]	{"copied": false}
01a2e4dc-3137-749d-8470-6d61c8d67553	e63de645-482b-4d9f-9a06-8a1d39243730	bf6d2a71-c0bc-4991-b38f-83381afa65fc	2027-01-05 07:59:25.486661+00	2027-01-05 07:59:25.486661+00	2027-01-05 07:59:25.517244+00	2027-01-05 07:59:25.624507+00	\N	1	3	3	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-3137-749d-8470-6d60acc88760"}	[]	{"run_id": "01a2e4dc-3137-749d-8470-6d60acc88760"}
01a2e4dc-31d6-733c-9987-dfbb1c5e4832	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:25.648129+00	2027-01-05 07:59:25.648129+00	2027-01-05 07:59:25.664105+00	2027-01-05 07:59:25.960917+00	\N	1	3	3	0	0	f	agent_run	succeeded	{"run_id": "01a2e4dc-31d6-733c-9987-dfba67a731ae"}	[]	{"run_id": "01a2e4dc-31d6-733c-9987-dfba67a731ae"}
01a2e4dc-3748-74e6-ba50-700dab93696c	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.052152+00	2027-01-05 07:59:27.163768+00	\N	1	3	3	0	1	f	agent_run	succeeded	{"run_id": "01a2e4dc-3748-74e6-ba50-700ade4d1dc7"}	[]	{"run_id": "01a2e4dc-3748-74e6-ba50-700ade4d1dc7"}
01a2e4dc-3748-74e6-ba50-700e544ed9d7	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.17608+00	2027-01-05 07:59:27.433167+00	\N	1	3	3	0	1	f	agent_run	succeeded	{"run_id": "01a2e4dc-3748-74e6-ba50-700c00686c9b"}	[]	{"run_id": "01a2e4dc-3748-74e6-ba50-700c00686c9b"}
01a2e4dc-372a-7589-b985-eb702d37eb1d	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:27.006896+00	2027-01-05 07:59:27.006896+00	2027-01-05 07:59:27.033339+00	2027-01-05 07:59:27.034803+00	\N	1	25	\N	0	0	f	embedding	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
01a2e4dc-372b-7284-b990-af12e801d70e	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	2027-01-05 07:59:27.006896+00	2027-01-05 07:59:27.006896+00	2027-01-05 07:59:27.034483+00	2027-01-05 07:59:27.036295+00	\N	1	25	\N	0	0	f	graph_sync	succeeded	{"workflow_id": "01a2e4dc-30eb-765c-80fe-914628b1e7d7"}	[]	{"copied": false}
\.


--
-- Data for Name: listings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.listings (workflow_id, organization_id, published, version, definition, install_count, published_at) FROM stdin;
01a2e4dc-30eb-765c-80fe-914628b1e7d7	01a2e4dc-293d-7253-b95b-387909d34031	t	2	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/zips", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"], "attributes": {"id": "look-up"}}, {"tag": "button", "name": "Search", "role": "button", "follows": ["ZIP"], "attributes": {"id": "search"}}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	1	2027-01-05 07:59:27.006896+00
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (id, organization_id, origin, state, generation, saved_at, refused_at, signing_run_id, signing_until) FROM stdin;
452d6a20-5df6-5937-928d-8787f7efc2e5	01a2e4dc-293d-7253-b95b-387909d34031	http://127.0.0.47:8471	\\x01aab30be41b86a713815c89bb7dd4ed82652dc67456d74bc2f7d8991f47c3eb91a2a10562438c0763409036540abde2f2ad2d7d89dce2347b5b65bf7784352791fd49809925805f009923721b87a2cf5476d69f6ff10c3ad0e8a4969b97db3f86f501ee659ddf0e2283c41163982374f908eae7a2bc39de6f380b065b00ae738fa02d01c6ae2ab371f9e06efa1e12f66f5e3673add9c8b77b6c	1	2027-01-05 07:59:25.105524+00	\N	\N	\N
\.


--
-- Data for Name: organizations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.organizations (organization_id, name, model_picks, created_at) FROM stdin;
01a2e4dc-293d-7253-b95b-387909d34031	My organization	f	2027-01-05 07:59:23.45987+00
e63de645-482b-4d9f-9a06-8a1d39243730	e63de645-482b-4d9f-9a06-8a1d39243730	f	2027-01-05 07:59:23.771682+00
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
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x011f0ada3c97ed718b8772914b2a0fdc4f2394edfd62ebef29ba3936ae3c3e8a2d193cae2b99488d5ea21f16613cdfe0ee7f08bae146321b411d7a42041c0e6129a7b0be177fe4144f3579db0d2024ae5a127561d6254aff1e3d5685e15d4cd5c22e15132c45c537d45554de09397b9600a8b1ac2f2c50e87756a1a26fc85ba09fcadff7a38c5f3d744ac74f69988e9621c1584893e309a333d8339e4896032305cd9be6d473a12e9fe5798a414273bea0b54acfa1b47a88646f6cf553564d66d1b0dd4c238c42b40e7062fba57d8a5161671b46b2889015695721712986f3c151953f4f7ade5daae1c830f5e3f36889de82657a5800f8462202578a06d0c100040f5fce98a0ba9626dbc6cad8e76472d24ac7c82a4a8bf5ff016f75755504200a2adb0ca95d185de7fadc4cde1da0c5d564a382658b23b4431fe5c0b513526991694d06692357dc97d0be5350f1ff7a3ea567e168cd99ec3933b4671839d037516fe57ce42e652894651b6e951712ece7813045d9fd54d2a4381283f94b3fee620f76d39fd46e48cf228d3f369ce684758c175ab3f0c19850b4aa00560ca67bf20945a0e0618e3a6861d253645b8dfeb9681579a0af1e4c91eca2bde2ef04e4e269023ad46ccc4d96baf1a74ea858ac638997c718f06ad7012cdb37b36397af334f5e4a87b676d60563ac692565d009c6aae9b0f5e7982100295621fc1752eebea6	\\x014cea707ae27dee2bd2a2a00cf7284b257bc55accaf8bfc041c396c1f3dcf20a54ccf7350f43d6e2955caa65eff72473c1c180691e11ae532f79cae07b12bcd1d290db64fd0f129b4f0362533a7507a8fe1b64968b14c75d6e2cb613701b51a72652358ba118154945ea7904df05f248605df0028d26121848004914eb640e5bf55b864186b844ec6cc1dc31c14a6c88818360d295ef9d4d8e9a3443caa9b3ff79a4f75de9d3a5a3cb915b74f118b3d019e072a2c6c14216a0160c10057cbb9ac8c67febf0a69198a8de4f1e090be9f92b31e34c2117ad43eba0a2d6a97991406e3da0eebd355d2922b07d56409743c67e6da01f6e9b42bcfb0f1387ebfc04fab86b048fc769c403474af6d5e4d3a556259b20abd893d2d7b78c6c6cf05da17f5ed2b0e552b8f91249263089e5f3a7ebf34ebd69cb70627f11cdb7d4b111f0feb907d67cec951fa275035b649246c68ad22a57821aaa94d25e06d512d0d4dbbcdbe930c12edc879c949e7387ebdefdd66feaa1ac2d9c38c414721bf38e855ce02cdeb4182ee3a6bcadaaee6314016837923bd4cd448ab5e9f2939fcefdfaa9182440166faa3d8c51532bb398df2395fa688b10ad17345ce6257bc458269b4beb4675375ea73f0079a2ddab617c4877309db99d7a2df1459a921f9fa2a0e6a44ad4c45a9fe7cd1201606901a3e4c4c67983a14f6e9
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01ff90181a63542b3aa7a28f5c23522b37f169599536ef735e462322525565ecb84927f50cb7d6c0f260dc0579ebf2665c91c1a8782d6f3053ce83e42510e7cb4a433be724bc8dd3f6b247d0c35ff52dcf6cb2445cda689d3be89e6ea467537d4566d24e90234a768d94cb33612e68d80b55ffbdff5ddf0bf096ce4ef2e4686f656aa7e57d2de836d8a59993ab38fc2967658b124015a9898c784c1492c0ee4f63214f19570acedda948d409ef097508b30c24e9a9755066d8d29d811fe3567760db3d2eedc02a58c316277ab0d5c4c78054f37fce47fa1d9528780b28eb076c7a9e32de701e0e39bb5037b06fbe034d2bf6cf2de29c2d2c3388c5f838cff82250cf55860f2e8f6da4f7be2ce058d566d81ea3bc4b9fdf7c61498c24ec90d1a33f27e89beaf8daf679e97b62ea5d03631d20639dea5b779fb80a83ce4d6f50b7020a006cb35505c65aadd82df144b97deb8225dbfd9ea4edc65cff1d6fbb66507488ddc4545cd03b149e118923b73051181067a7dfb6369048391300630637443315085d4126f22fe225b0491ac0025f8ccfa8fdb39f50eea7dc261081100d325e2307b23435b81805be68089e598df628b2a8c6d6ae9f09fd310bce2ed3a9f7633a36c1bbe9a22a62aed5711ac6e5fd8859098410b9049df9d6e1400acee3bbf789fb31e4fbe3459dcc8edd0801feae1b41128761c8bedc1b7903e822e1de0552204c86cbf7a6acc041809b319330c9fba94292462cc9094d7bcea06257d1deb712fbe81aad9d41de22d2e3b2ad6127eedacd660ffd46f269e06d7ca22fcb1509	\\x0124d50fe733bb4c23693851609f37a69c613776df01db9b224c626e3b4218544f5175aa7a8476c3971b78a59f3240bfd5ebbab7298097a26dac60b081900e573c54949197aa2ad6892c5f5bf71aa7790a070a408c91dc1582350053e8feb023354ca852c160cf45fd4e868849b8ff5a7af4819d4cdd85e265bdbf4e991383b42ac3bb1f656eb380ec19c795e9e7a416e5d5e58773caf955bed7fddec549521dacfd1ec540720fca7ef21adfa54de9fea5ea0b9603f0a9727e07dd635a67488c3df00546767c99de20f9a700b83a3e545224e727fb9146d88fb42cf62e2f913ac0048a2e47b567cb6fb168f1d0d49d7fd2d04f3a6b8cccf7cd4656a44781823676efab60387c1fdbfd8773ea2a8d48079dd09eff24445f44c46c6700f0c6146725fa35e7b9b0fcf1ab304c035f7cac7ea5601d90dad5e120d25b571e9627f0a95737a624bfcf906346a3c7023b82d6ccf276db1c1f60bdea7a16da641020275d1d6bdf23d432f7f41f1996785a64d6ccf98eeddc442203250f6b358134acddbef8b0b6ad5ba16b1db1707aed118c77d0afb5c88493989021146c01ae82754addd39b0df620184241cca5e56250f795bce0cadbea84c7fe864bd988db27974dfd01781724dec6aded5dd35b4fcaa64bc7c73810e99a66af3a86aea1eb4394abd5a8157a3bf76f57e2
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0197c58ac867915d079f6458aae70b642b6cd9a67b118005b16ca30ccbabb9b7725f2bcdd89b1f09938dc4e7bf4cae720857080accef8c2f30fdec0bb49c210690c37fa39483f781ba85deaa7d0e785c18b5a26ad22c828d9b29c8831e76150b37cb65e81664fac8be6388daa84fe8b7f7226ed210aa1c6829b62b39cca349c80b9464b0fdad37afeae7621554a125176960613d945b17a36f56bbba336cd04472e3c77e1ebea27f8857067d1af5f9fa48109ca213e1e12a88ea9d79d2972557240546d85d6b13a5c95b7307856c5c5dd3bdfbd509b53d9b120516dbce2648782d88334ed3b262f8dc64654c4ed76b9d21f8222e6891951e7e9fd15c40a14c9dd27034e31bda61d413d7205a4536d442d638896865c419f4ee63437b1c98b57c4fea84f798a5b5a57128cb0f6516f59f66a0e208741867e87441c8d0ebd941ac3b5327269ead7543cd67162003ad1c8762d7668ec231790928254f2252c151c812af762f89463592b9954b56efa3c821b69ab9e17eb4de2a9d5546e8e22021a80979a48ae006183f4277b6ab7cd70a9fe2286fb79a4d4c3ad25f28741a7dfe8ed69303e2259f1481abcefeddcec1c8d91e5558a77fc574d394d833c54ff07777d54fd9af01ca6a7347234bd0536c921b53435bdabeca12eb096ecf5f2176e5eff2ca5ced3410df4be5deb54b6241c22dcfd9b0269954e11c4946399792452d89436c36deffda071de7466e00dc620e1bb3ac31704b908a64f886fca298cd46ff4e1969508fc5b14e6e9d216985d983a9a2d292c8c6988518232f4993b62c63181734543bcb9c6e8fdec453ec6347b37838d2511d9c07a0cee8f5daad4aba8f99ffa967894a168236d735128e6de40631312580621620a16496ec967dfadb4ebeee1bda32	\\x01cd099483251517c8b55a8bb70bddbe19d3ad289c5feb78cedcdc872a77eb70e82bebc1f5cf217a1b575c0e2db80e68402fe9be1740d920bab34428a9abab487a82e97bc386872320e22c9427084cadd7249495af1fc21892b2353f78a7b2ce47e9104c7b6e6f9fe396d2a3d9cf5339a47af6aa058cb63ff22f6e93374626ba03de4088a198ab52b2437b04e59b04f3d1879f0600ab510873da790aa2a24c0d828f36123f7f6165d10a02278fda6cc36a7f204e7e6fda9fb34ffd2090197efd048acf4efa1f790e7223d8a9d69dc6943bf59faeda332a9d6c35d70aa46a1d0d3d4c7ab8ffa5ad2c36481b921e66f69c4abe4abce2e977af86e26d65eba6c18c05cc9816665a324d39227d3fca59f47ee8f548f48148526f2427086300906e6bad2dffb577f944cf7fc72a0bc936d61fd549d0c44b5697715b513eb36e384a6dfc3adff58efa19cd22967a385dbb8be614466a4164a6366cd6bab0daad44c0217eddd70e2815562e186bcae09ce78e0d83267719d24d2930b666b08c7453a3e4113c52dfeb004f0d3079401d85cd84a14b0e7b0eff622975888633c36bfda743943f327f6b586655692aa32b5368b2c2cc3ce93523fda750a28d8a91f4144d4a66d2a4823c3fee1add7039da3ee176b1dd0594939d0d51f97d40254ad5a1fcaecb2fbef5f2650f7f04b9ef4a5c33b154658744ecd12467105781749ead2ee894bf0351ad111736ce8bfd27381d8136ee26cd61ebdf3ce16a6f69bb96ada776b6becd65f34c068af2308158d72321a2997344deee
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01260bca7724dcd9c2a9f3a57be4729a5856abd3b899ff2d32f55677d5ad1c0641bd9ea15acae0e5c6fd1890f28b95618c51027a503baaeb8e39f7fb97448b514bf3a1ed8aee2f4b0d1b7e507d37a9c4fb02726a872cfc0e8ed26c165692ead85cc09a37fd7f43e36698833d54c9cb010954698460bf5d69e1e9acc4b128a6f352996b9d0a6d408d841aa434c645eed26b0936b91c9d2bb817cab1ade684aa9899a40c77f197ebbca157d8634134ab8307e20b59e8215fc3e8151e33a2cde215036b753c517e24404a33572495b89d5d3594fb871dcaaade6d8b7b0b4b1443936384ac3c01bbf6659921e760884d83c2925d38c4f30e01ff07679bae6a150f27122bb8e3fbb46dcc3a125878da16cafda5b7cbdf41efed37ca17e9a5d1f17e9a438fa55a7206c6f9fb0e8b71591981c856fc2972ca6a7fe6eee22ad56bbd690f55b3245e2b42726750cd08cc8bb37c3af5cacc0c0c0252a21069ebb714466871f247bcceb26d13340ccd3add81af9c463df2d0834ade79afcf0b463f91b97e7e0a45eb3f765d1d7027586395e33b2419aa0b1c09ef3cd94ac8867ae7ec0941ebcbda16b67aa10f8bb3da9f0613dbc3c0c94028f22e5622c3179040c034a573fcc2c8cb65e190e845fb9f8f6a3418c2192b79f358e7cef6b34cd098563b9505737bdf3c8efde7ce260e17506cfa507a585ab31ffe9d1e562dfaa909035b751a6266fe5cfcc8077808dea2272952f32bab37938e34ac538c8b85557727fe5b703727a6ed1f38cb55d520d596b32566aa2e43f55c7fdb3a821b78b4d5b7246b4bcfe1d3ab00630248a0cee43d1fff8710289c04d1faf533ed0736ae91010f7a95152bb75b2c9dcedf9eac96	\\x01c52421d41554d61a55730d5d068ec67c6bc841b9a7aa52943330499d6ab6a49e40f671a5948542cc99cbdc0f024fe981189ef36170b9067856cf936b5e2259c55103b948ec4f26a6f886c9ad6396abec817d447e25d9a4cb494b69126453c0bea5cbb63cf0b85d470908d512b52fab0075945b872b396640bb607e1b0fbef888b9bebaaad5e0f4ca15e1ce22600723cd4fe96200d083bb8f05861c10be529b6674f598e65da667ecaf906cdc651b438b69985b21352505cafd33931a0de4167ad4c1a64701e2d3a4fcde35c6b3ba006780d174de17e99f88e3bf49e4a14b29a652850f776277bdca15758a7ebfa28b41629c5543d1abe670dd56ac059c447430290d82fbe6b5894a1c41fc580b37731e41dd9fe49f4adcd1bec831e373ae2b9552197ddbb7dcd1159a5ddd2dc9b42ad50fa99e09aca2e0534eb600dcb92f22478e1452c48cc788491d1dd6f7c834e1d760e05d5adf52367d1f5a5f84fcf759a40ad15b004515891255c0b7482f64b5be66ce74f3cb57a4ba51e4c45341bc04174180cf646c98f440d73c727464e79d5410ad0b6b06a9e807c5175d194013fdcf8b9ada9e2a40f1749ca3ebfe2fc3f9e9350580058c970c65ac6e68226f4a10f0e5feb2373aef0b4f528670faed7c8a647494b1a8dca53d735ac66c7315e35a2c8810ffe7e18e2ba9f9d7249f0bad9bdf736397fc9f2f4992c05048f6b04c884c99bca1dba9a9115ed4bcb17ec6c5885befea3b03df2c1f45259544cde303fbb2eb5dcc14b741c8c5
01a2e4dc-2d05-734d-9627-7ba82568b570	7	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01a1b6b3d8d582e235500de4142b29288d04b5a2cd9b78d03f4a80b28b14279862fe5ac23a23500796ea01015077e7b11006aec187a94ed767cd01bde1dc43d5f6f7a79600398b9d5a9ba4302310f692cdd7b89aa2f904c5241db309e4926eb4bb04827f3f3d23f8a680c3bae7f90176c14684a459c82495c225568d5cc4c95de78b799069d72ea42c3aaa17fa30397eeeea01bf49dfdea262f2f47df43dfc83dff4d6390616904c1daffee68edd621277f646b087d22419a32144ed2a9d61fab2186549ea5b18c61966a4a8fd43b288b6f8f9ca00d669584a18feb5ba1dbd782f80e0e44a1568d84176b73fb81acea58df3da9753acd24218d67455fc8422e00fd90eb9db4ef71398ccd5a06b615f21e83df97c0a7950f3ef7bfe9af6aad4a75baa497d4731c98ae70770bfc52706c1b7bad2539552288c5fd93288b682df7ba1d56d62da6f73376a875eaa1c41de99a9a904b706c3df1b19d42ec3a4c13f6d6b4cb825e4dc5b9c47c0c0928db670aac98de9c78df139f4acf627e613b3406d5e23e9ddffbe1f6293746146f023e904f8792b139910eb1023047dd819ede46e365b594141cfb07d4677bccb53f5c3d67a0dca813499dbdcc4fd83cb695bfab5b316e5c1f8be0be3d6a3e075bb804fffd677e478e47b6c929b4f7061ff1b4716fcbf5059001e522a	\\x01474ed01efe43272d1d4316919469478568dec94f946f3b27700f440c7477f3e38f3e9ba19070d8550576db0c63e4e164af1d3020e0e4f2605fe7e52eefb6ee2b80baf7d1800a95d54512593d9f2a325a35dd6419bfe8a7ef0a34c5686a7f53f026bd4103d6f2aa8418ac9ca10093dd39657b238c034ecec2fbc0c0989cb9ff3493feeccaf70e768a2e750f227a1db8185998b0b3f93ac67653e9152b38b6ec6b2f6e59c09713b1bc29964ac615f3d9542dd0c7ec5a9bb2f5cdcbcdb8b04cad43376c3e1dc973567b0efd2d91772892b191b321e0b622ed97982153fa8f46ee4ca16dc461de9ea803b9c05c119455567ab55d871b9523db29909097d0ed4628c00f4a8bdf684542a2ef995290169c08f8a2121730ac7ce1d399cedf051b85f19d09ea0474fbf73473ad047c006692e5320b56aefc29ac539a0ae9083a9b0ee4a1c77e23186cd30b115be688f6ed7e4d9849f66726bbef0b020c41a70720ac9ba89be6b774a54cde5aa35e383c91bc1bea03440298cacc5ba3bb2c80b4be65d6ee4915768109d75671b8107cd774d70941a452fc158d841b5707792ee91ddb4c1d9fb02311b1bdc4382ae362ea1742b40f1a08337b6806fe2eb9416bac4d955fc54714ba24bd34a6da7408ce396c2147810ce18a4d247fe7df2c67cf2972102ca48eaa5185a2b737796fe409ed80a0f4f7eae088a4dae07f02c3b6a25aa5614c2fca76c0ad33b5762196c34d3d04b21caa23971ff544
01a2e4dc-2f37-76d1-b85d-de78f93b010b	7	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01560f2ef8afde239eae773c7176b54b883152c450ceeb0fd711c9a4896ae3c7d4df3c8407c35794ed971825c484d8c69ee7bf15296a03f1d01ffa461f087f8442c6cd104a65462025096624b063392c626611604016d9de801769f6c96adce7fea7bc04c3650c50c6b85ee1a2769f0f685e7dda5493d6b39547b2440441eca6ad1aef66b5d64796997d6026b76d008f6d20704d8509c5b3acb697f42be5dda19a86a6d8ebf4032430b309a501419d7b4341a58b1e8f5020705ee70b0fd18dd3df05085ca944234e358025b24d5755e5127d1fc7ec23f0d1c7fe65543d2beace56156dfc675ab68d142967e2db27cf4922807ff0573fbced2773b4f1de64380aa1aeac7c39be8e42c2aec7cc3cfaecfc86fcf071bb63b6650bb79b898d51be54676df3a293d2000ab0b090eb15605b746b4a50ed5153640db6d3650bc0a87aca568cd893a826726fe95bcd43c5d8431c411d88ebb7142224753ebfd6743af8c3d58429ef89556347c332ccaecd21bb73b37f1b721eb31a44ebca77de79610c1d25708d1b6dacaf58d7b3238b45d88c37a4af549131bb4248d036bd5980828fc08180144f77526a4560f7159fda3d4042486264d50fc1709779b9851c5ab4d6186e44ef67f67cc512504690319910d24cbe65d3777bc2816e7dc94ff5db42febf72b227f85ee79f0b10970e1acc170a395627f96c57fc290b0c109172d6943ad541246f1d2bc57c76d111df69764332b98d8723e5ff99e681cec536a8452f889f2b6647be89434e35d3a8dba6770397b417bd5820b22f02d761bab0c3c3b33aee63ace0347bab0e017f26a41f8f036c3f23dde164248b1451364c9a2c7a592d84de03395fe24c04ef721c02042b123c68e4845691d9bf02a136b96be1419e8f671410ba6a1779f2a2dc6a29d42b9abd36e82fd4a3c2a1283b7f12e1099978f6222ab1e2bfd63bce7c86fd5d8335e20172f26a563f2a5c095d484bc0d8cd92c8937ffc86ec31556196b0bcc70dccde9cc3f8f7c9c795850f28d79a817ebc0f2d7553597c28b220ae4cc3875037ff7082e87f8282822aa93eddb4b9d97b	\N
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	5	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x011a8ffd5b0289c57f0d8395bfddd976c04b775e3b624184d962b02094ded310e6f8603a320d0ad9f4918e2f945b36da777af6c491567d65ed29bb6d2197a58d2af6952b54a8f2101e21e6e1d258c31847a90fbb0ad1beae2a1de3f66adcf978fed9d2331b801b9ce18295ee2792186c3c5a73c18f484d3e58cfef013442b2a23703085ea3e7a7e141b1bd44092ab51e70e88ab944a334ff411d4820702e469ee54bbe8ce15852c97aa4a3e21c104a6eeb109cb7e9f54f1b4ffda2835f1c611ae3c92efe306db412218de174056fb3ac77c04b7883695424145d7bbf4219eb6e76ab8ca20aab0bc8b19acf12739c5a1c982c4d41314c2549034b66ba02b633085516f9bb05b902e3b823a14ce7657445fd64e8d425b242b805f890202e8d04f61554b6ee7237315cb7ee69503042978b2dee54373ce87efa360ca4962516bbf797f2b560bb9b5c55238242778d12b9000614c969a5495798e5c6d57b2f42d43c5f6660487e0bcad84fedbca3bf7baca2c2fdd78070d03f94e8363eda47aabf3254b77d3a1bf8403051a60c7df955b01109c5ef0118fbb58d82e1416f0519366cb351fd3081f3eba744fe93980cf621a98b3af3e729c7539d42f26000be2f8e3490d911073eb931371baed39b10ebd0f1c8a4e13caa0efc2d3a2332fbe8546e37ff280542b56e5df788e4802d069d4ddee6c3dd838cb5db92526c84badc17df70c5f34b59bd6c61a0fc763b3b592856e7cef80c7d56c90388be82cf7dc4660921cbb4c9df1624a485fea9d6b8fa63a518dc170c30c6c20ae25c237a3229549d042111cdf1616e80b204a510a5af87ed815462c7af955b29bc59af0965148f15c7f52d594fc324356d9e256ccf8818651ab2af0813141d510f36f98c61cce4eea495a6ec1befc6938192f91d5e0109cbcfaeff55ad0abb9a58ce930d0412c1999b76cc	\\x01f821d681dcde6e0d5e4abd1e47b25145337ce9c1f3a204d7d97850ad5f83909b11e050e80bc90365d47e784056c0ccde8b6f98bc601b46d57b8ebf88d5ad064384ed380f0e8bcf341e39864ca82f4a2bb8ca58ebdae5b83a5826fb50bd479443cca2c21ce897e1f65552d85626e79e96288ff67d0b16c98995345fc9d8f470b288704822fdb92159bb916c58195f09886c901102e7ae83bde2fb04a0241dbe270a2fb5f6ec323c0c58ab6e88c2ca294df20139a0b6c0cbd231dfee57b4e6919b59b3ae302ac633494219252cfcb7270a94d5c8629a223fc9c3749981a6df1dd579d8e1f136e6736bfe88e5293a6e5bb7eedfa9267b54f825435da51a8c8bbf77647933438de5a944c7de94041bd285f5b7a78120515e512daf9f2868d179d59925c9ae83204e476b90e7f96313dfc223e062de24aab59e4d2cd0f3046007b4daa8e1c4c6ea99b5d8def2d28dbd14db83ff097a90bf9e2e61406c791790c0671cb0e82134c20450e5feaa6a8e6c2a82a0cac065e7aff9cc23c8afe3157f491292b4af60e0b01eec8525a95cdfa88ab454f456df53236ee94248bcb2603a5d42388d9184cd2f29a2fefdae4e7088b2efc04ac7c2019e0ec45782e6e1b51391b150bc42ac7ede9988a8a9377802706e5b2b41ba6939d840c503d154b5a8fc4a372bc39d8d1500106c93612344fef545d7f1027bfb0e7b0c2e940592bc1ea4d76d5904e6e0d505471c16c6969810833ac2118345b5e444575edb2f4ce2c3aff68bee11ff9933f9f9942c71e986e2b70a7bb3fd6f4d11
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	6	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0199beaaaf4d5e9a177cea9ed200dccfde4c82dd56497d7d30c8ff0ff9c274837099b34f0e047ccc5f674f4533cca5160aa254315ef8c566c10c403d1e09cc97c7b26dd993604e385d1c63763ff19a859dbbc9e86b699de656bbd3be9e4c3d6f9fa38c5bcb4315056c0249251b125bb2ed91a6844f201073fbc0a3bff59f6a6c4edf78a136b5738c9bc72465549dc5f09b91d7db8577b5bdb6bfa04df86cc8f8c4ebf4bbd051cc26f89480a7ff1faedbebbc6dc7f9cc02fa0b92ae32a63e9b81b312a6e2369fcb22cc8e09ada93a11ea5ff073f285f1ff0e190a546e4cb1c2ad3756f6e3fc2f7a47f97777aeb6ff76e34c57f004e6cdbb1d3a37a0cf5348135b71cd391b1bb348e5d64b763afd6fd85ef3b157306e0dcf96b16342298389a4f2b08829ef84a4f2593fd10c6541e399aa705ed902efbc9d6e705d8bb89d7bd80d9453bf6de18fee2f7c69df149fd3a2b3f4edcae0f64e41edb2d66b11fe0b4d2eebc07eb5fda6e66c043d58ac9d3040bd5e2e98844b484eb40c6a247d43c6039d7607703cd992b0b5a00aa647735a48d45fd6822308f526a4448d8237e031e08d7fb3e36cfc5aa5321dada3baaa55cd4c0d4178351285e3922c2c62dd7881d09e8460222999f9b9cbd0603332bfab5102ee2df8a9b0aacf8e4958b35338fafbe560a8e2a8a33a06a1adad21d65102a55405356795386c7361691bc216f2b93d6f7a5f2895d2b79b292f12fa4a3e3f8d5b908d0d43e06ba7d60595d6a3d4592a9a7863cea90a58ff2dad968e19f6e385be3a80e4b7196563c72f6be4d1e39ce5f2df99eabd517bacb9eb98775e36881a2c6f597aed1e8d8465df27b6a4e008ea50d9d4d4bf109b5a41c04f6249c90c3fa9088bf7100530	\\x01380fca2ad942561fd74d27b23e92b6e58d589d24263ac9eb9f7716448e1d531a2def7d3f52d7e1ade9900d4f30a2cbfc7c1f01641f97da155a8443c1cee91e70708222673a2b644d84ec086b497dbb24fe3e5329f0dba4891fee54737ed3326bea7ef1c6dfaffde723bad75bb5854f411d6b7e1a0da24642a0c66e087ca743ae4b61c786023963f1c1eaec64f46b0de402a0f69946309aea2997fed54a108c5ac339ccaa16c8de051848c0c7c0690f08db0db45428642012861228be4efdef649e861f34bff37dc3a439895a79e305c85f0db9a3465a3139a03ecab18de27ba7dacb721e7c97f2fc5fef58641884dc52d613067f55226291905c3cc6322288fee8db87106036cb7d1036e519aa57b68d317efa43d37348847bc1f500b03ad7519b0f458727290b42b99c6cb68d3d5396a7a0d7a3859c6eefdc28cf6dd336b126466da5a3f39ed7f8244afb6ec4ab241f3b99164f4fc551153d46c69ee8181618d16e5c77e34c4695a66895b8771462285dd4d7386bd64797e846daf12dd1a24ff5e2aa7f25d3d05ac48386b1dbbd1e51e977d836c79ba24b22adffa88beec49be6a70347e87513749de0998768612178d773b0c7f6b441e52ff63b6cbca7aef90755d7d2e59d90bf26a8179b60471f8373db5d703bc58cede341ce8ad3e7492c3a22a5fd3a098269cf2e00596c9b9fa448502e1e048a96261fce372ec36c9a56070ef402a3ebe3b52bdcb4cc3659254847ebd51e31d3eadfe21f7aff619c15d1b932a7fe75b95cb7c20f74e0c3
01a2e4dc-2d05-734d-9627-7ba82568b570	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x017333fc06b2f03235fd429096a4c7e8f5a38830574d62338333de673a39fbe96882f1f9711ee59b9f3c2822758e43e815537d5ae832d05a76d386b545353ac11e0961c35ec52dd252cce42833e49d289667a41370bffb6abd9cd3e8d77a5ad261716d5c3cc70039b6da644b4a3d8172cf59e44c49fcde2cd95e1801d6220ef367b22958f60109ddfd8b0449c11cb28fcdff74672b486a96683a11175d8a2331444b12d5a2d3a3e2f714a6314a26b8c0ff0e512b90b94f30eda5e870a0828236bc1a4c0deba4ed01dace98050b3426ceeb878f2b302261d53cc5b09783b117e5cb29f759c10bbd0061670e9b122e1dbdea1a1fd67b2a5e410f29c300d80eca192f6d5714894a63921e7b92f947a4bf60a261c7404833a1a50b889c3eec061091538f3f1e62e682d7efd771870fd2d33a11ba00df0ea8843b3bab5f52589a6d523519f54396d74abec8db00f0acdd5b2b05bf8ccace2f4349d177d2ffe049048029c27cebf6557924501479498159b59bff5045e58d02a462fb00dafb58e3b0c4c61acafce84710fc394d4c3be159fff6d7b93004c808769aa4cada52f406387b9000e74ff52a0c08eafc39f1a5fd99f95e996086328a917248a7d7cc1f2f439aad7a93cb6238dec3a5656877ed6c28cb982fe70b74f4550d54739f60c1e80b0cdbf5c0298f7c32c80609ce080b93ccd29b15eb6a45c3f71d03e48a7885bc93f2f050fc568a7209736c5313d3fc2a26045eaccae3c82c78ff8c45c80e492316063b8dcc693c90aea93df302351fcf3b4047f34236af0b7e89d1549e0bf341bc89f60fa3d63a2bebdeb5e6b98cd1dce61e84ea44300dc55639ac4d1be4efc1f1f0dfc3051ad7475fbb3cdce37358ca2dd735e5b1e3b6c9b22452bbf701db578fd75e200b23fd4c6976de1db2d0d1bda1f2b6ae92cd8ad88ba34c8eb4b7657092bdefa8897e052f1a50cf753c4903f7f1d4de360ae2d4b0293ef84fe46957855bff5e4d34a742f3fc4a38d857ffa217a502872eb9c655c1e1766f77f4e9d6994134620d04defefd1c54d3e6002752b8b71f6c46b1b0ef857ec6e727591841fb005c44a342c714d25688949a041dbf8b4f4e17087d66819525ae57a52b106968b692b3088a991c	\\x018b8df9e89434212e84277dff9337d9b0cbb87b9b0f90b56f12fd86a35541409f55eae724684fb56e8fc39a5f8fa6e311b7693b8d499b1d89919296656d09794be1fa3c39be4cbc57f2470eb8e6238ab44263e937ff08bde30ec6c5f50ae92526ec3232fa4a6f199fe431132d2f8a2fe167216b72355b120fbb2b14fa8b98f7148390e9a72afc4446b74d637c724f96bc20a479ecf474274266bfb61ab33ffa02902bb91aa0df9a8d490263ab365710aa3cfd376ec502e14aeb5e14eb751385dd434786792198bc7294c1e90c59b531a1e4bcf15c5fadd00c4d5ca6cbaa7373ead6a921cf9e95fdcf4fa78a28c32904f2118dae76e93f0d96b13b9aa3312680a28693d5465770aa5576cbc75e76a5a0ce74b2302e902a11b385cf3ed624de2aabee5e916b11c0dbbdeabba750fe80d8966769d62c012ff4bd24af3201437916e1fa117bb4de59f6d33d356327033b09e35c228b5fe9e882b8d158481d07830255dfdb2118ef080490bcdb7b8e7575b669de3070a87da635b9aad56caf4c2903a7150b021d93e5ace68ed3970fb250648f4483949dc8d6849c07387c9ba7db4b90ddd07d0529e873bbfb8a8d442d98c042f9ea19fd24baa2352d2d8efdcd048f41674383a87908bf8e6ace8c5312a3e1bfc261b9ad50654aa0007462cb3c6de479e27830068d530a4595b8dccdb0b4ff4bc4ab28586661e395e726caefd5c075b5c92c419526faaa6710bd13d91c711e0588a9
01a2e4dc-2f37-76d1-b85d-de78f93b010b	5	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x018ec493ca67c41ccbb570166838a79108acae736d76f9ef8c765bbbea71c47476ddd6cf413d56c53ff6884912026746c8d5c5eb27bb86b20e051e1761a33e505a832d9311edfe97763c24fc9acae2fc9f708a6b7a503bf6d6e45827b0953fef3117402de8845ad95bb70375e2c848f0c1fe50ec8688128ae392c012f232170823b23e272589805d9ca310ffe8558c8a6a0ba3bd86724c66a8d2485fa9826d66051d8f003db97b5f0680f00e11937dc80d4baa9847f9c8fe0308451043b9a345cd2861eefdf660a646b6ea6e889ee9b7995c2b5b9a04640129cd3a5cbf1e80c0afc70b3e6e2ea94226bd75a81bedbe1507a3bb827786666c31276d1dac1af3db22611a6895e46d798a0a4d727ab3db01e09257ad8c77d76eac695b6d2a5373871e224f2c729cf638921bed405209a7a6d399d1ab6c447591a9cba906f71119056d2fa5a47034b1fcc3590dbd977d4348f0596fdd7a1cbd9476ba3f0f374a57752ec5c6e65379602e3706e03a0969cb40d8278cb143025616649796f2ac0dd472d0d2c5dba8d6d7bf097c7f8688cd6908e7d81a3c0986b1dcb4a66002c567ae79be01df088ec1e53a43ca3c9bf248d770a61685d3d83f189c5ec4ecb05d1e6c144f84e864ccbeec9a5abcc7f18582e2cd9ebdfa438250e79fbc1ad4a2bd3f02c154456ffd1ea24e2946d68419d45da1f1432f81ade4eeec9e955f6fb36b489fb237a837a9171e066e7cc125e4f85e76d70c478599e38135d377281e6ec3be92bd97ffa1c33088cb9bdd53ff6957f6ec60c3a1cf55ec5ceb2e0856cf7b11f6d623147cffa303584f324093aba1999f727b08f41fc3024630587086203aad06d821741a3fd36f77bf51693a7ad341642dd205846bb1f3eb6ee7994b9dc06e8d0372aab30782a7044f5f43a4a29b2de09faa556a597af413ef02170dc14f0887855bffca39ab079c6174dcd61f99fe1600b4f3a70d81732f080c103c79139a74b8a1356c190e236ef40b6df708a12d69c6c43298fdf9be2f83b48e65c1d65d00932cb71aef90dcd7613aac7203ced8e722c0c2274da7734074b817ade2e02546298deba72c2aa479097e00d4942239ee0f803f4826c3793bcc8a832c6515ceb7d24f66bec17eff49289737096d7e2b648b45c89bd8cbcd34edae39a283e4260ca030d2acb03df220232ef8fbffa5a52049fa21f45bd3	\N
01a2e4dc-2f37-76d1-b85d-de78f93b010b	6	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x018a2d4ad6fc186e9ba306053adee864c97a418d8970c70ad192a0d91e87a228e5d93a08bcd6c1d9dae4bf32a8b4faaf8d373fea37ca8525fa6988d574e248469df53d9d6520dfef93011b9d9f9a49272c3f14206f858979c5ee2eec51ac9041bb6d88927f99ca96acccacfc3eb3e48fc80a6fdace03ce3e928debd5336e4f07e26a3fa9d1be4da10d3cad801508f3a40567624fadb02b1dd920669bc80cc2cab7c7b8fa7e96aaafe4395be4845c14faac32edea156b059894548f5d0e9203e6b372f9f2c8b0bd08afb6efe2bc6d99ee2f63403382709ce5075f51b024c39999aec4470c54f14c21723f27a08844e8169f8b2614e1d44717adc70b2b2f1db33ddf1c9e6f9b91e549da1c12a457624d901a21e14c7aed81aef3342ac66ebbb671b39a6140bb366e0f91ab873400a9f3beac6bbd5a0ec41fc1bcb05b2419f78d7dfedc841b85467c85f4619b28d351e38aeac79afc32b01c4c32d060526b4379b372dc79f1c03e568f0dfaf9ecaafb6c24bf0ad00f3804768669b277e02eb4c4a64b9802368877227e6589a1fd52c351b95d1bb4c5ede29a41c1fc7c4a9a52d4ffec8c7c671704e03db3093f87f0f792a82d91d2cfab5a77f998bcb16f61849c7e2650a2a4303678413f9179f2736688faf374cab2188b1f0d2ac364e88bea534b69522930011bd10bf76930023b8441820e23938df6dc82ebc2674f7adc2b1c5a3b101c5d4433f3041b4665685b5f80d7cb822bc3c3822ea11934e627f40b15336823ffa9d31001fc332d8c8d65174ba5e5521b2034ec3c028aad4e7ede255ad5415727a29a1896a74c8ad17b848eb6ee7eac5aedfa8d427e2468448d3fa579c7943aae7f19ff0a77ae438ae88c779097a42c25125b40908d50	\N
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	7	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x016bab73ce87a0bdde64b787f0fc12a45a2d3030e8907e4b0bf9348a5c35d11c17d9c92477d66f0fc6dd9fa67560ab536f006ef85ef367d55b310c5a0ae600e1fb887fb7be9917c086e2a72f64af5db239a91bcc3a7904e8882e226a8dd0ea9c66a060eadf354a6721f7aa263c108e03d9b86d10c776cab0a2eda0da97388ddcd15d3f1dbe738dfaedc0ea6804f30c3c46378fe9c230d2ce4ddedfdc23b1e1702c70d7fec68e59f7c789f3b96cd61555c239eb9f21c5d1e33248df2dfb3a14ed2e945ffae29894768703950cd2151801e2b1b47db4f40c97cf14173b5e61dd99adf41ed797664b2d118ad4399aa0cf17c1756343f23700238cb38a07aab61797f1828bfddbdf5b84e596869b327c1219ba67c2229e8920aafc6a3edd7b384dd74b01021f392020b818c6a373b6efe2316ec86f73ec66b427d1326849f3d9cda2f892e20f510889a2b0a5424b459191c4ba204dafc6b7859591460bb9dca6afdd7b3f51f0dd371df6dc209ad62d5ec019398ae84de9cd7b2914d6e0370eefeb62777a59a65b96be73f35273e4be167b20ba0259ddd5f5d4329385d07f16c2f474901ad93c4931f42faf1d1ddafe791508b1faf56919015d1199c32b318b6e68e4b9d6c62cd52fa5156fd34ae17735e652acdf6d9151f26e3bcdd151557b3949da518df02c0bd5feccedf2f7989e6b8f6f7807a7e3330a7cd4a1d5d3b511b51170f6	\\x01aef3b58d5e6b7d5645c7d263f757caa4f29354941730aeb13cc469d140312b3e18982d63ca6f5a96ccc89ff39255db804941b839143a010540e3f7181e8bbb1025b3e7e886a22f190a9dc7569f2fa834f27ae532ec56e5daedf3a8d051a48aa897740176f06dc8bce4796f07cc14a2851ae76c497519954fc3ebe75749d399b6fadc5eada3f5d32e9b9a380a04053fd4dc9abac77ffaa6b02f8e310e3743e2c41f91a7925a36bdadb091732dcd6492d47ac5d553ed153c746e0766e92bff19d2292db8cb5259f0618bb282332efcfded85376a63ce095c219e34fc3a771ce7462b5543374f91b419752926bec33aa53c1e19346f7a60ab4edba6a67ecaab50c51b4828abed8647862805c96d052d41723a8ce5d69bfa3d34d5a744939d3eb8b6f8eb186aae42b6430e770ab4cdc71261c27e1225bd1ee8a8361b7728935245d1f235b971d5b7e1d4b33a6882e1960eb1f3443cfc680da374dfc6d07a6aae176893ea65cc496b3c7afe3c3329a58a4ae4709cd0a012601fbc07c623f4a7a995382fe90c332a44e25417c9fb59d7c7571ccff290b78d8ca19eb2e1bfd6634298f6a023fb585a0b3a50fe32118851609bc7b38f0e5ca3e2934f731a223b99f546a87ac7862845841a77dfd9536937bf03ff59f09fcfd578aebe582fe03ed68bf9580a4a808b510544d34923bdc6feaf278a6bf567998f31b4fc879d44f99e183144f9953556907fdfc57b6dca8700bb15c9f4e2151c8174d15ff0f1fbcea108415b8df38d7e616dd7db52894b19118ef015
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01a81a0864408ff00d6ff0f98b0abe662290ab3d1ff1488b76550e4f1f014808cc5f87d1bfe3078386f26eb767527fc463ce9e0184c9a11aec189eb8c571635afe7695748d2b1b4e42417a90bce9a63fdc275fcede22520277cdb0f1f7857d3e4989b18bc72616e4b8592fa4a98dbba99a1ed3596954e77bc0c6d8c04b41430d1261a5b1157565c55d5a631d3b6f9677dd01609ab095048fc0d547bf68dd38137060cb8a518c0f72aa0ded7b79487f25827de2a6d95f7c1fcea417116c51d4d502b092a09a5f4ac765ec36756c5164528c70100236481bfb24c9ac5466a8fae536c8794939726d511bff5d55c0b1421c4196b267988aeadbef46c5d759235ba90b9bd7d02eb981f143e7a70a1f4564bf0b8a1de8083a8bdbbcd6b76b28b8ec4b2e42f96537996521dbc4a83fe9f039c18b29ec676e43f12819bda72fb45c4999479148706ff8504342e1b8db319ec3ec9ccf6a75	\N
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x015b0f9a18be3ccef9a0b0e413e71035e17bd4c123eeda980b9355cc56a1b98f459a19b2a4e67f153a21a4d4a985b26c1168222ed515a1de972585323a862e544b8f3729e559b41a2c23ba2e5905d17a228099534da7e721c1c16177f75148c87defcb544e31a8bd701865ff6d55c0751e672ce04331c37947a4a86373e6a06307fd55d921a3ef6f8a58ab79f74d2333ec55909e3a31a75ab85a9000d0ed22b6ee3a36a6079f9530dc8c047f5669d369a29b2dde0019ec5ebcb1862de9f5e3672d662e27d42c0eb0a1ba62da61baf3ef55df99fd9901a4245ed3066baca871eadf0acc70553da62389d4224aa7e0f6af74d5417100672a8d3a00abe3fa86e63b85367eddc55630dfa4015a1180ccd558c40f35d2242b0185a7e63d041a2ae69bd43843a81b657de1d9d5d28cc9f5e37ae67d3bb2a82f636698c80f3563be8e0b74fe53b94fe93528d98cd872e383cb52dfaa75cf722ce8420af1cb10a38ad769b4a726b7ba3e84c968fbee877dfa0055bcf157754c5c1b975b1bed9ebdc0435fc9b232360abf99f041fc9d2fa563a4993288cbc2b6e2cd5fd29285741f4cf2c2aacc792389fe8feb32c5c460146c32d57c6253dd5ea2adf13ffd9e57240b6b87c318503ef156da5b5e4200944e3bfe17a291862fae708ea93edb565b1549206a44449da4d487bfce211f598cdc3de5040e877aab493b2dac65a9e6abfa61468433bfa9060c5d7e1119416a55fe3cc336acbea0857c0b5a0aae0d50ec1cc8ef3cce8f63f72423ad685d0de5ba79063176faa2f7ea0fdedf153ff49c4d54a294cad43cb6810642b24d2f438d6c2232a4f9ae009a44a5fe4f99357a3c0196a778f91ab75bcd11652863643ac0feb9a9056662c34e8d97a993bd08852ad6612e3dd63ec2	\N
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01883d050976616cff195d7e679c1a61597d07025b2a2829acb3cd341be87da696d5256c27a0b6780f1c207886aeea41625f7e7aad497799618cec539cb7cb60dd9f391a9b7ab8548d7a67da0aa563f6d093e9a9ca08c39c31ad51e4488884515f5ef9be64ccfc0badaf92fee0043a8dcd4784ab4727cb53b3c77bbe524f6bd5c3abe367800a5c13a3b0e3268ff23c05bc6fb52188d37c52abff5228a3b303d21b7f0dec885793aac03ecb3902950c1dac3d73d35c2117373cc9113a3566498e62306b4bc35d25f00af1d85afe7654f6890d72c78ba251b67ee905f73ef4a643fec0f51bda290bc43b676d9f869f1937daeff3b03195983a5b90fe2701f49b67affbba2e0a6985b989b959f78d764a8647524e75153296e36e1f786e7e5b588f705beedf881d3321659afe59220ef888de8f2c7b1a94410c420b7aa892b4c19dd18ae917446959aeb848b3ff76afc7ee6459a28f14fb37e8956559ef17fd306cac43505c30476c10cd20b7b85b67cbb0c711ab028625df25f5e8244213bedd267c9d3e4ce83ce06567d4e243242bde13ad56353e14b0ff974aa82d9b4fe79432fe1f75f39827b31b9e32637a8d7bd1912bc702031b17f5e4a33669fac0e4a2a24e890572487177a0f02d6e13cac30cc0d448aaf62ada9dcf9efe8f35281554b8b99a505fff5473d0ad7aaf655968c3e57b7f635098144950b1a554d2c7d6e429853e708e788edbb0a1f26a1b2c25a31148811efafbb00ee670790fcebe6ace8e39ab7dcf300f9416c467c3954d0375e0a5cd7577cffacc0eee1d15e58e3a0e55db94241e78e4341d0384cb9bce8af7cfe1e8f94176565b6b4ae6865104347443	\N
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01fd4d392e32def9dedeac50074cd1ce321bac6b622d69f22e3e0ad995c826c748cb2666984147ac1ac6acdef81d17b8ad8a2e21075f74a769ee1fc6642465c38ab9eb1d871017a4ba4fe8b287e5b6296f79a837ea99f01b85643b0f97ed7f7ce0e4b83045f2d2b9d69e11819a2b7a1b9433b4276584b25f410ef1fff117991781bc856a5b72db5911d189afd873ff3bb07e833a3404dae916411a79a135ba3a55e5153d5a637ca45e1a3293e064ea28d95d248018e829fa9baec874b7ff3a70f87defb0c2f8956a32de7e4038c82aac264db83f248cbaae981a1543858e8b221b0918eb0ffd4d532e4a29fcbf44b7d37562df986aafbe39c50f5361ba1599e82ab241502a6b904bb50303c31b13d05d1867acd460ab854ed4305518eae1b80c66171441fdf30889e151939d725845531fc73f2bb7817778394f51fe323274213b53d8f11209c3a4fe207f419b239439a886a16777522fc9398038ee9fa58a12fa81d546dc1d8b48581c1f16f3faf0f7b8ac5e9e05b1ba5278f345ce8bd2699ddefa5edce4214a79067a96d96e5a1764b30cca53dd98d42b2d1b9b4b64cf9116da0a7830359915456b40bb0f9d375ae5db10f23e05a07f7da5868dff936b2cd60b0dae61e4c4119194696e0ecf0a5a1d0f152bccf2d196a405f5a62cfca20ff23233a5dd25eda6808cfaab438a5aa0ad81c95277ec9a2608f2687d157a2dfd335a9c8cb02e646267ed4e23851b54a2438884d8b508f3eb1a29f3aba35d658d74ef1b7e57a0856730bf5ece0f722e2442f52ccebe11f2099d7d615a2fe16300fa29a50a5e46a3e31db4dcffb2b8ee5d0d4d1eb298248e9caf91e560a59d9094b6794d5e1bc678eaa431aba087cdb91918253703dabf1c370c6c0dc040ed5d5eb250a6bc2f11c1c3596a116b5211d738cb124d91be4004f0f7071d21faf4b98b7a1286849c9024fbfe001a338826	\N
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	5	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01c1ec756b368918d9016159d16ede0cc3502b64edd47e2778e3ee8f5da8a3d4df8ef6d2fbf6e59f740bc490271f7f2695fa4fdd843ee47b9844577170ed9c2ec3a648d3d833b2ac7c3b676a6e96d7870b0031455a4e02cae124a5d5b3da0d6623b155ec9932e18e871404ee47b2fc4a7e3f9ee4b170c9be59656779963816dfe360ceb29b5f6de7614f8be2e5ec447c48a822610a134123a616a757d0b8f489a65307932f74a3d94a5abae2e70744a8ad3f7a544c095cae6435e800c16dfc7b2d66b5dcbe1a7f6cf3b33ef75b5726d2442bbc58ee08a5ade538780368ce3746112057fadabd5a95e482e8e6dea8227e0a6c10c6edbe56029844a0f5832bcc7050c4ac059638887cbc765b871391c871000c7f4c180b2a690f2a0d08968502592f918bcac8a309f7a650d615448f6886aa38834fdeb49eda2b606730a361cf7f46dec33bdc9d905f4d43324cc51daa5e60db1f15922820f3443fd1a87b518687ed5b0645cc95962e56d2d8d86ec0e94f8e8c0c7a8eecfacdb8b395a500b8729ca5fe8ef7c90e0cb4041e4990c6db6d1af62840d51100962e22f492bc19e9d44cd5ea5cff17f7048557118afe38a9b5cfe90e1f2c811ef4efcb498465072f4153ba38ab013bd82d1d284a447ca019ab93a12957c88e726908fb249a20f62126ff2083cf1d5f307074a83d851b8c8cf655d007e7a77cddb37b51c903b596e33a99f14acdd52dd317cd5c90a275c7677548f60855c366a330f74ff3fc6ee981ebe8744fb5a9908c6b7305588e163fbced3cd6511231f8b9126f63379ca1e60843a43dece95c510ab8a5395f5e6a34cd7b20b395a086798844e4f94d3066b21d76c25acfbce4639ac67d1b90a9fc45932f6a4b3a153f2f05a33365962c7a0d15a74fc99f2d36d785e1	\N
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	6	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01d50acc13396a6c56a4d2e79039485f40ea6a5e6be2dae45ffc74ab85d2e25d460e0d4d06b7cfe16cfe438ee7b8539a5cd8bfe1468ea0068fd8c4c694f75ae7f299bd4bcc31c56f9ac43b16795ccc85eaf764d689921f276006bfa952c8b196d38f6792ef5081067ea7e02edeb8c7e6d52374a64380167f339b9f8dcabda249281c26af68e514fdf90f1ad0ac5cc2f589a437b8488964ebf30d455d6d05af4ac96f00534d1cf3dc5b8ee6b7e45ba4a6e9f36b6927cc82c96d7301bf736824379ec18efdccc647989591fd504029859729f9423c903b8f0f266851dcc2aeee14c428dafc9c3d9782100dd404fcc17f253ce112108519b582fd1c20fdf9bc504dee6561cb340aacd4ae8a2fc38a44762972eec722516a55ff3fa693abc75c1fc40a1205dd558f69c7260714bf8816b4103a16489606e33b4a3527275e3ba35d39090e4bbb77da6f63855bd907f8ce3d7edd0cf759d2109ad8193d48a7c9647dfb91d71d014c9a58d9a13fd9936aadd045bc57e0084fefee612b1c8e92e48cc4e91caf92d872e303e6bbc049cab61c6b862b77c863baeb8d57cbb2cc34516b622659c056519f333a235aa55c05afbe128fe42bf38f67d4076101bc6dc82d62c516662d7c866ce25679eeacacf6060e081b748dd3754942c1e8e883b8362d129bbd5f0318db6f82101298ff21550f1ac8c9a7e36b01d3f92d1289	\N
01a2e4dc-2f37-76d1-b85d-de78f93b010b	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0189c5fafbc91033a5b1c865a68c61be6929d3c7d9a83e31ac3f37c9cc5787718fc8814361fe039a34b7aaff39e216ed13d69d346dc9e06853385509a20775da5ab4756cc5c554b8959f1699efbe406748b32f28097a4a2325b796c58895b64573678fd18d384a8034fdc445c70a2731b32b748d85bf3dc4f3e24d873ef56d703b17ddb3e65dee793793218ec78968c81c71d280b8c12c39133ef3e4abb3915bbecf729b3c6cd4d8c2064527e1abb2a7d7e2727c00f10db36ef29fcfc4f9ce3edb34bb498f61d6a593823c040790e806e9a1d280d5693d5012e49110d70846d2653a888b1d16ec37f1a8e70d58934f251c9b8f3860ef34b822290e3edc1aae12e7816a0f8651d013a4e25f4aa26ce6a9a2a3155c35a2cc116db03d172e05fabfc31daa4ac38c6e1348aba149b15368f633185ac44802ecb750e663712454af90f61caec262c1b7645fa6bd4ec6753ab3fe5799442ac57db18947536a9237bee3ce8df9c4a291aee02346738d644ef9895fa5fbfe3b2538a623cd6593ab483e26ef51b9b8e576c19f8550cb60e8a8d8584edf4cfac21956d415577fcbf2caacd3d4e064736e8fb3104fd31fadbf942b9df75403568171ffa255c2d1d9622150965d62c781fd955ea1d9aeb6178d98fc54b5d9561c5da23133997a7d19f26fa9f909d3ab46e3794ccfd15fa08479117cec5c5eaeb531fde2f5cc93f778efea1391c78221dc7ea80578041f296eab82d6551f4b5d65da722c73029228b74b99f1fbb7b1476be60b7b54ddb593cb8e4a354fa0c834de64d9ba310020d59dfe87abd7304ff73389f52962f4a91ac119dc8920b2bd210b8a0224892f9d07e3b0a09c30595e0ff0a4b91327f9e41ebf91b2a221a77078ac7af2cf0e27eea169933b0d02d4d3027fc873b51d87fcc8f9072d400a3c673be8e904a97db3af1808a11c4e7c6d68cfa811361332157c736c206c3f18e7485483b22b354f612575d303d925ff8316128b8c6075f00f3dd63ba1db49e040ca3b4da53074878afff51f8ef8ed57efa93d33a37d50cb61b60a3b1b4b142b9b1de93bbc84d56a31ebdfa0ff97c5e18d5cf495a8c88f3af6acbb3d7ea088d7bf97f5c5cec64a53b5cee9af44241c06aba698cccd49de29c3	\N
01a2e4dc-2f37-76d1-b85d-de78f93b010b	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0117f2b584727376420de5713c2c4306c4998e6e2b7869ebfd337b934af6ee899b083c039296415482643188a769d0a966481a8b0af4a3d2664d5a702616ec688df9a072c3229a421b2b131125e3ea9ddf6d7928a0eda821282cb54839502fb462f6cfe56dda2717b5f63cc921d58d61d128ffd99f09b75539760cfb4223c3e001451405a319755804ef2b40359432296934042e601539dcf2462289318a56b83c209180cf2233f09cbd8b82689ec42d54d21ac27af748d4dd5f8bee8ee531e5a73a13d96584889810af1d396821074785aeeeb255ae4f4c577c0eca60e66d9ded4af27dda6d164beba39cd159067199e821e7d2346c2aa9099465ad6cc9f718461a5e8cca3014d5fdf2ecb28d61a550a734bf63bde579ee99ab482cd5d81bc14409ac404c73003b72534a99d0326bd729878127543d991ddb6a56a07e48290527a2f99cdc6b2406b2150aa3f8e44ca6932442b177c2d439e6810507bf24ec23c030ee443013892978ddef34f78e980f92fcf749e9dce028de474451669f7812a23b46042dfbb394720f32813d9e81dbfaf0c80420d35b2537084886d226eca3362bc501218966b579fa2b8d4a2a53bab39ed38534fc4387d63a57bb35b000f739fc6e6da3a5d575ac39859a953d3240bd750792a67163c895c2d1e5cb34347d8a5ae2ef72e3bae505b123a7e737487216336b80c8c17762412620fe74f2dc7ad668575bc9a00fa0aec85c62f08c22cf8dcc9ca8b4852892b893d48ca699d3b5d88aea5ff2f669bf759c3be2eb2e901e73bc26c587d257c7b6a3c980ec2208f60a2ba8ed9507b3a54cb843e919a633a983cd994d7b56a887a274e40a10ce259de48df73b3f82e1b8cc9a3331cd40867b1d658cf7bced19c0c99db13575c1d2ea68c90c6ba4ac3935141031eed6154cb3c50593e08f1ee315ba721f129b35c1f8d2e9ec2f009529807912f9949a97ce46bf640b84d809c4cff75b78	\N
01a2e4dc-2f37-76d1-b85d-de78f93b010b	8	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0180b539fb0fe01b17abfba5c43512a03117c68b272a23af4cdc820be2ec17e92e44ede34ad1e5cfd2b5a75b566924c3631e47ec4c0d10ab54e0a230d9750c4ed9146a4cb74325ccb5839566ee658c30bd672f5301454d4a5843e787063ded0bb201dc9b49bd65dddb747038a5c8344f1b3673390c9686843c170a80d546a8500c6ba08f08b9f65c756d54454d6a6cba44ac6d428ad33a6cd01be012117578e2935db372d726f7649cce7e69be9668174c1f271c5ffaa82cd28e5e67574a742804cea8f2c02833028c72f7782019cb08208c03bad8314f9b0cf6b7f21bf6ac8465a5e464f42cd2fe9318389b79500a246c17d393b67aeecede21baade0202be58bfc831a3255534dc267d93f577b12bed0afe74072b0ad8f063ab97eec13a39fdeabaf516e2775ecd7e6ae4279dae49d89d3b45522327165fccd66b1effe744cc29eddf3148e2c44fede386e608d6212875427016a9d752af52bb01aa4c991f0584c0c43c0c40f0410ac5b866449952b4181461a4211b324e4efbabceff5fcadffdf951130925e4ffeb9ec273b38949417464a364d2c833c36473274804a858578e12c89dc88aaefa671ec5b4790e38c7b639c28fb9360276393ac1dd3683ce9318ea20bc93b5cdc4050fb86ea1a002ba6284599aeebc60692222f204f40336a71a3be120ca4571b	\N
01a2e4dc-31d6-733c-9987-dfba67a731ae	3	01a2e4dc-293d-7253-b95b-387909d34031	t	\\x01963b551572248f56a248bc892943daf38e74fd18d55a4037dbac5a072ca7ce9aab22a0cf8d758fd284273000d31e0de3762cfc19ab10bec4f805dda871cec2a1239e161861a9cd7d84250c37da41b2388a5f2a03e815a09a9f6d9d22d161291d032914563cc3fcae1990aef7714f4d0e2e866f0410841c8958cc96f1519f967b7625e95e6d76df56c6eca226a5aabce9b55c5bc0612c76b93abf6dc40a0e2b1eb2fb66c89f61552573bab98091303b94e45d8a6729a8b83892243bcfacdd8d14c25635ebb9e17d3305dee2c30865c8fae4d0fb213248741737e694e3ffbb5d8566dd098bb8dda880e2648f040689763dcb8319476d125a24b64fdd0006f1c245313cf5a0b58eb9cf12cfe6fa8f75221aec0062000209b7baa9c5b37b9e82387718f5e0df01198df3c7b76e2b5eff6e9d5cadf8cdcae600e0b1f0a439a3be7c24b2fb56b45261d9fbaddf672f860cb772b6412a45df6a693ebf423e17b059e922d641b48564cd7ed6ae8b03207b2de31d57e4b3cfd89f25249701598175e7412c41ae068ea5bdaa72f6a163be9077d3d11d656ba8dee383c03e98578542dd2a8298ecaa4e0071a5f69d151e553d1c9fae5396c5aada7b39cb10f34f2354f860c8486b8f571245235563ed4561d5eeb6aad069fcb1adc7fb0afe9e88c72e7dbcaa93e50a0333d680468d7e480af2c1b49f749947bcab3aa9a982536d4ec7e3b6d31965d39aa21d5ca717ced34d58f286c4f879ea036b714829d296154c68ec959148bf9861a37553168028fea23b94db9fee568ff477c9c66b8b436ae10d017c2a54ae9c728dac891bc34d279fc240818fba150c3595044a96eadad8ced1ed701be248c8ca1a93dd99dd00258b5a14b6bac2b631a6bf00498f73ef059ff1	\N
01a2e4dc-2d05-734d-9627-7ba82568b570	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01b42d600321308aac728d3d0ffdc838b8705e979b8d23e6cc4b832e14e42b4ac33cf443b5876a7f60f1ba51f6e1a3f3a22231e8af298533544ef98c66f003aed4f2353f9e10ecd4727304ade67cd50122eb7f8493850462004b73346656a679182aaefe311694c20a66970f4d2863c3458f26359eec64861bd4a8f259a26be8ca29ff8a1ce69902de64f991545774e52f712d88832664a6bad020038617e85f65ea6d8b7456b65cda1260c7da4b2f7cda457ce1dc82ed82a6ead47d6040d1bc9b286f79a6a5ed061be4e2a9f3c48d4a41979b53c1031f192a6df6783746652d0e22cd922fd1de363ccab329b148e4fe22dfe3046fef3797aae97da131c789ebdc9771ed44d4bf4168f100f35d2ed948239f7d848726e7ce10fe6ee74eab0dfb11e379e2321d486526db1fc6c889ece414d8c6919a505f077d00d787a22172729b6b853398c9a32ea07b307ade83523f0e7847feff2109b2cc7f9bccdfc696cf4122720f7b1490d8de8902cc15eab971e5eadd6fe238f556ddd1a3650b16297c08758d033a3c2a4cf131caf32c12ce3b80fa26f9a5ca664599b91f565e9cded7970ba1a8eaae136cf92140c7a30f605c896a1c9c74973b65fdb2c08b74dd509fb370590aae5be8244df627288f68251f0280456d9a9916b8e6ed25655b95ec4a8f9641f355a5bad792e42ed9201e41499a0775fd7fc8a9deb263a6a03996994e47247be8e4c701011ed73f321f462bc9a83c8ca79357e6a8715e5c45bb8305fbf239b779b5c1909c17fd1ad490f912c3ac686fabf852ef3cf9376f2104a8d150fec51f51b58abf	\\x01c9b0a618e84474bb6dd80549ff4022c89492189e4222ca623025536a48711d3ddd6964da4fac85b9c744d5abfa3722cb63dab1d788cf3cd527fac817a99c8f192ba6f75e9a3269997ff70cb1781e825ac6aa111ebd237338b72a10dd412c46d58a7eb17c8e000e4b799b9a33c46d699e43461f1dfdc6acfe2e2d0d4c2a2d4e898f6ec272dfb3212c17d13d5157a871a6c6b8783f646fd67d559fb603df42901b4609ccaf97c1f4f0ad4229e17da2ef3180498592b53e2a4fb8df27898750c31c6aa04efb136df7670af3a0d2e3978a2c806954489fc2306c990c39bbf9fc86e5a483ff787a155b257bacc0fc2d76c8dcc6594a77dd65ef8f04cc812d2042ac2b5b7710fc643abec5cea4724ee13bd0755bbbe3924578698670e728ee95fde88dd6714349b927f10790ffd27c23b571b02e5ba1c3842cc62897684cbfecce5daa8276f94fbb7c04888c0107d156970fcf435cee3d9343257cbf951f9207b263147b332926552f1312e03e8d5c3a1d3d47268f5c18774e90c07a17866e03a88a8405cc3cd9b967ad8a6c73ebc856665065ebded32df6e9c3c9b45fa2fdd3220d38377a7506941c07da2b8433440bba688ae102d3350674f8e583b974b6e6060a42b3026b7ff00bfbdc04cd728f524d1f8757534b4f72a651fdad99f1443118d719ccb2e7b42e0b00eded7327c633712e80eea11aef3e327b07bec69bb35ec610a1a438e6b8a54ed2c1b43d7c2b80e2feb8ff2add24de1acfb10befb8cd497306484298e1a5850bbe80d95da291f3ab3949f53c8ad19904c1aab80e6c5d33294cbf95e301474cac62bf
01a2e4dc-2d05-734d-9627-7ba82568b570	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01e8aabbc9253bffcd84dcbf501ac439737a3043f5af8a2eb80f91e80347d4f0754906deff878a991e3a8b5e17b0b95e9a64293ae456f94b775d38d94bab256516120c493902839896bbd93b9a4450daac5b98cbcc0fbb15cf5c265ec25741e5938faa7c50b5823f09364259a37d597c894a57e6359303dc513ede777dd77d6182380db157eb657757e828a58c44cc399e6742c1d4fa0ecfa866ad10d18828696aed58207b4536c134207627e1a16148fb3039c803eab1bcd9f13b067d0113429379ad804528e69df26f801bb4913724117c6bd9a3041597cb757bdf4f48a75f5b41519dee1ce568b44b82d0b30d74a13171d810797747910de0d329cda8cee94c044ac537494b73afdb2ebbe2832e7c03ade54a8d030384415e3de2d4896e5f3b5269f6d0a17361fef908c5cdb46c4d6bcc95280e2e2ba45508ebc8eebc6ac2ae419721cfd84331c2d52737a5e57640d940ae30caa507285466346264a4b4372492f1ef357dc1a14853b0a3bfa74daac0fdc42e16355cb939e24aa5b1dcc30cec6e16a5cd69b557bd18cd59e7314cf2005931a0b3f6d9724e46fb580dba29735d79048870e4c7644d1218a399583314823acdaff57a450f874d084d793f82eb2f7a9bcdee7319d4abbd3c7d775a3f29adde8bc2a6a47a3ba1583ed8127878cd80580962f0df7229b6f0d3c9ff7435d2cfebb84e7cc96cd41d1d944914c6a0636a4e00355eb28ef35e0f0ead4b4e06a807ac03889ed448382897df486772f1497dd05f49b0223ea531115bb5f99fe43e357e02f1ddf274c2d16eac95fd276a146b8b4b332b31c6b7f8985b0128e16c40edbd027ef7db5c7a9da96f9367a6d98e97bfc8e453d0a17b19873f32cbdaecf114d494b271e0a423c31d3f7f3ef759e9fd6dc19ee9f214c6e1f1ec0d8e46152e4cc2f2919e43e919efb7ea7ac46c0c895a3bec01a928a603b244abc4db26f04217d9270e1bdc434d506b60ab6cb691a441aebfdf3148c357ea0af45f769d558a2eaf64e65fba4fe084c1abb855986debe4de4f6a8f7013a7cee1a895f24ad176922e	\\x01f71b2683247ab8011b8a04e8c0a6a1458acfac79b91d3a7470cfad81d5e7a3c8a56625a104cbac14cc7198c90a61e58d34c80bfd1e3ab79de11908f2e84a8935430bc4e1a82ad807a04fb81c5a45bd24fb095d85ba94f55689576117be927673fe9f707171be96fb9d4c36c14769828c77b5730e049487d487469ce1ea7ba874761d04267aa8303b719a58b1e07bb35546784be13fa6f8bd59639fc74565dc93ebd5b1d5f52349fe128931471be23b49593e3cdee07bfc1a723ccd821516a9c0bd5d83a36f4a3654ae0342fa498b137837eea6eca87457971271c66534ee6a5fcb2a5714dfc5ad54c9af0289f0231e480c8f7da1db806512421e8d836f2345e02c0782d1ca9f542da3941a9834bf1059e899069e08462a4023316f947bd345a59c88c0015e25aa718e011a77a6a75657eda5194228af81b470963827c4ca68a7147cad757e030e0de12980677916a222fabfbf1f1b59b2507d69db48c1c9020a90b4c7bd9229a642314ca44619428299f5c077bfd77acd31c40df789f5b333db15f5971ccdff39e8d96088ff884b1b9d825e1dcb73d71258d2f8d049ae37c87d2c26935e66552bf48b78bc32b9277a93013d714d8baaddb74ab4dc2ff09c245fb5deb2aa340fbbc525709e12a218269284f9c80769c84027295cb8f703f93df0e691169d2d91932f89e15b43f4a894f5cf38a82f16d30ed85ae9d89eac4c5296e4ed851ac607ed00edae7e4aeaa9ad642ce12a7aaad8706b7d4e996d4bb715a02187fdffe1c694692214573ff381672fe788d49eea63401f90aa3eb431644c5905
01a2e4dc-2d05-734d-9627-7ba82568b570	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x010a70a724fd30803d9451d0b7343730ddbe2edfb24b7cdf7ddc0e531f43a4dcba0a8ed735ea71155141c8455ebbdefd8842d5d60c91dc11c4af386c1a05aa4c520f1c87b9b9ab0baef1b12a18128d31b0d949d816a853b5c461a1d7f82260a21e5508d84dccc467324e35b5b84c5e82b0e9ca8fee1f6c636cc5aba39e993854273a0c8b8ccace6ccb3bdfe93430dbb36a112d785f4f5716a5934a764dc7ded9aee58d66ff3b3294b095d51c1a2205c30b8babcfaa461db211c980665531356aaee1d98f79212f45940d9d5ae39c2c3ab225d0faab80cac636130bc1e5535e61c4ac90bf7b7c27c87bcfed8ec36ba8a787e4e06125c3af1d7fa3b0805965e69807abb588d7d2da7f737a7d8161192ca80825f333c026e33851d5fc451dc80474a68db12a20d6289a1a3520401c0571965bbf4f84222606783099a27d01cc443ae28a9f4e3e62d3cf5627587d7606b4c1cbb784494193522f58961e7c9414cd9d5760724df596bf77c091370125cc4143dfbd73ec2250d82a34b0d1ec4db691cd1a82f6fa92223e8a41712eb06ed841079a1e3797ae7beb502d34449cd3ffc24fd349d0fa4ed065a668c86e966a3b2960d7d36d7bc25417f84ca4bdbf7d299e06ae6e1ad4e4f0f0872e7ece0ffecb1bc9a43137549aa9cda0f260104053ddbb3145fd696bae3cc620cb3d0d8f9968e892ffa2b4d1f8c1199d913d40f9283cf1034fbb41d962716533d654cf71b8052e89c4b4c544bac6c56c822780743932ba083f72fb63ef265474b87199c9fb8b71565cab64c4d1c5ee07453a1c85eb1f5658177925fd3a8518ccdfd8acc95dc0bb31239fdf92039d037e7df51f51121419f26b81b85741bdf65b4c73ba1c5e9b0baf83f700d6f61e35233e173c348c5ce6efd0b10c763e173aa0effad121e712bc72f9a126f06ab96710d2d5bb	\\x01e31cbd87f1a59e20426df3e96ee0064d6c2927eaf47b18a56cf90a2ffe4b96c2ff1f2f78167060f69b9239192e87fff0116c2aa7e3dc83cc6d601769991341ff44fbaa9be421c2c332e6848e74786dfccd0ca164b64db3b72af25980359ac407eb42f99eb8a3ac98aae780fc59d248a00b7fc0cd28beca44e3517ff31b0782657ccc52c2c8fccfb7a5fbdc189483d4991fb17665b3134f1e7e3f9c0fb94fc93d04ec2a96e8fe38fc192472f77610b43bee5fe226ebe4311cc3ae10ab6d7304de0d622d81c0dbb6580c151768d4418c2e74feae4d82018752234d9b35e2b294d6c44e01c4c81a5eec36c3b5576dc91f0f5ebe80459b2be8c84f18b939d0272970703b77395a604a26ff9d4a5cb1cee4ee6734fac7c373c9ff4242fd1410041d7ebf061e66e4b694c0ce189ea9ebd5126fba37cebb1c7d52016f0cf46c753be43d084b15d33feb778c24059e78016ff12b08776f8cc05b20ffe938d7925f3e691b73eca992726fed26e813e8d59c3e4ba51273d8109ca0277835dd9575e2300d8e0797a5ad6df1089463cd4daad07b8dfd0762d4cbaf28cf5bdf0af85a7d6d0188bcb2cf09b94930592c7d485b43af265bd695fb0bb4e777a579e5ef2e6a8402059f10e024f4869f1c836e4a367e5f1b6dd72875c916b49008c0a9f079eaa6d3a3e16a2662475035094958fd9a24db8116a44aaeb335a3073e90fee326d89743945af7d7608b9c13c605cb044fd209c79c3fed6454a5c79a87b7db6789a7cadb6b4f2b6f3dfe357282d2c8768691164e60e9cd45122030b4b43025c5ce169dd6fbf888
01a2e4dc-2d05-734d-9627-7ba82568b570	5	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0175505185a25a13950b334a494ee1094555cbe59c6f1dffd45a48266bd7b096b11e880d7ef3690634e7078ea688f169bc75d4c2256207171abfec8fd668a19891156d92c23008d4244648505a122de0ce45d29ff85b6b1bc0d1084559320d50c75b0e55ac7b42077f87c954edc943cbeb794e71452cc584fea7c7302de7b21a0e0180a94e57d69745620dd34e1b8fd1e0ca65ac91d9079a6edc7a6dcf1d50628c731a33dc88b7741feaae9ef6dddcb27076bbe28ed225ef6d909da3cc07559fb33367215d74fe0787718bfcfd69ccb1b1e1b080c8f3f3a4a84eac6aee08125fdd324cb47db2d47aecbf4fb4861c8e20793d732b65546d3a1a1c1ad3f5b831c8938736dd127b2589959264b08133c9c1aead9270bb48bb4fa4ae284a16dc006cbcfa842e607cd3c3e374cb86b4e45eeaa425e818a82161736b7e6e260fb0be1d0eeb685dd04c073392c3630a13dd9c5162cd4c9c7147785d70870e2f92240ad0b30722a208adb3cfc4086b01fafbfdcaf1d42cc375cc34cbcfda2eb554f4f528ffa7cbcc79252c706eecc6fd432facfbd438bee82a840e5cfc1de702f15e3d152488279400959fc246a1146d01180d9af1de3324f91efb5aa67354e9a39527d2411b639a1a36fb8f45bd2d746d0adfbd981fe6693820fae7250b4fa175332bc16fb6e4734396ecec3b09b2018f800a0027a9ae59cb035135c0586263c0f8b57a568c120ade9f198ed377b4372884d082527b01c9945bd42c9f59ab21ae17196cc7426d0a7e0d104750ebbf7686f5a87f0e6281d7e907e1375647f3aeaa466899a23ff4527c5c396ed053dfd6997f238c73f72b12e3a56e110acd	\\x010bef4b9f5a68b4bf04c8a25daeb9ccd36268a8f016220aa08f28c86c2b375386ac1c936566e0101bfe45a80fdf252feac882d711354cfe7b4c9c499156ab6c1fb6e019fa5dd379e07f029fe4cba73d590e32e9bb1e0cd160d206de0d261c8903b0db86783a912b2044ba75f70df3feef37c8acd5f9c24b7b7c641b7dde665cd0b2b7f6b96900cfdbeb13ef1392271287d97fbb354e780b6a000a173ce2ac1aed0d00bf94235e32323b163acf6f26bb0d373eeb7b007a68401745dad5913b93b5735889154476db00607be726089b59e4b4c119ba37f7097239ded9f69c14986b887c76e1767d8e3c8db6aa6a233119de7d727c00c4206a0391171a3b4fe092c644f4c7abd2204cf811260427d99e28dce42c002569832f47d259e27d0151fe9f88cfdbd11b2cb3321089a90198a38391693812697d3ed562596b266ad3b1d7d1035982ebe107da3aed0fc70a4710c28501c7e8b200c015a314bf5adf9955256572bad7e7d5db08056ccefb7a7788d8f65d2f17220a39c88efd9d9cbf00b28e6cd2c6efa5892f7bb97f8b079b784e2bd938c18d572a8fcd6be672ca2e2a99a8a1a4302c2dea357486b4f1ce2c54b1e8acaaa36cfe4f9bb64839785d4a1c04f959a4b121e0838253fbdeea8f75e5f5e762230036fbcd6f71a2e32972988dffc469e665f3747c197e0dda6d9d62
01a2e4dc-2d05-734d-9627-7ba82568b570	6	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01d22812d3f27fecd3babbfa56d07ec9ec365a4380aa7b9556b83b1035385c73e1dd73500c56dd31e6653fd704b64cf258a76f8ae4572368341dba871c9778471d9ffc7437a48d07ba75bc311de4cb1dbf69f3e09f264f3a2c8264071720d4c42994b02919159d86e80012127d179eeddfcda829f079d474812edbab6da8cc8cc6c8aea0feff8ed1eb8de453ed00706fee70ae4350794fc8649d0569b31ca37e4bf0b7902d62e76c5420a581729b4007e733a76a164a40377ff60085d6177d5179a900b4ef53f189190f931739cc3dd10e82a0a0ea684fe5d09c3c0ab98c9c53d71832867dcbd98f734578c0d0af40ac53b4f1949d45ffbeb386fd964f2a50386bafd3f0fec964e931ee00d57894c41b44ad40e288721ec417d8ceaa145439927ea36e496c0ecd9acfac90e183905e2b1f680550fc174890ec8c3d1d4c888d775592732fe707372ad8fdf4323d5e3c90c627051358c135cf1ecdf939191f6a1133057d14f9c1154cc462dd6d43e1fa091b1b124c88bd23b9ff3bb85f095473712eed22070fc7b2edf84732f7b10b72b4c848c999c6cd238daf1941e7d5f01fcf14bacf901ff8e8077d9cbc11d83d8f1550d4b0347efc330cdcf0948fa64732aee57b61e6be810fa9362fe19784dc8b90fbea29845e3c6f4a94bd9dd8efd90cc9de849d59d78c213187387d03d383bf3902fee81e53238d1ef76d2bd107d9cd3ab66a38b564e7638496be274c47e61ddff981fd4d2e9beb055388bf8e9b0c5c813b9e1ed8a94460a57d632134d9d911928c607c773c6df8a72da9620785a1a0eaf09be678e0e6c13b3624c82fafeec217466df3716d5bcdbfd18908cafce013dc2fa9bbf553f1217a57b31cbcb1ddce1d1c3dab3317a2a96c22e8d957b175622e6af5d22b9915685f70ae70993209de9a2c1f9069abcf1fcb870b4921b306be44d44888796fbe03eb8390db6004c64dce9b8da5116c00bd5a060138d6cb87d5e8844619290b19f8727dc513e946115b44b30118b128d1245dbe6f574b55	\\x01cf31955c76a925c96f7d14bfbb42bf1ab6c6282067a78890e9c123a261c77352954faa42c253dd9eb2d36405325a01eb9119d0f7aab558cc7a980f8e76655add51ad71ad69111855b40104caa334461c701c1c8da8da5c6b38bb1aa78dca0c0de18dac73ee4c14dbf103c4be2801bd48ca0abb1df810ede34f076a456836ca6ea4d9c6bf011dda031c26090cebef2e12b7b60f28b8d1d929211d10c627f8b26a988c29e3af777ebf05eab04af6586f596f2bd040a0f3bbb2185df0531f26edf49851662be72d5eac7ebbf27d7420649ebc6287761084721d17de5403b562b8514dd0d055ad2aeb4444ea7c8f4203b4f2fed4748623220d41fe061478e793ed65f9be625dc44a5a8e3f3b359fe4a2a1c1370230efdcfc44b8dfc61477a51bc24301f4e65095eaa678bac0c7b11c070d509c5675d474452c2002374537e4915b45fb7319bbce3e836e3a921fe7dd9fbd05188111ab249f7923fa33b5d0bb32be5a4014a756a4d2c4595392da22e0af501922e952406f542238c063c997b2c7221381ab8e3cd9f2fb419e04de4f502aaf62e311741f8f4fe2c4a66685de025c5edb9c21d6403a2f35af5396c5ad8156684a446981d305cc0eed1f6916b65a59f32f2c2c2f9a1301723aa9e85589ce310e1b04dd139cc56cd59b06d87acf2f76168d6474dac93206a86730b4f6c4ad0d4a4c246c6a1038134c8f2a333ca0390f7772d2ab18c9ba1b4995a39ccb8a2821bb17d0a4e48f0260f52c113d00f3c6a8
01a2e4dc-2f37-76d1-b85d-de78f93b010b	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01e48f6fa1a97c4ae9de813fa1b4528097bfae4b2eec6ae5bd10e77099638d1d193b71c5ff594e2ea72a88799bfee5bae096be46f34bddeab0f12d74ada87f7cb0e82b35e9a8ee935495d013dfe8de63c702c819355b6180adf65c295a5af97c74bee399efbdff6099c1d5daa188176a50207cc9b170492d00b71b0e7f80d53c46620645e35705e68bf55e09c5d1aed1c4451168c47f7a5f8f56f6a6943e4fa24884013bca81dcac06207c00eeb28b4876ee8f43fb17741ec71d4f9bcdcc8c8313351eedf3580e707d1fe9a3145a8115e2311d6ce5544d5b75750da372af2fc773783ae4fa68b6615d19bd3d0111c68448ec43795ebfb9dea18f078f50220f60f3e785cc5f2daa5f4f00b913bcee5fab01486ebe5292cd5a10a30a64ecd01dd9dbb5146be0d3e6df092166daa2ecf29184489bd88bdc8fdc02e02bb3b49d360929f860019b8508fbddbbf7bb80dc7bcb20222e51d4a1	\N
01a2e4dc-2f37-76d1-b85d-de78f93b010b	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x018ba6a9fd137d62d9ef4e4fe295d59071086c8515f0b6a382a48e53bc9ea6c35fb5e0983af47c00e9a65bd3355a9632e770530873d7752786ad3b7ca3525e44daa040b1386a50a68df0665a21f2c24eea4d362ece50b48074bddac0e4cad2a1dfcd36621360c98d63d4b8c67374c41521d98ce6281d719c55b24189b7344744dbaf6ad093fd244bc6e4e9ba8eda73f3bc627321b1894f44c273f2438ae1c39f88682b2c38700d6d6e5e1432915b90211a15d580b5ffbd5db6f268a00adee616ab720603dfaf0d3d57a0507b764d20375b5b77c5854cbd45ce261861dd7c111fb7f3277436c1d383493d722263fcad43a8ca351c34e29d084eba48dcca406e9f615723b7a569ce30516179aea944753116726f6d410a0eefb9c84a3973171caef5ffb994c1748b96456c5a574e807f26c3825021914d8795b7616667e769ec4edcb88222f1f2bdac378f1e03c92e69097f81016e46b2182500a7f290f14c0d87fe10cd841298cb4427fd92f2aad789f6f8b4fd083e57f8226349032641dab2e56f3ce0ee86037a1defc47bb978e7c7fc4983a793970872619895a1e47d08f637da35e08743fbaaff0a81d168225df14fc972c9867b5c77d6e1559e0ee8ee9dfb301653a1f7d98d8010d6b9024cd4404f5abd6682d210a6475006a3677a7568464d4440fd6db328490bfc3f0afbcb36c0c1fe9e5f4c8b4f00669d23cf6619c7d5b68c0078551af204fe5cc1ae4740cd9d07d57ac6f2d45c437bdfaaabd12d41020f131718e43eb4a8c8c061956eec75d7ce4e140a24932cc41c0c84a3224ed9034a22caf843a463ec05c5ce48ed417dd31f99a972d78d5dbe8ce9e438a5038609fff4767820341dde70999d9c45d4e18d0b3403525f269a377a4517a7c76f0cb20add3eeeb4bb662273300b083497a6db22d76756a218ba5913d843664c944c678e0f461954d93abdecd75dea955a4367d8f9068d2ec02069b75c67f940ce4a851b39a883057e86652911e5972812d4136b01fdd5	\N
01a2e4dc-3015-7372-922c-c9376eea27a7	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x0118fd22b834300c14c39a2af43d51f5aac35dacc37ed53aa36bb0de0cb39afb2e30857fcb9a97debc082982da5f5295e804d2ae0ecf6b7d9e3179069faf562fcdc7895c2162df719cc1bbcc003d286d61c1394bdaeb5c5933f9aaa33bf9beccad87d5a2850b6760d95e64a5f59d7df4827a92e03ff1af7151adfac90a3ca6c8ead95d31a7971d90514e99c92291ccf636872ebd7839fedbb42885663414639acc7055c9c6a8ef9b03a6f7fc280e27f685124cf1940309773c5452a4210fe00d05005fae2858e60a2c84b47e737dc97ca67eec50c1aa2651950e82e780414c5c78c4ab6c3ef924a31fea8cea36e71364aff4d585d2de7648c8a6a6fb2ac5939f08fe0334be6d74371f80a9a6cfb4ac94dcde21ad06c9019991f894739f7f11393b3b951838cfa633f9aedc52f7a881314177829ec0befc7834dc8ff609c4df8d987cf0637931de4b2df883ce2f47e7a381ea34b0d99c6bd0d29eb0e6093f4a845519f1a92b0aeebf8fbb494ec37dd13abf98145f7f403e715991007364f72dd451d9522e47aa1c2d328366eb510ba9ca9c079a08fcb3afca6db60d9a02fe31add299c5f91ee8d695ab6e1d19573945f5001b5a035e0f58f7d8f1b9f3dd308cc6b8760e731edc9397d0ab82fe9947b9e6e0adb55aa56ded19aeb3f7a507069fca49ac721be6dcd33354e0d2500ee50cb47afa1eca7a52f5a4d7f9f884286d5a3f	\\x015f71d66613d77b23e16e5dcbb0ac4cec7a8741afee48b8ba2f00245bd428d81a89adae2504094e860d14522c48d7db6babe6c35cbe395e5497589d014cd70f2cc6c324074d6e53c1f92e7b1535771fd2f6893e6b2ae0e8858da50846fa74f58ac705de9307eba6571916ee6b6ad8249180da9db8ed594e6c669847930aa67b0118c5f0994fa839269d0d3412e2fc19611dbb4b1c9d345b13a647222f3a1bd77a73882c228c3ea2e486c784101a4e732772785cde088e19139ad20d441739cf08fdb3ad05b516f4ccdc4234824323aaef068c4ce9eaf994b0dfbe42296a4347c4d57935315465ca196593fc477106ae6db5c196ce6a2f8ce025ad12f580dbd3ba65ffecb24e22e76ba85d98e411da02779639c1a0582df839abeca12fcb328f55c65341920231d68ecfdda353b80db95f5186180f5880e776b3c19dfe9dc2f5bbdcb03eb83151552a67f61621aa8220d664ee454baa86657c03df9ae0d733afc332529cf908746b327fb14e624ec48da21f9e944eb8bc0439d5bee8162a5290035fad0345ceca0b13417000a87a8b574e513a781d2871cf1b8ccc9aaae37965823e01c330ba871b29477edeabe04641e80e32304f9de09baec539c46f12c39c819d4c720eee22edbfd6c550340c652027c78b5f561baa679a666ac6dc9fe97866bb40129ec13d8a0ef1af2bf3d59932acf9c77bd1e2efb2a58ab2e6ef801218e3e88adc
01a2e4dc-3015-7372-922c-c9376eea27a7	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01574abb1ba18ed0d5b488fe511679193fb70d45c1138064d7032d23ac49438c3a77b3577da7f5f8f3b8af557d107ea114d577be2671f3af74b085d57d5929a0bea2bd698e715e83c0ec82bb6932746ae0e0f93662fc8eb3465b9ae4fba022458b18d08172186d4ba587b038004b8f08f221ab93ac79c380df119a04d50a6567eb8d1d20ab76836ab1b2f0c6ca461bef92f142822702ca517f81a1760d0b4aa82331838d8c472e582847172b6cf8c047795c6acf529647197bb7d10c7bebf0c16e4340f92a4dd26fa61c006a0f20ae2ad35fc056233c56b84a3cc1de7e9cab94b63fff925399944e6668da6afd18d4165a54d410740fe84c57516ad71ac91ffb9a80fde291a5d797ece2eec7ce782c898ab7667e6a8704b31e2ccaadd2801efa4ecae7fe9b140c034d81d3b4ccb2e463818787315cbfd1dd07b22f81f2dcf9f52a550725bafae3a4c57bb084ff02f504bcb8c2c21a441c887c23d7323ec99037e023f45b401b55a4928b566a58d5e5dd5dcbfabb849bfe0e68c38c37faa60423eaf4546ce7c095f7cec9fa8aab6e303042b9af49542270f03d364bac522695386ae9650c571880d98cbd9caaab15a7d4273eee08c284615a9fbf05a85fe0e1b1f9ee3f5e	\\x019ae9585ba95612f1f81ccff2f2953b6517936d4175d044078cfbfd610f4b4e034ef6d29c5b8aa1e69c94bbea5e73fe795437c7310daa02ef6a4295bfc64274323301a6b849c70bd87b89be9f0e3bae5d572bb92703bbfaad6c827833fba2b57fefd347d98a02fb86c7129ba7fd4319b7999beda23bf762de072d5dda667bbf85c05748121d01ac82b7d2bb84e1d3e9b8ae44929478d4557cf9e8084291fce4b1a23179a3b3622fd17df17cd0ca895e761a193d3f35f1d86553a6e3fc68083f46e0edb4da2b9314b4bcfb5cc9b29cc2be7e580c924f962cab8321df291d8b12040c4f805e401fdb1eec100e8eb58bf52ce7eb17d973e0b1fcb67fbab05989459db55d32a91d005ac05f2014f6976f0fb90a149c52a7e9bf42cf62d9ef720b66ad757aa0b43d592b7b081daa48fbdb7cfdfa60d0ebfe939b4c4c75bb04c83e1125fe6e7e0d599339532d91d7bf8594b0202a379565566b03f275292a9260ae8ace7dda5a8392469070a01b48d8f16dd3cb9907022b7805c214eebaa58d2a02cb1bdc3f2725b839944d2c7611c031437fcb0f53ec9975ef27e08e7b8b0ff0b9269ab2775e78d1402a79bdb25c48ee04575feb069212f4440dec0b269e22b000da30f22d4535782fded7d2a7fbcd6dd9b2b331631990160d21dbd41ef74ee86fe85d42f0f523c25922460a73151adf5a4ce3af5f5eaab79a70e08a835fb3530178ff0edf7855850cf44ca8e353fd84
01a2e4dc-31d6-733c-9987-dfba67a731ae	1	01a2e4dc-293d-7253-b95b-387909d34031	t	\\x01b936c79f064d6848d2a8c3b686c94bb985c48a8f5129700f123357d741bf346e76983c18d89c08b048aa1f6acecc09ffcf08f470df81d4e4b08df1e1599ca2743ee6e234e0e461c127c74c6794c2111de610bebef5a577a06e7649768e49c7b7a5025bad454b5c0ba3edce50d8ddb2651efdb92bc8332f0a895992d5fef1d7796f6daaebfac6450780838dae94dc841ea7a73166562c3aed8e4fc12e5dc62802367bccb016a956bb7adcb145ab6f74ae903f78b2e2733d212844dcee7f08abef2d0f07e812af5f35b6fd968dcc0fc6d691cfae1f712221f8f357ba8cb23b25415d869b2bab88172e4b8023f8f929f642a5eae550dbb3777a79bf3bb936ae9279f0f5163f120ff27a8158be6f9b978c43e874ec8634ff0d84e74209e9c511c37728c361c557c07b0e21d6dcced355a0ecc12f2a651b3418e43a0d31b2f71725f4fecf8d33c2d3dcd70d834b0029b3a0d12fe0	\N
01a2e4dc-31d6-733c-9987-dfba67a731ae	2	01a2e4dc-293d-7253-b95b-387909d34031	t	\\x01bf2a18480fe9e1d75f4bef6765f90ed22e49298cf8046d9864c6400bc599d92a42e23071b0cb47f3ebd108e817d9cc82d3785a444548ade491c01989727495b248b3bf7dfe6d96715fae023836589a999788863d192a549eb5bb17a7fbc5d45678cff6503847eb5aeafd5d783177c87e5acbe0b40f55a996a827149414835589999e48237f2de54c980580aef8495339c2fc32ab1984ab5696db1c096a256c18b22321ad680c321531f0cdbce2398b53085a28b6dc1a73fa89ded4e3280a224d85ed3884a276267d43fb9f0c8bcefffc39d22e46a40502e61799a5f053dc0b6c9f03735a204aba5df66c917ea3d3a105000382feb0fddb72075a681cccc1a3fe15b5cb582755da57b7776effbfbb34f5f8cf9dc8442f8ed7c81c2d365e23effd8a622095cdf2726e0793d5024d5565ffee5d36986d752e88f2326dc93286e2652a7cff8e14198044d4f4974d49b177092e83078e0024c500a77fe795fbc459cdd6799ac2212e6692cb3c06d4fb9ba22b67182913182555aaa165aee86ef1c30f32adb50c174623e48604e97a39c0ad7e7fb1cdf6f434b7a50ba456ef99c7b2c754a3970ce04ffda9d6015a02ecdd8e45b9b12e21b8633490d172fe8293960db8556d5071c0d1a2f399f8a6daf1e25504b0bbab070178a0166271562ad0bb74a4e91db7f6eef40dd630423a395e8bb3e13c67e66635a7714cc854cabb5c0541dcbedd7eb9dec78707aa0855106679cab56551493ca27dab592957bc8aae3af650b5b9a2a6dc4881b322d37f2eaca539b0ea59af188e8509bfb55a47bb2e3e9933674d3dfe42a43fc6cfbbac8414b7e0d131d84b029990f17743da3567bfac0899a23b0326c5bd31cecdc52ecec5dbec15a28c9a5b6b1a63ef9b	\N
01a2e4dc-3748-74e6-ba50-700c00686c9b	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01057f59ffc5b7b0bf68ac31803b1db831b2bea3bd9b8fe1ec71481731158f10a21966ec292c85ce12a3adccc5d30283455c76975aa55abed2cd3b3eb52b330d2a03ea4b278d29ab32ba98a3c017fc19f446730509e1a60ff992b2b1c892b4d1b33c01f767959bfdc8576e8dcc13596915b9acb4921d71196a03f7119465a28cd9c5e2eeff78b88158a7f67f63264a66bdd060bd842d52b8d79638b5ff0ade1bab134e32a27c55706da62c2fabf9b0c2671f79c006fde13be3f8422af45cf79657a3fefd20c413846145948c762eecaa750dc3bf8b6e98f3879acb575118a450a8d292ee3a44e6a45b73a3e95e7588cf570aa8f1249855b4aa8771bf70bdb69beb29f78be2a4039da6f6cb5268337038d73bd00bcfc5940b75f11388aa21dec3cacf351753f6b817004876a598189724a97d36696338c4946b67b92a0bc3b3798001bb7110485a813c47b8eca82fc4fa57f4734a7bb6494108b70470440d5f2740220c779bce8ee3c9e84ad465af417f0829f7333803a643f8c388dbf5e54241dc565e75bfba02c809340d73447f638c7e4850d166c06a6180865623ca0cdf7d8666f186d8a03845a8ffa81745d3070d6c190d0f55ced7459ea6977837b13e778ab29186ace3a4d0da57de8cab659f324887f7a7b38dd6265bf6817449ae8b0d5735482ab6f69c8a2b2613a2eae4ac61c3707f50d04a8d083109ec47b4426b8319de013a865b8334b157a6f269b5945efaf30cd5b451c3a6a10cdd6443b0c96bc31abe516c01f8f126c93deeb4ab0b300f94656a0273a6dfd9025a4f6fe5488094ad2fb1fda8152b2b62c3e88cafff81f67d272b202779aa43caa185d3a43afd3705709bd1e521c2ff553528621f2b952dc4e9e28f1ea1ee966b09b7f8e9eb	\N
01a2e4dc-3748-74e6-ba50-700c00686c9b	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01f86c944ba5a572b8ee396e03a211e43b538f115d8d4c35719d4fe54720295d611b6ddddbffa6720c8cb71e0f724841024279962d146124df054df895afd98329240fcc8e3beb7df5304b8089e205a5c3497bd11436c2e1f858700c86491e68be81fd048b00f246adce1af819a3ef2dba5292fc3b10fac6d2a83d3a217f79d385df43ccd22acf44489caa0e76a81f93cb75c039912f93c0ded5d57a671c7eb1f04abb63201f23d52b138ff0f04dcaa5799d10133e5e93a0c88ed43e40a32df60555ff48d9853e51924f6018c400d28588618edb704c4687be27da559456a959f9e93e1f3d5a1eb144b7bef376175d3dc7b8ed02e3c242d89ed1f4ae0929a556c48f83da41cb34839fdac2444d9055d3cdfc2ed27fa04c5c8e1f08f498e8bfc688769823990ee1a5cad3895b36bf4ed712e56e7284e942e84072371ae9a98355d5678bb8efba4b46c82b336e6ae97dc01949f338924df2ca8e7df7c11ee44af2e3a2497ca21bb2fa5a02b57e02a373d21b292c6bee0390e90c0679f51df0fbd68f23a5b5a938316946e76a308c9dedd60c3266421c1280a87259f37a9873230acfc54326203e196f673d9f996d3035a95f90231a0a2b7de604083bacc1be7c35dbbf12f334f7e0e4d62655375578e786a2eb337a9239067a92dc784f6b0a81f29d83f473c0f3dfeaa2c4105b55488a9fea70be49c80b5aeb620c18f4eba9f8158c6166f3d38d1625340810c1d36b4afaef3e8a4adf7fa0ddee318e1d164712416b6e801de49ffdc3e0c9338373c11f9b5c0cf6fa1e60c9b95bafd60319123177bb5caadd42959932e6d718961cfce6fd8bb8827abbf5200ab404402e110fd35f8da167c788f7a8b23999a87b1eea077ef87bca786cdd02175b1d705b343c1e17a53db1d4b2cba3720a33b463aed7cb65cffd6780643b09eafebd873eabe8ff6a5ed029c18271888a89997bed1305cd798a591a50c501925c1ab94faae9	\N
01a2e4dc-3748-74e6-ba50-700c00686c9b	5	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01df2636759c080756059590b4d9095b6a71d76f4fe679d7e0fce80255b121af3e22fd64ec952a93b4eaf8eb5b6ee041ff452aaf6bebdbb5bdb0f312a37cc861e83ca01159f6427087ada76853dc2301ceab63922cab80149ba7ce8068392ecf54a5b412b6f71b659c321f8da564e54c41b56e0ad852a1ce0b7f99f401cd5858b6ce67b7e3823610ef91f96299b67600a93c9a8d90065cb89a3bffd3b0de9d6cbee2e08b12e4fa232c05e34f9af1d2375dccc8e9f32916191c80b8339237e9431e09331ca22cf440f1f6a6021fc1fc4698ebc11065d038bdf637cb5240b5c066b7c66e8831ded1c6f097cdd7da3fcabfb8e05c77225f2ad320cdd04583245a8df24a7077f5c9ed5851b258d50d0afbeabc246f090dbef09ca098b9bde4cddf6889ff484c88e61e2bb345078a451a23265d64f4e617ac99b9e6bdebeb8909835d902335155222fb1cea24b6b2636e052b1ad25e4a74485e29c5d4134322342dc795407d5bd53cda74f32a54d03bf626805c7c05b51343e912d448769158608c75e756ba114f96abd7d5fe6ec5250741aa51debb73134623e9fac6e217a1c2c3caef45dc0bd5117b8d1ef247c61e025d18375c86d4985adbb9bb66071b37dc069120dc0db3	\N
01a2e4dc-3015-7372-922c-c9376eea27a7	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01338991b0d8d9e1070b1ec92c93b3ff57b74c9bd27aff3377123371737800958376e9a802af4ed8f67ce5f74b12154f0d885812a86d097640cc103cfaec605d85c601b6c43a138c595f532a2f2bf65904c3d2acbea2f7bb2b367af4ef6ad6f7ed8f44b5ebbb78b15f54e5d0226b0d8029449b55af326bb5f53b0bc2ecff9ce3d81d1d6d04e82f793a5fdf12645605aa53fc7d09bffb94ae1f3e16e91333bff4eb705ae85d4a3787ec73c20443709ee943678199d8ae489aa5676ca4ffe603721d610aa622ecd17e5d0f0738dc16a527bdf601983e6dc416824d3e82629452a4be07b18fe76df5b1ead104b7da6649d6197d76e540d579ef72e6bc4b558e696bfebf6914cf070979eb2455ed90a7c2d96365f614adec421ade7c582fd95b2fd9b9d689f11518a2f216f44ce085b9a3e81eaa1e93d4938f257ed75eaf64386d6d6f70fe36913db9301f828e48cc9b586b63f4388afc38bd9da8d91eba2d946e035a8b9f41a9337eb556b7fcf776aaf7fcd5f327693a4fffb83a81e83f4bb40987155fd328c2b5e25011f3ff85ece4387c5ad40c45384011821b7316482b0fb7d2f60613bcef208e34fa9a3d38a050f2681a7c369dfab981e25fb89048b3ab096ca41c01c94bc2efa1fd179280c8e13750eb5952bcc243ebed123c738d2909608ccf6deeaee7c4d57ef134a5c90b3242fa74e1d3c2bb67e5fea0416898e23df5d4d46530145b9bdef0614890d5ed8db1e4ca228cf5cd056ab5249c111a9c6409d0f5f77def108029cbccbfcd370b5e5a8a1147c20758f00a29efd44007439b9fd229dfc3e1db9e86b176f54423bec80bd2fef41e17c514a24e937f82aa86a811ed468c	\\x018401e06f46b2e20718b2e136ebeddc7c99eaac817256fda6dac9c4e3116eb9d69c569ad59eb97d783beaf9b6c3a8cc23c12db7c0e2b554dfe692d90619ebe8bd2ce0aef9852bf4f3cd005070e84cd87488f7bc1f9fe111f95575946548415cdb34ff82d676aa81c048b5e41d66f1045ab25f214e764755aa9951bc87f463ad1570003af7812618463bfdf6bbca208a1622aafd05676530928930720bd28653e85c13432f266fd28dfc1a5925ad28742ace3c52df19b4a1ad5459f844fc51b471d00c286946d638cec7682547ae713d722b8cfc6075ff39184e9c2b960f6ad14a2bd4fbcfee3a081f3d0af463bf668299dcaf706c3df55b415b2d202b84fdab845174daf30b2d2e18653dac71745395012a28a28c44ec1c1daff7419ea318fc029161be3e72a386975b5d895ce7cba806293c1fe5ed43bf04b8624e25affce1cea0849b1dc62e42b0217f162c84dd33aa2a343406dae133bae1ecc63635d7c7e66b542e74e2e3acc0d744dcd3d2df08dbfead2f04337c1447264540056ed756f49f3415884a360bbdfd27d7fdebb2e7bcd2b7c6c100bd83f3c1c575dd74960e3801e036ed2c4a88e8c0cab4a33a06caccf5dfd8dc30fbedb620af627740e58cf0bc21a2d0daefcfb904bd08986f831298e940d3e2f3c247766fd9143b5467008f2ebb526d2da423bed7fec47452fa0d75fd428df8fecb79d9
01a2e4dc-3137-749d-8470-6d60acc88760	1	e63de645-482b-4d9f-9a06-8a1d39243730	f	\\x0170eab7d8efbe669c9a9a2048d9c92e3786e9f04cefe09d7b634cbc575d798b04072f75c0a845e4ab8f844c075b282f9f09c1aaab5dd2cea85622900d94fb7b0b11d6f9d874ade8e04eb74385af4d566f17d45f600fe01f0a10836d462326c970f7d16777b7b7d717f7f6d760ff41fb92d6a45b52a18b1eb91a4d6d09d72af6f554424974e794b91dc8203a6d015cf18a4f1911c582a84e5b8505030b076b9f732f4b109b0fa8e889a4febb2744cd98c2c53c7d584147f7b7190639ff917c8c4454039139823185d1badbab8996240aead60ea3f774a214d99c2a0ecad4e46ca539b8a977fa542045b0312f0d9a2a3e9dda1ea4e5dbe2b459200a05eb251c821f381329c95b50504b8b4dd2b7c8fab34250952e6d5e20cef27f68de5d285ac64de4426544924dada9e568cdb663cbd485c189fa3ad4567ef6e348af62ef9bfb62ef72a42a42019b86cfda6c49ab1b367d43dc	\N
01a2e4dc-3137-749d-8470-6d60acc88760	2	e63de645-482b-4d9f-9a06-8a1d39243730	f	\\x01f10b0915fa8942555e6cdbe47b4225762ae40a0c63f93b6bb5099cb2d2b985f2195d90d146c38ed31d196944fa9505e8924b32dff13d08aba0adf7356fde4280fcb4cffccbf8cf1d86f3ab0148c0523fa479be166cbe4c3978e35bccc03cd5716c8fbaa175255ee550ae2c03326fd58e5851ec5ebeaf65e4986879218eedece84cec3f94fabe6b63028c4c0dc747406ced3d9ae18acee28b4d0ec12ba250b824fb8434fdc1ed925b3d827b38518b0eccb00dec7a40903b5cdf5e3286302b6728b9c731e1916e7768a72fc708b0760ed0803dca4d4c9ac89628354cdccdec905e69e0832a0d9665112f429937a0a7790dc39181051a6002ee644ccdebda18b754bd94c2709472d48db7eb0cfcb52c42b5c142256aefea81adfb7d470e8cbf29dc206ef13b508427c25d3fe4b4705fffb96bf8355dcedaec555f32b69d34e4644de034eaaa9b17b8aeb1df16f01d42a1ec429026a5e40e43718c887be53d359c47150135f135e5ca226987d3769d2780d0eea719da266a7b89c09ff56e1773422f2c2ebf67cbdabcd5dbafbf6f07eec63a22559fbef71b1e003e81c4e4e4ec5a950934e1c5951c05bffa4dbe8637d8e5f86e9054d28d39a95965b926bac2f9b8ec289d73f34cf7fb97f240bd87b10feb768b6a9196328b76c537843f3c5acc0f2a46c422fe1330b427cfe61b8eb02eef1fb94bf5d2717736d079c3caf4dcc98e9c98c18eea40c7a62d797371f1bc919092279d1068ec9a390aa85ac8b367fca0ba8137d4bf78db81a3adbafbf0aa0f9ce2256650e0daeedd557941e6c4f74df3a3661e9649d3a727e697ab1a8e55f5a94e342b68b59520433db7ee97d1a85e7e74cd31a6ab4512239fea056ef007a48087fcee3f37df3dfbcdfd1c	\N
01a2e4dc-3137-749d-8470-6d60acc88760	3	e63de645-482b-4d9f-9a06-8a1d39243730	f	\\x01a83da8366e37d05382314b76c1363db44d31c54d04549e9ec8cd36b1aeef2afce42c0eaa0835d88b251ed24cea0469fc845333c19c7768c2f73cf60e5ebf785d5514ee3ccf3930329b53ece55475cf07b54bce48835e2920917e665314c2dfc50bdb6f58102f51b162a53630049607b5c3bb89c9ecc0cd4e31cf6236de4baba83010cca146924ad3221422f4576af39979611d6e664d66a81a4d239829d434cbf1e96975dd3def68a5f933325dbc1bafe7052401b9d915ece78ed64a15a80384669b6268475682fd8fa4ac3e54712b7f03523d09ccf7f8a0d764343a533da0e65bfdf3c62ff14d7715efe1e9cb777ae1eeaf96a869ac59e2d6dd13941c7a23d7513caa58df377d2e0db39635011cde8874037453dd3e78ce52f3da5e249211c58d31efc8452fb9ad5baaa665981050f37fdc72b8406726d6201d261bf49ae02eadc1aa1b5f8ad504de30f2041eff91fc248c4c8b0c267f0eeab7f04e8bba003f7ae328466026968b0ff04308251a58f104b812d61c714cf18324b7e4683c27de52ad8f2b7b5a0b1432fec709c12f0a7e35c6fab9cd5db9c8961aebbab5d7d09d1603c0e9348ea9229705b4e696b45c7bfbfbd928533febe6494095902e1bf255a81423d4e9aca7f5eb14fa9bf355dd323292a82464c4e3774a64cca39303b4df8150d79d1291a3bef0b0294aeaf0b344e9693b08d6b6b34696efd189ccc423e297bae42436d23b4ef7bc1cc8c3fcd73d10bc5684019b13aae3d525800255a6a71c4778aea77abd2f22c58af17e2894b5012e02c6c6cb5a2fd64ec663e335635e727e39e9328cad9f97dde38395265cab42e7b4cdf6da741c1e318b07260803b049bab6461d5907268adf74f012b94e77f51f00cc5302241ca68a28fb2761bddd10	\N
01a2e4dc-3137-749d-8470-6d60acc88760	4	e63de645-482b-4d9f-9a06-8a1d39243730	f	\\x0158397302fa4c8dbb4c89ded10db8be17c0fb4bf6fd0f92550d8d615d81ccfec210ede1f96151bf32056bee15de7c0bd5f4d4ed587744e4163e3a1ddb997b8b4ffe15fe222f1080004163e55d7d0f7ca6ce0492af197c2afc8efe64f42be122d091fca8824393f54e779355b9250c2333a40a7aebbcdc433b6fe8a39b9f77fcb641fc7eda4960eaabc36c5bed1f0af62d395afe9da40a4102aa078d305a47992735c442b8e1bc24d9c4b242867ea4f6072ffb39dde85a20b79b2e7105c4127b16ca4bb834a7c1098abbcad47c8bb86a37a7696de3cbff1c3a0043e57b4d74c586ce2758da7ee8051aba9c9f4795ed7db72662bbd0dcfa45bfb072cf1182bb852700d507d6a5c420ea60b093c27e9b77038f12fb7f05ba931e620e7ccb09518d42bfcba8d3be11f82cf6d85e7214d0177b8b61fa600ab45c603c060ad3a5e7d774d7481683498348adcff01527b251f43bd2b6f31aa5d2298693211df7ba792b2e9ef5490f8e6e195f0c868f651dc972c788b6657e21f48550c25bdeaeb66ba323645914f31b3d10aa4f14a6665d70481cd965a64299ab3a27a0c737297ca63ab0eb13f941297206315d7c092b56c392197bfa0bd4b6e4abd84e6d9db690aac030259eea232b81c5dbe879866415fda0733dc249bdc2e90beb03d47d5c0602a05eeb5cdb39abbfabb3d51167af626351dd20d1b63b783981de2a5e4c2e8e9075419e663870815579d2dabb298dad5ef2a0060039ea7db8d3a1d00843c83f2b689c746bc42ecdb49cb75b123025566ba33abb5bb097528ea432305100a3a1d428da9e36436660c3099cf81c6d6c95b0c1e5d02073062fe3c035e5d745937b70095f48094ddd56dc78e98533b590d9099c73cc46ef2deaaccd992fe121f205d5ed693a3deb107a0d962fa89e0768387467f4425118f420e550b79db5028d75f378da7e7b464cf3f5498c44eb0ce9c03aab93f7fec01ae4990137a7c5496a	\N
01a2e4dc-3137-749d-8470-6d60acc88760	5	e63de645-482b-4d9f-9a06-8a1d39243730	f	\\x01a4b35b47a3d425237018af1ec20cdff373065f1744a5330143da0547baf6534ca3d3be66071a51fd505327afb4462bfcd99fbbe2f3ae8adaaaeb3ef0b0851872d740e99a4c06d25d1e25a7ee98d00b5b6e1e87ac8067e1a60f8268bc633db67d8ee970529098043eb9e465a86d6a8f90686e7f85ee75a4c4980dc2ad606adfd23dae57705dbc330d6551101b71f343dea8154973605004bca308e0491601e6e0579a2af8ee0906ebf12c39f6e8a666c006248a182a0ae1842e20a7e871dcaaf46a4db40764d05a4e9328cb3ae77f714f818bea617a107c090c4385b3dc05e0159467a8a5278c15fef3f74b62341ec11b1b7e584c4f2967dc34abb28e2cfc862a58e638147866f0daa01a3fd757e1bb0a2b61372dda668e85122b6e86eff757105824156c9fd85bd4a58ffb1895c6f63eea8093d9bbc622ede6c88ce8db21773f52a7bf38278258c95328d974a95f86012874cdd4130961fb7125028192181627249ae0edf0f59f190a6b21b4f6e8db56cac76f94dcb4e6bf1305eeb69d336abe2e01256e1dd59a883ed18ab74a4f40557e19675feac64cad4302b48fbd17b103f4e322a2d26048588efeeb4d74c405dd7c747c4f05ffd7cef6be9439f0392f0c5d8e5e	\N
01a2e4dc-3748-74e6-ba50-700ade4d1dc7	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x018f92ee2fa5ea25a026d15aeb608264f30908d2da1a3248362d9a36196aa53dbef3586be58f6a0aef7de3fc91d1a4b4e65be7c676d42cd8d5b781a5df08dc7a8ed433cc9cd76ee80d5ead1dd78d2c7c4da3584d6354917098d6a8c361f6da83f60e31a08c7255c8fad32bd50c3df2f76021456ac1ed529b5a9cc855b355fe434e8b28f236e4392e4dbb596063675ae3372936a1bd905420cf5bd48cc9671c16b34992eaa9a82119a2a62cd9d24fae415c459aa573312489680f125e760977babe824d6457d7a4ee2d623e5c465e620fe26cd9b3768eaddf9eca0f5bfdd5612bfbd43150d5e368ca534a4628b89fcb53fcddd1a2b2a81682e02aa8c961fa63d1b72d046258a0e72bc97afcbdfd059ad257bb0311552e93483189d93d38095a24769a62e2527c19ef03e3295d59970f45723774de796dab2ecb4cadd683bdbcdb997fce2cd5a40732ec6285dc436d85c62d2ca6	\N
01a2e4dc-3748-74e6-ba50-700ade4d1dc7	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01a53d43d03fa3bc96f8201cd04386805230a69e4ded63c4c0b4b55f2b17cd0a5355319742ec166d629d02f90135cc92d66b20b57fd471fe02f345fa4bad2e31d229342214048cdf862bf5f8eea96c5570fb32301326bd9327b777a748100dd5d1b886cab2d94fa6728065afc54babdb09b010c0f3da7afacdc00f47f87730dc209a5c9909b532afaecb3565694e2c3e8f9a6e069f1b3b9967a6d997d49d22788e13f2c0bff7a38ef2c8fe109ee2b1e5905dac8e5b75ed00870dcc29168b0548d4efdc5c7bc13161b46e3b7261586885eb25fcfda21a6561a4e469ae1163543b9f6c416072a765996d03250f0f661889c510faf68206f2b19397a7a04de61b51fbc6f18e0c23edf05f7af60dec86f2414e030eb2a5d6acff724e32caf723d268798bdd4a697a76655f644e19dc8ce7acd3e3294b60e204e25b031cc548abaf3d2140651d44626bc4250f91d84280bd9176ff17096123d3ff8e3e122aa541a163fd7efb1958e57057798b1e7f604d3aee5d7b869623d8bf68f3845fbb80c129d638c551265eed003976e1fb55bdb3ca6ac2b69272d8ab4144281b135e3405502e8d6a0ecd63e802c6aeb9b4fbd6a62f667ab124c7a8e848d80b816667907a9ffe5830217cda76d9f4dbaa250c4309363c16d3b1b134e9448c010e198cfd265c1a86a43010d17a371f98c8229cf1c8848a4c19511adabdb842dbccdc0bfe17058f9f9960eee26816362292666b7a0d678ad9b519bff84af99c2c89e2c459379fa410a7e95b4f83dfaa0576bf3b081e6113a6f24976098b98f14e18da0e919753b347d22b34f982a123e16b67e0d28a620480ff5434189a9cb426b1866caf06662645b04b3dddc7b50f4b32dd2bc4990b988ad6b6ea26766ad3db80	\N
01a2e4dc-3748-74e6-ba50-700ade4d1dc7	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01175721e654ab6e847415d447c4bf79d7d7ab965c25dde3c90988902c3fcbdc4c5b629cfc30c10c5256d61dde8b12451c362d514d54ef61540887d1f77858d64dd7301ff9c674c0fbf48aedf169461eb612ce0eb2c67c5a312520553fafb2020021fa58ecb7708222f5263b4616f3ec3a371e440db7e8cb95eb074b359fd50ea71d2fcfef9460726d2208fa27c1fba8b7a3f75170a38555421bb7a2680f77b10b0b4256bf5f77383f2ee5553b42ca4ef5f3fbd1af061360da5b335f1388ab6689c193f815a352008912e74dd5a63cd3890daff9c1285c8fc637c94834ce712cf80e9b62358e15b0b129d20a9d11bf456742fc7f4b4d68e334fed87cd231524bfeec795210b24435b4a0a4a657ae8ce4232f3b4490467aebaec6300df761a7ca7c7bf26d359a4e195cf01c00fecc64c18fa27712751931b8665ccf2ed009518e9a72adb0529f4bf0d2c93886be8c10295513225fe40d31062682a200a4fe2d3414051339d8c84424f730bdcdc2ce95955f0d5c782a828b71afa89a9ce2b2b7cd5a01b98827d70d322b4d59740332118f934acd014e75cb3e7dbb34782180757732e3ff9db229e545119d147bca5af0323ce10d24d1a807645fb5da83774dc167eae5d401bf76fe54bb939f3880e1034fb104a7cc76d63c71d6c6d91618f65396a4be6764e19a638f345a786fb29beb838aa46a5a127e87a8f74f425cc5c7bab3f3a55d13488723766b1d5441569b6d9b627a1efaffe0b91542e3ebb69ba25247b61e6cdcca497d3efb2f63a19b2ee92e85950695370114cf841944a972c18feed878b74a2c95fe70a117f7911c76767a999fd42631e198b07c600949c87931a1a46455b65969fdf919dcac237a51ee7197962d5db3b24cee929cafef7e79c1	\N
01a2e4dc-3748-74e6-ba50-700ade4d1dc7	4	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x013c2bbd713b6223a043a606839014a3c3346be2e6b3ab44a747d590ecebee086fc2b17b10aef395506f52a9d7a434c10ad99b1c76ee591178bf45957f9775c59de381a30bbf5d6bbd8d7bdf5bcf59ccc2977dc3d63aeacd1f23260e2096a5ef72d2281eecbfe351678912d7125a8bb15d0334aa0bd893fc10e07c0bfe9996e7653787ae7d3ee100f8adc6a2922a4af8bd70d696a78d4990b1afc6568391ffd8dc290682fc3514b8d323c63b73cea12789625fda073ed88455ce32cc0c0452f46ddb7f33cd83a02056a63320bb95b38d320a479ca8d7ee22f2f85e022be2f8a7863bb4b51276889f2bd7d226255b8b0de637fda0f3e1bbcc16edb50578d0b2df04007e275770daea208823e4dc57c5aabb093873b2ed96964166855abe41ee09b9f810b4275d03758d6f061d90873cea0673b72ca23e5434171186992865df6f75581d147eb0bdae5372e4ec91643c20d1af13e3b86bf38c87fdb514e82ba741507ede3d4a61bc84cb545f78be67e496110af839824a963ced042a19fffef0dfeada0d18060f5b0a5c64f7925e1d93f811cfd04b1b17bf36177d73b683f122cb3ba7a356b67fde99b59a78f3db7f1d1da798ecf43837f307aee5addb0c16930f17079875b1218e8477688491c08a0c314bb2508473f91a38aa8aa5d58c68aa81a91e4cefbfde1dc26626ff6f04d75c64c633f44126554f70ef126dfd23e5bb1c54639c85969f18df4151fa64a97b783c0c6f51ec1b9fa80f36c5d86edd00990687903e94dce48ee2d0de766f2e34d4d115d11bc85f6443743276ca235ae68df401e6041689b9e8306ed25b431a1005ec26aafdaab7c4aa41175b585f288b1f9907bc87f8f44cc68d18e52c45717825d0149ad44661db09ac3c0fc2d2fc0468be86b50be4d6268c5d3019d22b3444ca56086a88ce31bcd5c4b267d2b6b07b9cab4d247f7c84da8ef152bff68e74f6c51a3d1b2b9ba6b47b186ba5ad583e	\N
01a2e4dc-3015-7372-922c-c9376eea27a7	3	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01cf0f8b81da1f36cc3eec11117d1d39384d6aca369ccf7d3555ee2150f4e13fc1afb5ad247995fe7397395ead656f619bf1cd06b3a0dbfed7b15e34cf46a816dad27301ec2e75770d1a12c68c24efd6d472d0cbb982c2ade4f6ec67686a7add92bd1f8a86c1690fdbb4f44c9e59327f4bb9cdc387259ec1345fd0ec9ed3ebdd4013cb483c8ccbd764d323f43d3b153e8138a79e141ce6c79a1340612e83164efddc73983ac0ac03e8a780d5a934f181b6fb5598d96a6c7bcadb92bcafaf8bb66f2d82742375634b20b80cd98965f86029432af64daa7122ea06ef92330db5d959f147a326c827d6ea74aa7b0d6672c4513af6dabdbbabde270f58978512a0d6551ce21a3e093f41b9abdd473e444b0ab1431d372c56bb77e1afe0186db92f2c6e805724a914bc1578a96ee40259203dbb80755e9227022f077fb392db75df21fee7d36b629e855da86f86b3b16f03c0622eb109eadb1d280cd708e07cbb1fd4f25e3afd5ae1f2f8fce0859fde7928e24ea44d6518e41ec8dac998dd7cd30bab978c21d5f599ade820be0332cd3161fc97a72f58eae75b7e9d4cbd2ea0c54642a2a34ac026d3d8701cb691b6edf5d241cc0536f3fea75d5a3fd1927c032b0a42f464d1fb220bb7b9efcbca56ba8887f94e4a203fe74ba5870cc21384ccb000c68db8b41bc0732079264f087e074ade25a57996c4ab7de7aa7207fef56d8df2342b45c3413e6bd9d83f39a14e2d46de8d4ad3a6e610cfe4a996994421ea25ea00441bbbeb91fa117a80422bafcdaaae0d68944f27baf8100f558ee416348d499bf999a939fda63789fb25641b5bf99c026e40a8016946eeb647e8fe1ba1dc8092ccade1932559e36613bf43972e93118ddde9d708cdfb014c78954d044cda626c27ea1a000d5a29ce68da29c099f97821add49f77c4a9ec01012a0ae3dadc	\\x010de1af6e649df61e9040f99706c67c39e513e4f043db50a586b473f81ccdfa90b3ae00a9bd2fc73f595c665e6bfa6bd8147e38cddb108a72cd4f5805d15e893a1c902480adc5732bd4354508d564b2368df69c79caff45b2a34eab60ee6b58246b173a2e039ca28e28e8e79724f5c24d8987f56f77dab6cffb1b9947f95d7dd2d199329e956d24a65710ce3a1c9f010b408dc48a89547792bdfefdb9e20b2f6a4fb479e0a7e346785de1bfea35726b458800954655ce58b6a70ee371395fb6dbd855832b2ba29bc7de22dd07a21eae968e86e0c18249ec9ab62a0a884d49218bc2d4996200b7f0bb953f45d163ed9c600c603ca2134544d5cfbc0108d71feb35fc97882a269c70a9c7b61b32ccf25978fd751300cc3d089ee5d35e288ea026e7ea7f2f1ccb0434b6b10b02d788e11fc4f95453d4d263ee517f4cf1566c2d499daa73cf49d9f5e33dfc480e13b5ab6775c2604f6040032f3c4fa145e3b4f337bf220756f2166788f40aac045b91e66fdbac8072c9a8830b62507b09d518c43d86182871c744019e5fcc7ddddf048f4aec4147a1d2e94ce7623f3322383af3d23685b619f0cc30cb88c87260fe9790e9b26ae51a28d9045d27b016d7e08d3f935e59fce45fa8255b471f2eee412625deabe0785e1776911a911f3ade65efde04231c0f22fcac4855fde4dcf837486ed768e6cf5f37adee5ab73646888c08ecd03d63ee4c60b6c56dd055727e0c00fd602e12c1bea1
01a2e4dc-3748-74e6-ba50-700c00686c9b	1	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01dab0c20bde29f682bcc3031339cdbac617f78854fc6b5afd16fd4dadabd7e073db3c8c85f3b21c3d70bb1f0bb0be4af844d4c3bdfb50cf5a72ccdd45113536305b988d726483d878d2bd711d78d391302886637df9ac7daf1c1d53a844a868ebeb648259db54e16433c80a76ceef22dd97243769da6734d76efb131fd6d05d7be212cc623fc310c1ab7d9c55e74163d4f75a07c7cb1c3ac17050ab6b058bfebf7bfea6c36886c93546e5e51835f596be3dd2bca526ab4a7d6f2d2f82e52b894020cf2563c1e1be30dda5b968c9613a21cfaea3d974578c284b1c76386161b23cfba19ed72b90f2fecc1e3c813cf2fb07b1ac3aae3dfa4e3681d7ac4068c92eee4f793a34d456eece942dcba3cb0af1756066e46c7c7d31eb2bfde338719f7b39f7b66a5ff9acd80d1d699848a8e99a4070e4095890e42296abf2127d04546c7c183c50b87643a90e14bc4ed557afbdc58611	\N
01a2e4dc-3748-74e6-ba50-700c00686c9b	2	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01e3ac0b323e7f486ded0f0f6ef1b4d6202a1c3ca36d172211cb71e8a709c918a6f701fe2c4a0ec47145f437e7361d4c82c07bb8de9d6656ea69964deeeebb43ef426587417cbb4c055cb1bfb1dbe770bff3b757afd794e2a0fb1c529de1f185c3c018ec618e4c41b14f00fc9dd6a2cf0edb6f0963e84f673369639710844cf94b9cb33bb826a9607354220249478fe0315d5b46096de64961495ac56604408d6c9b02afc579fe9c758cb49fb05f76305713e6d49b96d32d960c880d03d08e2189f525ac417404153c562de6911597ccd67140a38f03c411161b5f9d503e9edce1b228c325cb9485b5242459957cc279304ca7f0300d5aae13f90497dd320f5b30820e97bcd3905fe9e3de7af6d35f8830aa6850e181d802881c214be6fcfad3717f08bcdbe1a4f98fc40c7b9d1709a9d0271f17e8ab9c73d425195bab54b7a363301f38a04f0170fde3d41c9b73d4e972a0d59f1111eb4e39ad60600b0f5d0511cdc610eefc4f6465356a7037a4a0e8e7801aeec58a0fc6280f25caf7fc8b0be15210daf4f461e3ebf3dd4aa106e40c83940bbe73206d51e2cd5381f10cc11baef9df61e7b7621650a8bad2861e8532421e4360798dbde431bf4380a36afcf391d232a020f4d6abb503b24f7d6ea441c2f60a020d298d1dfa706b951e11f67b4312503c1762fb6efd1294a127f6d76730eebaf47be660064a02d335dcf0591009846cff157a07aacd101f587fe5a2f9aa7b3af23417ae059c21564990baf59bb510e5a7ceada65b8e134e4612579c04d1f3bf8cee170baf859d2002352a80aaf9a8d9ea45cb5a67226b1fc9dc869df591f03ec109c3361a3921d6e2105202a2223d163684b2372ae4a48ac401fbf1872d63792a735d76b04b01	\N
01a2e4dc-31d6-733c-9987-dfba67a731ae	4	01a2e4dc-293d-7253-b95b-387909d34031	t	\\x0161e2cc2f0b3aa79238742c1e1b9ea985056c079f55c113b9bf483d30314c99bb6e5beeb7b7b85932cff73403df8ee4213430c8fec939b342e46f7d5bd6af6bfe99a53d573d07e384c6b6c8a31410fcb7bb7d7bbe5db8ecdca30ddf54249c9265c303e11790fd2300ab3868c4bc5fef28ac64f4dcab7aa8a5c5fe6174c78c51710e69eb9400ae98794966b8d9e62ac923864cbfd726bc67873e477ad64aed569f3c84ee3593f721e10f811c201c5dab154361f4052174f16d2ef97ecc17a942e3c6e1f405d856525f401c33a0ad196198a0b61ac54a1ccc745e0cbb3ede9f2bdb69fbbc2c56dc85067d4482b97bfeb1157d1b8133f7cfb81ee82efbb7d61762e2ec6b7b9c43dd0a99a5394bfc77b730d7b3ad5fa3c761cb401f11b4ee3f43d73b6f910873ac0eb5bf83ac985982bdb4dd6b52f2c1b48f823a0bde75b8abc134e53809d4f6aa3feed2a3675fc09222f05f29d999a274b070871bc0544b69b44fec5d7643c9e0bcf5056eb922afc2b4d1c8fae38b35ce1561fb2c650089413bd3ff62a894c7f39018490f3db375cbe29856c51839ce22cd3d77197c689298c3224f5e25d48c62fd9a50a2d95190d11ccb36d8ad97ab279abdc224eeaa49cdfc3345632ebd70aef69cede0d19965e40d0b40ceaa83f631a8c40507f4d807a5b7d6750ce72af7de6c82e89f9cc516193b62f8d5c34b875cbb915716e4368a4b82ca97d1421bb69da7941b0033a51016db10418c07e69d8214a07fa289a7751360606e0815f730247c362c596b19a3ee331578333557215eaf9905df70dac8ba3680663f108b904c8a593385ef6d050e2f714a96b5824c509c6c7b63052a1288764c28af73ebe5fad4d0e7014d7978794f70110e488aaf35fdd6e88755284deab48a6fd95822e7cf1c3d0c74ec072fc2db7150707ac889758f5427fe70081fb1357affe2d1e20d42c37ff507f0f06a931457545b13410759b4a1b36d48a972	\N
01a2e4dc-31d6-733c-9987-dfba67a731ae	5	01a2e4dc-293d-7253-b95b-387909d34031	t	\\x0178c5d3b6185a348fbf055389d19c2dbed019fd278a69a87376df9bd8930d1d465e2e752bdb6a3d16e119594fa58b2f67551ab1de5e9c8c40f36795cd477cc372d74aba05c055a1d25774e3980126d53611ac2c958088eb2b81dbc50111ec51e07465d8d9f3484645ad4455f280647710de09d3efa42ed04a4d7f4b7dcd997322cb95aa2b80942d812db5f8ff75bb85b662161394830e5953a8806a1bb1248ff0d094624abd4ec53be502573d71d9464900c65b98faafce707d881ac05066f863d9dbf4417c82b6a73d09e674a9f9e7287e2f5d887d3bd6ef119536d7ca8e8384bba32c4c58f6d04379ac9808dbf087e3d6aba7b1d927335f84e2530eb32b682dfc8589e37158a8323f47c82e08f31e5aaeed9b14d2d783d47eb2c1e6bc8b0302357369bb2bd25b2afcefc98b0b6283e052389083ab61a0043c7943507043b1a02265c1156b162d7a86f1cada7924229a37e9d8e70293a9133171537568a3253e3311292f7b3e5907687c5bea922018ac481e769ad2669e2bd92bc3b7d21174b0d507cc89c807f92e1dbea233aaf53cbdb867aeb9151516880eae45d52fe3459eecc36cc79726aa06e664b30f475ea70cf9e1a054f4f981a5582ce0dfc8a7085a8f74e3	\N
01a2e4dc-3748-74e6-ba50-700ade4d1dc7	5	01a2e4dc-293d-7253-b95b-387909d34031	f	\\x01c2243e08b8637f2c81634cfa4de990d66c86f760bdb6d2be926b95180a7b097ae4b89925d180948d2ec6ad089741e90908683b3f0e0fb153208ad762b904e8220b9c86831ca51a09fa318e4a7a5b57c22905e54f3ee5ad4b347db6e1ed33777701af9121f88e5b0be840ad8150ed910147d09db9d90f4ee898ed76abd574c1d53cfca8eb1c32d5a05a7dca62f2103b8f02357d419280dc617d187fa5c6a3d13ee0e59698c659575dd8baf4fc1850cc34131ccebd59e3cfa57b114200744181135446bed36e2afa9a7786841477978b236a51422f27079ad0c6e7d9470c2943e5e20983ffc3c678257a83fbc1be4b3fa1416cc67c51c0d21ed738a62340b4b50ac8c95f129ee2c0e9d11a60679ad9923703ad1fde3d72473556f15f4489be999dc1e03f205eeadfe6c3eaafd726a2344ef14f57c64b832b457be41d9960c67e1f1cf63028e70ce15c33bca2fd57973abd525e4385c1136db3046a1ae01fc7be2abf3faaf17ada0286fd3c861601bbbe353a4bdbdc288dbffabf3c6f478be28ade64f812acecae69fb646acc95b7b8905719310eeb3aa9e2291d388f0a9766f27aae11b908819ae67481f70b42b3ec8a4be644a0b9cd4d4ddb16707125465a26bd9b52ff	\N
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, organization_id, user_id, job_id, status, driver, workflow_id, workflow_version, request, result, question, decision, outcome, error_code, error_step, model_calls, input_tokens, output_tokens, synthesis_job_id, created_at, started_at, ended_at, evidence_expires_at, batch_id, batch_row, held) FROM stdin;
01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-2a8a-7317-8214-d0c9cacbc6a0	succeeded	caller	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	\N	\\x0155cb2584901ef1a27cdb9c2e547ac4e4b893da31e79d76799d3f582039487868a2a35e618ec5128c11f664742c569057ba5d68808fd78d52535a5037bc4ba816ecc982c18de46aeb40565d59f1c42d2b865e18237172c0e5e0c307a9bbaeb183725ce6dfc80018c36997f9586367f53cb256f57a147efd3e22bb9855737943c4fe2a6012178f2ed469ef9d381dd940c2358a562d3843ebd650f869facd43f8892b95dfe1c4dc776e1776e40e5061af7ab4fe215061aa394bbd3e9d96dc84e412f9b0a88c2545964ffc3f0f4b7fddab34aabc13988d60892f9565c7077566d699a87c732be4aa10a7b83392497a72e81ea9cabc587e58b8384d25fec2ab9d42a0b388258afe23bb14cbe73ae087c223a06a4631c89145412b9a74513512dd727b322bc42a6410c1	\\x014640716d194d9c59086c8a86c95625d5de223a89cc169021b1df756d49e4eb38f1f3cd9e98c0b032b761ccb5de3422d90bec2f7ccbe5a01b35543c75cee38c9588efaea093971f0c28a9c08b57d402d2e5eef4a390c808f2902d8dc787a37cd77cb49bf26ba09d01cc7e5e4ba0d9f95f0355299f64532a	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:23.785358+00	2027-01-05 07:59:23.795322+00	2027-01-05 07:59:24.103307+00	\N	\N	\N	f
01a2e4dc-2c50-7615-858c-ad2b0ef0edde	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-2c51-75db-a42f-9f90c40ef470	succeeded	workflow	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	1	\\x013b870f9507f08d93caa3e39bcb08c33dd948e97ac50cf4120f0b227330bd74cf273d48dd8e9694882f4a65164ee9f330575906a7ca71146acb22c339e19098ddcabc38a026e50b96aecd9c8976caafde2c5f3750e1e4b416627c8139152df7c9964a648f2e040be6817bffbd0dfa3d023e9ce77f07e0ed94e4e6b0a80406c63b0aee48fee13b77612a4f7a5eb083ed6d790744b3bc89c66a036065e9509162956cbb41684a228656b621198c6d5a8caef8e23f1947f419be14554ff05a08b2525de5bcf3761fc6cd4d2c1fbd806372d6d938ce9393bd3e2e6014e6202e6e9e65cd18935cc86e6381a61b75e35f70eb3b6952c0d867b99961bb3ec5352f561023be8aa6a49362023b120cb6550387bfe50878143b1f448e586256ffc93a5036a0f477f5769f	\\x0127c23a954c4f55984a70784141c6fccd88c543e257fa4b4c67e4909bf0a26637b83f377b058ea92f6efd84efa37f5587fbf151e1611645a24799a5d0b2db91a8a59be9f3c837764cec9ca445a6b82d665d5ea86afa1529f88b5fd5e18d1912aab00ca4f75418934ecde41897d95dea2bd09dce48395ccd	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:24.236502+00	2027-01-05 07:59:24.25236+00	2027-01-05 07:59:24.383585+00	2204-12-23 07:59:24.236502+00	\N	\N	f
01a2e4dc-2d05-734d-9627-7ba82568b570	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-2d05-734d-9627-7ba9c27b4695	succeeded	caller	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	\N	\\x0164b27c0309dc1f24d1070732c12b0d71a6cdea70bbbce3a3f752e9ebd2f62a8822af88811748ee6c33ec2c9c36540a8cbf10344e885c15357952620ace78f2e69137a96146ae6a3b06a85e875221cdb622d91d3617f3fca78a4abfad1ad522703e5d369f78316633c9db09158c1b90b5917d68ecafc50d72ed0e5c00cbe364cf9622abe93c33ca08effab02fafba8ba6fe10fddbad545aefde14f05c544357cd39e27fe217e7724ff0e47152670ab67f7bedd261e4b67acb12f18b3142087c0eed2ef08dc1daf9496e26f7806104133d7925abc5397b3e6d20bd31e1a9d95f495add4e4ac06f29ae93d25bac59b8b275311b15f5a6340f8a79287e6f658a3a06b367b8a06efc622fc5eee6d7566551848cdaf0b81a01	\\x015d0399a89af24ad0e0fbe792f176c0eb99add73812727f107c38d2af16134fa3db2ad8d85a4f13ca7d2494fc5bdb5faf8cec98570dba31619c2b6ba0ee377bc000f719b5e0e6f05fb67f33919bad532f7c7bf8b415acd18d448922dd928862a58e288fc18aa4fd04bc5dd0fe1e82e88f52cba1fd5be9e99f8dd9b33117b10a6a240b2f30a5563c638cb34325d6d3f98962b8dc53496892a892855ca292d16a8f1cb3c7499d63d4523b23ba217ba44d1eb8c658de382a150b96f64d78e4193c	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:24.42108+00	2027-01-05 07:59:24.434664+00	2027-01-05 07:59:24.787258+00	\N	\N	\N	f
01a2e4dc-2f37-76d1-b85d-de78f93b010b	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-2f37-76d1-b85d-de7975db7fcd	succeeded	workflow	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	1	\\x01923a7fb4503082db4bdc8fea6c41e11170fb5150123e9261135c986e8e2b6d16024a0286504997fe49dce47a40d3bb2837af2c91d7445dfb42e0ea7ba888a6dbffb5397d92d01d59613c08a4c08938ee367b259b8e92116abd18c4b7a66b17d7b573f6d36a8a63f25dc57de44998663dd46a634f9a27535f5591adc0797d90008c10004f29f8c2ac97e1019bcd2adf0e3f4b2fec92dcc34410a579ee3527c20342776dbe49502938ebfead313fb1f67e944b9ca1b6d8427435cd314cab08f7dfe541ed441ed14600bf09bac88df7a66ef582bfbc9b20094ea649969d2f66479394de186718f6a583437228626ebd2850e6f58ba378b18ad317317168c83e00fdb64b64ea4f288b6fb34176825fd994bbf86280ea594c82778e2e46078173cc67a6b138b47a1a1596bb568243ecc26feb	\\x012e3ae9868adc8e21e3b19a4fd774c6feb09981eeff9f49dddcee577502abd879c060ae90f255ffc257cb98a7c6083eb6b3e3953b430e96e36defabf5b501e4157b103bb1396d4fbe2af6c27366453eb8385a5f347e7d8d53aba11e4b1ec481c561265ac9c494a0e7beb0b54b6c38e8117fd9ab84ba1349fee9d501c192ebcfb873e2afba1acb2a338649778fcb9211315e1c2f1206140ad55c0e30a726cc95e70b1e7c9978e6494d2ac5cc027913283d7498a079491eebcfe9f28c5c97cadd	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:24.979751+00	2027-01-05 07:59:24.991058+00	2027-01-05 07:59:25.162166+00	2204-12-23 07:59:24.979751+00	\N	\N	f
01a2e4dc-3015-7372-922c-c9376eea27a7	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-3015-7372-922c-c93808ffbd71	succeeded	caller	01a2e4dc-30eb-765c-80fe-914628b1e7d7	\N	\\x015c76d9bc9e58dc4f207370a923028fcaca0b065bf6814ae6d1e54d66289adf6ff08120963ad887516728ca64134837327eee7d00ddaae32d6e8c4bc2f8285a1b44fac43678b6df20fd58123f26b864e78e7f5b76207ad4d8a60da1ae1e554b305898f801188c7b9b77f7c1dadd1dfbd8c319ec4b80e529b207e9fa7fe78887be57de4d08cf2451cb2522a4e4c5ec3d92d06ddee1e90ae94505d76c9803b5b2a40997a080ea72061e0ff8efcb46a7a2657839a62335437b1ac358a3649abd7e2851a32941774c65e27a80ed963629a47558818a40583140f6f1e4cfbbbb7121a6f57af09ca8d9021a2da479885491dc79a62ff87b3ca2d02208f6040622bd1295f8e163be45fda1166861eb510a5040b5ce	\\x0118a7a2ad460f26fa00214b64c55b0db04d0a4e8c010b83233e3cf7326d3a41b5ae798bde1bfa3d8a254786a155a4e2ed44266167ad15fb734f7e978c8d7ca845113990c34f8eea5719b9e9b1f7a24a157bda8ca2e5615419579b05044f3f26d972f8334283f7f9ff6d4ede6279c501f1b72c090b50fd5cf4aeb140032363da977c419d82f8c7	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:25.205718+00	2027-01-05 07:59:25.21647+00	2027-01-05 07:59:25.382578+00	\N	\N	\N	f
01a2e4dc-31d6-733c-9987-dfba67a731ae	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-31d6-733c-9987-dfbb1c5e4832	succeeded	workflow	01a2e4dc-30eb-765c-80fe-914628b1e7d7	1	\\x0101b71898117e6039fc5e1c506664ac9bc983a6edd820c7a14d4cb72e22c041aa4ebf67a720226c80a81ee6f24c1a61b267d8c8052cc1c4ad2d0f01b71bed4da69d3f2ed4fe6b0a7cc7785854cf940d3dce73827e31f3472bb5cb8b018d837519793de709ebd2908e6f05387b1c5bd905c2e8c7701da91a7dd7cb5fc662bff2d168074aaa3d7e38b5285be99dee2dea6c1e9b59c7ba1b4108a2bbaf870de2391f721aff7e3cb07735b37c662b473ecdf819e5b3cf3e170499dedd334c8b13ac60aeb7961a7c7ae25f599b64adbd419e37426d764a5ad08426a7900615bc9aab84fcd0aa31837d824bf1525dfe6b53f41b8355d6f8d7f7235d8a0c397411aa69a608db266a4c81bce0706bcf49fbca4933cb87327c3b896c8193	\\x0166e77079dfa9c8efbc72ec0c3cc13d21d03afbb32878c5fc7dcf8b140ce5cb9a58c83e83a09ae4361d5e2353d9c508a1a73f01570274117ac7a769bfcf9a27e373f35a9bb75834815f48ed55ac28655cea3c8f10e56eef4af1a3fdc23e04a633705294ff4918222facba64ab5ee744ab1cb369062125f419645c8aaa70ec46e7af0fc8aa549e	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:25.648129+00	2027-01-05 07:59:25.676316+00	2027-01-05 07:59:25.960917+00	2204-12-23 07:59:25.648129+00	\N	\N	f
01a2e4dc-3748-74e6-ba50-700b7fda52cc	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	\N	failed	workflow	01a2e4dc-30eb-765c-80fe-914628b1e7d7	\N	\\x01acff78399f265df9afd0083f4190614cd6956ee3bc4cdfbb95f1505b16b907ca2f5789c689e931de3e717549867caba04a4332224579ddb3a4194ff1e716726b44b30b5e891e5d1fe905ef989135e2d2744c4174e5eb9cc812d64b31900339fc46e4122936ac6c11f6f52854d42b489f3f508ce8d5bff7d7821f994c011832f2ce4e1f929c37c5f586def8d90ad59c220da8e05d590fd832031ce2fdc777955f01f7e2e842e0f5713a84ba837518d65fcd993107a13c22dc0c44dc76ac34da6acedac96ac5245fd28d88b3e04906d4324b16906c48e5fb6742a30509ed70331da5fec10454f5c795c665bcc4085681e193e5b5a65bb1da4e6427ce90296849d28e1a88097f3a75a3ead5d0545f9002f322e4b3f11de80396846afaf1441e590c63a3058fe2552212bb026245a33999c8d92c8f8ea2bde65002	\\x01303568bb61d5803aa69238c82dd6c98556c423c91076222028269cd9b3cc2a98c52425b70f0cfba2e025e134071cf68336f2d27d30cc4ca74b49912b6843495df88cbf1e75829993855652a6ae0f1e756d93255aafd14ef5ec9bfa20df6d9fb3947b2cc25275a5f5884dbef5a7a3b2703804672c2628a0e9ef19184f5f586a21af513fa65c5d5179896ee92e7b16bebf8bc4f54d715049de07e8dfabd960eba89b87aba8569a2cf656c6265e	\N	\N	\N	invalid_row	\N	0	0	0	\N	2027-01-05 07:59:27.036906+00	\N	2027-01-05 07:59:27.036906+00	2204-12-23 07:59:27.036906+00	01a2e4dc-3741-7013-8498-af5b4afb54be	3	f
01a2e4dc-3748-74e6-ba50-700ade4d1dc7	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-3748-74e6-ba50-700dab93696c	succeeded	workflow	01a2e4dc-30eb-765c-80fe-914628b1e7d7	2	\\x014c87bbba85fc594010be6db7c4555902b2d0bcf9ddebe081c4a9d645c8512b0e0ee46d5cacfb1e081a23a12d018ec4ccf221e97175d49ee96690b25d1dfeece97ef4b7eaf34da37e3846deccea8a3f65ca88449407be1796acc104e93590127e21cedfd86b9f07305030b4d4e09fab769acb6236eafc278e4cc382c3a2464d0c7ebb7921d424e4a72a20a1501e70b44ecbb879054d67506ef45d6f83d36b01ca7f4aea60d5c582f2aa9ace59726464409a8b53c0e385166469b3aad5d506ea19b1d7db8134e2bcd0cd782936af14a3cc0dd04e9244ea34965e8dfc33b18358d15f64ef65d4f6fee72242cb2cf8854d0f6627d2200b64e7188e617ed82aef1194b2fbda715a525cffd51dbafaaddbd4f148751f62a28d543a164de9d1999e6db71f5ec74482ee713e8af5896ee6b1d559fb6814e47d15acc4206840bec953344cc945aae34c84426bb1c0	\\x010a1b261e5934fefafe259103e4f98d04e264c1d9c0f876c1126c6d77c211b13057defb6841d5c0dc5a2543b290eb06602547b41a3eb914071f67f98b31c73621ecb7e9997df6adbfc9c7a8170c1ad67788c1c9a069abcdaf28f82c5b96c88fb8c80c682cf6fbc6f1c3550255f7c5f85070951fe625ca424d9843e35de0c03dbdf61935d61374	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.056012+00	2027-01-05 07:59:27.163768+00	2204-12-23 07:59:27.061415+00	01a2e4dc-3741-7013-8498-af5b4afb54be	2	f
01a2e4dc-3748-74e6-ba50-700c00686c9b	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-3748-74e6-ba50-700e544ed9d7	succeeded	workflow	01a2e4dc-30eb-765c-80fe-914628b1e7d7	2	\\x01f89d89b6eeb90f4263ca0013d0719b115e1531827124ae04282f55a061ba9979697fd8b0ab49f9c5b2061c8cadf12e8bb5dccb7bbd0edd8c1a107f3d4ddd6bd34424d9a323acb6c32d299c441dd8ad95472ba53336a59c88102dbbcd5f8ddb264e494aba002a168db764e90b93f3a14204c52d98a7ee21c78cac95159bd27dfe8a1c2f59445862badbfe94fde28d82d87159e032b484eaaa45553b7d318d29a512d27449284fc2527be9e13a8c5ee2b1dd919059c45d75a057bc7f0a442cb394fb56c4523c2f7c7e6133c3f4712dfe9f156287d1c8f83f6521c680aa258702f4cb89f27f1aab134b20b6c8e23c9e25f26f91a03599ffceb829b8a4d6ec3590cdba30b5b7c49d45467ea6b56722c27b08f2d0bff0abd770898cb03a4d8cbe6464bc06e56a0e08fc9c32a95cd0758f07ecca7188995aa90b4a3b9cfc4c8d1e0186f1972d5fa1fba582b7f5	\\x01bf7a29f494388d3da253795166da13d8831209197eb275914daec876ff0806e19b63750f50f68b45339731ad856a715964e07faf550e183b874c08b70bd8618b92b6174d6cfdd1dd69bb70a63ce5f6b66b2ba579bd68f5b9bac88bb3e17518bb47b0ca0ce0491ad50a93905f06eaaf7d4d2cd57a8727189953f628d3fcdf11d009eb2d473eb9	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:27.036906+00	2027-01-05 07:59:27.185257+00	2027-01-05 07:59:27.433167+00	2204-12-23 07:59:27.196049+00	01a2e4dc-3741-7013-8498-af5b4afb54be	4	f
01a2e4dc-3137-749d-8470-6d60acc88760	e63de645-482b-4d9f-9a06-8a1d39243730	bf6d2a71-c0bc-4991-b38f-83381afa65fc	01a2e4dc-3137-749d-8470-6d61c8d67553	succeeded	workflow	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	1	\\x016b429b7e4ebc006ee28bdfc0880639c6155ab0db7e4050d993a7bf6fb259b9ee77f88494b5c59299bb71acec5209092a1aff5befaeb7ac2cf2f366de1b2275ca039da6f5489b4f71775155e783d777657914dcb40db55a2e94c0b5b321e0118346ac75076cd7db21d51a889305ae55f0cb481f7b7fc9feac57a11f4209e515a6d61cbbe80b4d58193e50caea3155723347a9c35862130a23f44cc9cab6ce724f73460ed64552ebae8c25bdb6c114dadd201203bce714136571e223e1f07f3a0fcb1b83ef0757c3a1d1eb475b86db6fb63985cbe9106addfd169e346c02ce3e31727c5234cd770e282293e73a0cf77ba187d2c142c956a9d49376e982dcba6d76128b12a16885f676d37e8b90c3fc93840b81f12b7d48d93434	\\x01a8db78552d41b7d3fbe8d463e648751f7de8db211f3095ac3f09517c139546d48242d72fa53e6efde3c1326ec9271874fead8b41c3d9698c36114df77019fc19a3264961e813223afe31445af592ade73ab88feccc34062bdfea4e4c340de53d7f239a91ef84b4419d177d43de31d97f20832e24594c92105092bdb8a9110cb60006d5ad39d5	\N	\N	\N	\N	\N	0	0	0	\N	2027-01-05 07:59:25.486661+00	2027-01-05 07:59:25.518331+00	2027-01-05 07:59:25.624507+00	2204-12-23 07:59:25.486661+00	\N	\N	f
\.


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schedules (id, organization_id, user_id, workflow_id, cron, timezone, file_id, options, next_run_at, last_fired_at, last_run_id, last_batch_id, last_error, created_at) FROM stdin;
01a2e4dc-38f9-721a-a7ef-89d4f7dd7b02	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	01a2e4dc-30eb-765c-80fe-914628b1e7d7	0 30 2 * * * 2200	America/New_York	01a2e4dc-38dd-744d-ae79-e2d0f8c59863	\\x0169b8c9270e2b1b03213616021dbac789d2788a0a37e07eb09c5bfed5ab58e768f03947a2a4b7a8d2ddeb0dbf79a4f09d0cc515a26670b621d9653d85bafdd145b57c7e6a03f9c9fd1951ea710321f78d81d419f5bc6284fe8490	2200-01-01 07:30:00+00	\N	\N	\N	\N	2027-01-05 07:59:27.481349+00
\.


--
-- Data for Name: secrets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.secrets (organization_id, name, kind, value, origins, created_by_user_id, last_period, updated_at) FROM stdin;
01a2e4dc-293d-7253-b95b-387909d34031	portal_password	password	\\x014fec82a20c4fb602726db96776b6df64d709474ef1480a61e22d409b0ea4717399cc3702c9171cddccf0e8ca33718be5	{http://127.0.0.47:8471}	01a2e4dc-293d-7253-b95b-387a4c3d5933	0	2027-01-05 07:59:24.409105+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (id, organization_id, user_id, events, target, max_attempts, created_at) FROM stdin;
\.


--
-- Data for Name: workflow_labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_labels (organization_id, workflow_id, private_to, facet, label, instruction) FROM stdin;
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	01a2e4dc-293d-7253-b95b-387a4c3d5933	tag	parts	\N
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	01a2e4dc-293d-7253-b95b-387a4c3d5933	origin	http://127.0.0.47:8471	Order the parts {{parts}}
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	01a2e4dc-293d-7253-b95b-387a4c3d5933	tag	order	\N
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	01a2e4dc-293d-7253-b95b-387a4c3d5933	tag	look	\N
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	01a2e4dc-293d-7253-b95b-387a4c3d5933	tag	member	\N
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	01a2e4dc-293d-7253-b95b-387a4c3d5933	origin	http://127.0.0.47:8471	Look up member {{member}}
e63de645-482b-4d9f-9a06-8a1d39243730	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	\N	origin	http://127.0.0.47:8471	Look up ZIP: {{zip}}
e63de645-482b-4d9f-9a06-8a1d39243730	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	\N	tag	look	\N
e63de645-482b-4d9f-9a06-8a1d39243730	01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	\N	tag	zip	\N
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	01a2e4dc-293d-7253-b95b-387a4c3d5933	origin	http://127.0.0.47:8471	Look up ZIP: {{zip}}
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	01a2e4dc-293d-7253-b95b-387a4c3d5933	tag	zip	\N
01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	01a2e4dc-293d-7253-b95b-387a4c3d5933	tag	look	\N
\.


--
-- Data for Name: workflow_versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_versions (id, organization_id, workflow_id, version_number, definition, change_kind, change_summary, changed_by_user_id, healed_looks, heal_rejected, created_at) FROM stdin;
01a2e4dc-330d-73c3-a63d-666491552f87	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-30eb-765c-80fe-914628b1e7d7	1	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/zips", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"], "attributes": {"id": "look-up"}}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	heal	Healed step 3: button "Look up" is now button "Search".	01a2e4dc-293d-7253-b95b-387a4c3d5933	[{"tag": "button", "name": "Search", "role": "button", "follows": ["ZIP"], "attributes": {"id": "search"}}]	f	2027-01-05 07:59:25.966031+00
\.


--
-- Data for Name: workflows; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflows (id, organization_id, created_by_user_id, definition, scope, visibility, reviewed_by_user_id, rejection_reason, enabled, current_version, numbered_since_version, revision, source_run_id, marketplace_source_workflow_id, upstream_version, upstream_definition, created_at, updated_at, deleted_at) FROM stdin;
01a2e4dc-2c32-71dc-a16d-3c2c0a28923b	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	{"name": "order_parts", "tags": ["order", "parts"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/parts", "expect": {}, "action_type": "navigate"}, {"value": "{{part}}", "expect": {}, "repeat": {"for_each": {"item": "part", "list": "parts"}}, "target": "input", "elements": [{"tag": "input", "name": "Part", "role": "textbox", "label": "Part", "attributes": {"name": "part"}}], "reasoning": "Type {{part}} in \\"Part\\"", "action_type": "type"}, {"expect": {"echoes": ["Added {{part}}"], "writes": true, "changes": "content", "confirms": true, "leaves_form": true}, "repeat": {"for_each": {"item": "part", "list": "parts"}}, "target": "button", "elements": [{"tag": "button", "name": "Add", "role": "button", "follows": ["Part"]}], "reasoning": "Click \\"Add\\"", "action_type": "click"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [], "read_only": false, "parameters": [{"name": "parts", "type": "list", "secret": false, "pattern": null, "required": true, "secret_name": null}], "description": "Order the parts <parts>.", "instruction": "Order the parts {{parts}}", "display_name": "Order parts", "skill_prompt": "Call this for the following task on 127.0.0.47: Order the parts <parts>. It needs `parts` (a list)."}	user	approved	\N	\N	t	1	1	1	01a2e4dc-2a8a-7317-8214-d0c8c5a6c387	\N	\N	\N	2027-01-05 07:59:24.209082+00	2027-01-05 07:59:24.209082+00	\N
01a2e4dc-2ef0-75f2-b3de-f1c99836da1f	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	{"name": "look_up_member", "tags": ["look", "member"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/members", "expect": {}, "action_type": "navigate"}, {"value": "{{user_name}}", "expect": {}, "target": "[name=user]", "only_if": "signed_out", "elements": [{"tag": "input", "name": "User name", "role": "textbox", "label": "User name", "attributes": {"name": "user"}}], "reasoning": "Type {{user_name}} in \\"User name\\"", "action_type": "type"}, {"value": "{{portal_password}}", "expect": {}, "target": "[name=password]", "only_if": "signed_out", "elements": [{"tag": "input", "name": "Password", "role": "textbox", "label": "Password", "attributes": {"name": "password", "type": "password"}}], "reasoning": "Type {{portal_password}} in \\"Password\\"", "action_type": "type"}, {"expect": {"writes": true, "changes": "content", "leaves_form": true}, "target": "button", "only_if": "signed_out", "elements": [{"tag": "button", "name": "Sign in", "role": "button", "follows": ["Password", "User name"]}], "reasoning": "Click \\"Sign in\\"", "action_type": "click"}, {"value": "{{member}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "Member ID", "role": "textbox", "label": "Member ID", "attributes": {"name": "member"}}], "reasoning": "Type {{member}} in \\"Member ID\\"", "action_type": "type"}, {"expect": {"echoes": ["{{member}}"], "changes": "content"}, "target": "button", "elements": [{"tag": "button", "name": "Search", "role": "button", "follows": ["Member ID"]}], "reasoning": "Click \\"Search\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{member}}"], "states": [{"label": "Member", "value": "{{member}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "unlike": [{"tag": "dl", "role": "group", "label": "Member, Plan"}], "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "member", "type": "string", "secret": false, "pattern": null, "required": true, "secret_name": null}, {"name": "portal_password", "type": "string", "secret": true, "pattern": null, "required": true, "secret_name": "portal_password"}, {"name": "user_name", "type": "string", "secret": false, "pattern": null, "required": true, "secret_name": null}], "description": "Look up member <member>. It returns `plan`.", "instruction": "Look up member {{member}}", "display_name": "Look up member", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up member <member>. It needs `member`, `user_name`. It returns `plan`."}	user	approved	\N	\N	t	1	1	1	01a2e4dc-2d05-734d-9627-7ba82568b570	\N	\N	\N	2027-01-05 07:59:24.903494+00	2027-01-05 07:59:24.903494+00	\N
01a2e4dc-311b-7022-8c04-e0cf3ee88f0d	e63de645-482b-4d9f-9a06-8a1d39243730	bf6d2a71-c0bc-4991-b38f-83381afa65fc	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/zips", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"], "attributes": {"id": "look-up"}}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	org	approved	\N	\N	t	1	1	1	\N	01a2e4dc-30eb-765c-80fe-914628b1e7d7	1	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/zips", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"], "attributes": {"id": "look-up"}}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	2027-01-05 07:59:25.46237+00	2027-01-05 07:59:25.46237+00	\N
01a2e4dc-30eb-765c-80fe-914628b1e7d7	01a2e4dc-293d-7253-b95b-387909d34031	01a2e4dc-293d-7253-b95b-387a4c3d5933	{"name": "look_up_zip", "tags": ["look", "zip"], "portal": "127.0.0.47", "actions": [{"value": "http://127.0.0.47:8471/zips", "expect": {}, "action_type": "navigate"}, {"value": "{{zip}}", "expect": {}, "target": "input", "elements": [{"tag": "input", "name": "ZIP", "role": "textbox", "label": "ZIP", "attributes": {"name": "zip"}}], "reasoning": "Type {{zip}} in \\"ZIP\\"", "action_type": "type"}, {"expect": {"echoes": ["{{zip}}"], "writes": true, "changes": "content", "leaves_form": true}, "target": "button", "elements": [{"tag": "button", "name": "Look up", "role": "button", "follows": ["ZIP"], "attributes": {"id": "look-up"}}, {"tag": "button", "name": "Search", "role": "button", "follows": ["ZIP"], "attributes": {"id": "search"}}], "reasoning": "Click \\"Look up\\"", "action_type": "click"}, {"value": "plan", "expect": {"echoes": ["{{zip}}"], "states": [{"label": "ZIP", "value": "{{zip}}"}]}, "target": "#plan", "elements": [{"tag": "dd", "name": "{{*}}", "role": "text", "label": "Plan", "attributes": {"id": "plan"}}], "reasoning": "Extract \\"Plan\\"", "action_type": "extract"}, {"action_type": "finish"}], "origins": ["http://127.0.0.47:8471"], "outcomes": [{"name": "not_found", "text": null}], "read_only": false, "parameters": [{"name": "zip", "type": "string", "secret": false, "pattern": "^\\\\d{5}$", "required": true, "secret_name": null}], "description": "Look up ZIP: <zip>. It returns `plan`.", "instruction": "Look up ZIP: {{zip}}", "display_name": "Look up zip", "skill_prompt": "Call this for the following task on 127.0.0.47: Look up ZIP: <zip>. It needs `zip`. It returns `plan`."}	user	approved	\N	\N	t	2	1	4	01a2e4dc-3015-7372-922c-c9376eea27a7	\N	\N	\N	2027-01-05 07:59:25.418102+00	2027-01-05 07:59:27.016109+00	\N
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
-- Name: workflow_labels workflow_labels_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_labels
    ADD CONSTRAINT workflow_labels_pkey PRIMARY KEY (workflow_id, facet, label);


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
-- Name: jobs_of_kind; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_of_kind ON public.jobs USING btree (kind, id);


--
-- Name: jobs_of_organization; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_of_organization ON public.jobs USING btree (organization_id, id);


--
-- Name: jobs_of_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_of_status ON public.jobs USING btree (indexed_status, id) INCLUDE (kind) WHERE (indexed_status IS NOT NULL);


--
-- Name: jobs_of_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX jobs_of_user ON public.jobs USING btree (user_id, id);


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
-- Name: runs_unsuccessful; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_unsuccessful ON public.runs USING btree (batch_id, status) WHERE ((batch_id IS NOT NULL) AND (status = ANY (ARRAY['failed'::text, 'needs_review'::text, 'cancelled'::text])));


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
-- Name: workflow_labels_organization_id_facet_label_workflow_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_labels_organization_id_facet_label_workflow_id_idx ON public.workflow_labels USING btree (organization_id, facet, label, workflow_id);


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
-- Name: workflows_organization_id_id_idx1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_organization_id_id_idx1 ON public.workflows USING btree (organization_id, id) WHERE ((deleted_at IS NULL) AND (NOT enabled));


--
-- Name: workflows_organization_id_portal_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_organization_id_portal_id_idx ON public.workflows USING btree (organization_id, portal, id) WHERE (deleted_at IS NULL);


--
-- Name: workflows_organization_id_scope_created_by_user_id_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_organization_id_scope_created_by_user_id_id_idx ON public.workflows USING btree (organization_id, scope, created_by_user_id, id) WHERE (deleted_at IS NULL);


--
-- Name: workflows_organization_id_visibility_id_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflows_organization_id_visibility_id_idx ON public.workflows USING btree (organization_id, visibility, id) WHERE ((deleted_at IS NULL) AND (visibility <> 'approved'::text));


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
-- Name: runs count_success; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER count_success AFTER UPDATE OF status ON public.runs FOR EACH ROW WHEN (((new.batch_id IS NOT NULL) AND ((new.status = 'succeeded'::text) <> (old.status = 'succeeded'::text)))) EXECUTE FUNCTION public.count_success();


--
-- Name: listings keep_card; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER keep_card AFTER INSERT OR DELETE OR UPDATE OF definition, published ON public.listings FOR EACH ROW EXECUTE FUNCTION public.keep_card();


--
-- Name: workflows keep_card; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER keep_card AFTER INSERT OR DELETE OR UPDATE OF definition, scope, deleted_at ON public.workflows FOR EACH ROW EXECUTE FUNCTION public.keep_card();


--
-- Name: workflows keep_labels; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER keep_labels AFTER INSERT OR DELETE OR UPDATE OF definition, scope, deleted_at ON public.workflows FOR EACH ROW EXECUTE FUNCTION public.keep_labels();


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
-- Name: workflow_labels private_to_author; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY private_to_author ON public.workflow_labels AS RESTRICTIVE TO legwork_app USING (((private_to IS NULL) OR (private_to = ( SELECT public.current_member() AS current_member)) OR ( SELECT public.is_admin() AS is_admin)));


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
-- Name: workflow_labels tenant; Type: POLICY; Schema: public; Owner: -
--

CREATE POLICY tenant ON public.workflow_labels TO legwork_app USING ((organization_id = ( SELECT public.current_organization() AS current_organization)));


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
-- Name: workflow_labels; Type: ROW SECURITY; Schema: public; Owner: -
--

ALTER TABLE public.workflow_labels ENABLE ROW LEVEL SECURITY;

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
-- Name: TABLE workflow_labels; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.workflow_labels TO legwork_app;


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
-- Name: COLUMN batches.succeeded; Type: ACL; Schema: public; Owner: -
--

GRANT SELECT(succeeded),UPDATE(succeeded) ON TABLE public.batches TO legwork_system;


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


