apiVersion: v2
name: chess-arbiter
description: A stateless gRPC and REST service that referees chess games
type: application
version: 0.3.0
appVersion: 0.3.0
kubeVersion: ">=1.27.0-0"
