lesson: 1
id: at-least-once
title:
  en: At least once
  ko: At-least-once
minutes: 6
shows: {example: at-least-once}
situation:
  en: >-
    Eight orders, with manual ack, persistence and confirms. `billing` crashes after charging a card and before its
    ack. Later `checkout` crashes after committing an order and before publishing it.
  ko: >-
    수동 ack, persistent, confirm을 모두 갖추고 주문 여덟 건을 처리합니다. `billing`은 카드 결제
    직후, ack하기 전에 죽습니다. 그 뒤 `checkout`은 주문을 commit한 직후, 발행하기 전에 죽습니다.
predict:
  ask:
    en: How many customers are charged twice?
    ko: 두 번 결제되는 고객은 몇 명일까요?
  at: 1m
  figure: duplicated
  choices: [{is: 0}, {is: 1}, {is: 2}]
  why:
    en: >-
      The broker saw no ack, so it delivers again. The producer's crash does the opposite: one order is never
      charged.
    ko: ack를 받지 못한 브로커는 다시 전달합니다. producer가 죽은 쪽은 반대로, 주문 하나가 아예 결제되지 않습니다.
moments:
  - on: requeued
    say:
      en: The card has been charged, but the broker cannot know that. It takes the message back.
      ko: 카드는 이미 결제되었지만 브로커는 알 수 없습니다. 메시지를 되찾아 갑니다.
  - on: duplicate
    say:
      en: "The same message, and the same charge again: a **duplicate**."
      ko: 같은 메시지로 같은 결제가 또 일어납니다. **중복**입니다.
  - on: lost
    say:
      en: "This order is in the database and never reached the broker: a **gap**. No broker setting can help."
      ko: 이 주문은 데이터베이스에는 있지만 브로커에 도착하지 못했습니다. **누락**입니다. 브로커 설정으로는 막을 수 없습니다.
task:
  ask:
    en: Charge each of the eight orders exactly once, through both crashes.
    ko: 두 번의 장애에도 주문 여덟 건이 정확히 한 번씩 결제되게 하세요.
  until: 1m
  goals:
    - say:
        en: All eight are charged
        ko: 여덟 건 모두 결제
      figure: processed
      at_least: 8
    - say:
        en: None is charged twice
        ko: 중복 결제 없음
      figure: duplicated
      at_most: 0
    - say:
        en: Nothing is lost
        ko: 유실 없음
      figure: lost
      at_most: 0
  hints:
    - en: You cannot prevent the second delivery. Make it harmless.
      ko: 두 번째 전달은 막을 수 없습니다. 와도 문제가 없게 만드세요.
    - en: A producer's memory dies with it. The message has to be committed with the order, in an outbox.
      ko: producer의 메모리는 프로세스와 함께 사라집니다. 메시지를 주문과 함께 outbox에 commit해야 합니다.
  solution: {example: at-least-once.fixed}
  why:
    en: "`billing` is idempotent, and `checkout` publishes from an outbox."
    ko: "`billing`을 멱등하게 만들고 `checkout`은 outbox에서 발행합니다."
remember:
  points:
    - en: >-
        Acks and confirms give at least once. Record each message's id in the same transaction as its effect, and
        skip the ones you have seen.
      ko: >-
        ack와 confirm이 보장하는 것은 at-least-once입니다. 메시지 id를 처리 결과와 같은 트랜잭션에 기록하고, 이미
        본 id는 건너뛰세요.
    - en: An outbox closes the gap, and may send twice. So it needs an idempotent consumer too.
      ko: outbox는 누락을 막지만 두 번 보낼 수 있습니다. 그래서 멱등 consumer도 함께 필요합니다.
  settings: [message_id, redelivered]
  code: [consumer:billing, producer:checkout]
