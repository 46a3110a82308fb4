MATCH (workflow:Workflow {id: $id})
CALL {
  WITH workflow MATCH path = (workflow)-[:FORKED_FROM*]->(other) RETURN other, -length(path) AS generation
  UNION ALL
  WITH workflow MATCH path = (workflow)<-[:FORKED_FROM*]-(other) RETURN other, length(path) AS generation
}
WITH other, generation WHERE any(shelf IN other.shelves WHERE shelf IN $shelves)
RETURN other.id AS id, generation
ORDER BY generation, id
LIMIT $limit
