# From this folder:
#   CAROM_PUBLIC_ADDRESS=play.example.org docker compose up --detach
# Add --profile monitoring before `up` for Prometheus, at http://127.0.0.1:9090.
name: carom

services:
  carom:
    image: carom
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # Give settings here and not as a command, so that the health check has them too.
    environment:
      CAROM_PUBLIC_ADDRESS: ${CAROM_PUBLIC_ADDRESS:?give the name or address that players reach}
      CAROM_NAME: ${CAROM_NAME:-Carom}
      CAROM_HTTP: 0.0.0.0:22767
    ports:
      - 22766:22766/udp
      - 22766:22766/tcp
      - 127.0.0.1:22767:22767
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    restart: unless-stopped

volumes:
  data:
  metrics:
