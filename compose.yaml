# The site, PostgreSQL, and Caddy for HTTPS. See docs/hosting.md.
services:
  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in .env}
      FRONT_PROXIES: ${FRONT_PROXIES:-}
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data", "./Caddyfile:/etc/caddy/Caddyfile:ro"]
    depends_on: [site]
    restart: unless-stopped

  site:
    build: .
    init: true
    environment:
      MAHJONG_SITE_URL: https://${DOMAIN}
      DATABASE_URL: postgres://mahjong@database/mahjong
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      MAHJONG_SECRET_KEY: ${MAHJONG_SECRET_KEY:-}
      MAHJONG_TRUSTED_PROXIES: ${MAHJONG_TRUSTED_PROXIES:-}
      MAHJONG_BACKUP_DIR: ${MAHJONG_BACKUP_DIR:-} # A path in the container: mount a volume there.
      MAHJONG_EMAIL_URL: ${MAHJONG_EMAIL_URL:-}
      MAHJONG_EMAIL_FROM: ${MAHJONG_EMAIL_FROM:-}
      MAHJONG_TIME_ZONE: ${MAHJONG_TIME_ZONE:-}
      MAHJONG_LOG_LEVEL: ${MAHJONG_LOG_LEVEL:-}
    volumes: ["site:/data"]
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: mahjong
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=mahjong"]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  certificates:
  site:
  database:
