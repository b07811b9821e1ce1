# From this folder:
#   CAROM_PUBLIC_ADDRESS=play.example.org docker compose up --detach
# Add --profile monitoring before `up` for Prometheus and Grafana, at http://127.0.0.1:3000.
name: carom

services:
  carom:
    image: carom
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # A setting with no value here is passed on from your shell or from .env, if it is set there.
    # Give none as a command, or the health check would lack it. A path is one in the container.
    environment:
      CAROM_HTTP: ${CAROM_HTTP:-0.0.0.0:22767}
      CAROM_AGONES:
      CAROM_ALLOW_LIST:
      CAROM_BIND:
      CAROM_BIND_IPV6:
      CAROM_CHAT:
      CAROM_CLAIM_SECONDS:
      CAROM_CONFIG:
      CAROM_DRAIN_SECONDS:
      CAROM_FLEET:
      CAROM_FLEET_PORT:
      CAROM_FRONT:
      CAROM_FRONT_URL:
      CAROM_IDLE_SECONDS:
      CAROM_KEEP_CHAT:
      CAROM_KEEP_VISITS:
      CAROM_LOG_FORMAT:
      CAROM_MAP_LEASE_SECONDS:
      CAROM_MAP_PORT:
      CAROM_MAX_PER_ADDRESS:
      CAROM_MAX_PLAYERS:
      CAROM_MAX_ROOMS:
      CAROM_MODERATORS:
      CAROM_MOTD:
      CAROM_NAME:
      CAROM_PASSWORD:
      CAROM_PASSWORD_FILE:
      CAROM_PORT:
      CAROM_PUBLIC_ADDRESS:
      CAROM_REPLAY_DAYS:
      CAROM_REPLAY_QUOTA_MIB:
      CAROM_RESULTS_SECRET:
      CAROM_RESULTS_URL:
      CAROM_SCORE_LIMIT:
      CAROM_SERVICE_ACCOUNT_DIR:
      CAROM_TABLES:
      CAROM_TRUSTED_PROXY:
      CAROM_WEB:
      CAROM_WEB_URL:
    ports:
      - ${CAROM_PORT:-22766}:${CAROM_PORT:-22766}/udp
      - ${CAROM_PORT:-22766}:${CAROM_PORT:-22766}/tcp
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

  # Anyone on this machine can look, and nobody can log in.
  grafana:
    profiles: [monitoring]
    image: grafana/grafana:11.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/carom/dashboard.json
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./grafana/dashboard.json:/etc/carom/dashboard.json:ro
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/prometheus.yml:ro
    restart: unless-stopped

volumes:
  data:
  metrics:
