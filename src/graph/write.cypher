// Writing to the installation's node locks it, so its batches never interleave between the check and the write.
MATCH (installation:Installation {id: $installation})
SET installation.written_at = timestamp()
WITH installation
CALL {
  UNWIND $rows AS row
  MERGE (workflow:Workflow {id: row.id})
  WITH workflow, row WHERE coalesce(workflow.revision, 0) <= row.revision
  SET workflow.installation = $installation, workflow.revision = row.revision, workflow.shelves = row.shelves
  WITH workflow, row, [(workflow)-[link:ON_PORTAL|TAGGED|OWNED_BY|CREATED_BY]->() | link] AS links
  WITH workflow, row, links, [link IN links | endNode(link)] AS left
  FOREACH (link IN links | DELETE link)
  FOREACH (live IN row.shelves[..1] |
    MERGE (organization:Organization {id: row.organization_id})
    MERGE (author:User {id: row.user_id})
    CREATE (organization)<-[:OWNED_BY]-(workflow)-[:CREATED_BY]->(author))
  FOREACH (pair IN row.portals |
    MERGE (portal:Portal {shelf: pair[0], name: pair[1]})
    CREATE (workflow)-[:ON_PORTAL]->(portal))
  FOREACH (pair IN row.tags |
    MERGE (tag:Tag {shelf: pair[0], name: pair[1]})
    CREATE (workflow)-[:TAGGED]->(tag))
  WITH collect(left) AS lists
  UNWIND lists AS list
  UNWIND list AS node
  WITH DISTINCT node WHERE NOT EXISTS { (node)--() }
  DELETE node
}
// A fork's source never changes, so these links need no revision.
CALL {
  UNWIND $forks AS pair
  MERGE (fork:Workflow {id: pair[0]})
  MERGE (source:Workflow {id: pair[1]})
  MERGE (fork)-[:FORKED_FROM]->(source)
}
RETURN installation.id AS id
