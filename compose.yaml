# The game behind Caddy, which gets and renews the TLS certificate. See docs/hosting.md.
#   DOMAIN=game.example.org docker compose up --build --detach
services:
  game:
    build: .
    restart: unless-stopped
    environment:
      TUMBLEDOWN_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name that points at this machine}/
      # It publishes no port, so only Caddy reaches it, from whichever private range Docker has picked.
      TUMBLEDOWN_TRUST_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      TUMBLEDOWN_ADMIN_TOKEN: ${ADMIN_TOKEN:-}
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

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
    logging:
      driver: local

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
        respond /metrics 404
        reverse_proxy game:8080
      }

volumes:
  data:
  certificates:
