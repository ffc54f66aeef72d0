lesson: 1
id: full-queue
title: A full queue
minutes: 3
shows:
  scenario:
    queues:
      - {name: jobs, arguments: {x-max-length: 2}}
    producers:
      - {name: app, routing_key: jobs, count: 5}
situation: Five jobs arrive, and `jobs` holds **two**.
predict:
  ask: How many are lost?
  at: 1s
  figure: lost
  choices: [{is: 0}, {is: 3}, {is: 5}]
  why: The oldest make room for the newest.
moments:
  - {on: lost, node: queue:jobs, say: The first job is dropped.}
task:
  ask: Keep all five.
  until: 1s
  goals:
    - {say: Five are waiting, figure: ready, at_least: 5}
  hints: [Look at the length limit.]
  solution:
    change: {put: {queues: [{name: jobs}]}}
  why: No limit, no overflow.
remember:
  points: [A length limit drops the head unless you say otherwise.]
  settings: [x-max-length, x-overflow]
  code: [queue:jobs]
