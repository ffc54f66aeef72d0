lesson: 1
id: ttl
title:
  en: Time to live
  ko: TTL
minutes: 5
shows: {example: ttl}
situation:
  en: >-
    Notifications go stale, so their queue has a TTL of 2 min. Three arrive a second apart, with their own TTLs of
    30 s, 10 min and 10 s. The consumers are away for three minutes.
  ko: >-
    알림은 금방 쓸모없어지므로 queue의 TTL이 2분입니다. 자체 TTL이 각각 30초, 10분, 10초인 알림 세 건이 1초
    간격으로 들어옵니다. consumer는 3분 동안 없습니다.
predict:
  ask:
    en: After one minute, how many have left for `stale`?
    ko: 1분 뒤에는 몇 건이 `stale`로 옮겨져 있을까요?
  at: 1m
  figure: enqueued
  of: stale
  choices: [{is: 0}, {is: 1}, {is: 2}, {is: 3}]
  why:
    en: Only the head of a queue can expire. The 10 s message is long dead, but it is behind one that is not.
    ko: 만료는 queue의 맨 앞에서만 일어납니다. 10초짜리는 기한이 한참 지났지만 아직 살아 있는 메시지 뒤에 있습니다.
moments:
  - on: dead_lettered
    message: 1
    say:
      en: Its own 30 s is less than the queue's 2 min. The smaller wins.
      ko: 자체 TTL 30초가 queue의 2분보다 짧습니다. 짧은 쪽이 적용됩니다.
  - on: dead_lettered
    message: 2
    say:
      en: This one asked for 10 min, and gets the queue's 2.
      ko: 이 메시지는 10분을 원했지만 queue의 2분이 적용됩니다.
  - on: dead_lettered
    message: 3
    say:
      en: Only now does the 10 s message reach the head. It was counted as ready all along.
      ko: 10초짜리는 이제야 맨 앞에 옵니다. 그동안 내내 ready로 집계되었습니다.
  - on: processed
    light: [queue:payments]
    say:
      en: Payments have no TTL. They are three minutes late, and all there.
      ko: 결제에는 TTL이 없습니다. 3분 늦었지만 모두 남아 있습니다.
task:
  ask:
    en: >-
      The two queues have had their settings mixed up. Every payment must be charged, and no stale notification
      sent.
    ko: 두 queue의 설정이 서로 뒤바뀌었습니다. 결제는 모두 처리하고, 오래된 알림은 보내지 않게 하세요.
  start:
    example: ttl.fixed
    change:
      put:
        queues:
          - {name: notifications, arguments: {x-dead-letter-exchange: dlx}}
          - {name: payments, arguments: {x-message-ttl: 120000}}
  until: 10m
  goals:
    - say:
        en: All three payments are charged
        ko: 결제 세 건 모두 처리
      figure: processed
      of: billing
      at_least: 3
    - say:
        en: No three-minute-old notification is sent
        ko: 3분 지난 알림은 발송하지 않음
      figure: processed
      of: push
      at_most: 0
    - say:
        en: The three notifications expire into `stale`
        ko: 알림 세 건은 만료되어 `stale`로 이동
      figure: dead_lettered
      of: notifications
      at_least: 3
  hints:
    - en: Compare the message TTL of `payments` with that of `notifications`.
      ko: "`payments`와 `notifications`의 메시지 TTL을 비교해 보세요."
  solution: {example: ttl.fixed}
  why:
    en: The TTL belongs on `notifications`, and `payments` has none.
    ko: TTL은 `notifications`에 두고 `payments`에서는 없앱니다.
remember:
  points:
    - en: >-
        With one TTL for the whole queue, messages expire on time. With a TTL for each message, a short one waits
        behind a long one.
      ko: queue 전체에 TTL이 하나면 제때 만료됩니다. 메시지마다 TTL이 다르면 짧은 것이 긴 것 뒤에서 기다립니다.
    - en: "`x-expires` is not a message TTL. It deletes the unused queue itself, and dead-letters nothing."
      ko: "`x-expires`는 메시지 TTL이 아닙니다. 쓰이지 않는 queue 자체를 삭제하며 dead-letter도 하지 않습니다."
  settings: [x-message-ttl, expiration]
  code: [queue:notifications]
