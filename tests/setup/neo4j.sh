#!/usr/bin/env bash
# Installs Neo4j's jars from Maven Central and compiles the launcher that the tests start.
set -euo pipefail
source="$(cd "$(dirname "$0")/../parts/neo4j" && pwd)"
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/neo4j"
stamp="$(cat "$0" "$source"/* | cksum)"
[ "$(cat "$home/stamp" 2>/dev/null)" = "$stamp" ] && exit 0

rm -rf "$home"
mkdir -p "$home"
mvn --quiet --batch-mode --file "$source/pom.xml" \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory="$home/lib"
javac -proc:none -classpath "$home/lib/*" -d "$home/classes" "$source/Launcher.java"
jar --create --file "$home/lib/launcher.jar" -C "$home/classes" .

# An archive of the classes that a start and some queries load halves the cost of every later start.
java -XX:ArchiveClassesAtExit="$home/classes.jsa" -Xlog:disable -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -classpath "$home/lib/*" Launcher "$home/trial" 0 \
    'CREATE CONSTRAINT FOR (a:A) REQUIRE a.id IS UNIQUE' \
    'UNWIND [1] AS id CALL { WITH id MERGE (a:A {id: id}) FOREACH (n IN [id] | MERGE (a)-[:R]->(:B)) } RETURN id' \
    'MATCH path = (a:A)-[:R*]->(b) WHERE NOT EXISTS { (b)-->() } RETURN a.id, count(*) AS n ORDER BY n LIMIT 1'
rm -rf "$home/trial"
echo "$stamp" > "$home/stamp"
