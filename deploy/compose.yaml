# Zoodeck and one ZooKeeper server, for this machine only: docker compose --file deploy/compose.yaml up
name: zoodeck

services:
  zookeeper:
    image: zookeeper:3.9
    environment:
      ZOO_4LW_COMMANDS_WHITELIST: srvr,mntr,cons,dump,dirs
      ZOO_ADMINSERVER_ENABLED: "false"
    ports: ["127.0.0.1:2181:2181"]
    volumes:
      - snapshots:/data
      - transactions:/datalog
    restart: unless-stopped

  zoodeck:
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: serve --host 0.0.0.0 --zk zookeeper:2181 --files /zookeeper/data --files /zookeeper/datalog
    depends_on: [zookeeper]
    ports: ["127.0.0.1:9180:9180"]
    volumes:
      - dashboard:/data
      - snapshots:/zookeeper/data:ro
      - transactions:/zookeeper/datalog:ro
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:9180/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      start_period: 1m
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Running requests get 30 seconds to finish.
    stop_grace_period: 1m
    restart: unless-stopped

volumes:
  dashboard:
  snapshots:
  transactions:
