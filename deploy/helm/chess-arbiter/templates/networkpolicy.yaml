{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "arbiter.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - port: grpc
      from:
        {{- toYaml .Values.networkPolicy.callers | nindent 8 }}
    - ports:
        - port: ops
      from:
        {{- toYaml .Values.networkPolicy.scrapers | nindent 8 }}
  {{- with get .Values.flags "otlp-endpoint" }}
  # The server calls out only to find and reach the trace collector.
  egress:
    - ports:
        - port: {{ include "arbiter.port" . }}
        - port: 53
        - port: 53
          protocol: UDP
  {{- end }}
{{- end }}
