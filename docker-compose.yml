# docker compose up -d                          one server on port 8080, with Redis
# docker compose --profile scale up -d caddy    three servers behind Caddy, on ports 80 and 443
#
# Settings go in a .env file beside this one: see docs/hosting.md.
name: gridroom

x-settings: &settings
  GRIDROOM_LISTEN: ":8080"
  GRIDROOM_REDIS: redis://redis:6379
  # Not published: only other containers reach the metrics and pprof.
  GRIDROOM_METRICS_LISTEN: ":9090"
  TMPDIR: /tmp
  # These are passed on when they are set.
  GRIDROOM_PUBLIC_URL:
  GRIDROOM_CREATE_KEY:
  GRIDROOM_TRUSTED_PROXIES:
  GRIDROOM_COMMAND_RATE:
  GRIDROOM_MAX_ROOMS:
  GRIDROOM_MAX_CONNECTIONS:
  GRIDROOM_MAX_STORED_MIB:
  GRIDROOM_RETENTION:
  GRIDROOM_HISTORY:
  GRIDROOM_LOG_LEVEL:

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, unlike the default

x-server: &server
  <<: *service
  build: .
  command: [serve]
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: [CMD, gridroom, health]
    interval: 5s
    timeout: 5s
    start_period: 10s
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp] # for a backup that "gridroom restore -" is checking
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *server
  profiles: [scale]
  environment:
    <<: *settings
    # A node publishes no port, so whatever reaches it came through Caddy.
    GRIDROOM_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

services:
  gridroom:
    <<: *server
    environment: *settings
    ports: ["${GRIDROOM_PORT:-8080}:8080"]

  redis:
    <<: *service
    image: redis:7-alpine
    # Each write is on disk before Redis answers, and no room is evicted.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["rooms:/data"]
    healthcheck:
      # redis-cli exits 0 on an error such as LOADING, unless given -e.
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      timeout: 5s
      start_period: 5m

  node1: *node
  node2: *node
  node3: *node

  caddy:
    <<: *service
    profiles: [scale]
    image: caddy:2-alpine
    environment:
      GRIDROOM_NODES: node1:8080 node2:8080 node3:8080
      GRIDROOM_SITE: ${GRIDROOM_SITE:-:80}
      GRIDROOM_PATH:
    ports: ["80:80", "443:443"]
    volumes:
      - ./docs/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }
      node3: { condition: service_healthy }

volumes:
  rooms:
  certificates:
