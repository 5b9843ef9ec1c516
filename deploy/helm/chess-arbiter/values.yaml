image:
  # No image is published: build deploy/Dockerfile, push it, and name it here.
  repository: chess-arbiter
  # Empty is the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# With autoscaling, the least number.
replicas: 3

autoscaling:
  # When a running release turns this on, Kubernetes cuts it to one pod until the autoscaler acts.
  # So to hold the size for a while, leave it on and make maxReplicas equal to replicas.
  enabled: true
  maxReplicas: 10
  # Of the CPU request.
  targetCpuPercent: 70

# The server's flags (docs/flags.md), without the dashes. `true` is a bare switch and a list
# repeats the flag. The chart derives its ports, memory and grace period from those below.
flags:
  # On IPv6, "[::]:50051" and "[::]:9090".
  listen: 0.0.0.0:50051
  ops-listen: 0.0.0.0:9090
  search-threads: 1
  buffer-mib: 64
  # In whole seconds.
  drain-delay: 5s
  drain-timeout: 8s

# Unless set here, the memory request and limit are both the worst case that the flags allow.
# Of these two defaults, either gives way to a value that you set for the other.
resources:
  requests:
    cpu: 500m
  limits:
    cpu: 2

service:
  type: ClusterIP
  annotations: {}
  # What both Services tell gateways and meshes of the main port. Empty is kubernetes.io/h2c, or
  # https under TLS; "none" tells them nothing.
  appProtocol: ""

tls:
  # A Secret with tls.crt and tls.key turns on TLS. A renewed one needs no restart.
  secretName: ""
  # A Secret with ca.crt then turns on mutual TLS.
  clientCaSecretName: ""

# A ConfigMap of Fluent files, such as it.ftl, for --locales (docs/languages.md). A pod reads it once.
localesConfigMap: ""

networkPolicy:
  enabled: true
  # Who may call, as NetworkPolicy peers: by default, the pods of this namespace.
  callers:
    - podSelector: {}
  # Who may read the probes and /metrics on the second port: by default, any pod.
  scrapers:
    - namespaceSelector: {}
  # Further NetworkPolicy rules, such as a mesh's sidecar needs. Without them, a pod can reach
  # nothing but the trace collector.
  ingress: []
  egress: []

# These two need the Prometheus Operator. The labels are those that your Prometheus selects by.
serviceMonitor:
  enabled: false
  labels: {}
# The rules of alerts.yaml, which read the series that the ServiceMonitor collects.
prometheusRule:
  enabled: false
  labels: {}

# Needs the Gateway API. Add the gateway's pods to networkPolicy.callers.
grpcRoute:
  enabled: false
  parentRefs: []
  hostnames: []

# The pod's user and group. "none" leaves them to the platform, as OpenShift requires, or the image.
userId: 65532

podAnnotations: {}
nodeSelector: {}
tolerations: []
