# Three replicas behind HAProxy, on 127.0.0.1:50051: docker compose -f deploy/compose.yaml up
name: chess-arbiter

services:
  arbiter:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      ARBITER_SEARCH_THREADS: "1" # The memory limit depends on it: see docs/operating.md.
    deploy:
      replicas: 3
      resources:
        limits:
          cpus: "2"
          memory: 1280M
    stop_grace_period: 15s # Docker's 10 s would cut the drain short.
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  balancer:
    image: docker.io/library/haproxy:lts-alpine
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ports:
      - 127.0.0.1:50051:50051
    depends_on:
      arbiter:
        condition: service_healthy
    restart: unless-stopped
