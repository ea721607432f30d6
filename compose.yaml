# Wordhall with PostgreSQL. See docs/installing.md.
services:
  wordhall:
    build:
      context: .
      dockerfile: Containerfile
    image: localhost/wordhall
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    # The database's password, and any token that the configuration names.
    env_file: .env
    environment:
      WORDHALL_DATABASE: postgresql://wordhall@database/wordhall
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD=... in the file .env}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
      - ./deploy/wordhall.toml:/data/wordhall.toml:ro,z

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: wordhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD=... in the file .env}
    healthcheck:
      # Over TCP, because while it is first set up the server answers on its socket and then restarts.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "wordhall"]
      interval: 5s
      retries: 12
    volumes:
      - database:/var/lib/postgresql/data

volumes:
  data:
  database:
