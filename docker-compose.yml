# Copy .env.example to .env, fill it in, then: docker compose up --build --detach
# docs/hosting.md has the rest.
name: earmark

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
    options: {max-size: 10m, max-file: "5"}

x-environment: &environment
  EARMARK_ACCOUNTS: ${EARMARK_ACCOUNTS:-invite}
  EARMARK_PUBLIC_URL: ${EARMARK_PUBLIC_URL:?set it in .env to the address that listeners open}
  EARMARK_SECRET: ${EARMARK_SECRET:?set it in .env, from `openssl rand -hex 32`}
  EARMARK_DATABASE_URL: ${EARMARK_DATABASE_URL:-postgresql://earmark:${EARMARK_POSTGRES_PASSWORD}@postgres:5432/earmark}
  EARMARK_REDIS_URL: ${EARMARK_REDIS_URL:-redis://:${EARMARK_REDIS_PASSWORD}@redis:6379/0}
  # Whatever .env says: a file outside the volumes is lost with its container.
  EARMARK_DATA_DIR: /data
  EARMARK_CACHE_DIR: /models
  EARMARK_LOG_LEVEL: ${EARMARK_LOG_LEVEL:-info}

x-earmark: &earmark
  <<: *service
  image: earmark
  # Built when it is missing or asked for, so that scaling a worker upgrades nothing.
  pull_policy: never
  init: true
  cap_drop: [ALL]
  env_file: .env
  environment: *environment
  volumes: ["data:/data", "models:/models"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-check: &check
  interval: 15s
  timeout: 5s
  start_period: 60s

x-worker: &worker
  <<: *earmark
  # A worker finishes the tasks in hand. One that is cut short is run again.
  stop_grace_period: 60s

x-worker-with-models: &worker-with-models
  <<: *worker
  depends_on:
    migrate: {condition: service_completed_successfully}
    models: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  gateway:
    <<: *earmark
    command: earmark gateway --host 0.0.0.0 --port 8000
    environment:
      <<: *environment
      # Sign-in is throttled by address, and only a proxy on a private network may report one.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    ports: ["${EARMARK_LISTEN:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *check
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"

  ingest:
    <<: *worker
    command: earmark worker ingest
    healthcheck:
      <<: *check
      test: find $$EARMARK_HEARTBEAT_DIR/ingest -mmin -1 | grep -q .

  pages:
    <<: *worker
    command: earmark worker pages
    healthcheck:
      <<: *check
      test: find $$EARMARK_HEARTBEAT_DIR/pages -mmin -1 | grep -q .

  clean:
    <<: *worker
    command: earmark worker clean
    healthcheck:
      <<: *check
      test: find $$EARMARK_HEARTBEAT_DIR/clean -mmin -1 | grep -q .

  answer:
    <<: *worker-with-models
    command: earmark worker answer
    healthcheck:
      <<: *check
      test: find $$EARMARK_HEARTBEAT_DIR/answer -mmin -1 | grep -q .

  speech:
    <<: *worker-with-models
    command: earmark worker speech
    healthcheck:
      <<: *check
      test: cd $$EARMARK_HEARTBEAT_DIR && test $$(find reply narration -mmin -1 | wc -l) = 2

  migrate:
    <<: *earmark
    build: {context: ., target: earmark}
    command: earmark migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  models:
    <<: *earmark
    command: earmark models
    restart: "no"
    depends_on: {}

  evals:
    <<: *earmark
    image: earmark-evals
    build: {context: ., target: evals}
    command: earmark eval schedule
    environment:
      <<: *environment
      EARMARK_EVAL_GATEWAY_URL: http://gateway:8000
    volumes: ["evals:/data", "models:/models"]
    depends_on:
      gateway: {condition: service_healthy}
      models: {condition: service_completed_successfully}

  redis:
    <<: *service
    image: redis:8-alpine
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --requirepass
      - ${EARMARK_REDIS_PASSWORD:?set it in .env, from `openssl rand -hex 32`}
    environment:
      REDISCLI_AUTH: ${EARMARK_REDIS_PASSWORD}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *check
      interval: 3s
      test: redis-cli -p 6379 ping | grep -q PONG

  postgres:
    <<: *service
    image: postgres:18-alpine
    # docs/hosting.md counts the connections.
    command: postgres -c max_connections=300 -c shared_buffers=512MB
    shm_size: 256m
    environment:
      POSTGRES_USER: earmark
      POSTGRES_DB: earmark
      POSTGRES_PASSWORD: ${EARMARK_POSTGRES_PASSWORD:?set it in .env, from `openssl rand -hex 32`}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *check
      interval: 3s
      # Over TCP, which the image's first, temporary server does not listen on.
      test: pg_isready -h 127.0.0.1 -p 5432 -U earmark

  proxy:
    <<: *service
    profiles: [https]
    image: caddy:2-alpine
    # With a slash at the end of the address, Caddy would serve that one path and no other.
    command:
      - sh
      - -c
      - SITE=$${EARMARK_PUBLIC_URL%/} exec caddy run --config /etc/caddy/Caddyfile
    environment:
      EARMARK_PUBLIC_URL: ${EARMARK_PUBLIC_URL}
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [gateway]

  traces:
    <<: *service
    profiles: [traces]
    image: jaegertracing/jaeger:2.10.0
    environment:
      JAEGER_LISTEN_HOST: 0.0.0.0
    # Jaeger has no sign-in, so only this machine may reach it.
    ports: ["127.0.0.1:16686:16686"]

volumes:
  certificates:
  data:
  evals:
  models:
  postgres:
  redis:
