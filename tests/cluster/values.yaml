# All else is as the chart has it.
image:
  repository: localhost/chess-arbiter
  pullPolicy: Never
# The fewest that leave a spare, and the quickest to roll.
replicas: 2
# So that five pods fit on two cores.
resources:
  requests:
    cpu: 100m
