{{- $userId := .Values.userId }}
{{- $fixedUser := ne (toString $userId) "none" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "arbiter.metadata" . | nindent 2 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  # gRPC clients look a name up at most every 30 s. A faster rollout could leave a client of the
  # headless Service knowing only pods that are gone.
  minReadySeconds: 30
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 25%
  selector:
    matchLabels:
      {{- include "arbiter.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "arbiter.labels" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      automountServiceAccountToken: false
      # A Service named "arbiter" would otherwise inject ARBITER_* variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ include "arbiter.graceSeconds" . }}
      securityContext:
        runAsNonRoot: true
        {{- if $fixedUser }}
        runAsUser: {{ int64 $userId }}
        runAsGroup: {{ int64 $userId }}
        fsGroup: {{ int64 $userId }}
        {{- end }}
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: chess-arbiter
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            {{- include "arbiter.args" . | trim | nindent 12 }}
          ports:
            - name: grpc
              containerPort: {{ include "arbiter.port" .Values.flags.listen }}
            - name: ops
              containerPort: {{ include "arbiter.port" (get .Values.flags "ops-listen") }}
          readinessProbe:
            httpGet:
              path: /readyz
              port: ops
            periodSeconds: 2
            timeoutSeconds: 2
          # Patient, since restarting a replica that is only busy makes an overload worse.
          livenessProbe:
            httpGet:
              path: /healthz
              port: ops
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            {{- include "arbiter.resources" . | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          {{- if or .Values.tls.secretName .Values.localesConfigMap }}
          volumeMounts:
          {{- end }}
          {{- if .Values.tls.secretName }}
            - name: tls
              mountPath: /tls
              readOnly: true
          {{- end }}
          {{- if .Values.localesConfigMap }}
            - name: locales
              mountPath: /locales
              readOnly: true
          {{- end }}
      {{- if or .Values.tls.secretName .Values.localesConfigMap }}
      volumes:
      {{- end }}
      {{- if .Values.tls.secretName }}
        - name: tls
          projected:
            {{- /* With no fsGroup the files belong to root's group. */}}
            defaultMode: {{ ternary "0440" "0444" $fixedUser }}
            sources:
              - secret:
                  name: {{ .Values.tls.secretName | quote }}
              {{- with .Values.tls.clientCaSecretName }}
              - secret:
                  name: {{ quote . }}
                  items:
                    - key: ca.crt
                      path: client-ca.crt
              {{- end }}
      {{- end }}
      {{- with .Values.localesConfigMap }}
        - name: locales
          configMap:
            name: {{ quote . }}
      {{- end }}
      topologySpreadConstraints:
        {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              {{- include "arbiter.selector" $ | nindent 14 }}
        {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
