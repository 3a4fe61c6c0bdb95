# The site, its workers, PostgreSQL and Redis. docs/deployment.md says what to put in .env.
name: plagcheck

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]

x-settings: &settings
  PLAGCHECK_URL: ${PLAGCHECK_URL:?set it in .env to the address that people will use}
  PLAGCHECK_SECRET_KEY: ${PLAGCHECK_SECRET_KEY:?set it in .env from openssl rand -hex 32}
  DATABASE_URL: postgres://plagcheck:${POSTGRES_PASSWORD:?set it in .env from openssl rand -hex 32}@database/plagcheck
  REDIS_URL: redis://queue:6379/0

x-plagcheck: &plagcheck
  <<: *service
  build: .
  env_file: .env # any other variable of docs/settings.md
  init: true
  cap_drop: [ALL]
  stop_grace_period: 20s
  volumes:
    - data:/data
    - models:/home/plagcheck/models
  networks: [default, backend]

services:
  web:
    <<: *plagcheck
    environment:
      <<: *settings
      PLAGCHECK_WORKERS: "0"
      # The port is published on this machine alone, so whatever reaches it is the reverse proxy.
      PLAGCHECK_PROXY: "*"
      PORT: "8000"
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    depends_on:
      database: { condition: service_healthy }
      queue: { condition: service_healthy }

  worker:
    <<: *plagcheck
    command: [plagcheck-web, worker]
    environment: *settings
    depends_on:
      web: { condition: service_healthy } # it has brought the database up to date
    healthcheck:
      test: [CMD, plagcheck-web, worker_health]
      interval: 1m
      timeout: 30s
      start_period: 2m

  database:
    <<: *service
    image: postgres:17-bookworm
    user: postgres
    environment:
      POSTGRES_USER: plagcheck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env from openssl rand -hex 32}
    shm_size: 256mb
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [backend]
    healthcheck:
      # By TCP, because the temporary server that makes a new database answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, plagcheck]
      interval: 5s
      retries: 24

  queue:
    <<: *service
    image: redis:7-bookworm
    user: redis
    command: [redis-server, --save, ""] # its messages only wake workers
    networks: [backend]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  backend:
    internal: true

volumes:
  data:
  database:
  models:
