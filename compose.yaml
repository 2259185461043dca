services:
  voidpost:
    build: .
    # Docker's back-off is too quick for Discord's limit on logins, so the bot adds its own, of up to five minutes.
    restart: unless-stopped
    stop_grace_period: 20s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN=... in a file named .env}
      VOIDPOST_CONTACT: ${VOIDPOST_CONTACT:-}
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

volumes:
  data:
