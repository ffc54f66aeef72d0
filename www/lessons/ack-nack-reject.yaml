lesson: 1
id: ack-nack-reject
title:
  en: Ack, nack and reject
  ko: Ack, nack, reject
minutes: 6
shows: {example: ack-nack-reject}
situation:
  en: >-
    A delivered message stays in its queue, unacked, until the consumer answers. This consumer holds three at a time
    and tries every answer. The queue has no dead-letter exchange.
  ko: >-
    전달된 메시지는 consumer가 응답할 때까지 unacked 상태로 queue에 남습니다. 이 consumer는 한 번에 세
    건을 받아 응답 방법을 하나씩 모두 써 봅니다. queue에는 dead-letter exchange가 없습니다.
predict:
  ask:
    en: >-
      It nacks one and rejects one with requeue. Then it nacks one and rejects one without. Last, it crashes holding
      three. How many messages are lost?
    ko: >-
      requeue를 켜고 nack와 reject를 한 번씩, 끄고 다시 한 번씩 보냅니다. 마지막에는 세 건을 받아 둔 채로
      죽습니다. 몇 건이 유실될까요?
  at: 1m
  figure: lost
  choices: [{is: 0}, {is: 1}, {is: 2}, {is: 5}]
  why:
    en: >-
      Only the two without requeue. Nack and reject do the same thing, and a crash gives back whatever was unacked.
    ko: >-
      requeue하지 않은 두 건뿐입니다. nack와 reject는 같은 일을 하고, consumer가 죽으면 unacked 메시지는
      모두 돌아옵니다.
moments:
  - on: processed
    light: [queue:orders]
    say:
      en: "**Ack**: the work is done, so the broker deletes the message and fills the free slot."
      ko: "**Ack**: 처리가 끝났으므로 브로커가 메시지를 삭제하고 빈 자리를 채웁니다."
  - on: requeued
    say:
      en: "**Nack with requeue**: it goes back to its old place, at the head, and is delivered again at once."
      ko: "**requeue하는 nack**: 메시지가 원래 자리인 맨 앞으로 돌아가 곧바로 다시 전달됩니다."
  - on: lost
    say:
      en: "**Reject without requeue**: with no dead-letter exchange, this is a delete."
      ko: "**requeue하지 않는 reject**: dead-letter exchange가 없으면 삭제와 같습니다."
  - on: processed
    message: 5
    say:
      en: "**Multiple**: one ack also covers every earlier delivery on the channel."
      ko: "**Multiple**: ack 한 번으로 그 채널에서 앞서 받은 메시지까지 모두 ack됩니다."
  - on: delivered
    message: 8
    say:
      en: The consumer now holds three, and is about to crash.
      ko: consumer는 이제 세 건을 쥐고 있고, 곧 죽습니다.
  - on: delivered
    message: 6
    say:
      en: They come back marked `redelivered`. The broker cannot know whether the work was done.
      ko: 세 건이 `redelivered` 표시와 함께 다시 옵니다. 브로커는 처리가 되었는지 알 수 없습니다.
task:
  ask:
    en: >-
      This worker catches every error and acks anyway. Its failures are temporary, so a second try usually works.
      Get all 20 orders processed.
    ko: >-
      이 worker는 모든 오류를 잡은 뒤 그냥 ack합니다. 실패는 일시적이어서 다시 시도하면 대개 성공합니다. 주문 20건을 모두
      처리하세요.
  start:
    scenario:
      queues: [{name: orders}]
      producers:
        - {name: shop, routing_key: orders, every: 1s, count: 20}
      consumers:
        - {name: worker, queue: orders, prefetch: 1, work: 400ms, failure_rate: 0.3, on_failure: ack}
  until: 10m
  goals:
    - say:
        en: All 20 are processed
        ko: 20건 모두 처리
      figure: processed
      at_least: 20
    - say:
        en: Nothing is lost
        ko: 유실 없음
      figure: lost
      at_most: 0
  hints:
    - en: Select `worker` and look at what it does on failure.
      ko: "`worker`를 선택해 실패했을 때의 동작을 확인하세요."
    - en: Only one answer gives the message another turn.
      ko: 메시지에 기회를 한 번 더 주는 응답은 하나뿐입니다.
  solution:
    change:
      put:
        consumers:
          - {name: worker, queue: orders, prefetch: 1, work: 400ms, failure_rate: 0.3, on_failure: requeue}
  why:
    en: >-
      Nack with requeue gives a passing failure another try. A later lesson shows what it does to a failure that
      never passes.
    ko: requeue하는 nack는 일시적인 실패에 다시 기회를 줍니다. 계속 실패하는 메시지에서는 어떻게 되는지 뒤의 레슨에서 봅니다.
remember:
  points:
    - en: Ack means "delete it". Send it after the work, never before.
      ko: ack는 “삭제해도 된다”는 뜻입니다. 반드시 처리를 끝낸 뒤에 보내세요.
    - en: What matters is `requeue`, not nack against reject. Nack only adds `multiple`.
      ko: 중요한 것은 nack냐 reject냐가 아니라 `requeue`입니다. nack에는 `multiple`이 더 있을 뿐입니다.
  settings: [basic.ack, basic.nack, basic.reject, requeue, multiple]
  code: [consumer:worker]
