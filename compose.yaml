# Two replicas behind nginx, on one persistent Redis: docker compose up --build
name: tabletop-referee

x-replica: &replica
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  ulimits: {nofile: 20000}
  environment:
    REFEREE_REDIS_URL: redis://redis:6379
    REFEREE_PROXIES: "1"
    REFEREE_WORKERS: ${REFEREE_WORKERS:-2}
    REFEREE_API_KEY: ${REFEREE_API_KEY:-}
    REFEREE_CORS_ORIGINS: ${REFEREE_CORS_ORIGINS:-}
    REFEREE_RATE_LIMIT: ${REFEREE_RATE_LIMIT:-}
    REFEREE_SESSION_DAYS: ${REFEREE_SESSION_DAYS:-}
    REFEREE_LOG_LEVEL: ${REFEREE_LOG_LEVEL:-}
  networks: [front, store]
  depends_on:
    redis: {condition: service_healthy}

services:
  proxy:
    image: docker.io/library/nginx:1.28-alpine
    restart: unless-stopped
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    volumes:
      - ./deploy/nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
    ulimits: {nofile: 20000}
    networks: [front]
    depends_on:
      # nginx looks the replicas up once, at its start.
      referee-1: {condition: service_healthy, restart: true}
      referee-2: {condition: service_healthy, restart: true}

  referee-1: *replica
  referee-2: *replica

  redis:
    image: docker.io/library/redis:7.2-alpine
    restart: unless-stopped
    # With a cap, the service keeps room for the games in progress as Redis fills.
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory ${REDIS_MAX_MB:-1024}mb --maxmemory-policy noeviction
    volumes: ["sessions:/data"]
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 60s

networks:
  front:
  store: {internal: true}

volumes:
  sessions:
