lesson: 1
id: lost-shipments
title:
  en: Five thousand lost shipments
  ko: 사라진 배송 5천 건
minutes: 7
shows: {example: lost-shipments}
situation:
  en: >-
    Ten orders a second go to a shipping consumer, which calls a logistics API. At 30 s the API stops answering for
    nine minutes. The consumer uses auto-ack and handles no errors.
  ko: >-
    초당 주문 10건이 배송 consumer로 가고, consumer는 물류 API를 호출합니다. 30초가 되면 API가 9분 동안
    응답하지 않습니다. consumer는 auto-ack를 쓰고 오류를 처리하지 않습니다.
predict:
  ask:
    en: When the API comes back, how many orders are waiting in `shipments`?
    ko: API가 복구되었을 때 `shipments`에는 주문이 몇 건 기다리고 있을까요?
  at: 570s
  figure: ready
  of: shipments
  choices:
    - say:
        en: "About 5,400: all those of the outage"
        ko: 장애 동안 들어온 약 5,400건 전부
      at_least: 1000
    - say:
        en: A few hundred
        ko: 수백 건
      at_least: 1
      at_most: 999
    - say:
        en: None
        ko: 한 건도 없음
      is: 0
  why:
    en: With auto-ack the broker forgets a message as it sends it. The queue looked healthy throughout.
    ko: auto-ack에서는 브로커가 메시지를 보내는 즉시 잊습니다. queue는 내내 정상으로 보였습니다.
moments:
  - on: fault
    say:
      en: The API goes quiet. Orders keep arriving, and keep being handed over.
      ko: API가 응답을 멈춥니다. 주문은 계속 들어오고, 계속 consumer에 넘겨집니다.
  - on: lost
    light: [queue:shipments]
    say:
      en: 30 s later the first call times out. The broker has no copy, so there is nothing to retry.
      ko: 30초 뒤 첫 호출이 타임아웃됩니다. 브로커에는 사본이 없으므로 재시도할 것도 없습니다.
  - at: 10m
    light: [queue:shipments, consumer:shipping]
    say:
      en: "Read the ledger: **5,400 lost**, and a queue that was never more than one deep."
      ko: 장부를 보세요. **5,400건이 유실**되었는데 queue에는 한 건 넘게 쌓인 적이 없습니다.
  - shows: {example: lost-shipments.fixed}
    at: 5m
    light: [queue:shipments]
    say:
      en: The same outage with manual ack, backoff and a DLQ. The orders pile up where they are safe.
      ko: 수동 ack, backoff, DLQ를 갖추고 같은 장애를 겪는 모습입니다. 주문은 안전한 곳에 쌓입니다.
task:
  ask:
    en: Get through the outage without losing an order. Select a node to change its settings.
    ko: 주문을 하나도 잃지 않고 장애를 넘기세요. 노드를 선택하면 설정을 바꿀 수 있습니다.
  until: 30m
  goals:
    - say:
        en: Nothing is lost
        ko: 유실 없음
      figure: lost
      at_most: 0
    - say:
        en: At least the 1,800 orders outside the outage are shipped
        ko: 장애 시간 밖의 주문 1,800건은 반드시 배송
      figure: processed
      at_least: 1800
    - say:
        en: Deliveries do not pile up unanswered
        ko: 응답하지 않은 메시지가 쌓이지 않음
      figure: unacked
      at_most: 1 # with a prefetch of 1, it is still working through the backlog
  hints:
    - en: The broker keeps a message only while it is waiting for an ack. Turn off auto-ack on `shipping`.
      ko: 브로커는 ack를 기다리는 동안에만 메시지를 보관합니다. `shipping`의 auto-ack를 끄세요.
    - en: A rejection with no dead-letter exchange deletes the message too. Requeue it, or give it somewhere to go.
      ko: dead-letter exchange가 없으면 reject해도 메시지가 삭제됩니다. requeue하거나 갈 곳을 만들어 주세요.
  solution: {example: lost-shipments.fixed}
  why:
    en: >-
      Manual ack keeps the message with the broker. Failures wait and try again, and a DLQ takes what still fails.
      The coming lessons build each part.
    ko: >-
      수동 ack로 메시지를 브로커에 남겨 둡니다. 실패하면 기다렸다 다시 시도하고, 그래도 안 되면 DLQ가 받습니다.
      이어지는 레슨에서 하나씩 만들어 봅니다.
remember:
  points:
    - en: >-
        A failing handler loses a message in three ways: auto-ack, an ack after the error, or a rejection with no
        DLX.
      ko: 처리 실패가 유실로 이어지는 경우는 세 가지입니다. auto-ack, 오류 뒤의 ack, 그리고 DLX 없는 reject입니다.
    - en: Forgetting to nack does not lose it. It stays unacked, and is requeued when the channel closes.
      ko: nack를 빠뜨린다고 유실되지는 않습니다. unacked로 남았다가 채널이 닫히면 requeue됩니다.
  settings: [no-ack, x-dead-letter-exchange]
  code: [consumer:shipping]
