# Chart values that take every optional branch of the templates.
image:
  repository: registry.example/chess-arbiter
  tag: "1.2"
  pullSecrets: [registry]
flags:
  listen: "[::]:8443"
  search-threads: 2
  max-calls: 1000000
  drain-delay: 20s
  no-playground: true
  cors-origin: [https://a.example, https://b.example]
  otlp-endpoint: http://collector.tracing:4317
  trace-sample-ratio: 0.5
service:
  type: LoadBalancer
  annotations: { example.com/internal: "true" }
  appProtocol: grpc
tls:
  secretName: arbiter-tls
  clientCaSecretName: callers-ca
localesConfigMap: arbiter-locales
networkPolicy:
  ingress: [{ from: [{ podSelector: {} }], ports: [{ port: 4143 }] }]
  egress: [{ to: [{ namespaceSelector: {} }], ports: [{ port: 15012 }] }]
userId: 1000680000
serviceMonitor:
  enabled: true
  labels: { release: prometheus }
prometheusRule:
  enabled: true
  labels: { release: prometheus }
grpcRoute:
  enabled: true
  parentRefs: [{ name: internal, namespace: gateways }]
  hostnames: [arbiter.example]
podAnnotations: { example.com/team: games }
nodeSelector: { kubernetes.io/os: linux }
tolerations: [{ key: spot, operator: Exists }]
