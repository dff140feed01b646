# One API and one worker on PostgreSQL and Qdrant. Three secrets go in deploy/.env: see docs/deploy.md.
name: banz

x-banz: &banz
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Requests get 25 seconds to finish.
  stop_grace_period: 45s
  volumes: ["cache:/var/cache/banz"]
  # Any other BANZ_ variable may be added to this file.
  env_file: .env
  environment:
    BANZ_ADMIN_TOKEN: ${BANZ_ADMIN_TOKEN:?set it in deploy/.env}
    BANZ_DATABASE_URL: postgresql://banz@postgres:5432/banz
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    BANZ_QDRANT_URL: http://qdrant:6333
    BANZ_QDRANT_API_KEY: ${BANZ_QDRANT_API_KEY:?set it in deploy/.env}
    BANZ_RUN_WORKERS: "false"
  depends_on:
    postgres: {condition: service_healthy}
    qdrant: {condition: service_started}

services:
  api:
    <<: *banz
    # Loopback only: tokens must not cross a network without TLS, so put a proxy in front.
    ports: ["127.0.0.1:8765:8765"]

  worker:
    <<: *banz
    command: [worker]
    healthcheck: {disable: true}

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    command:
      - postgres
      - --shared_buffers=512MB
      - --max_connections=200
      - --random_page_cost=1.1
      - --jit=off
      - --autovacuum_naptime=10s
      # Statements and error details would put users' text into the log.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: banz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: the image's first, temporary server listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=banz]
      interval: 5s
      retries: 30

  qdrant:
    image: qdrant/qdrant:v1.21.0
    restart: unless-stopped
    environment:
      QDRANT__SERVICE__API_KEY: ${BANZ_QDRANT_API_KEY:?set it in deploy/.env}
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: ["qdrant:/qdrant/storage"]

volumes:
  cache:
  postgres:
  qdrant:
