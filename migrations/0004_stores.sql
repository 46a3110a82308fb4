-- Names this database's copies in Qdrant and Neo4j, so that two installations can share a server.
CREATE TABLE installation (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    id uuid NOT NULL DEFAULT gen_random_uuid()
);
GRANT SELECT, INSERT ON installation TO legwork_system;

-- What the copies follow. The role sees no definition.
GRANT SELECT (id, organization_id, created_by_user_id, revision, marketplace_source_workflow_id, deleted_at)
    ON workflows TO legwork_system;
CREATE POLICY system_follows ON workflows FOR SELECT TO legwork_system USING (true);

-- A shelf holds what one audience may find: an organization, one of its users, or everyone.
CREATE FUNCTION shelf_of(scope text, organization uuid, author uuid) RETURNS uuid LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN encode(substr(sha256(
    uuid_send(organization) || CASE scope WHEN 'user' THEN uuid_send(author) ELSE '' END), 1, 16), 'hex')::uuid;

CREATE FUNCTION marketplace_shelf() RETURNS uuid LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN '00000000-0000-0000-0000-000000000000'::uuid;

CREATE FUNCTION own_shelves() RETURNS uuid[] LANGUAGE sql STABLE PARALLEL SAFE
RETURN ARRAY[shelf_of('org', current_organization(), NULL), shelf_of('user', current_organization(), current_member())];

-- Word stems. A code gives its parts and its whole, so that CMS-1500, cms1500 and CMS 1500 find one another.
CREATE FUNCTION search_terms(words text) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN tsvector_to_array(
    to_tsvector('english', regexp_replace(words, '[[:punct:]]+|’|“|”|–|—|(\d+)', ' \1 ', 'g'))
    || array_to_tsvector(ARRAY(
        SELECT replace(code[1], '-', '') FROM regexp_matches(lower(words), '\m[a-z]{1,20}-?\d{1,20}[a-z]?\M', 'g') code)));

-- What search and the graph know of a live workflow, and of a published listing. Triggers keep it in the transaction
-- of each change, so a hit from Qdrant or Neo4j counts only if the caller can read its card.
CREATE TABLE cards (
    workflow_id uuid NOT NULL,
    shelf uuid NOT NULL,
    name text NOT NULL,
    display_name text,
    portal text,
    -- The text that is embedded.
    summary text NOT NULL,
    terms text[] NOT NULL,
    -- In lower case: the portal and the hosts of the origins, and the tags.
    portals text[] NOT NULL,
    tags text[] NOT NULL,
    PRIMARY KEY (workflow_id, shelf)
);
CREATE INDEX ON cards (portal) WHERE shelf = '00000000-0000-0000-0000-000000000000';

-- A B-tree, not GIN: row-level security lets an index serve equality but not @@, and a scan of it can stop early.
CREATE TABLE card_terms (
    shelf uuid NOT NULL,
    term text COLLATE "C" NOT NULL,
    workflow_id uuid NOT NULL,
    PRIMARY KEY (shelf, term, workflow_id)
);

DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY['cards', 'card_terms'] LOOP
        EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
        EXECUTE format('CREATE POLICY readers ON %I FOR SELECT TO legwork_app
                        USING (shelf = ANY ((SELECT own_shelves() || marketplace_shelf())::uuid[]))', name);
        EXECUTE format('CREATE POLICY system_keeps ON %I TO legwork_system USING (true)', name);
        EXECUTE format('GRANT SELECT ON %I TO legwork_app', name);
        EXECUTE format('GRANT SELECT, INSERT, DELETE ON %I TO legwork_system', name);
    END LOOP;
END $$;

CREATE FUNCTION add_card(id uuid, on_shelf uuid, definition jsonb) RETURNS void LANGUAGE plpgsql AS $$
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
END $$;

CREATE FUNCTION remove_card(id uuid, on_shelf uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    held text[];
BEGIN
    DELETE FROM cards WHERE workflow_id = id AND shelf = on_shelf RETURNING terms INTO held;
    DELETE FROM card_terms WHERE shelf = on_shelf AND term = ANY (held) AND workflow_id = id;
END $$;

-- Plans are kept for the life of a connection, and one made while the tables were small would scan them.
CREATE FUNCTION keep_card() RETURNS trigger LANGUAGE plpgsql SET role = legwork_system SET enable_seqscan = off AS $$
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
CREATE TRIGGER keep_card AFTER INSERT OR DELETE OR UPDATE OF definition, scope, deleted_at ON workflows
    FOR EACH ROW EXECUTE FUNCTION keep_card();
CREATE TRIGGER keep_card AFTER INSERT OR DELETE OR UPDATE OF definition, published ON listings
    FOR EACH ROW EXECUTE FUNCTION keep_card();
