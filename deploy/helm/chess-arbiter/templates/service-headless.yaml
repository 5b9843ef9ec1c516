# Resolves to every ready pod, for clients that balance by themselves.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "arbiter.name" . }}-headless
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "arbiter.labels" . | nindent 4 }}
    app.kubernetes.io/component: headless
spec:
  clusterIP: None
  selector:
    {{- include "arbiter.selector" . | nindent 4 }}
  ports:
    - {{ include "arbiter.servicePort" . | indent 6 | trim }}
    - name: ops
      port: {{ include "arbiter.port" (get .Values.flags "ops-listen") }}
      targetPort: ops
