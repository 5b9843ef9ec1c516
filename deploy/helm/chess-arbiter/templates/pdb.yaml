apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "arbiter.selector" . | nindent 6 }}
