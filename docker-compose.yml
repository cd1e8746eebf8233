# "docker compose up -d" starts one server on port 8080, with Redis. Settings go in a
# .env file beside this one, where COMPOSE_PROFILES=scale adds three more behind Caddy.
# See docs/hosting.md.

# The volume of rooms is named after this, so every copy of this file on a machine
# shares it. Give a trial copy its own COMPOSE_PROJECT_NAME in .env.
name: gridroom

x-settings: &settings
  GRIDROOM_LISTEN: ":8080"
  GRIDROOM_REDIS: redis://redis:6379
  # Not published: only other containers reach the metrics and pprof.
  GRIDROOM_METRICS_LISTEN: ":9090"
  TMPDIR: /tmp
  # In .env, this variable names the folder on the machine that is mounted here.
  GRIDROOM_GAMES_DIR: /games
  # These are passed on when they are set.
  GRIDROOM_PUBLIC_URL:
  GRIDROOM_CREATE_KEY:
  GRIDROOM_NO_CREATE_KEY:
  GRIDROOM_TRUSTED_PROXIES:
  GRIDROOM_FRAME_ANCESTORS:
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
    driver: json-file # which Podman has too
    options: { max-size: 20m, max-file: "5" }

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
  # For a backup that "gridroom restore -" is checking. With no owner given, it would
  # be root's after a restart.
  tmpfs: ["/tmp:uid=65532"]
  volumes:
    - { type: bind, source: "${GRIDROOM_GAMES_DIR:-./docs/games}", target: /games, read_only: true }
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *server
  profiles: [scale]
  environment:
    <<: *settings
    # A node publishes no port, so whatever reaches it came through Caddy.
    GRIDROOM_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

# A power cut can tear the last write in Redis's append-only file. That write was never
# acknowledged, so this cuts it off; Redis itself would keep half, and damage a room. Any
# other damage may have acknowledged writes in or behind it, and is left alone.
x-heal-then-start: &heal-then-start |
  say() { echo "gridroom: $$*" >&2; }

  # What follows the last sound write is torn if it is the well-formed start of one command or one
  # transaction, and holds no finished transaction. The disk may have left zeros for the rest. But
  # zeros that pass 4 KiB or begin with a sector may be sectors that it has lost, with whole writes.
  is_torn() {
    zeros=$$(tail -c "$$1" "$$log" | tr -c '\000' '\n' | tr '\000' 0 | tail -n 1 | tr -d '\n' | wc -c)
    [ $$zeros = 0 ] || [ $$((zeros <= 4096 && (size - zeros) % 512 != 0)) = 1 ] || return
    tail -c "$$1" "$$log" | head -c $$(($$1 - zeros)) | tr '\000' 0 | LC_ALL=C awk -v left=$$(($$1 - zeros)) '
      { bytes = length($$0) + 1; left -= bytes; whole = left >= 0 }
      whole && /^EXEC\r$$/ { exit 1 }
      /^MULTI\r$$/ && NR == 3 { within = 1 }
      value { value -= bytes; if (value < 0 || whole && !value && !/\r$$/) exit 1; next }
      $$0 !~ "^" (words ? "[$$]" : "[*]") (whole ? "[0-9]+\r$$" : "[0-9]*\r?$$") { exit 1 }
      words { words--; value = substr($$0, 2) + 2; next }
      NR > 1 && !within { exit 1 }
      { words = substr($$0, 2) + 0 }'
  }

  heal() {
    report=$$(redis-check-aof "$$log" 2>&1) && return
    case $$report in *"Unexpected MULTI"*)
      say "an earlier power cut may have damaged a room: see gridroom rooms list, and gridroom rooms repair"
      # Redis loads such a file, but the check stops there. So check its last transaction alone.
      end=$$(mktemp)
      tail -n "+$$(tr '\000' '\001' <"$$log" | awk '/^MULTI\r$$/ { line = NR - 2 } END { print line }')" "$$log" >"$$end"
      report=$$(redis-check-aof "$$end" 2>&1)
      sound=$$?
      rm "$$end"
      [ $$sound = 0 ] && return
    esac
    torn=$$(echo "$$report" | sed -n 's/.*diff=\([0-9]*\).*/\1/p')
    size=$$(wc -c <"$$log")
    [ -n "$$torn" ] && is_torn "$$torn" && truncate -s $$((size - torn)) "$$log" && sync || return
    say "cut $$torn bytes, $$zeros of them zeros, off the end of $$log: they held no whole write." \
      "That is what a power cut or a full disk leaves. If there was neither, check the disk and the latest moves"
  }

  manifest=appendonlydir/appendonly.aof.manifest
  if [ -f $$manifest ]; then
    log=appendonlydir/$$(awk '$$6 == "i" { name = $$2 } END { print name }' $$manifest)
    if heal; then
      rm -f dump.rdb # An old dump would keep deleted rooms for ever.
    else
      say "$$log may have more wrong than a torn last write, and is left as it is. Do not run redis-check-aof --fix yet," \
        "since that drops all that follows the damage: see 'If Redis does not start' in docs/hosting.md"
    fi
  fi
  # The image's own entry point makes Redis run as its own user.
  exec docker-entrypoint.sh "$$@"

services:
  gridroom:
    <<: *server
    environment: *settings
    ports: ["${GRIDROOM_PORT:-8080}:8080"]

  redis:
    <<: *service
    image: redis:7-alpine
    entrypoint: [sh, -c, *heal-then-start, sh]
    # Each write is on disk before Redis answers, and no room is evicted. The append-only
    # file is the one copy, and only the script above may shorten it.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction,
      --save, "", --aof-load-truncated, "no"]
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
