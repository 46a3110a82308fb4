#!/usr/bin/env bash
# Installs Neo4j's jars from Maven Central and compiles the launcher that the tests start.
set -euo pipefail
source="$(cd "$(dirname "$0")/../parts/neo4j" && pwd)"
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/neo4j"
stamp="$(cat "$source"/* | cksum)"
[ "$(cat "$home/stamp" 2>/dev/null)" = "$stamp" ] && exit 0

rm -rf "$home"
mkdir -p "$home"
mvn --quiet --batch-mode --file "$source/pom.xml" \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory="$home/lib"
javac -proc:none -classpath "$home/lib/*" -d "$home/classes" "$source/Launcher.java"
jar --create --file "$home/lib/launcher.jar" -C "$home/classes" .
echo "$stamp" > "$home/stamp"
