# With the token in .env at the repository's root:
#   docker compose -f deploy/compose.yaml up -d --build
name: leapfrog

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Docker cannot be told that exit status 78 is final. With --hold, the bot logs
    # the cure and waits, where it would otherwise be restarted for ever.
    command: [serve, --hold]
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      REDIS_MODE: standalone
    depends_on:
      redis:
        condition: service_healthy
    networks: [default, storage]
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      driver: local

  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    networks: [storage]
    restart: unless-stopped
    healthcheck:
      # While it loads its data, Redis answers with an error but redis-cli exits 0.
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 1m
    logging: *logging

networks:
  storage:
    internal: true

volumes:
  redis:
