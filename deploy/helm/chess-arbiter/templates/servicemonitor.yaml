{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "arbiter.selector" . | nindent 6 }}
      app.kubernetes.io/component: headless
  endpoints:
    - port: ops
      path: /metrics
      relabelings:
        - targetLabel: job
          replacement: {{ include "arbiter.name" . }}
{{- end }}
