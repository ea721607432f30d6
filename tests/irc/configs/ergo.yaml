# For Ergo 2. The limits on messages have the values of its default configuration. The tests fill in the rest.
network: { name: Loopback }
server:
  name: ergo.wordhall.test
  listeners:
    "127.0.0.1:$port":
    "127.0.0.1:$tls_port":
      tls: { cert: "$folder/server.pem", key: "$folder/server.pem" }
  casemapping: ascii
  enforce-utf8: true
  lookup-hostnames: false
  check-ident: false
  max-sendq: 96k
  compatibility: { allow-truncation: false }
  relaymsg: { enabled: true, separators: "/", available-to-chanops: true }
accounts:
  authentication-enabled: true
  registration: { enabled: true, bcrypt-cost: 4 }
  nick-reservation: { enabled: true, method: strict, force-nick-equals-account: true }
  multiclient: { enabled: true, allowed-by-default: true }
channels: { default-modes: +ntC }
datastore: { path: "$folder/ergo.db" }
limits: { nicklen: 32, identlen: 20, channellen: 64, awaylen: 390, kicklen: 390, topiclen: 390, chan-list-modes: 100 }
fakelag: { enabled: true, window: 1s, burst-limit: 5, messages-per-window: 2, cooldown: 2s }
logging: [{ method: stderr, type: "* -userinput -useroutput", level: info }]
