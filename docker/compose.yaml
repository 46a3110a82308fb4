# docs/deploying.md has the steps.
name: legwork

x-legwork: &legwork
  image: legwork
  pull_policy: never
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [outside, stores]
  # Docker 29 allows 1,024 open files, too few for browsers and the stores.
  ulimits: &ulimits
    nofile: { soft: 65536, hard: 65536 }
  env_file:
    - path: .env
      required: false
  environment:
    LEGWORK_SECRET_KEY: ${LEGWORK_SECRET_KEY:?see .env.example}
    LEGWORK_DATABASE_URL: ${LEGWORK_DATABASE_URL:-postgres://legwork@postgres/legwork}
    PGPASSWORD: ${POSTGRES_PASSWORD:?see .env.example}
    LEGWORK_QDRANT_URL: ${LEGWORK_QDRANT_URL:-http://qdrant:6334}
    LEGWORK_QDRANT_KEY: ${LEGWORK_QDRANT_KEY:?see .env.example}
    LEGWORK_NEO4J_URL: ${LEGWORK_NEO4J_URL:-bolt://neo4j@neo4j:7687}
    LEGWORK_NEO4J_PASSWORD: ${LEGWORK_NEO4J_PASSWORD:?see .env.example}

# Legwork starts without Qdrant and Neo4j, and fills them once they answer.
x-service: &service
  <<: *legwork
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }
    qdrant: { condition: service_started }
    neo4j: { condition: service_started }
  volumes:
    - files:/var/lib/legwork/files
    - models:/var/cache/legwork/models

x-store: &store
  restart: unless-stopped
  networks: [stores]
  ulimits: *ulimits

services:
  migrate:
    <<: *legwork
    build:
      context: ..
      dockerfile: docker/Dockerfile
    pull_policy: build
    command: [migrate]
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  api:
    <<: *service
    command: [serve]
    ports: ["${API_ADDRESS:-127.0.0.1:8470}:8470"]

  worker:
    <<: *service
    command: [work]
    deploy: { replicas: 2 }
    # Docker's own profile forbids the namespaces that Chromium's sandbox is made of.
    security_opt: ["no-new-privileges:true", "seccomp=seccomp.json"]
    # A worker that is told to stop first ends its runs.
    stop_grace_period: 10m

  postgres:
    <<: *store
    image: postgres:17
    # Statements and failing rows stay out of the log.
    command: [postgres, -c, max_connections=300, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256m
    environment:
      POSTGRES_USER: legwork
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see .env.example}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, which the server that sets up a new volume does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, legwork]
      interval: 5s
      start_period: 60s

  qdrant:
    <<: *store
    image: qdrant/qdrant:v1.20.0
    environment:
      QDRANT__SERVICE__API_KEY: ${LEGWORK_QDRANT_KEY:?see .env.example}
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: ["qdrant:/qdrant/storage"]
    healthcheck:
      test: [CMD, bash, -c, ": < /dev/tcp/127.0.0.1/6334"]
      interval: 10s
      start_period: 60s

  neo4j:
    <<: *store
    image: neo4j:5.26
    environment:
      NEO4J_AUTH: neo4j/${LEGWORK_NEO4J_PASSWORD:?see .env.example}
    volumes: ["neo4j:/data"]
    healthcheck:
      test: [CMD, bash, -c, ": < /dev/tcp/127.0.0.1/7687"]
      interval: 10s
      start_period: 120s

networks:
  outside:
  stores:
    internal: true

volumes:
  files:
  models:
  neo4j:
  postgres:
  qdrant:
