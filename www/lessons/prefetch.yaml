lesson: 1
id: prefetch
title:
  en: Prefetch
  ko: Prefetch
minutes: 6
shows: {example: prefetch.unlimited}
situation:
  en: >-
    Sixty tasks go to two consumers. `slow` takes 1 s for each and `fast` 100 ms. A round trip to the broker takes
    100 ms. Neither sets a prefetch.
  ko: >-
    작업 60건을 consumer 둘이 나눠 처리합니다. 한 건에 `slow`는 1초, `fast`는 100 ms가 걸리고, 브로커까지의
    왕복 시간은 100 ms입니다. 둘 다 prefetch를 지정하지 않았습니다.
predict:
  ask:
    en: How many of the 60 does `slow` do?
    ko: 60건 중 `slow`가 처리하는 것은 몇 건일까요?
  at: 5m
  figure: processed
  of: slow
  choices: [{is: 0}, {is: 6}, {is: 15}, {is: 30}]
  why:
    en: The broker deals to whoever has room. With no limit both always have room, so each gets half.
    ko: 브로커는 여유가 있는 consumer에 차례로 나눠 줍니다. 제한이 없으면 둘 다 항상 여유가 있으므로 절반씩 받습니다.
moments:
  - at: 4s
    light: [consumer:slow, consumer:fast]
    say:
      en: "`fast` has finished. `slow` sits on 27 tasks that nobody else can take. The job takes 30 s."
      ko: "`fast`는 끝났습니다. `slow`는 아무도 가져갈 수 없는 27건을 쥐고 있습니다. 전체는 30초가 걸립니다."
  - shows: {example: prefetch.ten}
    at: 5s
    light: [consumer:slow]
    say:
      en: "**Prefetch 10**: better, but the queue is empty and `slow` still holds nine."
      ko: "**Prefetch 10**: 나아졌지만 queue가 빈 뒤에도 `slow`는 아홉 건을 쥐고 있습니다."
  - shows: {example: prefetch.one}
    at: 4s
    light: [consumer:fast]
    say:
      en: "**Prefetch 1**: fair, but `fast` spends half its time waiting for the next task to arrive."
      ko: "**Prefetch 1**: 공평하지만 `fast`는 시간의 절반을 다음 작업이 오기를 기다리며 보냅니다."
  - shows: {example: prefetch}
    at: 2s
    light: [consumer:pool]
    say:
      en: "A pool of four workers with prefetch 8: each has one task in hand and one ready."
      ko: worker 네 개에 prefetch 8입니다. worker마다 하나를 처리하면서 다음 하나를 준비해 둡니다.
task:
  ask:
    en: Finish all 60 tasks within 9 s, with these two consumers.
    ko: 이 두 consumer로 작업 60건을 9초 안에 끝내세요.
  until: 9s
  goals:
    - say:
        en: All 60 are done by 9 s
        ko: 9초까지 60건 모두 처리
      figure: processed
      at_least: 60
  hints:
    - en: Too high, and `slow` hoards. Too low, and `fast` idles.
      ko: 너무 높으면 `slow`가 쌓아 두고, 너무 낮으면 `fast`가 놉니다.
    - en: "`fast` needs just enough to cover one round trip."
      ko: "`fast`에는 왕복 한 번을 메울 만큼만 있으면 됩니다."
  solution: {example: prefetch.fixed}
  why:
    en: With a prefetch of 2, the next task travels while this one is worked on.
    ko: prefetch가 2이면 한 건을 처리하는 동안 다음 건이 전송됩니다.
remember:
  points:
    - en: Start at twice the number of workers, then measure. 0 means no limit.
      ko: worker 수의 두 배에서 시작해 측정하며 조정하세요. 0은 무제한입니다.
    - en: pika is not thread-safe. Hand acks back to the connection's thread with `add_callback_threadsafe`.
      ko: >-
        pika는 thread-safe하지 않습니다. ack는 `add_callback_threadsafe`로 connection의
        스레드에 넘기세요.
  settings: [basic.qos, prefetch_count]
  code: [consumer:fast]
