-- Search knows a workflow by what it returns, also where its description does not say.
CREATE OR REPLACE FUNCTION add_card(id uuid, on_shelf uuid, definition jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    title text = trim(replace(definition ->> 'name', '_', ' '));
    shown text = definition ->> 'display_name';
    tags text[] = ARRAY(SELECT DISTINCT left(lower(tag), 200) FROM jsonb_array_elements_text(definition -> 'tags') tag);
    portals text[] = ARRAY(
        SELECT left(lower(definition ->> 'portal'), 200) WHERE definition ->> 'portal' <> ''
        UNION SELECT left(lower(regexp_replace(origin, '^\w+://|:\d+$', '', 'g')), 200)
        FROM jsonb_array_elements_text(definition -> 'origins') origin);
    outputs text = (
        SELECT 'It returns ' || string_agg(DISTINCT replace(name #>> '{}', '_', ' '), ', ')
        FROM jsonb_path_query(definition, '$.actions[*] ? (@.action_type == "extract").value') name
        WHERE strpos(coalesce(definition ->> 'description', ''), name #>> '{}') = 0);
    words text = concat_ws('. ', title, CASE WHEN lower(shown) <> title THEN shown END, definition ->> 'description', outputs,
        definition ->> 'skill_prompt', translate(definition ->> 'instruction', '_{}', ' '),
        nullif(array_to_string(tags, ', '), ''));
    terms text[] = search_terms(left(concat_ws(' ', definition ->> 'portal', tags,
        jsonb_path_query_array(definition, '$.parameters[*].name'), words), 20000));
BEGIN
    INSERT INTO cards
    VALUES (id, on_shelf, definition ->> 'name', shown, definition ->> 'portal', left(words, 1000), terms, portals, tags);
    INSERT INTO card_terms SELECT on_shelf, unnest(terms), id;
END $$;
