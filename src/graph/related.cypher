UNWIND $shelves AS shelf
CALL {
  WITH shelf MATCH (topic:Portal {shelf: shelf}) WHERE topic.name IN $portals RETURN topic
  UNION
  WITH shelf MATCH (topic:Tag {shelf: shelf}) WHERE topic.name IN $tags RETURN topic
}
// A topic that thousands share says little, so only some of its workflows are read.
CALL {
  WITH topic MATCH (topic)<--(other:Workflow {installation: $installation}) WHERE other.id <> $id
  RETURN other LIMIT 2000
}
WITH other, shelf, count(*) AS shared
RETURN other.id AS id
ORDER BY shelf = $marketplace, shared DESC, id DESC
LIMIT $limit
