lesson: 1
id: retry-by-rejection
title:
  en: Retry by rejection
  ko: Reject로 재시도하기
minutes: 5
shows: {example: retry-by-rejection.endless}
situation:
  en: >-
    `work` dead-letters to `wait`, which dead-letters back after 5 s. So the worker gets a delayed retry just by
    rejecting. The first job always fails.
  ko: >-
    `work`는 `wait`로 dead-letter하고, `wait`는 5초 뒤 다시 `work`로 dead-letter합니다.
    그래서 worker는 reject만 하면 잠시 뒤에 재시도하게 됩니다. 첫 번째 작업은 항상 실패합니다.
predict:
  ask:
    en: How many times has it been tried after an hour?
    ko: 한 시간 뒤에는 이 작업을 몇 번 시도했을까요?
  at: 1h
  figure: failed
  choices:
    - say:
        en: "Once or twice: the broker drops dead-letter cycles"
        ko: "한두 번: 브로커가 dead-letter 순환을 끊음"
      at_most: 2
    - say:
        en: "21 times: the default delivery limit"
        ko: "21번: 기본 delivery limit"
      is: 21
    - say:
        en: Hundreds of times, and counting
        ko: 수백 번, 지금도 계속
      at_least: 100
  why:
    en: The broker breaks only a cycle with no rejection in it. This one has a rejection on every lap.
    ko: 브로커는 reject가 없는 순환만 끊습니다. 이 순환에는 매 바퀴 reject가 있습니다.
moments:
  - on: dead_lettered
    node: queue:work
    say:
      en: The rejection sends it to `wait`. The worker publishes nothing.
      ko: reject하면 `wait`로 갑니다. worker는 아무것도 발행하지 않습니다.
  - on: dead_lettered
    node: queue:wait
    say:
      en: 5 s later it is on its way back. Each lap raises a `count` in `x-death`.
      ko: 5초 뒤에 돌아옵니다. 한 바퀴 돌 때마다 `x-death`의 `count`가 올라갑니다.
  - at: 1h
    light: [queue:wait, queue:parked]
    say:
      en: An hour on, it is still going round, and `parked` is empty. Nobody reads the count.
      ko: 한 시간이 지나도 여전히 돌고 있고 `parked`는 비어 있습니다. 아무도 횟수를 읽지 않기 때문입니다.
task:
  ask:
    en: Let the job have four attempts, and then put it in `parked`.
    ko: 작업을 네 번 시도한 뒤 `parked`에 넣으세요.
  until: 10m
  goals:
    - say:
        en: Exactly four attempts fail
        ko: 실패한 시도는 정확히 네 번
      figure: failed
      at_least: 4
      at_most: 4
    - say:
        en: It reaches `parked` after at least 15 s
        ko: 15초 이상 지난 뒤 `parked`에 도착
      figure: first_at
      of: parked
      at_least: 15000
    - say:
        en: The other two are processed
        ko: 나머지 두 건은 처리
      figure: processed
      at_least: 2
  hints:
    - en: Only the worker can end this loop. On failure, have it count rejections in `x-death`.
      ko: 이 루프는 worker만 끝낼 수 있습니다. 실패하면 `x-death`의 reject 횟수를 세게 하세요.
    - en: After three rejections it must publish to `parked`. One more rejection would be one more lap.
      ko: 세 번 reject한 뒤에는 `parked`에 발행해야 합니다. 또 reject하면 한 바퀴 더 돌 뿐입니다.
  solution: {example: retry-by-rejection}
  why:
    en: The worker rejects until `x-death` shows three rejections from `work`, and then publishes to `parked`.
    ko: >-
      worker는 `x-death`에 `work`에서의 reject가 세 번 기록될 때까지 reject하고, 그다음에는
      `parked`에 발행합니다.
remember:
  points:
    - en: Rejection gives one fixed delay with no republishing. The way out is still yours to write.
      ko: reject 방식은 재발행 없이 일정한 간격으로 재시도합니다. 종료 조건은 직접 만들어야 합니다.
    - en: >-
        `x-death` has an entry for each queue and reason. Read the one for your queue and `rejected`. Requeues never
        show there.
      ko: >-
        `x-death`에는 queue와 이유별로 항목이 있습니다. 자신의 queue와 `rejected`에 해당하는 항목을 읽으세요.
        requeue는 기록되지 않습니다.
  settings: [x-death, x-dead-letter-exchange]
  code: [consumer:worker]
