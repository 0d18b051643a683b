# Three nodes on PostgreSQL, behind Caddy. See docs/nodes.md.
#   docker compose --file compose.nodes.yaml up --build --detach
x-logging: &logging
  driver: local

x-settings: &settings
  TUMBLEDOWN_DATABASE_URL: postgres://tumbledown:${DATABASE_PASSWORD:?Set DATABASE_PASSWORD to letters and digits}@database/tumbledown
  # No node publishes a port, so only Caddy reaches them, from whichever private range Docker has picked.
  TUMBLEDOWN_TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  TUMBLEDOWN_ADMIN_TOKEN: ${ADMIN_TOKEN:-}

x-node: &node
  build: .
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  logging: *logging

services:
  node1:
    <<: *node
    environment:
      <<: *settings
      TUMBLEDOWN_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that points at this machine}/node1/
  node2:
    <<: *node
    environment:
      <<: *settings
      TUMBLEDOWN_PUBLIC_URL: https://${DOMAIN}/node2/
  node3:
    <<: *node
    environment:
      <<: *settings
      TUMBLEDOWN_PUBLIC_URL: https://${DOMAIN}/node3/

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tumbledown
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tumbledown
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    logging: *logging

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - 80:80
      - 443:443
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data
    logging: *logging

# Without IPv6 here, Docker relays each IPv6 visitor itself, and they all seem to have one address.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5b:7c1e:90d4::/64

configs:
  caddyfile:
    content: |
      ${DOMAIN} {
        encode gzip
        route {
          @metrics path /metrics /node*/metrics
          respond @metrics 404
          # An invitation that names a node must work while that node is down.
          @invitation path /node*/
          redir @invitation /
          handle_path /node1/* {
            reverse_proxy node1:8080
          }
          handle_path /node2/* {
            reverse_proxy node2:8080
          }
          handle_path /node3/* {
            reverse_proxy node3:8080
          }
          reverse_proxy node1:8080 node2:8080 node3:8080 {
            # In a rolling upgrade, a page and its files come from the same release.
            lb_policy ip_hash
            lb_try_duration 5s
            fail_duration 2s
            health_uri /healthz
            health_interval 1s
            health_timeout 2s
          }
        }
      }

volumes:
  database:
  certificates:
