{{- if .Values.grpcRoute.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  parentRefs:
    {{- toYaml .Values.grpcRoute.parentRefs | nindent 4 }}
  {{- with .Values.grpcRoute.hostnames }}
  hostnames:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  rules:
    - matches:
        - method:
            service: chessarbiter.v1.ArbiterService
      backendRefs:
        - name: {{ include "arbiter.name" . }}
          port: {{ include "arbiter.port" .Values.flags.listen }}
{{- end }}
