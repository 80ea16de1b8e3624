# `docker compose up --build` serves http://127.0.0.1:8000. The variables are in docs/deployment.md.
name: tdfkit

services:
  api:
    build: .
    deploy:
      replicas: ${TDFKIT_REPLICAS:-2}
    environment:
      TDFKIT_MAX_UPLOAD_BYTES: &max-upload-bytes ${TDFKIT_MAX_UPLOAD_BYTES:-536870912}
      TDFKIT_MAX_JOBS: ${TDFKIT_MAX_JOBS:-2}
      TDFKIT_MAX_JOB_MEMORY_BYTES: ${TDFKIT_MAX_JOB_MEMORY_BYTES:-4294967296}
      # These are passed on when they are set.
      TDFKIT_MAX_UNPACKED_BYTES:
      TDFKIT_MAX_MEMBERS:
      TDFKIT_MAX_NESTING:
      TDFKIT_MAX_FILE_BYTES:
      TDFKIT_MAX_DATA_BYTES:
      TDFKIT_MAX_JOB_SECONDS:
      TDFKIT_MAX_QUEUED_JOBS:
      TDFKIT_MAX_QUEUE_SECONDS:
      TDFKIT_MAX_IDLE_SECONDS:
      TDFKIT_WORKERS:
      TDFKIT_API_KEYS:
      TDFKIT_CORS_ORIGINS:
      TDFKIT_BASES:
      TDFKIT_LUA:
    # Two lanes of TDFKIT_MAX_JOBS jobs, each at its memory limit, and 1 GiB for the workers. No swap on top.
    mem_limit: &memory ${TDFKIT_REPLICA_MEMORY:-17g}
    memswap_limit: *memory
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)
      interval: 10s
      timeout: 5s
      start_period: 20s
    volumes:
      - ${TDFKIT_GAMES_FOLDER:-./deploy/games}:/games:ro # for TDFKIT_BASES
      - /tmp # on disk: a tmpfs would keep every upload in memory
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    stop_grace_period: 190s # a job's longest wait and longest run
    networks: [inside]

  nginx:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports:
      - ${TDFKIT_HOST:-127.0.0.1}:${TDFKIT_PORT:-8000}:8080
    environment:
      TDFKIT_LISTEN: "8080"
      TDFKIT_UPSTREAM: resolver 127.0.0.11 valid=5s; server api:8000 resolve max_fails=0;
      TDFKIT_MAX_UPLOAD_BYTES: *max-upload-bytes
      TDFKIT_REQUESTS_PER_SECOND: ${TDFKIT_REQUESTS_PER_SECOND:-200}
      TDFKIT_REQUEST_BURST: ${TDFKIT_REQUEST_BURST:-400}
    volumes:
      - ./deploy/nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      timeout: 5s
    depends_on:
      api:
        condition: service_healthy
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 190s
    networks: [inside, outside]

networks:
  inside:
    internal: true # the service opens no URL, so it gets no way out
  outside:
